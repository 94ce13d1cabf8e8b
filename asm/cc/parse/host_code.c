/* Passes over host code. We never see the system's headers, so a declaration without a device keyword is
 * tried in silence; if it fails, its error is kept under its names, to be shown should device code use one.
 */
#include "asm/cc/parse/parser.h"

const struct token *declaration_end(const struct token *at)
{
    bool has_parameters = false, has_initialiser = false;
    for (bool is_first = true;; is_first = false, at = token_after(at)) {
        if (at->kind == TOKEN_TEMPLATE && at[1].kind == TOKEN_LESS && after_angles(at + 1))
            at = after_angles(at + 1) - 1;
        else if (at->kind == TOKEN_ATTRIBUTE || at->kind == TOKEN_ALIGNAS || at->kind == TOKEN_DECLTYPE ||
                 at->kind == TOKEN_OPERATOR)
            at += at[1].kind != TOKEN_END && at[1].kind != TOKEN_RIGHT_BRACE;
        else if (at->kind == TOKEN_SEMICOLON)
            return at + 1;
        else if (at->kind == TOKEN_END || (at->kind == TOKEN_RIGHT_BRACE && !is_first))
            return at;
        else if (at->kind == TOKEN_LEFT_PAREN)
            has_parameters = true;
        else if (at->kind == TOKEN_ASSIGN)
            has_initialiser = true;
        else if (at->kind == TOKEN_LEFT_BRACE && has_parameters && !has_initialiser &&
                 token_after(at)->kind != TOKEN_COMMA && token_after(at)->kind != TOKEN_LEFT_BRACE)
            return token_after(at);
    }
}

/* A function for both sides may mention host types, and is left alone unless device code calls it. */
static bool is_device_declaration(const struct token *at, const struct token *end)
{
    bool has_keyword = false;
    for (; at < end; at = token_after(at)) {
        if (at->kind == TOKEN_HOST)
            return false;
        has_keyword |= at->kind >= TOKEN_KERNEL && at->kind <= TOKEN_MANAGED;
    }
    return has_keyword;
}

static bool opens_scope(const struct token *at)
{
    if (at->kind == TOKEN_EXTERN)
        return at[1].kind == TOKEN_STRING && at[2].kind == TOKEN_LEFT_BRACE;
    at += at->kind == TOKEN_INLINE;
    return at->kind == TOKEN_NAMESPACE && (at[1].kind != TOKEN_IDENTIFIER || at[2].kind != TOKEN_ASSIGN);
}

static bool may_be_declared(const struct token *name)
{
    enum token_kind next = name[1].kind;
    return token_opens(name + 1) || next == TOKEN_ASSIGN || next == TOKEN_SEMICOLON || next == TOKEN_COMMA ||
           next == TOKEN_COLON;
}

static void keep_problem(struct front *f, const struct token *at, const struct token *end)
{
    struct problem *problem = arena_copy(f->arena, &f->muted, sizeof f->muted);
    bool is_enum = at->kind == TOKEN_ENUM, in_initialiser = false;
    for (; at < end; at = is_enum ? at + 1 : after_item(at)) {
        if (at->kind == TOKEN_IDENTIFIER && !in_initialiser && may_be_declared(at))
            name_table_put(&f->skipped, f->arena, at->name->text, at->name->length, problem);
        in_initialiser = at->kind == TOKEN_ASSIGN || (in_initialiser && at->kind != TOKEN_COMMA);
    }
}

/* Whether a member that did not compile may take up room in its class. */
static bool affects_layout(const struct token *at, const struct token *end)
{
    bool is_function = false;
    for (; at < end && at->kind != TOKEN_ASSIGN; at = token_after(at)) {
        enum token_kind kind = at->kind;
        if (kind == TOKEN_VIRTUAL)
            return true;
        if (kind == TOKEN_TYPEDEF || kind == TOKEN_USING || kind == TOKEN_STATIC || kind == TOKEN_FRIEND ||
            kind == TOKEN_TEMPLATE || kind == TOKEN_STATIC_ASSERT || kind == TOKEN_OPERATOR)
            return false;
        if (kind == TOKEN_LEFT_PAREN && (at[1].kind == TOKEN_STAR || token_after(at)->kind == TOKEN_GREATER))
            return true;
        is_function |= kind == TOKEN_LEFT_PAREN && at[-1].kind == TOKEN_IDENTIFIER;
    }
    return !is_function;
}

static bool is_builtin_variable(const struct token *token)
{
    return (name_is(token->name, "threadIdx") || name_is(token->name, "blockIdx")) &&
           token[1].kind == TOKEN_DOT && token[-1].kind != TOKEN_DOT && token[-1].kind != TOKEN_ARROW;
}

/* A function that uses threadIdx but has no qualifier was meant for the device. */
static void check_forgotten_qualifier(struct front *f, const struct token *at, const struct token *end)
{
    for (const struct token *token = at; token < end; token++)
        if ((token->kind >= TOKEN_KERNEL && token->kind <= TOKEN_HOST) || token->kind == TOKEN_CONSTEXPR ||
            token->kind == TOKEN_TEMPLATE)
            return;
    const struct token *use = at + 1;
    while (use < end && !is_builtin_variable(use))
        use++;
    if (use >= end || end[-1].kind != TOKEN_RIGHT_BRACE)
        return;
    for (const struct token *token = at; token < use; token++)
        if (token->name == use->name)
            return;
    diag_warning(f->diag, use->loc, "'%s' is used in a host function, which is passed over", use->name->text);
    diag_note(f->diag, at->loc, "a kernel starts with '__global__ void', with two underscores on each side");
}

static void parse_one(struct front *f, UNUSED void *data)
{
    parse_declaration(f, NULL);
}

void parse_declaration_or_skip(struct front *f)
{
    const struct token *start = f->context.at;
    struct record *record = f->context.scope->record;
    bool is_scope = opens_scope(start), is_builtin = f->context.scope->is_builtin;
    const struct token *end = is_scope || is_builtin ? NULL : declaration_end(start);
    bool is_device = !end || f->is_opencl || is_device_declaration(start, end);
    enum attempt_mode mode = record && record->local_to ? ATTEMPT_SAME
                             : is_device                ? ATTEMPT_LOUD
                                                        : ATTEMPT_QUIET;
    if (!is_device && !record)
        check_forgotten_qualifier(f, start, end);
    if (front_attempt(f, mode, parse_one, NULL))
        return;
    f->context.at = end = end ? end : declaration_end(start);
    keep_problem(f, start, end);
    if (record && affects_layout(start, end))
        record_mark_broken(f, record);
}

bool check_braces(struct front *f, const struct token *tokens)
{
    unsigned depth = 0;
    for (const struct token *at = tokens; at->kind != TOKEN_END; at++) {
        if (at->kind == TOKEN_LEFT_BRACE && !at->span)
            return diag_error(f->diag, at->loc, "this '{' has no matching '}'");
        if (at->kind == TOKEN_RIGHT_BRACE && !depth)
            return diag_error(f->diag, at->loc, "this '}' has no matching '{'");
        depth += (at->kind == TOKEN_LEFT_BRACE) - (at->kind == TOKEN_RIGHT_BRACE);
    }
    return true;
}

/* The start of the name before a '<<<', or NULL. */
static const struct token *launched_name(const struct token *first, const struct token *launch)
{
    const struct token *at = launch - 1;
    for (int depth = 0; at > first && (depth || at->kind == TOKEN_GREATER) && at->kind != TOKEN_SEMICOLON;
         at--)
        depth += (at->kind == TOKEN_GREATER) - (at->kind == TOKEN_LESS);
    if (at->kind != TOKEN_IDENTIFIER)
        return NULL;
    while (at - 2 >= first && at[-1].kind == TOKEN_SCOPE && at[-2].kind == TOKEN_IDENTIFIER)
        at -= 2;
    return at;
}

/* The namespace, at any depth, that has a function of this name. */
static struct scope *namespace_with(struct scope *scope, const struct name *name)
{
    const struct symbol *own = scope_own(scope, name);
    if (own && (own->kind == SYMBOL_FUNCTIONS || own->kind == SYMBOL_NAMESPACE))
        return scope;
    for (uint32_t i = 0; i < scope->symbols.capacity; i++) {
        const struct symbol *symbol = scope->symbols.entries[i].value;
        bool is_inner = symbol && symbol->kind == SYMBOL_NAMESPACE && symbol->members->parent == scope;
        struct scope *found = is_inner ? namespace_with(symbol->members, name) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static struct qualified_name parse_kernel_name(struct front *f, const struct token *tokens)
{
    struct scope *home = namespace_with(f->globals, tokens->name);
    front_enter(f, tokens, home ? home : f->globals);
    return parse_name(f, NULL);
}

/* The name's only function, or the first if all have the same qualifiers. */
static const struct function *first_function(const struct qualified_name *name)
{
    if (!name->symbol || name->symbol->kind != SYMBOL_FUNCTIONS || !name->symbol->functions.count)
        return NULL;
    LIST_FOR_EACH (function, &name->symbol->functions)
        if ((*function)->is_kernel)
            return *function;
    return name->symbol->functions.items[0];
}

static void add_instance(struct front *f, const struct qualified_name *name, bool is_requested)
{
    struct function *kernel = find_function_instance(f, name, NULL);
    kernel->first_use = instantiation_new(f, is_requested ? NO_LOC : name->loc, kernel, NULL);
    kernel_add(f, kernel);
}

static void scan_launch(struct front *f, void *data)
{
    struct qualified_name name = parse_kernel_name(f, data);
    const struct function *function = first_function(&name);
    if (function && !function->is_kernel && !function->is_builtin) {
        diag_error(f->diag, name.loc, "'%s' is a %s function, so it cannot be launched", name.name->text,
                   function->is_device ? "__device__" : "host");
        diag_note(f->diag, function->loc, "declare it __global__ to make it a kernel");
    } else if (function && function->template) {
        add_instance(f, &name, false);
    }
}

void scan_launches(struct front *f, const struct token *tokens)
{
    struct context saved = f->context;
    for (const struct token *at = tokens; at->kind != TOKEN_END; at++) {
        bool is_launch = at > tokens && at->kind == TOKEN_SHIFT_LEFT && at[1].kind == TOKEN_LESS;
        const struct token *name = is_launch ? launched_name(tokens, at) : NULL;
        if (name)
            front_attempt(f, ATTEMPT_QUIET, scan_launch, (void *)name);
    }
    f->context = saved;
}

static bool has_instance(const struct front *f, const struct function *pattern)
{
    LIST_FOR_EACH (kernel, &f->kernels)
        if ((*kernel)->instance_of == pattern->template)
            return true;
    return false;
}

static void read_request(struct front *f, void *data)
{
    struct qualified_name name = parse_kernel_name(f, data);
    const struct function *function = first_function(&name);
    if (!function || function->is_builtin)
        return;
    if (!function->is_kernel)
        fail_at(f, function->loc, "'%s' is %s, not a kernel; declare it %s to launch it", name.name->text,
                function->is_device && !f->is_opencl ? "a __device__ function" : "an ordinary function",
                f->is_opencl ? "__kernel" : "__global__");
    if (!function->template || (!name.argument_tokens && has_instance(f, function)))
        return;
    if (!name.argument_tokens && !function->template->head->parameters.items[0]->default_argument)
        fail_at(f, function->loc, "'%s' is a template; name it with its arguments, as in '%s<%s>'",
                name.name->text, name.name->text,
                function->template->head->parameters.items[0]->kind == ARGUMENT_TYPE ? "float" : "256");
    expect_token(f, TOKEN_END);
    add_instance(f, &name, true);
}

/* A name that means nothing here is left for the caller to miss: it may be a mangled one. */
void request_kernel(struct front *f, const struct token *tokens)
{
    struct context saved = f->context;
    if (tokens->kind == TOKEN_IDENTIFIER)
        front_attempt(f, ATTEMPT_LOUD, read_request, (void *)tokens);
    f->context = saved;
}
