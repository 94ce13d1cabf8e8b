/* Joins runs into the blocks that ptxas would have: straight-line code across barriers and atomics, and short
 * branches turned into predicates. On entry each block is one run. */
#include "sim/load/timed/passes.h"

/* Measured on ptxas 13.0: the most instructions that it predicates rather than branch around. */
enum { MAX_PREDICATED_INSTRUCTIONS = 20 };
/* It computes a short second condition whatever the first was, and branches once. */
enum { MAX_CONDITION_INSTRUCTIONS = 4 };

struct joiner {
    struct code *code;
    struct splice splice;
    uint32_t first, last;  /* the runs joined so far */
    uint32_t region_steps; /* since the last run that is a region of its own */
};

static bool is_entered_only_from(const struct code *code, uint32_t run, uint32_t first)
{
    const struct run_facts *facts = &code->runs[run];
    return facts->first_predecessor >= first && facts->last_predecessor < run &&
           facts->first_predecessor != NO_RUN;
}

static bool can_follow(const struct joiner *j, uint32_t run, uint32_t first_predecessor)
{
    return run < j->code->program->runs.count && is_entered_only_from(j->code, run, first_predecessor) &&
           j->code->runs[run].loop == j->code->runs[j->first].loop &&
           !(code_run(j->code, run)->flags & RUN_AWAITS_ATOMICS) &&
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

static bool branches_forward_within(const struct code *code, uint32_t index, uint32_t end)
{
    const struct run *run = code_run(code, index);
    bool falls = run->end == END_NEXT || run_is_conditional(code, index);
    if (falls && (run->next <= index || run->next > end))
        return false;
    return run->end == END_NEXT || (run->end == END_BRANCH && run->target > index && run->target <= end);
}

/* Whether all the code between the branch that ends `j->last` and its rejoin can be predicated. */
static bool can_convert(const struct joiner *j)
{
    const struct code *code = j->code;
    uint32_t rejoin = code_run(code, j->last)->rejoin, size = 0;
    if (rejoin == NO_RUN || rejoin <= j->last || run_only_exits(code, rejoin) ||
        !branches_forward_within(code, j->last, rejoin))
        return false;
    for (uint32_t run = j->last + 1; run < rejoin; run++) {
        const struct block *block = code->runs[run].block;
        if (!can_follow(j, run, j->last) || !branches_forward_within(code, run, rejoin))
            return false;
        size += block_instruction_count(block) - (block_branch(code, block) != NULL);
        if (size > MAX_PREDICATED_INSTRUCTIONS)
            return false;
        FOR_EACH_NODE (node, &block->nodes)
            if (!can_predicate(node))
                return false;
    }
    return true;
}

static void append(struct joiner *j, struct value *guard)
{
    struct code *code = j->code;
    j->last++;
    splice_append(&j->splice, code->runs[j->last].block, guard, false);
    code->runs[j->last].block = j->splice.block;
    j->region_steps = code_run(code, j->last)->flags & RUN_AT_ISSUE ? 0 : j->region_steps + 1;
}

/* Returns whether the rejoin run was joined too. */
static bool convert(struct joiner *j)
{
    uint32_t branch = j->last, rejoin = code_run(j->code, branch)->rejoin;
    struct value *guard = NULL;
    for (;;) {
        struct value *predicate = splice_take_branch(&j->splice);
        guard = predicate ? predicate : guard;
        if (j->last + 1 == rejoin)
            break;
        append(j, guard);
    }
    if (!can_follow(j, rejoin, branch))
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
    struct node *second = block_branch(code, block), *first = block_branch(code, j->splice.block);
    bool is_condition = second->guard && code_run(code, next)->target == run->target;
    if (block->assignments.count ||
        block_instruction_count(block) - 1 > (is_condition ? MAX_CONDITION_INSTRUCTIONS : 0) ||
        (second->guard && !is_condition))
        return false;
    FOR_EACH_NODE (node, &block->nodes)
        if (node != second && !node_is_pure(node))
            return false;
    splice_take_branch(&j->splice);
    append(j, first->guard);
    return true;
}

/* Returns whether the block may grow further. */
static bool grow(struct joiner *j)
{
    const struct run *run = code_run(j->code, j->last);
    if (run->end == END_BRANCH && run_is_conditional(j->code, j->last)) {
        if (!LIST_LAST(&j->splice.block->steps).is_optional && can_convert(j))
            return convert(j);
        return merge_branches(j);
    }
    uint32_t next = run->end == END_BRANCH ? run->target : run->end == END_NEXT ? run->next : NO_RUN;
    if (next != j->last + 1 || LIST_LAST(&j->splice.block->steps).is_optional ||
        !can_follow(j, next, j->last))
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
