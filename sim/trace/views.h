/* The ways of showing a recording (docs/traces.md). */
#pragma once

#include "sim/trace/page.h"

void divergence_write(const struct recording *recording, struct page *page);
void coalescing_write(const struct recording *recording, struct page *page);
void banks_write(const struct recording *recording, struct page *page);
void pipeline_write(const struct recording *recording, struct page *page);
void profile_write(const struct recording *recording, struct page *page);
/* Nothing if there is none. */
void advice_write(const struct recording *recording, struct page *page);

void json_lines_write(const struct recording *recording, struct text *text);
void chrome_trace_write(const struct recording *recording, struct text *text);
void kanata_write(const struct recording *recording, struct text *text);
