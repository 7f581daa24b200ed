/* shapes.h: meshes that follow from a few numbers. */
#pragma once

#include "assets/library.h"
#include "assets/shapes/mesh_builder.h"

typedef enum {
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_PLANE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_TORUS,
    SHAPE_CAPSULE,
    SHAPE_BACKDROP, /* a floor that curves up into a wall at its back; its origin is on the floor */

    /* Those above are also in every library, 1 m wide. */
    BUILT_IN_SHAPE_COUNT,
    SHAPE_ROUNDED_BOX = BUILT_IN_SHAPE_COUNT,
    SHAPE_TUBE,
    SHAPE_WEDGE, /* it and the stairs rise towards -Z */
    SHAPE_STAIRS,

    /* The rest are extrusions, and have a depth in place of a size. */
    SHAPE_OUTLINE, /* upwards from y = 0 */
    SHAPE_TEXT,    /* it stands on y = 0, and faces +Z */
    SHAPE_FLOOR,   /* these two take their outline from the walls beside them */
    SHAPE_CEILING,
    SHAPE_COUNT
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Vec3 size;
    int32_t segments; /* around a whole circle */
    int32_t steps;
    float rounding, thickness, depth;
    Pooled outline; /* JSON: a list of [x, z] */
    Pooled text;
    float letter_height; /* of a capital */
    float stretch;       /* of the letters' width */
} Shape;

enum { SHAPE_MAX_CORNERS = 10000, SHAPE_MAX_TEXT_SIZE = 500 };

extern const FieldTable shape_fields;

static inline bool shape_is_extrusion(const Shape *shape)
{
    return shape->kind >= SHAPE_OUTLINE;
}

static inline bool shape_follows_walls(const Shape *shape)
{
    return shape && shape->kind >= SHAPE_FLOOR;
}

/* For a built-in shape, the numbers that give its mesh. */
Shape shape_default(ShapeKind kind);

/* With normals and UVs, in `arena`. An extrusion needs its `outline`: for text in heights of a
 * capital, and for the others in X and Z. A ceiling's underside is at `level`. */
Geometry shape_build(const Shape *shape, const Segments *outline, float level, Arena *arena);

Geometry shape_built_in(ShapeKind kind, Arena *arena);

/* "Cube" and so on. */
const char *shape_name(ShapeKind kind);

/* Scene files hold these ids, so the order of the enum is file format. */
static inline Id shape_mesh_id(ShapeKind built_in)
{
    return 0x100 + (Id)built_in;
}

/* `arena` must outlive `library`. */
void shapes_add_to_library(Library *library, Arena *arena);
