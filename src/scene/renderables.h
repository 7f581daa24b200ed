/* renderables.h: the system that turns objects' meshes into the renderables of a frame. */
#pragma once

#include "scene/scene.h"

/* Keeps one renderable in the scene's frame for each part of each mesh that is shown. */
void update_renderables(Scene *scene, const Changes *changes);

/* For what clips have moved or deformed. Without `is_all`, only the time has changed. */
void update_posed_renderables(Scene *scene, bool is_all);

/* Adds those of a finished picture to another frame. */
void describe_renderables(Scene *scene, Entity root, const Cutaway *cutaway, Frame *frame);
