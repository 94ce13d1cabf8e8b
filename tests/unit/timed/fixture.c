#include "tests/unit/timed/fixture.h"

#include "asm/ptx/assembler.h"

static struct {
    struct gpu_config config;
    struct device_memory memory;
    struct module *module;
    struct image *image;
    struct program *program;
    struct timed_form *form;
    struct text statements;
} last;

static void release_form(void)
{
    if (!last.module)
        return;
    timed_form_free(last.form);
    program_free(last.program);
    image_free(last.image);
    memory_destroy(&last.memory);
    module_free(last.module);
    last.module = NULL;
}

static void check_region(const struct timed_form *form, const struct region *region)
{
    const struct region_step *steps = &form->steps.items[region->first_step];
    bool communicates = form->program->runs.items[steps[0].run].flags & RUN_COMMUNICATES;
    unsigned executing = 0;
    ck_assert_uint_le(region->step_count, communicates ? 1 : MAX_REGION_STEPS);
    for (uint32_t i = 0; i < region->operation_count; i++) {
        const struct operation *operation = &form->operations.items[region->first_operation + i];
        executing += (operation->flags & OPERATION_EXECUTES) != 0;
        bool is_sound = operation->op < form->program->ops.count && operation->step < region->step_count &&
                        (!(operation->flags & OPERATION_ACCESSES) ||
                         operation->access < steps[operation->step].access_count);
        for (unsigned k = 0; k < operation->write_count; k++)
            is_sound &= operation->writes[k] < form->scoreboard_size;
        if (!is_sound)
            ck_abort_msg("operation %u is out of range", region->first_operation + i);
    }
    ck_assert_uint_eq(executing, communicates);
}

static void check_form(const struct timed_form *form)
{
    LIST_FOR_EACH (region, &form->regions)
        check_region(form, region);
    for (uint32_t run = 0; run < form->program->runs.count; run++) {
        const struct region_entry *entry = &form->entries.items[form->first_entry[run]];
        while (entry->is_choice)
            entry++;
        ck_assert_uint_eq(form->steps.items[form->regions.items[entry->region].first_step + entry->step].run,
                          run);
    }
}

const struct timed_form *form_with(const char *statements, struct fixture_options options)
{
    struct text ptx = {0};
    text_format(&ptx,
                ".version 8.0\n.target sm_90\n.address_size 64\n"
                ".entry k(.param .u64 buffer, .param .u32 n) %s {\n"
                ".shared .align 4 .b8 tile[8192];\n"
                ".reg .pred %%p<9>; .reg .b32 %%r<999>, %%t, %%n, %%s; .reg .b64 %%rd<9>, %%a, %%b;\n"
                ".reg .f32 %%f<999>; .reg .f64 %%fd<9>;\n"
                "ld.param.u64 %%b, [buffer]; ld.param.u32 %%n, [n]; mov.u32 %%t, %%tid.x;\n"
                "mad.wide.u32 %%a, %%t, 4, %%b; mov.u32 %%s, tile; mad.lo.u32 %%s, %%t, 16, %%s;\n"
                "%s\nret;\n}\n",
                options.directives ? options.directives : "", statements);
    release_form();
    struct diag diag = {0};
    ck_assert(config_load(&last.config, options.gpu ? options.gpu : "h100", &diag));
    last.module = ptx_assemble(&(struct source_file){"test.ptx", ptx.data, ptx.length}, &diag);
    text_free(&ptx);
    ck_assert_ptr_nonnull(last.module);
    memory_init(&last.memory, 1 << 20);
    last.image = image_load(last.module, &last.memory, &last.config, &diag);
    last.program = program_load(last.image, LIST_LAST(&last.module->functions), &last.config,
                                (struct program_options){.as_written = options.as_written}, &diag);
    diag_free(&diag);
    ck_assert_ptr_nonnull(last.program);
    last.form = timed_form_build(last.program, &last.config, options.request);
    check_form(last.form);
    return last.form;
}

const struct timed_form *form_of(const char *statements)
{
    return form_with(statements, (struct fixture_options){0});
}

const char *repeated(const char *before, const char *format, unsigned count, const char *after)
{
    struct text text = {0};
    text_add(&text, before);
    for (unsigned i = 0; i < count; i++) {
        for (const char *character = format; *character; character++) {
            if (*character == '#')
                text_format(&text, "%u", i);
            else
                text_add_bytes(&text, character, 1);
        }
    }
    text_add(&text, after);
    text_free(&last.statements);
    last.statements = text;
    return text_string(&last.statements);
}

unsigned count_in_region(const struct timed_form *form, const struct region *region,
                         enum machine_opcode opcode)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < region->operation_count; i++)
        count += form->operations.items[region->first_operation + i].opcode == opcode;
    return count;
}

unsigned count_of(const struct timed_form *form, enum machine_opcode opcode)
{
    return count_in_region(form, &(struct region){.operation_count = form->operations.count}, opcode);
}

const struct operation *find_operation(const struct timed_form *form, enum machine_opcode opcode,
                                       unsigned skipped)
{
    ck_assert_uint_lt(skipped, count_of(form, opcode));
    const struct operation *operation = form->operations.items;
    while (operation->opcode != opcode || skipped--)
        operation++;
    return operation;
}

const struct region *loop_region(const struct timed_form *form)
{
    uint32_t run = 0;
    while (form->program->runs.items[run].loop_last == NO_RUN)
        ck_assert_uint_lt(++run, form->program->runs.count);
    return &form->regions.items[form->entries.items[form->first_entry[run]].region];
}
