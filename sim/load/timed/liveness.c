/* Liveness as one interval for each value over the nodes in order, and the register pressure that follows. A
 * value is live after the node at `start` and up to the node at `end`. */
#include "sim/load/timed/passes.h"

static void number_nodes(struct code *code)
{
    uint32_t position = 0;
    FOR_EACH_BLOCK (block, code) {
        /* The position between two blocks is where a value that outlives the first one ends. */
        block->start = position++;
        FOR_EACH_NODE (node, &block->nodes)
            node->position = position++;
        for (struct loop *loop = block->loop; loop; loop = loop->outer) {
            loop->start = MIN(loop->start, block->start);
            loop->end = position;
        }
    }
    code->position_count = position + 1;
}

/* A value from before a loop is needed again on the next trip. */
static void note_use(struct value *value, const struct node *node)
{
    if (value->start == NO_POSITION)
        value->start = node->block->start;
    value->end = MAX(value->end, node->position);
    for (const struct loop *loop = node->block->loop; loop && loop->start > value->start; loop = loop->outer)
        value->end = MAX(value->end, loop->end);
}

static void find_intervals(struct code *code)
{
    LIST_FOR_EACH (value, &code->values) {
        (*value)->start = NO_POSITION;
        (*value)->end = 0;
    }
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes) {
            FOR_EACH_INPUT (input, node)
                note_use(*input, node);
            for (unsigned i = 0; i < node->dest_count; i++) {
                node->dests[i]->start = MIN(node->dests[i]->start, node->position);
                node->dests[i]->end = MAX(node->dests[i]->end, node->position + 1);
            }
        }
    }
}

static void add_pressure(struct code *code, uint32_t start, uint32_t end, uint32_t registers)
{
    code->pressure[start + 1] += registers;
    code->pressure[end + 1] -= registers;
}

/* A variable's register is free from its last read in a block to its assignment there. */
static void release_overwritten_variables(struct code *code, struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes) {
        FOR_EACH_INPUT (input, node)
            (*input)->last_read = node->position;
        struct value *variable = node->dests[0];
        if (node->opcode == M_ASSIGN && variable->start < block->start)
            add_pressure(code, MAX(variable->last_read, block->start), node->position,
                         -value_registers(variable));
    }
}

uint32_t timed_find_liveness(struct code *code)
{
    FOR_EACH_BLOCK (block, code)
        for (struct loop *loop = block->loop; loop && loop->start != NO_POSITION; loop = loop->outer)
            loop->start = NO_POSITION;
    number_nodes(code);
    find_intervals(code);
    code->pressure = ARENA_ARRAY(&code->arena, uint32_t, code->position_count + 2);
    LIST_FOR_EACH (each, &code->values) {
        struct value *value = *each;
        value->last_read = 0;
        if (value->start != NO_POSITION)
            add_pressure(code, value->start, value->end, value_registers(value));
    }
    FOR_EACH_BLOCK (block, code)
        release_overwritten_variables(code, block);
    uint32_t peak = 0;
    for (uint32_t position = 1; position <= code->position_count; position++) {
        code->pressure[position] += code->pressure[position - 1];
        peak = MAX(peak, code->pressure[position]);
    }
    return peak;
}
