/* What the checkers have seen go wrong on one SM: a message and a count for each pair of source lines. */
#pragma once

#include "sim/check/facts.h"
#include "sim/check/key_map.h"
#include "sim/exec/sm.h"

/* In the order in which they are reported. */
enum incident_type {
    INCIDENT_RACE,
    INCIDENT_UNWRITTEN_READ,
    INCIDENT_MEMBER_MASK,
    INCIDENT_ABSENT_SOURCE,
    /* Notes: */
    INCIDENT_SAME_VALUE,
    INCIDENT_VOLATILE_EXCHANGE,
    INCIDENT_DISCARDED_READ,
    INCIDENT_DISCARDED_SOURCE,
};

enum distance { IN_ONE_WARP, IN_ONE_BLOCK, IN_TWO_BLOCKS };

/* Two accesses, or one twice. */
struct sighting {
    enum incident_type type;
    uint32_t op, other_op;
    enum distance distance;
};

/* The message is about the first sighting of those that are farthest apart, whose remedy serves them all. */
struct incident {
    struct sighting sighting;
    uint64_t count;
    struct text message;
};

struct incidents {
    const struct launch *launch;
    const struct program_facts *facts;
    struct key_map by_lines;
    LIST(struct incident *) list;
};

/* Counts it. Returns the message to write if it is to be the example for its lines, and else NULL. */
struct text *incidents_add(struct incidents *incidents, struct sighting sighting);
/* Empties `from`. */
void incidents_merge(struct incidents *incidents, struct incidents *from);
/* Turns them into findings and notes, and empties the list. */
void incidents_report(struct incidents *incidents, struct findings *findings);

/* Appends `thread 3 of block 0 writes`, or `reads`, or `atomically updates`. */
void describe_deed(struct text *text, const struct launch *launch, uint64_t block, uint32_t thread,
                   uint32_t op, bool writes);
/* Appends the element at `offset` of the buffer or variable that the event touches. */
void describe_accessed(struct text *text, const struct launch *launch, const struct access_event *event,
                       int64_t offset);
