/* A PTX module in memory: checked, with every name resolved and nested scopes flattened. */
#pragma once

#include "isa/diag.h"
#include "isa/list.h"
#include "isa/opcode.h"

enum operand_kind {
    OPERAND_NONE,
    OPERAND_REGISTER,
    OPERAND_IMMEDIATE,
    OPERAND_SPECIAL,
    OPERAND_VARIABLE, /* its address */
    OPERAND_FUNCTION, /* its address, or the target of a direct call */
    OPERAND_LABEL,
    OPERAND_SINK, /* _ */
};

/* What a source of a texture or surface instruction is for. */
enum image_role {
    IMAGE_ROLE_NONE, /* results, and the data of sust */
    IMAGE_ROLE_HANDLE,
    IMAGE_ROLE_SAMPLER,
    IMAGE_ROLE_LAYER,
    IMAGE_ROLE_COORDINATE,
    IMAGE_ROLE_LEVEL,
    IMAGE_ROLE_GRADIENT_X,
    IMAGE_ROLE_GRADIENT_Y,
    IMAGE_ROLE_OFFSET,
    IMAGE_ROLE_DEPTH_COMPARE,
    IMAGE_ROLE_PADDING, /* fills a vector up to four elements */
};

/* The signs written around an operand. */
enum punctuation {
    AFTER_BAR = 1 << 0,
    OPENS_BRACKET = 1 << 1,
    OPENS_BRACE = 1 << 2,
    CLOSES_BRACE = 1 << 3,
    CLOSES_BRACKET = 1 << 4,
};

/* The parts of a register that a video instruction takes: `.b31` is {8, 2, 0x31}. Zero if none is written. */
struct part_selector {
    uint8_t part_bits, count;
    uint16_t digits;
};

struct operand {
    enum operand_kind kind;
    enum ptx_type type;  /* what the instruction reads or writes it as; a register may be wider */
    uint8_t position;    /* which comma-separated operand it is part of */
    bool negated;        /* !p, or -a in vmad */
    bool is_address;     /* the base of [base+offset] */
    uint8_t punctuation; /* enum punctuation */
    uint8_t role;        /* enum image_role */
    struct part_selector selector;
    union {
        uint32_t reg;  /* index in function.registers */
        uint64_t bits; /* already converted to `type`, and zero-extended */
        enum special_register special;
        const struct variable *variable;
        const struct function *function;
        uint32_t label; /* index in function.labels */
    };
    int64_t offset; /* bytes added to an address or a variable */
};

/* A place in the CUDA or OpenCL source, from .loc. Line 0 means none. */
struct origin {
    uint32_t file, line, column;
    const struct origin *inlined_at;
};

/* Operands are one flat array in written order, those that are written first. The elements of a vector and
 * both halves of `d|p` are operands of their own. A call has its results, its target, then its arguments;
 * brx.idx has its index, then each label of its list. */
struct instruction {
    enum opcode opcode;
    enum ptx_type types[3]; /* in written order */
    enum space space;       /* for cp.async, the source's */
    enum rounding rounding;
    enum comparison comparison;
    enum combiner combiner;
    enum mode mode;
    enum memory_order order;
    enum memory_scope scope;
    enum cache_operator cache;
    enum geometry geometry;
    enum image_query query;
    uint32_t flags;        /* enum instruction_flag */
    uint32_t vector_count; /* 1 without .v2, .v4 or .v8 */

    struct operand guard; /* OPERAND_NONE if there is none */
    struct operand *operands;
    uint32_t operand_count, dest_count;

    const struct opcode_form *form; /* NULL for OP_UNSUPPORTED */
    const char *mnemonic;           /* with its modifiers, as written; for OP_UNSUPPORTED, the operands too */
    const char *list_name;          /* of brx.idx's labels, or of an indirect call's prototype */
    const char *unsupported;        /* OP_UNSUPPORTED: the instruction or register that is not modelled */
    struct source_loc loc;          /* in the PTX */
    struct origin origin;
};

/* A `//@ KIND FIELD...` comment (docs/annotations.md). */
struct annotation {
    const char *kind;
    LIST(const char *) fields;
    uint32_t instruction; /* in a function: the index of the instruction that follows */
};

/* An address inside an initialiser. */
struct relocation {
    uint64_t offset; /* in the initialised variable */
    uint32_t bytes;
    uint32_t shift_bytes; /* 0xFF00(name) takes one byte, shifted by 1 */
    bool is_generic;
    struct operand target; /* a variable with an offset, or a function */
};

/* `filter_mode = linear` in the initialiser of a .texref, .samplerref or .surfref. */
struct opaque_field {
    const char *name, *value;
};

enum linkage { LINKAGE_INTERNAL, LINKAGE_VISIBLE, LINKAGE_EXTERN, LINKAGE_WEAK, LINKAGE_COMMON };

extern const char *const linkage_directives[LINKAGE_COMMON + 1];

struct variable {
    const char *name;
    const char *source_name; /* from an annotation, or demangled; never NULL */
    const struct annotation *annotation;
    uint32_t id; /* unique in the module, below module.variable_count */
    enum space space;
    enum linkage linkage;
    enum ptx_type type;
    uint64_t bytes; /* 0 for `name[]` */
    uint32_t alignment;
    enum space pointer_space; /* of a parameter with .ptr */
    bool is_managed, is_array;
    uint32_t pointer_alignment;   /* of a parameter with .ptr, else 0 */
    const struct function *owner; /* NULL at module scope */
    const uint8_t *initial;       /* the first `initial_bytes`; the rest is zero */
    uint64_t initial_bytes;
    LIST(struct relocation) relocations;
    LIST(struct opaque_field) opaque_fields;
    struct source_loc loc;
};

struct virtual_register {
    const char *name;
    enum ptx_type type;
};

struct label {
    const char *name;
    uint32_t instruction; /* may equal the instruction count */
};

struct pragma {
    const char *text;
    uint32_t instruction; /* the one that follows */
};

struct function {
    const char *name;
    const char *source_name; /* as in `reduce<float, 256>`; never NULL */
    uint32_t index;          /* in module.functions */
    enum linkage linkage;
    bool is_kernel, is_defined;
    const struct function *alias_of;          /* operands name that function, never this one */
    uint32_t cluster_blocks[3];               /* .reqnctapercluster; 0 if absent */
    LIST(struct operand) parameters, results; /* variables in .param space, or registers */
    LIST(struct variable *) variables;        /* declared in the body, in any scope */
    LIST(struct virtual_register) registers;  /* only those that are used */
    LIST(struct label) labels;
    LIST(struct instruction) instructions;
    LIST(struct pragma) pragmas;
    LIST(struct annotation) annotations;
    uint32_t max_threads[3], required_threads[3]; /* .maxntid and .reqntid; 0 if absent */
    uint32_t min_blocks_per_sm, max_registers;
    struct source_loc loc;
};

struct origin_file {
    uint32_t number;
    const char *name;
};

struct module {
    struct arena arena;
    struct source_file source;    /* the module's own copy of the PTX */
    const char *version, *target; /* as in "8.0" and "sm_90, texmode_independent" */
    uint32_t address_bits;
    LIST(struct annotation) annotations; /* at module scope */
    LIST(struct function *) functions;
    LIST(struct variable *) variables; /* at module scope */
    uint32_t variable_count;           /* in all scopes, parameters included */
    LIST(struct origin_file) files;
};

void module_free(struct module *module);
/* NULL if no .file has this number. */
const char *module_file_name(const struct module *module, uint32_t number);

bool module_is_older_than(const struct module *module, unsigned major, unsigned minor);

/* The size of a parameter, a result or an argument. */
static inline uint64_t operand_passed_bytes(const struct operand *operand)
{
    return operand->kind == OPERAND_VARIABLE ? operand->variable->bytes : type_bytes(operand->type);
}

/* The first compute capability that had the instruction, times 10. */
unsigned instruction_first_capability(const struct instruction *instruction);

/* isa/printer.c */
void module_print(const struct module *module, struct text *text);
/* One line without indentation or line break. */
void instruction_print(const struct function *function, const struct instruction *instruction,
                       struct text *text);
