/* Moves out of a loop what earlier passes added to it and does not change: loads of constants, and the
 * reciprocal of a divisor. The PTX's own invariants are left where its compiler put them. */
#include "sim/load/timed/passes.h"

/* Beyond this many registers, ptxas would rather load a constant again. */
enum { MAX_HOISTED_WORDS = 10, SEARCH_DISTANCE = 48 };

static struct block *preheader_of(const struct code *code, const struct loop *loop)
{
    if (!loop || loop->entry_run == NO_RUN || code->runs[loop->entry_run].loop != loop->outer)
        return NULL;
    return code->runs[loop->entry_run].block;
}

static bool is_invariant(struct node *node, const struct loop *loop)
{
    if (!node->is_invariant || !node_is_pure(node) || !node->dest_count)
        return false;
    FOR_EACH_INPUT (input, node)
        if ((*input)->kind == VALUE_VARIABLE ||
            ((*input)->def && loop_contains(loop, block_first_run((*input)->def->block))))
            return false;
    return true;
}

static struct node *find_twin(const struct block *block, const struct node *node)
{
    for (uint32_t i = block->nodes.count; i-- && block->nodes.count - i <= SEARCH_DISTANCE;) {
        struct node *other = block->nodes.items[i];
        if (!other->guard && !other->kept && nodes_compute_the_same(other, node))
            return other;
    }
    return NULL;
}

/* Returns whether the node left its block. */
static bool hoist(struct code *code, struct node *node, struct loop *loop, struct block *preheader)
{
    FOR_EACH_INPUT (input, node)
        while ((*input)->same)
            *input = (*input)->same;
    if (!preheader || !is_invariant(node, loop))
        return false;
    if (!node_has(node, REMADE) && !run_dominates(code, block_first_run(node->block), loop->last_run))
        return false;
    const struct node *twin = find_twin(preheader, node);
    if (twin) {
        node->dests[0]->same = twin->dests[0];
        return true;
    }
    if (node_has(node, REMADE)) {
        if (loop->hoisted_words + value_registers(node->dests[0]) > MAX_HOISTED_WORDS)
            return false;
        loop->hoisted_words += value_registers(node->dests[0]);
    }
    node->step = preheader->steps.count - 1;
    block_append(code, preheader, node);
    return true;
}

void timed_hoist_invariants(struct code *code)
{
    FOR_EACH_BLOCK (block, code) {
        struct block *preheader = preheader_of(code, block->loop);
        uint32_t kept = 0;
        FOR_EACH_NODE (node, &block->nodes)
            if (!hoist(code, node, block->loop, preheader))
                block->nodes.items[kept++] = node;
        block->nodes.count = kept;
        LIST_FOR_EACH (assignment, &block->assignments)
            while (assignment->value->same)
                assignment->value = assignment->value->same;
    }
}
