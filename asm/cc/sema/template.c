/* Instantiates templates, by parsing their kept tokens again with the parameters bound to the arguments. */
#include "asm/cc/sema/replay.h"

static void flatten_into(struct front *f, const argument_list *arguments, argument_list *flat)
{
    LIST_FOR_EACH (argument, arguments) {
        if (argument->kind == ARGUMENT_PACK)
            flatten_into(f, &argument->pack, flat);
        else
            PUSH(f, flat, *argument);
    }
}

argument_list arguments_flatten(struct front *f, const argument_list *arguments)
{
    argument_list flat = {0};
    flatten_into(f, arguments, &flat);
    return flat;
}

static bool any_dependent(const argument_list *arguments)
{
    return argument_is_dependent(&(struct template_argument){.kind = ARGUMENT_PACK, .pack = *arguments});
}

struct symbol *template_bind_one(struct front *f, struct name *name, const struct template_argument *argument,
                                 struct source_loc loc)
{
    struct symbol *symbol = symbol_new(f, SYMBOL_DEPENDENT_VALUE, name, loc);
    switch (argument->kind) {
    case ARGUMENT_TYPE:
        symbol->kind = SYMBOL_TYPE;
        symbol->type = argument->type;
        break;
    case ARGUMENT_VALUE:
        symbol->kind = SYMBOL_EXPRESSION;
        symbol->expr = argument_expression(f, argument, loc);
        break;
    case ARGUMENT_TEMPLATE:
        symbol->kind = SYMBOL_TEMPLATE;
        symbol->template = argument->template;
        break;
    case ARGUMENT_PACK:
        symbol->kind = SYMBOL_PACK;
        LIST_FOR_EACH (element, &argument->pack) {
            PUSH(f, &symbol->elements, template_bind_one(f, name, element, loc));
            LIST_LAST(&symbol->elements)->pack = symbol;
        }
        break;
    default:
        symbol->parameter = argument->parameter;
    }
    return symbol;
}

bool template_arrange(struct front *f, const struct template_head *head, const argument_list *written,
                      argument_list *arranged)
{
    uint32_t next = 0, count = written ? written->count : 0;
    *arranged = (argument_list){0};
    LIST_FOR_EACH (parameter, &head->parameters) {
        struct template_argument argument = {0};
        if (!(*parameter)->is_pack && next < count)
            argument = written->items[next++];
        for (; (*parameter)->is_pack && next < count; next++) {
            argument.kind = ARGUMENT_PACK;
            PUSH(f, &argument.pack, written->items[next]);
        }
        PUSH(f, arranged, argument);
    }
    return next == count;
}

static const char *parameter_name(const struct template_parameter *parameter)
{
    return parameter->name ? parameter->name->text : "an unnamed parameter";
}

/* Checks an argument's kind, and converts a value to its parameter's type. */
static void fit_argument(struct front *f, const struct template_parameter *parameter,
                         struct template_argument *argument, struct source_loc loc)
{
    LIST_FOR_EACH (element, &argument->pack)
        fit_argument(f, parameter, element, loc);
    if (argument->kind >= ARGUMENT_PACK)
        return;
    if (parameter->kind == ARGUMENT_TEMPLATE && argument->kind == ARGUMENT_TYPE &&
        argument->type->kind == TYPE_RECORD && argument->type->record->template)
        *argument = (struct template_argument){.kind = ARGUMENT_TEMPLATE,
                                               .template = argument->type->record->template};
    if (argument->kind != parameter->kind)
        fail_at(f, loc, "the template argument for '%s' must be a %s", parameter_name(parameter),
                parameter->kind == ARGUMENT_TYPE    ? "type"
                : parameter->kind == ARGUMENT_VALUE ? "value"
                                                    : "template");
    if (argument->kind != ARGUMENT_VALUE)
        return;
    f->context.at = parameter->declaration;
    const struct type *type = type_decay(f, replay_parameter_type(f));
    if (type->is_dependent)
        return;
    struct expr *given = argument_expression(f, argument, loc);
    uint64_t value = evaluate_constant(f, cast_value(f, CAST_STATIC, type, given, loc)).integer;
    if (value != argument->value && type->kind != TYPE_BOOL)
        fail_at(f, loc, "the template argument for '%s' does not fit its type '%s'",
                parameter_name(parameter), type_name(f, type));
    argument->value = value;
    argument->type = type;
}

struct scope *template_bind(struct front *f, const struct template_head *head, argument_list *arguments,
                            struct source_loc loc)
{
    struct scope *scope = scope_new(f, SCOPE_TEMPLATE, head->scope);
    struct context saved = front_enter(f, NULL, scope);
    f->context.in_pattern = any_dependent(arguments);
    for (uint32_t i = 0; i < head->parameters.count; i++) {
        const struct template_parameter *parameter = head->parameters.items[i];
        struct template_argument *argument = &arguments->items[i];
        if (argument->kind == ARGUMENT_NONE && parameter->is_pack) {
            argument->kind = ARGUMENT_PACK;
        } else if (argument->kind == ARGUMENT_NONE) {
            if (!parameter->default_argument)
                fail_at(f, loc, "the template argument for '%s' is not given and cannot be deduced",
                        parameter_name(parameter));
            f->context.at = parameter->default_argument;
            *argument = replay_template_argument(f);
        }
        fit_argument(f, parameter, argument, loc);
        if (parameter->name)
            scope_insert(f, scope, template_bind_one(f, parameter->name, argument, loc));
    }
    f->context = saved;
    return scope;
}

static uint64_t hash_arguments(const argument_list *arguments)
{
    uint64_t hash = 0;
    LIST_FOR_EACH (argument, arguments) {
        const struct type *type = argument->kind == ARGUMENT_TYPE ? argument->type : type_basic(TYPE_VOID);
        while (type->base)
            type = type->base;
        hash = split_mix(hash + argument->value +
                         (type->kind == TYPE_RECORD ? type->record->number : type->kind)) +
               hash_arguments(&argument->pack);
    }
    return hash;
}

static struct template_instance *instances_with(const struct template *template, uint64_t hash)
{
    return name_table_get(&template->instances, (const char *)&hash, sizeof hash);
}

static const struct template_instance *find_instance(const struct template *template,
                                                     const argument_list *arguments)
{
    const struct template_instance *instance = instances_with(template, hash_arguments(arguments));
    while (instance && !arguments_same(&instance->arguments, arguments))
        instance = instance->next;
    return instance;
}

static struct template_instance *add_instance(struct front *f, struct template *template,
                                              const argument_list *arguments)
{
    struct template_instance *instance = NEW(f, struct template_instance);
    instance->arguments = *arguments;
    instance->hash = hash_arguments(arguments);
    instance->next = instances_with(template, instance->hash);
    name_table_put(&template->instances, f->arena, (const char *)&instance->hash, sizeof instance->hash,
                   instance);
    return instance;
}

struct match {
    const struct template_head *head;
    const argument_list *actual;
    argument_list bound;
    struct source_loc loc;
};

/* What deduction could not see, such as an enable_if, is checked by substituting. */
static void try_match(struct front *f, void *data)
{
    struct match *match = data;
    if (!deduce_from_arguments(f, match->head, match->actual, &match->bound))
        front_abandon(f);
    struct context saved =
        front_enter(f, match->head->pattern_tokens, template_bind(f, match->head, &match->bound, match->loc));
    argument_list written = replay_template_arguments(f);
    for (uint32_t i = 0; i < written.count; i++)
        if (i >= match->actual->count || !argument_same(&written.items[i], &match->actual->items[i]))
            front_abandon(f);
    f->context = saved;
}

static bool at_least_as_specialised(struct front *f, const struct template_head *a,
                                    const struct template_head *b)
{
    argument_list ignored;
    return deduce_from_arguments(f, b, &a->pattern, &ignored);
}

/* The specialisation or primary template that defines an instance. Its head is NULL if there is none. */
static struct match choose_definition(struct front *f, const struct template *template,
                                      const argument_list *arguments, struct source_loc loc)
{
    if (template->problem)
        fail_with_problem(f, template->problem, loc, template->name->text);
    argument_list flat = arguments_flatten(f, arguments);
    struct match best = {0};
    for (uint32_t i = 0; i < template->specialisations.count; i++) {
        struct match match = {.head = template->specialisations.items[i], .actual = &flat, .loc = loc};
        bool lacks_rest = match.head->pattern.count < flat.count &&
                          LIST_LAST(&template->head->parameters)->is_pack &&
                          !(match.head->pattern.count && argument_expands(&LIST_LAST(&match.head->pattern)));
        if (lacks_rest || !front_attempt(f, ATTEMPT_QUIET, try_match, &match))
            continue;
        if (!best.head || !match.head->parameters.count ||
            (best.head->parameters.count && at_least_as_specialised(f, match.head, best.head)))
            best = match;
    }
    return best.head ? best : (struct match){.head = template->definition, .bound = *arguments};
}

struct completion {
    struct record *record;
    struct source_loc loc;
};

static void complete_record(struct front *f, void *data)
{
    const struct completion *completion = data;
    struct record *record = completion->record;
    struct context saved = front_enter(f, NULL, f->context.scope);
    f->context.instantiation = instantiation_new(f, completion->loc, NULL, record->type);
    struct match match = choose_definition(f, record->template, &record->arguments, completion->loc);
    if (match.head && record->state == RECORD_DECLARED) {
        record->head = match.head;
        record->bound = match.bound;
        record->members->parent = f->context.scope =
            template_bind(f, match.head, &match.bound, completion->loc);
        record->members->has_packs = f->context.scope->has_packs;
        record->members->is_builtin = f->context.scope->is_builtin;
        f->context.at = match.head->tokens;
        replay_class_definition(f, record);
    }
    f->context = saved;
}

void template_complete_record(struct front *f, struct record *record, struct source_loc loc)
{
    if (!front_attempt(f, ATTEMPT_QUIET, complete_record, &(struct completion){record, loc}))
        record_mark_broken(f, record);
}

static const struct type *class_instance(struct front *f, struct template *template,
                                         const argument_list *arguments)
{
    const struct template_instance *instance = find_instance(template, arguments);
    if (instance)
        return instance->record->type;
    struct record *record = record_new(f, template->name, template->loc, template->head->scope);
    record->template = template;
    record->arguments = *arguments;
    record->local_to = NULL;
    add_instance(f, template, arguments)->record = record;
    return record->type;
}

static struct variable *variable_instance(struct front *f, struct template *template,
                                          const argument_list *arguments, struct source_loc loc)
{
    const struct template_instance *instance = find_instance(template, arguments);
    if (instance)
        return instance->variable;
    struct match match = choose_definition(f, template, arguments, loc);
    struct context saved =
        front_enter(f, match.head->tokens, template_bind(f, match.head, &match.bound, loc));
    f->context.instantiation = instantiation_new(f, NO_LOC, NULL, NULL);
    struct variable *variable = replay_variable(f);
    f->context = saved;
    add_instance(f, template, arguments)->variable = variable;
    return variable;
}

struct symbol *template_apply(struct front *f, struct template *template, const argument_list *written,
                              struct source_loc loc)
{
    struct symbol *symbol = symbol_new(f, template->kind == TEMPLATE_VARIABLE ? SYMBOL_VARIABLE : SYMBOL_TYPE,
                                       template->name, loc);
    bool is_dependent = any_dependent(written);
    if (is_dependent && template->kind == TEMPLATE_VARIABLE) {
        symbol->kind = SYMBOL_DEPENDENT_VALUE;
        return symbol;
    }
    if (is_dependent && template->kind == TEMPLATE_CLASS) {
        struct type pattern = {
            .kind = TYPE_TEMPLATE_ID, .is_dependent = true, .template = template, .arguments = *written};
        symbol->type = type_copy(f, &pattern);
        return symbol;
    }
    argument_list arguments;
    if (!template_arrange(f, template->head, written, &arguments))
        fail_at(f, loc, "too many template arguments for '%s'", template->name->text);
    struct scope *scope = template_bind(f, template->head, &arguments, loc);
    if (template->kind == TEMPLATE_CLASS) {
        symbol->type = class_instance(f, template, &arguments);
    } else if (template->kind == TEMPLATE_VARIABLE) {
        symbol->variable = variable_instance(f, template, &arguments, loc);
    } else {
        struct context saved = front_enter(f, template->head->tokens, scope);
        f->context.in_pattern = is_dependent;
        symbol->type = replay_type(f);
        f->context = saved;
    }
    return symbol;
}

struct substitution {
    struct template *template;
    argument_list *arguments;
    struct source_loc loc;
    struct function *function;
};

static struct function *reread_declaration(struct front *f, const struct template *template,
                                           const struct template_head *head, struct scope *scope)
{
    struct context saved = front_enter(f, head->tokens, scope);
    f->context.instantiation = instantiation_new(f, NO_LOC, NULL, NULL);
    struct function *function = replay_function_declaration(f, template);
    f->context = saved;
    return function;
}

static void substitute(struct front *f, void *data)
{
    struct substitution *s = data;
    struct template *template = s->template;
    const struct template_instance *instance = find_instance(template, s->arguments);
    struct scope *scope = instance ? NULL : template_bind(f, template->head, s->arguments, s->loc);
    if (instance || (instance = find_instance(template, s->arguments))) {
        s->function = instance->function;
        return;
    }
    struct function *function = s->function = reread_declaration(f, template, template->head, scope);
    function->instance_of = template;
    function->arguments = *s->arguments;
    function->home = template->pattern->home;
    function->owner = template->pattern->owner;
    function->is_device |= template->pattern->is_device;
    function->is_kernel |= template->pattern->is_kernel;
    add_instance(f, template, s->arguments)->function = function;
}

struct function *template_function_instance(struct front *f, struct template *template,
                                            argument_list *arguments, struct source_loc loc)
{
    struct substitution substitution = {template, arguments, loc, NULL};
    return front_attempt(f, ATTEMPT_QUIET, substitute, &substitution) ? substitution.function : NULL;
}

static bool belongs_to(const struct template_head *member, const struct record *record)
{
    if (record->head != record->template->definition)
        return arguments_same(&member->pattern, &record->head->pattern);
    LIST_FOR_EACH (specialisation, &record->template->specialisations)
        if (arguments_same(&member->pattern, &(*specialisation)->pattern))
            return false;
    return true;
}

static void read_outside_member(struct front *f, void *data)
{
    struct record *record = data;
    const struct template_head *member = record->template->outside_members.items[record->members_defined++];
    if (!belongs_to(member, record) || member->parameters.count != record->bound.count)
        return;
    struct context saved =
        front_enter(f, member->tokens, template_bind(f, member, &record->bound, record->loc));
    replay_declaration(f);
    f->context = saved;
}

void template_define_outside_members(struct front *f, struct scope *scope)
{
    for (; scope; scope = scope->parent) {
        struct record *record = scope->record;
        while (record && record->head && record->members_defined < record->template->outside_members.count)
            front_attempt(f, ATTEMPT_QUIET, read_outside_member, record);
    }
}

void template_find_body(struct front *f, struct function *function)
{
    template_define_outside_members(f, function->home);
    const struct template *template = function->instance_of;
    if (!template || !template->definition)
        return;
    struct scope *scope = template_bind(f, template->definition, &function->arguments, function->loc);
    function_take_definition(function, reread_declaration(f, template, template->definition, scope));
}
