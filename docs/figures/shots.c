/* The commands that take pictures. Each writes docs/reading/images/NAME. */
#include "figures.h"
#include "omissions.h"

#include "base/text/path.h"
#include "edit/command/arguments.h"
#include "editor/overlay/compass.h"
#include "native/codecs/codecs.h"
#include "native/fs/files.h"
#include "native/render/render_trace.h"
#include "native/threaded_trace.h"
#include "picture/final_render.h"
#include "render/gpu/gpu.h"

#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

WRAPPED(compass_draw);

/* It would fill much of a small picture. */
void __wrap_compass_draw(const View *view, Side lit_side, Overlay *overlay)
{
    (void)view;
    (void)lit_side;
    (void)overlay;
}

static const char *const omissions[] = {"nothing",       "silhouette",   "hull_culling",
                                        "light_samples", "bsdf_samples", NULL};

/* FIGURES in the environment names another folder. */
static const char *output_path(Call *call, const char *name)
{
    const char *folder = getenv("FIGURES");
    return arena_format(call->arena, "%s/%s", folder ? folder : "docs/reading/images", name);
}

/* Above a quality of 90, a JPEG keeps its colours as sharp as its brightness. */
static bool write_picture(Call *call, Pixels picture)
{
    const char *path = output_path(call, json_string_or(json_get(call->arguments, "name"), ""));
    if (path_has_extension(path, "jpg"))
        return stbi_write_jpg(path, (int)picture.width, (int)picture.height, 4, picture.data, 91) ||
               error_set(call->error, "%s could not be written", path);
    Buffer file = {0};
    bool ok = native_encode_png(picture, &file, call->error) &&
              file_write(path, buffer_bytes(&file), call->error);
    buffer_free(&file);
    return ok;
}

/* In device pixels. */
static bool run_size(Call *call)
{
    Studio *studio = call->context;
    RenderSize *size = &studio->size;
    *size = (RenderSize){argument_integer(call, "width", 1), argument_integer(call, "height", 1),
                         argument_number(call, "ratio", 1)};
    editor_resize(studio->session.app->editor, size->width, size->height, size->pixel_ratio);
    return true;
}

/* The viewport as the page would show it: at rest, or with `is_moving` in its first frame. */
static void draw_viewport(Studio *studio, bool is_moving)
{
    App *app = studio->session.app;
    Frame *frame = &app->scene.frame;
    app_update(app, 0);
    if (studio->diagram.is_shown)
        drag_diagram_draw(&studio->diagram, &app->editor->view, &frame->overlay);

    /* The renderer knows nothing of omissions, so another size makes it start again. */
    renderer_draw(studio->renderer, frame, (RenderSize){1, 1, 1});
    do
        renderer_draw(studio->renderer, frame, studio->size);
    while (!is_moving && renderer_wants_draw(studio->renderer, frame, studio->size));
}

/* With `zoom`, each pixel from (left, top) on becomes a square of that side. */
static Pixels read_viewport(RenderSize size, int left, int top, int zoom, Arena *arena)
{
    size_t count = (size_t)size.width * size.height;
    uint32_t *upside_down = ARENA_NEW(arena, uint32_t, count);
    uint32_t *pixels = ARENA_NEW(arena, uint32_t, count);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            pixels[y * size.width + x] =
                upside_down[(size.height - 1 - top - y / zoom) * size.width + left + x / zoom];
    return (Pixels){pixels, PIXELS_RGBA8, size.width, size.height};
}

static bool run_viewport(Call *call)
{
    Studio *studio = call->context;
    RenderSize size = studio->size;
    int32_t zoom = argument_integer(call, "zoom", 1);
    int32_t left = argument_integer(call, "left", 0);
    int32_t top = argument_integer(call, "top", 0);
    if (left + (size.width - 1) / zoom >= size.width ||
        top + (size.height - 1) / zoom >= size.height)
        return error_set(call->error, "the detail must lie inside the viewport");
    omission = (Omission)argument_option(call, "omit", OMIT_NOTHING);
    draw_viewport(studio, argument_bool(call, "moving", false));
    return write_picture(call, read_viewport(size, left, top, zoom, call->arena));
}

/* With the scene's render settings, through its camera. */
static bool run_trace(Call *call)
{
    omission = (Omission)argument_option(call, "omit", OMIT_NOTHING);
    Frame frame;
    final_render_describe(call->scene, final_render_camera(call->scene), &frame);
    final_render_finish(call->scene, final_render_camera(call->scene), &frame);
    TraceJob job = {*final_render_settings(call->scene)};
    Film film = render_trace(&frame, &job);
    PostprocessSettings look = {frame.environment, .denoise = job.settings.denoise};
    Pixels picture = threaded_postprocess(&film, &look, PIXELS_RGBA8, job.threads);
    bool ok = write_picture(call, picture);
    memory_free(picture.data);
    film_free(&film);
    trace_job_free(&job);
    frame_free(&frame);
    return ok;
}

/* The same by the rasteriser. */
static bool run_raster(Call *call)
{
    const RenderSettings *settings = final_render_settings(call->scene);
    Frame frame;
    final_render_describe(call->scene, final_render_camera(call->scene), &frame);
    Bake *bake = frame.environment.quality == QUALITY_BAKED ? threaded_bake(&frame, 1) : NULL;
    frame.bake = bake;
    Pixels picture = {0};
    bool ok = renderer_picture(((Studio *)call->context)->renderer, &frame, settings->width,
                               settings->height, 16, &picture, call->error) &&
              write_picture(call, picture);
    memory_free(picture.data);
    memory_free(bake);
    frame_free(&frame);
    return ok;
}

/* Later pictures show the drag that is now under way, or none. */
static bool run_drag(Call *call)
{
    Studio *studio = call->context;
    const Editor *editor = studio->session.app->editor;
    studio->diagram = (DragDiagram){editor->gesture.kind == GESTURE_TRANSFORM, editor->view,
                                    editor->gesture.drag, editor->pointer.position};
    return true;
}

/* As if the prefab's file had gone. */
static bool run_lose(Call *call)
{
    Id prefab = 0;
    if (!argument_asset(call, "prefab", REFERS_TO_PREFAB, &prefab))
        return false;
    scene_clear_document(call->scene, prefab);
    return true;
}

/* Writes what has been exported, so that it can be imported again. */
static bool run_commit(Call *call)
{
    return session_commit(&((Studio *)call->context)->session, call->error);
}

static const Command commands[] = {
    {"figure.size", COMMAND_QUERY, run_size,
     .arguments = ARGUMENTS({"width", ARG_INTEGER, REQUIRED, 1, MAX_FIGURE_SIDE},
                            {"height", ARG_INTEGER, REQUIRED, 1, MAX_FIGURE_SIDE},
                            {"ratio", ARG_NUMBER, .min = 1, .max = 4})},
    {"figure.viewport", COMMAND_QUERY, run_viewport,
     .arguments =
         ARGUMENTS({"name", ARG_NAME, REQUIRED}, {"omit", ARG_OPTION, .options = omissions},
                   {"moving", ARG_BOOL}, {"zoom", ARG_INTEGER, .min = 1, .max = 64},
                   {"left", ARG_INTEGER, .max = MAX_FIGURE_SIDE},
                   {"top", ARG_INTEGER, .max = MAX_FIGURE_SIDE})},
    {"figure.trace", COMMAND_QUERY, run_trace,
     .arguments =
         ARGUMENTS({"name", ARG_NAME, REQUIRED}, {"omit", ARG_OPTION, .options = omissions})},
    {"figure.raster", COMMAND_QUERY, run_raster,
     .arguments = ARGUMENTS({"name", ARG_NAME, REQUIRED})},
    {"figure.drag", COMMAND_QUERY, run_drag},
    {"figure.lose", COMMAND_ACTION, run_lose,
     .arguments = ARGUMENTS({"prefab", ARG_PREFAB, REQUIRED})},
    {"figure.commit", COMMAND_QUERY, run_commit},
};

const CommandGroup shot_commands = COMMAND_GROUP("Figures", commands);
