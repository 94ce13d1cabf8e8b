#include "sim/check/incidents.h"

#include "sim/exec/fault.h"

/* NULL for a note. */
static const char *const kinds[] = {
    [INCIDENT_RACE] = "race",
    [INCIDENT_UNWRITTEN_READ] = "uninitialized",
    [INCIDENT_MEMBER_MASK] = "barrier-divergence",
    [INCIDENT_ABSENT_SOURCE] = "barrier-divergence",
    [INCIDENT_DISCARDED_SOURCE] = NULL,
};

static uint32_t line_of(const struct incidents *incidents, uint32_t op)
{
    return incidents->facts->ops[op].place.line;
}

static uint64_t key_of(const struct incidents *incidents, enum incident_type type, struct sighting sighting)
{
    uint64_t line = line_of(incidents, sighting.op), other = line_of(incidents, sighting.other_op);
    return (uint64_t)type << 60 ^ MIN(line, other) << 30 ^ MAX(line, other);
}

static struct text *add_several(struct incidents *incidents, struct sighting sighting, uint64_t count)
{
    uint64_t key = key_of(incidents, sighting.type, sighting);
    struct incident *incident = key_map_get(&incidents->by_lines, key);
    if (!incident) {
        incident = alloc_zeroed(1, sizeof *incident);
        key_map_put(&incidents->by_lines, key, incident);
        LIST_PUSH(&incidents->list, incident);
    }
    bool is_example = !incident->count || sighting.distance > incident->sighting.distance;
    incident->count += count;
    if (!is_example)
        return NULL;
    incident->sighting = sighting;
    text_clear(&incident->message);
    return &incident->message;
}

struct text *incidents_add(struct incidents *incidents, struct sighting sighting)
{
    return add_several(incidents, sighting, 1);
}

static void empty(struct incidents *incidents)
{
    LIST_FOR_EACH (incident, &incidents->list) {
        text_free(&(*incident)->message);
        free(*incident);
    }
    LIST_FREE(&incidents->list);
    key_map_free(&incidents->by_lines);
}

void incidents_merge(struct incidents *incidents, struct incidents *from)
{
    LIST_FOR_EACH (incident, &from->list) {
        struct text *message = add_several(incidents, (*incident)->sighting, (*incident)->count);
        if (message)
            text_add(message, text_string(&(*incident)->message));
    }
    empty(from);
}

static void report(const struct incidents *incidents, const struct incident *incident,
                   struct findings *findings)
{
    const struct launch *launch = incidents->launch;
    struct source_place place = incidents->facts->ops[incident->sighting.op].place;
    const char *kind = kinds[incident->sighting.type];
    struct text message = {0};
    if (kind &&
        (is_finding_accepted(launch->accepted, kind, place.line) ||
         is_finding_accepted(launch->accepted, kind, line_of(incidents, incident->sighting.other_op)))) {
        text_format(&message, "accepted %s: ", kind);
        kind = NULL;
    }
    text_add(&message, text_string(&incident->message));
    if (incident->count > 1)
        text_format(&message, "\n  This was seen %llu times.", (unsigned long long)incident->count);
    uint32_t ptx_line = launch->program->ops.items[incident->sighting.op].instruction->loc.line;
    findings_add(findings, (struct finding){kind, place.file, place.line, ptx_line, text_take(&message)});
}

/* A note adds nothing to a finding about the same lines. */
static bool is_superfluous(const struct incidents *incidents, struct sighting sighting)
{
    enum incident_type finding = sighting.type == INCIDENT_DISCARDED_SOURCE ? INCIDENT_ABSENT_SOURCE
                                 : sighting.type == INCIDENT_DISCARDED_READ ? INCIDENT_UNWRITTEN_READ
                                                                            : INCIDENT_RACE;
    return !kinds[sighting.type] && key_map_get(&incidents->by_lines, key_of(incidents, finding, sighting));
}

void incidents_report(struct incidents *incidents, struct findings *findings)
{
    for (enum incident_type type = 0; type < COUNT_OF(kinds); type++)
        LIST_FOR_EACH (incident, &incidents->list)
            if ((*incident)->sighting.type == type && !is_superfluous(incidents, (*incident)->sighting))
                report(incidents, *incident, findings);
    empty(incidents);
}

void describe_deed(struct text *text, const struct launch *launch, uint64_t block, uint32_t thread,
                   uint32_t op, bool writes)
{
    describe_thread(text, launch, block, thread);
    text_add(text, is_atomic(launch->program->ops.items[op].instruction) ? " atomically updates "
                   : writes                                              ? " writes "
                                                                         : " reads ");
}

void describe_accessed(struct text *text, const struct launch *launch, const struct access_event *event,
                       int64_t offset)
{
    const struct variable *variable = event->placement ? event->placement->variable : NULL;
    uint32_t element_bytes = !variable                        ? event->allocation->element_bytes
                             : variable->space == SPACE_PARAM ? 0
                                                              : variable_element_bytes(variable);
    if (!element_bytes)
        element_bytes = launch->program->ops.items[event->event.where].element_bytes;
    const char *name = variable ? variable->source_name : event->allocation->name;
    if (variable && variable->bytes == element_bytes)
        text_format(text, "`%s`", name);
    else
        describe_element(text, name, variable, offset, element_bytes);
}
