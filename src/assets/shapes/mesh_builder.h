/* mesh_builder.h: a geometry while its triangles are being made. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"
#include "math/region.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Vec3) positions, normals;
    ARRAY(Vec2) uvs;
    U32Array indices;
} MeshBuilder;

void mesh_builder_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal, Vec2 uv);

/* One with two corners in one place is left out. */
void mesh_builder_triangle(MeshBuilder *builder, size_t a, size_t b, size_t c);

/* The functions below make flat faces, with UVs from planar_uv. */

/* The corners go round anticlockwise. */
void mesh_builder_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void mesh_builder_box(MeshBuilder *builder, Box box);

/* A closed solid over the inside of `outline`, from z = 0 to 1, and then transformed by `m`. */
void mesh_builder_extrude(MeshBuilder *builder, const Segments *outline, Mat4 m);

/* Stretches all so far until it has this size, around the origin. What is flat stays so. */
void mesh_builder_fit(MeshBuilder *builder, Vec3 size);

/* Empties the builder. The arrays live in `arena`. */
Geometry mesh_builder_finish(MeshBuilder *builder, Arena *arena);

/* In metres along a flat surface, with a picture upright on a wall. `normal` is unit. */
Vec2 planar_uv(Vec3 position, Vec3 normal);
