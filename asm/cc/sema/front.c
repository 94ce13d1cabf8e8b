/* Errors, recovery and limits. */
#include "asm/cc/ir/ir.h"
#include "asm/cc/sema/sema.h"

enum {
    STACK_LIMIT_BYTES = 2 << 20,
    STEP_LIMIT = 100 * 1000 * 1000,
    INSTANTIATION_DEPTH_LIMIT = 512,
    SHOWN_INSTANTIATIONS = 4,
    SHOWN_WARNINGS = 20,
};

bool front_attempt(struct front *f, enum attempt_mode mode, void (*work)(struct front *, void *), void *data)
{
    const struct context before = f->context;
    jmp_buf here, *const outer = f->recovery;
    if (setjmp(here)) {
        f->recovery = outer;
        f->context = before;
        if (f->gave_up && outer)
            longjmp(*outer, 1);
        return false;
    }
    f->recovery = &here;
    if (mode != ATTEMPT_SAME)
        f->context.is_quiet = mode == ATTEMPT_QUIET;
    work(f, data);
    f->recovery = outer;
    f->context.is_quiet = before.is_quiet;
    return true;
}

static void note_instantiations(struct front *f)
{
    unsigned shown = 0;
    for (const struct instantiation *step = f->context.instantiation; step; step = step->outer) {
        if (!step->loc.file || (shown++ >= SHOWN_INSTANTIATIONS && step->outer))
            continue;
        const char *name = step->function ? function_name(f, step->function) : type_name(f, step->type);
        report_note(f, step->loc, "in '%s', which is needed here", name);
    }
}

static void report_list(struct front *f, struct source_loc loc, const char *format, va_list arguments)
{
    if (f->context.is_quiet) {
        struct text message = {0};
        text_vformat(&message, format, arguments);
        f->muted = (struct problem){.loc = loc, .message = keep_text(f, &message)};
        return;
    }
    f->muted = (struct problem){.loc = loc, .message = "it has an error", .was_shown = true};
    diag_report(f->diag, "error", loc, format, arguments);
    note_instantiations(f);
}

void report_error(struct front *f, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(f, loc, format, arguments);
    va_end(arguments);
}

void front_abandon(struct front *f)
{
    /* Whatever the path here, code is never left out in silence. */
    if (!f->context.is_quiet && !f->diag->error_count)
        diag_error(f->diag, f->muted.loc, "%s",
                   f->muted.message ? f->muted.message : "this cannot be compiled");
    longjmp(*f->recovery, 1);
}

void fail_at(struct front *f, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(f, loc, format, arguments);
    va_end(arguments);
    front_abandon(f);
}

void report_note(struct front *f, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!f->context.is_quiet)
        diag_report(f->diag, "note", loc, format, arguments);
    va_end(arguments);
}

void report_warning(struct front *f, struct source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!f->context.is_quiet && !f->context.scope->is_builtin && f->warning_count++ < SHOWN_WARNINGS)
        diag_report(f->diag, "warning", loc, format, arguments);
    va_end(arguments);
}

void fail_unsupported(struct front *f, struct source_loc loc, const char *what)
{
    fail_at(f, loc,
            "%s is not supported by the bundled compiler; compile the file with '%s' and pass the PTX", what,
            f->is_opencl ? "clang -target nvptx64 -S" : "nvcc -ptx");
}

void fail_with_problem(struct front *f, struct problem *problem, struct source_loc loc, const char *name)
{
    if (!f->context.is_quiet && !problem->was_shown) {
        problem->was_shown = true;
        report_error(f, problem->loc, "%s", problem->message);
        report_note(f, loc, "device code needs '%s' here", name);
    }
    f->muted = *problem;
    front_abandon(f);
}

static NO_RETURN void give_up(struct front *f, struct source_loc loc, const char *message)
{
    f->gave_up = true;
    f->context.is_quiet = false;
    fail_at(f, loc.file || !f->context.at ? loc : f->context.at->loc, "%s", message);
}

void check_limits(struct front *f, struct source_loc loc)
{
    if (labs(f->stack_base - (const char *)__builtin_frame_address(0)) > STACK_LIMIT_BYTES)
        give_up(f, loc, "the code is nested too deeply");
    if (++f->steps > STEP_LIMIT)
        give_up(f, loc, "the code needs more than 100 million steps to compile");
    if (f->module->value_count > IR_OPERATION_LIMIT)
        give_up(f, loc, "the device code has more than a million operations");
    size_t token_bytes = f->input->user.count * sizeof(struct token);
    if (token_bytes + f->arena->total_bytes + f->module->arena.total_bytes > COMPILER_MEMORY_BYTES)
        give_up(f, loc, TOO_MUCH_MEMORY);
}

struct context front_enter(struct front *f, const struct token *at, struct scope *scope)
{
    check_limits(f, at ? at->loc : NO_LOC);
    struct context saved = f->context;
    f->context = (struct context){
        .at = at, .scope = scope, .is_quiet = saved.is_quiet, .instantiation = saved.instantiation};
    return saved;
}

const struct instantiation *instantiation_new(struct front *f, struct source_loc loc,
                                              const struct function *function, const struct type *type)
{
    const struct instantiation *outer = f->context.instantiation;
    struct instantiation *step = NEW(f, struct instantiation);
    *step = (struct instantiation){outer, loc, function, type, outer ? outer->depth + 1 : 1};
    if (step->depth > INSTANTIATION_DEPTH_LIMIT)
        give_up(f, loc, "templates are instantiated more than 512 deep; does the recursion have an end?");
    return step;
}

const char *keep_text(struct front *f, struct text *text)
{
    const char *kept = arena_string(f->arena, text->data, text->length);
    text_free(text);
    return kept;
}
