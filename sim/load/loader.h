/* The steps of program_load, in their order, and what they share. */
#pragma once

#include "isa/name_table.h"
#include "sim/load/blame.h"
#include "sim/load/program.h"

/* A slot's lanes must belong to the same threads whoever uses it, so each width has slots of its own. */
enum slot_class { SLOT_PREDICATE, SLOT_NARROW, SLOT_WIDE, SLOT_CLASS_COUNT };

enum { SLOT_ALIGNMENT = 64 };

struct loader {
    struct program *program;
    struct arena *arena; /* the program's */
    struct arena scratch;
    const struct module *module;
    const struct gpu_config *config;
    struct diag *diag;
    bool *is_read;        /* for each op: some instruction reads one of the registers that it writes */
    bool **has_one_value; /* by routine and register: it is written once, before all its reads */
    const struct routine **latest_caller; /* by function */
    uint64_t call_targets;                /* summed over the indirect calls */
    struct name_table constants;
    slot sinks[SLOT_CLASS_COUNT], stack_addresses[SLOT_CLASS_COUNT]; /* 0 until needed */
};

/* The place of an instruction, function or variable, for an error. */
#define BLAME(loader, kind, what) blame_##kind((loader)->module, &(loader)->scratch, what)

/* call_graph.c: finds the routines, and refuses what cannot run. */
bool find_routines(struct loader *loader);
enum builtin builtin_of(const struct instruction *call);
/* Stacks frames: on return starts[i] is the first of the sizes[i] units of routine i, clear of those of all
 * its callers. Recursive routines are laid out apart, in the window. */
struct stacked_total {
    uint64_t frame, window;
};
struct stacked_total stack_frames(const struct loader *loader, const uint64_t *sizes, uint64_t *starts);

/* variables.c: lays out kernel parameters, shared and local memory. */
bool place_variables(struct loader *loader);

/* registers.c: gives each virtual register a slot. */
bool assign_slots(struct loader *loader);
enum slot_class slot_class_of(enum ptx_type type);
uint32_t slot_bytes(enum slot_class class);

/* constants.c */
slot constant_slot(struct loader *loader, uint64_t bits, enum slot_class class);
slot special_slot(struct loader *loader, enum special_register special, bool is_wide);
slot parameter_slot(struct loader *loader, uint32_t offset, enum ptx_type type, bool is_wide);
/* A register that belongs to no routine. */
slot extra_register(struct loader *loader, enum slot_class class);

/* ops.c: turns instructions into ops. */
bool build_ops(struct loader *loader);
bool op_communicates(const struct op *op);
bool op_meets_lanes(const struct op *op);

/* runs.c: cuts the code into runs. */
void build_runs(struct loader *loader);

/* rejoin.c: marks where divergent lanes come together. */
void mark_rejoin_points(struct loader *loader, const struct routine *routine);

/* barrier_joins.c: marks where a thread that skipped a barrier would go on. */
void mark_barrier_joins(struct loader *loader);
