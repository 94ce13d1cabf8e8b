/* One walk down the dominator tree that folds each instruction and looks for an equal one above it. */
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/passes.h"

struct simplifier {
    bool share, changed;
    struct entry {
        uint64_t hash;
        struct ir_value *value;
    } * seen; /* a hash table of the latest instruction of each kind */
    uint32_t seen_count, capacity;
    /* By the id of a branch's condition: the latest block that is entered only with one outcome. */
    struct outcome {
        const struct ir_block *block;
        bool holds;
    } * outcomes;
    uint32_t outcome_count;
};

static bool is_shareable(const struct ir_value *value)
{
    if (value->op == IR_ASM)
        return !value->assembly->is_volatile && value->type != IR_VOID;
    return ir_op_is(value->op, IR_PURE) && value->op != IR_MOVE;
}

static uint64_t hash_instruction(const struct ir_value *value)
{
    uint64_t hash = value->op * 16 + value->type + (value->op == IR_ASM ? 0 : value->bits << 12);
    for (uint32_t i = 0; i < value->operand_count; i++)
        hash += split_mix((uintptr_t)ir_operand(value, i));
    return split_mix(hash);
}

/* With `value` NULL, it finds a free entry. */
static struct entry *find_entry(const struct simplifier *s, uint64_t hash, const struct ir_value *value)
{
    for (uint64_t at = hash;; at++) {
        struct entry *entry = &s->seen[at & (s->capacity - 1)];
        if (!entry->value || (value && entry->hash == hash && ir_same_operation(entry->value, value)))
            return entry;
    }
}

static void grow_table(struct simplifier *s, uint32_t capacity)
{
    struct entry *old = s->seen;
    uint32_t old_capacity = s->capacity;
    s->capacity = capacity;
    s->seen = alloc_zeroed(capacity, sizeof *s->seen);
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].value)
            *find_entry(s, old[i].hash, NULL) = old[i];
    free(old);
}

/* Cheap integer work that a guarded block shares with later code is done once, in front of the guard. */
static bool lift_above(struct ir_value *earlier, const struct ir_block *later)
{
    struct ir_block *guard = earlier->block->dominator;
    if (!ir_dominates(guard, later) || !ir_is_speculable(earlier) || earlier->op == IR_ASM ||
        ir_op_is(earlier->op, IR_EXPENSIVE) || ir_is_float(earlier->type) ||
        ir_uses_values_of(earlier, earlier->block))
        return false;
    earlier->holds = NULL;
    ir_move_before(earlier, guard->last);
    return true;
}

static struct ir_value *find_equal(struct simplifier *s, struct ir_value *value)
{
    if (2 * s->seen_count >= s->capacity)
        grow_table(s, 2 * s->capacity);
    uint64_t hash = hash_instruction(value);
    struct entry *entry = find_entry(s, hash, value);
    struct ir_value *equal = entry->value;
    if (equal && (ir_dominates(equal->block, value->block) || lift_above(equal, value->block))) {
        equal->flags &= value->flags | ~(uint32_t)IR_NO_WRAP;
        return equal;
    }
    s->seen_count += !equal;
    *entry = (struct entry){hash, value};
    return NULL;
}

/* An undefined input may be taken to equal the other phi's. */
static bool can_stand_for(const struct ir_value *other, const struct ir_value *phi)
{
    for (uint32_t i = 0; i < phi->operand_count; i++)
        if (ir_operand(phi, i)->op != IR_UNDEFINED && ir_operand(phi, i) != ir_operand(other, i))
            return false;
    return other != phi && other->type == phi->type;
}

static struct ir_value *find_equal_phi(const struct ir_value *phi)
{
    enum { MOST_COMPARED = 48 };
    struct ir_value *other = phi->block->first;
    for (int i = 0; other->op == IR_PHI && i < MOST_COMPARED; i++, other = other->next)
        if (can_stand_for(other, phi))
            return other;
    return NULL;
}

static void note_outcome(struct simplifier *s, const struct ir_block *block)
{
    if (block->predecessors.count != 1 || block->dominator->last->op != IR_BRANCH)
        return;
    const struct ir_value *condition = ir_operand(block->dominator->last, 0);
    if (condition->block && condition->id < s->outcome_count)
        s->outcomes[condition->id] = (struct outcome){block, block->dominator->successors[0] == block};
}

static void use_outcome(struct simplifier *s, struct ir_value *user)
{
    const struct ir_value *condition = ir_operand(user, 0);
    if (condition->id >= s->outcome_count)
        return;
    const struct outcome *known = &s->outcomes[condition->id];
    if (known->block && ir_dominates(known->block, user->block)) {
        user->operands[0] = ir_number(user->block->function->module, IR_BOOL, known->holds);
        s->changed = true;
    }
}

static void simplify_block(struct simplifier *s, struct ir_block *block)
{
    for (struct ir_value *value = block->first; value;) {
        struct ir_value *previous = value->previous;
        if (s->share && (value->op == IR_BRANCH || value->op == IR_SELECT))
            use_outcome(s, value);
        struct ir_value *simpler = fold_instruction(value);
        if (simpler && simpler->block && simpler == value->previous && simpler != previous)
            simpler->flags |= value->flags & IR_WAS_BRANCH;
        if (!simpler && s->share)
            simpler = value->op == IR_PHI   ? find_equal_phi(value)
                      : is_shareable(value) ? find_equal(s, value)
                                            : NULL;
        if (!simpler) {
            value = value->next;
            continue;
        }
        ir_replace(value, simpler);
        s->changed = true;
        /* Go on with whatever the rule inserted. */
        value = previous ? previous->next : block->first;
    }
}

bool opt_simplify_values(struct ir_function *function, bool share)
{
    struct simplifier s = {.share = share, .outcome_count = function->value_count};
    s.outcomes = alloc_zeroed(s.outcome_count, sizeof *s.outcomes);
    grow_table(&s, share ? 1U << highest_bit(function->value_count) : 1);
    ir_analyse_flow(function);
    FOR_EACH_BLOCK (block, function) {
        note_outcome(&s, block);
        simplify_block(&s, block);
    }
    free(s.seen);
    free(s.outcomes);
    return s.changed;
}
