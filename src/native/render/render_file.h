/* render_file.h: a finished picture as a file: Radiance HDR if its name ends in .hdr, else PNG. */
#pragma once

#include "assets/image.h"
#include "base/error.h"

/* What the pixels for this file must be. */
PixelFormat render_file_format(const char *path);

bool render_file_write(const char *path, Pixels picture, Error *error);

/* Any picture that Firefly reads. The caller frees its data. */
bool render_file_read(const char *path, Pixels *picture, Error *error);
