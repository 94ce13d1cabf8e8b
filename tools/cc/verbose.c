#include "tools/cc/verbose.h"

#include <stdio.h>
#include <string.h>

void verbose_print_version(void)
{
    printf("simt-cc %s, in place of nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release 12.0, V12.0.0\n",
           simt_version());
}

static const char *quoted_for_shell(const char *word)
{
    if (*word && !strpbrk(word, " \t\n\"'\\$&|;<>()*?[]{}#~`!"))
        return word;
    return lasting_format("'%s'", words_join(words_split(word, '\''), "'\\''"));
}

void verbose_print_toolkit(const char *folder)
{
    fprintf(stderr, "#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n", folder, folder);
    fprintf(stderr, "#$ INCLUDES=%s\n", quoted_for_shell(lasting_format("-I%s/include", folder)));
    fprintf(stderr, "#$ LIBRARIES=%s\n", quoted_for_shell(lasting_format("-L%s/lib64", folder)));
    fputs("#$ : device code is compiled within simt-cc, for -arch compute_90\n", stderr);
}

void verbose_print_command(struct words command)
{
    fputs("#$", stderr);
    for (size_t i = 0; i < command.count; i++)
        fprintf(stderr, " %s", quoted_for_shell(command.items[i]));
    fputc('\n', stderr);
}
