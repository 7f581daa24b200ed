/* drafting.h: making dimensions and plans, inside an open transaction. The scene is up to date
 * before and after each. */
#pragma once

#include "edit/history.h"
#include "scene/drafting/dimensions.h"
#include "scene/query/obstacles.h"

/* `objects` is as in dimension_from. A part of an instance stands for the whole. */
Entity dimension_add(History *history, const Measurement *measurement, const Entity objects[3],
                     Entity parent);

/* From one side of a box to the nearest surface. The sides are in the order -X, +X, -Z, +Z. */
enum { GAP_COUNT = 4 };
typedef struct {
    Measurement measurement;
    Contact contact;
} Gap;

Gap gap_find(const Surroundings *surroundings, const OrientedBox *box, int side, float limit);

/* A camera that looks down on a room, or on anything else, with a section and the room's dimensions
 * under it. */
Entity plan_add(History *history, Entity subject, float cut_height);

/* What the user takes a surface for: a model, and not one of its parts. */
Entity drafting_whole_of(const Scene *scene, Entity entity);
