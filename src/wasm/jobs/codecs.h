/* codecs.h: Codecs in the page: Draco and meshopt from the host, and the rest from stb. */
#pragma once

#include "formats/codecs.h"

/* Its decode_image takes any format but WebP, which only the browser can decode. */
extern const Codecs wasm_codecs;
