/* light_file.h: the sky's picture and the baked light of a published scene, as one file.
 *
 * It is a header and then columns of floats, each cut to its two highest bytes and stored as the
 * difference from the one before. Light changes slowly, so that deflates well. */
#pragma once

#include "assets/image.h"
#include "base/buffer.h"
#include "base/error.h"
#include "frame/bake.h"

enum { LIGHT_FILE_MAX_SKY_SIDE = 4096 };

/* `sky` is of floats, or has no data. `bake` may be NULL. */
void light_file_write(Pixels sky, const Bake *bake, Buffer *out);

/* Gives each on the heap, or NULL where the file has none. On failure both are as they were. */
bool light_file_read(Bytes file, Pixels *sky, Bake **bake, Error *error);
