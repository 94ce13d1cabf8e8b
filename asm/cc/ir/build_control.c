/* The builder's calls and terminators. A switch becomes a tree of comparisons. */
#include "asm/cc/ir/edit.h"

enum { MOST_CASES_IN_A_ROW = 3 };

struct ir_value *ir_call(struct ir_builder *b, struct ir_value *callee, enum ir_type return_type,
                         struct ir_value *const *arguments, uint32_t argument_count)
{
    struct ir_value *call = ir_emit_blank(b, IR_CALL, return_type, 1 + argument_count);
    call->operands[0] = callee;
    for (uint32_t i = 0; i < argument_count; i++)
        call->operands[1 + i] = arguments[i];
    return call;
}

static void add_edge(struct ir_block *from, struct ir_block *to)
{
    from->successors[from->successor_count++] = to;
    ir_add_predecessor(to, from, NULL);
}

void ir_jump(struct ir_builder *b, struct ir_block *target)
{
    add_edge(ir_emit_blank(b, IR_JUMP, IR_VOID, 0)->block, target);
}

void ir_branch(struct ir_builder *b, struct ir_value *condition, struct ir_block *if_true,
               struct ir_block *if_false)
{
    if (if_true == if_false) {
        ir_jump(b, if_true);
        return;
    }
    struct ir_block *block = ir_emit(b, IR_BRANCH, IR_VOID, condition, NULL, NULL)->block;
    add_edge(block, if_true);
    add_edge(block, if_false);
}

void ir_return(struct ir_builder *b, struct ir_value *value)
{
    ir_emit(b, IR_RETURN, IR_VOID, value, NULL, NULL);
}

static int compare_cases(const void *left, const void *right)
{
    int64_t a = (int64_t)((const struct ir_case *)left)->value,
            b = (int64_t)((const struct ir_case *)right)->value;
    return (a > b) - (a < b);
}

static void search_cases(struct ir_builder *b, struct ir_value *value, const struct ir_case *cases,
                         uint32_t count, struct ir_block *otherwise)
{
    if (count > MOST_CASES_IN_A_ROW) {
        struct ir_block *low = ir_add_block(b->function), *high = ir_add_block(b->function);
        uint32_t half = count / 2;
        ir_branch(b, ir_compare(b, IR_LT, value, ir_int(b, value->type, (int64_t)cases[half].value)), low,
                  high);
        b->block = low;
        search_cases(b, value, cases, half, otherwise);
        b->block = high;
        search_cases(b, value, cases + half, count - half, otherwise);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct ir_block *next = ir_add_block(b->function);
        struct ir_value *label = ir_int(b, value->type, (int64_t)cases[i].value);
        ir_branch(b, ir_compare(b, IR_EQ, value, label), cases[i].target, next);
        b->block = next;
    }
    ir_jump(b, otherwise);
}

void ir_switch(struct ir_builder *b, struct ir_value *value, const struct ir_case *cases, uint32_t case_count,
               struct ir_block *otherwise)
{
    struct ir_case *sorted = alloc_zeroed(case_count + 1, sizeof *sorted);
    for (uint32_t i = 0; i < case_count; i++) {
        int64_t label = ir_signed_value(ir_int(b, value->type, (int64_t)cases[i].value));
        sorted[i] = (struct ir_case){(uint64_t)label, cases[i].target};
    }
    qsort(sorted, case_count, sizeof *sorted, compare_cases);
    search_cases(b, value, sorted, case_count, otherwise);
    free(sorted);
}
