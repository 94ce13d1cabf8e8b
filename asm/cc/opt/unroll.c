/* Loop unrolling, by chaining copies of the body; the original loop becomes unreachable. The limits follow
 * nvcc's behaviour, since cycle counts depend on the shape of the loops. */
#include "asm/cc/opt/loops.h"
#include "asm/cc/opt/passes.h"

enum {
    /* The most that an unrolled body may cost. */
    FULL_COST = 480,
    FULL_COST_ON_REQUEST = 32768,
    PARTIAL_COST = 100,
    RUNTIME_COST = 100,
    /* The test, the branch and the counter, which are not repeated. */
    LOOP_OVERHEAD = 3,
    RUNTIME_FACTOR = 4,
    LARGEST_FACTOR = 128,
    /* Beyond this size of a function, only loops that ask for it are unrolled. */
    LARGEST_FUNCTION_VALUES = 200000,
};

struct plan {
    struct ir_loop *loop;
    const struct ir_block *exiting; /* whose test is known */
    uint32_t copies;
    /* For partial unrolling: a first loop runs until its counter is `stop`, and a second does the rest. */
    struct ir_value *next, *stop, *skips_first, *needs_second;
    bool remainder_first;
};

struct unroller {
    struct ir_function *function;
    struct ir_loops loops;
    LIST(struct plan) plans;
    /* The latest copy of each value and block, by id and index. */
    struct ir_value **values;
    struct ir_block **blocks;
};

/* A copy of the body. Its header has no predecessor yet, and its latch still points at the original header.
 */
struct trip {
    struct ir_block *header, *latch, *exiting;
    struct ir_value **carried; /* for each phi of the header */
};

static struct ir_value *latest_copy(const struct unroller *u, const struct ir_loop *loop,
                                    struct ir_value *value)
{
    return ir_is_invariant(loop, value) ? value : u->values[value->id];
}

static void copy_edges(const struct unroller *u, const struct ir_loop *loop, const struct ir_block *block)
{
    struct ir_block *copy = u->blocks[block->index];
    LIST_FOR_EACH (from, &block->predecessors)
        if (block != loop->header)
            ARENA_PUSH(&u->function->module->arena, &copy->predecessors, u->blocks[(*from)->index]);
    copy->successor_count = block->successor_count;
    for (uint32_t i = 0; i < block->successor_count; i++) {
        struct ir_block *successor = copy->successors[i] = block->successors[i];
        if (ir_loop_contains(loop, successor)) {
            copy->successors[i] = successor == loop->header ? successor : u->blocks[successor->index];
            continue;
        }
        ir_add_predecessor(successor, copy, block);
        FOR_EACH_PHI (phi, successor)
            phi->operands[phi->operand_count - 1] =
                latest_copy(u, loop, phi->operands[phi->operand_count - 1]);
    }
}

static struct ir_value **phi_inputs(struct unroller *u, const struct ir_loop *loop,
                                    const struct ir_block *from)
{
    LIST(struct ir_value *) inputs = {0};
    FOR_EACH_PHI (phi, loop->header)
        ARENA_PUSH(&u->loops.arena, &inputs, latest_copy(u, loop, ir_phi_input(phi, from)));
    return inputs.items;
}

static struct trip copy_body(struct unroller *u, const struct plan *plan)
{
    const struct ir_loop *loop = plan->loop;
    FOR_EACH_BLOCK (block, loop) {
        struct ir_block *copy = u->blocks[block->index] = ir_add_block(u->function);
        copy->unroll = block == loop->header ? IR_UNROLL_DEFAULT : block->unroll;
        FOR_EACH_INSTRUCTION (value, block)
            ir_insert(u->values[value->id] = ir_clone_value(u->function, value), copy, NULL);
    }
    FOR_EACH_VALUE (value, loop)
        for (uint32_t i = 0; i < value->operand_count; i++)
            u->values[value->id]->operands[i] = latest_copy(u, loop, ir_operand(value, i));
    FOR_EACH_BLOCK (block, loop)
        copy_edges(u, loop, block);
    struct trip trip = {u->blocks[loop->header->index], u->blocks[loop->latch->index],
                        u->blocks[plan->exiting->index], phi_inputs(u, loop, loop->latch)};
    FOR_EACH_PHI (phi, trip.header)
        phi->operand_count = 0;
    return trip;
}

/* Makes the edge number `edge` of `from`, which no block lists yet, enter a copy's header. */
static void enter(struct ir_block *from, unsigned edge, struct ir_block *header, struct ir_value **inputs)
{
    struct arena *arena = &header->function->module->arena;
    from->successors[edge] = header;
    ARENA_PUSH(arena, &header->predecessors, from);
    FOR_EACH_PHI (phi, header) {
        phi->operands = memcpy(ARENA_ARRAY(arena, struct ir_value *, 4), phi->operands,
                               phi->operand_count * sizeof(struct ir_value *));
        phi->operands[phi->operand_count++] = *inputs++;
    }
}

static unsigned back_edge(const struct ir_loop *loop)
{
    return loop->latch->successors[0] != loop->header;
}

static unsigned exit_edge(const struct plan *plan)
{
    return ir_loop_contains(plan->loop, plan->exiting->successors[0]);
}

/* A row of copies that only the last can leave through the known test. */
static struct trip copy_row(struct unroller *u, const struct plan *plan, uint32_t count)
{
    struct trip last = copy_body(u, plan);
    struct ir_block *header = last.header;
    for (uint32_t i = 1; i < count; i++) {
        struct trip trip = copy_body(u, plan);
        enter(last.latch, back_edge(plan->loop), trip.header, last.carried);
        ir_keep_successor(last.exiting, last.exiting->successors[!exit_edge(plan)]);
        last = trip;
    }
    last.header = header;
    return last;
}

static void replace_with_row(struct unroller *u, const struct plan *plan)
{
    const struct ir_loop *loop = plan->loop;
    struct trip row = copy_row(u, plan, plan->copies);
    enter(loop->preheader, 0, row.header, phi_inputs(u, loop, loop->preheader));
    enter(row.latch, back_edge(loop), row.header, row.carried);
    ir_keep_successor(row.exiting, row.exiting->successors[exit_edge(plan)]);
}

static void make_branch(struct ir_block *block, struct ir_value *condition, struct source_loc loc)
{
    struct ir_builder b = {block->function, block, NULL, loc};
    ir_emit(&b, IR_BRANCH, IR_VOID, condition, NULL, NULL);
    block->successor_count = 2;
}

static void replace_with_two_loops(struct unroller *u, const struct plan *plan)
{
    const struct ir_loop *loop = plan->loop;
    struct source_loc loc = loop->latch->last->loc;
    struct trip first = copy_row(u, plan, plan->remainder_first ? 1 : plan->copies);
    struct ir_value *next = latest_copy(u, loop, plan->next);
    struct trip second = copy_row(u, plan, plan->remainder_first ? plan->copies : 1);
    (plan->remainder_first ? first : second).header->unroll = IR_UNROLL_NEVER;
    struct ir_value **starts = phi_inputs(u, loop, loop->preheader);

    ir_remove(loop->preheader->last);
    make_branch(loop->preheader, ir_resolve(plan->skips_first), loc);
    enter(loop->preheader, 0, second.header, starts);
    enter(loop->preheader, 1, first.header, starts);

    struct ir_block *between = ir_add_block(u->function), *exit = first.latch->successors[exit_edge(plan)];
    make_branch(between, plan->needs_second, loc);
    enter(between, 0, second.header, first.carried);
    between->successors[1] = exit;
    exit->predecessors.items[ir_predecessor_index(exit, first.latch)] = between;

    struct ir_builder b = ir_before(first.latch->last);
    first.latch->last->operands[0] = ir_compare(&b, IR_NE, next, plan->stop);
    enter(first.latch, 0, first.header, first.carried);
    enter(first.latch, 1, between, NULL);
    enter(second.latch, back_edge(loop), second.header, second.carried);
}

static bool carry_out(struct unroller *u, void (*replace)(struct unroller *, const struct plan *))
{
    bool changed = u->plans.count;
    if (changed) {
        loops_isolate_taken(u->function, &u->loops);
        u->values = ARENA_ARRAY(&u->loops.arena, struct ir_value *, u->function->value_count);
        u->blocks = ARENA_ARRAY(&u->loops.arena, struct ir_block *, u->function->blocks.count);
        LIST_FOR_EACH (plan, &u->plans)
            replace(u, plan);
        ir_analyse_flow(u->function);
    }
    LIST_FREE(&u->plans);
    ir_loops_free(&u->loops);
    return changed;
}

static uint32_t body_cost(const struct ir_loop *loop)
{
    uint32_t cost = 0;
    FOR_EACH_BLOCK (block, loop)
        cost += loop_block_cost(block);
    return cost > LOOP_OVERHEAD ? cost - LOOP_OVERHEAD : 1;
}

static bool contains_taken_loop(const struct ir_loop *loop)
{
    FOR_EACH_BLOCK (block, loop)
        if (block->loop->is_taken)
            return true;
    return false;
}

static void plan_full(struct unroller *u, struct ir_loop *loop)
{
    uint32_t wish = loop->header->unroll;
    uint32_t most = wish ? MIN(wish, FULL_COST_ON_REQUEST / body_cost(loop)) : FULL_COST / body_cost(loop);
    if (u->function->value_count > LARGEST_FUNCTION_VALUES * (wish ? 5 : 1) || contains_taken_loop(loop))
        return;
    FOR_EACH_BLOCK (block, loop) {
        if (block->loop != loop || !ir_exit_from(loop, block) || !ir_dominates(block, loop->latch))
            continue;
        uint32_t trips = loop_simulate_trips(loop, block, MAX(most, 1));
        if (trips) {
            loop->is_taken = true;
            LIST_PUSH(&u->plans, (struct plan){.loop = loop, .exiting = block, .copies = trips});
            return;
        }
    }
}

bool opt_unroll_fully(struct ir_function *function)
{
    struct unroller u = {.function = function};
    loops_find_simple(function, &u.loops);
    LIST_FOR_EACH (loop, &u.loops.list)
        plan_full(&u, *loop);
    return carry_out(&u, replace_with_row);
}

/* Threads may differ in their trips, and would then meet a convergent operation in different copies. */
static uint32_t choose_factor(const struct ir_loop *loop, const struct ir_value *trips)
{
    uint32_t wish = loop->header->unroll, cost = body_cost(loop), factor = LARGEST_FACTOR;
    FOR_EACH_BLOCK (block, loop)
        if (trips->op != IR_NUMBER && loop_block_is_convergent(block))
            return 1;
    if (wish && wish != IR_UNROLL_FULLY)
        return MIN(MIN(wish, LARGEST_FACTOR), FULL_COST_ON_REQUEST / cost);
    while (factor > 1 && (trips->op != IR_NUMBER || trips->bits % factor || factor * cost > PARTIAL_COST))
        factor /= 2;
    if (factor > 1)
        return factor;
    for (factor = RUNTIME_FACTOR; factor > 1 && factor * cost > RUNTIME_COST;)
        factor /= 2;
    return factor;
}

/* The remainder comes last where that keeps a counter's constant start. */
static bool has_constant_start(const struct ir_loop *loop)
{
    FOR_EACH_PHI (phi, loop->header)
        if (!ir_is_float(phi->type) && ir_phi_input(phi, loop->preheader)->op == IR_NUMBER)
            return true;
    return false;
}

static void plan_partial(struct unroller *u, struct ir_loop *loop)
{
    struct counted_loop counted;
    if (loop->has_inner_loop || !loop_exits_only_at_latch(loop) || !loop_find_counter(loop, &counted))
        return;
    struct ir_builder b = ir_before(loop->preheader->last);
    b.loc = loop->latch->last->loc;
    struct ir_value *trips = loop_emit_trip_count(&b, &counted);
    struct plan plan = {
        .loop = loop, .exiting = loop->latch, .copies = choose_factor(loop, trips), .next = counted.next};
    if (plan.copies < 2)
        return;
    plan.remainder_first = !has_constant_start(loop) && is_power_of_two(plan.copies);
    struct ir_value *remainder = ir_binary(&b, IR_UREM, trips, ir_int(&b, trips->type, plan.copies), 0);
    struct ir_value *first_trips =
        plan.remainder_first ? remainder : ir_binary(&b, IR_SUB, trips, remainder, 0);
    plan.stop = ir_binary(&b, IR_ADD, counted.start, ir_binary(&b, IR_MUL, first_trips, counted.step, 0), 0);
    plan.skips_first = ir_compare(&b, IR_EQ, first_trips, ir_int(&b, trips->type, 0));
    plan.needs_second = ir_compare(&b, IR_NE, first_trips, trips);
    loop->is_taken = true;
    LIST_PUSH(&u->plans, plan);
}

bool opt_unroll_partly(struct ir_function *function)
{
    struct unroller u = {.function = function};
    loops_find_simple(function, &u.loops);
    LIST_FOR_EACH (loop, &u.loops.list)
        if (function->value_count <= LARGEST_FUNCTION_VALUES)
            plan_partial(&u, *loop);
    return carry_out(&u, replace_with_two_loops);
}
