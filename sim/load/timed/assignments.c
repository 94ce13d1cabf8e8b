/* Assignments to variables. Each first gets a node of its own block as its value, so that the allocator can
 * have that node write the variable's register. At the end they become copies, most of which then vanish. */
#include "sim/load/timed/passes.h"

void timed_localise_assignments(struct code *code)
{
    FOR_EACH_BLOCK (block, code) {
        struct node model = block_end_model(code, block);
        LIST_FOR_EACH (assignment, &block->assignments) {
            struct value *value = assignment->value;
            if (!value->def || value->def->block != block || value->partner) {
                struct node *move = node_create_move(code, value, &model);
                /* One instruction loads a pair of parameter words, or clears a pair. */
                if (value->kind == VALUE_PARAMETER ||
                    (value->kind == VALUE_IMMEDIATE && !value->number && value->words))
                    move->opcode = M_MOV;
                block_append(code, block, move);
                value = assignment->value = move->dests[0];
                value->words = assignment->variable->words;
            }
            value->partner = assignment->variable;
        }
    }
}

void timed_lower_assignments(struct code *code)
{
    FOR_EACH_BLOCK (block, code) {
        struct node model = block_end_model(code, block);
        LIST_FOR_EACH (assignment, &block->assignments) {
            struct node *copy = node_create(code, M_ASSIGN, &model);
            node_add_source(copy, assignment->value);
            copy->dests[copy->dest_count++] = assignment->variable;
            copy->is_scalar = assignment->variable->is_scalar;
            block_append(code, block, copy);
        }
        block->assignments.count = 0;
    }
}

/* A guarded node overwrites the value that it keeps, so one that is needed again is copied first. */
static void copy_kept_value(struct code *code, struct node *node, node_list *nodes)
{
    FOR_EACH_INPUT (input, node)
        (*input)->uses--;
    const struct value *kept = node->kept;
    if (!kept || !kept->def || !kept->words || (!kept->uses && kept->def->block->loop == node->block->loop))
        return;
    struct node *move = node_create_move(code, node->kept, node);
    move->guard = NULL;
    node->kept = move->dests[0];
    ARENA_PUSH(&code->arena, nodes, move);
}

void timed_copy_kept_values(struct code *code)
{
    timed_count_uses(code);
    FOR_EACH_BLOCK (block, code) {
        node_list nodes = {0};
        FOR_EACH_NODE (node, &block->nodes) {
            copy_kept_value(code, node, &nodes);
            ARENA_PUSH(&code->arena, &nodes, node);
        }
        block->nodes = nodes;
    }
}
