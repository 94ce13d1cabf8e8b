/* A site is the loads, or the stores, of one array on one source line. Its requests are folded by shape: the
 * first shape is drawn, then the most wasteful, and the others get a line each. */
#include "sim/trace/access_trace.h"

enum { DRAWN_LINES = 8, LISTED_SHAPES = 6 };

struct shape {
    const struct recorded_access *example;
    uint64_t count; /* in the window; 0 for an example from elsewhere in the launch */
};

struct site {
    uint32_t line;
    LIST(struct shape) shapes;
};

struct sites {
    struct site *items;
    uint32_t count, capacity;
};

static bool have_same_shape(const struct recorded_access *a, const struct recorded_access *b)
{
    return a->mask == b->mask && a->lane_bytes == b->lane_bytes && a->sectors == b->sectors &&
           a->passes == b->passes && memcmp(a->deltas, b->deltas, sizeof a->deltas) == 0;
}

static struct site *site_of(struct sites *sites, const struct recording *recording,
                            const struct recorded_access *access)
{
    uint32_t line = recording->instructions.items[access->instruction].line;
    LIST_FOR_EACH (site, sites) {
        const struct recorded_access *example = site->shapes.items[0].example;
        if (site->line == line && example->kind == access->kind &&
            strcmp(example->array.name, access->array.name) == 0)
            return site;
    }
    LIST_PUSH(sites, (struct site){.line = line});
    return &LIST_LAST(sites);
}

static void add_access(struct site *site, const struct recorded_access *access, bool folds)
{
    /* Irregular requests all differ, and comparing each with all the others would take long. */
    enum { COMPARED_SHAPES = 256 };
    for (uint32_t i = 0; folds && i < MIN(site->shapes.count, COMPARED_SHAPES); i++) {
        if (have_same_shape(site->shapes.items[i].example, access)) {
            site->shapes.items[i].count++;
            return;
        }
    }
    LIST_PUSH(&site->shapes, (struct shape){access, 1});
}

static const struct shape *most_wasteful(const struct site *site)
{
    const struct shape *worst = site->shapes.items;
    LIST_FOR_EACH (shape, &site->shapes)
        if (shape->example->waste > worst->example->waste)
            worst = shape;
    return worst;
}

static bool belongs(const struct access_trace *trace, const struct recorded_access *access)
{
    return access && (access->space == SPACE_SHARED) == trace->is_shared;
}

static bool looks_beyond_window(const struct recording_request *request)
{
    return !request->blocks.end && !request->warps.end && !request->cycles.end && !request->is_unabridged;
}

/* Block 0 may be luckier than the rest, or never come to a line. */
static void add_worst_of_launch(struct sites *sites, const struct access_trace *trace,
                                const struct recording *recording)
{
    LIST_FOR_EACH (instruction, &recording->instructions) {
        if (!belongs(trace, instruction->worst) ||
            !interval_admits(recording->request.lines, recording->lines.items[instruction->line].number))
            continue;
        struct site *site = site_of(sites, recording, instruction->worst);
        if (!site->shapes.count || instruction->worst->waste > most_wasteful(site)->example->waste)
            LIST_PUSH(&site->shapes, (struct shape){instruction->worst, 0});
    }
}

/* One warp after another, each in the order of its execution. */
static int compare_accesses(const void *left, const void *right)
{
    const struct recorded_access *a = *(const struct recorded_access *const *)left,
                                 *b = *(const struct recorded_access *const *)right;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return a->warp != b->warp ? a->warp - b->warp : (a > b) - (a < b);
}

static struct sites gather_sites(const struct access_trace *trace, const struct recording *recording)
{
    const struct recording_request *request = &recording->request;
    LIST(const struct recorded_access *) accesses = {0};
    LIST_FOR_EACH (access, &recording->accesses)
        if (belongs(trace, access))
            LIST_PUSH(&accesses, access);
    if (accesses.count)
        qsort(accesses.items, accesses.count, sizeof(const struct recorded_access *), compare_accesses);
    struct sites sites = {0};
    LIST_FOR_EACH (access, &accesses)
        add_access(site_of(&sites, recording, *access), *access, !request->is_unabridged);
    LIST_FREE(&accesses);
    if (looks_beyond_window(request))
        add_worst_of_launch(&sites, trace, recording);
    return sites;
}

static void draw_shape(const struct access_trace *trace, const struct recording *recording,
                       const struct shape *shape, struct page *page)
{
    const struct recorded_access *access = shape->example;
    page_add(page, INK_PLAIN, "  %s %s: ", access_verb(access), access->array.name);
    page_add(page, access->waste ? INK_BAD : INK_GOOD, "%s ",
             access_pattern(access, recording->config).words.text);
    struct phrase origin = phrased(
        "(%s%s)", warp_name(recording, access->block, access->warp).text,
        shape->count > 1 ? phrased(", and %s more like it", grouped(shape->count - 1).text).text : "");
    if (page->column + strlen(origin.text) > PAGE_WIDTH)
        page_end_line(page);
    page_paragraph(page, 4, INK_FAINT, "%s", origin.text);
    trace->draw(page, recording, access);
}

static void list_shape(const struct access_trace *trace, const struct recording *recording,
                       const struct shape *shape, struct page *page)
{
    const struct recorded_access *access = shape->example;
    unsigned lanes = count_bits(access->mask);
    page_paragraph(page, 4, INK_PLAIN, "also %s: %s%s; %s", counted(shape->count, access_verb(access)).text,
                   access_pattern(access, recording->config).words.text,
                   lanes > 1 && lanes < WARP_SIZE ? phrased(", %u lanes", lanes).text : "",
                   trace->cost(access, recording->config).text);
}

/* As the store of `a[i] += x` does after the load. */
static bool repeats_site(const struct site *site, const struct site *earlier)
{
    if (!earlier || site->shapes.count != earlier->shapes.count ||
        strcmp(site->shapes.items[0].example->array.name, earlier->shapes.items[0].example->array.name) != 0)
        return false;
    for (uint32_t i = 0; i < site->shapes.count; i++)
        if (!have_same_shape(site->shapes.items[i].example, earlier->shapes.items[i].example))
            return false;
    return true;
}

/* Returns whether it folded anything. */
static bool write_site(const struct access_trace *trace, const struct recording *recording,
                       const struct site *site, struct page *page)
{
    const struct shape *worst = most_wasteful(site);
    bool shows_all = recording->request.is_unabridged, has_folded = false;
    LIST_FOR_EACH (shape, &site->shapes) {
        if (shape != site->shapes.items && (shows_all || shape == worst))
            page_gap(page);
        if (shows_all || shape == site->shapes.items || shape == worst)
            draw_shape(trace, recording, shape, page);
        has_folded |= shape->count > 1;
    }
    uint64_t listed = 0, unlisted = 0;
    for (uint32_t i = 1; !shows_all && i < site->shapes.count; i++) {
        const struct shape *shape = &site->shapes.items[i];
        if (shape == worst || !shape->count)
            continue;
        if (listed++ < LISTED_SHAPES)
            list_shape(trace, recording, shape, page);
        else
            unlisted += shape->count;
    }
    if (unlisted)
        page_paragraph(page, 4, INK_PLAIN, "and %s of other shapes", grouped(unlisted).text);
    return has_folded || listed;
}

static bool write_sites(const struct access_trace *trace, const struct recording *recording,
                        const struct sites *sites, const bool *is_drawn, struct page *page)
{
    bool has_folded = false;
    for (uint32_t index = 0; index < recording->lines.count; index++) {
        const struct site *earlier = NULL;
        LIST_FOR_EACH (site, sites) {
            if (site->line != index || !is_drawn[index])
                continue;
            page_gap(page);
            if (!earlier)
                page_source_line(page, recording, &recording->lines.items[index], INK_STRONG);
            const struct recorded_access *example = site->shapes.items[0].example;
            if (!recording->request.is_unabridged && repeats_site(site, earlier))
                page_paragraph(page, 2, INK_PLAIN, "%s %s: the same patterns, at the same cost",
                               access_verb(example), example->array.name);
            else
                has_folded |= write_site(trace, recording, site, page);
            earlier = site;
        }
    }
    return has_folded;
}

static bool accesses_shared(const struct recorded_instruction *instruction)
{
    return instruction->worst && instruction->worst->space == SPACE_SHARED;
}

static bool accesses_global(const struct recorded_instruction *instruction)
{
    return instruction->worst && instruction->worst->space != SPACE_SHARED;
}

void access_trace_write(const struct access_trace *trace, const struct recording *recording,
                        struct page *page)
{
    const struct recording_request *request = &recording->request;
    struct sites sites = gather_sites(trace, recording);
    if (!sites.count) {
        page_no_match(page, recording, trace->subject, trace->is_shared ? accesses_shared : accesses_global);
        return;
    }
    page_paragraph(page, 0, INK_PLAIN, "%s", trace->rule);
    page_paragraph(page, 0, INK_FAINT, "%s", trace->key);
    bool *is_drawn = alloc_zeroed(recording->lines.count, sizeof *is_drawn);
    LIST_FOR_EACH (site, &sites)
        is_drawn[site->line] = true;
    uint32_t other_lines =
        keep_heaviest_lines(recording, trace->weigh, request->lines.end ? UINT32_MAX : DRAWN_LINES, is_drawn);
    bool has_folded = write_sites(trace, recording, &sites, is_drawn, page);
    free(is_drawn);
    page_gap(page);
    trace->write_totals(page, recording);
    if (other_lines)
        page_paragraph(page, 0, INK_FAINT, "Not drawn: %s of less weight. Choose with --trace-line N.",
                       counted(other_lines, "line").text);
    if (!request->blocks.end && recording_block_count(recording) > 1)
        page_paragraph(page, 0, INK_FAINT,
                       "Left out: the other blocks%s. Choose with --trace-block N and --trace-warp N.",
                       looks_beyond_window(request) ? ", unless they do worse" : "");
    if (recording->accesses_left_out)
        page_paragraph(page, 0, INK_FAINT,
                       "Left out for lack of room: %s. Narrow the window with --trace-warp or --trace-line.",
                       counted(recording->accesses_left_out, "later request").text);
    if (has_folded)
        page_paragraph(page, 0, INK_FAINT, "--trace-all draws every request that was folded.");
    LIST_FOR_EACH (site, &sites)
        LIST_FREE(&site->shapes);
    LIST_FREE(&sites);
}
