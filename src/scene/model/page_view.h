/* page_view.h: the view that a published page opens with, and that its poster shows. */
#pragma once

#include "base/id.h"
#include "frame/camera.h"

typedef struct {
    Camera camera;
    Id object;      /* the scene's camera that it is, or 0 */
    bool is_framed; /* it was chosen only to hold everything, so the viewer may choose again */
    bool is_loose;  /* the scene is only a model's file, and has no look of its own */
} PageView;
