/* primitives.h: the things that can be added to a scene with no asset: shapes, lights and cameras.
 */
#pragma once

#include "assets/shapes.h"
#include "edit/placement.h"

/* Those before these are the values of Shape. */
enum {
    PRIMITIVE_EMPTY = SHAPE_COUNT,
    PRIMITIVE_POINT_LIGHT,
    PRIMITIVE_SPOT_LIGHT,
    PRIMITIVE_DIRECTIONAL_LIGHT,
    PRIMITIVE_AREA_LIGHT,
    PRIMITIVE_CAMERA
};

/* Their names in commands, then NULL. */
extern const char *const primitive_options[];

/* Adds one as the last child of `parent`, inside an open transaction. A NULL `name` gives it one.
 */
Entity primitive_add(History *history, int32_t shape, const char *name, Entity parent);
