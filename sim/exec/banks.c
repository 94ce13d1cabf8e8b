#include "sim/exec/banks.h"

#include "sim/exec/lanes.h"

enum { HALF_WARP = WARP_SIZE / 2, MOST_BANKS = 32 };

/* Serves one lane group, in which lanes share a pass if they want the same word or different banks. A wide
 * lane takes an aligned set of banks, which counts as one. Returns the passes. */
static uint32_t serve_words(const uint64_t *offsets, uint32_t group, uint32_t bytes, bool shares_words,
                            struct bank_passes *result)
{
    unsigned shift = lowest_bit(MAX(bytes, WORD_BYTES));
    uint32_t bank_mask = (MOST_BANKS * WORD_BYTES >> shift) - 1;
    uint32_t wanted[MOST_BANKS][WARP_SIZE], passes = 0;
    uint8_t counts[MOST_BANKS] = {0};
    FOR_ACTIVE_LANES (lane, group) {
        uint32_t word = (uint32_t)(offsets[lane] >> shift), bank = word & bank_mask;
        uint32_t pass = shares_words ? 0 : counts[bank];
        while (pass < counts[bank] && wanted[bank][pass] != word)
            pass++;
        if (pass == counts[bank])
            wanted[bank][counts[bank]++] = word;
        result->pass_of[lane] = (uint8_t)(result->passes + pass);
        passes = MAX(passes, pass + 1);
    }
    return passes;
}

/* cc 1.x: in each pass of a read, the lowest waiting lane's word is broadcast, and every other bank serves
 * its lowest waiting lane. Of several writers of one address, one wins at no cost. */
static uint32_t serve_half_warp(const uint64_t *offsets, uint32_t waiting, enum access_kind kind,
                                struct bank_passes *result, bool is_first_word)
{
    uint32_t passes = 0;
    for (; waiting; passes++) {
        uint64_t served[HALF_WARP], broadcast = offsets[lowest_bit(waiting)] / WORD_BYTES;
        uint32_t busy = 0;
        FOR_ACTIVE_LANES (lane, waiting) {
            uint32_t bank = offsets[lane] / WORD_BYTES % HALF_WARP;
            if (!(busy >> bank & 1))
                served[bank] = offsets[lane];
            else if (!(kind == ACCESS_LOAD && offsets[lane] / WORD_BYTES == broadcast) &&
                     !(kind == ACCESS_STORE && offsets[lane] == served[bank]))
                continue;
            busy |= 1U << bank;
            waiting &= ~lane_bits[lane];
            if (is_first_word)
                result->pass_of[lane] = (uint8_t)(result->passes + passes);
        }
    }
    return passes;
}

static void add_group(struct bank_passes *result, uint32_t passes)
{
    result->passes += passes;
    result->conflicts += passes - 1;
}

static bool matches_partners(const uint64_t *offsets, uint32_t mask, unsigned distance)
{
    FOR_ACTIVE_LANES (lane, mask)
        if ((mask & lane_bits[lane ^ distance]) && offsets[lane] != offsets[lane ^ distance])
            return false;
    return true;
}

static unsigned group_size(enum banking_rule rule, const uint64_t *offsets, uint32_t mask, uint32_t bytes,
                           enum access_kind kind)
{
    if (rule == BANKS_HALF_WARP)
        return HALF_WARP;
    if (bytes <= WORD_BYTES)
        return WARP_SIZE;
    bool merges = rule == BANKS_VOLTA && kind == ACCESS_LOAD &&
                  (matches_partners(offsets, mask, 1) || matches_partners(offsets, mask, 2));
    return MOST_BANKS * WORD_BYTES / bytes << merges;
}

struct bank_passes bank_passes(enum banking_rule rule, const uint64_t offsets[WARP_SIZE], uint32_t mask,
                               uint32_t bytes, enum access_kind kind)
{
    struct bank_passes result = {0};
    unsigned size = group_size(rule, offsets, mask, bytes, kind);
    for (unsigned first = 0; first < WARP_SIZE; first += size) {
        uint32_t group = mask & ALL_LANES >> (WARP_SIZE - size) << first;
        if (!group)
            continue;
        if (rule == BANKS_HALF_WARP) {
            /* A wider access is one request for each word, all with the same conflicts. */
            for (uint32_t word = 0; word < divide_up(bytes, WORD_BYTES); word++)
                add_group(&result, serve_half_warp(offsets, group, kind, &result, word == 0));
        } else {
            bool pays_extra = rule == BANKS_FERMI && bytes >= 16;
            add_group(&result,
                      serve_words(offsets, group, bytes, kind != ACCESS_ATOMIC, &result) + pays_extra);
        }
    }
    return result;
}

static uint32_t lanes_like_first(const uint64_t *addresses, uint32_t mask)
{
    uint64_t first = addresses[lowest_bit(mask)];
    uint32_t same = 0;
    FOR_ACTIVE_LANES (lane, mask)
        same |= addresses[lane] == first ? lane_bits[lane] : 0;
    return same;
}

uint32_t constant_passes(enum banking_rule rule, const uint64_t addresses[WARP_SIZE], uint32_t mask)
{
    uint32_t passes = 0, low_half = lane_bits[HALF_WARP] - 1;
    for (; mask; passes++)
        mask &= ~lanes_like_first(addresses,
                                  rule == BANKS_HALF_WARP && (mask & low_half) ? mask & low_half : mask);
    return passes;
}

uint32_t most_on_one_address(const uint64_t addresses[WARP_SIZE], uint32_t mask)
{
    uint32_t most = 0;
    while (mask) {
        uint32_t same = lanes_like_first(addresses, mask);
        most = MAX(most, count_bits(same));
        mask &= ~same;
    }
    return most;
}
