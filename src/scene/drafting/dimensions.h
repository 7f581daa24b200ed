/* dimensions.h: where a dimension lies in the world. */
#pragma once

#include "scene/scene.h"

/* False while an object that it follows is missing. */
bool dimension_measure(const Scene *scene, Entity entity, Measurement *measurement);

/* The reverse, with the objects that `from`, `to` and `corner` are to follow. Any may be NO_ENTITY,
 * and that point then stays in the space of `holder`. */
Dimension dimension_from(const Scene *scene, const Measurement *measurement,
                         const Entity objects[3], Entity holder);

/* Takes its `along` and `offset` to the world. */
Mat4 dimension_axes(const Scene *scene, Entity entity);

/* The objects that `from`, `to` and `corner` follow: the dimension itself, if no other. */
void dimension_objects(const Scene *scene, Entity entity, Entity objects[3]);
