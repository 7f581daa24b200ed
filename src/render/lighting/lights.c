#include "render/lighting/lights.h"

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
    const ShadowCaster *caster; /* NULL if it casts no shadows */
} SeenLight;

typedef ARRAY(SeenLight) SeenLights;

float light_reach(const Light *light, float exposure)
{
    float faded = sqrtf(light->intensity * glms_vec3_max(light->color) * exposure / faintest_lux);
    if (light->kind == LIGHT_AREA)
        return faded + hypotf(light->width, light->height) / 2;
    return light->range > 0 ? MIN(light->range, faded) : faded;
}

/* Shadow casters come first. */
static int compare_important_first(const void *a, const void *b)
{
    const SeenLight *x = a;
    const SeenLight *y = b;
    if (!x->caster != !y->caster)
        return x->caster ? -1 : 1;
    if (x->importance != y->importance)
        return x->importance > y->importance ? -1 : 1;
    return x->index < y->index ? -1 : 1;
}

static const ShadowCaster *find_caster(const ShadowPlan *shadows, uint32_t light)
{
    for (int i = 0; i < shadows->caster_count; i++)
        if (shadows->casters[i].light == light)
            return &shadows->casters[i];
    return NULL;
}

static SeenLights find_lights(const Frame *frame, const Frustum *frustum, const ShadowPlan *shadows,
                              float exposure)
{
    FrustumPlanes planes = frustum_planes(frustum);
    planes.origin = VEC3(0, 0, 0);
    SeenLights seen = {0};
    for (uint32_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *placed = &frame->lights.items[i];
        float reach = light_reach(&placed->light, exposure);
        Vec3 center = glms_vec3_sub(placed->position, frustum->origin);
        if (!(reach > 0) || !floats_are_finite(center.raw, 3))
            continue;
        SeenLight light = {i, {BOX_EMPTY.max, BOX_EMPTY.min}, INFINITY, find_caster(shadows, i)};
        if (placed->light.kind != LIGHT_DIRECTIONAL) {
            light.box = (Box){glms_vec3_subs(center, reach), glms_vec3_adds(center, reach)};
            light.importance = reach / (glms_vec3_norm(center) + 1e-6F);
            if (frustum_overlap(&planes, &light.box) == OVERLAP_NONE)
                continue;
        }
        array_push(&seen, light);
    }
    array_sort(&seen, compare_important_first);
    seen.count = MIN(seen.count, MAX_LIGHTS_IN_VIEW);
    return seen;
}

/* lights.glsl names each number. The shadow views' rows start at `first_view_row`. */
static Row light_row(const PlacedLight *placed, const ShadowCaster *caster, size_t first_view_row,
                     const ViewBlock *view)
{
    const Light *light = &placed->light;
    bool is_lamp = light->kind != LIGHT_DIRECTIONAL;
    Vec2 cone = VEC2(0, 1);
    if (light->kind == LIGHT_SPOT) {
        float outer = cosf(glm_rad(light->outer_cone_degrees));
        cone.x = 1 / MAX(cosf(glm_rad(light->inner_cone_degrees)) - outer, 0.001F);
        cone.y = -outer * cone.x;
    }
    Row row = {{
        glms_vec4(glms_vec3_sub(placed->position, view->eye),
                  is_lamp ? light_reach(light, view->exposure) : 0),
        glms_vec4(glms_vec3_scale(light->color, light->intensity), cone.x),
        glms_vec4(placed->direction, cone.y),
    }};
    if (light->kind == LIGHT_AREA)
        row.texels[4] =
            glms_vec4(glms_vec3_scale(placed->across, light->width / 2), light->height / 2);
    if (caster)
        row.texels[3] = VEC4(light_softness(light), is_lamp, first_view_row + caster->first_view,
                             caster->view_count);
    return row;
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
    for (size_t i = 0; i < seen->count; i++)
        rows[i] = light_row(&frame->lights.items[seen->items[i].index], seen->items[i].caster,
                            seen->count, view);
    for (int i = 0; i < shadows->view_count; i++)
        rows[seen->count + i] = shadow_row(&shadows->views[i], view->eye);
    gpu_write_texels(0, (TexelRange){0, 0, ROW_TEXELS, (GLsizei)count}, GL_RGBA, GL_FLOAT, rows);
    memory_free(rows);
}

/* The slabs span the lamps, and as far around them as the shortest reach. The first and the last
 * slab go on for ever. */
static void place_slabs(const SeenLights *seen, ViewBlock *view)
{
    Box centers = BOX_EMPTY;
    float margin = INFINITY;
    for (size_t i = view->shadow_light_count; i < seen->count; i++) {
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
    for (size_t light = view->shadow_light_count; light < seen->count; light++) {
        Box box = seen->items[light].box;
        for (int axis = 0; axis < 3; axis++) {
            int last = slab_at(view, box.max, axis);
            for (int slab = slab_at(view, box.min, axis); slab <= last; slab++)
                words[(axis * SLAB_COUNT + slab) * words_per_slab + light / 32] |= 1U << light % 32;
        }
    }
    gpu_write_texels(0, (TexelRange){0, 0, view->light_mask_count, 3 * SLAB_COUNT}, GL_RGBA_INTEGER,
                     GL_UNSIGNED_INT, words);
    memory_free(words);
}

void lights_update(Lights *lights, const Frame *frame, const Frustum *frustum,
                   const ShadowPlan *shadows, ViewBlock *view)
{
    /* The features go by the whole frame, so that looking around never compiles a shader. */
    lights->features =
        (frame->lights.count ? FEATURE(LIGHTS) : 0) | (shadows->view_count ? FEATURE(SHADOWS) : 0);
    for (size_t i = 0; i < frame->lights.count; i++)
        lights->features |=
            frame->lights.items[i].light.kind == LIGHT_AREA ? FEATURE(AREA_LIGHTS) : 0;
    if (lights->features && !lights->rows) {
        lights->rows = gpu_create_texture(GL_RGBA32F, ROW_TEXELS,
                                          MAX_LIGHTS_IN_VIEW + MAX_SHADOW_VIEWS, GL_NEAREST);
        lights->masks = gpu_create_texture(GL_RGBA32UI, MAX_LIGHTS_IN_VIEW / LIGHTS_PER_MASK,
                                           3 * SLAB_COUNT, GL_NEAREST);
    }

    SeenLights seen = find_lights(frame, frustum, shadows, view->exposure);
    size_t caster_count = 0;
    while (caster_count < seen.count && seen.items[caster_count].caster)
        caster_count++;
    view->shadow_light_count = (int32_t)caster_count;
    view->light_mask_count =
        seen.count > caster_count ? (int32_t)((seen.count - 1) / LIGHTS_PER_MASK + 1) : 0;
    place_slabs(&seen, view);
    if (seen.count) {
        gpu_bind_texture(UNIT_UPLOAD, lights->rows);
        upload_rows(&seen, frame, shadows, view);
    }
    if (view->light_mask_count) {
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
