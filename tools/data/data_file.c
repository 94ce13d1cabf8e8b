#include "tools/data/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A file beyond this cannot have the right count, and might have no end. */
enum { MOST_BYTES_PER_VALUE = 64, MOST_OTHER_BYTES = 64 << 20 };

static void raw_write(FILE *stream, const void *context)
{
    const struct array *array = context;
    fwrite(array->data, 1, array_bytes(array), stream);
}

struct format {
    const char *extension;
    bool (*read)(struct reading *reading); /* NULL for raw bytes */
    file_writer *write;
    bool (*check_shape)(const struct array *array, const char *path);  /* optional */
    bool (*check_values)(const struct array *array, const char *path); /* optional */
};

static const struct format formats[] = {
    {".bin", .write = raw_write},
    {".npy", npy_read, .write = npy_write},
    {".csv", table_read, .write = table_write},
    {".txt", table_read, .write = table_write},
    {".tsv", table_read, .write = table_write_with_tabs},
    {".pnm", netpbm_read, netpbm_write, netpbm_check_shape, netpbm_check_values},
    {".pgm", netpbm_read, netpbm_write, netpbm_check_shape, netpbm_check_values},
    {".ppm", netpbm_read, netpbm_write, netpbm_check_shape, netpbm_check_values},
};

/* What people try, and what to do instead. */
static const char *advice_for(const char *path)
{
    static const struct {
        const char *extensions, *advice;
    } others[] = {
        {".png .jpg .jpeg .bmp .gif .tif .tiff", "; an image editor converts to and from .pgm and .ppm"},
        {".xlsx .xls .ods .numbers", "; a spreadsheet can be saved as CSV"},
        {".npz", "; numpy.save writes one array, where numpy.savez writes several"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        struct words extensions = words_split(others[i].extensions, ' ');
        for (size_t k = 0; k < extensions.count; k++)
            if (has_extension(path, extensions.items[k]))
                return others[i].advice;
    }
    return "";
}

static const struct format *format_of(const char *path)
{
    struct words extensions = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (has_extension(path, formats[i].extension))
            return &formats[i];
        words_add(&extensions, formats[i].extension);
    }
    fail("cannot tell the format of '%s': its name must end in one of %s%s", path,
         words_join(extensions, " "), advice_for(path));
    return NULL;
}

const char *reading_store(struct reading *reading, uint64_t index, struct number number, bool is_integer)
{
    const struct array *array = reading->array;
    enum fit fit = element_store(array->type, number, array_element(array, index));
    reading->vanished += fit == FIT_VANISHES;
    if (is_integer && fit == FITS && array->type->class == ELEMENT_FLOAT)
        reading->changed_integers +=
            element_load(array->type, array_element(array, index)).whole != number.whole;
    return fit == FITS || fit == FIT_VANISHES ? NULL : element_misfit(array->type, fit);
}

bool reading_convert(struct reading *reading, uint64_t index, const struct element_type *type,
                     const void *element)
{
    if (type == reading->array->type) {
        memcpy(array_element(reading->array, index), element, type->bytes);
        return true;
    }
    const char *problem =
        reading_store(reading, index, element_load(type, element), type->class != ELEMENT_FLOAT);
    if (!problem)
        return true;
    char text[ELEMENT_TEXT_BYTES];
    element_format(type, element, text);
    return fail("%s: element %" PRIu64 ", %s, %s", reading->path, index, text, problem);
}

/* Whether `coarse` is `fine` with some neighbouring dimensions joined, as 4x6 and 12x2 are of 4x3x2. */
static bool is_joined_from(const struct shape *coarse, const struct shape *fine)
{
    uint64_t coarse_count = 1, fine_count = 1;
    for (unsigned i = 0, k = 0; i < coarse->rank; i++) {
        coarse_count *= coarse->sizes[i];
        while (fine_count < coarse_count && k < fine->rank)
            fine_count *= fine->sizes[k++];
        if (fine_count != coarse_count)
            return false;
    }
    return true;
}

static bool shapes_agree(const struct shape *a, const struct shape *b)
{
    if (a->rank == b->rank)
        return memcmp(a->sizes, b->sizes, a->rank * sizeof *a->sizes) == 0;
    return is_joined_from(a, b) || is_joined_from(b, a);
}

bool reading_check_shape(const struct reading *reading, const struct shape *shape, uint64_t count)
{
    const struct array *array = reading->array;
    if (count != array->count)
        return fail("%s has %" PRIu64 " values%s, but '%s' has %" PRIu64, reading->path, count,
                    shape->rank > 1 ? lasting_format(" (%s)", shape_text(shape, "x")) : "", array->name,
                    array->count);
    if (count && !shapes_agree(shape, &array->shape))
        return fail("%s is %s, but '%s' is %s; rows come first", reading->path, shape_text(shape, "x"),
                    array->name, shape_text(&array->shape, "x"));
    return true;
}

/* Straight into the array, so that a large file is never held twice. */
static bool raw_read(const struct array *array, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return fail("cannot read '%s': %s", path, strerror(errno));
    uint64_t wanted = array_bytes(array), length = fread(array->data, 1, wanted, stream);
    bool is_longer = fgetc(stream) != EOF;
    int error = ferror(stream) ? errno : 0;
    if (is_longer && fseeko(stream, 0, SEEK_END) == 0)
        length = (uint64_t)ftello(stream);
    fclose(stream);
    if (error)
        return fail("cannot read '%s': %s", path, strerror(error));
    if (length == wanted && !is_longer)
        return true;
    return fail("%s has %s bytes, but '%s' has %" PRIu64 " values of %s, which are %" PRIu64 " bytes", path,
                is_longer && length <= wanted ? "more" : lasting_format("%" PRIu64, length), array->name,
                array->count, array->type->name, wanted);
}

bool data_file_read(struct array *array, const char *path, enum decimal_mark decimal)
{
    const struct format *format = format_of(path);
    if (!format)
        return false;
    if (!format->read)
        return raw_read(array, path);
    struct reading reading = {array, path, .decimal = decimal};
    char *bytes = read_file(path, MOST_OTHER_BYTES + MOST_BYTES_PER_VALUE * array->count, &reading.length);
    reading.bytes = bytes;
    bool succeeded = bytes && format->read(&reading);
    free(bytes);
    if (succeeded && reading.vanished)
        warning("%s: %" PRIu64 " of the values are too small for %s, and became 0", path, reading.vanished,
                array->type->name);
    if (succeeded && reading.changed_integers)
        warning("%s: %" PRIu64 " of the integers have more digits than %s holds, and were rounded", path,
                reading.changed_integers, array->type->name);
    return succeeded;
}

bool data_file_check(const struct array *array, const char *path)
{
    const struct format *format = format_of(path);
    return format && (!format->check_shape || format->check_shape(array, path));
}

bool data_file_write(const struct array *array, const char *path)
{
    const struct format *format = format_of(path);
    return format && (!format->check_values || format->check_values(array, path)) &&
           write_file(path, format->write, array);
}
