/* Integers of given widths. */
#define __SIMT_INTEGER(name, type) \
    typedef signed type name; \
    typedef unsigned type u##name; \
    namespace std { using ::name; using ::u##name; }

/* From the headers that nvcc includes unasked. */
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
typedef float float_t;
typedef double double_t;
typedef long off_t;
typedef unsigned char u_int8_t, u_char;
typedef unsigned short u_int16_t, u_short;
typedef unsigned int u_int32_t, u_int;
typedef unsigned long u_int64_t, u_long;

__SIMT_INTEGER(int8_t, char)
__SIMT_INTEGER(int_least8_t, char)
__SIMT_INTEGER(int_fast8_t, char)
__SIMT_INTEGER(int16_t, short)
__SIMT_INTEGER(int_least16_t, short)
__SIMT_INTEGER(int_fast16_t, long)
__SIMT_INTEGER(int32_t, int)
__SIMT_INTEGER(int_least32_t, int)
__SIMT_INTEGER(int_fast32_t, long)
__SIMT_INTEGER(int64_t, long)
__SIMT_INTEGER(int_least64_t, long)
__SIMT_INTEGER(int_fast64_t, long)
__SIMT_INTEGER(intptr_t, long)
__SIMT_INTEGER(intmax_t, long)
typedef long ssize_t;

#define INT8_MAX 127
#define INT8_MIN (-INT8_MAX - 1)
#define UINT8_MAX 255
#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_MAX 32767
#define INT16_MIN (-INT16_MAX - 1)
#define UINT16_MAX 65535
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295u
#define INT32_C(n) n
#define UINT32_C(n) n##u
#define INT64_MAX 9223372036854775807l
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ul
#define INT64_C(n) n##l
#define UINT64_C(n) n##ul
#define SIZE_MAX UINT64_MAX

/* What <inttypes.h> has for printf. */
#define PRId8 "d"
#define PRIi8 "i"
#define PRIu8 "u"
#define PRIx8 "x"
#define PRIX8 "X"
#define PRId16 "d"
#define PRIi16 "i"
#define PRIu16 "u"
#define PRIx16 "x"
#define PRIX16 "X"
#define PRId32 "d"
#define PRIi32 "i"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRIX32 "X"
#define PRId64 "ld"
#define PRIi64 "li"
#define PRIu64 "lu"
#define PRIx64 "lx"
#define PRIX64 "lX"
#define PRIdPTR "ld"
#define PRIiPTR "li"
#define PRIuPTR "lu"
#define PRIxPTR "lx"
#define PRIXPTR "lX"
