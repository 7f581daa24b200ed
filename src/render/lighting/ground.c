#include "render/lighting/ground.h"

#include "frame/meter.h"
#include "frame/stamp.h"

enum { DEPTH_SIZE = 256, MOST_LAMPS = 8 };

static Vec3 foot_of(Box bounds)
{
    return VEC3(box_center(bounds).x, 0, box_center(bounds).z);
}

void ground_prepare(GroundShadow *ground, const Frame *frame, const InstanceTable *instances,
                    const Shadows *shadows, ViewBlock *view)
{
    Box bounds = instances->bounds;
    Vec3 size = box_size(bounds);
    bool shows = frame->environment.ground == GROUND_SHADOW && frame->view_mode == VIEW_SHADED &&
                 !box_is_empty(bounds) && bounds.max.y > 0 && floats_are_finite(size.raw, 3);
    uint64_t hash = shows ? stamp_of_lighting(frame) + shadows->material_hash : 0;
    ground->is_stale |= instances->disturbed_count || hash != ground->lighting_hash;
    ground->lighting_hash = hash;
    if (!shows)
        return;
    view->ground_side = 1.25F * hypotf(size.x, size.z) + 5 * bounds.max.y;
    Vec3 corner = glms_vec3_subs(glms_vec3_sub(foot_of(bounds), view->eye), view->ground_side / 2);
    view->ground_corner = VEC2(corner.x, corner.z);
}

static void create_textures(GroundShadow *ground, int size)
{
    ground->size = size;
    ground->depths =
        gpu_create_texture(GL_DEPTH_COMPONENT32F, 2 * DEPTH_SIZE, DEPTH_SIZE, GL_NEAREST);
    ground->depth_framebuffer = gpu_create_framebuffer(0, 0, ground->depths);
    ground->texture = gpu_create_texture(GL_R8, size, size, GL_LINEAR);
    ground->framebuffer = gpu_create_framebuffer(ground->texture, 0, 0);
}

static void draw_depths(GroundShadow *ground, Shadows *shadows, const MeshPass *pass, Vec3 foot,
                        Vec3 reach)
{
    for (int is_from_below = 0; is_from_below < 2; is_from_below++) {
        float sign = is_from_below ? 1 : -1, margin = 1e-3F * reach.y;
        Vec2 half = VEC2(1.01F * reach.x, 1.01F * reach.z);
        Frustum frustum = {VEC3(foot.x, is_from_below ? -margin : reach.y + margin, foot.z),
                           vec3_axis(0),
                           VEC3(0, 0, sign),
                           VEC3(0, sign, 0),
                           glms_vec2_negate(half),
                           half,
                           0,
                           reach.y,
                           true};
        shadows_draw_depths(shadows, pass, ground->depth_framebuffer,
                            &(ShadowView){frustum, is_from_below * DEPTH_SIZE, 0, DEPTH_SIZE});
    }
}

/* Two vectors for each of the brightest, as ground.frag.glsl reads them. Returns how many. */
static size_t describe_lamps(const Frame *frame, Vec3 foot, Vec4 *lamps)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *placed = &frame->lights.items[i];
        const Light *light = &placed->light;
        float lux = meter_light(placed, foot);
        size_t at = count;
        for (size_t k = 0; count == MOST_LAMPS && k < count; k++)
            at = at == count || lamps[2 * k + 1].x < lamps[2 * at + 1].x ? k : at;
        if (!(lux > (at < count ? lamps[2 * at + 1].x : 0)))
            continue;
        count += at == count;
        bool is_sun = light->kind == LIGHT_DIRECTIONAL;
        lamps[2 * at] = is_sun ? glms_vec4(glms_vec3_negate(placed->direction), 0)
                               : glms_vec4(glms_vec3_sub(placed->position, foot), 1);
        lamps[2 * at + 1] = VEC4(lux, light_softness(light), light->casts_shadows, 0);
    }
    return count;
}

void ground_bind(GroundShadow *ground, Shadows *shadows, const MeshPass *pass, const Frame *frame,
                 const ViewBlock *view, bool is_quick)
{
    Resources *resources = pass->resources;
    if (!ground->texture) {
        create_textures(ground, is_quick ? 128 : 320);
        ground->is_stale = true;
    }
    if (ground->is_stale) {
        Box bounds = pass->instances->bounds;
        Vec3 foot = foot_of(bounds), size = glms_vec3_adds(box_size(bounds), 1e-3F * bounds.max.y);
        Vec3 reach = VEC3(size.x / 2, bounds.max.y, size.z / 2);
        draw_depths(ground, shadows, pass, foot, reach);

        Vec4 factors[2 + 2 * MOST_LAMPS] = {glms_vec4(reach, view->ground_side)};
        factors[1] =
            VEC4(ground->size, is_quick ? 32 : 64, describe_lamps(frame, foot, factors + 2), 0);
        glBindFramebuffer(GL_FRAMEBUFFER, ground->framebuffer);
        glViewport(0, 0, ground->size, ground->size);
        gpu_set_state((GpuState){0});
        resources_set_view(resources, view);
        gpu_bind_texture(UNIT_DEPTH, ground->depths);
        resources_run_filter_with(resources, PROGRAM_GROUND, 0, factors, COUNT_OF(factors));
        ground->is_stale = false;
    }
    gpu_bind_texture(UNIT_GROUND, ground->texture);
}

void ground_free(GroundShadow *ground, const Gpu *gpu)
{
    gpu_delete_framebuffer(gpu, &ground->depth_framebuffer);
    gpu_delete_framebuffer(gpu, &ground->framebuffer);
    gpu_delete_texture(gpu, &ground->depths);
    gpu_delete_texture(gpu, &ground->texture);
}
