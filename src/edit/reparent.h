/* reparent.h: moving objects about in the tree, inside an open transaction. The lists are from
 * keep_topmost, and the scene is up to date. */
#pragma once

#include "edit/history.h"

/* Moves them under `parent`, before its child `before` or else last, keeping their world poses.
 * Moving a member unpacks its instance. An animated object that could not otherwise move as it did
 * gets an empty one between it and `parent`. */
bool objects_reparent(History *history, const EntityArray *entities, Entity parent, Entity before,
                      Error *error);

/* Whether they already stand, in this order, just where objects_reparent would put them. */
bool objects_stand_at(const Scene *scene, const EntityArray *entities, Entity parent,
                      Entity before);

/* Puts them under a new empty object at their centre, which it returns; NO_ENTITY on failure. */
Entity objects_group(History *history, const EntityArray *entities, const char *name, Error *error);
