/* Atomic operations that are ordered within a block, or with the host. */
#include <cuda/atomics.h>

__SIMT_ATOMICS(_block, "atom.cta")
__SIMT_ATOMICS(_system, "atom.sys")
