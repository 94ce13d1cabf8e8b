/* Long lists are tables: the names of the columns, then an array for each row. */
#include "sim/report/recording_data.h"

#include <inttypes.h>

#include "sim/exec/lanes.h"
#include "sim/trace/access_view.h"

/* These keep a launch within a few megabytes. */
enum { MOST_STEPS = 20000, MOST_ACCESSES = 2500, MOST_ISSUES = 20000, MOST_COPY_BYTES = 256 << 10 };

static void open_table(struct json *json, const char *key, const char *columns)
{
    json_open(json, key, '{');
    json_string(json, "columns", columns);
    json_open(json, "rows", '[');
}

static void close_table(struct json *json)
{
    json_close(json, ']');
    json_close(json, '}');
}

static void add_counts(struct json *json, const uint64_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_count(json, NULL, counts[i]);
}

#define ADD_COUNTS(json, ...) \
    add_counts(json, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

/* -1 stands for none. */
static void add_index(struct json *json, uint32_t index)
{
    json_format(json, NULL, "%" PRId32, (int32_t)index);
}

/* ---- The code ---- */

static void write_lines(struct json *json, const struct recording *recording)
{
    open_table(json, "files", "name text");
    LIST_FOR_EACH (file, &recording->files) {
        json_open(json, NULL, '[');
        json_string(json, NULL, file->name);
        json_string(json, NULL, file->text ? file->text : "");
        json_close(json, ']');
    }
    close_table(json);
    open_table(json, "lines", "file number text");
    LIST_FOR_EACH (line, &recording->lines) {
        json_open(json, NULL, '[');
        ADD_COUNTS(json, line->file, line->number);
        json_string(json, NULL, line->text);
        json_close(json, ']');
    }
    close_table(json);
}

static void write_instructions(struct json *json, const struct recording *recording)
{
    open_table(
        json, "instructions",
        "text label line flops isDouble isSelect executions lanes idleLanes requests sectors usedBytes "
        "leastSectors sharedRequests conflicts stallCycles mainStall");
    LIST_FOR_EACH (instruction, &recording->instructions) {
        const struct totals *totals = &instruction->totals;
        json_open(json, NULL, '[');
        json_string(json, NULL, instruction->text);
        json_string(json, NULL, instruction->label ? instruction->label : "");
        ADD_COUNTS(json, instruction->line, instruction->flops, instruction->is_double,
                   instruction->is_select, totals->executions, totals->lanes, totals->idle_lanes,
                   totals->global_requests, totals->sectors, totals->used_bytes, totals->least_sectors,
                   totals->shared_requests, totals->conflicts, totals_stall_cycles(totals),
                   totals_main_stall(totals) - STALL_IDLE);
        json_close(json, ']');
    }
    close_table(json);
}

static void write_advice(struct json *json, const struct recording *recording)
{
    open_table(json, "advice", "kind line evidence remedy");
    LIST_FOR_EACH (advice, &recording->advice) {
        json_open(json, NULL, '[');
        json_string(json, NULL, advice->kind);
        json_count(json, NULL, advice->line);
        json_string(json, NULL, advice->evidence);
        json_string(json, NULL, advice->remedy);
        json_close(json, ']');
    }
    close_table(json);
}

/* ---- Warps and blocks ---- */

static void write_steps(struct json *json, const struct recorded_warp *warp, uint32_t count)
{
    static const char *const kinds[] = {[STEP_RUN] = "run",
                                        [STEP_SPLIT] = "split",
                                        [STEP_REJOIN] = "rejoin",
                                        [STEP_BARRIER] = "barrier",
                                        [STEP_EXIT] = "exit"};
    open_table(json, NULL, "kind instruction count mask depth paths");
    for (const struct recorded_step *step = warp->steps.items; count--; step++) {
        json_open(json, NULL, '[');
        json_string(json, NULL, kinds[step->kind]);
        add_index(json, step->instruction);
        ADD_COUNTS(json, step->instruction_count, step->mask, step->depth);
        json_open(json, NULL, '[');
        for (uint32_t i = step->first_path; i < step->first_path + step->path_count; i++)
            json_format(json, NULL, "[%" PRId32 ",%u]", (int32_t)warp->paths.items[i].instruction,
                        warp->paths.items[i].mask);
        json_close(json, ']');
        json_close(json, ']');
    }
    close_table(json);
}

static void write_warps(struct json *json, const struct recording *recording)
{
    open_table(json, "warps", "block warp lanes hasSplit startsLate stepsLeftOut steps");
    LIST_FOR_EACH (warp, &recording->warps) {
        uint32_t count = MIN(warp->steps.count, MOST_STEPS / recording->warps.count);
        json_open(json, NULL, '[');
        ADD_COUNTS(json, warp->block, warp->warp, warp->lanes, warp->has_split, warp->starts_late,
                   warp->steps_left_out + warp->steps.count - count);
        write_steps(json, warp, count);
        json_close(json, ']');
    }
    close_table(json);
}

static void write_blocks(struct json *json, const struct recording *recording)
{
    json_count(json, "blocksLeftOut", recording->blocks_left_out);
    open_table(json, "blocks", "number sm place start end");
    LIST_FOR_EACH (block, &recording->blocks) {
        json_open(json, NULL, '[');
        ADD_COUNTS(json, block->number, block->sm, block->place, block->start_cycle, block->end_cycle);
        json_close(json, ']');
    }
    close_table(json);
}

static void write_issues(struct json *json, const struct recording *recording)
{
    uint32_t count = MIN(recording->issues.count, MOST_ISSUES);
    json_count(json, "issuesLeftOut", recording->issues_left_out + recording->issues.count - count);
    open_table(
        json, "issues",
        "name instruction sm block warp place scheduler cycle waited readyFor executeDelay resultDelay "
        "reason producer reads");
    for (const struct recorded_issue *issue = recording->issues.items; count--; issue++) {
        json_open(json, NULL, '[');
        json_string(json, NULL, issue->name);
        ADD_COUNTS(json, issue->instruction, issue->sm, issue->block, issue->warp, issue->warp_in_sm,
                   issue->scheduler, issue->cycle, issue->cycle - issue->wait_cycle,
                   issue->cycle - issue->ready_cycle, issue->execute_cycle - issue->cycle,
                   issue->result_cycle ? issue->result_cycle - issue->cycle : 0,
                   MAX(issue->wait_reason, STALL_IDLE) - STALL_IDLE);
        add_index(json, issue->producer);
        json_open(json, NULL, '[');
        for (const struct register_read *read = issue->reads; read < issue->reads + issue->read_count; read++)
            json_format(json, NULL, "[%u,%u,%u]", read->number, read->bank, read->delay);
        json_close(json, ']');
        json_close(json, ']');
    }
    close_table(json);
}

/* ---- Memory ---- */

#define ARRAY_COLUMNS "array start bytes elementBytes dimensions "

static void add_array(struct json *json, const struct recorded_array *array)
{
    json_string(json, NULL, array->name);
    ADD_COUNTS(json, array->start, array->bytes, array->element_bytes);
    json_open(json, NULL, '[');
    for (uint32_t i = 0; i < array->dimension_count; i++)
        json_count(json, NULL, array->dimensions[i]);
    json_close(json, ']');
}

/* How it is served: the transfers from global memory, or the pass of each active lane in shared memory. */
static void add_service(struct json *json, const struct recorded_access *access,
                        const struct gpu_config *config)
{
    json_open(json, NULL, '[');
    if (access->space == SPACE_SHARED) {
        struct bank_passes passes = access_passes(access, config);
        FOR_ACTIVE_LANES (lane, access->mask)
            json_count(json, NULL, passes.pass_of[lane]);
    } else {
        struct line_transfer transfers[WARP_SIZE];
        uint32_t count = access_transfers(access, config, transfers);
        for (uint32_t i = 0; i < count; i++)
            json_format(json, NULL, "[%" PRId64 ",%u,%u]", transfers[i].offset, transfers[i].sectors,
                        transfers[i].lanes);
    }
    json_close(json, ']');
}

static void add_access(struct json *json, const struct recorded_access *access,
                       const struct gpu_config *config)
{
    json_open(json, NULL, '[');
    add_array(json, &access->array);
    json_string(json, NULL, space_names[access->space]);
    json_string(json, NULL, access_verb(access));
    json_string(json, NULL, access_pattern(access, config).words.text);
    ADD_COUNTS(json, access->instruction, access->block, access->warp, access->mask, access->lane_bytes,
               access->passes, access->conflicts, access->waste, (uint64_t)access->first);
    json_open(json, NULL, '[');
    FOR_ACTIVE_LANES (lane, access->mask)
        json_format(json, NULL, "%" PRId32, access->deltas[lane]);
    json_close(json, ']');
    add_service(json, access, config);
    json_close(json, ']');
}

static void write_accesses(struct json *json, const struct recording *recording)
{
    const char *columns = ARRAY_COLUMNS "space verb pattern instruction block warp mask laneBytes passes "
                                        "conflicts waste first deltas service";
    uint32_t count = MIN(recording->accesses.count, MOST_ACCESSES);
    json_count(json, "accessesLeftOut", recording->accesses_left_out + recording->accesses.count - count);
    open_table(json, "accesses", columns);
    for (uint32_t i = 0; i < count; i++)
        add_access(json, &recording->accesses.items[i], recording->config);
    close_table(json);

    open_table(json, "worstAccesses", columns);
    count = 0;
    LIST_FOR_EACH (instruction, &recording->instructions)
        if (instruction->worst && count++ < MOST_ACCESSES)
            add_access(json, instruction->worst, recording->config);
    close_table(json);
}

static void add_hexadecimal(struct json *json, const uint8_t *data, size_t count)
{
    static const char digits[] = "0123456789abcdef";
    struct text text = {0};
    for (size_t i = 0; i < count; i++)
        text_add_bytes(&text, (const char[]){digits[data[i] >> 4], digits[data[i] & 15]}, 2);
    json_string(json, NULL, text_string(&text));
    text_free(&text);
}

static void write_copies(struct json *json, const struct recording *recording)
{
    json_count(json, "copiedBlock", recording->request.blocks.first);
    json_count(json, "isFiltered",
               recording->request.warps.end || recording->request.lines.end || recording->request.cycles.end);
    open_table(json, "copies", ARRAY_COLUMNS "kind instruction barrier accessCount data");
    uint64_t bytes = 0;
    LIST_FOR_EACH (copy, &recording->copies) {
        bytes += copy->byte_count;
        if (bytes > MOST_COPY_BYTES)
            break;
        json_open(json, NULL, '[');
        add_array(json, &copy->array);
        json_string(json, NULL, copy->kind);
        add_index(json, copy->instruction);
        ADD_COUNTS(json, copy->barrier, copy->access_count);
        add_hexadecimal(json, copy->data, copy->byte_count);
        json_close(json, ']');
    }
    close_table(json);
}

void recording_data_write(struct json *json, const struct recording *recording)
{
    json_count(json, "isPtx", recording->is_ptx);
    write_lines(json, recording);
    write_instructions(json, recording);
    write_advice(json, recording);
    write_warps(json, recording);
    write_blocks(json, recording);
    write_issues(json, recording);
    write_accesses(json, recording);
    write_copies(json, recording);
}
