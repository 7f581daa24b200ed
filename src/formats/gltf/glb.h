/* glb.h: the binary container of glTF: a header, a chunk of JSON, and perhaps one of data. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Both results borrow from `file`. `binary` is empty and NULL if there is no such chunk. */
bool glb_split(Bytes file, Bytes *json, Bytes *binary, Error *error);

/* Appends a GLB to `out`. It fails if that would be past the format's 4 GB. */
bool glb_join(Bytes json, Bytes binary, Buffer *out, Error *error);
