/* Which instances of kernel templates are wanted: those that host code launches, and those that the caller
 * names. */
#include "asm/cc/parse/parser.h"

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

static struct function *add_instance(struct front *f, const struct qualified_name *name, bool is_requested)
{
    struct function *kernel = find_function_instance(f, name, NULL);
    kernel->first_use = instantiation_new(f, is_requested ? NO_LOC : name->loc, kernel, NULL);
    kernel_add(f, kernel);
    return kernel;
}

/* In a launch they would be deduced from the call, which only the host's compiler can read. */
static bool lacks_arguments(const struct function *template, const struct qualified_name *name)
{
    return !name->argument_tokens && !template->template->head->parameters.items[0]->default_argument;
}

static void scan_launch(struct front *f, void *data)
{
    struct qualified_name name = parse_kernel_name(f, data);
    const struct function *function = first_function(&name);
    if (function && !function->is_kernel && !function->is_builtin) {
        diag_error(f->diag, name.loc, "'%s' is a %s function, so it cannot be launched", name.name->text,
                   function->is_device ? "__device__" : "host");
        diag_note(f->diag, function->loc, "declare it __global__ to make it a kernel");
    } else if (function && function->template && !lacks_arguments(function, &name)) {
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

static bool is_spelt_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static const char *template_advice(struct front *f, const struct function *kernel)
{
    struct text example = {0};
    LIST_FOR_EACH (each, &kernel->template->head->parameters) {
        const struct template_parameter *parameter = *each;
        const char *value = parameter->declaration->kind == TOKEN_BOOL ? "true" : "256";
        if (!parameter->default_argument)
            text_format(&example, "%s%s", example.length ? "," : "",
                        parameter->kind == ARGUMENT_TYPE ? "float" : value);
    }
    return arena_format(f->arena, "'%s' is a template; name it with its arguments, as in '%s<%s>'",
                        kernel->name->text, kernel->name->text, keep_text(f, &example));
}

void note_kernel_templates(struct front *f)
{
    LIST_FOR_EACH (kernel, &f->kernel_templates)
        report_note(f, (*kernel)->loc, "%s", template_advice(f, *kernel));
}

/* Template arguments alone cannot tell overloads apart, so the caller gets each that takes them. */
static void add_overloads(struct front *f, const struct qualified_name *name, const struct function *chosen)
{
    LIST_FOR_EACH (pattern, &name->symbol->functions) {
        if (!(*pattern)->template || !(*pattern)->is_kernel || (*pattern)->template == chosen->instance_of)
            continue;
        struct function *kernel = deduce_from_type(f, *pattern, &name->arguments, NULL, name->loc);
        if (kernel) {
            kernel->first_use = instantiation_new(f, NO_LOC, kernel, NULL);
            kernel_add(f, kernel);
        }
    }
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
    if (lacks_arguments(function, &name))
        fail_at(f, function->loc, "%s", template_advice(f, function));
    expect_token(f, TOKEN_END);
    struct function *kernel = add_instance(f, &name, true);
    add_overloads(f, &name, kernel);
    if (name.argument_tokens && !is_spelt_alike(function_name(f, kernel), name.loc.file->text))
        kernel->requested_as = name.loc.file->text;
}

/* A name that means nothing here is left for the caller to miss: it may be a mangled one. */
void request_kernels(struct front *f)
{
    struct context saved = f->context;
    LIST_FOR_EACH (token, &f->input->kernel_names)
        if (token->kind == TOKEN_IDENTIFIER &&
            (token == f->input->kernel_names.items || token[-1].kind == TOKEN_END))
            front_attempt(f, ATTEMPT_LOUD, read_request, token);
    f->context = saved;
}
