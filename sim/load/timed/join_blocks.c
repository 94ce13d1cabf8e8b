/* Joins runs into the blocks that ptxas would have: straight-line code across barriers and atomics, and short
 * branches turned into predicates. On entry each block is one run. The limits are measured on ptxas 13.0. */
#include "sim/load/timed/passes.h"

enum {
    MAX_PREDICATED = 8,          /* instructions on each side of a branch, its own jump included */
    MAX_PREDICATED_OVERLAP = 20, /* on both sides together, if that lets global loads overlap */
    MAX_CONDITION = 4,           /* a second condition this short is computed whatever the first was */
    LOOK_AHEAD_RUNS = 2,
};

struct joiner {
    struct code *code;
    struct splice splice;
    uint32_t first, last;  /* the runs joined so far */
    uint32_t branch;       /* the run whose branch is, or is merged into, the one at the block's end */
    uint32_t region_steps; /* since the last run that is a region of its own */
    bool has_load;         /* from global memory */
};

/* The code between a branch and its rejoin. */
struct sides {
    uint32_t size, longest;
    uint32_t loading_runs;
    bool awaits_load;
};

static bool can_follow(const struct joiner *j, uint32_t run, uint32_t first_predecessor)
{
    const struct code *code = j->code;
    if (run >= code->program->runs.count || (code_run(code, run)->flags & RUN_AWAITS_ATOMICS))
        return false;
    const struct run_facts *facts = &code->runs[run];
    return facts->first_predecessor >= first_predecessor && facts->first_predecessor < run &&
           facts->last_predecessor < run && facts->loop == code->runs[j->first].loop &&
           j->region_steps + (run - j->last) <= MAX_REGION_STEPS;
}

/* Anything that waits for other lanes, or has a branch inside, keeps its own branch. */
static bool can_predicate(const struct node *node)
{
    const struct machine_info *info = &machine_infos[node->opcode];
    for (const struct sequence_part *part = info->sequence; part && part->operands; part++)
        if (machine_infos[part->opcode].class == OPERATION_BRANCH)
            return false;
    return !node_has(node, JOINS_LANES) && info->class != OPERATION_BARRIER &&
           info->class != OPERATION_CONVERGE && info->class != OPERATION_ATOMIC && node->opcode != M_CALL &&
           node->opcode != M_EXIT;
}

static bool leads_forward_within(const struct code *code, uint32_t index, uint32_t end)
{
    const struct run *run = code_run(code, index);
    bool falls = run->end == END_NEXT || run_is_conditional(code, index);
    if (falls && (run->next <= index || run->next > end))
        return false;
    return run->end == END_NEXT || (run->end == END_BRANCH && run->target > index && run->target <= end);
}

static bool add_to_sides(const struct code *code, const struct block *block, struct sides *sides)
{
    sides->loading_runs += block_loads_globally(code, block);
    FOR_EACH_NODE (node, &block->nodes) {
        if (!can_predicate(node))
            return false;
        FOR_EACH_INPUT (input, node)
            sides->awaits_load |=
                (*input)->def && (*input)->def->block == block && node_loads_globally(code, (*input)->def);
    }
    return true;
}

/* Returns false unless the sides are straight lines that can be predicated. */
static bool measure_sides(const struct joiner *j, uint32_t rejoin, struct sides *sides)
{
    const struct code *code = j->code;
    uint32_t side = 0;
    for (uint32_t run = j->last + 1; run < rejoin; run++) {
        const struct block *block = code->runs[run].block;
        if (!can_follow(j, run, j->branch) || run_is_conditional(code, run) ||
            !leads_forward_within(code, run, rejoin))
            return false;
        sides->size += block_instruction_count(block);
        side += block_instruction_count(block);
        sides->longest = MAX(sides->longest, side);
        side = block_branch(code, block) ? 0 : side;
        if (sides->size > MAX_PREDICATED_OVERLAP || !add_to_sides(code, block, sides))
            return false;
    }
    return true;
}

static bool loads_soon_after(const struct code *code, uint32_t rejoin)
{
    const struct routine *routine = code_run(code, rejoin)->routine;
    for (uint32_t run = rejoin; run < MIN(rejoin + LOOK_AHEAD_RUNS, routine->first_run + routine->run_count);
         run++)
        if (code->runs[run].loop == code->runs[rejoin].loop &&
            block_loads_globally(code, code->runs[run].block))
            return true;
    return false;
}

/* ptxas branches around a wait for global memory, unless predicates let other loads share that wait. */
static bool should_convert(const struct joiner *j)
{
    const struct code *code = j->code;
    uint32_t rejoin = code_run(code, j->branch)->rejoin;
    struct sides sides = {0};
    if (rejoin == NO_RUN || rejoin <= j->last || run_only_exits(code, rejoin) ||
        !leads_forward_within(code, j->branch, rejoin) || !leads_forward_within(code, j->last, rejoin) ||
        !measure_sides(j, rejoin, &sides))
        return false;
    if (sides.loading_runs)
        return !sides.awaits_load || sides.loading_runs > 1 || j->has_load || loads_soon_after(code, rejoin);
    return sides.longest <= MAX_PREDICATED;
}

static void append(struct joiner *j, struct value *guard)
{
    struct code *code = j->code;
    struct block *part = code->runs[++j->last].block;
    j->has_load |= block_loads_globally(code, part);
    splice_append(&j->splice, part, guard, false);
    code->runs[j->last].block = j->splice.block;
    j->region_steps = code_run(code, j->last)->flags & RUN_COMMUNICATES ? 0 : j->region_steps + 1;
    if (!guard)
        j->branch = j->last;
}

/* Returns whether the rejoin run was joined too. */
static bool convert(struct joiner *j)
{
    uint32_t rejoin = code_run(j->code, j->branch)->rejoin;
    struct value *guard = splice_take_branch(&j->splice);
    while (j->last + 1 < rejoin) {
        append(j, guard);
        splice_take_branch(&j->splice);
    }
    if (!can_follow(j, rejoin, j->branch))
        return false;
    append(j, NULL);
    return true;
}

/* `@p bra A; bra B` is one branch with the predicate negated. So is `@p bra A; setp q; @q bra A`. */
static bool merge_branches(struct joiner *j)
{
    struct code *code = j->code;
    uint32_t next = j->last + 1;
    const struct run *run = code_run(code, j->last);
    if (run->next != next || !can_follow(j, next, j->last) || code_run(code, next)->end != END_BRANCH)
        return false;
    struct block *block = code->runs[next].block;
    struct node *second = block_branch(code, block);
    bool is_condition = second->guard && code_run(code, next)->target == run->target;
    if (block->assignments.count || (second->guard && !is_condition) ||
        block_instruction_count(block) - 1 > (is_condition ? MAX_CONDITION : 0))
        return false;
    FOR_EACH_NODE (node, &block->nodes)
        if (node != second && !node_is_pure(node))
            return false;
    append(j, splice_take_branch(&j->splice));
    return true;
}

/* Returns whether the block may grow further. */
static bool grow(struct joiner *j)
{
    const struct run *run = code_run(j->code, j->last);
    if (run->end == END_BRANCH && run_is_conditional(j->code, j->last) && merge_branches(j))
        return true;
    if (run->end == END_BRANCH && run_is_conditional(j->code, j->branch))
        return should_convert(j) && convert(j);
    uint32_t next = run->end == END_BRANCH ? run->target : run->end == END_NEXT ? run->next : NO_RUN;
    if (next != j->last + 1 || !can_follow(j, next, j->last))
        return false;
    splice_take_branch(&j->splice);
    append(j, NULL);
    return true;
}

void timed_join_blocks(struct code *code)
{
    code->blocks.count = 0;
    for (uint32_t run = 0; run < code->program->runs.count;) {
        struct block *block = ARENA_NEW(&code->arena, struct block);
        block->loop = code->runs[run].loop;
        block->trips = 1;
        struct joiner j = {
            .code = code, .splice = {.code = code, .block = block}, .first = run, .last = run - 1};
        append(&j, NULL);
        while (grow(&j)) {
        }
        splice_finish(&j.splice);
        code->blocks.items[code->blocks.count++] = block;
        run = j.last + 1;
    }
}
