#include "tools/common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* Pipes have no size, so the buffer grows. Returns NULL with errno set. */
static char *read_stream(FILE *stream, size_t limit, size_t *length)
{
    char *contents = NULL;
    *length = 0;
    for (size_t capacity = 1 << 16;; capacity = capacity > limit / 2 ? limit + 1 : 2 * capacity) {
        char *larger = realloc(contents, capacity + 1);
        if (!larger)
            break;
        contents = larger;
        *length += fread(contents + *length, 1, capacity - *length, stream);
        if (ferror(stream))
            break;
        if (*length > limit) {
            errno = EFBIG;
            break;
        }
        if (*length < capacity) {
            contents[*length] = '\0';
            return contents;
        }
    }
    free(contents);
    return NULL;
}

char *read_file(const char *path, size_t limit, size_t *length)
{
    FILE *stream = fopen(path, "rb");
    char *contents = stream ? read_stream(stream, limit, length) : NULL;
    if (!contents && errno == EFBIG)
        fail("'%s' is larger than the limit of %zu MB", path, limit >> 20);
    else if (!contents)
        fail("cannot read '%s': %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    return contents;
}

char *read_text_file(const char *path, size_t limit)
{
    size_t length;
    char *bytes = read_file(path, limit, &length);
    if (!bytes)
        return NULL;
    char *text = simt_decode_text(bytes, length);
    if (!text)
        fail("'%s' is not a text file", path);
    free(bytes);
    return text;
}

static bool fail_to_write(const char *path, int error)
{
    return fail("cannot write '%s': %s", path, strerror(error));
}

/* Devices, pipes and open descriptors cannot be replaced by another file. */
static bool is_written_in_place(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/stderr") == 0 ||
           after_prefix(path, "/dev/fd/") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A new file beside its target, which it replaces once it is complete. */
struct draft {
    const char *target, *path;
    int descriptor;
};

static bool draft_open(struct draft *draft, const char *path)
{
    char resolved[PATH_MAX];
    draft->target = realpath(path, resolved) ? lasting_format("%s", resolved) : path;
    const char *slash = strrchr(draft->target, '/');
    int folder_length = slash ? (int)(slash + 1 - draft->target) : 0;
    char *pattern = lasting_format("%.*s.simt-XXXXXX", folder_length, draft->target);
    draft->path = pattern;
    draft->descriptor = mkstemp(pattern);
    if (draft->descriptor < 0)
        return fail_to_write(path, errno);
    mode_t mask = umask(0);
    umask(mask);
    struct stat status;
    fchmod(draft->descriptor, stat(draft->target, &status) == 0 ? status.st_mode & 0777 : 0666 & ~mask);
    return true;
}

bool check_writable(const char *path)
{
    if (strcmp(path, "-") == 0)
        return true;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return fail_to_write(path, EISDIR);
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return fail_to_write(path, errno);
    if (is_written_in_place(path))
        return true;
    struct draft draft;
    if (!draft_open(&draft, path))
        return false;
    close(draft.descriptor);
    unlink(draft.path);
    return true;
}

/* Closes the stream, which may be NULL. Returns 0 or an error number. */
static int write_stream(FILE *stream, file_writer *write, const void *context)
{
    if (!stream)
        return errno;
    write(stream, context);
    int error = ferror(stream) ? errno : 0;
    return fclose(stream) != 0 ? errno : error;
}

static bool replace_file(const char *path, file_writer *write, const void *context)
{
    struct draft draft;
    if (!draft_open(&draft, path))
        return false;
    int error = write_stream(fdopen(draft.descriptor, "wb"), write, context);
    if (!error && rename(draft.path, draft.target) != 0)
        error = errno;
    if (error)
        unlink(draft.path);
    return !error || fail_to_write(path, error);
}

bool write_file(const char *path, file_writer *write, const void *context)
{
    if (strcmp(path, "-") == 0) {
        write(stdout, context);
        return true;
    }
    if (is_written_in_place(path)) {
        int error = write_stream(fopen(path, "ab"), write, context);
        return !error || fail_to_write(path, error);
    }
    /* Ctrl-C waits, so that it leaves no draft behind. */
    sigset_t held, before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    bool written = replace_file(path, write, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return written;
}

static void write_text(FILE *stream, const void *text)
{
    fputs(text, stream);
}

bool write_text_file(const char *path, const char *text)
{
    return write_file(path, write_text, text);
}
