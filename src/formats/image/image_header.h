/* image_header.h: a picture's format and size, from its first bytes. Nothing is decoded. */
#pragma once

#include "assets/image.h"
#include "base/error.h"

/* The content decides the format, since names and MIME types are often wrong. `image` borrows
 * `bytes`. It refuses an image past the size limit. */
bool image_read_header(Bytes bytes, EncodedImage *image, Error *error);

/* "png", "jpg" and so on. */
const char *image_extension(ImageFormat format);

/* False if its header shows that it has no alpha channel. WebP counts as having none, since the
 * page cannot decode one while it imports. */
bool image_may_have_alpha(EncodedImage image);
