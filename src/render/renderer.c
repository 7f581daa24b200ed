/* The viewport: whether to draw, and how much. view_renderer.c does the drawing. */
#include "render/renderer.h"

#include "render/renderer_state.h"
#include "render/warm_up.h"

/* Each is odd, so that the first sample, which gives the ids, goes through the pixels' centres. */
enum { SAMPLES_ON_A_GPU = 9, SAMPLES_IN_SOFTWARE = 5 };

/* In software, a sample of a scene past either of these takes about a second, and the user's next
 * click would wait for it. Such a scene gets only the first. */
enum { SLOW_OBJECT_COUNT = 4000, SLOW_TRIANGLE_COUNT = 400000 };

Renderer *renderer_create(Error *error)
{
    Renderer *renderer = NEW(Renderer, 1);
    if (resources_init(&renderer->resources, error))
        return renderer;
    memory_free(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    picture_free(renderer->picture, &renderer->resources.gpu);
    picture_free(renderer->snapshot, &renderer->resources.gpu);
    overlay_pass_free(&renderer->overlay, &renderer->resources.gpu);
    view_renderer_free(&renderer->view_renderer, &renderer->resources.gpu);
    resources_free(&renderer->resources);
    array_free(&renderer->shown.lights);
    memory_free(renderer);
}

void renderer_abandon(Renderer *renderer)
{
    if (renderer)
        renderer->resources.gpu.is_lost = true;
    renderer_destroy(renderer);
}

const char *renderer_problem(const Renderer *renderer)
{
    const Programs *programs = &renderer->resources.programs;
    return programs->has_failed ? programs->failure.message : NULL;
}

/* By their bits, so that a NaN equals itself and cannot keep the viewport drawing. */
static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool same_lights(const Shown *shown, const Frame *frame)
{
    if (shown->lights.count != frame->lights.count)
        return false;
    for (size_t i = 0; i < frame->lights.count; i++) {
        const PlacedLight *a = &shown->lights.items[i];
        const PlacedLight *b = &frame->lights.items[i];
        if (!same_bits(&a->position, &b->position, sizeof(Vec3)) ||
            !same_bits(&a->direction, &b->direction, sizeof(Vec3)) ||
            fields_differing(&light_fields, &a->light, &b->light))
            return false;
    }
    return true;
}

/* Assets that nothing shows come and go freely, as while a model is being imported. */
static bool same_assets(const Renderer *renderer, const Frame *frame)
{
    const Library *library = frame->library;
    const InstanceTable *instances = &renderer->view_renderer.instances;
    uint32_t shown = renderer->shown.library_revision;
    uint32_t newest = library_image(library, frame->sky_image)->revision;
    if (shown != library->revision) {
        for (size_t i = 1; i < instances->batches.count; i++) {
            const Batch *batch = &instances->batches.items[i];
            const MaterialAsset *material = library_material(library, batch->material);
            newest = MAX(newest, material->revision);
            newest = MAX(newest, library->geometries.items[batch->geometry.index].revision);
            for (int map = 0; map < MAP_COUNT; map++)
                newest = MAX(newest, library_image(library, material->images[map])->revision);
        }
    }
    return newest <= shown;
}

static bool is_shown(const Renderer *renderer, const Frame *frame, RenderSize size)
{
    const Shown *shown = &renderer->shown;
    return same_bits(&shown->size, &size, sizeof size) &&
           shown->frame_revision == frame->revision &&

           same_bits(&shown->camera, &frame->camera, sizeof(Camera)) &&
           !fields_differing(&environment_fields, &shown->environment, &frame->environment) &&
           shown->sky_image.index == frame->sky_image.index &&
           shown->view_mode == frame->view_mode && shown->shows_grid == frame->shows_grid &&
           same_lights(shown, frame) && same_assets(renderer, frame);
}

static void remember(Shown *shown, const Frame *frame, RenderSize size)
{
    *shown = (Shown){
        .size = size,
        .frame_revision = frame->revision,
        .library_revision = frame->library->revision,
        .camera = frame->camera,
        .environment = frame->environment,
        .sky_image = frame->sky_image,
        .lights = shown->lights, /* for its room */
        .view_mode = frame->view_mode,
        .shows_grid = frame->shows_grid,
    };
    shown->lights.count = 0;
    for (size_t i = 0; i < frame->lights.count; i++)
        array_push(&shown->lights, frame->lights.items[i]);
}

bool renderer_is_slow(const Renderer *renderer)
{
    const ViewRenderer *view_renderer = &renderer->view_renderer;
    return renderer->resources.gpu.is_software &&
           (view_renderer->list.visible.count > SLOW_OBJECT_COUNT ||
            view_renderer->stats.triangles > SLOW_TRIANGLE_COUNT);
}

static bool is_finished(const Renderer *renderer)
{
    const ViewRenderer *view_renderer = &renderer->view_renderer;
    return renderer->sky_quality == SKY_FINISHED &&
           view_renderer->samples_drawn >=
               (renderer_is_slow(renderer) ? 1 : view_renderer->desc.sample_count);
}

bool renderer_wants_draw(const Renderer *renderer, const Frame *frame, RenderSize size)
{
    return size.width > 0 && size.height > 0 &&
           (!is_finished(renderer) || !is_shown(renderer, frame, size) ||
            overlay_pass_has_changed(&renderer->overlay, &frame->overlay));
}

/* A canvas that is larger than the device's textures is drawn as far as they reach. */
static ViewDesc viewport_desc(const Gpu *gpu, RenderSize size)
{
    Window window = {0, 0, MIN(size.width, gpu->max_texture_size),
                     MIN(size.height, gpu->max_texture_size)};
    return (ViewDesc){
        .picture_size = VEC2(size.width, size.height),
        .window = window,
        .pixel_ratio = size.pixel_ratio > 0 ? size.pixel_ratio : 1,
        .sample_count = gpu->is_software ? SAMPLES_IN_SOFTWARE : SAMPLES_ON_A_GPU,
        .is_viewport = true,
    };
}

/* While things change, a draft of the sky will do. The first quiet frame finishes it. */
static void draw_next_sample(Renderer *renderer, const Frame *frame, RenderSize size,
                             bool has_changed)
{
    Resources *resources = &renderer->resources;
    SkyQuality quality = skies_bind(&resources->skies, &resources->programs, &resources->gpu, frame,
                                    has_changed ? SKY_DRAFT : SKY_FINISHED);
    if (has_changed || quality != renderer->sky_quality) {
        view_renderer_prepare(&renderer->view_renderer, resources, frame,
                              viewport_desc(&resources->gpu, size));
        remember(&renderer->shown, frame, size);
        renderer->sky_quality = quality;
    }
    view_renderer_draw_sample(&renderer->view_renderer, resources, frame);
}

RenderStats renderer_draw_scene(Renderer *renderer, const Frame *frame, RenderSize size)
{
    RenderStats *stats = &renderer->view_renderer.stats;
    bool has_changed = !is_shown(renderer, frame, size);
    stats->shadow_views_drawn = 0;
    stats->has_drawn_scene = has_changed || !is_finished(renderer);
    if (stats->has_drawn_scene)
        draw_next_sample(renderer, frame, size, has_changed);
    return *stats;
}

void renderer_present(Renderer *renderer, const Frame *frame)
{
    RenderSize size = renderer->shown.size;
    view_renderer_present(&renderer->view_renderer, &renderer->resources, 0);
    glViewport(0, 0, size.width, size.height);
    overlay_pass_draw(&renderer->overlay, &renderer->resources, &frame->overlay,
                      VEC2(size.width, size.height));
}

RenderStats renderer_draw(Renderer *renderer, const Frame *frame, RenderSize size)
{
    if (size.width < 1 || size.height < 1)
        return (RenderStats){0};
    RenderStats stats = renderer_draw_scene(renderer, frame, size);
    renderer_present(renderer, frame);
    return stats;
}

bool renderer_work_ahead(Renderer *renderer, const Frame *frame)
{
    Resources *resources = &renderer->resources;
    resources_follow(resources, frame->library);
    if (meshes_upload_ahead(&resources->meshes, frame->library))
        return true;
    if (renderer->is_warm || !is_finished(renderer) || renderer->view_renderer.list.visible.count)
        return false;
    renderer->is_warm = true;
    warm_up(resources, frame);
    return true;
}
