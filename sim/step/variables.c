/* Named values. A source variable is copied out of its register whenever an annotation says that the register
 * holds it, so each lane shows what it was last assigned, whichever path it took. */
#include "sim/exec/lanes.h"
#include "sim/step/session.h"

/* The fields of annotations (docs/annotations.md). */
enum { FIELD_PTX_NAME, FIELD_NAME, FIELD_VALUE_KIND, FIELD_PARAMETER_KIND };

/* The leading % may be left out. Returns NOT_RECORDED if there is none. */
static uint32_t find_register(const struct function *function, const char *name)
{
    for (uint32_t reg = 0; reg < function->registers.count; reg++) {
        const char *own = function->registers.items[reg].name;
        if (strcmp(own, name) == 0 || (own[0] == '%' && strcmp(own + 1, name) == 0))
            return reg;
    }
    return NOT_RECORDED;
}

static bool writes_register(const struct instruction *instruction, uint32_t reg)
{
    for (uint32_t i = 0; i < instruction->dest_count; i++)
        if (instruction->operands[i].kind == OPERAND_REGISTER && instruction->operands[i].reg == reg)
            return true;
    return false;
}

/* An annotation after the instruction that writes its register belongs to that instruction: other paths may
 * lead to the one that follows. */
static void add_assignments(struct stepper *stepper, const struct routine *routine)
{
    const struct function *function = routine->function;
    LIST_FOR_EACH (annotation, &function->annotations) {
        if (strcmp(annotation->kind, "value") != 0 || annotation->fields.count <= FIELD_VALUE_KIND)
            continue;
        const char **fields = annotation->fields.items;
        uint32_t reg = find_register(function, fields[FIELD_PTX_NAME]), at = annotation->instruction;
        bool is_after = at && writes_register(&function->instructions.items[at - 1], reg);
        if (reg != NOT_RECORDED && at - is_after < function->instructions.count)
            LIST_PUSH(&stepper->assignments,
                      (struct assignment){routine->first_op + at - is_after, is_after, reg,
                                          fields[FIELD_NAME], fields[FIELD_VALUE_KIND]});
    }
}

void variables_prepare(struct stepper *stepper)
{
    const struct program *program = stepper->program;
    stepper->first_register = alloc_zeroed(program->routines.count + 1, sizeof *stepper->first_register);
    for (uint32_t i = 0; i < program->routines.count; i++) {
        add_assignments(stepper, program->routines.items[i]);
        stepper->first_register[i + 1] =
            stepper->first_register[i] + program->routines.items[i]->function->registers.count;
    }
}

static void clear_notes(struct warp_notes *notes)
{
    free(notes->written);
    LIST_FREE(&notes->variables);
    *notes = (struct warp_notes){0};
}

void variables_free(struct stepper *stepper)
{
    for (size_t i = 0; i < stepper->note_count; i++)
        clear_notes(&stepper->notes[i]);
    free(stepper->notes);
    free(stepper->first_register);
    LIST_FREE(&stepper->assignments);
}

static struct warp_notes *notes_of(struct stepper *stepper, const struct warp *warp)
{
    const struct launch *launch = session_launch(stepper);
    size_t warps_per_sm = (size_t)launch->blocks_per_sm * launch->warps_per_block;
    if (!stepper->notes) {
        stepper->note_count = stepper->sm_count * warps_per_sm;
        stepper->notes = alloc_zeroed(stepper->note_count, sizeof *stepper->notes);
    }
    struct warp_notes *notes = &stepper->notes[warp->sm->index * warps_per_sm + warp->index_in_sm];
    if (!notes->written || notes->block != warp->block->number) {
        clear_notes(notes);
        notes->block = warp->block->number;
        notes->written = alloc_zeroed(stepper->first_register[stepper->program->routines.count] + 1,
                                      sizeof *notes->written);
    }
    return notes;
}

static void read_register(const struct warp *warp, const struct routine *routine, uint32_t reg,
                          uint32_t level, uint32_t mask, struct lane_values *values)
{
    enum ptx_type type = routine->function->registers.items[reg].type;
    values->known |= mask;
    FOR_ACTIVE_LANES (lane, mask) {
        const void *lanes = slot_lanes_at_level(warp, routine->register_slots[reg], level);
        values->bits[lane] = type == TYPE_PRED ? *(const uint32_t *)lanes >> lane & 1
                                               : get_lane(lanes, type_bytes(type) > 4, lane);
    }
}

static struct source_variable *find_variable(const struct warp_notes *notes, const char *name,
                                             const struct routine *routine, uint32_t level)
{
    LIST_FOR_EACH (variable, &notes->variables)
        if (variable->routine == routine && variable->level == level && strcmp(variable->name, name) == 0)
            return variable;
    return NULL;
}

static void assign(struct stepper *stepper, struct warp_notes *notes, const struct warp *warp,
                   const struct op *op, bool is_after, uint32_t level, uint32_t mask)
{
    uint32_t index = session_op_index(stepper, op);
    LIST_FOR_EACH (assignment, &stepper->assignments) {
        if (assignment->op != index || assignment->is_after != is_after)
            continue;
        if (!find_variable(notes, assignment->name, op->routine, level))
            LIST_PUSH(
                &notes->variables,
                (struct source_variable){.name = assignment->name, .routine = op->routine, .level = level});
        struct lane_values *values = &find_variable(notes, assignment->name, op->routine, level)->values;
        enum ptx_type type = type_of_kind(assignment->kind);
        values->type = type ? type : op->routine->function->registers.items[assignment->reg].type;
        values->is_pointer = strstr(assignment->kind, "pointer");
        read_register(warp, op->routine, assignment->reg, level, mask, values);
    }
}

struct warp_notes *variables_note(struct stepper *stepper, const struct warp *warp)
{
    struct warp_notes *notes = notes_of(stepper, warp);
    const struct op *recent = notes->recent;
    if (!warp->storage[STORAGE_REGISTERS] || warp->resume_op || warp->state == WARP_FAULTED)
        return notes;
    if (recent) {
        for (const struct operand *dest = recent->instruction->operands;
             dest < recent->instruction->operands + recent->instruction->dest_count; dest++)
            if (dest->kind == OPERAND_REGISTER)
                notes->written[stepper->first_register[recent->routine->index] + dest->reg] |=
                    notes->recent_mask;
        assign(stepper, notes, warp, recent, true, notes->recent_level, notes->recent_mask);
        notes->recent = NULL;
    }
    const struct path *path = session_path(warp);
    if (path && path_op(warp, path))
        assign(stepper, notes, warp, path_op(warp, path), false, path->level, path->mask);
    return notes;
}

/* ---- Finding a name ---- */

static bool find_parameter(const struct stepper *stepper, const char *name, struct lane_values *values)
{
    LIST_FOR_EACH (parameter, &stepper->program->parameters) {
        const struct variable *variable = parameter->variable;
        if ((strcmp(variable->source_name, name) != 0 && strcmp(variable->name, name) != 0) ||
            variable->bytes > sizeof(uint64_t))
            continue;
        bool has_kind = variable->annotation && variable->annotation->fields.count > FIELD_PARAMETER_KIND;
        const char *kind = has_kind ? variable->annotation->fields.items[FIELD_PARAMETER_KIND] : "unknown";
        uint64_t bits = 0;
        memcpy(&bits, session_launch(stepper)->parameters + parameter->offset, variable->bytes);
        values->type = type_of_kind(kind) ? type_of_kind(kind) : variable->type;
        values->is_pointer = has_kind ? strstr(kind, "pointer") != NULL
                                      : memory_find(session_launch(stepper)->memory, bits) != NULL;
        fill_lanes(values->bits, bits, true);
        return true;
    }
    return false;
}

static bool find_builtin(const struct stepper *stepper, const char *name, struct lane_values *values)
{
    static const char *const names[][2] = {
        {"threadIdx", "%tid"}, {"blockIdx", "%ctaid"}, {"blockDim", "%ntid"}, {"gridDim", "%nctaid"}};
    const struct launch *launch = session_launch(stepper);
    const struct warp *warp = stepper->focus;
    for (unsigned which = 0; which < COUNT_OF(names); which++) {
        for (unsigned axis = 0; axis < 3; axis++) {
            if (strcmp(name, phrased("%s.%c", names[which][0], "xyz"[axis]).text) != 0 &&
                strcmp(name, phrased("%s.%c", names[which][1], "xyz"[axis]).text) != 0)
                continue;
            values->type = TYPE_U32;
            FOR_EACH_LANE (lane)
                values->bits[lane] =
                    (uint32_t[]){launch->thread_ids[warp->index_in_block][axis][lane],
                                 warp->block->position[axis], launch->block[axis], launch->grid[axis]}[which];
            return true;
        }
    }
    return false;
}

bool variables_find(struct stepper *stepper, const char *name, struct lane_values *values)
{
    const struct warp *warp = stepper->focus;
    const struct path *path = session_path(warp);
    const struct routine *routine = path_run(warp, path)->routine;
    const struct warp_notes *notes = variables_note(stepper, warp);
    const struct source_variable *variable = find_variable(notes, name, routine, path->level);
    if (variable) {
        *values = variable->values;
        return true;
    }
    *values = (struct lane_values){.known = warp->live};
    if (find_parameter(stepper, name, values) || find_builtin(stepper, name, values))
        return true;
    values->known = 0;
    LIST_FOR_EACH (assignment, &stepper->assignments)
        if (stepper->program->ops.items[assignment->op].routine == routine &&
            strcmp(assignment->name, name) == 0)
            return true;
    uint32_t reg = find_register(routine->function, name);
    if (reg == NOT_RECORDED)
        return false;
    values->type = routine->function->registers.items[reg].type;
    read_register(warp, routine, reg, path->level,
                  notes->written[stepper->first_register[routine->index] + reg], values);
    return true;
}
