/* codecs.h: images and compression through the system's libraries. All of it is thread-safe. */
#pragma once

#include "formats/codecs.h"

extern const Codecs native_codecs;

/* Only `image.bytes` need be set. HDR gives PIXELS_RGB_F32, and the rest PIXELS_RGBA8. The decoder
 * runs in a child process, as isolation.h describes. */
bool native_decode_image(EncodedImage image, Pixels *pixels, Error *error);

/* The same in this process, where a sanitizer or fuzzer can watch it. */
bool native_decode_image_here(EncodedImage image, Pixels *pixels, Error *error);

/* Appends a PNG file of `pixels`, which are PIXELS_RGBA8. */
bool native_encode_png(Pixels pixels, Buffer *out, Error *error);

bool native_parse_xml(Bytes text, const XmlVisitor *visitor, Error *error);

/* font_outline, with the system's copy of the font. */
bool native_outline_text(const char *text, Buffer *segments, Error *error);
