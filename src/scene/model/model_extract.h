/* model_extract.h: objects of the scene as a Model, for the exporters. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "scene/scene.h"

/* Takes `roots` with their descendants, each root at its place in the world. Instances are
 * expanded, and what objects share stays shared. Missing assets are left out, with a warning,
 * as are the environment and render settings of a whole scene.
 *
 * With `keeps_all` it has rigs, clips and hidden objects, and otherwise what is shown. The scene is
 * played to find those, and is as it was afterwards.
 *
 * The model lives in `arena`, and borrows names, vertices and images from the scene. */
Model model_extract(Scene *scene, const EntityArray *roots, bool keeps_all, Arena *arena,
                    Warnings *warnings);

/* The same for a page, whose viewer shows what glTF has no place for, so nothing is said of that.
 * `node_by_entity` gets 1 + each object's node, and the caller frees it. */
Model model_extract_for_page(Scene *scene, const EntityArray *roots, Arena *arena,
                             Warnings *warnings, IdMap *node_by_entity);
