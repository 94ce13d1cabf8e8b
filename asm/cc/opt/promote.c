/* Promotion of stack slots to SSA values. A slot is cut into pieces wherever one of its accesses starts or
 * ends, so structures, arrays and unions need nothing special. Phis go on iterated dominance frontiers
 * (Cytron et al.). */
#include "asm/cc/opt/passes.h"

enum { LARGEST_SLOT_BYTES = 4096 };

typedef LIST(struct ir_block *) block_list;

struct piece {
    enum ir_type type;
    uint32_t offset, bytes;
    const struct ir_description *description;
    block_list stored_in;
    bool crosses_blocks;
    struct ir_value *current;
};

struct slot_state {
    bool stays;
    struct slot_byte {
        bool starts_piece, is_accessed;
        bool needs_all_bits; /* it is not only used as a truth value */
        enum ir_type type;   /* of the first access that starts here */
        struct piece *piece;
    } * bytes;
};

/* What a piece held before a block of the dominator tree changed it. */
struct undo {
    struct piece *piece;
    struct ir_value *value;
    uint32_t until; /* the first block index for which it holds again */
};

struct promoter {
    struct ir_function *function;
    bool keep_assignments;
    struct arena arena;
    struct slot_state *slots;
    LIST(struct piece *) pieces;
    LIST(struct piece *) piece_of_phi; /* by id, counted from first_phi */
    uint32_t first_phi;
    LIST(struct undo) undo;
};

static struct ir_variable *slot_at(struct ir_value *pointer, int64_t *offset)
{
    const struct ir_value *base = ir_split_address(pointer, offset);
    return base->op == IR_VARIABLE && base->variable->space == IR_LOCAL ? base->variable : NULL;
}

static void note_use(struct promoter *p, const struct ir_value *user, uint32_t operand)
{
    int64_t offset;
    const struct ir_variable *slot = slot_at(ir_operand(user, operand), &offset);
    if (!slot || (user->op == IR_OFFSET && ir_operand(user, 1)->op == IR_NUMBER))
        return;
    struct slot_state *state = &p->slots[slot->index];
    bool is_access =
        (user->op == IR_LOAD || user->op == IR_STORE) && operand == 0 && !(user->flags & IR_VOLATILE);
    /* An access out of bounds stays, for the simulator to report. */
    state->stays |= !is_access || offset < 0 || slot->bytes > LARGEST_SLOT_BYTES ||
                    (uint64_t)offset + ir_access_bytes(user) > slot->bytes || offset % ir_access_bytes(user);
    if (state->stays)
        return;
    if (!state->bytes)
        state->bytes = ARENA_ARRAY(&p->arena, struct slot_byte, slot->bytes + 1);
    struct slot_byte *first = &state->bytes[offset];
    unsigned bytes = ir_access_bytes(user);
    first->starts_piece = first[bytes].starts_piece = true;
    if (first->type == IR_VOID || (first->type <= IR_I64 && ir_type_bytes(first->type) == bytes))
        first->type = ir_accessed_type(user);
    for (unsigned i = 0; i < bytes; i++) {
        first[i].is_accessed = true;
        first[i].needs_all_bits |= ir_accessed_type(user) != IR_BOOL;
    }
}

static const struct ir_description *describe(struct promoter *p, const struct ir_variable *slot,
                                             const struct piece *piece)
{
    const struct ir_description *whole = &slot->description;
    if (!whole->name || !whole->kind || whole->element_bytes != piece->bytes ||
        !strcmp(whole->kind, "struct"))
        return NULL;
    if (!whole->dimension_count)
        return whole;
    struct arena *arena = &p->function->module->arena;
    struct ir_description *element = ARENA_NEW(arena, struct ir_description);
    const char *indices = "";
    uint64_t rest = piece->offset / piece->bytes;
    for (uint32_t i = whole->dimension_count; i-- > 0; rest /= MAX(whole->dimensions[i], 1))
        indices = arena_format(&p->arena, "[%u]%s", (unsigned)(rest % MAX(whole->dimensions[i], 1)), indices);
    *element = (struct ir_description){.name = arena_format(arena, "%s%s", whole->name, indices),
                                       .kind = whole->kind};
    return element;
}

static void cut_pieces(struct promoter *p, const struct ir_variable *slot, struct slot_byte *bytes)
{
    for (uint32_t at = 0, size; at < slot->bytes; at += size) {
        for (size = 1; at + size < slot->bytes && !bytes[at + size].starts_piece;)
            size++;
        if (!bytes[at].is_accessed)
            continue;
        size = 1U << MIN(highest_bit(size), lowest_bit(at | 8));
        struct piece *piece = bytes[at].piece = ARENA_NEW(&p->arena, struct piece);
        piece->offset = at;
        piece->bytes = size;
        piece->type = ir_type_bytes(bytes[at].type) == size ? bytes[at].type : ir_integer_type(size);
        if (piece->type == IR_BOOL && bytes[at].needs_all_bits)
            piece->type = IR_I8;
        piece->description = describe(p, slot, piece);
        piece->current = ir_undefined(p->function->module, piece->type);
        ARENA_PUSH(&p->arena, &p->pieces, piece);
    }
}

/* The bytes from the start of an access to a promoted slot, or NULL for any other instruction. */
static struct slot_byte *promoted_bytes(const struct promoter *p, const struct ir_value *value)
{
    int64_t offset;
    if (value->op != IR_LOAD && value->op != IR_STORE)
        return NULL;
    const struct ir_variable *slot = slot_at(ir_operand(value, 0), &offset);
    return slot && !p->slots[slot->index].stays ? &p->slots[slot->index].bytes[offset] : NULL;
}

static void find_stores(struct promoter *p)
{
    FOR_EACH_VALUE (value, p->function) {
        struct slot_byte *bytes = promoted_bytes(p, value);
        for (unsigned at = 0; bytes && at < ir_access_bytes(value); at += bytes[at].piece->bytes) {
            struct piece *piece = bytes[at].piece;
            if (piece->stored_in.count && LIST_LAST(&piece->stored_in) == value->block)
                continue;
            if (value->op == IR_LOAD)
                piece->crosses_blocks = true;
            else
                ARENA_PUSH(&p->arena, &piece->stored_in, value->block);
        }
    }
}

static block_list *find_frontiers(struct promoter *p)
{
    block_list *frontiers = ARENA_ARRAY(&p->arena, block_list, p->function->blocks.count);
    FOR_EACH_BLOCK (join, p->function)
        LIST_FOR_EACH (from, &join->predecessors)
            for (struct ir_block *block = *from; block != join->dominator; block = block->dominator) {
                block_list *frontier = &frontiers[block->index];
                if (frontier->count && LIST_LAST(frontier) == join)
                    break;
                ARENA_PUSH(&p->arena, frontier, join);
            }
    return frontiers;
}

static void place_phis(struct promoter *p)
{
    const block_list *frontiers = find_frontiers(p);
    struct piece **last_placed = ARENA_ARRAY(&p->arena, struct piece *, p->function->blocks.count);
    p->first_phi = p->function->value_count;
    LIST_FOR_EACH (each, &p->pieces) {
        struct piece *piece = *each;
        while (piece->crosses_blocks && piece->stored_in.count && !ir_is_too_large(p->function->module)) {
            const block_list *frontier = &frontiers[LIST_POP(&piece->stored_in)->index];
            LIST_FOR_EACH (join, frontier) {
                if (last_placed[(*join)->index] == piece)
                    continue;
                last_placed[(*join)->index] = piece;
                ir_add_phi(*join, piece->type)->holds = piece->description;
                ARENA_PUSH(&p->arena, &p->piece_of_phi, piece);
                ARENA_PUSH(&p->arena, &piece->stored_in, *join);
            }
        }
    }
}

static void assign(struct promoter *p, struct piece *piece, struct ir_value *value,
                   const struct ir_block *block)
{
    ARENA_PUSH(&p->arena, &p->undo, (struct undo){piece, piece->current, block->tree_end});
    piece->current = value;
}

static void rename_load(struct ir_value *load, const struct slot_byte *bytes)
{
    struct ir_builder b = ir_before(load);
    unsigned size = ir_access_bytes(load);
    enum ir_type whole_type = ir_integer_type(size);
    struct ir_value *whole = ir_resolve(bytes->piece->current);
    for (unsigned at = 0; bytes->piece->bytes < size && at < size; at += bytes[at].piece->bytes) {
        const struct piece *piece = bytes[at].piece;
        struct ir_value *part = ir_bitcast(&b, ir_resolve(piece->current), ir_integer_type(piece->bytes));
        part = ir_convert(&b, part, false, whole_type, false);
        whole =
            at ? ir_binary(&b, IR_OR, whole, ir_binary(&b, IR_SHL, part, ir_int(&b, IR_I32, 8L * at), 0), 0)
               : part;
    }
    ir_replace(load, ir_bitcast(&b, whole, load->type));
}

static void rename_store(struct promoter *p, struct ir_value *store, const struct slot_byte *bytes)
{
    struct ir_builder b = ir_before(store);
    unsigned size = ir_access_bytes(store);
    for (unsigned at = 0; at < size; at += bytes[at].piece->bytes) {
        struct piece *piece = bytes[at].piece;
        struct ir_value *part = ir_operand(store, 1);
        if (piece->bytes < size) {
            part = ir_bitcast(&b, part, ir_integer_type(size));
            part = ir_binary(&b, IR_LSHR, part, ir_int(&b, IR_I32, 8L * at), 0);
            part = ir_convert(&b, part, false, ir_integer_type(piece->bytes), false);
        }
        part = ir_bitcast(&b, part, piece->type);
        int64_t offset;
        /* A move would hide a slot's address from the next round. */
        if (p->keep_assignments && piece->description && !slot_at(part, &offset))
            part = ir_emit(&b, IR_MOVE, part->type, part, NULL, NULL);
        if (part->block && !part->holds)
            part->holds = piece->description;
        assign(p, piece, part, store->block);
    }
    ir_remove(store);
}

static void rename_block(struct promoter *p, struct ir_block *block)
{
    while (p->undo.count && LIST_LAST(&p->undo).until <= block->index) {
        struct undo undo = LIST_POP(&p->undo);
        undo.piece->current = undo.value;
    }
    FOR_EACH_INSTRUCTION (value, block) {
        const struct slot_byte *bytes = promoted_bytes(p, value);
        if (value->op == IR_PHI && value->id >= p->first_phi)
            assign(p, p->piece_of_phi.items[value->id - p->first_phi], value, block);
        else if (bytes && value->op == IR_LOAD)
            rename_load(value, bytes);
        else if (bytes)
            rename_store(p, value, bytes);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        uint32_t edge = ir_predecessor_index(block->successors[i], block);
        FOR_EACH_PHI (phi, block->successors[i])
            if (phi->id >= p->first_phi)
                phi->operands[edge] = p->piece_of_phi.items[phi->id - p->first_phi]->current;
    }
}

static void drop_promoted_slots(struct promoter *p)
{
    int64_t offset;
    FOR_EACH_VALUE (value, p->function) {
        const struct ir_variable *slot = value->op == IR_OFFSET ? slot_at(value, &offset) : NULL;
        if (slot && !p->slots[slot->index].stays)
            ir_remove(value);
    }
    uint32_t kept = 0;
    LIST_FOR_EACH (slot, &p->function->slots)
        if (p->slots[(*slot)->index].stays) {
            (*slot)->index = kept;
            p->function->slots.items[kept++] = *slot;
        }
    p->function->slots.count = kept;
}

static bool promote_once(struct ir_function *function, bool keep_assignments)
{
    struct promoter p = {.function = function, .keep_assignments = keep_assignments};
    p.slots = ARENA_ARRAY(&p.arena, struct slot_state, function->slots.count);
    FOR_EACH_VALUE (value, function)
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (value->operands[i]->type == IR_PTR)
                note_use(&p, value, i);
    LIST_FOR_EACH (slot, &function->slots)
        if (!p.slots[(*slot)->index].stays && p.slots[(*slot)->index].bytes)
            cut_pieces(&p, *slot, p.slots[(*slot)->index].bytes);
    bool changed = p.pieces.count;
    if (changed) {
        find_stores(&p);
        place_phis(&p);
        FOR_EACH_BLOCK (block, function)
            rename_block(&p, block);
    }
    drop_promoted_slots(&p);
    arena_free(&p.arena);
    return changed;
}

bool opt_promote_slots(struct ir_function *function, bool keep_assignments)
{
    if (!function->slots.count)
        return false;
    ir_analyse_flow(function);
    bool changed = false;
    /* Promoting a pointer can free the slot that it pointed to. */
    while (function->slots.count && promote_once(function, keep_assignments))
        changed = true;
    return changed;
}
