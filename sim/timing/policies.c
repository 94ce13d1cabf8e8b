/* Makes tables of the lists of policies. */
#include "sim/timing/policies.h"

extern inline unsigned youngest_group(uint64_t ready, uint64_t last);

#define FUNCTION(name, function) function,

scheduling_policy *const scheduling_policies[] = {SCHEDULING_POLICIES(FUNCTION)};
placement_policy *const placement_policies[] = {PLACEMENT_POLICIES(FUNCTION)};
replacement_policy *const replacement_policies[] = {REPLACEMENT_POLICIES(FUNCTION)};
