/* Copy propagation, folding of constants and address offsets, and common subexpressions, in one walk. */
#include "sim/load/timed/passes.h"

/* What an instruction's address field holds. */
enum { OFFSET_LIMIT = 1 << 23 };

struct simplifier {
    struct code *code;
    struct node **table; /* pure nodes by what they compute; a newer one pushes out an older */
    uint32_t table_mask;
};

static bool is_immediate(const struct value *value)
{
    return value->kind == VALUE_IMMEDIATE;
}

static bool is_add(const struct node *node)
{
    return node->opcode == M_IADD || node->opcode == M_ADD_64;
}

static bool is_copy(const struct node *node)
{
    return (node->opcode == M_MOV || node->opcode == M_MOV_64) && node->source_count == 1 && node->dest_count;
}

/* A copy of a variable stays for the sake of other blocks, but its own block reads the variable. */
static struct value *resolve(struct value *value, const struct block *block)
{
    while (value->same)
        value = value->same;
    const struct node *def = value->def;
    return def && is_copy(def) && !def->kept && def->block == block && def->sources[0]->kind == VALUE_VARIABLE
               ? def->sources[0]
               : value;
}

/* If `value` is another plus a constant, returns the other and adds the constant to `offset`. */
static struct value *split_offset(const struct value *value, const struct node *user, int64_t *offset)
{
    const struct node *def = value->def;
    if (!def || !is_add(def) || def->kept || def->half || def->source_count != 2 || def->negated ||
        !is_immediate(def->sources[1]) || !value_reaches(def->sources[0], def, user))
        return NULL;
    *offset = (int64_t)((uint64_t)*offset + (uint64_t)def->sources[1]->number);
    return def->sources[0];
}

static void fold_address(struct node *node)
{
    int64_t offset = node->offset;
    struct value *base = split_offset(node->sources[0], node, &offset);
    if (base && offset > -OFFSET_LIMIT && offset < OFFSET_LIMIT) {
        node->sources[0] = base;
        node->offset = offset;
    }
}

static void become_copy(struct node *node, struct value *source)
{
    node->opcode = M_MOV;
    node->sources[0] = source;
    node->source_count = 1;
    node->negated = 0;
}

/* Leaves an add of a constant with the constant second and not negated. */
static void fold_add(struct code *code, struct node *node)
{
    if (node->source_count != 2)
        return;
    if (is_immediate(node->sources[0]) && !is_immediate(node->sources[1])) {
        struct value *constant = node->sources[0];
        node->sources[0] = node->sources[1];
        node->sources[1] = constant;
        node->negated = (uint8_t)(node->negated >> 1 | (node->negated & 1) << 1);
    }
    if (!is_immediate(node->sources[1]) || (node->negated & 1))
        return;
    uint64_t bits = (uint64_t)node->sources[1]->number;
    int64_t sum = (int64_t)(node->negated ? -bits : bits);
    struct value *base = node->sources[0], *inner = split_offset(base, node, &sum);
    unsigned words = node->dests[0]->words;
    if (inner)
        base = inner;
    if (is_immediate(base)) {
        become_copy(node, value_constant(code, VALUE_IMMEDIATE,
                                         (int64_t)((uint64_t)base->number + (uint64_t)sum), words));
    } else if (!sum) {
        become_copy(node, base);
    } else if (inner || node->negated) {
        node->sources[0] = base;
        node->sources[1] = value_constant(code, VALUE_IMMEDIATE, sum, words);
        node->negated = 0;
    }
}

static void fold_half(const struct code *code, struct node *node)
{
    const struct value *whole = node->sources[0];
    if (code->halves_are_free ||
        (node->opcode == M_TRUNCATE && (whole->words == 1 || value_is_constant(whole))))
        become_copy(node, node->sources[0]);
}

static void fold(struct code *code, struct node *node)
{
    if ((node->flags & OPERATION_ACCESSES) && node->source_count)
        fold_address(node);
    else if (!node->dest_count || node->half)
        return;
    else if (is_add(node))
        fold_add(code, node);
    else if (node->opcode == M_TRUNCATE || node->opcode == M_UNPACK)
        fold_half(code, node);
    else if (node->opcode == M_SIGN_EXTEND && is_immediate(node->sources[0]))
        become_copy(node, node->sources[0]);
    else if (node->opcode == M_PLOP && node->source_count == 1 && !node->kept &&
             node->sources[0]->kind == VALUE_COMPUTED)
        become_copy(node, node->sources[0]); /* any reader of a predicate can negate it */
}

static uint64_t hash_node(const struct node *node)
{
    uint64_t hash = node->variant * 31 + node->opcode;
    for (unsigned i = 0; i < node->source_count; i++) {
        const struct value *source = node->sources[i];
        hash = hash * 1000003 + (value_is_constant(source) ? (uint64_t)source->number : source->id);
    }
    return split_mix(hash);
}

static bool can_replace(const struct code *code, const struct node *earlier, const struct node *node)
{
    if (!nodes_compute_the_same(earlier, node) || (earlier->guard && earlier->guard != node->guard))
        return false;
    for (unsigned i = 0; i < node->source_count; i++)
        if (!value_reaches(node->sources[i], earlier, node))
            return false;
    if (earlier->block == node->block)
        return true;
    return !node_has(node, REMADE) && earlier->block->trips == 1 &&
           run_dominates(code, block_first_run(earlier->block), block_first_run(node->block));
}

/* Returns whether the node is still needed. */
static bool simplify_node(struct simplifier *s, struct node *node)
{
    FOR_EACH_INPUT (input, node)
        *input = resolve(*input, node->block);
    fold(s->code, node);
    if (!node_is_pure(node) || node->kept)
        return true;
    if (is_copy(node) && node->sources[0]->kind != VALUE_VARIABLE) {
        node->dests[0]->same = node->sources[0];
        return false;
    }
    struct node **entry = &s->table[hash_node(node) & s->table_mask];
    if (!*entry || !can_replace(s->code, *entry, node)) {
        *entry = node;
        return true;
    }
    for (unsigned i = 0; i < node->dest_count; i++)
        node->dests[i]->same = (*entry)->dests[i];
    return false;
}

static void simplify_block(struct simplifier *s, struct block *block)
{
    uint32_t kept = 0;
    FOR_EACH_NODE (node, &block->nodes)
        if (simplify_node(s, node))
            block->nodes.items[kept++] = node;
    block->nodes.count = kept;

    kept = 0;
    LIST_FOR_EACH (assignment, &block->assignments) {
        assignment->value = resolve(assignment->value, block);
        if (assignment->value != assignment->variable)
            block->assignments.items[kept++] = *assignment;
    }
    block->assignments.count = kept;
}

void timed_simplify(struct code *code)
{
    uint32_t size = 4U << highest_bit(code->values.count + 16);
    struct simplifier s = {code, alloc_zeroed(size, sizeof(struct node *)), size - 1};
    FOR_EACH_BLOCK (block, code)
        simplify_block(&s, block);
    free((void *)s.table);
}
