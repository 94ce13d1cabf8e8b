/* The parser, by recursive descent. It reads at `f->context.at` and calls semantics as it goes, since C++
 * cannot be parsed without knowing what each name is. */
#pragma once

#include "asm/cc/sema/replay.h"

static inline enum token_kind peek(const struct front *f)
{
    return f->context.at->kind;
}

/* The kind of the token after the next one. */
static inline enum token_kind peek_second(const struct front *f)
{
    return peek(f) == TOKEN_END ? TOKEN_END : f->context.at[1].kind;
}

static inline struct source_loc here(const struct front *f)
{
    return f->context.at->loc;
}

static inline const struct token *advance(struct front *f)
{
    return peek(f) == TOKEN_END ? f->context.at : f->context.at++;
}

static inline bool accept_token(struct front *f, enum token_kind kind)
{
    return peek(f) == kind && advance(f);
}

/* cursor.c */
const struct token *expect_token(struct front *f, enum token_kind kind);
struct name *expect_identifier(struct front *f);
/* A ';' that is missing at the end of a line is reported, and then taken as read. */
void expect_semicolon(struct front *f);
void fail_expected(struct front *f, const char *what) NO_RETURN;
/* Expects an opening bracket that has a partner, and returns the partner. */
const struct token *skip_group(struct front *f, enum token_kind opening);
/* One or more adjacent string literals. */
const char *parse_string(struct front *f, size_t *length);
/* The token after the '>' that matches a '<', or NULL. */
const struct token *after_angles(const struct token *less);
/* Past a group, a template's name and arguments, or one token. */
const struct token *after_item(const struct token *at);
/* The ',' or the closing token that ends an element of a list. */
const struct token *element_end(const struct token *at, bool in_angles);
bool tokens_are_dependent(struct front *f, const struct token *at, const struct token *end);

/* pack.c */
/* An element of a list, to be parsed once for each element of the packs that it expands, or else once. */
struct expansion {
    const struct token *start, *after;
    struct scope *outer;
    LIST(struct symbol *) packs;
    uint32_t next, count;
};

/* For an element that may end in '...'. */
struct expansion expansion_of_element(struct front *f, bool in_angles);
/* For the tokens up to `end`; parsing goes on at `after`. */
struct expansion expansion_of_tokens(struct front *f, const struct token *end, const struct token *after);
/* Readies the parser for the next round. False after the last. */
bool expansion_next(struct front *f, struct expansion *expansion);
/* NULL unless the '(' that comes next opens a fold expression. */
struct expr *parse_fold(struct front *f);

/* name.c */
struct qualified_name {
    struct scope *qualifier;
    struct name *name;
    struct source_loc loc;
    struct symbol *symbol; /* NULL if nothing has the name */
    enum function_role role;
    const struct type *conversion_type;
    const struct token *argument_tokens; /* its '<', if it has template arguments */
    argument_list arguments;
    bool is_dependent;
};

bool starts_name(const struct token *token);
/* `object` is the class of the object before a '.', or NULL. */
struct qualified_name parse_name(struct front *f, struct scope *object);
/* A name that is being declared: its template arguments are not applied. */
struct qualified_name parse_declared_name(struct front *f);
/* Leaves the parser where it is. */
const struct qualified_name *peek_name(struct front *f, const struct token **end);
/* Whether a type's specifiers come next. */
bool starts_type(struct front *f);
/* The same, but not for a cast such as `float(x)`. */
bool starts_type_id(struct front *f);

/* specifiers.c */
struct specifiers {
    const struct type *type; /* NULL before a constructor, destructor or conversion function */
    struct declared_storage storage;
    struct attributes attributes;
    bool is_typedef, is_friend, is_explicit, is_mutable, is_kernel, is_host, is_extern_c, is_decltype_auto;
};

struct specifiers parse_specifiers(struct front *f);
unsigned parse_qualifiers(struct front *f);
/* Specifiers that must name a type. */
struct specifiers parse_type_specifiers(struct front *f);
const struct type *parse_decltype(struct front *f);
/* The name of the template parameter that a generic lambda's `auto` stands for. */
struct name *invented_name(struct front *f, const struct token *auto_token);

/* attributes.c */
bool starts_attribute(const struct token *token);
void parse_attributes(struct front *f, struct attributes *attributes);
/* The operand of `#pragma unroll` or opencl_unroll_hint, if one comes next; 0 otherwise. */
uint32_t parse_unroll_hint(struct front *f);

/* declarator.c */
enum declarator_kind { DECLARATOR_NAMED, DECLARATOR_ABSTRACT, DECLARATOR_PARAMETER };

struct declarator {
    enum declarator_kind kind;
    const struct specifiers *specifiers;
    struct qualified_name name; /* its `name` is NULL if there is none */
    const struct type *type;
    struct attributes attributes;
    struct scope *scope; /* for its initialiser */
    bool is_pack;
    /* Of a function. */
    variable_list parameters;
    struct scope *parameter_scope;
    unsigned self_qualifiers;
    enum type_kind self_reference;
    bool returns_decltype_auto, is_mutable;
};

struct declarator parse_declarator(struct front *f, const struct specifiers *specifiers,
                                   enum declarator_kind kind);
const struct type *parse_pointers(struct front *f, const struct type *type);
/* From the '(' to the trailing return type. */
const struct type *parse_function_suffix(struct front *f, struct declarator *declarator,
                                         const struct type *result);
const struct type *parse_type(struct front *f);

/* declaration.c */
/* Statements for automatic variables go to `block`. */
void parse_declaration(struct front *f, struct stmt *block);
/* Up to the '}' or the end of the file. */
void parse_declarations(struct front *f);
/* The function that a declarator describes, with its body skipped. It is not yet in any scope. */
struct function *parse_function_rest(struct front *f, const struct declarator *declarator);
/* Declares a local variable or a structured binding. With `value` NULL, its initialiser comes next. */
struct variable *parse_local_variable(struct front *f, struct stmt *block, struct expr *value);
struct variable *declare_hidden(struct front *f, struct stmt *block, const struct type *type,
                                struct expr *value);

/* namespace.c */
void parse_namespace(struct front *f);
void parse_using(struct front *f);
void parse_static_assert(struct front *f);
void parse_linkage(struct front *f);
void declare_type_name(struct front *f, struct name *name, const struct type *type, struct source_loc loc);

/* class.c */
const struct type *parse_class_specifier(struct front *f);
const struct type *parse_enum_specifier(struct front *f);
void parse_field(struct front *f, const struct declarator *declarator);

/* template_declaration.c */
void parse_template_declaration(struct front *f);
/* Adds a parameter, and binds it to a placeholder in the current scope. */
struct template_parameter *declare_template_parameter(struct front *f, struct template_head *head,
                                                      enum argument_kind kind, struct name *name,
                                                      bool is_pack);
/* The instance of a function template that a name and a type (or NULL) pick out. */
struct function *find_function_instance(struct front *f, const struct qualified_name *name,
                                        const struct type *type);

/* host_code.c */
/* The token after the declaration that starts at `at`, found from its brackets alone. */
const struct token *declaration_end(const struct token *at);
/* Parses one declaration. If that fails, passes over it, in silence if it may be the host's. */
void parse_declaration_or_skip(struct front *f);
bool check_braces(struct front *f, const struct token *tokens);

/* launches.c */
/* Instantiates the kernel templates that host code launches with explicit arguments. */
void scan_launches(struct front *f, const struct token *tokens);
/* Those that the options name, as in reduce<float, 256>. */
void request_kernels(struct front *f);
/* Says how each kernel template could be named. */
void note_kernel_templates(struct front *f);

/* expression.c */
struct expr *parse_expression(struct front *f);
/* An assignment expression, or a braced list. */
struct expr *parse_assignment(struct front *f);
struct expr *parse_conditional(struct front *f);
struct expr *parse_unary(struct front *f);
struct expr *parse_postfix(struct front *f, struct expr *expr);
/* '(' expressions ')' */
expr_list parse_arguments(struct front *f);
struct expr *parse_braces(struct front *f);
int64_t parse_integer_constant(struct front *f);
/* The operand of sizeof. */
const struct type *parse_measured_type(struct front *f);
struct expr *member_expression(struct front *f, struct expr *object, const struct qualified_name *name);

/* primary.c */
struct expr *parse_primary(struct front *f);
struct expr *name_expression(struct front *f, const struct qualified_name *name);

/* builtin.c */
/* For a name that nothing declares. NULL if it is not one of the compiler's own. */
struct expr *parse_builtin(struct front *f, const struct qualified_name *name);
struct expr *parse_new(struct front *f);
struct expr *parse_delete(struct front *f);

/* lambda.c */
struct expr *parse_lambda(struct front *f);
struct function *parse_lambda_function(struct front *f, struct record *closure);

/* statement.c */
/* A block and its scope. */
struct stmt *open_block(struct front *f);
struct stmt *close_block(struct front *f, struct stmt *block);
struct stmt *parse_block(struct front *f);
/* The body of an `if` or a loop, in a scope of its own. */
struct stmt *parse_substatement(struct front *f);
/* An expression, or a declaration whose statement goes to `block`. */
struct expr *parse_condition(struct front *f, struct stmt *block);
/* The first clause of `for (...;` or `if (...;`, with its ';'. */
void parse_simple_statement(struct front *f, struct stmt *block);

/* loop.c */
struct stmt *parse_loop(struct front *f, uint32_t unroll);

/* asm.c */
struct stmt *parse_asm(struct front *f);
