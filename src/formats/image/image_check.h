/* image_check.h: whether all of a picture's file is there, from its structure alone.
 *
 * Decoders make up what is missing, each in its own way, and stb_image never returns from a
 * Radiance file that is cut short. So both hosts check a file before they decode it. */
#pragma once

#include "assets/image.h"
#include "base/error.h"

/* `image` is from image_read_header. Takes time in proportion to the file, and no memory. */
bool image_check(EncodedImage image, Error *error);
