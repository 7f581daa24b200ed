/* A picture is imported as a model with one image and no nodes. */
#include "base/text/path.h"
#include "formats/format.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"

static bool parse(Reading *reading, FileContent content, Error *error)
{
    EncodedImage *image = reading->state;
    array_push(&reading->out->contents, content);
    return image_read_header(content.bytes, image, error) && image_check(*image, error);
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    (void)error;
    side_files_add_image(side, path_file_name(reading->path),
                         ((EncodedImage *)reading->state)->bytes);
    return true;
}

const Format image_format = {parse, resolve, sizeof(EncodedImage)};
