/* Writes scheduled blocks as operations, and cuts each into regions around the runs that execute at issue. */
#include "sim/load/timed/passes.h"
#include "sim/load/timed/writer.h"

enum { REUSE_SLOTS = 3, NO_REGISTER = UINT16_MAX };

struct emitter {
    struct code *code;
    const struct location *locations;
    struct timed_form *form;
    const struct block *block;
    uint32_t code_order;
    uint32_t integer_load, multiplier_load; /* cycles of work given to each unit in this block */
    uint16_t cached[REUSE_SLOTS];           /* the operands of the operation before */
};

/* ptxas sends simple adds and moves to whichever of the two integer units is less busy. */
static enum operation_class choose_class(struct emitter *e, const struct node *node)
{
    enum operation_class class = machine_infos[node->opcode].class;
    if (node->is_scalar && class != OPERATION_SPECIAL)
        return OPERATION_UNIFORM;
    if (node_has(node, EITHER_UNIT) && e->code->target.has_three_input_logic &&
        (node->source_count < 3 || node->opcode == M_IADD_X)) {
        class = e->multiplier_load < e->integer_load ? OPERATION_MULTIPLY : OPERATION_INTEGER;
        *(class == OPERATION_MULTIPLY ? &e->multiplier_load : &e->integer_load) += 2;
    }
    return class;
}

static void count_fixed_loads(struct emitter *e)
{
    e->integer_load = e->multiplier_load = 0;
    FOR_EACH_NODE (node, &e->block->nodes) {
        enum operation_class class = machine_infos[node->opcode].class;
        if (node->is_scalar || (node_has(node, EITHER_UNIT) && node->source_count < 3))
            continue;
        e->integer_load += class == OPERATION_INTEGER || class == OPERATION_COMPARE ? 2 : 0;
        e->multiplier_load += class == OPERATION_MULTIPLY_WIDE ? 4
                              : class == OPERATION_MULTIPLY    ? 2
                                                               : class == OPERATION_FP32;
    }
}

static void add_bank_reads(struct emitter *e, const struct node *node, struct operation *operation)
{
    bool can_reuse = e->code->target.has_operand_reuse && operation->class <= OPERATION_FP64;
    for (unsigned i = 0; i < MAX(node->source_count, REUSE_SLOTS); i++) {
        unsigned registers = i < node->source_count ? value_registers(node->sources[i]) : 0;
        unsigned number = registers ? e->locations[node->sources[i]->id].number : NO_REGISTER;
        bool is_reused = can_reuse && i < REUSE_SLOTS && e->cached[i] == number;
        if (i < REUSE_SLOTS)
            e->cached[i] = (uint16_t)(can_reuse ? number : NO_REGISTER);
        for (unsigned k = 0; k < (node_has(node, READS_PAIRS) ? registers : MIN(registers, 1)) && !is_reused;
             k++)
            operation_add_bank_read(operation, number + k);
    }
    for (unsigned i = 0; i < REUSE_SLOTS && node->dest_count; i++)
        if (value_registers(node->dests[0]) && e->cached[i] == e->locations[node->dests[0]->id].number)
            e->cached[i] = NO_REGISTER;
}

static void add_scoreboard_entries(const struct emitter *e, struct node *node, struct operation *operation)
{
    if (node->guard && !value_is_constant(node->guard))
        operation->guard = e->locations[node->guard->id].scoreboard;
    for (unsigned i = 0; i < LOAD_COUNTERS; i++)
        if (node->awaited_counters >> i & 1)
            operation_add_read(operation, FIRST_COUNTER_ENTRY + i);
    FOR_EACH_INPUT (input, node) {
        bool is_counted = (*input)->def && (*input)->def->counter_entry;
        if (node_waits_for(node, input) && !value_is_constant(*input) && !is_counted)
            operation_add_read(operation, e->locations[(*input)->id].scoreboard);
    }
    for (unsigned i = 0; i < node->dest_count; i++)
        operation_add_write(operation, node->counter_entry ? node->counter_entry
                                                           : e->locations[node->dests[i]->id].scoreboard);
}

/* A node that was moved here from another region's steps serves the region's first certain step. */
static uint32_t step_in_region(const struct emitter *e, const struct node *node, uint32_t first, uint32_t end)
{
    if (node->step >= first && node->step < end &&
        (node->guard || (node->flags & OPERATION_ACCESSES) || !e->block->steps.items[node->step].is_optional))
        return node->step - first;
    for (uint32_t step = first; step < end; step++)
        if (!e->block->steps.items[step].is_optional)
            return step - first;
    return 0;
}

static void emit_region(struct emitter *e, uint32_t first_node, uint32_t end_node, uint32_t first_step,
                        uint32_t end_step)
{
    struct timed_form *form = e->form;
    const struct block *block = e->block;
    timed_form_add_region(form, &block->steps.items[first_step], end_step - first_step, e->code_order);
    LIST_LAST(&form->regions).trips = block->trips;
    for (uint32_t i = first_node; i < end_node; i++) {
        struct node *node = block->nodes.items[i];
        struct operation *operation = timed_form_add_operation(form, node->opcode, node->op);
        operation->result_words = node->dest_count ? node->dests[0]->words : 0;
        operation->class = (uint8_t)choose_class(e, node);
        operation->flags = node->flags;
        operation->step = (uint8_t)step_in_region(e, node, first_step, end_step);
        operation->access = node->access;
        add_scoreboard_entries(e, node, operation);
        add_bank_reads(e, node, operation);
    }
}

static bool communicates(const struct emitter *e, uint32_t step)
{
    return code_run(e->code, e->block->steps.items[step].run)->flags & RUN_COMMUNICATES;
}

static uint32_t next_executing_node(const struct block *block, uint32_t from)
{
    while (from < block->nodes.count && !(block->nodes.items[from]->flags & OPERATION_EXECUTES))
        from++;
    return from;
}

/* Nodes beside one that executes at issue go to the neighbouring region, if there is one. */
static void emit_block(struct emitter *e)
{
    const struct block *block = e->block;
    uint32_t node = 0, step_count = block->steps.count;
    count_fixed_loads(e);
    for (uint32_t step = 0, end_step; step < step_count; step = end_step) {
        uint32_t end_node = next_executing_node(block, node);
        end_step = step + 1;
        if (communicates(e, step))
            end_node++;
        else
            while (end_step < step_count && !communicates(e, end_step))
                end_step++;
        if (end_step == step_count)
            end_node = block->nodes.count;
        emit_region(e, node, end_node, step, end_step);
        node = end_node;
    }
}

void timed_emit_regions(struct code *code, const struct location *locations, struct timed_form *form)
{
    struct emitter e = {.code = code, .locations = locations, .form = form};
    FOR_EACH_BLOCK (block, code) {
        e.block = block;
        emit_block(&e);
        e.code_order += block->trips == 1 && block->nodes.count;
    }
}
