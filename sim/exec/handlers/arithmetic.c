/* Picks an arithmetic op's handler: a vectorised one for a common form, and otherwise the scalar code. */
#include "sim/exec/handlers/arithmetic.h"

#include "sim/exec/handlers/lanewise.h"

const struct vector_form *const IN_BUILD(form_tables)[FORM_TABLE_COUNT] = {
    IN_BUILD(integer_forms), IN_BUILD(bit_forms),         IN_BUILD(float_forms), IN_BUILD(compare_forms),
    IN_BUILD(convert_forms), IN_BUILD(approximate_forms), IN_BUILD(half_forms),  IN_BUILD(carry_forms),
};

static bool registers_match(const struct vector_form *form, const struct op *op)
{
    const enum ptx_type *types = op->instruction->types;
    switch (form->opcode) {
    case OP_MOV:
        return MAX(form->parts, 1) == MAX(op->dest_count, op->source_count);
    case OP_LOP3:
        return op->dest_count == 1;
    case OP_CVT:
        return (op->wide_dests & 1) == (type_bytes(types[0]) == 8) &&
               (op->wide_sources & 1) == (type_bytes(types[1]) == 8 || form->has_oversized_source);
    default:
        return true;
    }
}

static bool form_matches(const struct vector_form *form, const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    if (form->opcode != instruction->opcode || !(form->types >> instruction->types[0] & 1))
        return false;
    if (form->source_types && !(form->source_types >> instruction->types[1] & 1))
        return false;
    enum rounding rounding = instruction->rounding == ROUND_RN ? ROUND_NONE : instruction->rounding;
    enum comparison comparison = instruction->comparison;
    if (comparison >= COMPARE_LO && comparison <= COMPARE_HS)
        comparison += COMPARE_LT - COMPARE_LO;
    return form->flags == instruction->flags && form->mode == instruction->mode &&
           form->rounding == rounding && form->comparison == comparison && registers_match(form, op);
}

op_handler *IN_BUILD(arithmetic_handler)(const struct op *op)
{
    if (!scalar_covers(op->instruction->opcode))
        return NULL;
    for (size_t i = 0; i < FORM_TABLE_COUNT; i++)
        for (const struct vector_form *form = IN_BUILD(form_tables)[i]; form->run; form++)
            if (form_matches(form, op))
                return form->run;
    return scalar_execute;
}
