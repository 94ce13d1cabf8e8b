#include "tools/common/process.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char **environ;
#else
#include <sys/auxv.h>
#endif

int process_run(struct words command)
{
    char **arguments = lasting_alloc(command.count + 1, sizeof *arguments);
    memcpy(arguments, command.items, command.count * sizeof *arguments);
    pid_t child;
    int status = 0, error = posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ);
    if (error) {
        fail("cannot run '%s': %s", arguments[0], strerror(error));
        return STATUS_BAD_INPUT;
    }
    /* Ctrl-C ends the child, and we live to clean up. */
    void (*handler)(int) = signal(SIGINT, SIG_IGN);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    signal(SIGINT, handler);
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGINT && WTERMSIG(status) != SIGPIPE)
        fail("the program was killed: %s", strsignal(WTERMSIG(status)));
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* Without symbolic links. A chroot or a sandbox may have no /proc. */
static bool find_this_program(char path[PATH_MAX])
{
#ifdef __APPLE__
    char started_as[PATH_MAX];
    uint32_t room = sizeof started_as;
    return _NSGetExecutablePath(started_as, &room) == 0 && realpath(started_as, path);
#else
    return readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ||
           realpath((const char *)getauxval(AT_EXECFN), path); // NOLINT(performance-no-int-to-ptr)
#endif
}

const char *beside_this_program(const char *name)
{
    char path[PATH_MAX] = {0};
    const char *slash = find_this_program(path) ? strrchr(path, '/') : NULL;
    return lasting_format("%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

const char *scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    char *folder = lasting_format("%s/simt-XXXXXX", parent && *parent ? parent : "/tmp");
    if (mkdtemp(folder))
        return folder;
    fail("cannot create '%s': %s", folder, strerror(errno));
    return NULL;
}

void scratch_remove(const char *folder)
{
    DIR *files = opendir(folder);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));)
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder);
}
