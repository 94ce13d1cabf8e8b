/* Template declarations. Little is parsed here: the tokens are kept, and a function's signature is read as a
 * pattern. */
#include "asm/cc/parse/parser.h"

struct template_parameter *declare_template_parameter(struct front *f, struct template_head *head,
                                                      enum argument_kind kind, struct name *name,
                                                      bool is_pack)
{
    struct template_parameter *parameter = NEW(f, struct template_parameter);
    *parameter = (struct template_parameter){
        .kind = kind, .name = name, .index = head->parameters.count, .is_pack = is_pack};
    PUSH(f, &head->parameters, parameter);
    struct template_argument placeholder = {.kind = ARGUMENT_PARAMETER, .parameter = parameter};
    if (kind == ARGUMENT_TYPE) {
        struct type type = {.kind = TYPE_PARAMETER, .is_dependent = true, .parameter = parameter};
        placeholder = (struct template_argument){.kind = ARGUMENT_TYPE, .type = type_copy(f, &type)};
    }
    if (name)
        scope_insert(f, f->context.scope, template_bind_one(f, name, &placeholder, here(f)));
    return parameter;
}

static void skip_angles(struct front *f)
{
    const struct token *end = peek(f) == TOKEN_LESS ? after_angles(f->context.at) : NULL;
    if (!end)
        fail_expected(f, "template parameters in <>");
    f->context.at = end;
}

/* `typename T`, unlike `typename T::type N`. */
static bool starts_type_parameter(const struct token *at)
{
    if (at->kind != TOKEN_TYPENAME && at->kind != TOKEN_CLASS)
        return false;
    return at[1].kind != TOKEN_SCOPE &&
           (at[1].kind != TOKEN_IDENTIFIER || (at[2].kind != TOKEN_SCOPE && at[2].kind != TOKEN_LESS));
}

/* template-parameter: ((template '<' ... '>')? (typename | class) '...'? name? | parameter) ('=' argument)?
 */
static void parse_template_parameter(struct front *f, struct template_head *head)
{
    const struct token *start = f->context.at;
    struct template_parameter *parameter;
    if (accept_token(f, TOKEN_TEMPLATE))
        skip_angles(f);
    if (starts_type_parameter(f->context.at)) {
        advance(f);
        bool is_pack = accept_token(f, TOKEN_ELLIPSIS);
        parameter = declare_template_parameter(
            f, head, start->kind == TOKEN_TEMPLATE ? ARGUMENT_TEMPLATE : ARGUMENT_TYPE,
            peek(f) == TOKEN_IDENTIFIER ? advance(f)->name : NULL, is_pack);
    } else {
        struct specifiers specifiers = parse_type_specifiers(f);
        struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_PARAMETER);
        parameter =
            declare_template_parameter(f, head, ARGUMENT_VALUE, declarator.name.name, declarator.is_pack);
    }
    parameter->declaration = start;
    if (accept_token(f, TOKEN_ASSIGN)) {
        parameter->default_argument = f->context.at;
        f->context.at = element_end(f->context.at, true);
    }
}

static struct template *declare_template(struct front *f, enum template_kind kind, const struct token *name,
                                         struct template_head *head)
{
    struct symbol *symbol = scope_own(head->scope, name->name);
    if (symbol && symbol->kind == SYMBOL_TEMPLATE && symbol->template->kind == kind &&
        kind == TEMPLATE_CLASS) {
        if (symbol->template->head->parameters.count != head->parameters.count)
            fail_at(f, name->loc, "'%s' was declared with another number of template parameters",
                    name->name->text);
        if (LIST_LAST(&head->parameters)->default_argument)
            symbol->template->head = head;
        return symbol->template;
    }
    if (!head->parameters.count)
        fail_at(f, name->loc, "'%s' is not a template that can be specialised", name->name->text);
    struct template *template = NEW(f, struct template);
    *template = (struct template){.kind = kind, .name = name->name, .loc = name->loc, .head = head};
    scope_declare(f, head->scope, SYMBOL_TEMPLATE, name->name, name->loc)->template = template;
    name->name->is_template = true;
    return template;
}

static void try_declared_name(struct front *f, void *name)
{
    *(struct qualified_name *)name = parse_declared_name(f);
}

/* Reads `Name<pattern>` into the head, and returns the template. */
static struct template *parse_pattern(struct front *f, struct template_head *head)
{
    struct qualified_name name;
    if (!front_attempt(f, ATTEMPT_SAME, try_declared_name, &name)) {
        const struct symbol *primary = lookup_name(f->context.scope, f->context.at->name);
        if (primary && primary->kind == SYMBOL_TEMPLATE && !f->muted.is_unknown_name)
            primary->template->problem = arena_copy(f->arena, &f->muted, sizeof f->muted);
        front_abandon(f);
    }
    if (!name.symbol || name.symbol->kind != SYMBOL_TEMPLATE || !name.argument_tokens)
        fail_at(f, name.loc, "'%s' is not a template that can be specialised", name.name->text);
    head->pattern = name.arguments;
    head->pattern_tokens = name.argument_tokens;
    return name.symbol->template;
}

static void parse_class_template(struct front *f, struct template_head *head, const struct token *end)
{
    advance(f);
    parse_attributes(f, &(struct attributes){0});
    bool is_definition = false;
    for (const struct token *at = f->context.at; at < end; at = token_after(at))
        is_definition |= at->kind == TOKEN_LEFT_BRACE;
    const struct token *name = f->context.at;
    if (peek_second(f) == TOKEN_LESS || peek_second(f) == TOKEN_SCOPE) {
        struct template *template = parse_pattern(f, head);
        if (is_definition)
            PUSH(f, &template->specialisations, head);
        return;
    }
    expect_identifier(f);
    struct template *template = declare_template(f, TEMPLATE_CLASS, name, head);
    if (is_definition && template->definition)
        fail_at(f, name->loc, "redefinition of '%s'", name->name->text);
    if (is_definition)
        template->definition = head;
}

/* The last part of the name that a declaration declares. `*stop` is the token after it and its arguments. */
static const struct token *find_declared_name(const struct token *at, const struct token *end,
                                              const struct token **stop)
{
    const struct token *name = NULL;
    for (; at < end; at = after_item(at)) {
        if (starts_attribute(at) || at->kind == TOKEN_DECLTYPE)
            at += at->kind != TOKEN_LEFT_BRACKET;
        else if (at->kind == TOKEN_IDENTIFIER)
            name = at;
        else if (token_opens(at) || at->kind == TOKEN_ASSIGN || at->kind == TOKEN_SEMICOLON ||
                 at->kind == TOKEN_OPERATOR || at->kind == TOKEN_COLON)
            break;
    }
    *stop = at;
    return at->kind == TOKEN_OPERATOR ? at : name;
}

/* In `Name<T>::member`, the `Name`; otherwise NULL. */
static const struct token *find_template_qualifier(const struct token *at, const struct token *name)
{
    const struct token *qualifier = NULL;
    while (at < name) {
        const struct token *next = after_item(at);
        if (at->kind == TOKEN_IDENTIFIER && next > at + 1 && !qualifier)
            qualifier = at;
        if (at->kind != TOKEN_SCOPE && at->kind != TOKEN_TILDE && next->kind != TOKEN_SCOPE)
            qualifier = NULL;
        at = next;
    }
    return qualifier;
}

static void keep_outside_member(struct front *f, struct template_head *head, const struct token *qualifier)
{
    const struct symbol *symbol = lookup_type(f->context.scope, qualifier->name);
    if (!symbol || symbol->kind != SYMBOL_TEMPLATE)
        fail_at(f, qualifier->loc, "'%s' is not a class template of this namespace", qualifier->name->text);
    f->context.at = qualifier + 1;
    head->pattern = replay_template_arguments(f);
    PUSH(f, &symbol->template->outside_members, head);
}

static void parse_variable_template(struct front *f, struct template_head *head, const struct token *name)
{
    f->context.at = name;
    if (peek_second(f) == TOKEN_LESS) {
        struct template *template = parse_pattern(f, head);
        PUSH(f, &template->specialisations, head);
    } else {
        declare_template(f, TEMPLATE_VARIABLE, name, head)->definition = head;
    }
}

static struct function *parse_function(struct front *f, struct qualified_name *name)
{
    struct specifiers specifiers = parse_specifiers(f);
    struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_NAMED);
    *name = declarator.name;
    if (!name->name)
        fail_expected(f, "a name");
    return parse_function_rest(f, &declarator);
}

struct function *replay_function_declaration(struct front *f, const struct template *template)
{
    if (template->kind == TEMPLATE_LAMBDA)
        return parse_lambda_function(f, template->pattern->owner);
    return parse_function(f, &(struct qualified_name){0});
}

struct function *find_function_instance(struct front *f, const struct qualified_name *name,
                                        const struct type *type)
{
    function_list functions = {0};
    struct function *best = NULL;
    collect_functions(f, name->qualifier ? name->qualifier : f->context.scope, name->name,
                      name->qualifier != NULL, &functions);
    f->muted.message = "there is no template of that name";
    LIST_FOR_EACH (pattern, &functions) {
        struct function *instance =
            (*pattern)->template ? deduce_from_type(f, *pattern, &name->arguments, type, name->loc) : NULL;
        if (instance && (!best || function_at_least_as_specialised(f, *pattern, best->instance_of->pattern,
                                                                   instance->parameters.count)))
            best = instance;
    }
    if (!best)
        fail_at(f, name->loc, "no template '%s' fits: %s", name->name->text, f->muted.message);
    return best;
}

/* An explicit specialisation or instantiation of a function template, or of a member of a class template. */
static void parse_function_instance(struct front *f, bool is_specialisation)
{
    struct qualified_name name;
    struct function *written = parse_function(f, &name);
    bool is_plain_member =
        name.qualifier && name.qualifier->record && !name.argument_tokens && !name.name->is_template;
    struct function *function = is_plain_member ? function_declare(f, written, true)
                                                : find_function_instance(f, &name, written->type);
    if (written->body_tokens || written->is_deleted)
        function_take_definition(function, written);
    if (function->is_kernel && (!is_specialisation || written->body_tokens))
        kernel_add(f, function);
}

static void parse_function_template(struct front *f, struct template_head *head)
{
    struct qualified_name name;
    struct function *function = parse_function(f, &name);
    if (!function->body_tokens && head->scope->record && !function->home->record)
        return; /* a friend */
    function->template = NEW(f, struct template);
    *function->template = (struct template){.kind = TEMPLATE_FUNCTION,
                                            .name = function->name,
                                            .loc = function->loc,
                                            .head = head,
                                            .definition = function->body_tokens ? head : NULL,
                                            .pattern = function};
    if (function->is_kernel && function->body_tokens)
        PUSH(f, &f->kernel_templates, function);
    if (function->role != ROLE_CONSTRUCTOR)
        function->name->is_template = true;
    function_declare(f, function, name.qualifier != NULL);
}

static bool starts_class_head(const struct token *at)
{
    if (at->kind != TOKEN_STRUCT && at->kind != TOKEN_CLASS && at->kind != TOKEN_UNION)
        return false;
    const struct token *stop;
    find_declared_name(at, declaration_end(at), &stop);
    return stop->kind != TOKEN_LEFT_PAREN && stop->kind != TOKEN_OPERATOR;
}

static void parse_templated(struct front *f, struct template_head *head, const struct token *end)
{
    const struct token *stop, *start = f->context.at, *name = find_declared_name(start, end, &stop);
    if (!name)
        fail_expected(f, "a declaration");
    bool is_function = stop->kind == TOKEN_LEFT_PAREN || stop->kind == TOKEN_OPERATOR;
    const struct token *qualifier = head->parameters.count ? find_template_qualifier(start, name) : NULL;
    if (accept_token(f, TOKEN_USING)) {
        expect_identifier(f);
        head->tokens = expect_token(f, TOKEN_ASSIGN) + 1;
        declare_template(f, TEMPLATE_ALIAS, name, head);
    } else if (start->kind == TOKEN_FRIEND && !is_function) {
        return;
    } else if (starts_class_head(start)) {
        parse_class_template(f, head, end);
    } else if (qualifier && tokens_are_dependent(f, qualifier + 1, after_item(qualifier))) {
        keep_outside_member(f, head, qualifier);
    } else if (!is_function && name[-1].kind == TOKEN_SCOPE && name[1].kind != TOKEN_LESS) {
        parse_declaration(f, NULL);
    } else if (!is_function) {
        parse_variable_template(f, head, name);
    } else if (head->parameters.count) {
        parse_function_template(f, head);
    } else {
        f->context.scope = head->scope;
        f->context.in_pattern = false;
        parse_function_instance(f, true);
    }
}

/* template ('<' template-parameter % ',' '>')? declaration */
void parse_template_declaration(struct front *f)
{
    struct context outer = f->context;
    outer.at = declaration_end(advance(f));
    if (outer.scope->kind == SCOPE_BLOCK)
        fail_at(f, here(f), "a template cannot be declared inside a function");
    if (accept_token(f, TOKEN_LESS)) {
        struct template_head *head = NEW(f, struct template_head);
        head->scope = outer.scope;
        f->context.scope = scope_new(f, SCOPE_TEMPLATE, outer.scope);
        f->context.in_pattern = true;
        for (bool has_more = peek(f) != TOKEN_GREATER; has_more; has_more = accept_token(f, TOKEN_COMMA))
            parse_template_parameter(f, head);
        head->tokens = expect_token(f, TOKEN_GREATER) + 1;
        if (!head->parameters.count && peek(f) == TOKEN_TEMPLATE) {
            f->context.scope = outer.scope;
            parse_template_declaration(f);
        } else {
            parse_templated(f, head, outer.at);
        }
    } else if (!starts_class_head(f->context.at)) {
        parse_function_instance(f, false);
    }
    f->context = outer;
}
