/* Appending operations and regions to a timed form, and indexing them by run. */
#include "sim/load/timed/writer.h"

void timed_form_add_region(struct timed_form *form, const struct region_step *steps, uint32_t step_count,
                           uint32_t code_order)
{
    struct region region = {
        .first_operation = form->operations.count,
        .first_step = form->steps.count,
        .step_count = step_count,
        .code_order = code_order,
        .trips = 1,
    };
    ARENA_PUSH(&form->arena, &form->regions, region);
    for (uint32_t i = 0; i < step_count; i++)
        ARENA_PUSH(&form->arena, &form->steps, steps[i]);
}

struct operation *timed_form_add_operation(struct timed_form *form, enum machine_opcode opcode, uint32_t op)
{
    struct operation operation = {
        .class = (uint8_t)machine_infos[opcode].class, .opcode = (uint8_t)opcode, .op = op};
    memset(operation.reads, SCOREBOARD_NEVER_WRITTEN, sizeof operation.reads);
    memset(operation.writes, SCOREBOARD_NEVER_READ, sizeof operation.writes);
    ARENA_PUSH(&form->arena, &form->operations, operation);
    LIST_LAST(&form->regions).operation_count++;
    return &LIST_LAST(&form->operations);
}

static void add_once(uint8_t *items, uint8_t *count, unsigned capacity, unsigned item)
{
    if (*count < capacity && !memchr(items, (int)item, *count))
        items[(*count)++] = (uint8_t)item;
}

void operation_add_read(struct operation *operation, unsigned entry)
{
    add_once(operation->reads, &operation->read_count, MAX_OPERATION_READS, entry);
}

void operation_add_write(struct operation *operation, unsigned entry)
{
    add_once(operation->writes, &operation->write_count, MAX_OPERATION_WRITES, entry);
}

void operation_add_bank_read(struct operation *operation, unsigned number)
{
    add_once(operation->bank_reads, &operation->bank_read_count, MAX_BANK_READS, number);
}

/* Lanes can come to a predicated step after another path has had its turn. The step's operations have issued
 * by then, with the rest of its region, so unless it accesses memory it takes no more time. */
static struct region_entry entry_at(struct timed_form *form, uint32_t index, uint32_t step)
{
    struct region region = form->regions.items[index];
    struct region_step late = form->steps.items[region.first_step + step];
    if (step == 0 || !late.is_optional || late.access_count)
        return (struct region_entry){index, (uint16_t)step, region.trips > 1};
    timed_form_add_region(form, &late, 1, region.code_order);
    return (struct region_entry){.region = form->regions.count - 1};
}

/* Unrolled copies come before their loop's own region, so they are tried first. */
void timed_form_add_entries(struct timed_form *form)
{
    form->first_entry = ARENA_ARRAY(&form->arena, uint32_t, form->program->runs.count);
    memset(form->first_entry, 0xFF, form->program->runs.count * sizeof(uint32_t));
    for (uint32_t index = 0, count = form->regions.count; index < count; index++) {
        struct region region = form->regions.items[index];
        for (uint32_t step = 0; step < (region.trips > 1 ? 1 : region.step_count); step++) {
            uint32_t *first = &form->first_entry[form->steps.items[region.first_step + step].run];
            *first = MIN(*first, form->entries.count);
            ARENA_PUSH(&form->arena, &form->entries, entry_at(form, index, step));
        }
    }
}
