/* The meeting point of execution and timing: all calls that advance a warp are here. */
#include "sim/timing/feed.h"

/* Long enough to pay for bringing a warp's registers into the host's cache, short enough to keep trails
 * small. */
enum { RUN_AHEAD_INSTRUCTIONS = 256 };

void feed_start(struct feed *feed, struct warp *warp)
{
    feed->warp = warp;
    feed->first_run = feed->first_access = 0;
    feed->lanes = 0;
    feed->match.region = NULL;
    feed->match.run_count = feed->match.access_count = 0;
}

static void number_lines(struct trail *trail)
{
    uint32_t line = 0;
    LIST_FOR_EACH (access, &trail->accesses) {
        access->first_line = line;
        line += access->line_count;
    }
}

#define DROP_FIRST(list, dropped)                                                                     \
    do {                                                                                              \
        (list)->count -= (dropped);                                                                   \
        if ((list)->count > 0)                                                                        \
            memmove((list)->items, (list)->items + (dropped), (list)->count * sizeof *(list)->items); \
    } while (0)

static void drop_issued(struct feed *feed)
{
    struct trail *trail = &feed->warp->trail;
    const struct trail_access *last =
        feed->first_access ? &trail->accesses.items[feed->first_access - 1] : NULL;
    uint32_t lines = last ? last->first_line + last->line_count : 0;
    DROP_FIRST(&trail->runs, feed->first_run);
    DROP_FIRST(&trail->accesses, feed->first_access);
    DROP_FIRST(&trail->lines, lines);
    feed->first_run = feed->first_access = 0;
}

static bool can_run_ahead(const struct warp *warp, const struct timed_form *form)
{
    return warp->state == WARP_READY && !(form->program->runs.items[warp->path.run].flags & RUN_AT_ISSUE);
}

static bool match_region(struct feed *feed, const struct timed_form *form)
{
    struct warp *warp = feed->warp;
    for (;;) {
        uint32_t pending = warp->trail.runs.count - feed->first_run;
        bool can_grow = can_run_ahead(warp, form);
        if (pending > 0 &&
            region_match(form, &warp->trail.runs.items[feed->first_run], pending, can_grow, &feed->match))
            return true;
        drop_issued(feed);
        if (can_grow) {
            warp_run_ahead(warp, RUN_AHEAD_INSTRUCTIONS);
            number_lines(&warp->trail);
        } else if (warp->state == WARP_READY) {
            region_match_at_issue(form, (struct trail_run){warp->path.run, warp->path.mask}, &feed->match);
            return true;
        } else if (warp->state == WARP_OUT_OF_PATHS) {
            warp_settle(warp);
        } else {
            feed->match.run_count = feed->match.access_count = 0;
            return false;
        }
    }
}

bool feed_next_region(struct feed *feed, const struct timed_form *form)
{
    bool jumped = false;
    do {
        feed->first_run += feed->match.run_count;
        feed->first_access += feed->match.access_count;
        if (!match_region(feed, form))
            return false;
        jumped |= feed->match.jumped;
    } while (feed->match.region->operation_count == 0);
    feed->match.jumped = jumped;

    const struct warp *warp = feed->warp;
    uint32_t lanes =
        warp->trail.runs.count > 0 ? warp->trail.runs.items[feed->first_run].mask : warp->path.mask;
    feed->has_diverged = feed->lanes & ~lanes;
    feed->lanes = lanes;
    return true;
}

bool feed_execute(struct feed *feed)
{
    struct trail *trail = &feed->warp->trail;
    warp_step(feed->warp);
    number_lines(trail);
    if (trail->runs.count > 0)
        return true;
    feed->match.run_count = feed->match.access_count = 0;
    return false;
}
