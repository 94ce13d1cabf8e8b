#include "sim/core/phrase.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct phrase phrased(const char *format, ...)
{
    struct phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

struct phrase grouped(uint64_t value)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, value);
    struct phrase phrase = {{0}};
    char *end = phrase.text;
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return phrase;
}

struct phrase counted(uint64_t count, const char *noun)
{
    struct phrase phrase = grouped(count);
    size_t length = strlen(phrase.text);
    const char *plural = strchr("sh", noun[strlen(noun) - 1]) ? "es" : "s";
    snprintf(phrase.text + length, sizeof phrase.text - length, " %s%s", noun, count == 1 ? "" : plural);
    return phrase;
}

unsigned percent_of(double share)
{
    return share >= 1 ? 100 : (unsigned)fmin(99, round(100 * share));
}
