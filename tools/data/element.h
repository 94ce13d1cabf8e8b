/* The types of a buffer's elements, and numbers on their way between text and those types. */
#pragma once

#include "tools/common/tool.h"

/* Holds every i64 and every u64. */
typedef __int128 wide_int;

enum element_class { ELEMENT_SIGNED, ELEMENT_UNSIGNED, ELEMENT_FLOAT };

struct element_type {
    const char *name;
    enum element_class class;
    unsigned bytes;
};

#define ELEMENT_TYPE_NAMES "i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64"

/* Both return NULL if there is no such type. */
const struct element_type *element_type_named(const char *name);
const struct element_type *element_type_of(enum element_class class, unsigned bytes);

struct number {
    double real;
    bool is_whole; /* and known exactly */
    wide_int whole;
};

struct number number_from_whole(wide_int whole);
struct number number_from_real(double real);
/* Reads all of `text`: decimal, hexadecimal, `inf` or `nan`; also 2.5f, as C writes it. */
bool number_parse(const char *text, struct number *number);

enum fit { FITS, FIT_VANISHES /* rounds to zero */, FIT_NOT_WHOLE, FIT_OUT_OF_RANGE };

/* Stores the number if it fits or vanishes. */
enum fit element_store(const struct element_type *type, struct number number, void *element);
/* Ends a sentence that starts with the value, as in "does not fit u8 (0 to 255)". */
const char *element_misfit(const struct element_type *type, enum fit fit);
/* Parses and stores, or fails with a message that starts with `context`. */
bool element_parse(const struct element_type *type, const char *text, void *element, const char *context);
struct number element_load(const struct element_type *type, const void *element);

enum { ELEMENT_TEXT_BYTES = 32 };

/* The shortest text that reads back as the same value. Returns its length. */
int element_format(const struct element_type *type, const void *element, char text[ELEMENT_TEXT_BYTES]);

/* Rounds to nearest even. */
uint16_t half_from_double(double value);
