#include "sim/exec/coalescer.h"

#include "sim/exec/lanes.h"

enum { HALF_WARP = WARP_SIZE / 2, SECTORS_PER_LINE = LINE_BYTES / SECTOR_BYTES, TABLE_SIZE = 256 };

static uint32_t group_lanes(unsigned first, unsigned size)
{
    return ALL_LANES >> (WARP_SIZE - size) << first;
}

/* Adds a transaction of `bytes` aligned bytes, within one line. */
static void add_transaction(struct transactions *result, uint64_t address, uint32_t bytes)
{
    uint32_t sectors = ((1U << bytes / SECTOR_BYTES) - 1) << address % LINE_BYTES / SECTOR_BYTES;
    result->lines[result->line_count++] =
        (struct trail_line){.number = address / LINE_BYTES, .sectors = sectors & 0xF};
    result->sectors += bytes / SECTOR_BYTES;
}

/* A line that some lanes touch. */
struct touched_line {
    uint64_t number;
    uint32_t used[SECTORS_PER_LINE]; /* a bit for each byte */
    uint32_t bytes;
};

static struct trail_line describe_line(const struct touched_line *line)
{
    uint32_t sectors = 0, whole = 0;
    for (unsigned sector = 0; sector < SECTORS_PER_LINE; sector++) {
        sectors |= (uint32_t)(line->used[sector] != 0) << sector;
        whole |= (uint32_t)(line->used[sector] == UINT32_MAX) << sector;
    }
    return (struct trail_line){line->number, sectors & 0xF, whole & 0xF, line->bytes & 0xFF, 0};
}

/* Adds the distinct lines of some lanes, with the sectors that they touch. Returns the bytes that they use.
 * Being aligned, two lanes have all their bytes in common, or none. */
static uint32_t add_sectors(struct transactions *result, const uint64_t *addresses, uint32_t mask,
                            uint32_t bytes)
{
    struct touched_line lines[WARP_SIZE];
    uint8_t table[TABLE_SIZE] = {0}; /* indices in `lines`, from 1 */
    uint8_t bank_words[WARP_SIZE] = {0};
    uint32_t count = 0, used_bytes = 0, sectors = 0, lane_bytes = UINT32_MAX >> (SECTOR_BYTES - bytes);
    FOR_ACTIVE_LANES (lane, mask) {
        uint64_t number = addresses[lane] / LINE_BYTES;
        uint32_t place = (uint32_t)number * 0x9E3779B1U >> 24;
        while (table[place] && lines[table[place] - 1].number != number)
            place = (place + 1) % TABLE_SIZE;
        if (!table[place]) {
            lines[count] = (struct touched_line){.number = number};
            table[place] = (uint8_t)++count;
        }
        struct touched_line *line = &lines[table[place] - 1];
        uint32_t offset = addresses[lane] % LINE_BYTES, used = line->used[offset / SECTOR_BYTES];
        uint32_t new_bytes = used >> offset % SECTOR_BYTES & 1 ? 0 : bytes;
        bank_words[offset / WORD_BYTES] += !(used >> offset % SECTOR_BYTES / WORD_BYTES * WORD_BYTES & 0xF);
        sectors += used == 0;
        used_bytes += new_bytes;
        line->bytes += new_bytes;
        line->used[offset / SECTOR_BYTES] = used | lane_bytes << offset % SECTOR_BYTES;
    }
    uint8_t passes = 0;
    FOR_EACH_LANE (bank)
        passes = MAX(passes, bank_words[bank]);
    /* The registers take 128 bytes in a pass. */
    result->bank_passes = MAX(passes, count_bits(mask) * bytes / LINE_BYTES);
    result->sectors += sectors;
    for (uint32_t i = 0; i < count; i++)
        result->lines[result->line_count + i] = describe_line(&lines[i]);
    result->line_count += count;
    return used_bytes;
}

/* cc 1.0: lane k of a half-warp must use word k of an aligned segment, or every lane goes alone. */
static void coalesce_strictly(struct transactions *result, const uint64_t *addresses, uint32_t mask,
                              uint32_t bytes)
{
    unsigned first = lowest_bit(mask);
    uint64_t base = addresses[first] - (uint64_t)(first % HALF_WARP) * bytes;
    uint32_t segment = MIN(HALF_WARP * bytes, LINE_BYTES);
    bool in_order = bytes >= 4 && base % segment == 0;
    FOR_ACTIVE_LANES (lane, mask)
        in_order &= addresses[lane] == base + (uint64_t)(lane % HALF_WARP) * bytes;
    if (in_order)
        for (uint32_t offset = 0; offset < HALF_WARP * bytes; offset += segment)
            add_transaction(result, base + offset, segment);
    else
        FOR_ACTIVE_LANES (lane, mask)
            add_transaction(result, addresses[lane] / SECTOR_BYTES * SECTOR_BYTES, SECTOR_BYTES);
}

/* cc 1.2: one transaction for each segment of a half-warp, halved while one half is unused. */
static void coalesce_segments(struct transactions *result, const uint64_t *addresses, uint32_t mask,
                              uint32_t bytes)
{
    uint32_t segment = MIN(SECTOR_BYTES * bytes, LINE_BYTES);
    while (mask) {
        uint64_t first = addresses[lowest_bit(mask)], differences = 0;
        FOR_ACTIVE_LANES (lane, mask) {
            if (addresses[lane] / segment == first / segment) {
                differences |= addresses[lane] ^ first;
                mask &= ~lane_bits[lane];
            }
        }
        uint32_t size = segment;
        while (size > SECTOR_BYTES && differences < size / 2)
            size /= 2;
        add_transaction(result, first / size * size, size);
    }
}

/* cc 2.x: L1 moves whole lines, and L2 sectors. */
static void coalesce_lines(struct transactions *result, const uint64_t *addresses, uint32_t mask,
                           uint32_t bytes, bool through_l1)
{
    uint32_t first = result->line_count;
    add_sectors(result, addresses, mask, bytes);
    for (uint32_t i = first; through_l1 && i < result->line_count; i++) {
        result->sectors += SECTORS_PER_LINE - count_bits(result->lines[i].sectors);
        result->lines[i].sectors = 0xF;
    }
}

void coalesce(enum coalescing_rule rule, const uint64_t addresses[WARP_SIZE], uint32_t mask, uint32_t bytes,
              bool through_l1, struct transactions *result)
{
    result->sectors = result->line_count = 0;
    result->used_bytes = add_sectors(result, addresses, mask, bytes);
    if (rule == COALESCE_SECTORS)
        return;

    result->sectors = result->line_count = 0;
    unsigned group_size = rule == COALESCE_LINES ? MIN(LINE_BYTES / bytes, WARP_SIZE) : HALF_WARP;
    for (unsigned first = 0; first < WARP_SIZE; first += group_size) {
        uint32_t group = mask & group_lanes(first, group_size);
        if (!group)
            continue;
        if (rule == COALESCE_STRICT)
            coalesce_strictly(result, addresses, group, bytes);
        else if (rule == COALESCE_SEGMENTS)
            coalesce_segments(result, addresses, group, bytes);
        else
            coalesce_lines(result, addresses, group, bytes, through_l1);
    }
}
