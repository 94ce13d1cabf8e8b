/* The profile by source line, and the advice that ends a summary. */
#include "sim/trace/views.h"

/* Their widths: as narrow as the figures allow, which leaves room for the source, and 0 if there are none. */
struct columns {
    int instructions, sectors, conflicts, stalls, reason;
};

static int width_for(const char *heading, uint64_t largest)
{
    return (int)MAX(strlen(heading), strlen(grouped(largest).text));
}

static struct columns measure_columns(const struct recording *recording)
{
    const struct totals *all = &recording->totals;
    struct columns columns = {
        .instructions = width_for("PTX", all->executions),
        .sectors = all->global_requests ? width_for("sectors", 0) : 0,
        .conflicts = all->shared_requests ? width_for("conflicts", all->conflicts) : 0,
        .stalls = all->issues ? width_for("stalls", totals_stall_cycles(all)) : 0,
        .reason = (int)MAX(strlen("mostly"), strlen(stall_name(totals_main_stall(all)))),
    };
    LIST_FOR_EACH (line, &recording->lines)
        if (totals_stall_cycles(&line->totals))
            columns.reason = MAX(columns.reason, (int)strlen(stall_name(totals_main_stall(&line->totals))));
    return columns;
}

static void write_cell(struct page *page, enum ink ink, int width, const char *text)
{
    if (width)
        page_add(page, ink, " %*s", width, text);
}

static void write_heading(struct page *page, struct columns columns)
{
    page_add(page, INK_FAINT, " line  %*s lanes", columns.instructions, "PTX");
    write_cell(page, INK_FAINT, columns.sectors, "sectors");
    write_cell(page, INK_FAINT, columns.conflicts, "conflicts");
    write_cell(page, INK_FAINT, columns.stalls, "stalls");
    write_cell(page, INK_FAINT, columns.stalls ? -columns.reason : 0, "mostly");
    page_add(page, INK_FAINT, "  source");
    page_end_line(page);
}

static void write_figures(struct page *page, const struct totals *totals, struct columns columns,
                          uint64_t all_stalls)
{
    double lanes = ratio(totals->lanes, totals->executions);
    uint64_t stalls = totals_stall_cycles(totals);
    enum ink stall_ink = 4 * stalls >= all_stalls ? INK_MARK : INK_PLAIN;
    page_add(page, INK_PLAIN, "  %*s", columns.instructions, grouped(totals->executions).text);
    page_add(page, 2 * lanes <= WARP_SIZE ? INK_BAD : INK_PLAIN, " %5.1f", lanes);
    write_cell(page, totals->sectors >= 2 * totals->least_sectors ? INK_BAD : INK_PLAIN, columns.sectors,
               totals->global_requests ? phrased("%.1f", ratio(totals->sectors, totals->global_requests)).text
                                       : "");
    write_cell(page, totals->conflicts ? INK_BAD : INK_PLAIN, columns.conflicts,
               totals->shared_requests ? grouped(totals->conflicts).text : "");
    write_cell(page, stall_ink, columns.stalls, stalls ? grouped(stalls).text : "");
    write_cell(page, stall_ink, columns.stalls ? -columns.reason : 0,
               stalls ? stall_name(totals_main_stall(totals)) : "");
}

void profile_write(const struct recording *recording, struct page *page)
{
    const struct totals *all = &recording->totals;
    struct columns columns = measure_columns(recording);
    page_title(page, recording, "Profile");
    page_paragraph(page, 0, INK_PLAIN,
                   "For each line of the whole launch: the PTX instructions that warps executed, and their "
                   "average active lanes%s%s%s.",
                   columns.sectors ? "; the sectors of an average global request" : "",
                   columns.conflicts ? "; shared-memory bank conflicts" : "",
                   columns.stalls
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
        page_no_match(page, recording, "instructions", instruction_was_executed);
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
        page_add(page, INK_STRONG, "  %td. ", advice - recording->advice.items + 1);
        page_source_line(page, recording, line, INK_STRONG);
        page_paragraph(page, INDENT, INK_PLAIN, "%s", advice->evidence);
        page_paragraph(page, INDENT, INK_PLAIN, "%s", advice->remedy);
        if (*advice->option)
            page_paragraph(page, INDENT, INK_FAINT, "See it with %s", advice->option);
    }
}
