#include "native/files.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool system_error(const char *path, Error *error)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool read_open_file(int file, const char *path, size_t max_size, Buffer *content,
                           Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return system_error(path, error);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "%s: not a regular file", path);
    if ((uint64_t)status.st_size > max_size)
        return error_set(error, "%s: larger than the limit of %zu MB", path, max_size >> 20);

    size_t left = (size_t)status.st_size;
    uint8_t *at = buffer_extend(content, left);
    ssize_t got = 0;
    for (; left && (got = read(file, at, left)) > 0; at += got)
        left -= (size_t)got;
    content->size -= left;
    return got >= 0 || system_error(path, error);
}

bool file_read(const char *path, size_t max_size, Buffer *content, Error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return system_error(path, error);
    bool ok = read_open_file(file, path, max_size, content, error);
    close(file);
    return ok;
}

static bool write_and_close(int file, Bytes content)
{
    for (ssize_t put; content.size && (put = write(file, content.data, content.size)) > 0;)
        content = bytes_skip(content, (size_t)put);
    bool ok = content.size == 0 && fsync(file) == 0;
    return close(file) == 0 && ok;
}

/* A rename is durable only once its folder has reached the disk. */
static void sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool file_write(const char *path, Bytes content, Error *error)
{
    Buffer temporary = {0};
    buffer_append(&temporary, path, (size_t)(path_file_name(path) - path));
    size_t folder_size = temporary.size;
    buffer_format(&temporary, ".firefly-%ld.tmp", (long)getpid());
    const char *temporary_path = buffer_string(&temporary);

    unlink(temporary_path);
    int file = open(temporary_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    struct stat old;
    if (file >= 0 && stat(path, &old) == 0)
        fchmod(file, old.st_mode & 0777);
    bool ok = (file >= 0 && write_and_close(file, content) && rename(temporary_path, path) == 0) ||
              system_error(path, error);
    if (!ok)
        unlink(temporary_path);

    temporary.size = folder_size + 1; /* "folder/." */
    sync_folder(buffer_string(&temporary));
    buffer_free(&temporary);
    return ok;
}

bool file_make_folders(const char *path, Error *error)
{
    Buffer folder = {0};
    bool ok = true;
    for (const char *c = path; ok && *c; buffer_append_byte(&folder, (uint8_t)*c++))
        if (*c == '/' && folder.size && mkdir(buffer_string(&folder), 0777) != 0 && errno != EEXIST)
            ok = system_error(buffer_string(&folder), error);
    buffer_free(&folder);
    return ok;
}
