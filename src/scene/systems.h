/* systems.h: the functions that turn the world into a Frame, and keep the small indexes.
 * The systems and their order are private to systems.c, so a new one changes only that file. */
#pragma once

#include "scene/scene.h"

/* Runs every system once, on what has changed. Call scene_update instead. */
void systems_run(Scene *scene);

/* The same, when only the time has. */
void systems_follow_time(Scene *scene);

/* Fills a new frame with the scene (NO_ENTITY) or a prefab (its root), as a finished picture shows
 * it: hidden objects too, nothing selected, and no placeholders. The caller sets the camera. */
void scene_describe(Scene *scene, Entity root, const Cutaway *cutaway, Frame *frame);

/* Gathers the frame's lamps, as every update does unless the scene is headless. */
void systems_light_frame(Scene *scene);
