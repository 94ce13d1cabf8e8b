/* Scopes and name lookup. Access (`private`) is not checked. */
#include "asm/cc/sema/sema.h"

struct scope *scope_new(struct front *f, enum scope_kind kind, struct scope *parent)
{
    struct scope *scope = NEW(f, struct scope);
    *scope = (struct scope){.kind = kind,
                            .front = f,
                            .parent = parent,
                            .is_builtin = !parent || parent->is_builtin,
                            .has_packs = parent && parent->has_packs};
    return scope;
}

struct scope *scope_home(struct scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope->kind == SCOPE_VIEW ? scope->viewed : scope;
}

struct scope *scope_namespace(struct scope *scope)
{
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->kind == SCOPE_VIEW ? scope->viewed : scope->parent;
    return scope;
}

struct symbol *symbol_new(struct front *f, enum symbol_kind kind, struct name *name, struct source_loc loc)
{
    struct symbol *symbol = NEW(f, struct symbol);
    *symbol = (struct symbol){.kind = kind, .name = name, .loc = loc};
    return symbol;
}

struct symbol *scope_own(const struct scope *scope, const struct name *name)
{
    return name_table_get(&scope->symbols, name->text, name->length);
}

void scope_insert(struct front *f, struct scope *scope, struct symbol *symbol)
{
    if (!symbol->scope)
        symbol->scope = scope;
    scope->has_packs |= symbol->kind == SYMBOL_PACK;
    name_table_put(&scope->symbols, f->arena, symbol->name->text, symbol->name->length, symbol);
}

struct symbol *scope_declare(struct front *f, struct scope *scope, enum symbol_kind kind, struct name *name,
                             struct source_loc loc)
{
    struct symbol *previous = scope_own(scope, name), *symbol = symbol_new(f, kind, name, loc);
    if (previous && !previous->is_tag) {
        report_error(f, loc, "redefinition of '%s'", name->text);
        report_note(f, previous->loc, "the previous definition is here");
        front_abandon(f);
    }
    symbol->hidden_tag = previous;
    scope_insert(f, scope, symbol);
    return symbol;
}

static bool is_global(const struct scope *scope)
{
    return scope->kind == SCOPE_NAMESPACE && scope->parent && !scope->parent->parent && !scope->is_builtin;
}

/* In the scope, its base classes and the namespaces that it uses. */
static struct symbol *find_within(struct scope *scope, const struct name *name)
{
    struct symbol *symbol = scope_own(scope, name);
    scope->front->steps++;
    if (symbol || scope->is_being_searched || !scope->used.count)
        return symbol;
    check_limits(scope->front, NO_LOC);
    scope->is_being_searched = true;
    for (uint32_t i = 0; !symbol && i < scope->used.count; i++)
        symbol = find_within(scope->used.items[i], name);
    scope->is_being_searched = false;
    return symbol;
}

struct symbol *lookup_member(struct scope *scope, const struct name *name)
{
    struct symbol *symbol = find_within(scope, name);
    return !symbol && is_global(scope) ? find_within(scope->parent, name) : symbol;
}

/* The scope at one step of an unqualified lookup that has the name, or NULL. */
static struct scope *step_with(struct scope *scope, const struct name *name)
{
    if (scope->kind != SCOPE_VIEW)
        return find_within(scope, name) ? scope : NULL;
    for (struct scope *seen = scope->viewed; seen && !is_global(seen); seen = seen->parent)
        if (seen->kind != SCOPE_TEMPLATE && find_within(seen, name))
            return seen;
    return NULL;
}

struct symbol *lookup_name(struct scope *scope, const struct name *name)
{
    for (; scope; scope = scope->parent) {
        struct symbol *symbol = scope->kind != SCOPE_VIEW ? find_within(scope, name) : NULL;
        if (symbol)
            return symbol;
        struct scope *seen = scope->kind == SCOPE_VIEW ? step_with(scope, name) : NULL;
        if (seen)
            return find_within(seen, name);
    }
    return NULL;
}

struct symbol *lookup_type(struct scope *scope, const struct name *name)
{
    for (; scope; scope = scope->parent) {
        struct scope *seen = step_with(scope, name);
        struct symbol *symbol = seen ? find_within(seen, name) : NULL;
        if (symbol && symbol->hidden_tag)
            return symbol->hidden_tag;
        if (symbol && (symbol->kind == SYMBOL_TYPE || symbol->kind >= SYMBOL_DEPENDENT_VALUE))
            return symbol;
    }
    return NULL;
}

void function_list_add(struct front *f, function_list *functions, struct function *function)
{
    f->steps += functions->count / ITEMS_PER_STEP;
    LIST_FOR_EACH (known, functions)
        if (*known == function)
            return;
    PUSH(f, functions, function);
}

/* A class's own functions hide those of its bases; a namespace's join those that it uses. */
static void collect_within(struct front *f, struct scope *scope, const struct name *name,
                           function_list *functions)
{
    struct symbol *symbol = scope_own(scope, name);
    if (symbol && symbol->kind == SYMBOL_FUNCTIONS)
        LIST_FOR_EACH (function, &symbol->functions)
            function_list_add(f, functions, *function);
    if (scope->is_being_searched || (symbol && scope->kind == SCOPE_RECORD))
        return;
    check_limits(f, NO_LOC);
    scope->is_being_searched = true;
    LIST_FOR_EACH (used, &scope->used)
        collect_within(f, *used, name, functions);
    scope->is_being_searched = false;
    if (is_global(scope))
        collect_within(f, scope->parent, name, functions);
}

void collect_functions(struct front *f, struct scope *scope, const struct name *name, bool is_qualified,
                       function_list *functions)
{
    if (is_qualified) {
        collect_within(f, scope, name, functions);
        return;
    }
    for (; scope; scope = scope->parent) {
        struct scope *seen = step_with(scope, name);
        if (!seen)
            continue;
        collect_within(f, seen, name, functions);
        if (seen->kind == SCOPE_RECORD || scope_own(seen, name))
            return;
    }
}

static void collect_associated(struct front *f, const struct name *name, const struct type *type,
                               function_list *functions)
{
    while (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        type = type->base;
    if (type->kind == TYPE_ENUM)
        collect_within(f, scope_namespace(type->enumeration->members), name, functions);
    if (type->kind != TYPE_RECORD)
        return;
    struct scope *members = type->record->members;
    collect_within(f, scope_namespace(members), name, functions);
    LIST_FOR_EACH (base, &members->used)
        collect_associated(f, name, (*base)->record->type, functions);
    LIST_FOR_EACH (argument, &type->record->arguments)
        if (argument->kind == ARGUMENT_TYPE && argument->type->kind == TYPE_RECORD)
            collect_within(f, scope_namespace(argument->type->record->members), name, functions);
}

void collect_associated_functions(struct front *f, const struct name *name, const expr_list *arguments,
                                  function_list *functions)
{
    LIST_FOR_EACH (argument, arguments) {
        const struct type *type = (*argument)->type;
        if (type->kind == TYPE_RECORD)
            type_complete(f, type, (*argument)->loc); /* its friends come into being with it */
        collect_associated(f, name, type, functions);
    }
}
