#include "sim/report/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "sim/core/phrase.h"
#include "sim/trace/views.h"

enum { LABEL_WIDTH = 17, GAUGE_WIDTH = 10, GAUGE_COLUMNS = GAUGE_WIDTH + 10, SHOWN_STALLS = 3 };

static struct phrase duration(double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.*f %s", seconds < 10 ? 2 : seconds < 100, seconds,
             units[unit]);
    return phrase;
}

/* "4 blocks", "16x16 threads". */
static struct phrase shaped(const uint32_t size[3], const char *noun)
{
    struct phrase phrase = counted(size[0], noun);
    if (size[2] > 1)
        snprintf(phrase.text, sizeof phrase.text, "%ux%ux%u %ss", size[0], size[1], size[2], noun);
    else if (size[1] > 1)
        snprintf(phrase.text, sizeof phrase.text, "%ux%u %ss", size[0], size[1], noun);
    return phrase;
}

static uint64_t volume(const uint32_t size[3])
{
    return (uint64_t)size[0] * size[1] * size[2];
}

static void add_label(struct text *text, const char *label)
{
    text_format(text, "  %-*s", LABEL_WIDTH, label);
}

void summary_write_gauge(double share, struct text *text)
{
    size_t percent = percent_of(share);
    size_t filled = percent == 100 ? GAUGE_WIDTH : MIN((percent * GAUGE_WIDTH + 50) / 100, GAUGE_WIDTH - 1);
    text_add(text, "[");
    text_add_repeated(text, '#', filled);
    text_add_repeated(text, '.', GAUGE_WIDTH - filled);
    text_format(text, "] %3zu%%   ", percent);
}

static void add_gauge(struct text *text, const char *label, double share)
{
    add_label(text, label);
    summary_write_gauge(share, text);
}

/* Starts a further line of a row that has a gauge. */
static void add_indent(struct text *text)
{
    add_label(text, "");
    text_add_repeated(text, ' ', GAUGE_COLUMNS);
}

static void write_time(const struct launch_record *record, struct text *text)
{
    add_label(text, "Time");
    if (!record->is_timed) {
        text_add(text, "not simulated in a functional run\n");
        return;
    }
    text_format(text, "%s, %s at %u MHz\n", counted(record->cycles, "cycle").text,
                duration(record_seconds(record, record->cycles)).text, record->config->clock_mhz);
    if (!record->launch_cycles)
        return;
    uint64_t own_cycles = record_figure(record, FIGURE_KERNEL_CYCLES);
    add_label(text, "");
    text_format(text, "%s, %s without the fixed cost of a launch\n", counted(own_cycles, "cycle").text,
                duration(record_seconds(record, own_cycles)).text);
}

static void write_work(const struct launch_record *record, struct text *text)
{
    uint64_t warps = volume(record->grid) * divide_up(volume(record->block), WARP_SIZE);
    add_label(text, "Work");
    text_format(text, "%s in %s\n",
                counted(record->counters[COUNTER_WARP_INSTRUCTIONS], "PTX instruction").text,
                counted(warps, "warp").text);
    add_label(text, "Resources");
    text_format(text, "%s a thread", counted(record->registers, "register").text);
    if (record->spilled_bytes)
        text_format(text, " and %s spilled", counted(record->spilled_bytes, "byte").text);
    if (record->shared_bytes)
        text_format(text, ", %s of shared memory a block", counted(record->shared_bytes, "byte").text);
    text_add(text, "\n");
}

static void write_occupancy(const struct launch_record *record, struct text *text)
{
    const struct gpu_config *config = record->config;
    const struct occupancy *occupancy = &record->occupancy;
    add_gauge(text, "Occupancy", ratio(occupancy->warps, config->max_warps_per_sm));
    text_format(text, "%u of %u warps fit an SM", occupancy->warps, config->max_warps_per_sm);
    if (occupancy->warps == config->max_warps_per_sm)
        text_format(text, ", in %s\n", counted(occupancy->blocks, "block").text);
    else if (occupancy->limit == LIMIT_BLOCKS)
        text_format(text, ", limited to %s\n", counted(occupancy->blocks, "block").text);
    else
        text_format(text, ", limited by %s\n", occupancy_limit_names[occupancy->limit]);
    uint64_t blocks = volume(record->grid), room = (uint64_t)occupancy->blocks * config->sm_count;
    if (blocks >= room)
        return;
    add_indent(text);
    if (blocks < config->sm_count)
        text_format(text, "but the grid reaches only %" PRIu64 " of %u SMs\n", blocks, config->sm_count);
    else
        text_format(text, "but the grid fills only %s of %s places\n", grouped(blocks).text,
                    grouped(room).text);
}

static void write_divergence(const uint64_t *counters, struct text *text)
{
    double lanes = ratio(counters[COUNTER_THREAD_INSTRUCTIONS], counters[COUNTER_WARP_INSTRUCTIONS]);
    add_gauge(text, "SIMT efficiency", lanes / WARP_SIZE);
    text_format(text, "%.1f of %d lanes active on average\n", lanes, WARP_SIZE);
    if (!counters[COUNTER_DIVERGENT_BRANCHES])
        return;
    add_indent(text);
    text_format(text, "%s of %s diverged\n", grouped(counters[COUNTER_DIVERGENT_BRANCHES]).text,
                counted(counters[COUNTER_BRANCHES], "branch").text);
}

/* The gauge is the share of the bytes moved that the lanes wanted. */
static void write_coalescing(struct text *text, const char *label, uint64_t requests, uint64_t sectors,
                             uint64_t bytes_used)
{
    if (!requests)
        return;
    add_gauge(text, label, ratio(bytes_used, sectors * SECTOR_BYTES));
    text_format(text, "of bytes used; %s, %.1f sectors each\n", counted(requests, "request").text,
                ratio(sectors, requests));
}

static void write_banks(const uint64_t *counters, struct text *text)
{
    uint64_t requests = counters[COUNTER_SHARED_LOAD_REQUESTS] + counters[COUNTER_SHARED_STORE_REQUESTS];
    uint64_t passes = counters[COUNTER_SHARED_LOAD_WAVEFRONTS] + counters[COUNTER_SHARED_STORE_WAVEFRONTS];
    uint64_t conflicts = counters[COUNTER_SHARED_BANK_CONFLICTS];
    if (!requests) {
        add_label(text, "Shared memory");
        text_add(text, "no loads or stores, so no bank conflicts\n");
        return;
    }
    add_gauge(text, "Shared memory", 1 - ratio(conflicts, passes));
    text_format(text, "%s in %s\n",
                conflicts ? counted(conflicts, "bank conflict").text : "no bank conflicts",
                counted(requests, "request").text);
}

static void write_other_accesses(const uint64_t *counters, struct text *text)
{
    static const struct {
        enum counter counter;
        const char *noun;
    } kinds[] = {
        {COUNTER_GLOBAL_ATOMIC_REQUESTS, "global atomic"}, {COUNTER_SHARED_ATOMIC_REQUESTS, "shared atomic"},
        {COUNTER_LOCAL_LOAD_REQUESTS, "local load"},       {COUNTER_LOCAL_STORE_REQUESTS, "local store"},
        {COUNTER_CONSTANT_REQUESTS, "constant load"},      {COUNTER_TEXTURE_REQUESTS, "texture access"},
    };
    bool is_first = true;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!counters[kinds[i].counter])
            continue;
        if (is_first)
            add_label(text, "Other requests");
        text_format(text, "%s%s", is_first ? "" : ", ",
                    counted(counters[kinds[i].counter], kinds[i].noun).text);
        is_first = false;
    }
    if (!is_first)
        text_add(text, "\n");
}

static void write_hit_rate(struct text *text, const char *label, uint64_t hits, uint64_t misses)
{
    if (!hits && !misses)
        return;
    add_gauge(text, label, ratio(hits, hits + misses));
    text_format(text, "hits in %s\n", counted(hits + misses, "sector").text);
}

static void write_memory_system(const struct launch_record *record, struct text *text)
{
    const uint64_t *counters = record->counters;
    write_hit_rate(text, "L1 cache", counters[COUNTER_L1_HITS], counters[COUNTER_L1_MISSES]);
    write_hit_rate(text, "L2 cache", counters[COUNTER_L2_HITS], counters[COUNTER_L2_MISSES]);
    uint64_t bytes = counters[COUNTER_DRAM_BYTES_READ] + counters[COUNTER_DRAM_BYTES_WRITTEN];
    uint64_t own_cycles = record_figure(record, FIGURE_KERNEL_CYCLES);
    if (!bytes || !own_cycles)
        return;
    add_label(text, "DRAM");
    text_format(text, "%s moved, at %.1f GB/s while the kernel ran\n", counted(bytes, "byte").text,
                (double)bytes / record_seconds(record, own_cycles) / 1e9);
}

static void write_stalls(const uint64_t *counters, struct text *text)
{
    uint64_t stalls[COUNTER_COUNT] = {0}, total = 0;
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        if (counter_infos[i].kind == COUNTS_STALLS)
            total += stalls[i] = counters[i];
    for (size_t shown = 0; shown < SHOWN_STALLS; shown++) {
        size_t top = 0;
        for (size_t i = 1; i < COUNTER_COUNT; i++)
            if (stalls[i] > stalls[top])
                top = i;
        if (ratio(stalls[top], total) < 0.005)
            return;
        const char *meaning = counter_infos[top].meaning;
        text_add(text, shown ? "" : "\n");
        add_gauge(text, shown ? "" : "Stall reasons", ratio(stalls[top], total));
        text_format(text, "%c%s\n", tolower((unsigned char)meaning[0]), meaning + 1);
        stalls[top] = 0;
    }
}

void summary_write(const struct launch_record *record, struct text *text)
{
    const uint64_t *counters = record->counters;
    text_format(text, "%s on %s: %s of %s%s\n\n", record->kernel, record->config->name,
                shaped(record->grid, "block").text, shaped(record->block, "thread").text,
                record_has_finding(record) ? ", with errors" : "");
    write_time(record, text);
    write_work(record, text);
    text_add(text, "\n");
    write_occupancy(record, text);
    write_divergence(counters, text);
    write_coalescing(text, "Global loads", counters[COUNTER_GLOBAL_LOAD_REQUESTS],
                     counters[COUNTER_GLOBAL_LOAD_SECTORS], counters[COUNTER_GLOBAL_LOAD_BYTES]);
    write_coalescing(text, "Global stores", counters[COUNTER_GLOBAL_STORE_REQUESTS],
                     counters[COUNTER_GLOBAL_STORE_SECTORS], counters[COUNTER_GLOBAL_STORE_BYTES]);
    write_banks(counters, text);
    write_other_accesses(counters, text);
    write_memory_system(record, text);
    write_stalls(counters, text);
    if (record->recording)
        advice_write(record->recording, &(struct page){.text = text});
}

void summary_write_remarks(const struct launch_record *record, struct text *text)
{
    enum { LONGEST_EXCERPT = 160 };
    LIST_FOR_EACH (remark, &record->remarks) {
        if (remark->line)
            text_format(text, "%s:%u: ", remark->file, remark->line);
        if (remark->kind)
            text_format(text, "error: %s: %s\n", remark->kind, remark->message);
        else
            text_format(text, "note: %s\n", remark->message);
        if (*remark->excerpt)
            text_format(text, "    | %.*s\n", LONGEST_EXCERPT,
                        remark->excerpt + strspn(remark->excerpt, " \t"));
    }
}
