/* obj_chunk.h: reads one stretch of an OBJ file, independently of the others. For obj_parse.c. */
#pragma once

#include "formats/obj/obj_parse.h"

typedef struct {
    size_t lines, positions, uvs, normals;
} ObjCounts;

typedef struct {
    size_t position; /* its index */
    Vec4 color;      /* as written; the opacity is negative if none was */
} ObjColor;

/* What is forgiven, and warned of once for the whole file. */
typedef enum {
    QUIRK_USELESS_NORMAL,
    QUIRK_USELESS_UV,
    QUIRK_ABSENT_LIST,
    QUIRK_SHORT_ELEMENT,
    QUIRK_FREE_FORM,
    QUIRK_UNKNOWN_STATEMENT,
    QUIRK_COUNT
} ObjQuirk;

typedef struct {
    /* Given. */
    Bytes text;
    ObjData *data;
    Recentring recentring;
    ObjCounts counts;  /* in the file up to the point that has been read */
    size_t face_count; /* in this chunk */

    /* Found, besides what goes into `data`. */
    ObjChunk chunk;
    ARRAY(ObjColor) colors;
    U32Array polypaint; /* ZBrush's colours, 0xMMRRGGBB for each position in turn */
    size_t first_line_with[QUIRK_COUNT];
    const char *unknown_keyword;
    bool has_failed;
    Error error;
} ObjChunkReader;

ObjCounts obj_chunk_count(Bytes text, size_t *face_count);

/* For the whole file's positions, by its first. */
Recentring obj_choose_origin(Bytes text);

/* The lists in `reader->data` already have their final lengths; it writes only its own items. */
void obj_chunk_read(ObjChunkReader *reader);
