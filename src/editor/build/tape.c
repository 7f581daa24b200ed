/* The tape, which takes two clicks, and the protractor, which takes three. */
#include "edit/build/drafting.h"
#include "editor/build/pointing.h"

static size_t wanted_count(const Editor *editor)
{
    return editor->settings.tool == TOOL_ANGLE ? 3 : 2;
}

static SurfacePoint point_or_cursor(const ToolState *state, size_t index)
{
    return index < state->points.count ? state->points.items[index] : state->cursor.surface;
}

/* Seen without perspective along an axis, as on a plan, depth does not count. */
static Measurement measure(const Editor *editor, Entity objects[3])
{
    const ToolState *state = &editor->tool;
    size_t last = MIN(state->points.count, wanted_count(editor) - 1);
    SurfacePoint from = point_or_cursor(state, 0), to = point_or_cursor(state, last),
                 corner = point_or_cursor(state, 1);
    Measurement m = {last == 2 ? DIMENSION_ANGLE : DIMENSION_LENGTH, from.position, to.position,
                     corner.position};
    Vec3 sight = camera_forward(&editor->view.shown), whole = glms_vec3_sub(m.to, m.from);
    if (editor->view.shown.lens.projection == PROJECTION_ORTHOGRAPHIC &&
        glms_vec3_max(glms_vec3_abs(sight)) > 0.9999F) {
        m.along = vec3_normalize_or(vec3_along(whole, sight, -glms_vec3_dot(whole, sight)),
                                    VEC3(0, 0, 0));
        if (last == 2) {
            m.from =
                vec3_along(m.from, sight, glms_vec3_dot(glms_vec3_sub(m.corner, m.from), sight));
            m.to = vec3_along(m.to, sight, glms_vec3_dot(glms_vec3_sub(m.corner, m.to), sight));
        }
    }
    const Entity found[] = {from.object, to.object, corner.object};
    for (int i = 0; i < 3; i++)
        objects[i] = scene_is_present(editor->scene, found[i]) ? found[i] : NO_ENTITY;
    return m;
}

static bool move(Editor *editor, Vec2 travel, Error *error)
{
    (void)travel, (void)error;
    editor->tool.cursor =
        pointing_snap(editor, pointing_surroundings(editor), editor->pointer.position);
    return true;
}

static bool press(Editor *editor, Error *error)
{
    ToolState *state = &editor->tool;
    state->points.count %= wanted_count(editor);
    array_push(&state->points, state->cursor.surface);
    (void)error;
    return true;
}

static bool keep(Editor *editor, const char *key, Error *error)
{
    (void)key;
    if (editor->tool.points.count < wanted_count(editor))
        return error_set(error, "click %zu points first", wanted_count(editor));
    Entity objects[3];
    Measurement measurement = measure(editor, objects);
    editor->tool.points.count = 0;
    history_begin(editor->history, "Add Dimension");
    dimension_add(editor->history, &measurement, objects,
                  view_camera(&editor->view, editor->scene));
    return history_commit(editor->history, error);
}

static void draw(Editor *editor, Overlay *overlay)
{
    if (editor->tool.points.count) {
        Measurement measurement = measure(editor, (Entity[3]){0});
        pointing_draw_measurement(editor, &measurement, COLOR_SELECTED, 0, overlay);
    }
    if (editor->has_pointer)
        pointing_draw(editor, editor->tool.cursor, overlay);
}

const PointerTool tape_tool = {"Click two points. Enter keeps the dimension, and Escape stops.",
                               "Enter",
                               .move = move,
                               .press = press,
                               .key = keep,
                               .draw = draw};
const PointerTool angle_tool = {
    "Click a point, the corner, and another point. Enter keeps the angle.",
    "Enter",
    .move = move,
    .press = press,
    .key = keep,
    .draw = draw};
