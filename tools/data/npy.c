/* NumPy's .npy files: a magic string, a version, a header that is a Python dictionary, then the elements. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/data/formats.h"

#define MAGIC "\x93NUMPY"

enum { MAGIC_BYTES = 6, VERSION_BYTES = 2, HEADER_ALIGNMENT = 64, LONGEST_HEADER = 1 << 16 };

/* By element class. */
static const char class_codes[] = "iuf";

struct layout {
    const struct element_type *type;
    bool is_big_endian, is_column_major;
    struct shape shape;
    uint64_t count;
    size_t data_offset;
};

/* What follows `'key':` in the dictionary, or "". */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

/* As in `<f4'`. */
static bool parse_type(struct layout *layout, const char *code)
{
    if (!code[0] || !strchr("<>|=", code[0]) || !code[1])
        return false;
    layout->is_big_endian = code[0] == '>';
    const char *class = strchr(class_codes, code[1] == 'b' ? 'u' : code[1]);
    if (class && isdigit((unsigned char)code[2]) && !isalnum((unsigned char)code[3]))
        layout->type = element_type_of((enum element_class)(class - class_codes), (unsigned)code[2] - '0');
    return layout->type;
}

/* As in `(3, 4)`. Python 2 wrote `(3L, 4L)`. */
static bool parse_shape(struct layout *layout, const char *text)
{
    if (*text != '(')
        return false;
    layout->count = 1;
    for (text += 1 + strspn(text + 1, " "); *text != ')'; text += strspn(text, "L, ")) {
        if (!isdigit((unsigned char)*text) || layout->shape.rank == MAX_RANK)
            return false;
        char *end;
        uint64_t size = strtoull(text, &end, 10);
        layout->shape.sizes[layout->shape.rank++] = size;
        if (__builtin_mul_overflow(layout->count, size, &layout->count))
            return false;
        text = end;
    }
    return true;
}

static bool parse_header(const struct reading *reading, struct layout *layout)
{
    const char *bytes = reading->bytes, *path = reading->path;
    if (reading->length < MAGIC_BYTES + VERSION_BYTES + 4 || memcmp(bytes, MAGIC, MAGIC_BYTES) != 0)
        return fail("%s is not a NumPy array file, such as numpy.save writes", path);
    int version = (unsigned char)bytes[MAGIC_BYTES];
    if (version < 1 || version > 3)
        return fail("%s has version %d of the NumPy format; versions 1 to 3 are known", path, version);
    uint32_t header_bytes = 0;
    size_t length_bytes = version == 1 ? 2 : 4, start = MAGIC_BYTES + VERSION_BYTES + length_bytes;
    memcpy(&header_bytes, bytes + MAGIC_BYTES + VERSION_BYTES, length_bytes);
    if (header_bytes > reading->length - start || header_bytes > LONGEST_HEADER)
        return fail("%s: the header is damaged or cut short", path);
    layout->data_offset = start + header_bytes;

    const char *header = lasting_format("%.*s", (int)header_bytes, bytes + start);
    const char *code = value_of(header, "descr"), *order = value_of(header, "fortran_order");
    layout->is_column_major = after_prefix(order, "True");
    if (!(layout->is_column_major || after_prefix(order, "False")) ||
        !parse_shape(layout, value_of(header, "shape")))
        return fail("%s: the header is damaged, or the array has more than %d dimensions", path, MAX_RANK);
    if (!parse_type(layout, code))
        return fail("%s holds %s, not plain integers or floats of up to 64 bits", path,
                    *code == '[' ? "records" : lasting_format("'%.*s'", (int)strcspn(code, "'\""), code));
    return true;
}

/* Where a column-major file has the element that comes at `index` in row-major order. */
static uint64_t column_major_place(const struct shape *shape, uint64_t index)
{
    uint64_t place = 0;
    for (unsigned axis = shape->rank; axis-- > 0;) {
        place = place * shape->sizes[axis] + index % shape->sizes[axis];
        index /= shape->sizes[axis];
    }
    return place;
}

bool npy_read(struct reading *reading)
{
    struct layout layout = {0};
    if (!parse_header(reading, &layout) || !layout.type ||
        !reading_check_shape(reading, &layout.shape, layout.count))
        return false;
    unsigned size = layout.type->bytes;
    if (reading->length - layout.data_offset != layout.count * size)
        return fail("%s: the header promises %" PRIu64 " bytes of data, but %zu follow", reading->path,
                    layout.count * size, reading->length - layout.data_offset);
    for (uint64_t index = 0; index < layout.count; index++) {
        uint64_t place = layout.is_column_major ? column_major_place(&layout.shape, index) : index,
                 element = 0;
        memcpy(&element, reading->bytes + layout.data_offset + place * size, size);
        if (layout.is_big_endian)
            element = __builtin_bswap64(element) >> (64 - 8 * size);
        if (!reading_convert(reading, index, layout.type, &element))
            return false;
    }
    return true;
}

void npy_write(FILE *stream, const void *context)
{
    const struct array *array = context;
    const char *header = lasting_format("{'descr': '%c%c%u', 'fortran_order': False, 'shape': (%s%s), }",
                                        array->type->bytes == 1 ? '|' : '<', class_codes[array->type->class],
                                        array->type->bytes, shape_text(&array->shape, ", "),
                                        array->shape.rank == 1 ? "," : "");
    size_t start = MAGIC_BYTES + VERSION_BYTES + sizeof(uint16_t);
    uint16_t header_bytes =
        (uint16_t)(((start + strlen(header)) / HEADER_ALIGNMENT + 1) * HEADER_ALIGNMENT - start);
    fwrite(MAGIC "\1\0", 1, MAGIC_BYTES + VERSION_BYTES, stream);
    fwrite(&header_bytes, sizeof header_bytes, 1, stream);
    fprintf(stream, "%-*s\n", header_bytes - 1, header);
    fwrite(array->data, 1, array_bytes(array), stream);
}
