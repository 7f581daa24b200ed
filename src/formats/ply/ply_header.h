/* ply_header.h: a PLY file is a few tables, and its header names them and their columns. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "formats/words.h"

typedef enum { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } PlyEncoding;

typedef enum {
    PLY_NONE,
    PLY_I8,
    PLY_U8,
    PLY_I16,
    PLY_U16,
    PLY_I32,
    PLY_U32,
    PLY_F32,
    PLY_F64
} PlyType;

static inline size_t ply_type_size(PlyType type)
{
    return (const uint8_t[]){0, 1, 1, 2, 2, 4, 4, 4, 8}[type];
}

typedef struct {
    Bytes name;
    PlyType type, count_type; /* a list has both */
} PlyProperty;

typedef struct {
    Bytes name;
    uint32_t count;
    ARRAY(PlyProperty) properties;
} PlyElement;

/* It borrows from the file. */
typedef struct {
    PlyEncoding encoding;
    ARRAY(PlyElement) elements;
    ARRAY(Bytes) textures; /* MeshLab names their files in comments */
} PlyHeader;

/* Leaves `words` at the first byte of the data, for whose counts the file is long enough. Free the
 * header after a failure too. */
bool ply_read_header(Words *words, PlyHeader *header, Error *error);
void ply_header_free(PlyHeader *header);
