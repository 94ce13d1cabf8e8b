/* Control-flow graphs: worked examples, then random graphs against the definitions. */
#include "isa/cfg.h"
#include "tests/unit/unit_test.h"

/* A function of `count` instructions, with label N at instruction N. They do nothing until they are set. */
static struct function *new_function(struct arena *arena, uint32_t count)
{
    struct function *function = ARENA_NEW(arena, struct function);
    for (uint32_t i = 0; i <= count; i++)
        ARENA_PUSH(arena, &function->labels, (struct label){.instruction = i});
    function->instructions.items = ARENA_ARRAY(arena, struct instruction, count);
    function->instructions.count = count;
    return function;
}

enum { RETURN = -1 };

static void set_jump(struct arena *arena, struct function *function, uint32_t from, int to, bool is_guarded)
{
    struct operand target = {.kind = OPERAND_LABEL, .label = (uint32_t)to};
    function->instructions.items[from] = (struct instruction){
        .opcode = to == RETURN ? OP_RET : OP_BRA,
        .guard.kind = is_guarded ? OPERAND_REGISTER : OPERAND_NONE,
        .operands = arena_copy(arena, &target, sizeof target),
        .operand_count = to != RETURN,
    };
}

TEST(both_arms_come_before_their_join_wherever_they_stand)
{
    struct arena arena = {0};
    struct function *function = new_function(&arena, 5);
    set_jump(&arena, function, 0, 4, true);
    set_jump(&arena, function, 3, RETURN, false);
    set_jump(&arena, function, 4, 2, false);
    const struct cfg *cfg = cfg_build(function, &arena);
    ck_assert_mem_eq(cfg->block_of, ((uint32_t[]){0, 1, 2, 2, 3, 4}), 6 * sizeof(uint32_t));
    ck_assert_mem_eq(cfg->order.items, ((uint32_t[]){0, 1, 3, 2, 4}), 5 * sizeof(uint32_t));
    ck_assert(cfg->blocks.items[0].post_dominator == 2 && cfg->blocks.items[2].dominator == 0);
    arena_free(&arena);
}
END_TEST

TEST(an_empty_function_is_its_exit)
{
    struct arena arena = {0};
    const struct cfg *cfg = cfg_build(new_function(&arena, 0), &arena);
    ck_assert(cfg->blocks.count == 1 && cfg->exit == 0 && cfg->order.count == 1);
    arena_free(&arena);
}
END_TEST

TEST(loops_may_nest_very_deeply)
{
    enum { DEPTH = 20000 };
    struct arena arena = {0};
    struct function *function = new_function(&arena, 2 * DEPTH);
    for (int i = 0; i < DEPTH; i++)
        set_jump(&arena, function, (uint32_t)(2 * DEPTH - 1 - i), i, true);
    const struct cfg *cfg = cfg_build(function, &arena);
    ck_assert_uint_eq(cfg->blocks.items[DEPTH - 1].outer_loop, DEPTH - 2);
    ck_assert(cfg_loop_contains(cfg, 0, DEPTH - 1) && !cfg_loop_contains(cfg, DEPTH - 1, 0));
    arena_free(&arena);
}
END_TEST

/* ---- Random graphs, whose sets of blocks fit a mask ---- */

static uint32_t reachable(const struct cfg *cfg, uint32_t from, uint32_t allowed)
{
    uint32_t seen = 1U << from & allowed;
    for (uint32_t round = 0; round < cfg->blocks.count; round++)
        for (uint32_t block = 0; block < cfg->blocks.count; block++)
            LIST_FOR_EACH (next, &cfg->blocks.items[block].successors)
                seen |= (seen >> block & 1) << *next & allowed;
    return seen;
}

/* The other blocks that every path from `from` to `to` passes. */
static uint32_t unavoidable(const struct cfg *cfg, uint32_t from, uint32_t to, uint32_t except)
{
    uint32_t blocks = 0;
    for (uint32_t block = 0; block < cfg->blocks.count; block++)
        if (block != except && !(reachable(cfg, from, ~(1U << block)) >> to & 1))
            blocks |= 1U << block;
    return blocks;
}

static bool has_right_dominators(const struct cfg *cfg, uint32_t block)
{
    const struct cfg_block *blocks = cfg->blocks.items;
    uint32_t before = 0, after = 0;
    for (uint32_t at = blocks[block].dominator; at != NO_BLOCK; at = blocks[at].dominator)
        before |= 1U << at;
    for (uint32_t at = blocks[block].post_dominator; at != NO_BLOCK; at = blocks[at].post_dominator)
        after |= 1U << at;
    bool can_end = reachable(cfg, block, ~0U) >> cfg->exit & 1;
    return before == unavoidable(cfg, 0, block, block) &&
           after == (can_end ? unavoidable(cfg, block, cfg->exit, block) : 1U << cfg->exit);
}

static bool goes_back_only_to_headers(const struct cfg *cfg, uint32_t block)
{
    LIST_FOR_EACH (next, &cfg->blocks.items[block].successors)
        if (cfg->blocks.items[*next].rank <= cfg->blocks.items[block].rank &&
            !cfg_loop_contains(cfg, *next, block))
            return false;
    return true;
}

/* The blocks that name the header are those in its stretch of the order, and they all reach each other. */
static bool has_right_loop(const struct cfg *cfg, uint32_t header)
{
    uint32_t by_name = 0, by_rank = 0;
    for (uint32_t block = 0; block < cfg->blocks.count; block++) {
        for (uint32_t at = cfg->blocks.items[block].loop; at != NO_BLOCK;
             at = cfg->blocks.items[at].outer_loop)
            by_name |= (uint32_t)(at == header) << block;
        by_rank |= (uint32_t)cfg_loop_contains(cfg, header, block) << block;
    }
    for (uint32_t rest = by_name; rest; rest &= rest - 1)
        if (reachable(cfg, lowest_bit(rest), by_name) != by_name)
            return false;
    return by_name == by_rank;
}

static bool is_right(const struct cfg *cfg)
{
    uint32_t live = reachable(cfg, 0, ~0U);
    bool ok = cfg->order.count == count_bits(live | 1U << cfg->exit) && LIST_LAST(&cfg->order) == cfg->exit;
    for (uint32_t block = 0; block < cfg->blocks.count; block++) {
        ok &= cfg->blocks.items[block].is_reachable == (live >> block & 1);
        if (ok && live >> block & 1)
            ok = cfg->order.items[cfg->blocks.items[block].rank] == block &&
                 has_right_dominators(cfg, block) && goes_back_only_to_headers(cfg, block) &&
                 has_right_loop(cfg, block);
    }
    return ok;
}

TEST(random_graphs_meet_the_definitions)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct arena arena = {0};
        uint32_t count = 1 + (uint32_t)(seed % 16);
        struct function *function = new_function(&arena, count);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t random = split_mix(seed * 32 + i);
            if (random % 4)
                set_jump(&arena, function, i, (int)((random >> 8) % (count + 2)) - 1, (random >> 40) % 5);
        }
        ck_assert_msg(is_right(cfg_build(function, &arena)), "seed %llu", (unsigned long long)seed);
        arena_free(&arena);
    }
}
END_TEST
