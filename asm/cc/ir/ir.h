/* The compiler's intermediate form: functions of basic blocks in SSA form, over scalars only. Structures and
 * arrays live in memory until the optimiser promotes them. Everything is in the module's arena. */
#pragma once

#include "isa/diag.h"
#include "isa/list.h"

/* Integers have no sign; operations do. IR_PTR is a 64-bit generic address. IR_BOOL takes a byte in memory.
 */
enum ir_type { IR_VOID, IR_BOOL, IR_I8, IR_I16, IR_I32, IR_I64, IR_F32, IR_F64, IR_PTR };

enum ir_space { IR_GENERIC, IR_GLOBAL, IR_SHARED, IR_CONSTANT, IR_LOCAL, IR_PARAMETERS };

enum ir_op_trait {
    IR_PURE = 1,       /* depends on its operands alone, and cannot fault */
    IR_COMMUTES = 2,   /* in its first two operands */
    IR_TERMINATOR = 4, /* ends a block */
    IR_NO_BLOCK = 8,   /* shared by the whole module or function */
    IR_EXPENSIVE = 16, /* a long sequence on the machine */
};

/* id, name in dumps, traits */
#define IR_OPS(X)                                                                              \
    X(NUMBER, "number", IR_NO_BLOCK) /* .bits, zero-extended */                                \
    X(UNDEFINED, "undefined", IR_NO_BLOCK)                                                     \
    X(FUNCTION, "function", IR_NO_BLOCK) /* the address of .function */                        \
    X(VARIABLE, "variable", IR_NO_BLOCK) /* the address of .variable */                        \
    X(PARAMETER, "parameter", IR_PURE)   /* number .index */                                   \
    X(SPECIAL, "special", IR_PURE)       /* the special register .text */                      \
    X(ADDRESS, "address", IR_PURE)       /* of a variable, as an integer in its own space */   \
    X(MOVE, "move", IR_PURE)                                                                   \
    X(ADD, "add", IR_PURE | IR_COMMUTES)                                                       \
    X(SUB, "sub", IR_PURE)                                                                     \
    X(MUL, "mul", IR_PURE | IR_COMMUTES)                                                       \
    X(SDIV, "sdiv", IR_PURE | IR_EXPENSIVE)                                                    \
    X(UDIV, "udiv", IR_PURE | IR_EXPENSIVE)                                                    \
    X(SREM, "srem", IR_PURE | IR_EXPENSIVE)                                                    \
    X(UREM, "urem", IR_PURE | IR_EXPENSIVE)                                                    \
    X(AND, "and", IR_PURE | IR_COMMUTES)                                                       \
    X(OR, "or", IR_PURE | IR_COMMUTES)                                                         \
    X(XOR, "xor", IR_PURE | IR_COMMUTES)                                                       \
    X(SHL, "shl", IR_PURE) /* counts are IR_I32, and clamp to the width */                     \
    X(LSHR, "lshr", IR_PURE)                                                                   \
    X(ASHR, "ashr", IR_PURE)                                                                   \
    X(SMIN, "smin", IR_PURE | IR_COMMUTES)                                                     \
    X(SMAX, "smax", IR_PURE | IR_COMMUTES)                                                     \
    X(UMIN, "umin", IR_PURE | IR_COMMUTES)                                                     \
    X(UMAX, "umax", IR_PURE | IR_COMMUTES)                                                     \
    X(SMUL_HIGH, "smul_high", IR_PURE | IR_COMMUTES)                                           \
    X(UMUL_HIGH, "umul_high", IR_PURE | IR_COMMUTES)                                           \
    X(SMUL_WIDE, "smul_wide", IR_PURE | IR_COMMUTES)                                           \
    X(UMUL_WIDE, "umul_wide", IR_PURE | IR_COMMUTES)                                           \
    X(MAD, "mad", IR_PURE | IR_COMMUTES)                                                       \
    X(FADD, "fadd", IR_PURE | IR_COMMUTES)                                                     \
    X(FSUB, "fsub", IR_PURE)                                                                   \
    X(FMUL, "fmul", IR_PURE | IR_COMMUTES)                                                     \
    X(FDIV, "fdiv", IR_PURE | IR_EXPENSIVE)                                                    \
    X(FNEG, "fneg", IR_PURE)                                                                   \
    X(FMA, "fma", IR_PURE | IR_COMMUTES)                                                       \
    X(COMPARE, "compare", IR_PURE) /* by .condition */                                         \
    X(SELECT, "select", IR_PURE)   /* condition, if true, if false */                          \
    X(TRUNCATE, "truncate", IR_PURE)                                                           \
    X(SEXT, "sext", IR_PURE)                                                                   \
    X(ZEXT, "zext", IR_PURE)                                                                   \
    X(SIGNED_TO_FLOAT, "signed_to_float", IR_PURE)                                             \
    X(UNSIGNED_TO_FLOAT, "unsigned_to_float", IR_PURE)                                         \
    X(FLOAT_TO_SIGNED, "float_to_signed", IR_PURE)                                             \
    X(FLOAT_TO_UNSIGNED, "float_to_unsigned", IR_PURE)                                         \
    X(FLOAT_RESIZE, "float_resize", IR_PURE)                                                   \
    X(BITCAST, "bitcast", IR_PURE)                                                             \
    X(OFFSET, "offset", IR_PURE)             /* a pointer plus IR_I64 bytes */                 \
    X(TO_GENERIC, "to_generic", IR_PURE)     /* from .space */                                 \
    X(FROM_GENERIC, "from_generic", IR_PURE) /* to .space */                                   \
    X(RESULT, "result", IR_PURE)             /* number .index of a vector load or an IR_ASM */ \
    X(PHI, "phi", 0)                         /* an operand for each predecessor, in order */   \
    X(LOAD, "load", 0)                       /* address */                                     \
    X(STORE, "store", 0)                     /* address, one value or a vector's values */     \
    X(CALL, "call", 0)                       /* callee, arguments */                           \
    X(ASM, "asm", 0)                         /* the inputs of .assembly */                     \
    X(JUMP, "jump", IR_TERMINATOR)                                                             \
    X(BRANCH, "branch", IR_TERMINATOR) /* to the first successor if true */                    \
    X(RETURN, "return", IR_TERMINATOR)

enum ir_op {
#define X(id, name, traits) IR_##id,
    IR_OPS(X)
#undef X
};

/* IR_LT to IR_GE are signed, or false for NaN. IR_ULT to IR_UGE are unsigned, or true for NaN, as IR_NE is.
 */
enum ir_condition { IR_EQ, IR_NE, IR_LT, IR_LE, IR_GT, IR_GE, IR_ULT, IR_ULE, IR_UGT, IR_UGE };

enum ir_flag {
    IR_NO_WRAP = 1,       /* signed overflow is undefined, as for C's signed types */
    IR_VOLATILE = 2,      /* a load or store */
    IR_COPIED = 4,        /* a load that is part of the copy of a whole structure */
    IR_READ_ONLY = 8,     /* a load from memory that the kernel never writes */
    IR_WAS_BRANCH = 16,   /* stands for a branch of the source */
    IR_SIGN_EXTENDS = 32, /* a load into a wider register */
    IR_FROM_LIBRARY = 64, /* inlined from a long built-in function */
};

/* What the simulator is told about a variable (docs/annotations.md). */
struct ir_description {
    const char *name; /* NULL for a temporary */
    const char *kind; /* of an element: "i32", "f32", "pointer", "struct"... */
    uint32_t element_bytes;
    const uint64_t *dimensions;
    uint32_t dimension_count;
};

/* Eight bytes of an initialiser that hold `target` (an IR_VARIABLE or IR_FUNCTION value) plus `addend`. */
struct ir_relocation {
    uint64_t offset;
    struct ir_value *target;
    int64_t addend;
};

/* A variable in memory: of the module, or a function's stack slot (IR_LOCAL). */
struct ir_variable {
    const char *name; /* in the PTX; slots get theirs from the emitter */
    struct ir_description description;
    struct source_loc loc;
    enum ir_space space;
    uint64_t bytes;
    uint32_t align;
    bool is_dynamic;            /* `extern __shared__` */
    bool is_managed;            /* `__managed__` */
    bool is_read_only;          /* nobody changes the initialiser, not even the host */
    bool is_internal;           /* the host cannot name it, so it is left out when unused */
    const uint8_t *initialiser; /* all `bytes` of it, or NULL for zeros */
    LIST(struct ir_relocation) relocations;
    struct ir_value *address;
    uint32_t index; /* in its module's or function's list */
};

/* How the PTX names a parameter, given the name of its function and its number. */
#define IR_PARAMETER_NAME "%s_param_%u"

struct ir_parameter {
    enum ir_type type;  /* IR_PTR for a structure */
    const char *name;   /* in the source, or NULL */
    const char *c_type; /* as the source spells it, for kernels */
    const char *kind;   /* of docs/annotations.md, for kernels */
    bool is_restrict;
    /* A kernel's OpenCL pointer: IR_SHARED for `__local`, IR_CONSTANT for `__constant`. */
    enum ir_space points_to;
    /* A kernel's structure or vector. The parameter's value is its address, which may only be read. */
    uint32_t structure_bytes, structure_align;
};

/* Inline PTX. In `text`, %N names result N, or input N - result_count. A lone result is the instruction's own
 * value. */
struct ir_assembly {
    const char *text;
    const enum ir_type *result_types;
    uint32_t result_count;
    bool is_volatile;    /* stays where it is */
    bool touches_memory; /* may read or write anything */
    bool is_convergent;  /* involves other threads */
    bool reads_memory;   /* may fault, so it runs only where the source says */
    bool takes_immediates;
    bool names_space;         /* its mnemonic has a state space */
    int address_input;        /* the pointer in the brackets of a lone memory instruction, or -1 */
    uint32_t constant_inputs; /* a bit for each "n" input */
};

struct ir_value {
    enum ir_op op;
    enum ir_type type;
    uint32_t flags; /* enum ir_flag */
    uint32_t operand_count;
    struct ir_value **operands; /* read them with ir_operand() */
    union {
        uint64_t bits;
        uint32_t index;
        enum ir_condition condition;
        const char *text;
        struct ir_function *function;
        struct ir_variable *variable;
        const struct ir_assembly *assembly;
        struct {
            uint16_t align;       /* of a load's or store's address */
            uint8_t width;        /* elements of a vector load, whose IR_RESULTs give them; otherwise 0 */
            uint8_t memory_bytes; /* of an element, where the register is wider; otherwise 0 */
        };
    };
    enum ir_space space;  /* of a memory access, once the spaces are inferred */
    int32_t displacement; /* added to a memory access's address, once instructions are selected */
    struct ir_block *block;
    struct ir_value *previous, *next;
    struct ir_value *replacement;       /* set when the value has been replaced; uses follow it lazily */
    const struct ir_description *holds; /* the source variable that gets this value, or NULL */
    struct source_loc loc;
    uint32_t id;   /* unique in its function, and below value_count; 0 outside blocks */
    uint32_t uses; /* as of the last ir_count_uses() */
};

enum { IR_UNROLL_DEFAULT = 0, IR_UNROLL_NEVER = 1, IR_UNROLL_FULLY = INT32_MAX };

struct ir_block {
    struct ir_function *function;
    struct ir_value *first, *last;
    LIST(struct ir_block *) predecessors;
    struct ir_block *successors[2]; /* never the same twice */
    uint32_t successor_count;
    uint32_t unroll; /* on the block that a loop's back edges go to: IR_UNROLL_*, or a factor */
    /* From ir_analyse_flow(). */
    uint32_t index; /* in the function's list */
    struct ir_block *dominator;
    uint32_t tree_end;    /* the blocks that it dominates have the indices from its own to below this */
    struct ir_loop *loop; /* the innermost, from ir_find_loops() */
};

enum ir_inlining { IR_INLINE_DEFAULT, IR_INLINE_ALWAYS, IR_INLINE_NEVER };

struct ir_function {
    struct ir_module *module;
    const char *name;        /* in the PTX */
    const char *source_name; /* as in `reduce<float, 256>` */
    struct source_loc loc;
    enum ir_type return_type;
    LIST(struct ir_parameter) parameters;
    bool is_kernel;
    bool is_built_in; /* of a built-in header: always optimised, and its code takes the caller's line */
    enum ir_inlining inlining;
    uint32_t max_threads, min_blocks; /* __launch_bounds__, or 0 */
    uint32_t required_block[3];       /* reqd_work_group_size, or 0 */
    LIST(struct ir_block *) blocks;   /* the entry is first; none in an external function such as vprintf */
    LIST(struct ir_variable *) slots;
    struct ir_value *address;
    uint32_t value_count;
    uint32_t index; /* in the module's list */
};

struct ir_module {
    struct arena arena;
    LIST(struct ir_function *) functions;
    LIST(struct ir_variable *) variables;
    struct ir_value **constants; /* a hash table, so that equal constants are one value */
    uint32_t constant_count, constant_capacity;
    uint64_t value_count; /* of all that were ever made; a phi with many operands counts as several */
    bool is_opencl;
};

/* Of the values that a module has at one time, and of all that are made on the way. */
enum { IR_OPERATION_LIMIT = 1000 * 1000, IR_VALUE_LIMIT = 3 * IR_OPERATION_LIMIT };

/* Passes that multiply code then stop, perhaps halfway, and the module is refused. */
static inline bool ir_is_too_large(const struct ir_module *module)
{
    return module->value_count > IR_VALUE_LIMIT;
}

struct ir_module *ir_module_create(void);
void ir_module_destroy(struct ir_module *module);

/* These copy `name`. Any other string or array given to the module must outlive it. */
struct ir_function *ir_add_function(struct ir_module *module, const char *name, enum ir_type return_type);
struct ir_variable *ir_add_variable(struct ir_module *module, const char *name, enum ir_space space,
                                    uint64_t bytes, uint32_t align);
struct ir_variable *ir_add_slot(struct ir_function *function, uint64_t bytes, uint32_t align);
struct ir_block *ir_add_block(struct ir_function *function);

/* `bits` is cut to the type's width; for a floating type it is the encoding. */
struct ir_value *ir_number(struct ir_module *module, enum ir_type type, uint64_t bits);
struct ir_value *ir_real(struct ir_module *module, enum ir_type type, double number);
struct ir_value *ir_undefined(struct ir_module *module, enum ir_type type);
int64_t ir_signed_value(const struct ir_value *number);
double ir_real_value(const struct ir_value *number);

unsigned ir_type_bytes(enum ir_type type);
unsigned ir_type_bits(enum ir_type type);
enum ir_type ir_integer_type(unsigned bytes);
uint64_t ir_type_mask(enum ir_type type);
bool ir_op_is(enum ir_op op, enum ir_op_trait trait);

static inline bool ir_is_float(enum ir_type type)
{
    return type == IR_F32 || type == IR_F64;
}

static inline struct ir_value *ir_resolve(struct ir_value *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

static inline struct ir_value *ir_operand(const struct ir_value *value, unsigned index)
{
    return value->operands[index] = ir_resolve(value->operands[index]);
}

/* The type that a load reads or a store writes. */
static inline enum ir_type ir_accessed_type(const struct ir_value *access)
{
    return access->op == IR_LOAD ? access->type : ir_operand(access, 1)->type;
}

static inline bool ir_is_number(const struct ir_value *value, int64_t number)
{
    return value->op == IR_NUMBER && ir_signed_value(value) == number;
}

/* The body may remove the current instruction, or insert in front of it. */
#define FOR_EACH_INSTRUCTION(value, in_block)                       \
    for (struct ir_value *value = (in_block)->first, *next_##value; \
         value && (next_##value = value->next, true); value = next_##value)

#define FOR_EACH_PHI(phi, in_block)                             \
    for (struct ir_value *phi = (in_block)->first, *next_##phi; \
         phi && phi->op == IR_PHI && (next_##phi = phi->next, true); phi = next_##phi)

/* Over the blocks of a function or a loop, those that the body adds included. `break` acts as `continue`. */
#define FOR_EACH_BLOCK(block, owner)                                                \
    for (uint32_t at_##block = 0; at_##block < (owner)->blocks.count; at_##block++) \
        for (struct ir_block *block = (owner)->blocks.items[at_##block]; block; block = NULL)

/* Over the instructions of a function or a loop. */
#define FOR_EACH_VALUE(value, owner)         \
    FOR_EACH_BLOCK (block_of_##value, owner) \
        FOR_EACH_INSTRUCTION (value, block_of_##value)
