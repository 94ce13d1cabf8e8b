/* Finds the arrays that the focus can see, in shared, local, global and constant memory. */
#include "sim/trace/arrays.h"
#include "sim/exec/access.h"
#include "sim/exec/local_memory.h"
#include "sim/step/session.h"

enum { FIELD_KIND = 2 }; /* of a `variable` annotation */

/* PTX declares most arrays as bytes, and then the first load or store in that space is the best guess. */
static enum ptx_type guess_type(const struct program *program, enum space space)
{
    LIST_FOR_EACH (op, &program->ops)
        if ((op->instruction->opcode == OP_LD || op->instruction->opcode == OP_ST) &&
            op->instruction->space == space)
            return op->instruction->types[0];
    return TYPE_S32;
}

static enum ptx_type type_of_variable(const struct program *program, const struct variable *variable)
{
    const struct annotation *annotation = variable->annotation;
    bool has_kind =
        annotation && strcmp(annotation->kind, "variable") == 0 && annotation->fields.count > FIELD_KIND;
    enum ptx_type type = has_kind ? type_of_kind(annotation->fields.items[FIELD_KIND]) : TYPE_NONE;
    if (type)
        return type;
    return variable->type != TYPE_B8 && variable->space != SPACE_PARAM
               ? variable->type
               : guess_type(program, variable->space == SPACE_PARAM ? SPACE_SHARED : variable->space);
}

/* Structures, and types that are wider than a lane's value, are shown as their parts. */
static void set_type(struct array_place *place, enum ptx_type type)
{
    place->type = type_bytes(type) && type_bytes(type) <= sizeof(uint64_t) ? type : TYPE_B32;
    if (place->shape.element_bytes != type_bytes(place->type))
        place->shape.dimension_count = 0;
    place->shape.element_bytes = type_bytes(place->type);
}

static bool place_allocation(const struct stepper *stepper, const struct allocation *allocation,
                             struct array_place *place)
{
    const struct image *image = stepper->program->image;
    const struct variable *variable = NULL;
    LIST_FOR_EACH (candidate, &image->module->variables)
        if (image->allocations[(*candidate)->id] == allocation)
            variable = *candidate;
    *place = (struct array_place){.shape = array_of_allocation(allocation), .host = allocation->host};
    if (variable)
        array_take_dimensions(&place->shape, variable);
    enum ptx_type given = allocation->element_type;
    set_type(place, variable ? type_of_variable(stepper->program, variable)
                    : given  ? given
                             : guess_type(stepper->program, SPACE_GLOBAL));
    return true;
}

static bool place_variable(const struct stepper *stepper, const struct placement *placement, bool is_local,
                           struct array_place *place)
{
    const struct warp *warp = stepper->focus;
    uint32_t level = placement->level_stride ? session_path(warp)->level : 0;
    if (is_local && (!warp->storage[STORAGE_REGISTERS] || (placement->level_stride && !level)))
        return false;
    *place = (struct array_place){.shape = array_of_placement(placement), .is_local = is_local};
    place->host = is_local ? local_host(warp, (struct local_place){placement, level, 0})
                           : warp->block->shared + placement->offset;
    set_type(place, type_of_variable(stepper->program, placement->variable));
    return true;
}

static const struct placement *find_placement(const struct space_map *map, const char *name)
{
    LIST_FOR_EACH (placement, &map->placements)
        if (strcmp(placement->variable->source_name, name) == 0 ||
            strcmp(placement->variable->name, name) == 0)
            return placement;
    return NULL;
}

bool arrays_find(struct stepper *stepper, const char *name, struct array_place *place)
{
    const struct launch *launch = session_launch(stepper);
    const struct placement *shared = find_placement(&launch->shared, name),
                           *local = find_placement(&stepper->program->local, name);
    if (shared || local)
        return place_variable(stepper, shared ? shared : local, !shared, place);
    LIST_FOR_EACH (allocation, &launch->memory->live)
        if (strcmp((*allocation)->name, name) == 0)
            return place_allocation(stepper, *allocation, place);
    return false;
}

bool arrays_find_address(struct stepper *stepper, uint64_t address, struct array_place *place,
                         int64_t *offset)
{
    const struct launch *launch = session_launch(stepper);
    const struct allocation *allocation = memory_find(launch->memory, address);
    if (allocation) {
        *offset = (int64_t)(address - allocation->address);
        return place_allocation(stepper, allocation, place);
    }
    bool is_narrow = address <= UINT32_MAX || generic_space(stepper->program, address) == SPACE_SHARED;
    const struct placement *placement = is_narrow ? space_map_find(&launch->shared, (uint32_t)address) : NULL;
    if (!placement || (uint32_t)address - placement->address >= placement->bytes)
        return false;
    *offset = (uint32_t)address - placement->address;
    return place_variable(stepper, placement, false, place);
}

uint64_t arrays_read(const struct array_place *place, int64_t offset, unsigned lane)
{
    uint64_t bits = 0;
    for (uint64_t byte = 0; byte < place->shape.element_bytes; byte++) {
        /* A local array need not start with a word of its own. */
        uint64_t phase = place->shape.start % WORD_BYTES, at = (uint64_t)offset + byte;
        at = place->is_local ? interleave(at + phase) - phase + (uint64_t)lane * WORD_BYTES : at;
        bits |= (uint64_t)place->host[at] << 8 * byte;
    }
    return bits;
}
