/* Where too many values are live, those used least for the time that they hold a register give it up. A cheap
 * one is computed again before each read. Any other is spilled to local memory: a store follows each write
 * and a load comes before each read. */
#include "sim/load/timed/passes.h"

/* A read this soon after the last one finds the value still in its register. */
enum { RELOAD_DISTANCE = 8, LOOP_WEIGHT_BITS = 3, MAX_WEIGHTED_DEPTH = 6 };

struct candidate {
    struct value *value;
    double cost; /* weighted uses for each position that it frees */
};

struct home {
    bool is_evicted;
    uint32_t word; /* in the spill area */
    struct value *copy;
    uint32_t copy_position;
};

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->value->id < b->value->id ? -1 : 1;
}

static struct candidate *rank_candidates(struct code *code, uint32_t *count)
{
    struct candidate *candidates = ARENA_ARRAY(&code->arena, struct candidate, code->values.count);
    FOR_EACH_BLOCK (block, code) {
        double weight = 1 << LOOP_WEIGHT_BITS * MIN(block->loop ? block->loop->depth : 0, MAX_WEIGHTED_DEPTH);
        FOR_EACH_NODE (node, &block->nodes) {
            FOR_EACH_INPUT (input, node)
                candidates[(*input)->id].cost += weight / block->trips;
            for (unsigned i = 0; i < node->dest_count; i++)
                candidates[node->dests[i]->id].cost += weight / block->trips;
        }
    }
    *count = 0;
    LIST_FOR_EACH (each, &code->values) {
        struct value *value = *each;
        if (value->start != NO_POSITION && value_registers(value) &&
            value->end - value->start > RELOAD_DISTANCE)
            candidates[(*count)++] =
                (struct candidate){value, candidates[value->id].cost / (value->end - value->start)};
    }
    qsort(candidates, *count, sizeof *candidates, compare_candidates);
    return candidates;
}

static void choose_victims(struct code *code, uint32_t budget, bool spills, struct home *homes)
{
    uint32_t count;
    const struct candidate *candidates = rank_candidates(code, &count);
    for (uint32_t i = 0; i < count; i++) {
        const struct value *value = candidates[i].value;
        if (!spills && !value->is_remakeable)
            continue;
        uint32_t position = value->start + 1;
        while (position <= value->end && code->pressure[position] <= budget)
            position++;
        if (position > value->end)
            continue;
        for (position = value->start + 1; position <= value->end; position++)
            code->pressure[position] -= MIN(code->pressure[position], value->words);
        homes[value->id] = (struct home){.is_evicted = true, .word = code->spilled_words};
        code->spilled_words += value->is_remakeable ? 0 : value->words;
    }
}

static struct node *add_transfer(struct code *code, enum machine_opcode opcode, const struct node *model,
                                 const struct home *home, node_list *nodes)
{
    struct node *node = node_create(code, opcode, model);
    node->guard = NULL;
    node->flags = OPERATION_SPILL;
    node->access = home->word;
    ARENA_PUSH(&code->arena, nodes, node);
    return node;
}

/* One instruction stands for computing the value again; its operands are taken to be at hand. */
static struct value *bring_back(struct code *code, const struct value *value, const struct node *user,
                                const struct home *home, node_list *nodes)
{
    if (!value->is_remakeable)
        return node_define(code, add_transfer(code, M_LOAD, user, home, nodes), value->words);
    struct node *node = node_create(code, value->def->opcode, user);
    node->guard = NULL;
    ARENA_PUSH(&code->arena, nodes, node);
    return node_define(code, node, value->words);
}

static void rewrite_node(struct code *code, struct node *node, struct home *homes, node_list *nodes)
{
    FOR_EACH_INPUT (input, node) {
        struct home *home = &homes[(*input)->id];
        if (!home->is_evicted)
            continue;
        if (home->copy_position <= node->block->start ||
            node->position - home->copy_position > RELOAD_DISTANCE)
            home->copy = bring_back(code, *input, node, home, nodes);
        home->copy_position = node->position;
        *input = home->copy;
    }
    if (node->opcode == M_ASSIGN && homes[node->dests[0]->id].is_evicted) {
        node_add_source(add_transfer(code, M_STORE, node, &homes[node->dests[0]->id], nodes),
                        node->sources[0]);
        return;
    }
    ARENA_PUSH(&code->arena, nodes, node);
    for (unsigned i = 0; i < node->dest_count && node != block_branch(code, node->block); i++) {
        struct home *home = &homes[node->dests[i]->id];
        if (!home->is_evicted)
            continue;
        if (!node->dests[i]->is_remakeable)
            node_add_source(add_transfer(code, M_STORE, node, home, nodes), node->dests[i]);
        home->copy = node->dests[i];
        home->copy_position = node->position;
    }
}

static void evict(struct code *code, uint32_t budget, bool spills)
{
    struct home *homes = ARENA_ARRAY(&code->arena, struct home, code->values.count);
    choose_victims(code, budget, spills, homes);
    FOR_EACH_BLOCK (block, code) {
        node_list nodes = {0};
        FOR_EACH_NODE (node, &block->nodes)
            rewrite_node(code, node, homes, &nodes);
        block->nodes = nodes;
    }
}

void timed_remake(struct code *code, uint32_t budget)
{
    evict(code, budget, false);
}

void timed_spill(struct code *code, uint32_t budget)
{
    evict(code, budget, true);
}

static bool is_remakeable(struct node *node)
{
    enum operation_class class = machine_infos[node->opcode].class;
    bool is_cheap = class <= OPERATION_MULTIPLY_WIDE || class == OPERATION_SPECIAL || node_has(node, REMADE);
    if (!is_cheap || !node_is_pure(node) || node->opcode == M_ASSIGN || node->dest_count != 1)
        return false;
    FOR_EACH_INPUT (input, node)
        if (!value_is_constant(*input) && !(*input)->is_remakeable)
            return false;
    return true;
}

uint32_t timed_find_remakeable(struct code *code)
{
    uint32_t peak = 0, registers = 0;
    for (uint32_t position = 0; position < code->position_count; position++)
        peak = code->pressure[position] > code->pressure[peak] ? position : peak;
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes) {
            if (!is_remakeable(node))
                continue;
            struct value *value = node->dests[0];
            value->is_remakeable = true;
            if (block->start + block->nodes.count < peak && value->end >= peak)
                registers += value_registers(value);
        }
    }
    return registers;
}
