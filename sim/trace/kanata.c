/* The pipeline in version 4 of the Kanata log format, for the Konata viewer. */
#include <inttypes.h>

#include "sim/trace/views.h"

/* An operation passes through them in this order, and skips those that take no cycle. */
enum stage { STAGE_WAIT, STAGE_READY, STAGE_ISSUE, STAGE_COLLECT, STAGE_EXECUTE, STAGE_WRITE, STAGE_RETIRED };

static const char *const stage_names[STAGE_RETIRED] = {"Wt", "Rdy", "Is", "Oc", "X", "Wb"};

struct change {
    uint64_t cycle;
    uint32_t issue;
    enum stage stage;
};

struct changes {
    struct change *items;
    uint32_t count, capacity;
};

static void add_changes(struct changes *changes, const struct recorded_issue *issue, uint32_t index)
{
    uint64_t end = issue_last_cycle(issue) + 1, write = issue->result_cycle ? issue->result_cycle : end;
    uint64_t starts[] = {issue->wait_cycle,
                         issue->ready_cycle,
                         issue->cycle,
                         issue->cycle + 1,
                         MIN(issue->execute_cycle, write),
                         write,
                         end};
    for (enum stage stage = 0; stage <= STAGE_RETIRED; stage++)
        if (stage == STAGE_RETIRED || starts[stage] < starts[stage + 1])
            LIST_PUSH(changes, (struct change){starts[stage], index, stage});
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    if (a->cycle != b->cycle)
        return a->cycle < b->cycle ? -1 : 1;
    return (a->issue > b->issue) - (a->issue < b->issue);
}

/* A tab or a line break would end the field. */
static void add_field_text(struct text *text, const char *string)
{
    for (; *string; string++)
        text_add_bytes(text, (unsigned char)*string < ' ' ? " " : string, 1);
}

static void introduce(const struct recording *recording, const struct recorded_issue *issue, uint32_t id,
                      struct text *text)
{
    const struct recorded_line *line = recording_line_of(recording, issue->instruction);
    text_format(text, "I\t%u\t%u\t%u\n", id, id, issue->warp_in_sm);
    text_format(text, "L\t%u\t0\t%" PRIu64 ".%u %s: ", id, issue->block, issue->warp, issue->name);
    add_field_text(text, recording->instructions.items[issue->instruction].text);
    text_format(text, "\nL\t%u\t1\tline %u: ", id, line->number);
    add_field_text(text, line->text);
    for (unsigned i = 0; i < issue->read_count; i++)
        text_format(text, " [r%u from bank %u at +%u]", issue->reads[i].number, issue->reads[i].bank,
                    issue->reads[i].delay);
    if (issue->wait_cycle < issue->ready_cycle)
        text_format(text, " [waits: %s]", stall_name(issue->wait_reason));
    text_add(text, "\n");
}

void kanata_write(const struct recording *recording, struct text *text)
{
    struct changes changes = {0};
    for (uint32_t i = 0; i < recording->issues.count; i++)
        add_changes(&changes, &recording->issues.items[i], i);
    if (changes.count)
        qsort(changes.items, changes.count, sizeof *changes.items, compare_changes);
    /* The log numbers operations as they appear; these are one more, so that 0 means none yet. */
    uint32_t *numbers = alloc_zeroed(recording->issues.count + 1, sizeof *numbers), appeared = 0, retired = 0;
    uint64_t cycle = changes.count ? changes.items[0].cycle : 0;
    text_format(text, "Kanata\t0004\nC=\t%" PRIu64 "\n", cycle);
    LIST_FOR_EACH (change, &changes) {
        const struct recorded_issue *issue = &recording->issues.items[change->issue];
        if (change->cycle > cycle)
            text_format(text, "C\t%" PRIu64 "\n", change->cycle - cycle);
        cycle = change->cycle;
        if (!numbers[change->issue]) {
            introduce(recording, issue, appeared, text);
            if (issue->producer != NOT_RECORDED)
                text_format(text, "W\t%u\t%u\t0\n", appeared, numbers[issue->producer] - 1);
            numbers[change->issue] = ++appeared;
        }
        if (change->stage == STAGE_RETIRED)
            text_format(text, "R\t%u\t%u\t0\n", numbers[change->issue] - 1, retired++);
        else
            text_format(text, "S\t%u\t0\t%s\n", numbers[change->issue] - 1, stage_names[change->stage]);
    }
    free(numbers);
    LIST_FREE(&changes);
}
