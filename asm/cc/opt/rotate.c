/* Loop rotation: `while (test) body` becomes `if (test) do body while (test)`, by copying the header in
 * front. */
#include "asm/cc/opt/loops.h"
#include "asm/cc/opt/passes.h"

enum { LARGEST_HEADER_COST = 24 };

static bool should_rotate(const struct ir_loop *loop)
{
    const struct ir_block *header = loop->header, *exit = ir_exit_from(loop, header);
    return exit && !ir_exit_from(loop, loop->latch) && loop_block_cost(header) <= LARGEST_HEADER_COST &&
           !loop_block_is_convergent(header) && ir_other_successor(header, exit)->predecessors.count == 1;
}

static struct ir_value *copy_of(struct ir_value *value, const struct ir_block *header,
                                struct ir_value **copies)
{
    return value->block == header ? copies[value->id] : value;
}

static void rotate(const struct ir_loop *loop, struct ir_value **copies)
{
    struct ir_block *header = loop->header, *guard = loop->preheader;
    ir_remove(guard->last);
    FOR_EACH_INSTRUCTION (value, header) {
        if (value->op == IR_PHI) {
            copies[value->id] = ir_phi_input(value, guard);
            continue;
        }
        struct ir_value *copy = copies[value->id] = ir_clone_value(header->function, value);
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = copy_of(copy->operands[i], header, copies);
        ir_insert(copy, guard, NULL);
    }
    guard->successor_count = 2;
    for (int i = 0; i < 2; i++) {
        struct ir_block *successor = guard->successors[i] = header->successors[i];
        ir_add_predecessor(successor, guard, header);
        FOR_EACH_PHI (phi, successor)
            phi->operands[phi->operand_count - 1] =
                copy_of(phi->operands[phi->operand_count - 1], header, copies);
    }
    ir_remove_predecessor(header, guard);
    ir_other_successor(header, ir_exit_from(loop, header))->unroll = header->unroll;
    header->unroll = IR_UNROLL_DEFAULT;
}

bool opt_rotate_loops(struct ir_function *function)
{
    struct ir_loops loops;
    loops_find_simple(function, &loops);
    struct ir_loop **regions = alloc_zeroed(function->blocks.count, sizeof(struct ir_loop *));
    bool changed = false;
    LIST_FOR_EACH (loop, &loops.list)
        if (should_rotate(*loop)) {
            regions[(*loop)->header->index] = *loop;
            changed = (*loop)->is_taken = true;
        }
    if (changed) {
        loops_isolate_regions(function, regions);
        struct ir_value **copies = alloc_zeroed(function->value_count, sizeof(struct ir_value *));
        LIST_FOR_EACH (loop, &loops.list)
            if ((*loop)->is_taken)
                rotate(*loop, copies);
        free(copies);
    }
    free(regions);
    ir_loops_free(&loops);
    return changed;
}
