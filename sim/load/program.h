/* A kernel and the functions that it can reach, ready to execute: names, register slots and reconvergence
 * points are resolved. Launches only read a program. */
#pragma once

#include "isa/cfg.h"
#include "sim/load/image.h"
#include "sim/load/space_map.h"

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
/* Clears the first `used_bytes` of the warp's frame, in whole lines of the host, and fills in
 * `warp_specials`. */
typedef void frame_preparer(struct warp *warp, size_t used_bytes);

enum op_flag {
    OP_GUARDED = 1 << 0,
    OP_GUARD_NEGATED = 1 << 1,
    OP_ACCESSES = 1 << 2, /* leaves exactly one trail_access, even if its guard is false in every lane */
    OP_PREPARED = 1 << 3, /* a source is a clock or an address on the call stack, and is filled in first */
    OP_READS_LAUNCH = 1 << 4, /* an ld.param of the kernel: its sources are launch constants */
    OP_RESULT_UNUSED = 1 << 5,
    OP_POLLS = 1 << 6, /* a loop around it may be waiting for another thread */
    OP_ALREADY_DONE =
        1 << 7, /* a copy of something that never changes: its destination is its source's slot */
};

/* An argument or result of a call. */
struct call_value {
    const struct variable *variable; /* in .param space; NULL if the value is in a slot */
    slot where;
    bool is_wide, is_predicate;
};

struct call_values {
    LIST(struct call_value) arguments, results;
};

enum builtin { BUILTIN_NONE, BUILTIN_VPRINTF, BUILTIN_MALLOC, BUILTIN_FREE, BUILTIN_ASSERTFAIL };

/* A call's op has one source, the address of its target. */
struct call_site {
    enum builtin builtin;
    struct call_values values;
};

enum { MAX_DESTS = 8, MAX_SOURCES = 14 };

/* One PTX instruction. `dest` and `source` follow the instruction's operands; an address's offset is kept
 * apart. */
struct op {
    /* Bound by sim/exec: */
    op_handler *run;
    op_handler *start;     /* for all active lanes: `run`, or a handler that first looks at the flags */
    const struct op *then; /* the next op that has something to do, or the end of the run's body */

    uint8_t flags;
    uint8_t dest_count, source_count;
    uint8_t wide_dests;                     /* bit i: dest[i] holds 64-bit lanes */
    uint16_t wide_sources, negated_sources; /* likewise */
    slot guard;
    slot dest[MAX_DESTS], source[MAX_SOURCES];
    uint8_t element_bytes, access_bytes; /* of a memory access: one element, and a lane's whole vector */
    bool goes_through_l1;                /* if it loads; only Fermi's coalescer cares */
    bool retries;                        /* a shared atomic that the GPU does in a loop */
    uint8_t memo;                        /* numbers the accesses, for small tables of what each did last */
    int64_t offset;                      /* of the first address */
    const struct instruction *instruction;
    const struct routine *routine;
    const struct call_site *call;
};

/* Whether the op shows that its lanes are still at work: they wait at a barrier, or access memory that other
 * threads can reach. */
bool op_is_visible_work(const struct op *op);

static inline bool barrier_has_thread_count(const struct op *op)
{
    return op->source_count == (op->instruction->mode == MODE_RED ? 3 : 2);
}

enum run_flag {
    /* One op that communicates or waits: barrier, fence, atomic, volatile or ordered access, cp.async wait,
     * nanosleep, clock read, built-in call. */
    RUN_COMMUNICATES = 1 << 0,
    RUN_MEETS = 1 << 1,          /* one warp operation, which may wait for other lanes */
    RUN_AWAITS_ATOMICS = 1 << 2, /* needs the results of the warp's global atomics */
    RUN_REJOINS = 1 << 3,        /* divergent lanes can come together at its start */
    RUN_BARRIER = 1 << 4,
    RUN_JOINS_BARRIER = 1 << 5,    /* follows a barrier, but can be reached without it */
    RUN_WORKS_AFTER_JOIN = 1 << 6, /* has visible work, and may follow such a run */
    RUN_NEAR_JOIN = RUN_JOINS_BARRIER | RUN_WORKS_AFTER_JOIN,
    RUN_AT_ISSUE = 1 << 7, /* it communicates so that the time matters: execution waits for its issue */
};

enum run_end { END_NEXT, END_BRANCH, END_INDEXED_BRANCH, END_CALL, END_RETURN, END_EXIT };

#define NO_RUN UINT32_MAX
#define NO_PLACEMENT UINT32_MAX

/* Straight-line code: a basic block, or a part of one. Runs are numbered in each routine's cfg order, so a
 * jump to a run that is not later is a loop's back edge. The exit block of a routine is an empty run that
 * returns or exits, and `ret` in a function is a branch to it. */
struct run {
    uint32_t first_op,
        op_count;        /* unless `end` is END_NEXT or the run is empty, the last op is the control op */
    uint16_t body_count; /* the ops before the control op */
    uint8_t flags;
    uint8_t end;
    uint32_t next;      /* for lanes that fall through, or come back from the call */
    uint32_t target;    /* of END_BRANCH */
    uint32_t rejoin;    /* where a reconvergence stack brings its sides together */
    uint32_t loop_last; /* of the first run of a loop: its last run */
    uint32_t block;     /* in the routine's cfg */
    const struct routine *routine;
    /* Bound by sim/exec: */
    const struct op *start;   /* as op.then */
    const struct op *control; /* the end of the body */
};

/* A function of the program. Its op for instruction i is program.ops[first_op + i]. */
struct routine {
    const struct function *function;
    const struct cfg *cfg;
    uint32_t index; /* in program.routines */
    uint32_t first_op, first_run, run_count;
    uint32_t *block_runs; /* the first run of each reachable block */
    LIST(struct routine *) callees;
    bool is_recursive;
    struct call_values values; /* its own parameters and results */
    slot *register_slots;      /* by virtual register */
    slot link;                 /* 64-bit lanes: the calling run and the caller's activation */
};

/* The op of an instruction that cannot be reached has only `instruction` and `routine`. */
static inline bool routine_reaches(const struct routine *routine, uint32_t instruction)
{
    return routine->cfg->blocks.items[routine->cfg->block_of[instruction]].is_reachable;
}

uint32_t routine_run_at_label(const struct routine *routine, uint32_t label);

struct kernel_parameter {
    const struct variable *variable;
    uint32_t offset; /* in the launch's parameter bytes */
};

/* A slot that is filled with a special register: once for a launch, once for a warp, or before each read. */
struct special_slot {
    enum special_register special;
    slot where;
    bool is_wide;
};

static inline bool special_is_clock(enum special_register special)
{
    return special >= SPECIAL_CLOCK && special <= SPECIAL_GLOBALTIMER_HI;
}

/* A constant that is filled with a kernel parameter. */
struct parameter_slot {
    uint32_t offset;
    enum ptx_type type;
    slot where;
    bool is_wide;
};

/* Sizes for a whole warp, of the registers and local memory of either all plain functions or one level of
 * recursion. */
struct frame_size {
    uint32_t register_bytes, local_bytes;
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
    bool passes_barriers_ahead;   /* all are one barrier of the whole block, so none is RUN_AT_ISSUE */
    bool has_only_plain_barriers; /* all are that barrier, wait there and reduce nothing */
    bool counts_ahead; /* nothing polls shared memory, so neither are its atomics without a result */

    LIST(uint8_t) constants; /* STORAGE_CONSTANTS, before a launch fills its part in */
    LIST(struct special_slot) launch_specials, warp_specials;
    LIST(struct parameter_slot) parameter_slots;
    struct frame_size frame, window;
    frame_preparer *prepare_frame;  /* bound by sim/exec */
    uint32_t max_level;             /* of recursion */
    struct space_map shared, local; /* `local` also holds the .param variables of calls */
    uint32_t dynamic_shared;        /* the placement of all `extern` shared arrays, or NO_PLACEMENT */
    uint32_t group_scratch;         /* the address in %reserved_smem_offset_1 */
    uint32_t *addresses;            /* by variable id, in shared, local and parameter space */
};

/* The address that an operand gives for a variable; in a recursive function, that of level 0. */
uint64_t program_address(const struct program *program, const struct instruction *instruction,
                         const struct operand *operand);

/* The program keeps `image`. Returns NULL after reporting why the kernel cannot run. */
struct program *program_load(const struct image *image, const struct function *kernel,
                             const struct gpu_config *config, struct program_options options,
                             struct diag *diag);
void program_free(struct program *program);
