/* Dependences through values, through memory, and on barriers and branches. */
#include "sim/load/timed/dependences.h"

#include "sim/load/timed/passes.h"

/* A load is compared with this many of the stores before it, and stays behind the rest. */
enum { ALIAS_DISTANCE = 32 };
/* A guard is read at issue, long before other operands. */
enum { GUARD_CYCLES = 13 };

struct builder {
    const struct code *code;
    const struct block *block;
    struct arena *arena;
    struct vertex *vertices;
    node_list effects; /* since the last fence, and with it */
    node_list loads;   /* that no effect waits for yet */
    const struct node *fence, *wall;
    uint32_t after_wall; /* the place of the first node after it */
};

/* What the compiler assumes, which need not be what the machine does. */
static uint32_t assumed_latency(const struct code *code, const struct node *node)
{
    switch (machine_infos[node->opcode].class) {
    case OPERATION_LOAD:
        if (node->flags & OPERATION_SPILL)
            return 40;
        enum space space = node_instruction(code, node)->space;
        return space == SPACE_SHARED || space == SPACE_CONST ? 30 : 300;
    case OPERATION_ATOMIC:
    case OPERATION_TEXTURE:
        return 300;
    case OPERATION_SHUFFLE:
    case OPERATION_REDUCE:
    case OPERATION_SPECIAL:
    case OPERATION_PARAMETER:
        return 26;
    case OPERATION_SFU:
    case OPERATION_CONVERT:
    case OPERATION_CONVERT_64:
        return 18;
    case OPERATION_FP64:

        return 8;
    default:
        return 4;
    }
}

static uint32_t place_of(const struct builder *b, const struct node *node)
{
    return node->position - b->block->start - 1;
}

static void add_edge(struct builder *b, const struct node *from, const struct node *to,
                     uint32_t latency_cycles)
{
    if (!from || from->block != b->block || from->position >= to->position)
        return;
    struct vertex *vertex = &b->vertices[place_of(b, from)];
    struct edge *edge = ARENA_NEW(b->arena, struct edge);
    *edge = (struct edge){place_of(b, to), latency_cycles, vertex->edges};
    vertex->edges = edge;
    b->vertices[edge->to].waits_for++;
}

static void add_value_edges(struct builder *b, struct node *node)
{
    FOR_EACH_INPUT (input, node) {
        const struct node *def = (*input)->def;
        bool is_read = input != &node->half && node->opcode != M_ASSIGN;
        add_edge(b, def, node,
                 !def || !is_read        ? 0
                 : input == &node->guard ? GUARD_CYCLES
                                         : assumed_latency(b->code, def));
        /* If its readers come first, a variable's next value can be made in its register. */
        const struct value *next = (*input)->kind == VALUE_VARIABLE ? (*input)->partner : NULL;
        if (next && next->def && next->def->block == b->block)
            add_edge(b, node, next->def, 0);
    }
}

/* Nothing at all moves across the ends of a block, a clock read, or a branch inside a sequence. */
static bool is_wall(const struct node *node)
{
    enum operation_class class = machine_infos[node->opcode].class;
    bool sets_stack_pointer = node->opcode == M_LDC && !node->dest_count;
    return class == OPERATION_BRANCH || class == OPERATION_CLOCK || node->opcode == M_BSYNC ||
           sets_stack_pointer;
}

static void add_wall_edges(struct builder *b, const struct node *node)
{
    add_edge(b, b->wall, node, 0);
    if (!is_wall(node))
        return;
    for (uint32_t i = b->after_wall; i < place_of(b, node); i++)
        add_edge(b, b->block->nodes.items[i], node, 0);
    b->wall = node;
    b->after_wall = place_of(b, node) + 1;
}

static void add_load_edges(struct builder *b, struct node *load)
{
    add_edge(b, b->fence, load, 0);
    for (uint32_t i = b->effects.count; i--;) {
        if (b->effects.count - i == ALIAS_DISTANCE || may_alias(b->code, b->effects.items[i], load)) {
            add_edge(b, b->effects.items[i], load, 0);
            break;
        }
    }
    ARENA_PUSH(b->arena, &b->loads, load);
}

/* Effects keep their order. A node that executes at issue is a fence: the accesses on each side of it reach
 * the trail at different times. */
static void add_effect_edges(struct builder *b, struct node *node)
{
    bool is_fence = node->flags & OPERATION_EXECUTES;
    if (b->effects.count)
        add_edge(b, LIST_LAST(&b->effects), node, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < b->loads.count; i++) {
        struct node *load = b->loads.items[i];
        if (is_fence || b->loads.count - i >= ALIAS_DISTANCE || may_alias(b->code, load, node))
            add_edge(b, load, node, 0);
        else
            b->loads.items[kept++] = load;
    }
    b->loads.count = kept;
    if (is_fence) {
        b->fence = node;
        b->effects.count = 0;
    }
    ARENA_PUSH(b->arena, &b->effects, node);
}

static void find_heights(const struct builder *b)
{
    for (uint32_t i = b->block->nodes.count; i--;) {
        const struct node *node = b->block->nodes.items[i];
        struct vertex *vertex = &b->vertices[i];
        vertex->height_cycles = node->dest_count ? assumed_latency(b->code, node) : 1;
        vertex->feeds_load = node_has(node, READS_MEMORY);
        for (const struct edge *edge = vertex->edges; edge; edge = edge->next) {
            const struct vertex *later = &b->vertices[edge->to];
            vertex->height_cycles = MAX(vertex->height_cycles, edge->latency_cycles + later->height_cycles);
            vertex->feeds_load |= later->feeds_load && edge->latency_cycles;
        }
    }
}

struct vertex *timed_find_dependences(const struct code *code, const struct block *block, struct arena *arena)
{
    struct builder b = {.code = code, .block = block, .arena = arena};
    b.vertices = ARENA_ARRAY(arena, struct vertex, block->nodes.count);
    FOR_EACH_NODE (node, &block->nodes)
        if (node->opcode == M_ASSIGN)
            node->dests[0]->partner = node->sources[0];
    FOR_EACH_NODE (node, &block->nodes) {
        add_value_edges(&b, node);
        add_wall_edges(&b, node);
        if ((node_has(node, HAS_EFFECT) && !is_wall(node) && node->opcode != M_BSSY) ||
            (node->flags & OPERATION_EXECUTES))
            add_effect_edges(&b, node);
        else if (node_has(node, READS_MEMORY) || (node->flags & OPERATION_ACCESSES))
            add_load_edges(&b, node);
    }
    find_heights(&b);
    return b.vertices;
}
