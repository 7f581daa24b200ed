#include "render/lighting/shadow_views.h"

/* Each view reaches this many texels past what it must cover, for the filter in lights.glsl. */
enum { MARGIN_TEXELS = 16, MAX_CASCADES = 4 };

/* A spot light that is wider than this is treated as a point light. */
enum { MAX_SPOT_DEGREES = 65 };

typedef struct {
    Vec3 center;
    float radius;
} Sphere;

/* A light's square of the atlas. */
typedef struct {
    int x, y, size;
} Region;

static float brightness(const Light *light)
{
    return light->intensity * glms_vec3_max(light->color);
}

static bool outranks(const Light *a, const Light *b)
{
    if ((a->kind == LIGHT_DIRECTIONAL) != (b->kind == LIGHT_DIRECTIONAL))
        return a->kind == LIGHT_DIRECTIONAL;
    return brightness(a) > brightness(b);
}

/* The chosen stay in the frame's order, so that dimming one does not move the others' views. */
static void choose_casters(ShadowPlan *plan, const Frame *frame)
{
    const PlacedLight *lights = frame->lights.items;
    ShadowCaster *casters = plan->casters;
    for (uint32_t i = 0; i < frame->lights.count; i++) {
        if (!lights[i].light.casts_shadows || !(brightness(&lights[i].light) > 0))
            continue;
        if (plan->caster_count == MAX_SHADOW_LIGHTS) {
            int weakest = 0;
            for (int k = 1; k < MAX_SHADOW_LIGHTS; k++)
                if (!outranks(&lights[casters[k].light].light,
                              &lights[casters[weakest].light].light))
                    weakest = k;
            if (!outranks(&lights[i].light, &lights[casters[weakest].light].light))
                continue;
            plan->caster_count--;
            memmove(&casters[weakest], &casters[weakest + 1],
                    (plan->caster_count - weakest) * sizeof *casters);
        }
        casters[plan->caster_count++] = (ShadowCaster){i};
    }
}

/* Up to the next of `steps` sizes in each doubling. */
static float round_up(float size, float steps)
{
    return exp2f(ceilf(log2f(MAX(size, 1e-6F)) * steps) / steps);
}

static Frustum looking_along(Vec3 origin, Vec3 forward)
{
    Vec3 right = vec3_perpendicular(forward);
    return (Frustum){origin, right, glms_vec3_cross(right, forward), forward};
}

/* `frustum` gets a window of `half_extent` and the margin, and cell `index` of a grid that is
 * `columns` wide. */
static void add_view(ShadowPlan *plan, Frustum frustum, float half_extent, Region region,
                     int columns, int index)
{
    int size = region.size / columns;
    half_extent *= (float)size / (float)(size - 2 * MARGIN_TEXELS);
    frustum.low = VEC2(-half_extent, -half_extent);
    frustum.high = VEC2(half_extent, half_extent);
    plan->views[plan->view_count++] = (ShadowView){frustum, region.x + index % columns * size,
                                                   region.y + index / columns * size, size};
}

static void plan_lamp(ShadowPlan *plan, const PlacedLight *lamp, Sphere scene, Region region)
{
    const Light *light = &lamp->light;
    float reach = glms_vec3_distance(lamp->position, scene.center) + scene.radius;
    float far_clip = round_up(light->range > 0 ? MIN(light->range, reach) : reach, 1);

    /* What is inside the bulb does not shade it. */
    float near_clip = CLAMP(light->radius, far_clip / 65536, far_clip / 64);
    near_clip = MAX(near_clip, MIN(far_clip / 2048, 0.05F));

    bool is_narrow = light->kind == LIGHT_SPOT && light->outer_cone_degrees <= MAX_SPOT_DEGREES;
    for (int face = 0; face < (is_narrow ? 1 : 6); face++) {
        Vec3 axis = glms_vec3_scale(vec3_axis(face / 2), face % 2 ? -1 : 1);
        Frustum frustum = looking_along(lamp->position, is_narrow ? lamp->direction : axis);
        frustum.near_clip = near_clip;
        frustum.far_clip = far_clip;
        if (is_narrow)
            add_view(plan, frustum, tanf(glm_rad(light->outer_cone_degrees)), region, 1, 0);
        else
            add_view(plan, frustum, 1, region, 3, face);
    }
}

static float snap(float value, float step)
{
    return roundf(value / step) * step;
}

/* A view that holds `covered`, and is deep enough for all of `scene`. It moves in steps of a
 * sixteenth of its width, which is a whole number of texels, so shadows' edges do not crawl. */
static void add_sun_view(ShadowPlan *plan, Vec3 direction, Sphere covered, Sphere scene,
                         Region region, int columns, int index)
{
    int size = region.size / columns;
    float half_extent = round_up(1.07F * covered.radius, 4);
    float texel = 2 * half_extent / (float)(size - 2 * MARGIN_TEXELS);
    float step = floorf(half_extent / 8 / texel) * texel;
    float half_depth = round_up(1.3F * scene.radius, 1);

    Frustum frustum = looking_along(VEC3(0, 0, 0), direction);
    float x = snap(glms_vec3_dot(covered.center, frustum.right), step);
    float y = snap(glms_vec3_dot(covered.center, frustum.up), step);
    float z = snap(glms_vec3_dot(scene.center, direction), half_depth / 4);
    frustum.origin =
        vec3_along(vec3_along(glms_vec3_scale(frustum.right, x), frustum.up, y), direction, z);
    frustum.near_clip = -half_depth;
    frustum.far_clip = half_depth;
    frustum.is_orthographic = true;
    add_view(plan, frustum, half_extent, region, columns, index);
}

/* Around the point in focus, as large as a wide picture is there. */
static Sphere sphere_in_focus(const Camera *camera)
{
    const Lens *lens = &camera->lens;
    Vec3 center = vec3_along(camera_position(camera), camera_forward(camera), lens->focus_distance);
    return (Sphere){center, 1.25F * camera_pixel_size(camera, center, VEC2(1, 1))};
}

static void plan_sun(ShadowPlan *plan, Vec3 direction, Sphere focus, Sphere scene, Region region)
{
    bool is_focus_in_scene =
        glms_vec3_distance(focus.center, scene.center) < scene.radius + focus.radius;
    if (!(scene.radius > 2.5F * focus.radius) || !is_focus_in_scene) {
        add_sun_view(plan, direction, scene, scene, region, 1, 0);
        return;
    }

    /* Each is three times as wide as the one before, or more if that would not reach. */
    float growth = CLAMP(round_up(cbrtf(scene.radius / focus.radius), 1), 3, 6);
    int index = 0;
    for (; index < MAX_CASCADES - 1 && focus.radius < scene.radius / 1.5F; index++) {
        add_sun_view(plan, direction, focus, scene, region, 2, index);
        focus.radius *= growth;
    }
    add_sun_view(plan, direction, scene, scene, region, 2, index);
}

void shadow_plan(ShadowPlan *plan, const Frame *frame, Box bounds, int max_atlas_size)
{
    plan->atlas_size = plan->caster_count = plan->view_count = 0;
    if (box_is_empty(bounds) || frame->view_mode != VIEW_SHADED)
        return;
    choose_casters(plan, frame);
    if (!plan->caster_count)
        return;

    int columns = (int)ceilf(sqrtf((float)plan->caster_count));
    plan->atlas_size = MIN(columns == 1 ? 2048 : 4096, max_atlas_size);
    int size = plan->atlas_size / columns;
    Sphere scene = {box_center(bounds), glms_vec3_norm(box_size(bounds)) / 2};
    for (int i = 0; i < plan->caster_count; i++) {
        ShadowCaster *caster = &plan->casters[i];
        const PlacedLight *light = &frame->lights.items[caster->light];
        Region region = {i % columns * size, i / columns * size, size};
        caster->first_view = plan->view_count;
        if (light->light.kind == LIGHT_DIRECTIONAL)
            plan_sun(plan, light->direction, sphere_in_focus(&frame->camera), scene, region);
        else
            plan_lamp(plan, light, scene, region);
        caster->view_count = plan->view_count - caster->first_view;
    }
}

bool shadow_view_equal(const ShadowView *a, const ShadowView *b)
{
    const Frustum *f = &a->frustum;
    const Frustum *g = &b->frustum;
    return a->x == b->x && a->y == b->y && a->size == b->size &&
           glms_vec3_eqv(f->origin, g->origin) && glms_vec3_eqv(f->forward, g->forward) &&
           f->high.x == g->high.x && f->near_clip == g->near_clip && f->far_clip == g->far_clip;
}
