/* image_stb.h: pictures to pixels through stb_image, which the host that calls this links. */
#pragma once

#include "assets/image.h"
#include "base/error.h"

/* `image` is from image_read_header and has passed image_check, in any format but WebP. It refuses
 * KTX2. HDR gives PIXELS_RGB_F32, and the rest PIXELS_RGBA8. */
bool image_decode_with_stb(EncodedImage image, Pixels *pixels, Error *error);
