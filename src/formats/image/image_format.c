/* A picture is imported as a model with one image and no nodes. */
#include "base/text/path.h"
#include "formats/format.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/image/tiff_tags.h"

static bool parse(Reading *reading, FileContent content, Error *error)
{
    EncodedImage *image = reading->state;
    array_push(&reading->out->contents, content);
    return image_read_header(content.bytes, image, error) && image_check(*image, error);
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    (void)error;
    Bytes file = ((EncodedImage *)reading->state)->bytes;
    /* Only here, since a model's UVs were laid out on the pixels as they are stored. */
    if (side_files_add_image(side, path_file_name(reading->path), file))
        array_last(&side->images).encoded.orientation |= exif_orientation(file);
    return true;
}

const Format image_format = {parse, resolve, sizeof(EncodedImage)};
