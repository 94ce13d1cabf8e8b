/* Says where warps are. */
#include "sim/exec/lanes.h"
#include "sim/step/session.h"

enum { LINES_AROUND = 5 };

uint32_t session_line(const struct stepper *stepper, const struct warp *warp, const struct path *path)
{
    const struct op *op = path_op(warp, path);
    return op ? stepper->listing->instructions.items[session_op_index(stepper, op)].line : NOT_RECORDED;
}

static struct phrase place_of(const struct stepper *stepper, const struct warp *warp, const struct path *path)
{
    uint32_t line = session_line(stepper, warp, path);
    return line == NOT_RECORDED
               ? phrased("the end of %s", path_run(warp, path)->routine->function->source_name)
               : phrased("line %s", line_number(stepper->listing, &stepper->listing->lines.items[line]).text);
}

static void draw_mask(struct page *page, uint32_t mask, uint32_t live)
{
    FOR_EACH_LANE (lane) {
        page_add(page, INK_PLAIN, "%s", lane && lane % 8 == 0 ? " " : "");
        page_mark(page, mask & lane_bits[lane] ? INK_GOOD : INK_FAINT,
                  mask & lane_bits[lane]   ? '#'
                  : live & lane_bits[lane] ? '.'
                                           : ' ');
    }
    page_add(page, INK_PLAIN, "  ");
}

void show_position(struct stepper *stepper)
{
    struct page *page = &stepper->page;
    const struct recording *listing = stepper->listing;
    const struct warp *warp = stepper->focus;
    const struct path *path = session_path(warp);
    uint32_t line = session_line(stepper, warp, path);
    const struct op *op = path_op(warp, path);
    page_add(page, INK_STRONG, "%s  ", warp_name(listing, warp->block->number, warp->index_in_block).text);
    draw_mask(page, path->mask, warp->live);
    page_paragraph(page, 0, INK_PLAIN, "%s", warp->state == WARP_AT_BARRIER ? "waits at a barrier" : "");
    if (line == NOT_RECORDED) {
        page_paragraph(page, 6, INK_PLAIN, "at %s", place_of(stepper, warp, path).text);
        return;
    }
    page_add(page, INK_MARK, "%4s  ", line_number(listing, &listing->lines.items[line]).text);
    page_code(page, INK_PLAIN, listing->lines.items[line].text, PAGE_WIDTH);
    page_end_line(page);
    if (op && !listing->is_ptx && (stepper->shows_ptx || !*listing->lines.items[line].text))
        page_paragraph(page, 6, INK_FAINT, "%s",
                       listing->instructions.items[session_op_index(stepper, op)].text);
}

static void show_path(struct stepper *stepper, const struct path *path, const char *doing)
{
    page_tab(&stepper->page, 2);
    draw_mask(&stepper->page, path->mask, stepper->focus->live);
    page_paragraph(&stepper->page, 0, INK_PLAIN, "0x%08x  %s %s", path->mask, doing,
                   place_of(stepper, stepper->focus, path).text);
}

void show_paths(struct stepper *stepper)
{
    static const char *const doings[] = {[PATH_RUNNABLE] = "waits at",
                                         [PATH_YIELDED] = "has yielded in the loop at",
                                         [PATH_AT_BARRIER] = "waits at the barrier of",
                                         [PATH_AT_MEETING] = "waits for its member mask at"};
    const struct warp *warp = stepper->focus;
    bool is_stack = session_launch(stepper)->config->divergence == DIVERGENCE_STACK,
         is_running = session_path(warp) == &warp->path;
    page_paragraph(&stepper->page, 0, INK_PLAIN, "%s",
                   is_stack ? "The reconvergence stack, from its top:"
                            : "The warp's paths, which are scheduled independently:");
    uint32_t above = is_running ? warp->path.mask : 0;
    if (is_running)
        show_path(stepper, &warp->path, "runs");
    for (uint32_t i = warp->parked.count; i-- > 0;) {
        const struct path *path = &warp->parked.items[i];
        show_path(stepper, path,
                  !is_stack || path->wait ? doings[path->wait]
                  : path->mask & above    ? "rejoins at"
                                          : "then runs");
        above |= path->mask;
    }
}

void show_warps(struct stepper *stepper)
{
    struct page *page = &stepper->page;
    const struct block *block = stepper->focus->block;
    page_paragraph(page, 0, INK_PLAIN, "Block %llu, on SM %u:", (unsigned long long)block->number,
                   stepper->focus->sm->index);
    for (const struct warp *warp = block->warps;
         warp < block->warps + session_launch(stepper)->warps_per_block; warp++) {
        const struct path *path = session_path(warp);
        page_add(page, warp == stepper->focus ? INK_STRONG : INK_PLAIN, "%c warp %2u  ",
                 warp == stepper->focus ? '*' : ' ', warp->index_in_block);
        draw_mask(page, path ? path->mask : 0, warp->live);
        page_paragraph(page, 0, INK_PLAIN, "%s %s",
                       !path                            ? "has ended"
                       : warp->state == WARP_AT_BARRIER ? "waits at the barrier of"
                                                        : "at",
                       path ? place_of(stepper, warp, path).text : "");
    }
}

void show_source(struct stepper *stepper, uint32_t line)
{
    const struct recorded_line *middle = &stepper->listing->lines.items[line];
    const struct recorded_file *file = &stepper->listing->files.items[middle->file];
    if (!file->text) {
        session_error(stepper, "%s cannot be read; 'ptx' shows the instructions", file->name);
        return;
    }
    bool is_current = line == session_line(stepper, stepper->focus, session_path(stepper->focus));
    struct source_file source = {file->name, file->text, strlen(file->text)};
    for (uint64_t number = MAX(middle->number, LINES_AROUND + 1) - LINES_AROUND;
         number <= (uint64_t)middle->number + LINES_AROUND; number++) {
        size_t length;
        const char *start = source_line(&source, (uint32_t)number, &length);
        if (!start || start == source.text + source.length)
            break;
        bool is_marked = is_current && number == middle->number;
        page_add(&stepper->page, is_marked ? INK_STRONG : INK_PLAIN, "%c%4u  %.*s", is_marked ? '>' : ' ',
                 (uint32_t)number, (int)MIN(length, 4 * PAGE_WIDTH), start);
        page_end_line(&stepper->page);
    }
}

void show_ptx(struct stepper *stepper)
{
    const struct recording *listing = stepper->listing;
    uint32_t next = path_run(stepper->focus, session_path(stepper->focus))->first_op;
    for (uint32_t i = next - MIN(next, LINES_AROUND);
         i <= next + LINES_AROUND && i < listing->instructions.count; i++) {
        page_add(&stepper->page, i == next ? INK_STRONG : INK_PLAIN, "%c%4s  %s", i == next ? '>' : ' ',
                 line_number(listing, recording_line_of(listing, i)).text,
                 listing->instructions.items[i].text);
        page_end_line(&stepper->page);
    }
}
