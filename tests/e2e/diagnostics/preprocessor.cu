#inlcude <stdio.h>
#define ADD(a, b) a + b
#define BAD(x) #y
#define GLUE(a, b) a##b
#define SIZE 1
#define SIZE 2
int x = ADD(1), y = GLUE(+, /);
#if 1 +
#endif
#else
#error "SIZE is too large"
#ifdef OPEN
