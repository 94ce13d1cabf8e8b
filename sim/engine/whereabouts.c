/* Says where the warps of a stopped launch are, grouped by line. */
#include "sim/engine/simulation.h"
#include "sim/exec/barrier.h"
#include "sim/exec/fault.h"

enum { SHOWN_GROUPS = 8 };

enum doing { LOOPING, RUNNING, AT_BARRIER };

struct group {
    enum doing doing;
    struct source_place place;
    const struct op *op;
    const struct warp *first; /* of the lowest block */
    uint64_t count;
};

struct groups {
    LIST(struct group) list;
};

/* A loop that waits is best known by the op with which it polls. */
static const struct op *telling_op(const struct warp *warp)
{
    const struct op *poll = warp->watch.poll;
    bool is_here = poll && poll->routine == path_run(warp, &warp->path)->routine;
    const struct run *header = path_run(warp, &warp->path);
    const struct cfg *cfg = header->routine->cfg;
    uint32_t loop = cfg->blocks.items[header->block].loop;
    if (is_here && loop != NO_BLOCK &&
        cfg_loop_contains(cfg, loop,
                          cfg->block_of[poll->instruction - poll->routine->function->instructions.items]))
        return poll;
    return path_op(warp, &warp->path);
}

static bool locate(const struct warp *warp, struct group *group)
{
    const struct path *path = warp->state == WARP_AT_BARRIER || warp->state == WARP_OUT_OF_PATHS
                                  ? barrier_waiting_path(warp)
                                  : &warp->path;
    if (!warp->live || !path)
        return false;
    group->doing = path != &warp->path ? AT_BARRIER : warp->watch.stuck_at ? LOOPING : RUNNING;
    group->op = group->doing == LOOPING ? telling_op(warp) : path_op(warp, path);
    if (!group->op)
        return false;
    group->place = path_place(warp, path, group->op);
    group->first = warp;
    group->count = 1;
    return true;
}

static void add_warp(struct groups *groups, const struct warp *warp)
{
    struct group found;
    if (!locate(warp, &found))
        return;
    LIST_FOR_EACH (group, &groups->list) {
        if (group->doing == found.doing && group->place.file == found.place.file &&
            group->place.line == found.place.line) {
            group->count++;
            if (warp->block->number < group->first->block->number)
                group->first = warp;
            return;
        }
    }
    LIST_PUSH(&groups->list, found);
}

static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left, *b = right;
    if (a->doing != b->doing)
        return a->doing < b->doing ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->op > b->op) - (a->op < b->op);
}

static void describe_group(struct text *text, const struct launch *launch, const struct group *group)
{
    static const char *const doings[] = {"looping at", "running at", "waiting at the barrier at"};
    text_format(text, "\n  %llu warp%s %s %s:%u, %s", (unsigned long long)group->count,
                group->count == 1 ? " is" : "s are", doings[group->doing], group->place.file,
                group->place.line, group->count == 1 ? "that of " : "such as that of ");
    const struct warp *warp = group->first;
    uint32_t lanes = group->doing == AT_BARRIER ? warp->live : warp->path.mask;
    describe_thread(text, launch, warp->block->number, warp->index_in_block * WARP_SIZE + lowest_bit(lanes));
}

static void describe_divergence(struct text *text, const struct launch *launch, const struct group *group)
{
    if (group->doing == AT_BARRIER || group->first->path.mask == group->first->live)
        return;
    text_format(text, "\n  Warp %u of ", group->first->index_in_block);
    describe_block(text, launch, group->first->block->number);
    text_add(text, " has diverged:");
    describe_paths(text, group->first);
    if (group->doing == LOOPING && launch->config->divergence == DIVERGENCE_STACK)
        text_format(
            text,
            "\n  On %s, lanes that leave a loop wait for the rest of their warp, so they cannot release a "
            "lock "
            "that the rest spin on. Move the critical section into the loop, or use a GPU from Volta on.",
            launch->config->name);
}

void stop_with_whereabouts(struct simulation *simulation, const char *kind, const char *reason)
{
    const struct launch *launch = &simulation->launch;
    struct groups groups = {0};
    for (uint32_t i = 0; i < simulation->sm_count; i++)
        for (uint32_t index = 0; index < launch->blocks_per_sm; index++)
            for (uint32_t k = 0; simulation->sms[i]->blocks[index].is_resident && k < launch->warps_per_block;
                 k++)
                add_warp(&groups, &simulation->sms[i]->blocks[index].warps[k]);

    struct text message = {0};
    struct finding finding = {.kind = kind, .file = launch->program->image->module->source.name};
    text_add(&message, reason);
    if (groups.list.count) {
        qsort(groups.list.items, groups.list.count, sizeof *groups.list.items, compare_groups);
        const struct group *first = &groups.list.items[0];
        for (uint32_t i = 0; i < MIN(groups.list.count, SHOWN_GROUPS); i++)
            describe_group(&message, launch, &groups.list.items[i]);
        if (groups.list.count > SHOWN_GROUPS)
            text_format(&message, "\n  Other warps are at %u more lines.", groups.list.count - SHOWN_GROUPS);
        describe_divergence(&message, launch, first);
        finding = (struct finding){kind, first->place.file, first->place.line,
                                   first->op->instruction->loc.line, NULL};
    }
    finding.message = text_take(&message);
    findings_add(&simulation->result->findings, finding);
    LIST_FREE(&groups.list);
}
