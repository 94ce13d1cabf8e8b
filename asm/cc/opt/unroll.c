/* Loop unrolling, by chaining copies of the body; the original loop becomes unreachable. The limits follow
 * nvcc's behaviour, and for OpenCL clang's, since cycle counts depend on the shape of the loops. */
#include "asm/cc/opt/loop_copy.h"
#include "asm/cc/opt/passes.h"

enum {
    /* The most that an unrolled body may cost. */
    FULL_COST = 400,
    FULL_COST_ON_REQUEST = 32768,
    PARTIAL_COST = 100,
    RUNTIME_COST = 100,
    OPENCL_COST = 11,
    /* The test, the branch and the counter, which are not repeated. */
    LOOP_OVERHEAD = 3,
    RUNTIME_FACTOR = 4,
    OPENCL_FACTOR = 8,
    LARGEST_FACTOR = 128,
    /* The values in a function beyond which no more is unrolled. */
    LARGEST_FUNCTION = 200000,
    LARGEST_FUNCTION_ON_REQUEST = 1000000,
};

struct plan {
    struct ir_loop *loop;
    const struct ir_block *exiting; /* whose test is known */
    uint32_t copies;
    /* For partial unrolling: a first loop runs until its counter is `stop`, and a second does the rest. */
    struct ir_value *next, *stop, *skips_first, *needs_second;
    bool remainder_first;
};

static unsigned exit_edge(const struct plan *plan)
{
    return ir_loop_contains(plan->loop, plan->exiting->successors[0]);
}

/* A row of copies that only the last can leave through the known test. */
static struct body_copy copy_row(struct loop_copier *c, const struct plan *plan, uint32_t count)
{
    struct body_copy last = copier_copy_body(c, plan->loop);
    struct ir_block *header = last.header;
    for (uint32_t i = 1; i < count; i++) {
        struct ir_block *exiting = c->blocks[plan->exiting->index];
        struct body_copy next = copier_copy_body(c, plan->loop);
        copier_enter(last.latch, loop_back_edge(plan->loop), next.header, last.carried);
        ir_keep_successor(exiting, exiting->successors[!exit_edge(plan)]);
        last = next;
    }
    last.header = header;
    return last;
}

static void replace_with_row(struct loop_copier *c, const struct plan *plan)
{
    const struct ir_loop *loop = plan->loop;
    struct body_copy row = copy_row(c, plan, plan->copies);
    copier_enter(loop->preheader, 0, row.header, copier_phi_inputs(c, loop, loop->preheader));
    copier_enter(row.latch, loop_back_edge(loop), row.header, row.carried);
    struct ir_block *exiting = c->blocks[plan->exiting->index];
    ir_keep_successor(exiting, exiting->successors[exit_edge(plan)]);
}

/* A value at the place where the first loop ends or is skipped. */
static struct ir_value *after_first(struct ir_block *between, struct ir_value *if_skipped,
                                    struct ir_value *if_run)
{
    struct ir_value *phi = ir_add_phi(between, if_run->type);
    phi->operands[0] = if_skipped;
    phi->operands[1] = if_run;
    return phi;
}

/* Both ways meet in front of the second loop's own guard, which ptxas needs in order to unroll that loop
 * further. */
static void replace_with_two_loops(struct loop_copier *c, const struct plan *plan)
{
    const struct ir_loop *loop = plan->loop;
    struct source_loc loc = loop->latch->last->loc;
    struct body_copy first = copy_row(c, plan, plan->remainder_first ? 1 : plan->copies);
    struct ir_value *next = copier_latest(c, loop, plan->next);
    struct body_copy second = copy_row(c, plan, plan->remainder_first ? plan->copies : 1);
    (plan->remainder_first ? first : second).header->unroll = IR_UNROLL_NEVER;
    if (c->function->module->is_opencl) /* ptxas does not unroll further what clang has unrolled */
        first.header->unroll = second.header->unroll = IR_UNROLL_NEVER;
    struct ir_value **starts = copier_phi_inputs(c, loop, loop->preheader);
    struct ir_block *between = ir_add_block(c->function), *exit = first.latch->successors[exit_edge(plan)];

    copier_end_with_branch(loop->preheader, plan->skips_first, loc);
    copier_enter(loop->preheader, 0, between, NULL);
    copier_enter(loop->preheader, 1, first.header, starts);
    struct ir_builder b = ir_before(first.latch->last);
    first.latch->last->operands[0] = ir_compare(&b, IR_NE, next, plan->stop);
    copier_enter(first.latch, 0, first.header, first.carried);
    copier_enter(first.latch, 1, between, NULL);

    copier_end_with_branch(between, plan->needs_second, loc);
    uint32_t count = 0, edge = ir_predecessor_index(exit, first.latch);
    for (const struct ir_value *phi = loop->header->first; phi->op == IR_PHI; phi = phi->next, count++)
        starts[count] = after_first(between, starts[count], first.carried[count]);
    copier_enter(between, 0, second.header, starts);
    copier_enter(second.latch, loop_back_edge(loop), second.header, second.carried);
    between->successors[1] = exit;
    exit->predecessors.items[edge] = between;
    FOR_EACH_PHI (phi, exit)
        phi->operands[edge] =
            after_first(between, ir_undefined(c->function->module, phi->type), ir_operand(phi, edge));
}

/* `choose` says whether it has made a plan for a loop. */
static bool unroll(struct ir_function *function, bool (*choose)(struct ir_loop *, struct plan *),
                   void (*replace)(struct loop_copier *, const struct plan *))
{
    struct loop_copier c = {.function = function};
    LIST(struct plan) plans = {0};
    loops_find_simple(function, &c.loops);
    LIST_FOR_EACH (loop, &c.loops.list) {
        struct plan plan = {.loop = *loop};
        (*loop)->is_taken = choose(*loop, &plan);
        if ((*loop)->is_taken)
            ARENA_PUSH(&c.loops.arena, &plans, plan);
    }
    if (plans.count)
        copier_prepare(&c);
    LIST_FOR_EACH (plan, &plans) {
        if (ir_is_too_large(function->module))
            break;
        plan->loop->header->unroll = IR_UNROLL_DEFAULT;
        replace(&c, plan);
    }
    ir_loops_free(&c.loops);
    return plans.count;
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

static bool plan_full(struct ir_loop *loop, struct plan *plan)
{
    uint32_t wish = loop->header->unroll, size = loop->header->function->value_count;
    uint32_t most = wish ? MIN(wish, FULL_COST_ON_REQUEST / body_cost(loop)) : FULL_COST / body_cost(loop);
    if (size > (wish ? LARGEST_FUNCTION_ON_REQUEST : LARGEST_FUNCTION) || contains_taken_loop(loop))
        return false;
    FOR_EACH_BLOCK (block, loop) {
        if (block->loop != loop || !ir_exit_from(loop, block) || !ir_dominates(block, loop->latch))
            continue;
        plan->exiting = block;
        plan->copies = loop_simulate_trips(loop, block, MAX(most, 1));
        if (plan->copies)
            return true;
    }
    return false;
}

bool opt_unroll_fully(struct ir_function *function)
{
    return unroll(function, plan_full, replace_with_row);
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
    if (loop->header->function->module->is_opencl)
        return MIN(1U << highest_bit(MAX(OPENCL_COST / cost, 1)), OPENCL_FACTOR);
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

static bool counts_by_one(const struct counted_loop *counted)
{
    return counted->step->op == IR_NUMBER &&
           (ir_signed_value(counted->step) == 1 || ir_signed_value(counted->step) == -1);
}

static bool plan_partial(struct ir_loop *loop, struct plan *plan)
{
    struct counted_loop counted;
    if (loop->header->function->value_count > LARGEST_FUNCTION || loop->has_inner_loop ||
        !loop_exits_only_at_latch(loop) || !loop_find_counter(loop, &counted))
        return false;
    if (loop->header->function->module->is_opencl && !loop->header->unroll && !counts_by_one(&counted))
        return false;
    struct ir_builder b = ir_before(loop->preheader->last);
    b.loc = loop->latch->last->loc;
    struct ir_value *trips = loop_emit_trip_count(&b, &counted);
    *plan = (struct plan){
        .loop = loop, .exiting = loop->latch, .copies = choose_factor(loop, trips), .next = counted.next};
    if (plan->copies < 2) {
        if (loop->header->function->module->is_opencl)
            loop->header->unroll = IR_UNROLL_NEVER;
        return false;
    }
    plan->remainder_first = !has_constant_start(loop) && is_power_of_two(plan->copies);
    struct ir_value *remainder = ir_binary(&b, IR_UREM, trips, ir_int(&b, trips->type, plan->copies), 0);
    struct ir_value *first_trips =
        plan->remainder_first ? remainder : ir_binary(&b, IR_SUB, trips, remainder, 0);
    plan->stop = ir_emit(&b, counted.next->op, counted.next->type, counted.start,
                         ir_binary(&b, IR_MUL, first_trips, counted.step, 0), NULL);
    plan->skips_first = ir_compare(&b, IR_EQ, first_trips, ir_int(&b, trips->type, 0));
    plan->needs_second = ir_compare(&b, IR_NE, first_trips, trips);
    return true;
}

bool opt_unroll_partly(struct ir_function *function)
{
    return unroll(function, plan_partial, replace_with_two_loops);
}
