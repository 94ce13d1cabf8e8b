/* Block order, dominators (by Cooper, Harvey and Kennedy's iteration) and natural loops. */
#include "asm/cc/ir/flow.h"

#include "asm/cc/ir/edit.h"

static const uint32_t UNREACHED = UINT32_MAX;

/* Numbers the reachable blocks in reverse postorder, with a branch's first successor first, and returns them.
 */
static struct ir_block **order_blocks(struct ir_function *function, uint32_t *count)
{
    uint32_t total = function->blocks.count, depth = 0, first = total;
    /* The search's stack grows from the start of the array, and the finished blocks from its end. */
    struct ir_block **order = alloc_zeroed(total, sizeof(struct ir_block *));
    FOR_EACH_BLOCK (block, function)
        block->index = UNREACHED;
    order[depth++] = function->blocks.items[0];
    order[0]->index = 0;
    while (depth) {
        struct ir_block *block = order[depth - 1], *next = NULL;
        for (uint32_t i = 0; i < block->successor_count; i++)
            if (block->successors[i]->index == UNREACHED)
                next = block->successors[i];
        if (next) {
            next->index = 0;
            order[depth++] = next;
        } else {
            depth--;
            order[--first] = block;
        }
    }
    *count = total - first;
    memmove(order, order + first, *count * sizeof(struct ir_block *));
    for (uint32_t i = 0; i < *count; i++) {
        order[i]->index = i;
        order[i]->dominator = NULL;
    }
    return order;
}

static struct ir_block *intersect(struct ir_block *a, struct ir_block *b)
{
    while (a != b) {
        if (a->index > b->index)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static void find_dominators(struct ir_block **order, uint32_t count)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 1; i < count; i++) {
            struct ir_block *dominator = NULL;
            LIST_FOR_EACH (from, &order[i]->predecessors)
                if (dominator != order[0] && ((*from)->dominator || *from == order[0]))
                    dominator = dominator ? intersect(dominator, *from) : *from;
            changed |= dominator != order[i]->dominator;
            order[i]->dominator = dominator;
        }
    }
}

void ir_analyse_flow(struct ir_function *function)
{
    uint32_t count;
    struct ir_block **order = order_blocks(function, &count);
    FOR_EACH_BLOCK (block, function)
        for (uint32_t i = 0; block->index == UNREACHED && i < block->successor_count; i++)
            if (block->successors[i]->index != UNREACHED)
                ir_remove_predecessor(block->successors[i], block);
    find_dominators(order, count);

    /* tree_end first holds the size of a subtree, then the next free index in it. */
    for (uint32_t i = 0; i < count; i++)
        order[i]->tree_end = 1;
    for (uint32_t i = count - 1; i > 0; i--)
        order[i]->dominator->tree_end += order[i]->tree_end;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_block *block = order[i];
        if (block->dominator) {
            block->index = block->dominator->tree_end;
            block->dominator->tree_end += block->tree_end;
        }
        block->tree_end = block->index + 1;
        function->blocks.items[block->index] = block;
    }
    function->blocks.count = count;
    free(order);
}

struct ir_block *ir_common_dominator(struct ir_block *a, const struct ir_block *b)
{
    while (!ir_dominates(a, b))
        a = a->dominator;
    return a;
}

bool ir_is_loop_header(const struct ir_block *block)
{
    LIST_FOR_EACH (from, &block->predecessors)
        if (ir_dominates(block, *from))
            return true;
    return false;
}

/* Walks back from the latches. Inner loops are known already, and are crossed in one step. */
static void claim_blocks(struct ir_loop *loop)
{
    LIST(struct ir_block *) work = {0};
    loop->header->loop = loop;
    LIST_FOR_EACH (from, &loop->header->predecessors)
        if (ir_dominates(loop->header, *from))
            LIST_PUSH(&work, *from);
    loop->latch = work.count == 1 ? work.items[0] : NULL;
    while (work.count) {
        struct ir_block *block = LIST_POP(&work);
        struct ir_loop *inner = block->loop;
        while (inner && inner->parent)
            inner = inner->parent;
        if (inner == loop)
            continue;
        if (inner) {
            inner->parent = loop;
            loop->has_inner_loop = true;
            block = inner->header;
        } else {
            block->loop = loop;
        }
        LIST_FOR_EACH (from, &block->predecessors)
            LIST_PUSH(&work, *from);
    }
    LIST_FREE(&work);
}

static struct ir_block *find_preheader(const struct ir_loop *loop)
{
    struct ir_block *found = NULL;
    LIST_FOR_EACH (from, &loop->header->predecessors) {
        if (ir_dominates(loop->header, *from))
            continue;
        if (found || (*from)->successor_count != 1)
            return NULL;
        found = *from;
    }
    return found;
}

void ir_find_loops(struct ir_function *function, struct ir_loops *loops)
{
    *loops = (struct ir_loops){0};
    ir_analyse_flow(function);
    FOR_EACH_BLOCK (block, function)
        block->loop = NULL;
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        if (!ir_is_loop_header(function->blocks.items[i]))
            continue;
        struct ir_loop *loop = ARENA_NEW(&loops->arena, struct ir_loop);
        loop->header = function->blocks.items[i];
        loop->preheader = find_preheader(loop);
        claim_blocks(loop);
        ARENA_PUSH(&loops->arena, &loops->list, loop);
    }
    FOR_EACH_BLOCK (block, function)
        for (struct ir_loop *loop = block->loop; loop; loop = loop->parent) {
            ARENA_PUSH(&loops->arena, &loop->blocks, block);
            block->loop->depth += block == block->loop->header;
        }
}

void ir_loops_free(struct ir_loops *loops)
{
    arena_free(&loops->arena);
}

bool ir_loop_contains(const struct ir_loop *loop, const struct ir_block *block)
{
    const struct ir_loop *around = block->loop;
    while (around && around->depth > loop->depth)
        around = around->parent;
    return around == loop;
}

bool ir_is_invariant(const struct ir_loop *loop, const struct ir_value *value)
{
    return !value->block || !ir_loop_contains(loop, value->block);
}

struct ir_block *ir_exit_from(const struct ir_loop *loop, const struct ir_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (!ir_loop_contains(loop, block->successors[i]))
            return block->successors[i];
    return NULL;
}
