/* Loop unrolling. A counted loop of one block gets copies of several trips; the trail decides which copy a
 * warp issues, as the remainder code does on the hardware. The limits are measured on ptxas 13.0. */
#include "sim/load/timed/passes.h"

enum {
    MAX_BODY = 20,             /* instructions, if the trip count is unknown */
    MAX_BODY_WITH_SHARED = 44, /* where there is latency to hide; here an access counts twice */
    MAX_BODY_WITH_GLOBAL = 50,
    USUAL_TRIPS = 4,
    MAX_COUNTED_BODY = 72,  /* if the trip count is known */
    MAX_COUNTED_COPY = 300, /* instructions in the copy of such a loop */
};

struct counter {
    struct value *variable;
    int64_t step;
    struct value *bound;
};

static bool is_whole_loop(const struct code *code, const struct block *block)
{
    const struct loop *loop = block->loop;
    if (!loop || loop->first_run != block_first_run(block) || loop->last_run != block_last_run(block))
        return false;
    LIST_FOR_EACH (step, &block->steps)
        if (code_run(code, step->run)->flags & (RUN_COMMUNICATES | RUN_AWAITS_ATOMICS))
            return false;
    return true;
}

static bool forbids_unrolling(const struct code *code, const struct block *block)
{
    const struct run *header = code_run(code, block_first_run(block));
    const struct run *latch = code_run(code, block_last_run(block));
    uint32_t base = header->routine->first_op;
    LIST_FOR_EACH (pragma, &header->routine->function->pragmas)
        if (!strcmp(pragma->text, "nounroll") && base + pragma->instruction >= header->first_op &&
            base + pragma->instruction < latch->first_op + latch->op_count)
            return true;
    return false;
}

static struct value *assigned_value(const struct block *block, const struct value *variable)
{
    LIST_FOR_EACH (assignment, &block->assignments)
        if (assignment->variable == variable)
            return assignment->value;
    return NULL;
}

/* If `value` is a variable plus a constant, returns the variable. */
static struct value *stepped_variable(struct value *value)
{
    const struct node *def = value->def;
    bool steps = def && (def->opcode == M_IADD || def->opcode == M_ADD_64) && !def->kept && !def->negated &&
                 def->source_count == 2 && def->sources[1]->kind == VALUE_IMMEDIATE;
    return steps && def->sources[0]->kind == VALUE_VARIABLE ? def->sources[0] : NULL;
}

static bool is_invariant(const struct block *block, const struct value *value)
{
    return value->def ? value->def->block != block : !assigned_value(block, value);
}

static bool find_counter(const struct code *code, const struct block *block, struct counter *counter)
{
    /* ptxas sees no counter in a loop that leaves by a branch and repeats by a jump, as clang's often do. */
    if (!run_is_conditional(code, block_last_run(block)))
        return false;
    const struct node *branch = block_branch(code, block);
    const struct node *test = branch && branch->guard ? branch->guard->def : NULL;
    if (!test || (test->opcode != M_ISETP && test->opcode != M_ISETP_64) || test->source_count != 2)
        return false;
    for (unsigned i = 0; i < 2; i++) {
        struct value *tested = test->sources[i];
        struct value *variable = tested->kind == VALUE_VARIABLE ? tested : stepped_variable(tested);
        struct value *next = variable ? assigned_value(block, variable) : NULL;
        if (next && stepped_variable(next) == variable && (tested == next || tested == variable) &&
            is_invariant(block, test->sources[1 - i])) {
            *counter = (struct counter){variable, next->def->sources[1]->number, test->sources[1 - i]};
            return true;
        }
    }
    return false;
}

/* 0 if it is not known. */
static uint64_t trip_count(const struct code *code, const struct block *block, struct counter counter)
{
    uint32_t entry = block->loop->entry_run;
    const struct value *start =
        entry == NO_RUN ? NULL : assigned_value(code->runs[entry].block, counter.variable);
    if (!start || start->kind != VALUE_IMMEDIATE || counter.bound->kind != VALUE_IMMEDIATE || !counter.step)
        return 0;
    int64_t trips = ((int64_t)(int32_t)counter.bound->number - (int32_t)start->number) / counter.step;
    return trips > 0 ? (uint64_t)trips : 0;
}

/* ptxas judges a body before it fuses instructions or makes predicates, when its sequences are longer too.
 * Moves and the scaling of an index are free. */
static uint32_t early_size_of(enum machine_opcode opcode)
{
    if (opcode == M_MOV || opcode == M_LDC || opcode == M_IMUL_WIDE || opcode == M_TRUNCATE)
        return 0;
    uint32_t parts = machine_instruction_count(opcode);
    return opcode == M_ADD_64 ? 1 : parts + (parts - 1) / 2;
}

static uint32_t early_size(const struct code *code, const struct block *block)
{
    uint32_t size = 0;
    LIST_FOR_EACH (step, &block->steps) {
        const struct run *run = code_run(code, step->run);
        for (uint32_t op = run->first_op; op < run->first_op + run->op_count; op++)
            size += early_size_of(timed_select_opcode(&code->program->ops.items[op], &code->target));
    }
    return size;
}

static bool is_short(const struct code *code, const struct block *block)
{
    uint32_t size = early_size(code, block), loads = 0, global_loads = 0, guarded_loads = 0, stores = 0;
    FOR_EACH_NODE (node, &block->nodes) {
        loads += node_has(node, READS_MEMORY);
        global_loads += node_loads_globally(code, node);
        guarded_loads += node->guard && node_loads_globally(code, node);
        stores += node->opcode == M_STORE;
    }
    if (!loads)
        return size <= MAX_BODY;
    if (!global_loads)
        return size + loads + stores <= MAX_BODY_WITH_SHARED;
    return size + 2 * loads - global_loads - guarded_loads / 2 + stores <= MAX_BODY_WITH_GLOBAL;
}

static uint32_t choose_trips(const struct code *code, const struct block *block)
{
    struct counter counter;
    if (!is_whole_loop(code, block) || !find_counter(code, block, &counter) || forbids_unrolling(code, block))
        return 1;
    uint32_t size = block_instruction_count(block), most = MAX_REGION_STEPS / block->steps.count;
    uint64_t known = trip_count(code, block, counter);
    if (known && size <= MAX_COUNTED_BODY)
        return (uint32_t)MIN(known, MIN(most, 1U << highest_bit(MAX_COUNTED_COPY / size)));
    return is_short(code, block) ? MIN(USUAL_TRIPS, most) : 1;
}

/* A value that later code uses will be made by each copy of the loop, so it has to be a variable. */
static void turn_results_into_variables(struct code *code, struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes)
        FOR_EACH_INPUT (input, node)
            (*input)->uses--;
    LIST_FOR_EACH (assignment, &block->assignments)
        assignment->value->uses--;

    struct splice splice = {.code = code, .block = block};
    struct block original = *block;
    *block = (struct block){.loop = original.loop, .trips = 1};
    splice_append(&splice, &original, NULL, true);
    FOR_EACH_NODE (node, &original.nodes) {
        for (unsigned i = 0; i < node->dest_count; i++) {
            node->dests[i]->def = NULL;
            if (node->dests[i]->uses)
                node->dests[i]->kind = VALUE_VARIABLE;
        }
    }
    splice_finish(&splice);
}

static struct block *copy_trips(struct code *code, struct block *body, uint32_t trips)
{
    struct splice splice = {.code = code, .block = ARENA_NEW(&code->arena, struct block)};
    splice.block->loop = body->loop;
    splice.block->trips = trips;
    for (uint32_t trip = 0; trip < trips; trip++) {
        if (trip)
            splice_take_branch(&splice);
        splice_append(&splice, body, NULL, true);
    }
    splice_finish(&splice);
    return splice.block;
}

void timed_unroll_loops(struct code *code)
{
    __typeof__(code->blocks) blocks = {0};
    FOR_EACH_BLOCK (block, code) {
        uint32_t trips = choose_trips(code, block);
        if (trips > 1) {
            turn_results_into_variables(code, block);
            ARENA_PUSH(&code->arena, &blocks, copy_trips(code, block, trips));
        }
        if (trips > 2)
            ARENA_PUSH(&code->arena, &blocks, copy_trips(code, block, trips > 8 ? 4 : 2));
        ARENA_PUSH(&code->arena, &blocks, block);
    }
    code->blocks = blocks;
}
