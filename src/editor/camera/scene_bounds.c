#include "editor/camera/scene_bounds.h"

SceneBounds scene_bounds_measure(const Frame *frame)
{
    return (SceneBounds){frame_bounds(frame), frame->revision};
}

void scene_bounds_follow(SceneBounds *extent, const Frame *frame)
{
    const U32Array *changed = &frame->changed_slots;
    uint64_t unseen = frame->revision - extent->revision;
    extent->revision = frame->revision;
    extent->growth += unseen;
    if (unseen > changed->count || extent->growth > frame->renderables.count) {
        *extent = scene_bounds_measure(frame);
        return;
    }
    for (size_t i = changed->count - (size_t)unseen; i < changed->count; i++) {
        const Renderable *renderable = &frame->renderables.items[changed->items[i]];
        if (renderable->geometry.index)
            extent->box = box_union(extent->box, renderable_bounds(frame, renderable));
    }
}
