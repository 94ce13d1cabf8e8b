/* The benchmark kernels as plain C loops, the limit for any simulator. Prints the seconds that one loop
 * takes. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ELEMENTS = 1 << 23, REPEATS = 5 };

/* Not static, so that the compiler must do the work. */
float floats[3][ELEMENTS];
uint32_t words[2][ELEMENTS];

static void matrix_product(int width)
{
    for (int row = 0; row < width; row++) {
        for (int column = 0; column < width; column++) {
            float sum = 0;
            for (int k = 0; k < width; k++)
                sum += floats[0][row * width + k] * floats[1][k * width + column];
            floats[2][row * width + column] = sum;
        }
    }
}

static void vector_add(int count)
{
    for (int i = 0; i < count; i++)
        floats[2][i] = floats[0][i] + floats[1][i];
}

static void collatz(int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t steps = 0;
        for (uint32_t x = words[0][i]; x != 1; steps++)
            x = x & 1 ? 3 * x + 1 : x / 2;
        words[1][i] = steps;
    }
}

static void block_sums(int count)
{
    for (int block = 0; block < count / 512; block++) {
        uint32_t sum = 0;
        for (int i = 0; i < 512; i++)
            sum += words[0][block * 512 + i];
        words[1][block] = sum;
    }
}

static void histogram(int count)
{
    for (int i = 0; i < count; i++)
        words[1][words[0][i] % 256]++;
}

static const struct {
    const char *name;
    void (*run)(int size);
} loops[] = {
    {"matrix_product", matrix_product}, {"vector_add", vector_add}, {"collatz", collatz},
    {"block_sums", block_sums},         {"histogram", histogram},
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double shortest_time(void (*run)(int size), int size)
{
    uint32_t state = 1;
    for (int i = 0; i < ELEMENTS; i++) {
        state = state * 1664525 + 1013904223;
        words[0][i] = 1 + (state >> 8) % 9999;
        floats[0][i] = floats[1][i] = (float)(state >> 28) - 8;
    }
    double shortest = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = now();
        run(size);
        double seconds = now() - start;
        shortest = repeat && shortest < seconds ? shortest : seconds;
    }
    return shortest;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 3 && i < sizeof loops / sizeof loops[0]; i++) {
        if (strcmp(argv[1], loops[i].name) == 0) {
            printf("%.9f\n", shortest_time(loops[i].run, (int)strtol(argv[2], NULL, 10)));
            return 0;
        }
    }
    fputs("usage: plain_loops NAME SIZE\n", stderr);
    return 2;
}
