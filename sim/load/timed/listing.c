/* Prints a timed form. */
#include "sim/load/timed/machine.h"

static void pad(struct text *text, size_t start, size_t width)
{
    text_add_repeated(text, ' ', width - MIN(width, text->length - start));
}

static void print_entries(struct text *text, const uint8_t *entries, unsigned count, unsigned guard,
                          size_t width)
{
    size_t start = text->length;
    for (unsigned i = 0; i < count; i++)
        text_format(text, entries[i] == guard ? "@v%u " : "v%u ", entries[i]);
    pad(text, start, width);
}

static void print_registers(struct text *text, const struct operation *operation)
{
    size_t start = text->length;
    for (unsigned i = 0; i < operation->bank_read_count; i++)
        text_format(text, "R%u ", operation->bank_reads[i]);
    pad(text, start, 12);
}

static const char *suffix_of(const struct operation *operation, const struct instruction *instruction)
{
    static const char *const space_letters[SPACE_COUNT] = {"", "G", "S", "L", "C", "C"};
    if (operation->flags & OPERATION_SPILL)
        return "L.SPILL";
    if (operation->flags & OPERATION_MERGED_4)
        return "S.128";
    if (operation->flags & OPERATION_MERGED_2)
        return instruction->space == SPACE_CONST ? "C.64" : "S.64";
    return operation->opcode >= M_LOAD && operation->opcode <= M_ATOM ? space_letters[instruction->space]
                                                                      : "";
}

void operation_spell(const struct program *program, const struct operation *operation, struct text *text)
{
    text_add(text, machine_infos[operation->opcode].spelling);
    text_add(text, suffix_of(operation, program->ops.items[operation->op].instruction));
}

static void print_operation(const struct timed_form *form, const struct operation *operation,
                            struct text *text)
{
    const struct op *op = &form->program->ops.items[operation->op];
    size_t start = text->length;
    text_add(text, "  ");
    operation_spell(form->program, operation, text);
    text_format(text, "%*s %-14s", 18 - (int)(text->length - start), "",
                operation_class_names[operation->class]);
    print_entries(text, operation->writes, operation->write_count, SCOREBOARD_NEVER_WRITTEN, 4);
    text_add(text, "<- ");
    print_entries(text, operation->reads, operation->read_count, operation->guard, 12);
    print_registers(text, operation);
    text_add(text, "// ");
    instruction_print(op->routine->function, op->instruction, text);
    text_add(text, "\n");
}

static void print_region(const struct timed_form *form, const struct region *region, struct text *text)
{
    text_format(text, "region %u:", (unsigned)(region - form->regions.items));
    if (region->trips > 1)
        text_format(text, " %u trips of", region->trips);
    text_add(text, region->step_count > region->trips ? " runs" : " run");
    for (uint32_t i = 0; i < region->step_count / region->trips; i++) {
        const struct region_step *step = &form->steps.items[region->first_step + i];
        text_format(text, step->is_optional ? " [%u]" : " %u", step->run);
    }
    text_add(text, "\n");
    for (uint32_t i = 0; i < region->operation_count; i++)
        print_operation(form, &form->operations.items[region->first_operation + i], text);
}

void timed_form_print(const struct timed_form *form, struct text *text)
{
    text_format(text, "kernel %s: %u registers, %u bytes spilled, %u operations\n",
                form->program->kernel->source_name, form->registers, form->spilled_bytes,
                form->operations.count);
    LIST_FOR_EACH (region, &form->regions)
        if (region->operation_count)
            print_region(form, region, text);
}
