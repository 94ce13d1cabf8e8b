#include "sim/check/knowledge.h"

#include <stdlib.h>
#include <string.h>

#include "isa/alloc.h"

/* A block has a leaf for each of up to 32 warps, and one for itself. */
enum { BRANCH_BITS = 4, BRANCHES = 1 << BRANCH_BITS, LEAVES_PER_BLOCK = 33, WHOLE_BLOCK = 32 };

struct knowledge {
    uint32_t references, height;
    union {
        struct knowledge *children[BRANCHES];
        uint32_t times[WARP_SIZE]; /* at height 0 */
    };
};

static uint64_t leaf_key(uint32_t block, uint32_t leaf)
{
    return (uint64_t)block * LEAVES_PER_BLOCK + leaf;
}

static unsigned branch_of(uint64_t key, unsigned height)
{
    return key >> (height - 1) * BRANCH_BITS & (BRANCHES - 1);
}

unsigned knowledge_height(uint64_t block_count)
{
    return highest_bit(MIN(block_count, UINT32_MAX) * LEAVES_PER_BLOCK) / BRANCH_BITS + 1;
}

static struct knowledge *held(struct knowledge *node)
{
    if (node)
        node->references++;
    return node;
}

static struct knowledge *create(const struct knowledge *contents)
{
    struct knowledge *node = alloc_resize(NULL, 1, sizeof *node);
    *node = *contents;
    node->references = 1;
    return node;
}

static void drop_children(struct knowledge *node)
{
    for (unsigned i = 0; node->height && i < BRANCHES; i++)
        knowledge_drop(&node->children[i]);
}

void knowledge_drop(struct knowledge **knowledge)
{
    struct knowledge *node = *knowledge;
    *knowledge = NULL;
    if (!node || --node->references)
        return;
    drop_children(node);
    free(node);
}

static bool has_same_contents(const struct knowledge *a, const struct knowledge *b)
{
    return memcmp(a->times, b->times, sizeof a->times) == 0;
}

/* Returns a new reference: to `b` or `a` if that knows it all. */
static struct knowledge *joined(struct knowledge *a, struct knowledge *b)
{
    if (!a || !b || a == b)
        return held(a ? a : b);
    struct knowledge both = {.height = a->height};
    if (a->height)
        for (unsigned i = 0; i < BRANCHES; i++)
            both.children[i] = joined(a->children[i], b->children[i]);
    else
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            both.times[lane] = MAX(a->times[lane], b->times[lane]);
    struct knowledge *same = has_same_contents(&both, b) ? b : has_same_contents(&both, a) ? a : NULL;
    if (!same)
        return create(&both);
    drop_children(&both);
    return held(same);
}

void knowledge_join(struct knowledge **knowledge, struct knowledge *other)
{
    if (!other || other == *knowledge)
        return;
    struct knowledge *both = joined(*knowledge, other);
    knowledge_drop(knowledge);
    *knowledge = both;
}

static void add_leaf(struct knowledge **knowledge, unsigned height, uint64_t key,
                     const struct knowledge *leaf)
{
    struct knowledge *node = create(leaf);
    for (unsigned level = 1; level <= height; level++) {
        struct knowledge parent = {.height = level};
        parent.children[branch_of(key, level)] = node;
        node = create(&parent);
    }
    knowledge_join(knowledge, node);
    knowledge_drop(&node);
}

void knowledge_add_warp(struct knowledge **knowledge, unsigned height, uint32_t block, uint32_t warp,
                        const uint32_t times[WARP_SIZE])
{
    struct knowledge leaf = {0};
    memcpy(leaf.times, times, sizeof leaf.times);
    add_leaf(knowledge, height, leaf_key(block, warp), &leaf);
}

static uint32_t time_at(const struct knowledge *node, uint64_t key, unsigned lane)
{
    while (node && node->height)
        node = node->children[branch_of(key, node->height)];
    return node ? node->times[lane] : 0;
}

void knowledge_add_block(struct knowledge **knowledge, unsigned height, uint32_t block, uint32_t time)
{
    uint64_t key = leaf_key(block, WHOLE_BLOCK);
    if (time_at(*knowledge, key, 0) < time)
        add_leaf(knowledge, height, key, &(struct knowledge){.times = {time}});
}

bool knowledge_covers(const struct knowledge *knowledge, uint32_t block, uint32_t thread, uint32_t time)
{
    return time < time_at(knowledge, leaf_key(block, WHOLE_BLOCK), 0) ||
           time < time_at(knowledge, leaf_key(block, thread / WARP_SIZE), thread % WARP_SIZE);
}
