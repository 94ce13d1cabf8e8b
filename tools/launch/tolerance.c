#include "tools/launch/tolerance.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* tolerance: amount ('or' amount)*        amount: NUMBER ['%' | 'ulp' | 'ulps'] */
bool tolerance_parse(struct tolerance *tolerance, const char *text, const char *context)
{
    *tolerance = (struct tolerance){0};
    for (const char *rest = text, *next; rest; rest = after_prefix(rest, "or ")) {
        char *end;
        double amount = strtod(rest, &end), *part = &tolerance->absolute;
        if (end == rest || !isfinite(amount) || amount < 0)
            break;
        rest = skip_spaces(end);
        if ((next = after_prefix(rest, "%")))
            part = &tolerance->percent;
        else if ((next = after_prefix(rest, "ulps")) || (next = after_prefix(rest, "ulp")))
            part = &tolerance->ulps;
        *part = fmax(*part, amount);
        rest = skip_spaces(next ? next : rest);
        if (!*rest)
            return true;
    }
    return fail("%s: 'within' takes an amount such as 0.001, 2%% or 4 ulp, or several with 'or', not '%s'",
                context, skip_spaces(text));
}

/* The place of a floating-point value among all those of its type, counted from zero. */
static wide_int rank_of(const struct element_type *type, const void *element)
{
    uint64_t bits = 0, sign = UINT64_C(1) << (8 * type->bytes - 1);
    memcpy(&bits, element, type->bytes);
    return bits & sign ? -(wide_int)(bits - sign) : (wide_int)bits;
}

bool tolerance_admits(struct tolerance tolerance, const struct element_type *type, const void *expected,
                      const void *found)
{
    struct number a = element_load(type, expected), b = element_load(type, found);
    if (!isfinite(a.real) || !isfinite(b.real))
        return a.real == b.real || (isnan(a.real) && isnan(b.real));
    bool is_float = type->class == ELEMENT_FLOAT;
    double steps =
        fabs((double)(is_float ? rank_of(type, expected) - rank_of(type, found) : a.whole - b.whole));
    double distance = is_float ? fabs(a.real - b.real) : steps;
    return steps <= tolerance.ulps || distance <= tolerance.absolute ||
           distance <= fabs(a.real) * tolerance.percent / 100;
}
