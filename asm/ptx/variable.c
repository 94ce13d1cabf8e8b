/* Declarations of registers, variables and parameters. */
#include "asm/ptx/pattern.h"
#include "asm/ptx/scope.h"
#include "isa/demangle.h"

/* Larger than any GPU's memory, and small enough that sums of sizes cannot overflow. */
#define MAX_VARIABLE_BYTES ((uint64_t)1 << 40)

/* What stands before the names. */
struct declaration {
    bool is_register, has_space, is_pointer;
    unsigned vector_count;
    struct variable model;
};

enum ptx_type ptx_type_named(const char *word, size_t length)
{
    for (enum ptx_type type = TYPE_PRED; type < TYPE_COUNT; type++)
        if (word_is((struct word){word, length}, type_infos[type].spelling))
            return type;
    return TYPE_NONE;
}

/* SPACE_GENERIC if the token names no space. */
static enum space space_named(const struct token *token)
{
    for (enum space space = SPACE_GLOBAL; space < SPACE_COUNT && token->kind == TOKEN_DOT_WORD; space++)
        if (word_is((struct word){token->start + 1, token->length - 1}, space_names[space]))
            return space;
    return SPACE_GENERIC;
}

bool ptx_starts_declaration(const struct token *token)
{
    return token_is(token, ".reg") || space_named(token) || token_is(token, ".tex") ||
           token_is(token, ".align") || token_is(token, ".attribute");
}

/* ---- Before the names ---- */

static bool parse_alignment(struct parser *parser, uint32_t *alignment)
{
    return ptx_parse_count32(parser, "an alignment", alignment) &&
           (is_power_of_two(*alignment) ||
            ptx_error_at(parser, &parser->previous, "an alignment must be a power of two"));
}

bool ptx_parse_attributes(struct parser *parser, bool *is_managed)
{
    if (!ptx_expect(parser, '('))
        return false;
    for (unsigned depth = 1; depth; advance(parser)) {
        if (parser->token.kind == TOKEN_END || parser->token.kind == ';')
            return ptx_expect(parser, ')');
        *is_managed |= token_is(&parser->token, ".managed");
        depth += (parser->token.kind == '(') - (parser->token.kind == ')');
    }
    return true;
}

static bool error_unknown_type(struct parser *parser)
{
    static const char *const c_types[][2] = {
        {".int", ".s32"}, {".i32", ".s32"}, {".float", ".f32"}, {".double", ".f64"}, {".bool", ".pred"}};
    struct spelling spelling = {.word = ptx_keep_token(parser, &parser->token)};
    for (enum ptx_type type = TYPE_PRED; type < TYPE_COUNT; type++)
        spelling_consider(&spelling, arena_format(&parser->scratch, ".%s", type_infos[type].spelling));
    for (size_t i = 0; i < COUNT_OF(c_types); i++)
        if (strcmp(spelling.word, c_types[i][0]) == 0)
            spelling.best = c_types[i][1];
    return ptx_error_at(parser, &parser->token, "unknown type '%.*s'%s", TOKEN_TEXT(parser->token),
                        ptx_suggestion(parser, &spelling));
}

static bool parse_qualifier(struct parser *parser, struct declaration *declaration)
{
    struct variable *model = &declaration->model;
    struct token word = parser->token;
    enum ptx_type type = ptx_type_named(word.start + 1, word.length - 1);
    enum space space = space_named(&word);
    if (ptx_accept_word(parser, ".align"))
        return parse_alignment(parser,
                               declaration->is_pointer ? &model->pointer_alignment : &model->alignment);
    if (ptx_accept_word(parser, ".attribute"))
        return ptx_parse_attributes(parser, &model->is_managed);
    if (declaration->is_pointer && (space || type_infos[type].class == CLASS_OPAQUE)) {
        model->pointer_space = space;
    } else if (type && !model->type) {
        model->type = type;
    } else if (!declaration->has_space && (space || token_is(&word, ".reg") || token_is(&word, ".tex"))) {
        declaration->has_space = true;
        declaration->is_register = token_is(&word, ".reg");
        model->space = space;
    } else if (token_is(&word, ".v2") || token_is(&word, ".v4")) {
        declaration->vector_count = (unsigned)(word.start[2] - '0');
    } else if (token_is(&word, ".ptr") && model->space == SPACE_PARAM) {
        declaration->is_pointer = true;
    } else {
        return model->type || type || space ? ptx_error_expected(parser, "a name")
                                            : error_unknown_type(parser);
    }
    advance(parser);
    return true;
}

static bool is_declarable(enum ptx_type type)
{
    return type_infos[type].class == CLASS_OPAQUE ||
           group_has(word_of("b32|b64|pred|f32|f64|b8|b16|b128|u8|u16|u32|u64|s8|s16|s32|s64|f16|f16x2"),
                     word_of(type_infos[type].spelling));
}

/* qualifiers: (space | '.align' NUMBER | '.attribute' '(' ... ')' | '.v2' | '.v4' | type | '.ptr' space?)+ */
static bool parse_qualifiers(struct parser *parser, struct declaration *declaration)
{
    struct variable *model = &declaration->model;
    struct token first = parser->token;
    while (parser->token.kind == TOKEN_DOT_WORD)
        if (!parse_qualifier(parser, declaration))
            return false;
    if (!declaration->has_space)
        return ptx_error_at(parser, &first, "expected a state space, such as .param or .reg");
    if (!model->type)
        return ptx_error_expected(parser, "a type, such as .u32");
    if (!declaration->is_register && model->space == SPACE_GENERIC) { /* the old `.tex .u32 name` */
        model->space = SPACE_GLOBAL;
        model->type = TYPE_TEXREF;
    }
    if (!is_declarable(model->type))
        return ptx_error_at(parser, &first, "only instructions have the type .%s; declare this as .b%u",
                            type_infos[model->type].spelling, MAX(type_infos[model->type].bits, 8));
    if (model->type == TYPE_PRED && !declaration->is_register)
        return ptx_error_at(parser, &first, "a .pred must be in .reg");
    if (declaration->is_pointer && !model->pointer_alignment)
        model->pointer_alignment = 4;
    model->alignment =
        MAX(model->alignment, model->alignment ? 1 : type_bytes(model->type) * declaration->vector_count);
    return true;
}

/* ---- Registers ---- */

static struct symbol *describe_register(struct symbol *symbol, const struct declaration *declaration)
{
    if (symbol) {
        symbol->type = declaration->model.type;
        symbol->element_count = declaration->vector_count;
    }
    return symbol;
}

/* ---- Variables ---- */

/* ('[' constant? ']')* */
static bool parse_shape(struct parser *parser, const struct declaration *declaration,
                        struct array_shape *shape)
{
    while (accept(parser, '[')) {
        if (shape->count == MAX_DIMENSIONS)
            return ptx_error_at(parser, &parser->previous, "an array has at most %d dimensions",
                                MAX_DIMENSIONS);
        uint64_t *size = &shape->sizes[shape->count++];
        bool is_open = shape->count == 1 && parser->token.kind == ']';
        if ((!is_open && !ptx_parse_integer(parser, size)) || !ptx_expect(parser, ']'))
            return false;
    }
    if (declaration->vector_count > 1)
        shape->sizes[shape->count++] = declaration->vector_count;
    return true;
}

static bool measure(struct parser *parser, const struct token *name, const struct array_shape *shape,
                    struct variable *variable)
{
    variable->is_array = shape->count > 0;
    variable->bytes = type_bytes(variable->type);
    for (unsigned i = shape->count; i-- > 0;)
        if (__builtin_mul_overflow(variable->bytes, shape->sizes[i], &variable->bytes) ||
            variable->bytes > MAX_VARIABLE_BYTES)
            return ptx_error_at(parser, name, "'%.*s' is larger than any GPU's memory", TOKEN_TEXT(*name));
    return true;
}

static struct variable *new_variable(struct parser *parser, const struct declaration *declaration,
                                     const struct token *name)
{
    struct variable *variable = arena_copy(parser->arena, &declaration->model, sizeof *variable);
    variable->name = ptx_keep_token(parser, name);
    variable->source_name = demangle_name(parser->arena, variable->name);
    variable->owner = parser->function;
    variable->loc = ptx_loc_of(parser, name);
    if (parser->function)
        variable->name = ptx_flat_name(parser, variable->name);
    return variable;
}

/* Before PTX 1.4, a kernel declared its parameters in its body. */
static bool is_old_kernel_parameter(const struct parser *parser, const struct variable *variable)
{
    return variable->space == SPACE_PARAM && parser->function && parser->function->is_kernel &&
           module_is_older_than(parser->module, 1, 4);
}

/* An .extern declaration and the definition are one variable. Returns NULL after an error. */
static struct variable *declare_variable(struct parser *parser, const struct token *name,
                                         struct variable *variable)
{
    struct symbol *symbol = parser->function ? NULL : ptx_scope_find(parser, name);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->variable->space == variable->space) {
        if (variable->linkage == LINKAGE_EXTERN)
            return variable;
        if (symbol->variable->linkage == LINKAGE_EXTERN) {
            *symbol->variable = *variable;
            return symbol->variable;
        }
    }
    if (!(symbol = ptx_scope_declare(parser, name, SYMBOL_VARIABLE)))
        return NULL;
    if (is_old_kernel_parameter(parser, variable))
        ARENA_PUSH(parser->arena, &parser->function->parameters,
                   (struct operand){.kind = OPERAND_VARIABLE, .type = variable->type, .variable = variable});
    else if (parser->function)
        ARENA_PUSH(parser->arena, &parser->function->variables, variable);
    else
        ARENA_PUSH(parser->arena, &parser->module->variables, variable);
    return symbol->variable = variable;
}

/* NAME shape ('=' initialiser)?, after the name */
static bool parse_variable(struct parser *parser, const struct declaration *declaration,
                           const struct token *name)
{
    struct array_shape shape = {0};
    struct variable *variable = new_variable(parser, declaration, name);
    if (!(variable = declare_variable(parser, name, variable)) || !parse_shape(parser, declaration, &shape) ||
        !measure(parser, name, &shape, variable))
        return false;
    if (accept(parser, '=')) {
        if ((variable->space != SPACE_GLOBAL && variable->space != SPACE_CONST) ||
            variable->linkage == LINKAGE_EXTERN)
            return ptx_error_at(parser, &parser->previous,
                                "only a .global or .const definition can have an initialiser");
        return ptx_parse_initialiser(parser, variable, &shape) && measure(parser, name, &shape, variable);
    }
    return variable->bytes || variable->linkage == LINKAGE_EXTERN || variable->space == SPACE_PARAM ||
           ptx_error_at(parser, name, "'%.*s' needs a size, an initialiser or .extern", TOKEN_TEXT(*name));
}

static bool declare_variable_range(struct parser *parser, const struct declaration *declaration,
                                   const struct token *prefix, uint32_t count)
{
    if (!ptx_spend_on_expansion(parser, count * (4 * (sizeof(struct variable) + prefix->length))))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        struct token name = ptx_numbered_name(parser, prefix, i);
        if (!parse_variable(parser, declaration, &name))
            return false;
    }
    return true;
}

/* declarator: NAME '<' NUMBER '>' | NAME shape ('=' initialiser)? */
static bool parse_declarator(struct parser *parser, const struct declaration *declaration)
{
    struct token name;
    if (!ptx_expect_name(parser, "a name", &name))
        return false;
    if (accept(parser, '<')) {
        uint32_t count = 0;
        if (!ptx_parse_count32(parser, "a count", &count) || !ptx_expect(parser, '>'))
            return false;
        return declaration->is_register
                   ? describe_register(ptx_scope_declare_range(parser, &name, count), declaration) != NULL
                   : declare_variable_range(parser, declaration, &name, count);
    }
    if (!declaration->is_register)
        return parse_variable(parser, declaration, &name);
    if (parser->token.kind == '[')
        return ptx_error_at(parser, &parser->token,
                            "registers cannot form an array; '%.*s<N>' declares N of them", TOKEN_TEXT(name));
    return describe_register(ptx_scope_declare(parser, &name, SYMBOL_REGISTER), declaration) != NULL;
}

/* declaration: qualifiers declarator (',' declarator)* ';' */
bool ptx_parse_declaration(struct parser *parser, enum linkage linkage)
{
    struct token first = parser->token;
    struct declaration declaration = {.vector_count = 1, .model.linkage = linkage};
    if (!parse_qualifiers(parser, &declaration))
        return false;
    if (!parser->function && (declaration.is_register || declaration.model.space == SPACE_PARAM))
        return ptx_error_at(parser, &first, "registers and parameters are declared inside a function");
    do {
        if (!parse_declarator(parser, &declaration))
            return false;
    } while (accept(parser, ','));
    return ptx_expect(parser, ';');
}

/* parameter: qualifiers NAME shape */
bool ptx_parse_parameter(struct parser *parser, struct operand *parameter)
{
    struct token first = parser->token, name;
    struct declaration declaration = {.vector_count = 1};
    if (first.kind != TOKEN_DOT_WORD)
        return ptx_error_expected(parser, "a parameter, such as '.param .u64 name'");
    if (!parse_qualifiers(parser, &declaration) || !ptx_expect_name(parser, "the parameter's name", &name))
        return false;
    bool may_be_register = !parser->function->is_kernel && declaration.vector_count == 1;
    if (declaration.is_register ? !may_be_register : declaration.model.space != SPACE_PARAM)
        return ptx_error_at(parser, &first, "this parameter must be in .param");
    if (token_is(&name, "_"))
        name = ptx_numbered_name(parser, &name, ++parser->rename_count);
    struct symbol *symbol =
        ptx_scope_declare(parser, &name, declaration.is_register ? SYMBOL_REGISTER : SYMBOL_VARIABLE);
    if (!symbol)
        return false;
    *parameter = (struct operand){.type = declaration.model.type};
    if (declaration.is_register) {
        parameter->kind = OPERAND_REGISTER;
        parameter->reg = ptx_register_index(parser, describe_register(symbol, &declaration), 0);
        return true;
    }
    struct array_shape shape = {0};
    parameter->kind = OPERAND_VARIABLE;
    parameter->variable = symbol->variable = new_variable(parser, &declaration, &name);
    return parse_shape(parser, &declaration, &shape) && measure(parser, &name, &shape, symbol->variable);
}
