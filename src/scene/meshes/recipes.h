/* recipes.h: one object's made meshes, found in the cache or else made. Each gives 0 for none. */
#pragma once

#include "scene/meshes/wall_plan.h"

/* Of a shape, a wall or an opening. A floor or a ceiling needs the `plan` of its parent, and a wall
 * that meets others its `mitres`. */
CachedMesh recipe_build(Scene *scene, Entity entity, const WallPlan *plan, const Mitres *mitres);

/* What an object's repairs start from. NULL if it has no mesh. */
const Mesh *recipe_unaltered(const Scene *scene, Entity entity);

/* Of that. */
CachedMesh recipe_alter(Scene *scene, Entity entity);

/* Appends a shape's `outline`. False if that is not a list of corners, and a square stands in. */
bool shape_read_outline(const Pool *pool, Pooled outline, Segments *segments);
Pooled shape_write_outline(Pool *pool, const Vec2 *corners, size_t count);

/* The identity, unless the text has 12 numbers. */
Mat4 mesh_read_matrix(const Pool *pool, Pooled matrix);
Pooled mesh_write_matrix(Pool *pool, Mat4 m);
