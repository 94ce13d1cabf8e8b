/* Rewrites the declarations that have CUDA's qualifiers. It reads only their outline, never their types. */
#include <string.h>

#include "tools/cc/host_side.h"

#define QUALIFIERS " __global__ __device__ __host__ __constant__ __managed__ "
#define ATTRIBUTES " __attribute__ alignas decltype __typeof__ typeof __decltype noexcept throw "
#define TYPE_WORDS " void bool char short int long float double signed unsigned __int128 auto "
#define TYPE_QUALIFIERS \
    " const volatile __restrict__ __restrict restrict register struct class union enum typename "

struct scope {
    const char *prefix; /* as in "physics::" */
    bool is_namespace;
};

struct outline {
    struct token *first, *parameters, *body, *end; /* `end` is its last token */
    struct token *global;
    bool is_device, is_host, is_managed, is_constexpr, is_extern, is_template;
};

static struct token *after_angles(struct token *at)
{
    int depth = 0;
    do {
        depth += is(at, "<") - is(at, ">");
        at = token_after(at);
    } while (depth > 0 && at->start && !is(at, ";"));
    return at;
}

/* Passes over an attribute, template arguments or an operator's name, or else over one token or bracket. */
static struct token *after_part(struct token *at)
{
    if (is(at, "operator")) {
        at += is(at + 1, "(") ? 3 : 1;
        while (at->start && !is(at, "("))
            at++;
        return at;
    }
    if (is_one_of(at, ATTRIBUTES) && is(at + 1, "("))
        return token_after(at + 1);
    return is(at, "<") && at[-1].is_word ? after_angles(at) : token_after(at);
}

/* Not a declarator as in (*pointer), nor an initialiser as in (1, 2). */
static bool opens_parameters(const struct token *at)
{
    return is(at, "(") && at->partner && (at[1].is_word || is_one_of(at + 1, " ) :: ... ")) &&
           !(is(at - 1, ")") && is(at[-1].partner + 1, "*"));
}

/* A brace in a constructor's list of initialisers follows a name. */
static struct token *find_body(struct token *at)
{
    bool is_initialising = false;
    for (; at->start && !is_one_of(at, " ; } "); at = token_after(at)) {
        if (is(at, "{") && !(is_initialising && (at[-1].is_word || is(at - 1, ">"))))
            break;
        is_initialising |= is(at, ":");
    }
    return at;
}

static struct outline outline_from(struct token *first)
{
    struct outline outline = {.first = first};
    struct token *at = first;
    for (; at->start && !opens_parameters(at) && !is_one_of(at, " ; = { } "); at = after_part(at)) {
        outline.global = is(at, "__global__") ? at : outline.global;
        outline.is_device |= is_one_of(at, " __device__ __constant__ __managed__ texture ");
        outline.is_host |= is(at, "__host__");
        outline.is_managed |= is(at, "__managed__");
        outline.is_constexpr |= is(at, "constexpr");
        outline.is_extern |= is(at, "extern") && *at[1].start != '"';
        outline.is_template |= is(at, "template");
    }
    if (is(at, "(")) {
        outline.parameters = at;
        at = find_body(at);
        outline.body = is(at, "{") && at->partner ? at : NULL;
    }
    while (!outline.body && at->start && !is_one_of(at, " ; } "))
        at = token_after(at);
    outline.end = outline.body ? outline.body->partner : at;
    return outline;
}

/* The name that a parameter or variable declares, or NULL. `*after` is what follows its place. */
static struct token *declared_name(struct token *at, struct token *end, bool has_type, struct token **after)
{
    struct token *name = NULL;
    for (; at < end && !is_one_of(at, " = [ { "); at = after_part(at)) {
        if (is(at, "(") && is_one_of(at + 1, " * & "))
            return declared_name(at + 1, at->partner, true, after);
        if (is(at, "("))
            break;
        if (!at->is_word || is_one_of(at, TYPE_QUALIFIERS) || is_one_of(at, QUALIFIERS) ||
            is_one_of(at, " static extern inline constexpr __attribute__ alignas "))
            continue;
        name = has_type && !is_one_of(at, TYPE_WORDS) && !is(at - 1, "::") ? at : NULL;
        has_type = true;
    }
    *after = at < end ? at : end;
    return name;
}

static struct token *item_end(struct token *at, const struct token *end)
{
    bool has_initialiser = false;
    for (; at < end && !is(at, ","); at = has_initialiser ? token_after(at) : after_part(at))
        has_initialiser |= is(at, "=");
    return at;
}

/* As a list that starts with a comma. Parameters without names get some. */
static const char *parameter_names(struct token *opening)
{
    struct words names = {0};
    if (is(opening + 1, "void") && is(opening + 2, ")"))
        return "";
    for (struct token *at = opening + 1, *end, *after; at < opening->partner; at = end + 1) {
        end = item_end(at, opening->partner);
        struct token *name = declared_name(at, end, false, &after);
        const char *text = name ? token_text(name) : lasting_format("__simt_unnamed_%zu", names.count);
        if (!name)
            token_surround(after, lasting_format(" %s", text), "");
        words_add(&names, lasting_format(", %s%s", text, is((name ? name : after) - 1, "...") ? "..." : ""));
    }
    return words_join(names, "");
}

static void replace_body(const struct outline *outline, const char *statement)
{
    tokens_remove(outline->body + 1, outline->end);
    outline->body->replacement = lasting_format("{ %s;", statement);
}

static void rewrite_function(const struct outline *outline)
{
    if (outline->global) {
        /* Stubs are tiny and much alike, but each must keep its own symbol. */
        outline->global->replacement = "__attribute__((noinline, noipa, unused))";
        replace_body(outline, lasting_format("::__simt::launch(&__simt_this_kernel%s)",
                                             parameter_names(outline->parameters)));
    } else if (outline->is_device && !outline->is_host && !outline->is_constexpr &&
               outline->body + 1 != outline->end) {
        /* An empty body stays: it may be that of a device variable's constructor, which its shadow runs. */
        replace_body(outline, "__simt_device_function_called(__PRETTY_FUNCTION__)");
    }
}

static void rewrite_variables(const struct outline *outline, struct scope scope)
{
    bool has_type = false;
    for (struct token *at = outline->first, *end, *after; at < outline->end; at = end + 1, has_type = true) {
        end = item_end(at, outline->end);
        struct token *name = declared_name(at, end, has_type, &after);
        if (!name)
            continue;
        const char *own = token_text(name),
                   *full = lasting_format("&__simt_this_module, \"%s%s\"", scope.prefix, own);
        if (outline->is_managed)
            name->replacement = lasting_format("__simt_shadow_%s", own);
        const char *addition =
            outline->is_managed
                ? lasting_format(" static auto &%s = *(decltype(&%s))__simt_managed_variable(%s);", own,
                                 name->replacement, full)
                : lasting_format(" static const int __simt_variable_%s = __simt_register_variable(%s, &%s);",
                                 own, full, own);
        token_surround(outline->end, "", addition);
    }
}

/* What a brace opens: a namespace, a linkage block, or anything else. */
static struct scope scope_within(struct token *brace, struct scope outer)
{
    struct token *at = brace - 1;
    if (at->start && *at->start == '"' && is(at - 1, "extern"))
        return outer;
    while ((at->is_word && !is(at, "namespace")) || is(at, "::"))
        at--;
    if (!is(at, "namespace"))
        return (struct scope){outer.prefix, false};
    return (struct scope){
        at + 1 == brace ? outer.prefix : lasting_format("%s%s::", outer.prefix, tokens_text(at + 1, brace)),
        true};
}

/* A lambda's qualifier follows its captures. Only its body goes. */
static struct token *rewrite_lambda(struct token *qualifier)
{
    struct outline outline = {.body = find_body(qualifier)};
    if (!is(qualifier, "__device__") || is(qualifier + 1, "__host__") || !is(outline.body, "{") ||
        !outline.body->partner)
        return qualifier + 1;
    outline.end = outline.body->partner;
    replace_body(&outline, "__simt_device_function_called(__PRETTY_FUNCTION__)");
    return outline.end + 1;
}

static void rewrite_scope(struct token *at, const struct token *end, struct scope scope)
{
    for (struct token *first = at; at->start && at != end;) {
        bool is_texture =
            scope.is_namespace && is(at, "texture") && is(at + 1, "<") && at - first == is(first, "static");
        bool is_qualifier = *at->start == '_' && is_one_of(at, QUALIFIERS);
        if (is_qualifier && is(at - 1, "]") && !is(at - 2, "]")) {
            at = rewrite_lambda(at);
            continue;
        }
        if (is_qualifier || is_texture) {
            struct outline outline = outline_from(first);
            if (outline.body)
                rewrite_function(&outline);
            else if ((!outline.parameters || is_texture) && outline.is_device && scope.is_namespace &&
                     !outline.is_extern && !outline.is_template && is(outline.end, ";"))
                rewrite_variables(&outline, scope);
            if (outline.end > at && (outline.body || is(outline.end, ";"))) {
                first = at = outline.end + 1;
                continue;
            }
        }
        if (is(at, "{") && at->partner)
            rewrite_scope(at + 1, at->partner, scope_within(at, scope));
        bool ends_declaration = is(at, ";") || is(at, "{");
        at = is(at, "{") ? token_after(at) : at + 1;
        first = ends_declaration ? at : first;
    }
}

void rewrite_declarations(struct token *tokens)
{
    rewrite_scope(tokens + 1, NULL, (struct scope){"", true});
    for (struct token *token = tokens + 1; token->start; token++)
        if (!token->replacement && *token->start == '_' &&
            (is_one_of(token, QUALIFIERS) || (is(token, "__noinline__") && !is_one_of(token - 1, " ( , "))))
            token->replacement = "";
}
