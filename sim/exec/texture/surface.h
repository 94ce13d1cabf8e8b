/* suld and sust. Like global accesses, they go through the SM's store log. */
#pragma once

#include "sim/load/program.h"

op_handler surface_access;
