/* Removes loads of what the thread has just loaded or stored, and stores that a later one in the block
 * covers. Each block inherits a short list of known accesses from its dominator, less what the paths between
 * may write. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { MOST_KNOWN = 96, MOST_BLOCKS_BETWEEN = 64, FARTHEST_OVERWRITE = 64, MOST_MERGED_PATHS = 4 };

struct known {
    uint32_t count;
    struct ir_value *accesses[MOST_KNOWN];
};

struct eliminator {
    struct pointers pointers;
    struct known *at_end; /* by block index */
    const struct ir_block **visited_for;
    bool changed;
};

static void forget_written(const struct eliminator *e, struct known *known, const struct ir_value *writer)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < known->count; i++)
        if (!access_may_write(&e->pointers, writer, known->accesses[i]))
            known->accesses[kept++] = known->accesses[i];
    known->count = kept;
}

static void forget_on_paths_to(const struct eliminator *e, struct known *known, const struct ir_block *join)
{
    const struct ir_block *between[MOST_BLOCKS_BETWEEN + 1] = {join};
    for (uint32_t next = 0, count = 1; next < count && known->count; next++) {
        LIST_FOR_EACH (from, &between[next]->predecessors) {
            if (*from == join->dominator || e->visited_for[(*from)->index] == join)
                continue;
            if (count == COUNT_OF(between)) {
                known->count = 0;
                return;
            }
            e->visited_for[(*from)->index] = join;
            between[count++] = *from;
            FOR_EACH_INSTRUCTION (value, *from)
                if (access_is_writer(value))
                    forget_written(e, known, value);
        }
    }
}

static void remember(struct known *known, struct ir_value *access)
{
    if (known->count == MOST_KNOWN)
        memmove(known->accesses, known->accesses + 1, --known->count * sizeof(struct ir_value *));
    known->accesses[known->count++] = access;
}

static struct ir_value *known_value(const struct known *known, const struct ir_value *load)
{
    for (uint32_t i = known->count; i-- > 0;) {
        struct ir_value *access = known->accesses[i];
        if (!access_same_location(access, load))
            continue;
        struct ir_value *value = access->op == IR_STORE ? ir_operand(access, 1) : access;
        return value->type == IR_BOOL || load->type != IR_BOOL ? value : NULL;
    }
    return NULL;
}

/* The value that a load near the start of a join would find, if every way there has just seen it. */
static struct ir_value *merge_known_values(const struct eliminator *e, const struct ir_value *load)
{
    struct ir_block *join = load->block;
    struct ir_value *values[MOST_MERGED_PATHS];
    uint32_t count = join->predecessors.count;
    if (count < 2 || count > MOST_MERGED_PATHS)
        return NULL;
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_block *from = join->predecessors.items[i];
        values[i] = from->index < join->index ? known_value(&e->at_end[from->index], load) : NULL;
        if (!values[i] || values[i]->type != load->type)
            return NULL;
    }
    for (const struct ir_value *earlier = load->previous; earlier; earlier = earlier->previous)
        if (access_may_write(&e->pointers, earlier, load))
            return NULL;
    struct ir_value *phi = ir_add_phi(join, load->type);
    memcpy(phi->operands, values, count * sizeof(struct ir_value *));
    return phi;
}

static void remove_overwritten(struct eliminator *e, const struct ir_value *store)
{
    struct ir_value *earlier = store->previous;
    for (int i = 0; earlier && i < FARTHEST_OVERWRITE && !access_may_read(&e->pointers, earlier, store);
         i++) {
        if (earlier->op == IR_STORE && access_same_location(earlier, store)) {
            ir_remove(earlier);
            e->changed = true;
            return;
        }
        earlier = earlier->previous;
    }
}

static void visit(struct eliminator *e, struct known *known, struct ir_value *value)
{
    if (access_is_writer(value))
        forget_written(e, known, value);
    if ((value->op != IR_LOAD && value->op != IR_STORE) || value->flags & IR_VOLATILE)
        return;
    struct ir_value *same = value->op == IR_LOAD ? known_value(known, value) : NULL;
    if (!same && value->op == IR_LOAD)
        same = merge_known_values(e, value);
    if (same) {
        struct ir_builder b = ir_before(value);
        ir_replace(value, ir_bitcast(&b, same, value->type));
        e->changed = true;
        return;
    }
    if (value->op == IR_STORE)
        remove_overwritten(e, value);
    remember(known, value);
}

bool opt_remove_redundant_accesses(struct ir_function *function)
{
    ir_analyse_flow(function);
    struct eliminator e = {
        .at_end = alloc_resize(NULL, function->blocks.count, sizeof(struct known)),
        .visited_for = alloc_zeroed(function->blocks.count, sizeof(struct ir_block *)),
    };
    pointers_analyse(&e.pointers, function);
    FOR_EACH_BLOCK (block, function) {
        struct known *known = &e.at_end[block->index];
        known->count = 0;
        if (block->dominator) {
            *known = e.at_end[block->dominator->index];
            forget_on_paths_to(&e, known, block);
        }
        FOR_EACH_INSTRUCTION (value, block)
            visit(&e, known, value);
    }
    pointers_free(&e.pointers);
    free(e.at_end);
    free(e.visited_for);
    return e.changed;
}
