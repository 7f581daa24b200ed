#include "frame/stamp.h"

uint64_t stamp_of_sky(const Frame *frame)
{
    const Environment *e = &frame->environment;
    const float sun[] = {e->hour, e->latitude_degrees, (float)e->month};
    return id_derive(e->sky, e->sky == SKY_DAYLIGHT ? id_derive_bytes(0, sun, sizeof sun)
                             : e->sky == SKY_IMAGE
                                 ? library_image(frame->library, frame->sky_image)->revision
                                 : 0);
}

uint64_t stamp_of_lighting(const Frame *frame)
{
    const float sky[] = {frame->environment.strength, frame->environment.rotation_degrees};
    uint64_t stamp = id_derive(stamp_of_sky(frame), id_derive_bytes(0, sky, sizeof sky));
    for (size_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *placed = &frame->lights.items[i];
        const Vec3 place[] = {placed->position, placed->direction, placed->across};
        stamp +=
            fields_hash(id_derive_bytes(0, place, sizeof place), &light_fields, &placed->light);
    }
    return stamp;
}

static uint64_t stamp_of_placement(const Frame *frame, const Renderable *renderable)
{
    uint64_t geometry = frame->library->geometries.items[renderable->geometry.index].revision;
    uint32_t flags = renderable->flags & ~(RENDERABLE_SELECTED | RENDERABLE_UNPICKABLE);
    return id_derive(id_derive_bytes(0, &renderable->world_from_local, sizeof(Mat4)) + flags +
                         frame_pose_hash(frame, renderable->pose),
                     geometry << 32 | renderable->material.index);
}

uint64_t stamp_of_placements(const Frame *frame)
{
    uint64_t stamp = 0;
    for (size_t slot = 0; slot < frame->renderables.count; slot++)
        if (frame->renderables.items[slot].geometry.index)
            stamp += stamp_of_placement(frame, &frame->renderables.items[slot]);
    return stamp;
}

uint64_t stamp_of_objects(const Frame *frame)
{
    const Library *library = frame->library;
    uint64_t stamp = stamp_of_placements(frame);
    bool *is_counted = NEW(bool, library->materials.count);
    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        MaterialHandle handle = frame->renderables.items[slot].material;
        if (is_counted[handle.index] || !frame->renderables.items[slot].geometry.index)
            continue;
        is_counted[handle.index] = true;
        const MaterialAsset *material = library_material(library, handle);
        uint64_t own = id_derive(handle.index, material->revision);
        for (int map = 0; map < MAP_COUNT; map++)
            own = id_derive(own, library_image(library, material->images[map])->revision);
        stamp += own;
    }
    memory_free(is_counted);
    return stamp;
}
