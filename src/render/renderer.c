/* The viewport: whether to draw, and how much. view_renderer.c does the drawing. */
#include "render/renderer.h"

#include "frame/stamp.h"
#include "render/edition.h"
#include "render/renderer_state.h"
#include "render/warm_up.h"

/* Each is odd, so that the first sample, which gives the ids, goes through the pixels' centres. */
enum { SAMPLES_ON_A_GPU = 9, SAMPLES_IN_SOFTWARE = 5 };

/* A blur shows its samples as ghosts, so it takes this many times more. */
enum { FOR_DEPTH_OF_FIELD = 5 };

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
    gpu_delete_texture(&renderer->resources.gpu, &renderer->traced);
    resources_free(&renderer->resources);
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
    if (renderer->view_renderer.targets.has_failed)
        return "The graphics device has no memory left for this view. Close other tabs or "
               "programs, and reload.";
    if (renderer->has_lacked_memory)
        return "The graphics device has run out of memory, so some of the scene may be missing.";
    return programs->has_failed ? programs->failure.message : NULL;
}

void renderer_allow_stand_ins(Renderer *renderer, bool is_allowed)
{
    renderer->allows_stand_ins = is_allowed;
}

/* By their bits, so that a NaN equals itself and cannot keep the viewport drawing. */
static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static uint64_t stamp_of_bake(const Frame *frame)
{
    return baked_light_wanted(frame) ? frame->bake->stamp : 0;
}

/* Assets that nothing shows come and go freely, as while a model is being imported. */
static bool same_assets(const Renderer *renderer, const Frame *frame)
{
    const Library *library = frame->library;
    const InstanceTable *instances = &renderer->view_renderer.instances;
    uint32_t shown = renderer->shown.library_revision;
    uint32_t newest = 0;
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
           shown->view_mode == frame->view_mode && shown->shows_grid == frame->shows_grid &&
           shown->lighting_stamp == stamp_of_lighting(frame) &&
           shown->bake_stamp == stamp_of_bake(frame) && same_assets(renderer, frame);
}

static void remember(Shown *shown, const Frame *frame, RenderSize size)
{
    *shown = (Shown){
        .size = size,
        .frame_revision = frame->revision,
        .library_revision = frame->library->revision,
        .camera = frame->camera,
        .environment = frame->environment,
        .lighting_stamp = stamp_of_lighting(frame),
        .bake_stamp = stamp_of_bake(frame),
        .view_mode = frame->view_mode,
        .shows_grid = frame->shows_grid,
    };
}

bool renderer_is_slow(const Renderer *renderer)
{
    return renderer->view_renderer.is_slow;
}

/* In software the full detail would hold up the next move for a second, for under a pixel. */
static bool lacks_detail(const Renderer *renderer)
{
    return renderer->view_renderer.list.is_coarse && !renderer->resources.gpu.is_software;
}

/* A slow scene gets only the first sample, or the user's next click would wait for another. */
static bool is_finished(const Renderer *renderer)
{
    const ViewRenderer *view_renderer = &renderer->view_renderer;
    return renderer->sky_quality == SKY_FINISHED && !view_renderer_is_draft(view_renderer) &&
           !lacks_detail(renderer) &&
           view_renderer->samples_drawn >=
               (view_renderer->is_slow ? 1 : view_renderer->desc.sample_count);
}

static bool has_new_traced_picture(const Renderer *renderer, const Frame *frame)
{
    return frame->view_mode == VIEW_TRACED &&
           (!renderer->traced || renderer->traced_revision != frame->traced_revision);
}

bool renderer_wants_draw(const Renderer *renderer, const Frame *frame, RenderSize size)
{
    return size.width > 0 && size.height > 0 &&
           (!is_finished(renderer) || !is_shown(renderer, frame, size) ||
            (IS_FULL_EDITION && programs_are_awaited(&renderer->resources.programs)) ||
            has_new_traced_picture(renderer, frame) ||
            overlay_pass_has_changed(&renderer->overlay, &frame->overlay));
}

/* In software, samples would take the processors from the tracer. */
static int sample_count(const Gpu *gpu, const Frame *frame)
{
    if (gpu->is_software && frame->view_mode == VIEW_TRACED)
        return 1;
    return (gpu->is_software ? SAMPLES_IN_SOFTWARE : SAMPLES_ON_A_GPU) *
           (frame_has_depth_of_field(frame) ? FOR_DEPTH_OF_FIELD : 1);
}

static ViewDesc viewport_desc(const Gpu *gpu, const Frame *frame, RenderSize size, bool is_changing)
{
    return (ViewDesc){
        .picture_size = VEC2(size.width, size.height),
        .window = {0, 0, size.width, size.height},
        .pixel_ratio = size.pixel_ratio,
        .sample_count = sample_count(gpu, frame),
        .is_viewport = true,
        .may_be_coarse = is_changing || gpu->is_software,
    };
}

/* Gives the size at which the scene is drawn. Where the device refuses targets, half as many pixels
 * are tried, a few times. */
static RenderSize fit_targets(Renderer *renderer, RenderSize size)
{
    enum { MOST_SHRINKS = 4 };
    const Gpu *gpu = &renderer->resources.gpu;
    for (;; renderer->shrink_count++) {
        float scale = size.scene_scale > 0 ? size.scene_scale : 1;
        scale = MIN(scale, exp2f(-0.5F * (float)renderer->shrink_count));
        scale = MIN(scale, (float)gpu->max_texture_size / (float)MAX(size.width, size.height));
        RenderSize fitted = {MAX((int)(scale * (float)size.width), 1),
                             MAX((int)(scale * (float)size.height), 1),
                             scale * (size.pixel_ratio > 0 ? size.pixel_ratio : 1)};
        targets_resize(&renderer->view_renderer.targets, gpu, fitted.width, fitted.height);
        if (!renderer->view_renderer.targets.has_failed || renderer->shrink_count == MOST_SHRINKS)
            return fitted;
        while (glGetError() != GL_NO_ERROR) /* or a later picture would be blamed */
            continue;
    }
}

/* While things change, drafts of the sky, its shadows and dense meshes will do. Quiet frames finish
 * them first, and then add samples. */
static void draw_next_sample(Renderer *renderer, const Frame *frame, RenderSize size,
                             bool has_changed)
{
    Resources *resources = &renderer->resources;
    ViewRenderer *view_renderer = &renderer->view_renderer;
    SkyQuality quality =
        resources_bind_sky(resources, frame, has_changed ? SKY_DRAFT : SKY_FINISHED);
    if (has_changed || quality != renderer->sky_quality || lacks_detail(renderer)) {
        view_renderer_prepare(
            view_renderer, resources, frame,
            viewport_desc(&resources->gpu, frame, fit_targets(renderer, size), has_changed));
        remember(&renderer->shown, frame, size);
        renderer->sky_quality = quality;
    } else if (view_renderer_is_draft(view_renderer)) {
        view_renderer_refine(view_renderer, resources, frame);
        if (view_renderer_is_draft(view_renderer))
            return;
    }
    view_renderer_draw_sample(view_renderer, resources, frame);
}

RenderStats renderer_draw_scene(Renderer *renderer, const Frame *frame, RenderSize size)
{
    RenderStats *stats = &renderer->view_renderer.stats;
    Programs *programs = &renderer->resources.programs;
    bool has_changed = !is_shown(renderer, frame, size);
    has_changed |= IS_FULL_EDITION && programs_take_arrivals(programs, !renderer->allows_stand_ins);
    stats->shadow_views_drawn = 0;
    stats->has_drawn_scene = has_changed || !is_finished(renderer);
    programs->may_stand_in = renderer->allows_stand_ins;
    if (stats->has_drawn_scene)
        draw_next_sample(renderer, frame, size, has_changed);
    programs->may_stand_in = false;
    return *stats;
}

static void upload_traced_picture(Renderer *renderer, const Frame *frame)
{
    Pixels picture = frame->traced;
    gpu_delete_texture(&renderer->resources.gpu, &renderer->traced);
    renderer->traced = gpu_create_texture(GL_RGBA8, picture.width, picture.height, GL_LINEAR);
    gpu_write_texels(0, (TexelRange){0, 0, picture.width, picture.height}, GL_RGBA,
                     GL_UNSIGNED_BYTE, picture.data);
    renderer->traced_revision = frame->traced_revision;
}

void renderer_present(Renderer *renderer, const Frame *frame)
{
    RenderSize size = renderer->shown.size;
    if (has_new_traced_picture(renderer, frame))
        upload_traced_picture(renderer, frame);
    view_renderer_present(&renderer->view_renderer, &renderer->resources, 0,
                          VEC2(size.width, size.height),
                          renderer->shown.view_mode == VIEW_TRACED ? renderer->traced : 0);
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
    if (is_finished(renderer) && renderer->checked_revision != frame->library->revision &&
        !resources->gpu.is_software) { /* asking waits for the device, so it is done at rest */
        renderer->checked_revision = frame->library->revision;
        renderer->has_lacked_memory |= glGetError() == GL_OUT_OF_MEMORY;
    }
    if (is_finished(renderer) && programs_link_ahead(&resources->programs, &resources->gpu))
        return true;
    if (renderer->is_warm || !is_finished(renderer) || renderer->view_renderer.list.visible.count)
        return false;
    renderer->is_warm = true;
    warm_up(resources, frame);
    return true;
}
