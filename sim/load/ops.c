/* Turns each instruction into an op: operands become slots, and flags say what the op needs. */
#include "sim/load/loader.h"

enum { BARRIER_COUNT = 16 };

static bool is_ordered(const struct instruction *instruction)
{
    return instruction->order != ORDER_NONE && instruction->order != ORDER_WEAK;
}

static bool reads_clock(const struct instruction *instruction)
{
    for (uint32_t i = instruction->dest_count; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_SPECIAL &&
            special_is_clock(instruction->operands[i].special))
            return true;
    return false;
}

bool op_communicates(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_BAR:
    case OP_MEMBAR:
    case OP_ATOM:
    case OP_RED:
    case OP_CP_ASYNC_WAIT_GROUP:
    case OP_CP_ASYNC_WAIT_ALL:
    case OP_NANOSLEEP:
        return true;
    case OP_LD:
    case OP_ST:
        return is_ordered(op->instruction);
    case OP_CALL:
        return op->call->builtin != BUILTIN_NONE;
    default:
        return reads_clock(op->instruction);
    }
}

bool op_meets_lanes(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_SHFL:
    case OP_VOTE:
        return op->instruction->flags & FLAG_SYNC;
    case OP_MATCH:
    case OP_REDUX:
    case OP_ELECT:
    case OP_BAR_WARP_SYNC:
        return true;
    default:
        return false;
    }
}

static bool accesses_memory(const struct instruction *instruction)
{
    switch (instruction->opcode) {
    case OP_LD:
    case OP_ST:
        return instruction->space != SPACE_PARAM;
    case OP_LDU:
    case OP_ATOM:
    case OP_RED:
    case OP_CP_ASYNC:
    case OP_TEX:
    case OP_TLD4:
    case OP_SULD:
    case OP_SUST:
        return true;
    default:
        return false;
    }
}

static bool polls(const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    switch (instruction->opcode) {
    case OP_ATOM:
        return !(op->flags & OP_RESULT_UNUSED);
    case OP_LD:
        return is_ordered(instruction) || instruction->cache == CACHE_CV;
    case OP_MEMBAR:
    case OP_NANOSLEEP:
        return true;
    default:
        return reads_clock(instruction);
    }
}

uint64_t program_address(const struct program *program, const struct instruction *instruction,
                         const struct operand *operand)
{
    const struct allocation *allocation = program->image->allocations[operand->variable->id];
    uint64_t address = allocation ? allocation->address : program->addresses[operand->variable->id];
    if (!operand->is_address)
        return address + (uint64_t)operand->offset;
    bool needs_window = !allocation && instruction->space == SPACE_GENERIC;
    return address + (needs_window && program->image->module->address_bits == 64 ? GENERIC_WINDOW : 0);
}

static enum slot_class class_of_operand(const struct loader *loader, const struct op *op,
                                        const struct operand *operand)
{
    if (operand->kind == OPERAND_REGISTER)
        return slot_class_of(op->routine->function->registers.items[operand->reg].type);
    if (operand->is_address || operand->type == TYPE_NONE)
        return loader->module->address_bits == 64 ? SLOT_WIDE : SLOT_NARROW;
    return slot_class_of(operand->type);
}

static slot shared_register(struct loader *loader, slot *where, enum slot_class class)
{
    if (!*where)
        *where = extra_register(loader, class);
    return *where;
}

static slot variable_slot(struct loader *loader, struct op *op, const struct operand *operand,
                          enum slot_class class)
{
    const struct program *program = loader->program;
    const struct variable *variable = operand->variable;
    if (!program->image->allocations[variable->id] && !program->addresses[variable->id])
        diag_error(loader->diag, op->instruction->loc,
                   "'%s' is declared .extern, but this module does not define it", variable->source_name);
    const struct placement *placement = space_map_find(&program->local, program->addresses[variable->id]);
    if (!placement || !placement->level_stride)
        return constant_slot(loader, program_address(program, op->instruction, operand), class);
    op->flags |= OP_PREPARED;
    return shared_register(loader, &loader->stack_addresses[class], class);
}

static slot operand_slot(struct loader *loader, struct op *op, const struct operand *operand)
{
    enum slot_class class = class_of_operand(loader, op, operand);
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return op->routine->register_slots[operand->reg];
    case OPERAND_SPECIAL:
        op->flags |= special_is_clock(operand->special) ? OP_PREPARED : 0;
        return special_slot(loader, operand->special, class == SLOT_WIDE);
    case OPERAND_VARIABLE:
        return variable_slot(loader, op, operand, class);
    case OPERAND_FUNCTION:
        return constant_slot(loader, function_address(operand->function), class);
    case OPERAND_SINK:
        return shared_register(loader, &loader->sinks[class], class);
    default:
        return constant_slot(loader, operand->bits, class);
    }
}

static void add_source(struct loader *loader, struct op *op, const struct operand *operand)
{
    op->wide_sources |= (uint16_t)((class_of_operand(loader, op, operand) == SLOT_WIDE) << op->source_count);
    op->negated_sources |= (uint16_t)(operand->negated << op->source_count);
    op->source[op->source_count++] = operand_slot(loader, op, operand);
}

static struct call_value call_value_of(struct loader *loader, struct op *op, const struct operand *operand)
{
    if (operand->kind == OPERAND_VARIABLE && operand->variable->space == SPACE_PARAM)
        return (struct call_value){.variable = operand->variable};
    enum slot_class class = class_of_operand(loader, op, operand);
    return (struct call_value){NULL, operand_slot(loader, op, operand), class == SLOT_WIDE,
                               class == SLOT_PREDICATE};
}

/* The values of a call live in local memory, and a kernel's own parameters do not. */
static bool is_kernel_parameter(const struct program *program, const struct operand *operand)
{
    return operand->kind == OPERAND_VARIABLE && operand->variable->space == SPACE_PARAM &&
           !space_map_find(&program->local, program->addresses[operand->variable->id]);
}

static void build_call(struct loader *loader, struct op *op)
{
    const struct instruction *instruction = op->instruction;
    struct call_site *call = ARENA_NEW(loader->arena, struct call_site);
    call->builtin = builtin_of(instruction);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        if (is_kernel_parameter(loader->program, operand))
            diag_error(loader->diag, instruction->loc,
                       "a call cannot take or return in the kernel's parameter '%s'; load it into a register",
                       operand->variable->name);
        else if (i < instruction->dest_count)
            ARENA_PUSH(loader->arena, &call->values.results, call_value_of(loader, op, operand));
        else if (i > instruction->dest_count)
            ARENA_PUSH(loader->arena, &call->values.arguments, call_value_of(loader, op, operand));
        else
            add_source(loader, op, operand);
    }
    op->call = call;
}

/* A load from a fixed place in the kernel's parameters becomes a copy of launch constants. */
static bool read_launch_constants(struct loader *loader, struct op *op)
{
    const struct instruction *instruction = op->instruction;
    const struct operand *address = &instruction->operands[instruction->dest_count];
    if (instruction->opcode != OP_LD || instruction->space != SPACE_PARAM ||
        address->kind != OPERAND_VARIABLE)
        return false;
    uint64_t offset =
        loader->program->addresses[address->variable->id] - PARAMETER_START + (uint64_t)address->offset;
    uint32_t available = loader->program->parameter_bytes;
    if (offset > available || op->access_bytes > available - offset)
        return false;
    for (uint32_t i = 0; i < op->dest_count; i++)
        op->source[i] = parameter_slot(loader, (uint32_t)offset + i * op->element_bytes,
                                       instruction->types[0], op->wide_dests >> i & 1);
    op->source_count = op->dest_count;
    op->wide_sources = op->wide_dests;
    op->flags |= OP_READS_LAUNCH;
    return true;
}

static void build_operands(struct loader *loader, struct op *op)
{
    const struct instruction *instruction = op->instruction;
    if (instruction->dest_count > MAX_DESTS ||
        (instruction->opcode != OP_BRX_IDX &&
         instruction->operand_count - instruction->dest_count > MAX_SOURCES)) {
        diag_error(loader->diag, instruction->loc, "an instruction with this many operands is not modelled");
        return;
    }
    for (; op->dest_count < instruction->dest_count; op->dest_count++) {
        const struct operand *operand = &instruction->operands[op->dest_count];
        op->wide_dests |= (uint8_t)((class_of_operand(loader, op, operand) == SLOT_WIDE) << op->dest_count);
        op->dest[op->dest_count] = operand_slot(loader, op, operand);
    }
    op->element_bytes = (uint8_t)type_bytes(instruction->types[0]);
    op->access_bytes = (uint8_t)(op->element_bytes * MAX(instruction->vector_count, 1));
    if (read_launch_constants(loader, op))
        return;
    for (uint32_t i = instruction->dest_count; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        if (operand->is_address && !op->source_count)
            op->offset = operand->offset;
        if (operand->kind != OPERAND_LABEL)
            add_source(loader, op, operand);
    }
}

static void count_barriers(struct program *program, const struct instruction *instruction)
{
    const struct operand *id = &instruction->operands[instruction->dest_count];
    uint64_t needed = id->kind == OPERAND_IMMEDIATE ? id->bits + 1 : BARRIER_COUNT;
    program->barrier_count = MAX(program->barrier_count, (uint32_t)MIN(needed, BARRIER_COUNT));
}

static bool retries(const struct instruction *instruction, const struct gpu_config *config)
{
    if ((instruction->opcode != OP_ATOM && instruction->opcode != OP_RED) ||
        instruction->space != SPACE_SHARED)
        return false;
    bool swaps = instruction->combiner == COMBINE_CAS || instruction->combiner == COMBINE_EXCH;
    bool is_integer_word = !type_is_float(instruction->types[0]) && type_bytes(instruction->types[0]) <= 4;
    return !config->native_shared_atomics || !(swaps || is_integer_word);
}

static void build_op(struct loader *loader, struct op *op, bool is_read)
{
    const struct instruction *instruction = op->instruction;
    if (instruction->guard.kind != OPERAND_NONE) {
        op->flags |= OP_GUARDED | (instruction->guard.negated ? OP_GUARD_NEGATED : 0);
        op->guard = operand_slot(loader, op, &instruction->guard);
    }
    if (instruction->opcode == OP_CALL)
        build_call(loader, op);
    else
        build_operands(loader, op);
    if (instruction->opcode == OP_BAR)
        count_barriers(loader->program, instruction);
    op->flags |= accesses_memory(instruction) ? OP_ACCESSES : 0;
    op->flags |= instruction->dest_count && !is_read && instruction->opcode != OP_CALL ? OP_RESULT_UNUSED : 0;
    op->flags |= polls(op) ? OP_POLLS : 0;
    op->retries = retries(instruction, loader->config);
}

static bool copies_what_never_changes(const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    bool is_copy = (op->flags & OP_READS_LAUNCH) || instruction->opcode == OP_MOV ||
                   (instruction->opcode == OP_CVTA && instruction->space == SPACE_GLOBAL);
    if (!is_copy || op->dest_count != 1 || op->source_count != 1 || op->wide_dests != op->wide_sources ||
        op->negated_sources || (op->flags & (OP_GUARDED | OP_PREPARED)))
        return false;
    return (op->source[0] & STORAGE_MASK) == STORAGE_CONSTANTS ||
           instruction->operands[1].kind == OPERAND_SPECIAL;
}

/* Ops are built in cfg order, so a register with one value has its final slot before it is read. */
static void build_block(struct loader *loader, struct routine *routine, const struct cfg_block *block)
{
    for (uint32_t i = routine->first_op + block->first; i < routine->first_op + block->end; i++) {
        struct op *op = &loader->program->ops.items[i];
        build_op(loader, op, loader->is_read[i]);
        const struct operand *dest = op->instruction->operands;
        if (copies_what_never_changes(op) && dest->kind == OPERAND_REGISTER &&
            loader->has_one_value[routine->index][dest->reg]) {
            routine->register_slots[dest->reg] = op->dest[0] = op->source[0];
            op->flags |= OP_ALREADY_DONE;
        }
    }
}

static void build_signature(struct loader *loader, struct routine *routine)
{
    struct op context = {.routine = routine};
    LIST_FOR_EACH (parameter, &routine->function->parameters)
        ARENA_PUSH(loader->arena, &routine->values.arguments, call_value_of(loader, &context, parameter));
    LIST_FOR_EACH (result, &routine->function->results)
        ARENA_PUSH(loader->arena, &routine->values.results, call_value_of(loader, &context, result));
}

bool build_ops(struct loader *loader)
{
    unsigned earlier_errors = loader->diag->error_count;
    LIST_FOR_EACH (each, &loader->program->routines) {
        struct routine *routine = *each;
        build_signature(loader, routine);
        for (uint32_t i = 0; i < routine->function->instructions.count; i++) {
            struct op *op = &loader->program->ops.items[routine->first_op + i];
            op->instruction = &routine->function->instructions.items[i];
            op->routine = routine;
        }

        LIST_FOR_EACH (block, &routine->cfg->order)
            build_block(loader, routine, &routine->cfg->blocks.items[*block]);
    }
    return loader->diag->error_count == earlier_errors;
}
