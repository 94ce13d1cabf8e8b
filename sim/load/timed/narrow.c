/* The machine does 64-bit integer work in halves, and ptxas drops a half that is zero or that nothing needs.
 * A value of one word that is read as 64 bits has a zero upper half. */
#include "sim/load/timed/passes.h"

static bool is_narrow(const struct value *value)
{
    return value->kind == VALUE_IMMEDIATE ? (uint64_t)value->number <= UINT32_MAX : value->words == 1;
}

static bool has_narrow_source(const struct node *node)
{
    for (unsigned i = 0; i < node->source_count; i++)
        if (is_narrow(node->sources[i]))
            return true;
    return false;
}

/* Logic with a zero upper half clears the other's or passes it on, and a long shift moves just one half. */
static void drop_zero_half(const struct code *code, struct node *node)
{
    const struct instruction *instruction = node_instruction(code, node);
    bool is_long_shift = node->source_count == 2 && node->sources[1]->kind == VALUE_IMMEDIATE &&
                         node->sources[1]->number >= 32;
    if (node->opcode == M_LOP_64 && node->source_count == 2 && has_narrow_source(node)) {
        node->opcode = M_LOP_LOW;
        if (instruction->opcode == OP_AND || (is_narrow(node->sources[0]) && is_narrow(node->sources[1]))) {
            node->opcode = M_LOP;
            node->dests[0]->words = 1;
        }
    } else if (node->opcode == M_SHR_64 && !type_is_signed(instruction->types[0]) &&
               (is_long_shift || is_narrow(node->sources[0]))) {
        node->opcode = is_long_shift && node->sources[1]->number == 32 ? M_UNPACK : M_SHR_PAIR;
        node->source_count -= node->opcode == M_UNPACK;
        node->dests[0]->words = 1;
    } else if (node->opcode == M_SHL_64 && is_long_shift) {
        node->opcode = M_SHL;
    }
}

/* What makes just the lower half of the node's result from lower halves, or the node's own opcode. */
static enum machine_opcode lower_half_opcode(const struct node *node)
{
    switch (node->opcode) {
    case M_ADD_64:
        return M_IADD;
    case M_IMUL_64:
    case M_IMUL_WIDE:
    case M_IMAD_WIDE:
        return node->source_count == 2 ? M_IMUL : M_IMAD;
    case M_SHL_64:
        return M_SHL;
    case M_LOP_64:
    case M_LOP_LOW:
        return M_LOP;
    case M_SEL_64:
        return M_SEL;
    case M_MOV:
    case M_MOV_64:
    case M_SIGN_EXTEND:
        return M_MOV;
    default:
        return node->opcode;
    }
}

static bool reads_upper_half(const struct code *code, const struct node *node, unsigned source)
{
    if (node->flags & OPERATION_ACCESSES) {
        enum space space = node_instruction(code, node)->space;
        return source || space <= SPACE_GLOBAL;
    }
    if (node->opcode == M_TRUNCATE || node->opcode == M_LOP)
        return false;
    bool can_narrow = node->opcode == M_MOV || lower_half_opcode(node) != node->opcode;
    return !can_narrow || !node->dest_count || node->dests[0]->needs_upper_half;
}

static bool demand(struct value *value)
{
    bool is_news = !value->needs_upper_half && value->kind == VALUE_VARIABLE;
    value->needs_upper_half = true;
    return is_news;
}

/* Returns whether a variable's upper half turned out to be needed. */
static bool find_demands_in(const struct code *code, const struct block *block)
{
    bool changed = false;
    LIST_FOR_EACH (assignment, &block->assignments)
        if (assignment->variable->needs_upper_half)
            changed |= demand(assignment->value);
    for (uint32_t i = block->nodes.count; i--;) {
        const struct node *node = block->nodes.items[i];
        for (unsigned source = 0; source < node->source_count; source++)
            if (reads_upper_half(code, node, source))
                changed |= demand(node->sources[source]);
        if (node->kept && node->dests[0]->needs_upper_half)
            changed |= demand(node->kept);
    }
    return changed;
}

static void drop_unneeded_half(struct node *node)
{
    if (node->dest_count != 1 || node->dests[0]->words != 2 || node->dests[0]->needs_upper_half)
        return;
    enum machine_opcode opcode = node->opcode == M_SHR_64 ? M_SHR_PAIR : lower_half_opcode(node);
    if (opcode != node->opcode || opcode == M_MOV) {
        node->opcode = opcode;
        node->dests[0]->words = 1;
    }
}

void timed_narrow(struct code *code)
{
    FOR_EACH_BLOCK (block, code)
        FOR_EACH_NODE (node, &block->nodes)
            if (node->dest_count == 1 && !node->kept)
                drop_zero_half(code, node);
    bool changed = true;
    for (unsigned sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
        changed = false;
        for (uint32_t i = code->blocks.count; i--;)
            changed |= find_demands_in(code, code->blocks.items[i]);
    }
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes)
            drop_unneeded_half(node);
        LIST_FOR_EACH (assignment, &block->assignments)
            if (!assignment->variable->needs_upper_half)
                assignment->variable->words = MIN(assignment->variable->words, 1);
    }
}
