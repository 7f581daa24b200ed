#include "native/fs/disk_source.h"

#include "base/text/path.h"
#include "formats/limits.h"
#include "native/fs/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_is_below(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && path[size] == '/';
}

/* A file that does not exist leads nowhere; reading it will say so. */
static bool leads_outside(const char *path, const char *folder)
{
    char *real = folder ? realpath(path, NULL) : NULL;
    bool is_outside = real && !path_is_below(real, folder);
    free(real);
    return is_outside;
}

static void unmap(Bytes bytes)
{
    munmap((void *)bytes.data, bytes.size);
}

/* A large file is mapped rather than copied: that takes a tenth of the time, and a GLB's arrays are
 * then used where they lie. */
static bool try_mapping(const char *path, FileContent *content)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    struct stat status;
    void *data = MAP_FAILED;
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode) &&
        (uint64_t)status.st_size >= 4 * MEGABYTE && (uint64_t)status.st_size <= LIMIT_FILE_SIZE)
        data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (data != MAP_FAILED)
        *content = (FileContent){{data, (size_t)status.st_size}, unmap};
    return data != MAP_FAILED;
}

static bool read_file(void *root, const char *path, const char *fence, FileContent *content,
                      Error *error)
{
    if (leads_outside(path, root))
        return error_set(error, "%s lies outside the workspace", path_file_name(path));
    if (leads_outside(path, fence))
        return error_set(error, "%s links to a file outside the model's folder",
                         path_file_name(path));
    if (try_mapping(path, content))
        return true;

    Buffer buffer = {0};
    if (!file_read(path, LIMIT_FILE_SIZE, &buffer, error)) {
        buffer_free(&buffer);
        return false;
    }
    *content = file_content_on_heap(buffer.data, buffer.size);
    return true;
}

static bool is_folder(DIR *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    struct stat status;
    return fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

static void list_folder(void *root, const char *path, FolderVisitor *visit, void *visitor_context)
{
    if (root && strcmp(path, root) != 0 && leads_outside(path, root))
        return;
    DIR *folder = opendir(*path ? path : "/");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(visitor_context, bytes_of(entry->d_name), is_folder(folder, entry));
    closedir(folder);
}

FileSource disk_source(const char *root)
{
    return (FileSource){(void *)root, root, read_file, list_folder};
}
