/* Rare operands that compute something, such as `array[%r1]`, and vector moves. They become plain
 * instructions here, so that no later stage needs to know them. */
#include "asm/ptx/operand.h"

static struct operand new_temporary(struct parser *parser, enum ptx_type type)
{
    return (struct operand){
        .kind = OPERAND_REGISTER, .type = type, .reg = ptx_new_register(parser, "%temporary", type)};
}

static struct operand constant(enum ptx_type type, uint64_t bits)
{
    return (struct operand){
        .kind = OPERAND_IMMEDIATE, .type = type, .bits = bits & UINT64_MAX >> (64 - type_infos[type].bits)};
}

/* Adds `STEM.TYPE operands[0], operands[1], ...` at the place of `origin`, and returns its result. */
static struct operand add_step(struct parser *parser, const struct instruction *origin, const char *stem,
                               enum ptx_type type, const struct operand *operands, uint32_t count)
{
    const char *text = arena_format(&parser->scratch, "%s.%s", stem, type_infos[type].spelling);
    struct instruction step = ptx_find_mnemonic(parser, &parser->previous, word_of(text))->instruction;
    step.guard = origin->guard;
    step.loc = origin->loc;
    step.origin = origin->origin;
    step.operands = arena_copy(parser->arena, operands, count * sizeof *operands);
    step.operand_count = count;
    step.dest_count = 1;
    for (uint32_t i = 0; i < count; i++) {
        step.operands[i].position = (uint8_t)i;
        step.operands[i].punctuation = 0;
    }
    LIST_PUSH(&parser->instructions, step);
    return operands[0];
}

static enum ptx_type unsigned_type(unsigned bits)
{
    return bits == 64 ? TYPE_U64 : bits == 32 ? TYPE_U32 : TYPE_U16;
}

/* A register as an unsigned integer of its own size. */
static struct operand as_unsigned(const struct parser *parser, uint32_t reg)
{
    unsigned bits = type_infos[parser->function->registers.items[reg].type].bits;
    return (struct operand){.kind = OPERAND_REGISTER, .type = unsigned_type(bits), .reg = reg};
}

uint32_t ptx_lower_to_width(struct parser *parser, const struct instruction *instruction, uint32_t reg,
                            unsigned bits)
{
    struct operand source = as_unsigned(parser, reg);
    if (source.type == unsigned_type(bits))
        return reg;
    const char *stem = arena_format(&parser->scratch, "cvt.u%u", bits);
    return add_step(parser, instruction, stem, source.type,
                    (struct operand[]){new_temporary(parser, unsigned_type(bits)), source}, 2)
        .reg;
}

uint32_t ptx_lower_sum(struct parser *parser, const struct instruction *instruction, uint32_t reg,
                       int64_t addend)
{
    struct operand source = as_unsigned(parser, reg), sum = new_temporary(parser, source.type);
    return add_step(parser, instruction, "add", source.type,
                    (struct operand[]){sum, source, constant(source.type, (uint64_t)addend)}, 3)
        .reg;
}

uint32_t ptx_lower_element_address(struct parser *parser, const struct instruction *instruction,
                                   const struct variable *array, uint32_t index, unsigned bits)
{
    enum ptx_type type = unsigned_type(bits);
    struct operand wide_index = as_unsigned(parser, ptx_lower_to_width(parser, instruction, index, bits));
    struct operand address = new_temporary(parser, type),
                   base = {.kind = OPERAND_VARIABLE, .type = type, .variable = array};
    bool is_generic = instruction->space == SPACE_GENERIC && instruction->opcode != OP_MOV && bits >= 32;
    const char *stem =
        is_generic ? arena_format(&parser->scratch, "cvta.%s", space_names[array->space]) : "mov";
    add_step(parser, instruction, stem, type, (struct operand[]){address, base}, 2);
    return add_step(parser, instruction, "mad.lo", type,
                    (struct operand[]){address, wide_index, constant(type, type_bytes(array->type)), address},
                    4)
        .reg;
}

/* The elements go through new registers, since the move may swap them. */
void ptx_lower_vector_move(struct parser *parser, const struct instruction *move)
{
    const struct operand *to = parser->operands.items, *from = to + move->vector_count;
    enum ptx_type type = move->types[0];
    struct operand copies[MAX_REGISTER_ELEMENTS];
    for (unsigned i = 0; i < move->vector_count; i++)
        copies[i] =
            add_step(parser, move, "mov", type, (struct operand[]){new_temporary(parser, type), from[i]}, 2);
    for (unsigned i = 0; i < move->vector_count; i++)
        if (to[i].kind != OPERAND_SINK)
            add_step(parser, move, "mov", type, (struct operand[]){to[i], copies[i]}, 2);
}
