#include "sim/trace/step_rows.h"

enum {
    LONGEST_PERIOD = 24,
    UNIFORM_ENDS = 2, /* rows kept at each end of a stretch with one mask */
    LONGEST_UNIFORM = 10,
    FIRST_ROWS = 40,
    LAST_ROWS = 10,
};

static bool is_run(const struct step_row *row)
{
    return row->kind == ROW_STEP && row->step->kind == STEP_RUN;
}

/* The rows so far. The last of them make up a stretch with one mask. */
struct lister {
    const struct recording *recording;
    struct step_rows rows;
    uint32_t stretch_start;
    struct visits {
        uint32_t stretch_start, count;
    } * visits; /* by instruction */
};

/* Compilers interleave the instructions of neighbouring lines, and loops repeat them. In a stretch each line
 * gets one row, at the place of its last instruction, which puts a branch's line just before its split. */
static void add_instruction(struct lister *lister, struct step_row row, uint32_t index)
{
    struct step_rows *rows = &lister->rows;
    const struct recorded_instruction *instruction = &lister->recording->instructions.items[index];
    row.line = instruction->line;
    for (uint32_t earlier = lister->stretch_start; earlier < rows->count; earlier++) {
        if (rows->items[earlier].line == row.line) {
            row = rows->items[earlier];
            memmove(&rows->items[earlier], &rows->items[earlier + 1], (--rows->count - earlier) * sizeof row);
            break;
        }
    }
    struct visits *visits = &lister->visits[index];
    *visits = (struct visits){lister->stretch_start,
                              visits->stretch_start == lister->stretch_start ? visits->count + 1 : 1};
    row.count++;
    row.trips = MAX(row.trips, visits->count);
    row.has_select |= instruction->is_select;
    LIST_PUSH(rows, row);
}

static void add_run(struct lister *lister, struct step_row row)
{
    const struct recording *recording = lister->recording;
    const struct step_row *last = lister->rows.count ? &LIST_LAST(&lister->rows) : NULL;
    const struct visits *visits = &lister->visits[row.step->instruction];
    bool comes_again = visits->count && visits->stretch_start == lister->stretch_start;
    if (!last || !is_run(last) || last->step->mask != row.step->mask ||
        (comes_again && recording->request.is_unabridged))
        lister->stretch_start = lister->rows.count;
    for (uint32_t i = row.step->instruction; i < row.step->instruction + row.step->instruction_count; i++)
        if (interval_admits(recording->request.lines, recording_line_of(recording, i)->number))
            add_instruction(lister, row, i);
}

static struct step_rows list_rows(const struct recording *recording, const struct recorded_warp *warp)
{
    struct lister lister = {recording,
                            .visits = alloc_zeroed(recording->instructions.count + 1, sizeof *lister.visits)};
    uint32_t live = warp->lanes;
    LIST_FOR_EACH (step, &warp->steps) {
        bool has_line = step->instruction != NOT_RECORDED;
        struct step_row row = {
            ROW_STEP, step, has_line ? recording->instructions.items[step->instruction].line : NOT_RECORDED,
            .live = live};
        bool is_chosen =
            interval_admits(recording->request.lines, has_line ? recording->lines.items[row.line].number : 0);
        if (step->kind == STEP_RUN)
            add_run(&lister, row);
        else if (is_chosen && step->kind != STEP_BARRIER && !(step->kind == STEP_EXIT && step->mask == live))
            LIST_PUSH(&lister.rows, row);
        live &= step->kind == STEP_EXIT ? ~step->mask : ALL_LANES;
    }
    free(lister.visits);
    return lister.rows;
}

static bool look_alike(const struct step_row *a, const struct step_row *b)
{
    return a->kind == ROW_STEP && b->kind == ROW_STEP && a->step->kind == b->step->kind &&
           a->line == b->line && a->step->mask == b->step->mask && a->count == b->count;
}

/* How often the `period` rows from `start` come again at once. */
static uint32_t count_repeats(const struct step_rows *rows, uint32_t start, uint32_t period)
{
    uint32_t end = start + period;
    while (end < rows->count && look_alike(&rows->items[end], &rows->items[end - period]))
        end++;
    return (end - start) / period - 1;
}

static void fold_repeats(struct step_rows *rows)
{
    uint32_t kept = 0;
    for (uint32_t start = 0; start < rows->count;) {
        uint32_t period = 1, repeats = 0;
        for (; period <= LONGEST_PERIOD && start + period < rows->count; period++)
            if ((repeats = count_repeats(rows, start, period)) * period > 1)
                break;
        if (repeats * period <= 1) {
            rows->items[kept++] = rows->items[start++];
            continue;
        }
        memmove(&rows->items[kept], &rows->items[start], period * sizeof *rows->items);
        kept += period;
        rows->items[kept++] = (struct step_row){ROW_REPEAT, .period = period, .count = repeats};
        start += period * (repeats + 1);
    }
    rows->count = kept;
}

/* The instructions that some rows stand for. A repeat's period may start before them. */
static uint64_t count_instructions(const struct step_row *rows, uint32_t count)
{
    uint64_t instructions = 0;
    for (const struct step_row *row = rows; row < rows + count; row++)
        instructions += row->kind == ROW_REPEAT
                            ? row->count * count_instructions(row - row->period, row->period)
                            : row->count;
    return instructions;
}

static void fold_uniform_stretches(struct step_rows *rows)
{
    uint32_t kept = 0;
    for (uint32_t start = 0, end; start < rows->count; start = end) {
        const struct step_row *first = &rows->items[start];
        for (end = start + 1; end < rows->count && is_run(first) && is_run(&rows->items[end]) &&
                              rows->items[end].step->mask == first->step->mask;)
            end++;
        if (end - start > LONGEST_UNIFORM) {
            uint64_t hidden = count_instructions(first + UNIFORM_ENDS, end - start - 2 * UNIFORM_ENDS);
            memmove(&rows->items[kept], first, UNIFORM_ENDS * sizeof *first);
            kept += UNIFORM_ENDS;
            rows->items[kept++] = (struct step_row){ROW_UNIFORM, .count = hidden};
            start = end - UNIFORM_ENDS;
        }
        while (start < end)
            rows->items[kept++] = rows->items[start++];
    }
    rows->count = kept;
}

static void omit_middle(struct step_rows *rows)
{
    if (rows->count <= FIRST_ROWS + 2 * LAST_ROWS)
        return;
    uint32_t resume = rows->count - LAST_ROWS;
    /* A repeat goes with the rows that it refers to. */
    for (uint32_t i = resume; i < rows->count; i++)
        if (rows->items[i].kind == ROW_REPEAT && i - rows->items[i].period < resume)
            resume = i + 1;
    uint64_t hidden = count_instructions(&rows->items[FIRST_ROWS], resume - FIRST_ROWS);
    rows->items[FIRST_ROWS] = (struct step_row){ROW_OMITTED, .count = hidden};
    memmove(&rows->items[FIRST_ROWS + 1], &rows->items[resume], (rows->count - resume) * sizeof *rows->items);
    rows->count -= resume - FIRST_ROWS - 1;
}

struct step_rows step_rows_make(const struct recording *recording, const struct recorded_warp *warp)
{
    struct step_rows rows = list_rows(recording, warp);
    if (!recording->request.is_unabridged) {
        fold_uniform_stretches(&rows);
        fold_repeats(&rows);
        omit_middle(&rows);
    }
    return rows;
}
