/* The browser's pointer, wheel and touch events, as commands. */
#include "edit/command/arguments.h"
#include "editor/editor_state.h"
#include "editor/tools/surface_point.h"

static const float farthest_pixel = 1e6F;

static bool argument_vec2(Call *call, const char *x, const char *y, Vec2 *value)
{
    return argument_number(call, x, -farthest_pixel, farthest_pixel, &value->x) &&
           argument_number(call, y, -farthest_pixel, farthest_pixel, &value->y);
}

bool argument_pixel(Call *call, Vec2 *pixel)
{
    return argument_vec2(call, "x", "y", pixel);
}

static bool argument_pointer(Call *call, Pointer *pointer)
{
    int32_t button = BUTTON_LEFT;
    *pointer = (Pointer){0};
    bool ok = argument_pixel(call, &pointer->position) &&
              argument_integer(call, "button", BUTTON_LEFT, BUTTON_RIGHT, &button) &&
              argument_bool(call, "shift", &pointer->shift) &&
              argument_bool(call, "mod", &pointer->mod) &&
              argument_bool(call, "alt", &pointer->alt) &&
              argument_bool(call, "touch", &pointer->is_touch);
    pointer->button = (Button)button;
    return ok;
}

/* A drag takes hold only of what is within reach, so its start names the rest. */
static bool move_pointer(Call *call, Editor *editor, Pointer pointer)
{
    bool was_pressing = editor->gesture.kind == GESTURE_PRESS;
    if (!gesture_move(editor, pointer, call->error))
        return false;
    call->spares = was_pressing && editor->gesture.kind == GESTURE_TRANSFORM;
    if (call->spares)
        argument_topmost_targets(call, &(EntityArray){0});
    return true;
}

static bool run_pointer(Call *call)
{
    enum { DOWN, MOVE, UP, DOUBLE, CANCEL, LEAVE };
    static const char *const events[] = {"down", "move", "up", "double", "cancel", "leave", NULL};
    Editor *editor = editor_follow(call->context);
    int32_t event = MOVE;
    Pointer pointer;
    if (!argument_option(call, "event", events, &event) || !argument_pointer(call, &pointer))
        return false;

    editor->has_pointer = event != LEAVE && !pointer.is_touch;
    if (event == DOWN)
        return gesture_press(editor, pointer, call->error);
    if (event == MOVE)
        return move_pointer(call, editor, pointer);
    if (event == UP)
        return gesture_release(editor, pointer, call->error);
    if (event == DOUBLE)
        gesture_double_click(editor, pointer);
    else if (event == CANCEL)
        gesture_cancel(editor);
    return true;
}

static void begin_scroll(Call *call, Editor *editor)
{
    editor->navigation.is_scrolling = true;
    editor->navigation.seconds = json_number_or(json_get(call->arguments, "seconds"), 0);
}

static bool run_wheel(Call *call)
{
    Editor *editor = editor_follow(call->context);
    Pointer pointer;
    Vec2 scroll = {0};
    if (!argument_pointer(call, &pointer) || !argument_vec2(call, "dx", "dy", &scroll))
        return false;

    /* Browsers report a pinch as the wheel with Ctrl, in steps far smaller than a wheel's 100, and
     * Shift with the wheel as a sideways scroll. */
    begin_scroll(call, editor);
    bool is_pinch = pointer.mod && fabsf(scroll.y) < 50;
    bool is_sideways = fabsf(scroll.x) > fabsf(scroll.y);
    float amount = is_sideways ? scroll.x : scroll.y;
    bool is_swipe = editor->settings.is_trackpad && !pointer.mod;
    if (is_swipe && pointer.shift)
        navigation_pan(editor, glms_vec2_negate(scroll));
    else if (is_swipe)
        navigation_orbit(editor, glms_vec2_negate(scroll));
    else if (is_sideways && !pointer.shift)
        navigation_orbit(editor, VEC2(-scroll.x, 0));
    else
        navigation_zoom(editor, pointer.position,
                        expf(-CLAMP(amount, -1000, 1000) * (is_pinch ? 0.01F : 0.0015F)));
    editor->navigation.seconds = 0;
    return true;
}

/* Two fingers: their middle has moved by (dx, dy) to (x, y), and they are `factor` times as far
 * apart. */
static bool run_pinch(Call *call)
{
    Editor *editor = editor_follow(call->context);
    Vec2 middle = {0};
    Vec2 travel = {0};
    float factor = 1;
    if (!argument_pixel(call, &middle) || !argument_vec2(call, "dx", "dy", &travel) ||
        !argument_number(call, "factor", 1e-6F, 1e6F, &factor))
        return false;
    begin_scroll(call, editor);
    navigation_pan(editor, travel);
    Orbit orbit = navigation_current(editor);
    orbit_zoom(&orbit, point_at_focus_depth(editor, middle), factor);
    navigation_apply(editor, &orbit);
    editor->navigation.seconds = 0;
    return true;
}

/* A wheel has no release, so the page says when it has been still for a moment. */
static bool run_rest(Call *call)
{
    ((Editor *)call->context)->navigation.is_scrolling = false;
    return true;
}

static const Command commands[] = {
    {"input.pointer", COMMAND_ACTION, run_pointer, "event x? y? button? shift? mod? alt? touch?"},
    {"input.wheel", COMMAND_ACTION, run_wheel, "x y dx? dy? shift? mod? alt? seconds?"},
    {"input.pinch", COMMAND_ACTION, run_pinch, "x y dx? dy? factor? seconds?"},
    {"input.rest", COMMAND_ACTION, run_rest, ""},
};

const CommandGroup input_commands = COMMAND_GROUP("Input", commands);
