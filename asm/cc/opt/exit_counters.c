/* In `for (...; i + lag < n; i += step)` the sum becomes a counter of its own, as in nvcc's PTX. Only then
 * can ptxas count the trips, and unroll the loop. */
#include "asm/cc/ir/builder.h"
#include "asm/cc/opt/loops.h"
#include "asm/cc/opt/passes.h"

/* The phi that `next` steps by an invariant, or NULL. */
static struct ir_value *stepped_phi(const struct ir_loop *loop, const struct ir_value *next)
{
    struct ir_value *phi = next->op == IR_ADD ? ir_operand(next, 0) : NULL;
    bool is_counter = phi && phi->op == IR_PHI && phi->block == loop->header &&
                      ir_phi_input(phi, loop->latch) == next && ir_is_invariant(loop, ir_operand(next, 1));
    return is_counter ? phi : NULL;
}

/* The phi that holds `sum` from one trip to the next, and starts as `start + term`. */
static struct ir_value *phi_of_sum(const struct ir_loop *loop, struct ir_value *sum, struct ir_value *start,
                                   struct ir_value *term)
{
    FOR_EACH_PHI (phi, loop->header) {
        const struct ir_value *first = ir_phi_input(phi, loop->preheader);
        if (ir_phi_input(phi, loop->latch) == sum && first->op == IR_ADD &&
            ((ir_operand(first, 0) == start && ir_operand(first, 1) == term) ||
             (ir_operand(first, 0) == term && ir_operand(first, 1) == start)))
            return phi;
    }
    struct ir_builder b = ir_before(loop->preheader->last);
    struct ir_value *phi = ir_add_phi(loop->header, sum->type);
    phi->operands[ir_predecessor_index(loop->header, loop->preheader)] =
        ir_binary(&b, IR_ADD, start, term, 0);
    phi->operands[ir_predecessor_index(loop->header, loop->latch)] = sum;
    return phi;
}

static void count_in_sum(const struct ir_loop *loop, struct ir_value *sum)
{
    for (unsigned side = 0; sum->op == IR_ADD && side < 2; side++) {
        struct ir_value *next = ir_operand(sum, side), *term = ir_operand(sum, !side);
        struct ir_value *counter = stepped_phi(loop, next);
        if (!counter || !ir_is_invariant(loop, term))
            continue;
        sum->operands[0] = phi_of_sum(loop, sum, ir_phi_input(counter, loop->preheader), term);
        sum->operands[1] = ir_operand(next, 1);
        sum->flags &= ~IR_NO_WRAP;
        return;
    }
}

void opt_make_exit_counters(struct ir_function *function)
{
    struct ir_loops loops;
    loops_find_simple(function, &loops);
    LIST_FOR_EACH (each, &loops.list) {
        const struct ir_loop *loop = *each;
        const struct ir_value *end = loop->latch->last;
        const struct ir_value *test = end->op == IR_BRANCH ? ir_operand(end, 0) : NULL;
        for (unsigned i = 0; test && test->op == IR_COMPARE && i < 2; i++)
            count_in_sum(loop, ir_operand(test, i));
    }
    ir_loops_free(&loops);
}
