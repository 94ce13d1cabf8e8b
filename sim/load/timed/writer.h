/* Appending to a timed form. */
#pragma once

#include "sim/load/timed/machine.h"

void timed_form_add_region(struct timed_form *form, const struct region_step *steps, uint32_t step_count,
                           uint32_t code_order);
/* To the last region. The pointer is valid until the next one is added. */
struct operation *timed_form_add_operation(struct timed_form *form, enum machine_opcode opcode, uint32_t op);
/* These leave out repeats, and what does not fit. */
void operation_add_read(struct operation *operation, unsigned entry);
void operation_add_write(struct operation *operation, unsigned entry);
void operation_add_bank_read(struct operation *operation, unsigned number);
/* Once all regions are there: lists the ways into them for each run. */
void timed_form_add_entries(struct timed_form *form);
