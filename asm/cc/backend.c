/* Finds what the kernels reach, has it optimised and checked, and writes the module. */
#include "asm/cc/backend.h"

#include "asm/cc/emit/emitter.h"
#include "asm/cc/ir/inspect.h"
#include "asm/cc/opt/pipeline.h"

enum { FUNCTION_OPERATION_LIMIT = 500000 };

struct reach {
    bool *has_function, *has_variable; /* by index */
    LIST(struct ir_function *) functions;
    LIST(struct ir_variable *) variables; /* each after those that its initialiser names */
    uint64_t operation_count;
};

static void reach_symbol(struct reach *reach, const struct ir_value *symbol)
{
    if (symbol->op == IR_FUNCTION && !reach->has_function[symbol->function->index]) {
        reach->has_function[symbol->function->index] = true;
        LIST_PUSH(&reach->functions, symbol->function);
    }
    if (symbol->op != IR_VARIABLE || symbol->variable->space >= IR_LOCAL ||
        reach->has_variable[symbol->variable->index])
        return;
    reach->has_variable[symbol->variable->index] = true;
    LIST_FOR_EACH (relocation, &symbol->variable->relocations)
        reach_symbol(reach, relocation->target);
    LIST_PUSH(&reach->variables, symbol->variable);
}

static bool check_size(const struct reach *reach, const struct ir_function *function, struct diag *diag)
{
    if (ir_is_too_large(function->module))
        return diag_error(diag, function->loc, "inlining and unrolling make more than 3 million operations");
    return reach->operation_count <= IR_OPERATION_LIMIT ||
           diag_error(diag, function->loc,
                      "inlined and unrolled, the device code has more than a million operations");
}

/* The loader would refuse it too, but only after all the passes. */
static bool check_function_size(const struct ir_function *function, uint64_t operations, struct diag *diag)
{
    return operations <= FUNCTION_OPERATION_LIMIT ||
           diag_error(diag, function->loc, "inlined and unrolled, '%s' has more than %d operations",
                      function->source_name, FUNCTION_OPERATION_LIMIT);
}

/* Each function is prepared before it is searched, so what was inlined is not reached. */
static struct reach find_reach(struct optimiser *optimiser, struct diag *diag)
{
    const struct ir_module *module = optimiser->module;
    struct reach reach = {.has_function = alloc_zeroed(module->functions.count + 1, sizeof(bool)),
                          .has_variable = alloc_zeroed(module->variables.count + 1, sizeof(bool))};
    LIST_FOR_EACH (variable, &module->variables)
        if (!(*variable)->is_internal && (*variable)->space != IR_SHARED)
            reach_symbol(&reach, (*variable)->address);
    LIST_FOR_EACH (function, &module->functions)
        if ((*function)->is_kernel && (*function)->blocks.count)
            reach_symbol(&reach, (*function)->address);
    for (uint32_t next = 0; next < reach.functions.count; next++) {
        struct ir_function *function = reach.functions.items[next];
        optimiser_prepare_function(optimiser, function);
        uint64_t earlier_operations = reach.operation_count;
        FOR_EACH_VALUE (value, function) {
            reach.operation_count++;
            for (uint32_t i = 0; i < value->operand_count; i++)
                reach_symbol(&reach, ir_operand(value, i));
        }
        if (!check_size(&reach, function, diag) ||
            !check_function_size(function, reach.operation_count - earlier_operations, diag))
            break;
    }
    free(reach.has_function);
    free(reach.has_variable);
    return reach;
}

static void verify(struct ir_function *function, struct diag *diag)
{
    const char *broken = ir_verify(function);
    if (!broken)
        return;
    struct text dump = {0};
    ir_dump(function, &dump);
    diag_error(diag, function->loc,
               "internal compiler error: %s; please report it, and pass PTX from nvcc meanwhile", broken);
    diag_note(diag, NO_LOC, "%s", text_string(&dump));
    text_free(&dump);
}

static void emit_module(const struct reach *reach, struct text *ptx, struct diag *diag)
{
    struct module_emitter emitter = {.diag = diag};
    LIST_FOR_EACH (variable, &reach->variables)
        if (!emit_check_initialiser(&emitter, *variable))
            return;
    struct text definitions = {0};
    LIST_FOR_EACH (function, &reach->functions)
        if ((*function)->blocks.count)
            emit_function(&emitter, *function, &definitions);

    text_add(ptx, ".version 8.1\n.target sm_90\n.address_size 64\n\n");
    for (uint32_t i = 0; i < emitter.files.count; i++) {
        text_format(ptx, ".file %u ", i + 1);
        emit_quoted(ptx, emitter.files.items[i]->name);
        text_add(ptx, "\n");
    }
    LIST_FOR_EACH (function, &reach->functions)
        if (!(*function)->is_kernel) {
            emit_signature(*function, ptx);
            text_add(ptx, ";\n");
        }
    LIST_FOR_EACH (variable, &reach->variables)
        emit_variable(*variable, ptx, diag);
    text_add(ptx, text_string(&definitions));
    text_free(&definitions);
    LIST_FREE(&emitter.files);
}

bool backend_generate(struct ir_module *module, bool optimise, struct text *ptx, struct diag *diag)
{
    unsigned earlier_errors = diag->error_count;
    LIST_FOR_EACH (function, &module->functions)
        if ((*function)->blocks.count && !(*function)->is_built_in)
            ir_warn_of_unset_variables(*function, diag);
    struct optimiser optimiser;
    optimiser_start(&optimiser, module, optimise);
    struct reach reach = find_reach(&optimiser, diag);
    LIST_FOR_EACH (function, &reach.functions)
        if ((*function)->blocks.count && diag->error_count == earlier_errors) {
            optimiser_finish_function(&optimiser, *function);
            if (check_size(&reach, *function, diag))
                verify(*function, diag);
        }
    if (diag->error_count == earlier_errors)
        emit_module(&reach, ptx, diag);
    LIST_FREE(&reach.functions);
    LIST_FREE(&reach.variables);
    optimiser_end(&optimiser);
    return diag->error_count == earlier_errors;
}
