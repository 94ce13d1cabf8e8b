/* Numbers pasted from a program's source or output come with some of its syntax. */
#pragma once

/* Overwrites that with spaces, so that every value keeps its line and column. */
void listing_blank_out_syntax(char *text);
