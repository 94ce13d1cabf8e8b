#include "sim/exec/fault.h"

#include "sim/exec/call.h"
#include "sim/exec/lanes.h"
#include "sim/exec/local_memory.h"

enum { SHOWN_CALLS = 8, NULL_PAGE_BYTES = 1 << 16 };

static void describe_position(struct text *text, const uint32_t size[3], uint64_t number)
{
    uint64_t x = number % size[0], y = number / size[0] % size[1], z = number / size[0] / size[1];
    if (size[2] > 1)
        text_format(text, "(%u,%u,%u)", (unsigned)x, (unsigned)y, (unsigned)z);
    else if (size[1] > 1)
        text_format(text, "(%u,%u)", (unsigned)x, (unsigned)y);
    else
        text_format(text, "%u", (unsigned)x);
}

void describe_block(struct text *text, const struct launch *launch, uint64_t block)
{
    text_add(text, "block ");
    describe_position(text, launch->grid, block);
}

void describe_thread(struct text *text, const struct launch *launch, uint64_t block, uint32_t thread)
{
    text_add(text, "thread ");
    describe_position(text, launch->block, thread);
    text_add(text, " of ");
    describe_block(text, launch, block);
}

void describe_set(struct text *text, const char *noun, uint32_t members)
{
    text_format(text, "%s%s ", noun, members & (members - 1) ? "s" : "");
    for (uint64_t rest = members; rest;) {
        unsigned first = lowest_bit(rest), end = first + lowest_bit(~(rest >> first));
        text_format(text, end - first > 1 ? "%u-%u" : "%u", first, end - 1);
        rest = rest >> end << end;
        text_add(text, rest ? ", " : "");
    }
}

const struct op *calling_op(const struct warp *warp, const struct op *op, unsigned lane, uint32_t *level)
{
    if (op->routine->function->is_kernel)
        return NULL;
    const struct run *run = calling_run(warp, op->routine, lane, level);
    return &warp->sm->launch->program->ops.items[run->first_op + run->body_count];
}

struct source_place path_place(const struct warp *warp, const struct path *path, const struct op *op)
{
    const struct module *module = warp->sm->launch->program->image->module;
    uint32_t level = path->level;
    for (const struct op *at = op; at; at = calling_op(warp, at, lowest_bit(path->mask), &level)) {
        struct source_place place = instruction_place(module, at->instruction);
        if (!place.is_in_library)
            return place;
    }
    return instruction_place(module, op->instruction);
}

static void describe_path(struct text *text, const struct warp *warp, const struct path *path, uint32_t lanes,
                          const char *doing)
{
    const struct op *op = path_op(warp, path);
    text_add(text, "\n  ");
    describe_set(text, "lane", lanes);
    if (op) {
        struct source_place place = path_place(warp, path, op);
        text_format(text, ": %s %s:%u", doing, place.file, place.line);
    } else {
        text_format(text, ": %s the end of `%s`", doing,
                    path_run(warp, path)->routine->function->source_name);
    }
}

void describe_paths(struct text *text, const struct warp *warp)
{
    static const char *const doings[] = {
        [PATH_RUNNABLE] = "waiting for the other lanes at",
        [PATH_YIELDED] = "looping at",
        [PATH_AT_BARRIER] = "waiting at the barrier at",
        [PATH_AT_MEETING] = "waiting for their member mask at",
    };
    uint32_t shown = 0;
    if (warp->state == WARP_READY || warp->state == WARP_AWAITS_COMMIT) {
        describe_path(text, warp, &warp->path, warp->path.mask, "running at");
        shown = warp->path.mask;
    }
    /* An entry of a reconvergence stack also holds the lanes of those above it. */
    for (uint32_t i = warp->parked.count; i-- > 0;) {
        const struct path *path = &warp->parked.items[i];
        if (path->mask & ~shown)
            describe_path(text, warp, path, path->mask & ~shown, doings[path->wait]);
        shown |= path->mask;
    }
}

static void describe_calls(struct text *text, const struct warp *warp, const struct op *op, unsigned lane)
{
    const struct module *module = warp->sm->launch->program->image->module;
    uint32_t level = warp->path.level, depth = 0;
    if (op->routine->function->is_kernel)
        return;
    for (; op; op = calling_op(warp, op, lane, &level), depth++) {
        bool is_kernel = op->routine->function->is_kernel;
        if (is_kernel && depth > SHOWN_CALLS)
            text_format(text, "\n  ... %u more calls", depth - SHOWN_CALLS);
        if (is_kernel || depth < SHOWN_CALLS) {
            struct source_place place = instruction_place(module, op->instruction);
            text_format(text, "\n  %s `%s` at %s:%u", depth ? "called from" : "in",
                        op->routine->function->source_name, place.file, place.line);
        }
    }
}

void warp_fault(struct warp *warp, const struct op *op, unsigned lane, const char *kind, const char *format,
                ...)
{
    struct sm *sm = warp->sm;
    warp->state = WARP_FAULTED;
    if (sm->fault.message)
        return;
    struct text message = {0};
    describe_thread(&message, sm->launch, warp->block->number, warp->index_in_block * WARP_SIZE + lane);
    text_add(&message, " ");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    describe_calls(&message, warp, op, lane);

    struct source_place place = path_place(warp, &warp->path, op);
    sm->fault =
        (struct finding){kind, place.file, place.line, op->instruction->loc.line, text_take(&message)};
    sm->fault_cycle = sm->cycle;
}

void execute_trap(struct warp *warp, const struct op *op, uint32_t mask)
{
    warp_fault(warp, op, lowest_bit(mask), "trap", "executes `%s`",
               opcode_infos[op->instruction->opcode].spelling);
}

static const char *verb_of(const struct access *access)
{
    return access->kind == ACCESS_LOAD    ? "reads"
           : access->kind == ACCESS_STORE ? "writes"
                                          : "atomically updates";
}

/* Without a declared element, the access's own size is the best guess. */
static uint32_t element_bytes_or_guess(uint32_t declared, const struct access *access, int64_t offset,
                                       uint64_t bytes)
{
    uint32_t guess = access->op->element_bytes;
    return declared ? declared : guess && offset % guess == 0 && bytes % guess == 0 ? guess : 0;
}

/* The first byte of the access that is outside. */
static int64_t first_outside(int64_t offset, uint64_t bytes)
{
    return offset < 0 ? offset : MAX(offset, (int64_t)bytes);
}

static void explain_global(struct text *text, const struct warp *warp, const struct access *access,
                           uint64_t address)
{
    const struct allocation *allocation = memory_nearest(warp->sm->launch->memory, address);
    int64_t offset = allocation ? (int64_t)(address - allocation->address) : 0;
    if (!allocation) {
        bool is_null = address < NULL_PAGE_BYTES;
        text_format(text, "address 0x%llx, %s", (unsigned long long)address,
                    is_null ? "through a null pointer" : "which is in no buffer of the GPU");
        return;
    }
    uint32_t element_bytes =
        element_bytes_or_guess(allocation->element_bytes, access, offset, allocation->bytes);
    bool is_inside = offset >= 0 && (uint64_t)offset + access->bytes <= allocation->bytes;
    if (allocation->host && !is_inside) {
        describe_overrun(text, allocation->name, NULL, first_outside(offset, allocation->bytes),
                         allocation->bytes, element_bytes);
        return;
    }
    describe_element(text, allocation->name, NULL, offset, element_bytes);
    text_format(text, ", but `%s` %s", allocation->name, allocation->host ? "is constant" : "has been freed");
}

static void explain_variable(struct text *text, const struct access *access,
                             const struct placement *placement, int64_t offset)
{
    const struct variable *variable = placement->variable;
    bool is_argument = variable->space == SPACE_PARAM;
    uint32_t element_bytes = element_bytes_or_guess(is_argument ? 0 : variable_element_bytes(variable),
                                                    access, offset, placement->bytes);
    describe_overrun(text, variable->source_name, variable, first_outside(offset, placement->bytes),
                     placement->bytes, element_bytes);
    if (variable->linkage == LINKAGE_EXTERN)
        text_format(text, " (the launch gives it %u bytes of dynamic shared memory)", placement->bytes);
}

void fault_out_of_bounds(struct warp *warp, const struct access *access, unsigned lane, enum space space)
{
    uint32_t narrow = (uint32_t)access->addresses[lane];
    const struct placement *shared =
        space == SPACE_SHARED ? space_map_find(&warp->sm->launch->shared, narrow) : NULL;
    struct local_place local = space == SPACE_LOCAL ? local_place_of(warp, narrow) : (struct local_place){0};
    struct text what = {0};
    if (space == SPACE_GLOBAL || space == SPACE_CONST)
        explain_global(&what, warp, access, access->addresses[lane]);
    else if (shared)
        explain_variable(&what, access, shared, (int64_t)narrow - shared->address);
    else if (local.placement && access->kind == ACCESS_ATOMIC)
        text_add(&what, "a local variable, but atomics work only on global and shared memory");
    else if (local.placement)
        explain_variable(&what, access, local.placement, local.offset);
    else if (space == SPACE_PARAM)
        text_format(&what, "byte %d of the kernel's parameters, which are %u bytes and read-only",
                    (int)(narrow - PARAMETER_START), warp->sm->launch->program->parameter_bytes);
    else
        text_format(&what, "%s address 0x%x, which is in no variable", space_names[space], narrow);
    warp_fault(warp, access->op, lane, "out-of-bounds", "%s %s", verb_of(access), text_string(&what));
    text_free(&what);
}

void fault_misaligned(struct warp *warp, const struct access *access, unsigned lane)
{
    const struct target *target = &access->targets[lane];
    const char *name = target->allocation  ? target->allocation->name
                       : target->placement ? target->placement->variable->source_name
                                           : "the parameters";
    warp_fault(warp, access->op, lane, "misaligned",
               "%s %u bytes at byte %lld of `%s`, but the address of such an access must be a multiple of %u",
               verb_of(access), access->bytes, (long long)target->offset, name, access->bytes);
}
