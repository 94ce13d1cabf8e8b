/* Comparisons, selections and classification. */
#include "sim/core/float_bits.h"
#include "sim/exec/scalar/lane.h"
#include "sim/exec/scalar/scalar.h"

enum outcome { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static const uint8_t true_outcomes[] = {
    [COMPARE_EQ] = EQUAL,
    [COMPARE_NE] = LESS | GREATER,
    [COMPARE_LT] = LESS,
    [COMPARE_LE] = LESS | EQUAL,
    [COMPARE_GT] = GREATER,
    [COMPARE_GE] = GREATER | EQUAL,
    [COMPARE_LO] = LESS,
    [COMPARE_LS] = LESS | EQUAL,
    [COMPARE_HI] = GREATER,
    [COMPARE_HS] = GREATER | EQUAL,
    [COMPARE_EQU] = UNORDERED | EQUAL,
    [COMPARE_NEU] = UNORDERED | LESS | GREATER,
    [COMPARE_LTU] = UNORDERED | LESS,
    [COMPARE_LEU] = UNORDERED | LESS | EQUAL,
    [COMPARE_GTU] = UNORDERED | GREATER,
    [COMPARE_GEU] = UNORDERED | GREATER | EQUAL,
    [COMPARE_NUM] = LESS | EQUAL | GREATER,
    [COMPARE_NAN] = UNORDERED,
};

bool compare_integers(enum comparison comparison, int128 a, int128 b)
{
    return true_outcomes[comparison] & (a < b ? LESS : a == b ? EQUAL : GREATER);
}

/* An integer that orders as the number does. */
static int128 rank(struct real x, enum ptx_type type)
{
    struct float_format format = float_format_of(type);
    int128 magnitude = real_round(x, format, ROUND_RN) & ~float_sign(format);
    return x.is_negative ? -magnitude : magnitude;
}

static bool compare(enum comparison comparison, enum ptx_type type, uint32_t flags, uint64_t a, uint64_t b)
{
    if (!type_is_float(type))
        return compare_integers(comparison, integer_value(a, type), integer_value(b, type));
    if (type == TYPE_F64)
        flags = 0;
    struct real x = float_read(a, type, flags), y = float_read(b, type, flags);
    if (x.kind == REAL_NAN || y.kind == REAL_NAN)
        return true_outcomes[comparison] & UNORDERED;
    return compare_integers(comparison, rank(x, type), rank(y, type));
}

/* The comparison of one element of the sources, optionally inverted, after the Boolean step. */
static bool holds(const struct lane *lane, enum ptx_type type, unsigned element, bool inverts)
{
    const struct instruction *instruction = lane->instruction;
    bool result = compare(instruction->comparison, element_type(type), instruction->flags,
                          lane->source[0] >> 16 * element, lane->source[1] >> 16 * element);
    return combine_bits(instruction->combiner, result != inverts, lane->source[2]);
}

void lane_set_predicate(struct lane *lane)
{
    enum ptx_type type = lane->instruction->types[0];
    lane->dest[0] = holds(lane, type, 0, false);
    if (lane->instruction->dest_count > 1)
        lane->dest[1] = element_type(type) != type ? holds(lane, type, 1, false) : holds(lane, type, 0, true);
}

void lane_set(struct lane *lane)
{
    enum ptx_type result_type = lane->instruction->types[0], type = lane->instruction->types[1];
    uint64_t truth = type_is_float(result_type) ? float_from_double(result_type, 1) : UINT64_MAX;
    lane->dest[0] = holds(lane, type, 0, false) ? truth : 0;
    if (element_type(type) != type)
        lane->dest[0] = (lane->dest[0] & 0xFFFF) | (holds(lane, type, 1, false) ? truth << 16 : 0);
}

void lane_select(struct lane *lane)
{
    const struct instruction *instruction = lane->instruction;
    bool takes_first = instruction->opcode == OP_SELP ? lane->source[2]
                                                      : compare(COMPARE_GE, instruction->types[1],
                                                                instruction->flags, lane->source[2], 0);
    lane->dest[0] = lane->source[takes_first ? 0 : 1];
}

/* Zero counts as normal. */
static bool is_in_class(enum mode mode, struct real x, struct float_format format)
{
    switch (mode) {
    case MODE_FINITE:
        return x.kind == REAL_FINITE;
    case MODE_INFINITE:
        return x.kind == REAL_INFINITE;
    case MODE_NUMBER:
        return x.kind != REAL_NAN;
    case MODE_NOTANUMBER:
        return x.kind == REAL_NAN;
    case MODE_NORMAL:
        return x.kind == REAL_FINITE && !real_is_tiny(x, format, ROUND_RN);
    default:
        return real_is_tiny(x, format, ROUND_RN);
    }
}

void lane_test(struct lane *lane)
{
    struct float_format format = float_format_of(lane->instruction->types[0]);
    lane->dest[0] = is_in_class(lane->instruction->mode, real_unpack(lane->source[0], format), format);
}
