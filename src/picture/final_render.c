#include "picture/final_render.h"

#include "scene/drafting/ink.h"
#include "scene/drafting/section.h"
#include "scene/measure.h"
#include "scene/meshes/wall_plan.h"
#include "scene/systems.h"

#define MEGABYTES ((uint64_t)1 << 20)

/* A WebAssembly instance has 4 GB of addresses. That of the film takes BYTES_PER_PIXEL, with the
 * denoiser and the picture. */
#define MAX_WORKER_SIZE (3800 * MEGABYTES)
#define EMPTY_WORKER_SIZE (32 * MEGABYTES)
#define MAX_RASTER_SIZE (256 * MEGABYTES) /* it lies in the editor's own memory */
enum { BYTES_PER_PIXEL = 150, MAX_BROWSER_PIXELS = 4096 * 4096 };

const RenderSettings *final_render_settings(const Scene *scene)
{
    return world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER);
}

RenderSettings final_render_settings_with(const Scene *scene, RenderEngine engine, int width,
                                          int height, int samples)
{
    RenderSettings settings = *final_render_settings(scene);
    settings.engine = engine;
    if (width) {
        settings.width = width;
        settings.height = height;
    }
    if (samples || engine == ENGINE_RASTER)
        settings.samples = samples;
    return settings;
}

int final_render_raster_samples(const Frame *frame, int asked)
{
    return asked ? asked : frame_has_depth_of_field(frame) ? 64 : 16;
}

static Entity camera_or_viewer(const Scene *scene, Entity camera)
{
    return camera ? camera : world_find(&scene->world, scene->viewer);
}

PostprocessSettings final_render_look(const Scene *scene, Entity camera)
{
    const RenderSettings *settings = final_render_settings(scene);
    const Environment *environment =
        scene_shown(scene, scene_settings(scene), COMPONENT_ENVIRONMENT);
    /* The page compares looks as bytes, so the padding must not vary. */
    PostprocessSettings look;
    memset(&look, 0, sizeof look);
    fields_copy(&environment_fields, fields_all(&environment_fields), &look.environment,
                environment);
    if (section_find(scene, camera_or_viewer(scene, camera), NODE_UNRENDERED).is_on_paper)
        environment_set_on_paper(&look.environment);
    look.transparent_background = settings->transparent_background;
    look.denoise = settings->denoise;
    return look;
}

void final_render_restyle(const Scene *scene, Entity camera, Frame *frame)
{
    PostprocessSettings look = final_render_look(scene, camera);
    frame->environment.exposure_stops = look.environment.exposure_stops;
    frame->environment.tonemap = look.environment.tonemap;
    frame->environment.white_kelvin = look.environment.white_kelvin;
    frame->environment.bloom = look.environment.bloom;
    frame->environment.background = look.environment.background;
    frame->environment.background_color = look.environment.background_color;
    frame->has_transparent_background = look.transparent_background;
}

static bool is_camera(const Scene *scene, Entity entity)
{
    return scene_is_present(scene, entity) && world_has(&scene->world, entity, COMPONENT_CAMERA);
}

static size_t count_cameras(const Scene *scene)
{
    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_CAMERA); query_next(&q);)
        count += scene_is_present(scene, q.entity);
    return count;
}

EntityArray final_render_cameras(const Scene *scene, size_t most)
{
    EntityArray cameras = {0};
    size_t count = count_cameras(scene);
    Entity root = scene_stage_root(scene);
    for (Entity e = scene_first(scene, root); e && cameras.count < MIN(count, most);
         e = scene_next(scene, e, root))
        if (is_camera(scene, e))
            array_push(&cameras, e);
    return cameras;
}

Entity final_render_camera(const Scene *scene)
{
    Entity chosen = world_find(&scene->world, final_render_settings(scene)->camera);
    if (is_camera(scene, chosen))
        return chosen;
    EntityArray cameras = final_render_cameras(scene, 1);
    Entity first = cameras.count ? cameras.items[0] : NO_ENTITY;
    array_free(&cameras);
    return first;
}

void final_render_describe(Scene *scene, Entity camera, Frame *frame)
{
    Cutaway cutaway = section_find(scene, camera_or_viewer(scene, camera), NODE_UNRENDERED);
    scene_describe(scene, scene_stage_root(scene), &cutaway, frame);
    frame->has_transparent_background = final_render_settings(scene)->transparent_background;
    const Lens *lens = camera ? scene_shown(scene, camera, COMPONENT_CAMERA) : NULL;
    frame->camera = lens ? camera_at(world_matrix(scene, camera), *lens) : scene->frame.camera;
}

void final_render_describe_framed(Scene *scene, Entity camera, const RenderSettings *settings,
                                  Frame *frame)
{
    final_render_describe(scene, camera, frame);
    frame->has_transparent_background = settings->transparent_background;
    if (camera)
        return;
    Box all = frame_bounds(frame), subject = measure_subject(scene, frame);
    frame->camera = camera_framing(box_is_empty(subject) ? all : subject,
                                   (float)settings->width / (float)settings->height);
    Lens *lens = &frame->camera.lens;
    for (int corner = 0; !box_is_empty(all) && corner < 8; corner++)
        lens->far_clip = MAX(lens->far_clip, camera_depth(&frame->camera, box_corner(all, corner)));
}

void final_render_finish(Scene *scene, Entity camera, Frame *frame)
{
    for (size_t slot = 0; !camera && slot < frame->renderables.count; slot++) {
        Renderable *part = &frame->renderables.items[slot];
        if (scene_node(scene, (Entity)part->id)->flags & NODE_FADED)
            part->flags |= RENDERABLE_OFF_CAMERA;
    }
    frame->is_indoors = is_indoors(scene, camera_position(&frame->camera));
    ink_add_dimensions(scene, camera_or_viewer(scene, camera), frame);
}

bool final_render_check_raster(int width, int height, PixelFormat format, Error *error)
{
    uint64_t size = (uint64_t)width * (uint64_t)height * pixel_size(format);
    return size <= MAX_RASTER_SIZE ||
           error_set(error, "%dx%d is too large for a browser. `firefly render` can draw more.",
                     width, height);
}

uint32_t final_render_worker_count(const FramePack *pack, const RenderSettings *settings,
                                   uint32_t cores, uint64_t memory, Error *error)
{
    uint64_t pixels = (uint64_t)settings->width * (uint64_t)settings->height;
    uint64_t each = EMPTY_WORKER_SIZE + pack->size + pack->tracer_size;
    if (pixels > MAX_BROWSER_PIXELS)
        return error_set(error,
                         "%dx%d has more pixels than the 4096x4096 that a browser can trace. "
                         "`firefly render` can trace more.",
                         settings->width, settings->height);
    if (each > MAX_WORKER_SIZE)
        return error_set(error,
                         "Tracing this scene takes about %.1f GB, which is more than a browser "
                         "allows. Use `firefly render`.",
                         (double)each / 1e9);

    uint64_t film = pixels * BYTES_PER_PIXEL;
    uint64_t affordable = memory > film ? (memory - film) / each : 0;
    return (uint32_t)MAX(MIN(affordable, cores), 1);
}
