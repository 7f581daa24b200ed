#include "formats/file_types.h"

#include "base/text/path.h"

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

const char *import_unread_image_format(const char *path)
{
    static const struct {
        const char *extension, *name;
    } formats[] = {{"tif", "TIFF"},  {"tiff", "TIFF"},   {"dds", "DDS"},       {"exr", "OpenEXR"},
                   {"ktx", "KTX"},   {"ktx2", "KTX2"},   {"psd", "Photoshop"}, {"avif", "AVIF"},
                   {"heic", "HEIC"}, {"jxl", "JPEG XL"}, {"basis", "Basis"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i].extension))
            return formats[i].name;
    return NULL;
}
