/* The Scene panel's picture, as web/viewport calls it. */
#include "render/resolution.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

/* All that the id texture depends on. */
typedef struct {
    Camera camera;
    uint32_t scene_revision, library_revision;
    int width, height;
} Shown;

static struct {
    Renderer *renderer;
    Error error; /* why there is none */
    RenderSize size;
    Resolution resolution;
    double seconds, drawn_at;
    RenderStats stats;
    Shown shown;
} viewport = {.size = {1280, 720, 1, 1}};

Renderer *viewport_renderer(void)
{
    return viewport.renderer;
}

static Shown describe_picture(void)
{
    const Scene *scene = &engine_app()->scene;
    return (Shown){scene->frame.camera, scene->revisions.any, scene->library.revision,
                   viewport.size.width, viewport.size.height};
}

/* While a scene's many models arrive, a picture after each would only hold up the rest. */
static bool is_crowded_out(const App *app, double seconds)
{
    enum { MANY_REQUESTS = 8, SECONDS_BETWEEN = 2 };
    const Task *task = app->tasks.first;
    return task && task->type->kind == TASK_OPENING && task->slow_requests.count > MANY_REQUESTS &&
           seconds - viewport.drawn_at < SECONDS_BETWEEN;
}

/* Brings the frame up to date, and returns whether drawing it would show anything new. One that
 * `is_exact` has its full resolution, and waits for its shaders. */
WASM_EXPORT(bool viewport_update(double seconds, bool is_exact))
{
    App *app = engine_app();
    viewport.seconds = seconds;
    if (viewport.renderer)
        renderer_allow_stand_ins(viewport.renderer, !is_exact);
    if (app->scene.unfinished_model_count || (!is_exact && is_crowded_out(app, seconds)))
        return false;
    app_update(app, seconds);
    bool has_moved =
        !is_exact &&
        !bytes_equal((Bytes){(const uint8_t *)&viewport.shown.camera, sizeof(Camera)},
                     (Bytes){(const uint8_t *)&app->scene.frame.camera, sizeof(Camera)});
    float scale = resolution_follow(&viewport.resolution, seconds, has_moved);
    viewport.size.scene_scale = is_exact ? 1 : scale;

    /* The clock must go on through a still, and until the resolution is whole again. */
    return viewport.renderer &&
           (app->scene.playhead.is_playing || scale < 1 ||
            renderer_wants_draw(viewport.renderer, &app->scene.frame, viewport.size));
}

/* Returns whether the GPU will be long about it. */
WASM_EXPORT(bool viewport_draw_scene(void))
{
    Frame *frame = &engine_app()->scene.frame;
    viewport.stats = renderer_draw_scene(viewport.renderer, frame, viewport.size);
    viewport.shown = describe_picture();
    viewport.drawn_at = viewport.seconds;
    frame_forget_changes(frame);
    engine_app()->workspace.detail_levels.are_wanted |=
        viewport.stats.triangles >= DETAIL_WANTED_FROM_TRIANGLES;
    return viewport.stats.has_drawn_scene && renderer_is_slow(viewport.renderer);
}

WASM_EXPORT(void viewport_present(void))
{
    renderer_present(viewport.renderer, &engine_app()->scene.frame);
}

WASM_EXPORT(bool viewport_work_ahead(void))
{
    return viewport.renderer && renderer_work_ahead(viewport.renderer, &engine_app()->scene.frame);
}

WASM_EXPORT(double viewport_draw_calls(void))
{
    return viewport.stats.draw_calls;
}

WASM_EXPORT(double viewport_triangles(void))
{
    return (double)viewport.stats.triangles;
}

/* Why some or all of the picture is missing, as a C string, or NULL. */
WASM_EXPORT(const char *viewport_problem(void))
{
    return viewport.renderer ? renderer_problem(viewport.renderer) : viewport.error.message;
}

WASM_EXPORT(float viewport_pixel_ratio(float css_width, float css_height, float device_ratio))
{
    return resolution_pixel_ratio(css_width, css_height, device_ratio);
}

WASM_EXPORT(void viewport_resize(int width, int height, float pixel_ratio))
{
    viewport.size = (RenderSize){width, height, pixel_ratio, 1};
    editor_resize(engine_app()->editor, width, height, pixel_ratio);
}

/* A click can come between a change and the next picture, which is then drawn early. */
static void catch_up(void)
{
    viewport_update(viewport.seconds, true);
    Shown now = describe_picture();
    if (!bytes_equal((Bytes){(const uint8_t *)&now, sizeof now},
                     (Bytes){(const uint8_t *)&viewport.shown, sizeof now})) {
        viewport_draw_scene();
        viewport_present();
    }
}

static int32_t pick(void *renderer, int x, int y)
{
    catch_up();
    return renderer_pick(renderer, x, y);
}

static void pick_rectangle(void *renderer, int x, int y, int width, int height, U32Array *ids)
{
    catch_up();
    renderer_pick_rectangle(renderer, x, y, width, height, ids);
}

/* For a new or restored context, which must be current. */
WASM_EXPORT(bool viewport_start(void))
{
    viewport.renderer = renderer_create(&viewport.error);
    viewport.shown = (Shown){0};
    if (viewport.renderer)
        editor_set_picker(engine_app()->editor, (Picker){pick, pick_rectangle, viewport.renderer});
    return viewport.renderer;
}

/* For a lost context. */
WASM_EXPORT(void viewport_stop(void))
{
    if (viewport.renderer)
        renderer_abandon(viewport.renderer);
    viewport.renderer = NULL;
    editor_set_picker(engine_app()->editor, (Picker){0});
}
