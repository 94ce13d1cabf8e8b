#include "sim/exec/store_log.h"

#include "sim/exec/lanes.h"

enum { FIRST_TABLE_SIZE = 64 };

static const uint8_t *line_of(const uint8_t *host)
{
    return host - (uintptr_t)host % LINE_BYTES;
}

/* The place in the table that holds the line's newest entry, or the free one where it belongs. */
static uint32_t *find(const struct store_log *log, const uint8_t *line)
{
    uint64_t place = (uintptr_t)line * 0x9E3779B97F4A7C15U >> 40;
    for (;; place++) {
        uint32_t *link = &log->newest[place & (log->table_size - 1)];
        if (!*link || log->entries.items[*link - 1].line == line)
            return link;
    }
}

static void grow_table(struct store_log *log)
{
    log->table_size = MAX(FIRST_TABLE_SIZE, 4 * log->table_size);
    log->newest = ARENA_ARRAY(log->arena, uint32_t, log->table_size);
    for (uint32_t i = 0; i < log->entries.count; i++)
        *find(log, log->entries.items[i].line) = i + 1;
}

static uint32_t *find_with_room(struct store_log *log, const struct allocation *allocation, uint64_t offset)
{
    if (2 * log->entries.count >= log->table_size)
        grow_table(log);
    return find(log, line_of(allocation->host + offset));
}

static struct log_entry *append(struct store_log *log, uint32_t *newest, const struct allocation *allocation,
                                uint64_t offset, uint64_t cycle)
{
    /* The commit sorts by cycle, and must keep the SM's own order. */
    log->last_cycle = MAX(log->last_cycle, cycle);
    log->last_allocation = allocation;
    log->filter |= store_log_filter_bit(allocation);
    ARENA_PUSH(log->arena, &log->entries,
               (struct log_entry){
                   .line = allocation->host + offset / LINE_BYTES * LINE_BYTES,
                   .cycle = log->last_cycle,
                   .older = *newest,
               });
    uint32_t link = *newest = log->entries.count;

    uint64_t group = (allocation->physical + offset) / LINE_BYTES / LINES_TOGETHER;
    struct log_chain *chain = &log->partitions[(group * 0x9E3779B97F4A7C15U >> 32) % COMMIT_PARTITIONS];
    *(chain->last ? &log->entries.items[chain->last - 1].next_in_partition : &chain->first) = link;
    chain->last = link;
    return &LIST_LAST(&log->entries);
}

struct log_entry *store_log_open(struct store_log *log, const struct allocation *allocation, uint64_t offset,
                                 uint64_t cycle)
{
    uint32_t *newest = find_with_room(log, allocation, offset);
    if (*newest && !log->entries.items[*newest - 1].atomic_lanes)
        return &log->entries.items[*newest - 1];
    struct log_entry *entry = append(log, newest, allocation, offset, cycle);
    ARENA_RESERVE(log->arena, &log->lines, 1);
    entry->payload = log->lines.count++;
    return entry;
}

void store_log_add_atomic(struct store_log *log, const struct allocation *allocation, uint64_t offset,
                          uint64_t cycle, uint32_t lanes)
{
    struct log_entry *entry = append(log, find_with_room(log, allocation, offset), allocation, offset, cycle);
    const struct logged_atomic *atomic = &LIST_LAST(&log->atomics);
    uint64_t halves[2] = {0}, element = UINT64_MAX >> (64 - atomic->op->element_bytes);
    FOR_ACTIVE_LANES (lane, lanes)
        halves[atomic->offsets[lane] / 64] |= element << atomic->offsets[lane] % 64;
    entry->touched = (byte_mask)halves[1] << 64 | halves[0];
    entry->atomic_lanes = lanes;
    entry->payload = log->atomics.count - 1;
}

bool store_log_has_line(const struct store_log *log, const uint8_t *host)
{
    return log->entries.count && *find(log, line_of(host));
}

bool store_log_read(const struct store_log *log, const uint8_t *host, uint32_t count, uint8_t *data)
{
    memcpy(data, host, count);
    uint32_t offset = (uintptr_t)host % LINE_BYTES;
    byte_mask wanted = bytes_at(offset, count);
    bool is_settled = true;
    for (uint32_t link = log->entries.count ? *find(log, host - offset) : 0; link && wanted;) {
        const struct log_entry *entry = &log->entries.items[link - 1];
        uint32_t found = (uint32_t)((entry->touched & wanted) >> offset);
        if (entry->atomic_lanes) {
            is_settled &= !found;
        } else {
            const uint8_t *stored = log->lines.items[entry->payload].bytes + offset;
            for (; found; found &= found - 1)
                data[lowest_bit(found)] = stored[lowest_bit(found)];
            wanted &= ~entry->touched;
        }
        link = entry->older;
    }
    return is_settled;
}

/* Widens each of eight bits to a byte. */
static uint64_t bytes_of_bits(uint8_t bits)
{
    const uint64_t each_byte = 0x0101010101010101U;
    uint64_t own_bits = bits * each_byte & 0x8040201008040201U;
    return ((own_bits + 0x7F * each_byte) >> 7 & each_byte) * 0xFF;
}

static void apply_to_sector(uint8_t *sector, const uint8_t *data, uint32_t touched)
{
    if (touched == UINT32_MAX) {
        memcpy(sector, data, SECTOR_BYTES);
        return;
    }
    for (unsigned at = 0; touched; at += sizeof(uint64_t), touched >>= sizeof(uint64_t)) {
        uint64_t old, stored, chosen = bytes_of_bits((uint8_t)touched);
        memcpy(&old, sector + at, sizeof old);
        memcpy(&stored, data + at, sizeof stored);
        memcpy(sector + at, &(uint64_t){(old & ~chosen) | (stored & chosen)}, sizeof old);
    }
}

void store_log_apply(const struct store_log *log, const struct log_entry *entry, uint8_t line[LINE_BYTES])
{
    const uint8_t *data = log->lines.items[entry->payload].bytes;
    byte_mask touched = entry->touched;
    for (unsigned at = 0; touched; at += SECTOR_BYTES, touched >>= SECTOR_BYTES)
        apply_to_sector(line + at, data + at, (uint32_t)touched);
}

bool store_log_read_line(const struct store_log *log, const uint8_t *host, uint8_t data[LINE_BYTES])
{
    memcpy(data, line_of(host), LINE_BYTES);
    uint32_t link = log->entries.count ? *find(log, line_of(host)) : 0;
    if (!link)
        return true;
    /* Stores to a line share one entry until an atomic comes between. */
    const struct log_entry *entry = &log->entries.items[link - 1];
    if (entry->atomic_lanes || entry->older)
        return false;
    store_log_apply(log, entry, data);
    return true;
}

void store_log_clear(struct store_log *log)
{
    if (!log->entries.count)
        return;
    log->filter = 0;
    log->entries.count = log->lines.count = log->atomics.count = 0;
    memset(log->newest, 0, log->table_size * sizeof *log->newest);
    memset(log->partitions, 0, sizeof log->partitions);
}
