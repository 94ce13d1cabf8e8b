/* PGM and PPM images. An element is one sample, as it stands in the file: nothing is scaled. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/data/formats.h"

enum { COLOUR_CHANNELS = 3, LARGEST_SIDE = 1 << 24 };

static const char *skip_blanks(const char *text)
{
    while (isspace((unsigned char)*text) || *text == '#')
        text += *text == '#' ? strcspn(text, "\r\n") : 1;
    return text;
}

static bool read_number(const char **cursor, uint64_t most, uint64_t *number)
{
    const char *start = skip_blanks(*cursor);
    char *end;
    *number = strtoull(start, &end, 10);
    *cursor = end;
    return isdigit((unsigned char)*start) && *number <= most;
}

static bool read_plain_samples(struct reading *reading, const char *cursor, uint64_t white)
{
    for (uint64_t i = 0, sample; i < reading->array->count; i++) {
        if (!read_number(&cursor, white, &sample))
            return fail("%s: sample %" PRIu64 " is missing, or not a number from 0 to %" PRIu64,
                        reading->path, i, white);
        if (!reading_convert(reading, i, element_type_of(ELEMENT_UNSIGNED, sizeof sample), &sample))
            return false;
    }
    return skip_blanks(cursor) == reading->bytes + reading->length ||
           fail("%s has more samples than its header says", reading->path);
}

static bool read_raw_samples(struct reading *reading, const char *cursor, uint64_t white)
{
    size_t size = white > UINT8_MAX ? 2 : 1, wanted = reading->array->count * size;
    size_t found = reading->length - (size_t)(cursor - reading->bytes);
    /* One blank ends the header, which Windows programs make two. */
    size_t blanks = found == wanted + 2 && after_prefix(cursor, "\r\n") ? 2 : 1;
    if (!isspace((unsigned char)*cursor) || found != blanks + wanted)
        return fail("%s: the header promises %zu bytes of pixels, but %zu follow", reading->path, wanted,
                    found ? found - 1 : 0);
    const unsigned char *bytes = (const unsigned char *)cursor + blanks;
    const struct element_type *type = element_type_of(ELEMENT_UNSIGNED, (unsigned)size);
    for (uint64_t i = 0; i < reading->array->count; i++) {
        uint16_t sample = (uint16_t)(size == 2 ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i]);
        if (!reading_convert(reading, i, type, &sample))
            return false;
    }
    return true;
}

bool netpbm_read(struct reading *reading)
{
    const char *cursor = reading->bytes;
    if (cursor[0] != 'P' || !cursor[1] || !strchr("2356", cursor[1]))
        return fail("%s is not a PGM or PPM image: it does not start with P2, P3, P5 or P6", reading->path);
    bool is_plain = strchr("23", cursor[1]), is_colour = strchr("36", cursor[1]);
    cursor += 2;
    uint64_t width = 0, height = 0, white = 0;
    if (!read_number(&cursor, LARGEST_SIDE, &width) || !read_number(&cursor, LARGEST_SIDE, &height) ||
        !read_number(&cursor, UINT16_MAX, &white))
        return fail("%s: the header needs a width, a height and a largest value of up to 65535",
                    reading->path);
    struct shape shape = {is_colour ? 3 : 2, {height, width, COLOUR_CHANNELS}};
    if (!reading_check_shape(reading, &shape, height * width * (is_colour ? COLOUR_CHANNELS : 1)))
        return false;
    reading->array->shape = shape;
    return is_plain ? read_plain_samples(reading, cursor, white) : read_raw_samples(reading, cursor, white);
}

bool netpbm_check_shape(const struct array *array, const char *path)
{
    const struct shape *shape = &array->shape;
    bool is_colour = has_extension(path, ".ppm");
    if (array->count &&
        (is_colour ? shape->rank == 3 && shape->sizes[2] == COLOUR_CHANNELS : shape->rank == 2))
        return true;
    return fail("to save '%s' as %s, give its count as HEIGHTxWIDTH%s", array->name, path,
                is_colour ? "x3" : "");
}

static double sample_at(const struct array *array, uint64_t index)
{
    return element_load(array->type, array_element(array, index)).real;
}

bool netpbm_check_values(const struct array *array, const char *path)
{
    uint64_t fractions = 0;
    for (uint64_t i = 0; i < array->count; i++) {
        double sample = sample_at(array, i);
        if (!(round(sample) >= 0 && round(sample) <= UINT16_MAX))
            return fail("cannot save %s: %s[%" PRIu64 "] is %g, and an image holds 0 to 65535", path,
                        array->name, i, sample);
        fractions += sample != round(sample);
    }
    if (fractions)
        warning("%s: %" PRIu64 " of the values are rounded to whole numbers", path, fractions);
    return true;
}

/* White is 255, or the brightest sample if that is more. */
void netpbm_write(FILE *stream, const void *context)
{
    const struct array *array = context;
    double white = UINT8_MAX;
    for (uint64_t i = 0; i < array->count; i++)
        white = fmax(white, round(sample_at(array, i)));
    fprintf(stream, "P%c\n%" PRIu64 " %" PRIu64 "\n%.0f\n", array->shape.rank == 3 ? '6' : '5',
            array->shape.sizes[1], array->shape.sizes[0], white);
    for (uint64_t i = 0; i < array->count; i++) {
        int sample = (int)round(sample_at(array, i));
        if (white > UINT8_MAX)
            fputc(sample >> 8, stream);
        fputc(sample & UINT8_MAX, stream);
    }
}
