/* Makes a frame ready for the warp that has just got it. */
#pragma once

#include "sim/load/program.h"

/* One for each vector build. */
frame_preparer prepare_frame_portable, prepare_frame_avx2, prepare_frame_avx512;
