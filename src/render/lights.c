#include "render/lights.h"

enum { SLAB_COUNT = 128, LIGHTS_PER_MASK = 128, ROW_TEXELS = 5 };

/* On white, this many lux is one step of an 8-bit picture at black. */
static const float faintest_lux = 0.001F;

typedef struct {
    Vec4 texels[ROW_TEXELS];
} Row;

typedef struct {
    uint32_t index; /* in the frame */
    Box box;        /* of its reach, in scene space; endless for a directional light */
    float importance;
} SeenLight;

typedef ARRAY(SeenLight) SeenLights;

float light_reach(const Light *light, float exposure)
{
    float faded = sqrtf(light->intensity * glms_vec3_max(light->color) * exposure / faintest_lux);
    return light->range > 0 ? MIN(light->range, faded) : faded;
}

static int compare_important_first(const void *a, const void *b)
{
    float x = ((const SeenLight *)a)->importance;
    float y = ((const SeenLight *)b)->importance;
    return (x < y) - (x > y);
}

static SeenLights find_lights(const Frame *frame, const Frustum *frustum, float exposure)
{
    FrustumPlanes planes = frustum_planes(frustum);
    planes.origin = VEC3(0, 0, 0);
    SeenLights seen = {0};
    for (uint32_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *placed = &frame->lights.items[i];
        float reach = light_reach(&placed->light, exposure);
        Vec3 center = glms_vec3_sub(placed->position, frustum->origin);
        Box box = {glms_vec3_subs(center, reach), glms_vec3_adds(center, reach)};
        if (!(reach > 0) || !floats_are_finite(center.raw, 3))
            continue;
        if (placed->light.kind == LIGHT_DIRECTIONAL)
            array_push(&seen, (SeenLight){i, {BOX_EMPTY.max, BOX_EMPTY.min}, INFINITY});
        else if (frustum_overlap(&planes, &box) != OVERLAP_NONE)
            array_push(&seen, (SeenLight){i, box, reach / (glms_vec3_norm(center) + 1e-6F)});
    }
    if (seen.count > MAX_LIGHTS_IN_VIEW) {
        array_sort(&seen, compare_important_first);
        seen.count = MAX_LIGHTS_IN_VIEW;
    }
    return seen;
}

/* lights.glsl names each number. A point light is a spot whose cone is 0 cos + 1. */
static Row light_row(const PlacedLight *placed, const ViewBlock *view)
{
    const Light *light = &placed->light;
    Vec2 cone = VEC2(0, 1);
    if (light->kind == LIGHT_SPOT) {
        float outer = cosf(glm_rad(light->outer_cone_degrees));
        cone.x = 1 / MAX(cosf(glm_rad(light->inner_cone_degrees)) - outer, 0.001F);
        cone.y = -outer * cone.x;
    }
    float softness = light->kind == LIGHT_DIRECTIONAL ? tanf(glm_rad(light->angular_radius_degrees))
                                                      : light->radius;
    return (Row){{
        glms_vec4(glms_vec3_sub(placed->position, view->eye), light_reach(light, view->exposure)),
        glms_vec4(glms_vec3_scale(light->color, light->intensity), light->kind),
        glms_vec4(placed->direction, softness),
        VEC4(cone.x, cone.y, 0, 0),
    }};
}

/* A view's depths are A + B g, where g is z if it is orthographic, and else 1 / z. */
static Row shadow_row(const ShadowView *shadow, Vec3 eye)
{
    const Frustum *frustum = &shadow->frustum;
    float n = frustum->near_clip;
    float f = frustum->far_clip;
    float half_size = (float)shadow->size / 2;
    return (Row){{
        glms_vec4(glms_vec3_sub(frustum->origin, eye), 0),
        glms_vec4(frustum->right, frustum->high.x),
        glms_vec4(frustum->up, (frustum->is_orthographic ? -n : f) / (f - n)),
        glms_vec4(frustum->forward, (frustum->is_orthographic ? 1 : -f * n) / (f - n)),
        VEC4(shadow->x + half_size, shadow->y + half_size, half_size, 0),
    }};
}

static void upload_rows(const SeenLights *seen, const Frame *frame, const ShadowPlan *shadows,
                        const ViewBlock *view)
{
    size_t count = seen->count + shadows->view_count;
    Row *rows = NEW(Row, count);
    for (size_t i = 0; i < seen->count; i++) {
        rows[i] = light_row(&frame->lights.items[seen->items[i].index], view);
        for (int k = 0; k < shadows->caster_count; k++) {
            if (shadows->casters[k].light == seen->items[i].index) {
                rows[i].texels[3].z = (float)(seen->count + shadows->casters[k].first_view);
                rows[i].texels[3].w = (float)shadows->casters[k].view_count;
            }
        }
    }
    for (int i = 0; i < shadows->view_count; i++)
        rows[seen->count + i] = shadow_row(&shadows->views[i], view->eye);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ROW_TEXELS, (GLsizei)count, GL_RGBA, GL_FLOAT, rows);
    memory_free(rows);
}

/* The slabs span the lamps, and as far around them as the shortest reach. The first and the last
 * slab go on for ever. */
static void place_slabs(const SeenLights *seen, ViewBlock *view)
{
    Box centers = BOX_EMPTY;
    float margin = INFINITY;
    for (size_t i = 0; i < seen->count; i++) {
        Box box = seen->items[i].box;
        if (isfinite(box.min.x)) {
            centers = box_add_point(centers, box_center(box));
            margin = MIN(margin, MAX(0.55F * box_size(box).x, 1e-6F));
        }
    }
    view->slab_origin = view->slabs_per_metre = VEC3(0, 0, 0);
    if (box_is_empty(centers))
        return;
    view->slab_origin = glms_vec3_subs(centers.min, margin);
    for (int axis = 0; axis < 3; axis++)
        view->slabs_per_metre.raw[axis] = SLAB_COUNT / (box_size(centers).raw[axis] + 2 * margin);
}

static int slab_at(const ViewBlock *view, Vec3 point, int axis)
{
    float slab = (point.raw[axis] - view->slab_origin.raw[axis]) * view->slabs_per_metre.raw[axis];
    return slab > 0 ? (int)MIN(slab, SLAB_COUNT - 1) : 0;
}

static void upload_masks(const SeenLights *seen, const ViewBlock *view)
{
    size_t words_per_slab = (size_t)view->light_mask_count * (LIGHTS_PER_MASK / 32);
    uint32_t *words = NEW(uint32_t, words_per_slab * 3 * SLAB_COUNT);
    for (size_t light = 0; light < seen->count; light++) {
        Box box = seen->items[light].box;
        for (int axis = 0; axis < 3; axis++) {
            int last = slab_at(view, box.max, axis);
            for (int slab = slab_at(view, box.min, axis); slab <= last; slab++)
                words[(axis * SLAB_COUNT + slab) * words_per_slab + light / 32] |= 1U << light % 32;
        }
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, view->light_mask_count, 3 * SLAB_COUNT, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, words);
    memory_free(words);
}

void lights_update(Lights *lights, const Frame *frame, const Frustum *frustum,
                   const ShadowPlan *shadows, ViewBlock *view)
{
    /* The features go by the whole frame, so that looking around never compiles a shader. */
    lights->features =
        (frame->lights.count ? FEATURE_LIGHTS : 0) | (shadows->view_count ? FEATURE_SHADOWS : 0);
    if (lights->features && !lights->rows) {
        lights->rows = gpu_create_texture(GL_RGBA32F, ROW_TEXELS,
                                          MAX_LIGHTS_IN_VIEW + MAX_SHADOW_VIEWS, GL_NEAREST);
        lights->masks = gpu_create_texture(GL_RGBA32UI, MAX_LIGHTS_IN_VIEW / LIGHTS_PER_MASK,
                                           3 * SLAB_COUNT, GL_NEAREST);
    }

    SeenLights seen = find_lights(frame, frustum, view->exposure);
    view->light_mask_count = (int32_t)((seen.count + LIGHTS_PER_MASK - 1) / LIGHTS_PER_MASK);
    place_slabs(&seen, view);
    if (seen.count) {
        gpu_bind_texture(UNIT_UPLOAD, lights->rows);
        upload_rows(&seen, frame, shadows, view);
        gpu_bind_texture(UNIT_UPLOAD, lights->masks);
        upload_masks(&seen, view);
    }
    array_free(&seen);
}

void lights_bind(const Lights *lights)
{
    gpu_bind_texture(UNIT_LIGHTS, lights->rows);
    gpu_bind_texture(UNIT_LIGHT_MASKS, lights->masks);
}

void lights_free(Lights *lights, const Gpu *gpu)
{
    gpu_delete_texture(gpu, &lights->rows);
    gpu_delete_texture(gpu, &lights->masks);
}
