/* Paths that one file gives for another. */
#pragma once

#include "tools/common/tool.h"

/* `path` as seen from the folder of `file`. It stays as it is if it is absolute, or if `file` is NULL. */
const char *path_beside(const char *file, const char *path);
/* Replaces a leading ~, which a shell leaves alone in x=f32:4:file=~/data.csv. */
const char *path_from_home(const char *path);
const char *path_join(const char *folder, const char *name);
/* Without its folders. */
const char *path_last_part(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);
/* Whether both lead to one file, or would once it is written. */
bool paths_are_same(const char *a, const char *b);
