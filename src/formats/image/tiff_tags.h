/* tiff_tags.h: the first directory of a TIFF file. A photo's EXIF data is such a file too. */
#pragma once

#include "base/bytes.h"

typedef enum {
    TIFF_WIDTH = 256,
    TIFF_HEIGHT = 257,
    TIFF_COMPRESSION = 259,
    TIFF_COLOR_MODEL = 262,
    TIFF_STRIP_OFFSETS = 273,
    TIFF_ORIENTATION = 274,
    TIFF_STRIP_SIZES = 279,
    TIFF_TILE_OFFSETS = 324,
    TIFF_TILE_SIZES = 325,
    TIFF_EXTRA_SAMPLES = 338,
} TiffTag;

/* A tag's integers. `count` is 0 if it is absent, or does not lie within the file. */
typedef struct {
    const uint8_t *data;
    uint32_t count, size;
    bool is_big_endian;
} TiffValues;

bool tiff_has_signature(Bytes file);

/* Whether the directory, and all that its entries point to, lie within the file. */
bool tiff_directory_is_whole(Bytes file);

TiffValues tiff_find(Bytes file, TiffTag tag);

/* 0 past the end. */
uint32_t tiff_value(TiffValues values, uint32_t index);

/* As EncodedImage has it. */
uint32_t tiff_orientation(Bytes file);

/* The same from the EXIF data of a JPEG, PNG or WebP file. */
uint32_t exif_orientation(Bytes file);
