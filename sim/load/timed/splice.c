/* Builds one block from several. While it does, a variable's `same` is the value last assigned to it, and a
 * cloned value's `same` is its latest clone. */
#include "sim/load/timed/passes.h"

static struct value *current(struct value *value)
{
    return value->same ? value->same : value;
}

static void set_current(struct splice *splice, struct value *value, struct value *now)
{
    if (!value->same)
        ARENA_PUSH(&splice->code->arena, &splice->touched, value);
    value->same = now;
}

static struct node *clone_node(struct splice *splice, const struct node *node)
{
    struct node *clone = arena_copy(&splice->code->arena, node, sizeof *node);
    clone->dest_count = 0;
    for (unsigned i = 0; i < node->dest_count; i++)
        set_current(splice, node->dests[i], node_define(splice->code, clone, node->dests[i]->words));
    return clone;
}

/* In an optional part, lanes that stay away keep the variable's old value. */
static struct value *assign_under_guard(struct splice *splice, struct assignment assignment,
                                        struct value *guard, uint32_t first_step)
{
    struct node *def = assignment.value->def;
    bool is_local = def && def->block == splice->block && def->step >= first_step;
    if (!is_local || def->kept || def->dests[0] != assignment.value) {
        struct node model = block_end_model(splice->code, splice->block);
        model.guard = guard;
        def = node_create_move(splice->code, assignment.value, &model);
        block_append(splice->code, splice->block, def);
    }
    def->kept = current(assignment.variable);
    return def->dests[0];
}

static void append_assignments(struct splice *splice, const struct block *part, struct value *guard,
                               uint32_t first_step)
{
    uint32_t count = part->assignments.count;
    struct assignment *now = ARENA_ARRAY(&splice->code->arena, struct assignment, count);
    for (uint32_t i = 0; i < count; i++) {
        now[i] = (struct assignment){part->assignments.items[i].variable,
                                     current(part->assignments.items[i].value)};
        if (guard)
            now[i].value = assign_under_guard(splice, now[i], guard, first_step);
    }
    for (uint32_t i = 0; i < count; i++)
        set_current(splice, now[i].variable, now[i].value);
}

void splice_append(struct splice *splice, struct block *part, struct value *guard, bool clones)
{
    struct arena *arena = &splice->code->arena;
    struct block *block = splice->block;
    uint32_t first_step = block->steps.count;
    LIST_FOR_EACH (step, &part->steps) {
        ARENA_PUSH(arena, &block->steps, *step);
        if (guard)
            LIST_LAST(&block->steps).is_optional = true;
    }
    FOR_EACH_NODE (original, &part->nodes) {
        struct node *node = clones ? clone_node(splice, original) : original;
        FOR_EACH_INPUT (input, node)
            *input = current(*input);
        if (!node->guard && node->opcode != M_S2R)
            node->guard = guard;
        node->step += first_step;
        node->block = block;
        ARENA_PUSH(arena, &block->nodes, node);
    }
    append_assignments(splice, part, guard, first_step);
}

struct value *splice_take_branch(struct splice *splice)
{
    const struct node *branch = block_branch(splice->code, splice->block);
    if (!branch)
        return NULL;
    splice->block->nodes.count--;
    return branch->guard;
}

void splice_finish(struct splice *splice)
{
    LIST_FOR_EACH (each, &splice->touched) {
        struct value *value = *each;
        if (value->kind == VALUE_VARIABLE)
            ARENA_PUSH(&splice->code->arena, &splice->block->assignments,
                       (struct assignment){value, value->same});
        value->same = NULL;
    }
}
