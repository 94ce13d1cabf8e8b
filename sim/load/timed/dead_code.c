/* Removes the nodes and assignments that no effect depends on. */
#include "sim/load/timed/passes.h"

/* The values assigned to one variable, as a chain. */
struct assigned {
    struct value *value;
    struct assigned *next;
};

typedef LIST(struct value *) value_stack;

static void mark(value_stack *pending, struct value *value)
{
    if (!value->is_live) {
        value->is_live = true;
        LIST_PUSH(pending, value);
    }
}

static void mark_inputs(value_stack *pending, struct node *node)
{
    FOR_EACH_INPUT (input, node)
        mark(pending, *input);
}

static bool is_root(const struct node *node)
{
    return node_has(node, HAS_EFFECT) || (node->flags & OPERATION_EXECUTES);
}

static void mark_live_values(struct code *code)
{
    struct arena scratch = {0};
    struct assigned **assigned = ARENA_ARRAY(&scratch, struct assigned *, code->values.count);
    value_stack pending = {0};
    LIST_FOR_EACH (value, &code->values)
        (*value)->is_live = false;
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes)
            if (is_root(node))
                mark_inputs(&pending, node);
        LIST_FOR_EACH (assignment, &block->assignments) {
            struct assigned **chain = &assigned[assignment->variable->id];
            *chain = arena_copy(&scratch, &(struct assigned){assignment->value, *chain}, sizeof **chain);
        }
    }
    while (pending.count) {
        struct value *value = LIST_POP(&pending);
        if (value->def)
            mark_inputs(&pending, value->def);
        for (struct assigned *link = assigned[value->id]; link; link = link->next)
            mark(&pending, link->value);
    }
    LIST_FREE(&pending);
    arena_free(&scratch);
}

static bool is_needed(struct node *node)
{
    for (unsigned i = 0; i < node->dest_count; i++)
        if (node->dests[i]->is_live)
            return true;
    if (machine_infos[node->opcode].class == OPERATION_ATOMIC)
        node->dest_count = 0;
    return is_root(node);
}

void timed_remove_dead_code(struct code *code)
{
    mark_live_values(code);
    FOR_EACH_BLOCK (block, code) {
        uint32_t kept = 0;
        FOR_EACH_NODE (node, &block->nodes)
            if (is_needed(node))
                block->nodes.items[kept++] = node;
        block->nodes.count = kept;

        kept = 0;
        LIST_FOR_EACH (assignment, &block->assignments)
            if (assignment->variable->is_live)
                block->assignments.items[kept++] = *assignment;
        block->assignments.count = kept;
    }
    timed_count_uses(code);
}
