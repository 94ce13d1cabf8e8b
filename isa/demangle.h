/* C++ names from their Itanium mangling. Results live in the arena. */
#pragma once

#include "isa/list.h"

/* The name as the source has it, without parameters: `reduce<float, 256>`, `geometry::length`. A variable
 * that is local to a function, such as a __shared__ array or clang's `kernel_$_name`, is just its own name,
 * and anonymous namespaces are left out. Returns `name` itself if it is not mangled or not understood. */
const char *demangle_name(struct arena *arena, const char *name);

struct demangled_parameters {
    bool is_known;            /* false for a C name, or one that is not understood */
    LIST(const char *) types; /* as in `float const*` and `unsigned int` */
};

struct demangled_parameters demangle_parameters(struct arena *arena, const char *name);
