#include "isa/types.h"

const struct type_info type_infos[TYPE_COUNT] = {
#define X(id, spelling, bits, class) {spelling, bits, class},
    PTX_TYPES(X)
#undef X
};

const char *const space_names[SPACE_COUNT] = {"generic", "global", "shared", "local", "const", "param"};
