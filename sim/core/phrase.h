/* Numbers as people read them. */
#pragma once

#include "isa/util.h"

/* Returned by value, so that several can be arguments of one call. */
struct phrase {
    char text[96];
};

/* Cuts what does not fit. */
struct phrase phrased(const char *format, ...) PRINTF_LIKE(1);
/* 1234567 as "1,234,567". */
struct phrase grouped(uint64_t value);
/* "1 warp", "2 warps". */
struct phrase counted(uint64_t count, const char *noun);
/* Rounded, but 100 only if nothing at all is missing. */
unsigned percent_of(double share);

static inline double ratio(uint64_t part, uint64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}
