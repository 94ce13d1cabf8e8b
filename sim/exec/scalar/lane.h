/* What the scalar code's files share: one lane's operands, and the function for each opcode. */
#pragma once

#include "isa/module.h"
#include "sim/core/real.h"

enum { LANE_OPERANDS = 5 };

/* Sources arrive extended to 64 bits by their types' signedness; results are cut to their types afterwards.
 */
struct lane {
    const struct instruction *instruction;
    uint64_t source[LANE_OPERANDS], dest[LANE_OPERANDS];
    bool carry;
};

typedef void lane_function(struct lane *lane);

/* Computes one element of a type such as f16x2, or the whole of any other. */
typedef uint64_t element_function(const struct instruction *instruction, enum ptx_type type,
                                  const uint64_t *source);

/* The type itself, unless it is a pair of 16-bit elements. */
enum ptx_type element_type(enum ptx_type type);
/* Sets the lane's result from each element of its first type. */
void for_each_element(struct lane *lane, element_function *function);

static inline uint64_t low_mask(unsigned bits)
{
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}

static inline uint64_t extend_bits(uint64_t value, unsigned bits, bool is_signed)
{
    bool is_negative = is_signed && bits && value >> (MIN(bits, 64) - 1) & 1;
    return is_negative ? value | ~low_mask(bits) : value & low_mask(bits);
}

static inline uint64_t extend(uint64_t value, enum ptx_type type)
{
    return extend_bits(value, type_infos[type].bits, type_is_signed(type));
}

/* The number that an integer's bits stand for. */
static inline int128 integer_value(uint64_t bits, enum ptx_type type)
{
    return type_is_signed(type) ? (int128)(int64_t)extend(bits, type) : (int128)extend(bits, type);
}

static inline int128 saturate_bits(int128 value, unsigned bits, bool is_signed)
{
    int128 highest = low_mask(bits - is_signed), lowest = is_signed ? -highest - 1 : 0;
    return MIN(MAX(value, lowest), highest);
}

static inline int128 saturate_integer(int128 value, enum ptx_type type)
{
    return saturate_bits(value, type_infos[type].bits, type_is_signed(type));
}

/* integer.c */
lane_function lane_integer, lane_carry_chain, lane_multiply_24, lane_dot_product;

/* bits.c */
lane_function lane_move, lane_logic, lane_shift, lane_bit_search, lane_bit_field, lane_permute;

/* float.c */
lane_function lane_float;
/* A source, with subnormals flushed if the flags have .ftz. */
struct real float_read(uint64_t bits, enum ptx_type type, uint32_t flags);
/* A result, with the GPU's NaN and the flags .ftz, .sat, .relu and .satfinite applied. */
uint64_t float_write(struct real x, enum ptx_type type, enum rounding rounding, uint32_t flags);

/* approximate.c */
lane_function lane_approximate;

/* compare.c */
lane_function lane_set, lane_set_predicate, lane_select, lane_test;
bool compare_integers(enum comparison comparison, int128 a, int128 b);

/* convert.c */
lane_function lane_convert, lane_convert_pack;

/* video.c */
lane_function lane_video, lane_video_multiply, lane_video_pairs, lane_video_quads;
