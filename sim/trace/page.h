/* Text for a terminal or a slide: at most PAGE_WIDTH columns, and as clear without colour as with it. */
#pragma once

#include "sim/core/phrase.h"
#include "sim/trace/recording.h"

enum { PAGE_WIDTH = 100 };

enum ink { INK_PLAIN, INK_STRONG, INK_FAINT, INK_GOOD, INK_BAD, INK_MARK };

/* Start with only the first two set. */
struct page {
    struct text *text;
    bool is_coloured;
    unsigned column, pending_spaces; /* spaces are held back, so that no line ends with one */
    enum ink ink;                    /* that the terminal has */
};

/* Control characters in the text become harmless, and what passes the right edge is dropped. */
void page_add(struct page *page, enum ink ink, const char *format, ...) PRINTF_LIKE(3);
void page_mark(struct page *page, enum ink ink, char mark);
/* Moves right to a column, if that is still ahead. */
void page_tab(struct page *page, unsigned column);
void page_end_line(struct page *page);
/* Code on one line, without its comment and with single spaces, cut to end before a column. */
void page_code(struct page *page, enum ink ink, const char *code, unsigned end_column);
/* Breaks the text at spaces, goes on at `indent`, and ends the line. */
void page_paragraph(struct page *page, unsigned indent, enum ink ink, const char *format, ...) PRINTF_LIKE(4);
/* An empty line, unless the page is empty or has just had one. */
void page_gap(struct page *page);
/* As in "Divergence: scan on h100", underlined. */
void page_title(struct page *page, const struct recording *recording, const char *title);

/* ---- Names for things in a recording ---- */

/* "12", or "util.h:12" outside the kernel's own file. */
struct phrase line_number(const struct recording *recording, const struct recorded_line *line);
/* "block 9 (1,1), warp 2". */
struct phrase warp_name(const struct recording *recording, uint64_t block, uint32_t warp);
/* "0-7", "0,2,4..30" or "1,5,8-9". */
struct phrase lane_list(uint32_t mask);
/* Two or three words for a stall counter, as in "global memory". */
const char *stall_name(enum counter reason);

/* Start with it zeroed. */
struct line_list {
    struct phrase numbers; /* as many as fit */
    uint32_t count, listed;
};

void line_list_add(struct line_list *list, const struct recording *recording,
                   const struct recorded_line *line);
/* "line 3", or "lines 3, 8, 9". */
struct phrase line_list_words(const struct line_list *list);

typedef bool instruction_test(const struct recorded_instruction *instruction);
/* For each line, how many of its instructions pass the test. The caller frees it. */
uint32_t *count_by_line(const struct recording *recording, instruction_test *passes);
instruction_test instruction_was_executed;

/* "line 12: " and its code. */
void page_source_line(struct page *page, const struct recording *recording, const struct recorded_line *line,
                      enum ink ink);
/* Says that the window holds nothing of `what`, and on which lines `is_found` finds some. */
void page_no_match(struct page *page, const struct recording *recording, const char *what,
                   instruction_test *is_found);
