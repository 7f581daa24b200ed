#include "formats/file_types.h"

#include "base/path.h"

static bool has_any_extension(const char *path, const char *const *extensions)
{
    for (; *extensions; extensions++)
        if (path_has_extension(path, *extensions))
            return true;
    return false;
}

bool import_is_model(const char *path)
{
    static const char *const extensions[] = {"obj", "gltf", "glb", NULL};
    return has_any_extension(path, extensions);
}

bool import_is_image(const char *path)
{
    static const char *const extensions[] = {"png", "jpg", "jpeg", "webp", "gif",
                                             "bmp", "tga", "hdr",  NULL};
    return has_any_extension(path, extensions);
}
