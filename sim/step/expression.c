#include "sim/step/expression.h"

#include <ctype.h>

#include "sim/exec/lanes.h"

enum { DEEPEST_NESTING = 32 };

struct reader {
    struct stepper *stepper;
    const char *next;
    unsigned depth;
};

static bool read_sum(struct reader *reader, struct evaluation *result);

int64_t value_as_integer(uint64_t bits, enum ptx_type type)
{
    return type == TYPE_PRED || type_bytes(type) > sizeof bits || !type ? (int64_t)bits
                                                                        : (int64_t)read_element(&bits, type);
}

static bool accept(struct reader *reader, char sign)
{
    reader->next += strspn(reader->next, " \t");
    bool is_there = *reader->next == sign;
    reader->next += is_there && sign;
    return is_there;
}

static bool expected(struct reader *reader, const char *what)
{
    return *reader->next ? session_error(reader->stepper, "expected %s before '%s'", what, reader->next)
                         : session_error(reader->stepper, "expected %s at the end", what);
}

static bool check_whole(struct reader *reader, const struct evaluation *operand)
{
    return (!operand->is_stretch && !operand->values.is_pointer && !type_is_float(operand->values.type)) ||
           session_error(reader->stepper, "only whole numbers can be used in arithmetic and subscripts");
}

static bool read_index(struct reader *reader, struct lane_values *index)
{
    struct evaluation operand;
    if (!read_sum(reader, &operand) || !check_whole(reader, &operand))
        return false;
    *index = operand.values;
    FOR_EACH_LANE (lane)
        index->bits[lane] = (uint64_t)value_as_integer(index->bits[lane], index->type);
    return index->known || session_error(reader->stepper, "the subscript has no value yet");
}

/* The bytes between two values of the subscript at a level. */
static int64_t step_bytes(const struct recorded_array *shape, uint32_t level)
{
    uint64_t bytes = shape->element_bytes;
    for (uint32_t inner = level + 1; inner < shape->dimension_count; inner++)
        bytes = MIN(bytes * shape->dimensions[inner], UINT32_MAX);
    return (int64_t)bytes;
}

static bool make_stretch(struct reader *reader, struct evaluation *result, uint64_t first, uint64_t end)
{
    const struct recorded_array *shape = &result->array.shape;
    result->is_stretch = true;
    result->first_byte = (int64_t)first;
    result->end_byte = (int64_t)end;
    return (first < end && end <= shape->bytes) ||
           session_error(reader->stepper, "that is not a part of %s, which has %s", shape->name,
                         counted(shape->bytes / shape->element_bytes, "element").text);
}

/* Lanes whose element lies outside the array have no value. */
static bool gather(struct reader *reader, struct evaluation *result, const struct lane_values *offsets)
{
    const struct recorded_array *shape = &result->array.shape;
    result->values = (struct lane_values){.type = result->array.type};
    FOR_ACTIVE_LANES (lane, offsets->known) {
        if (offsets->bits[lane] >= shape->bytes || shape->bytes - offsets->bits[lane] < shape->element_bytes)
            continue;
        result->values.known |= lane_bits[lane];
        result->values.bits[lane] = arrays_read(&result->array, (int64_t)offsets->bits[lane], lane);
    }
    return result->values.known || make_stretch(reader, result, 0, 0);
}

static unsigned leading_lane(const struct reader *reader, uint32_t known)
{
    uint32_t active = known & session_path(reader->stepper->focus)->mask;
    return lowest_bit(active ? active : known);
}

/* subscripts: { '[' sum ']' } [ '[' sum ':' sum ']' ]. A stretch is that of the first active lane. */
static bool read_subscripts(struct reader *reader, struct evaluation *result, struct lane_values offsets)
{
    const struct recorded_array *shape = &result->array.shape;
    uint32_t level = 0, levels = MAX(shape->dimension_count, 1);
    for (; level < levels && accept(reader, '['); level++) {
        struct lane_values index, end;
        uint64_t step = (uint64_t)step_bytes(shape, level);
        if (!read_index(reader, &index))
            return false;
        bool is_range = accept(reader, ':');
        if ((is_range && !read_index(reader, &end)) || !(accept(reader, ']') || expected(reader, "']'")))
            return false;
        offsets.known &= index.known & (is_range ? end.known : ALL_LANES);
        if (!offsets.known)
            return session_error(reader->stepper, "no lane has all these values");
        unsigned leader = leading_lane(reader, offsets.known);
        if (is_range)
            return make_stretch(reader, result, offsets.bits[leader] + index.bits[leader] * step,
                                offsets.bits[leader] + end.bits[leader] * step);
        FOR_EACH_LANE (lane)
            offsets.bits[lane] += index.bits[lane] * step;
    }
    if (level == levels || (!level && shape->bytes == shape->element_bytes))
        return gather(reader, result, &offsets);
    uint64_t first = offsets.bits[leading_lane(reader, offsets.known)];
    return make_stretch(reader, result, first,
                        level ? first + (uint64_t)step_bytes(shape, level - 1) : shape->bytes);
}

/* A pointer stands for the array that its first active lane points into. */
static bool follow_pointer(struct reader *reader, const char *name, struct evaluation *result)
{
    struct lane_values offsets = result->values;
    uint64_t address = offsets.known ? offsets.bits[leading_lane(reader, offsets.known)] : 0;
    int64_t offset;
    if (!arrays_find_address(reader->stepper, address, &result->array, &offset))
        return session_error(reader->stepper, "%s points into no global or shared array", name);
    FOR_EACH_LANE (lane)
        offsets.bits[lane] += (uint64_t)offset - address;
    result->array.shape.dimension_count = 0;
    return read_subscripts(reader, result, offsets);
}

static bool report_unknown(struct stepper *stepper, const char *name)
{
    struct spelling spelling = {.word = name};
    LIST_FOR_EACH (assignment, &stepper->assignments)
        spelling_consider(&spelling, assignment->name);
    LIST_FOR_EACH (placement, &session_launch(stepper)->shared.placements)
        spelling_consider(&spelling, placement->variable->source_name);
    LIST_FOR_EACH (allocation, &session_launch(stepper)->memory->live)
        spelling_consider(&spelling, (*allocation)->name);
    if (spelling.best && strcmp(spelling.best, name) != 0)
        return session_error(stepper, "nothing here is named '%s'; did you mean '%s'?", name, spelling.best);
    return session_error(
        stepper, "nothing here is named '%s'; 'locals' lists the variables, and 'ptx' shows the registers",
        name);
}

static bool read_name(struct reader *reader, struct evaluation *result)
{
    size_t length = *reader->next == '%';
    while (isalnum((unsigned char)reader->next[length]) ||
           (reader->next[length] && strchr("_.$", reader->next[length])))
        length++;
    if (!length)
        return expected(reader, "a name or a number");
    struct phrase name = phrased("%.*s", (int)length, reader->next);
    reader->next += length;
    bool is_value = variables_find(reader->stepper, name.text, &result->values);
    bool has_subscript = reader->next[strspn(reader->next, " \t")] == '[';
    if (is_value && has_subscript)
        return follow_pointer(reader, name.text, result);
    if ((!is_value || result->values.is_pointer) && arrays_find(reader->stepper, name.text, &result->array))
        return read_subscripts(reader, result, (struct lane_values){.known = reader->stepper->focus->live});
    return is_value || report_unknown(reader->stepper, name.text);
}

/* factor: NUMBER | NAME subscripts | '(' sum ')' */
static bool read_factor(struct reader *reader, struct evaluation *result)
{
    *result = (struct evaluation){.values = {.type = TYPE_S64, .known = reader->stepper->focus->live}};
    if (accept(reader, '('))
        return read_sum(reader, result) && (accept(reader, ')') || expected(reader, "')'"));
    if (!isdigit((unsigned char)reader->next[*reader->next == '-']))
        return read_name(reader, result);
    char *end;
    fill_lanes(result->values.bits, (uint64_t)strtoll(reader->next, &end, 0), true);
    reader->next = end;
    return true;
}

static void combine(struct lane_values *left, char sign, const struct lane_values *right)
{
    left->known &= right->known;
    FOR_EACH_LANE (lane) {
        int64_t a = value_as_integer(left->bits[lane], left->type),
                b = value_as_integer(right->bits[lane], right->type);
        if (sign == '+' || sign == '-')
            left->bits[lane] = sign == '+' ? (uint64_t)a + (uint64_t)b : (uint64_t)a - (uint64_t)b;
        else if (sign == '*')
            left->bits[lane] = (uint64_t)a * (uint64_t)b;
        else if (!b || (a == INT64_MIN && b == -1))
            left->known &= ~lane_bits[lane];
        else
            left->bits[lane] = (uint64_t)(sign == '/' ? a / b : a % b);
    }
    left->type = TYPE_S64;
}

/* operands joined by any of the signs, from left to right */
static bool read_chain(struct reader *reader, const char *signs,
                       bool (*read_operand)(struct reader *, struct evaluation *), struct evaluation *result)
{
    if (!read_operand(reader, result))
        return false;
    for (char sign; (sign = reader->next[strspn(reader->next, " \t")]) && strchr(signs, sign);) {
        struct evaluation right;
        accept(reader, sign);
        if (!check_whole(reader, result) || !read_operand(reader, &right) || !check_whole(reader, &right))
            return false;
        combine(&result->values, sign, &right.values);
    }
    return true;
}

/* product: factor { ('*' | '/' | '%') factor } */
static bool read_product(struct reader *reader, struct evaluation *result)
{
    return read_chain(reader, "*/%", read_factor, result);
}

/* sum: product { ('+' | '-') product } */
static bool read_sum(struct reader *reader, struct evaluation *result)
{
    if (++reader->depth > DEEPEST_NESTING)
        return session_error(reader->stepper, "the expression is nested too deeply");
    bool is_read = read_chain(reader, "+-", read_product, result);
    reader->depth--;
    return is_read;
}

bool expression_evaluate(struct stepper *stepper, const char *text, struct evaluation *result)
{
    struct reader reader = {stepper, text, 0};
    return read_sum(&reader, result) && (accept(&reader, '\0') || expected(&reader, "the end"));
}
