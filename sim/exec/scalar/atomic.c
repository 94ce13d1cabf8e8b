#include "sim/exec/scalar/atomic.h"

#include "sim/core/float_bits.h"
#include "sim/exec/scalar/lane.h"
#include "sim/exec/scalar/scalar.h"

/* The host's sum is the GPU's unless a subnormal number or a NaN is involved. */
static bool is_ordinary(uint32_t bits)
{
    uint32_t magnitude = bits & ~F32_SIGN;
    return magnitude == 0 || (magnitude >= F32_SMALLEST_NORMAL && magnitude <= F32_INFINITY);
}

/* The L2 cache's adder flushes single-precision subnormals, and passes a double-precision NaN on as it is.
 * In shared memory the sum is an ordinary add in a loop. */
static uint64_t combine_floats(const struct instruction *instruction, enum space space, uint64_t old,
                               uint64_t operand)
{
    enum ptx_type type = instruction->types[0];
    bool is_in_cache = space != SPACE_SHARED;
    if (type == TYPE_F32) {
        uint32_t sum = f32_bits(f32_from_bits((uint32_t)old) + f32_from_bits((uint32_t)operand));
        if (is_ordinary((uint32_t)old) && is_ordinary((uint32_t)operand) && is_ordinary(sum))
            return sum;
    } else if (type == TYPE_F64) {
        double a = f64_from_bits(old), b = f64_from_bits(operand), sum = a + b;
        if (sum == sum)
            return f64_bits(sum);
        if (is_in_cache && (a != a || b != b))
            return b != b ? operand : old;
    }
    enum combiner combiner = instruction->combiner;
    struct instruction step = {
        .opcode = combiner == COMBINE_ADD   ? OP_ADD
                  : combiner == COMBINE_MIN ? OP_MIN
                                            : OP_MAX,
        .types = {type},
        .flags = type == TYPE_F32 && is_in_cache ? FLAG_FTZ : 0,
    };
    struct lane lane = {.instruction = &step, .source = {old, operand}};
    lane_float(&lane);
    return lane.dest[0];
}

static uint64_t combine_integers(const struct instruction *instruction, uint64_t old, uint64_t operand,
                                 uint64_t swap_value)
{
    int128 a = integer_value(old, instruction->types[0]), b = integer_value(operand, instruction->types[0]);
    switch (instruction->combiner) {
    case COMBINE_ADD:
        return old + operand;
    case COMBINE_MIN:
        return a < b ? old : operand;
    case COMBINE_MAX:
        return a > b ? old : operand;
    case COMBINE_INC:
        return a >= b ? 0 : old + 1;
    case COMBINE_DEC:
        return a == 0 || a > b ? operand : old - 1;
    case COMBINE_EXCH:
        return operand;
    case COMBINE_CAS:
        return a == b ? swap_value : old;
    default:
        return combine_bits(instruction->combiner, old, operand);
    }
}

uint64_t atomic_combine(const struct instruction *instruction, enum space space, uint64_t old,
                        uint64_t operand, uint64_t swap_value)
{
    enum ptx_type type = instruction->types[0];
    if (type_is_float(type))
        return combine_floats(instruction, space, old, operand);
    return combine_integers(instruction, old, operand, swap_value) & low_mask(type_infos[type].bits);
}
