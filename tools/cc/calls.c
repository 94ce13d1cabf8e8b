/* Rewrites launches, and lets the runtime know what the program calls its buffers. */
#include "tools/cc/host_side.h"

#define STATEMENT_WORDS " return else do if for while switch "

static bool is_triple(const struct token *token, const char *angle)
{
    return is(token, angle) && is(token + 1, angle) && is(token + 2, angle);
}

static struct token *before_template_arguments(struct token *at)
{
    for (int depth = 0; at->start && (depth || is(at, ">")); at--) {
        depth += is(at, ">") - is(at, "<");
        if (at->partner && at->partner < at)
            at = at->partner;
    }
    return at;
}

/* The first token of the expression that ends at `at`, as in `a::b<int>`, `table[i].kernel` or `(*pointer)`.
 */
static struct token *callee_start(struct token *at)
{
    for (;;) {
        at = before_template_arguments(at);
        bool is_bracketed = at->partner && at->partner < at;
        at = is_bracketed ? at->partner : at;
        if (!at->start)
            return at + 1;
        struct token *before = at - 1 - is(at - 1, "template");
        bool follows_name = before->is_word && !is_one_of(before, STATEMENT_WORDS);
        if (is_bracketed && (follows_name || is(at, "[")))
            at = before;
        else if (!is_one_of(before, " :: . -> "))
            return at;
        else if (is(before, "::") && !is(before - 1, ">") &&
                 (!before[-1].is_word || is_one_of(before - 1, STATEMENT_WORDS)))
            return before;
        else
            at = before - 1;
    }
}

/* kernel<<<shape>>>(arguments) becomes (configure(shape), kernel(arguments)). If it is malformed, it is left
 * for the host compiler to point at. */
static void rewrite_launch(struct token *opening)
{
    struct token *closing = opening + 3;
    while (closing->start && !is(closing, ";") && !(is_triple(closing, ">") && is(closing + 3, "(")))
        closing = token_after(closing);
    if (!is(closing, ">") || !closing[3].partner)
        return;
    struct token *callee = callee_start(opening - 1);
    const char *kernel = tokens_text(callee, opening);
    tokens_remove(callee, opening + 3);
    tokens_remove(closing, closing + 3);
    opening->replacement = "(::__simt::configure(";
    closing->replacement = lasting_format("), %s", kernel);
    token_surround(closing[3].partner, "", ")");
}

static struct token *argument_end(struct token *at, const struct token *end)
{
    while (at < end && !is(at, ","))
        at = token_after(at);
    return at;
}

/* In cudaMalloc(&pointer, size), wraps the size in a call that passes on the pointer's name and type. */
static void name_buffer(struct token *opening)
{
    struct token *comma = argument_end(opening + 1, opening->partner), *first = opening + 1;
    while (first < comma && !is(first, "&"))
        first++;
    struct token *end = ++first;
    while (end < comma && (end->is_word || is_one_of(end, " . -> [ ")))
        end = token_after(end);
    if (end == first || comma >= opening->partner || (end != comma && !is(end, ")")))
        return;
    for (const struct token *token = first; token < opening->partner; token++)
        if (token < end ? *token->start == '"' || *token->start == '\''
                        : token > comma && is(token, "<") && !is(token + 1, "<") && !is(token - 1, "<"))
            return; /* the name would not make a string, or a template might hide the size's end */
    const char *pointer = tokens_text(first, end);
    token_surround(comma, "", lasting_format("::__simt::named<decltype(%s)>(\"%s\",", pointer, pointer));
    token_surround(argument_end(comma + 1, opening->partner), ")", "");
}

void rewrite_calls(struct token *tokens)
{
    for (struct token *token = tokens + 1; token->start; token++) {
        if (is_triple(token, "<") && !is(token - 1, "operator") && token[-1].start)
            rewrite_launch(token);
        else if (is(token + 1, "(") && token[1].partner && !is(token - 1, "cudaError_t") &&
                 is_one_of(token,
                           " cudaMalloc cudaMallocManaged cudaMallocHost cudaHostAlloc cudaMallocAsync "))
            name_buffer(token + 1);
    }
}
