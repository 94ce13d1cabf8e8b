/* Tokens, and the interned spellings that they share. */
#pragma once

#include "asm/cc/compiler.h"
#include "isa/list.h"
#include "isa/name_table.h"

/* clang-format off */
#define PUNCTUATORS(X) \
    X(ELLIPSIS, "...") X(SHIFT_LEFT_ASSIGN, "<<=") X(SHIFT_RIGHT_ASSIGN, ">>=") X(SCOPE, "::") X(ARROW, "->") \
    X(INCREMENT, "++") X(DECREMENT, "--") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>") X(LESS_EQUAL, "<=") \
    X(GREATER_EQUAL, ">=") X(EQUAL, "==") X(NOT_EQUAL, "!=") X(AND_AND, "&&") X(OR_OR, "||") \
    X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=") \
    X(PERCENT_ASSIGN, "%=") X(AND_ASSIGN, "&=") X(OR_ASSIGN, "|=") X(XOR_ASSIGN, "^=") X(PASTE, "##") \
    X(LEFT_PAREN, "(") X(RIGHT_PAREN, ")") X(LEFT_BRACKET, "[") X(RIGHT_BRACKET, "]") X(LEFT_BRACE, "{") \
    X(RIGHT_BRACE, "}") X(COMMA, ",") X(SEMICOLON, ";") X(COLON, ":") X(DOT, ".") X(QUESTION, "?") \
    X(ASSIGN, "=") X(PLUS, "+") X(MINUS, "-") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(AND, "&") \
    X(OR, "|") X(XOR, "^") X(TILDE, "~") X(NOT, "!") X(LESS, "<") X(GREATER, ">") X(HASH, "#")
/* clang-format on */

enum token_kind {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_STRAY,         /* a character that begins no token, or an unclosed quote */
    TOKEN_PRAGMA_UNROLL, /* followed by its operand, if any, in parentheses */
#define X(id, spelling) TOKEN_##id,
    PUNCTUATORS(X)
#undef X
    /* clang-format off */
    /* Keywords that name or begin a type. */
    TOKEN_VOID, TOKEN_BOOL, TOKEN_CHAR, TOKEN_SHORT, TOKEN_INT, TOKEN_LONG, TOKEN_FLOAT, TOKEN_DOUBLE,
    TOKEN_SIGNED, TOKEN_UNSIGNED, TOKEN_AUTO, TOKEN_STRUCT, TOKEN_CLASS, TOKEN_UNION, TOKEN_ENUM,
    TOKEN_TYPENAME, TOKEN_DECLTYPE, TOKEN_TYPEOF, TOKEN_VECTOR,
    /* Qualifiers. */
    TOKEN_CONST, TOKEN_VOLATILE, TOKEN_RESTRICT, TOKEN_CL_GLOBAL, TOKEN_CL_LOCAL, TOKEN_CL_CONSTANT,
    TOKEN_CL_PRIVATE, TOKEN_CL_ACCESS,
    /* Other specifiers. */
    TOKEN_TYPEDEF, TOKEN_STATIC, TOKEN_EXTERN, TOKEN_INLINE, TOKEN_CONSTEXPR, TOKEN_EXPLICIT, TOKEN_FRIEND,
    TOKEN_MUTABLE, TOKEN_VIRTUAL, TOKEN_REGISTER, TOKEN_KERNEL, TOKEN_DEVICE, TOKEN_SHARED, TOKEN_CONSTANT,
    TOKEN_MANAGED, TOKEN_HOST, TOKEN_FORCE_INLINE, TOKEN_NO_INLINE, TOKEN_LAUNCH_BOUNDS, TOKEN_ALIGNAS,
    TOKEN_ATTRIBUTE,
    /* The rest. */
    TOKEN_IF, TOKEN_ELSE, TOKEN_FOR, TOKEN_WHILE, TOKEN_DO, TOKEN_SWITCH, TOKEN_CASE, TOKEN_DEFAULT,
    TOKEN_BREAK, TOKEN_CONTINUE, TOKEN_RETURN, TOKEN_GOTO, TOKEN_ASM, TOKEN_SIZEOF, TOKEN_ALIGNOF,
    TOKEN_TRUE, TOKEN_FALSE, TOKEN_NULLPTR, TOKEN_THIS, TOKEN_OPERATOR, TOKEN_TEMPLATE, TOKEN_NAMESPACE,
    TOKEN_USING, TOKEN_ACCESS, TOKEN_STATIC_ASSERT, TOKEN_STATIC_CAST, TOKEN_OTHER_CAST, TOKEN_NEW,
    TOKEN_DELETE, TOKEN_NOEXCEPT, TOKEN_UNSUPPORTED,
    /* clang-format on */
    TOKEN_KIND_COUNT
};

/* One spelling. Equal spellings are the same pointer. */
struct name {
    const char *text;
    uint32_t length;
    uint8_t keyword, builtin_keyword; /* its token kind in the user's code, and in built-in headers */
    bool is_template;                 /* some template has this name, so a '<' after it opens arguments */
    bool was_seen;                    /* the built-in headers that provide it have been read */
    struct macro *macro, *builtin_macro;
    struct header_link *providers;
};

struct token {
    struct source_loc loc; /* of the outermost macro call, for a token from a macro's body */
    struct name *name;
    uint8_t kind;
    uint8_t packing; /* the `#pragma pack` in force, or 0 */
    bool starts_line : 1, follows_space : 1;
    bool is_builtin : 1;    /* spelt in a built-in header */
    bool never_expands : 1; /* named a macro while that macro was being expanded */
    bool starts_shift : 1;  /* the first half of '>>', which the parser sees as two tokens */
    uint32_t span;          /* from an opening bracket to its closing one, in tokens; 0 if it has none */
};

typedef LIST(struct token) token_list;

struct names {
    struct arena *arena;
    struct name_table table;
    struct name *punctuators[TOKEN_HASH + 1];
};

void names_start(struct names *names, struct arena *arena, enum cc_language language);
struct name *names_intern(struct names *names, const char *text, size_t length);
struct name *names_get(struct names *names, const char *text);

/* Of a punctuator or keyword. */
const char *token_kind_spelling(enum token_kind kind);
/* Higher binds tighter; 0 if the token is no binary operator. */
unsigned token_precedence(enum token_kind kind);
/* Fills in `span`. */
void tokens_match_brackets(struct token *tokens, size_t count);

static inline bool name_is(const struct name *name, const char *text)
{
    return name && strcmp(name->text, text) == 0;
}

static inline bool token_opens(const struct token *token)
{
    return token->kind == TOKEN_LEFT_PAREN || token->kind == TOKEN_LEFT_BRACKET ||
           token->kind == TOKEN_LEFT_BRACE;
}

static inline bool token_closes(const struct token *token)
{
    return token->kind == TOKEN_RIGHT_PAREN || token->kind == TOKEN_RIGHT_BRACKET ||
           token->kind == TOKEN_RIGHT_BRACE;
}

/* The token after this one, or after the whole group that it opens. */
static inline const struct token *token_after(const struct token *token)
{
    return token->kind == TOKEN_END ? token : token + token->span + 1;
}
