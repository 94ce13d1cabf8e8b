/* The timed form with the passes off, for working examples by hand: one operation for each PTX instruction. A
 * register's number, and so its bank, is the number that ends its name. */
#include <ctype.h>

#include "sim/load/timed/passes.h"
#include "sim/load/timed/writer.h"

enum { FIRST_ENTRY = SCOREBOARD_NEVER_READ + 1, ENTRY_COUNT = 256 - FIRST_ENTRY };

/* A name without a number has its place among the function's registers. */
static unsigned register_number(const struct function *function, uint32_t reg)
{
    const char *name = function->registers.items[reg].name, *end = name + strlen(name), *digits = end;
    while (digits > name && isdigit((unsigned char)digits[-1]))
        digits--;
    return (unsigned)((digits == end ? reg : strtoul(digits, NULL, 10)) % 256);
}

static void add_operand(struct timed_form *form, struct operation *operation, const struct operand *operand,
                        bool is_dest)
{
    if (operand->kind != OPERAND_REGISTER)
        return;
    const struct function *function = form->program->ops.items[operation->op].routine->function;
    unsigned entry = FIRST_ENTRY + operand->reg % ENTRY_COUNT;
    form->scoreboard_size = MAX(form->scoreboard_size, entry + 1);
    if (is_dest) {
        operation_add_write(operation, entry);
        return;
    }
    operation_add_read(operation, entry);
    for (unsigned word = 0; word * 4 < type_bytes(function->registers.items[operand->reg].type); word++)
        operation_add_bank_read(operation, (register_number(function, operand->reg) + word) % 256);
}

static void add_instruction(const struct target *target, struct timed_form *form, uint32_t index)
{
    const struct op *op = &form->program->ops.items[index];
    const struct instruction *instruction = op->instruction;
    enum machine_opcode opcode = timed_select_opcode(op, target);
    struct operation *operation = timed_form_add_operation(form, opcode, index);
    operation->flags = OPERATION_EXECUTES | (opcode == M_ATOM_BY_RETRY ? OPERATION_RETRIES : 0);
    if (op->flags & OP_ACCESSES) {
        operation->flags |= OPERATION_ACCESSES;
        LIST_LAST(&form->steps).access_count++;
    }
    add_operand(form, operation, &instruction->guard, false);
    operation->guard = operation->reads[0];
    bool drops_result = (op->flags & OP_RESULT_UNUSED) && (op->flags & OP_ACCESSES);
    for (uint32_t i = drops_result ? instruction->dest_count : 0; i < instruction->operand_count; i++)
        add_operand(form, operation, &instruction->operands[i], i < instruction->dest_count);
}

void timed_emit_as_written(const struct target *target, struct timed_form *form)
{
    form->scoreboard_size = FIRST_ENTRY;
    for (uint32_t index = 0; index < form->program->runs.count; index++) {
        const struct run *run = &form->program->runs.items[index];
        timed_form_add_region(form, &(struct region_step){.run = index}, 1, index);
        if (run->op_count)
            add_instruction(target, form, run->first_op);
    }
}
