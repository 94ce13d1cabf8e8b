/* A GPU's sizes, rules and latencies. */
#pragma once

#include "isa/diag.h"

enum { WARP_SIZE = 32, WORD_BYTES = 4, SECTOR_BYTES = 32, LINE_BYTES = 128 };
#define ALL_LANES UINT32_MAX

enum register_allocation { REGISTERS_BY_BLOCK, REGISTERS_BY_WARP, REGISTERS_BY_FERMI_WARP };
enum divergence_rule { DIVERGENCE_STACK, DIVERGENCE_INDEPENDENT };
enum coalescing_rule { COALESCE_STRICT, COALESCE_SEGMENTS, COALESCE_LINES, COALESCE_SECTORS };
enum banking_rule { BANKS_HALF_WARP, BANKS_FERMI, BANKS_VOLTA };

enum setting_index {
#define NUMBER(key, ...) SETTING_##key,
#define CHOICE(key, ...) SETTING_##key,
#define SERIES(key, ...) SETTING_##key,
#define DECIMAL(key, ...) SETTING_##key,
#include "sim/core/settings.def"
    SETTING_COUNT
};

enum { MAX_SERIES_LENGTH = 12, DECIMAL_ONE = 1000 };

/* Numbers in rising order. */
struct series {
    uint32_t count, values[MAX_SERIES_LENGTH];
};

struct gpu_config {
    char name[64];
#define NUMBER(key, ...) uint32_t key;
#define CHOICE(key, ...) uint32_t key;
#define SERIES(key, ...) struct series key;
#define DECIMAL(key, ...) uint32_t key;
#include "sim/core/settings.def"
    uint8_t origins[SETTING_COUNT]; /* where each value comes from, for config_describe */
};

/* `name` is a preset or the path of a configuration file. */
bool config_load(struct gpu_config *config, const char *name, struct diag *diag);
/* `assignment` is KEY=VALUE. */
bool config_set(struct gpu_config *config, const char *assignment, struct diag *diag);
/* Checks that the settings fit together. Call it after the last config_set. */
bool config_validate(const struct gpu_config *config, struct diag *diag);

struct setting_description {
    const char *key, *unit, *meaning;
    const char *origin; /* "published", "measured", "fitted", "assumed", "chosen", or "set" by the user */
    char value[128];
    bool is_number;
};

/* Returns false when `index` is past the last setting. */
bool config_describe(const struct gpu_config *config, unsigned index,
                     struct setting_description *description);
/* NULL past the last preset. */
const char *config_preset_name(unsigned index);
