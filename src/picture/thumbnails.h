/* thumbnails.h: small pictures of a material, a prefab, a loaded model, an image or, for the id
 * SCENE_DOCUMENT, the open scene. */
#pragma once

#include "render/renderer.h"
#include "scene/scene.h"

/* What is larger than these limits gets no thumbnail, because drawing it would hold up editing. */
enum { THUMBNAIL_SIDE = 128, THUMBNAIL_MAX_OBJECTS = 10000, THUMBNAIL_MAX_TRIANGLES = 500000 };

/* A number that changes when the thumbnail would, or 0 if there can be none. It needs no GL. */
uint32_t thumbnail_stamp(Scene *scene, Id id);

/* Has the GPU draw it, and returns at once. An image needs no renderer. */
bool thumbnail_begin(Scene *scene, Renderer *renderer, Id id, Error *error);

/* RGBA8 with a transparent background. The caller frees `out->data`. */
bool thumbnail_end(const Scene *scene, Renderer *renderer, Id id, Pixels *out, Error *error);
