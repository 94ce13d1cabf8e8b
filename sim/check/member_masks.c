#include "sim/check/member_masks.h"

#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"

void stragglers_note(struct stragglers *stragglers, const struct event *access)
{
    uint32_t mask = access->mask, op = access->where + 1;
    FOR_EACH_LANE (lane)
        stragglers->last_access[lane] = mask & lane_bits[lane] ? op : stragglers->last_access[lane];
}

/* Whether a lane must have gone past the operation for good to make the access: that lies behind a point
 * outside all loops, to which every lane comes after the operation. */
static bool lies_beyond(const struct program *program, uint32_t operation, uint32_t access)
{
    const struct routine *routine = program->ops.items[operation].routine;
    const struct cfg *cfg = routine->cfg;
    if (program->ops.items[access].routine != routine || !routine->function->is_kernel ||
        !op_is_visible_work(&program->ops.items[access]))
        return false;
    for (uint32_t block = cfg->block_of[operation - routine->first_op]; block != cfg->exit;) {
        block = cfg->blocks.items[block].post_dominator;
        if (cfg->blocks.items[block].loop == NO_BLOCK)
            return cfg_dominates(cfg, block, cfg->block_of[access - routine->first_op]);
    }
    return false;
}

/* Starts the message of an incident that is the first of its line, or returns NULL. */
static struct text *add_incident(struct incidents *incidents, enum incident_type type,
                                 const struct meeting_event *meeting, unsigned lane)
{
    const struct event *event = &meeting->event;
    struct text *text =
        incidents_add(incidents, (struct sighting){type, event->where, event->where, IN_ONE_WARP});
    if (text) {
        const struct instruction *instruction =
            incidents->launch->program->ops.items[event->where].instruction;
        describe_thread(text, incidents->launch, event->block, event->warp_in_block * WARP_SIZE + lane);
        text_format(text, " (lane %u) executes `%s` with the mask 0x%08x, ", lane,
                    opcode_infos[instruction->opcode].spelling, meeting->members[lane]);
    }
    return text;
}

/* Lanes that have returned early may be named. */
static void check_absent_lanes(const struct stragglers *stragglers, const struct meeting_event *meeting,
                               unsigned lane, struct incidents *incidents)
{
    FOR_ACTIVE_LANES (absent, meeting->members[lane] & ~meeting->live) {
        uint32_t access = stragglers->last_access[absent];
        if (!access || !lies_beyond(incidents->launch->program, meeting->event.where, access - 1))
            continue;
        struct source_place place = incidents->facts->ops[access - 1].place;
        struct text *text = add_incident(incidents, INCIDENT_MEMBER_MASK, meeting, lane);
        if (text)
            text_format(
                text,
                "which names lane %u, but that skips it and goes on to %s:%u\n  Move it out of the branch or "
                "loop, or name only the lanes that come, as found by __ballot_sync before it.",
                absent, place.file, place.line);
        return;
    }
}

static void check_source(const struct meeting_event *meeting, unsigned lane, struct incidents *incidents)
{
    unsigned source = meeting->sources[lane];
    if (meeting->event.mask & meeting->members[lane] & lane_bits[source])
        return;
    bool may_discard = incidents->facts->ops[meeting->event.where].may_discard;
    struct text *text = add_incident(
        incidents, may_discard ? INCIDENT_DISCARDED_SOURCE : INCIDENT_ABSENT_SOURCE, meeting, lane);
    if (text)
        text_format(text, "and reads from lane %u, which does not take part, so the value is undefined\n  %s",
                    source,
                    may_discard ? "That is harmless if the condition that follows discards it."
                                : "Let all lanes take part, the idle ones with a neutral value, or ignore "
                                  "what comes from them.");
}

void member_masks_check(const struct stragglers *stragglers, const struct meeting_event *meeting,
                        struct incidents *incidents)
{
    uint32_t checked_members = 0;
    FOR_ACTIVE_LANES (lane, meeting->event.mask) {
        if (!(meeting->members[lane] & lane_bits[lane])) {
            struct text *text = add_incident(incidents, INCIDENT_MEMBER_MASK, meeting, lane);
            if (text)
                text_add(text, "which leaves it out\n  A mask must name every lane that executes the "
                               "operation with it.");
            continue;
        }
        if (meeting->members[lane] != checked_members && stragglers)
            check_absent_lanes(stragglers, meeting, lane, incidents);
        checked_members = meeting->members[lane];
        check_source(meeting, lane, incidents);
    }
}
