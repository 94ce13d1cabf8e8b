/* Builds events. Call these only where sm_watches says that someone wants the kind. */
#pragma once

#include "sim/exec/access.h"

static inline bool sm_watches(const struct sm *sm, enum event_kind kind)
{
    return UNLIKELY(sm->watched & WATCH(kind));
}

/* Adds an event of `bytes` bytes, and fills in its `struct event`. It can move when the next is added. */
void *emit_event(const struct warp *warp, enum event_kind kind, size_t bytes, uint32_t where, uint32_t mask);
void emit_paths(const struct warp *warp, enum event_kind kind, const struct path *paths, uint32_t count);
/* EVENT_PATHS and EVENT_RUN, as far as they are watched. */
void emit_run_start(const struct warp *warp);
void emit_barrier(const struct warp *warp, enum event_kind kind, uint32_t op, uint32_t mask, uint32_t id);
/* EVENT_SHARED_COPY for each array, if the warp's block is the chosen one. */
void emit_shared_copies(const struct warp *warp, uint32_t op);

/* Completes `access`, of which only the part after `event` is set. `data` is NULL unless it is a store. */
void emit_access(const struct warp *warp, const struct op *op, uint32_t mask,
                 const struct access_event *access, const uint8_t *data);
/* The lanes of a resolved access that are in one space. `figures` has that space and its figures. */
void emit_resolved_access(const struct warp *warp, const struct access *access, struct access_event figures);
