#include "render/lighting/sky_shadows.h"

#include "frame/stamp.h"
#include "frame/studio.h"

enum { MAP_SIZE = 256, MAPS_PER_ROW = 8, MAPS_PER_STEP = 4 };

void sky_shadows_check(SkyShadows *sky, const Frame *frame, const Shadows *shadows,
                       const InstanceTable *instances, bool is_wanted)
{
    const float *rotation = &frame->environment.rotation_degrees;
    uint64_t stamp =
        id_derive_bytes(stamp_of_sky(frame) + shadows->material_hash, rotation, sizeof *rotation);
    if (stamp != sky->stamp || instances->disturbed_count)
        sky->drawn_count = 0;
    sky->stamp = stamp;
    sky->is_wanted = is_wanted;
}

/* What is outside the sphere casts no shadow, but may lie in one. */
static void begin(SkyShadows *sky, const Resources *resources, const Frame *frame)
{
    if (!sky->atlas) {
        sky->atlas = gpu_create_texture(GL_DEPTH_COMPONENT32F, MAP_SIZE * MAPS_PER_ROW,
                                        MAP_SIZE * SKY_DIRECTION_COUNT / MAPS_PER_ROW, GL_NEAREST);
        sky->framebuffer = gpu_create_framebuffer(0, 0, sky->atlas);
    }
    Box subject = frame_subject_bounds(frame);
    sky->center = box_center(subject);
    sky->radius = 0.55F * glms_vec3_norm(box_size(subject));

    const SkySummary *summary = skies_summary(&resources->skies, frame);
    Mat4 world_from_sky = glms_mat4_transpose(sky_from_world(&frame->environment));
    for (int i = 0; i < SKY_DIRECTION_COUNT; i++)
        sky->directions[i] = mat4_point(world_from_sky, summary->directions[i]);
    sky->below = summary->below;
}

/* occlusion.frag.glsl works out the same axes. */
static ShadowView map_view(const SkyShadows *sky, int index)
{
    Vec3 l = sky->directions[index], right = glms_vec3_normalize(VEC3(l.y, -l.x, 0));
    float r = sky->radius;
    Frustum frustum = {.origin = sky->center,
                       .right = right,
                       .up = glms_vec3_cross(l, right),
                       .forward = glms_vec3_negate(l),
                       .low = VEC2(-r, -r),
                       .high = VEC2(r, r),
                       .near_clip = -r,
                       .far_clip = r,
                       .is_orthographic = true};
    return (ShadowView){frustum, index % MAPS_PER_ROW * MAP_SIZE, index / MAPS_PER_ROW * MAP_SIZE,
                        MAP_SIZE};
}

void sky_shadows_step(SkyShadows *sky, Shadows *shadows, const MeshPass *pass, const Frame *frame)
{
    if (sky->drawn_count == 0)
        begin(sky, pass->resources, frame);
    for (int i = 0; i < MAPS_PER_STEP; i++) {
        ShadowView view = map_view(sky, sky->drawn_count++);
        shadows_draw_depths(shadows, pass, sky->framebuffer, &view);
    }
}

void sky_shadows_free(SkyShadows *sky, const Gpu *gpu)
{
    gpu_delete_framebuffer(gpu, &sky->framebuffer);
    gpu_delete_texture(gpu, &sky->atlas);
}
