/* A recording as JSON Lines: one object on each line, told apart by its "type" (docs/traces.md). */
#include <inttypes.h>

#include "sim/core/json.h"
#include "sim/exec/lanes.h"
#include "sim/trace/access_view.h"
#include "sim/trace/views.h"

static struct json begin_object(struct text *text, const char *type)
{
    struct json json = {.text = text, .is_compact = true};
    json_open(&json, NULL, '{');
    json_string(&json, "type", type);
    return json;
}

static void end_object(struct json *json)
{
    json_close(json, '}');
    text_add(json->text, "\n");
}

static void add_place(struct json *json, const struct recording *recording, uint32_t instruction)
{
    if (instruction == NOT_RECORDED)
        return;
    json_count(json, "instruction", instruction);
    json_count(json, "line", recording_line_of(recording, instruction)->number);
}

static void add_warp(struct json *json, uint64_t block, uint32_t warp, uint64_t cycle, uint32_t mask)
{
    json_count(json, "block", block);
    json_count(json, "warp", warp);
    json_count(json, "cycle", cycle);
    json_count(json, "mask", mask);
}

static void write_launch(const struct recording *recording, struct text *text)
{
    struct json json = begin_object(text, "launch");
    json_count(&json, "schema", 1);
    json_string(&json, "kernel", recording->kernel);
    json_string(&json, "gpu", recording->config->name);
    json_format(&json, "grid", "[%u,%u,%u]", recording->grid[0], recording->grid[1], recording->grid[2]);
    json_format(&json, "block", "[%u,%u,%u]", recording->block[0], recording->block[1], recording->block[2]);
    uint64_t steps_left_out = 0;
    LIST_FOR_EACH (warp, &recording->warps)
        steps_left_out += warp->steps_left_out;
    json_open(&json, "left_out", '{');
    json_count(&json, "warps", recording->warps_left_out);
    json_count(&json, "steps", steps_left_out);
    json_count(&json, "accesses", recording->accesses_left_out);
    json_count(&json, "issues", recording->issues_left_out);
    json_count(&json, "blocks", recording->blocks_left_out);
    json_close(&json, '}');
    end_object(&json);
}

static void add_totals(struct json *json, const struct totals *totals)
{
    const struct {
        const char *key;
        uint64_t value;
    } figures[] = {
        {"warp_instructions", totals->executions},
        {"thread_instructions", totals->lanes},
        {"branches", totals->branches},
        {"divergent_branches", totals->splits},
        {"idle_lanes", totals->idle_lanes},
        {"global_requests", totals->global_requests},
        {"global_sectors", totals->sectors},
        {"global_bytes_used", totals->used_bytes},
        {"global_atomic_requests", totals->atomic_requests},
        {"global_atomic_sectors", totals->atomic_sectors},
        {"shared_requests", totals->shared_requests},
        {"shared_wavefronts", totals->passes},
        {"shared_bank_conflicts", totals->conflicts},
        {"constant_requests", totals->constant_requests},
        {"constant_passes", totals->constant_passes},
        {"local_requests", totals->local_requests},
        {"machine_instructions", totals->issues},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (figures[i].value)
            json_count(json, figures[i].key, figures[i].value);
    for (size_t i = 1; i < STALL_KINDS; i++)
        if (totals->stalls[i])
            json_count(json, counter_infos[STALL_IDLE + i].key, totals->stalls[i]);
}

static void write_profile(const struct recording *recording, struct text *text)
{
    LIST_FOR_EACH (line, &recording->lines) {
        struct json json = begin_object(text, "line");
        json_string(&json, "file", recording->files.items[line->file].name);
        json_count(&json, "line", line->number);
        json_string(&json, "text", line->text);
        add_totals(&json, &line->totals);
        end_object(&json);
    }
    LIST_FOR_EACH (instruction, &recording->instructions) {
        struct json json = begin_object(text, "instruction");
        add_place(&json, recording, (uint32_t)(instruction - recording->instructions.items));
        json_count(&json, "ptx_line", instruction->ptx_line);
        json_string(&json, "text", instruction->text);
        add_totals(&json, &instruction->totals);
        end_object(&json);
    }
    LIST_FOR_EACH (advice, &recording->advice) {
        struct json json = begin_object(text, "advice");
        json_string(&json, "kind", advice->kind);
        json_count(&json, "line", recording->lines.items[advice->line].number);
        json_string(&json, "evidence", advice->evidence);
        json_string(&json, "remedy", advice->remedy);
        end_object(&json);
    }
}

static void write_step(const struct recording *recording, const struct recorded_warp *warp,
                       const struct recorded_step *step, struct text *text)
{
    static const char *const types[] = {[STEP_RUN] = "run",
                                        [STEP_SPLIT] = "split",
                                        [STEP_REJOIN] = "rejoin",
                                        [STEP_BARRIER] = "barrier",
                                        [STEP_EXIT] = "exit"};
    struct json json = begin_object(text, types[step->kind]);
    add_warp(&json, warp->block, warp->warp, step->cycle, step->mask);
    add_place(&json, recording, step->instruction);
    json_count(&json, "depth", step->depth);
    if (step->kind == STEP_RUN)
        json_count(&json, "count", step->instruction_count);
    if (step->path_count) {
        json_open(&json, step->kind == STEP_SPLIT ? "sides" : "waiting", '[');
        for (uint32_t i = step->first_path; i < step->first_path + step->path_count; i++) {
            json_open(&json, NULL, '{');
            json_count(&json, "mask", warp->paths.items[i].mask);
            add_place(&json, recording, warp->paths.items[i].instruction);
            json_close(&json, '}');
        }
        json_close(&json, ']');
    }
    end_object(&json);
}

static void add_transfers(struct json *json, const struct recorded_access *access,
                          const struct gpu_config *config)
{
    struct line_transfer transfers[WARP_SIZE];
    uint32_t count = access_transfers(access, config, transfers);
    json_count(json, "sectors", access->sectors);
    json_count(json, "bytes_used", access->used_bytes);
    json_open(json, "transfers", '[');
    for (uint32_t i = 0; i < count; i++)
        json_format(json, NULL, "{\"offset\":%" PRId64 ",\"sector_mask\":%u,\"mask\":%u}",
                    transfers[i].offset, transfers[i].sectors, transfers[i].lanes);
    json_close(json, ']');
}

static void add_passes(struct json *json, const struct recorded_access *access,
                       const struct gpu_config *config)
{
    struct bank_passes passes = access_passes(access, config);
    json_count(json, "conflicts", access->conflicts);
    json_open(json, "banks", '[');
    FOR_ACTIVE_LANES (lane, access->mask)
        json_count(json, NULL, access_bank(access, config, lane));
    json_close(json, ']');
    json_open(json, "pass_of_lanes", '[');
    FOR_ACTIVE_LANES (lane, access->mask)
        json_count(json, NULL, passes.pass_of[lane]);
    json_close(json, ']');
}

static void write_access(const struct recording *recording, const struct recorded_access *access,
                         struct text *text)
{
    struct json json = begin_object(text, "access");
    add_warp(&json, access->block, access->warp, access->cycle, access->mask);
    add_place(&json, recording, access->instruction);
    json_string(&json, "kind", access_verb(access));
    json_string(&json, "space",
                access->space == SPACE_GLOBAL   ? "global"
                : access->space == SPACE_SHARED ? "shared"
                                                : "constant");
    json_string(&json, "array", access->array.name);
    json_string(&json, "pattern", access_pattern(access, recording->config).words.text);
    json_count(&json, "lane_bytes", access->lane_bytes);
    json_open(&json, "offsets", '[');
    FOR_ACTIVE_LANES (lane, access->mask)
        json_count(&json, NULL, (uint64_t)access_offset(access, lane));
    json_close(&json, ']');
    if (access->space == SPACE_GLOBAL)
        add_transfers(&json, access, recording->config);
    else
        json_count(&json, "passes", access->passes);
    if (access->space == SPACE_SHARED)
        add_passes(&json, access, recording->config);
    end_object(&json);
}

static void write_issue(const struct recording *recording, const struct recorded_issue *issue,
                        struct text *text)
{
    struct json json = begin_object(text, "issue");
    add_warp(&json, issue->block, issue->warp, issue->cycle, issue->mask);
    add_place(&json, recording, issue->instruction);
    json_count(&json, "sm", issue->sm);
    json_count(&json, "scheduler", issue->scheduler);
    json_string(&json, "operation", issue->name);
    json_count(&json, "wait_cycle", issue->wait_cycle);
    json_string(&json, "wait_reason", counter_infos[issue->wait_reason].key);
    json_count(&json, "ready_cycle", issue->ready_cycle);
    json_count(&json, "stall_cycles", issue->stall_cycles);
    json_string(&json, "stall_reason", counter_infos[issue->stall_reason].key);
    json_open(&json, "reads", '[');
    for (const struct register_read *read = issue->reads; read < issue->reads + issue->read_count; read++)
        json_format(&json, NULL, "{\"register\":%u,\"bank\":%u,\"cycle\":%" PRIu64 "}", read->number,
                    read->bank, issue->cycle + read->delay);
    json_close(&json, ']');
    json_count(&json, "conflict_cycles", issue->conflict_cycles);
    json_count(&json, "execute_cycle", issue->execute_cycle);
    if (issue->result_cycle)
        json_count(&json, "result_cycle", issue->result_cycle);
    end_object(&json);
}

static void write_block(const struct recorded_block *block, struct text *text)
{
    struct json json = begin_object(text, "block");
    json_count(&json, "block", block->number);
    json_count(&json, "sm", block->sm);
    json_count(&json, "start_cycle", block->start_cycle);
    if (block->end_cycle)
        json_count(&json, "end_cycle", block->end_cycle);
    end_object(&json);
}

static bool is_on_chosen_line(const struct recording *recording, const struct recorded_step *step)
{
    for (uint32_t i = 0; step->instruction != NOT_RECORDED && i < MAX(step->instruction_count, 1); i++)
        if (interval_admits(recording->request.lines,
                            recording_line_of(recording, step->instruction + i)->number))
            return true;
    return !recording->request.lines.end;
}

void json_lines_write(const struct recording *recording, struct text *text)
{
    write_launch(recording, text);
    write_profile(recording, text);
    LIST_FOR_EACH (warp, &recording->warps)
        LIST_FOR_EACH (step, &warp->steps)
            if (is_on_chosen_line(recording, step))
                write_step(recording, warp, step, text);
    LIST_FOR_EACH (access, &recording->accesses)
        write_access(recording, access, text);
    LIST_FOR_EACH (block, &recording->blocks)
        write_block(block, text);
    LIST_FOR_EACH (issue, &recording->issues)
        write_issue(recording, issue, text);
}
