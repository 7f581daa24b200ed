/* codecs_draco.h: Draco's C++ decoder and encoder, for C. */
#pragma once

#include "formats/encoders.h"

extern const DracoDecoder native_draco;

bool native_encode_draco(const DracoInput *input, Buffer *out, DracoMesh *counts);
