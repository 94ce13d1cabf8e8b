/* What was seen of a launch: totals for each instruction and source line, and every step, access and issue
 * in a window of it. A recording owns all that it points to, so it outlives the module. The text traces and
 * the report are views of it. */
#pragma once

#include "isa/module.h"
#include "sim/core/counters.h"
#include "sim/exec/banks.h"
#include "sim/load/occupancy.h"

/* In place of an index. */
#define NOT_RECORDED UINT32_MAX

/* ---- What to record ---- */

enum recorded_part {
    RECORD_DIVERGENCE = 1 << 0, /* recording.warps */
    RECORD_COALESCING = 1 << 1, /* recording.accesses, in global and constant memory */
    RECORD_BANKS = 1 << 2,      /* recording.accesses, in shared memory */
    RECORD_PIPELINE = 1 << 3,   /* recording.issues and recording.blocks */
    RECORD_PROFILE =
        1
        << 4, /* the totals, which the others include too; only the pipeline also counts issues and stalls */
    RECORD_VALUES = 1 << 5, /* recording.copies */
    RECORD_EVERYTHING = (1 << 6) - 1,
};

/* From `first` up to but not including `end`. With `end` 0, nothing was chosen. */
struct interval {
    uint64_t first, end;
};

static inline bool interval_admits(struct interval interval, uint64_t value)
{
    return !interval.end || (value >= interval.first && value < interval.end);
}

struct recording_request {
    unsigned parts; /* with none, the totals cover only the first SM, which is enough for advice */
    /* The window. With no blocks chosen it is block 0, and for issues the whole of the first SM. */
    struct interval blocks, warps, lines, cycles;
    bool is_unabridged; /* keep far more detail, and fold nothing when showing it */
};

/* ---- Accesses ---- */

enum { RECORDED_NAME_BYTES = 32, RECORDED_DIMENSIONS = 4 };

struct recorded_array {
    char name[RECORDED_NAME_BYTES];
    uint64_t start; /* its physical address, or its offset in the block's shared memory */
    uint64_t bytes;
    uint32_t element_bytes;
    uint32_t dimension_count, dimensions[RECORDED_DIMENSIONS];
};

/* The lanes of one request that fall in one array. access_view.h draws conclusions from it. */
struct recorded_access {
    struct recorded_array array;
    uint64_t block, cycle;
    uint32_t instruction, mask;
    int64_t first;             /* the first active lane's offset in the array, in bytes */
    int32_t deltas[WARP_SIZE]; /* each lane's distance from that */
    uint8_t warp;
    uint8_t kind;  /* enum access_kind */
    uint8_t space; /* global, constant or shared */
    uint8_t lane_bytes;
    bool through_l1;
    bool starts_request; /* if not, an earlier part of the request has its figures */
    uint8_t passes, conflicts;
    uint16_t sectors, used_bytes;
    uint16_t waste; /* sectors or passes beyond the least possible */
};

/* The start of a shared array of the window's first block, as a barrier releases or the block ends. */
struct recorded_copy {
    struct recorded_array array;
    const char *kind;      /* of its elements, as in "f32"; "" if the PTX does not say */
    uint32_t instruction;  /* the barrier; NOT_RECORDED at the end */
    uint32_t barrier;      /* how many came before */
    uint32_t access_count; /* of recording.accesses so far */
    uint32_t byte_count;
    const uint8_t *data;
};

/* ---- The profile ---- */

enum { STALL_KINDS = STALL_SLEEP - STALL_IDLE + 1 };

/* Over all instructions, those with a counter's meaning add up to that counter. */
struct totals {
    uint64_t executions, lanes; /* warp and thread instructions */
    uint64_t branches, splits;
    uint64_t idle_lanes; /* thread instructions that lanes sat out because this branch had split them */
    uint64_t global_requests, sectors, used_bytes; /* of loads and stores */
    uint64_t least_sectors;                        /* that could hold each request's bytes */
    uint64_t atomic_requests, atomic_sectors;      /* in global memory */
    uint64_t shared_requests, passes, conflicts;   /* of loads and stores */
    uint64_t constant_requests, constant_passes, local_requests;
    uint64_t issues;
    uint64_t stalls[STALL_KINDS]; /* by counter, from STALL_IDLE: scheduler cycles before those issues */
};

typedef uint64_t totals_measure(const struct totals *totals);

void totals_add(struct totals *sum, const struct totals *part);
/* Without the cycles in which a scheduler had no warp. */
uint64_t totals_stall_cycles(const struct totals *totals);
/* The counter of the reason with the most of those cycles. */
enum counter totals_main_stall(const struct totals *totals);

struct recorded_file {
    const char *name;
    const char *text; /* NULL if it cannot be read */
};

struct recorded_line {
    uint32_t file, number;
    const char *text; /* without indentation; "" if the file cannot be read */
    struct totals totals;
};

/* A PTX instruction. Its index is that of its op in the program. */
struct recorded_instruction {
    const char *text;  /* "" if only advice was wanted */
    uint32_t line;     /* in recording.lines */
    const char *label; /* the last of those before it, or NULL */
    uint32_t ptx_line;
    uint8_t flops;  /* floating-point operations for each lane */
    bool is_double; /* they have double precision */
    bool is_select; /* it stands for a branch of the source */
    struct totals totals;
    const struct recorded_access *worst; /* its most wasteful request in the launch; NULL if it made none */
};

struct advice {
    const char *kind; /* as in "coalescing" */
    uint32_t line;    /* in recording.lines */
    const char *evidence, *remedy;
    const char *option; /* of simt-run, that shows more; may be "" */
};

enum { MOST_ADVICE = 3 };

/* ---- A warp's steps ---- */

enum step_kind {
    STEP_RUN,     /* `mask` executes `instruction_count` instructions, while the paths wait */
    STEP_SPLIT,   /* the branch `instruction` divides `mask` into the paths */
    STEP_REJOIN,  /* `mask` is together again, before `instruction` */
    STEP_BARRIER, /* the warp arrives at the barrier `instruction` */
    STEP_EXIT,    /* `mask` ends */
};

struct recorded_path {
    uint32_t instruction, mask; /* where these lanes go on; NOT_RECORDED at the end of a function */
};

struct recorded_step {
    uint64_t cycle; /* execution goes ahead, so this can be before the instructions issue */
    uint32_t instruction, instruction_count, mask;
    uint32_t first_path; /* in the warp's paths. Those of a reconvergence stack start at its bottom. */
    uint8_t path_count;
    uint8_t kind;
    uint8_t depth; /* splits that have not rejoined; a split and its rejoin do not count themselves */
};

struct recorded_warp {
    uint64_t block;
    uint32_t warp;
    uint32_t lanes; /* that it began with */
    LIST(struct recorded_step) steps;
    LIST(struct recorded_path) paths;
    uint64_t steps_left_out;
    bool has_split;
    bool
        starts_late; /* it is outside the window, and is an example that begins just before its first split */
};

/* ---- Issues ---- */

enum { RECORDED_READS = 6 };

struct register_read {
    uint8_t number, bank;
    uint16_t delay; /* cycles after the issue */
};

/* One machine operation: it issues, collects its operands, executes, and writes its result back. */
struct recorded_issue {
    const char *name, *class; /* as in "FFMA" and "fp32" */
    uint64_t block;
    uint32_t instruction, mask;
    uint32_t sm;
    uint8_t warp, warp_in_sm, scheduler;
    uint8_t wait_reason;  /* enum counter: what held the warp from `wait_cycle` to `ready_cycle` */
    uint8_t stall_reason; /* enum counter: what its scheduler lost `stall_cycles` to, just before */
    bool has_result;
    uint8_t read_count;
    struct register_read reads[RECORDED_READS];
    uint32_t producer; /* the issue whose result it waited for, or NOT_RECORDED */
    uint32_t stall_cycles;
    uint32_t conflict_cycles; /* by which the register banks delayed it */
    uint64_t wait_cycle;      /* the one after the warp's previous issue */
    uint64_t ready_cycle;     /* from here on it waited for its unit or its turn */
    uint64_t cycle;
    uint64_t execute_cycle;
    uint64_t result_cycle; /* a reader can issue; 0 if it has no result, or nothing recorded read it */
};

/* The last cycle in which it is known to be in the pipeline. */
static inline uint64_t issue_last_cycle(const struct recorded_issue *issue)
{
    return issue->result_cycle ? issue->result_cycle : issue->execute_cycle;
}

struct recorded_block {
    uint64_t number, start_cycle, end_cycle; /* `end_cycle` is 0 if it never ended */
    uint32_t sm, place;                      /* among the SM's resident blocks */
};

/* ---- The whole ---- */

/* What the engine reports of the launch. */
struct launch_outcome {
    uint64_t kernel_cycles; /* without the fixed cost of a launch; 0 in a functional one */
    uint64_t counters[COUNTER_COUNT];
    struct occupancy occupancy;
    uint32_t registers, spilled_bytes;
};

struct recording {
    struct arena arena;
    struct recording_request request;
    const struct gpu_config *config;
    const char *kernel;
    uint32_t grid[3], block[3];
    struct launch_outcome outcome;
    bool is_timed, is_as_written;
    bool is_ptx; /* the lines are those of the PTX */

    LIST(struct recorded_file) files;
    LIST(struct recorded_line) lines; /* that have instructions, by file and number */
    LIST(struct recorded_instruction) instructions;
    struct totals totals;
    LIST(struct advice) advice; /* the weightiest first */

    LIST(struct recorded_warp) warps;      /* by block and warp */
    LIST(struct recorded_access) accesses; /* for each block, as they were executed */
    LIST(struct recorded_issue) issues;    /* for each SM, by cycle */
    LIST(struct recorded_block) blocks;    /* of the whole grid, in the order in which they were seen */
    LIST(struct recorded_copy) copies;     /* by barrier */
    uint64_t warps_left_out, accesses_left_out, issues_left_out, blocks_left_out; /* for lack of room */
};

void recording_free(struct recording *recording);

static inline const struct recorded_line *recording_line_of(const struct recording *recording,
                                                            uint32_t instruction)
{
    return &recording->lines.items[recording->instructions.items[instruction].line];
}

static inline uint64_t recording_block_count(const struct recording *recording)
{
    return (uint64_t)recording->grid[0] * recording->grid[1] * recording->grid[2];
}

static inline uint64_t recording_warp_count(const struct recording *recording)
{
    uint64_t threads = (uint64_t)recording->block[0] * recording->block[1] * recording->block[2];
    return recording_block_count(recording) * divide_up(threads, WARP_SIZE);
}
