/* The part of the Itanium C++ mangling that kernels and their variables use. Each parser returns what it read
 * as text; once one fails, the rest run on harmlessly and the name stays mangled. */
#include "isa/demangle.h"

#include <stdarg.h>

#include "isa/text.h"

/* Substitutions can double a name with each few characters. */
enum { MAX_DEPTH = 64, MAX_GROWTH = 256 };

struct strings {
    LIST(const char *) list;
};

struct demangler {
    const char *next;
    bool failed;
    unsigned depth;
    size_t bytes_left;
    struct arena arena;
    struct strings substitutions, template_arguments;
    int pack_element; /* the one that a pack expansion is at, or -1 */
    bool pack_ended;
};

struct name {
    const char *text;
    const char *local; /* without the function that it is local to */
    bool has_result;   /* a template function's mangling includes its result */
};

/* Stands between the elements of a pack among the template arguments. */
#define PACK_SEPARATOR "\n"

static const char *parse_type(struct demangler *demangler);
static struct name parse_name(struct demangler *demangler, bool sets_arguments);
static struct name parse_encoding(struct demangler *demangler, struct strings *parameters);

static const char *fail(struct demangler *demangler)
{
    demangler->failed = true;
    demangler->next = "";
    return "";
}

static PRINTF_LIKE(2) const char *join(struct demangler *demangler, const char *format, ...)
{
    if (demangler->failed)
        return "";
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    demangler->bytes_left -= MIN(text.length + 1, demangler->bytes_left);
    const char *joined =
        demangler->bytes_left ? arena_string(&demangler->arena, text.data, text.length) : fail(demangler);
    text_free(&text);
    return joined;
}

static bool take(struct demangler *demangler, const char *prefix)
{
    size_t length = strlen(prefix);
    if (strncmp(demangler->next, prefix, length) != 0)
        return false;
    demangler->next += length;
    return true;
}

static bool next_is_one_of(const struct demangler *demangler, const char *characters)
{
    return *demangler->next && strchr(characters, *demangler->next);
}

static bool list_goes_on(struct demangler *demangler)
{
    return !demangler->failed && !take(demangler, "E");
}

static void add_string(struct demangler *demangler, struct strings *strings, const char *string)
{
    ARENA_PUSH(&demangler->arena, &strings->list, string);
}

static const char *substitutable(struct demangler *demangler, const char *text)
{
    add_string(demangler, &demangler->substitutions, text);
    return text;
}

/* Adds each element of a pack, or else the one item. */
static void add_elements(struct demangler *demangler, struct strings *strings, const char *pack)
{
    while (*pack && !demangler->failed) {
        size_t length = strcspn(pack, PACK_SEPARATOR);
        add_string(demangler, strings, join(demangler, "%.*s", (int)length, pack));
        pack += length + (pack[length] != '\0');
    }
}

static const char *join_list(struct demangler *demangler, const struct strings *strings,
                             const char *separator)
{
    const char *joined = "";
    LIST_FOR_EACH (string, &strings->list)
        joined = join(demangler, "%s%s%s", joined, *joined ? separator : "", *string);
    return joined;
}

/* ---- Numbers and references ---- */

static size_t parse_number(struct demangler *demangler, unsigned base)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t number = 0;
    for (const char *digit; (digit = memchr(digits, *demangler->next, base)); demangler->next++)
        number = MIN(number * base + (size_t)(digit - digits), UINT32_MAX);
    return number;
}

/* index: '_' | NUMBER '_' */
static size_t parse_index(struct demangler *demangler, unsigned base)
{
    if (take(demangler, "_"))
        return 0;
    size_t index = parse_number(demangler, base) + 1;
    if (!take(demangler, "_"))
        fail(demangler);
    return index;
}

static const char *parse_reference(struct demangler *demangler, const struct strings *strings, unsigned base)
{
    size_t index = parse_index(demangler, base);
    if (index >= strings->list.count)
        return fail(demangler);
    const char *found = strings->list.items[index];
    if (demangler->pack_element < 0 || (*found && !strpbrk(found, PACK_SEPARATOR)))
        return found;
    struct strings elements = {0};
    add_elements(demangler, &elements, found);
    demangler->pack_ended = (uint32_t)demangler->pack_element >= elements.list.count;
    return demangler->pack_ended ? "" : elements.list.items[demangler->pack_element];
}

/* substitution: 'S' index | 'Sa' | 'Ss', after the S */
static const char *parse_substitution(struct demangler *demangler)
{
    if (take(demangler, "a"))
        return "std::allocator";
    return take(demangler, "s") ? "std::string" : parse_reference(demangler, &demangler->substitutions, 36);
}

/* ---- Template arguments ---- */

/* literal: 'L' type 'n'? NUMBER 'E' | 'L_Z' encoding 'E', after the L */
static const char *parse_literal(struct demangler *demangler)
{
    const char *text;
    if (take(demangler, "_Z")) {
        struct strings outer = demangler->template_arguments, parameters = {0};
        text = parse_encoding(demangler, &parameters).text;
        demangler->template_arguments = outer;
    } else {
        bool is_plain = next_is_one_of(demangler, "ahcstijlmxy");
        const char *type = parse_type(demangler), *sign = take(demangler, "n") ? "-" : "";
        int length = (int)strcspn(demangler->next, "E");
        if (strcmp(type, "bool") == 0)
            text = *demangler->next == '0' ? "false" : "true";
        else if (is_plain)
            text = join(demangler, "%s%.*s", sign, length, demangler->next);
        else
            text = join(demangler, "(%s)%s%.*s", type, sign, length, demangler->next);
        demangler->next += demangler->failed ? 0 : length;
    }
    return take(demangler, "E") ? text : fail(demangler);
}

/* argument: type | literal | 'J' argument* 'E' | 'X' 'ad'? (literal | parameter) 'E' */
static const char *parse_argument(struct demangler *demangler)
{
    if (take(demangler, "L"))
        return parse_literal(demangler);
    if (take(demangler, "X")) {
        take(demangler, "ad");
        const char *value = take(demangler, "L") ? parse_literal(demangler)
                            : take(demangler, "T")
                                ? parse_reference(demangler, &demangler->template_arguments, 10)
                                : fail(demangler);
        return take(demangler, "E") ? value : fail(demangler);
    }
    if (!take(demangler, "J"))
        return parse_type(demangler);
    if (++demangler->depth > MAX_DEPTH)
        fail(demangler);
    const char *pack = "";
    while (list_goes_on(demangler)) {
        const char *element = parse_argument(demangler);
        pack = join(demangler, "%s%s" PACK_SEPARATOR, pack, element);
    }
    demangler->depth--;
    return pack;
}

/* arguments: 'I' argument+ 'E', after the I */
static const char *add_arguments(struct demangler *demangler, const char *name, bool sets_arguments)
{
    struct strings arguments = {0}, shown = {0};
    while (list_goes_on(demangler)) {
        add_string(demangler, &arguments, parse_argument(demangler));
        add_elements(demangler, &shown, LIST_LAST(&arguments.list));
    }
    if (sets_arguments)
        demangler->template_arguments = arguments;
    return join(demangler, "%s<%s>", name, join_list(demangler, &shown, ", "));
}

/* ---- Types ---- */

static void parse_parameters(struct demangler *demangler, struct strings *types)
{
    if (take(demangler, "v"))
        return;
    while (*demangler->next && !next_is_one_of(demangler, "E.$_"))
        add_elements(demangler, types, parse_type(demangler));
}

/* '(' parameters ')', up to and past the closing E */
static const char *parse_parameter_list(struct demangler *demangler)
{
    struct strings types = {0};
    parse_parameters(demangler, &types);
    return take(demangler, "E") ? join(demangler, "(%s)", join_list(demangler, &types, ", "))
                                : fail(demangler);
}

static const char *parse_builtin(struct demangler *demangler)
{
    // clang-format off
    static const char *const builtins[][2] = {
        {"v", "void"}, {"b", "bool"}, {"c", "char"}, {"a", "signed char"}, {"h", "unsigned char"}, {"s", "short"},
        {"t", "unsigned short"}, {"i", "int"}, {"j", "unsigned int"}, {"l", "long"}, {"m", "unsigned long"},
        {"x", "long long"}, {"y", "unsigned long long"}, {"n", "__int128"}, {"o", "unsigned __int128"},
        {"f", "float"}, {"d", "double"}, {"e", "long double"}, {"w", "wchar_t"}, {"z", "..."}, {"Dh", "half"},
        {"DF16_", "_Float16"}, {"Ds", "char16_t"}, {"Di", "char32_t"}, {"Dn", "std::nullptr_t"},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (take(demangler, builtins[i][0]))
            return builtins[i][1];
    return NULL;
}

/* 'Dp' type: the type is read again for each element of the pack in it. */
static const char *parse_pack_expansion(struct demangler *demangler)
{
    const char *start = demangler->next, *pack = "";
    uint32_t known = demangler->substitutions.list.count;
    if (demangler->pack_element >= 0)
        return fail(demangler);
    for (demangler->pack_element = 0; !demangler->failed; demangler->pack_element++) {
        demangler->pack_ended = true;
        const char *element = parse_type(demangler);
        if (demangler->pack_ended || demangler->failed)
            break;
        demangler->next = start;
        demangler->substitutions.list.count = known;
        pack = join(demangler, "%s%s" PACK_SEPARATOR, pack, element);
    }
    demangler->pack_element = -1;
    return pack;
}

/* Of a pointer to a function or an array, the sign goes before the parameters or the size. */
static const char *parse_pointer(struct demangler *demangler, const char *sign)
{
    const char *target = parse_type(demangler), *suffix = strpbrk(target, "([");
    if (!suffix || suffix == target || suffix[-1] != ' ' || strchr(")]", target[strlen(target) - 1]) == NULL)
        return join(demangler, "%s%s", target, sign);
    return join(demangler, "%.*s(%s)%s", (int)(suffix - target), target, sign, suffix);
}

/* 'A' (NUMBER | parameter) '_' type, after the A */
static const char *parse_array(struct demangler *demangler)
{
    const char *size = take(demangler, "T") ? parse_reference(demangler, &demangler->template_arguments, 10)
                                            : join(demangler, "%zu", parse_number(demangler, 10));
    const char *element = take(demangler, "_") ? parse_type(demangler) : fail(demangler);
    const char *inner = strstr(element, " [");
    return join(demangler, "%.*s [%s]%s", (int)(inner ? (size_t)(inner - element) : strlen(element)), element,
                size, inner ? inner + 1 : "");
}

static const char *parse_qualified_type(struct demangler *demangler)
{
    take(demangler, "r");
    bool is_volatile = take(demangler, "V"), is_const = take(demangler, "K");
    const char *type = parse_type(demangler);
    return join(demangler, "%s%s%s", type, is_const ? " const" : "", is_volatile ? " volatile" : "");
}

/* Any type that can be substituted later. */
static const char *parse_compound_type(struct demangler *demangler)
{
    if (next_is_one_of(demangler, "rVK"))
        return parse_qualified_type(demangler);
    if (next_is_one_of(demangler, "PRO"))
        return parse_pointer(demangler, take(demangler, "P")   ? "*"
                                        : take(demangler, "R") ? "&"
                                        : take(demangler, "O") ? "&&"
                                                               : "");
    if (take(demangler, "A"))
        return parse_array(demangler);
    if (take(demangler, "Dp"))
        return parse_pack_expansion(demangler);
    if (take(demangler, "F")) {
        const char *result = parse_type(demangler);
        return join(demangler, "%s %s", result, parse_parameter_list(demangler));
    }
    if (take(demangler, "T")) {
        const char *type = parse_reference(demangler, &demangler->template_arguments, 10);
        return take(demangler, "I") ? add_arguments(demangler, substitutable(demangler, type), false) : type;
    }
    return parse_name(demangler, false).text;
}

static const char *parse_type(struct demangler *demangler)
{
    const char *type = parse_builtin(demangler);
    if (type)
        return type;
    if (++demangler->depth > MAX_DEPTH) {
        type = fail(demangler);
    } else if (strncmp(demangler->next, "St", 2) != 0 && take(demangler, "S")) {
        type = parse_substitution(demangler);
        if (take(demangler, "I"))
            type = substitutable(demangler, add_arguments(demangler, type, false));
    } else {
        type = substitutable(demangler, parse_compound_type(demangler));
    }
    demangler->depth--;
    return type;
}

/* ---- Names ---- */

/* Namespaces that the compiler made up come back empty. */
static const char *parse_identifier(struct demangler *demangler)
{
    size_t length = parse_number(demangler, 10);
    const char *start = demangler->next;
    if (!length || strnlen(start, length) < length)
        return fail(demangler);
    demangler->next += length;
    if (strncmp(start, "_GLOBAL__N", 10) == 0 || strncmp(start, "_INTERNAL", 9) == 0)
        return "";
    return join(demangler, "%.*s", (int)length, start);
}

static const char *parse_operator(struct demangler *demangler)
{
    // clang-format off
    static const char *const operators[][2] = {
        {"pl", "+"}, {"mi", "-"}, {"ml", "*"}, {"dv", "/"}, {"rm", "%"}, {"an", "&"}, {"or", "|"}, {"eo", "^"},
        {"pL", "+="}, {"mI", "-="}, {"mL", "*="}, {"dV", "/="}, {"rM", "%="}, {"aN", "&="}, {"oR", "|="}, {"eO", "^="},
        {"ls", "<<"}, {"rs", ">>"}, {"lS", "<<="}, {"rS", ">>="}, {"eq", "=="}, {"ne", "!="}, {"lt", "<"}, {"gt", ">"},
        {"le", "<="}, {"ge", ">="}, {"nt", "!"}, {"aa", "&&"}, {"oo", "||"}, {"pp", "++"}, {"mm", "--"}, {"aS", "="},
        {"ps", "+"}, {"ng", "-"}, {"ad", "&"}, {"de", "*"}, {"co", "~"}, {"pt", "->"}, {"cl", "()"}, {"ix", "[]"},
        {"nw", " new"}, {"na", " new[]"}, {"dl", " delete"}, {"da", " delete[]"},
    };
    // clang-format on
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (take(demangler, operators[i][0]))
            return join(demangler, "operator%s", operators[i][1]);
    return take(demangler, "cv") ? join(demangler, "operator %s", parse_type(demangler)) : fail(demangler);
}

/* `Box` of `geometry::Box<int>` */
static const char *class_name(struct demangler *demangler, const char *scope)
{
    const char *name = scope;
    int depth = 0;
    for (const char *at = scope; *at; at++) {
        depth += (*at == '<') - (*at == '>');
        name = *at == ':' && depth == 0 ? at + 1 : name;
    }
    return join(demangler, "%.*s", (int)strcspn(name, "<"), name);
}

/* unqualified: 'L'? identifier | operator | constructor | destructor | lambda, then ABI tags */
static const char *parse_unqualified(struct demangler *demangler, const char *scope)
{
    const char *name;
    take(demangler, "L");
    if (next_is_one_of(demangler, "0123456789")) {
        name = parse_identifier(demangler);
    } else if (take(demangler, "Ul")) {
        const char *parameters = parse_parameter_list(demangler);
        name = join(demangler, "{lambda%s#%zu}", parameters, parse_index(demangler, 10) + 1);
    } else if (take(demangler, "Ut")) {
        name = join(demangler, "{unnamed type#%zu}", parse_index(demangler, 10) + 1);
    } else if (next_is_one_of(demangler, "CD")) {
        const char *tilde = *demangler->next++ == 'D' ? "~" : "";
        parse_number(demangler, 10);
        name = *scope ? join(demangler, "%s%s", tilde, class_name(demangler, scope)) : fail(demangler);
    } else {
        name = parse_operator(demangler);
    }
    while (take(demangler, "B"))
        parse_identifier(demangler);
    return join(demangler, "%s%s%s", scope, *scope && *name ? "::" : "", name);
}

/* nested: 'N' qualifiers (substitution | parameter)? (unqualified | arguments)+ 'E', after the N */
static struct name parse_nested(struct demangler *demangler, bool sets_arguments)
{
    struct name name = {.text = ""};
    bool is_special = false;
    demangler->next += strspn(demangler->next, "rVKRO");
    if (take(demangler, "St"))
        name.text = "std";
    else if (take(demangler, "S"))
        name.text = parse_substitution(demangler);
    else if (take(demangler, "T"))
        name.text = substitutable(demangler, parse_reference(demangler, &demangler->template_arguments, 10));
    while (list_goes_on(demangler)) {
        if (take(demangler, "I")) {
            name.text = add_arguments(demangler, name.text, sets_arguments);
            name.has_result = !is_special;
        } else {
            is_special = next_is_one_of(demangler, "CD") || strncmp(demangler->next, "cv", 2) == 0;
            name = (struct name){.text = parse_unqualified(demangler, name.text)};
        }
        if (*demangler->next != 'E')
            substitutable(demangler, name.text);
    }
    return name;
}

/* local: 'Z' encoding 'E' name discriminator?, after the Z */
static struct name parse_local(struct demangler *demangler, bool sets_arguments)
{
    struct strings outer = demangler->template_arguments, parameters = {0};
    const char *function = parse_encoding(demangler, &parameters).text;
    if (!take(demangler, "E"))
        fail(demangler);
    struct name name = parse_name(demangler, sets_arguments);
    if (take(demangler, "__"))
        parse_index(demangler, 10);
    else if (take(demangler, "_") && next_is_one_of(demangler, "0123456789"))
        demangler->next++;
    if (!sets_arguments)
        demangler->template_arguments = outer;
    name.text = join(demangler, "%s::%s", function, name.text);
    return name;
}

/* name: nested | local | 'St'? unqualified arguments? */
static struct name parse_name(struct demangler *demangler, bool sets_arguments)
{
    struct name name = {0};
    if (++demangler->depth > MAX_DEPTH) {
        name.text = fail(demangler);
    } else if (take(demangler, "N")) {
        name = parse_nested(demangler, sets_arguments);
    } else if (take(demangler, "Z")) {
        name = parse_local(demangler, sets_arguments);
    } else {
        name.text = parse_unqualified(demangler, take(demangler, "St") ? "std" : "");
        name.has_result = take(demangler, "I");
        if (name.has_result)
            name.text = add_arguments(demangler, substitutable(demangler, name.text), sets_arguments);
    }
    demangler->depth--;
    name.local = name.local ? name.local : name.text;
    return name;
}

/* encoding: name (result? parameters)? */
static struct name parse_encoding(struct demangler *demangler, struct strings *parameters)
{
    struct name name = parse_name(demangler, true);
    if (name.has_result && *demangler->next && *demangler->next != 'E')
        parse_type(demangler);
    parse_parameters(demangler, parameters);
    return name;
}

static const char *copy_to(struct arena *arena, const char *string)
{
    return arena_string(arena, string, strlen(string));
}

static struct demangler start_demangling(const char *name)
{
    return (struct demangler){.next = name + 2, .bytes_left = MAX_GROWTH * strlen(name), .pack_element = -1};
}

/* clang writes `_$_` for the dots in `kernel.name` and `kernel.name.2`. */
static const char *clang_local_name(struct arena *arena, const char *name)
{
    const char *local = name;
    for (const char *at = name; (at = strstr(at, "_$_"));) {
        at += 3;
        if (*at && !(*at >= '0' && *at <= '9'))
            local = at;
    }
    const char *end = strstr(local, "_$_");
    return end && end > local && local != name ? arena_string(arena, local, (size_t)(end - local)) : local;
}

/* Compilers name a parameter after its function, as in `_Z3addPi_param_0`. */
static bool is_parameter_name(const char *name)
{
    const char *last = strrchr(name, '_');
    return last - name > 6 && strncmp(last - 6, "_param", 6) == 0 && last[1] &&
           !last[1 + strspn(last + 1, "0123456789")];
}

const char *demangle_name(struct arena *arena, const char *name)
{

    if (strncmp(name, "_Z", 2) != 0)
        return clang_local_name(arena, name);
    if (is_parameter_name(name))
        return name;
    struct demangler demangler = start_demangling(name);
    bool is_vtable = take(&demangler, "TV");
    struct name found = parse_name(&demangler, true);
    bool is_variable = !*demangler.next || *demangler.next == '_';
    const char *text = is_vtable     ? join(&demangler, "vtable for %s", found.text)
                       : is_variable ? found.local
                                     : found.text;
    if (!demangler.failed && *text)
        name = copy_to(arena, text);
    arena_free(&demangler.arena);
    return name;
}

struct demangled_parameters demangle_parameters(struct arena *arena, const char *name)
{
    struct demangled_parameters parameters = {0};
    if (strncmp(name, "_Z", 2) != 0)
        return parameters;
    struct demangler demangler = start_demangling(name);
    struct strings types = {0};
    parse_encoding(&demangler, &types);
    parameters.is_known = !demangler.failed;
    for (uint32_t i = 0; i < types.list.count && parameters.is_known; i++)
        ARENA_PUSH(arena, &parameters.types, copy_to(arena, types.list.items[i]));
    arena_free(&demangler.arena);
    return parameters;
}
