#include "base/text/path.h"

#include "base/text/text.h"

Bytes path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (Bytes){(const uint8_t *)path, slash ? (size_t)(slash - path) : 0};
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Bytes path_stem(const char *path)
{
    const char *name = path_file_name(path);
    const char *dot = strrchr(name, '.');
    return (Bytes){(const uint8_t *)name, dot ? (size_t)(dot - name) : strlen(name)};
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_file_name(path), '.');
    return dot ? dot + 1 : "";
}

bool path_has_extension(const char *path, const char *extension)
{
    return text_equal_ignoring_case(bytes_of(path_extension(path)), bytes_of(extension));
}
