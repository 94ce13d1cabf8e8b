/* What ptxas can tell about two addresses: their spaces, and their distance if they share a base register. */
#include "sim/load/timed/passes.h"

static int64_t bytes_of(const struct code *code, const struct node *node)
{
    if (node->flags & (OPERATION_MERGED_2 | OPERATION_MERGED_4))
        return node->flags & OPERATION_MERGED_2 ? 8 : 16;
    const struct instruction *instruction = node_instruction(code, node);
    return (int64_t)type_bytes(instruction->types[0]) * instruction->vector_count;
}

static bool is_plain_access(const struct node *node)
{
    return (node->opcode == M_LOAD || node->opcode == M_STORE) && (node->flags & OPERATION_ACCESSES) &&
           !(node->flags & OPERATION_EXECUTES) && node->source_count;
}

static bool reads_constant_data(const struct code *code, const struct node *node)
{
    const struct instruction *instruction = node_instruction(code, node);
    return node->opcode == M_TEX ||
           (is_plain_access(node) && ((instruction->flags & FLAG_NC) || instruction->space == SPACE_CONST));
}

bool may_alias(const struct code *code, const struct node *a, const struct node *b)
{
    if ((a->flags | b->flags) & OPERATION_SPILL)
        return (a->flags & b->flags & OPERATION_SPILL) && a->access == b->access;
    if (reads_constant_data(code, a) || reads_constant_data(code, b))
        return false;
    if (!is_plain_access(a) || !is_plain_access(b))
        return true;
    enum space a_space = node_instruction(code, a)->space, b_space = node_instruction(code, b)->space;
    if (a_space != b_space)
        return a_space == SPACE_GENERIC || b_space == SPACE_GENERIC;
    if (!values_equal(a->sources[0], b->sources[0]))
        return true;
    uint64_t distance = (uint64_t)b->offset - (uint64_t)a->offset;
    return distance < (uint64_t)bytes_of(code, a) || -distance < (uint64_t)bytes_of(code, b);
}
