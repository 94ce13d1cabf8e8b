/* The compiler's stages in order: preprocess, parse, lower, then the back end. */
#include "asm/cc/compiler.h"

#include "asm/cc/backend.h"
#include "asm/cc/lower/lower.h"
#include "asm/cc/parse/parser.h"

static void parse_file(struct front *f, const struct token *tokens, struct scope *scope)
{
    front_enter(f, tokens, scope);
    parse_declarations(f);
    if (peek(f) != TOKEN_END)
        fail_expected(f, "a declaration");
}

static void translate(struct front *f, void *module)
{
    const struct token *user_tokens = f->input->user.items;
    f->builtins = scope_new(f, SCOPE_NAMESPACE, NULL);
    f->globals = scope_new(f, SCOPE_NAMESPACE, f->builtins);
    f->globals->is_builtin = false;
    if (!check_braces(f, user_tokens))
        return;
    parse_file(f, f->input->builtin.items, f->builtins);
    parse_file(f, user_tokens, f->globals);
    for (uint32_t i = 0; i < f->unchecked_members.count; i++)
        if (!f->unchecked_members.items[i]->home->record ||
            !f->unchecked_members.items[i]->home->record->problem)
            function_define(f, f->unchecked_members.items[i]);
    scan_launches(f, user_tokens);
    request_kernels(f);
    if (!f->kernels.count && !f->input->kernel_names.count)
        note_kernel_templates(f);
    lower_program(f, module);
}

bool cc_compile(const struct source_file *source, const struct cc_options *options, struct text *ptx,
                struct diag *diag)
{
    unsigned errors_before = diag->error_count;
    struct arena arena = {0};
    struct names names;
    struct preprocessed input;
    struct ir_module *module = ir_module_create();
    module->is_opencl = options->language == CC_OPENCL;
    names_start(&names, &arena, options->language);
    if (preprocess(source, options, &names, diag, &input)) {
        struct front front = {.arena = &arena,
                              .names = &names,
                              .diag = diag,
                              .input = &input,
                              .module = module,
                              .is_opencl = options->language == CC_OPENCL,
                              .stack_base = __builtin_frame_address(0)};
        front_attempt(&front, ATTEMPT_LOUD, translate, module);
    }
    bool succeeded =
        diag->error_count == errors_before && backend_generate(module, options->optimise, ptx, diag);
    ir_module_destroy(module);
    preprocessed_free(&input);
    arena_free(&arena);
    return succeeded;
}
