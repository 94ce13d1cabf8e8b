/* The divergence trace: a warp's mask, source line by source line, then what each branch cost the launch. */
#include <inttypes.h>

#include "sim/exec/lanes.h"
#include "sim/trace/line_table.h"
#include "sim/trace/step_rows.h"
#include "sim/trace/views.h"

enum { COUNT_COLUMN = 37, TEXT_COLUMN = 52, DEEPEST_INDENT = 6, ENOUGH_ROWS = 16 };

struct drawing {
    struct page *page;
    const struct recording *recording;
    const struct recorded_warp *warp;
};

static struct phrase place_of(const struct recording *recording, uint32_t instruction)
{
    if (instruction == NOT_RECORDED)
        return phrased("the end");
    return phrased("line %s", line_number(recording, recording_line_of(recording, instruction)).text);
}

/* A split letters each lane with its side. */
static char lane_mark(const struct drawing *drawing, const struct step_row *row, unsigned lane)
{
    if (!(row->step->mask & lane_bits[lane]))
        return row->live & lane_bits[lane] ? '.' : ' ';
    for (unsigned side = 0; row->step->kind == STEP_SPLIT && side < row->step->path_count; side++)
        if (drawing->warp->paths.items[row->step->first_path + side].mask & lane_bits[lane])
            return (char)('A' + side % 26);
    return row->step->kind == STEP_REJOIN ? '=' : row->step->kind == STEP_EXIT ? 'x' : '#';
}

static void draw_mask(const struct drawing *drawing, const struct step_row *row)
{
    FOR_EACH_LANE (lane) {
        char mark = lane_mark(drawing, row, lane);
        page_tab(drawing->page, lane + lane / 8);
        page_mark(drawing->page,
                  mark == '#'                  ? INK_GOOD
                  : mark == '.' || mark == 'x' ? INK_FAINT
                  : mark == 'A'                ? INK_BAD
                                               : INK_MARK,
                  mark);
    }
}

static void draw_nesting(struct page *page, unsigned depth)
{
    page_add(page, INK_PLAIN, " ");
    page_tab(page, TEXT_COLUMN);
    for (unsigned level = 0; level < MIN(depth, DEEPEST_INDENT); level++)
        page_add(page, INK_FAINT, "| ");
}

static void draw_run(const struct drawing *drawing, const struct step_row *row)
{
    struct page *page = drawing->page;
    const struct recorded_line *line = &drawing->recording->lines.items[row->line];
    page_tab(page, COUNT_COLUMN);
    page_add(page, INK_PLAIN, "%3u %4" PRIu64 " %4s", count_bits(row->step->mask), row->count,
             line_number(drawing->recording, line).text);
    draw_nesting(page, row->step->depth);
    struct phrase notes = phrased("%s%s", row->trips > 1 ? phrased(" (x%u)", row->trips).text : "",
                                  row->has_select ? " (select)" : "");
    page_code(page, INK_PLAIN, line->text, PAGE_WIDTH - (unsigned)strlen(notes.text));
    page_add(page, INK_MARK, "%s", notes.text);
    page_end_line(page);
}

static void draw_split(const struct drawing *drawing, const struct recorded_step *step)
{
    struct text sides = {0};
    for (unsigned side = 0; side < step->path_count; side++) {
        const struct recorded_path *path = &drawing->warp->paths.items[step->first_path + side];
        text_format(&sides, "%s%c to %s", side ? ", " : "", 'A' + side % 26,
                    place_of(drawing->recording, path->instruction).text);
    }
    page_paragraph(drawing->page, drawing->page->column, INK_BAD, "split: %s", text_string(&sides));
    text_free(&sides);
}

/* The entries that wait while the step runs, the top one first. */
static void draw_stack(const struct drawing *drawing, const struct recorded_step *step)
{
    struct page *page = drawing->page;
    uint32_t above = step->mask;
    for (unsigned i = step->path_count; i-- > 0;) {
        const struct recorded_path *path = &drawing->warp->paths.items[step->first_path + i];
        FOR_EACH_LANE (lane) {
            page_tab(page, lane + lane / 8);
            page_mark(page, INK_FAINT, path->mask & lane_bits[lane] ? 'o' : ' ');
        }
        draw_nesting(page, step->depth);
        page_add(page, INK_FAINT, "stack %u: %s %s", i, path->mask & above ? "rejoin at" : "then run",
                 place_of(drawing->recording, path->instruction).text);
        page_end_line(page);
        above |= path->mask;
    }
}

static void draw_step(const struct drawing *drawing, const struct step_row *row)
{
    struct page *page = drawing->page;
    const struct recorded_step *step = row->step;
    draw_mask(drawing, row);
    if (step->kind == STEP_RUN) {
        draw_run(drawing, row);
        return;
    }
    draw_nesting(page, step->depth);
    if (step->kind == STEP_SPLIT) {
        draw_split(drawing, step);
        bool has_next = step < &LIST_LAST(&drawing->warp->steps);
        if (drawing->recording->config->divergence == DIVERGENCE_STACK && has_next &&
            step[1].kind == STEP_RUN)
            draw_stack(drawing, step + 1);
    } else if (step->kind == STEP_REJOIN) {
        page_paragraph(page, page->column, INK_MARK, "rejoin at %s",
                       place_of(drawing->recording, step->instruction).text);
    } else {
        unsigned lanes = count_bits(step->mask);
        page_paragraph(page, page->column, INK_FAINT, "%s exit%s", counted(lanes, "lane").text,
                       lanes == 1 ? "s" : "");
    }
}

static void draw_row(const struct drawing *drawing, const struct step_row *row)
{
    struct page *page = drawing->page;
    if (row->kind == ROW_STEP)
        draw_step(drawing, row);
    else if (row->kind == ROW_REPEAT)
        page_paragraph(page, 4, INK_FAINT, "... the last %s, %s",
                       row->period > 1 ? counted(row->period, "row").text : "row",
                       counted(row->count, "more time").text);
    else
        page_paragraph(page, 4, INK_FAINT, "... %s %s", counted(row->count, "instruction").text,
                       row->kind == ROW_UNIFORM ? "with the same mask" : "left out");
}

static void draw_warp_totals(const struct drawing *drawing)
{
    uint64_t instructions = 0, lanes = 0;
    LIST_FOR_EACH (step, &drawing->warp->steps) {
        instructions += step->instruction_count;
        lanes += (uint64_t)step->instruction_count * count_bits(step->mask);
    }
    if (drawing->warp->steps_left_out)
        page_paragraph(drawing->page, 4, INK_FAINT, "... %s not recorded",
                       counted(drawing->warp->steps_left_out, "later step").text);
    page_paragraph(drawing->page, 0, INK_PLAIN,
                   "%s with %.1f of 32 lanes on average: idle lanes cost %.1f issue slots (%u%%).",
                   counted(instructions, "PTX instruction").text, ratio(lanes, instructions),
                   ratio(instructions * WARP_SIZE - lanes, WARP_SIZE),
                   percent_of(1 - ratio(lanes, instructions * WARP_SIZE)));
}

static bool have_same_steps(const struct recorded_warp *a, const struct recorded_warp *b)
{
    if (a->steps.count != b->steps.count)
        return false;
    for (uint32_t i = 0; i < a->steps.count; i++)
        if (a->steps.items[i].instruction != b->steps.items[i].instruction ||
            a->steps.items[i].mask != b->steps.items[i].mask)
            return false;
    return true;
}

/* Returns its rows, of which the filter may leave none. */
static uint32_t draw_warp(const struct drawing *drawing, uint32_t twins, bool *has_folded)
{
    struct page *page = drawing->page;
    struct step_rows rows = step_rows_make(drawing->recording, drawing->warp);
    uint32_t count = rows.count;
    if (count) {
        page_gap(page);
        page_add(page, INK_STRONG, "%s",
                 warp_name(drawing->recording, drawing->warp->block, drawing->warp->warp).text);
        page_add(page, INK_PLAIN, "%s",
                 drawing->warp->starts_late ? ", from just before its first split" : "");
        page_add(page, INK_PLAIN, "%s",
                 twins ? phrased(" (and %s just like it)", counted(twins, "more warp").text).text : "");
        page_end_line(page);
        page_add(page, INK_FAINT, "lane 0   8        16       24      lanes  PTX line  source");
        page_end_line(page);
        LIST_FOR_EACH (row, &rows) {
            draw_row(drawing, row);
            *has_folded |= row->kind != ROW_STEP || row->trips > 1;
        }
        draw_warp_totals(drawing);
    }
    LIST_FREE(&rows);
    return count;
}

/* Marks the later warps that do exactly the same, and counts them. */
static uint32_t cover_twins(const struct recording *recording, uint32_t index, bool *is_covered)
{
    uint32_t twins = 0;
    for (uint32_t other = index + 1; !recording->request.is_unabridged && other < recording->warps.count;
         other++) {
        if (have_same_steps(&recording->warps.items[index], &recording->warps.items[other])) {
            is_covered[other] = true;
            twins++;
        }
    }
    return twins;
}

/* Unless the user chose, only the first warps that split. Returns how many warps it accounts for. */
static uint64_t draw_warps(const struct recording *recording, struct page *page, bool *has_folded)
{
    bool shows_all = recording->request.is_unabridged || recording->request.warps.end, any_splits = false;
    LIST_FOR_EACH (warp, &recording->warps)
        any_splits |= warp->has_split;
    bool *is_covered = alloc_zeroed(recording->warps.count + 1, sizeof *is_covered);
    uint64_t covered = 0;
    for (uint32_t i = 0, shown = 0; i < recording->warps.count && (shows_all || shown < ENOUGH_ROWS); i++) {
        struct drawing drawing = {page, recording, &recording->warps.items[i]};
        if (is_covered[i] || (!shows_all && any_splits && !drawing.warp->has_split))
            continue;
        uint32_t twins = cover_twins(recording, i, is_covered);
        uint32_t rows = draw_warp(&drawing, twins, has_folded);
        covered += rows ? 1 + twins : 0;
        shown += rows;
    }
    free(is_covered);
    return covered;
}

static bool is_executed_select(const struct recorded_instruction *instruction)
{
    return instruction->is_select && instruction->totals.executions;
}

static bool has_split(const struct recorded_instruction *instruction)
{
    return instruction->totals.splits;
}

/* Says where the code differs from the source in ways that the trace shows. */
static void write_compiler_notes(const struct recording *recording, struct page *page)
{
    struct line_list selects = {0}, copies = {0};
    uint32_t *select_counts = count_by_line(recording, is_executed_select),
             *split_counts = count_by_line(recording, has_split);
    for (uint32_t i = 0; !recording->is_ptx && i < recording->lines.count; i++) {
        const struct recorded_line *line = &recording->lines.items[i];
        if (select_counts[i])
            line_list_add(&selects, recording, line);
        if (split_counts[i] > 1 && !strpbrk(line->text, "&|?") && !strstr(line->text, "switch"))
            line_list_add(&copies, recording, line);
    }
    if (selects.count || copies.count)
        page_gap(page);
    if (selects.count)
        page_paragraph(
            page, 0, INK_MARK,
            "The compiler turned a branch into a select on %s: every lane computes both sides and keeps one "
            "result, so the warp does not split there. To keep the branch, compile with -O0 (for nvcc, -G).",
            line_list_words(&selects).text);
    if (copies.count)
        page_paragraph(
            page, 0, INK_MARK,
            "The compiler made several branches of %s, as when it unrolls a loop. With -O0 (for nvcc, -G) "
            "the trace follows the source more closely.",
            line_list_words(&copies).text);
    free(select_counts);
    free(split_counts);
}

static uint64_t weigh(const struct totals *totals)
{
    return totals->splits + totals->idle_lanes;
}

static uint64_t as_slots(uint64_t idle_lanes)
{
    return (idle_lanes + WARP_SIZE / 2) / WARP_SIZE;
}

static void write_figures(struct page *page, const struct totals *totals)
{
    page_add(page, INK_PLAIN, "%12s %12s %12s", grouped(totals->branches).text, grouped(totals->splits).text,
             grouped(as_slots(totals->idle_lanes)).text);
}

static void write_totals(const struct recording *recording, struct page *page)
{
    const struct totals *all = &recording->totals;
    uint64_t idle = all->executions * WARP_SIZE - all->lanes;
    page_gap(page);
    page_paragraph(page, 0, INK_STRONG, "The whole launch: %s, of which %s split a warp",
                   counted(all->branches, "branch").text, all->splits ? grouped(all->splits).text : "none");
    line_table_write(&(struct line_table){"    branches       splits   slots lost", weigh, write_figures},
                     recording, page);
    uint64_t absent = as_slots(idle - MIN(idle, all->idle_lanes));
    page_paragraph(page, 0, INK_PLAIN, "Idle lanes cost %s of %s, so the SIMT efficiency is %u%%.%s",
                   grouped(as_slots(idle)).text, counted(all->executions, "issue slot").text,
                   percent_of(ratio(all->lanes, all->executions * WARP_SIZE)),
                   absent ? phrased(" Lanes that had exited, or that a short warp lacks, account for %s.",
                                    grouped(absent).text)
                                .text
                          : "");
}

void divergence_write(const struct recording *recording, struct page *page)
{
    page_title(page, recording, "Divergence");
    page_paragraph(
        page, 0, INK_PLAIN,
        "A warp issues one instruction for all its lanes, so the sides of a branch run one after the other. "
        "%s",
        recording->config->divergence == DIVERGENCE_STACK
            ? "This GPU keeps the lanes that wait on a reconvergence stack."
            : "This GPU schedules threads independently: lanes rejoin when they can, but need not.");
    page_paragraph(page, 0, INK_FAINT, "# runs   . waits   A B sides of a split   = rejoins   x exits%s",
                   recording->config->divergence == DIVERGENCE_STACK ? "   o on the stack" : "");
    bool has_folded = false;
    uint64_t shown = draw_warps(recording, page, &has_folded);
    if (!shown)
        page_no_match(page, recording, "instructions", instruction_was_executed);
    write_compiler_notes(recording, page);
    write_totals(recording, page);

    uint64_t others = recording_warp_count(recording) - shown;
    if (others)
        page_paragraph(page, 0, INK_FAINT, "Left out: %s. Choose with --trace-block N and --trace-warp N.",
                       counted(others, "other warp").text);
    if (has_folded)
        page_paragraph(page, 0, INK_FAINT, "--trace-all shows every step that was folded.");
}
