/* Replaces each node that stands for a sequence (sequences.def) by the sequence's parts. */
#include <ctype.h>

#include "sim/load/timed/passes.h"

struct expansion {
    struct code *code;
    const struct node *whole;
    struct value *named[128]; /* by letter */
};

static unsigned words_of_letter(char letter)
{
    return letter == 'p' || letter == 'q' ? 0 : isupper((unsigned char)letter) ? 2 : 1;
}

static void read_inputs(struct expansion *e, struct node *node, const char *letters)
{
    for (; *letters; letters++) {
        if (*letters == '@')
            node->guard = e->named[(int)*++letters];
        else if (*letters == '&')
            node->half = e->named[(int)*++letters];
        else if (*letters == '#')
            node_add_source(node, value_constant(e->code, VALUE_IMMEDIATE, 1, 1));
        else if (e->named[(int)*letters])
            node_add_source(node, e->named[(int)*letters]);
    }
}

static void write_result(struct expansion *e, struct node *node, char letter)
{
    const struct node *whole = e->whole;
    if (letter == 'd' && whole->dest_count) {
        node->dests[node->dest_count++] = whole->dests[0];
        node->dests[0]->def = node;
        node->kept = whole->kept;
    } else {
        node_define(e->code, node, words_of_letter(letter));
    }
    e->named[(int)letter] = node->dests[0];
}

static struct node *expand_part(struct expansion *e, const struct sequence_part *part)
{
    const struct node *whole = e->whole;
    struct node *node = node_create(e->code, part->opcode, whole);
    /* The first parts of a division depend on the divisor alone, and serve its remainder too. Likewise
     * atomics share the choice of a leader. */
    bool is_subroutine = machine_infos[whole->opcode].sequence->opcode == M_CALL;
    bool divides = machine_infos[whole->opcode].class == OPERATION_SFU && !is_subroutine;
    bool elects = machine_infos[whole->opcode].class == OPERATION_ATOMIC;
    uint64_t shape = hash_bytes(part->operands, strlen(part->operands));
    node->variant =
        divides || elects ? shape : split_mix(whole->variant + whole->negated) + shape + whole->opcode;
    if (is_subroutine)
        node->variant += whole->op;
    if (machine_infos[part->opcode].class == OPERATION_BRANCH && !elects)
        node->flags = OPERATION_JUMPS;
    node->is_invariant = divides && !whole->guard;
    node->is_sequence_part = true;
    if (part->opcode == M_ATOM) {
        node->flags =
            whole->flags | (whole->opcode == M_ATOM_BY_RETRY ? OPERATION_RETRIES : OPERATION_AGGREGATED);
        node->access = whole->access;
    }
    read_inputs(e, node, strchr(part->operands, '=') + 1);
    if (part->operands[0] != '=')
        write_result(e, node, part->operands[0]);
    return node;
}

/* An integer atomic on one address for the whole warp is done by one lane. */
static void aggregate_atomic(const struct code *code, struct node *node)
{
    const struct instruction *instruction = node_instruction(code, node);
    enum combiner combiner = instruction->combiner;
    if (!code->target.has_warp_reduction || node->source_count != 2 || node->sources[0]->is_varying ||
        type_is_float(instruction->types[0]) || combiner > COMBINE_MAX)
        return;
    bool adds_constant = combiner == COMBINE_ADD && !node->sources[1]->is_varying;
    if (!node->dest_count && (adds_constant || type_bytes(instruction->types[0]) == 4))
        node->opcode = M_RED_BY_LEADER;
    else if (adds_constant)
        node->opcode = M_ATOM_BY_LEADER;
}

static void expand_node(struct code *code, struct node *node, node_list *nodes)
{
    if (node->opcode == M_ATOM && !node->is_sequence_part)
        aggregate_atomic(code, node);
    const struct sequence_part *part = machine_infos[node->opcode].sequence;
    if (!part) {
        ARENA_PUSH(&code->arena, nodes, node);
        return;
    }
    struct expansion e = {.code = code, .whole = node};
    for (unsigned i = 0; i < MIN(node->source_count, 3); i++)
        e.named['a' + i] = node->sources[i];
    for (; part->operands; part++)
        ARENA_PUSH(&code->arena, nodes, expand_part(&e, part));
}

void timed_expand_sequences(struct code *code)
{
    FOR_EACH_BLOCK (block, code) {
        node_list nodes = {0};
        ARENA_RESERVE(&code->arena, &nodes, block_instruction_count(block));
        FOR_EACH_NODE (node, &block->nodes)
            expand_node(code, node, &nodes);
        block->nodes = nodes;
    }
}
