/* codecs.h: Codecs in the page: Draco and meshopt from the host, and the rest from stb. */
#pragma once

#include "formats/encoders.h"

/* Its decode_image takes any format but WebP, which only the browser can decode. */
extern const Codecs wasm_codecs;
extern const Encoders wasm_encoders;

/* For stb's writers, with a Buffer as their context. */
static inline void stb_append(void *out, void *data, int size)
{
    buffer_append(out, data, (size_t)size);
}
