#include "sim/exec/builtins.h"

#include "sim/exec/call.h"
#include "sim/exec/device_printf.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"

/* Past this, a warp that prints waits for the boundary, where the launch's output is measured. */
enum { PAUSE_AFTER_BYTES = 256 << 10 };

static uint64_t argument(const struct warp *warp, const struct op *op, unsigned index, unsigned lane)
{
    return call_value_read(warp, &op->call->values.arguments.items[index], warp->path.level, lane);
}

static void set_result(struct warp *warp, const struct op *op, unsigned lane, uint64_t value)
{
    if (op->call->values.results.count)
        call_value_write(warp, &op->call->values.results.items[0], warp->path.level, lane, value);
}

static void print(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct text printed = {0};
    FOR_ACTIVE_LANES (lane, mask) {
        int count =
            device_printf(warp, op, lane, argument(warp, op, 0, lane), argument(warp, op, 1, lane), &printed);
        if (warp->state != WARP_FAULTED && warp->sm->printed_bytes + printed.length > MAX_PRINTED_AT_ONCE)
            warp_fault(warp, op, lane, "limit", "takes its SM past %d MB of output at once",
                       MAX_PRINTED_AT_ONCE >> 20);
        if (warp->state == WARP_FAULTED)
            break;
        set_result(warp, op, lane, (uint32_t)count);
    }
    warp->sm->printed_bytes += printed.length;
    if (warp->state != WARP_FAULTED && warp->sm->printed_bytes > PAUSE_AFTER_BYTES)
        warp_await_commit(warp);
    LIST_PUSH(&warp->sm->services, (struct service_request){warp->sm->cycle, .printed = printed});
}

/* __assertfail(message, file, line, function, character size) */
static void fail_assertion(struct warp *warp, const struct op *op, unsigned lane)
{
    struct text condition = {0}, file = {0};
    if (device_read_string(warp, op, lane, argument(warp, op, 0, lane), &condition) &&
        device_read_string(warp, op, lane, argument(warp, op, 1, lane), &file))
        warp_fault(warp, op, lane, "assertion", "fails the assertion `%s` (%s:%u)", text_string(&condition),
                   text_string(&file), (unsigned)argument(warp, op, 2, lane));
    text_free(&condition);
    text_free(&file);
}

void call_builtin(struct warp *warp, const struct op *op, uint32_t mask)
{
    if (op->call->builtin == BUILTIN_VPRINTF) {
        print(warp, op, mask);
    } else if (op->call->builtin == BUILTIN_ASSERTFAIL) {
        fail_assertion(warp, op, lowest_bit(mask));
    } else {
        LIST_PUSH(&warp->sm->services,
                  (struct service_request){warp->sm->cycle, warp, op, mask, warp->path, .printed = {0}});
        warp_await_commit(warp);
    }
}

static uint64_t heap_allocate(const struct launch *launch, uint64_t bytes)
{
    uint64_t available = (uint64_t)launch->config->heap_kb * 1024 - launch->memory->heap_bytes;
    if (bytes > available || heap_footprint(bytes) > available)
        return 0;
    struct allocation *allocation = memory_allocate(launch->memory, bytes, ALLOCATION_HEAP, "malloc's block");
    if (!allocation)
        return 0;
    if (launch->memory->is_checked)
        unwritten_init(&allocation->unwritten, bytes);
    return allocation->address;
}

static void heap_release(struct warp *warp, const struct op *op, unsigned lane, uint64_t address)
{
    struct device_memory *memory = warp->sm->launch->memory;
    struct allocation *allocation = memory_find(memory, address);
    if (allocation && allocation->kind == ALLOCATION_HEAP && allocation->address == address) {
        memory_release(memory, allocation);
    } else if (address) {
        const struct allocation *nearest = memory_nearest(memory, address);
        bool was_freed = nearest && !nearest->host && nearest->address == address;
        warp_fault(warp, op, lane, "bad-free", "frees 0x%llx, which %s", (unsigned long long)address,
                   was_freed ? "is already free" : "did not come from malloc in a kernel");
    }
}

/* The warp has moved on since the call, but executed nothing. */
static void serve_heap(const struct service_request *request)
{
    struct warp *warp = request->warp;
    struct path current = warp->path;
    warp_enter_path(warp, request->path);
    FOR_ACTIVE_LANES (lane, request->mask) {
        uint64_t value = argument(warp, request->op, 0, lane);
        if (request->op->call->builtin == BUILTIN_MALLOC)
            set_result(warp, request->op, lane, heap_allocate(warp->sm->launch, value));
        else
            heap_release(warp, request->op, lane, value);
    }
    warp_enter_path(warp, current);
}

struct ordered_request {
    uint64_t cycle;
    uint32_t sequence;
    struct service_request *request;
};

static int compare_requests(const void *left, const void *right)
{
    const struct ordered_request *a = left, *b = right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return a->sequence < b->sequence ? -1 : 1;
}

bool serve_builtins(struct sm *const *sms, uint32_t sm_count, struct text *output)
{
    LIST(struct ordered_request) all = {0};
    for (uint32_t i = 0; i < sm_count; i++) {
        if (!sms[i]->services.count)
            continue;
        uint64_t cycle = 0;
        LIST_FOR_EACH (request, &sms[i]->services) {
            cycle = MAX(cycle, request->cycle);
            LIST_PUSH(&all, (struct ordered_request){cycle, all.count, request});
        }
        sms[i]->services.count = 0;
        sms[i]->printed_bytes = 0;
    }
    if (!all.count)
        return false;
    qsort(all.items, all.count, sizeof *all.items, compare_requests);
    LIST_FOR_EACH (ordered, &all) {
        struct text *printed = &ordered->request->printed;
        if (ordered->request->op)
            serve_heap(ordered->request);
        else
            text_add_bytes(output, text_string(printed), printed->length);
        text_free(printed);
    }
    LIST_FREE(&all);
    return true;
}
