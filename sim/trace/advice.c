/* Each rule looks for one well-known mistake. It speaks only if the mistake wastes a good part of what the
 * launch does, and its weight is roughly that part. docs/traces.md lists the thresholds. */
#include "sim/trace/advice.h"

#include "sim/trace/access_view.h"

struct verdict {
    double weight; /* 0 if the rule has nothing to say */
    struct advice advice;
};

typedef struct verdict rule(struct recording *recording);

/* ---- Finding the place ---- */

static uint64_t wasted_sectors(const struct totals *totals)
{
    return totals->sectors - MIN(totals->sectors, totals->least_sectors);
}

#define MEASURE(name, member)                         \
    static uint64_t name(const struct totals *totals) \
    {                                                 \
        return totals->member;                        \
    }
MEASURE(conflicts, conflicts)
MEASURE(idle_lanes, idle_lanes)
MEASURE(global_requests, global_requests)
MEASURE(atomic_requests, atomic_requests)
MEASURE(local_requests, local_requests)
MEASURE(constant_passes_of, constant_passes)

struct culprit {
    uint32_t line;
    const struct totals *on_line;
    const struct recorded_instruction *instruction; /* the one that does most of it there */
};

static struct culprit culprit_by(const struct recording *recording, totals_measure *amount)
{
    const struct recorded_line *worst = recording->lines.items;
    LIST_FOR_EACH (line, &recording->lines)
        if (amount(&line->totals) > amount(&worst->totals))
            worst = line;
    struct culprit culprit = {(uint32_t)(worst - recording->lines.items), &worst->totals,
                              recording->instructions.items};
    LIST_FOR_EACH (instruction, &recording->instructions)
        if (instruction->line == culprit.line &&
            (culprit.instruction->line != culprit.line ||
             amount(&instruction->totals) > amount(&culprit.instruction->totals)))
            culprit.instruction = instruction;
    return culprit;
}

static const char *trace_option(struct recording *recording, const char *trace, uint32_t line)
{
    return arena_format(&recording->arena, "--trace %s --trace-line %u", trace,
                        recording->lines.items[line].number);
}

/* Advice about the launch as a whole goes to the kernel's first line. */
static uint32_t first_line(const struct recording *recording)
{
    return recording->instructions.items[0].line;
}

static double per_instruction(const struct recording *recording, uint64_t count)
{
    return ratio(count, recording->totals.executions);
}

/* ---- Memory ---- */

static const char *coalescing_remedy(const struct recorded_access *access, struct access_pattern pattern)
{
    enum { LARGEST_STRUCTURE_BYTES = 64 };
    if (pattern.kind == LANES_SHIFTED)
        return "Start each warp's elements at an aligned address: pad the rows, or load an aligned tile into "
               "shared memory and shift there.";
    if (pattern.kind == LANES_SCATTERED)
        return "Sort or group the data so that neighbouring threads use neighbouring elements, or gather "
               "through shared memory.";
    if (pattern.kind != LANES_STRIDED &&
        (pattern.kind != LANES_ROWS || llabs(pattern.stride_bytes) <= access->lane_bytes))
        return "Load the elements in lane order into shared memory, and pick from there.";
    if (llabs(pattern.stride_bytes) <= LARGEST_STRUCTURE_BYTES)
        return "Let neighbouring threads use neighbouring elements: keep a structure of arrays rather than "
               "an array of structures, "
               "and step through an array by the number of threads.";
    return "Let threadIdx.x run along a row rather than down a column: swap the indices, or transpose a tile "
           "in shared memory.";
}

static struct verdict uncoalesced(struct recording *recording)
{
    struct culprit culprit = culprit_by(recording, wasted_sectors);
    const struct totals *totals = &culprit.instruction->totals;
    const struct recorded_access *access = culprit.instruction->worst;
    double share = ratio(wasted_sectors(&recording->totals), recording->totals.sectors);
    if (!access || share < 0.25 || totals->sectors < 2 * totals->least_sectors ||
        wasted_sectors(totals) < 3 * totals->global_requests)
        return (struct verdict){0};
    struct access_pattern pattern = access_pattern(access, recording->config);
    bool is_strict = recording->config->coalescing == COALESCE_STRICT;
    if (pattern.kind == LANES_SINGLE || pattern.kind == LANES_CONSECUTIVE ||
        (pattern.kind == LANES_BROADCAST && !is_strict))
        return (struct verdict){0};
    const char *evidence =
        arena_format(&recording->arena,
                     "The %ss of %s are not coalesced (%s): a request moves %.1f sectors where %.1f would "
                     "do, and %u%% of the bytes are used.",
                     access_verb(access), access->array.name, pattern.words.text,
                     ratio(totals->sectors, totals->global_requests),
                     ratio(totals->least_sectors, totals->global_requests),
                     percent_of(ratio(totals->used_bytes, totals->sectors * SECTOR_BYTES)));
    return (struct verdict){share,
                            {"coalescing", culprit.line, evidence, coalescing_remedy(access, pattern),
                             trace_option(recording, "coalescing", culprit.line)}};
}

static struct verdict reloaded(struct recording *recording)
{
    enum { SMALLEST_ARRAY_BYTES = 16 << 10, FEWEST_READS = 32 };
    struct culprit culprit = culprit_by(recording, global_requests);
    const struct recorded_access *access = culprit.instruction->worst;
    double share = per_instruction(recording, culprit.on_line->global_requests);
    if (!access || access->kind != ACCESS_LOAD || recording->totals.shared_requests || share < 0.15 ||
        access->array.bytes < SMALLEST_ARRAY_BYTES)
        return (struct verdict){0};
    uint64_t bytes = 0;
    LIST_FOR_EACH (instruction, &recording->instructions)
        if (instruction->worst && instruction->worst->kind == ACCESS_LOAD &&
            instruction->worst->array.start == access->array.start)
            bytes += instruction->totals.lanes * instruction->worst->lane_bytes;
    double reads = ratio(bytes, access->array.bytes) *
                   per_instruction(recording, recording->outcome.counters[COUNTER_WARP_INSTRUCTIONS]);
    if (reads < FEWEST_READS)
        return (struct verdict){0};
    const char *evidence = arena_format(&recording->arena,
                                        "An average element of %s is loaded from global memory about %.0f "
                                        "times, and this line's loads are %u%% of all instructions.",
                                        access->array.name, reads, percent_of(share));
    return (struct verdict){
        share,
        {"reuse", culprit.line, evidence,
         "Let each block load a tile into shared memory once, and its threads read it from there.",
         "--profile"}};
}

static struct verdict bank_conflicts(struct recording *recording)
{
    struct culprit culprit = culprit_by(recording, conflicts);
    const struct totals *totals = culprit.on_line;
    const struct recorded_access *access = culprit.instruction->worst;
    double share = ratio(recording->totals.conflicts, recording->totals.passes);
    double frequency = per_instruction(recording, recording->totals.conflicts);
    if (!access || share < 0.2 || frequency < 0.03)
        return (struct verdict){0};
    struct access_pattern pattern = access_pattern(access, recording->config);
    const char *evidence = arena_format(
        &recording->arena,
        "Lanes conflict in the banks of %s (at worst: %s). A request takes %.1f passes where %.1f would do.",
        access->array.name, pattern.words.text, ratio(totals->passes, totals->shared_requests),
        ratio(totals->passes - totals->conflicts, totals->shared_requests));
    const char *remedy =
        access->array.dimension_count > 1
            ? "Pad each row by one element, as in [32][33], so that a column spreads over all the banks."
            : "Let neighbouring threads use neighbouring words, or make the stride odd by padding the array.";
    return (struct verdict){
        share * MIN(1, 4 * frequency),
        {"banks", culprit.line, evidence, remedy, trace_option(recording, "banks", culprit.line)}};
}

static struct verdict scattered_constants(struct recording *recording)
{
    struct culprit culprit = culprit_by(recording, constant_passes_of);
    const struct totals *totals = culprit.on_line;
    double share = per_instruction(recording, totals->constant_passes);
    if (share < 0.25 || totals->constant_passes < 4 * totals->constant_requests)
        return (struct verdict){0};
    const char *evidence =
        arena_format(&recording->arena,
                     "A warp reads %.1f different addresses of constant memory, which serves one at a time.",
                     ratio(totals->constant_passes, totals->constant_requests));
    return (struct verdict){share / (1 + share),
                            {"constants", culprit.line, evidence,
                             "Keep constant memory for what all lanes read together. Put a table that they "
                             "index apart in shared or global memory.",
                             trace_option(recording, "coalescing", culprit.line)}};
}

static struct verdict contended_atomics(struct recording *recording)
{
    enum { FEWEST_REQUESTS = 1000 };
    struct culprit culprit = culprit_by(recording, atomic_requests);
    const struct recorded_access *access = culprit.instruction->worst;
    const struct totals *totals = &culprit.instruction->totals;
    if (!access || recording->outcome.counters[COUNTER_GLOBAL_ATOMIC_REQUESTS] < FEWEST_REQUESTS ||
        per_instruction(recording, culprit.on_line->atomic_requests) < 0.02 ||
        access_pattern(access, recording->config).kind != LANES_BROADCAST ||
        totals->atomic_sectors > 2 * totals->atomic_requests)
        return (struct verdict){0};
    const char *evidence = arena_format(
        &recording->arena,
        "The lanes of a warp all update %s, and atomics on one address are served one after another.",
        array_element(&access->array, access->first).text);
    return (struct verdict){0.5,
                            {"atomics", culprit.line, evidence,
                             "Combine the values within each block first, and let one thread do the atomic.",
                             trace_option(recording, "coalescing", culprit.line)}};
}

static struct verdict local_arrays(struct recording *recording)
{
    struct culprit culprit = culprit_by(recording, local_requests);
    double share = per_instruction(recording, recording->totals.local_requests);
    if (share < 0.1)
        return (struct verdict){0};
    const char *evidence = arena_format(&recording->arena,
                                        "%u%% of all instructions access local memory, which is private to a "
                                        "thread but as far away as global memory.",
                                        percent_of(share));
    return (struct verdict){2 * share,
                            {"local", culprit.line, evidence,
                             "An array stays in registers only if every index is known when compiling: "
                             "unroll its loops, or move it to shared memory.",
                             ""}};
}

static struct verdict spills(struct recording *recording)
{
    const struct launch_outcome *outcome = &recording->outcome;
    double share = ratio(outcome->spilled_bytes, outcome->spilled_bytes + 4 * (uint64_t)outcome->registers);
    if (share < 0.1)
        return (struct verdict){0};
    const char *evidence = arena_format(
        &recording->arena,
        "A thread's values do not fit its %u registers, so %u bytes are spilled to local memory.",
        outcome->registers, outcome->spilled_bytes);
    return (struct verdict){share,
                            {"spills", first_line(recording), evidence,
                             "Allow more registers, with smaller blocks or looser launch bounds, or keep "
                             "fewer values alive at once.",
                             ""}};
}

/* ---- Lanes and warps ---- */

static struct verdict divergent(struct recording *recording)
{
    struct culprit culprit = culprit_by(recording, idle_lanes);
    const struct totals *totals = culprit.on_line;
    double share = per_instruction(recording, totals->idle_lanes) / WARP_SIZE;
    if (share < 0.15)
        return (struct verdict){0};
    const char *evidence = arena_format(
        &recording->arena,
        "%u%% of these branches split their warp, and the lanes that then wait cost %u%% of all issue slots.",
        percent_of(ratio(totals->splits, MAX(totals->branches, totals->splits))), percent_of(share));
    return (struct verdict){share,
                            {"divergence", culprit.line, evidence,
                             "Let neighbouring threads go the same way: give the work to consecutive "
                             "threads, or group the data by the path or the number of trips that it needs.",
                             "--trace divergence"}};
}

static struct verdict short_warps(struct recording *recording)
{
    uint32_t threads = recording->block[0] * recording->block[1] * recording->block[2];
    double share = 1 - ratio(threads, round_up(threads, WARP_SIZE));
    if (share < 0.2)
        return (struct verdict){0};
    const char *evidence = arena_format(
        &recording->arena, "A block of %s takes %s of 32 lanes, so %u%% of the lanes never work.",
        counted(threads, "thread").text, counted(divide_up(threads, WARP_SIZE), "warp").text,
        percent_of(share));
    return (struct verdict){share,
                            {"block-size", first_line(recording), evidence,
                             "Make the block size a multiple of 32, such as 128 or 256.", ""}};
}

/* For a short kernel, the cost of the launch matters more than how it fills the GPU. */
static bool runs_long(const struct recording *recording)
{
    enum { LONG_CYCLES = 20000 };
    return recording->outcome.kernel_cycles >= LONG_CYCLES;
}

static struct verdict idle_sms(struct recording *recording)
{
    uint64_t blocks = recording_block_count(recording), sms = recording->config->sm_count;
    if (!runs_long(recording) || 2 * blocks > sms)
        return (struct verdict){0};
    const char *evidence = arena_format(
        &recording->arena, "The grid has %s for %s, so %u%% of the GPU has nothing to do.",
        counted(blocks, "block").text, counted(sms, "SM").text, percent_of(1 - ratio(blocks, sms)));
    return (struct verdict){
        1 - ratio(blocks, sms),
        {"grid-size", first_line(recording), evidence,
         "Share the work among more blocks: at least one for each SM, and better several.", ""}};
}

static struct verdict low_occupancy(struct recording *recording)
{
    static const char *const remedies[LIMIT_COUNT] = {
        [LIMIT_WARPS] = "Choose a block size that divides the threads of an SM.",
        [LIMIT_BLOCKS] = "Use larger blocks, such as 128 or 256 threads.",
        [LIMIT_REGISTERS] =
            "Use fewer registers, for example with __launch_bounds__, so that more warps can hide the wait.",
        [LIMIT_SHARED] = "Use less shared memory for each thread, so that more warps can hide the wait.",
        [LIMIT_BARRIERS] = "Use fewer named barriers, so that more warps can hide the wait.",
    };
    const struct gpu_config *config = recording->config;
    const struct launch_outcome *outcome = &recording->outcome;
    const uint64_t *counters = outcome->counters;
    double waiting = ratio(counters[STALL_GLOBAL_MEMORY], counters[COUNTER_SCHEDULER_CYCLES]);
    double bytes_per_cycle = ratio(counters[COUNTER_DRAM_BYTES_READ] + counters[COUNTER_DRAM_BYTES_WRITTEN],
                                   outcome->kernel_cycles);
    bool has_spare_bandwidth = bytes_per_cycle * config->clock_mhz / 1000 < 0.5 * config->dram_gb_per_second;
    if (!runs_long(recording) || 2 * outcome->occupancy.warps > config->max_warps_per_sm || waiting < 0.5 ||
        !has_spare_bandwidth ||
        recording_block_count(recording) <= (uint64_t)outcome->occupancy.blocks * config->sm_count)
        return (struct verdict){0};
    const char *evidence = arena_format(&recording->arena,
                                        "Only %u of %u warps fit an SM (the limit is %s), and the schedulers "
                                        "wait for global memory %u%% of the time.",
                                        outcome->occupancy.warps, config->max_warps_per_sm,
                                        occupancy_limit_names[outcome->occupancy.limit], percent_of(waiting));
    return (struct verdict){waiting * (1 - ratio(outcome->occupancy.warps, config->max_warps_per_sm)),
                            {"occupancy", first_line(recording), evidence, remedies[outcome->occupancy.limit],
                             "--trace pipeline"}};
}

void advice_give(struct recording *recording)
{
    static rule *const rules[] = {uncoalesced,       reloaded,     bank_conflicts, scattered_constants,
                                  contended_atomics, local_arrays, spills,         divergent,
                                  short_warps,       idle_sms,     low_occupancy};
    if (!recording->totals.executions)
        return;
    struct verdict verdicts[COUNT_OF(rules)];
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        verdicts[i] = rules[i](recording);
    while (recording->advice.count < MOST_ADVICE) {
        struct verdict *weightiest = verdicts;
        for (size_t i = 1; i < COUNT_OF(rules); i++)
            if (verdicts[i].weight > weightiest->weight)
                weightiest = &verdicts[i];
        if (weightiest->weight <= 0)
            return;
        ARENA_PUSH(&recording->arena, &recording->advice, weightiest->advice);
        weightiest->weight = 0;
    }
}
