#include "picture/poster.h"

#include "frame/meter.h"
#include "picture/final_render.h"

void poster_describe(Scene *scene, const PageView *view, Frame *frame)
{
    Entity camera = world_find(&scene->world, view->object);
    final_render_describe(scene, camera, frame);
    frame->camera = view->camera;
    final_render_finish(scene, camera, frame);
    frame->bake = scene->frame.bake;
    frame->has_transparent_background |= view->is_loose;
    if (view->is_loose)
        frame->environment.exposure_stops = meter_loose_exposure(frame);
}
