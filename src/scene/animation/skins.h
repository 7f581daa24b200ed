/* skins.h: the poses of meshes that have a rig. Each joint's matrix and each morph weight is
 * written into the scene's frame, where both renderers read them. */
#pragma once

#include "assets/library.h"
#include "scene/components.h"

typedef struct {
    Entity entity, anchor;
    Mesh mesh;
    const Entity *joints; /* NO_ENTITY where one is missing, which then stays in the default pose */
    const float *weights;
    uint32_t pose; /* in the frame; 0 while the mesh is in its default pose */
    bool moves;    /* with time */
} Skin;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Skin) all;
    IdMap number_by_entity; /* 1 + an index */
    ARRAY(Mat4) palette;    /* working room */
    Arena arena;
} Skins;

struct Scene;

void skins_free(Skins *skins);

/* The system, after the mixer's: finds every skin's joints again, and writes all the poses. */
void skins_update(struct Scene *scene, const Changes *changes);

/* Writes the poses that move again, after only the time has changed. */
void skins_follow(struct Scene *scene);

/* NULL unless the object has a mesh with a rig. */
static inline const Skin *skins_find(const Skins *skins, Entity entity)
{
    uint32_t number = skins->all.count ? id_map_get(&skins->number_by_entity, entity) : 0;
    return number ? &skins->all.items[number - 1] : NULL;
}

static inline uint32_t skins_pose(const Skins *skins, Entity entity)
{
    const Skin *skin = skins_find(skins, entity);
    return skin ? skin->pose : 0;
}
