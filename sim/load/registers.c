/* Gives virtual registers their slots by linear scan, so that a warp's working set stays small. Lifetimes are
 * those of one thread: a masked write leaves the other lanes of a slot alone. */
#include "sim/load/loader.h"

enum { MAX_REGISTER_BYTES = 8 << 20 };

/* Positions count a routine's instructions in cfg order, from 1. */
struct lifetime {
    uint32_t reg;
    uint32_t start, end; /* start 0: the register never appears */
    uint32_t first_block, last_block;
    bool starts_afresh; /* a whole write comes before every other appearance */
    bool is_read;
    uint32_t writes;
    uint32_t number; /* within the routine and the class */
};

struct scan {
    const struct routine *routine;
    const struct cfg_block *blocks;
    struct lifetime *lifetimes;
    uint32_t *block_start, *loop_end; /* positions, by block */
    uint32_t block, position;
};

enum slot_class slot_class_of(enum ptx_type type)
{
    return type == TYPE_PRED ? SLOT_PREDICATE : type_infos[type].bits == 64 ? SLOT_WIDE : SLOT_NARROW;
}

uint32_t slot_bytes(enum slot_class class)
{
    return class == SLOT_PREDICATE ? sizeof(uint32_t) : WARP_SIZE * (class == SLOT_WIDE ? 8 : 4);
}

static void note(struct scan *scan, const struct operand *operand, bool is_read, bool is_whole_write)
{
    if (operand->kind != OPERAND_REGISTER)
        return;
    struct lifetime *life = &scan->lifetimes[operand->reg];
    if (!life->start) {
        life->start = scan->position;
        life->first_block = scan->block;
        life->starts_afresh = is_whole_write;
    } else if (life->starts_afresh) {
        life->starts_afresh = cfg_dominates(scan->routine->cfg, life->first_block, scan->block);
    }
    life->end = scan->position;
    life->last_block = scan->block;
    life->is_read |= is_read;
    life->writes += !is_read;
}

static void scan_block(struct scan *scan)
{
    const struct cfg_block *block = &scan->blocks[scan->block];
    scan->block_start[scan->block] = ++scan->position;
    for (uint32_t i = block->first; i < block->end; i++) {
        const struct instruction *instruction = &scan->routine->function->instructions.items[i];
        scan->position++;
        note(scan, &instruction->guard, true, false);
        for (uint32_t k = instruction->dest_count; k < instruction->operand_count; k++)
            note(scan, &instruction->operands[k], true, false);
        for (uint32_t k = 0; k < instruction->dest_count; k++)
            note(scan, &instruction->operands[k], false, instruction->guard.kind == OPERAND_NONE);
    }
    for (uint32_t loop = block->loop; loop != NO_BLOCK; loop = scan->blocks[loop].outer_loop)
        scan->loop_end[loop] = scan->position;
}

/* A value that may be needed in a later trip lives through the whole loop. */
static void extend_over_loops(const struct scan *scan, struct lifetime *life)
{
    const struct cfg_block *blocks = scan->blocks;
    for (uint32_t loop = blocks[life->last_block].loop; loop != NO_BLOCK; loop = blocks[loop].outer_loop)
        if (!life->starts_afresh || scan->block_start[loop] > life->start)
            life->end = MAX(life->end, scan->loop_end[loop]);
    if (!life->starts_afresh)
        for (uint32_t loop = blocks[life->first_block].loop; loop != NO_BLOCK; loop = blocks[loop].outer_loop)
            life->start = scan->block_start[loop];
}

static void live_throughout(struct scan *scan, const struct operand *operand)
{
    if (operand->kind == OPERAND_REGISTER)
        scan->lifetimes[operand->reg] = (struct lifetime){operand->reg, 1, UINT32_MAX, .is_read = true};
}

static struct lifetime *find_lifetimes(struct loader *loader, const struct routine *routine)
{
    const struct function *function = routine->function;
    const struct cfg *cfg = routine->cfg;
    struct scan scan = {
        .routine = routine,
        .blocks = cfg->blocks.items,
        .lifetimes = ARENA_ARRAY(&loader->scratch, struct lifetime, function->registers.count),
        .block_start = ARENA_ARRAY(&loader->scratch, uint32_t, cfg->blocks.count),
        .loop_end = ARENA_ARRAY(&loader->scratch, uint32_t, cfg->blocks.count),
    };
    LIST_FOR_EACH (block, &cfg->order) {
        scan.block = *block;
        scan_block(&scan);
    }
    for (uint32_t reg = 0; reg < function->registers.count; reg++) {
        struct lifetime *life = &scan.lifetimes[reg];
        life->reg = reg;
        if (life->start)
            extend_over_loops(&scan, life);
        if (loader->program->options.keep_registers)
            *life = (struct lifetime){reg, 1, UINT32_MAX, .is_read = true};
    }
    LIST_FOR_EACH (parameter, &function->parameters)
        live_throughout(&scan, parameter);
    LIST_FOR_EACH (result, &function->results)
        live_throughout(&scan, result);
    return scan.lifetimes;
}

/* A sort key: a position above the register's index. */
static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Numbers the slots of one routine, and counts them by class. */
static void number_slots(struct loader *loader, const struct function *function, struct lifetime *lifetimes,
                         uint32_t counts[SLOT_CLASS_COUNT])
{
    uint32_t count = function->registers.count;
    uint64_t *starts = ARENA_ARRAY(&loader->scratch, uint64_t, count);
    uint64_t *ends = ARENA_ARRAY(&loader->scratch, uint64_t, count);
    for (uint32_t reg = 0; reg < count; reg++) {
        starts[reg] = (uint64_t)lifetimes[reg].start << 32 | reg;
        ends[reg] = (uint64_t)lifetimes[reg].end << 32 | reg;
    }
    qsort(starts, count, sizeof *starts, compare_keys);
    qsort(ends, count, sizeof *ends, compare_keys);

    LIST(uint32_t) vacant[SLOT_CLASS_COUNT] = {0};
    for (uint32_t started = 0, ended = 0; started < count; started++) {
        struct lifetime *life = &lifetimes[(uint32_t)starts[started]];
        if (!life->start)
            continue;
        for (; ends[ended] >> 32 < life->start; ended++) {
            const struct lifetime *dead = &lifetimes[(uint32_t)ends[ended]];
            if (dead->start)
                ARENA_PUSH(&loader->scratch,
                           &vacant[slot_class_of(function->registers.items[dead->reg].type)], dead->number);
        }
        enum slot_class class = slot_class_of(function->registers.items[life->reg].type);
        life->number = vacant[class].count ? LIST_POP(&vacant[class]) : counts[class]++;
    }
}

static void note_uses(struct loader *loader, const struct routine *routine, const struct lifetime *lifetimes)
{
    uint32_t count = routine->function->registers.count;
    bool *has_one_value = loader->has_one_value[routine->index] = ARENA_ARRAY(&loader->scratch, bool, count);
    for (uint32_t reg = 0; reg < count; reg++)
        has_one_value[reg] = lifetimes[reg].starts_afresh && lifetimes[reg].writes == 1;
    bool *is_read = loader->is_read + routine->first_op;
    LIST_FOR_EACH (instruction, &routine->function->instructions) {
        for (uint32_t k = 0; k < instruction->dest_count; k++)
            if (instruction->operands[k].kind == OPERAND_REGISTER)
                *is_read |= lifetimes[instruction->operands[k].reg].is_read;
        is_read++;
    }
}

/* Lays out the slots of one class, after those of the classes before it. `sizes` counts them by routine. */
static bool lay_out_class(struct loader *loader, enum slot_class class, struct lifetime *const *lifetimes,
                          const uint64_t *sizes)
{
    struct program *program = loader->program;
    uint64_t *starts = ARENA_ARRAY(&loader->scratch, uint64_t, program->routines.count);
    struct stacked_total total = stack_frames(loader, sizes, starts);
    uint32_t bytes = slot_bytes(class);
    if ((total.frame + total.window) * bytes > MAX_REGISTER_BYTES)
        return diag_error(loader->diag, BLAME(loader, function, program->kernel),
                          "the live registers of a warp take more than %d MB", MAX_REGISTER_BYTES >> 20);

    LIST_FOR_EACH (each, &program->routines) {
        struct routine *routine = *each;
        slot first = routine->is_recursive ? program->window.register_bytes + STORAGE_WINDOW
                                           : program->frame.register_bytes + STORAGE_REGISTERS;
        first += (uint32_t)starts[routine->index] * bytes;
        for (uint32_t reg = 0; reg < routine->function->registers.count; reg++)
            if (slot_class_of(routine->function->registers.items[reg].type) == class)
                routine->register_slots[reg] = first + lifetimes[routine->index][reg].number * bytes;
        if (class == SLOT_WIDE && !routine->function->is_kernel)
            routine->link = first + (uint32_t)(sizes[routine->index] - 1) * bytes;
    }
    program->frame.register_bytes += (uint32_t)round_up(total.frame * bytes, SLOT_ALIGNMENT);
    program->window.register_bytes += (uint32_t)round_up(total.window * bytes, SLOT_ALIGNMENT);
    return true;
}

bool assign_slots(struct loader *loader)
{
    struct program *program = loader->program;
    uint32_t routine_count = program->routines.count;
    struct lifetime **lifetimes = ARENA_ARRAY(&loader->scratch, struct lifetime *, routine_count);
    uint64_t *sizes[SLOT_CLASS_COUNT];
    for (enum slot_class class = 0; class < SLOT_CLASS_COUNT; class ++)
        sizes[class] = ARENA_ARRAY(&loader->scratch, uint64_t, routine_count);
    loader->has_one_value = ARENA_ARRAY(&loader->scratch, bool *, routine_count);
    loader->is_read = ARENA_ARRAY(&loader->scratch, bool, program->ops.count);

    for (uint32_t i = 0; i < routine_count; i++) {
        struct routine *routine = program->routines.items[i];
        routine->register_slots = ARENA_ARRAY(loader->arena, slot, routine->function->registers.count);
        lifetimes[i] = find_lifetimes(loader, routine);
        note_uses(loader, routine, lifetimes[i]);
        uint32_t counts[SLOT_CLASS_COUNT] = {0};
        number_slots(loader, routine->function, lifetimes[i], counts);
        counts[SLOT_WIDE] += !routine->function->is_kernel; /* the link */
        for (enum slot_class class = 0; class < SLOT_CLASS_COUNT; class ++)
            sizes[class][i] = counts[class];
    }
    for (enum slot_class class = 0; class < SLOT_CLASS_COUNT; class ++)
        if (!lay_out_class(loader, class, lifetimes, sizes[class]))
            return false;
    return true;
}
