/* presentation.h: a scene as a Model for the viewer. What glTF has no place for goes into extras
 * under the key "firefly", which src/viewer/presentation.c reads. docs/publishing.md lists them. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "scene/model/page_view.h"
#include "scene/scene.h"

typedef enum { NAVIGATION_AUTO, NAVIGATION_ORBIT, NAVIGATION_WALK } PageNavigation;

typedef struct {
    const char *file;
    PageView view;
    PageNavigation navigation;
    uint32_t most_sky_side; /* 0 for no limit of the user's */
} PresentationDesc;

/* As model_extract. */
Model presentation_extract(Scene *scene, const EntityArray *roots, const PresentationDesc *desc,
                           Arena *arena, Warnings *warnings);
