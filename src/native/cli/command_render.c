/* `firefly render`: a scene and the options become a Frame, and one of two engines draws it. */
#include "base/text/path.h"
#include "formats/limits.h"
#include "native/cli/cli.h"
#include "native/cli/render_options.h"
#include "native/cli/render_raster.h"
#include "native/cli/render_trace.h"
#include "native/codecs/codecs.h"
#include "native/fs/files.h"
#include "native/session.h"
#include "picture/final_render.h"

#include <cglm/struct/affine.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const RenderOptions *options;
    Frame frame;
    RenderSettings settings;
    RasterJob raster;
} Render;

static RenderSettings choose_settings(const Scene *scene, const RenderOptions *options)
{
    RenderSettings settings = final_render_settings_with(scene, options->engine, options->width,
                                                         options->height, options->samples);
    settings.transparent_background |= options->is_transparent;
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

static bool load_sky(Frame *frame, Scene *scene, const char *path, Error *error)
{
    Buffer file = {0};
    Pixels pixels;
    bool ok = file_read(path, LIMIT_FILE_SIZE, &file, error) &&
              (native_decode_image((EncodedImage){buffer_bytes(&file)}, &pixels, error) ||
               error_prefix(error, "%s", path));
    buffer_free(&file);
    if (!ok)
        return false;

    /* The id comes from the name, so that every run describes the same frame. */
    Id id = bytes_hash(bytes_of(path_file_name(path))) | 1;
    frame->environment.image = id;
    frame->sky_image = library_set_image(&scene->library, id, path, (EncodedImage){0});
    library_set_pixels(&scene->library, frame->sky_image, pixels);
    return true;
}

/* A sky that is asked for comes as it is, without the strength and rotation of the scene's own. */
static bool set_environment(Render *render, Scene *scene, Error *error)
{
    const RenderOptions *options = render->options;
    Environment *environment = &render->frame.environment;
    if (options->has_tonemap)
        environment->tonemap = options->tonemap;
    if (options->has_exposure)
        environment->exposure_stops = (float)options->exposure_stops;
    if (!options->environment)
        return true;

    environment->strength = 1;
    environment->rotation_degrees = 0;
    if (strcmp(options->environment, "studio") == 0) {
        environment->sky = SKY_STUDIO;
        return true;
    }
    if (strcmp(options->environment, "none") == 0) {
        environment->sky = SKY_NONE;
        environment->background = BACKGROUND_COLOR;
        environment->background_color = VEC3(0, 0, 0);
        return true;
    }
    environment->sky = SKY_IMAGE;
    environment->background = BACKGROUND_SKY;
    return load_sky(&render->frame, scene, options->environment, error);
}

static bool draw(Render *render, const char *path, Error *error)
{
    const RenderSettings *settings = &render->settings;
    const RenderOptions *options = render->options;
    if (settings->engine == ENGINE_TRACE) {
        TraceJob job = {*settings, options->seconds, options->part, (uint32_t)options->threads};
        return render_trace(&render->frame, &job, path, error);
    }
    return render_raster(&render->raster, &render->frame, settings->width, settings->height,
                         settings->samples, path, error);
}

/* The camera and the sky go round the scene's middle together, so the scene seems to turn under a
 * light that stays. Each file's name is printed once it is written. */
static bool draw_turntable(Render *render, Error *error)
{
    Frame *frame = &render->frame;
    Box bounds = frame_bounds(frame);
    Vec3 middle = box_is_empty(bounds) ? VEC3(0, 0, 0) : box_center(bounds);
    Mat4 first_view = frame->camera.world_from_view;
    float first_rotation = frame->environment.rotation_degrees;
    const char *output = render->options->output;
    const char *extension = path_extension(output);

    bool ok = true;
    for (int i = 0; ok && i < render->options->turntable_frames && !render_trace_was_interrupted();
         i++) {
        float degrees = -360.0F * (float)i / (float)render->options->turntable_frames;
        Mat4 turn = glms_rotate_at(MAT4_IDENTITY, middle, glm_rad(degrees), vec3_axis(1));
        frame->camera.world_from_view = glms_mat4_mul(turn, first_view);
        frame->environment.rotation_degrees = first_rotation + degrees;

        Buffer path = {0};
        buffer_format(&path, "%.*s-%04d.%s", (int)(extension - 1 - output), output, i + 1,
                      extension);
        ok = draw(render, buffer_string(&path), error);
        if (ok)
            cli_print_line(stdout, "%s", buffer_string(&path));
        buffer_free(&path);
    }
    return ok;
}

static bool render_scene(Scene *scene, const RenderOptions *options, Error *error)
{
    Entity camera = final_render_camera(scene);
    if (options->camera && !find_camera(scene, options, &camera, error))
        return false;

    Render render = {options, .settings = choose_settings(scene, options)};
    final_render_describe_framed(scene, camera, &render.settings, &render.frame);
    bool ok = set_environment(&render, scene, error) &&
              (options->turntable_frames ? draw_turntable(&render, error)
                                         : draw(&render, options->output, error));
    raster_job_free(&render.raster);
    frame_free(&render.frame);
    return ok;
}

/* A picture can take hours, so find out first that it will have somewhere to go. */
static bool check_writable(const char *path, Error *error)
{
    Buffer folder = {0};
    bool ok = access(file_folder(path, &folder), W_OK) == 0 ||
              error_set(error, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&folder);
    return ok;
}

static int run(int argc, char **argv)
{
    RenderOptions options;
    int status;
    if (!render_options_parse(&command_render, argc, argv, &options, &status))
        return status;

    Session session;
    Error error;
    if (!check_writable(options.output, &error) ||
        !session_open(&session, options.file, &(SessionDesc){.decodes_images = true}, &error))
        return cli_fail(&error);
    bool ok = render_scene(&session.app->scene, &options, &error);
    session_close(&session);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static const CliExample examples[] = {
    {"A quick picture", "firefly render room.ffscene -o room.png"},
    {"An icon", "firefly render chair.glb -o chair.png --size 256x256 --transparent"},
    {"A final picture", "firefly render room.ffscene -o room.png --engine trace --samples 256"},
    {"One machine's half of it",
     "firefly render room.ffscene -o room-1.ffpart --engine trace --part 1/2"},
    {0},
};

const CliCommand command_render = {
    .name = "render",
    .usage = "FILE -o OUT.png [OPTION...]",
    .summary = "make a picture of a model or scene",
    .description = "Makes a picture of a " MODEL_EXTENSIONS "or .ffscene file. It needs no display "
                   "and no graphics card.",
    .least_operands = 1,
    .most_operands = 1,
    .offers = CLI_SCENES_AND_MODELS,
    .options = render_cli_options,
    .examples = examples,
    .run = run,
};
