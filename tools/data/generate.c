/* Values are made a batch at a time in a wide type, then converted, so that each loop is short and plain
 * enough to vectorise. */
#include "tools/data/generate.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { BATCH = 512, COPY_BYTES = 1 << 14, UNIFORM_BITS = 24, SMALL_RANGE = 1 << 20 };

struct rule {
    enum { RULE_IOTA, RULE_RANDINT, RULE_UNIFORM } kind;
    uint64_t state;          /* of SplitMix64, for element 0 */
    uint64_t low, range;     /* of randint; a range of 0 stands for 2^64 */
    double real_low, spread; /* of uniform */
    bool is_narrow;          /* all whole numbers fit 32 bits, from which vectors can convert */
};

#define INLINE static inline __attribute__((always_inline))

INLINE uint64_t split_mix(uint64_t state)
{
    uint64_t z = state + 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

/* Below 2^52, adding 2^52 to a double rounds it, and leaves the whole number in the low bits. */
INLINE double exact_double(uint64_t whole)
{
    union {
        uint64_t bits;
        double real;
    } value = {whole | UINT64_C(0x433) << 52};
    return value.real - 0x1p52;
}

/* Folds each hash into few enough bits for a double, in which vectors can divide. */
INLINE void reduce_by_small(const struct rule *rule, int64_t *values)
{
    int32_t range = (int32_t)rule->range;
    uint32_t high_weight = (uint32_t)((UINT64_C(1) << 32) % rule->range);
    double reciprocal = 1.0 / range;
    uint64_t low = rule->low;
    for (size_t i = 0; i < BATCH; i++) {
        uint64_t hash = (uint64_t)values[i];
        double folded = exact_double((hash >> 32) * high_weight + (uint32_t)hash);
        int32_t rest = (int32_t)(folded - (folded * reciprocal + 0x1p52 - 0x1p52) * range);
        values[i] = (int64_t)(low + (uint32_t)(rest < 0 ? rest + range : rest));
    }
}

INLINE void make_randint(const struct rule *rule, uint64_t first, int64_t *values)
{
    uint64_t range = rule->range, low = rule->low, state = rule->state + first;
    for (size_t i = 0; i < BATCH; i++)
        values[i] = (int64_t)split_mix(state + i);
    if ((range & (range - 1)) == 0)
        for (size_t i = 0; i < BATCH; i++)
            values[i] = (int64_t)(low + ((uint64_t)values[i] & (range - 1)));
    else if (range < SMALL_RANGE)
        reduce_by_small(rule, values);
    else
        for (size_t i = 0; i < BATCH; i++)
            values[i] = (int64_t)(low + (uint64_t)values[i] % range);
}

INLINE void make_uniform(const struct rule *rule, uint64_t first, double *values)
{
    double low = rule->real_low, spread = rule->spread;
    uint64_t state = rule->state + first;
    for (size_t i = 0; i < BATCH; i++)
        values[i] = low + spread * ((int32_t)(split_mix(state + i) >> (64 - UNIFORM_BITS)) * 0x1p-24);
}

#define CONVERT(type, expression)      \
    for (size_t i = 0; i < count; i++) \
    ((type *)elements)[i] = (type)(expression)

INLINE void store_wholes(const struct element_type *type, bool is_narrow, const int64_t *values, size_t count,
                         void *elements)
{
    bool is_float = type->class == ELEMENT_FLOAT;
    if (type->bytes == 1)
        CONVERT(uint8_t, values[i]);
    else if (type->bytes == 2 && is_float)
        CONVERT(uint16_t, half_from_double((double)values[i]));
    else if (type->bytes == 2)
        CONVERT(uint16_t, values[i]);
    else if (type->bytes == 4 && is_float && is_narrow)
        CONVERT(float, (int32_t)values[i]);
    else if (type->bytes == 4 && is_float)
        CONVERT(float, values[i]);
    else if (type->bytes == 4)
        CONVERT(uint32_t, values[i]);
    else if (is_float)
        CONVERT(double, values[i]);
    else
        CONVERT(uint64_t, values[i]);
}

INLINE void store_reals(const struct element_type *type, const double *values, size_t count, void *elements)
{
    if (type->bytes == 2)
        CONVERT(uint16_t, half_from_double(values[i]));
    else if (type->bytes == 4)
        CONVERT(float, values[i]);
    else
        CONVERT(double, values[i]);
}

INLINE void apply_rule(const struct array *array, const struct rule *rule)
{
    int64_t wholes[BATCH];
    double reals[BATCH];
    for (uint64_t first = 0; first < array->count; first += BATCH) {
        size_t count = array->count - first < BATCH ? array->count - first : BATCH;
        if (rule->kind == RULE_IOTA) {
            for (size_t i = 0; i < BATCH; i++)
                wholes[i] = (int64_t)(first + i);
        } else if (rule->kind == RULE_RANDINT) {
            make_randint(rule, first, wholes);
        } else {
            make_uniform(rule, first, reals);
            if (array->type->class == ELEMENT_FLOAT) {
                store_reals(array->type, reals, count, array_element(array, first));
                continue;
            }
            for (size_t i = 0; i < BATCH; i++)
                wholes[i] = (int64_t)(wide_int)reals[i];
        }
        store_wholes(array->type, rule->is_narrow, wholes, count, array_element(array, first));
    }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void apply_avx2(const struct array *array, const struct rule *rule)
{
    apply_rule(array, rule);
}

/* These extensions multiply and convert 64-bit integers. */
__attribute__((target("avx512dq,avx512vl"))) static void apply_avx512(const struct array *array,
                                                                      const struct rule *rule)
{
    apply_rule(array, rule);
}
#endif

static void generate(const struct array *array, const struct rule *rule)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        bool has_avx512 = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        (has_avx512 ? apply_avx512 : apply_avx2)(array, rule);
        return;
    }
#endif
    apply_rule(array, rule);
}

void generate_iota(const struct array *array)
{
    generate(array, &(struct rule){RULE_IOTA, .is_narrow = array->count <= INT32_MAX});
}

bool generate_list(const struct array *array, struct words values, const char *context)
{
    if (values.count > array->count && values.count > 1)
        return fail("%s: the list has %zu values, but the buffer holds only %" PRIu64, context, values.count,
                    array->count);
    size_t pattern_bytes = values.count * array->type->bytes, total = array_bytes(array);
    char *pattern = lasting_alloc(pattern_bytes + 1, 1);
    for (size_t i = 0; i < values.count; i++)
        if (!element_parse(array->type, values.items[i], pattern + i * array->type->bytes, context))
            return false;
    bool is_zero = memcmp(pattern, pattern + 1, pattern_bytes) == 0;
    if (is_zero || !total)
        return true;
    /* Copies double until they fill the host's cache, and are always whole patterns. */
    memcpy(array->data, pattern, pattern_bytes);
    for (size_t done = pattern_bytes, step = pattern_bytes; done < total;) {
        memcpy(array->data + done, array->data, step < total - done ? step : total - done);
        done += step;
        step = step < COPY_BYTES ? done : step;
    }
    return true;
}

static bool parse_range(struct words fields, struct number range[2], uint64_t *seed, const char *context)
{
    if (fields.count < 2 || fields.count > 3)
        return fail("%s: expected LO,HI or LO,HI,SEED", context);
    for (size_t i = 0; i < 2; i++)
        if (!number_parse(fields.items[i], &range[i]) || !isfinite(range[i].real))
            return fail("%s: '%s' is not a finite number", context, fields.items[i]);
    return fields.count < 3 || element_parse(element_type_named("u64"), fields.items[2], seed, context);
}

static bool check_fit(const struct element_type *type, struct number least, struct number most,
                      const char *context)
{
    uint64_t element;
    if (element_store(type, least, &element) == FIT_OUT_OF_RANGE ||
        element_store(type, most, &element) == FIT_OUT_OF_RANGE)
        return fail("%s: the range %s", context, element_misfit(type, FIT_OUT_OF_RANGE));
    return true;
}

bool generate_randint(const struct array *array, struct words fields, uint64_t seed, const char *context)
{
    struct number range[2] = {0};
    if (!parse_range(fields, range, &seed, context))
        return false;
    if (!range[0].is_whole || !range[1].is_whole)
        return fail("%s: randint takes whole numbers of up to 64 bits; uniform takes any", context);
    if (range[0].whole >= range[1].whole)
        return fail("%s: the range is empty: LO must be less than HI, which is left out", context);
    struct number most = number_from_whole(range[1].whole - 1);
    if (!check_fit(array->type, range[0], most, context))
        return false;
    if (array->type->class == ELEMENT_FLOAT && !check_fit(element_type_named("i64"), range[0], most, context))
        return false;
    struct rule rule = {RULE_RANDINT, seed << 32, .low = (uint64_t)range[0].whole,
                        .range = (uint64_t)(range[1].whole - range[0].whole),
                        .is_narrow = range[0].whole >= INT32_MIN && most.whole <= INT32_MAX};
    generate(array, &rule);
    return true;
}

bool generate_uniform(const struct array *array, struct words fields, uint64_t seed, const char *context)
{
    struct number range[2] = {0};
    if (!parse_range(fields, range, &seed, context))
        return false;
    struct rule rule = {RULE_UNIFORM, seed << 32, .real_low = range[0].real,
                        .spread = range[1].real - range[0].real};
    if (rule.spread < 0 || isinf(rule.spread))
        return fail("%s: LO must not be more than HI, and their difference must be finite", context);
    double least = rule.real_low, most = rule.real_low + rule.spread * (1 - 0x1p-24);
    if (array->type->class != ELEMENT_FLOAT) {
        least = trunc(least);
        most = trunc(most);
    }
    if (!check_fit(array->type, number_from_real(least), number_from_real(most), context))
        return false;
    generate(array, &rule);
    return true;
}
