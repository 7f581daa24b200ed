/* differences.h: how an instance differs from its prefab, and applying or reverting that. */
#pragma once

#include "edit/history.h"

typedef enum {
    DIFFERENCE_FIELDS,
    DIFFERENCE_ADDED_COMPONENT,
    DIFFERENCE_REMOVED_COMPONENT,
    DIFFERENCE_ADDED_OBJECT,
    DIFFERENCE_DELETED_OBJECT,
    DIFFERENCE_LOST_FIELDS, /* overrides of a component that the prefab no longer has */
    DIFFERENCE_LOST_OBJECT, /* an orphan */
} DifferenceKind;

typedef struct {
    DifferenceKind kind;
    Id object;
    Component component;
    FieldMask fields; /* one field, or the two that hold a rotation */
} Difference;

typedef ARRAY(Difference) Differences;

/* The root of the instance that `entity` is part of or was added to, or NO_ENTITY. An instance's
 * root counts as its own. */
Entity differences_instance(const Scene *scene, Entity entity);

/* Appends the differences of `entity` alone, or with `is_deep` of all that is below it too. The
 * root's own name, position and rotation are not differences. */
void differences_find(const Scene *scene, Entity entity, bool is_deep, Differences *differences);

/* Appends the prefabs that a difference of `entity` could be applied to, outermost first. */
void differences_levels(const Scene *scene, Entity entity, IdArray *prefabs);

/* What `entity` copies in `prefab`, through however many levels, or NO_ENTITY. */
Entity differences_source_in(const World *world, Entity entity, Id prefab);

/* Whether an override can move into `target`, its object's source. A lost one cannot, and a
 * prefab's root has no name, place or existence that an instance could change. */
bool difference_can_apply(const World *world, Entity target, Difference difference);

/* Both work inside an open transaction, and keep every id. */
bool differences_revert(History *history, const Differences *differences, Error *error);

/* Moves each difference into `prefab`, which is one of its levels, leaving any whose object is not
 * part of that prefab. Lost ones stay too. */
bool differences_apply(History *history, const Differences *differences, Id prefab, Error *error);
