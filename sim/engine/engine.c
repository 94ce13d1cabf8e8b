/* Sets a launch up, runs it, and gathers its results. */
#include "sim/engine/engine.h"

#include <fenv.h>

#include "sim/core/pages.h"
#include "sim/engine/limits.h"
#include "sim/engine/simulation.h"
#include "sim/engine/thread_pool.h"
#include "sim/exec/divergence.h"
#include "sim/timing/timing.h"

enum { WORKSPACE_BYTES = 64, SOURCE_BYTES = 128 << 20 };

static const struct timed_form *form_for(struct kernel *kernel, const struct gpu_config *config,
                                         struct timed_form_request request)
{
    if (kernel->form && memcmp(&request, &kernel->form_request, sizeof request) == 0)
        return kernel->form;
    if (kernel->form)
        timed_form_free(kernel->form);
    kernel->form_request = request;
    kernel->form = timed_form_build(kernel->program, config, request);
    return kernel->form;
}

static bool fit_launch(struct simulation *simulation, struct kernel *kernel, struct diag *diag)
{
    const struct launch_request *request = simulation->request;
    struct launch *launch = &simulation->launch;
    struct launch_result *result = simulation->result;
    launch_lay_out(launch, request->parameters, request->shared_argument_bytes);
    const struct timed_form *form = form_for(
        kernel, launch->config,
        (struct timed_form_request){launch->threads_per_block, request->registers, request->max_registers});
    result->registers = form->registers;
    result->spilled_bytes = form->spilled_bytes;
    result->shared_bytes = launch->shared_bytes;
    struct block_needs needs = {launch->threads_per_block, form->registers, launch->shared_bytes,
                                launch->program->barrier_count};
    result->occupancy = launch->occupancy = occupancy_of(launch->config, needs);
    launch->blocks_per_sm = (uint32_t)MIN(launch->occupancy.blocks, launch->block_count);
    simulation->sm_count = (uint32_t)MIN(launch->config->sm_count, launch->block_count);
    return check_resources(launch, request, form->registers, diag);
}

static void run_functionally(struct simulation *simulation)
{
    simulation->functional = functional_create(simulation);
    run_epochs(simulation);
    functional_free(simulation->functional);
    uint64_t longest = 0;
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        longest = MAX(longest, simulation->sms[i]->cycle);
    simulation->device->elapsed_cycles += longest;
}

static void run_timed(struct simulation *simulation, const struct timed_form *form)
{
    struct device *device = simulation->device;
    struct launch_result *result = simulation->result;
    if (!device->timing)
        device->timing = timing_create(&device->config, thread_pool_count(device->threads));
    simulation->timing = device->timing;
    timing_begin_launch(device->timing, &simulation->launch, form, simulation->sms, simulation->sm_count,
                        simulation->request->warm_caches);
    run_epochs(simulation);
    struct timing_result timed = timing_end_launch(device->timing, result->counters);
    result->cycles = timed.cycles;
    result->launch_cycles = timed.launch_cycles;
    device->elapsed_cycles += timed.cycles;
}

static void run_on_sms(struct simulation *simulation, const struct timed_form *form, char *reserved)
{
    struct launch *launch = &simulation->launch;
    struct arena_source *source = &simulation->device->sm_memory;
    uint32_t count = simulation->sm_count;
    simulation->sms = ARENA_ARRAY(&launch->arena, struct sm *, count);
    simulation->busy = ARENA_ARRAY(&launch->arena, struct sm *, count);
    simulation->storing = ARENA_ARRAY(&launch->arena, struct sm *, count);
    simulation->sm_instructions = ARENA_ARRAY(&launch->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        simulation->sms[i] = sm_create(launch, i, source->start ? source : NULL,
                                       reserved ? reserved + i * sm_reserved_bytes(launch) : NULL);
    simulation->frames =
        alloc_aligned(thread_pool_count(simulation->device->threads) * sizeof *simulation->frames);

    observers_begin_launch(simulation);
    if (launch->is_timed)
        run_timed(simulation, form);
    else
        run_functionally(simulation);
    observers_end_launch(simulation);
    simulation->result->has_ended = simulation->blocks_done == launch->block_count;

    for (uint32_t i = 0; i < count; i++) {
        for (unsigned counter = 0; counter < COUNTER_COUNT; counter++)
            simulation->result->counters[counter] += simulation->sms[i]->counters[counter];
        sm_free(simulation->sms[i]);
    }
    for (unsigned i = 0; i < COMMIT_PARTITIONS; i++)
        commit_partition_free(&simulation->partitions[i]);
    free(simulation->probe.marks);
    free(simulation->frames);
}

/* The SMs of a large launch live in huge pages, which the device keeps for its later launches. */
static void prepare_sm_memory(struct arena_source *source, const struct launch *launch)
{
    if (source->start) {
        memset(source->start, 0, MIN(source->asked_bytes, source->bytes));
    } else if (launch_is_large(launch)) {
        source->start = pages_map(SOURCE_BYTES, true);
        source->bytes = SOURCE_BYTES;
    }
    source->asked_bytes = 0;
}

static bool run_with_state(struct simulation *simulation, const struct timed_form *form, struct diag *diag)
{
    uint64_t bytes = simulation->sm_count * sm_reserved_bytes(&simulation->launch);
    char *reserved = bytes ? pages_map(bytes, false) : NULL;
    if (bytes && !reserved)
        return diag_error(diag, NO_LOC, "the host has no room for the %llu MB of the resident warps",
                          (unsigned long long)(bytes >> 20));
    prepare_sm_memory(&simulation->device->sm_memory, &simulation->launch);
    run_on_sms(simulation, form, reserved);
    pages_unmap(reserved, bytes);
    return true;
}

static bool run(struct simulation *simulation, struct kernel *kernel, struct diag *diag)
{
    struct launch *launch = &simulation->launch;
    struct allocation *workspace = NULL;
    if (simulation->request->cooperative) {
        workspace =
            memory_allocate(launch->memory, WORKSPACE_BYTES, ALLOCATION_BUFFER, "the grid's workspace");
        if (!workspace)
            return diag_error(diag, NO_LOC, "the GPU has no memory left for a cooperative launch");
        launch->workspace = workspace->address;
    }
    if (!kernel->has_noted_instructions)
        note_newer_instructions(launch->program, launch->config, &simulation->result->findings);
    kernel->has_noted_instructions = true;
    launch->number = ++simulation->device->launch_count;
    launch_fill_constants(launch);
    /* A host program may have changed the rounding mode, or flush subnormals. Host threads inherit the
     * default. */
    fenv_t host_environment;
    fegetenv(&host_environment);
    fesetenv(FE_DFL_ENV);
    bool has_run = run_with_state(simulation, kernel->form, diag);
    fesetenv(&host_environment);
    if (workspace)
        memory_release(launch->memory, workspace);
    return has_run;
}

bool engine_launch(struct device *device, struct kernel *kernel, const struct launch_request *request,
                   struct launch_result *result, struct diag *diag)
{
    *result = (struct launch_result){0};
    if (!check_shape(&device->config, kernel->program->kernel, request, diag))
        return false;
    struct simulation simulation = {.device = device, .request = request, .result = result};
    simulation.launch = (struct launch){
        .program = kernel->program,
        .config = &device->config,
        .memory = &device->memory,
        .grid = {request->grid[0], request->grid[1], request->grid[2]},
        .block = {request->block[0], request->block[1], request->block[2]},
        .global_offset = {request->global_offset[0], request->global_offset[1], request->global_offset[2]},
        .work_dimensions = request->work_dimensions,
        .is_timed = !request->functional,
        .schedule_seed = request->schedule_seed,
        .accepted = request->accepted,
        .divergence = divergence_policy_of(&device->config),
        .start_cycle = device->elapsed_cycles,
        .dynamic_shared_bytes = request->dynamic_shared_bytes,
    };
    bool has_run = fit_launch(&simulation, kernel, diag) && run(&simulation, kernel, diag);
    launch_free(&simulation.launch);
    return has_run;
}

void launch_result_free(struct launch_result *result)
{
    findings_free(&result->findings);
    text_free(&result->output);
}
