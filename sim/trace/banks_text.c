/* The bank trace: each shared-memory request as a grid of passes and banks, and who conflicts with whom. */
#include "sim/exec/lanes.h"
#include "sim/trace/access_trace.h"
#include "sim/trace/views.h"

enum { SHOWN_PASSES = 6, EXPLAINED_BANKS = 2, NAMED_RIVALS = 3 };

static const char *const rules[] = {
    [BANKS_HALF_WARP] = "Shared memory has 16 banks, and word w is in bank w % 16. Each half-warp is served "
                        "apart. In one pass "
                        "a bank serves one lane, except that one word can be broadcast.",
    [BANKS_FERMI] =
        "Shared memory has 32 banks, and word w is in bank w % 32. In one pass a bank serves one word, to "
        "any number "
        "of lanes. Wider accesses are served by half- or quarter-warps, and 16-byte ones take an extra pass.",
    [BANKS_VOLTA] = "Shared memory has 32 banks, and word w is in bank w % 32. In one pass a bank serves one "
                    "word, to any number "
                    "of lanes. Wider accesses are served by half- or quarter-warps.",
};

static struct phrase cost(const struct recorded_access *access, UNUSED const struct gpu_config *config)
{
    if (!access->conflicts)
        return phrased("%s%s: no conflict", counted(access->passes, "pass").text,
                       access->passes > 1 ? ", the fewest possible" : "");
    unsigned least = access->passes - access->conflicts;
    return phrased("%s where %u would do: %s", counted(access->passes, "pass").text, least,
                   access->passes % least ? counted(access->conflicts, "conflict").text
                                          : phrased("%u-way conflict", access->passes / least).text);
}

static uint32_t lanes_in_bank(const struct recorded_access *access, const struct gpu_config *config,
                              uint32_t bank)
{
    uint32_t lanes = 0;
    FOR_ACTIVE_LANES (lane, access->mask)
        lanes |= access_bank(access, config, lane) == bank ? lane_bits[lane] : 0;
    return lanes;
}

/* The lanes of one bank that this lane would conflict with if the two were alone. */
static uint32_t rivals_of(const struct recorded_access *access, const struct gpu_config *config,
                          const struct bank_passes *passes, unsigned lane)
{
    unsigned size = config->banking == BANKS_HALF_WARP ? WARP_SIZE / 2 : WARP_SIZE;
    bool is_full = count_bits(access->mask) == WARP_SIZE;
    if (config->banking != BANKS_HALF_WARP && access->lane_bytes > WORD_BYTES)
        size = is_full ? WARP_SIZE / (passes->passes - passes->conflicts)
                       : WARP_SIZE * WORD_BYTES / access->lane_bytes;
    uint32_t rivals = 0;
    FOR_ACTIVE_LANES (other, lanes_in_bank(access, config, access_bank(access, config, lane)))
        if (other / size == lane / size && passes->pass_of[other] != passes->pass_of[lane])
            rivals |= lane_bits[other];
    return rivals;
}

static void draw_pass(struct page *page, const struct recorded_access *access,
                      const struct gpu_config *config, const struct bank_passes *passes, uint32_t served)
{
    page_add(page, INK_FAINT, "%3u:", passes->pass_of[lowest_bit(served)] + 1);
    for (uint32_t bank = 0, further_words = 0; bank < bank_count(config->banking); bank++) {
        uint32_t lanes = served & lanes_in_bank(access, config, bank);
        if (!lanes) {
            page_add(page, INK_FAINT, "%3c", further_words ? '-' : '.');
            further_words -= further_words > 0;
            continue;
        }
        enum ink ink = rivals_of(access, config, passes, lowest_bit(lanes)) ? INK_BAD : INK_GOOD;
        page_add(page, ink, "%3s", count_bits(lanes) > 1 ? "*" : grouped(lowest_bit(lanes)).text);
        further_words = (access->lane_bytes - 1U) / WORD_BYTES;
    }
    page_end_line(page);
}

static void draw_grid(struct page *page, const struct recording *recording,
                      const struct recorded_access *access, const struct bank_passes *passes)
{
    page_add(page, INK_FAINT, "bank");
    for (uint32_t bank = 0; bank < bank_count(recording->config->banking); bank++)
        page_add(page, INK_FAINT, "%3u", bank);
    page_end_line(page);
    bool shows_all = recording->request.is_unabridged || passes->passes <= SHOWN_PASSES + 2;
    uint32_t shown = shows_all ? passes->passes : SHOWN_PASSES;
    for (uint32_t pass = 0; pass < shown; pass++) {
        uint32_t served = 0;
        FOR_ACTIVE_LANES (lane, access->mask)
            served |= passes->pass_of[lane] == pass ? lane_bits[lane] : 0;
        if (served)
            draw_pass(page, access, recording->config, passes, served);
    }
    if (!shows_all)
        page_paragraph(page, 4, INK_FAINT, "... and %s", counted(passes->passes - shown, "more pass").text);
}

static void explain_conflict(struct page *page, const struct recorded_access *access, uint32_t bank,
                             uint32_t lanes)
{
    struct text elements = {0};
    unsigned count = 0;
    FOR_ACTIVE_LANES (lane, lanes)
        if (count++ < NAMED_RIVALS)
            text_format(&elements, "%s%s", elements.length ? ", " : "",
                        array_element(&access->array, access_offset(access, lane)).text);
    page_paragraph(page, 4, INK_PLAIN, "bank %u: lanes %s want %s%s", bank, lane_list(lanes).text,
                   text_string(&elements), count > NAMED_RIVALS ? " ..." : "");
    text_free(&elements);
}

static void explain_conflicts(struct page *page, const struct recording *recording,
                              const struct recorded_access *access, const struct bank_passes *passes)
{
    uint32_t explained = 0, count = 0, most = recording->request.is_unabridged ? WARP_SIZE : EXPLAINED_BANKS;
    FOR_ACTIVE_LANES (lane, access->mask) {
        uint32_t rivals = rivals_of(access, recording->config, passes, lane);
        if (!rivals || explained & (rivals | lane_bits[lane]))
            continue;
        explained |= rivals | lane_bits[lane];
        if (count++ < most)
            explain_conflict(page, access, access_bank(access, recording->config, lane),
                             rivals | lane_bits[lane]);
    }
    if (count > most)
        page_paragraph(page, 4, INK_FAINT, "... and %s", counted(count - most, "more such group").text);
}

static void explain_sharing(struct page *page, const struct recorded_access *access,
                            const struct bank_passes *passes)
{
    FOR_ACTIVE_LANES (lane, access->mask) {
        uint32_t sharers = 0;
        FOR_ACTIVE_LANES (other, access->mask)
            if (passes->pass_of[other] == passes->pass_of[lane] &&
                access_offset(access, other) / WORD_BYTES == access_offset(access, lane) / WORD_BYTES)
                sharers |= lane_bits[other];
        if (count_bits(sharers) > 1) {
            page_paragraph(page, 4, INK_PLAIN, "* lanes %s share the word of %s, at no cost",
                           lane_list(sharers).text,
                           array_element(&access->array, access_offset(access, lane)).text);
            return;
        }
    }
}

static void draw(struct page *page, const struct recording *recording, const struct recorded_access *access)
{
    struct bank_passes passes = access_passes(access, recording->config);
    draw_grid(page, recording, access, &passes);
    explain_sharing(page, access, &passes);
    explain_conflicts(page, recording, access, &passes);
    page_paragraph(page, 4, access->conflicts ? INK_BAD : INK_GOOD, "%s",
                   access->starts_request
                       ? cost(access, recording->config).text
                       : "These lanes are part of a request that is counted with another array.");
}

/* Conflicts count far more than traffic. */
static uint64_t weigh(const struct totals *totals)
{
    return totals->passes + WARP_SIZE * totals->conflicts;
}

static void write_figures(struct page *page, const struct totals *totals)
{
    page_add(page, INK_PLAIN, "%11s %12s ", grouped(totals->shared_requests).text,
             grouped(totals->passes).text);
    page_add(page, totals->conflicts ? INK_BAD : INK_GOOD, "%11s", grouped(totals->conflicts).text);
}

static void write_totals(struct page *page, const struct recording *recording)
{
    const struct totals *all = &recording->totals;
    page_paragraph(page, 0, INK_STRONG, "The whole launch: %s took %s, with %s",
                   counted(all->shared_requests, "request").text, counted(all->passes, "pass").text,
                   all->conflicts ? counted(all->conflicts, "bank conflict").text : "no bank conflicts");
    line_table_write(&(struct line_table){"   requests       passes   conflicts", weigh, write_figures},
                     recording, page);
    uint64_t atomics = recording->outcome.counters[COUNTER_SHARED_ATOMIC_REQUESTS];
    if (atomics)
        page_paragraph(page, 0, INK_PLAIN, "Atomics are counted apart: %s.",
                       counted(atomics, "request").text);
}

void banks_write(const struct recording *recording, struct page *page)
{
    struct access_trace trace = {
        .subject = "shared-memory requests",
        .rule = rules[recording->config->banking],
        .key = "Each row is a pass, with the lane that each bank serves:   * several   - a further word   . "
               "none",
        .is_shared = true,
        .weigh = weigh,
        .cost = cost,
        .draw = draw,
        .write_totals = write_totals,
    };
    page_title(page, recording, "Banks");
    access_trace_write(&trace, recording, page);
}
