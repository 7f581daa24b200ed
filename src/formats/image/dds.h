/* dds.h: DirectDraw Surface, the texture file of games. Only the largest picture in it is read. */
#pragma once

#include "assets/image.h"
#include "base/error.h"

typedef enum { DDS_UNKNOWN, DDS_PLAIN, DDS_BC1, DDS_BC2, DDS_BC3, DDS_BC4, DDS_BC5 } DdsEncoding;

typedef struct {
    DdsEncoding encoding;
    uint32_t width, height;
    uint32_t bytes_per_pixel, masks[4]; /* of a plain one: red, green, blue and alpha */
    uint64_t start, size;               /* of the picture in the file, which may be too short */
} DdsHeader;

/* A zeroed one if the header is cut short. */
DdsHeader dds_read_header(Bytes file);

/* The host's decoder for BC1, BC2 and BC3, which are also called DXT1, DXT3 and DXT5. The sides of
 * `pixels` are multiples of 4. */
typedef bool DxtDecoder(DdsEncoding encoding, Bytes blocks, Pixels pixels);

/* For an image that image_check has passed. */
bool dds_decode(EncodedImage image, DxtDecoder *decode_dxt, Pixels *pixels, Error *error);
