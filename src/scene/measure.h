/* measure.h: sizes of an object with its descendants, in world space. As in
 * scene_first, NO_ENTITY stands for the whole scene. */
#pragma once

#include "scene/scene.h"

/* scene_next, but a model's other scenes count only when `root` is one of them. */
Entity measure_next(const Scene *scene, Entity entity, Entity root);

/* Around the meshes' own boxes, so it is quick and may be loose under rotation. An object with no
 * mesh and no children counts as a point. In an instance it does so only if nothing else counts,
 * since many a model comes with a forgotten camera and lamp, far away. */
Box measure_rough_bounds(const Scene *scene, Entity root);

/* Around the vertices of one object and its descendants; if they have none, its origin. */
Box measure_exact_bounds(const Scene *scene, Entity root);

/* What a user calls its size: around the vertices, along the object's own axes and from its origin.
 * For a shape, a wall or an opening that is its own, without its children. */
OrientedBox measure_own_box(const Scene *scene, Entity entity);

/* The same for one object, and for several along the world's axes. */
OrientedBox measure_joint_box(const Scene *scene, const EntityArray *entities);

/* Whether a model with these bounds was probably not made in metres. */
bool measure_is_absurd(Box bounds);

/* Zero, unless the box is so far away for its size that a camera in floats cannot look at it
 * closely. It is then a round point near its middle. */
Vec3 measure_far_offset(Box bounds);

/* Around all that one of its frames draws but backdrops, which are there to fill a picture. */
Box measure_subject(const Scene *scene, const Frame *frame);
