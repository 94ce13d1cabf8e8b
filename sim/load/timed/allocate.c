/* Register allocation by linear scan. It gives each value a register number, which decides its bank, and a
 * scoreboard entry. */
#include "sim/load/timed/passes.h"

enum { MAX_NUMBERS = 256, FIRST_SCOREBOARD_ENTRY = FIRST_COUNTER_ENTRY + LOAD_COUNTERS, BANK_SEARCH = 8 };

struct allocator {
    struct code *code;
    struct location *locations;
    const struct node **crowded_use; /* by value id: a reader with three register operands */
    bool *is_placed;
    /* The position from which each is free. */
    uint32_t register_free[MAX_NUMBERS + 1], entry_free[MAX_NUMBERS];
    uint32_t entry_count, next_entry;
};

static struct value *owner_of(struct value *value)
{
    return value->same ? value->same : value;
}

/* Gives the variable's register to the value assigned to it, and to the chain of values that leads there. */
static void coalesce(struct value *variable, struct value *value, const struct block *block)
{
    uint32_t free_from = MAX(variable->last_read, block->start);
    while (value && value->def && value->def->block == block && value->start >= free_from && !value->same &&
           value->words <= variable->words && value->is_scalar == variable->is_scalar) {
        value->same = variable;
        variable->start = MIN(variable->start, value->start);
        variable->end = MAX(variable->end, value->end);
        struct node *def = value->def;
        value = NULL;
        FOR_EACH_INPUT (input, def)
            if ((*input)->end == def->position && (*input)->def && (*input)->def->dest_count == 1 &&
                (*input)->words == variable->words && (!value || (*input)->start < value->start))
                value = *input;
    }
}

static void coalesce_assignments(struct block *block)
{
    uint32_t kept = 0;
    FOR_EACH_NODE (node, &block->nodes) {
        if (node->opcode == M_ASSIGN) {
            coalesce(node->dests[0], node->sources[0], block);
            if (node->sources[0]->same == node->dests[0])
                continue;
        }
        FOR_EACH_INPUT (input, node)
            (*input)->last_read = node->position;
        block->nodes.items[kept++] = node;
    }
    block->nodes.count = kept;
}

static void note_crowded_uses(struct allocator *a, const struct node *node)
{
    unsigned registers = 0;
    for (unsigned i = 0; i < node->source_count; i++)
        registers += value_registers(node->sources[i]) > 0;
    for (unsigned i = 0; i < node->source_count && registers >= 2; i++) {
        const struct node **use = &a->crowded_use[owner_of(node->sources[i])->id];
        if (!*use || (*use)->source_count < node->source_count)
            *use = node;
    }
}

/* How many operands beside the value are in the bank of register `number`. */
static unsigned bank_rivals(const struct allocator *a, const struct value *value, unsigned number)
{
    const struct node *use = a->crowded_use[value->id];
    unsigned rivals = 0, banks = a->code->target.register_banks;
    for (unsigned i = 0; use && i < use->source_count; i++) {
        const struct value *other = owner_of(use->sources[i]);
        rivals += value_registers(other) && a->is_placed[other->id] &&
                  a->locations[other->id].number % banks == number % banks;
    }
    return rivals;
}

static unsigned choose_register(const struct allocator *a, const struct value *value)
{
    unsigned best = 0, best_rivals = UINT32_MAX, tried = 0;
    for (unsigned number = 0; number < MAX_NUMBERS - 1 && best_rivals && tried < BANK_SEARCH;
         number += value->words) {
        if (a->register_free[number] > value->start ||
            a->register_free[number + value->words - 1] > value->start)
            continue;
        unsigned rivals = bank_rivals(a, value, number);
        if (rivals < best_rivals) {
            best = number;
            best_rivals = rivals;
        }
        tried++;
    }
    return best;
}

/* With every entry in use, one is shared, and a reader may wait for a stranger. */
static unsigned choose_entry(struct allocator *a, const struct value *value)
{
    for (unsigned tried = FIRST_SCOREBOARD_ENTRY; tried < a->entry_count; tried++) {
        if (++a->next_entry >= a->entry_count)
            a->next_entry = FIRST_SCOREBOARD_ENTRY;
        if (a->entry_free[a->next_entry] <= value->start)
            return a->next_entry;
    }
    if (a->entry_count < MAX_NUMBERS)
        return a->entry_count++;
    return FIRST_SCOREBOARD_ENTRY + value->id % (MAX_NUMBERS - FIRST_SCOREBOARD_ENTRY);
}

static void place(struct allocator *a, struct value *value)
{
    struct value *owner = owner_of(value);
    struct location *location = &a->locations[owner->id];
    if (!a->is_placed[owner->id] && !value_is_constant(owner)) {
        location->scoreboard = (uint8_t)choose_entry(a, owner);
        a->entry_free[location->scoreboard] = owner->end;
        if (value_registers(owner))
            location->number = (uint16_t)choose_register(a, owner);
        for (unsigned i = 0; i < value_registers(owner); i++)
            a->register_free[location->number + i] = owner->end;
        a->is_placed[owner->id] = true;
    }
    a->locations[value->id] = *location;
}

const struct location *timed_allocate_registers(struct code *code, uint32_t *scoreboard_size)
{
    uint32_t count = code->values.count;
    struct allocator a = {
        .code = code,
        .locations = ARENA_ARRAY(&code->arena, struct location, count),
        .crowded_use = ARENA_ARRAY(&code->arena, const struct node *, count),
        .is_placed = ARENA_ARRAY(&code->arena, bool, count),
        .entry_count = FIRST_SCOREBOARD_ENTRY,
        .next_entry = FIRST_SCOREBOARD_ENTRY,
    };
    LIST_FOR_EACH (value, &code->values)
        (*value)->last_read = 0;
    FOR_EACH_BLOCK (block, code) {
        coalesce_assignments(block);
        FOR_EACH_NODE (node, &block->nodes)
            note_crowded_uses(&a, node);
    }
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes) {
            FOR_EACH_INPUT (input, node)
                place(&a, *input);
            for (unsigned i = 0; i < node->dest_count; i++)
                place(&a, node->dests[i]);
        }
    }
    *scoreboard_size = a.entry_count;
    return a.locations;
}
