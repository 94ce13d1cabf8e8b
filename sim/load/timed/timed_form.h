/* A program as the hardware would run it: machine-like operations in regions, made by passes that imitate
 * ptxas (docs/timed-form.md). It decides only time and the register count, never a result. */
#pragma once

#include "sim/load/program.h"

enum operation_class {
#define X(id, ...) OPERATION_##id,
#include "sim/load/timed/operation_classes.def"
#undef X
    OPERATION_CLASS_COUNT
};

extern const char *const operation_class_names[OPERATION_CLASS_COUNT];

enum operation_flag {
    OPERATION_EXECUTES = 1 << 0, /* stands for the region's RUN_COMMUNICATES run, which may execute here */
    OPERATION_ACCESSES = 1 << 1, /* it stands for trail access `access` of its step */
    OPERATION_MERGED_2 = 1 << 2, /* neighbouring shared accesses made one of 8 bytes; `access` is the first */
    OPERATION_MERGED_4 = 1 << 3, /* likewise, of 16 bytes */
    OPERATION_SPILL = 1 << 4,    /* a load or store of word `access` of the thread's spill area */
    OPERATION_RETRIES = 1 << 5,  /* a shared compare-and-swap loop: a trip for each lane on one word */
    OPERATION_AGGREGATED = 1 << 6, /* an atomic on one address, which one lane does for the whole warp */
    OPERATION_JUMPS = 1 << 7,      /* a branch that is taken, in the middle of a region */
};

enum {
    MAX_OPERATION_READS = 6,
    MAX_OPERATION_WRITES = 4,
    MAX_BANK_READS = 6,
    MAX_REGION_STEPS = 64,
    /* `reads` and `writes` are padded with these, so that a loop need not stop at the count. */
    SCOREBOARD_NEVER_WRITTEN = 0,
    SCOREBOARD_NEVER_READ = 1,
};

/* Scoreboard entries stand for registers of every kind, a 64-bit pair being one. Only reads wait. Several
 * loads in flight can write one entry, which is then ready when all of them are. */
struct operation {
    uint8_t class;  /* enum operation_class */
    uint8_t opcode; /* enum machine_opcode, for listings */
    uint8_t flags;
    uint8_t step; /* of its region: the run that it came from */
    uint8_t
        guard; /* the entry, among `reads`, of the predicate that guards it; else SCOREBOARD_NEVER_WRITTEN */
    uint8_t read_count, write_count, bank_read_count;
    uint8_t result_words; /* 32-bit registers of its first result */
    uint8_t reads[MAX_OPERATION_READS], writes[MAX_OPERATION_WRITES]; /* scoreboard entries */
    uint8_t bank_reads[MAX_BANK_READS]; /* the 32-bit registers fetched; reused operands are left out */
    uint32_t access;
    uint32_t op; /* in program.ops: the instruction that it stands for, or serves */
};

/* A run that a region expects in the trail. */
struct region_step {
    uint32_t run;
    uint32_t access_count : 31;
    uint32_t is_optional : 1; /* its branch became a predicate: the operations issue even if no lane came */
};

/* Operations that issue one after another, whatever the masks. There may be none. A RUN_COMMUNICATES run is a
 * region of its own, with exactly one OPERATION_EXECUTES. */
struct region {
    uint32_t first_operation, operation_count; /* the index also serves as the code address */
    uint32_t first_step, step_count;
    uint32_t code_order; /* going on to a later region with this number or the next takes no jump */
    uint32_t trips;      /* of an unrolled loop; otherwise 1 */
};

/* One way to begin a region at a run. */
struct region_entry {
    uint32_t region;
    uint16_t step;  /* the earlier steps were skipped */
    bool is_choice; /* several trips of a loop: if the trail has fewer, try the following entry */
};

struct timed_form {
    struct arena arena;
    const struct program *program;
    uint32_t registers, spilled_bytes; /* of one thread */
    uint32_t scoreboard_size;          /* at most 256 */
    LIST(struct operation) operations;
    LIST(struct region) regions;
    LIST(struct region_step) steps;
    LIST(struct region_entry) entries;
    uint32_t *first_entry; /* by run */
    /* By op, or NULL if none has any: what it issues besides, for special operands. They have no steps. */
    struct region *detours;
};

struct timed_form_request {
    uint32_t threads;                  /* in a block */
    uint32_t registers, max_registers; /* for each thread, set or capped by the user; 0 if not */
};

/* Never fails. The form keeps `program`. */
struct timed_form *timed_form_build(const struct program *program, const struct gpu_config *config,
                                    struct timed_form_request request);
void timed_form_free(struct timed_form *form);

/* Appends its name in machine code, as in `LDS.128`. */
void operation_spell(const struct program *program, const struct operation *operation, struct text *text);
/* A listing: each region's runs, and its operations beside their PTX lines. */
void timed_form_print(const struct timed_form *form, struct text *text);
