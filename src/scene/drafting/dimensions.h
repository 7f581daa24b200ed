/* dimensions.h: where a dimension lies in the world, and how it is drawn. */
#pragma once

#include "scene/scene.h"

/* A length between two points, or the angle between them at a corner. */
typedef struct {
    DimensionKind kind;
    Vec3 from, to, corner;
    Vec3 along, offset; /* as in a Dimension, but in the world. `along` is unit or zero */
} Measurement;

/* In metres or degrees. */
float measurement_value(const Measurement *measurement);

/* False while an object that it follows is missing. */
bool dimension_measure(const Scene *scene, Entity entity, Measurement *measurement);

/* The reverse, with the objects that `from`, `to` and `corner` are to follow. Any may be NO_ENTITY,
 * and that point then stays in the space of `holder`. */
Dimension dimension_from(const Scene *scene, const Measurement *measurement,
                         const Entity objects[3], Entity holder);

/* Takes its `along` and `offset` to the world. */
Mat4 dimension_axes(const Scene *scene, Entity entity);

/* A picture to draw on. */
typedef struct {
    Overlay *overlay;
    const Camera *camera;
    Vec2 size;
    LengthUnit unit;
    uint32_t ink, paper; /* the second is behind the label, and around the lines */
    int32_t id;          /* of the label */
} Sheet;

void measurement_draw(const Measurement *measurement, const Sheet *sheet);
