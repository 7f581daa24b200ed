/* primitives.h: the things that can be added to a scene with no asset, inside an open transaction.
 */
#pragma once

#include "edit/placement.h"

/* Those before these are the values of ShapeKind. */
enum {
    PRIMITIVE_WALL = SHAPE_COUNT,
    PRIMITIVE_OPENING,
    PRIMITIVE_DOOR,
    PRIMITIVE_WINDOW,
    PRIMITIVE_EMPTY, /* from here on, they have no surface */
    PRIMITIVE_POINT_LIGHT,
    PRIMITIVE_SPOT_LIGHT,
    PRIMITIVE_DIRECTIONAL_LIGHT,
    PRIMITIVE_AREA_LIGHT,
    PRIMITIVE_CAMERA,
    PRIMITIVE_SECTION,
    PRIMITIVE_NOTE,
};

/* Their names in commands, then NULL. */
extern const char *const primitive_options[];

static inline bool primitive_is_opening(int32_t primitive)
{
    return primitive >= PRIMITIVE_OPENING && primitive <= PRIMITIVE_WINDOW;
}

/* Adds one as the last child of `parent`. A NULL `name` gives it one. A built-in shape gets no
 * Shape component until it needs one. */
Entity primitive_add(History *history, int32_t primitive, const char *name, Entity parent);

/* The same at a place in the tree, for adding several between two updates. */
Entity primitive_place(History *history, int32_t primitive, const char *name, Placement *placement);

/* Gives an object that shows a built-in mesh the Shape that makes the same one. */
void primitive_make_parametric(History *history, Entity entity);

/* Refuses a wall that has all the openings that it can. */
bool primitive_check_wall(const Scene *scene, Entity wall, Error *error);
