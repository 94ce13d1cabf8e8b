/* The PTX for each instruction other than calls and branches. */
#include <ctype.h>

#include "asm/cc/emit/emitter.h"

void emit_line(struct emitter *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add(&e->body, "\t");
    text_vformat(&e->body, format, arguments);
    text_add(&e->body, ";\n");
    va_end(arguments);
}

void emit_location(struct emitter *e, struct source_loc loc)
{
    if (!loc.file || !loc.line || e->function->is_built_in ||
        (loc.file == e->loc.file && loc.line == e->loc.line))
        return;
    uint32_t file = 0;
    while (file < e->module->files.count && e->module->files.items[file] != loc.file)
        file++;
    if (file == e->module->files.count)
        LIST_PUSH(&e->module->files, loc.file);
    text_format(&e->body, "\t.loc %u %u %u\n", file + 1, loc.line, loc.column);
    e->loc = loc;
}

const char *emit_memory_suffix(enum ir_type type)
{
    static const char *const suffixes[] = {"", "u8", "u8", "u16", "u32", "u64", "f32", "f64", "u64"};
    return suffixes[type];
}

const char *emit_move_suffix(enum ir_type type)
{
    return type == IR_BOOL ? "pred" : emit_memory_suffix(MAX(type, IR_I16));
}

const char *emit_space_suffix(enum ir_space space)
{
    static const char *const suffixes[] = {"", ".global", ".shared", ".const", ".local", ".param"};
    return suffixes[space];
}

/* `letter` is s, u or b. Floating types and predicates have their own, unless bits are asked for. */
static const char *suffix(struct emitter *e, char letter, enum ir_type type)
{
    if (type == IR_BOOL)
        return "pred";
    return arena_format(&e->arena, "%c%u", ir_is_float(type) && letter != 'b' ? 'f' : letter,
                        ir_type_bits(type));
}

/* The result, then the operands from `first` to below `end`. */
static void emit_operands(struct emitter *e, const struct ir_value *value, uint32_t first, uint32_t end)
{
    text_add(&e->body, " ");
    text_add(&e->body, emit_operand_text(e, value));
    for (uint32_t i = first; i < end; i++) {
        text_add(&e->body, ", ");
        text_add(&e->body, emit_operand_text(e, ir_operand(value, i)));
    }
    text_add(&e->body, ";\n");
}

static const struct {
    const char *mnemonic;
    char letter;
} arithmetic[] = {
    [IR_ADD] = {"add", 's'},
    [IR_SUB] = {"sub", 's'},
    [IR_MUL] = {"mul.lo", 's'},
    [IR_SDIV] = {"div", 's'},
    [IR_UDIV] = {"div", 'u'},
    [IR_SREM] = {"rem", 's'},
    [IR_UREM] = {"rem", 'u'},
    [IR_AND] = {"and", 'b'},
    [IR_OR] = {"or", 'b'},
    [IR_XOR] = {"xor", 'b'},
    [IR_SHL] = {"shl", 'b'},
    [IR_LSHR] = {"shr", 'u'},
    [IR_ASHR] = {"shr", 's'},
    [IR_SMIN] = {"min", 's'},
    [IR_SMAX] = {"max", 's'},
    [IR_UMIN] = {"min", 'u'},
    [IR_UMAX] = {"max", 'u'},
    [IR_SMUL_HIGH] = {"mul.hi", 's'},
    [IR_UMUL_HIGH] = {"mul.hi", 'u'},
    [IR_SMUL_WIDE] = {"mul.wide", 's'},
    [IR_UMUL_WIDE] = {"mul.wide", 'u'},
    [IR_MAD] = {"mad.lo", 's'},
    [IR_FADD] = {"add", 'f'},
    [IR_FSUB] = {"sub", 'f'},
    [IR_FMUL] = {"mul", 'f'},
    [IR_FDIV] = {"div.rn", 'f'},
    [IR_FNEG] = {"neg", 'f'},
    [IR_FMA] = {"fma.rn", 'f'},
    [IR_OFFSET] = {"add", 's'},
};

static void emit_arithmetic(struct emitter *e, const struct ir_value *value)
{
    const struct ir_value *x = ir_operand(value, 0);
    const char *mnemonic = arithmetic[value->op].mnemonic;
    uint32_t first = 0, end = value->operand_count;
    if (value->op == IR_SUB && ir_is_number(x, 0)) {
        mnemonic = "neg";
        first = 1;
    } else if (value->op == IR_FDIV && x->op == IR_NUMBER && ir_real_value(x) == 1) {
        mnemonic = "rcp.rn";
        first = 1;
    } else if (value->op == IR_XOR && ir_is_number(ir_operand(value, 1), -1)) {
        mnemonic = "not";
        end = 1;
    }
    text_format(&e->body, "\t%s.%s", mnemonic, suffix(e, arithmetic[value->op].letter, x->type));
    emit_operands(e, value, first, end);
}

static void emit_comparison(struct emitter *e, const struct ir_value *value)
{
    static const char *const integer[] = {"eq", "ne", "lt", "le", "gt", "ge", "lt", "le", "gt", "ge"};
    static const char *const real[] = {"eq", "neu", "lt", "le", "gt", "ge", "ltu", "leu", "gtu", "geu"};
    enum ir_type type = ir_operand(value, 0)->type;
    text_format(&e->body, "\tsetp.%s.%s", (ir_is_float(type) ? real : integer)[value->condition],
                suffix(e, value->condition >= IR_ULT ? 'u' : 's', type));
    emit_operands(e, value, 0, 2);
}

static void emit_conversion(struct emitter *e, const struct ir_value *value)
{
    enum ir_op op = value->op;
    enum ir_type from = ir_operand(value, 0)->type,
                 to = op == IR_TRUNCATE ? MAX(value->type, IR_I16) : value->type;
    if (from == IR_BOOL) {
        emit_line(e, "selp.%s %s, %d, 0, %s", emit_move_suffix(to), emit_operand_text(e, value),
                  op == IR_SEXT ? -1 : 1, emit_operand_text(e, ir_operand(value, 0)));
        return;
    }
    char letter = op == IR_SEXT || op == IR_SIGNED_TO_FLOAT || op == IR_FLOAT_TO_SIGNED ? 's' : 'u';
    const char *rounding = "";
    if (ir_is_float(to) ? !ir_is_float(from) || to == IR_F32 : ir_is_float(from))
        rounding = ir_is_float(to) ? ".rn" : ".rzi";
    if (op == IR_BITCAST || from == to)
        text_format(&e->body, "\tmov.%s", suffix(e, 'b', to));
    else
        text_format(&e->body, "\tcvt%s.%s.%s", rounding, suffix(e, letter, to), suffix(e, letter, from));
    emit_operands(e, value, 0, 1);
}

static const char *address_text(struct emitter *e, const struct ir_value *access)
{
    const char *base = emit_operand_text(e, ir_operand(access, (unsigned)ir_address_operand(access)));
    return access->displacement ? arena_format(&e->arena, "%s+%d", base, access->displacement) : base;
}

/* Results that nobody uses get a register too. */
static const char *result_text(struct emitter *e, const struct ir_value *source, uint32_t index,
                               enum ir_type type)
{
    for (const struct ir_value *result = source->next; result->op == IR_RESULT; result = result->next)
        if (result->index == index)
            return emit_operand_text(e, result);
    return register_class_name(e, &(struct register_class){.type = type});
}

static void emit_access(struct emitter *e, const struct ir_value *access)
{
    bool is_load = access->op == IR_LOAD;
    uint32_t width = is_load ? MAX(access->width, 1) : access->operand_count - 1;
    enum ir_type type = is_load ? access->type : ir_operand(access, 1)->type;
    struct text data = {0};
    for (uint32_t i = 0; i < width; i++) {
        text_add(&data, i ? ", " : width > 1 ? "{" : "");
        text_add(&data, !is_load    ? emit_operand_text(e, ir_operand(access, 1 + i))
                        : width > 1 ? result_text(e, access, i, type)
                                    : emit_operand_text(e, access));
    }
    text_add(&data, width > 1 ? "}" : "");
    bool is_volatile = access->flags & IR_VOLATILE && access->space <= IR_SHARED;
    if (access->flags & IR_COPIED && is_load)
        text_add(&e->body, "\t//@ copy\n");
    text_format(&e->body, "\t%s%s%s%s%s.%s ", is_load ? "ld" : "st", is_volatile ? ".volatile" : "",
                emit_space_suffix(access->space),
                access->flags & IR_READ_ONLY && access->space == IR_GLOBAL ? ".nc" : "",
                width == 4   ? ".v4"
                : width == 2 ? ".v2"
                             : "",
                suffix(e, access->flags & IR_SIGN_EXTENDS ? 's' : 'u',
                       access->memory_bytes ? ir_integer_type(access->memory_bytes) : type));
    if (is_load)
        text_format(&e->body, "%s, [%s];\n", data.data, address_text(e, access));
    else
        text_format(&e->body, "[%s], %s;\n", address_text(e, access), data.data);
    text_free(&data);
}

static const char *asm_operand_text(struct emitter *e, const struct ir_value *value, uint32_t number)
{
    const struct ir_assembly *assembly = value->assembly;
    if (number < assembly->result_count)
        return assembly->result_count == 1 ? emit_operand_text(e, value)
                                           : result_text(e, value, number, assembly->result_types[number]);
    uint32_t input = number - assembly->result_count;
    if (input < 32 && assembly->constant_inputs >> input & 1 && ir_operand(value, input)->op != IR_NUMBER)
        diag_error(e->module->diag, value->loc, "the asm operand for the constraint 'n' is not a constant");
    return (int)input == assembly->address_input ? address_text(e, value)
                                                 : emit_operand_text(e, ir_operand(value, input));
}

/* A state space follows the mnemonic and the modifiers that order memory. */
static const char *place_of_space(const char *text)
{
    static const char *const earlier[] = {".volatile", ".weak", ".relaxed", ".acquire", ".release",
                                          ".acq_rel",  ".cta",  ".gpu",     ".sys"};
    text += strcspn(text, ". \t");
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        if (!strncmp(text, earlier[i], strlen(earlier[i])))
            text += strlen(earlier[i]);
    return text;
}

static void emit_asm(struct emitter *e, const struct ir_value *value)
{
    const struct ir_assembly *assembly = value->assembly;
    const char *space_at = assembly->names_space ? NULL : place_of_space(assembly->text);
    /* An operand may be named twice, and an unused result must then keep its register. */
    const char **operands =
        ARENA_ARRAY(&e->arena, const char *, assembly->result_count + value->operand_count + 1);
    for (uint32_t i = 0; i < assembly->result_count + value->operand_count; i++)
        operands[i] = asm_operand_text(e, value, i);
    text_add(&e->body, "\t");
    for (const char *at = assembly->text; *at;) {
        if (at == space_at)
            text_add(&e->body, emit_space_suffix(value->space));
        if (at[0] == '%' && isdigit((unsigned char)at[1])) {
            char *end;
            text_add(&e->body, operands[strtoul(at + 1, &end, 10)]);
            at = end;
        } else {
            text_add_bytes(&e->body, at, 1);
            at += at[0] == '%' && at[1] == '%' ? 2 : 1;
        }
    }
    text_add(&e->body, "\n");
}

void emit_instruction(struct emitter *e, const struct ir_value *value)
{
    emit_location(e, value->loc);
    if (value->flags & IR_WAS_BRANCH)
        text_add(&e->body, "\t//@ select\n");
    switch (value->op) {
    case IR_PARAMETER:
        emit_parameter(e, value);
        break;
    case IR_SPECIAL:
        emit_line(e, "mov.u32 %s, %%%s", emit_operand_text(e, value), value->text);
        break;
    case IR_ADDRESS:
    case IR_MOVE:
        text_format(&e->body, "\tmov.%s", emit_move_suffix(value->type));
        emit_operands(e, value, 0, 1);
        break;
    case IR_TO_GENERIC:
    case IR_FROM_GENERIC:
        text_format(&e->body, "\tcvta%s%s.u64", value->op == IR_FROM_GENERIC ? ".to" : "",
                    emit_space_suffix(value->space));
        emit_operands(e, value, 0, 1);
        break;
    case IR_COMPARE:
        emit_comparison(e, value);
        break;
    case IR_SELECT:
        emit_line(e, "selp.%s %s, %s, %s, %s", emit_move_suffix(value->type), emit_operand_text(e, value),
                  emit_operand_text(e, ir_operand(value, 1)), emit_operand_text(e, ir_operand(value, 2)),
                  emit_operand_text(e, ir_operand(value, 0)));
        break;
    case IR_LOAD:
    case IR_STORE:
        emit_access(e, value);
        break;
    case IR_CALL:
        emit_call(e, value);
        break;
    case IR_RETURN:
        emit_return(e, value);
        break;
    case IR_ASM:
        emit_asm(e, value);
        break;
    default:
        if (value->op >= IR_TRUNCATE && value->op <= IR_BITCAST)
            emit_conversion(e, value);
        else
            emit_arithmetic(e, value);
    }
}
