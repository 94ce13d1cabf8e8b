/* Strength reduction: an address that is a linear function of a loop's counters becomes a pointer that is
 * stepped. */
#include "asm/cc/opt/loops.h"
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { DEEPEST_EXPRESSION = 8, MOST_NEW_POINTERS = 12 };

struct reducer {
    const struct ir_loop *loop;
    struct ir_builder b; /* in the preheader */
    bool is_short;       /* only the low 32 bits of the address matter */
    /* If the first trip may skip the access, its index may overflow then, so it is widened term by term. */
    bool widens_terms;
    const struct ir_value *unsigned_counter; /* a phi that cannot wrap as unsigned, or NULL */
};

/* A value in the first trip, and what each trip adds. The step of an invariant is NULL. */
struct line {
    struct ir_value *start, *step;
};

/* What each trip adds to a phi of the header, or NULL. */
static struct ir_value *step_of(const struct ir_loop *loop, const struct ir_value *phi)
{
    const struct ir_value *next = phi->block == loop->header ? ir_phi_input(phi, loop->latch) : phi;
    if ((next->op != IR_ADD && next->op != IR_OFFSET) ||
        (ir_operand(next, 0) != phi && ir_operand(next, 1) != phi))
        return NULL;
    struct ir_value *step = ir_operand(next, ir_operand(next, 0) == phi);
    return ir_is_invariant(loop, step) ? step : NULL;
}

static bool is_linear(const struct reducer *r, const struct ir_value *value, bool must_not_wrap, int depth)
{
    if (ir_is_invariant(r->loop, value))
        return true;
    if (value->op == IR_PHI)
        return step_of(r->loop, value) &&
               (!must_not_wrap || ir_phi_input(value, r->loop->latch)->flags & IR_NO_WRAP);
    if (!depth-- || (must_not_wrap && !(value->flags & IR_NO_WRAP)) || !value->operand_count)
        return false;
    const struct ir_value *x = ir_operand(value, 0);
    switch (value->op) {
    case IR_SEXT:
        return x->type == IR_I32 && value->type == IR_I64 && is_linear(r, x, !r->is_short, depth);
    case IR_ZEXT:
        return x->type == IR_I32 && (r->is_short || x == r->unsigned_counter) &&
               is_linear(r, x, false, depth);
    case IR_MUL:
        if (!ir_is_invariant(r->loop, x) && !ir_is_invariant(r->loop, ir_operand(value, 1)))
            return false;
        break;
    case IR_ADD:
    case IR_SUB:
    case IR_OFFSET:
        break;
    default:
        return false;
    }
    return is_linear(r, x, must_not_wrap, depth) && is_linear(r, ir_operand(value, 1), must_not_wrap, depth);
}

static struct line widen(struct reducer *r, struct line line, bool is_signed)
{
    line.start = ir_convert(&r->b, line.start, is_signed, IR_I64, true);
    line.step = line.step ? ir_convert(&r->b, line.step, is_signed, IR_I64, true) : NULL;
    return line;
}

static struct ir_value *combine_steps(struct reducer *r, enum ir_op op, struct line x, struct line y)
{
    if (op == IR_MUL)
        return ir_binary(&r->b, op, x.step ? x.step : x.start, y.step ? y.step : y.start, 0);
    if (x.step && y.step)
        return ir_binary(&r->b, op == IR_SUB ? IR_SUB : IR_ADD, x.step, y.step, 0);
    return op == IR_SUB && y.step ? ir_negate(&r->b, y.step) : x.step ? x.step : y.step;
}

static struct line make_line(struct reducer *r, struct ir_value *value, bool widened)
{
    struct line line = {value, NULL};
    if (!ir_is_invariant(r->loop, value)) {
        if (value->op == IR_SEXT || value->op == IR_ZEXT) {
            bool is_signed = value->op == IR_SEXT;
            return widen(r, make_line(r, ir_operand(value, 0), is_signed && r->widens_terms), is_signed);
        }
        if (value->op != IR_PHI) {
            struct line x = make_line(r, ir_operand(value, 0), widened),
                        y = make_line(r, ir_operand(value, 1), widened);
            line.start = ir_emit(&r->b, value->op, x.start->type, x.start, y.start, NULL);
            line.step = x.step || y.step ? combine_steps(r, value->op, x, y) : NULL;
            return line;
        }
        line = (struct line){ir_phi_input(value, r->loop->preheader), step_of(r->loop, value)};
    }
    return widened ? widen(r, line, true) : line;
}

static void step_pointer(struct reducer *r, struct ir_value *pointer)
{
    const struct ir_loop *loop = r->loop;
    r->b.loc = pointer->loc;
    struct line line = make_line(r, pointer, false);
    struct ir_value *phi = ir_add_phi(loop->header, IR_PTR);
    struct ir_builder b = ir_before(loop->latch->last);
    phi->operands[ir_predecessor_index(loop->header, loop->preheader)] = line.start;
    phi->operands[ir_predecessor_index(loop->header, loop->latch)] =
        line.step ? ir_emit(&b, IR_OFFSET, IR_PTR, phi, line.step, NULL) : phi;
    ir_replace(pointer, phi);
}

static void reduce_loop(const struct pointers *pointers, const struct ir_loop *loop)
{
    struct reducer r = {.loop = loop, .b = ir_before(loop->preheader->last)};
    struct counted_loop counted;
    if (loop_find_counter(loop, &counted) && counted.condition == IR_ULT &&
        (counted.is_guarded || ir_is_number(counted.start, 0)))
        r.unsigned_counter = counted.phi;
    uint32_t made = 0;
    FOR_EACH_VALUE (access, loop) {
        int64_t offset;
        if (ir_address_operand(access) < 0 || made == MOST_NEW_POINTERS)
            continue;
        struct ir_value *base = ir_split_address(ir_operand(access, ir_address_operand(access)), &offset);
        if (base->op != IR_OFFSET || base->block->loop != loop)
            continue;
        r.is_short = pointer_origin(pointers, base).space == IR_SHARED;
        r.widens_terms = !r.is_short && !ir_dominates(access->block, loop->latch);
        if (is_linear(&r, base, false, DEEPEST_EXPRESSION)) {
            step_pointer(&r, base);
            made++;
        }
    }
}

void opt_reduce_strength(struct ir_function *function)
{
    struct ir_loops loops;
    struct pointers pointers;
    loops_find_simple(function, &loops);
    pointers_analyse(&pointers, function);
    LIST_FOR_EACH (loop, &loops.list)
        reduce_loop(&pointers, *loop);
    pointers_free(&pointers);
    ir_loops_free(&loops);
}
