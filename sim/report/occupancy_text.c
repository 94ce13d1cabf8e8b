#include "sim/report/occupancy_text.h"

#include "sim/core/phrase.h"
#include "sim/report/occupancy_curve.h"
#include "sim/report/summary.h"

/* Steps on either side of the block's own. */
enum { NEIGHBOURS = 2 };

static void write_verdict(const struct gpu_config *config, const struct occupancy *occupancy,
                          struct text *text)
{
    if (!occupancy->blocks) {
        text_format(
            text,
            "  No block fits. A block can have %s threads and %s bytes of shared memory, and a thread\n"
            "  %u registers, of which an SM has %s.\n",
            grouped(config->max_threads_per_block).text, grouped(config->max_shared_bytes_per_block).text,
            config->max_registers_per_thread, grouped(config->registers_per_sm).text);
        return;
    }
    text_add(text, "  ");
    summary_write_gauge(ratio(occupancy->warps, config->max_warps_per_sm), text);
    text_format(text, "%u of %u warps, in %s an SM; %s on the card\n", occupancy->warps,
                config->max_warps_per_sm, counted(occupancy->blocks, "block").text,
                counted((uint64_t)occupancy->blocks * config->sm_count, "block").text);
}

static void write_resources(const struct gpu_config *config, struct block_needs needs,
                            const struct occupancy *occupancy, struct text *text)
{
    uint64_t warps = divide_up(needs.threads, WARP_SIZE);
    const struct {
        uint64_t needed, available;
    } resources[] = {
        [LIMIT_WARPS] = {warps, config->max_warps_per_sm},
        [LIMIT_BLOCKS] = {1, config->max_blocks_per_sm},
        [LIMIT_REGISTERS] = {warps * WARP_SIZE * needs.registers_per_thread, config->registers_per_sm},
        [LIMIT_SHARED] = {occupancy->shared_bytes, config->shared_bytes_per_sm},
    };
    text_format(text, "\n  %-22s%14s%12s%10s\n", "Resource", "A block needs", "An SM has", "Blocks");
    for (size_t limit = 0; limit < COUNT_OF(resources); limit++)
        if (resources[limit].needed)
            text_format(text, "  %-22s%14s%12s%10u%s\n", occupancy_limit_names[limit],
                        grouped(resources[limit].needed).text, grouped(resources[limit].available).text,
                        occupancy->blocks_by[limit],
                        occupancy->blocks_by[limit] == occupancy->blocks ? "   <- the limit" : "");
}

static bool is_shown(const struct occupancy_curve *curve, enum occupancy_axis axis, uint32_t index,
                     uint32_t own)
{
    if (axis == AXIS_THREADS)
        return index == own || is_power_of_two(curve->steps.items[index].last);
    return index + NEIGHBOURS >= own && index <= own + NEIGHBOURS;
}

static void write_curve(const struct gpu_config *config, struct block_needs needs, enum occupancy_axis axis,
                        struct text *text)
{
    struct occupancy_curve curve = occupancy_curve_of(config, needs, axis);
    uint32_t own = 0;
    while (own < curve.steps.count && curve.steps.items[own].last < curve.value)
        own++;
    text_format(text, "\n  %s\n", curve.title);
    for (uint32_t i = 0; i < curve.steps.count; i++) {
        const struct occupancy_step *step = &curve.steps.items[i];
        if (!is_shown(&curve, axis, i, own))
            continue;
        struct phrase values = axis == AXIS_THREADS
                                   ? grouped(i == own ? curve.value : step->last)
                                   : phrased("%s to %s", grouped(step->first).text, grouped(step->last).text);
        text_format(text, "  %20s  ", values.text);
        summary_write_gauge(ratio(step->occupancy.warps, config->max_warps_per_sm), text);
        text_format(text, "%s%s\n", counted(step->occupancy.blocks, "block").text,
                    i == own ? "   <- here" : "");
    }
    LIST_FREE(&curve.steps);
}

void occupancy_write(const struct gpu_config *config, struct block_needs needs, struct text *text)
{
    struct occupancy occupancy = occupancy_of(config, needs);
    text_format(text, "Occupancy on %s: %s", config->name, counted(needs.threads, "thread").text);
    if (needs.registers_per_thread)
        text_format(text, " of %s", counted(needs.registers_per_thread, "register").text);
    text_format(text, ", %s of shared memory\n\n", counted(needs.shared_bytes, "byte").text);
    write_verdict(config, &occupancy, text);
    write_resources(config, needs, &occupancy, text);
    for (enum occupancy_axis axis = 0; axis < AXIS_COUNT; axis++)
        write_curve(config, needs, axis, text);
}
