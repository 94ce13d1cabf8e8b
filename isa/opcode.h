/* Opcodes and their modifiers. */
#pragma once

#include "isa/types.h"

enum opcode {
#define X(id, ...) OP_##id,
#include "isa/opcodes.def"
#undef X
    OPCODE_COUNT
};

/* With FLAG_INTEGER_ROUNDING these are .rni, .rzi, .rmi and .rpi. */
enum rounding { ROUND_NONE, ROUND_RN, ROUND_RZ, ROUND_RM, ROUND_RP, ROUND_RNA };

// clang-format off
enum comparison {
    COMPARE_NONE, COMPARE_EQ, COMPARE_NE, COMPARE_LT, COMPARE_LE, COMPARE_GT, COMPARE_GE,
    COMPARE_LO, COMPARE_LS, COMPARE_HI, COMPARE_HS,
    COMPARE_EQU, COMPARE_NEU, COMPARE_LTU, COMPARE_LEU, COMPARE_GTU, COMPARE_GEU, COMPARE_NUM, COMPARE_NAN,
};

/* How values are combined: by atom, red, redux and bar.red, and the Boolean step of set and setp. */
enum combiner {
    COMBINE_NONE, COMBINE_AND, COMBINE_OR, COMBINE_XOR, COMBINE_ADD, COMBINE_MIN, COMBINE_MAX,
    COMBINE_INC, COMBINE_DEC, COMBINE_EXCH, COMBINE_CAS, COMBINE_POPC,
};

/* The variant of an opcode. */
enum mode {
    MODE_NONE,
    MODE_LO, MODE_HI, MODE_WIDE,                                   /* mul, mad, mul24, mad24, dp2a */
    MODE_LEFT, MODE_RIGHT,                                         /* shf */
    MODE_F4E, MODE_B4E, MODE_RC8, MODE_ECL, MODE_ECR, MODE_RC16,   /* prmt */
    MODE_FINITE, MODE_INFINITE, MODE_NUMBER, MODE_NOTANUMBER, MODE_NORMAL, MODE_SUBNORMAL, /* testp */
    MODE_UP, MODE_DOWN, MODE_BFLY, MODE_IDX,                       /* shfl */
    MODE_ALL, MODE_ANY, MODE_UNI, MODE_BALLOT,                     /* vote, match */
    MODE_SYNC, MODE_ARRIVE, MODE_RED,                              /* bar */
    MODE_LEVEL, MODE_GRAD,                                         /* tex; txq.level */
    MODE_RED_COMPONENT, MODE_GREEN_COMPONENT, MODE_BLUE_COMPONENT, MODE_ALPHA_COMPONENT, /* tld4 */
    MODE_TRAP, MODE_CLAMP, MODE_ZERO,                              /* suld and sust, out of range */
};

enum memory_order {
    ORDER_NONE, ORDER_WEAK, ORDER_VOLATILE, ORDER_RELAXED, ORDER_ACQUIRE, ORDER_RELEASE, ORDER_ACQ_REL, ORDER_SC,
};

/* membar.gl has SCOPE_GPU. */
enum memory_scope { SCOPE_NONE, SCOPE_CTA, SCOPE_CLUSTER, SCOPE_GPU, SCOPE_SYS };

enum cache_operator { CACHE_NONE, CACHE_CA, CACHE_CG, CACHE_CS, CACHE_LU, CACHE_CV, CACHE_WB, CACHE_WT };

enum geometry {
    GEOMETRY_NONE, GEOMETRY_1D, GEOMETRY_2D, GEOMETRY_3D, GEOMETRY_A1D, GEOMETRY_A2D, GEOMETRY_CUBE, GEOMETRY_ACUBE,
};

/* What txq and suq ask for. */
enum image_query {
    IMAGE_QUERY_NONE, IMAGE_QUERY_WIDTH, IMAGE_QUERY_HEIGHT, IMAGE_QUERY_DEPTH, IMAGE_QUERY_ARRAY_SIZE,
    IMAGE_QUERY_CHANNEL_DATA_TYPE, IMAGE_QUERY_CHANNEL_ORDER, IMAGE_QUERY_NORMALIZED_COORDS,
    IMAGE_QUERY_FORCE_UNNORMALIZED_COORDS, IMAGE_QUERY_FILTER_MODE,
    IMAGE_QUERY_ADDR_MODE_0, IMAGE_QUERY_ADDR_MODE_1, IMAGE_QUERY_ADDR_MODE_2,
    IMAGE_QUERY_NUM_MIPMAP_LEVELS, IMAGE_QUERY_NUM_SAMPLES, IMAGE_QUERY_MEMORY_LAYOUT,
};

enum instruction_flag {
    FLAG_FTZ = 1 << 0,
    FLAG_SAT = 1 << 1,
    FLAG_APPROX = 1 << 2,
    FLAG_FULL = 1 << 3,
    FLAG_CC = 1 << 4,
    FLAG_RELU = 1 << 5,
    FLAG_NAN = 1 << 6,
    FLAG_XORSIGN_ABS = 1 << 7,
    FLAG_SATFINITE = 1 << 8,
    FLAG_INTEGER_ROUNDING = 1 << 9,
    FLAG_SHIFTAMT = 1 << 10,
    FLAG_CLAMP = 1 << 11,
    FLAG_WRAP = 1 << 12,
    FLAG_NOFTZ = 1 << 13,
    FLAG_TO = 1 << 14,      /* cvta.to */
    FLAG_NC = 1 << 15,
    FLAG_UNI = 1 << 16,     /* bra.uni, call.uni, ret.uni */
    FLAG_SYNC = 1 << 17,    /* a warp operation whose last source is a member mask */
    FLAG_ALIGNED = 1 << 18, /* bar, and barrier.aligned */
    FLAG_PLUS_ONE = 1 << 19, /* vmad.po */
    FLAG_SHR7 = 1 << 20,
    FLAG_SHR15 = 1 << 21,
    FLAG_FORMATTED = 1 << 22,  /* sust.p */
    FLAG_CACHE_HINT = 1 << 23, /* the cache policy follows the last operand, outside operand_count */
};

/* Those with components take three values in the order x, y, z. */
enum special_register {
    SPECIAL_TID_X, SPECIAL_TID_Y, SPECIAL_TID_Z, SPECIAL_NTID_X, SPECIAL_NTID_Y, SPECIAL_NTID_Z,
    SPECIAL_CTAID_X, SPECIAL_CTAID_Y, SPECIAL_CTAID_Z, SPECIAL_NCTAID_X, SPECIAL_NCTAID_Y, SPECIAL_NCTAID_Z,
    SPECIAL_LANEID, SPECIAL_WARPID, SPECIAL_NWARPID, SPECIAL_SMID, SPECIAL_NSMID, SPECIAL_GRIDID,
    SPECIAL_LANEMASK_EQ, SPECIAL_LANEMASK_LE, SPECIAL_LANEMASK_LT, SPECIAL_LANEMASK_GE, SPECIAL_LANEMASK_GT,
    SPECIAL_CLOCK, SPECIAL_CLOCK_HI, SPECIAL_CLOCK64,
    SPECIAL_GLOBALTIMER, SPECIAL_GLOBALTIMER_LO, SPECIAL_GLOBALTIMER_HI,
    SPECIAL_DYNAMIC_SMEM_SIZE, SPECIAL_TOTAL_SMEM_SIZE, SPECIAL_RESERVED_SMEM_OFFSET_1,
    SPECIAL_ENVREG0, SPECIAL_ENVREG31 = SPECIAL_ENVREG0 + 31,
    SPECIAL_PM0, SPECIAL_PM7 = SPECIAL_PM0 + 7,
    SPECIAL_COUNT
};
// clang-format on

/* The kind of unit that does an instruction's work. */
enum work_class {
    WORK_NONE,
    WORK_INTEGER,
    WORK_FLOAT,
    WORK_DOUBLE,
    WORK_HALF,
    WORK_SPECIAL_FUNCTION,
    WORK_CONVERSION,
    WORK_MEMORY,
    WORK_TEXTURE,
    WORK_WARP,
    WORK_SYNC,
    WORK_CONTROL,
};

/* One legal way to write an opcode. isa/opcodes.def explains the patterns. */
struct opcode_form {
    unsigned since; /* the first compute capability that had it, times 10 */
    enum work_class work;
    const char *modifiers, *types, *operands;
};

struct opcode_info {
    const char *spelling;
    const char *synonym;             /* or NULL */
    const struct opcode_form *forms; /* ends with one whose `modifiers` is NULL */
};

extern const struct opcode_info opcode_infos[OPCODE_COUNT];

/* With the percent sign and the component, as in `%tid.x`. */
extern const char *const special_register_names[SPECIAL_COUNT];
