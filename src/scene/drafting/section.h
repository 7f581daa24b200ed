/* section.h: what a section plane leaves of the parts of a picture. They are cut on the CPU, so
 * both renderers, picking and snapping see the same thing, and the sky's light falls in from above.
 */
#pragma once

#include "scene/scene.h"

/* Whether a section or a dimension is in the picture through `camera`, which may be NO_ENTITY. */
bool drafting_is_shown(const Scene *scene, Entity entity, Entity camera, uint32_t excluded_flags);

/* The camera's own section goes before one that stands free. */
Cutaway section_find(const Scene *scene, Entity camera, uint32_t excluded_flags);

static inline bool cutaway_removes(const Cutaway *cutaway, Vec3 point)
{
    return glms_vec4_dot(cutaway->plane, glms_vec4(point, 1)) > 0;
}

/* Turns parts[0] into what is left of it and the fill of its cut, and gives how many of the two
 * there are. `*cut` is their mesh in the scene's cache, if they have one. */
uint32_t section_cut(Scene *scene, const Cutaway *cutaway, Renderable parts[2], CachedMesh *cut);
