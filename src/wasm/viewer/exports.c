/* Showing the loaded model, as web/viewer calls for it. */
#include "render/renderer.h"
#include "render/resolution.h"
#include "wasm/export.h"
#include "wasm/viewer/loading.h"

static struct {
    Renderer *renderer;
    RenderSize size;
    bool is_moving;
    Error error;
} screen;

/* For a new or restored context, which must be current. Gives the error, or NULL. */
WASM_EXPORT(const char *view_start(void))
{
    renderer_abandon(screen.renderer);
    screen.renderer = renderer_create(&screen.error);
    return screen.renderer ? NULL : screen.error.message;
}

/* A phone's screen has more pixels than its GPU can shade in a frame. */
WASM_EXPORT(float view_pixel_ratio(float css_width, float css_height, float device_ratio))
{
    return resolution_pixel_ratio(css_width, css_height, fminf(device_ratio, 2));
}

WASM_EXPORT(void view_resize(int width, int height, float pixel_ratio))
{
    screen.size = (RenderSize){width, height, pixel_ratio};
    viewer_resize(loaded_viewer(), VEC2((float)width / pixel_ratio, (float)height / pixel_ratio),
                  pixel_ratio);
}

enum { DREW = 1, IS_MOVING = 2 };

/* Draws if there is anything new to show, and gives those flags. */
WASM_EXPORT(int view_draw(double seconds))
{
    Frame *frame = &loaded_viewer()->stage.frame;
    screen.is_moving = viewer_update(loaded_viewer(), seconds);
    bool draws = renderer_wants_draw(screen.renderer, frame, screen.size);
    if (draws)
        renderer_draw(screen.renderer, frame, screen.size);
    frame_forget_changes(frame);
    return (draws ? DREW : 0) | (screen.is_moving ? IS_MOVING : 0);
}

/* Gives its x, y and NoteState as floats. */
WASM_EXPORT(const Vec3 *view_note(size_t index))
{
    static Vec3 place;
    Vec2 pixel = {0};
    NoteState state = viewer_place_note(loaded_viewer(), index, !screen.is_moving, &pixel);
    place = VEC3(pixel.x, pixel.y, state);
    return &place;
}

/* The view that was chosen, whether it walks, the clip's time and length, and the goal's yaw, pitch
 * and distance, as floats. */
WASM_EXPORT(const float *view_state(void))
{
    static float state[7];
    const Viewer *viewer = loaded_viewer();
    Spherical eye = viewer->steering.goal.eye;
    memcpy(state,
           (float[]){(float)viewer->view, viewer->steering.is_walking, viewer->player.seconds,
                     viewer->player.clip ? viewer->player.clip->duration : 0,
                     glm_deg(eye.yaw_radians), glm_deg(eye.pitch_radians), eye.radius},
           sizeof state);
    return state;
}

WASM_EXPORT(void view_choose(int32_t view))
{
    viewer_choose_view(loaded_viewer(), view);
}

WASM_EXPORT(void view_variant(int32_t variant))
{
    viewer_choose_variant(loaded_viewer(), variant);
}

WASM_EXPORT(void view_clip(int32_t clip))
{
    viewer_choose_clip(loaded_viewer(), clip);
}

WASM_EXPORT(void view_seek(double seconds))
{
    viewer_seek(loaded_viewer(), seconds);
}

WASM_EXPORT(void view_shadow(bool has_shadow))
{
    viewer_set_shadow(loaded_viewer(), has_shadow);
}

WASM_EXPORT(void view_set(bool is_playing, bool shows_dimensions, bool is_abrupt,
                          float exposure_stops))
{
    Viewer *viewer = loaded_viewer();
    viewer->is_playing = is_playing;
    viewer->shows_dimensions = shows_dimensions;
    viewer->is_abrupt = is_abrupt;
    viewer->exposure_stops = isfinite(exposure_stops) ? CLAMP(exposure_stops, -24, 24) : 0;
}

WASM_EXPORT(void view_limit(uint32_t index, float value))
{
    viewer_set_limit(loaded_viewer(), index, value);
}

/* In degrees and metres. */
WASM_EXPORT(void view_orbit(float yaw, float pitch, float distance))
{
    Steering *steering = viewer_take_control(loaded_viewer());
    if (!isfinite(yaw + pitch + distance) || distance <= 0)
        return;
    steering->is_walking = false;
    steering->goal.eye = (Spherical){glm_rad(yaw), glm_rad(CLAMP(pitch, -90, 90)), distance};
}

WASM_EXPORT(void view_turn(float x, float y))
{
    steering_turn(viewer_take_control(loaded_viewer()), VEC2(x, y));
}

WASM_EXPORT(void view_pan(float x, float y))
{
    steering_pan(viewer_take_control(loaded_viewer()), VEC2(x, y));
}

WASM_EXPORT(void view_zoom(float factor))
{
    steering_zoom(viewer_take_control(loaded_viewer()), factor);
}

WASM_EXPORT(void view_pace(float right, float turn, float forward))
{
    Vec3 pace = VEC3(right, turn, forward);
    (glms_vec3_eq(pace, 0) ? &loaded_viewer()->steering : viewer_take_control(loaded_viewer()))
        ->pace = pace;
}

WASM_EXPORT(void view_tap(float x, float y))
{
    viewer_tap(loaded_viewer(), VEC2(x, y));
}
