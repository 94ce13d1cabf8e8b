/* A kernel and the functions that it can reach, ready to execute: names, register slots and reconvergence
 * points are resolved. Launches only read a program. */
#pragma once

#include "isa/cfg.h"
#include "sim/load/image.h"

/* Where an operand's 32 lanes are: a byte offset, with the storage in the two low bits. A slot holds a
 * predicate mask, uint32_t[32] (narrower values leave the upper bits undefined) or uint64_t[32]. */
typedef uint32_t slot;

enum storage {
    STORAGE_REGISTERS,
    STORAGE_CONSTANTS, /* the same for every warp of a launch */
    STORAGE_WINDOW,    /* registers of recursive functions, one window for each level */
    STORAGE_COUNT,
    STORAGE_MASK = 3,
};

struct warp;
struct op;
/* `mask` is never zero. */
typedef void op_handler(struct warp *warp, const struct op *op, uint32_t mask);

enum op_flag {
    OP_GUARDED = 1 << 0,
    OP_GUARD_NEGATED = 1 << 1,
    OP_ACCESSES = 1 << 2, /* leaves exactly one trail_access, even if its guard is false in every lane */
    OP_PREPARED = 1 << 3, /* a source is a clock or an address on the call stack, and is filled in first */
    OP_READS_LAUNCH = 1 << 4, /* an ld.param of the kernel: its sources are launch constants */
    OP_RESULT_UNUSED = 1 << 5,
};

enum { MAX_DESTS = 8, MAX_SOURCES = 14 };

/* One PTX instruction. `dest` and `source` follow the instruction's operands; an address's offset is kept
 * apart. */
struct op {
    op_handler *run; /* bound by sim/exec */
    uint8_t flags;
    uint8_t dest_count, source_count;
    uint8_t wide_dests;                     /* bit i: dest[i] holds 64-bit lanes */
    uint16_t wide_sources, negated_sources; /* likewise */
    slot guard;
    slot dest[MAX_DESTS], source[MAX_SOURCES];
    uint8_t element_bytes, access_bytes; /* of a memory access: one element, and a lane's whole vector */
    int64_t offset;                      /* of the first address */
    const struct instruction *instruction;
    const struct routine *routine;
};

enum run_flag {
    /* One op that communicates or waits: barrier, fence, atomic, volatile or ordered access, cp.async wait,
     * nanosleep, clock read, built-in call. Execution never goes ahead past it. */
    RUN_AT_ISSUE = 1 << 0,
    RUN_MEETS = 1 << 1,          /* starts with a warp operation, which may wait for other lanes */
    RUN_AWAITS_ATOMICS = 1 << 2, /* needs the results of the warp's global atomics */
    RUN_REJOINS = 1 << 3,        /* divergent lanes can come together at its start */
};

enum run_end { END_NEXT, END_BRANCH, END_INDEXED_BRANCH, END_CALL, END_RETURN, END_EXIT };

#define NO_RUN UINT32_MAX

/* Straight-line code: a basic block, or a part of one. Runs are numbered in each routine's cfg order, so a
 * jump to a run that is not later is a loop's back edge. The exit block of a routine is an empty run that
 * returns or exits, and `ret` in a function is a branch to it. */
struct run {
    uint32_t first_op,
        op_count; /* unless `end` is END_NEXT or the run is empty, the last op is the control op */
    uint8_t flags;
    uint8_t end;
    uint32_t next;   /* for lanes that fall through, or come back from the call */
    uint32_t target; /* of END_BRANCH */
    uint32_t rejoin; /* the run at the immediate post-dominator */
    uint32_t block;  /* in the routine's cfg */
    const struct routine *routine;
};

/* A function of the program. Its op for instruction i is program.ops[first_op + i]. */
struct routine {
    const struct function *function;
    const struct cfg *cfg;
    uint32_t first_op, first_run, run_count;
    uint32_t *block_runs; /* the first run of each reachable block */
    bool is_recursive;
    slot *register_slots; /* by virtual register */
    slot link;            /* 64-bit lanes: the calling run and the caller's activation */
};

struct kernel_parameter {
    const struct variable *variable;
    uint32_t offset; /* in the launch's parameter bytes */
};

struct program_options {
    bool as_written;     /* each op is a RUN_AT_ISSUE run, and the timed form's passes are off */
    bool keep_registers; /* no two registers share a slot, for stepping */
};

struct program {
    struct arena arena;
    const struct image *image;
    const struct function *kernel;
    struct program_options options;
    LIST(struct routine *) routines; /* the kernel first; it starts at run 0 */
    struct routine **routine_of;     /* by function index; NULL if unreachable or not defined */
    LIST(struct op) ops;
    LIST(struct run) runs;
    LIST(struct kernel_parameter) parameters;
    uint32_t parameter_bytes;
    uint32_t static_shared_bytes, local_bytes; /* local: declared .local variables of one thread */
    uint32_t barrier_count;
};

/* The program keeps `image`. Returns NULL after reporting why the kernel cannot run. */
struct program *program_load(const struct image *image, const struct function *kernel,
                             const struct gpu_config *config, struct program_options options,
                             struct diag *diag);
void program_free(struct program *program);
