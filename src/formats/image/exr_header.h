/* exr_header.h: what an OpenEXR file says of its first picture. */
#pragma once

#include "base/bytes.h"

typedef struct {
    uint32_t width, height; /* of the pixels that are stored; 0 if that cannot be told */
    size_t size;            /* of the header, or 0 if it is cut short */
    bool is_tiled, has_parts;
} ExrHeader;

ExrHeader exr_read_header(Bytes file);
