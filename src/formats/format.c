#include "formats/format.h"

#include "base/text/path.h"
#include "formats/file_types.h"

#define AS_DECLARATION(extension, format, ...) extern const Format format;
#define AS_ROW(extension, format, ...) {extension, &(format)},

FORMAT_ROWS(AS_DECLARATION)
WRITTEN_FORMAT_ROWS(AS_DECLARATION)
extern const Format image_format;

const Format *format_find_writer(const char *path)
{
    static const struct {
        const char *extension;
        const Format *format;
    } rows[] = {FORMAT_ROWS(AS_ROW) WRITTEN_FORMAT_ROWS(AS_ROW)};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (path_has_extension(path, rows[i].extension))
            return rows[i].format;
    return NULL;
}

const Format *format_find(const char *path)
{
    return import_is_model(path)   ? format_find_writer(path)
           : import_is_image(path) ? &image_format
                                   : NULL;
}
