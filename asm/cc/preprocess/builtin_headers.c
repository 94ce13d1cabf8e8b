/* Reads a built-in header only once a name that it provides has been seen, which keeps start-up instant.
 * A prelude says which those are: #pragma simt provides "header" name prefix* ... */
#include "asm/cc/preprocess/state.h"

extern const struct embedded_file cc_builtin_headers[];

void builtin_headers_start(struct preprocessor *pp)
{
    for (const struct embedded_file *file = cc_builtin_headers; file->name; file++)
        ARENA_PUSH(pp->arena, &pp->headers, (struct header){.embedded = file});
}

struct header *builtin_header_find(struct preprocessor *pp, const char *name)
{
    LIST_FOR_EACH (header, &pp->headers)
        if (strcmp(header->embedded->name, name) == 0)
            return header;
    return NULL;
}

/* Bodies are parsed after all declarations, so only a use outside them fixes the order of two headers. */
static void record_need(struct preprocessor *pp, struct header *needed)
{
    struct header *user = pp->reader && !pp->reader->body_depth ? pp->reader->header : NULL;
    if (!user)
        return;
    LIST_FOR_EACH (known, &user->needs)
        if (*known == needed)
            return;
    ARENA_PUSH(pp->arena, &user->needs, needed);
}

static void read_header(struct preprocessor *pp, struct header *header)
{
    if (header->was_read)
        return;
    header->was_read = true;
    const struct embedded_file *embedded = header->embedded;
    struct source_file *file = ARENA_NEW(pp->arena, struct source_file);
    *file = (struct source_file){arena_format(pp->arena, "<%s>", embedded->name), embedded->text,
                                 embedded->length};
    uint32_t argument_depth = pp->argument_depth;
    pp->argument_depth = 0;
    pp_read_file(pp, file, header, &header->tokens);
    pp->argument_depth = argument_depth;
}

void builtin_header_use(struct preprocessor *pp, struct header *header)
{
    record_need(pp, header);
    read_header(pp, header);
    while (pp->postponed.count && !(pp->reader && pp->reader->header))
        read_header(pp, LIST_POP(&pp->postponed));
}

/* A header that is being read may not have defined its macros yet, so others wait unless a macro is wanted of
 * them. */
static void use_provider(struct preprocessor *pp, struct header *header, const struct name *name)
{
    if (!header->was_read && pp->reader->header &&
        !strstr(header->embedded->text, arena_format(pp->arena, "#define %s", name->text))) {
        record_need(pp, header);
        ARENA_PUSH(pp->arena, &pp->postponed, header);
    } else {
        builtin_header_use(pp, header);
    }
}

static void add_provider(struct preprocessor *pp, struct name *name, struct header *header)
{
    struct header_link *link = ARENA_NEW(pp->arena, struct header_link);
    *link = (struct header_link){header, name->providers};
    name->providers = link;
}

void builtin_headers_declare(struct preprocessor *pp, const struct token *at, const struct token *end)
{
    bool is_quoted;
    struct source_loc loc = at->loc;
    const char *file_name = include_name(pp, &at, end, &is_quoted);
    struct header *header = file_name ? builtin_header_find(pp, file_name) : NULL;
    if (!header) {
        diag_error(pp->diag, loc, "there is no such built-in header");
        return;
    }
    for (; at < end; at++) {
        if (at + 1 < end && at[1].kind == TOKEN_STAR) {
            ARENA_PUSH(pp->arena, &pp->prefixes, (struct provided_prefix){at++->name, header});
        } else {
            add_provider(pp, at->name, header);
            ARENA_PUSH(pp->arena, &pp->result->unread_names, at->name);
        }
    }
}

void builtin_headers_provide(struct preprocessor *pp, struct name *name)
{
    if (!name->was_seen) {
        name->was_seen = true;
        LIST_FOR_EACH (provided, &pp->prefixes) {
            const struct name *prefix = provided->prefix;
            if (name->length >= prefix->length && name->text[0] == prefix->text[0] &&
                memcmp(name->text, prefix->text, prefix->length) == 0)
                add_provider(pp, name, provided->header);
        }
    }
    for (struct header_link *link = name->providers; link; link = link->next)
        use_provider(pp, link->header, name);
}

static void place(struct preprocessor *pp, struct header *header)
{
    if (!header->was_read || header->was_placed)
        return;
    header->was_placed = true;
    LIST_FOR_EACH (needed, &header->needs)
        place(pp, *needed);
    token_list *stream = &pp->result->builtin;
    uint32_t count = header->tokens.count - 1; /* without its TOKEN_END */
    LIST_RESERVE(stream, count + 1);
    memcpy(stream->items + stream->count, header->tokens.items, count * sizeof *stream->items);
    stream->count += count;
    LIST_FREE(&header->tokens);
}

void builtin_headers_finish(struct preprocessor *pp, struct header *prelude)
{
    struct token end = LIST_LAST(&prelude->tokens);
    place(pp, prelude);
    LIST_FOR_EACH (header, &pp->headers)
        place(pp, header);
    LIST_PUSH(&pp->result->builtin, end);
}
