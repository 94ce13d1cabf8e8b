/* Exact division, reciprocal and square root call a subroutine for special operands. Each such instruction
 * gets a detour with what the subroutine does for a zero, which is by far the commonest of them. */
#include "sim/load/timed/passes.h"
#include "sim/load/timed/writer.h"

/* An operation is a letter: m moves, i is other integer work, c compares, f and d are single and double
 * precision, s is the special function unit, b a branch that is not taken and j one that is. A capital waits
 * for the result before it. */
static const struct {
    enum machine_opcode caller;
    const char *operations;
} subroutines[] = {
    {M_FDIV, "miiiiIIIcmJccCBCBcccBiCBijimj"},
    {M_FRCP, "miICBiCSJmmj"},
    {M_FSQRT, "mcMJmmmj"},
    {M_DDIV, "mcmimiImiCdmsDDDimciDDBimCIIIDImiiDicCDDJdBdBcmmBciCimmmjmmmj"},
    {M_DRCP, "mdBiICJimmmj"},
    {M_DSQRT, "mcmJdJdmmMmj"},
    {M_DRSQRT, "mcmJdJdmmMmj"},
};

static const char *subroutine_of(const struct op *op, const struct target *target)
{
    enum machine_opcode caller = timed_select_opcode(op, target);
    for (size_t i = 0; i < COUNT_OF(subroutines); i++)
        if (subroutines[i].caller == caller)
            return subroutines[i].operations;
    return NULL;
}

static enum machine_opcode opcode_of(char letter)
{
    static const char letters[] = "micfdsbj";
    static const enum machine_opcode opcodes[] = {M_MOV,  M_LOP,  M_ISETP, M_FFMA,
                                                  M_DFMA, M_MUFU, M_BRA,   M_BRA};
    return opcodes[strchr(letters, letter) - letters];
}

/* Its operations pass their results on in one scoreboard entry. */
static struct region add_detour(struct timed_form *form, uint32_t op, const char *letters, unsigned entry)
{
    timed_form_add_region(form, NULL, 0, 0);
    for (; *letters; letters++) {
        bool waits = *letters >= 'A' && *letters <= 'Z';
        char letter = (char)(waits ? *letters - 'A' + 'a' : *letters);
        struct operation *operation = timed_form_add_operation(form, opcode_of(letter), op);
        operation->flags = letter == 'j' ? OPERATION_JUMPS : 0;
        if (waits)
            operation_add_read(operation, entry);
        if (operation->class != OPERATION_BRANCH)
            operation_add_write(operation, entry);
        else if (waits)
            operation->guard = (uint8_t)entry;
    }
    return LIST_POP(&form->regions);
}

void timed_add_detours(const struct target *target, struct timed_form *form)
{
    unsigned entry = form->scoreboard_size;
    uint32_t count = entry <= UINT8_MAX ? form->operations.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        struct operation branch = form->operations.items[i];
        const char *letters = branch.opcode == M_BRA && (branch.flags & OPERATION_JUMPS)
                                  ? subroutine_of(&form->program->ops.items[branch.op], target)
                                  : NULL;
        if (!letters || (form->detours && form->detours[branch.op].operation_count))
            continue;
        if (!form->detours)
            form->detours = ARENA_ARRAY(&form->arena, struct region, form->program->ops.count);
        form->detours[branch.op] = add_detour(form, branch.op, letters, entry);
        form->scoreboard_size = entry + 1;
    }
}
