/* hierarchy.h: the tree that the Parent components describe, and each object's world matrix.
 *
 * All of it is derived, and is brought up to date from the list of changes. */
#pragma once

#include "scene/components.h"

/* A node has each of these flags if it or an ancestor has the cause. */
enum {
    NODE_ON_STAGE = 1 << 0, /* in the document being edited */
    NODE_OFF = 1 << 1,      /* not Enabled */
    NODE_SELECTED = 1 << 2,
    NODE_HIDDEN = 1 << 3,
    NODE_LOCKED = 1 << 4,
    NODE_UNRENDERED = 1 << 5,
    NODE_ASIDE = 1 << 6, /* unrendered, and a scene of its own, so no part of this one's totals */
    NODE_OFF_CAMERA = 1 << 7,
    NODE_SHADOWLESS = 1 << 8,
    NODE_CAMERA_ONLY = 1 << 9,
    NODE_FADED = 1 << 10, /* the editor looks through it */

    NODE_UNSEEN = NODE_HIDDEN | NODE_UNRENDERED,
};

typedef struct {
    Entity parent, first_child, last_child, previous, next;
    uint32_t flags;
    uint32_t marks; /* private to hierarchy.c */
    uint32_t visit; /* the same */
} Node;

static inline bool node_is_present(const Node *node)
{
    return (node->flags & (NODE_ON_STAGE | NODE_OFF)) == NODE_ON_STAGE;
}

/* The node of NO_ENTITY is the parent of the scene's top level. A prefab's root has no parent
 * and no siblings. */
typedef struct {
    ARRAY(Node) nodes;            /* by entity index */
    ARRAY(Mat4) world_from_local; /* the same */
    EntityArray displaced;        /* objects that could not go under the parent they name */
    EntityArray refreshed;        /* whose matrix or flags the last update recomputed */
    Id stage;                     /* the document being edited */
    IdMap faded;                  /* a set of entities */
    size_t present_count;         /* of the objects on it that are not switched off */
    uint32_t visit;
} Hierarchy;

void hierarchy_init(Hierarchy *hierarchy);
void hierarchy_free(Hierarchy *hierarchy);

/* An object whose parent is missing, or which would be its own ancestor, goes to its document's top
 * level, and is listed in `displaced` until that is mended. One whose parent is an orphan goes
 * under that instance's root. */
void hierarchy_update(Hierarchy *hierarchy, const World *world, const Changes *changes);

/* Whether a change has one of `causes`, and may not be among the refreshed. A new transform always
 * is, so a system that follows both lists need not visit that object twice. */
static inline bool hierarchy_misses(const World *world, Change change, ComponentMask causes)
{
    return change.components & causes && !(change.components & COMPONENT_BIT(COMPONENT_TRANSFORM) &&
                                           is_object(world, change.entity));
}

static inline const Node *hierarchy_node(const Hierarchy *hierarchy, Entity entity)
{
    uint32_t index = entity_index(entity);
    ASSERT(index < hierarchy->nodes.count);
    return &hierarchy->nodes.items[index];
}

/* Steps through `root` and its descendants, parents first, without recursion:
 *
 *     for (Entity e = root; e; e = hierarchy_next(hierarchy, e, root))
 *
 * With NO_ENTITY as root, it covers the whole scene. hierarchy_skip passes over descendants. */
Entity hierarchy_next(const Hierarchy *hierarchy, Entity entity, Entity root);
Entity hierarchy_skip(const Hierarchy *hierarchy, Entity entity, Entity root);
