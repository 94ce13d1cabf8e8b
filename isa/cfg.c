/* Basic blocks, dominators (Lengauer and Tarjan), loops (Havlak) and a block order. Nothing here recurses,
 * and the time is close to linear, so generated code of any size is safe. */
#include "isa/cfg.h"

struct builder {
    struct cfg *cfg;
    struct cfg_block *blocks;
    uint32_t count;
    struct arena *arena; /* the caller's */
    struct arena scratch;
};

static uint32_t *new_array(struct builder *builder, uint32_t value)
{
    uint32_t *array = ARENA_ARRAY(&builder->scratch, uint32_t, builder->count);
    for (uint32_t i = 0; i < builder->count; i++)
        array[i] = value;
    return array;
}

/* ---- Blocks and edges ---- */

static bool leaves_function(enum opcode opcode)
{
    return opcode == OP_RET || opcode == OP_EXIT || opcode == OP_TRAP;
}

static bool ends_block(enum opcode opcode)
{
    return opcode == OP_BRA || opcode == OP_BRX_IDX || leaves_function(opcode);
}

static void split_into_blocks(struct builder *builder, const struct function *function)
{
    struct cfg *cfg = builder->cfg;
    uint32_t count = function->instructions.count;
    bool *starts_block = ARENA_ARRAY(&builder->scratch, bool, count + 1);
    starts_block[0] = starts_block[count] = true;
    for (uint32_t i = 0; i < count; i++) {
        const struct instruction *instruction = &function->instructions.items[i];
        if (!ends_block(instruction->opcode))
            continue;
        starts_block[i + 1] = true;
        for (uint32_t k = 0; k < instruction->operand_count; k++)
            if (instruction->operands[k].kind == OPERAND_LABEL)
                starts_block[function->labels.items[instruction->operands[k].label].instruction] = true;
    }
    for (uint32_t i = 0; i <= count; i++)
        builder->count += starts_block[i];
    ARENA_RESERVE(builder->arena, &cfg->blocks, builder->count);
    cfg->block_of = ARENA_ARRAY(builder->arena, uint32_t, count + 1);
    for (uint32_t i = 0; i <= count; i++) {
        if (starts_block[i])
            cfg->blocks.items[cfg->blocks.count++] =
                (struct cfg_block){.first = i, .loop = NO_BLOCK, .outer_loop = NO_BLOCK, .rank = NO_BLOCK};
        LIST_LAST(&cfg->blocks).end = MIN(i + 1, count);
        cfg->block_of[i] = cfg->blocks.count - 1;
    }
    cfg->exit = builder->count - 1;
    builder->blocks = cfg->blocks.items;
}

static void add_successor(struct builder *builder, uint32_t *latest_source, uint32_t from, uint32_t to)
{
    if (latest_source[to] != from)
        ARENA_PUSH(builder->arena, &builder->blocks[from].successors, to);
    latest_source[to] = from;
}

/* The block that control falls into comes first. */
static void add_successors(struct builder *builder, const struct function *function)
{
    const struct cfg *cfg = builder->cfg;
    uint32_t *latest_source = new_array(builder, NO_BLOCK);
    for (uint32_t block = 0; block < cfg->exit; block++) {
        const struct instruction *last = &function->instructions.items[builder->blocks[block].end - 1];
        if (!ends_block(last->opcode) || last->guard.kind != OPERAND_NONE)
            add_successor(builder, latest_source, block, block + 1);
        if (leaves_function(last->opcode))
            add_successor(builder, latest_source, block, cfg->exit);
        for (uint32_t k = 0; k < last->operand_count; k++)
            if (last->operands[k].kind == OPERAND_LABEL)
                add_successor(builder, latest_source, block,
                              cfg->block_of[function->labels.items[last->operands[k].label].instruction]);
    }
}

/* ---- Depth-first search ---- */

enum direction { FORWARD, BACKWARD };

struct edges {
    const uint32_t *blocks;
    uint32_t count;
};

static struct edges edges_of(const struct cfg_block *block, enum direction direction)
{
    return direction == FORWARD ? (struct edges){block->successors.items, block->successors.count}
                                : (struct edges){block->predecessors.items, block->predecessors.count};
}

/* Blocks are numbered as they are found, so a subtree is a range of numbers. */
struct search_tree {
    uint32_t count;
    uint32_t *number;                /* of each block; NO_BLOCK if it was not found */
    uint32_t *block, *parent, *last; /* for each number; `last` ends its subtree */
};

static struct search_tree search(struct builder *builder, uint32_t root, enum direction direction)
{
    struct search_tree tree = {1, new_array(builder, NO_BLOCK), new_array(builder, root),
                               new_array(builder, NO_BLOCK), new_array(builder, 0)};
    uint32_t *edges_followed = new_array(builder, 0);
    tree.number[root] = 0;
    for (uint32_t at = 0; at != NO_BLOCK;) {
        struct edges edges = edges_of(&builder->blocks[tree.block[at]], direction);
        if (edges_followed[at] == edges.count) {
            tree.last[at] = tree.count - 1;
            at = tree.parent[at];
            continue;
        }
        uint32_t next = edges.blocks[edges_followed[at]++];
        if (tree.number[next] == NO_BLOCK) {
            tree.number[next] = tree.count;
            tree.block[tree.count] = next;
            tree.parent[tree.count] = at;
            at = tree.count++;
        }
    }
    return tree;
}

static bool is_ancestor(const struct search_tree *tree, uint32_t ancestor, uint32_t number)
{
    return ancestor <= number && number <= tree->last[ancestor];
}

static void add_predecessors(struct builder *builder, const struct search_tree *tree)
{
    for (uint32_t block = 0; block < builder->count; block++) {
        builder->blocks[block].is_reachable = tree->number[block] != NO_BLOCK;
        if (builder->blocks[block].is_reachable)
            LIST_FOR_EACH (next, &builder->blocks[block].successors)
                ARENA_PUSH(builder->arena, &builder->blocks[*next].predecessors, block);
    }
}

/* ---- Dominators; all of this works on search numbers ---- */

struct dominator_forest {
    uint32_t *semi, *ancestor, *best, *path;
};

/* The node with the least semidominator between `node` and the root of its tree, the root excepted. */
static uint32_t evaluate(struct dominator_forest *forest, uint32_t node)
{
    uint32_t *ancestor = forest->ancestor, *best = forest->best, length = 0;
    for (uint32_t at = node; ancestor[at] != NO_BLOCK && ancestor[ancestor[at]] != NO_BLOCK;
         at = ancestor[at])
        forest->path[length++] = at;
    while (length) {
        uint32_t at = forest->path[--length];
        if (forest->semi[best[ancestor[at]]] < forest->semi[best[at]])
            best[at] = best[ancestor[at]];
        ancestor[at] = ancestor[ancestor[at]];
    }
    return best[node];
}

/* For each block, its immediate dominator, or NO_BLOCK. `back` is the opposite of the tree's direction. */
static uint32_t *find_dominators(struct builder *builder, const struct search_tree *tree, enum direction back)
{
    struct dominator_forest forest = {new_array(builder, 0), new_array(builder, NO_BLOCK),
                                      new_array(builder, 0), new_array(builder, 0)};
    uint32_t *semi = forest.semi, *dominator = new_array(builder, 0);
    uint32_t *bucket = new_array(builder, NO_BLOCK), *next_in_bucket = new_array(builder, NO_BLOCK);
    for (uint32_t node = 0; node < tree->count; node++)
        semi[node] = forest.best[node] = node;
    for (uint32_t node = tree->count - 1; node > 0; node--) {
        struct edges sources = edges_of(&builder->blocks[tree->block[node]], back);
        for (uint32_t i = 0; i < sources.count; i++) {
            uint32_t source = tree->number[sources.blocks[i]];
            uint32_t least = source == NO_BLOCK ? node : evaluate(&forest, source);
            semi[node] = MIN(semi[node], semi[least]);
        }
        next_in_bucket[node] = bucket[semi[node]];
        bucket[semi[node]] = node;
        uint32_t parent = forest.ancestor[node] = tree->parent[node];
        for (uint32_t waiting = bucket[parent]; waiting != NO_BLOCK; waiting = next_in_bucket[waiting]) {
            uint32_t least = evaluate(&forest, waiting);
            dominator[waiting] = semi[least] < semi[waiting] ? least : parent;
        }
        bucket[parent] = NO_BLOCK;
    }
    uint32_t *by_block = new_array(builder, NO_BLOCK);
    for (uint32_t node = 1; node < tree->count; node++) {
        if (dominator[node] != semi[node])
            dominator[node] = dominator[dominator[node]];
        by_block[tree->block[node]] = tree->block[dominator[node]];
    }
    return by_block;
}

/* A dominator is found before the blocks below it, so it can hand each a part of its range. */
static void number_dominator_tree(struct builder *builder, const struct search_tree *tree)
{
    struct cfg_block *blocks = builder->blocks;
    uint32_t *handed_out = new_array(builder, 1);
    for (uint32_t node = tree->count; node-- > 0;) {
        struct cfg_block *block = &blocks[tree->block[node]];
        block->tree_size++;
        if (node)
            blocks[block->dominator].tree_size += block->tree_size;
    }
    for (uint32_t node = 1; node < tree->count; node++) {
        struct cfg_block *block = &blocks[tree->block[node]];
        block->tree_first = blocks[block->dominator].tree_first + handed_out[block->dominator];
        handed_out[block->dominator] += block->tree_size;
    }
}

static void set_dominators(struct builder *builder, const struct search_tree *tree)
{
    uint32_t exit = builder->cfg->exit;
    struct search_tree reverse = search(builder, exit, BACKWARD);
    const uint32_t *before = find_dominators(builder, tree, BACKWARD);
    const uint32_t *after = find_dominators(builder, &reverse, FORWARD);
    for (uint32_t block = 0; block < builder->count; block++) {
        builder->blocks[block].dominator = before[block];
        builder->blocks[block].post_dominator =
            after[block] == NO_BLOCK && block != exit ? exit : after[block];
    }
}

/* ---- Loops ---- */

struct edge {
    uint32_t from, to; /* search numbers */
};

/* Inner loops are found first, and each collapses into its header. An edge that is not a back edge counts
 * only once the search reaches the common ancestor of its ends: no loop below that holds both. So every edge
 * is followed once, also in irreducible code. */
struct loop_finder {
    const struct search_tree *tree;
    uint32_t *collapsed_into;
    LIST(struct edge) * deferred; /* at the common ancestor */
    LIST(uint32_t) * sources;     /* of the edges that count, at their collapsed target */
    uint32_t *waiting_for;        /* for each block: the edges that must be placed before it */
    LIST(uint32_t) * releases;    /* for each block: those that wait for it */
};

static uint32_t find_root(uint32_t *parents, uint32_t node)
{
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

static void defer_edges(struct builder *builder, struct loop_finder *finder)
{
    const struct search_tree *tree = finder->tree;
    uint32_t *open_ancestor = new_array(builder, 0);
    for (uint32_t node = 0; node < tree->count; node++) {
        open_ancestor[node] = node;
        for (uint32_t done = node - 1; node && done != tree->parent[node]; done = tree->parent[done])
            open_ancestor[done] = tree->parent[done];
        LIST_FOR_EACH (next, &builder->blocks[tree->block[node]].successors) {
            uint32_t to = tree->number[*next];
            if (is_ancestor(tree, to, node))
                continue;
            uint32_t common = to > node ? node : find_root(open_ancestor, to);
            ARENA_PUSH(&builder->scratch, &finder->deferred[common], (struct edge){node, to});
        }
    }
}

static void collect_loop(struct builder *builder, struct loop_finder *finder, uint32_t header)
{
    const struct search_tree *tree = finder->tree;
    uint32_t header_block = tree->block[header];
    LIST(uint32_t) work = {0};
    LIST_FOR_EACH (source, &builder->blocks[header_block].predecessors)
        if (is_ancestor(tree, header, tree->number[*source]))
            LIST_PUSH(&work, tree->number[*source]);
    if (work.count)
        builder->blocks[header_block].loop = header_block;
    while (work.count) {
        uint32_t member = find_root(finder->collapsed_into, LIST_POP(&work));
        if (member == header)
            continue;
        finder->collapsed_into[member] = header;
        struct cfg_block *block = &builder->blocks[tree->block[member]];
        *(block->loop == NO_BLOCK ? &block->loop : &block->outer_loop) = header_block;
        LIST_FOR_EACH (source, &finder->sources[member])
            LIST_PUSH(&work, *source);
    }
    LIST_FREE(&work);
}

static void find_loops(struct builder *builder, struct loop_finder *finder)
{
    const struct search_tree *tree = finder->tree;
    defer_edges(builder, finder);
    for (uint32_t node = tree->count; node-- > 0;) {
        finder->collapsed_into[node] = node;
        LIST_FOR_EACH (edge, &finder->deferred[node]) {
            /* An edge into the side of a loop holds back the whole loop. */
            uint32_t target = find_root(finder->collapsed_into, edge->to);
            ARENA_PUSH(&builder->scratch, &finder->sources[target], edge->from);
            ARENA_PUSH(&builder->scratch, &finder->releases[tree->block[edge->from]], tree->block[target]);
            finder->waiting_for[tree->block[target]]++;
        }
        collect_loop(builder, finder, node);
    }
}

/* ---- Order ---- */

/* The least block is on top. */
struct block_heap {
    LIST(uint32_t) blocks;
};

static void heap_push(struct block_heap *heap, struct arena *arena, uint32_t block)
{
    ARENA_PUSH(arena, &heap->blocks, block);
    uint32_t *items = heap->blocks.items, at = heap->blocks.count - 1;
    for (; at && items[(at - 1) / 2] > block; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = block;
}

static uint32_t heap_pop(struct block_heap *heap)
{
    uint32_t *items = heap->blocks.items, least = items[0], moved = LIST_POP(&heap->blocks), at = 0;
    for (uint32_t child = 1; child < heap->blocks.count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->blocks.count && items[child + 1] < items[child];
        if (moved < items[child])
            break;
        items[at] = items[child];
    }
    items[at] = moved;
    return least;
}

static void place(struct builder *builder, uint32_t block)
{
    builder->blocks[block].rank = builder->cfg->order.count;
    ARENA_PUSH(builder->arena, &builder->cfg->order, block);
}

/* A topological order that finishes a loop once it has begun it. Each loop has a heap of blocks that are
 * ready; the exit, which is in no loop, lends its heap to the code outside all loops. */
static void order_blocks(struct builder *builder, const struct loop_finder *finder)
{
    uint32_t exit = builder->cfg->exit, open_loop = NO_BLOCK;
    struct block_heap *ready = ARENA_ARRAY(&builder->scratch, struct block_heap, builder->count);
    if (exit != 0)
        heap_push(&ready[exit], &builder->scratch, 0);
    while (open_loop != NO_BLOCK || ready[exit].blocks.count) {
        struct block_heap *heap = &ready[MIN(open_loop, exit)];
        if (!heap->blocks.count) {
            builder->blocks[open_loop].loop_end_rank = builder->cfg->order.count;
            open_loop = builder->blocks[open_loop].outer_loop;
            continue;
        }
        uint32_t block = heap_pop(heap);
        place(builder, block);
        open_loop = builder->blocks[block].loop;
        LIST_FOR_EACH (next, &finder->releases[block]) {
            const struct cfg_block *released = &builder->blocks[*next];
            uint32_t around = released->loop == *next ? released->outer_loop : released->loop;
            if (--finder->waiting_for[*next] == 0 && *next != exit)
                heap_push(&ready[MIN(around, exit)], &builder->scratch, *next);
        }
    }
    place(builder, exit);
}

struct cfg *cfg_build(const struct function *function, struct arena *arena)
{
    struct builder builder = {.cfg = ARENA_NEW(arena, struct cfg), .arena = arena};
    split_into_blocks(&builder, function);
    add_successors(&builder, function);
    struct search_tree tree = search(&builder, 0, FORWARD);
    add_predecessors(&builder, &tree);
    set_dominators(&builder, &tree);
    number_dominator_tree(&builder, &tree);

    struct loop_finder finder = {
        .tree = &tree,
        .collapsed_into = new_array(&builder, 0),
        .deferred = arena_alloc(&builder.scratch, builder.count * sizeof *finder.deferred),
        .sources = arena_alloc(&builder.scratch, builder.count * sizeof *finder.sources),
        .waiting_for = new_array(&builder, 0),
        .releases = arena_alloc(&builder.scratch, builder.count * sizeof *finder.releases),
    };
    find_loops(&builder, &finder);
    order_blocks(&builder, &finder);
    arena_free(&builder.scratch);
    return builder.cfg;
}

bool cfg_loop_contains(const struct cfg *cfg, uint32_t header, uint32_t block)
{
    if (header == NO_BLOCK)
        return false;
    const struct cfg_block *first = &cfg->blocks.items[header];
    uint32_t rank = cfg->blocks.items[block].rank;
    return first->rank <= rank && rank < first->loop_end_rank;
}

bool cfg_dominates(const struct cfg *cfg, uint32_t above, uint32_t block)
{
    const struct cfg_block *top = &cfg->blocks.items[above], *below = &cfg->blocks.items[block];
    return block == above || (below->is_reachable && below->tree_first - top->tree_first < top->tree_size);
}

bool cfg_post_dominates(const struct cfg *cfg, uint32_t below, uint32_t block)
{
    while (block != below && block != cfg->exit)
        block = cfg->blocks.items[block].post_dominator;
    return block == below;
}
