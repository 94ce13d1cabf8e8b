/* The order of the passes, and what gets inlined. Callees are simplified before their callers. */
#include "asm/cc/opt/pipeline.h"

#include "asm/cc/opt/passes.h"

enum {
    MOST_ROUNDS = 12,
    /* Inlining stops here, so that a deep tree of calls cannot grow without bound. */
    LARGEST_CALLER_VALUES = 50000,
    LARGEST_ALWAYS_INLINED_VALUES = 500,
    DEEPEST_INLINING = 1024,
};

struct function_state {
    enum { UNSEEN, IN_PROGRESS, PREPARED } stage;
    bool is_recursive;
};

void optimiser_start(struct optimiser *optimiser, struct ir_module *module, bool optimise)
{
    *optimiser = (struct optimiser){
        module, optimise, .states = alloc_zeroed(module->functions.count + 1, sizeof(struct function_state))};
}

void optimiser_end(struct optimiser *optimiser)
{
    free(optimiser->states);
}

static bool is_optimised(const struct optimiser *optimiser, const struct ir_function *function)
{
    return optimiser->optimise || function->is_built_in;
}

/* A call through a cast pointer may not fit its callee. */
static bool arguments_fit(const struct ir_value *call, const struct ir_function *callee)
{
    if (call->type != callee->return_type || call->operand_count != 1 + callee->parameters.count)
        return false;
    for (uint32_t i = 0; i < callee->parameters.count; i++)
        if (ir_operand(call, 1 + i)->type != callee->parameters.items[i].type)
            return false;
    return true;
}

static bool should_inline(struct optimiser *optimiser, const struct ir_value *call)
{
    const struct ir_value *target = ir_operand(call, 0);
    if (target->op != IR_FUNCTION)
        return false;
    struct ir_function *callee = target->function;
    if (!callee->blocks.count || callee->is_kernel || callee->inlining == IR_INLINE_NEVER ||
        !arguments_fit(call, callee) || optimiser->depth > DEEPEST_INLINING)
        return false;
    struct function_state *state = &optimiser->states[callee->index];
    state->is_recursive |= state->stage == IN_PROGRESS;
    optimiser_prepare_function(optimiser, callee);
    return !state->is_recursive && !ir_is_too_large(optimiser->module) &&
           (callee->value_count <= LARGEST_ALWAYS_INLINED_VALUES ||
            call->block->function->value_count + callee->value_count <= LARGEST_CALLER_VALUES);
}

/* From the last call back, so that splitting a block moves each instruction once. */
static bool inline_calls(struct optimiser *optimiser, struct ir_function *function)
{
    LIST(struct ir_value *) calls = {0};
    FOR_EACH_VALUE (value, function)
        if (value->op == IR_CALL)
            LIST_PUSH(&calls, value);
    bool changed = false;
    while (calls.count) {
        struct ir_value *call = LIST_POP(&calls);
        if (should_inline(optimiser, call)) {
            opt_inline_call(call);
            changed = true;
        }
    }
    LIST_FREE(&calls);
    return changed;
}

static void clean_up(struct ir_function *function)
{
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS && !ir_is_too_large(function->module); round++) {
        opt_promote_slots(function, false);
        changed = opt_simplify_values(function, true);
        opt_remove_dead_code(function);
        /* Folding alone leaves more to do only if it may have fixed an index into a slot. */
        changed &= function->slots.count > 0;
        changed |= opt_simplify_flow(function);
        changed |= opt_flatten_branches(function);
    }
}

static void clean_up_as_written(struct ir_function *function)
{
    for (bool changed = true; changed && !ir_is_too_large(function->module);) {
        changed = opt_promote_slots(function, true);
        opt_simplify_values(function, false);
        opt_remove_dead_code(function);
    }
    opt_simplify_flow(function);
}

static void simplify_loops(struct ir_function *function)
{
    if (!ir_is_too_large(function->module) && opt_rotate_loops(function))
        clean_up(function);
    for (int round = 0;
         round < MOST_ROUNDS && !ir_is_too_large(function->module) && opt_unroll_fully(function); round++)
        clean_up(function);
}

void optimiser_prepare_function(struct optimiser *optimiser, struct ir_function *function)
{
    struct function_state *state = &optimiser->states[function->index];
    if (state->stage != UNSEEN || !function->blocks.count)
        return;
    state->stage = IN_PROGRESS;
    optimiser->depth++;
    opt_join_returns(function);
    inline_calls(optimiser, function);
    if (is_optimised(optimiser, function)) {
        clean_up(function);
        /* Function pointers may have become constants. */
        if (inline_calls(optimiser, function))
            clean_up(function);
        simplify_loops(function);
    } else {
        clean_up_as_written(function);
    }
    ir_analyse_flow(function);
    optimiser->depth--;
    state->stage = PREPARED;
}

static void remove_accesses(struct ir_function *function)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool changed = opt_remove_redundant_accesses(function);
        if (!opt_merge_arms(function) && !changed)
            break;
        clean_up(function);
    }
}

static void optimise_memory(struct ir_function *function)
{
    opt_split_addresses(function);
    opt_simplify_values(function, true);
    opt_remove_dead_code(function);
    remove_accesses(function);
}

static void optimise_loops(struct ir_function *function)
{
    if (opt_hoist_invariants(function, true)) {
        clean_up(function);
        remove_accesses(function);
    }
    if (opt_unswitch_loops(function))
        clean_up(function);
    opt_reduce_strength(function);
    opt_remove_dead_code(function);
    if (opt_unroll_partly(function)) {
        clean_up(function);
        optimise_memory(function);
    }
    opt_make_exit_counters(function);
}

void optimiser_finish_function(struct optimiser *optimiser, struct ir_function *function)
{
    bool optimise = is_optimised(optimiser, function);
    opt_forward_parameters(function);
    if (optimise) {
        if (function->is_kernel)
            opt_mark_read_only_loads(function);
        optimise_memory(function);
        optimise_loops(function);
    }
    opt_vectorise_accesses(function);
    opt_infer_spaces(function);
    opt_expand_divisions(function);
    opt_simplify_values(function, optimise);
    if (optimise) {
        opt_hoist_invariants(function, false);
        opt_reassociate(function);
        opt_simplify_values(function, true);
    }
    opt_remove_dead_code(function);
    opt_select_instructions(function);
    opt_remove_dead_code(function);
    if (optimise)
        opt_sink_values(function);
}
