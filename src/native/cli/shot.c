#include "native/cli/shot.h"

#include "base/text/path.h"
#include "edit/edit.h"
#include "formats/file_types.h"
#include "frame/daylight.h"
#include "frame/meter.h"
#include "native/render/render_file.h"
#include "native/threaded_trace.h"
#include "native/threads.h"
#include "picture/final_render.h"
#include "scene/measure.h"

#include <stdio.h>

static RenderSettings choose_settings(const Scene *scene, const RenderOptions *options)
{
    RenderSettings settings = final_render_settings_with(scene, options->engine, options->width,
                                                         options->height, options->samples);
    settings.transparent_background |= options->is_transparent;
    settings.transparent_background &= !options->is_video;
    settings.denoise &= !options->skips_denoising;
    settings.caustics |= options->has_caustics;
    if (options->seconds > 0 && !options->samples)
        settings.samples = RENDER_MAX_SAMPLES;
    if (options->bounces >= 0)
        settings.bounces = (int32_t)options->bounces;
    if (options->firefly_clamp >= 0)
        settings.firefly_clamp = (float)options->firefly_clamp;
    return settings;
}

/* The first with the name or id that the options give. A refusal lists the names that there are. */
static bool find_camera(const Scene *scene, const RenderOptions *options, Entity *camera,
                        Error *error)
{
    EntityArray cameras = final_render_cameras(scene, SIZE_MAX);
    Buffer names = {0};
    *camera = NO_ENTITY;
    for (size_t i = 0; i < cameras.count && !*camera; i++) {
        const char *name = scene_name(scene, cameras.items[i]);
        IdText id = id_format(world_id(&scene->world, cameras.items[i]));
        if (strcmp(options->camera, name) == 0 || strcmp(options->camera, id.text) == 0)
            *camera = cameras.items[i];
        buffer_format(&names, "%s\"%s\"", i ? ", " : "", name);
    }
    bool ok =
        *camera || error_set(error, "%s has no camera called \"%s\"; it has %s", options->file,
                             options->camera, names.size ? buffer_string(&names) : "none");
    buffer_free(&names);
    array_free(&cameras);
    return ok;
}

static bool load_sky(Shot *shot, const char *path, Error *error)
{
    Pixels pixels;
    if (!render_file_read(path, &pixels, error))
        return false;

    /* The id comes from the name, so that every run describes the same frame. */
    Library *library = &shot->scene->library;
    shot->sky = bytes_hash(bytes_of(path_file_name(path))) | 1;
    library_set_pixels(library, library_set_image(library, shot->sky, path, (EncodedImage){0}),
                       pixels);
    return true;
}

/* The picture is the same wherever all of it stands, and the scene is not saved. */
static void bring_to_origin(Scene *scene)
{
    Vec3 offset = measure_far_offset(measure_rough_bounds(scene, NO_ENTITY));
    if (glms_vec3_eq(offset, 0) || clips_find(&scene->clips, SCENE_DOCUMENT, (Pooled){0}))
        return;
    History history;
    history_init(&history, scene);
    history_begin(&history, "Move");
    for (Entity top = scene_node(scene, NO_ENTITY)->first_child; top;
         top = scene_node(scene, top)->next) {
        Transform moved = *transform_get(&scene->world, top);
        Dvec3 p = pose_position(&moved.pose);
        pose_set_position(&moved.pose, (Dvec3){p.x - offset.x, p.y - offset.y, p.z - offset.z});
        edit_set(&history, top, COMPONENT_TRANSFORM, TRANSFORM_POSITION, &moved);
    }
    history_commit(&history, &(Error){0});
    history_free(&history);
    scene_update(scene);
}

static bool has_points_or_lines(const Frame *frame)
{
    for (size_t i = 0; i < frame->renderables.count; i++) {
        const Geometry *geometry =
            library_geometry(frame->library, frame->renderables.items[i].geometry);
        if (geometry->index_count && geometry->topology != TOPOLOGY_TRIANGLES)
            return true;
    }
    return false;
}

bool shot_init(Shot *shot, Scene *scene, const RenderOptions *options, Error *error)
{
    bring_to_origin(scene);
    *shot = (Shot){options, scene, final_render_camera(scene)};
    shot->trace = (TraceJob){choose_settings(scene, options), options->seconds, options->part,
                             options->threads ? (uint32_t)options->threads : processor_count(),
                             options->is_sequence};
    if (shot->trace.settings.engine == ENGINE_TRACE && has_points_or_lines(&scene->frame))
        fputs("firefly: warning: the path tracer draws no points and lines; --engine raster does\n",
              stderr);
    const char *sky = options->environment;
    bool is_image = sky && strcmp(sky, "studio") != 0 && strcmp(sky, "none") != 0;
    return (!options->camera || find_camera(scene, options, &shot->camera, error)) &&
           (!is_image || load_sky(shot, sky, error)) &&
           (options->engine != ENGINE_TRACE || render_settings_check(&shot->trace.settings, error));
}

void shot_free(Shot *shot)
{
    raster_job_free(&shot->raster);
    trace_job_free(&shot->trace);
    frame_free(&shot->frame);
    memory_free(shot->bake);
}

/* A sky that is asked for comes as it is, without the strength and rotation of the scene's own. */
static void set_environment(Shot *shot)
{
    const RenderOptions *options = shot->options;
    Environment *environment = &shot->frame.environment;
    if (options->has_tonemap)
        environment->tonemap = options->tonemap;
    if (options->has_exposure)
        environment->exposure_stops = (float)options->exposure_stops;
    if (options->bakes)
        environment->quality = QUALITY_BAKED;
    if (!options->environment)
        return;

    environment->strength = 1;
    environment->rotation_degrees = 0;
    environment->sky = shot->sky ? SKY_IMAGE : SKY_STUDIO;
    daylight_place_sun(&shot->frame);
    if (shot->sky) {
        environment->image = shot->sky;
        environment->background = BACKGROUND_SKY;
        shot->frame.sky_image = library_image_handle(&shot->scene->library, shot->sky);
    } else if (strcmp(options->environment, "none") == 0) {
        environment->sky = SKY_NONE;
        environment->background = BACKGROUND_COLOR;
        environment->background_color = VEC3(0, 0, 0);
    }
}

static void meter(Shot *shot)
{
    const RenderOptions *options = shot->options;
    bool is_loose = import_is_model(options->file) && shot->frame.lights.count;
    if (options->has_exposure || (!options->is_exposure_automatic && !is_loose))
        return;
    if (!shot->is_metered) {
        shot->is_metered = true;
        shot->metered_stops = options->is_exposure_automatic ? meter_exposure(&shot->frame)
                                                             : meter_loose_exposure(&shot->frame);
        if (!options->is_exposure_automatic && shot->metered_stops != 0)
            fprintf(
                stderr,
                "firefly: its own lights would wash it out, so it is shown with --exposure %g\n",
                shot->metered_stops);
    }
    shot->frame.environment.exposure_stops = shot->metered_stops;
}

void shot_describe(Shot *shot, const Box *bounds)
{
    const RenderSettings *settings = &shot->trace.settings;
    frame_free(&shot->frame);
    final_render_describe_framed(shot->scene, shot->camera, settings, &shot->frame);
    if (bounds && !shot->camera)
        shot->frame.camera =
            camera_framing(*bounds, (float)settings->width / (float)settings->height);
    set_environment(shot);
    meter(shot);
    if (!bounds)
        final_render_finish(shot->scene, shot->camera, &shot->frame);
}

void shot_bake(Shot *shot)
{
    if (shot->trace.settings.engine == ENGINE_RASTER &&
        shot->frame.environment.quality == QUALITY_BAKED && !shot->bake)
        shot->bake = threaded_bake(&shot->frame, shot->trace.threads);
}

static bool rasterise(Shot *shot, PixelFormat format, Pixels *picture, Error *error)
{
    const RenderSettings *settings = &shot->trace.settings;
    shot_bake(shot);
    shot->frame.bake = shot->bake;
    PictureDesc desc = {settings->width, settings->height,
                        final_render_raster_samples(&shot->frame, settings->samples), format};
    return render_raster(&shot->raster, &shot->frame, desc, picture, error);
}

bool shot_draw(Shot *shot, PixelFormat format, Pixels *picture, Error *error)
{
    const RenderSettings *settings = &shot->trace.settings;
    if (settings->engine == ENGINE_RASTER)
        return rasterise(shot, format, picture, error);
    Film film = render_trace(&shot->frame, &shot->trace);
    PostprocessSettings look = {shot->frame.environment, settings->transparent_background,
                                settings->denoise};
    *picture = threaded_postprocess(&film, &look, format, shot->trace.threads);
    film_free(&film);
    return true;
}

bool shot_save(Shot *shot, const char *path, Error *error)
{
    Film film = {0};
    Pixels picture = {0};
    bool ok;
    if (shot->trace.part.count) {
        film = render_trace(&shot->frame, &shot->trace);
        ok = render_trace_save_part(&shot->frame, &shot->trace, &film, path, error);
    } else {
        ok = shot_draw(shot, render_file_format(path), &picture, error) &&
             render_file_write(path, picture, error);
    }
    film_free(&film);
    memory_free(picture.data);
    return ok;
}
