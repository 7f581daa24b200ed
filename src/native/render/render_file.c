#include "native/render/render_file.h"

#include "base/text/path.h"
#include "formats/limits.h"
#include "native/codecs/codecs.h"
#include "native/fs/files.h"
#include "trace/film/hdr_file.h"

PixelFormat render_file_format(const char *path)
{
    return path_has_extension(path, "hdr") ? PIXELS_RGB_F32 : PIXELS_RGBA8;
}

bool render_file_write(const char *path, Pixels picture, Error *error)
{
    Buffer file = {0};
    bool ok = true;
    if (picture.format == PIXELS_RGB_F32)
        hdr_file_write(picture, &file);
    else
        ok = native_encode_png(picture, &file, error);
    ok = ok && file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}

bool render_file_read(const char *path, Pixels *picture, Error *error)
{
    Buffer file = {0};
    bool ok = file_read(path, LIMIT_FILE_SIZE, &file, error) &&
              (native_decode_image((EncodedImage){buffer_bytes(&file)}, picture, error) ||
               error_prefix(error, "%s", path));
    buffer_free(&file);
    return ok;
}
