#include "frame/frame.h"

#include "math/pose.h"

PlacedLight light_placed(const Light *light, Mat4 world_from_local)
{
    Vec3 backward = vec3_normalize_or(mat4_column(world_from_local, 2), vec3_axis(2));
    return (PlacedLight){
        .light = light_without_temperature(*light),
        .position = mat4_translation(world_from_local),
        .direction = glms_vec3_negate(backward),
        .across = glms_quat_rotatev(mat4_view_rotation(world_from_local), vec3_axis(0)),
    };
}

void frame_init(Frame *frame, const Library *library)
{
    *frame = (Frame){
        .library = library,
        .camera = camera_framing(BOX_EMPTY, 1),
        .environment = environment_defaults,
    };
}

void frame_free(Frame *frame)
{
    array_free(&frame->lights);
    array_free(&frame->overlay);
    array_free(&frame->poses);
    array_free(&frame->renderables);
    array_free(&frame->free_slots);
    array_free(&frame->changed_slots);
}

uint32_t frame_add(Frame *frame, const Renderable *renderable)
{
    uint32_t slot = frame->free_slots.count ? array_pop(&frame->free_slots)
                                            : (uint32_t)frame->renderables.count;
    array_extend(&frame->renderables, (size_t)slot + 1);
    frame_set(frame, slot, renderable);
    return slot;
}

void frame_set(Frame *frame, uint32_t slot, const Renderable *renderable)
{
    ASSERT(slot < frame->renderables.count);
    /* When nobody draws, the list would grow for ever; by now reading every slot is cheaper. */
    if (frame->changed_slots.count > 2 * frame->renderables.count)
        frame_forget_changes(frame);
    frame->renderables.items[slot] = *renderable;
    array_push(&frame->changed_slots, slot);
    frame->revision++;
}

void frame_remove(Frame *frame, uint32_t slot)
{
    frame_set(frame, slot, &(Renderable){0});
    array_push(&frame->free_slots, slot);
}

void frame_forget_changes(Frame *frame)
{
    frame->changed_slots.count = 0;
}

/* Of the renderables that are at least so tall for their width. */
static Box bounds_of_upright(const Frame *frame, float least_height)
{
    Box bounds = BOX_EMPTY;
    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *renderable = &frame->renderables.items[slot];
        if (!library_geometry(frame->library, renderable->geometry)->index_count)
            continue;
        Box box = renderable_bounds(frame, renderable);
        Vec3 size = box_size(box);
        if (!(size.y < least_height * MIN(size.x, size.z)))
            bounds = box_union(bounds, box);
    }
    return bounds;
}

Box frame_bounds(const Frame *frame)
{
    return bounds_of_upright(frame, 0);
}

Box frame_subject_bounds(const Frame *frame)
{
    Box bounds = bounds_of_upright(frame, 0.04F);
    return box_is_empty(bounds) ? frame_bounds(frame) : bounds;
}

const Geometry *frame_posed_geometry(const Frame *frame, GeometryHandle handle, uint32_t pose,
                                     Arena *arena)
{
    const Geometry *geometry = library_geometry(frame->library, handle);
    if (!pose || !geometry->deformable.positions)
        return geometry;
    const Vec4 *start = frame->poses.items + pose;
    Deformation deformation = {
        (const JointMatrix *)(start + POSE_HEADER_SIZE),
        (const float *)(start + pose_weights_offset(frame_pose(frame, pose)))};
    Geometry deformed = geometry_deform(geometry, deformation, arena);
    return arena_copy(arena, &deformed, sizeof deformed);
}

uint64_t frame_pose_hash(const Frame *frame, uint32_t pose)
{
    if (!pose)
        return 0;
    const PoseHeader *header = frame_pose(frame, pose);
    return id_derive_bytes(0, header, pose_size(header) * sizeof(Vec4));
}
