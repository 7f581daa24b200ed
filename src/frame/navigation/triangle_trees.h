/* triangle_trees.h: a RayTree over each geometry's triangles, made when it is first needed. */
#pragma once

#include "assets/library.h"
#include "math/ray_tree.h"

typedef struct {
    RayTree tree;
    uint32_t revision; /* of the geometry */
} TriangleTree;

/* By geometry handle. A zeroed one is empty. */
typedef ARRAY(TriangleTree) TriangleTrees;

const RayTree *triangle_trees_get(TriangleTrees *trees, const Library *library,
                                  GeometryHandle handle);
void triangle_trees_free(TriangleTrees *trees);
