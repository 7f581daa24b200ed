#include "formats/font/font.h"
#include "native/codecs/codecs.h"
#include "native/fs/files.h"

bool native_outline_text(const char *text, Buffer *segments, Error *error)
{
    Buffer font = {0};
    bool ok = file_read(FONT_PATH, SIZE_MAX / 2, &font, error) ||
              error_prefix(error, "3D text needs the font DejaVu Sans Bold");
    if (ok)
        font_outline(buffer_bytes(&font), bytes_of(text), segments);
    buffer_free(&font);
    return ok;
}
