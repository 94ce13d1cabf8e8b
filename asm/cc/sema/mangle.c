/* Names in the PTX, by the Itanium C++ ABI as nvcc has them. Local and unnamed types get numbered names of
 * our own. */
#include "asm/cc/sema/sema.h"

/* Something that has been spelt once, and is abbreviated from then on: a namespace, a template or a type. */
struct substitution {
    const void *entity;
    const struct type *type;
};

struct mangler {
    struct front *f;
    struct text text;
    LIST(struct substitution) seen;
};

static void add_type(struct mangler *m, const struct type *type);
static void add_function(struct mangler *m, const struct function *function);

static void add_index(struct mangler *m, char letter, uint32_t index, unsigned base)
{
    char digits[8], *first = digits + sizeof digits - 1;
    *first = 0;
    for (uint32_t rest = index - 1; index && first > digits; index = rest /= base)
        *--first = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % base];
    text_format(&m->text, "%c%s_", letter, first);
}

static bool abbreviate(struct mangler *m, struct substitution wanted)
{
    for (uint32_t i = 0; i < m->seen.count; i++) {
        const struct substitution *seen = &m->seen.items[i];
        if (wanted.type ? seen->type && type_same(seen->type, wanted.type) : seen->entity == wanted.entity) {
            add_index(m, 'S', i, 36);
            return true;
        }
    }
    return false;
}

static void remember(struct mangler *m, struct substitution substitution)
{
    PUSH(m->f, &m->seen, substitution);
}

static void add_source_name(struct mangler *m, const char *name)
{
    text_format(&m->text, "%zu%s", strlen(name), name);
}

static void add_arguments(struct mangler *m, const argument_list *arguments, const char *opening)
{
    text_add(&m->text, opening);
    LIST_FOR_EACH (argument, arguments) {
        if (argument->kind == ARGUMENT_TYPE) {
            add_type(m, argument->type);
        } else if (argument->kind == ARGUMENT_PACK) {
            add_arguments(m, &argument->pack, "J");
        } else if (argument->kind == ARGUMENT_TEMPLATE) {
            add_source_name(m, argument->template->name->text);
        } else if (argument->kind == ARGUMENT_PARAMETER) {
            text_add(&m->text, "X");
            add_index(m, 'T', argument->parameter->index, 10);
            text_add(&m->text, "E");
        } else if (argument->function) {
            text_add(&m->text, "XadL_Z");
            add_function(m, argument->function);
            text_add(&m->text, "EE");
        } else {
            bool is_negative = type_is_signed(argument->type) && (int64_t)argument->value < 0;
            text_add(&m->text, "L");
            add_type(m, argument->type);
            text_format(&m->text, "%s%lluE", is_negative ? "n" : "",
                        (unsigned long long)(is_negative ? -argument->value : argument->value));
        }
    }
    text_add(&m->text, "E");
}

static bool is_nested(struct scope *scope)
{
    scope = scope_home(scope);
    return scope->kind == SCOPE_RECORD || (scope->kind == SCOPE_NAMESPACE && scope->name);
}

static void add_prefix(struct mangler *m, struct scope *scope);

static void add_template_name(struct mangler *m, const struct template *template)
{
    if (abbreviate(m, (struct substitution){.entity = template}))
        return;
    add_prefix(m, template->head->scope);
    add_source_name(m, template->name->text);
    remember(m, (struct substitution){.entity = template});
}

static void add_class_name(struct mangler *m, const struct record *record)
{
    if (record->template) {
        add_template_name(m, record->template);
        add_arguments(m, &record->arguments, "I");
        return;
    }
    add_prefix(m, record->members->parent);
    const char *name = record->name ? record->name->text : record->is_closure ? "lambda" : "unnamed";
    add_source_name(m, record->name && !record->local_to
                           ? name
                           : arena_format(m->f->arena, "%s_%u", name, record->number));
}

static void add_prefix(struct mangler *m, struct scope *scope)
{
    scope = scope_home(scope);
    struct substitution substitution = {scope, scope->record ? scope->record->type : NULL};
    if (!is_nested(scope) || abbreviate(m, substitution))
        return;
    if (scope->record) {
        add_class_name(m, scope->record);
    } else {
        add_prefix(m, scope->parent);
        add_source_name(m, scope->name->length ? scope->name->text : "_GLOBAL__N_1");
    }
    remember(m, substitution);
}

static void add_named_type(struct mangler *m, const struct type *type)
{
    struct scope *scope = type->kind == TYPE_RECORD ? type->record->members->parent
                          : type->kind == TYPE_ENUM ? type->enumeration->members->parent
                                                    : type->template->head->scope;
    text_add(&m->text, is_nested(scope) ? "N" : "");
    if (type->kind == TYPE_RECORD) {
        add_class_name(m, type->record);
    } else if (type->kind == TYPE_ENUM) {
        const struct enumeration *enumeration = type->enumeration;
        add_prefix(m, scope);
        add_source_name(m, enumeration->name ? enumeration->name->text
                                             : arena_format(m->f->arena, "unnamed_%u", enumeration->number));
    } else {
        add_template_name(m, type->template);
        add_arguments(m, &type->arguments, "I");
    }
    text_add(&m->text, is_nested(scope) ? "E" : "");
}

static void add_parameters(struct mangler *m, const struct type *function)
{
    LIST_FOR_EACH (parameter, &function->parameters) {
        text_add(&m->text, (*parameter)->is_expansion ? "Dp" : "");
        add_type(m, *parameter);
    }
    text_add(&m->text, function->is_variadic ? "z" : function->parameters.count ? "" : "v");
}

static void add_compound_type(struct mangler *m, const struct type *type)
{
    switch (type->kind) {
    case TYPE_POINTER:
        text_add(&m->text, "P");
        break;
    case TYPE_REFERENCE:
        text_add(&m->text, "R");
        break;
    case TYPE_RVALUE_REFERENCE:
        text_add(&m->text, "O");
        break;
    case TYPE_FUNCTION:
        text_add(&m->text, "F");
        break;
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        text_add(&m->text, type->kind == TYPE_ARRAY ? "A" : "Dv");
        if (type->parameter)
            add_index(m, 'T', type->parameter->index, 10);
        else if (type->count != UNKNOWN_COUNT)
            text_format(&m->text, "%llu", (unsigned long long)type->count);
        text_add(&m->text, "_");
        break;
    case TYPE_PARAMETER:
        add_index(m, 'T', type->parameter->index, 10);
        return;
    default:
        add_named_type(m, type);
        return;
    }
    add_type(m, type->base);
    if (type->kind == TYPE_FUNCTION) {
        add_parameters(m, type);
        text_add(&m->text, "E");
    }
}

static void add_type(struct mangler *m, const struct type *type)
{
    static const char *const basic_codes[] = {"v", "b", "c", "a", "h", "s", "t",  "i",  "j",
                                              "l", "m", "x", "y", "f", "d", "Dn", "Da", "Da"};
    check_limits(m->f, NO_LOC);
    unsigned qualifiers = type->kind == TYPE_ARRAY ? 0 : type->qualifiers & QUALIFIERS_CV;
    if (!qualifiers && type->kind < COUNT_OF(basic_codes)) {
        text_add(&m->text, basic_codes[type->kind]);
        return;
    }
    if (abbreviate(m, (struct substitution){.type = type}))
        return;
    if (qualifiers) {
        text_add(&m->text, qualifiers == QUALIFIERS_CV ? "VK" : qualifiers == QUALIFIER_CONST ? "K" : "V");
        add_type(m, type_unqualified(m->f, type));
    } else {
        add_compound_type(m, type);
    }
    remember(m, (struct substitution){.type = type});
}

static void add_operator_name(struct mangler *m, const struct function *function)
{
    static const char codes[] =
        " +pl -mi *ml /dv %rm &an |or ^eo ~co !nt =aS <lt >gt +=pL -=mI *=mL /=dV %=rM &=aN |=oR"
        " ^=eO <<ls >>rs <<=lS >>=rS ==eq !=ne <=le >=ge &&aa ||oo ++pp --mm ,cm ->pt ()cl []ix ";
    const char *spelling = function->name->text + strlen("operator");
    size_t length = strlen(spelling);
    for (const char *at = codes; at[1]; at = strchr(at + 1, ' '))
        if (strncmp(at + 1, spelling, length) == 0 && strcspn(at + 1, " ") == length + 2) {
            text_add_bytes(&m->text, at + 1 + length, 2);
            return;
        }
    text_add(&m->text, "cv");
    add_type(m, function->type->base);
}

static bool is_operator(const struct name *name)
{
    return strncmp(name->text, "operator", 8) == 0 && name->text[8] &&
           strchr(" +-*/%&|^~!=<>,([", name->text[8]);
}

/* A pattern with a part that we keep no record of cannot be spelt. */
static bool is_opaque(const struct type *type)
{
    if (type->kind == TYPE_FUNCTION)
        LIST_FOR_EACH (parameter, &type->parameters)
            if (is_opaque(*parameter))
                return true;
    if (type->kind == TYPE_TEMPLATE_ID)
        LIST_FOR_EACH (argument, &type->arguments)
            if (argument->kind == ARGUMENT_DEPENDENT ||
                (argument->kind == ARGUMENT_TYPE && is_opaque(argument->type)))
                return true;
    return type->kind == TYPE_DEPENDENT || (type->base && is_opaque(type->base));
}

static void add_function(struct mangler *m, const struct function *function)
{
    bool nested = is_nested(function->home);
    text_add(&m->text, !nested ? "" : function->self_qualifiers & QUALIFIER_CONST ? "NK" : "N");
    add_prefix(m, function->home);
    if (function->role == ROLE_CONSTRUCTOR || function->role == ROLE_DESTRUCTOR)
        text_add(&m->text, function->role == ROLE_CONSTRUCTOR ? "C1" : "D1");
    else if (is_operator(function->name))
        add_operator_name(m, function);
    else
        add_source_name(m, function->name->text);
    const struct type *type = function->type;
    if (function->instance_of) {
        remember(m, (struct substitution){.entity = function->instance_of});
        add_arguments(m, &function->arguments, "I");
        if (!is_opaque(function->instance_of->pattern->type))
            type = function->instance_of->pattern->type;
    }
    text_add(&m->text, nested ? "E" : "");
    if (function->instance_of && function->role == ROLE_ORDINARY)
        add_type(m, type->base);
    add_parameters(m, type);
}

const char *mangle_function(struct front *f, const struct function *function)
{
    if (function->attributes.link_name)
        return function->attributes.link_name;
    if (function->is_extern_c || (f->is_opencl && !function->is_builtin))
        return function->name->text;
    struct mangler m = {.f = f};
    text_add(&m.text, "_Z");
    add_function(&m, function);
    return keep_text(f, &m.text);
}

const char *mangle_variable(struct front *f, const struct variable *variable)
{
    if (!variable->name)
        return "$str";
    const struct function *owner = variable->is_extern ? NULL : variable->owner;
    if (!owner && (variable->is_extern || !is_nested(variable->scope)))
        return variable->name->text;
    struct mangler m = {.f = f};
    text_add(&m.text, owner ? "_ZZ" : "_ZN");
    if (!owner)
        add_prefix(&m, variable->scope);
    else if (owner->is_extern_c || (f->is_opencl && !owner->is_builtin))
        add_source_name(&m, owner->name->text);
    else
        add_function(&m, owner);
    text_add(&m.text, owner ? "E" : "");
    add_source_name(&m, variable->name->text);
    text_add(&m.text, owner ? "" : "E");
    return keep_text(f, &m.text);
}
