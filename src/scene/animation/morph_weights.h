/* morph_weights.h: an object's morph weights as numbers, from the names that its document has. */
#pragma once

#include "scene/scene.h"

/* Describes one weight, as a float on its own. */
extern const Field morph_weight_field;

/* The object must have a rig. Each gives one weight for each of its targets, which may lie in
 * `arena`: as the document has them, or as they are shown. */
const float *morph_weights_at_rest(const Scene *scene, Entity entity, Arena *arena);
const float *morph_weights_shown(const Scene *scene, Entity entity, Arena *arena);

/* The value of `mesh.weights` that gives these. */
Pooled morph_weights_store(Scene *scene, Entity entity, const float *weights);
