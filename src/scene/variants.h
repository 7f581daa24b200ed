/* variants.h: a product's colourways. A variant is a name under which parts have other materials.
 * A model may bring some, and each object can add its own. */
#pragma once

#include "scene/scene.h"

/* Distinct names, in the order in which they were met. They are in `arena`. */
typedef struct {
    Arena *arena;
    ARRAY(const char *) names;
    IdMap is_listed;
} VariantList;

/* Adds those of `root` and of at most `limit` objects below it. */
void variants_list(const Scene *scene, Entity root, size_t limit, VariantList *list);
bool variant_list_has(const VariantList *list, const char *name);
void variant_list_free(VariantList *list);

/* Shows the whole stage in one variant, whatever its objects have chosen, until the name is "". It
 * is no edit. A name that no object has is refused. */
bool variants_force(Scene *scene, const char *name, Error *error);
