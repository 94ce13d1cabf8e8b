/* Blocks, their branches, and the copies that phis need on the edges between them. */
#include "asm/cc/emit/emitter.h"

struct copy {
    struct register_class *to, *from; /* `from` is NULL for a constant */
    const struct ir_value *constant;
};

struct edge {
    const struct ir_block *successor;
    const struct ir_block *target; /* the same, or where it leads if it is left out */
    LIST(struct copy) copies;
};

struct block_writer {
    struct emitter *e;
    const struct ir_block **targets; /* by block index */
    bool *is_named;                  /* by block index: a branch to it has been written */
    const struct ir_block *next;     /* the block that follows the current one in the text */
};

static struct edge find_edge(const struct block_writer *w, const struct ir_block *block, unsigned index)
{
    struct emitter *e = w->e;
    const struct ir_block *successor = block->successors[index];
    struct edge edge = {.successor = successor, .target = w->targets[successor->index]};
    uint32_t operand = successor->first->op == IR_PHI ? ir_predecessor_index(successor, block) : 0;
    FOR_EACH_PHI (phi, successor) {
        const struct ir_value *input = ir_operand(phi, operand);
        struct copy copy = {register_class_of(e, phi), input->block ? register_class_of(e, input) : NULL,
                            input};
        if (copy.to != copy.from && input->op != IR_UNDEFINED)
            ARENA_PUSH(&e->arena, &edge.copies, copy);
    }
    return edge;
}

static bool is_source(const struct edge *edge, const struct register_class *class)
{
    LIST_FOR_EACH (copy, &edge->copies)
        if (copy->from == class)
            return true;
    return false;
}

static void emit_copy(struct emitter *e, struct copy copy)
{
    emit_line(e, "mov.%s %s, %s", emit_move_suffix(copy.to->type), register_class_name(e, copy.to),
              copy.from ? register_class_name(e, copy.from) : emit_operand_text(e, copy.constant));
}

/* The copies happen all at once, so a cycle of them needs a spare register. */
static void emit_copies(struct emitter *e, struct edge *edge)
{
    while (edge->copies.count) {
        uint32_t ready = edge->copies.count;
        while (ready && is_source(edge, edge->copies.items[ready - 1].to))
            ready--;
        if (ready) {
            emit_copy(e, edge->copies.items[ready - 1]);
            struct copy last = LIST_POP(&edge->copies);
            edge->copies.items[ready - 1] = last;
            continue;
        }
        struct copy saving = {ARENA_NEW(&e->arena, struct register_class), edge->copies.items[0].to, NULL};
        saving.to->type = saving.from->type;
        emit_copy(e, saving);
        LIST_FOR_EACH (copy, &edge->copies)
            if (copy->from == saving.from)
                copy->from = saving.to;
    }
}

static const char *label(struct emitter *e, uint32_t number)
{
    return arena_format(&e->arena, "$L__BB%u_%u", e->function->index, number);
}

static const char *target_label(const struct block_writer *w, const struct edge *edge)
{
    w->is_named[edge->target->index] = true;
    return label(w->e, edge->target->index);
}

static bool needs_label(const struct block_writer *w, const struct ir_block *block)
{
    const struct live_range *spans = w->e->block_spans;
    LIST_FOR_EACH (from, &block->predecessors)
        if (spans[(*from)->index].start >= spans[block->index].start)
            return true;
    return w->is_named[block->index];
}

static void emit_edge(const struct block_writer *w, struct edge *edge, bool may_fall_through)
{
    emit_copies(w->e, edge);
    if (edge->target != w->next || !may_fall_through)
        emit_line(w->e, "bra.uni %s", target_label(w, edge));
}

/* Whether the copies of one edge can be made before the branch, whichever way it goes. */
static bool copies_are_harmless(const struct emitter *e, const struct edge *edge, const struct edge *other,
                                const struct ir_value *condition)
{
    LIST_FOR_EACH (copy, &edge->copies)
        if (copy->to == register_class_of(e, condition) ||
            register_is_live_into(e, copy->to, other->successor) || is_source(other, copy->to))
            return false;
    return true;
}

static void emit_branch(const struct block_writer *w, const struct ir_block *block)
{
    struct emitter *e = w->e;
    const struct ir_value *condition = ir_operand(block->last, 0);
    struct edge edges[] = {find_edge(w, block, 0), find_edge(w, block, 1)};
    unsigned taken =
        edges[0].target == w->next || (edges[1].target != w->next && ir_dominates(edges[1].target, block));
    if (!copies_are_harmless(e, &edges[taken], &edges[!taken], condition))
        taken = !taken;
    if (copies_are_harmless(e, &edges[taken], &edges[!taken], condition)) {
        emit_copies(e, &edges[taken]);
        emit_line(e, "@%s%s bra %s", taken ? "!" : "", emit_operand_text(e, condition),
                  target_label(w, &edges[taken]));
        emit_edge(w, &edges[!taken], true);
        return;
    }
    const char *detour = label(e, e->label_count++);
    emit_line(e, "@%s%s bra %s", taken ? "!" : "", emit_operand_text(e, condition), detour);
    emit_edge(w, &edges[!taken], false);
    text_format(&e->body, "%s:\n", detour);
    emit_edge(w, &edges[taken], true);
}

static void annotate_value(struct emitter *e, const struct ir_value *value)
{
    if (!value->holds)
        return;
    text_format(&e->body, "\t//@ value %s ", emit_operand_text(e, value));
    emit_quoted(&e->body, value->holds->name);
    text_format(&e->body, " %s\n", value->holds->kind);
}

static void emit_block(const struct block_writer *w, const struct ir_block *block)
{
    struct emitter *e = w->e;
    if (needs_label(w, block))
        text_format(&e->body, "%s:\n", label(e, block->index));
    if (block->unroll == IR_UNROLL_NEVER && block->loop && block->loop->header == block)
        emit_line(e, ".pragma \"nounroll\"");
    FOR_EACH_INSTRUCTION (value, block) {
        if (value->op != IR_PHI && value->op != IR_RESULT && value->op != IR_JUMP && value->op != IR_BRANCH)
            emit_instruction(e, value);
        annotate_value(e, value);
    }
    if (block->last->op == IR_BRANCH) {
        emit_location(e, block->last->loc);
        emit_branch(w, block);
    } else if (block->last->op == IR_JUMP) {
        struct edge edge = find_edge(w, block, 0);
        emit_edge(w, &edge, true);
    }
}

/* A block that would only jump forward is left out, unless a branch from below needs its label. */
static void find_targets(const struct block_writer *w)
{
    for (uint32_t i = w->e->layout.count; i-- > 0;) {
        const struct ir_block *block = w->e->layout.items[i];
        w->targets[block->index] = block;
        if (i && block->first->op == IR_JUMP && !needs_label(w, block)) {
            struct edge edge = find_edge(w, block, 0);
            if (edge.target && !edge.copies.count)
                w->targets[block->index] = edge.target;
        }
    }
}

void emit_blocks(struct emitter *e)
{
    struct block_writer w = {.e = e,
                             .targets = ARENA_ARRAY(&e->arena, const struct ir_block *, e->layout.count)};
    w.is_named = ARENA_ARRAY(&e->arena, bool, e->layout.count);
    e->label_count = e->layout.count;
    find_targets(&w);
    for (uint32_t i = 0, next; i < e->layout.count; i = next) {
        for (next = i + 1;
             next < e->layout.count && w.targets[e->layout.items[next]->index] != e->layout.items[next];)
            next++;
        w.next = next < e->layout.count ? e->layout.items[next] : NULL;
        emit_block(&w, e->layout.items[i]);
    }
}
