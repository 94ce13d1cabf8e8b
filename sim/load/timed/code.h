/* The form that the passes work on: blocks of nodes, each a machine instruction over values.
 *
 * A computed value has one defining node. A PTX register that is written in several places and carries a
 * value between blocks is a variable instead: inside a block it keeps the value that it had on entry, and the
 * block's assignments take effect together at its end. */
#pragma once

#include "sim/load/timed/machine.h"

enum value_kind {
    VALUE_COMPUTED,
    VALUE_VARIABLE,
    VALUE_IMMEDIATE,
    VALUE_PARAMETER,      /* a word of the constant bank that the launch fixes */
    VALUE_SHARED_ADDRESS, /* of a shared variable */
};

struct value {
    enum value_kind kind;
    uint32_t id;
    uint8_t words;     /* 0 for a predicate */
    uint8_t zero_bits; /* low bits known to be zero */
    bool is_varying;   /* between the lanes of a warp */
    bool is_scalar;    /* lives in a uniform register */
    bool is_guard;
    bool is_remakeable; /* cheap integer work on constants and special registers */
    bool needs_upper_half;
    bool is_live;          /* scratch of the dead-code pass */
    int64_t number;        /* an immediate's bits, or what tells one constant from another */
    struct node *def;      /* of a computed value */
    struct value *same;    /* a value that replaces this one, once a pass has found it */
    struct value *partner; /* the variable to which it is assigned; of a variable, its next value */
    uint32_t uses;
    uint32_t start, end; /* the positions of the nodes between which it is live */
    uint32_t last_read;  /* scratch of walks through a block */
};

#define NO_POSITION UINT32_MAX

enum { INPUT_GUARD, INPUT_KEPT, INPUT_HALF, INPUT_SOURCES, MAX_NODE_SOURCES = 5, MAX_NODE_DESTS = 4 };

struct node {
    enum machine_opcode opcode;
    uint8_t flags; /* enum operation_flag */
    uint8_t dest_count, source_count;
    uint8_t negated;   /* bit i: an add subtracts source i */
    bool is_invariant; /* may leave its loop if its inputs come from outside */
    bool is_scalar;    /* runs on the uniform datapath */
    bool is_sequence_part;
    uint8_t counter_entry;    /* of a load that writes a wait counter instead of its dests' entries; else 0 */
    uint8_t awaited_counters; /* a bit for each */
    struct value *dests[MAX_NODE_DESTS];
    union {
        struct value *inputs[INPUT_SOURCES + MAX_NODE_SOURCES];
        struct {
            struct value *guard;
            struct value *kept; /* what the first dest holds in lanes whose guard is false */
            struct value *half; /* becomes the other half of the dest without being read */
            struct value *sources[MAX_NODE_SOURCES]; /* an address comes first */
        };
    };
    int64_t offset;   /* of the address */
    uint64_t variant; /* nodes with one opcode, variant and inputs compute the same */
    uint32_t op, step, access;
    uint32_t position;
    struct block *block;
};

struct assignment {
    struct value *variable, *value;
};

struct loop {
    uint32_t first_run, last_run;
    uint32_t entry_run; /* the last run that every way into the loop passes */
    struct loop *outer;
    uint32_t depth;
    uint32_t start, end; /* the positions before its first node and after its last */
    uint32_t hoisted_words;
};

typedef LIST(struct node *) node_list;

/* Code without branches, but for one at its end. It stands for its steps' runs. */
struct block {
    node_list nodes;
    LIST(struct assignment) assignments;
    LIST(struct region_step) steps;
    struct loop *loop;
    uint32_t start;    /* the position before its first node */
    uint32_t trips;    /* more than 1 in an unrolled copy, which comes before the loop's own block */
    bool is_divergent; /* some of the warp's living lanes may be elsewhere */
};

struct run_facts {
    struct block *block;
    struct loop *loop;
    uint32_t first_predecessor, last_predecessor; /* NO_RUN and 0 if there is none */
    uint32_t dominator;                           /* immediate; NO_RUN for the entry of a routine */
    uint32_t dominated_first, dominated_end;      /* its subtree, in a walk of the dominator tree */
    uint32_t divergent_until;                     /* if not 0, the warp may be split from here to that run */
    bool joins_divergence;                        /* lanes that took different ways may meet at its start */
};

struct code {
    struct arena arena;
    const struct program *program;
    struct target target;
    LIST(struct block *) blocks; /* in the order of their runs */
    LIST(struct value *) values; /* by id */
    struct run_facts *runs;
    bool halves_are_free; /* from now on, a half of a pair is read in place */
    uint32_t *pressure;   /* by position: the registers in use before that node */
    uint32_t position_count, spilled_words;
};

#define FOR_EACH_BLOCK(item, code)                                      \
    for (struct block **item##_at = (code)->blocks.items, *item = NULL; \
         item##_at < (code)->blocks.items + (code)->blocks.count && (item = *item##_at); item##_at++)

/* The body must not push to the list. */
#define FOR_EACH_NODE(item, list)                               \
    for (struct node **item##_at = (list)->items, *item = NULL; \
         item##_at && item##_at < (list)->items + (list)->count && (item = *item##_at); item##_at++)

/* `input` points at each input that the node has. */
#define FOR_EACH_INPUT(input, node)                                                                      \
    for (struct value **input = (node)->inputs; input < (node)->sources + (node)->source_count; input++) \
        if (*input)

struct value *value_create(struct code *code, enum value_kind kind, unsigned words);
struct value *value_constant(struct code *code, enum value_kind kind, int64_t number, unsigned words);
/* A node at the place of `model`, under its guard. */
struct node *node_create(struct code *code, enum machine_opcode opcode, const struct node *model);
/* Adds a new value to the node's dests. */
struct value *node_define(struct code *code, struct node *node, unsigned words);
/* A node that copies `source` to a new value. */
struct node *node_create_move(struct code *code, struct value *source, const struct node *model);
/* A model for nodes that serve the block's last run. */
struct node block_end_model(const struct code *code, struct block *block);
/* Keeps the branch last. */
void block_append(struct code *code, struct block *block, struct node *node);
/* The branch, call or exit that ends the block, or NULL. */
struct node *block_branch(const struct code *code, const struct block *block);
/* The run whose branch, with any merged into it, ends the block. */
uint32_t block_deciding_run(const struct block *block);
bool node_loads_globally(const struct code *code, const struct node *node);
bool block_loads_globally(const struct code *code, const struct block *block);
/* A sequence counts for its parts. */
uint32_t block_instruction_count(const struct block *block);
/* Guards apart. */
bool nodes_compute_the_same(const struct node *a, const struct node *b);
void timed_count_uses(struct code *code);

static inline bool node_has(const struct node *node, unsigned traits)
{
    return machine_infos[node->opcode].traits & traits;
}

static inline bool node_is_pure(const struct node *node)
{
    return !node_has(node, HAS_EFFECT | READS_MEMORY | JOINS_LANES) && !node->flags;
}

/* Loads under opposite guards can be in flight together. */
static inline bool node_waits_for(const struct node *node, struct value *const *input)
{
    return input != &node->half && !(input == &node->kept && node->opcode == M_LOAD);
}

static inline void node_add_source(struct node *node, struct value *source)
{
    if (node->source_count < MAX_NODE_SOURCES)
        node->sources[node->source_count++] = source;
}

static inline const struct instruction *node_instruction(const struct code *code, const struct node *node)
{
    return code->program->ops.items[node->op].instruction;
}

static inline bool value_is_constant(const struct value *value)
{
    return value->kind >= VALUE_IMMEDIATE;
}

static inline bool values_equal(const struct value *a, const struct value *b)
{
    return a == b || (a && b && value_is_constant(a) && a->kind == b->kind && a->number == b->number);
}

/* The general registers that it takes. */
static inline unsigned value_registers(const struct value *value)
{
    return value_is_constant(value) || value->is_scalar ? 0 : value->words;
}

/* Whether `user` can read the value that `reader` read. */
static inline bool value_reaches(const struct value *value, const struct node *reader,
                                 const struct node *user)
{
    return value->kind != VALUE_VARIABLE || reader->block == user->block;
}

static inline uint32_t block_first_run(const struct block *block)
{
    return block->steps.items[0].run;
}

static inline uint32_t block_last_run(const struct block *block)
{
    return LIST_LAST(&block->steps).run;
}

static inline bool loop_contains(const struct loop *loop, uint32_t run)
{
    return run >= loop->first_run && run <= loop->last_run;
}

static inline const struct run *code_run(const struct code *code, uint32_t run)
{
    return &code->program->runs.items[run];
}

/* flow.c */
void timed_find_flow(struct code *code);
bool run_dominates(const struct code *code, uint32_t dominator, uint32_t run);
/* Whether lanes that reach the run do nothing but exit. */
bool run_only_exits(const struct code *code, uint32_t run);
bool run_is_conditional(const struct code *code, uint32_t run);
