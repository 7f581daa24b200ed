/* obj_parse.h: Wavefront OBJ text to its vertex lists and statements, with every index checked. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"
#include "base/warnings.h"
#include "formats/import_host.h"
#include "formats/mesh/recentre.h"

/* Indices count from 1, as in the file. 0 means that the corner has no UV or no normal. */
typedef struct {
    uint32_t position, uv, normal;
} ObjCorner;

typedef enum {
    OBJ_OBJECT,
    OBJ_GROUP,
    OBJ_MATERIAL,
    OBJ_LIBRARY,
    OBJ_SMOOTHING,
    OBJ_POINTS,
    OBJ_LINES,
    OBJ_FACES,
} ObjKeyword;

/* Consecutive points, lines or faces with the same number of corners are one statement. */
typedef struct {
    ObjKeyword keyword;
    uint32_t first_corner, element_count, corners_each;
    union {
        const char *name;
        uint32_t smoothing_group; /* 0 is off */
    };
} ObjStatement;

/* Corners whose indices all agree, as in "f 7/7/7 8/8/8 9/9/9"; see obj_prewelded.h. */
typedef struct {
    uint32_t *vertices; /* one for each corner; on the heap */
    size_t count;
    bool has_uvs, has_normals;
} ObjCompactCorners;

/* A stretch of the file. Its corners are in `compact` if that has any, else in `corners`. */
typedef struct {
    ARRAY(ObjStatement) statements;
    ARRAY(ObjCorner) corners;
    ObjCompactCorners compact;
    Arena names;
} ObjChunk;

typedef ARRAY(ObjChunk) ObjChunks;

/* Item 0 of each list is a stand-in, so that a corner's indices apply as they are. */
typedef struct {
    ARRAY(Vec3) positions; /* from `origin` */
    ARRAY(Vec2) uvs;       /* turned to start at the top */
    ARRAY(Vec3) normals;   /* unit, or zero where the file's was useless */
    Vec4 *colors;          /* linear, one for each position; or NULL */
    Vec3 origin;
    bool has_useless_normals;
    ObjChunks chunks;
} ObjData;

/* Fills the zeroed `data`, which keeps no pointer into `text` and must be freed even on failure.
 * An error names the line. */
bool obj_parse(Bytes text, const char *file_name, const ImportHost *host, ObjData *data,
               Warnings *warnings, Error *error);
void obj_data_free(ObjData *data);
