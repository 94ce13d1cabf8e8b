/* Lays values out: across the lanes, or along an array. */
#include <inttypes.h>

#include "sim/core/real.h"
#include "sim/exec/lanes.h"
#include "sim/step/expression.h"
#include "sim/trace/arrays.h"

enum { SHOWN_ELEMENTS = 256 };

static enum ptx_type type_for_format(enum ptx_type type, char format)
{
    static const enum ptx_type types[][3] = {{TYPE_S8, TYPE_U8, TYPE_U8},
                                             {TYPE_S16, TYPE_U16, TYPE_F16},
                                             {TYPE_S32, TYPE_U32, TYPE_F32},
                                             {TYPE_S64, TYPE_U64, TYPE_F64}};
    if (!type_bytes(type) || type_bytes(type) > sizeof(uint64_t))
        return TYPE_U64;
    const enum ptx_type *of_size = types[lowest_bit(type_bytes(type))];
    if (format)
        return of_size[format == 'd' ? 0 : format == 'f' ? 2 : 1];
    bool is_real = type == TYPE_F16 || type == TYPE_BF16 || type == TYPE_F32 || type == TYPE_F64;
    return is_real ? type : of_size[type_infos[type].class == CLASS_UNSIGNED];
}

static struct phrase spell(uint64_t bits, enum ptx_type type, char format)
{
    type = type_for_format(type, format);
    if (format == 'x')
        return phrased("0x%" PRIx64, (uint64_t)value_as_integer(bits, type));
    if (type_is_float(type))
        return phrased("%.*g", type == TYPE_F64 ? 15 : 7,
                       float_to_double(type, (uint64_t)value_as_integer(bits, type)));
    return phrased(type_is_signed(type) ? "%" PRId64 : "%" PRIu64, value_as_integer(bits, type));
}

/* An address is named by the element that it points at. */
static struct phrase spell_lane(struct stepper *stepper, const struct lane_values *values, unsigned lane,
                                char format)
{
    struct array_place array;
    int64_t offset;
    uint64_t bits = values->bits[lane];
    bool may_point = values->is_pointer ||
                     (values->type != TYPE_F64 && type_bytes(values->type) == 8 && bits > UINT32_MAX);
    if (!format && may_point && arrays_find_address(stepper, bits, &array, &offset))
        return phrased("&%s", array_element(&array.shape, offset).text);
    return spell(bits, values->type, values->is_pointer && !format ? 'x' : format);
}

static unsigned cells_per_row(unsigned label_width, unsigned cell_width, unsigned most)
{
    while (most > 1 && label_width + most * (cell_width + 1) > PAGE_WIDTH)
        most /= 2;
    return most;
}

static bool is_uniform(const struct lane_values *values, uint32_t live)
{
    FOR_ACTIVE_LANES (lane, live)
        if (!(values->known & lane_bits[lane]) || values->bits[lane] != values->bits[lowest_bit(live)])
            return false;
    return true;
}

static void print_lanes(struct stepper *stepper, const char *name, const struct lane_values *values,
                        char format)
{
    struct page *page = &stepper->page;
    uint32_t live = stepper->focus->live, active = session_path(stepper->focus)->mask;
    page_add(page, INK_STRONG, "%s", name);
    if (!(values->known & live) || is_uniform(values, live)) {
        page_paragraph(page, 0, INK_PLAIN, values->known & live ? " = %s" : " has no value yet",
                       spell_lane(stepper, values, lowest_bit(live), format).text);
        return;
    }
    page_paragraph(page, 0, INK_PLAIN, " =");
    struct phrase cells[WARP_SIZE];
    unsigned width = 0, count = highest_bit(live) + 1;
    for (unsigned lane = 0; lane < count; lane++) {
        bool is_known = values->known & live & lane_bits[lane];
        cells[lane] = is_known ? spell_lane(stepper, values, lane, format) : phrased("-");
        cells[lane] =
            is_known && !(active & lane_bits[lane]) ? phrased("(%s)", cells[lane].text) : cells[lane];
        width = MAX(width, (unsigned)strlen(cells[lane].text));
    }
    unsigned per_row = cells_per_row(sizeof "  lane 00: ", width, WARP_SIZE / 2);
    for (unsigned lane = 0; lane < count; lane++) {
        if (lane % per_row == 0)
            page_add(page, INK_FAINT, "  lane %2u: ", lane);
        page_add(page, active & lane_bits[lane] ? INK_PLAIN : INK_FAINT, " %*s", (int)width,
                 cells[lane].text);
        if ((lane + 1) % per_row == 0 || lane + 1 == count)
            page_end_line(page);
    }
}

static struct phrase spell_element(const struct evaluation *stretch, int64_t index, unsigned lane,
                                   char format)
{
    int64_t offset = stretch->first_byte + index * stretch->array.shape.element_bytes;
    return spell(arrays_read(&stretch->array, offset, lane), stretch->array.type, format);
}

static void print_stretch(struct stepper *stepper, const struct evaluation *stretch, char format)
{
    struct page *page = &stepper->page;
    const struct recorded_array *shape = &stretch->array.shape;
    unsigned lane = lowest_bit(session_path(stepper->focus)->mask), width = 0;
    int64_t bytes = shape->element_bytes, count = (stretch->end_byte - stretch->first_byte) / bytes,
            shown = MIN(count, SHOWN_ELEMENTS);
    for (int64_t i = 0; i < shown; i++)
        width = MAX(width, (unsigned)strlen(spell_element(stretch, i, lane, format).text));
    unsigned label_width =
        (unsigned)strlen(array_element(shape, stretch->first_byte + (shown - 1) * bytes).text) + 4;
    int64_t per_row = cells_per_row(label_width, width, 16), in_row = 0;
    int64_t array_row =
        shape->dimension_count > 1 ? shape->dimensions[shape->dimension_count - 1] : INT64_MAX;
    if (stretch->array.is_local)
        page_paragraph(page, 0, INK_FAINT, "In lane %u:", lane);
    for (int64_t i = 0; i < shown; i++) {
        int64_t offset = stretch->first_byte + i * bytes;
        if (!in_row)
            page_add(page, INK_FAINT, "  %s:", array_element(shape, offset).text);
        page_tab(page, label_width);
        page_add(page, INK_PLAIN, " %*s", (int)width, spell_element(stretch, i, lane, format).text);
        if (++in_row == per_row || (offset / bytes + 1) % array_row == 0 || i + 1 == shown) {
            page_end_line(page);
            in_row = 0;
        }
    }
    if (shown < count)
        page_paragraph(page, 2, INK_FAINT, "... and %s more; print a part as %s[FIRST:END]",
                       grouped((uint64_t)(count - shown)).text, shape->name);
}

void print_expression(struct stepper *stepper, const char *expression, char format)
{
    struct evaluation result;
    if (!expression_evaluate(stepper, expression, &result))
        return;
    if (result.is_stretch)
        print_stretch(stepper, &result, format);
    else
        print_lanes(stepper, expression, &result.values, format);
}

void print_locals(struct stepper *stepper)
{
    const struct path *path = session_path(stepper->focus);
    size_t length = stepper->reply.length;
    LIST_FOR_EACH (variable, &variables_note(stepper, stepper->focus)->variables)
        if (variable->routine == path_run(stepper->focus, path)->routine && variable->level == path->level)
            print_lanes(stepper, variable->name, &variable->values, 0);
    if (stepper->reply.length == length)
        page_paragraph(&stepper->page, 0, INK_PLAIN, "%s",
                       stepper->assignments.count
                           ? "No variable has a value yet."
                           : "This PTX does not name its source's variables; print its registers instead.");
}
