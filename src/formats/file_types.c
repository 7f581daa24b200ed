#include "formats/file_types.h"

#include "base/buffer.h"
#include "base/text/path.h"
#include "base/text/text.h"

#define AS_FILE_TYPE(extension, format, ...) {extension, __VA_ARGS__},

const ModelFileType model_file_types[] = {FORMAT_ROWS(AS_FILE_TYPE)
                                              WRITTEN_FORMAT_ROWS(AS_FILE_TYPE){0}};

static const ModelFileType *find_type(const char *path)
{
    const ModelFileType *type = model_file_types;
    while (type->extension && !path_has_extension(path, type->extension))
        type++;
    return type;
}

bool import_is_model(const char *path)
{
    return find_type(path)->extension && !find_type(path)->is_only_written;
}

bool import_has_no_unit(const char *path)
{
    return find_type(path)->has_no_unit;
}

bool import_has_no_up(const char *path)
{
    return find_type(path)->has_no_up;
}

bool export_holds_all(const char *path)
{
    return find_type(path)->holds_all;
}

bool export_is_page(const char *path)
{
    return path_has_extension(path, "html");
}

bool export_check_name(const char *path, Error *error)
{
    if (find_type(path)->export_label)
        return true;
    Buffer list = {0};
    for (const ModelFileType *type = model_file_types; type->extension; type++)
        if (type->export_label)
            buffer_format(&list, "%s.%s", list.size ? ", " : "", type->extension);
    error_write(error, "%s: the name must end in one of %s", path, buffer_string(&list));
    buffer_free(&list);
    return false;
}

bool import_is_image(const char *path)
{
    static const char *const extensions[] = {"png", "jpg",  "jpeg", "webp", "gif",  "bmp", "tga",
                                             "hdr", "ktx2", "exr",  "tif",  "tiff", "dds"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

const char *import_unread_image_format(const char *path)
{
    static const struct {
        const char *extension, *name;
    } formats[] = {{"ktx", "KTX"},   {"psd", "Photoshop"}, {"avif", "AVIF"},
                   {"heic", "HEIC"}, {"jxl", "JPEG XL"},   {"basis", "Basis"}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i].extension))
            return formats[i].name;
    return NULL;
}

const char *import_advice(const char *path)
{
    static const char *const advice[][2] = {
        {"blend", "only Blender reads this; there, choose File > Export > glTF 2.0"},
        {"max", "only 3ds Max reads this; there, export it as FBX or glTF"},
        {"ma mb", "only Maya reads this; there, export it as FBX"},
        {"c4d", "only Cinema 4D reads this; there, export it as glTF or FBX"},
        {"skp", "only SketchUp reads this; there, export it as GLB, FBX or OBJ"},
        {"usd usda usdc usdz",
         "Firefly does not read USD; open it in Blender, and export it as glTF"},
        {"dae 3ds", "Firefly does not read this older format; export the model as glTF or FBX"},
        {"step stp iges igs", "this holds exact surfaces and no mesh; open it in a CAD program "
                              "such as FreeCAD, and export it as glTF, 3MF or STL"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++)
        for (Bytes rest = bytes_of(advice[i][0]); rest.size;)
            if (text_equal_ignoring_case(bytes_take_until(&rest, ' '),
                                         bytes_of(path_extension(path))))
                return advice[i][1];
    return NULL;
}
