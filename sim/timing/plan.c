/* Gives each operation its unit, rate and latency. */
#include "sim/timing/plan.h"

#include "sim/timing/shared_memory.h"

struct cost {
    enum unit_kind unit;
    uint32_t unit_cycles, latency, warp_cycles;
};

/* The SM's lanes are shared out among its schedulers: 16 of them take a warp in 2 cycles, 8 in 4. */
static struct cost arithmetic_cost(const struct gpu_config *config, uint32_t unit, uint32_t lanes,
                                   uint32_t latency)
{
    return (struct cost){unit, (uint32_t)divide_up((uint64_t)WARP_SIZE * config->schedulers, lanes), latency,
                         1};
}

static struct cost cost_of(const struct gpu_config *config, enum operation_class class)
{
#define ARITHMETIC(name) \
    arithmetic_cost(config, config->name##_unit, config->name##_lanes, config->name##_latency)
    // clang-format off
    switch (class) {
    case OPERATION_INTEGER:
    case OPERATION_COMPARE:       return ARITHMETIC(integer);
    case OPERATION_MULTIPLY:      return ARITHMETIC(multiply);
    case OPERATION_MULTIPLY_WIDE: return ARITHMETIC(multiply_wide);
    case OPERATION_FP16:          return ARITHMETIC(fp16);
    case OPERATION_FP32:          return ARITHMETIC(fp32);
    case OPERATION_FP64:          return ARITHMETIC(fp64);
    case OPERATION_SFU:           return ARITHMETIC(sfu);
    case OPERATION_CONVERT:       return ARITHMETIC(convert);
    case OPERATION_CONVERT_64:    return ARITHMETIC(convert_64);
    case OPERATION_UNIFORM:       return ARITHMETIC(uniform);
    case OPERATION_SPECIAL:       return ARITHMETIC(special);
    case OPERATION_CLOCK:         return ARITHMETIC(clock);
    case OPERATION_VOTE:          return ARITHMETIC(vote);
    case OPERATION_REDUCE:        return ARITHMETIC(reduce);
    case OPERATION_PARAMETER:     return (struct cost){UNIT_CONSTANT, 1, config->constant_latency, 1};
    case OPERATION_BRANCH:        return (struct cost){UNIT_CONTROL, config->branch_issue_cycles, 1, config->branch_cycles};
    case OPERATION_CONVERGE:      return (struct cost){UNIT_CONTROL, config->branch_issue_cycles, 1, config->converge_cycles};
    case OPERATION_BARRIER:       return (struct cost){UNIT_CONTROL, 1, config->barrier_latency, 1};
    case OPERATION_ASYNC_WAIT:
    case OPERATION_FENCE:
    case OPERATION_SLEEP:         return (struct cost){UNIT_CONTROL, 1, 1, 1};
    default:                      return (struct cost){UNIT_MEMORY, config->memory_issue_cycles, 1, 1};
    }
    // clang-format on
#undef ARITHMETIC
}

static bool is_branching(const struct operation *operation)
{
    return operation->class == OPERATION_BRANCH || operation->class == OPERATION_CONVERGE;
}

static bool is_ordered_by_barriers(enum operation_class class, enum unit_kind unit)
{
    return unit == UNIT_MEMORY || class == OPERATION_BARRIER || class == OPERATION_FENCE ||
           class == OPERATION_CLOCK;
}

/* A region is issued from its start, so an entry that an earlier operation of it has waited for is ready,
 * until it is written again. `is_ready` holds those. */
static void plan_reads(struct planned_operation *planned, bool *is_ready)
{
    const struct operation *operation = planned->operation;
    uint16_t reads[PLANNED_READS];
    unsigned count = 0, kept = 0;
    for (; count < operation->read_count; count++)
        reads[count] = ENTRY_FIRST_REGISTER + operation->reads[count];
    if (is_ordered_by_barriers(operation->class, planned->unit))
        reads[count++] = ENTRY_BARRIER;
    if (operation->class == OPERATION_BARRIER)
        reads[count++] = ENTRY_ACCESSES;

    for (unsigned i = 0; i < count; i++) {
        if (!is_ready[reads[i]])
            planned->reads[kept++] = reads[i];
        is_ready[reads[i]] = true;
    }
    if (kept > USUAL_READS || operation->class == OPERATION_ASYNC_WAIT)
        planned->traits |= TRAIT_UNUSUAL_READS;
    planned->usual_before = planned->traits & (TRAIT_UNUSUAL_READS | TRAIT_HAS_LINES) ? 0 : NEVER;
    while (kept < PLANNED_READS)
        planned->reads[kept++] = ENTRY_FIRST_REGISTER + SCOREBOARD_NEVER_WRITTEN;

    for (unsigned i = 0; i < MAX_OPERATION_WRITES; i++)
        is_ready[planned->writes[i]] = false;
    is_ready[ENTRY_ACCESSES] = false;
    is_ready[ENTRY_BARRIER] &= operation->class != OPERATION_BARRIER;
}

static uint16_t port_cycles(const struct operation *operation, const struct gpu_config *config)
{
    if (operation->class == OPERATION_PARAMETER)
        return (uint16_t)(MAX(operation->result_words, 1) * config->constant_pass_cycles);
    return operation->class == OPERATION_SPECIAL ? (uint16_t)config->special_port_cycles : 0;
}

static enum issue_kind kind_of(const struct planned_operation *planned, const struct instruction *instruction)
{
    const struct operation *operation = planned->operation;
    if (planned->unit == UNIT_MEMORY) {
        bool is_one_access =
            (operation->flags & (OPERATION_ACCESSES | OPERATION_SPILL | OPERATION_RETRIES)) ==
            OPERATION_ACCESSES;
        return is_one_access && instruction->space == SPACE_SHARED && operation->class != OPERATION_ASYNC_COPY
                   ? ISSUE_SHARED
                   : ISSUE_MEMORY;
    }
    if (planned->port_cycles)
        return ISSUE_THROUGH_PORT;
    if (operation->class == OPERATION_BARRIER)
        return ISSUE_BARRIER;
    if (planned->unit == UNIT_CONTROL && !is_branching(operation))
        return ISSUE_CONTROL;
    return operation->write_count > USUAL_WRITES ? ISSUE_WIDE : ISSUE_PLAIN;
}

static uint8_t traits_of(const struct operation *operation, const struct instruction *instruction)
{
    bool bypasses_l1 = instruction->cache == CACHE_CG || instruction->cache == CACHE_CV ||
                       (instruction->order >= ORDER_VOLATILE && instruction->scope != SCOPE_CTA);
    return (operation->class == OPERATION_ATOMIC ? TRAIT_ATOMIC : 0) |
           (type_is_float(instruction->types[0]) ? TRAIT_FLOAT : 0) | (bypasses_l1 ? TRAIT_BYPASSES_L1 : 0) |
           (instruction->mode == MODE_ARRIVE ? TRAIT_ONLY_ARRIVES : 0);
}

static struct planned_operation plan_operation(const struct plan *plan, uint32_t index,
                                               const struct gpu_config *config)
{
    const struct operation *operation = &plan->form->operations.items[index];
    const struct instruction *instruction = plan_op(plan, operation)->instruction;
    struct cost cost = cost_of(config, operation->class);
    cost.warp_cycles += operation->flags & OPERATION_JUMPS ? config->jump_cycles : 0;
    enum counter unit_reason = cost.unit == UNIT_MEMORY ? STALL_MEMORY_QUEUE : STALL_UNIT_BUSY;
    bool has_no_conflicts = config->ideal_banks || operation->flags & OPERATION_AGGREGATED;
    struct planned_operation planned = {
        .unit = cost.unit,
        .port_cycles = port_cycles(operation, config),
        .write_count = operation->write_count,
        .traits = traits_of(operation, instruction),
        .least_passes = operation->flags & OPERATION_MERGED_4 ? 2 : 1,
        .most_passes = has_no_conflicts ? shared_memory_least_passes(config) : UINT8_MAX,
        .result =
            moment_at(cost.latency, cost.unit == UNIT_CONSTANT ? STALL_CONSTANT_MEMORY : STALL_DEPENDENCY),
        .unit_free = moment_at(cost.unit_cycles, unit_reason),
        .warp_free = moment_at(cost.warp_cycles, is_branching(operation) ? STALL_BRANCH : STALL_ISSUE),
        .code_line = index / OPERATIONS_PER_CODE_LINE,
        .operation = operation,
    };
    planned.kind = planned.kind_once_executed = kind_of(&planned, instruction);
    for (unsigned passes = 0; planned.kind == ISSUE_SHARED && passes < PLANNED_PASSES; passes++)
        planned.shared_costs[passes] = shared_memory_cost(config, &planned, passes, planned.write_count > 0);
    for (unsigned i = 0; i < MAX_OPERATION_WRITES; i++)
        planned.writes[i] = ENTRY_FIRST_REGISTER + operation->writes[i];
    for (unsigned i = 0; i < operation->bank_read_count; i++)
        planned.bank_reads += collector_bank_of(config, operation->bank_reads[i]);
    return planned;
}

/* Two warps can issue memory operations closer together than one can. */
static void space_memory_operations(struct plan *plan, const struct region *region,
                                    const struct gpu_config *config)
{
    struct planned_operation *operations = &plan->operations[region->first_operation];
    for (uint32_t i = 1; i < region->operation_count; i++)
        if (operations[i - 1].unit == UNIT_MEMORY && operations[i].unit == UNIT_MEMORY)
            operations[i - 1].warp_free = moment_at(config->global_issue_cycles, STALL_MEMORY_QUEUE);
}

/* A result takes longer to reach another unit, and a predicate much longer to reach the issue stage, where
 * guards are read. The first reader in the region decides. */
static void add_forwarding(struct plan *plan, const struct region *region, const struct gpu_config *config)
{
    struct planned_operation *unread[UINT8_MAX + 1] = {0};
    for (uint32_t index = 0; index < region->operation_count; index++) {
        struct planned_operation *reader = &plan->operations[region->first_operation + index];
        const struct operation *operation = reader->operation;
        for (unsigned i = 0; i < operation->read_count; i++) {
            struct planned_operation *writer = unread[operation->reads[i]];
            unread[operation->reads[i]] = NULL;
            if (!writer)
                continue;
            uint32_t cycles = writer->unit == reader->unit ? 0 : config->forwarding_cycles;
            if (operation->reads[i] == operation->guard)
                cycles = config->guard_cycles;
            writer->result = moment_after(writer->result, cycles);
        }
        for (unsigned i = 0; i < operation->write_count; i++)
            unread[operation->writes[i]] =
                i == 0 && (reader->unit <= UNIT_MULTIPLIER || reader->unit == UNIT_UNIFORM) ? reader : NULL;
    }
}

/* `accesses` is the number of those planned so far. Returns it with the region's. */
static uint32_t plan_region(struct plan *plan, const struct region *region, uint32_t accesses,
                            const struct gpu_config *config)
{
    const struct timed_form *form = plan->form;
    const struct run *runs = form->program->runs.items;
    bool is_ready[ENTRY_FIRST_REGISTER + UINT8_MAX + 1] = {0};
    for (uint32_t i = region->first_operation; i < region->first_operation + region->operation_count; i++) {
        struct planned_operation *planned = &plan->operations[i];
        *planned = plan_operation(plan, i, config);
        const struct operation *operation = planned->operation;
        if ((operation->flags & OPERATION_EXECUTES) &&
            (runs[form->steps.items[region->first_step].run].flags & RUN_AT_ISSUE))
            planned->kind = ISSUE_EXECUTING;
        if (planned->unit == UNIT_MEMORY &&
            (operation->flags & (OPERATION_ACCESSES | OPERATION_SPILL)) == OPERATION_ACCESSES) {
            plan->accesses[accesses++] = (struct planned_access){operation->step, operation->access};
            planned->traits |= planned->kind == ISSUE_MEMORY ? TRAIT_HAS_LINES : 0;
        }
        plan_reads(planned, is_ready);
        if (operation->class == OPERATION_ASYNC_COPY || operation->class == OPERATION_ASYNC_WAIT)
            plan->scoreboard_size = plan->first_copy_entry + COPY_GROUPS;
    }
    add_forwarding(plan, region, config);
    space_memory_operations(plan, region, config);
    return accesses;
}

void plan_init(struct plan *plan, const struct timed_form *form, const struct gpu_config *config)
{
    uint32_t entries = ENTRY_FIRST_REGISTER + MAX(form->scoreboard_size, SCOREBOARD_NEVER_READ + 1);
    *plan = (struct plan){
        .form = form,
        .operations = alloc_aligned((form->operations.count + 1) * sizeof *plan->operations),
        .accesses = alloc_zeroed(form->operations.count + 1, sizeof *plan->accesses),
        .first_access = alloc_zeroed(form->regions.count + 1, sizeof *plan->first_access),
        .scoreboard_size = entries,
        .first_copy_entry = entries,
        .code_lines = form->operations.count / OPERATIONS_PER_CODE_LINE + 1,
    };
    for (uint32_t i = 0; i < form->regions.count; i++)
        plan->first_access[i + 1] = plan_region(plan, &form->regions.items[i], plan->first_access[i], config);
    for (uint32_t op = 0; form->detours && op < form->program->ops.count; op++)
        if (form->detours[op].operation_count > 0)
            plan_region(plan, &form->detours[op], 0, config);
}

void plan_destroy(struct plan *plan)
{
    free(plan->operations);
    free(plan->accesses);
    free(plan->first_access);
}
