/* How often a loop runs: as a formula for an evenly stepped counter, or by running a constant test. */
#include "asm/cc/ir/evaluate.h"
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/loops.h"

enum { MOST_TRACKED_PHIS = 8, DEEPEST_EVALUATION = 6 };

/* The test under which `block` goes to `target`, with `left` on the left. */
static bool find_test(const struct ir_block *block, const struct ir_block *target,
                      const struct ir_value *left, enum ir_condition *condition, struct ir_value **right)
{
    const struct ir_value *test = block->last->op == IR_BRANCH ? ir_operand(block->last, 0) : NULL;
    if (!test || test->op != IR_COMPARE || (ir_operand(test, 0) != left && ir_operand(test, 1) != left))
        return false;
    bool is_swapped = ir_operand(test, 0) != left;
    *condition = is_swapped ? ir_swapped_condition(test->condition) : test->condition;
    if (block->successors[0] != target)
        *condition = ir_inverse_condition(*condition, left->type);
    *right = ir_operand(test, !is_swapped);
    return true;
}

static bool is_guarded(const struct ir_loop *loop, const struct counted_loop *counted)
{
    enum ir_condition condition;
    struct ir_value *bound;
    return loop->preheader->predecessors.count == 1 &&
           find_test(loop->preheader->dominator, loop->preheader, counted->start, &condition, &bound) &&
           condition == counted->condition && bound == counted->bound;
}

/* Whether the counter must reach the bound without wrapping. */
static bool reaches_bound(const struct counted_loop *counted)
{
    bool no_wrap = counted->next->flags & IR_NO_WRAP;
    if (counted->phi->type == IR_PTR && counted->condition != IR_NE)
        return false;
    if (counted->step->op != IR_NUMBER)
        return no_wrap && counted->is_guarded && (counted->condition == IR_LT || counted->condition == IR_LE);
    int64_t step = ir_signed_value(counted->step);
    switch (counted->condition) {
    case IR_NE:
        return step == 1 || step == -1 || (step && (no_wrap || counted->phi->type == IR_PTR));
    case IR_LT:
        return step == 1 || (step > 0 && no_wrap);
    case IR_LE:
        return step > 0 && no_wrap;
    case IR_GT:
        return step == -1 || (step < 0 && no_wrap);
    case IR_GE:
        return step < 0 && no_wrap;
    case IR_ULT:
        return step == 1 || (step > 0 && bounds_non_negative(counted->bound));
    case IR_ULE:
        return step > 0 && bounds_non_negative(counted->bound);
    case IR_UGT:
        return step == -1;
    default:
        return false;
    }
}

/* A test of the counter before its step, as in `while (n--)`, is one of `next` against a shifted bound. */
static bool find_early_test(const struct ir_loop *loop, struct counted_loop *counted)
{
    if (!find_test(loop->latch, loop->header, counted->phi, &counted->condition, &counted->bound) ||
        counted->bound->op != IR_NUMBER || counted->step->op != IR_NUMBER || counted->phi->type == IR_PTR)
        return false;
    int64_t bound = ir_signed_value(counted->bound), step = ir_signed_value(counted->step);
    bool keeps_order = counted->condition < IR_ULT && counted->next->flags & IR_NO_WRAP &&
                       bound == (int16_t)bound && step == (int16_t)step;
    counted->bound =
        ir_number(loop->header->function->module, counted->phi->type, (uint64_t)bound + (uint64_t)step);
    return counted->condition == IR_NE || keeps_order;
}

bool loop_find_counter(const struct ir_loop *loop, struct counted_loop *counted)
{
    if (!ir_exit_from(loop, loop->latch))
        return false;
    FOR_EACH_PHI (phi, loop->header) {
        struct ir_value *next = ir_phi_input(phi, loop->latch);
        if ((next->op != IR_ADD && next->op != IR_OFFSET) ||
            (ir_operand(next, 0) != phi && ir_operand(next, 1) != phi))
            continue;
        *counted = (struct counted_loop){.phi = phi,
                                         .next = next,
                                         .start = ir_phi_input(phi, loop->preheader),
                                         .step = ir_operand(next, ir_operand(next, 0) == phi)};
        if (!find_test(loop->latch, loop->header, next, &counted->condition, &counted->bound) &&
            !find_early_test(loop, counted))
            continue;
        counted->is_guarded = is_guarded(loop, counted);
        return ir_is_invariant(loop, counted->step) && ir_is_invariant(loop, counted->bound) &&
               reaches_bound(counted);
    }
    return false;
}

struct ir_value *loop_emit_trip_count(struct ir_builder *b, const struct counted_loop *counted)
{
    enum ir_condition condition = counted->condition;
    bool descends = counted->step->op == IR_NUMBER && ir_signed_value(counted->step) < 0;
    enum ir_type type = counted->step->type;
    struct ir_value *one = ir_int(b, type, 1), *start = ir_bitcast(b, counted->start, type),
                    *end = ir_bitcast(b, counted->bound, type);
    if (condition == IR_LE || condition == IR_ULE || condition == IR_GE)
        end = ir_binary(b, descends ? IR_SUB : IR_ADD, end, one, 0);
    if (condition != IR_NE && !counted->is_guarded) {
        enum ir_op farther =
            condition >= IR_ULT ? (descends ? IR_UMIN : IR_UMAX) : (descends ? IR_SMIN : IR_SMAX);
        end = ir_binary(b, farther, end, ir_binary(b, IR_ADD, start, counted->step, 0), 0);
    }
    struct ir_value *distance =
        descends ? ir_binary(b, IR_SUB, start, end, 0) : ir_binary(b, IR_SUB, end, start, 0);
    struct ir_value *stride = descends ? ir_negate(b, counted->step) : counted->step;
    return ir_binary(b, IR_ADD, ir_binary(b, IR_UDIV, ir_binary(b, IR_SUB, distance, one, 0), stride, 0), one,
                     0);
}

struct simulation {
    const struct ir_loop *loop;
    uint32_t count;
    struct ir_value *phis[MOST_TRACKED_PHIS], *numbers[MOST_TRACKED_PHIS];
};

/* The number that a value has in the current trip, or NULL. */
static struct ir_value *evaluate(const struct simulation *s, struct ir_value *value, int depth)
{
    if (value->op == IR_NUMBER)
        return value;
    for (uint32_t i = 0; value->op == IR_PHI && i < s->count; i++)
        if (s->phis[i] == value)
            return s->numbers[i];
    struct ir_value *operands[3];
    if (!depth || !ir_op_is(value->op, IR_PURE) || ir_is_invariant(s->loop, value))
        return NULL;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!(operands[i] = evaluate(s, ir_operand(value, i), depth - 1)))
            return NULL;
    return ir_evaluate(value->block->function->module, value, operands);
}

uint32_t loop_simulate_trips(const struct ir_loop *loop, const struct ir_block *exiting, uint32_t most)
{
    struct simulation s = {.loop = loop};
    FOR_EACH_PHI (phi, loop->header) {
        struct ir_value *start = ir_phi_input(phi, loop->preheader);
        if (start->op != IR_NUMBER)
            continue;
        s.phis[s.count] = phi;
        s.numbers[s.count++] = start;
        /* Accumulators would crowd out the counters. */
        if (s.count == MOST_TRACKED_PHIS || !evaluate(&s, ir_phi_input(phi, loop->latch), DEEPEST_EVALUATION))
            s.count--;
    }
    for (uint32_t trips = 1; trips <= most; trips++) {
        const struct ir_value *outcome = evaluate(&s, ir_operand(exiting->last, 0), DEEPEST_EVALUATION);
        if (!outcome)
            return 0;
        if (!ir_loop_contains(loop, exiting->successors[!outcome->bits]))
            return trips;
        struct simulation next = s;
        for (uint32_t i = 0; i < s.count; i++)
            next.numbers[i] = evaluate(&s, ir_phi_input(s.phis[i], loop->latch), DEEPEST_EVALUATION);
        s = next;
    }
    return 0;
}
