#include "sim/check/targets.h"

#include "sim/check/facts.h"

enum { POINTER_BYTES = 8, PARAMETER_WORDS = 61 };

static uint64_t origins_of(const struct operand *operand, const uint64_t *registers)
{
    if (operand->kind == OPERAND_VARIABLE)
        return operand->variable->space == SPACE_GLOBAL ? TARGET_VARIABLE : TARGET_ON_CHIP;
    return operand->kind == OPERAND_REGISTER ? registers[operand->reg] : 0;
}

static uint64_t origins_of_load(const struct program *program, const struct op *op, uint32_t element)
{
    if (!(op->flags & OP_READS_LAUNCH))
        return TARGET_ANYWHERE;
    const struct operand *address = &op->instruction->operands[op->dest_count];
    uint64_t offset = program->addresses[address->variable->id] - PARAMETER_START + (uint64_t)address->offset;
    uint64_t word = offset / POINTER_BYTES + element;
    return word < PARAMETER_WORDS && offset % POINTER_BYTES == 0 ? UINT64_C(1) << word : TARGET_ANYWHERE;
}

static uint64_t origins_of_result(const struct program *program, const struct op *op, uint32_t element,
                                  const uint64_t *registers)
{
    const struct instruction *instruction = op->instruction;
    uint32_t first_source = instruction->dest_count;
    switch (instruction->opcode) {
    case OP_LD:
    case OP_LDU:
        return op->element_bytes == POINTER_BYTES ? origins_of_load(program, op, element) : 0;
    case OP_ATOM:
    case OP_CALL:
        return TARGET_ANYWHERE;
    /* What is scaled or widened is an index. */
    case OP_MUL:
    case OP_SHL:
    case OP_CVT:
        return 0;
    /* The distance between two pointers into one buffer points nowhere. */
    case OP_SUB:
        return origins_of(&instruction->operands[first_source], registers) &
               ~(origins_of(&instruction->operands[first_source + 1], registers) & (TARGET_ON_CHIP - 1));
    case OP_MAD:
        first_source += 2;
        break;
    default:
        break;
    }
    uint64_t origins = 0;
    for (uint32_t i = first_source; i < instruction->operand_count; i++)
        origins |= origins_of(&instruction->operands[i], registers);
    return origins;
}

/* Returns whether a register gained an origin. */
static bool spread_origins(const struct program *program, const struct op *op, uint64_t *registers)
{
    bool has_grown = false;
    for (uint32_t i = 0; i < op->instruction->dest_count; i++) {
        const struct operand *dest = &op->instruction->operands[i];
        if (dest->kind != OPERAND_REGISTER ||
            type_bytes(op->routine->function->registers.items[dest->reg].type) != POINTER_BYTES)
            continue;
        uint64_t origins = registers[dest->reg] | origins_of_result(program, op, i, registers);
        has_grown |= origins != registers[dest->reg];
        registers[dest->reg] = origins;
    }
    return has_grown;
}

static uint64_t targets_of_routine(const struct program *program, const struct routine *routine)
{
    const struct function *function = routine->function;
    const struct op *first = program->ops.items + routine->first_op,
                    *end = first + function->instructions.count;
    uint64_t *registers = alloc_zeroed(function->registers.count + 1, sizeof *registers), targets = 0;
    LIST_FOR_EACH (parameter, &function->parameters)
        if (parameter->kind == OPERAND_REGISTER)
            registers[parameter->reg] = TARGET_ANYWHERE;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const struct op *op = first; op < end; op++)
            has_grown |= spread_origins(program, op, registers);
    }
    for (const struct op *op = first; op < end; op++) {
        const struct instruction *instruction = op->instruction;
        bool may_be_global = instruction->space == SPACE_GLOBAL || instruction->space == SPACE_GENERIC;
        if (may_be_global && (instruction->opcode == OP_ST || is_atomic(instruction))) {
            uint64_t origins = origins_of(&instruction->operands[instruction->dest_count], registers);
            targets |= origins ? origins : TARGET_ANYWHERE;
        }
    }
    free(registers);
    return targets;
}

uint64_t targets_of_stores(const struct program *program)
{
    uint64_t targets = program->image->module->address_bits == 64 ? 0 : TARGET_ANYWHERE;
    LIST_FOR_EACH (routine, &program->routines)
        targets |= targets_of_routine(program, *routine);
    return targets;
}

void targets_resolve(struct targets *targets, uint64_t origins, const struct launch *launch)
{
    targets->origins = origins;
    for (size_t word = 0; word < PARAMETER_WORDS; word++) {
        if (!(origins >> word & 1))
            continue;
        uint64_t address;
        memcpy(&address, launch->parameters + word * POINTER_BYTES, sizeof address);
        const struct allocation *buffer = memory_find(launch->memory, address);
        if (!buffer)
            buffer = memory_nearest(launch->memory, address);
        if (buffer)
            LIST_PUSH(&targets->buffers, buffer);
    }
}
