/* How large an integer can be, from a short look at how it is made. */
#include "asm/cc/opt/fold.h"

enum { DEEPEST_LOOK = 5 };

static uint64_t largest_special(const char *name)
{
    if (!strcmp(name, "laneid"))
        return 31;
    if (strstr(name, "tid"))
        return name[0] == 'n' ? 1024 : 1023;
    return name[strlen(name) - 1] == 'x' ? INT32_MAX : 65535;
}

static uint64_t largest(const struct ir_value *value, int depth);

/* An input that counts up from the phi without wrapping, or shrinks it, needs no look of its own. */
static uint64_t largest_phi(const struct ir_value *phi, int depth)
{
    uint64_t all = ir_type_mask(phi->type), most = 0;
    for (uint32_t i = 0; i < phi->operand_count && most < all; i++) {
        const struct ir_value *input = ir_operand(phi, i);
        bool is_step = input->operand_count == 2 && ir_operand(input, 0) == phi;
        uint64_t bound;
        if (is_step && (input->op == IR_ADD || input->op == IR_MUL) && input->flags & IR_NO_WRAP)
            bound = largest(ir_operand(input, 1), depth) <= all / 2 ? all / 2 : all;
        else if (is_step &&
                 (input->op == IR_LSHR || input->op == IR_ASHR ||
                  (is_op_with_number(input, IR_SDIV) && ir_signed_value(ir_operand(input, 1)) > 0)))
            bound = 0;

        else
            bound = largest(input, depth);
        most = MAX(most, bound);
    }
    return most <= all / 2 ? most : all;
}

static uint64_t largest_of_two(const struct ir_value *value, uint64_t x, uint64_t y)
{
    uint64_t all = ir_type_mask(value->type), half = all / 2;
    uint64_t exact = ir_operand(value, 1)->op == IR_NUMBER ? y : 0;
    uint64_t limit = value->flags & IR_NO_WRAP && x <= half && y <= half ? half : all;
    switch (value->op) {
    case IR_ADD:
        return x <= limit - y ? x + y : limit;
    case IR_MUL:
        return !y || x <= limit / y ? x * y : limit;
    case IR_SHL:
        return y < 64 && x <= limit >> y ? x << y : all;
    case IR_AND:
    case IR_UMIN:
        return MIN(x, y);
    case IR_OR:
    case IR_XOR:
        return x | y ? UINT64_MAX >> (63 - highest_bit(x | y)) : 0;
    case IR_UMAX:
        return MAX(x, y);
    case IR_SMAX:
        return MIN(x, y) <= half ? MIN(MAX(x, y), half) : all;
    case IR_SMIN:
        return MAX(x, y) <= half ? MIN(x, y) : all;
    case IR_LSHR:
        return x >> MIN(exact, 63);
    case IR_ASHR:
        return x <= half ? x >> MIN(exact, 63) : all;
    case IR_UDIV:
        return exact ? x / exact : all;
    case IR_UREM:
        return exact ? exact - 1 : all;
    default:
        return all;
    }
}

static uint64_t largest(const struct ir_value *value, int depth)
{
    uint64_t all = ir_type_mask(value->type);
    if (value->op == IR_NUMBER)
        return value->bits;
    if (value->op == IR_SPECIAL)
        return largest_special(value->text);
    if (value->op == IR_ZEXT && !depth)
        return ir_type_mask(ir_operand(value, 0)->type);
    if (!depth--)
        return all;
    if (value->op == IR_PHI)
        return value->operand_count == 2 ? largest_phi(value, MIN(depth, 2)) : all;
    if (value->op == IR_SELECT) {
        uint64_t x = largest(ir_operand(value, 1), depth), y = largest(ir_operand(value, 2), depth);
        return MAX(x, y);
    }
    if (value->op == IR_ZEXT || value->op == IR_TRUNCATE || value->op == IR_SEXT) {
        uint64_t x = largest(ir_operand(value, 0), depth);
        return value->op == IR_SEXT && x > ir_type_mask(ir_operand(value, 0)->type) / 2 ? all : MIN(x, all);
    }
    if (value->op < IR_ADD || value->op > IR_UMAX || value->op == IR_SUB)
        return all;
    return largest_of_two(value, largest(ir_operand(value, 0), depth), largest(ir_operand(value, 1), depth));
}

uint64_t bounds_largest(const struct ir_value *value)
{
    return largest(value, DEEPEST_LOOK);
}

bool bounds_non_negative(const struct ir_value *value)
{
    return bounds_largest(value) <= ir_type_mask(value->type) / 2;
}

/* `counter` is a phi for which it is being assumed. */
static bool low_bits_clear(const struct ir_value *value, uint64_t mask, const struct ir_value *counter,
                           int depth)
{
    if (value->op == IR_NUMBER || value == counter)
        return value == counter || !(value->bits & mask);
    bool needs_both = value->op == IR_ADD || value->op == IR_SUB || value->op == IR_PHI;
    if (!depth || value->operand_count != 2 || (!needs_both && value->op != IR_MUL && value->op != IR_AND))
        return false;
    counter = value->op == IR_PHI ? value : counter;
    bool second = low_bits_clear(ir_operand(value, 1), mask, counter, depth - 1);
    return second == needs_both ? low_bits_clear(ir_operand(value, 0), mask, counter, depth - 1) : second;
}

bool bounds_low_bits_clear(const struct ir_value *value, uint64_t mask)
{
    return low_bits_clear(value, mask, NULL, DEEPEST_LOOK);
}
