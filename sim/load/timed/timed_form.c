/* Builds a timed form: the order of the passes. */
#include "sim/load/timed/passes.h"
#include "sim/load/timed/writer.h"

static void clean_up(struct code *code)
{
    timed_simplify(code);
    timed_remove_dead_code(code);
    timed_fuse(code);
    timed_remove_dead_code(code);
}

/* Larger blocks bring more to fold, so each step is followed by a clean-up. */
static void shape_blocks(struct code *code)
{
    timed_find_flow(code);
    timed_lower(code);
    timed_simplify(code);
    timed_remove_dead_code(code);
    timed_narrow(code);
    clean_up(code);
    timed_join_blocks(code);
    clean_up(code);
    timed_unroll_loops(code);
    clean_up(code);
}

static void choose_instructions(struct code *code)
{
    timed_merge_shared_accesses(code);
    timed_find_divergence(code);
    timed_fuse_shared_bases(code);
    timed_remove_dead_code(code);
    timed_expand_sequences(code);
    code->halves_are_free = true;
    timed_simplify(code);
    timed_localise_assignments(code);
    timed_copy_kept_values(code);
    timed_expand_sequences(code); /* the new 64-bit moves */
    timed_place_operands(code);
    timed_hoist_invariants(code);
    timed_add_control(code);
    timed_lower_assignments(code);
}

struct timed_form *timed_form_build(const struct program *program, const struct gpu_config *config,
                                    struct timed_form_request request)
{
    struct timed_form *form = alloc_zeroed(1, sizeof *form);
    struct code code = {.program = program, .target = target_of(config)};
    form->program = program;
    shape_blocks(&code);
    choose_instructions(&code);
    form->registers = timed_fit_registers(&code, config, request);
    if (program->options.as_written) {
        timed_emit_as_written(&code.target, form);
    } else {
        form->spilled_bytes = 4 * code.spilled_words;
        const struct location *locations = timed_allocate_registers(&code, &form->scoreboard_size);
        timed_assign_wait_counters(&code);
        timed_emit_regions(&code, locations, form);
        timed_add_detours(&code.target, form);
    }
    timed_form_add_entries(form);
    arena_free(&code.arena);
    return form;
}

void timed_form_free(struct timed_form *form)
{
    if (form)
        arena_free(&form->arena);
    free(form);
}
