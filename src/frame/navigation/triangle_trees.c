#include "frame/navigation/triangle_trees.h"

static Box box_of_triangle(const void *geometry, uint32_t index)
{
    Triangle triangle = geometry_triangle(geometry, index);
    return triangle_bounds(&triangle);
}

const RayTree *triangle_trees_get(TriangleTrees *trees, const Library *library,
                                  GeometryHandle handle)
{
    const GeometryAsset *asset = &library->geometries.items[handle.index];
    array_extend(trees, (size_t)handle.index + 1);
    TriangleTree *known = &trees->items[handle.index];
    if (known->revision != asset->revision) {
        ray_tree_free(&known->tree);
        *known = (TriangleTree){ray_tree_make(geometry_triangle_count(&asset->data),
                                              asset->data.bounds, box_of_triangle, &asset->data),
                                asset->revision};
    }
    return &known->tree;
}

void triangle_trees_free(TriangleTrees *trees)
{
    for (size_t i = 0; i < trees->count; i++)
        ray_tree_free(&trees->items[i].tree);
    array_free(trees);
}
