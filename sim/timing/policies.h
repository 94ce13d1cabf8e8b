/* The policies of sim/core/policies.h, by the value of their settings. */
#pragma once

#include "sim/core/policies.h"

extern scheduling_policy *const scheduling_policies[];
extern placement_policy *const placement_policies[];
extern replacement_policy *const replacement_policies[];
