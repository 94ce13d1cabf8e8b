/* Changes to instructions and edges, and questions about single instructions. */
#include "asm/cc/ir/edit.h"

#include <assert.h>

/* A phi's operands have room up to the next power of two. */
static struct ir_value **new_operands(struct ir_function *function, enum ir_op op, uint32_t count)
{
    if (op == IR_PHI && count > 2)
        count = 2U << highest_bit(count - 1);
    return count ? ARENA_ARRAY(&function->module->arena, struct ir_value *, count) : NULL;
}

static uint32_t new_id(struct ir_function *function, uint32_t operand_count)
{
    function->module->value_count += 1 + operand_count / 8;
    return function->value_count++;
}

struct ir_value *ir_new_value(struct ir_function *function, enum ir_op op, enum ir_type type,
                              uint32_t operand_count)
{
    struct ir_value *value = ARENA_NEW(&function->module->arena, struct ir_value);
    value->op = op;
    value->type = type;
    value->operand_count = operand_count;
    value->operands = new_operands(function, op, operand_count);
    value->id = new_id(function, operand_count);
    return value;
}

struct ir_value *ir_clone_value(struct ir_function *function, const struct ir_value *value)
{
    struct ir_value *clone = arena_copy(&function->module->arena, value, sizeof *value);
    clone->operands = new_operands(function, value->op, value->operand_count);
    for (uint32_t i = 0; i < value->operand_count; i++)
        clone->operands[i] = ir_operand(value, i);
    clone->block = NULL;
    clone->id = new_id(function, value->operand_count);
    return clone;
}

void ir_insert(struct ir_value *value, struct ir_block *block, struct ir_value *before)
{
    value->block = block;
    value->next = before;
    value->previous = before ? before->previous : block->last;
    *(value->previous ? &value->previous->next : &block->first) = value;
    *(before ? &before->previous : &block->last) = value;
}

void ir_remove(struct ir_value *value)
{
    *(value->previous ? &value->previous->next : &value->block->first) = value->next;
    *(value->next ? &value->next->previous : &value->block->last) = value->previous;
    value->block = NULL;
}

void ir_move_before(struct ir_value *value, struct ir_value *before)
{
    ir_remove(value);
    ir_insert(value, before->block, before);
}

void ir_replace(struct ir_value *value, struct ir_value *by)
{
    by = ir_resolve(by);
    assert(by != value && by->type == value->type);
    if (by->block && !by->holds)
        by->holds = value->holds;
    by->uses += value->uses;
    value->replacement = by;
    ir_remove(value);
}

struct ir_value *ir_add_phi(struct ir_block *block, enum ir_type type)
{
    struct ir_value *phi = ir_new_value(block->function, IR_PHI, type, block->predecessors.count);
    ir_insert(phi, block, block->first);
    return phi;
}

struct ir_value *ir_first_after_phis(const struct ir_block *block)
{
    struct ir_value *value = block->first;
    while (value->op == IR_PHI)
        value = value->next;
    return value;
}

struct ir_value *ir_phi_input(const struct ir_value *phi, const struct ir_block *from)
{
    return ir_operand(phi, ir_predecessor_index(phi->block, from));
}

struct ir_value *ir_phi_only_input(const struct ir_value *phi)
{
    struct ir_value *only = NULL;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        struct ir_value *input = ir_operand(phi, i);
        if (input == phi || input == only)
            continue;
        if (only)
            return NULL;
        only = input;
    }
    return only ? only : ir_undefined(phi->block->function->module, phi->type);
}

struct ir_block *ir_block_of_use(const struct ir_value *user, uint32_t operand)
{
    return user->op == IR_PHI ? user->block->predecessors.items[operand] : user->block;
}

uint32_t ir_predecessor_index(const struct ir_block *block, const struct ir_block *predecessor)
{
    uint32_t index = 0;
    while (block->predecessors.items[index] != predecessor)
        index++;
    assert(index < block->predecessors.count);
    return index;
}

bool ir_has_successor(const struct ir_block *block, const struct ir_block *successor)
{
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (block->successors[i] == successor)
            return true;
    return false;
}

struct ir_block *ir_other_successor(const struct ir_block *block, const struct ir_block *successor)
{
    return block->successors[block->successors[0] == successor];
}

void ir_add_predecessor(struct ir_block *block, struct ir_block *predecessor, const struct ir_block *like)
{
    uint32_t count = block->predecessors.count;
    FOR_EACH_PHI (phi, block) {
        struct ir_value *input = ir_phi_input(phi, like);
        if (is_power_of_two(count))
            phi->operands = memcpy(new_operands(block->function, IR_PHI, count + 1), phi->operands,
                                   count * sizeof(struct ir_value *));
        phi->operands[phi->operand_count++] = input;
    }
    ARENA_PUSH(&block->function->module->arena, &block->predecessors, predecessor);
}

void ir_remove_predecessor(struct ir_block *block, const struct ir_block *predecessor)
{
    uint32_t index = ir_predecessor_index(block, predecessor);
    struct ir_block *last = LIST_POP(&block->predecessors);
    block->predecessors.items[index] = last;
    FOR_EACH_PHI (phi, block)
        phi->operands[index] = phi->operands[--phi->operand_count];
}

void ir_redirect(struct ir_block *block, struct ir_block *old, struct ir_block *target,
                 const struct ir_block *like)
{
    ir_add_predecessor(target, block, like);
    ir_remove_predecessor(old, block);
    block->successors[block->successors[0] != old] = target;
}

void ir_keep_successor(struct ir_block *block, struct ir_block *kept)
{
    ir_remove_predecessor(ir_other_successor(block, kept), block);
    block->successors[0] = kept;
    block->successor_count = 1;
    block->last->op = IR_JUMP;
    block->last->operand_count = 0;
}

void ir_move_tail(struct ir_value *first, struct ir_block *to)
{
    struct ir_block *from = first->block;
    for (struct ir_value *value = first, *next; value; value = next) {
        next = value->next;
        ir_remove(value);
        ir_insert(value, to, NULL);
    }
    to->successor_count = from->successor_count;
    from->successor_count = 0;
    for (uint32_t i = 0; i < to->successor_count; i++) {
        struct ir_block *successor = to->successors[i] = from->successors[i];
        successor->predecessors.items[ir_predecessor_index(successor, from)] = to;
    }
}

struct ir_block *ir_gather_edges(struct ir_block *block, struct ir_block *const *from, uint32_t count)
{
    struct ir_block *gathered = ir_add_block(block->function);
    for (uint32_t i = 0; i < count; i++)
        ir_add_predecessor(gathered, from[i], NULL);
    struct ir_builder b = {block->function, gathered, NULL, from[0]->last->loc};
    ir_emit_blank(&b, IR_JUMP, IR_VOID, 0);
    gathered->successors[gathered->successor_count++] = block;
    ir_add_predecessor(block, gathered, from[0]);
    FOR_EACH_PHI (phi, block) {
        if (count == 1)
            break;
        struct ir_value *merged = ir_add_phi(gathered, phi->type);
        for (uint32_t i = 0; i < count; i++)
            merged->operands[i] = ir_phi_input(phi, from[i]);
        phi->operands[phi->operand_count - 1] = merged;
    }
    for (uint32_t i = 0; i < count; i++) {
        ir_remove_predecessor(block, from[i]);
        from[i]->successors[from[i]->successors[0] != block] = gathered;
    }
    return gathered;
}

void ir_count_uses(struct ir_function *function)
{
    FOR_EACH_VALUE (value, function)
        value->uses = 0;
    FOR_EACH_VALUE (value, function)
        for (uint32_t i = 0; i < value->operand_count; i++)
            ir_operand(value, i)->uses++;
}

bool ir_has_effect(const struct ir_value *value)
{
    if (value->op == IR_ASM)
        return value->assembly->is_volatile;
    return value->op == IR_STORE || value->op == IR_CALL || value->flags & IR_VOLATILE ||
           ir_op_is(value->op, IR_TERMINATOR);
}

bool ir_is_speculable(const struct ir_value *value)
{
    /* An instruction with several results stays together with them. */
    if (value->op == IR_ASM)
        return !value->assembly->is_volatile && !value->assembly->reads_memory && value->type != IR_VOID;
    return ir_op_is(value->op, IR_PURE) && value->op != IR_RESULT;
}

bool ir_is_convergent(const struct ir_value *value)
{
    if (value->op == IR_CALL) {
        const struct ir_value *callee = ir_operand(value, 0);
        return callee->op != IR_FUNCTION || !callee->function->is_built_in;
    }
    return value->op == IR_ASM && value->assembly->is_convergent;
}

int ir_address_operand(const struct ir_value *value)
{
    if (value->op == IR_ASM)
        return value->assembly->address_input;
    return value->op == IR_LOAD || value->op == IR_STORE ? 0 : -1;
}

unsigned ir_access_bytes(const struct ir_value *access)
{
    if (access->op == IR_LOAD)
        return ir_type_bytes(access->type) * MAX(access->width, 1);
    return ir_type_bytes(ir_operand(access, 1)->type) * (access->operand_count - 1);
}

struct ir_value *ir_split_address(struct ir_value *pointer, int64_t *offset)
{
    uint64_t sum = 0;
    for (; pointer->op == IR_OFFSET && ir_operand(pointer, 1)->op == IR_NUMBER;
         pointer = ir_operand(pointer, 0))
        sum += ir_operand(pointer, 1)->bits;
    *offset = (int64_t)sum;
    return pointer;
}

bool ir_same_operation(const struct ir_value *a, const struct ir_value *b)
{
    if (a->op != b->op || a->type != b->type || a->operand_count != b->operand_count || a->space != b->space)
        return false;
    if (a->op == IR_ASM ? strcmp(a->assembly->text, b->assembly->text) != 0 : a->bits != b->bits)
        return false;
    bool is_swapped = ir_op_is(a->op, IR_COMMUTES) && ir_operand(a, 0) != ir_operand(b, 0);
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (ir_operand(a, i) != ir_operand(b, is_swapped && i < 2 ? 1 - i : i))
            return false;
    return true;
}

bool ir_uses_values_of(const struct ir_value *value, const struct ir_block *block)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (ir_operand(value, i)->block == block)
            return true;
    return false;
}

bool ir_is_free(const struct ir_value *value)
{
    switch (value->op) {
    case IR_PHI:
    case IR_JUMP:
    case IR_OFFSET:
    case IR_SEXT:
    case IR_ZEXT:
    case IR_TRUNCATE:
    case IR_BITCAST:
    case IR_RESULT:
    case IR_SPECIAL:
        return true;
    case IR_FADD:
        return ir_operand(value, 0)->op == IR_FMUL || ir_operand(value, 1)->op == IR_FMUL;
    case IR_MUL:
        return value->type == IR_I64 && ir_operand(value, 1)->op == IR_NUMBER;
    default:
        return false;
    }
}
