/* Every vectorised arithmetic handler, in each build that the host can run, against the scalar code. */
#include "sim/core/real.h"
#include "sim/exec/bind.h"
#include "tests/unit/unit_test.h"

/* The tables of the portable build list the forms for all of them. */
#define VECTOR_BUILD portable
#include "sim/exec/handlers/lanewise.h"

enum { ROUNDS = 60, MOST_OPERANDS = 5 };

struct register_file {
    _Alignas(64) uint64_t slots[MOST_OPERANDS][WARP_SIZE];
    uint32_t carry;
};

struct example {
    struct instruction instruction;
    struct operand operands[MOST_OPERANDS];
    bool is_wide[MOST_OPERANDS];
    struct op op;
};

static unsigned source_count_of(enum opcode opcode, enum ptx_type type)
{
    if (opcode == OP_CVT)
        return type == TYPE_F16X2 || type == TYPE_BF16X2 ? 2 : 1;
    unsigned count = 0;
    for (const char *pattern = opcode_infos[opcode].forms[0].operands; *pattern; pattern++)
        count += pattern[0] == ' ' && pattern[1] != '|';
    return count;
}

/* Operand 0 is the first result. */
static enum ptx_type operand_type(const struct instruction *instruction, unsigned index)
{
    enum opcode opcode = instruction->opcode;
    enum ptx_type type = instruction->types[0];
    if ((opcode == OP_SETP && index == 0) || (opcode == OP_SELP && index == 3))
        return TYPE_PRED;
    if (instruction->mode == MODE_WIDE && (index == 0 || index == 3))
        return type_bytes(type) == 2 ? TYPE_B32 : TYPE_B64;
    if (((opcode == OP_POPC || opcode == OP_CLZ) && index == 0) ||
        ((opcode == OP_SHL || opcode == OP_SHR) && index == 2) || (opcode == OP_BFI && index > 2))
        return TYPE_U32;
    return opcode == OP_CVT && index ? instruction->types[1] : type;
}

static void make_example(struct example *example, const struct vector_form *form, enum ptx_type type,
                         enum ptx_type source_type, bool unpacks)
{
    unsigned dests = form->parts && unpacks ? 2 : 1;
    unsigned count = form->parts ? 3 : 1 + source_count_of(form->opcode, type);
    struct instruction *instruction = &example->instruction;
    *instruction = (struct instruction){.opcode = form->opcode,
                                        .types = {type, source_type},
                                        .flags = form->flags,
                                        .mode = form->mode,
                                        .rounding = form->rounding,
                                        .comparison = form->comparison,
                                        .operands = example->operands,
                                        .operand_count = count,
                                        .dest_count = dests};
    struct op *op = &example->op;
    *op = (struct op){.instruction = instruction, .dest_count = dests, .source_count = count - dests};
    for (unsigned i = 0; i < count; i++) {
        bool is_part = form->parts && (i < dests) == unpacks;
        enum ptx_type own = !is_part ? operand_type(instruction, i) : type == TYPE_B64 ? TYPE_B32 : TYPE_B16;
        example->operands[i] = (struct operand){.kind = OPERAND_REGISTER, .type = own};
        *(i < dests ? &op->dest[i] : &op->source[i - dests]) = i * WARP_SIZE * sizeof(uint64_t);
        example->is_wide[i] = type_bytes(own) == 8 || form->has_oversized_source;
        if (example->is_wide[i] && i < dests)
            op->wide_dests |= 1U << i;
        else if (example->is_wide[i])
            op->wide_sources |= 1U << (i - dests);
    }
}

static uint64_t next_random(uint64_t *state)
{
    return split_mix(++*state);
}

static uint64_t draw_float(uint64_t *state, enum ptx_type type)
{
    struct float_format format = float_format_of(type);
    uint64_t top = (UINT64_C(1) << format.exponent_bits) - 1,
             ones = (UINT64_C(1) << format.fraction_bits) - 1;
    uint64_t any = next_random(state), near_one = top / 2 + any % 5 - 2;
    const uint64_t fields[] = {
        0, 1, top, top - 1, top / 2 - 1, near_one, near_one, (top / 2 + any % 34) & top, any & top};
    const uint64_t fractions[] = {0, 1, ones, any >> 8 & ones, any >> 8 & ones, any >> 8 << any % 50 & ones};
    return (any >> 63 ? float_sign(format) : 0) |
           fields[next_random(state) % COUNT_OF(fields)] << format.fraction_bits |
           fractions[next_random(state) % COUNT_OF(fractions)];
}

/* Bits above a 16-bit value are left random, as they may be in a register. */
static uint64_t draw(uint64_t *state, enum ptx_type type)
{
    uint64_t any = next_random(state), bit = UINT64_C(1) << any % type_infos[type].bits;
    if (type_is_float(type))
        return draw_float(state, type) |
               (type == TYPE_F32 || type == TYPE_F64 ? 0 : draw_float(state, type) << 16);
    const uint64_t values[] = {
        0,        UINT64_MAX,      bit, bit - 1, -bit,
        any % 70, any >> any % 64, any, any,     UINT64_C(1) << (type_infos[type].bits - 1)};
    return values[next_random(state) % COUNT_OF(values)];
}

static void fill(struct register_file *file, const struct example *example, uint64_t *state)
{
    for (unsigned i = 0; i < example->instruction.operand_count; i++) {
        enum ptx_type type = example->operands[i].type;
        FOR_EACH_LANE (lane) {
            uint64_t value = draw(state, type);
            size_t bytes = example->is_wide[i] ? 8 : 4;
            memcpy((char *)file->slots[i] + lane * bytes, &value, bytes);
        }
    }
}

static uint64_t lane_of(const struct register_file *file, const struct example *example, unsigned index,
                        unsigned lane)
{
    enum ptx_type type = example->operands[index].type;
    const uint32_t *narrow = (const uint32_t *)file->slots[index];
    if (type == TYPE_PRED)
        return narrow[0] >> lane & 1;
    if (example->is_wide[index])
        return file->slots[index][lane];
    /* cvt extends an integer to the whole register. */
    bool fills_register =
        type_bytes(type) == 4 || (example->instruction.opcode == OP_CVT && !type_is_float(type));
    return fills_register ? narrow[lane] : narrow[lane] & 0xFFFF;
}

static void execute(op_handler *handler, const struct op *op, struct register_file *file, uint32_t mask)
{
    struct warp warp = {.storage = {[STORAGE_REGISTERS] = (char *)file}, .carry = file->carry};
    handler(&warp, op, mask);
    file->carry = warp.carry;
}

/* A single lane keeps a NaN elsewhere from handing the whole warp to the scalar code. */
static void compare(const struct vector_build *build, const struct example *example, uint64_t *state)
{
    const struct instruction *instruction = &example->instruction;
    op_handler *handler = build->arithmetic_handler(&example->op);
    ck_assert(handler && handler != scalar_execute);
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct register_file before = {.carry = (uint32_t)next_random(state)};
        fill(&before, example, state);
        uint32_t mask = round % 3 ? (uint32_t)next_random(state) | 1 : ALL_LANES;
        struct register_file want = before, got = before;
        execute(scalar_execute, &example->op, &want, mask);
        if (round % 2)
            execute(handler, &example->op, &got, mask);
        FOR_ACTIVE_LANES (lane, round % 2 ? 0 : mask)
            execute(handler, &example->op, &got, lane_bits[lane]);
        ck_assert_uint_eq(got.carry, want.carry);
        for (unsigned i = 0; i < instruction->operand_count; i++)
            FOR_EACH_LANE (lane)
                if (lane_of(&got, example, i, lane) != lane_of(&want, example, i, lane))
                    ck_abort_msg("%s: %s.%s.%s with flags %#x of %#jx and %#jx gives %#jx, not %#jx",
                                 build->name, opcode_infos[instruction->opcode].spelling,
                                 type_infos[instruction->types[0]].spelling,
                                 type_infos[instruction->types[1]].spelling, instruction->flags,
                                 (uintmax_t)lane_of(&before, example, 1, lane),
                                 (uintmax_t)lane_of(&before, example, instruction->operand_count - 1, lane),
                                 (uintmax_t)lane_of(&got, example, i, lane),
                                 (uintmax_t)lane_of(&want, example, i, lane));
    }
}

static void compare_form(const struct vector_build *build, const struct vector_form *form, uint64_t *state)
{
    for (uint64_t types = form->types; types; types &= types - 1) {
        for (uint64_t sources = form->source_types ? form->source_types : OF(NONE); sources;
             sources &= sources - 1) {
            for (unsigned unpacks = 0; unpacks <= (form->parts != 0); unpacks++) {
                struct example example;
                make_example(&example, form, lowest_bit(types), lowest_bit(sources), unpacks);
                compare(build, &example, state);
            }
        }
    }
}

TEST_EACH(vector_handlers_agree_with_the_scalar_code, FORM_TABLE_COUNT)
{
    uint64_t state = 0;
    for (unsigned build = 0; vector_build_at(build); build++)
        for (const struct vector_form *form = IN_BUILD(form_tables)[_i]; form->run; form++)
            compare_form(vector_build_at(build), form, &state);
}
