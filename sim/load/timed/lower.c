/* From PTX instructions to nodes. Registers become values, parameters become constants, and each run is a
 * block. */
#include "sim/load/timed/passes.h"

struct register_state {
    uint32_t defs, last_def_run;
    bool crosses_runs;
    struct value *variable;
    struct value *current; /* of a variable: only within `last_def_run` */
};

struct lowering {
    struct code *code;
    const struct function *function;
    struct register_state *registers;
    struct block *block;
    uint32_t run;
    LIST(uint32_t) assigned; /* the variables that this run has written */
};

static unsigned type_words(enum ptx_type type)
{
    return type == TYPE_PRED ? 0 : type_infos[type].bits == 64 ? 2 : 1;
}

static void note_read(struct lowering *l, const struct operand *operand, uint32_t run)
{
    if (operand->kind != OPERAND_REGISTER)
        return;
    struct register_state *state = &l->registers[operand->reg];
    /* A read that comes first sees what a loop or a caller left, which counts as another definition. */
    if (!state->defs) {
        state->defs = 1;
        state->last_def_run = NO_RUN;
    }
    state->crosses_runs |= state->last_def_run != run;
}

static void note_instruction(struct lowering *l, const struct instruction *instruction, uint32_t run)
{
    note_read(l, &instruction->guard, run);
    for (uint32_t i = instruction->dest_count; i < instruction->operand_count; i++)
        note_read(l, &instruction->operands[i], run);
    for (uint32_t i = 0; i < instruction->dest_count; i++) {
        const struct operand *dest = &instruction->operands[i];
        if (dest->kind != OPERAND_REGISTER)
            continue;
        struct register_state *state = &l->registers[dest->reg];
        if (instruction->guard.kind != OPERAND_NONE && state->defs)
            note_read(l, dest, run);
        state->defs++;
        state->last_def_run = run;
    }
}

static void find_variables(struct lowering *l, const struct routine *routine)
{
    for (uint32_t index = routine->first_run; index < routine->first_run + routine->run_count; index++) {
        const struct run *run = code_run(l->code, index);
        for (uint32_t op = run->first_op; op < run->first_op + run->op_count; op++)
            note_instruction(l, l->code->program->ops.items[op].instruction, index);
    }
    for (uint32_t reg = 0; reg < l->function->registers.count; reg++) {
        struct register_state *state = &l->registers[reg];
        if (state->crosses_runs && (state->defs > 1 || state->last_def_run == NO_RUN)) {
            state->variable =
                value_create(l->code, VALUE_VARIABLE, type_words(l->function->registers.items[reg].type));
            state->variable->is_varying = state->last_def_run == NO_RUN;
        }
        state->last_def_run = NO_RUN;
    }
}

static struct value *read_register(const struct lowering *l, uint32_t reg)
{
    const struct register_state *state = &l->registers[reg];
    return state->variable && state->last_def_run != l->run ? state->variable : state->current;
}

static void write_register(struct lowering *l, const struct operand *dest, struct value *value)
{
    if (dest->kind != OPERAND_REGISTER)
        return;
    struct register_state *state = &l->registers[dest->reg];
    if (state->variable && state->last_def_run != l->run)
        ARENA_PUSH(&l->code->arena, &l->assigned, dest->reg);
    state->last_def_run = l->run;
    state->current = value;
}

static struct value *parameter_at(struct code *code, const struct operand *address, int64_t extra,
                                  unsigned words)
{
    uint64_t place = ((uint64_t)address->variable->id + 1) << 32;
    return value_constant(code, VALUE_PARAMETER, (int64_t)(place + (uint64_t)address->offset) + extra, words);
}

static struct value *read_special(struct lowering *l, enum special_register special, const struct node *user)
{
    bool is_block_size = special >= SPECIAL_NTID_X && special <= SPECIAL_NTID_Z;
    bool is_grid_size = special >= SPECIAL_NCTAID_X && special <= SPECIAL_NCTAID_Z;
    if (is_block_size || is_grid_size || special >= SPECIAL_DYNAMIC_SMEM_SIZE)
        return value_constant(l->code, VALUE_PARAMETER, special, 1);
    struct node *node = node_create(l->code, M_S2R, user);
    node->guard = NULL;
    node->variant = special;
    ARENA_PUSH(&l->code->arena, &l->block->nodes, node);
    struct value *value = node_define(l->code, node, 1);
    value->is_varying =
        special <= SPECIAL_TID_Z || special == SPECIAL_LANEID || special >= SPECIAL_LANEMASK_EQ;
    return value;
}

static struct value *read_address(struct lowering *l, const struct operand *operand)
{
    const struct variable *variable = operand->variable;
    if (variable->space == SPACE_SHARED)
        return value_constant(l->code, VALUE_SHARED_ADDRESS, variable->id, 1);
    if (variable->space == SPACE_GLOBAL)
        return value_constant(l->code, VALUE_PARAMETER, -1 - (int64_t)variable->id, 2);
    /* Local and constant addresses are small offsets; these stand-ins only keep variables apart. */
    return value_constant(l->code, VALUE_IMMEDIATE, (int64_t)(variable->id % 128) << 16, 1);
}

/* NULL for an operand that holds no data. */
static struct value *read_operand(struct lowering *l, const struct operand *operand, const struct node *user)
{
    unsigned words = type_words(operand->type);
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return read_register(l, operand->reg);
    case OPERAND_IMMEDIATE:
        return value_constant(l->code, VALUE_IMMEDIATE,
                              words == 2 ? (int64_t)operand->bits : (int32_t)operand->bits, words);
    case OPERAND_SPECIAL:
        return user->opcode == M_CS2R ? NULL : read_special(l, operand->special, user);
    case OPERAND_VARIABLE:
        return operand->variable->space == SPACE_PARAM && user->opcode == M_ARGUMENT
                   ? NULL
                   : read_address(l, operand);
    case OPERAND_FUNCTION:
        return value_constant(l->code, VALUE_IMMEDIATE, operand->function->index, 1);
    default:
        return NULL;
    }
}

static uint64_t variant_of(const struct instruction *instruction)
{
    uint64_t variant = instruction->opcode;
    const uint32_t parts[] = {instruction->types[0],   instruction->types[1], instruction->rounding,
                              instruction->comparison, instruction->combiner, instruction->mode,
                              instruction->flags};
    for (unsigned i = 0; i < COUNT_OF(parts); i++)
        variant = variant * 1000003 + parts[i];
    return variant;
}

/* A load from a fixed place in the parameters or in constant memory is an operand, not an instruction. */
static bool lower_constant_load(struct lowering *l, const struct op *op, const struct node *node)
{
    const struct instruction *instruction = op->instruction;
    if (instruction->opcode != OP_LD || node->guard || (node->flags & OPERATION_EXECUTES))
        return false;
    const struct operand *address = &instruction->operands[instruction->dest_count];
    if (address->kind != OPERAND_VARIABLE || (node->opcode != M_LDC && instruction->space != SPACE_CONST))
        return false;
    enum ptx_type type = instruction->types[0];
    for (uint32_t i = 0; i < instruction->dest_count; i++)
        write_register(l, &instruction->operands[i],
                       parameter_at(l->code, address, (int64_t)i * type_bytes(type), type_words(type)));
    return true;
}

static void lower_sources(struct lowering *l, const struct instruction *instruction, struct node *node)
{
    uint32_t end = instruction->operand_count - ((instruction->flags & FLAG_SYNC) != 0);
    for (uint32_t i = instruction->dest_count; i < end; i++) {
        const struct operand *operand = &instruction->operands[i];
        struct value *source = read_operand(l, operand, node);
        if (!source)
            continue;
        if (operand->is_address && !node->source_count)
            node->offset = operand->offset;
        node->variant += (uint64_t)operand->negated << i;
        node_add_source(node, source);
    }
    if (node->opcode == M_IADD || node->opcode == M_ADD_64) {
        node->negated = instruction->opcode == OP_SUB ? 2 : instruction->opcode == OP_NEG;
        node->variant = 0;
    }
}

static void lower_dests(struct lowering *l, const struct instruction *instruction, struct node *node)
{
    /* The parts of an unpacked register, and the dests beyond what a node holds, are one value. */
    unsigned most = node->opcode == M_MOV || machine_infos[node->opcode].sequence ? 1 : MAX_NODE_DESTS;
    for (uint32_t i = 0; i < instruction->dest_count; i++) {
        const struct operand *dest = &instruction->operands[i];
        if (dest->kind != OPERAND_REGISTER)
            continue;
        if (node->guard && !node->dest_count)
            node->kept = read_register(l, dest->reg);
        if (node->dest_count < most)
            node_define(l->code, node, type_words(l->function->registers.items[dest->reg].type));
        write_register(l, dest, node->dests[node->dest_count - 1]);
    }
    if (node->opcode == M_MOV && instruction->dest_count > 1)
        node->opcode = M_UNPACK;
}

static void lower_op(struct lowering *l, uint32_t index, bool executes)
{
    struct code *code = l->code;
    const struct op *op = &code->program->ops.items[index];
    const struct instruction *instruction = op->instruction;
    struct node *node = node_create(code, timed_select_opcode(op, &code->target),
                                    &(struct node){.op = index, .block = l->block});
    node->guard = read_operand(l, &instruction->guard, node);
    node->variant = variant_of(instruction);
    node->flags = executes ? OPERATION_EXECUTES : 0;
    if (op->flags & OP_ACCESSES) {
        node->flags |= OPERATION_ACCESSES;
        node->access = l->block->steps.items[0].access_count++;
    }
    if (lower_constant_load(l, op, node))
        return;
    lower_sources(l, instruction, node);
    lower_dests(l, instruction, node);
    ARENA_PUSH(&code->arena, &l->block->nodes, node);
}

static void lower_run(struct lowering *l, uint32_t index)
{
    struct code *code = l->code;
    const struct run *run = code_run(code, index);
    l->run = index;
    l->block = code->runs[index].block = ARENA_NEW(&code->arena, struct block);
    l->block->loop = code->runs[index].loop;
    l->block->trips = 1;
    ARENA_PUSH(&code->arena, &code->blocks, l->block);
    ARENA_PUSH(&code->arena, &l->block->steps, (struct region_step){.run = index});
    ARENA_RESERVE(&code->arena, &l->block->nodes, run->op_count);

    /* As written, the passes only find the register count, which should be that of the compiled code. */
    bool executes = (run->flags & RUN_COMMUNICATES) && !code->program->options.as_written;
    for (uint32_t op = run->first_op; op < run->first_op + run->op_count; op++)
        lower_op(l, op, executes);

    LIST_FOR_EACH (reg, &l->assigned) {
        const struct register_state *state = &l->registers[*reg];
        ARENA_PUSH(&code->arena, &l->block->assignments,
                   (struct assignment){state->variable, state->current});
    }
    l->assigned.count = 0;
}

void timed_lower(struct code *code)
{
    LIST_FOR_EACH (each, &code->program->routines) {
        const struct routine *routine = *each;
        struct lowering l = {.code = code, .function = routine->function};
        l.registers = ARENA_ARRAY(&code->arena, struct register_state, l.function->registers.count);
        find_variables(&l, routine);
        for (uint32_t run = 0; run < routine->run_count; run++)
            lower_run(&l, routine->first_run + run);
    }
}
