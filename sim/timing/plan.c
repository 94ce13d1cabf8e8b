/* Gives each operation its unit, rate and latency. */
#include "sim/timing/plan.h"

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

static bool is_ordered_by_barriers(enum operation_class class, enum unit_kind unit)
{
    return unit == UNIT_MEMORY || class == OPERATION_BARRIER || class == OPERATION_FENCE ||
           class == OPERATION_CLOCK;
}

static void plan_entries(struct planned_operation *planned, const struct operation *operation)
{
    unsigned count = operation->read_count;
    for (unsigned i = 0; i < PLANNED_READS; i++)
        planned->reads[i] = ENTRY_FIRST_REGISTER + SCOREBOARD_NEVER_WRITTEN;
    for (unsigned i = 0; i < MAX_OPERATION_READS; i++)
        planned->reads[i] = ENTRY_FIRST_REGISTER + operation->reads[i];
    if (is_ordered_by_barriers(operation->class, planned->unit))
        planned->reads[count++] = ENTRY_BARRIER;
    if (operation->class == OPERATION_BARRIER)
        planned->reads[count++] = ENTRY_ACCESSES;
    planned->has_unusual_reads = count > USUAL_READS || operation->class == OPERATION_ASYNC_WAIT;
    for (unsigned i = 0; i < MAX_OPERATION_WRITES; i++)
        planned->writes[i] = ENTRY_FIRST_REGISTER + operation->writes[i];
}

static uint16_t port_cycles(const struct operation *operation, const struct gpu_config *config)
{
    if (operation->class == OPERATION_PARAMETER)
        return (uint16_t)(MAX(operation->result_words, 1) * config->constant_pass_cycles);
    return operation->class == OPERATION_SPECIAL ? (uint16_t)config->special_port_cycles : 0;
}

static struct planned_operation plan_operation(const struct operation *operation, uint32_t index,
                                               const struct gpu_config *config)
{
    struct cost cost = cost_of(config, operation->class);
    bool is_control = operation->class == OPERATION_BRANCH || operation->class == OPERATION_CONVERGE;
    bool has_fixed_cost = is_control || (cost.unit != UNIT_CONTROL && cost.unit != UNIT_MEMORY);
    cost.warp_cycles += operation->flags & OPERATION_JUMPS ? config->jump_cycles : 0;
    enum counter unit_reason = cost.unit == UNIT_MEMORY ? STALL_MEMORY_QUEUE : STALL_UNIT_BUSY;
    struct planned_operation planned = {
        .unit = cost.unit,
        .port_cycles = port_cycles(operation, config),
        .is_plain = has_fixed_cost && !port_cycles(operation, config) &&
                    !(operation->flags & OPERATION_EXECUTES) && operation->write_count <= USUAL_WRITES,
        .result =
            moment_at(cost.latency, cost.unit == UNIT_CONSTANT ? STALL_CONSTANT_MEMORY : STALL_DEPENDENCY),
        .unit_free = moment_at(cost.unit_cycles, unit_reason),
        .warp_free = moment_at(cost.warp_cycles, is_control ? STALL_BRANCH : STALL_ISSUE),
        .code_line = index / OPERATIONS_PER_CODE_LINE,
        .operation = operation,
    };
    plan_entries(&planned, operation);
    for (unsigned i = 0; i < operation->bank_read_count; i++)
        planned.bank_reads += collector_bank_of(config, operation->bank_reads[i]);
    return planned;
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
            unread[operation->writes[i]] = i == 0 && reader->unit <= UNIT_MULTIPLIER ? reader : NULL;
    }
}

void plan_init(struct plan *plan, const struct timed_form *form, const struct gpu_config *config)
{
    *plan = (struct plan){
        .form = form,
        .operations = alloc_aligned((form->operations.count + 1) * sizeof *plan->operations),
        .scoreboard_size = ENTRY_FIRST_REGISTER + MAX(form->scoreboard_size, SCOREBOARD_NEVER_READ + 1),
        .code_lines = form->operations.count / OPERATIONS_PER_CODE_LINE + 1,
    };
    for (uint32_t i = 0; i < form->operations.count; i++)
        plan->operations[i] = plan_operation(&form->operations.items[i], i, config);
    LIST_FOR_EACH (region, &form->regions)
        add_forwarding(plan, region, config);
}

void plan_destroy(struct plan *plan)
{
    free(plan->operations);
}
