/* codecs_pictures.h: the rarer picture formats, through libtiff, OpenEXR and libsquish. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DECODER_MESSAGE_SIZE = 256 };

/* Both fill `width` x `height` pixels, as they are stored, or else write the library's message. */
bool decode_tiff(const uint8_t *data, size_t size, uint32_t width, uint32_t height, uint8_t *rgba,
                 char *message);
bool decode_exr(const uint8_t *data, size_t size, uint32_t width, uint32_t height, float *rgb,
                char *message);

/* `kind` is 1, 2 or 3, for BC1 to BC3. */
void decode_with_squish(int kind, const uint8_t *blocks, uint32_t width, uint32_t height,
                        uint8_t *rgba);

#ifdef __cplusplus
}
#endif
