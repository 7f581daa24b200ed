/* materials.h: making materials and putting them on objects, inside an open transaction. */
#pragma once

#include "edit/history.h"

enum { ALL_PARTS = -1 };

/* A copy of `original`, or with 0 the default. A name that is taken gets a number. */
Id materials_create(History *history, const char *name, Id original);

/* The material that has a preset's name, made now if there is none. */
Id materials_find_preset(History *history, const char *option);

/* Sets `*chosen`, the object's own choice for one part, which is now drawn with `current`. */
typedef void PartChooser(History *history, void *context, Id current, Id *chosen);

/* Has `choose` decide for one part of an object that has a mesh, or for ALL_PARTS. */
void materials_choose(History *history, Entity entity, int32_t only_part, PartChooser *choose,
                      void *context);

/* The chooser whose context points to a material's id. */
PartChooser materials_choose_given;

/* materials_choose holds for the variant that the object is shown in. This takes any. */
void materials_choose_in(History *history, Entity entity, const char *variant, int32_t only_part,
                         PartChooser *choose, void *context);
void materials_forget_variant(History *history, Entity entity, const char *variant);

/* It keeps its place among the others. False if the object has no choices under that name. */
bool materials_rename_variant(History *history, Entity entity, const char *from, const char *to);
