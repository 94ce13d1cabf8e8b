/* PGM and PPM images. An element is one sample, as it stands in the file. */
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

/* One blank ends the header, which Windows programs make two. Some programs end the file with a line break,
 * which is accepted unless the extra byte could as well be at the start. NULL if the size is wrong. */
static const char *find_raster(const char *header_end, size_t found, size_t wanted)
{
    if (!isspace((unsigned char)*header_end) || found <= wanted || found > wanted + 2)
        return NULL;
    if (found == wanted + 1)
        return header_end + 1;
    if (after_prefix(header_end, "\r\n"))
        return header_end + 2;
    return header_end[found - 1] == '\n' && !isspace((unsigned char)header_end[1]) ? header_end + 1 : NULL;
}

static bool read_raw_samples(struct reading *reading, const char *cursor, uint64_t white)
{
    size_t size = white > UINT8_MAX ? 2 : 1, wanted = reading->array->count * size;
    size_t found = reading->length - (size_t)(cursor - reading->bytes);
    const unsigned char *bytes = (const unsigned char *)find_raster(cursor, found, wanted);
    if (!bytes)
        return fail("%s: the header promises %zu bytes of pixels, but %zu follow%s", reading->path, wanted,
                    found ? found - 1 : 0,
                    after_prefix(cursor, "\r\n") ? "; it may have been written as text instead of binary"
                                                 : "");
    const struct element_type *type = element_type_of(ELEMENT_UNSIGNED, (unsigned)size);
    for (uint64_t i = 0; i < reading->array->count; i++) {
        uint16_t sample = (uint16_t)(size == 2 ? bytes[2 * i] << 8 | bytes[2 * i + 1] : bytes[i]);
        if (sample > white)
            return fail("%s: sample %" PRIu64 " is %d, but the header says that none is above %" PRIu64,
                        reading->path, i, sample, white);
        if (!reading_convert(reading, i, type, &sample))
            return false;
    }
    return true;
}

static bool read_image(struct reading *reading)
{
    const char *cursor = reading->bytes;
    if (cursor[0] != 'P' || !cursor[1] || !strchr("2356", cursor[1]))
        return fail("%s is not a PGM or PPM image: it does not start with P2, P3, P5 or P6", reading->path);
    bool is_plain = strchr("23", cursor[1]), is_colour = strchr("36", cursor[1]);
    cursor += 2;
    uint64_t width = 0, height = 0, white = 0;
    if (!read_number(&cursor, LARGEST_SIDE, &width) || !read_number(&cursor, LARGEST_SIDE, &height) ||
        !read_number(&cursor, UINT16_MAX, &white) || !white)
        return fail("%s: the header needs a width, a height and a largest value from 1 to 65535",
                    reading->path);
    struct shape shape = {is_colour ? 3 : 2, {height, width, COLOUR_CHANNELS}};
    if (!reading_check_shape(reading, &shape, height * width * (is_colour ? COLOUR_CHANNELS : 1)))
        return false;
    reading->array->shape = shape;
    return is_plain ? read_plain_samples(reading, cursor, white) : read_raw_samples(reading, cursor, white);
}

/* A plain image is text, which an editor or a Windows shell may have saved in any encoding. */
bool netpbm_read(struct reading *reading)
{
    bool is_raw = after_prefix(reading->bytes, "P5") || after_prefix(reading->bytes, "P6");
    char *text = is_raw ? NULL : simt_decode_text(reading->bytes, reading->length);
    if (text && (after_prefix(text, "P2") || after_prefix(text, "P3"))) {
        reading->bytes = text;
        reading->length = strlen(text);
    }
    bool succeeded = read_image(reading);
    free(text);
    return succeeded;
}

bool netpbm_check_shape(const struct array *array, const char *path)
{
    const struct shape *shape = &array->shape;
    bool is_grey = shape->rank == 2, is_colour = shape->rank == 3 && shape->sizes[2] == COLOUR_CHANNELS;
    if (array->count &&
        ((is_grey && !has_extension(path, ".ppm")) || (is_colour && !has_extension(path, ".pgm"))))
        return true;
    return fail("to save '%s' as %s, give its count as HEIGHTxWIDTH%s", array->name, path,
                has_extension(path, ".ppm") ? "x3" : "");
}

static double value_at(const struct array *array, uint64_t index)
{
    return element_load(array->type, array_element(array, index)).real;
}

/* Fractions from 0 to 1 are the other usual way to hold an image, and would round to black. */
static double scale_of(const struct array *array)
{
    bool has_fraction = false;
    for (uint64_t i = 0; i < array->count; i++) {
        double value = value_at(array, i);
        if (!(value >= 0 && round(value * UINT8_MAX) <= UINT8_MAX))
            return 1;
        has_fraction |= value != round(value);
    }
    return has_fraction ? UINT8_MAX : 1;
}

bool netpbm_check_values(const struct array *array, const char *path)
{
    uint64_t fractions = 0;
    for (uint64_t i = 0; i < array->count; i++) {
        double value = value_at(array, i);
        if (!(round(value) >= 0 && round(value) <= UINT16_MAX))
            return fail("cannot save %s: %s[%" PRIu64
                        "] is %g, and an image holds 0 to 65535; clamp it in the "
                        "kernel, or save it as .npy or .csv",
                        path, array->name, i, value);
        fractions += value != round(value);
    }
    if (scale_of(array) != 1)
        warning("%s: the values lie between 0 and 1, so they are multiplied by 255 and rounded", path);
    else if (fractions)
        warning("%s: %" PRIu64 " of the values are rounded to whole numbers", path, fractions);
    return true;
}

/* White is 255, or the brightest sample if that is more. */
void netpbm_write(FILE *stream, const void *context)
{
    const struct array *array = context;
    double white = UINT8_MAX, scale = scale_of(array);
    for (uint64_t i = 0; i < array->count; i++)
        white = fmax(white, round(value_at(array, i)));
    fprintf(stream, "P%c\n%" PRIu64 " %" PRIu64 "\n%.0f\n", array->shape.rank == 3 ? '6' : '5',
            array->shape.sizes[1], array->shape.sizes[0], white);
    for (uint64_t i = 0; i < array->count; i++) {
        int sample = (int)round(value_at(array, i) * scale);
        if (white > UINT8_MAX)
            fputc(sample >> 8, stream);
        fputc(sample & UINT8_MAX, stream);
    }
}
