/* Since Maxwell, hardware has no scoreboard entry for each register. A load raises one of a few counters,
 * chosen by the compiler, and a reader waits for that counter to fall to zero, and so for every load on it.
 * With more loads in flight than counters, those that are needed at about the same time share one. */
#include "sim/load/timed/passes.h"

/* Walking backward leaves the place of each value's first reader in `last_read`. */
static void find_first_reads(const struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes)
        for (unsigned i = 0; i < node->dest_count; i++)
            node->dests[i]->last_read = NO_POSITION;
    for (uint32_t place = block->nodes.count; place--;) {
        struct node *node = block->nodes.items[place];
        FOR_EACH_INPUT (input, node)
            if (node_waits_for(node, input))
                (*input)->last_read = place;
    }
}

static uint32_t distance(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

/* `waits` holds the place of the node that waits for each counter; one that has passed frees it. */
static unsigned choose_counter(const uint32_t waits[LOAD_COUNTERS], uint32_t place, uint32_t wait)
{
    unsigned unused = LOAD_COUNTERS, nearest = 0;
    for (unsigned i = LOAD_COUNTERS; i--;) {
        if (waits[i] == wait)
            return i;
        if (waits[i] <= place)
            unused = i;
        else if (distance(waits[i], wait) < distance(waits[nearest], wait))
            nearest = i;
    }
    return unused < LOAD_COUNTERS ? unused : nearest;
}

static void assign_counters(const struct code *code, const struct block *block)
{
    uint32_t waits[LOAD_COUNTERS] = {0};
    for (uint32_t place = 0; place < block->nodes.count; place++) {
        struct node *node = block->nodes.items[place];
        for (unsigned i = 0; i < LOAD_COUNTERS && place; i++)
            node->awaited_counters |= (uint8_t)((waits[i] == place) << i);
        uint32_t wait = NO_POSITION;
        for (unsigned i = 0; i < node->dest_count; i++)
            wait = MIN(wait, node->dests[i]->last_read);
        /* A load that only other blocks read keeps an entry of its own. */
        if (!node_loads_globally(code, node) || wait == NO_POSITION || wait <= place)
            continue;
        unsigned counter = choose_counter(waits, place, wait);
        waits[counter] = waits[counter] <= place ? wait : MIN(waits[counter], wait);
        node->counter_entry = (uint8_t)(FIRST_COUNTER_ENTRY + counter);
    }
}

void timed_assign_wait_counters(struct code *code)
{
    if (!code->target.has_wait_counters)
        return;
    FOR_EACH_BLOCK (block, code) {
        find_first_reads(block);
        assign_counters(code, block);
    }
}
