/* Making values and nodes, and small questions about blocks. */
#include "sim/load/timed/code.h"

struct value *value_create(struct code *code, enum value_kind kind, unsigned words)
{
    struct value *value = ARENA_NEW(&code->arena, struct value);
    value->kind = kind;
    value->id = code->values.count;
    value->words = (uint8_t)words;
    ARENA_PUSH(&code->arena, &code->values, value);
    return value;
}

struct value *value_constant(struct code *code, enum value_kind kind, int64_t number, unsigned words)
{
    struct value *value = value_create(code, kind, words);
    value->number = number;
    return value;
}

struct node *node_create(struct code *code, enum machine_opcode opcode, const struct node *model)
{
    struct node *node = ARENA_NEW(&code->arena, struct node);
    node->opcode = opcode;
    node->guard = model->guard;
    node->op = model->op;
    node->step = model->step;
    node->block = model->block;
    return node;
}

struct value *node_define(struct code *code, struct node *node, unsigned words)
{
    struct value *value = value_create(code, VALUE_COMPUTED, words);
    value->def = node;
    node->dests[node->dest_count++] = value;
    return value;
}

struct node *node_create_move(struct code *code, struct value *source, const struct node *model)
{
    struct node *move = node_create(code,
                                    source->words == 2 ? M_MOV_64
                                    : source->words    ? M_MOV
                                                       : M_PLOP,
                                    model);
    node_add_source(move, source);
    node_define(code, move, source->words)->is_varying = source->is_varying;
    return move;
}

struct node block_end_model(const struct code *code, struct block *block)
{
    const struct run *run = code_run(code, block_last_run(block));
    uint32_t end = MIN(run->first_op + run->op_count, code->program->ops.count);
    return (struct node){.op = end ? end - 1 : 0, .step = block->steps.count - 1, .block = block};
}

struct node *block_branch(const struct code *code, const struct block *block)
{
    if (!block->nodes.count)
        return NULL;
    struct node *last = LIST_LAST(&block->nodes);
    bool ends_run = code_run(code, block_last_run(block))->end != END_NEXT || last->opcode == M_EXIT;
    return ends_run && machine_infos[last->opcode].class == OPERATION_BRANCH && !last->is_sequence_part
               ? last
               : NULL;
}

void block_append(struct code *code, struct block *block, struct node *node)
{
    struct node *branch = block_branch(code, block);
    node->block = block;
    if (branch)
        LIST_LAST(&block->nodes) = node;
    ARENA_PUSH(&code->arena, &block->nodes, branch ? branch : node);
}

uint32_t block_deciding_run(const struct block *block)
{
    uint32_t step = block->steps.count - 1;
    while (step && block->steps.items[step].is_optional)
        step--;
    return block->steps.items[step].run;
}

bool node_loads_globally(const struct code *code, const struct node *node)
{
    if (!node_has(node, READS_MEMORY) || (node->flags & OPERATION_SPILL))
        return false;
    enum space space = node_instruction(code, node)->space;
    return space != SPACE_SHARED && space != SPACE_CONST;
}

bool block_loads_globally(const struct code *code, const struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes)
        if (node_loads_globally(code, node))
            return true;
    return false;
}

uint32_t block_instruction_count(const struct block *block)
{
    uint32_t count = 0;
    FOR_EACH_NODE (node, &block->nodes)
        count += machine_instruction_count(node->opcode);
    return count;
}

void timed_count_uses(struct code *code)
{
    LIST_FOR_EACH (value, &code->values)
        (*value)->uses = 0;
    FOR_EACH_BLOCK (block, code) {
        FOR_EACH_NODE (node, &block->nodes)
            FOR_EACH_INPUT (input, node)
                (*input)->uses++;
        LIST_FOR_EACH (assignment, &block->assignments)
            assignment->value->uses++;
    }
}

bool nodes_compute_the_same(const struct node *a, const struct node *b)
{
    if (a->opcode != b->opcode || a->variant != b->variant || a->negated != b->negated ||
        a->source_count != b->source_count || a->dest_count != b->dest_count || a->half != b->half)
        return false;
    for (unsigned i = 0; i < a->source_count; i++)
        if (!values_equal(a->sources[i], b->sources[i]))
            return false;
    return true;
}
