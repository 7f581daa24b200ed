/* resize.h: giving objects a size in metres, inside an open transaction.
 *
 * A shape, a wall or an opening changes its own numbers, and its children are not stretched. A room
 * moves its walls, which keep their thickness. Anything else is scaled. */
#pragma once

#include "edit/history.h"
#include "scene/measure.h"

typedef struct {
    Vec3 size;            /* a NaN leaves that side alone */
    bool is_proportional; /* or else has it follow the first side that is given */
    bool is_inside;       /* of a room */

    /* The point of the box that stays, from 0 to 1 along each side. Without it, the origin does. */
    bool has_anchor;
    Vec3 anchor;
} Resizing;

/* The list is from keep_topmost, and the scene is up to date, before and after. */
bool resize_objects(History *history, const EntityArray *entities, const Resizing *resizing,
                    Error *error);

/* The box that they are sized by. A floor or a ceiling stands for the inside of its room. */
OrientedBox resize_measure(const Scene *scene, const EntityArray *entities, bool is_inside);
