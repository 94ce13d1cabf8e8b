/* The host's names for the scalar and vector types of OpenCL C. */
#pragma once

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#define CL_API_ENTRY
#define CL_API_CALL
#define CL_CALLBACK

/* A vector of three has the size of one of four. */
#define SIMT_CL_TYPES(name, element)                            \
    typedef element name;                                       \
    typedef union __attribute__((aligned(2 * sizeof(name)))) {  \
        name s[2];                                              \
        __extension__ struct {                                  \
            name x, y;                                          \
        };                                                      \
        __extension__ struct {                                  \
            name s0, s1;                                        \
        };                                                      \
        __extension__ struct {                                  \
            name lo, hi;                                        \
        };                                                      \
    } name##2;                                                  \
    SIMT_CL_VECTOR(name, 4, 2, s0, s1, s2, s3);                 \
    typedef name##4 name##3;                                    \
    SIMT_CL_VECTOR(name, 8, 4, s0, s1, s2, s3, s4, s5, s6, s7); \
    SIMT_CL_VECTOR(name, 16, 8, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, sA, sB, sC, sD, sE, sF)

#define SIMT_CL_VECTOR(name, length, half, ...)                       \
    typedef union __attribute__((aligned((length) * sizeof(name)))) { \
        name s[length];                                               \
        __extension__ struct {                                        \
            name x, y, z, w;                                          \
        };                                                            \
        __extension__ struct {                                        \
            name __VA_ARGS__;                                         \
        };                                                            \
        __extension__ struct {                                        \
            name##half lo, hi;                                        \
        };                                                            \
    } name##length

SIMT_CL_TYPES(cl_char, int8_t);
SIMT_CL_TYPES(cl_uchar, uint8_t);
SIMT_CL_TYPES(cl_short, int16_t);
SIMT_CL_TYPES(cl_ushort, uint16_t);
SIMT_CL_TYPES(cl_int, int32_t);
SIMT_CL_TYPES(cl_uint, uint32_t);
SIMT_CL_TYPES(cl_long, int64_t);
SIMT_CL_TYPES(cl_ulong, uint64_t);
SIMT_CL_TYPES(cl_half, uint16_t);
SIMT_CL_TYPES(cl_float, float);
SIMT_CL_TYPES(cl_double, double);

#define CL_CHAR_BIT 8
#define CL_CHAR_MAX INT8_MAX
#define CL_CHAR_MIN INT8_MIN
#define CL_SCHAR_MAX INT8_MAX
#define CL_SCHAR_MIN INT8_MIN
#define CL_UCHAR_MAX UINT8_MAX
#define CL_SHRT_MAX INT16_MAX
#define CL_SHRT_MIN INT16_MIN
#define CL_USHRT_MAX UINT16_MAX
#define CL_INT_MAX INT32_MAX
#define CL_INT_MIN INT32_MIN
#define CL_UINT_MAX UINT32_MAX
#define CL_LONG_MAX INT64_MAX
#define CL_LONG_MIN INT64_MIN
#define CL_ULONG_MAX UINT64_MAX
#define CL_FLT_MAX FLT_MAX
#define CL_FLT_MIN FLT_MIN
#define CL_FLT_EPSILON FLT_EPSILON
#define CL_DBL_MAX DBL_MAX
#define CL_DBL_MIN DBL_MIN
#define CL_DBL_EPSILON DBL_EPSILON
#define CL_MAXFLOAT FLT_MAX
#define CL_INFINITY __builtin_inff()
#define CL_NAN __builtin_nanf("")
#define CL_M_PI 3.14159265358979323846
#define CL_M_PI_F 3.14159265358979323846F
#define CL_M_E 2.71828182845904523536
#define CL_M_E_F 2.71828182845904523536F
