/* systems.h: the functions that turn the world into a Frame, and keep the small indexes.
 * scene_update runs them after the hierarchy, so that they see new world matrices. */
#pragma once

#include "scene/scene.h"

void update_names(Scene *scene, const Changes *changes);
void update_materials(Scene *scene, const Changes *changes);

/* Keeps one renderable in the scene's frame for each part of each mesh that is shown. */
void update_renderables(Scene *scene, const Changes *changes);

void count_revisions(Scene *scene, const Changes *changes);

/* Replaces the frame's lights with those of the document that `root` heads, leaving out nodes that
 * have any of `excluded_flags`. */
void collect_lights(const Scene *scene, Entity root, uint32_t excluded_flags, Frame *frame);
void collect_environment(Scene *scene, Frame *frame);

/* Fills a new frame with the scene (NO_ENTITY) or a prefab (its root), as a finished picture shows
 * it: hidden objects too, nothing selected, and no placeholders. The caller sets the camera. */
void scene_describe(Scene *scene, Entity root, Frame *frame);
