/* Joins accesses to neighbouring bytes into one, where the first is aligned to the whole. Loads move up to
 * the earliest of their group, and stores down to the latest. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { WIDEST_BYTES = 16, MOST_ELEMENTS = 4, FARTHEST_MEMBER = 96 };

struct group {
    struct ir_value *leader; /* the member at the lowest address */
    struct ir_value *base;
    int64_t offset;
    unsigned element_bytes, width;
    struct ir_value *members[MOST_ELEMENTS];
    struct ir_value *first, *last; /* in the block */
};

/* Pointers stay scalar in parameters, where they are known to be global. */
static bool is_candidate(const struct pointers *pointers, const struct ir_value *value)
{
    bool is_scalar =
        (value->op == IR_LOAD && !value->width) || (value->op == IR_STORE && value->operand_count == 2);
    return is_scalar && !(value->flags & IR_VOLATILE) && ir_accessed_type(value) != IR_BOOL &&
           pointer_origin(pointers, ir_operand(value, 0)).space != IR_PARAMETERS;
}

static bool try_member(const struct pointers *pointers, struct group *group, struct ir_value *value)
{
    int64_t offset;
    if (value->op != group->leader->op || !is_candidate(pointers, value) ||
        ir_access_bytes(value) != group->element_bytes ||
        ir_split_address(ir_operand(value, 0), &offset) != group->base)
        return false;
    uint64_t distance = (uint64_t)offset - (uint64_t)group->offset, index = distance / group->element_bytes;
    if (distance % group->element_bytes || index >= group->width || group->members[index])
        return false;
    group->members[index] = value;
    return true;
}

static bool is_member(const struct group *group, const struct ir_value *value)
{
    for (unsigned i = 0; i < group->width; i++)
        if (group->members[i] == value)
            return true;
    return false;
}

/* Whether each member can pass what lies between it and the place of the vector. */
static bool can_move(const struct pointers *pointers, const struct group *group)
{
    bool is_load = group->leader->op == IR_LOAD;
    for (unsigned i = 0; i < group->width; i++) {
        const struct ir_value *member = group->members[i], *at = member;
        while (member && at != (is_load ? group->first : group->last)) {
            at = is_load ? at->previous : at->next;
            if (!is_member(group, at) && (access_may_write(pointers, at, member) ||
                                          (!is_load && access_may_read(pointers, at, member))))
                return false;
        }
    }
    return true;
}

static bool find_members(const struct pointers *pointers, struct group *group)
{
    memset(group->members, 0, sizeof group->members);
    group->members[0] = group->first = group->last = group->leader;
    unsigned count = 1;
    struct ir_value *up = group->leader, *down = group->leader;
    for (int i = 0; i < FARTHEST_MEMBER && count < group->width; i++) {
        if (down->next && try_member(pointers, group, down = down->next)) {
            group->last = down;
            count++;
        }
        if (up->previous && try_member(pointers, group, up = up->previous)) {
            group->first = up;
            count++;
        }
    }
    /* A load may cover an element that nobody needs: the aligned object has it. */
    bool may_have_gaps = group->leader->op == IR_LOAD && count > group->width / 2;
    return (count == group->width || may_have_gaps) && can_move(pointers, group);
}

static void join_loads(const struct group *group)
{
    struct ir_builder b = ir_before(group->first);
    enum ir_type type = group->leader->type == IR_PTR ? IR_I64 : group->leader->type;
    struct ir_value *address = ir_offset(&b, group->base, group->offset);
    struct ir_value *vector = ir_load(&b, type, address, group->leader->align, group->leader->flags);
    struct ir_value *elements[MOST_ELEMENTS];
    vector->width = (uint8_t)group->width;
    for (unsigned i = 0; i < group->width; i++) {
        if (group->members[i])
            elements[i] = ir_bitcast(&b, ir_result(&b, vector, i, type), group->members[i]->type);
        else
            vector->flags |= IR_COPIED;
    }
    for (unsigned i = 0; i < group->width; i++)
        if (group->members[i])
            ir_replace(group->members[i], elements[i]);
}

static void join_stores(const struct group *group)
{
    struct ir_builder b = ir_before(group->last);
    struct ir_value *elements[MOST_ELEMENTS];
    for (unsigned i = 0; i < group->width; i++)
        elements[i] = ir_bitcast(&b, ir_operand(group->members[i], 1), ir_accessed_type(group->leader));
    struct ir_value *vector = ir_emit_blank(&b, IR_STORE, IR_VOID, 1 + group->width);
    vector->align = group->leader->align;
    vector->operands[0] = ir_operand(group->leader, 0);
    for (unsigned i = 0; i < group->width; i++) {
        vector->operands[1 + i] = elements[i];
        ir_remove(group->members[i]);
    }
}

static void try_leader(const struct pointers *pointers, struct ir_value *leader, unsigned width)
{
    struct group group = {.leader = leader, .element_bytes = ir_access_bytes(leader), .width = width};
    group.base = ir_split_address(ir_operand(leader, 0), &group.offset);
    if (width * group.element_bytes > MIN(leader->align, WIDEST_BYTES) || !find_members(pointers, &group))
        return;
    if (leader->op == IR_LOAD)
        join_loads(&group);
    else
        join_stores(&group);
}

void opt_vectorise_accesses(struct ir_function *function)
{
    struct pointers pointers;
    ir_analyse_flow(function);
    pointers_analyse(&pointers, function);
    LIST(struct ir_value *) leaders = {0};
    FOR_EACH_VALUE (value, function)
        if (is_candidate(&pointers, value) && value->align > ir_access_bytes(value))
            LIST_PUSH(&leaders, value);
    for (unsigned width = MOST_ELEMENTS; width > 1; width /= 2)
        LIST_FOR_EACH (leader, &leaders)
            if ((*leader)->block)
                try_leader(&pointers, *leader, width);
    LIST_FREE(&leaders);
    pointers_free(&pointers);
}
