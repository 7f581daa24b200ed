/* selection.h: which objects are selected. It is a tag in the world, so the outline follows like
 * any other change, and a destroyed object leaves the selection by itself. */
#pragma once

#include "scene/scene.h"

void selection_clear(Scene *scene);

/* Selecting an object makes it the active one. */
void selection_set(Scene *scene, Entity entity, bool is_selected);
void selection_replace(Scene *scene, const Entity *entities, size_t count);

/* Appends the selected objects that are present, in about the order they were selected. */
void selection_get(const Scene *scene, EntityArray *entities);

/* The object selected last, or failing that any selected one, or NO_ENTITY. */
Entity selection_active(const Scene *scene);

/* Drops duplicates, and objects that have an ancestor in the list: those move, copy and die with
 * it. The rest keep their order. */
void keep_topmost(const Scene *scene, EntityArray *entities);

/* The objects must be present, and each listed once. */
void sort_in_tree_order(const Scene *scene, EntityArray *entities);
