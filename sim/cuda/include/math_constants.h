/* CUDA's names for common constants. */
#pragma once

#include <math.h>

#define CUDART_PI M_PI
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PIO2 M_PI_2
#define CUDART_PIO2_F ((float)M_PI_2)
#define CUDART_PIO4 M_PI_4
#define CUDART_PIO4_F ((float)M_PI_4)
#define CUDART_INF ((double)INFINITY)
#define CUDART_INF_F INFINITY
#define CUDART_NAN ((double)NAN)
#define CUDART_NAN_F NAN
