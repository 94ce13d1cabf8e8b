/* The spellings of punctuators and keywords. */
#include "asm/cc/preprocess/token.h"

/* Built-in headers are C++ in both languages. */
enum dialect { IN_ALL, IN_CPP, IN_OPENCL };

static const struct keyword {
    const char *spelling;
    enum token_kind kind;
    enum dialect dialect;
} keywords[] = {
    /* clang-format off */
    {"void", TOKEN_VOID, IN_ALL}, {"bool", TOKEN_BOOL, IN_ALL}, {"_Bool", TOKEN_BOOL, IN_ALL},
    {"char", TOKEN_CHAR, IN_ALL}, {"short", TOKEN_SHORT, IN_ALL}, {"int", TOKEN_INT, IN_ALL},
    {"long", TOKEN_LONG, IN_ALL}, {"float", TOKEN_FLOAT, IN_ALL}, {"double", TOKEN_DOUBLE, IN_ALL},
    {"signed", TOKEN_SIGNED, IN_ALL}, {"unsigned", TOKEN_UNSIGNED, IN_ALL}, {"auto", TOKEN_AUTO, IN_ALL},
    {"struct", TOKEN_STRUCT, IN_ALL}, {"class", TOKEN_CLASS, IN_CPP}, {"union", TOKEN_UNION, IN_ALL},
    {"enum", TOKEN_ENUM, IN_ALL}, {"typename", TOKEN_TYPENAME, IN_CPP}, {"decltype", TOKEN_DECLTYPE, IN_CPP},
    {"typeof", TOKEN_TYPEOF, IN_ALL}, {"__typeof__", TOKEN_TYPEOF, IN_ALL}, {"__typeof", TOKEN_TYPEOF, IN_ALL},
    {"__vector", TOKEN_VECTOR, IN_ALL},

    {"const", TOKEN_CONST, IN_ALL}, {"__const", TOKEN_CONST, IN_ALL}, {"volatile", TOKEN_VOLATILE, IN_ALL},
    {"__volatile__", TOKEN_VOLATILE, IN_ALL}, {"__restrict__", TOKEN_RESTRICT, IN_ALL},
    {"__restrict", TOKEN_RESTRICT, IN_ALL}, {"restrict", TOKEN_RESTRICT, IN_OPENCL},
    {"__global", TOKEN_CL_GLOBAL, IN_OPENCL}, {"global", TOKEN_CL_GLOBAL, IN_OPENCL},
    {"__local", TOKEN_CL_LOCAL, IN_OPENCL}, {"local", TOKEN_CL_LOCAL, IN_OPENCL},
    {"__constant", TOKEN_CL_CONSTANT, IN_OPENCL}, {"constant", TOKEN_CL_CONSTANT, IN_OPENCL},
    {"__private", TOKEN_CL_PRIVATE, IN_OPENCL}, {"private", TOKEN_CL_PRIVATE, IN_OPENCL},
    {"__read_only", TOKEN_CL_ACCESS, IN_OPENCL}, {"read_only", TOKEN_CL_ACCESS, IN_OPENCL},
    {"__write_only", TOKEN_CL_ACCESS, IN_OPENCL}, {"write_only", TOKEN_CL_ACCESS, IN_OPENCL},
    {"__read_write", TOKEN_CL_ACCESS, IN_OPENCL}, {"read_write", TOKEN_CL_ACCESS, IN_OPENCL},

    {"typedef", TOKEN_TYPEDEF, IN_ALL}, {"static", TOKEN_STATIC, IN_ALL}, {"extern", TOKEN_EXTERN, IN_ALL},
    {"inline", TOKEN_INLINE, IN_ALL}, {"__inline__", TOKEN_INLINE, IN_ALL}, {"__inline", TOKEN_INLINE, IN_ALL},
    {"constexpr", TOKEN_CONSTEXPR, IN_CPP}, {"consteval", TOKEN_CONSTEXPR, IN_CPP},
    {"explicit", TOKEN_EXPLICIT, IN_CPP}, {"friend", TOKEN_FRIEND, IN_CPP}, {"mutable", TOKEN_MUTABLE, IN_CPP},
    {"virtual", TOKEN_VIRTUAL, IN_CPP}, {"register", TOKEN_REGISTER, IN_ALL},
    {"__extension__", TOKEN_REGISTER, IN_ALL}, {"__grid_constant__", TOKEN_REGISTER, IN_CPP},
    {"__global__", TOKEN_KERNEL, IN_CPP}, {"__kernel", TOKEN_KERNEL, IN_OPENCL},
    {"kernel", TOKEN_KERNEL, IN_OPENCL}, {"__device__", TOKEN_DEVICE, IN_CPP},
    {"__shared__", TOKEN_SHARED, IN_CPP}, {"__constant__", TOKEN_CONSTANT, IN_CPP},
    {"__managed__", TOKEN_MANAGED, IN_CPP}, {"__host__", TOKEN_HOST, IN_CPP},
    {"__forceinline__", TOKEN_FORCE_INLINE, IN_ALL}, {"__noinline__", TOKEN_NO_INLINE, IN_ALL},
    {"__launch_bounds__", TOKEN_LAUNCH_BOUNDS, IN_CPP}, {"alignas", TOKEN_ALIGNAS, IN_CPP},
    {"__align__", TOKEN_ALIGNAS, IN_ALL}, {"__builtin_align__", TOKEN_ALIGNAS, IN_ALL},
    {"_Alignas", TOKEN_ALIGNAS, IN_ALL}, {"__attribute__", TOKEN_ATTRIBUTE, IN_ALL},
    {"__attribute", TOKEN_ATTRIBUTE, IN_ALL},

    {"if", TOKEN_IF, IN_ALL}, {"else", TOKEN_ELSE, IN_ALL}, {"for", TOKEN_FOR, IN_ALL},
    {"while", TOKEN_WHILE, IN_ALL}, {"do", TOKEN_DO, IN_ALL}, {"switch", TOKEN_SWITCH, IN_ALL},
    {"case", TOKEN_CASE, IN_ALL}, {"default", TOKEN_DEFAULT, IN_ALL}, {"break", TOKEN_BREAK, IN_ALL},
    {"continue", TOKEN_CONTINUE, IN_ALL}, {"return", TOKEN_RETURN, IN_ALL}, {"goto", TOKEN_GOTO, IN_ALL},
    {"asm", TOKEN_ASM, IN_ALL}, {"__asm__", TOKEN_ASM, IN_ALL}, {"__asm", TOKEN_ASM, IN_ALL},
    {"sizeof", TOKEN_SIZEOF, IN_ALL}, {"alignof", TOKEN_ALIGNOF, IN_CPP}, {"_Alignof", TOKEN_ALIGNOF, IN_ALL},
    {"__alignof__", TOKEN_ALIGNOF, IN_ALL}, {"__alignof", TOKEN_ALIGNOF, IN_ALL}, {"true", TOKEN_TRUE, IN_ALL},
    {"false", TOKEN_FALSE, IN_ALL}, {"nullptr", TOKEN_NULLPTR, IN_CPP}, {"this", TOKEN_THIS, IN_CPP},
    {"operator", TOKEN_OPERATOR, IN_CPP}, {"template", TOKEN_TEMPLATE, IN_CPP},
    {"namespace", TOKEN_NAMESPACE, IN_CPP}, {"using", TOKEN_USING, IN_CPP}, {"public", TOKEN_ACCESS, IN_CPP},
    {"protected", TOKEN_ACCESS, IN_CPP}, {"private", TOKEN_ACCESS, IN_CPP},
    {"static_assert", TOKEN_STATIC_ASSERT, IN_CPP}, {"_Static_assert", TOKEN_STATIC_ASSERT, IN_ALL},
    {"static_cast", TOKEN_STATIC_CAST, IN_CPP}, {"reinterpret_cast", TOKEN_OTHER_CAST, IN_CPP},
    {"const_cast", TOKEN_OTHER_CAST, IN_CPP}, {"new", TOKEN_NEW, IN_CPP}, {"delete", TOKEN_DELETE, IN_CPP},
    {"noexcept", TOKEN_NOEXCEPT, IN_CPP},

    {"and", TOKEN_AND_AND, IN_CPP}, {"or", TOKEN_OR_OR, IN_CPP}, {"not", TOKEN_NOT, IN_CPP},
    {"xor", TOKEN_XOR, IN_CPP}, {"bitand", TOKEN_AND, IN_CPP}, {"bitor", TOKEN_OR, IN_CPP},
    {"compl", TOKEN_TILDE, IN_CPP}, {"not_eq", TOKEN_NOT_EQUAL, IN_CPP}, {"and_eq", TOKEN_AND_ASSIGN, IN_CPP},
    {"or_eq", TOKEN_OR_ASSIGN, IN_CPP}, {"xor_eq", TOKEN_XOR_ASSIGN, IN_CPP},

    {"try", TOKEN_UNSUPPORTED, IN_CPP}, {"throw", TOKEN_UNSUPPORTED, IN_CPP},
    {"typeid", TOKEN_UNSUPPORTED, IN_CPP}, {"dynamic_cast", TOKEN_UNSUPPORTED, IN_CPP},
    {"thread_local", TOKEN_UNSUPPORTED, IN_CPP}, {"wchar_t", TOKEN_UNSUPPORTED, IN_CPP},
    {"__int128", TOKEN_UNSUPPORTED, IN_ALL}, {"__int128_t", TOKEN_UNSUPPORTED, IN_ALL},
    {"__uint128_t", TOKEN_UNSUPPORTED, IN_ALL}, {"_Complex", TOKEN_UNSUPPORTED, IN_ALL},
    {"__cluster_dims__", TOKEN_UNSUPPORTED, IN_CPP},
    /* clang-format on */
};

static const char *const punctuator_spellings[] = {
#define X(id, spelling) [TOKEN_##id] = spelling,
    PUNCTUATORS(X)
#undef X
};

struct name *names_intern(struct names *names, const char *text, size_t length)
{
    struct name *name = name_table_get(&names->table, text, length);
    if (name)
        return name;
    name = ARENA_NEW(names->arena, struct name);
    name->text = arena_string(names->arena, text, length);
    name->length = (uint32_t)length;
    name_table_put(&names->table, names->arena, name->text, length, name);
    return name;
}

struct name *names_get(struct names *names, const char *text)
{
    return names_intern(names, text, strlen(text));
}

void names_start(struct names *names, struct arena *arena, enum cc_language language)
{
    *names = (struct names){.arena = arena};
    for (unsigned kind = TOKEN_ELLIPSIS; kind <= TOKEN_HASH; kind++)
        names->punctuators[kind] = names_get(names, punctuator_spellings[kind]);
    for (const struct keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++) {
        if (keyword->dialect == IN_OPENCL && language != CC_OPENCL)
            continue;
        struct name *name = names_get(names, keyword->spelling);
        name->builtin_keyword = keyword->kind;
        if (keyword->dialect != IN_CPP || language == CC_CUDA)
            name->keyword = keyword->kind;
    }
}

const char *token_kind_spelling(enum token_kind kind)
{
    if (kind >= TOKEN_ELLIPSIS && kind <= TOKEN_HASH)
        return punctuator_spellings[kind];
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].kind == kind)
            return keywords[i].spelling;
    return "";
}

unsigned token_precedence(enum token_kind kind)
{
    static const uint8_t precedences[TOKEN_KIND_COUNT] = {
        [TOKEN_OR_OR] = 1,       [TOKEN_AND_AND] = 2,       [TOKEN_OR] = 3,
        [TOKEN_XOR] = 4,         [TOKEN_AND] = 5,           [TOKEN_EQUAL] = 6,
        [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_GREATER] = 7,
        [TOKEN_LESS_EQUAL] = 7,  [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
        [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
        [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
    };
    return precedences[kind];
}

/* Braces match each other whatever is unclosed between them, so that one slip spoils little. */
void tokens_match_brackets(struct token *tokens, size_t count)
{
    LIST(struct token *) open = {0};
    for (size_t i = 0; i < count; i++) {
        struct token *token = &tokens[i];
        if (token_opens(token))
            LIST_PUSH(&open, token);
        if (!token_closes(token))
            continue;
        while (token->kind == TOKEN_RIGHT_BRACE && open.count && LIST_LAST(&open)->kind != TOKEN_LEFT_BRACE)
            open.count--;
        if (open.count && LIST_LAST(&open)->kind + 1 == token->kind) {
            struct token *opener = LIST_POP(&open);
            opener->span = (uint32_t)(token - opener);
        }
    }
    LIST_FREE(&open);
}
