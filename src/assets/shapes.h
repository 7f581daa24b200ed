/* shapes.h: the built-in meshes. Each is 1 m wide, around its origin. */
#pragma once

#include "assets/library.h"

typedef enum {
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_PLANE,
    SHAPE_CYLINDER,
    SHAPE_CONE,
    SHAPE_TORUS,
    SHAPE_CAPSULE,
    SHAPE_BACKDROP, /* a floor that curves up into a wall at its back; its origin is on the floor */
    SHAPE_COUNT
} Shape;

/* With normals and UVs. The arrays live in `arena`. */
Geometry shape_build(Shape shape, Arena *arena);

/* "Cube" and so on. */
const char *shape_name(Shape shape);

/* Scene files hold these ids, so the order of the enum is file format. */
static inline Id shape_mesh_id(Shape shape)
{
    return 0x100 + (Id)shape;
}

/* `arena` must outlive `library`. */
void shapes_add_to_library(Library *library, Arena *arena);
