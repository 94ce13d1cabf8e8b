#include "sim/exec/progress.h"

#include "sim/exec/divergence.h"

/* A loop that polls this often with the same lanes lets other paths run, even if it also counts its attempts.
 */
enum { PATIENT_TRIPS = 256 };

static uint64_t stir(uint64_t hash, uint64_t word)
{
    uint64_t mixed = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 29;
}

uint64_t hash_state(uint64_t seed, const void *data, size_t bytes)
{
    if (!bytes)
        return seed;
    /* Four independent chains keep the multiplier busy. */
    uint64_t chains[4] = {seed, 1, 2, 3};
    const uint64_t *words = data, *end = words + bytes / sizeof *words;
    for (; end - words >= 4; words += 4) {
        chains[0] = stir(chains[0], words[0]);
        chains[1] = stir(chains[1], words[1]);
        chains[2] = stir(chains[2], words[2]);
        chains[3] = stir(chains[3], words[3]);
    }
    for (; words < end; words++)
        chains[0] = stir(chains[0], *words);
    return split_mix(split_mix(split_mix(split_mix(chains[0]) + chains[1]) + chains[2]) + chains[3]);
}

static uint64_t hash_path(const struct path *path)
{
    return split_mix(split_mix((uint64_t)path->run << 32 | path->mask) +
                     ((uint64_t)path->level << 8 | path->wait));
}

static uint64_t hash_registers(const struct warp *warp)
{
    const struct program *program = warp->sm->launch->program;
    return hash_state(hash_path(&warp->path), warp->storage[STORAGE_REGISTERS],
                      program->frame.register_bytes);
}

static uint64_t hash_whole_warp(const struct warp *warp)
{
    const struct program *program = warp->sm->launch->program;
    uint64_t hash = hash_registers(warp) + warp->carry;
    LIST_FOR_EACH (path, &warp->parked)
        hash += hash_path(path);
    hash = hash_state(hash, warp->storage[STORAGE_REGISTERS] + program->frame.register_bytes,
                      program->frame.local_bytes);
    size_t window_bytes = (size_t)program->window.register_bytes + program->window.local_bytes;
    LIST_FOR_EACH (window, &warp->windows)
        hash = hash_state(hash, *window, window_bytes);
    return hash;
}

static bool is_spinning(struct warp *warp)
{
    struct loop_watch *watch = &warp->watch;
    watch->has_polled = false;
    /* With timing, other warps get their turn anyway. */
    if (warp->sm->launch->is_timed && !warp->parked.count)
        return false;
    uint64_t state = hash_registers(warp);
    watch->polling_trips = watch->polling_mask == warp->path.mask ? watch->polling_trips + 1 : 1;
    watch->polling_mask = warp->path.mask;
    bool repeats = state == watch->last_state || watch->polling_trips % PATIENT_TRIPS == 0;
    watch->last_state = state;
    return repeats;
}

/* Brent's method: compare with the state that was saved at the last power of two. */
static bool has_come_round(struct warp *warp)
{
    struct loop_watch *watch = &warp->watch;
    watch->seen_lanes |= warp->path.mask;
    if (watch->trips && warp->path.run == watch->saved_run && hash_whole_warp(warp) == watch->saved_state)
        return true;
    if (++watch->trips > warp->sm->probe_trips) {
        warp->sm->has_progressed = true;
    } else if (is_power_of_two(watch->trips)) {
        watch->saved_state = hash_whole_warp(warp);
        watch->saved_run = warp->path.run;
        watch->seen_lanes = warp->path.mask;
    }
    return false;
}

/* Before a warp counts as stuck, lanes that could run get their chance. Returns whether the path has yielded.
 */
static bool probe(struct warp *warp, const struct op *from)
{
    struct loop_watch *watch = &warp->watch;
    if (warp->sm->has_progressed || watch->stuck_at || !has_come_round(warp))
        return false;
    watch->stuck_lanes |= watch->seen_lanes;
    watch->trips = 0;
    uint32_t untried = 0;
    LIST_FOR_EACH (path, &warp->parked)
        untried |= path->wait <= PATH_YIELDED ? path->mask & ~watch->stuck_lanes : 0;
    if (untried && warp->sm->launch->divergence->yield(warp))
        return true;
    watch->stuck_at = from;
    return false;
}

bool watch_trip(struct warp *warp, const struct op *from)
{
    if (warp->sm->probe_trips && probe(warp, from))
        return true;
    if (!warp->watch.has_polled || !is_spinning(warp))
        return false;
    warp->is_spinning = true;
    return warp->sm->launch->divergence->yield(warp);
}
