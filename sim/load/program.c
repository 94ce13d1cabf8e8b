#include "sim/load/loader.h"

struct program *program_load(const struct image *image, const struct function *kernel,
                             const struct gpu_config *config, struct program_options options,
                             struct diag *diag)
{
    struct program *program = alloc_zeroed(1, sizeof *program);
    program->image = image;
    program->kernel = kernel;
    program->options = options;
    struct loader loader = {
        .program = program,
        .arena = &program->arena,
        .module = image->module,
        .config = config,
        .diag = diag,
    };

    bool is_loaded =
        find_routines(&loader) && place_variables(&loader) && assign_slots(&loader) && build_ops(&loader);
    if (is_loaded) {
        build_runs(&loader);
        LIST_FOR_EACH (routine, &program->routines)
            mark_rejoin_points(&loader, *routine);
        mark_barrier_joins(&loader);
    }
    arena_free(&loader.scratch);
    if (is_loaded)
        return program;
    program_free(program);
    return NULL;
}

void program_free(struct program *program)
{
    if (!program)
        return;
    arena_free(&program->arena);
    free(program);
}
