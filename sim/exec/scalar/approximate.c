/* The .approx instructions, from series in double precision. */
#include <math.h>

#include "sim/exec/scalar/lane.h"

static double power_of_two(double x)
{
    if (!(fabs(x) < 1000))
        return x < 0 ? 0 : x * INFINITY;
    double whole = rint(x), sum = 1;
    for (int n = 16; n > 0; n--)
        sum = 1 + sum * (x - whole) * M_LN2 / n;
    return ldexp(sum, (int)whole);
}

static double logarithm(double x)
{
    if (!(x > 0) || isinf(x))
        return x == 0 ? -INFINITY : sqrt(x);
    int exponent;
    double m = 2 * frexp(x, &exponent), t = (m - 1) / (m + 1), sum = 0;
    for (int n = 31; n > 0; n -= 2)
        sum = sum * t * t + 1.0 / n;
    return exponent - 1 + 2 * t * sum / M_LN2;
}

static double sine_of_turns(double turns)
{
    double x = 2 * M_PI * (turns == 0 ? turns : turns - rint(turns)), sum = 1;
    for (int n = 31; n > 1; n -= 2)
        sum = 1 - sum * x * x / (n * (n - 1));
    return x * sum;
}

static double evaluate(enum opcode opcode, double x, double y)
{
    switch (opcode) {
    case OP_DIV:
        return x / y;
    case OP_RCP:
        return 1 / x;
    case OP_SQRT:
        return sqrt(x);
    case OP_RSQRT:
        return 1 / sqrt(x);
    case OP_SIN:
        return sine_of_turns(x / (2 * M_PI));
    case OP_COS:
        return sine_of_turns(x / (2 * M_PI) + 0.25);
    case OP_LG2:
        return logarithm(x);
    case OP_EX2:
        return power_of_two(x);
    default:
        return fabs(x) < 0x1p-20 ? x : 1 - 2 / (power_of_two(2 * x / M_LN2) + 1);
    }
}

static uint64_t approximate_element(const struct instruction *instruction, enum ptx_type type,
                                    const uint64_t *source)
{
    double x[2];
    for (unsigned i = 0; i < 2; i++)
        x[i] = float_to_double(
            type, float_write(float_read(source[i], type, instruction->flags), type, ROUND_RN, 0));
    uint64_t result = float_from_double(TYPE_F64, evaluate(instruction->opcode, x[0], x[1]));
    return float_write(float_read(result, TYPE_F64, 0), type, ROUND_RN, instruction->flags);
}

void lane_approximate(struct lane *lane)
{
    for_each_element(lane, approximate_element);
}
