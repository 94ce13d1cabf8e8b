/* List scheduling of each block for one warp: of the nodes that are ready, the one with the longest way to
 * the end goes first. A node may overtake others only if they all still fit the register budget afterwards,
 * so the schedule never needs more than the budget, or than the original order did. */
#include "sim/load/timed/dependences.h"
#include "sim/load/timed/passes.h"

enum {
    WINDOW = 192,        /* how many waiting nodes a load, or what it needs, can overtake */
    UNROLLED_LOADS = 16, /* in flight, in a loop that ptxas unrolled, however many registers are free */
    PREDICATES = 6,      /* of the seven, leaving one for the loop around */
    NEAR_WINDOW = 24,    /* likewise for other nodes that take a register */
};

#define NOWHERE UINT32_MAX

struct item {
    uint32_t next; /* the following node that still waits */
    uint32_t ready_cycle;
    uint32_t pressure;         /* before the node, if those that wait go in their order */
    int32_t growth;            /* of the pressure, if it went now */
    uint32_t loaded_registers; /* that it fills from memory */
    bool is_done, is_in_flight;
};

/* The nodes that read a value which dies in the block. */
struct readers {
    LIST(uint32_t) places;
    uint32_t waiting;
};

struct scheduler {
    struct arena *arena;
    const struct block *block;
    struct node **nodes;
    struct vertex *vertices;
    struct item *items;
    struct readers *readers; /* by value id */
    uint32_t first, budget, cycle;
    uint32_t loads_in_flight;
    uint32_t
        predicates; /* guards made in the block and still to be read there; the others can be made again */
};

static bool dies_in_block(const struct scheduler *s, const struct value *value)
{
    const struct value *next = value->kind == VALUE_VARIABLE ? value->partner : NULL;
    bool is_overwritten = next && next->def && next->def->block == s->block;
    bool is_counted =
        value_registers(value) || (value->is_guard && value->def && value->def->block == s->block);
    return is_counted && (is_overwritten || value->end <= s->block->start + s->block->nodes.count);
}

static int32_t written_registers(const struct node *node)
{
    unsigned count = 0;
    for (unsigned i = 0; i < node->dest_count; i++)
        count += value_registers(node->dests[i]);
    return (int32_t)count;
}

static bool is_repeated(const struct node *node, struct value *const *input)
{
    for (struct value *const *earlier = node->inputs; earlier < input; earlier++)
        if (*earlier == *input)
            return true;
    return false;
}

static void find_readers(struct scheduler *s)
{
    uint32_t count = s->block->nodes.count;
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_INPUT (input, s->nodes[i])
            s->readers[(*input)->id] = (struct readers){0};
    for (uint32_t i = 0; i < count; i++) {
        FOR_EACH_INPUT (input, s->nodes[i]) {
            struct readers *readers = &s->readers[(*input)->id];
            if (dies_in_block(s, *input) && (!readers->waiting || LIST_LAST(&readers->places) != i)) {
                ARENA_PUSH(s->arena, &readers->places, i);
                readers->waiting++;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        s->items[i].growth += written_registers(s->nodes[i]);
        FOR_EACH_INPUT (input, s->nodes[i])
            if (s->readers[(*input)->id].waiting == 1 && !is_repeated(s->nodes[i], input))
                s->items[i].growth -= (int32_t)value_registers(*input);
    }
}

static bool takes_predicate(const struct scheduler *s, const struct node *node)
{
    if (!node->dest_count || !node->dests[0]->is_guard)
        return false;
    for (unsigned i = 0; i < node->source_count; i++)
        if (node->sources[i]->is_guard && s->readers[node->sources[i]->id].waiting == 1)
            return false;
    return true;
}

static bool goes_before(const struct scheduler *s, uint32_t a, uint32_t b)
{
    uint32_t a_cycle = MAX(s->items[a].ready_cycle, s->cycle),
             b_cycle = MAX(s->items[b].ready_cycle, s->cycle);
    if (a_cycle != b_cycle)
        return a_cycle < b_cycle;

    return s->vertices[a].height_cycles > s->vertices[b].height_cycles;
}

/* The first waiting node can always go. A later one leaves half the room that the loads before it will want,
 * and all of it once such a load lacks only registers. Those loads also keep their places among the ones in
 * flight. */
static uint32_t pick(const struct scheduler *s)
{
    uint32_t best = s->first, peak = 0, wanted = 0, distance = 0, loads = s->loads_in_flight;
    bool is_full = false;
    for (uint32_t i = s->first; i != NOWHERE && distance < WINDOW; i = s->items[i].next, distance++) {
        const struct item *item = &s->items[i];
        const struct node *node = s->nodes[i];
        peak = MAX(peak, item->pressure);
        loads += item->loaded_registers > 0;
        if (s->vertices[i].waits_for) {
            wanted += item->loaded_registers;
            continue;
        }
        if (item->growth > 0) {
            bool is_held_back = item->loaded_registers && s->block->trips > 1 && loads > UNROLLED_LOADS;
            bool fits = !is_full && !is_held_back && peak + wanted / 2 + (uint32_t)item->growth <= s->budget;
            is_full |= !fits && item->loaded_registers;
            if (!fits || (distance >= NEAR_WINDOW && !s->vertices[i].feeds_load))
                continue;
        }
        if (node->opcode != M_ASSIGN && goes_before(s, i, best) &&
            (s->predicates < PREDICATES || !takes_predicate(s, node)))
            best = i;
    }
    return best;
}

static void change_pressure(struct scheduler *s, uint32_t from, uint32_t end, int32_t change)
{
    for (uint32_t i = from; i < end; i = s->items[i].next)
        s->items[i].pressure += (uint32_t)change;
}

/* The value now dies at its last reader that still waits, or at once. */
static void release_input(struct scheduler *s, const struct value *value, uint32_t place)
{
    struct readers *readers = &s->readers[value->id];
    if (!readers->waiting)
        return;
    int32_t registers = (int32_t)value_registers(value);
    while (readers->places.count && s->items[LIST_LAST(&readers->places)].is_done)
        readers->places.count--;
    uint32_t last = readers->places.count ? LIST_LAST(&readers->places) : NOWHERE;
    change_pressure(s, last == NOWHERE ? s->first : s->items[last].next, place, -registers);
    if (--readers->waiting == 1)
        s->items[last].growth -= registers;
    s->predicates -= !value->words && !readers->waiting;
}

static void count_loads_in_flight(struct scheduler *s, struct node *node, struct item *item)
{
    FOR_EACH_INPUT (input, node) {
        const struct node *def = (*input)->def;
        if (def && def->block == s->block) {
            struct item *maker = &s->items[def->position - s->block->start - 1];
            s->loads_in_flight -= maker->is_in_flight;
            maker->is_in_flight = false;
        }
    }
    item->is_in_flight = item->loaded_registers;
    s->loads_in_flight += item->is_in_flight;
}

static void issue(struct scheduler *s, uint32_t place)
{
    struct item *item = &s->items[place];
    struct node *node = s->nodes[place];
    uint32_t *link = &s->first;
    while (*link != place)
        link = &s->items[*link].next;
    *link = item->next;
    item->is_done = true;
    count_loads_in_flight(s, node, item);

    change_pressure(s, s->first, place, written_registers(node));
    for (unsigned i = 0; i < node->dest_count; i++)
        s->predicates += !node->dests[i]->words && s->readers[node->dests[i]->id].waiting;
    FOR_EACH_INPUT (input, node)
        if (!is_repeated(node, input))
            release_input(s, *input, place);

    s->cycle = MAX(s->cycle, item->ready_cycle);
    for (const struct edge *edge = s->vertices[place].edges; edge; edge = edge->next) {
        s->vertices[edge->to].waits_for--;
        s->items[edge->to].ready_cycle = MAX(s->items[edge->to].ready_cycle, s->cycle + edge->latency_cycles);
    }
    s->cycle++;
}

/* Rather than wait for many loads one by one, ptxas frees some registers for them, or takes more. */
static uint32_t least_budget(const struct code *code, const struct block *block)
{
    enum { MANY_LOADS = 16, LEAST_ROOM = 10 };
    uint32_t loads = 0;
    FOR_EACH_NODE (node, &block->nodes)
        loads += node_loads_globally(code, node);
    return loads >= MANY_LOADS && !code->spilled_words ? code->pressure[block->start + 1] + LEAST_ROOM : 0;
}

static void schedule_block(const struct code *code, struct block *block, struct scheduler s)
{
    uint32_t count = block->nodes.count;
    s.block = block;
    s.budget = MAX(s.budget, least_budget(code, block));
    s.nodes = arena_copy(s.arena, (void *)block->nodes.items, count * sizeof(struct node *));
    s.vertices = timed_find_dependences(code, block, s.arena);
    s.items = ARENA_ARRAY(s.arena, struct item, count);
    for (uint32_t i = 0; i < count; i++) {
        s.items[i].next = i + 1 < count ? i + 1 : NOWHERE;
        s.items[i].loaded_registers =
            node_has(s.nodes[i], READS_MEMORY) ? (uint32_t)written_registers(s.nodes[i]) : 0;
        s.items[i].pressure = code->pressure[s.nodes[i]->position];
    }
    find_readers(&s);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = pick(&s);
        issue(&s, place);
        block->nodes.items[i] = s.nodes[place];
    }
}

void timed_schedule(struct code *code, uint32_t budget)
{
    struct scheduler s = {.arena = &code->arena, .budget = budget};
    s.readers = ARENA_ARRAY(s.arena, struct readers, code->values.count);
    FOR_EACH_BLOCK (block, code)
        FOR_EACH_NODE (node, &block->nodes)
            if (node->guard)
                node->guard->is_guard = true;
    FOR_EACH_BLOCK (block, code)
        if (block->nodes.count > 1)
            schedule_block(code, block, s);
}
