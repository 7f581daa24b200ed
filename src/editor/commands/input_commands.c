/* The browser's pointer, wheel and touch events, as commands. */
#include "edit/command/arguments.h"
#include "editor/build/tool_table.h"
#include "editor/build/walking.h"
#include "editor/editor_state.h"
#include "editor/tools/surface_point.h"

static Pointer argument_pointer(const Call *call)
{
    return (Pointer){.position = argument_pixel(call, "x", "y"),
                     .button = (Button)argument_integer(call, "button", BUTTON_LEFT),
                     .shift = argument_bool(call, "shift", false),
                     .mod = argument_bool(call, "mod", false),
                     .alt = argument_bool(call, "alt", false),
                     .is_touch = argument_bool(call, "touch", false)};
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

static const char *const events[] = {"down", "move", "up", "double", "cancel", "leave", NULL};

static bool run_pointer(Call *call)
{
    enum { DOWN, MOVE, UP, DOUBLE, CANCEL, LEAVE };
    Editor *editor = editor_follow(call->context);
    Pointer pointer = argument_pointer(call);
    int32_t event = argument_option(call, "event", MOVE);

    editor->has_pointer = event != LEAVE && !pointer.is_touch;
    if (event == MOVE)
        return move_pointer(call, editor, pointer);
    if (event == UP)
        return gesture_release(editor, pointer, call->error);
    if (event == DOWN)
        return gesture_press(editor, pointer, call->error);
    if (event == LEAVE && editor->settings.tool == TOOL_PLACE)
        return gesture_move(editor, pointer, call->error);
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
    Pointer pointer = argument_pointer(call);
    Vec2 scroll = argument_pixel(call, "dx", "dy");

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
    Vec2 middle = argument_pixel(call, "x", "y");
    Vec2 travel = argument_pixel(call, "dx", "dy");
    float factor = argument_number(call, "factor", 1);
    begin_scroll(call, editor);
    navigation_pan(editor, travel);
    Orbit orbit = navigation_current(editor);
    orbit_zoom(&orbit, point_at_focus_depth(editor, middle), factor);
    navigation_apply(editor, &orbit);
    editor->navigation.seconds = 0;
    return true;
}

static bool run_key(Call *call)
{
    return pointer_tool_key(editor_follow(call->context), argument_text(call, "key", ""),
                            call->error);
}

static bool run_walk(Call *call)
{
    Editor *editor = editor_follow(call->context);
    if (editor->settings.tool != TOOL_WALK && !pointer_tool_choose(editor, TOOL_WALK, call->error))
        return false;
    if (json_get(call->arguments, "seconds"))
        begin_scroll(call, editor);
    walking_step(editor, argument_number(call, "forward", 0), argument_number(call, "right", 0),
                 argument_number(call, "turn", 0));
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
    {"input.pointer", COMMAND_ACTION, run_pointer,
     .arguments = ARGUMENTS(
         {"event", ARG_OPTION, REQUIRED, .options = events}, PIXEL_ARGUMENTS("x", "y", false),
         {"button", ARG_INTEGER, .min = BUTTON_LEFT, .max = BUTTON_RIGHT}, {"shift", ARG_BOOL},
         {"mod", ARG_BOOL}, {"alt", ARG_BOOL}, {"touch", ARG_BOOL})},
    {"input.wheel", COMMAND_ACTION, run_wheel,
     .arguments = ARGUMENTS(PIXEL_ARGUMENTS("x", "y", REQUIRED), PIXEL_ARGUMENTS("dx", "dy", false),
                            {"shift", ARG_BOOL}, {"mod", ARG_BOOL}, {"alt", ARG_BOOL},
                            {"seconds", ARG_JSON})},
    {"input.pinch", COMMAND_ACTION, run_pinch,
     .arguments =
         ARGUMENTS(PIXEL_ARGUMENTS("x", "y", REQUIRED), PIXEL_ARGUMENTS("dx", "dy", false),
                   {"factor", ARG_NUMBER, .min = 1e-6F, .max = 1e6F}, {"seconds", ARG_JSON})},
    {"input.key", COMMAND_ACTION, run_key, .arguments = ARGUMENTS({"key", ARG_TEXT, REQUIRED})},
    {"view.walk", COMMAND_ACTION, run_walk, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"forward", ARG_NUMBER, .min = -1e4F, .max = 1e4F},
                            {"right", ARG_NUMBER, .min = -1e4F, .max = 1e4F},
                            {"turn", ARG_NUMBER, .min = -360, .max = 360}, {"seconds", ARG_JSON}),
     .help = "Walks so many metres at eye height, as far as walls allow, and then turns right by "
             "so many degrees."},
    {"input.rest", COMMAND_ACTION, run_rest},
};

const CommandGroup input_commands = COMMAND_GROUP("Input", commands);
