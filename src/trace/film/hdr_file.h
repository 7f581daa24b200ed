/* hdr_file.h: linear light as a Radiance picture (.hdr). */
#pragma once

#include "assets/image.h"
#include "base/buffer.h"

/* Appends the file. `pixels` are PIXELS_RGB_F32. */
void hdr_file_write(Pixels pixels, Buffer *out);
