/* Shared loads or stores of neighbouring words become one of 8 or 16 bytes, if the address is provably
 * aligned. ptxas lays out shared memory itself, so it knows where each variable starts. Constant loads merge
 * too. */
#include "sim/load/timed/passes.h"

enum { WIDEST_BYTES = 16, WIDEST_CONSTANT_BYTES = 8, ENOUGH_ZERO_BITS = 4, SEARCH_DISTANCE = 256 };

static unsigned zero_bits(const struct value *value)
{
    if (value->kind == VALUE_IMMEDIATE)
        return lowest_bit((uint64_t)value->number | 1U << ENOUGH_ZERO_BITS);
    return value->kind == VALUE_SHARED_ADDRESS ? ENOUGH_ZERO_BITS
           : value->kind == VALUE_PARAMETER    ? 0
                                               : value->zero_bits;
}

static unsigned least_zero_bits(const struct node *node, unsigned first, unsigned end)
{
    unsigned bits = ENOUGH_ZERO_BITS;
    for (unsigned i = first; i < MIN(end, node->source_count); i++)
        bits = MIN(bits, zero_bits(node->sources[i]));
    return bits;
}

static unsigned shifted_zero_bits(const struct node *node)
{
    const struct value *count = node->sources[1];
    return zero_bits(node->sources[0]) +
           (count->kind == VALUE_IMMEDIATE ? (unsigned)(count->number & 63) : 0);
}

static unsigned result_zero_bits(const struct code *code, const struct node *node)
{
    switch (node->opcode) {
    case M_MOV:
    case M_MOV_64:
    case M_SIGN_EXTEND:
    case M_IADD:
    case M_ADD_64:
        return least_zero_bits(node, 0, 3);
    case M_SEL:
        return least_zero_bits(node, 0, 2);
    case M_SHL:
    case M_SHL_64:
        return shifted_zero_bits(node);
    case M_LEA:
        return MIN(shifted_zero_bits(node), least_zero_bits(node, 2, 3));
    case M_IMUL:
    case M_IMAD:
    case M_IMUL_WIDE:
    case M_IMAD_WIDE:
        return MIN(zero_bits(node->sources[0]) + zero_bits(node->sources[1]), least_zero_bits(node, 2, 3));
    case M_LOP:
        if (node_instruction(code, node)->opcode == OP_AND && node->source_count == 2)
            return MAX(zero_bits(node->sources[0]), zero_bits(node->sources[1]));
        return least_zero_bits(node, 0, 3);
    default:
        return 0;
    }
}

/* Returns whether a variable's alignment fell. */
static bool find_alignments_in(const struct code *code, struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes) {
        unsigned bits =
            MIN(result_zero_bits(code, node), node->kept ? zero_bits(node->kept) : ENOUGH_ZERO_BITS);
        for (unsigned i = 0; i < node->dest_count; i++)
            node->dests[i]->zero_bits = (uint8_t)bits;
    }
    bool changed = false;
    LIST_FOR_EACH (assignment, &block->assignments) {
        if (zero_bits(assignment->value) < assignment->variable->zero_bits) {
            assignment->variable->zero_bits = (uint8_t)zero_bits(assignment->value);
            changed = true;
        }
    }
    return changed;
}

static void find_alignments(struct code *code)
{
    LIST_FOR_EACH (value, &code->values)
        (*value)->zero_bits = ENOUGH_ZERO_BITS;
    bool changed = true;
    for (unsigned sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
        changed = false;
        FOR_EACH_BLOCK (block, code)
            changed |= find_alignments_in(code, block);
    }
}

/* The bytes of a shared access that could be part of a wider one, or 0. */
static unsigned mergeable_bytes(const struct code *code, const struct node *node)
{
    if (!node || (node->opcode != M_LOAD && node->opcode != M_STORE) || node->flags != OPERATION_ACCESSES ||
        node->kept)
        return 0;
    const struct instruction *instruction = node_instruction(code, node);
    unsigned bytes = type_bytes(instruction->types[0]);
    if ((instruction->space != SPACE_SHARED && instruction->space != SPACE_CONST) || bytes < 4 ||
        (node->opcode == M_LOAD && node->dest_count != instruction->vector_count))
        return 0;
    return bytes * instruction->vector_count;
}

/* The accesses that together cover one aligned span, by their place in the block. */
struct group {
    uint32_t members[WIDEST_BYTES / 4], count, bytes;
};

static struct group find_group(const struct code *code, const struct block *block, uint32_t first,
                               unsigned span)
{
    const struct node *leader = block->nodes.items[first];
    struct group group = {0};
    unsigned covered = 0;
    for (uint32_t i = first; i < MIN(block->nodes.count, first + SEARCH_DISTANCE) && group.bytes < span;
         i++) {
        const struct node *node = block->nodes.items[i];
        if (!node || !node_has(node, HAS_EFFECT | READS_MEMORY))
            continue;
        unsigned bytes = mergeable_bytes(code, node);
        uint64_t place = (uint64_t)node->offset - ((uint64_t)leader->offset & -(uint64_t)span);
        if (bytes && node->opcode == leader->opcode && node->guard == leader->guard &&
            node_instruction(code, node)->space == node_instruction(code, leader)->space &&
            values_equal(node->sources[0], leader->sources[0]) && place < span && place + bytes <= span &&
            !(covered & ((1U << bytes) - 1) << place)) {
            covered |= ((1U << bytes) - 1) << place;
            group.members[group.count++] = i;
            group.bytes += bytes;
        } else if ((node->flags & OPERATION_EXECUTES) ||
                   ((node_has(node, HAS_EFFECT) || node_has(leader, HAS_EFFECT)) &&
                    may_alias(code, node, leader))) {
            break;
        }
    }
    return group;
}

/* Loads merge into the first of the group and stores into the last. */
static void merge(struct block *block, struct group group, unsigned span)
{
    struct node **nodes = block->nodes.items;
    bool loads = nodes[group.members[0]]->opcode == M_LOAD;
    struct node *merged = nodes[group.members[loads ? 0 : group.count - 1]];
    merged->flags |= span == WIDEST_BYTES ? OPERATION_MERGED_4 : OPERATION_MERGED_2;
    merged->offset &= -(int64_t)span;
    for (uint32_t i = 0; i < group.count; i++) {
        struct node *node = nodes[group.members[i]];
        if (node == merged)
            continue;
        for (unsigned k = 0; k < node->dest_count; k++) {
            node->dests[k]->def = merged;
            merged->dests[merged->dest_count++] = node->dests[k];
        }
        for (unsigned k = 1; k < node->source_count; k++)
            node_add_source(merged, node->sources[k]);
        nodes[group.members[i]] = NULL;
    }
}

static unsigned widest_span(const struct code *code, const struct node *node)
{
    unsigned widest =
        node_instruction(code, node)->space == SPACE_CONST ? WIDEST_CONSTANT_BYTES : WIDEST_BYTES;
    return MIN(widest, 1U << MIN(zero_bits(node->sources[0]), ENOUGH_ZERO_BITS));
}

static void merge_in_block(const struct code *code, struct block *block)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < block->nodes.count; i++) {
        struct node *node = block->nodes.items[i];
        unsigned bytes = mergeable_bytes(code, node);
        for (unsigned span = bytes ? widest_span(code, node) : 0; span > bytes; span /= 2) {
            struct group group = find_group(code, block, i, span);
            /* A load may fetch one word that nobody wants. */
            if (group.bytes == span || (node->opcode == M_LOAD && group.count == 3)) {
                merge(block, group, span);
                break;
            }
        }
        if (block->nodes.items[i])
            block->nodes.items[kept++] = node;
    }
    block->nodes.count = kept;
}

void timed_merge_shared_accesses(struct code *code)
{
    if (!code->target.has_wide_shared_accesses)
        return;
    find_alignments(code);
    FOR_EACH_BLOCK (block, code)
        merge_in_block(code, block);
}
