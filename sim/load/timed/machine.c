/* The tables of machine instructions, and the features of each generation's instruction set. */
#include "sim/load/timed/machine.h"

const char *const operation_class_names[OPERATION_CLASS_COUNT] = {
#define X(id, name, meaning) name,
#include "sim/load/timed/operation_classes.def"
#undef X
};

const struct machine_info machine_infos[MACHINE_OPCODE_COUNT] = {
#define X(id, spelling, class, traits) {spelling, OPERATION_##class, traits, NULL},
#include "sim/load/timed/machine_opcodes.def"
#undef X
// clang-format off
#define P(opcode, operands) {M_##opcode, operands}
#define S(id, class, traits, ...) {#id, OPERATION_##class, traits, (const struct sequence_part[]){__VA_ARGS__, {0}}},
// clang-format on
#include "sim/load/timed/sequences.def"
#undef S
#undef P
};

uint32_t machine_instruction_count(enum machine_opcode opcode)
{
    const struct sequence_part *part = machine_infos[opcode].sequence;
    uint32_t count = !part;
    for (; part && part->operands; part++)
        count++;
    return count;
}

struct target target_of(const struct gpu_config *config)
{
    unsigned capability = config->compute_capability;
    return (struct target){
        .has_three_input_logic = config->fused_integer,
        .has_three_input_extremes = capability >= 90,
        .has_uniform_datapath = config->uniform_datapath,
        .has_convergence_barriers = config->divergence == DIVERGENCE_INDEPENDENT,
        .has_wait_counters = capability >= 50,
        .has_operand_reuse = config->operand_reuse,
        .has_wide_shared_accesses = capability >= 20,
        .has_warp_reduction = capability >= 80,
        .has_fast_conversions = capability >= 86,
        .has_constant_operands = capability < 90,
        .has_shared_window = capability >= 90,
        .has_memory_descriptors = capability >= 80,
        .has_stack_pointer = capability >= 20,
        .reserved_registers = config->reserved_registers + (capability >= 20),
        .least_registers = capability >= 70 ? 16 : 1,
        .register_banks = config->register_banks,
    };
}
