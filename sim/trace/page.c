#include "sim/trace/page.h"

#include <inttypes.h>

#include "isa/encoding.h"
#include "sim/exec/lanes.h"

/* Cyan against red can be told apart with any kind of colour blindness. */
static const char *const ink_codes[] = {
    [INK_PLAIN] = "\033[0m",   [INK_STRONG] = "\033[0;1m", [INK_FAINT] = "\033[0;2m",
    [INK_GOOD] = "\033[0;36m", [INK_BAD] = "\033[0;1;31m", [INK_MARK] = "\033[0;33m",
};

static void change_ink(struct page *page, enum ink ink)
{
    if (page->is_coloured && ink != page->ink)
        text_add(page->text, ink_codes[ink]);
    page->ink = ink;
}

static bool is_control(const unsigned char *character)
{
    return character[0] < ' ' || character[0] == 0x7F || (character[0] == 0xC2 && character[1] < 0xA0);
}

static void add_characters(struct page *page, enum ink ink, const char *start, size_t length)
{
    for (const char *end = start + length; start < end && page->column < PAGE_WIDTH; page->column++) {
        size_t bytes = encoding_utf8_length(start, (size_t)(end - start));
        if (*start == ' ' || *start == '\t') {
            page->pending_spaces++;
        } else {
            text_add_repeated(page->text, ' ', page->pending_spaces);
            page->pending_spaces = 0;
            change_ink(page, ink);
            bool is_shown = bytes && !is_control((const unsigned char *)start);
            text_add_bytes(page->text, is_shown ? start : "?", is_shown ? bytes : 1);
        }
        start += MAX(bytes, 1);
    }
}

void page_add(struct page *page, enum ink ink, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    add_characters(page, ink, text_string(&text), text.length);
    text_free(&text);
}

void page_mark(struct page *page, enum ink ink, char mark)
{
    add_characters(page, ink, &mark, 1);
}

void page_tab(struct page *page, unsigned column)
{
    page->pending_spaces += column - MIN(column, page->column);
    page->column = MAX(column, page->column);
}

void page_end_line(struct page *page)
{
    change_ink(page, INK_PLAIN);
    text_add(page->text, "\n");
    page->column = page->pending_spaces = 0;
}

void page_code(struct page *page, enum ink ink, const char *code, unsigned end_column)
{
    const char *comment = strstr(code, "//"),
               *end = comment && !strchr(code, '"') ? comment : code + strlen(code);
    struct text text = {0};
    for (size_t length; (code += strspn(code, " \t")) < end; code += length) {
        length = MIN(strcspn(code, " \t"), (size_t)(end - code));
        text_format(&text, "%s%.*s", text.length ? " " : "", (int)length, code);
    }
    size_t room = end_column - MIN(end_column, page->column), shown = text.length;
    if (shown > room)
        for (shown = room - MIN(room, 3); shown && (text.data[shown] & 0xC0) == 0x80;)
            shown--;
    add_characters(page, ink, text_string(&text), shown);
    add_characters(page, ink, "...", shown < text.length ? MIN(room, 3) : 0);
    text_free(&text);
}

void page_paragraph(struct page *page, unsigned indent, enum ink ink, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    for (const char *word = text_string(&text); *word;) {
        size_t length = strcspn(word, " "), spaces = strspn(word + length, " ");
        if (page->column > indent && page->column + length > PAGE_WIDTH)
            page_end_line(page);
        page_tab(page, indent);
        add_characters(page, ink, word, length + spaces);
        word += length + spaces;
    }
    page_end_line(page);
    text_free(&text);
}

void page_gap(struct page *page)
{
    if (page->text->length > 1 && page->text->data[page->text->length - 2] != '\n')
        page_end_line(page);
}

void page_title(struct page *page, const struct recording *recording, const char *title)
{
    page_gap(page);
    page_add(page, INK_STRONG, "%s: %s on %s", title, recording->kernel, recording->config->name);
    unsigned width = page->column;
    page_end_line(page);
    while (page->column < width)
        page_mark(page, INK_FAINT, '=');
    page_end_line(page);
}

struct phrase line_number(const struct recording *recording, const struct recorded_line *line)
{
    const char *path = recording->files.items[line->file].name, *slash = strrchr(path, '/');
    return line->file ? phrased("%s:%u", slash ? slash + 1 : path, line->number)
                      : phrased("%u", line->number);
}

struct phrase warp_name(const struct recording *recording, uint64_t block, uint32_t warp)
{
    const uint32_t *grid = recording->grid;
    uint64_t x = block % grid[0], y = block / grid[0] % grid[1], z = block / grid[0] / grid[1];
    struct phrase position = grid[2] > 1   ? phrased(" (%" PRIu64 ",%" PRIu64 ",%" PRIu64 ")", x, y, z)
                             : grid[1] > 1 ? phrased(" (%" PRIu64 ",%" PRIu64 ")", x, y)
                                           : (struct phrase){""};
    return phrased("block %" PRIu64 "%s, warp %u", block, block ? position.text : "", warp);
}

struct phrase lane_list(uint32_t mask)
{
    unsigned first = lowest_bit(mask), last = highest_bit(mask), count = count_bits(mask);
    unsigned step = count > 1 ? lowest_bit(mask & (mask - 1)) - first : 1;
    uint32_t regular = 0;
    for (unsigned lane = first; lane <= last; lane += step)
        regular |= lane_bits[lane];
    if (regular == mask && step > 1 && count > 4)
        return phrased("%u,%u..%u", first, first + step, last);
    struct phrase list = {""};
    while (mask) {
        first = lowest_bit(mask);
        last = first + lowest_bit(~((uint64_t)mask >> first)) - 1;
        list = phrased(first == last ? "%s%s%u" : "%s%s%u-%u", list.text, *list.text ? "," : "", first, last);
        mask &= (uint32_t)((uint64_t)ALL_LANES << (last + 1));
    }
    return list;
}

const char *stall_name(enum counter reason)
{
    static const char *const names[COUNTER_COUNT] = {
        [STALL_IDLE] = "no warp",
        [STALL_ISSUE] = "issue rate",
        [STALL_DEPENDENCY] = "arithmetic",
        [STALL_GLOBAL_MEMORY] = "global memory",
        [STALL_SHARED_MEMORY] = "shared memory",
        [STALL_CONSTANT_MEMORY] = "constant memory",
        [STALL_BARRIER] = "barrier",
        [STALL_BRANCH] = "branch",
        [STALL_FETCH] = "code fetch",
        [STALL_UNIT_BUSY] = "busy unit",
        [STALL_MEMORY_QUEUE] = "memory queue",
        [STALL_COLLECTOR] = "collector",
        [STALL_FENCE] = "fence",
        [STALL_SLEEP] = "sleep",
    };
    return names[reason] ? names[reason] : counter_infos[reason].key;
}

void line_list_add(struct line_list *list, const struct recording *recording,
                   const struct recorded_line *line)
{
    enum { LONGEST_NUMBERS = 70 };
    struct phrase longer =
        phrased("%s%s%s", list->numbers.text, list->count ? ", " : "", line_number(recording, line).text);
    if (list->listed == list->count++ && (!list->listed || strlen(longer.text) <= LONGEST_NUMBERS)) {
        list->numbers = longer;
        list->listed++;
    }
}

struct phrase line_list_words(const struct line_list *list)
{
    return phrased("line%s %s%s", list->count > 1 ? "s" : "", list->numbers.text,
                   list->listed < list->count ? phrased(" and %u more", list->count - list->listed).text
                                              : "");
}

uint32_t *count_by_line(const struct recording *recording, instruction_test *passes)
{
    uint32_t *counts = alloc_zeroed(recording->lines.count + 1, sizeof *counts);
    LIST_FOR_EACH (instruction, &recording->instructions)
        counts[instruction->line] += passes(instruction);
    return counts;
}

bool instruction_was_executed(const struct recorded_instruction *instruction)
{
    return instruction->totals.executions;
}

void page_source_line(struct page *page, const struct recording *recording, const struct recorded_line *line,
                      enum ink ink)
{
    page_add(page, ink, "line %s%s", line_number(recording, line).text, *line->text ? ": " : "");
    page_code(page, ink, line->text, PAGE_WIDTH);
    page_end_line(page);
}

static void add_choice(struct text *text, const char *noun, struct interval interval)
{
    if (!interval.end)
        return;
    text_format(text, "%s%s", text->length ? ", " : "", noun);
    if (interval.end == interval.first + 1)
        text_format(text, " %" PRIu64, interval.first);
    else if (interval.end == UINT64_MAX)
        text_format(text, "s from %" PRIu64, interval.first);
    else
        text_format(text, "s %" PRIu64 " to %" PRIu64, interval.first, interval.end - 1);
}

void page_no_match(struct page *page, const struct recording *recording, const char *what,
                   instruction_test *is_found)
{
    const struct recording_request *request = &recording->request;
    uint32_t *counts = count_by_line(recording, is_found);
    struct line_list lines = {0};
    for (uint32_t i = 0; i < recording->lines.count; i++)
        if (counts[i])
            line_list_add(&lines, recording, &recording->lines.items[i]);
    free(counts);
    if (!lines.count) {
        page_paragraph(page, 0, INK_PLAIN, "The launch has no %s.", what);
        return;
    }
    struct text choice = {0};
    add_choice(&choice, "block", request->blocks);
    add_choice(&choice, "warp", request->warps);
    add_choice(&choice, "line", request->lines);
    add_choice(&choice, "cycle", request->cycles);
    page_paragraph(page, 0, INK_MARK, "No %s match the filter (%s). The launch has them on %s.", what,
                   choice.length ? text_string(&choice) : "block 0", line_list_words(&lines).text);
    if (request->cycles.end && recording->is_timed)
        page_paragraph(page, 0, INK_MARK, "Its cycles run from 0 to %" PRIu64 ".",
                       recording->outcome.kernel_cycles);
    text_free(&choice);
}
