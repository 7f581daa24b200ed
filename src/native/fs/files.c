#include "native/fs/files.h"

#include "base/text/path.h"
#include "native/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool system_error(const char *path, Error *error)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

bool file_read_open(int file, const char *path, size_t max_size, Buffer *content, Error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return system_error(path, error);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "%s: not a regular file", path);
    if ((uint64_t)status.st_size > max_size)
        return error_set(error, "%s: larger than the limit of %.0f MB", path,
                         (double)max_size / (1 << 20));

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
    bool ok = file_read_open(file, path, max_size, content, error);
    close(file);
    return ok;
}

bool file_write_open(int file, Bytes content)
{
    for (ssize_t put; content.size && (put = write(file, content.data, content.size)) > 0;)
        content = bytes_skip(content, (size_t)put);
    return content.size == 0;
}

#define DRAFT_PREFIX ".firefly-"

bool file_is_draft(const char *name)
{
    return bytes_starts_with(bytes_of(name), DRAFT_PREFIX) && path_has_extension(name, "tmp");
}

bool file_draft_begin(FileDraft *draft, int folder)
{
    *draft = (FileDraft){.folder = folder};
    unsigned attempt = 0;
    do {
        snprintf(draft->name, sizeof draft->name, DRAFT_PREFIX "%ld-%u.tmp", (long)getpid(),
                 attempt++);
        draft->file = openat(folder, draft->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (draft->file < 0 && errno == EEXIST);
    return draft->file >= 0;
}

bool file_draft_commit(FileDraft *draft, const char *name)
{
    struct stat old;
    if (fstatat(draft->folder, name, &old, 0) == 0)
        fchmod(draft->file, old.st_mode & 0777);
    if ((!draft->skips_sync && !system_sync(draft->file)) ||
        renameat(draft->folder, draft->name, draft->folder, name) != 0)
        return false;
    draft->committed = true;
    if (!draft->skips_sync)
        system_sync(
            draft->folder); /* a rename is durable only once its folder has reached the disk */
    return true;
}

void file_draft_end(FileDraft *draft)
{
    if (draft->file < 0)
        return;
    close(draft->file);
    if (!draft->committed)
        unlinkat(draft->folder, draft->name, 0);
}

const char *file_folder(const char *path, Buffer *storage)
{
    buffer_format(storage, "%.*s.", (int)(path_file_name(path) - path), path);
    return buffer_string(storage);
}

bool file_write(const char *path, Bytes content, Error *error)
{
    const char *name = path_file_name(path);
    Buffer folder_path = {0};
    int folder = open(file_folder(path, &folder_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = folder >= 0 || system_error(path, error);
    buffer_free(&folder_path);
    if (!ok)
        return false;

    FileDraft draft;
    ok = (file_draft_begin(&draft, folder) && file_write_open(draft.file, content) &&
          file_draft_commit(&draft, name)) ||
         system_error(path, error);
    file_draft_end(&draft);
    close(folder);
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
