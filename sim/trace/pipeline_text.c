/* The pipeline trace: a row for each issue and a column for each cycle, then where the launch's cycles went.
 */
#include <inttypes.h>

#include "sim/trace/views.h"

enum {
    CHART_COLUMN = 46,
    CHART_CYCLES = 34,
    READS_COLUMN = CHART_COLUMN + CHART_CYCLES + 1,
    LEAD_CYCLES = 4,  /* of waiting that a new sheet shows before its first issue */
    TRAIL_CYCLES = 5, /* that a sheet must still have after an issue */
    LONG_WAIT_CYCLES = 30,
    SHOWN_ISSUES = 40,
};

static const char wait_marks[COUNTER_COUNT] = {
    [STALL_IDLE] = '.',          [STALL_ISSUE] = '.',         [STALL_DEPENDENCY] = 'a',
    [STALL_GLOBAL_MEMORY] = 'g', [STALL_SHARED_MEMORY] = 's', [STALL_CONSTANT_MEMORY] = 'c',
    [STALL_BARRIER] = 'b',       [STALL_BRANCH] = 'j',        [STALL_FETCH] = 'f',
    [STALL_UNIT_BUSY] = 'u',     [STALL_MEMORY_QUEUE] = 'q',  [STALL_COLLECTOR] = 'o',
    [STALL_FENCE] = 'm',         [STALL_SLEEP] = 'z',
};

struct chart {
    struct page *page;
    const struct recording *recording;
    bool has_sheet, names_blocks;
    uint64_t first_cycle; /* of the present sheet */
    bool has_waited[COUNTER_COUNT];
    bool *has_line; /* by recording.lines */
};

/* Once it has its operands, a warp waits for what its scheduler waits for, or else for its turn. */
static enum counter wait_at(const struct recorded_issue *issue, uint64_t cycle)
{
    if (cycle < issue->ready_cycle)
        return issue->wait_reason;
    return issue->cycle - cycle <= issue->stall_cycles ? issue->stall_reason : STALL_ISSUE;
}

static char collection_mark(const struct recorded_issue *issue, uint64_t cycle)
{
    char mark = '-';
    for (unsigned i = 0; i < issue->read_count; i++) {
        if (issue->cycle + issue->reads[i].delay == cycle)
            return 'R';
        if (issue->cycle + issue->reads[i].delay > cycle)
            mark = '!';
    }
    return mark;
}

static void draw_cycle(struct chart *chart, const struct recorded_issue *issue, uint64_t cycle)
{
    struct page *page = chart->page;
    uint64_t last_cycle = issue_last_cycle(issue);
    bool is_open = issue->has_result && !issue->result_cycle;
    if (cycle < issue->wait_cycle || (cycle > last_cycle && !is_open)) {
        page_mark(page, INK_PLAIN, ' ');
    } else if (cycle < issue->cycle) {
        enum counter reason = wait_at(issue, cycle);
        chart->has_waited[reason] = true;
        page_mark(page, wait_marks[reason] == '.' ? INK_FAINT : INK_MARK, wait_marks[reason]);
    } else if (cycle == issue->cycle) {
        page_mark(page, INK_STRONG, 'I');
    } else if (cycle == issue->result_cycle) {
        page_mark(page, INK_STRONG, 'W');
    } else if (cycle == chart->first_cycle + CHART_CYCLES - 1 && (is_open || cycle < last_cycle)) {
        page_mark(page, INK_GOOD, '>');
    } else if (cycle < issue->execute_cycle) {
        char mark = collection_mark(issue, cycle);
        page_mark(page, mark == '!' ? INK_BAD : INK_PLAIN, mark);
    } else {
        page_mark(page, INK_GOOD, 'E');
    }
}

/* Register and bank, with a bar between cycles. */
static void list_reads(struct page *page, const struct recorded_issue *issue)
{
    struct text reads = {0};
    for (unsigned delay = 0, listed = 0; listed < issue->read_count; delay++) {
        const char *separator = listed ? "|" : "";
        for (unsigned i = 0; i < issue->read_count; i++) {
            if (issue->reads[i].delay != delay)
                continue;
            text_format(&reads, "%sr%u:%u", separator, issue->reads[i].number, issue->reads[i].bank);
            separator = " ";
            listed++;
        }
    }
    page_tab(page, READS_COLUMN);
    page_code(page, issue->conflict_cycles ? INK_BAD : INK_PLAIN, text_string(&reads), PAGE_WIDTH);
    text_free(&reads);
}

static void start_sheet(struct chart *chart, const struct recorded_issue *issue)
{
    struct page *page = chart->page;
    uint64_t lead = MIN(issue->cycle - issue->wait_cycle, LEAD_CYCLES);
    chart->first_cycle = issue->cycle - lead;
    page_add(page, INK_FAINT, "%s",
             chart->has_sheet                  ? ""
             : chart->recording->is_as_written ? "  cycle  warp line  instruction"
                                               : "  cycle  warp line  operation for the PTX");
    for (uint64_t cycle = round_up(chart->first_cycle, 10); cycle < chart->first_cycle + CHART_CYCLES;
         cycle += 10) {
        struct phrase tick = phrased("|%" PRIu64, cycle);
        page_tab(page, CHART_COLUMN + (unsigned)(cycle - chart->first_cycle));
        page_add(page, INK_FAINT, "%s", page->column + strlen(tick.text) < READS_COLUMN ? tick.text : "");
    }
    page_tab(page, READS_COLUMN);
    page_add(page, INK_FAINT, "%s", chart->has_sheet ? "" : "register:bank");
    page_end_line(page);
    chart->has_sheet = true;
}

static struct phrase warp_label(const struct chart *chart, const struct recorded_issue *issue)
{
    return chart->names_blocks ? phrased("%" PRIu64 ".%u", issue->block, issue->warp)
                               : phrased("%u", issue->warp);
}

static void explain_wait(const struct chart *chart, const struct recorded_issue *issue)
{
    const struct recording *recording = chart->recording;
    struct phrase source = {""};
    if (issue->producer != NOT_RECORDED) {
        const struct recorded_issue *producer = &recording->issues.items[issue->producer];
        source = phrased(", on the %s of line %s from cycle %" PRIu64, producer->name,
                         line_number(recording, recording_line_of(recording, producer->instruction)).text,
                         producer->cycle);
    }
    page_paragraph(chart->page, 9, INK_MARK, "warp %s has waited %s: %s%s", warp_label(chart, issue).text,
                   counted(issue->ready_cycle - issue->wait_cycle, "cycle").text,
                   stall_name(issue->wait_reason), source.text);
}

static void draw_issue(struct chart *chart, const struct recorded_issue *issue)
{
    struct page *page = chart->page;
    const struct recording *recording = chart->recording;
    const struct recorded_line *line = recording_line_of(recording, issue->instruction);
    if (!chart->has_sheet || issue->cycle < chart->first_cycle ||
        issue->cycle + TRAIL_CYCLES > chart->first_cycle + CHART_CYCLES)
        start_sheet(chart, issue);
    if (issue->ready_cycle - issue->wait_cycle >= LONG_WAIT_CYCLES)
        explain_wait(chart, issue);
    page_add(page, INK_PLAIN, "%7" PRIu64 " %5s %4s  ", issue->cycle, warp_label(chart, issue).text,
             line_number(recording, line).text);
    const char *ptx = recording->instructions.items[issue->instruction].text;
    if (recording->is_as_written) {
        page_code(page, INK_PLAIN, ptx, CHART_COLUMN - 1);
    } else {
        const char *mnemonic = *ptx == '@' ? ptx + strcspn(ptx, " ") + 1 : ptx;
        page_add(page, INK_PLAIN, "%-9s ", issue->name);
        page_code(page, INK_FAINT, phrased("%.*s", (int)strcspn(mnemonic, " ;"), mnemonic).text,
                  CHART_COLUMN - 1);
    }
    chart->has_line[line - recording->lines.items] = true;
    page_tab(page, CHART_COLUMN);
    for (uint64_t cycle = chart->first_cycle; cycle < chart->first_cycle + CHART_CYCLES; cycle++)
        draw_cycle(chart, issue, cycle);
    list_reads(page, issue);
    page_end_line(page);
}

static void write_key(const struct chart *chart)
{
    struct page *page = chart->page;
    const struct recording *recording = chart->recording;
    page_add(page, INK_FAINT, "A warp waits for:   . its turn");
    for (enum counter reason = STALL_IDLE; reason <= STALL_SLEEP; reason++) {
        if (!chart->has_waited[reason] || wait_marks[reason] == '.')
            continue;
        struct phrase entry = phrased("   %c %s", wait_marks[reason], stall_name(reason));
        if (page->column + strlen(entry.text) > PAGE_WIDTH)
            page_end_line(page);
        page_tab(page, sizeof "A warp waits for:" - 1);
        page_add(page, INK_FAINT, "%s", entry.text);
    }
    page_end_line(page);
    page_gap(page);
    for (uint32_t i = 0; !recording->is_ptx && i < recording->lines.count; i++)
        if (chart->has_line[i])
            page_source_line(page, recording, &recording->lines.items[i], INK_PLAIN);
}

/* Unless the user chose warps, those of one block that share a scheduler. */
static bool is_shown(const struct recording *recording, const struct recorded_issue *issue)
{
    const struct recording_request *request = &recording->request;
    const struct recorded_issue *first = recording->issues.items;
    bool has_block = request->blocks.end || request->cycles.end || issue->block == first->block;
    return has_block && (request->warps.end || request->is_unabridged ||
                         (issue->sm == first->sm && issue->scheduler == first->scheduler));
}

static int compare_issues(const void *left, const void *right)
{
    const struct recorded_issue *a = *(const struct recorded_issue *const *)left,
                                *b = *(const struct recorded_issue *const *)right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return (a > b) - (a < b);
}

/* Returns the first issue that it had no room for, or NULL. */
static const struct recorded_issue *draw_chart(const struct recording *recording, struct page *page)
{
    LIST(const struct recorded_issue *) issues = {0};
    struct chart chart = {
        .page = page, .recording = recording, .has_line = alloc_zeroed(recording->lines.count, sizeof(bool))};
    const struct recorded_issue *first = recording->issues.items;
    bool is_one_scheduler = true;
    LIST_PUSH(&issues, first);
    for (const struct recorded_issue *issue = first + 1; issue < first + recording->issues.count; issue++) {
        if (!is_shown(recording, issue))
            continue;
        LIST_PUSH(&issues, issue);
        chart.names_blocks |= issue->block != first->block;
        is_one_scheduler &= issue->sm == first->sm && issue->scheduler == first->scheduler;
    }
    qsort(issues.items, issues.count, sizeof(const struct recorded_issue *), compare_issues);

    page_gap(page);
    page_paragraph(page, 0, INK_STRONG, "%s%s",
                   chart.names_blocks ? "Warps, as block.warp" : phrased("Block %" PRIu64, first->block).text,
                   is_one_scheduler ? phrased(", on scheduler %u of SM %u", first->scheduler, first->sm).text
                                    : "");
    bool has_end = recording->request.cycles.end && recording->request.cycles.end != UINT64_MAX;
    uint32_t shown =
        recording->request.is_unabridged || has_end ? issues.count : MIN(issues.count, SHOWN_ISSUES);
    for (uint32_t i = 0; i < shown; i++)
        draw_issue(&chart, issues.items[i]);
    write_key(&chart);
    free(chart.has_line);
    const struct recorded_issue *next = shown < issues.count ? issues.items[shown] : NULL;
    LIST_FREE(&issues);
    return next;
}

static void write_share(struct page *page, uint64_t cycles, uint64_t all, const char *meaning)
{
    page_paragraph(page, 0, INK_PLAIN, "%14s %4u%%  %s", grouped(cycles).text, percent_of(ratio(cycles, all)),
                   meaning);
}

static void write_totals(const struct recording *recording, struct page *page)
{
    const uint64_t *counters = recording->outcome.counters;
    uint64_t all = counters[COUNTER_SCHEDULER_CYCLES];
    page_gap(page);
    page_paragraph(page, 0, INK_STRONG, "The whole launch: what the schedulers did with their %s",
                   counted(all, "cycle").text);
    write_share(page, recording->totals.issues, all, "Issuing");
    for (enum counter reason = STALL_IDLE + 1; reason <= STALL_SLEEP; reason++)
        if (recording->totals.stalls[reason - STALL_IDLE])
            write_share(page, recording->totals.stalls[reason - STALL_IDLE], all,
                        counter_infos[reason].meaning);
    write_share(page, counters[STALL_IDLE], all, counter_infos[STALL_IDLE].meaning);
    if (counters[COUNTER_REGISTER_CONFLICT_CYCLES])
        page_paragraph(page, 0, INK_PLAIN, "Register banks delayed operations by %s in all.",
                       counted(counters[COUNTER_REGISTER_CONFLICT_CYCLES], "cycle").text);
}

static bool was_issued(const struct recorded_instruction *instruction)
{
    return instruction->totals.issues;
}

void pipeline_write(const struct recording *recording, struct page *page)
{
    const struct gpu_config *config = recording->config;
    page_title(page, recording, "Pipeline");
    if (!recording->is_timed) {
        page_paragraph(page, 0, INK_PLAIN, "A functional launch has no pipeline.");
        return;
    }
    page_paragraph(page, 0, INK_PLAIN,
                   "An SM has %s, issuing one operation every %s. A scheduler has %s, which give one "
                   "register a cycle each. %s",
                   counted(config->schedulers, "scheduler").text,
                   config->issue_cycles > 1 ? counted(config->issue_cycles, "cycle").text : "cycle",
                   counted(config->register_banks, "register bank").text,
                   recording->is_as_written ? ""
                                            : "These are the operations that ptxas would make of the PTX; "
                                              "--as-written times the PTX itself.");
    page_paragraph(
        page, 0, INK_FAINT,
        "I issues   R reads registers   ! waits for a bank   - passes on   E executes   W writes back");
    if (!recording->issues.count) {
        page_no_match(page, recording, "issues", was_issued);
        return;
    }
    const struct recorded_issue *next = draw_chart(recording, page);
    write_totals(recording, page);
    if (next)
        page_paragraph(page, 0, INK_FAINT,
                       "Left out: what follows. See it with --trace-cycles %" PRIu64 "-%" PRIu64
                       " or --trace-all.",
                       next->cycle, next->cycle + 200);
    else if (recording->issues_left_out)
        page_paragraph(page, 0, INK_FAINT,
                       "Left out for lack of room: the issues after cycle %" PRIu64
                       ". Move the window with --trace-cycles FIRST-LAST.",
                       LIST_LAST(&recording->issues).cycle);
    if (recording_warp_count(recording) > 1)
        page_paragraph(page, 0, INK_FAINT, "Choose other warps with --trace-block N and --trace-warp N.");
}
