#include "tools/common/paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *path_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* With its slash, or "". */
static const char *folder_of(const char *path)
{
    return lasting_format("%.*s", (int)(path_last_part(path) - path), path);
}

static bool are_one_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static const char *dot_in(const char *folder)
{
    return lasting_format("%s.", folder);
}

const char *path_beside(const char *file, const char *path)
{
    if (!file || path[0] == '/')
        return path;
    /* Messages read better without "tests/../", which can go unless it leads through a link. */
    const char *folder = folder_of(file);
    while (*folder && after_prefix(path, "../")) {
        const char *parent = folder_of(lasting_format("%.*s", (int)strlen(folder) - 1, folder));
        if (!are_one_file(dot_in(parent), lasting_format("%s..", folder)))
            break;
        folder = parent;
        path += strlen("../");
    }
    return lasting_format("%s%s", folder, path);
}

const char *path_from_home(const char *path)
{
    const char *home = getenv("HOME");
    return home && after_prefix(path, "~/") ? lasting_format("%s%s", home, path + 1) : path;
}

const char *path_join(const char *folder, const char *name)
{
    if (strcmp(folder, ".") == 0)
        return name;
    return lasting_format("%s%s%s", folder, *path_last_part(folder) ? "/" : "", name);
}

bool path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool paths_are_same(const char *a, const char *b)
{
    return are_one_file(a, b) || (strcmp(path_last_part(a), path_last_part(b)) == 0 &&
                                  are_one_file(dot_in(folder_of(a)), dot_in(folder_of(b))));
}
