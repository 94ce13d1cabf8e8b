/* The module's own directives, and what can be settled only when all of it has been read. */
#include "asm/ptx/assembler.h"

#include "asm/ptx/scope.h"

/* Keeps every count and column within 32 bits. */
#define MAX_SOURCE_BYTES ((size_t)1 << 28)

enum linkage ptx_accept_linkage(struct parser *parser)
{
    for (enum linkage linkage = LINKAGE_VISIBLE; linkage <= LINKAGE_COMMON; linkage++)
        if (ptx_accept_word(parser, linkage_directives[linkage]))
            return linkage;
    return LINKAGE_INTERNAL;
}

bool ptx_error_unknown_directive(struct parser *parser)
{
    static const char *const directives[] = {
        ".version", ".target", ".address_size", ".visible", ".extern",  ".weak",    ".entry",        ".func",
        ".reg",     ".param",  ".global",       ".shared",  ".local",   ".const",   ".pragma",       ".file",
        ".loc",     ".alias",  ".section",      ".maxntid", ".reqntid", ".maxnreg", ".minnctapersm",
    };
    if (parser->token.kind != TOKEN_DOT_WORD)
        return ptx_error_expected(parser, "a directive, such as .entry");
    struct spelling spelling = {.word = ptx_keep_token(parser, &parser->token)};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        spelling_consider(&spelling, directives[i]);
    if (spelling.best && strcmp(spelling.best, spelling.word) == 0)
        return ptx_error_at(parser, &parser->token, "'%s' cannot stand here", spelling.word);
    return ptx_error_at(parser, &parser->token, "unknown directive '%.*s'%s", TOKEN_TEXT(parser->token),
                        ptx_suggestion(parser, &spelling));
}

/* '.version' NUMBER */
static bool parse_version(struct parser *parser)
{
    parser->module->version = ptx_keep_token(parser, &parser->token);
    return accept(parser, TOKEN_NUMBER) || ptx_error_expected(parser, "a version, such as 8.0");
}

/* '.target' NAME (',' NAME)*. `debug` goes with the sections that we drop. */
bool ptx_parse_target(struct parser *parser)
{
    struct text target = {0};
    struct token name;
    bool ok;
    do {
        ok = ptx_expect_name(parser, "a target, such as sm_90", &name);
        if (ok && (!target.length || !token_is(&name, "debug")))
            text_format(&target, "%s%.*s", target.length ? ", " : "", TOKEN_TEXT(name));
    } while (ok && accept(parser, ','));
    parser->module->target = arena_string(parser->arena, target.data, target.length);
    text_free(&target);
    return ok;
}

/* '.address_size' ('32' | '64') */
static bool parse_address_size(struct parser *parser)
{
    if (!token_is(&parser->token, "32") && !token_is(&parser->token, "64"))
        return ptx_error_expected(parser, "32 or 64");
    parser->has_address_size = true;
    return ptx_parse_count32(parser, "an address size", &parser->module->address_bits);
}

static bool parse_module_statement(struct parser *parser)
{
    static const struct {
        const char *directive;
        bool (*parse)(struct parser *parser);
    } statements[] = {
        {".version", parse_version}, {".target", ptx_parse_target},   {".address_size", parse_address_size},
        {".file", ptx_parse_file},   {".section", ptx_parse_section}, {".pragma", ptx_parse_pragma},
        {".alias", ptx_parse_alias}, {".loc", ptx_parse_loc},
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (ptx_accept_word(parser, statements[i].directive))
            return statements[i].parse(parser);
    if (parser->token.kind == '@' && strncmp(parser->token.start, "@@DWARF", 7) == 0) {
        for (uint32_t line = parser->token.line;
             parser->token.line == line && parser->token.kind != TOKEN_END;)
            advance(parser);
        return true;
    }
    if (accept(parser, ';'))
        return true;
    enum linkage linkage = ptx_accept_linkage(parser);
    if (token_is(&parser->token, ".entry") || token_is(&parser->token, ".func")) {
        ptx_parse_function(parser, linkage);
        return true;
    }
    return ptx_starts_declaration(&parser->token) ? ptx_parse_declaration(parser, linkage)
                                                  : ptx_error_unknown_directive(parser);
}

/* ---- After the last statement ---- */

/* Without .address_size, the registers that point into global memory tell. */
static bool uses_short_pointers(const struct function *function)
{
    LIST_FOR_EACH (instruction, &function->instructions) {
        if (instruction->space > SPACE_GLOBAL || instruction->opcode == OP_CP_ASYNC)
            continue;
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (instruction->operands[i].is_address && instruction->operands[i].type == TYPE_U32)
                return true;
    }
    return false;
}

static void resolve_alias(struct operand *operand)
{
    if (operand->kind == OPERAND_FUNCTION && operand->function->alias_of)
        operand->function = operand->function->alias_of;
}

static void finish_variable(struct module *module, struct variable *variable)
{
    variable->id = module->variable_count++;
    LIST_FOR_EACH (relocation, &variable->relocations)
        resolve_alias(&relocation->target);
}

static void finish_parameter(struct module *module, const struct operand *parameter)
{
    if (parameter->kind == OPERAND_VARIABLE)
        finish_variable(module, (struct variable *)parameter->variable);
}

static void finish_function(struct module *module, struct function *function)
{
    LIST_FOR_EACH (result, &function->results)
        finish_parameter(module, result);
    LIST_FOR_EACH (parameter, &function->parameters)
        finish_parameter(module, parameter);
    LIST_FOR_EACH (variable, &function->variables)
        finish_variable(module, *variable);
    LIST_FOR_EACH (instruction, &function->instructions)
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            resolve_alias(&instruction->operands[i]);
}

static void finish_module(struct parser *parser)
{
    struct module *module = parser->module;
    LIST_FOR_EACH (variable, &module->variables)
        finish_variable(module, *variable);
    LIST_FOR_EACH (function, &module->functions) {
        finish_function(module, *function);
        if (!parser->has_address_size && uses_short_pointers(*function))
            module->address_bits = 32;
    }
}

static void parse_module(struct parser *parser)
{
    ptx_scope_open(parser);
    parser->module_scope = parser->scope;
    advance(parser);
    for (ptx_take_annotations(parser); parser->token.kind != TOKEN_END && !ptx_has_too_many_errors(parser);
         ptx_take_annotations(parser)) {
        struct token first = parser->token;
        if (!parse_module_statement(parser))
            ptx_skip_statement(parser, &first);
    }
}

static struct module *new_module(const struct source_file *source)
{
    struct module *module = alloc_zeroed(1, sizeof *module);
    module->source.name = arena_string(&module->arena, source->name, strlen(source->name));
    module->source.text = arena_string(&module->arena, source->text, source->length);
    module->source.length = source->length;
    module->version = "8.0";
    module->target = "sm_90";
    module->address_bits = 64;
    return module;
}

struct module *ptx_assemble(const struct source_file *source, struct diag *diag)
{
    if (source->length > MAX_SOURCE_BYTES) {
        diag_error(diag, (struct source_loc){.file = source}, "a PTX file can have at most %zu MB",
                   MAX_SOURCE_BYTES >> 20);
        return NULL;
    }
    struct module *module = new_module(source);
    struct parser parser = {
        .lexer = ptx_lexer_start(&module->source),
        .diag = diag,
        .module = module,
        .arena = &module->arena,
        .expansion_budget = EXPANSION_BYTES,
    };
    unsigned earlier_errors = diag->error_count;
    parse_module(&parser);
    if (diag->error_count == earlier_errors && !ptx_has_too_many_errors(&parser)) {
        finish_module(&parser);
    } else {
        module_free(module);
        module = NULL;
    }
    LIST_FREE(&parser.instructions);
    LIST_FREE(&parser.label_uses);
    LIST_FREE(&parser.operands);
    LIST_FREE(&parser.labels);
    arena_free(&parser.scratch);
    return module;
}
