/* What ties PTX to its source: .file, .loc and annotations (docs/annotations.md). DWARF sections are skipped.
 */
#include "asm/ptx/scope.h"

/* A longer chain of inlined calls is cut off. */
enum { MAX_INLINE_DEPTH = 64 };

const char *ptx_unquote(struct parser *parser, const char **at)
{
    struct text text = {0};
    const char *next = *at + 1;
    for (; *next && *next != '"' && *next != '\n'; next++) {
        next += *next == '\\' && (next[1] == '\\' || next[1] == '"');
        text_add_bytes(&text, next, 1);
    }
    *at = next + (*next == '"');
    const char *contents = arena_string(parser->arena, text.data, text.length);
    text_free(&text);
    return contents;
}

static bool parse_path(struct parser *parser, const char **path)
{
    const char *at = parser->token.start;
    if (!accept(parser, TOKEN_STRING))
        return ptx_error_expected(parser, "a file's name in quotes");
    *path = ptx_unquote(parser, &at);
    return true;
}

/* '.file' NUMBER DIRECTORY? NAME (',' TIME (',' SIZE)?)? */
bool ptx_parse_file(struct parser *parser)
{
    struct origin_file file = {0};
    const char *name = NULL;
    uint64_t ignored;
    if (!ptx_parse_count32(parser, "a file's number", &file.number) || !parse_path(parser, &file.name))
        return false;
    if (parser->token.kind == TOKEN_STRING && parse_path(parser, &name))
        file.name = name[0] == '/' ? name : arena_format(parser->arena, "%s/%s", file.name, name);
    while (accept(parser, ','))
        if (!ptx_parse_count(parser, "a file's time or size", UINT64_MAX, &ignored))
            return false;
    ARENA_PUSH(parser->arena, &parser->module->files, file);
    return true;
}

static bool parse_place(struct parser *parser, struct origin *origin)
{
    return ptx_parse_count32(parser, "a file's number", &origin->file) &&
           ptx_parse_count32(parser, "a line number", &origin->line) &&
           (parser->token.kind != TOKEN_NUMBER || ptx_parse_count32(parser, "a column", &origin->column));
}

/* A table of origins is keyed by the file, line and column that they start with. */
enum { PLACE_BYTES = 3 * sizeof(uint32_t) };

static unsigned inline_depth(const struct origin *origin)
{
    unsigned depth = 0;
    for (; origin; origin = origin->inlined_at)
        depth++;
    return depth;
}

/* `inlined_at` gives only the caller's place. Where that was inlined in turn, its own latest .loc says. */
static const struct origin *find_caller(struct parser *parser, struct origin place)
{
    const struct origin *known = name_table_get(&parser->origins, (const char *)&place, PLACE_BYTES);
    return arena_copy(parser->arena, known && inline_depth(known) < MAX_INLINE_DEPTH ? known : &place,
                      sizeof place);
}

static void remember_origin(struct parser *parser, struct origin origin)
{
    struct origin *known = name_table_get(&parser->origins, (const char *)&origin, PLACE_BYTES);
    if (known) {
        *known = origin;
    } else if (origin.inlined_at) {
        known = arena_copy(&parser->scratch, &origin, sizeof origin);
        name_table_put(&parser->origins, &parser->scratch, (const char *)known, PLACE_BYTES, known);
    }
}

/* '.loc' place (',' 'function_name' LABEL offset? | ',' 'inlined_at' place)* */
bool ptx_parse_loc(struct parser *parser)
{
    struct origin origin = {0};
    if (!parse_place(parser, &origin))
        return false;
    while (accept(parser, ',')) {
        struct origin caller = {0};
        int64_t ignored = 0;
        if (ptx_accept_word(parser, "function_name")) {
            if (!accept(parser, TOKEN_NAME) && !accept(parser, TOKEN_DOT_WORD))
                return ptx_error_expected(parser, "a label");
            if (!ptx_parse_offset(parser, &ignored))
                return false;
        } else if (!ptx_accept_word(parser, "inlined_at")) {
            return ptx_error_expected(parser, "'function_name' or 'inlined_at'");
        } else if (parse_place(parser, &caller)) {
            origin.inlined_at = find_caller(parser, caller);
        } else {
            return false;
        }
    }
    remember_origin(parser, origin);
    parser->origin = origin;
    return true;
}

/* '.section' NAME '{' ... '}' */
bool ptx_parse_section(struct parser *parser)
{
    while (accept(parser, TOKEN_DOT_WORD) || accept(parser, TOKEN_NAME))
        continue;
    if (parser->token.kind != '{')
        return ptx_expect(parser, '{');
    ptx_lexer_skip_to_brace(&parser->lexer);
    advance(parser);
    return ptx_expect(parser, '}');
}

/* ---- Annotations ---- */

/* NULL at the end of the line. */
static const char *read_field(struct parser *parser, const char **at)
{
    *at += strspn(*at, " \t\r");
    if (**at == '"')
        return ptx_unquote(parser, at);
    size_t length = strcspn(*at, " \t\r\n");
    *at += length;
    return length ? arena_string(parser->arena, *at - length, length) : NULL;
}

static void annotate_variable(struct parser *parser, struct annotation *annotation)
{
    const char **fields = annotation->fields.items;
    struct token name = {.start = fields[0], .length = (uint32_t)strlen(fields[0])};
    const struct symbol *symbol = name.length ? ptx_scope_find(parser, &name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return;
    fields[0] = symbol->variable->name;
    symbol->variable->source_name = fields[1];
    symbol->variable->annotation = arena_copy(parser->arena, annotation, sizeof *annotation);
}

static void add_annotation(struct parser *parser, const char *at)
{
    struct annotation annotation = {.kind = read_field(parser, &at),
                                    .instruction = parser->instructions.count};
    if (!annotation.kind)
        return;
    for (const char *field; (field = read_field(parser, &at));)
        ARENA_PUSH(parser->arena, &annotation.fields, field);
    if (strcmp(annotation.kind, "function") == 0 && parser->function && annotation.fields.count)
        parser->function->source_name = annotation.fields.items[0];
    if ((strcmp(annotation.kind, "param") == 0 || strcmp(annotation.kind, "variable") == 0) &&
        annotation.fields.count >= 2)
        annotate_variable(parser, &annotation);
    if (parser->function)
        ARENA_PUSH(parser->arena, &parser->function->annotations, annotation);
    else
        ARENA_PUSH(parser->arena, &parser->module->annotations, annotation);
}

void ptx_take_annotations(struct parser *parser)
{
    const char *at = parser->token.annotations, *end = parser->token.start;
    while (at && at < end) {
        at += strspn(at, " \t");
        if (strncmp(at, "//@ ", 4) == 0)
            add_annotation(parser, at + 4);
        at = memchr(at, '\n', (size_t)(end - MIN(at, end)));
        at = at ? at + 1 : NULL;
    }
    parser->token.annotations = NULL;
}
