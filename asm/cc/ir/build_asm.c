/* Inline PTX. A statement that is one of the form's own operations becomes that operation. Any other stays
 * text, with what its mnemonics tell about how it may be moved. */
#include <ctype.h>

#include "asm/cc/ir/edit.h"

enum { MOST_OPERANDS = 256, MOST_CONSTANT_OPERANDS = 32 };

/* Spelt without white space. */
static const struct {
    const char *text;
    enum ir_op op;
    enum ir_type type;
} own_operations[] = {
    {"min.s32%0,%1,%2;", IR_SMIN, IR_I32},         {"min.s64%0,%1,%2;", IR_SMIN, IR_I64},
    {"max.s32%0,%1,%2;", IR_SMAX, IR_I32},         {"max.s64%0,%1,%2;", IR_SMAX, IR_I64},
    {"min.u32%0,%1,%2;", IR_UMIN, IR_I32},         {"min.u64%0,%1,%2;", IR_UMIN, IR_I64},
    {"max.u32%0,%1,%2;", IR_UMAX, IR_I32},         {"max.u64%0,%1,%2;", IR_UMAX, IR_I64},
    {"mul.hi.s32%0,%1,%2;", IR_SMUL_HIGH, IR_I32}, {"mul.hi.s64%0,%1,%2;", IR_SMUL_HIGH, IR_I64},
    {"mul.hi.u32%0,%1,%2;", IR_UMUL_HIGH, IR_I32}, {"mul.hi.u64%0,%1,%2;", IR_UMUL_HIGH, IR_I64},
    {"fma.rn.f32%0,%1,%2,%3;", IR_FMA, IR_F32},    {"fma.rn.f64%0,%1,%2,%3;", IR_FMA, IR_F64},
};

/* These never change while a thread runs. */
static const char *const fixed_registers[] = {"tid.x",    "tid.y",    "tid.z",   "ntid.x",  "ntid.y",
                                              "ntid.z",   "ctaid.x",  "ctaid.y", "ctaid.z", "nctaid.x",
                                              "nctaid.y", "nctaid.z", "laneid"};

/* Each of these is a list of mnemonics' first words, with a space around each. */
static const char CONVERGENT[] =
    " bar barrier shfl vote match redux activemask elect mma wmma ldmatrix stmatrix "
    "movmatrix wgmma call bra ";
static const char WRITING[] = " bar barrier st atom red membar fence cp sust sured stmatrix mbarrier call ";
static const char IMMEDIATE_TAKING[] =
    " add sub mul mul24 mad mad24 fma div min max sad and or xor shl shr shf prmt bfe bfi fns "
    " shfl vote match redux atom red bar nanosleep ";
static const char SPACE_TAKING[] = " ld st atom red ";

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Whether a word of the list stands in the text, other than as a modifier or a register. */
static bool mentions(const char *text, const char *list)
{
    for (const char *at = text; *at; at++) {
        if (!isalpha((unsigned char)*at) ||
            (at > text && (is_word_character(at[-1]) || strchr(".%", at[-1]))))
            continue;
        char word[16] = " ";
        size_t length = 1;
        for (const char *c = at; is_word_character(*c) && length < sizeof word - 2; c++)
            word[length++] = *c;
        word[length] = ' ';
        if (strstr(list, word))
            return true;
    }
    return false;
}

static bool equals_without_spaces(const char *text, const char *start, const char *middle, const char *end)
{
    const char *parts[] = {start, middle, end};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *wanted = parts[i]; *wanted; wanted++, text++) {
            text += strspn(text, " \t\n");
            if (*text != *wanted)
                return false;
        }
    return !text[strspn(text, " \t\n")];
}

static struct ir_value *as_own_operation(struct ir_builder *b, const char *text, enum ir_type type,
                                         struct ir_value *const *inputs, uint32_t input_count)
{
    for (size_t i = 0; !input_count && type == IR_I32 && i < COUNT_OF(fixed_registers); i++)
        if (equals_without_spaces(text, "mov.u32%0,%%", fixed_registers[i], ";")) {
            struct ir_value *special = ir_emit_blank(b, IR_SPECIAL, type, 0);
            special->text = fixed_registers[i];
            return special;
        }
    for (uint32_t i = 0; i < input_count; i++)
        if (inputs[i]->type != type)
            return NULL;
    for (size_t i = 0; i < COUNT_OF(own_operations); i++) {
        enum ir_op op = own_operations[i].op;
        if (own_operations[i].type == type && input_count == 2U + (op == IR_FMA) &&
            equals_without_spaces(text, own_operations[i].text, "", ""))
            return ir_emit(b, op, type, inputs[0], inputs[1], op == IR_FMA ? inputs[2] : NULL);
    }
    return NULL;
}

static char constraint_letter(const struct ir_asm_operand *operand)
{
    return operand->constraint[strspn(operand->constraint, "=+&")];
}

static bool is_output(const struct ir_asm_operand *operand)
{
    return operand->constraint[0] == '=' || operand->constraint[0] == '+';
}

/* The type of the register that the constraint asks for, or IR_VOID. */
static enum ir_type register_type(const struct ir_asm_operand *operand)
{
    switch (constraint_letter(operand)) {
    case 'b':
        return IR_BOOL;
    case 'h':
        return IR_I16;
    case 'r':
        return IR_I32;
    case 'l':
        return operand->type == IR_PTR ? IR_PTR : IR_I64;
    case 'f':
        return IR_F32;
    case 'd':
        return IR_F64;
    case 'n':
    case 'i':
        return is_output(operand) ? IR_VOID : operand->type;
    default:
        return IR_VOID;
    }
}

static bool check_statement(const struct ir_builder *b, const struct ir_asm_statement *statement,
                            struct diag *diag)
{
    if (statement->operand_count > MOST_OPERANDS)
        return diag_error(diag, b->loc, "an asm statement takes at most %d operands", MOST_OPERANDS);
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const struct ir_asm_operand *operand = &statement->operands[i];
        enum ir_type type = register_type(operand);
        if (type == IR_VOID)
            return diag_error(diag, operand->loc, "unknown asm constraint '%s'; use h, r, l, f, d or n",
                              operand->constraint);
        if (ir_type_bytes(type) != ir_type_bytes(operand->type) && (operand->type >= IR_I32 || type > IR_I32))
            return diag_error(diag, operand->loc,
                              "asm constraint '%s' is for %u bytes, but the operand has %u",
                              operand->constraint, ir_type_bytes(type), ir_type_bytes(operand->type));
    }
    for (const char *at = statement->text; !statement->is_basic && (at = strchr(at, '%')); at++) {
        if (at[1] == '%')
            at++;
        else if (isdigit((unsigned char)at[1]) && strtoul(at + 1, NULL, 10) >= statement->operand_count)
            return diag_error(diag, b->loc, "the asm text names operand %lu, but has %u operands",
                              strtoul(at + 1, NULL, 10), statement->operand_count);
    }
    return true;
}

static struct ir_value *change_type(struct ir_builder *b, struct ir_value *value, enum ir_type type)
{
    if (ir_type_bytes(value->type) == ir_type_bytes(type))
        return ir_bitcast(b, value, type);
    return ir_convert(b, value, false, type, false);
}

static void classify(struct ir_assembly *assembly, struct ir_value *const *inputs, uint32_t input_count)
{
    const char *text = assembly->text, *end = strchr(text, ';'), *bracket = strchr(text, '[');
    bool is_lone = end && !strchr(end + 1, ';') && isalpha((unsigned char)text[0]);
    assembly->is_convergent = mentions(text, CONVERGENT);
    assembly->touches_memory |= mentions(text, WRITING);
    assembly->is_volatile |= assembly->is_convergent || assembly->touches_memory || !assembly->result_count ||
                             strstr(text, "%clock") || strstr(text, "%globaltimer") || strstr(text, ".cc") ||
                             mentions(text, " addc subc madc ");
    assembly->reads_memory = bracket;
    assembly->names_space = strstr(text, ".global") || strstr(text, ".shared") || strstr(text, ".local") ||
                            strstr(text, ".const") || strstr(text, ".param");
    assembly->address_input = -1;
    if (is_lone && bracket && bracket[1] == '%' && mentions(text, SPACE_TAKING)) {
        char *after;
        uint64_t input = strtoul(bracket + 2, &after, 10) - assembly->result_count;
        if (*after == ']' && input < input_count && inputs[input]->type == IR_PTR)
            assembly->address_input = (int)input;
    }
    assembly->takes_immediates = is_lone && !strstr(text, "16") && !strchr(text, '{') &&
                                 mentions(text, IMMEDIATE_TAKING) &&
                                 (!bracket || assembly->address_input >= 0);
}

/* An operand that is read and written is copied into its result first. */
static const char *complete_text(struct ir_builder *b, const struct ir_asm_statement *statement)
{
    struct text text = {0};
    uint32_t extra_input = statement->operand_count;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        enum ir_type type = register_type(&statement->operands[i]);
        if (statement->operands[i].constraint[0] != '+')
            continue;
        if (type == IR_BOOL)
            text_format(&text, "mov.pred %%%u, %%%u;\n\t", i, extra_input++);
        else
            text_format(&text, "mov.b%u %%%u, %%%u;\n\t", ir_type_bits(type), i, extra_input++);
    }
    for (const char *at = statement->text + strspn(statement->text, " \t\n"); *at; at++)
        text_add_repeated(&text, *at, *at == '%' && statement->is_basic ? 2 : 1);
    const char *copy = arena_string(&b->function->module->arena, text_string(&text), text.length);
    text_free(&text);
    return copy;
}

/* Returns how many there are: those written as inputs, then the outputs that are also read. */
static uint32_t gather_inputs(struct ir_builder *b, const struct ir_asm_statement *statement,
                              struct ir_assembly *assembly, struct ir_value **inputs)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const struct ir_asm_operand *operand =
            &statement->operands[(i + assembly->result_count) % statement->operand_count];
        if (strchr("ni", constraint_letter(operand)) && count < MOST_CONSTANT_OPERANDS)
            assembly->constant_inputs |= 1U << count;
        if (operand->constraint[0] != '=')
            inputs[count++] = change_type(b, operand->value, register_type(operand));
    }
    return count;
}

bool ir_asm(struct ir_builder *b, const struct ir_asm_statement *statement, struct diag *diag)
{
    struct ir_module *module = b->function->module;
    struct ir_asm_operand *operands = statement->operands;
    uint32_t result_count = 0;
    while (result_count < statement->operand_count && is_output(&operands[result_count]))
        result_count++;
    if (!check_statement(b, statement, diag)) {
        for (uint32_t i = 0; i < result_count; i++)
            operands[i].value = ir_undefined(module, operands[i].type);
        return false;
    }
    enum ir_type *result_types = ARENA_ARRAY(&module->arena, enum ir_type, result_count + 1);
    for (uint32_t i = 0; i < result_count; i++)
        result_types[i] = register_type(&operands[i]);
    struct ir_assembly assembly = {.text = complete_text(b, statement),
                                   .result_types = result_types,
                                   .result_count = result_count,
                                   .is_volatile = statement->is_volatile,
                                   .touches_memory = statement->clobbers_memory};
    struct ir_value *inputs[MOST_OPERANDS], *own = NULL;
    uint32_t input_count = gather_inputs(b, statement, &assembly, inputs);
    if (result_count == 1 && !assembly.touches_memory && !(assembly.is_volatile && input_count))
        own = as_own_operation(b, assembly.text, result_types[0], inputs, input_count);
    if (own) {
        operands[0].value = change_type(b, own, operands[0].type);
        return true;
    }
    classify(&assembly, inputs, input_count);
    struct ir_value *value =
        ir_emit_blank(b, IR_ASM, result_count == 1 ? result_types[0] : IR_VOID, input_count);
    value->assembly = arena_copy(&module->arena, &assembly, sizeof assembly);
    for (uint32_t i = 0; i < input_count; i++)
        value->operands[i] = inputs[i];
    for (uint32_t i = 0; i < result_count; i++) {
        struct ir_value *result = result_count == 1 ? value : ir_result(b, value, i, result_types[i]);
        operands[i].value = change_type(b, result, operands[i].type);
    }
    return true;
}
