/* glb.h: the binary container of glTF: a header, a chunk of JSON, and perhaps one of data. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Both results borrow from `file`. `binary` is empty and NULL if there is no such chunk. */
bool glb_split(Bytes file, Bytes *json, Bytes *binary, Error *error);

/* Turns `file`, which holds the binary data, into a GLB where it lies, so that the data is not in
 * memory twice. It fails, and changes nothing, if that would be past the format's 4 GB. */
bool glb_wrap(Buffer *file, Bytes json, Error *error);
