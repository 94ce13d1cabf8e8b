/* Leaves SSA form. PTX has as many registers as we like, so the only aim is to need few copies for the phis.
 */
#include <inttypes.h>

#include "asm/cc/emit/emitter.h"

/* Thousands of values that live through thousands of blocks get registers of their own instead. */
enum { MOST_BLOCK_VISITS = 1 << 22 };

struct use {
    const struct ir_block *block;
    uint32_t end; /* the position after it */
};

struct liveness {
    struct emitter *e;
    struct value_facts {
        bool is_wanted;
        uint32_t defined_at;
        LIST(struct use) uses;
    } * values;                      /* by id */
    const struct ir_value **live_in; /* by block index: the latest value found to be live there */
    uint64_t block_visits;
};

static void number_positions(struct liveness *l)
{
    struct emitter *e = l->e;
    uint32_t position = 0;
    LIST_FOR_EACH (each, &e->layout) {
        uint32_t start = position;
        FOR_EACH_INSTRUCTION (value, *each) {
            position += value->op == IR_RESULT ? 0 : 2;
            l->values[value->id].defined_at = value->op == IR_PHI ? start : position + 1;
            e->classes[value->id].type = value->type;
            for (uint32_t i = 0; value->op == IR_PHI && i < value->operand_count; i++)
                l->values[value->id].is_wanted = l->values[ir_operand(value, i)->id].is_wanted = true;
        }
        position += 2;
        e->block_spans[(*each)->index] = (struct live_range){start, position};
    }
}

static void find_uses(struct liveness *l)
{
    FOR_EACH_VALUE (user, l->e->function)
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const struct ir_value *value = ir_operand(user, i);
            if (!value->block || !l->values[value->id].is_wanted)
                continue;
            /* Inline PTX may write a result before it has read all its inputs. */
            struct use use = {ir_block_of_use(user, i),
                              l->values[user->id].defined_at +
                                  (user->op == IR_ASM && !user->assembly->takes_immediates)};
            if (user->op == IR_PHI)
                use.end = l->e->block_spans[use.block->index].end;
            ARENA_PUSH(&l->e->arena, &l->values[value->id].uses, use);
        }
}

static int compare_ranges(const void *left, const void *right)
{
    uint32_t a = ((const struct live_range *)left)->start, b = ((const struct live_range *)right)->start;
    return (a > b) - (a < b);
}

static void add_range(struct emitter *e, struct register_class *class, struct live_range range)
{
    if (class->ranges.count && LIST_LAST(&class->ranges).end >= range.start)
        LIST_LAST(&class->ranges).end = MAX(LIST_LAST(&class->ranges).end, range.end);
    else
        ARENA_PUSH(&e->arena, &class->ranges, range);
}

static void find_ranges(struct liveness *l, const struct ir_value *value)
{
    struct emitter *e = l->e;
    struct value_facts *facts = &l->values[value->id];
    if (l->block_visits > MOST_BLOCK_VISITS) {
        add_range(e, &e->classes[value->id], (struct live_range){0, UINT32_MAX});
        return;
    }
    LIST(struct live_range) ranges = {0};
    LIST_PUSH(&ranges, (struct live_range){facts->defined_at, facts->defined_at + 1});
    while (facts->uses.count) {
        struct use use = LIST_POP(&facts->uses);
        bool is_home = use.block == value->block;
        LIST_PUSH(&ranges,
                  (struct live_range){is_home ? facts->defined_at : e->block_spans[use.block->index].start,
                                      use.end});
        if (is_home || l->live_in[use.block->index] == value)
            continue;
        l->live_in[use.block->index] = value;
        l->block_visits++;
        LIST_FOR_EACH (from, &use.block->predecessors)
            ARENA_PUSH(&e->arena, &facts->uses, (struct use){*from, e->block_spans[(*from)->index].end});
    }
    qsort(ranges.items, ranges.count, sizeof *ranges.items, compare_ranges);
    LIST_FOR_EACH (range, &ranges)
        add_range(e, &e->classes[value->id], *range);
    LIST_FREE(&ranges);
}

static bool overlaps(const struct register_class *class, struct live_range range)
{
    uint32_t low = 0, high = class->ranges.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (class->ranges.items[middle].end <= range.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < class->ranges.count && class->ranges.items[low].start < range.end;
}

/* Puts the ranges of `small` among those of `large`, from the back, where they mostly belong. */
static void merge_ranges(struct emitter *e, struct register_class *large, const struct register_class *small)
{
    ARENA_RESERVE(&e->arena, &large->ranges, small->ranges.count);
    struct live_range *items = large->ranges.items;
    uint32_t kept = large->ranges.count, added = small->ranges.count;
    large->ranges.count += added;
    while (added) {
        uint32_t to = kept + added - 1;
        if (kept && items[kept - 1].start > small->ranges.items[added - 1].start)
            items[to] = items[--kept];
        else
            items[to] = small->ranges.items[--added];
    }
}

static void try_to_merge(struct emitter *e, struct register_class *a, struct register_class *b)
{
    struct register_class *large = a->ranges.count < b->ranges.count ? b : a, *small = large == a ? b : a;
    if (a == b)
        return;
    LIST_FOR_EACH (range, &small->ranges)
        if (overlaps(large, *range))
            return;
    merge_ranges(e, large, small);
    small->merged_into = large;
}

static void merge_on_edges(struct emitter *e, uint32_t loop_depth)
{
    LIST_FOR_EACH (block, &e->layout)
        FOR_EACH_PHI (phi, *block)
            for (uint32_t i = 0; i < phi->operand_count; i++) {
                const struct ir_loop *loop = ir_block_of_use(phi, i)->loop;
                bool is_exit = loop && !ir_loop_contains(loop, *block);
                if (ir_operand(phi, i)->block && (loop ? loop->depth - is_exit : 0) == loop_depth)
                    try_to_merge(e, register_class_of(e, phi), register_class_of(e, ir_operand(phi, i)));
            }
}

void registers_assign(struct emitter *e)
{
    struct ir_function *function = e->function;
    struct liveness l = {e, ARENA_ARRAY(&e->arena, struct value_facts, function->value_count),
                         .live_in = ARENA_ARRAY(&e->arena, const struct ir_value *, function->blocks.count)};
    e->classes = ARENA_ARRAY(&e->arena, struct register_class, function->value_count);
    e->block_spans = ARENA_ARRAY(&e->arena, struct live_range, function->blocks.count);
    number_positions(&l);
    find_uses(&l);
    uint32_t deepest = 0;
    FOR_EACH_VALUE (value, function) {
        deepest = MAX(deepest, value->block->loop ? value->block->loop->depth : 0);
        if (l.values[value->id].is_wanted)
            find_ranges(&l, value);
    }
    /* The copies that would run most often get the first chance. */
    for (uint32_t depth = deepest + 1; depth-- > 0;)
        merge_on_edges(e, depth);
}

struct register_class *register_class_of(const struct emitter *e, const struct ir_value *value)
{
    struct register_class *class = &e->classes[value->id];
    while (class->merged_into)
        class = class->merged_into;
    return class;
}

bool register_is_live_into(const struct emitter *e, const struct register_class *class,
                           const struct ir_block *block)
{
    uint32_t start = e->block_spans[block->index].start;
    return overlaps(class, (struct live_range){start, start + 1});
}

static const struct {
    const char *prefix, *declared_as;
} register_kinds[IR_PTR + 1] = {
    [IR_BOOL] = {"%p", "pred"}, [IR_I16] = {"%rs", "b16"}, [IR_I32] = {"%r", "b32"},
    [IR_I64] = {"%rd", "b64"},  [IR_F32] = {"%f", "f32"},  [IR_F64] = {"%fd", "f64"},
};

/* Bytes live in 16-bit registers, whose upper half is then unspecified. */
const char *register_class_name(struct emitter *e, struct register_class *class)
{
    enum ir_type kind = class->type == IR_I8 ? IR_I16 : class->type == IR_PTR ? IR_I64 : class->type;
    if (!class->name)
        class->name =
            arena_format(&e->arena, "%s%u", register_kinds[kind].prefix, ++e->register_counts[kind]);
    return class->name;
}

const char *emit_operand_text(struct emitter *e, const struct ir_value *value)
{
    if (value->block)
        return register_class_name(e, register_class_of(e, value));
    if (value->op == IR_FUNCTION)
        return value->function->name;
    if (value->op == IR_VARIABLE)
        return emit_variable_name(&e->arena, value->variable);
    if (value->type == IR_F32)
        return arena_format(&e->arena, "0f%08" PRIX64, value->bits);
    if (value->type == IR_F64)
        return arena_format(&e->arena, "0d%016" PRIX64, value->bits);
    if (ir_signed_value(value) == INT64_MIN)
        return "0x8000000000000000";
    return arena_format(&e->arena, "%" PRId64, ir_signed_value(value));
}

void registers_declare(const struct emitter *e, struct text *ptx)
{
    for (size_t kind = 0; kind < COUNT_OF(register_kinds); kind++)
        if (register_kinds[kind].prefix && e->register_counts[kind])
            text_format(ptx, "\t.reg .%s %s<%u>;\n", register_kinds[kind].declared_as,
                        register_kinds[kind].prefix, e->register_counts[kind] + 1);
}
