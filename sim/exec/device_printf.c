#include "sim/exec/device_printf.h"

#include "sim/exec/access.h"

enum { MAX_FIELD_WIDTH = 4096, MAX_VECTOR_LENGTH = 16 };

struct printer {
    struct warp *warp;
    const struct op *op;
    unsigned lane;
    uint64_t next_argument; /* each is aligned to its own size */
    int argument_count;
    struct text *output;
};

/* %[flags][width][.precision][vN][size]letter */
struct conversion {
    char flags[8];
    int width, precision;   /* precision -1: none */
    unsigned vector_length; /* OpenCL's; 1 for a scalar */
    unsigned bytes;         /* from the size; 0 without one */
    char letter;
};

bool device_read_string(struct warp *warp, const struct op *op, unsigned lane, uint64_t address,
                        struct text *string)
{
    for (char character;; address++) {
        if (!access_read_generic(warp, op, lane, address, &character, 1))
            return false;
        if (!character || string->length > MAX_PRINTED_AT_ONCE)
            return true;
        text_add_bytes(string, &character, 1);
    }
}

static unsigned pointer_bytes(const struct printer *printer)
{
    return printer->warp->sm->launch->program->image->module->address_bits / 8;
}

static uint64_t take_argument(struct printer *printer, unsigned bytes)
{
    uint64_t value = 0, address = round_up(printer->next_argument, bytes);
    access_read_generic(printer->warp, printer->op, printer->lane, address, &value, bytes);
    printer->next_argument = address + bytes;
    printer->argument_count++;
    return value;
}

static int parse_number(struct printer *printer, const char **at)
{
    long number;
    if (**at == '*') {
        (*at)++;
        number = (int32_t)take_argument(printer, sizeof(int32_t));
    } else {
        size_t digits = strspn(*at, "0123456789");
        number = digits ? strtol(*at, NULL, 10) : 0;
        *at += digits;
    }
    return (int)MAX(MIN(number, MAX_FIELD_WIDTH), -MAX_FIELD_WIDTH);
}

static unsigned parse_size(const struct printer *printer, const char **at)
{
    static const struct {
        const char *spelling;
        unsigned bytes; /* 0: as wide as a pointer */
    } sizes[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"j", 8}, {"L", 8}, {"z", 0}, {"t", 0}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t length = strlen(sizes[i].spelling);
        if (strncmp(*at, sizes[i].spelling, length) == 0) {
            *at += length;
            return sizes[i].bytes ? sizes[i].bytes : pointer_bytes(printer);
        }
    }
    return 0;
}

/* `at` is after the percent sign, and is left at the letter. */
static struct conversion parse_conversion(struct printer *printer, const char **at)
{
    struct conversion conversion = {.precision = -1, .vector_length = 1};
    size_t flag_count = strspn(*at, "-+ #0");
    memcpy(conversion.flags, *at, MIN(flag_count, sizeof conversion.flags - 1));
    *at += flag_count;
    conversion.width = parse_number(printer, at);
    if (**at == '.') {
        (*at)++;
        conversion.precision = parse_number(printer, at);
    }
    if (**at == 'v') {
        (*at)++;
        unsigned length = (unsigned)parse_number(printer, at);
        conversion.vector_length = MIN(length, MAX_VECTOR_LENGTH);
    }
    conversion.bytes = parse_size(printer, at);
    conversion.letter = **at;
    return conversion;
}

/* The host's format is built from checked parts, never from the user's text as it stands. */
static void print_value(struct printer *printer, const struct conversion *conversion, const char *size, ...)
{
    struct text format = {0};
    text_format(&format, "%%%s%s", conversion->flags, conversion->width < 0 ? "-" : "");
    if (conversion->width)
        text_format(&format, "%d", abs(conversion->width));
    if (conversion->precision >= 0)
        text_format(&format, ".%d", conversion->precision);
    text_format(&format, "%s%c", size, conversion->letter);
    va_list value;
    va_start(value, size);
    text_vformat(printer->output, text_string(&format), value);
    va_end(value);
    text_free(&format);
}

static void print_integer(struct printer *printer, const struct conversion *conversion)
{
    unsigned bytes = conversion->bytes ? conversion->bytes : sizeof(int32_t), spare_bits = 64 - 8 * bytes;
    uint64_t top = take_argument(printer, MAX(bytes, sizeof(int32_t))) << spare_bits;
    if (conversion->letter == 'd' || conversion->letter == 'i')
        print_value(printer, conversion, "ll", (long long)top >> spare_bits);
    else
        print_value(printer, conversion, "ll", (unsigned long long)top >> spare_bits);
}

static void print_string(struct printer *printer, const struct conversion *conversion)
{
    uint64_t address = take_argument(printer, pointer_bytes(printer));
    struct text string = {0};
    if (address)
        device_read_string(printer->warp, printer->op, printer->lane, address, &string);
    print_value(printer, conversion, "", address ? text_string(&string) : "(null)");
    text_free(&string);
}

static void print_pointer(struct printer *printer, struct conversion conversion)
{
    uint64_t address = take_argument(printer, pointer_bytes(printer));
    struct text string = {0};
    text_format(&string, address ? "0x%llx" : "(nil)", (unsigned long long)address);
    conversion.letter = 's';
    print_value(printer, &conversion, "", text_string(&string));
    text_free(&string);
}

static void print_element(struct printer *printer, const struct conversion *conversion)
{
    if (strchr("diouxX", conversion->letter)) {
        print_integer(printer, conversion);
    } else if (conversion->letter == 'c') {
        print_value(printer, conversion, "", (int)(uint8_t)take_argument(printer, sizeof(int32_t)));
    } else if (conversion->letter == 's') {
        print_string(printer, conversion);
    } else if (conversion->letter == 'p') {
        print_pointer(printer, *conversion);
    } else {
        uint64_t bits = take_argument(printer, sizeof bits);
        double value;
        memcpy(&value, &bits, sizeof value);
        print_value(printer, conversion, "", value);
    }
}

/* Returns where the format goes on. What is not a conversion is printed as it stands. */
static const char *print_conversion(struct printer *printer, const char *percent)
{
    const char *at = percent + 1;
    struct conversion conversion = parse_conversion(printer, &at);
    if (conversion.letter == '%') {
        text_add(printer->output, "%");
    } else if (conversion.letter && strchr("diouxXcspfFeEgGaA", conversion.letter)) {
        for (unsigned i = 0; i < conversion.vector_length; i++) {
            text_add(printer->output, i ? "," : "");
            print_element(printer, &conversion);
        }
    } else {
        text_add_bytes(printer->output, percent, (size_t)(at - percent));
        return at;
    }
    return at + 1;
}

int device_printf(struct warp *warp, const struct op *op, unsigned lane, uint64_t format, uint64_t arguments,
                  struct text *output)
{
    if (!format)
        return -1;
    struct printer printer = {warp, op, lane, arguments, 0, output};
    struct text text = {0};
    device_read_string(warp, op, lane, format, &text);
    for (const char *at = text_string(&text);
         *at && warp->state != WARP_FAULTED && output->length <= MAX_PRINTED_AT_ONCE;) {
        size_t plain = strcspn(at, "%");
        text_add_bytes(output, at, plain);
        at = at[plain] ? print_conversion(&printer, at + plain) : at + plain;
    }
    text_free(&text);
    return printer.argument_count;
}
