/* Types and functions in words, as C++ spells them. */
#include "asm/cc/sema/sema.h"

/* Templates can make names of any length. */
enum { NAME_BYTES_LIMIT = 2000 };

struct printer {
    struct text text;
    bool uses_aliases;
};

static void add_type(struct printer *p, const struct type *type);
static void add_function(struct printer *p, const struct function *function);

static void add_arguments(struct printer *p, const argument_list *arguments, bool *is_first)
{
    LIST_FOR_EACH (argument, arguments) {
        if (argument->kind == ARGUMENT_PACK) {
            add_arguments(p, &argument->pack, is_first);
            continue;
        }
        text_add(&p->text, *is_first ? "" : ", ");
        *is_first = false;
        if (argument->kind == ARGUMENT_TYPE)
            add_type(p, argument->type);
        else if (argument->function)
            add_function(p, argument->function);
        else if (argument->kind == ARGUMENT_TEMPLATE)
            text_add(&p->text, argument->template->name->text);
        else if (argument->kind != ARGUMENT_VALUE)
            text_add(&p->text, argument->parameter && argument->parameter->name
                                   ? argument->parameter->name->text
                                   : "...");
        else if (argument->type->kind == TYPE_BOOL)
            text_add(&p->text, argument->value ? "true" : "false");
        else
            text_format(&p->text, type_is_signed(argument->type) ? "%lld" : "%llu",
                        (unsigned long long)argument->value);
    }
}

static void add_template_arguments(struct printer *p, const argument_list *arguments)
{
    bool is_first = true, used_aliases = p->uses_aliases;
    p->uses_aliases = false;
    text_add(&p->text, "<");
    add_arguments(p, arguments, &is_first);
    text_add(&p->text, ">");
    p->uses_aliases = used_aliases;
}

static void add_qualifier_of(struct printer *p, struct scope *scope)
{
    scope = scope_home(scope);
    if (scope->kind == SCOPE_RECORD) {
        add_type(p, scope->record->type);
        text_add(&p->text, "::");
    } else if (scope->kind == SCOPE_NAMESPACE && scope->name) {
        add_qualifier_of(p, scope->parent);
        if (scope->name->length)
            text_format(&p->text, "%s::", scope->name->text);
    }
}

static void add_qualifiers(struct printer *p, unsigned qualifiers, const char *format)
{
    static const char *const words[] = {"const",   "volatile",   "__restrict__", "__global",
                                        "__local", "__constant", "__private"};
    for (unsigned bit = 0; bit < COUNT_OF(words); bit++)
        if (qualifiers >> bit & 1)
            text_format(&p->text, format, words[bit]);
}

static void add_base_type(struct printer *p, const struct type *type)
{
    static const char *const basic_names[] = {"void",
                                              "bool",
                                              "char",
                                              "signed char",
                                              "unsigned char",
                                              "short",
                                              "unsigned short",
                                              "int",
                                              "unsigned int",
                                              "long",
                                              "unsigned long",
                                              "long long",
                                              "unsigned long long",
                                              "float",
                                              "double",
                                              "nullptr_t",
                                              "auto",
                                              "..."};
    if (type->kind < COUNT_OF(basic_names)) {
        text_add(&p->text, basic_names[type->kind]);
    } else if (type->kind == TYPE_VECTOR) {
        bool is_unsigned = type_is_integer(type->base) && !type_is_signed(type->base);
        text_add(&p->text, is_unsigned ? "u" : "");
        const char *element = type->base->kind < COUNT_OF(basic_names) ? basic_names[type->base->kind] : "T";
        text_add(&p->text, strrchr(element, ' ') ? strrchr(element, ' ') + 1 : element);
        text_format(&p->text, type->is_dependent ? "N" : "%u", (unsigned)type->count);
    } else if (type->kind == TYPE_ENUM) {
        add_qualifier_of(p, type->enumeration->members->parent);
        text_add(&p->text, type->enumeration->name ? type->enumeration->name->text : "(unnamed enum)");
    } else if (type->kind == TYPE_RECORD) {
        const struct record *record = type->record;
        add_qualifier_of(p, record->members->parent);
        text_add(&p->text, record->name         ? record->name->text
                           : record->is_closure ? "(lambda)"
                                                : "(unnamed struct)");
        if (record->template)
            add_template_arguments(p, &record->arguments);
    } else if (type->kind == TYPE_PARAMETER) {
        const struct name *name = type->parameter->name;
        text_format(&p->text, "%.*s", name ? (int)strcspn(name->text, ":") : 4, name ? name->text : "auto");
    } else {
        text_add(&p->text, type->template->name->text);
        add_template_arguments(p, &type->arguments);
    }
}

static bool is_derived(const struct printer *p, const struct type *type)
{
    return type->base && type->kind != TYPE_VECTOR && !(p->uses_aliases && type->alias);
}

static bool has_suffix(const struct printer *p, const struct type *type)
{
    return is_derived(p, type) && (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION);
}

/* What stands before the name in a declaration. */
static void add_prefix(struct printer *p, const struct type *type)
{
    if (!is_derived(p, type)) {
        add_qualifiers(p, type->qualifiers, "%s ");
        if (p->uses_aliases && type->alias)
            text_add(&p->text, type->alias);
        else
            add_base_type(p, type);
        return;
    }
    add_prefix(p, type->base);
    if (has_suffix(p, type))
        return;
    text_add(&p->text, p->text.data[p->text.length - 1] == '*' ? "" : " ");
    text_add(&p->text, has_suffix(p, type->base) ? "(" : "");
    text_add(&p->text, type->kind == TYPE_POINTER ? "*" : type->kind == TYPE_REFERENCE ? "&" : "&&");
    add_qualifiers(p, type->qualifiers, " %s");
}

static void add_parameters(struct printer *p, const struct type *function)
{
    text_add(&p->text, "(");
    LIST_FOR_EACH (parameter, &function->parameters) {
        text_add(&p->text, parameter == function->parameters.items ? "" : ", ");
        add_type(p, *parameter);
    }
    text_add(&p->text, !function->is_variadic ? ")" : function->parameters.count ? ", ...)" : "...)");
}

static void add_type(struct printer *p, const struct type *type)
{
    if (p->text.length > NAME_BYTES_LIMIT)
        return;
    add_prefix(p, type);
    for (; is_derived(p, type); type = type->base) {
        if (type->kind == TYPE_FUNCTION)
            add_parameters(p, type);
        else if (type->kind == TYPE_ARRAY)
            text_format(&p->text, type->count == UNKNOWN_COUNT ? "[]" : "[%llu]",
                        (unsigned long long)type->count);
        else if (has_suffix(p, type->base))
            text_add(&p->text, ")");
    }
}

static void add_function(struct printer *p, const struct function *function)
{
    add_qualifier_of(p, function->home);
    text_add(&p->text, function->name->text);
    if (function->instance_of)
        add_template_arguments(p, &function->arguments);
}

const char *type_name(struct front *f, const struct type *type)
{
    struct printer p = {.uses_aliases = true};
    add_type(&p, type);
    return keep_text(f, &p.text);
}

const char *type_plain_name(struct front *f, const struct type *type)
{
    struct printer p = {0};
    add_type(&p, type);
    return keep_text(f, &p.text);
}

const char *function_name(struct front *f, const struct function *function)
{
    struct printer p = {0};
    add_function(&p, function);
    return keep_text(f, &p.text);
}

const char *function_signature(struct front *f, const struct function *function)
{
    struct printer p = {.uses_aliases = true};
    add_function(&p, function);
    add_parameters(&p, function->type);
    add_qualifiers(&p, function->self_qualifiers, " %s");
    return keep_text(f, &p.text);
}

const char *argument_types(struct front *f, const expr_list *arguments)
{
    struct printer p = {.uses_aliases = true};
    LIST_FOR_EACH (argument, arguments) {
        text_add(&p.text, argument == arguments->items ? "" : ", ");
        if ((*argument)->kind == EXPR_BRACES || (*argument)->kind == EXPR_OVERLOADS)
            text_add(&p.text, (*argument)->kind == EXPR_BRACES ? "{...}" : "a function");
        else
            add_type(&p, (*argument)->type);
    }
    return keep_text(f, &p.text);
}
