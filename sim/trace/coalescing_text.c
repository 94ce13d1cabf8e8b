/* The coalescing trace: each request as the 128-byte lines that it touches, with the words that were used. */
#include "sim/exec/lanes.h"
#include "sim/trace/access_trace.h"
#include "sim/trace/views.h"

enum { SHOWN_TRANSFERS = 6, ELEMENT_COLUMN = 15, DIAGRAM_COLUMN = 48 };

static const char *const rules[] = {
    [COALESCE_STRICT] = "A half-warp coalesces only if its lane k takes word k of an aligned segment, and "
                        "words have 4, 8 or 16 "
                        "bytes. Otherwise each lane has a 32-byte transaction of its own.",
    [COALESCE_SEGMENTS] =
        "A half-warp has one transaction for each aligned segment that its lanes touch, in any order. "
        "It shrinks from 128 to 64 or 32 bytes if they use only half.",
    [COALESCE_LINES] = "A load moves every 128-byte line that a lane touches, whole and in any order. "
                       "Stores, and loads that "
                       "bypass L1, move 32-byte sectors.",
    [COALESCE_SECTORS] =
        "A warp's request moves every 32-byte sector that a lane touches, whole and in any order.",
};

static uint32_t moved_bytes(const struct line_transfer *transfer)
{
    return count_bits(transfer->sectors) * SECTOR_BYTES;
}

static struct phrase cost(const struct recorded_access *access, const struct gpu_config *config)
{
    if (access->space == SPACE_CONST)
        return counted(access->passes, "pass");
    if (config->coalescing == COALESCE_SECTORS)
        return counted(access->sectors, "sector");
    struct line_transfer transfers[WARP_SIZE];
    return counted(access_transfers(access, config, transfers), "transaction");
}

/* The lowest and the highest, as in "A[0] .. A[31]". */
static struct phrase elements_of(const struct recorded_access *access, uint32_t lanes)
{
    int64_t lowest = INT64_MAX, highest = 0;
    FOR_ACTIVE_LANES (lane, lanes) {
        lowest = MIN(lowest, access_offset(access, lane));
        highest = MAX(highest, access_offset(access, lane));
    }
    highest += access->lane_bytes - MIN(access->lane_bytes, access->array.element_bytes);
    struct phrase first = array_element(&access->array, lowest),
                  last = array_element(&access->array, highest);
    bool is_long = strlen(first.text) + strlen(last.text) + 4 >= DIAGRAM_COLUMN - ELEMENT_COLUMN;
    return lowest == highest
               ? first
               : phrased("%s .. %s", first.text, last.text + (is_long ? strlen(access->array.name) : 0));
}

/* Returns the bytes used. */
static uint32_t draw_line(struct page *page, const struct recorded_access *access,
                          const struct line_transfer *transfer)
{
    uint8_t used[LINE_BYTES / WORD_BYTES] = {0}; /* a bit for each byte */
    FOR_ACTIVE_LANES (lane, transfer->lanes) {
        int64_t start = access_offset(access, lane) - transfer->offset;
        for (int64_t byte = start; byte < MIN(start + access->lane_bytes, LINE_BYTES); byte++)
            used[byte / WORD_BYTES] |= 1U << byte % WORD_BYTES;
    }
    uint32_t used_bytes = 0;
    for (unsigned word = 0; word < COUNT_OF(used); word++) {
        if (word % (SECTOR_BYTES / WORD_BYTES) == 0)
            page_mark(page, INK_FAINT, '|');
        if (used[word])
            page_mark(page, INK_GOOD, count_bits(used[word]) == WORD_BYTES ? '#' : '+');
        else
            page_mark(page, INK_BAD, transfer->sectors >> (word * WORD_BYTES / SECTOR_BYTES) & 1 ? '.' : ' ');
        used_bytes += count_bits(used[word]);
    }
    page_mark(page, INK_FAINT, '|');
    return used_bytes;
}

static void draw_transfer(struct page *page, const struct recorded_access *access,
                          const struct line_transfer *transfer)
{
    page_tab(page, 4);
    if (transfer->lanes) {
        page_code(page, INK_PLAIN, lane_list(transfer->lanes).text, ELEMENT_COLUMN - 1);
        page_tab(page, ELEMENT_COLUMN);
        page_code(page, INK_PLAIN, elements_of(access, transfer->lanes).text, DIAGRAM_COLUMN - 1);
    }
    page_tab(page, DIAGRAM_COLUMN);
    uint32_t used_bytes = draw_line(page, access, transfer);
    page_add(page, INK_PLAIN, " %5u %6u", used_bytes, moved_bytes(transfer));
    page_end_line(page);
}

static void draw(struct page *page, const struct recording *recording, const struct recorded_access *access)
{
    if (access->space == SPACE_CONST) {
        page_paragraph(page, 4, INK_PLAIN,
                       "%s: the constant cache serves one address at a time, so this takes %s",
                       elements_of(access, access->mask).text, counted(access->passes, "pass").text);
        return;
    }
    struct line_transfer transfers[WARP_SIZE];
    uint32_t count = access_transfers(access, recording->config, transfers);
    uint32_t shown =
        recording->request.is_unabridged || count <= SHOWN_TRANSFERS + 2 ? count : SHOWN_TRANSFERS;
    page_add(page, INK_FAINT, "    lanes      elements");
    page_tab(page, DIAGRAM_COLUMN);
    page_add(page, INK_FAINT, "0        32       64       96     128  used  moved");
    page_end_line(page);
    for (uint32_t i = 0; i < shown; i++)
        draw_transfer(page, access, &transfers[i]);
    if (shown < count)
        page_paragraph(page, 4, INK_FAINT, "... and %u more", count - shown);
    if (!access->starts_request) {
        page_paragraph(page, 4, INK_PLAIN,
                       "These lanes are part of a request that is counted with another array.");
        return;
    }
    uint32_t moved = access->sectors * SECTOR_BYTES;
    page_paragraph(page, 4, access->waste ? INK_BAD : INK_GOOD,
                   "%s: %u of the %u bytes moved are used (%u%%)", cost(access, recording->config).text,
                   access->used_bytes, moved, percent_of(ratio(access->used_bytes, moved)));
}

/* Waste counts far more than traffic. */
static uint64_t weigh(const struct totals *totals)
{
    return totals->sectors + WARP_SIZE * (totals->sectors - totals->least_sectors);
}

static void write_figures(struct page *page, const struct totals *totals)
{
    page_add(page, INK_PLAIN, "%11s %12s %6.1f ", grouped(totals->global_requests).text,
             grouped(totals->sectors).text, ratio(totals->sectors, totals->global_requests));
    page_add(page, totals->sectors > totals->least_sectors ? INK_BAD : INK_GOOD, "%4u%%",
             percent_of(ratio(totals->used_bytes, totals->sectors * SECTOR_BYTES)));
}

static void write_totals(struct page *page, const struct recording *recording)
{
    const struct totals *all = &recording->totals;
    page_paragraph(page, 0, INK_STRONG, "The whole launch: %s moved %s, of which %u%% was used",
                   counted(all->global_requests, "request").text, counted(all->sectors, "sector").text,
                   percent_of(ratio(all->used_bytes, all->sectors * SECTOR_BYTES)));
    line_table_write(&(struct line_table){"   requests      sectors   each  used", weigh, write_figures},
                     recording, page);
    if (all->atomic_requests)
        page_paragraph(page, 0, INK_PLAIN, "Atomics are counted apart: %s, %s.",
                       counted(all->atomic_requests, "request").text,
                       counted(all->atomic_sectors, "sector").text);
}

void coalescing_write(const struct recording *recording, struct page *page)
{
    struct access_trace trace = {
        .subject = "global-memory requests",
        .rule = rules[recording->config->coalescing],
        .key =
            "Each row is 128 bytes of memory, with a mark for 4:   # used   + partly used   . moved in vain",
        .weigh = weigh,
        .cost = cost,
        .draw = draw,
        .write_totals = write_totals,
    };
    page_title(page, recording, "Coalescing");
    access_trace_write(&trace, recording, page);
}
