/* Semantics: what the parser calls to give each construct its meaning. Any of these may fail (front.h). */
#pragma once

#include "asm/cc/sema/front.h"

/* scope.c */
struct scope *scope_new(struct front *f, enum scope_kind kind, struct scope *parent);
/* The nearest scope that can own a declaration, or the nearest namespace. */
struct scope *scope_home(struct scope *scope);
struct scope *scope_namespace(struct scope *scope);
struct symbol *symbol_new(struct front *f, enum symbol_kind kind, struct name *name, struct source_loc loc);
struct symbol *scope_own(const struct scope *scope, const struct name *name);
/* Fails if the scope already has the name. */
struct symbol *scope_declare(struct front *f, struct scope *scope, enum symbol_kind kind, struct name *name,
                             struct source_loc loc);
void scope_insert(struct front *f, struct scope *scope, struct symbol *symbol);
/* As for `scope::name`. */
struct symbol *lookup_member(struct scope *scope, const struct name *name);
struct symbol *lookup_name(struct scope *scope, const struct name *name);
/* Only types, templates and namespaces, as before '::' or after `struct`. */
struct symbol *lookup_type(struct scope *scope, const struct name *name);
void collect_functions(struct front *f, struct scope *scope, const struct name *name, bool is_qualified,
                       function_list *functions);
/* Adds those from the namespaces of the arguments' types. */
void collect_associated_functions(struct front *f, const struct name *name, const expr_list *arguments,
                                  function_list *functions);
void function_list_add(struct front *f, function_list *functions, struct function *function);

/* describe.c */
const char *type_name(struct front *f, const struct type *type);
/* With typedefs resolved. */
const char *type_plain_name(struct front *f, const struct type *type);
/* As in `ns::reduce<float, 256>`. */
const char *function_name(struct front *f, const struct function *function);
const char *function_signature(struct front *f, const struct function *function);
const char *argument_types(struct front *f, const expr_list *arguments);

/* hints.c */
/* `scope` is the qualifier or the object's class, if there was one. */
void fail_undeclared(struct front *f, struct scope *scope, struct name *name, struct source_loc loc,
                     bool wants_type) NO_RETURN;
/* An earlier error in this function explains the name, so there is to be no other. */
void name_excuse(struct front *f, const struct name *name);
bool name_was_excused(const struct front *f, const struct name *name);
/* Obeys the attributes `unsupported` and `replaced_by`. */
void check_availability(struct front *f, const struct attributes *attributes, const struct name *name,
                        struct source_loc loc);

/* record.c */
struct record *record_new(struct front *f, struct name *name, struct source_loc loc, struct scope *parent);
struct field *record_add_field(struct front *f, struct record *record, struct name *name,
                               const struct type *type, struct source_loc loc);
void record_finish(struct front *f, struct record *record);
/* Keeps the latest error, for when the class is needed. */
void record_mark_broken(struct front *f, struct record *record);
/* How many steps up `base` is from `derived`, or -1. */
int record_base_distance(const struct record *derived, const struct record *base, uint64_t *offset);
/* Instantiates a class if need be. False if the type has no size. */
bool type_complete(struct front *f, const struct type *type, struct source_loc loc);
void type_require_complete(struct front *f, const struct type *type, struct source_loc loc);

/* expr.c: nodes, with constants folded and nothing checked */
struct expr *expr_new(struct front *f, enum expr_kind kind, const struct type *type, struct source_loc loc);
struct expr *expr_wrap(struct front *f, enum expr_kind kind, const struct type *type, struct expr *a);
struct expr *expr_copy(struct front *f, const struct expr *expr);
struct expr *expr_integer(struct front *f, const struct type *type, uint64_t value, struct source_loc loc);
struct expr *expr_constant(struct front *f, const struct type *type, struct value value,
                           struct source_loc loc);
struct expr *expr_variable(struct front *f, struct variable *variable, struct source_loc loc);
struct expr *expr_function(struct front *f, struct function *function, struct source_loc loc);
/* NULL unless the place is a bit-field. */
const struct field *expr_bit_field(const struct expr *place);
struct expr *expr_address(struct front *f, struct expr *place);
struct expr *expr_dereference(struct front *f, struct expr *pointer);
/* A place or call of reference type becomes the place that it refers to. */
struct expr *expr_follow_reference(struct front *f, struct expr *expr);
/* The expression itself if it is a place, or else a temporary that holds it. */
struct expr *expr_place(struct front *f, struct expr *expr);
struct expr *expr_part(struct front *f, struct expr *whole, const struct type *type, uint64_t offset);
struct expr *expr_field(struct front *f, struct expr *object, const struct field *field);
/* Of an array or vector. */
struct expr *expr_item(struct front *f, struct expr *sequence, uint64_t index);
struct expr *expr_convert(struct front *f, struct expr *value, const struct type *type);
struct expr *expr_binary(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                         struct source_loc loc);
struct expr *expr_unary(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc);
struct expr *expr_pair(struct front *f, enum expr_kind kind, const struct type *type, struct expr *a,
                       struct expr *b);
/* `first` may be NULL. */
struct expr *expr_comma(struct front *f, struct expr *first, struct expr *second);
/* A stand-in for `expr` that may be used many times within expr_let(). */
struct expr *expr_bind(struct front *f, struct expr *expr);
struct expr *expr_let(struct front *f, struct expr *bound, struct expr *body);
void aggregate_add(struct front *f, struct expr *aggregate, uint64_t offset, const struct field *field,
                   struct expr *value);
struct expr *expr_string(struct front *f, const char *bytes, size_t length, struct source_loc loc);
bool expr_is_string(const struct expr *expr);
expr_list expr_list_of(struct front *f, struct expr *first, struct expr *second);
struct stmt *stmt_new(struct front *f, enum stmt_kind kind, struct source_loc loc);
struct stmt *stmt_expression(struct front *f, struct expr *expr);

/* fold.c: arithmetic at compile time. False if the result is undefined. */
struct value value_of_constant(const struct expr *constant);
uint64_t fold_wrap(const struct type *type, uint64_t integer);
bool fold_convert(const struct type *from, const struct type *to, struct value *value);
void fold_unary(enum token_kind op, const struct type *type, struct value *value);
bool fold_binary(enum token_kind op, const struct type *type, struct value a, struct value b,
                 struct value *result);
bool operator_compares(enum token_kind op);

/* evaluate.c */
struct value evaluate_constant(struct front *f, struct expr *expr);
/* Converts an integer constant expression to a number. */
int64_t evaluate_integer(struct front *f, struct expr *expr);
bool is_constant_expression(struct front *f, struct expr *expr);
/* Sets `variable->initial`. With `runs_any_function`, functions need not be constexpr. */
void evaluate_initialiser(struct front *f, struct variable *variable, struct expr *value,
                          bool runs_any_function);

/* object.c */
struct object *object_new(struct arena *arena, uint64_t size);
struct value object_read(const struct object *object, uint64_t offset, const struct type *type);
void object_write(struct arena *arena, struct object *object, uint64_t offset, const struct type *type,
                  struct value value);
/* With `from` NULL the bytes are zeroed. */
void object_copy(struct arena *arena, struct object *to, uint64_t to_offset, const struct object *from,
                 uint64_t from_offset, uint64_t size);

/* conversion.c: how well an expression fits a type */
enum rank { RANK_EXACT, RANK_PROMOTION, RANK_CONVERSION, RANK_USER, RANK_LAX, RANK_ELLIPSIS, RANK_NONE };

struct conversion {
    enum rank rank;
    unsigned cost;    /* orders conversions of one rank */
    unsigned binding; /* orders two reference bindings; 0 for anything else */
    struct function *function;
};

struct conversion standard_conversion(struct front *f, struct expr *expr, const struct type *to);
struct conversion implicit_conversion(struct front *f, struct expr *expr, const struct type *to,
                                      bool allows_user);
/* By a constructor of `to` or a conversion function of the expression's class. */
struct conversion user_conversion(struct front *f, struct expr *expr, const struct type *to,
                                  bool allows_explicit);
/* Negative if `a` is better, 0 if neither is. */
int conversion_compare(struct conversion a, struct conversion b);
/* How many steps of inheritance lie between two types, or -1 if they are unrelated. */
int type_distance(struct front *f, const struct type *from, const struct type *to, struct source_loc loc);
bool reference_binds_directly(struct front *f, const struct expr *expr, const struct type *reference);
void collect_conversions(struct front *f, const struct record *record, function_list *functions);
bool is_null_constant(const struct expr *expr);

/* convert.c */
/* Gives a lone function its type, and refuses a braced list. */
struct expr *settle_expr(struct front *f, struct expr *expr);
struct expr *to_rvalue(struct front *f, struct expr *expr);
struct expr *discard_value(struct front *f, struct expr *expr);
struct expr *to_condition(struct front *f, struct expr *expr);
/* A value; a class goes through its conversion function, to `preferred` if it can. */
struct expr *scalar_operand(struct front *f, struct expr *expr, const struct type *preferred);
struct expr *convert_to_base(struct front *f, struct expr *object, const struct record *base);
/* To a scalar or vector type. */
struct expr *convert_implicitly(struct front *f, struct expr *expr, const struct type *to,
                                bool allows_explicit);
struct expr *apply_user_conversion(struct front *f, struct expr *expr, const struct type *to,
                                   struct function *function);
void fail_conversion(struct front *f, struct expr *expr, const struct type *to) NO_RETURN;
enum cast_style { CAST_C, CAST_STATIC, CAST_REINTERPRET };
struct expr *cast_value(struct front *f, enum cast_style style, const struct type *to, struct expr *expr,
                        struct source_loc loc);
struct expr *bit_cast(struct front *f, const struct type *to, struct expr *expr, struct source_loc loc);

/* initialise.c: each gives the value for a new object; for a reference, the address */
/* As in `T x = expr`. */
struct expr *initialise_from(struct front *f, const struct type *type, struct expr *expr);
/* As in `T x(arguments)`, or `T x{...}` if the one argument is a braced list. */
struct expr *initialise_directly(struct front *f, const struct type *type, const expr_list *arguments,
                                 struct source_loc loc);
/* As in `T x`; NULL if there is nothing to do. */
struct expr *initialise_by_default(struct front *f, const struct type *type, struct source_loc loc);
/* As in `T()`. */
struct expr *initialise_to_zero(struct front *f, const struct type *type, struct source_loc loc);
/* A value of the whole class, which only gives one member its default. */
struct expr *initialise_one_member(struct front *f, struct record *record, struct field *field,
                                   struct source_loc loc);
/* Copies an array or class without its own copy constructor. */
struct expr *copy_by_member(struct front *f, const struct type *type, struct expr *source);
struct expr *call_constructor(struct front *f, const struct type *type, struct function *constructor,
                              const expr_list *arguments, struct source_loc loc);

/* aggregate.c */
struct expr *initialise_aggregate(struct front *f, const struct type *type, struct expr *braces);
/* NULL unless `type` is an array of characters and `expr` a string literal. */
struct expr *initialise_from_string(struct front *f, const struct type *type, struct expr *expr);

/* overload.c */
bool function_runs_on_device(const struct function *function);

struct call_site {
    const struct overloads *overloads;
    struct expr *object;
    const expr_list *arguments;
    struct source_loc loc;
    bool is_operator; /* a member function takes the first argument as its object */
    bool excludes_explicit, excludes_user_conversions, excludes_elementwise;
    bool is_ambiguous; /* set by resolve_overloads */
};

/* The best function, or NULL. */
struct function *resolve_overloads(struct front *f, struct call_site *call);
void fail_overloads(struct front *f, const struct call_site *call) NO_RETURN;
/* The function of a set that has the given type; with NULL, the only function. NULL if there is none. */
struct function *select_overload(struct front *f, const struct expr *expr, const struct type *type);

/* format.c. In OpenCL this replaces the format among the arguments. */
void check_format(struct front *f, const struct function *function, const expr_list *arguments);

/* call.c */
/* resolve_overloads, with the looser rules of the math library. */
struct function *resolve_call(struct front *f, struct call_site *call);
struct expr *call_expression(struct front *f, struct expr *callee, const expr_list *arguments,
                             struct source_loc loc);
struct expr *call_function(struct front *f, struct function *function, struct expr *object,
                           const expr_list *arguments, struct source_loc loc);
struct expr *call_by_name(struct front *f, const char *name, const expr_list *arguments,
                          struct source_loc loc);
/* NULL if no overloaded operator fits. */
struct expr *call_operator(struct front *f, const char *spelling, const expr_list *operands,
                           struct source_loc loc);
/* Checks that device code may use the function, and deduces its return type. */
void function_use(struct front *f, struct function *function, struct source_loc loc);

/* operators.c */
struct expr *unary_operator(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc);
struct expr *binary_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                             struct source_loc loc);
/* Without looking for an overloaded one. */
struct expr *builtin_binary_operator(struct front *f, enum token_kind op, struct expr *left,
                                     struct expr *right, struct source_loc loc);
struct expr *conditional_operator(struct front *f, struct expr *test, struct expr *yes, struct expr *no,
                                  struct source_loc loc);
struct expr *subscript_operator(struct front *f, struct expr *a, struct expr *index, struct source_loc loc);
void fail_operands(struct front *f, enum token_kind op, const struct expr *a, const struct expr *b,
                   struct source_loc loc) NO_RETURN;

/* assign.c */
/* `op` is TOKEN_ASSIGN or a compound assignment. */
struct expr *assignment_operator(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                                 struct source_loc loc);
struct expr *increment_operator(struct front *f, enum token_kind op, struct expr *a, bool is_postfix,
                                struct source_loc loc);
void check_assignable(struct front *f, const struct expr *place, struct source_loc loc);
bool operator_assigns(enum token_kind op);

/* member.c: what names mean in expressions */
struct expr *symbol_expression(struct front *f, struct symbol *symbol, struct expr *object,
                               struct source_loc loc);
struct expr *overloads_expression(struct front *f, struct name *name, struct expr *object,
                                  struct source_loc loc);
/* The object before '.' or '->', complete and ready for a member to be looked up. */
struct expr *member_object(struct front *f, struct expr *expr, bool is_arrow, struct source_loc loc);
/* `*this`, as an object of `record` (any class if NULL); NULL if there is none. */
struct expr *implicit_object(struct front *f, const struct record *record, struct source_loc loc);
struct expr *argument_expression(struct front *f, const struct template_argument *argument,
                                 struct source_loc loc);

/* vector.c: OpenCL */
struct expr *vector_splat(struct front *f, const struct type *type, struct expr *scalar);
struct expr *vector_literal(struct front *f, const struct type *type, const expr_list *operands,
                            struct source_loc loc);
struct expr *vector_swizzle(struct front *f, struct expr *vector, const struct name *name,
                            struct source_loc loc);
struct expr *vector_read_swizzle(struct front *f, struct expr *swizzle);
struct expr *vector_assign_swizzle(struct front *f, struct expr *swizzle, struct expr *value);
struct expr *vector_unary(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc);
struct expr *vector_binary(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                           struct source_loc loc);
struct expr *vector_select(struct front *f, struct expr *test, struct expr *yes, struct expr *no,
                           struct source_loc loc);
/* Applies a scalar function to each element. NULL if the overloads have no such function. */
struct expr *vector_call(struct front *f, const struct overloads *overloads, const expr_list *arguments,
                         struct source_loc loc);

/* declare.c */
struct declared_storage {
    bool is_static, is_extern, is_device, is_shared, is_constant, is_managed, is_constexpr;
};

struct variable *variable_new(struct front *f, struct name *name, const struct type *type,
                              struct source_loc loc);
/* Whether its value is known at compile time, and is no address. */
bool variable_is_number(const struct variable *variable);
void variable_choose_storage(struct front *f, struct variable *variable,
                             const struct declared_storage *declared);
/* Returns the variable that the name stands for, which may be an earlier declaration's. */
struct variable *variable_declare(struct front *f, struct scope *scope, struct variable *variable);
/* `arguments` is NULL without an initialiser. Returns the statement for an automatic variable, or NULL. */
struct stmt *variable_define(struct front *f, struct variable *variable, const expr_list *arguments,
                             bool is_direct, bool is_constexpr);

/* function.c */
/* Returns the function that the name stands for, which may be an earlier declaration's. */
struct function *function_declare(struct front *f, struct function *function, bool is_qualified);
void function_merge_specifiers(struct function *function, const struct function *other);
void function_take_definition(struct function *function, const struct function *definition);
/* The function that a lambda without captures converts to; NULL for any other type. */
struct function *closure_function(struct front *f, const struct type *type);
void kernel_add(struct front *f, struct function *kernel);
/* Parses the body if that has not been done. False if there is none, or it has errors. */
bool function_define(struct front *f, struct function *function);
struct stmt *return_statement(struct front *f, struct expr *value, struct source_loc loc);

struct member_initialiser {
    const struct field *field; /* NULL to delegate to another constructor */
    struct expr *value;
};

typedef LIST(struct member_initialiser) member_initialiser_list;
/* Adds the statements that initialise a constructor's bases and members. */
void construct_members(struct front *f, const member_initialiser_list *written, struct stmt *block);

/* template.c */
/* Binds the parameters of `head` in a new scope. `arguments` has one entry for each, and gaps get their
 * defaults. */
struct scope *template_bind(struct front *f, const struct template_head *head, argument_list *arguments,
                            struct source_loc loc);
struct symbol *template_bind_one(struct front *f, struct name *name, const struct template_argument *argument,
                                 struct source_loc loc);
/* One entry for each parameter from the arguments as written. False if there are too many. */
bool template_arrange(struct front *f, const struct template_head *head, const argument_list *written,
                      argument_list *arranged);
/* The arguments with packs spread out. */
argument_list arguments_flatten(struct front *f, const argument_list *arguments);
/* The type or variable that `template<written>` names. */
struct symbol *template_apply(struct front *f, struct template *template, const argument_list *written,
                              struct source_loc loc);

void template_complete_record(struct front *f, struct record *record, struct source_loc loc);
/* NULL if substitution fails. */
struct function *template_function_instance(struct front *f, struct template *template,
                                            argument_list *arguments, struct source_loc loc);
/* Gives a template's instance, or a member of one, its body if the file has one. */
void template_find_body(struct front *f, struct function *function);
void template_define_outside_members(struct front *f, struct scope *scope);

/* deduce.c. The functions give NULL after leaving the reason in `f->muted`. */
struct function *deduce_from_call(struct front *f, struct function *pattern,
                                  const struct overloads *overloads, struct expr *const *arguments,
                                  uint32_t count, struct source_loc loc);
/* `type` is the function type wanted, or NULL. */
struct function *deduce_from_type(struct front *f, struct function *pattern, const argument_list *written,
                                  const struct type *type, struct source_loc loc);
/* Whether a pattern stands for all the remaining arguments. */
bool argument_expands(const struct template_argument *argument);
bool deduce_from_arguments(struct front *f, const struct template_head *head, const argument_list *actual,
                           argument_list *deduced);
const struct type *deduce_auto(struct front *f, const struct type *declared, struct expr *value);
const struct type *type_of_expression(struct front *f, struct expr *expr);
/* Whether `a` is at least as specialised as `b`. */
bool function_at_least_as_specialised(struct front *f, const struct function *a, const struct function *b,
                                      uint32_t count);

/* mangle.c */
const char *mangle_function(struct front *f, const struct function *function);
const char *mangle_variable(struct front *f, const struct variable *variable);
