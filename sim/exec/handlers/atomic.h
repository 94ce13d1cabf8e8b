/* The handler of an atom or red. */
#pragma once

#include "sim/exec/lanes.h"

op_handler *IN_BUILD(atomic_handler)(const struct op *op);
