#include "sim/engine/limits.h"

enum { NAMED_INSTRUCTIONS = 4 };

static uint64_t product(const uint32_t size[3])
{
    return (uint64_t)size[0] * MAX(size[1], 1) * MAX(size[2], 1);
}

static bool check_sizes(const struct gpu_config *config, const char *what, const uint32_t size[3],
                        const uint32_t most[3], struct diag *diag)
{
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!size[axis])
            return diag_error(diag, NO_LOC, "the %s's %c size is 0", what, 'x' + axis);
        if (size[axis] > most[axis])
            return diag_error(diag, NO_LOC, "the %s's %c size is %u, but %s allows at most %u", what,
                              'x' + axis, size[axis], config->name, most[axis]);
    }
    return true;
}

static bool check_directives(const struct function *kernel, const uint32_t block[3], struct diag *diag)
{
    const uint32_t *required = kernel->required_threads;
    if (kernel->max_threads[0] && product(block) > product(kernel->max_threads))
        return diag_error(
            diag, kernel->loc, "a block has %u threads, but the launch bounds of '%s' allow at most %u",
            (unsigned)product(block), kernel->source_name, (unsigned)product(kernel->max_threads));
    if (required[0] &&
        (block[0] != required[0] || block[1] != MAX(required[1], 1) || block[2] != MAX(required[2], 1)))
        return diag_error(diag, kernel->loc, "'%s' requires blocks of exactly %u,%u,%u threads",
                          kernel->source_name, required[0], MAX(required[1], 1), MAX(required[2], 1));
    return true;
}

bool check_shape(const struct gpu_config *config, const struct function *kernel,
                 const struct launch_request *request, struct diag *diag)
{
    uint32_t threads = config->max_threads_per_block;
    const uint32_t most_blocks[] = {config->max_grid_x, config->max_grid_y, config->max_grid_z};
    const uint32_t most_threads[] = {threads, threads, config->max_block_z};
    if ((double)request->block[0] * request->block[1] * request->block[2] > threads)
        return diag_error(
            diag, NO_LOC, "a block has %.0f threads, but %s allows at most %u threads in a block",
            (double)request->block[0] * request->block[1] * request->block[2], config->name, threads);
    return check_sizes(config, "grid", request->grid, most_blocks, diag) &&
           check_sizes(config, "block", request->block, most_threads, diag) &&
           check_directives(kernel, request->block, diag);
}

bool check_resources(const struct launch *launch, const struct launch_request *request, uint32_t registers,
                     struct diag *diag)
{
    const struct gpu_config *config = launch->config;
    const struct occupancy *occupancy = &launch->occupancy;
    if (!occupancy->blocks_by[LIMIT_SHARED])
        return diag_error(diag, NO_LOC,
                          "a block needs %u bytes of shared memory (%u static), but %s allows at most %u",
                          launch->shared_bytes, launch->program->static_shared_bytes, config->name,
                          MIN(config->max_shared_bytes_per_block, config->shared_bytes_per_sm));
    if (!occupancy->blocks_by[LIMIT_REGISTERS])
        return diag_error(diag, NO_LOC,
                          "each thread has %u registers, but with blocks of %u threads %s allows at most %u",
                          registers, launch->threads_per_block, config->name,
                          occupancy_register_budget(config, launch->threads_per_block, 1));
    if (!occupancy->blocks)
        return diag_error(diag, NO_LOC, "an SM of %s has too few %s for a block of %u threads", config->name,
                          occupancy_limit_names[occupancy->limit], launch->threads_per_block);
    uint64_t resident = (uint64_t)occupancy->blocks * config->sm_count;
    uint64_t local_bytes =
        MIN(resident, launch->block_count) * launch->threads_per_block * launch->program->local_bytes;
    if (local_bytes > launch->memory->capacity_bytes)
        return diag_error(diag, NO_LOC,
                          "the resident threads need %llu MB of local memory, but %s has %u (memory_mb)",
                          (unsigned long long)(local_bytes >> 20), config->name, config->memory_mb);
    if (request->cooperative && launch->block_count > resident)
        return diag_error(
            diag, NO_LOC,
            "a cooperative launch needs all its %llu blocks resident at once, but %s holds %llu of them",
            (unsigned long long)launch->block_count, config->name, (unsigned long long)resident);
    return true;
}

void note_newer_instructions(const struct program *program, const struct gpu_config *config,
                             struct findings *findings)
{
    const struct instruction *named[NAMED_INSTRUCTIONS];
    unsigned count = 0;
    bool has_more = false;
    LIST_FOR_EACH (op, &program->ops) {
        /* Compilers put cvta before every use of a pointer, and it does no work. */
        if (!op->run || op->instruction->opcode == OP_CVTA ||
            instruction_first_capability(op->instruction) <= config->compute_capability)
            continue;
        bool is_new = true;
        for (unsigned i = 0; i < count; i++)
            is_new &= named[i]->opcode != op->instruction->opcode;
        has_more |= is_new && count == NAMED_INSTRUCTIONS;
        if (is_new && count < NAMED_INSTRUCTIONS)
            named[count++] = op->instruction;
    }
    if (!count)
        return;
    struct text message = {0};
    text_format(&message, "a real %s lacks ", config->name);
    for (unsigned i = 0; i < count; i++)
        text_format(&message, "%s`%s`", i ? ", " : "", named[i]->mnemonic);
    text_format(&message,
                "%s. Here such instructions give an H100's results, at the cost that the preset states",
                has_more ? " and more" : "");
    struct source_place place = instruction_place(program->image->module, named[0]);
    findings_add(findings,
                 (struct finding){NULL, place.file, place.line, named[0]->loc.line, text_take(&message)});
}
