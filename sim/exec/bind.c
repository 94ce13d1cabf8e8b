#include "sim/exec/bind.h"

#include "sim/exec/builtins.h"
#include "sim/exec/collective.h"
#include "sim/exec/emit.h"
#include "sim/exec/fault.h"
#include "sim/exec/handlers/arithmetic.h"
#include "sim/exec/handlers/fresh_frame.h"
#include "sim/exec/handlers/memory.h"
#include "sim/exec/special_operands.h"
#include "sim/exec/texture/handlers.h"

static const struct vector_build builds[] = {
    {"portable", arithmetic_handler_portable, memory_handler_portable, prepare_frame_portable},
#ifdef SIMT_X86_BUILDS
    {"avx2", arithmetic_handler_avx2, memory_handler_avx2, prepare_frame_avx2},
    {"avx512", arithmetic_handler_avx512, memory_handler_avx512, prepare_frame_avx512},
#endif
};

static unsigned runnable_build_count(void)
{
#ifdef SIMT_X86_BUILDS
    /* Every processor with these also has f16c and popcnt. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return 1;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl") ||
        !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq"))
        return 2;
#endif
    return COUNT_OF(builds);
}

const struct vector_build *vector_build_at(unsigned index)
{
    return index < runnable_build_count() ? &builds[index] : NULL;
}

static void change_nothing(UNUSED struct warp *warp, UNUSED const struct op *op, UNUSED uint32_t mask)
{
}

/* The commit makes the SM's stores visible to all. Within the SM they already are. */
static void fence(struct warp *warp, const struct op *op, uint32_t mask)
{
    if (sm_watches(warp->sm, EVENT_FENCE))
        emit_event(warp, EVENT_FENCE, sizeof(struct event),
                   (uint32_t)(op - warp->sm->launch->program->ops.items), mask);
    if (op->instruction->scope != SCOPE_CTA && warp->sm->log.entries.count)
        warp_await_commit(warp);
}

static op_handler *control_handler(const struct op *op)
{
    if (op->flags & OP_ALREADY_DONE)
        return change_nothing;
    switch (op->instruction->opcode) {
    case OP_CP_ASYNC:
        return copy_async;
    case OP_ISSPACEP:
        return test_address_space;
    case OP_MEMBAR:
        return fence;
    case OP_CALL:
        return op->call->builtin ? call_builtin : change_nothing;
    case OP_TRAP:
    case OP_BRKPT:
        return execute_trap;
    /* These take only time, or the end of their run does their work. */
    case OP_PREFETCH:
    case OP_PREFETCHU:
    case OP_CP_ASYNC_COMMIT_GROUP:
    case OP_CP_ASYNC_WAIT_GROUP:
    case OP_CP_ASYNC_WAIT_ALL:
    case OP_NANOSLEEP:
    case OP_PMEVENT:
    case OP_BAR:
    case OP_BRA:
    case OP_BRX_IDX:
    case OP_RET:
    case OP_EXIT:
        return change_nothing;
    default:
        return collective_handler(op);
    }
}

static bool goes_through_l1(const struct instruction *instruction)
{
    return instruction->cache != CACHE_CG && instruction->cache != CACHE_CV &&
           instruction->order <= ORDER_WEAK;
}

/* Chains the ops of the run's body that have something to do. */
static void chain_ops(struct program *program, struct run *run)
{
    struct op *first = &program->ops.items[run->first_op];
    run->start = run->control = first + run->body_count;
    for (uint32_t i = run->body_count; i-- > 0;) {
        struct op *op = &first[i];
        op->start = op->flags & (OP_GUARDED | OP_PREPARED | OP_POLLS) ? warp_execute_flagged : op->run;
        if (has_special_operands(op->instruction))
            op->start = execute_noting_special_operands;
        op->then = run->start;
        run->start = (op->flags & OP_ALREADY_DONE) || op->start == change_nothing ? run->start : op;
    }
}

bool bind_handlers(struct program *program, const struct vector_build *build, struct diag *diag)
{
    program->prepare_frame = build->prepare_frame;
    uint8_t memo = 0;
    LIST_FOR_EACH (run, &program->runs) {
        for (uint32_t i = 0; i < run->op_count; i++) {
            struct op *op = &program->ops.items[run->first_op + i];
            op->memo = memo += (op->flags & OP_ACCESSES) != 0;
            op->goes_through_l1 = goes_through_l1(op->instruction);
            op->run = control_handler(op);
            if (!op->run)
                op->run = build->memory_handler(op);
            if (!op->run)
                op->run = build->arithmetic_handler(op);
            if (!op->run)
                op->run = texture_handler(op);
            if (!op->run)
                return diag_error(diag, op->instruction->loc,
                                  "'%s' is not modelled, and kernel '%s' can reach it",
                                  op->instruction->mnemonic, program->kernel->source_name);
        }
        chain_ops(program, run);
    }
    return true;
}
