/* What to say about a name that means nothing: a misspelling, a beginner's slip, or something that we lack.
 */
#include "asm/cc/sema/sema.h"

/* Host code is full of names that we do not know, and each search visits every name that we do. */
enum { QUIET_SEARCH_LIMIT = 50 };

enum hint_language { FOR_CUDA, FOR_OPENCL };

static const struct hint {
    enum hint_language language;
    const char *names; /* with a space on each side of each */
    const char *advice;
} hints[] = {
    {FOR_CUDA,
     " __sync sync _sync syncthreads _syncthreads __syncthread __syncThreads __sync_threads barrier ",
     "the barrier for a block is '__syncthreads()'"},
    {FOR_CUDA, " get_global_id ", "that is OpenCL; in CUDA write 'blockIdx.x * blockDim.x + threadIdx.x'"},
    {FOR_CUDA, " get_local_id get_group_id get_local_size ",
     "that is OpenCL; CUDA has 'threadIdx', 'blockIdx' and 'blockDim'"},
    {FOR_CUDA, " __kernel kernel __global __local ",
     "that is OpenCL, whose files end in .cl; a CUDA kernel is '__global__'"},
    {FOR_CUDA, " cout cerr endl fprintf puts putchar ", "device code prints with 'printf'"},
    {FOR_CUDA, " vector string map ",
     "the standard containers exist only on the host; pass a pointer and a count"},
    {FOR_CUDA, " rand srand random ",
     "it exists only on the host; make the numbers there, or give each thread a generator"},
    {FOR_CUDA, " exit abort ",
     "it exists only on the host; a thread ends with 'return', and a kernel with '__trap()'"},
    {FOR_OPENCL, " threadIdx blockIdx blockDim gridDim ",
     "that is CUDA; OpenCL has 'get_local_id', 'get_group_id', 'get_local_size' and 'get_num_groups'"},
    {FOR_OPENCL, " __syncthreads __sync ", "the barrier for a work-group is 'barrier(CLK_LOCAL_MEM_FENCE)'"},
    {FOR_OPENCL, " __global__ __device__ __shared__ ",
     "that is CUDA, whose files end in .cu; OpenCL has '__kernel' and '__local'"},
};

static const struct library {
    const char *name; /* ends in '*' if it is a prefix */
    const char *subject;
} missing_libraries[] = {
    {"thrust", "Thrust"},
    {"cub", "CUB"},
    {"curand*", "cuRAND"},
    {"cublas*", "cuBLAS"},
    {"cufft*", "cuFFT"},
    {"nvcuda", "WMMA"},
    {"wmma", "WMMA"},

    {"cutlass", "CUTLASS"},
    {"torch", "PyTorch's C++ library"},
    {"at", "PyTorch's C++ library"},
};

static void check_libraries(struct front *f, const struct name *name, struct source_loc loc)
{
    bool is_qualifier = f->context.at && f->context.at->kind == TOKEN_SCOPE;
    for (size_t i = 0; i < COUNT_OF(missing_libraries); i++) {
        const char *known = missing_libraries[i].name;
        size_t length = strcspn(known, "*");
        if (known[length] ? strncmp(name->text, known, length) == 0 : is_qualifier && name_is(name, known))
            fail_unsupported(f, loc, missing_libraries[i].subject);
    }
}

static const char *find_advice(struct front *f, const struct name *name)
{
    const char *spaced = arena_format(f->arena, " %s ", name->text);
    for (size_t i = 0; i < COUNT_OF(hints); i++)
        if ((hints[i].language == FOR_OPENCL) == f->is_opencl && strstr(hints[i].names, spaced))
            return hints[i].advice;
    bool is_host_call = strncmp(name->text, "cuda", 4) == 0 && name->text[4] >= 'A' && name->text[4] <= 'Z';
    return is_host_call ? "the CUDA runtime API is for host code" : NULL;
}

static void consider_scope(struct spelling *spelling, const struct scope *scope, bool wants_type)
{
    for (uint32_t i = 0; i < scope->symbols.capacity; i++) {
        const struct symbol *symbol = scope->symbols.entries[i].value;
        if (symbol && (!wants_type || symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_TEMPLATE))
            spelling_consider(spelling, symbol->name->text);
    }
    if (scope->kind == SCOPE_RECORD)
        LIST_FOR_EACH (base, &scope->used)
            consider_scope(spelling, *base, wants_type);
}

static const char *find_suggestion(struct front *f, const struct scope *qualifier, const struct name *name,
                                   bool wants_type)
{
    if (f->suggestion_count++ >= (f->context.is_quiet ? QUIET_SEARCH_LIMIT : UINT32_MAX) ||
        f->diag->error_count > DIAG_SHOWN_ERRORS)
        return NULL;
    struct spelling spelling = {.word = name->text};
    if (qualifier) {
        consider_scope(&spelling, qualifier, wants_type);
        return spelling.best;
    }
    for (const struct scope *scope = f->context.scope; scope; scope = scope->parent)
        consider_scope(&spelling, scope->viewed ? scope->viewed : scope, wants_type);
    for (unsigned kind = TOKEN_VOID; kind <= (wants_type ? TOKEN_ATTRIBUTE : TOKEN_FALSE); kind++)
        spelling_consider(&spelling, token_kind_spelling(kind));
    if (!f->context.is_quiet) {
        LIST_FOR_EACH (provided, &f->input->unread_names)
            if (!wants_type ||
                strchr("1234t", (*provided)->text[(*provided)->length - 1])) /* float4, uint8_t */
                spelling_consider(&spelling, (*provided)->text);
        const struct name_table *names = &f->names->table;
        for (uint32_t i = 0; !wants_type && i < names->capacity; i++) {
            const struct name *known = names->entries[i].value;
            if (known && known->macro)
                spelling_consider(&spelling, known->text);
        }
    }
    /* Among so many names, a distant one would match by chance. */
    bool is_near = spelling.best && spelling.best_distance <= MIN(name->length / 3, 3);
    return is_near && strcmp(spelling.best, name->text) != 0 ? spelling.best : NULL;
}

static const char *describe_scope(struct front *f, const struct scope *scope)
{
    if (scope->record)
        return type_name(f, scope->record->type);
    return scope->name ? scope->name->text : "this scope";
}

void name_excuse(struct front *f, const struct name *name)
{
    name_table_put(&f->undeclared, f->arena, name->text, name->length, f->context.function);
}

bool name_was_excused(const struct front *f, const struct name *name)
{
    return f->context.function && !f->context.is_quiet &&
           name_table_get(&f->undeclared, name->text, name->length) == f->context.function;
}

struct undeclared {
    struct scope *scope;
    struct name *name;
    struct source_loc loc;
    bool wants_type;
};

static void report_undeclared(struct front *f, void *data)
{
    const struct undeclared *undeclared = data;
    const struct scope *scope = undeclared->scope;
    const struct name *name = undeclared->name;
    struct source_loc loc = undeclared->loc;
    bool wants_type = undeclared->wants_type;
    struct problem *skipped = name_table_get(&f->skipped, name->text, name->length);
    if (skipped)
        fail_with_problem(f, skipped, loc, name->text);
    if (name_was_excused(f, name))
        return;
    if (!f->context.is_quiet)
        name_excuse(f, name);
    check_libraries(f, name, loc);
    if (scope && name_is(scope->name, "cuda"))
        fail_unsupported(f, loc, arena_format(f->arena, "'cuda::%s' of libcu++", name->text));
    const char *advice = scope && !name_is(scope->name, "std") ? NULL : find_advice(f, name);
    const char *suggestion = advice ? NULL : find_suggestion(f, scope, name, wants_type);
    const char *tail = advice       ? arena_format(f->arena, "; %s", advice)
                       : suggestion ? arena_format(f->arena, "; did you mean '%s'?", suggestion)
                                    : "";
    if (scope && name_is(scope->name, "std") && !advice)
        fail_unsupported(f, loc, arena_format(f->arena, "'std::%s'", name->text));
    if (scope && name_is(scope->name, "std"))
        fail_at(f, loc, "'std::%s' is not available in device code%s", name->text, tail);
    if (scope)
        fail_at(f, loc, "no member named '%s' in '%s'%s", name->text, describe_scope(f, scope), tail);
    report_error(f, loc, wants_type ? "unknown type name '%s'%s" : "use of undeclared identifier '%s'%s",
                 name->text, tail);
    if (!advice)
        LIST_FOR_EACH (header, &f->input->missing_headers)
            report_note(f, header->loc,
                        "it may be declared in '%s', which was not found; name its folder with -I",
                        header->name);
}

void fail_undeclared(struct front *f, struct scope *scope, struct name *name, struct source_loc loc,
                     bool wants_type)
{
    front_attempt(f, ATTEMPT_SAME, report_undeclared, &(struct undeclared){scope, name, loc, wants_type});
    f->muted.is_unknown_name = true;
    front_abandon(f);
}

void check_availability(struct front *f, const struct attributes *attributes, const struct name *name,
                        struct source_loc loc)
{
    if (f->context.scope->is_builtin || f->context.in_pattern)
        return;
    if (attributes->unsupported)
        fail_at(f, loc, "'%s' is not supported by the bundled compiler: %s", name->text,
                attributes->unsupported);
    if (attributes->replaced_by && !name_table_get(&f->noted, name->text, name->length)) {
        name_table_put(&f->noted, f->arena, name->text, name->length, f);
        diag_note(f->diag, loc, "'%s' works here, but current CUDA has replaced it with '%s'", name->text,
                  attributes->replaced_by);
    }
}
