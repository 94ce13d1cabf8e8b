/* The typed tree: scopes and what they declare, expressions and statements. Every conversion is explicit,
 * references are pointers, and operators on classes and vectors have become calls and scalar operations. */
#pragma once

#include "asm/cc/sema/type.h"

typedef LIST(struct expr *) expr_list;
typedef LIST(struct stmt *) stmt_list;
typedef LIST(struct function *) function_list;
typedef LIST(struct variable *) variable_list;

/* An error in code that may belong to the host. It is shown only if device code needs that code. */
struct problem {
    struct source_loc loc;
    const char *message;
    bool was_shown;
    bool is_unknown_name; /* as is to be expected of host code */
};

struct attributes {
    uint32_t align;
    uint32_t max_threads, min_blocks, required_block[3];
    bool is_packed, is_elementwise, gives_mask, always_inline, never_inline;
    const char *link_name, *special_register, *replaced_by, *unsupported, *annotation;
};

enum scope_kind {
    SCOPE_NAMESPACE,
    SCOPE_RECORD,
    SCOPE_ENUM,
    SCOPE_TEMPLATE, /* binds template parameters, or one element of each pack being expanded */
    SCOPE_BLOCK,
    SCOPE_VIEW, /* shows another scope, for a member that is defined outside it */
};

struct scope {
    enum scope_kind kind;
    struct front *front;
    struct scope *parent;
    struct name *name; /* of a namespace */
    struct name_table symbols;
    LIST(struct scope *) used; /* by `using namespace` */
    struct record *record;
    struct scope *viewed;
    bool is_builtin, has_packs, is_being_searched;
};

enum symbol_kind {
    SYMBOL_TYPE,
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_FUNCTIONS,
    SYMBOL_EXPRESSION,      /* an enumerator, a template's value, a structured binding */
    SYMBOL_DEPENDENT_VALUE, /* in a pattern */
    SYMBOL_NAMESPACE,
    SYMBOL_TEMPLATE,
    SYMBOL_PACK,
};

struct symbol {
    enum symbol_kind kind;
    struct name *name;
    struct source_loc loc;
    struct scope *scope;
    bool is_tag;
    struct symbol *hidden_tag; /* `struct x` behind a variable or function x */
    struct symbol *pack;       /* that this is the current element of */
    union {
        const struct type *type;
        struct variable *variable;
        const struct field *field;
        function_list functions;
        struct expr *expr;
        const struct template_parameter *parameter; /* NULL if nothing can be deduced */
        struct scope *members;
        struct template *template;
        LIST(struct symbol *) elements;
    };
};

/* A data member or a base class. */
struct field {
    struct name *name;
    struct source_loc loc;
    const struct type *type;
    uint64_t offset;
    uint32_t align;
    uint8_t bit_offset, bit_width;
    bool is_bit_field, is_base, is_mutable, is_packed;
    const struct token *initialiser; /* its '=' or '{' */
    struct function *initialising_function;
};

enum record_state { RECORD_DECLARED, RECORD_BEING_DEFINED, RECORD_COMPLETE };

struct record {
    struct name *name;
    struct source_loc loc;
    const struct type *type;
    struct scope *members;
    struct function *local_to;
    enum record_state state;
    struct problem *problem;
    struct attributes attributes;
    uint32_t number;     /* tells unnamed ones apart */
    uint32_t base_count; /* direct or not */
    uint8_t packing;
    bool is_union, is_closure, has_private_fields, inherits_constructors;

    LIST(struct field *) fields; /* the bases first */
    function_list constructors, conversions;
    struct function *destructor, *implicit_constructor;
    struct function *plain_function; /* that a closure converts to */
    uint64_t size, data_size;        /* the second leaves out padding that a derived class may use */
    uint32_t align;
    bool is_empty, has_constructors, has_copy_constructor, has_copy_assignment;
    bool needs_construction, needs_destruction, copies_by_member, assigns_by_member;

    struct template *template; /* that this is an instance of */
    argument_list arguments;
    const struct template_head *head; /* the primary template or the specialisation that defines it */
    argument_list bound;              /* to that head's parameters */
    uint32_t members_defined;         /* how many of the template's outside members have been read for it */
};

struct enumeration {
    struct name *name;
    const struct type *underlying;
    struct scope *members;
    uint32_t number;
    bool is_scoped;
};

/* The bytes of an object that is known at compile time. */
struct object {
    uint8_t *bytes; /* NULL if it cannot be read at compile time */
    uint64_t size;
    struct variable *variable; /* if it has a fixed address */
    LIST(struct stored_pointer) pointers;
    bool is_writable;
};

/* A scalar that is known at compile time. A pointer is `object` or `function`, plus `integer` bytes. */
struct value {
    uint64_t integer; /* extended to 64 bits as its type demands */
    double real;
    struct object *object;
    struct function *function;
};

struct stored_pointer {
    uint64_t offset;
    struct value value;
};

enum storage { STORAGE_AUTOMATIC, STORAGE_HOST, STORAGE_GLOBAL, STORAGE_SHARED, STORAGE_CONSTANT };

struct variable {
    struct name *name; /* NULL for a hidden one */
    struct source_loc loc;
    const struct type *type;
    struct scope *scope;
    struct function *owner;
    enum storage storage;
    struct attributes attributes;
    bool is_extern, is_managed, is_defined;
    bool is_constant; /* it never differs from `initial` */
    struct object *initial, *address_only;
    const struct token *default_argument; /* of a parameter */
    struct scope *default_scope;
    struct ir_value *address; /* set by lowering */
};

enum function_role { ROLE_ORDINARY, ROLE_CONSTRUCTOR, ROLE_DESTRUCTOR, ROLE_CONVERSION };
enum body_state { BODY_UNREAD, BODY_BEING_READ, BODY_READY, BODY_BROKEN };

struct function {
    struct name *name;
    struct source_loc loc;
    const struct type *type;
    variable_list parameters;
    struct scope *home;   /* the namespace or class that it belongs to */
    struct scope *scope;  /* of its parameters */
    struct record *owner; /* NULL unless it has a `this` */
    struct variable *self;
    enum function_role role;
    const struct field *only_field; /* of a constructor that runs one member's initialiser */
    unsigned self_qualifiers;
    enum type_kind self_reference; /* for a `&` or `&&` after the parameters, or TYPE_VOID */
    struct attributes attributes;
    bool is_kernel, is_device, is_host, is_builtin, is_constexpr, is_explicit, is_deleted, is_defaulted,
        is_extern_c;
    bool returns_decltype_auto, has_return;

    struct template *template;    /* if this is a template, and `type` a pattern */
    struct template *instance_of; /* if this is an instance */
    argument_list arguments;
    const struct instantiation *first_use;
    const char *requested_as; /* how the caller spelt a kernel, perhaps without default arguments */

    const struct token *declared_at;
    const struct token *body_tokens; /* its '{', or the ':' of a constructor */
    enum body_state state;
    struct stmt *body;
    struct name_table labels;
    stmt_list gotos;
    struct ir_function *lowered; /* as a callee */
};

struct template_parameter {
    enum argument_kind kind;
    struct name *name;
    uint32_t index;
    bool is_pack;
    const struct token *declaration, *default_argument;
};

/* `template <...>` and the tokens after it. */
struct template_head {
    LIST(struct template_parameter *) parameters;
    struct scope *scope;
    const struct token *tokens;
    argument_list pattern;              /* of a specialisation */
    const struct token *pattern_tokens; /* its '<' */
};

enum template_kind { TEMPLATE_CLASS, TEMPLATE_FUNCTION, TEMPLATE_ALIAS, TEMPLATE_VARIABLE, TEMPLATE_LAMBDA };

struct template_instance {
    argument_list arguments;
    uint64_t hash;
    struct template_instance *next; /* with the same hash */
    union {
        struct record *record;
        struct function *function;
        struct variable *variable;
    };
};

struct template
{
    enum template_kind kind;
    struct name *name;
    struct source_loc loc;
    struct template_head *head;       /* of its first declaration */
    struct template_head *definition; /* NULL until there is one */
    LIST(struct template_head *) specialisations, outside_members;
    struct name_table instances; /* by the hash of their arguments */
    struct function *pattern;
    struct problem *problem; /* of a specialisation that might have been chosen */
};

enum expr_kind {
    /* Places. */
    EXPR_VARIABLE,
    EXPR_FUNCTION,
    EXPR_DEREFERENCE,
    EXPR_MEMBER,    /* of the place a, at `offset` */
    EXPR_TEMPORARY, /* holds the value a */
    /* Values. */
    EXPR_CONSTANT,
    EXPR_LOAD,
    EXPR_ADDRESS,
    EXPR_ELEMENT, /* the pointer a plus b elements */
    EXPR_UNARY,
    EXPR_BINARY, /* both operands have one type, but for a shift's count */
    EXPR_AND,
    EXPR_OR,
    EXPR_CONVERT,
    EXPR_BIT_CAST,
    EXPR_CALL,       /* of the pointer a. A constructor's call has its class as type. */
    EXPR_AGGREGATE,  /* fills an array, vector or class from `parts` */
    EXPR_INITIALISE, /* makes the value b in the place a */
    EXPR_DESTROY,
    EXPR_STATEMENTS, /* runs `statements`, then gives a */
    /* Either. */
    EXPR_ASSIGN,
    EXPR_CONDITIONAL,
    EXPR_COMMA,
    EXPR_LET, /* works out a once, for the EXPR_BOUND `bound` in b */
    EXPR_BOUND,
    /* These wait for their context to give them a meaning, and are gone from a finished tree. */
    EXPR_OVERLOADS, /* a is the object, if there is one */
    EXPR_BRACES,
    EXPR_DESIGNATED, /* .name = a, or [offset] = a */
    EXPR_SWIZZLE,
};

struct aggregate_part {
    uint64_t offset;
    uint64_t repeat; /* for this many elements */
    const struct field *field;
    struct expr *value;
};

struct overloads {
    struct name *name;
    function_list functions;
    argument_list arguments;
    bool has_arguments, searches_arguments;
};

struct expr {
    enum expr_kind kind;
    enum token_kind op;
    const struct type *type;
    struct source_loc loc;
    bool is_place;
    bool is_expiring;                 /* a place that may be moved from */
    bool is_extended;                 /* a temporary that lives as long as a reference to it */
    bool zeroes_first;                /* an aggregate whose parts leave gaps */
    const struct type *declared_type; /* of the name or member, for decltype */
    struct expr *a, *b, *c;
    union {
        struct {
            uint64_t integer;
            double real;
        };
        struct {
            uint64_t offset;
            union {
                const struct field *field;
                struct name *designator;
            };
        };
        struct variable *variable;
        struct function *function;
        expr_list operands;
        LIST(struct aggregate_part) parts;
        struct stmt *statements;
        struct expr *bound;
        struct overloads *overloads;
        uint8_t lanes[16];
        struct bound_result *lowered;
    };
};

enum stmt_kind {
    STMT_BLOCK,
    STMT_EXPRESSION,
    STMT_DECLARATION, /* of `variable`, with `value` if it is initialised */
    STMT_IF,
    STMT_LOOP,
    STMT_SWITCH,
    STMT_LABEL, /* a case too */
    STMT_GOTO,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_ASM,
};

enum { UNROLL_FULLY = INT32_MAX };

struct asm_operand {
    const char *constraint;
    struct expr *expr;
};

struct assembly {
    const char *text;
    LIST(struct asm_operand) operands; /* the outputs first, as places */
    bool is_volatile, clobbers_memory, is_basic;
};

struct stmt {
    enum stmt_kind kind;
    struct source_loc loc;
    struct expr *value, *step;
    struct stmt *body, *otherwise; /* a switch's `otherwise` is its default label */
    stmt_list children;            /* of a block; a switch's case labels */
    struct source_loc end_loc;     /* of a block */
    bool tests_last;
    uint32_t unroll;
    union {
        struct variable *variable;
        struct name *label;
        struct assembly *assembly;
    };
    struct ir_block *block; /* of a label, set by lowering */
};
