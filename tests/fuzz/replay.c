/* Stands in for libFuzzer in an ordinary build: runs the target once on each file. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

enum { LARGEST_INPUT_BYTES = 1 << 20 };

int main(int argc, char **argv)
{
    static uint8_t input[LARGEST_INPUT_BYTES];
    for (int i = 1; i < argc; i++) {
        FILE *stream = fopen(argv[i], "rb");
        require(stream, "the input can be read", argv[i]);
        size_t size = fread(input, 1, sizeof input, stream);
        fclose(stream);
        LLVMFuzzerTestOneInput(input, size);
        printf("ran %s\n", argv[i]);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
