/* Folds the node that makes an operand into its user, where the machine has one instruction for both. The
 * dead-code pass then removes what is left without users. */
#include "sim/load/timed/passes.h"

/* The node that makes source `index`, if it has this opcode and `user` could read its operands. */
static struct node *maker(const struct node *user, unsigned index, enum machine_opcode opcode)
{
    struct node *def = user->sources[index]->def;
    if (!def || def->opcode != opcode || def->kept || def->half || def->dest_count != 1)
        return NULL;
    for (unsigned i = 0; i < def->source_count; i++)
        if (!value_reaches(def->sources[i], def, user))
            return NULL;
    return def;
}

/* Likewise, if it is in the same loop, so that its work is not repeated more often. */
static struct node *near_maker(const struct node *user, unsigned index, enum machine_opcode opcode)
{
    struct node *def = maker(user, index, opcode);
    return def && def->block->loop == user->block->loop ? def : NULL;
}

static struct node *sole_maker(const struct node *user, unsigned index, enum machine_opcode opcode)
{
    return user->sources[index]->uses == 1 ? near_maker(user, index, opcode) : NULL;
}

/* The user gets the sources of `def`, and then its own but for the one at `index`. */
static void absorb(struct node *user, unsigned index, const struct node *def, enum machine_opcode opcode)
{
    struct node before = *user;
    bool is_negated = before.negated >> index & 1;
    user->opcode = opcode;
    user->variant = split_mix(before.variant) + def->variant;
    user->negated = is_negated ? (uint8_t)(~def->negated & ((1U << def->source_count) - 1)) : def->negated;
    user->source_count = 0;
    before.sources[index]->uses--;
    for (unsigned i = 0; i < def->source_count; i++) {
        def->sources[i]->uses += before.sources[index]->uses > 0;
        node_add_source(user, def->sources[i]);
    }
    for (unsigned i = 0; i < before.source_count; i++) {
        if (i == index)
            continue;
        user->negated |= (uint8_t)((before.negated >> i & 1) << user->source_count);
        node_add_source(user, before.sources[i]);
    }
}

static bool shifts_by_constant(const struct node *shift)
{
    return shift && shift->source_count == 2 && shift->sources[1]->kind == VALUE_IMMEDIATE;
}

static unsigned immediate_count(const struct node *node)
{
    unsigned count = 0;
    for (unsigned i = 0; i < node->source_count; i++)
        count += node->sources[i]->kind == VALUE_IMMEDIATE;
    return count;
}

/* IADD3, LOP3 and PLOP3 take three inputs, of which one may be an immediate. */
static void fuse_three_inputs(struct node *node)
{
    for (unsigned i = 0; i < node->source_count; i++) {
        const struct node *def = sole_maker(node, i, node->opcode);
        if (def && def->source_count + node->source_count <= 4 &&
            immediate_count(def) + immediate_count(node) <= 1) {
            absorb(node, i, def, node->opcode);
            return;
        }
    }
}

/* Two opposite shifts of one word that together move all its bits are a rotation, which is one funnel shift.
 */
static bool fuse_rotation(struct node *node)
{
    for (unsigned i = 0; i < 2 && node->source_count == 2; i++) {
        const struct node *left = near_maker(node, i, M_SHL), *right = near_maker(node, 1 - i, M_SHR);
        if (shifts_by_constant(left) && shifts_by_constant(right) && left->sources[0] == right->sources[0] &&
            (uint64_t)left->sources[1]->number + (uint64_t)right->sources[1]->number == 32) {
            node->sources[1 - i]->uses--;
            node->sources[0] = node->sources[i];
            node->source_count = 1;
            absorb(node, 0, left, M_SHR_PAIR);
            return true;
        }
    }
    return false;
}

static void fuse_add(const struct code *code, struct node *node)
{
    for (unsigned i = 0; i < 2 && node->source_count == 2; i++) {
        const struct node *def = near_maker(node, i, M_IMUL);
        if (def) {
            absorb(node, i, def, M_IMAD);
        } else if (shifts_by_constant(def = near_maker(node, i, M_SHL)) ||
                   (code->target.has_three_input_logic &&
                    shifts_by_constant(def = near_maker(node, i, M_SHR)) && !node->negated)) {
            absorb(node, i, def, M_LEA);
        }
    }
    if (node->opcode == M_IADD && code->target.has_three_input_logic)
        fuse_three_inputs(node);
}

/* The 32-bit value that source `index` extends, or NULL. */
static struct value *narrow_source(const struct node *node, unsigned index)
{
    struct value *source = node->sources[index];
    const struct node *extension = maker(node, index, M_SIGN_EXTEND);
    if (extension)
        return extension->sources[0];
    bool is_small =
        source->kind == VALUE_IMMEDIATE && source->number >= INT32_MIN && source->number <= UINT32_MAX;
    return source->words == 1 || is_small ? source : NULL;
}

static void fuse_wide_add(struct node *node)
{
    for (unsigned i = 0; i < 2 && node->source_count == 2 && !node->negated; i++) {
        const struct node *def = maker(node, i, M_IMUL_WIDE);
        if (def) {
            absorb(node, i, def, M_IMAD_WIDE);
        } else if (shifts_by_constant(def = near_maker(node, i, M_SHL_64)) &&
                   (def->dests[0]->uses == 1 || def->block != node->block)) {
            absorb(node, i, def, M_LEA_64);
            node->sources[1] = node->sources[--node->source_count];
            node->variant += (uint64_t)def->sources[1]->number;
            return;
        } else if (((def = sole_maker(node, i, M_IMUL_64)) || (def = sole_maker(node, i, M_IMUL_64_BY_32))) &&
                   def->source_count == 2) {
            absorb(node, i, def, def->opcode);
        } else if ((def = maker(node, i, M_SIGN_EXTEND))) {
            node->sources[i] = def->sources[0];
        }
    }
    if (node->opcode == M_ADD_64)
        fuse_three_inputs(node);
}

static void fuse_wide_multiply(struct node *node)
{
    struct value *a = narrow_source(node, 0), *b = narrow_source(node, 1);
    if (a && b) {
        node->opcode = node->source_count == 2 ? M_IMUL_WIDE : M_IMAD_WIDE;
        node->sources[0] = a;
        node->sources[1] = b;
    } else if (a == node->sources[0] || b == node->sources[1]) {
        node->opcode = M_IMUL_64_BY_32;
    }
}

/* PTX lets a multiply and an add be contracted unless either names its rounding. */
static void fuse_float_add(const struct code *code, struct node *node, enum machine_opcode multiply,
                           enum machine_opcode fused)
{
    for (unsigned i = 0; i < 2 && node->source_count == 2; i++) {
        const struct node *def = sole_maker(node, i, multiply);
        if (def && node_instruction(code, def)->rounding == ROUND_NONE &&
            node_instruction(code, node)->rounding == ROUND_NONE)
            absorb(node, i, def, fused);
    }
}

/* A comparison can combine its result with another predicate. */
static void fuse_predicate_logic(struct node *node)
{
    static const enum machine_opcode comparisons[] = {M_ISETP, M_FSETP, M_DSETP, M_ISETP_64};
    for (unsigned i = node->source_count; node->source_count == 2 && i--;) {
        for (unsigned k = 0; k < COUNT_OF(comparisons); k++) {
            const struct node *def = sole_maker(node, i, comparisons[k]);
            if (def && def->source_count == 2) {
                absorb(node, i, def, def->opcode);
                return;
            }
        }
    }
    fuse_three_inputs(node);
}

static bool masks_upper_half(const struct node *logic)
{
    const struct value *mask = logic->sources[logic->source_count - 1];
    return mask->kind == VALUE_IMMEDIATE && !(uint32_t)mask->number;
}

/* A minimum or maximum can take a third operand, or add first. */
static void fuse_extreme(const struct code *code, struct node *node)
{
    for (unsigned i = 0; i < 2 && node->source_count == 2; i++) {
        const struct node *def = sole_maker(node, i, M_IMNMX);
        if (def ? node_instruction(code, def)->opcode != node_instruction(code, node)->opcode
                : !(def = sole_maker(node, i, M_IADD)))
            continue;
        if (def->source_count == 2 && immediate_count(def) + immediate_count(node) <= 1)
            absorb(node, i, def, M_IMNMX);
    }
}

/* LOP3 also tells whether its result is zero. */
static void fuse_zero_test(const struct code *code, struct node *node)
{
    enum comparison comparison = node_instruction(code, node)->comparison;
    if (node->source_count != 2 || node->sources[1]->kind != VALUE_IMMEDIATE || node->sources[1]->number ||
        (comparison != COMPARE_EQ && comparison != COMPARE_NE))
        return;
    const struct node *def = sole_maker(node, 0, node->opcode == M_ISETP ? M_LOP : M_LOP_64);
    if (def && (def->opcode == M_LOP || masks_upper_half(def))) {
        node->source_count = 1;
        absorb(node, 0, def, M_LOP_TEST);
    }
}

/* Choosing between a value that is needed nowhere else and another is making the first under a guard. */
static void fuse_select(struct node *node)
{
    enum operation_class class = node->opcode == M_SEL ? OPERATION_INTEGER : OPERATION_FP32;
    for (unsigned i = 0; i < 2 && !node->guard; i++) {
        const struct node *def = node->sources[i]->def;
        struct value *other = node->sources[1 - i];
        if (!def || def->block != node->block || def->guard || machine_infos[def->opcode].class != class ||
            machine_infos[def->opcode].sequence || !node_is_pure(def) || def->opcode == M_SEL ||
            def->opcode == M_FSIGN || !sole_maker(node, i, def->opcode) || value_is_constant(other))
            continue;
        node->guard = node->sources[2];
        node->kept = other;
        node->sources[0] = node->sources[i];
        node->source_count = 1;
        absorb(node, 0, def, def->opcode);
    }
}

/* The instruction that makes one half of a pair writes it beside the other. */
static void fuse_pack(struct node *node)
{
    for (unsigned i = node->source_count; node->source_count == 2 && node->dests[0]->words == 2 && i--;) {
        const struct node *def = node->sources[i]->def;
        if (def && node_is_pure(def) && !machine_infos[def->opcode].sequence && def->opcode != M_UNPACK &&
            sole_maker(node, i, def->opcode)) {
            node->half = node->sources[1 - i];
            node->sources[0] = node->sources[i];
            node->source_count = 1;
            absorb(node, 0, def, def->opcode);
        }
    }
}

static void fuse_sign_modifiers(struct node *node)
{
    for (unsigned i = 0; i < node->source_count; i++) {
        const struct node *def = maker(node, i, node->sources[i]->words == 2 ? M_DSIGN : M_FSIGN);
        if (def) {
            node->sources[i] = def->sources[0];
            node->sources[i]->uses += def->dests[0]->uses-- > 1;
            node->variant += def->variant << i;
        }
    }
}

static void fuse_node(struct code *code, struct node *node)
{
    if (!node->dest_count || node->half)
        return;
    if (node_has(node, SIGN_MODIFIERS))
        fuse_sign_modifiers(node);
    switch (node->opcode) {
    case M_IADD:
        fuse_add(code, node);
        break;
    case M_ADD_64:
        fuse_wide_add(node);
        break;

    case M_IMUL_64:
        fuse_wide_multiply(node);
        break;
    case M_FADD:
        fuse_float_add(code, node, M_FMUL, M_FFMA);
        break;
    case M_DADD:
        fuse_float_add(code, node, M_DMUL, M_DFMA);
        break;
    case M_PACK:
        fuse_pack(node);
        break;
    case M_SEL:
    case M_FSEL:
        fuse_select(node);
        break;
    case M_PLOP:
        fuse_predicate_logic(node);
        break;
    case M_IMNMX:
        if (code->target.has_three_input_extremes)
            fuse_extreme(code, node);
        break;
    case M_ISETP:
    case M_ISETP_64:
        if (code->target.has_three_input_logic)
            fuse_zero_test(code, node);
        break;
    case M_LOP:
    case M_LOP_64:
        if (code->target.has_three_input_logic && !fuse_rotation(node))
            fuse_three_inputs(node);
        break;
    default:
        break;
    }
}

void timed_fuse(struct code *code)
{
    FOR_EACH_BLOCK (block, code)
        FOR_EACH_NODE (node, &block->nodes)
            fuse_node(code, node);
}

/* The shared variable whose address, or that plus a constant, the value is; or NULL. */
static struct value *shared_base_of(struct value *value)
{
    const struct node *add = value->def;
    if (add && add->opcode == M_IADD && add->source_count == 2 && !add->kept && immediate_count(add))
        value = add->sources[0];
    return value->kind == VALUE_SHARED_ADDRESS ? value : NULL;
}

static void fuse_shared_base(struct node *node)
{
    const struct node *add = maker(node, 0, M_IADD);
    if (!add || add->source_count - immediate_count(add) != 2 || add->negated ||
        node->source_count == MAX_NODE_SOURCES)
        return;
    struct value *base = NULL, *index = NULL;
    for (unsigned i = 0; i < add->source_count; i++) {
        if (shared_base_of(add->sources[i]))
            base = shared_base_of(add->sources[i]);
        else if (add->sources[i]->kind != VALUE_IMMEDIATE)
            index = add->sources[i];
    }
    if (base && index) {
        node->sources[0] = index;
        node_add_source(node, base);
    }
}

void timed_fuse_shared_bases(struct code *code)
{
    if (!code->target.has_uniform_datapath)
        return;
    FOR_EACH_BLOCK (block, code)
        FOR_EACH_NODE (node, &block->nodes)
            if ((node->opcode == M_LOAD || node->opcode == M_STORE) &&
                node_instruction(code, node)->space == SPACE_SHARED)
                fuse_shared_base(node);
}
