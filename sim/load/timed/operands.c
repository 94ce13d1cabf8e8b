/* Where operands come from. Integer work on values that are the same for the whole warp goes to the uniform
 * datapath. An instruction has one field for an immediate, a constant or a uniform register; its other
 * constants are loaded into registers first. */
#include "sim/load/timed/passes.h"

/* How many of a block's latest constants are remembered rather than loaded again. */
enum { REMEMBERED_CONSTANTS = 24 };

struct placer {
    struct code *code;
    node_list nodes;
    struct node *loads[REMEMBERED_CONSTANTS];
    uint32_t load_count;
};

static bool can_be_scalar(struct node *node)
{
    if (!node_has(node, UNIFORM_TWIN) || node->block->is_divergent || node->guard || node->dest_count != 1 ||
        !node->dests[0]->words)
        return false;
    if (node->dests[0]->is_varying || (node->dests[0]->partner && !node->dests[0]->partner->is_scalar))
        return false;
    FOR_EACH_INPUT (input, node)
        if (!value_is_constant(*input) && !(*input)->is_scalar)
            return false;
    return true;
}

/* Returns whether a variable turned out to need a general register. */
static bool find_scalars_in(struct block *block)
{
    FOR_EACH_NODE (node, &block->nodes) {
        node->is_scalar = can_be_scalar(node);
        if (node->dest_count)
            node->dests[0]->is_scalar = node->is_scalar;
    }
    bool changed = false;
    LIST_FOR_EACH (assignment, &block->assignments) {
        if (assignment->variable->is_scalar && !assignment->value->is_scalar) {
            assignment->variable->is_scalar = false;
            changed = true;
        }
    }
    return changed;
}

/* Global addresses and stored data come from general registers, so they count as varying from here on. */
static void claim_memory_operands(struct code *code)
{
    FOR_EACH_BLOCK (block, code)
        FOR_EACH_NODE (node, &block->nodes)
            if (node->flags & OPERATION_ACCESSES)
                for (unsigned i = node_instruction(code, node)->space > SPACE_GLOBAL; i < node->source_count;
                     i++)
                    node->sources[i]->is_varying = true;
}

static void find_scalars(struct code *code)
{
    claim_memory_operands(code);
    LIST_FOR_EACH (value, &code->values)
        (*value)->is_scalar = (*value)->kind == VALUE_VARIABLE && !(*value)->is_varying && (*value)->words;
    bool changed = true;
    for (unsigned sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
        changed = false;
        FOR_EACH_BLOCK (block, code)
            changed |= find_scalars_in(block);
    }
}

static struct node *add_load(struct placer *p, enum machine_opcode opcode, struct value *source,
                             unsigned words, const struct node *user)
{
    struct node *node = node_create(p->code, opcode, user);
    node->guard = NULL;
    node->is_invariant = true;
    node->is_scalar = node_has(node, UNIFORM_TWIN);
    node_add_source(node, source);
    node_define(p->code, node, words)->is_scalar = node->is_scalar;
    ARENA_PUSH(&p->code->arena, &p->nodes, node);
    return node;
}

static struct value *find_load(const struct placer *p, enum machine_opcode opcode,
                               const struct value *constant, const struct value *guard)
{
    for (uint32_t i = 0; i < MIN(p->load_count, REMEMBERED_CONSTANTS); i++)
        if (p->loads[i]->opcode == opcode && p->loads[i]->guard == guard &&
            values_equal(p->loads[i]->sources[0], constant))
            return p->loads[i]->dests[0];
    return NULL;
}

static struct value *remember(struct placer *p, struct node *load)
{
    p->loads[p->load_count++ % REMEMBERED_CONSTANTS] = load;
    return load->dests[0];
}

static struct value *load_constant(struct placer *p, enum machine_opcode opcode, struct value *constant,
                                   const struct node *user)
{
    struct value *known = find_load(p, opcode, constant, NULL);
    if (known)
        return known;
    struct node *low = NULL;
    if (constant->kind == VALUE_IMMEDIATE && constant->words == 2 && constant->number &&
        node_has(user, READS_PAIRS))
        low = add_load(p, opcode, constant, 1, user);
    struct node *load =
        add_load(p, opcode, constant, constant->kind == VALUE_IMMEDIATE && !low ? 1 : constant->words, user);
    if (low) {
        load->half = low->dests[0];
        load->is_invariant = low->is_invariant = opcode != M_UMOV;
    }
    return remember(p, load);
}

/* The variable's offset, joined with the block's place in its cluster. */
static struct value *load_shared_address(struct placer *p, struct value *address, const struct node *user)
{
    struct value *known = find_load(p, M_ULEA, address, NULL);
    if (known)
        return known;
    struct value *place = load_constant(p, M_S2UR, value_constant(p->code, VALUE_IMMEDIATE, 0, 1), user);
    struct value *offset = add_load(p, M_UMOV, address, 1, user)->dests[0];
    struct node *join = add_load(p, M_ULEA, address, 1, user);
    node_add_source(join, place);
    node_add_source(join, offset);
    return remember(p, join);
}

static bool is_memory_node(const struct node *node)
{
    return node->flags & OPERATION_ACCESSES;
}

/* A double-precision instruction holds only the upper half of an immediate. */
static bool fits_field(const struct node *node, const struct value *immediate)
{
    return machine_infos[node->opcode].class != OPERATION_FP64 || immediate->words < 2 ||
           !(uint32_t)immediate->number;
}

static struct value *place_immediate(struct placer *p, struct node *node, struct value *source,
                                     bool *field_is_free)
{
    if (!source->number || !source->words || node_has(node, TAKES_CONSTANTS) || node->is_scalar ||
        node->opcode == M_LEA)
        return source;
    if (!*field_is_free)
        return node->is_sequence_part && !is_memory_node(node)
                   ? source
                   : load_constant(p, M_MOV_CONSTANT, source, node);
    *field_is_free = false;
    if (fits_field(node, source) || !p->code->target.has_uniform_datapath)
        return source;
    return load_constant(p, M_UMOV, source, node);
}

static bool is_predicated(const struct node *node)
{
    return node->guard && node->block->steps.items[node->step].is_optional;
}

/* The uniform datapath cannot follow a lane's predicate, so predicated code loads its own parameters. */
static struct value *load_under_guard(struct placer *p, struct value *parameter, const struct node *user)
{
    struct value *known = find_load(p, M_ULDC, parameter, NULL);
    if (known || (known = find_load(p, M_LDC, parameter, user->guard)))
        return known;
    struct node *load = add_load(p, M_LDC, parameter, parameter->words, user);
    load->guard = user->guard;
    load->is_invariant = false;
    return remember(p, load);
}

static struct value *place_parameter(struct placer *p, struct node *node, struct value *source,
                                     bool *field_is_free)
{
    if (p->code->target.has_constant_operands && (*field_is_free || node->is_scalar)) {
        *field_is_free = false;
        return source;
    }
    struct value *in_register = node->is_scalar ? NULL : find_load(p, M_LDC, source, NULL);
    if (in_register)
        return in_register;
    if (is_predicated(node) && !p->code->target.has_constant_operands)
        return load_under_guard(p, source, node);
    bool is_uniform = node->is_scalar || *field_is_free;
    *field_is_free = false;
    return load_constant(p, is_uniform ? M_ULDC : M_LDC, source, node);
}

static void place_sources(struct placer *p, struct node *node)
{
    bool field_is_free = !is_memory_node(node);
    for (unsigned i = 0; i < node->source_count; i++) {
        bool is_address = is_memory_node(node) && i == 0;
        if (node->sources[i]->kind == VALUE_IMMEDIATE && !is_address)
            node->sources[i] = place_immediate(p, node, node->sources[i], &field_is_free);
    }
    for (unsigned i = 0; i < node->source_count; i++) {
        if (node->sources[i]->kind == VALUE_SHARED_ADDRESS && p->code->target.has_shared_window)
            node->sources[i] = load_shared_address(p, node->sources[i], node);
        field_is_free &= !node->sources[i]->is_scalar;
    }
    for (unsigned i = node->source_count; i--;)
        if (node->sources[i]->kind == VALUE_PARAMETER)
            node->sources[i] = place_parameter(p, node, node->sources[i], &field_is_free);
}

static void place_node(struct placer *p, struct node *node)
{
    /* The lanes that a guard turns off need the constant in the register beforehand. */
    if (node->kept && value_is_constant(node->kept)) {
        enum machine_opcode opcode = node->kept->kind == VALUE_PARAMETER ? M_LDC : M_MOV_CONSTANT;
        struct node *load = add_load(p, opcode, node->kept, node->dests[0]->words, node);
        load->is_invariant = false;
        node->kept = load->dests[0];
    }
    if (node->opcode == M_MOV && node->source_count && node->sources[0]->kind == VALUE_PARAMETER &&
        !p->code->target.has_constant_operands)
        node->opcode = node->is_scalar ? M_ULDC : M_LDC;
    else if (!node_has(node, REMADE))
        place_sources(p, node);
    ARENA_PUSH(&p->code->arena, &p->nodes, node);
}

void timed_place_operands(struct code *code)
{
    if (code->target.has_uniform_datapath)
        find_scalars(code);
    FOR_EACH_BLOCK (block, code) {
        struct placer p = {.code = code};
        ARENA_RESERVE(&code->arena, &p.nodes, block->nodes.count + 8);
        FOR_EACH_NODE (node, &block->nodes)
            place_node(&p, node);
        block->nodes = p.nodes;
    }
}
