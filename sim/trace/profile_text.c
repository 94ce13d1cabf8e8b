/* The profile by source line, and the advice that ends a summary. */
#include "sim/trace/views.h"

/* Only those with something to show. */
struct columns {
    bool has_global, has_shared, has_stalls;
};

static void write_heading(struct page *page, struct columns columns)
{
    page_add(page, INK_FAINT, " line instructions lanes%s%s%s  source", columns.has_global ? " sectors" : "",
             columns.has_shared ? " conflicts" : "",
             columns.has_stalls ? "      stalls  mostly for     " : "");
    page_end_line(page);
}

static void write_figures(struct page *page, const struct totals *totals, struct columns columns,
                          uint64_t all_stalls)
{
    double lanes = ratio(totals->lanes, totals->executions);
    page_add(page, INK_PLAIN, " %12s", grouped(totals->executions).text);
    page_add(page, 2 * lanes <= WARP_SIZE ? INK_BAD : INK_PLAIN, " %5.1f", lanes);
    if (columns.has_global)
        page_add(page, totals->sectors >= 2 * totals->least_sectors ? INK_BAD : INK_PLAIN, " %7s",
                 totals->global_requests
                     ? phrased("%.1f", ratio(totals->sectors, totals->global_requests)).text
                     : "");
    if (columns.has_shared)
        page_add(page, totals->conflicts ? INK_BAD : INK_PLAIN, " %9s",
                 totals->shared_requests ? grouped(totals->conflicts).text : "");
    uint64_t stalls = totals_stall_cycles(totals);
    if (columns.has_stalls)
        page_add(page, 4 * stalls >= all_stalls ? INK_MARK : INK_PLAIN, " %11s  %-15s",
                 stalls ? grouped(stalls).text : "", stalls ? stall_name(totals_main_stall(totals)) : "");
}

static bool was_executed(const struct recorded_instruction *instruction)
{
    return instruction->totals.executions;
}

void profile_write(const struct recording *recording, struct page *page)
{
    const struct totals *all = &recording->totals;
    struct columns columns = {all->global_requests > 0, all->shared_requests > 0, all->issues > 0};
    page_title(page, recording, "Profile");
    page_paragraph(page, 0, INK_PLAIN,
                   "For each line of the whole launch: the PTX instructions that warps executed, and their "
                   "average active lanes%s%s%s.",
                   columns.has_global ? "; the sectors of an average global request" : "",
                   columns.has_shared ? "; shared-memory bank conflicts" : "",
                   columns.has_stalls
                       ? "; the cycles in which a scheduler issued nothing because the line was not ready"
                       : "");
    page_gap(page);
    bool has_rows = false;
    LIST_FOR_EACH (line, &recording->lines) {
        if (!(line->totals.executions || line->totals.issues) ||
            !interval_admits(recording->request.lines, line->number))
            continue;
        if (!has_rows)
            write_heading(page, columns);
        has_rows = true;
        page_add(page, INK_PLAIN, "%5s", line_number(recording, line).text);
        write_figures(page, &line->totals, columns, totals_stall_cycles(all));
        page_add(page, INK_PLAIN, "  ");
        page_code(page, INK_PLAIN, line->text, PAGE_WIDTH);
        page_end_line(page);
    }
    if (!has_rows) {
        page_no_match(page, recording, "instructions", was_executed);
        return;
    }
    page_add(page, INK_STRONG, "  all");
    write_figures(page, all, columns, UINT64_MAX);
    page_end_line(page);
}

void advice_write(const struct recording *recording, struct page *page)
{
    enum { INDENT = 5 };
    LIST_FOR_EACH (advice, &recording->advice) {
        const struct recorded_line *line = &recording->lines.items[advice->line];
        page_gap(page);
        if (advice == recording->advice.items)
            page_paragraph(page, 2, INK_STRONG, "Advice");
        page_add(page, INK_STRONG, "  %td. Line %s: ", advice - recording->advice.items + 1,
                 line_number(recording, line).text);
        page_code(page, INK_STRONG, line->text, PAGE_WIDTH);
        page_end_line(page);
        page_paragraph(page, INDENT, INK_PLAIN, "%s", advice->evidence);
        page_paragraph(page, INDENT, INK_PLAIN, "%s", advice->remedy);
        if (*advice->option)
            page_paragraph(page, INDENT, INK_FAINT, "See it with %s", advice->option);
    }
}
