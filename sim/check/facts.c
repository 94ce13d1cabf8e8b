#include "sim/check/facts.h"

#include "sim/check/targets.h"
#include "sim/core/unwritten.h"

/* The widest alignment that a structure usually has. */
enum { COPY_UNIT_BYTES = 16 };
/* How many instructions apart the parts of one statement are looked for. */
enum { NEARBY = 64 };

/* The most that any instruction does with a register. */
enum demand { DEMAND_NONE, DEMAND_CARRIED, DEMAND_STORED, DEMAND_COMPUTED };

static enum demand demand_of(const struct instruction *instruction, const struct operand *operand)
{
    switch (instruction->opcode) {
    case OP_ST:
        return operand->is_address ? DEMAND_COMPUTED : DEMAND_STORED;
    /* These take a word apart into a structure's members, or merge a bit-field into it. */
    case OP_MOV:
    case OP_CVT:
    case OP_PRMT:
    case OP_BFE:
    case OP_BFI:
    case OP_AND:
    case OP_SHR:
        return DEMAND_CARRIED;
    default:
        return DEMAND_COMPUTED;
    }
}

static uint8_t *find_demands(const struct function *function)
{
    uint8_t *demands = alloc_zeroed(function->registers.count + 1, 1);
    LIST_FOR_EACH (instruction, &function->instructions) {
        for (uint32_t i = instruction->dest_count; i < instruction->operand_count; i++) {
            const struct operand *operand = &instruction->operands[i];
            if (operand->kind == OPERAND_REGISTER)
                demands[operand->reg] = (uint8_t)MAX(demands[operand->reg], demand_of(instruction, operand));
        }
    }
    return demands;
}

/* Leaves out the elements of a vector that nothing uses. Returns the highest demand on the others. */
static enum demand find_needed_bytes(struct op_facts *facts, const struct op *op, const uint8_t *demands)
{
    enum demand highest = DEMAND_NONE;
    for (uint32_t i = 0; i < op->dest_count; i++) {
        const struct operand *dest = &op->instruction->operands[i];
        enum demand demand = dest->kind == OPERAND_REGISTER ? demands[dest->reg] : DEMAND_NONE;
        if (demand != DEMAND_NONE)
            facts->needed_bytes |= byte_bits((uint64_t)i * op->element_bytes, op->element_bytes);
        highest = MAX(highest, demand);
    }
    return highest;
}

static bool has_same_base(const struct instruction *a, const struct instruction *b)
{
    const struct operand *x = &a->operands[a->dest_count], *y = &b->operands[b->dest_count];
    return x->kind == y->kind &&
           (x->kind == OPERAND_VARIABLE ? x->variable == y->variable : x->reg == y->reg);
}

/* Padding is shorter than its structure's alignment, and a copy of the structure has a load as wide as that.
 */
static uint8_t widest_load_nearby(const struct op *ops, const struct cfg *cfg, uint32_t index)
{
    const struct cfg_block *block = &cfg->blocks.items[cfg->block_of[index]];
    uint8_t widest = 0;
    for (uint32_t i = MAX(block->first + NEARBY, index) - NEARBY; i < MIN(block->end, index + NEARBY); i++)
        if (ops[i].instruction->opcode == OP_LD && has_same_base(ops[i].instruction, ops[index].instruction))
            widest = MAX(widest, ops[i].access_bytes);
    return widest;
}

/* A store to a bit-field loads its word, clears the field with a constant, and stores the word again. */
static bool merges_bit_field(const struct op *ops, const struct cfg *cfg, uint32_t index)
{
    const struct op *load = &ops[index];
    const struct operand *word = &load->instruction->operands[0];
    bool is_cleared = false, is_merged = false;
    for (uint32_t i = index + 1; i < MIN(cfg->blocks.items[cfg->block_of[index]].end, index + NEARBY); i++) {
        const struct instruction *next = ops[i].instruction;
        if (next->opcode == OP_ST && ops[i].offset == load->offset && has_same_base(next, load->instruction))
            return is_merged;
        is_merged |= is_cleared && next->opcode == OP_OR;
        is_cleared |= next->opcode == OP_AND && next->operands[1].kind == OPERAND_REGISTER &&
                      next->operands[1].reg == word->reg && next->operands[2].kind == OPERAND_IMMEDIATE;
    }
    return false;
}

static bool reads_marked(const struct instruction *instruction, const bool *marked)
{
    for (uint32_t i = instruction->dest_count; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_REGISTER && marked[instruction->operands[i].reg])
            return true;
    return false;
}

/* Follows a shuffle's result to the end of its block: whether it meets a select or a guard, or is left for
 * one side of the branch there. */
static bool may_discard(const struct routine *routine, uint32_t index)
{
    const struct function *function = routine->function;
    const struct cfg_block *block = &routine->cfg->blocks.items[routine->cfg->block_of[index]];
    bool *derived = alloc_zeroed(function->registers.count + 1, sizeof *derived);
    bool is_used = false, is_chosen = false;
    for (uint32_t i = index; i < block->end && !is_chosen; i++) {
        const struct instruction *instruction = &function->instructions.items[i];
        bool reads = i > index && reads_marked(instruction, derived);
        if (i > index && instruction->opcode == OP_SHFL)
            continue;
        is_used |= reads && instruction->opcode != OP_MOV;
        is_chosen = reads && (instruction->opcode == OP_SELP || instruction->guard.kind != OPERAND_NONE);
        for (uint32_t k = 0; k < instruction->dest_count; k++)
            if (instruction->operands[k].kind == OPERAND_REGISTER)
                derived[instruction->operands[k].reg] = reads || i == index;
    }
    free(derived);
    return is_chosen || (!is_used && block->successors.count > 1);
}

static bool has_sure_result(const struct op *op, const bool *is_sure)
{
    const struct instruction *instruction = op->instruction;
    for (uint32_t i = 0; i < instruction->dest_count; i++)
        if (instruction->operands[i].kind == OPERAND_REGISTER && is_sure[instruction->operands[i].reg])
            return true;
    return false;
}

/* Returns whether it marked a register. */
static bool mark_sure_sources(const struct op *op, bool *is_sure)
{
    const struct instruction *instruction = op->instruction;
    bool has_effect = !instruction->dest_count || (op->flags & OP_ACCESSES) || op->call, has_grown = false;
    if (!has_effect && !has_sure_result(op, is_sure))
        return false;
    uint32_t first =
        instruction->opcode == OP_SELP ? instruction->operand_count - 1 : instruction->dest_count;
    for (uint32_t i = first; i <= instruction->operand_count; i++) {
        const struct operand *source =
            i < instruction->operand_count ? &instruction->operands[i] : &instruction->guard;
        if (source->kind == OPERAND_REGISTER && !is_sure[source->reg])
            is_sure[source->reg] = has_grown = true;
    }
    return has_grown;
}

/* Other compilers load shared and local variables ahead of the condition that guards them, and then select. A
 * register is sure if it has an effect whatever the selects choose. */
static void mark_speculative_loads(struct op_facts *facts, const struct op *ops,
                                   const struct function *function)
{
    bool *is_sure = alloc_zeroed(function->registers.count + 1, sizeof *is_sure);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = function->instructions.count; i-- > 0;)
            has_grown |= mark_sure_sources(&ops[i], is_sure);
    }
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        enum space space = ops[i].instruction->space;
        if (ops[i].instruction->opcode == OP_LD && (space == SPACE_SHARED || space == SPACE_LOCAL))
            facts[i].may_discard = !has_sure_result(&ops[i], is_sure);
    }
    free(is_sure);
}

static void describe_op(struct program_facts *all, struct op_facts *facts, const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    facts->is_strong = is_atomic(instruction) || instruction->order > ORDER_WEAK;
    bool only_overwrites = instruction->combiner == COMBINE_EXCH && (op->flags & OP_RESULT_UNUSED);
    if (instruction->opcode != OP_LD && !only_overwrites)
        facts->needed_bytes = UINT32_MAX;
    /* The source of an asynchronous copy may be shorter than the copy. */
    if (instruction->opcode == OP_CP_ASYNC)
        facts->copy_unit = 1;
    all->hands_over |= is_release(instruction);
    all->has_narrow_atomics |=
        facts->is_strong && instruction->opcode != OP_MEMBAR && instruction->scope == SCOPE_CTA;
    all->writes_surfaces |= instruction->opcode == OP_SUST;
}

static void guess_copy(struct op_facts *facts, const struct op *ops, const struct cfg *cfg, uint32_t index)
{
    facts->copy_unit = widest_load_nearby(ops, cfg, index);
    if (merges_bit_field(ops, cfg, index))
        facts->needed_bytes = 0;
}

/* Our compiler says which loads are parts of a structure's copy, or of a store to a bit-field. */
static void mark_announced_copies(struct op_facts *facts, const struct op *ops,
                                  const struct function *function, const uint8_t *demands)
{
    LIST_FOR_EACH (annotation, &function->annotations) {
        uint32_t i = annotation->instruction;
        if (strcmp(annotation->kind, "copy") != 0 || i >= function->instructions.count ||
            ops[i].instruction->opcode != OP_LD)
            continue;
        facts[i].copy_unit = COPY_UNIT_BYTES;
        if (find_needed_bytes(&facts[i], &ops[i], demands) == DEMAND_CARRIED)
            facts[i].needed_bytes = 0;
    }
}

/* The register that an instruction passes on as the guess of a compare-and-swap, or NULL. */
static const struct operand *guess_source(const struct instruction *instruction, const bool *is_guess)
{
    const struct operand *operands = instruction->operands, *source = NULL;
    if (instruction->opcode == OP_ATOM && instruction->combiner == COMBINE_CAS)
        source = &operands[2];
    else if (instruction->opcode == OP_MOV && instruction->operand_count == 2 &&
             operands[0].kind == OPERAND_REGISTER && is_guess[operands[0].reg])
        source = &operands[1];
    return source && source->kind == OPERAND_REGISTER ? source : NULL;
}

/* A compare-and-swap loop starts from a plain load. A stale value only costs a trip, so that load is as good
 * as atomic. */
static void mark_first_guesses(struct op_facts *facts, const struct function *function)
{
    bool *is_guess = alloc_zeroed(function->registers.count + 1, sizeof *is_guess);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        LIST_FOR_EACH (instruction, &function->instructions) {
            const struct operand *source = guess_source(instruction, is_guess);
            if (source && !is_guess[source->reg])
                is_guess[source->reg] = has_grown = true;
        }
    }
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        const struct instruction *load = &function->instructions.items[i];
        if (load->opcode == OP_LD && load->dest_count == 1 && load->operands[0].kind == OPERAND_REGISTER)
            facts[i].is_strong |= is_guess[load->operands[0].reg];
    }
    free(is_guess);
}

static void describe_routine(struct program_facts *all, const struct program *program,
                             const struct routine *routine)
{
    const struct function *function = routine->function;
    const struct op *ops = program->ops.items + routine->first_op;
    struct op_facts *facts = all->ops + routine->first_op;
    uint8_t *demands = find_demands(function);
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        if (!routine_reaches(routine, i))
            continue;
        const struct instruction *instruction = ops[i].instruction;
        facts[i].place = instruction_place(program->image->module, instruction);
        describe_op(all, &facts[i], &ops[i]);
        if (instruction->opcode == OP_LD && (ops[i].flags & OP_ACCESSES)) {
            bool is_passed_on = find_needed_bytes(&facts[i], &ops[i], demands) < DEMAND_COMPUTED;
            if (is_passed_on && !function->annotations.count)
                guess_copy(&facts[i], ops, routine->cfg, i);
        }
        facts[i].may_discard = instruction->opcode == OP_SHFL && may_discard(routine, i);
    }
    mark_first_guesses(facts, function);
    if (function->annotations.count)
        mark_announced_copies(facts, ops, function, demands);
    else
        mark_speculative_loads(facts, ops, function);
    free(demands);
}

struct program_facts *facts_create(const struct program *program)
{
    struct program_facts *facts = alloc_zeroed(1, sizeof *facts);
    facts->ops = alloc_zeroed(program->ops.count + 1, sizeof *facts->ops);
    LIST_FOR_EACH (routine, &program->routines)
        describe_routine(facts, program, *routine);
    LIST_FOR_EACH (run, &program->runs)
        facts->has_member_masks |= run->flags & RUN_MEETS;
    facts->written_through = targets_of_stores(program);
    return facts;
}

void facts_free(struct program_facts *facts)
{
    if (facts)
        free(facts->ops);
    free(facts);
}
