/* The carry chains of multi-word arithmetic. After a subtraction the carry means "no borrow". */
#include "sim/exec/handlers/lanewise.h"

/* Defines a handler that adds `left`, `right` and the incoming carry, for the form with .cc and without. */
#define CHAIN(name, Lane, count, left, right, incoming)                                      \
    static void name(struct warp *warp, const struct op *op, uint32_t mask)                  \
    {                                                                                        \
        const Lane *first = source_lanes(warp, op, 0), *second = source_lanes(warp, op, 1);  \
        const Lane *third = source_lanes(warp, op, (count)-1);                               \
        uint32_t carries_in = incoming, carries_out = 0;                                     \
        Lane results[WARP_SIZE];                                                             \
        FOR_EACH_LANE (lane) {                                                               \
            UNUSED Lane a = first[lane], b = second[lane], c = third[lane];                  \
            Lane x = left, y = right, sum = x + y + ((carries_in & lane_bits[lane]) != 0);   \
            Lane carries = (x & y) | ((x | y) & ~sum);                                       \
            carries_out |= lane_bits[lane] & -(uint32_t)(carries >> (8 * sizeof(Lane) - 1)); \
            results[lane] = sum;                                                             \
        }                                                                                    \
        if (op->instruction->flags & FLAG_CC)                                                \
            warp->carry = (warp->carry & ~mask) | (carries_out & mask);                      \
        write_lanes(warp, op->dest[0], results, sizeof(Lane), mask);                         \
    }

/* Defines the chains of one width. `Double` holds a whole product. */
#define CHAINS(bits, Lane, Double)                                       \
    CHAIN(add_##bits, Lane, 2, a, b, 0)                                  \
    CHAIN(addc_##bits, Lane, 2, a, b, warp->carry)                       \
    CHAIN(sub_##bits, Lane, 2, a, ~b, ALL_LANES)                         \
    CHAIN(subc_##bits, Lane, 2, a, ~b, warp->carry)                      \
    CHAIN(mad_lo_##bits, Lane, 3, (a * b), c, 0)                         \
    CHAIN(madc_lo_##bits, Lane, 3, (a * b), c, warp->carry)              \
    CHAIN(mad_hi_##bits, Lane, 3, (Lane)((Double)a * b >> (bits)), c, 0) \
    CHAIN(madc_hi_##bits, Lane, 3, (Lane)((Double)a * b >> (bits)), c, warp->carry)

// clang-format off
CHAINS(32, uint32_t, uint64_t)
CHAINS(64, uint64_t, unsigned __int128)

#define CHAIN_FORMS(bits)                                                            \
    FORM(add_##bits, ADD, OF_INTEGER(bits), .flags = FLAG_CC),                       \
    FORM(addc_##bits, ADDC, OF_INTEGER(bits)),                                       \
    FORM(addc_##bits, ADDC, OF_INTEGER(bits), .flags = FLAG_CC),                     \
    FORM(sub_##bits, SUB, OF_INTEGER(bits), .flags = FLAG_CC),                       \
    FORM(subc_##bits, SUBC, OF_INTEGER(bits)),                                       \
    FORM(subc_##bits, SUBC, OF_INTEGER(bits), .flags = FLAG_CC),                     \
    FORM(mad_lo_##bits, MAD, OF_INTEGER(bits), .mode = MODE_LO, .flags = FLAG_CC),   \
    FORM(madc_lo_##bits, MADC, OF_INTEGER(bits), .mode = MODE_LO),                   \
    FORM(madc_lo_##bits, MADC, OF_INTEGER(bits), .mode = MODE_LO, .flags = FLAG_CC), \
    FORM(mad_hi_##bits, MAD, OF(U##bits), .mode = MODE_HI),                          \
    FORM(mad_hi_##bits, MAD, OF(U##bits), .mode = MODE_HI, .flags = FLAG_CC),        \
    FORM(madc_hi_##bits, MADC, OF(U##bits), .mode = MODE_HI),                        \
    FORM(madc_hi_##bits, MADC, OF(U##bits), .mode = MODE_HI, .flags = FLAG_CC)

const struct vector_form IN_BUILD(carry_forms)[] = {
    CHAIN_FORMS(32),
    CHAIN_FORMS(64),
    {0},
};
// clang-format on
