/* wall.h: the meshes of a wall, and of the doors and windows in it. */
#pragma once

#include "assets/shapes/mesh_builder.h"
#include "base/field.h"
#include "math/pose.h"

/* It runs along X, and its origin is the middle of its foot. */
typedef struct {
    float length, height, thickness;
} Wall;

typedef enum { OPENING_BARE, OPENING_DOOR, OPENING_WINDOW } OpeningFill;

/* A hole in the wall that is its parent. Its origin is the middle of its sill. */
typedef struct {
    float width, height;
    OpeningFill fill;
} Opening;

extern const FieldTable wall_fields, opening_fields;

/* How far each face stops short of each end, to meet another wall. The end at -X comes first, as
 * does the face at -Z. A negative one reaches beyond. */
typedef struct {
    float insets[2][2];
} Mitres;

/* In the wall's X and Y. */
typedef struct {
    Vec2 min, max;
} Hole;

/* An opening cuts straight through, however it is turned. `pose` is in its wall. */
static inline Hole opening_hole(const Opening *opening, const Pose *pose)
{
    float half = fabsf(pose->scale.x) * opening->width / 2;
    return (Hole){
        VEC2(pose->position.x - half, pose->position.y),
        VEC2(pose->position.x + half, pose->position.y + pose->scale.y * opening->height)};
}

enum { WALL_MAX_HOLES = 100 };

/* A closed mesh, however the holes overlap each other or the wall's edges. It has no triangles if
 * they leave nothing. */
Geometry wall_build(const Wall *wall, const Mitres *mitres, const Hole *holes, size_t hole_count,
                    Arena *arena);

/* The frame, and the door or pane in it, for a wall of this thickness. */
void opening_build(const Opening *opening, float thickness, Geometry parts[2], Arena *arena);
