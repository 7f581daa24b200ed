/* Drawing corner by corner on a level: for walls, or for an outline to extrude. Nothing is made
 * until the end, so the whole drawing is one undo step. */
#include "edit/build/rooms.h"
#include "edit/command/numbers.h"
#include "edit/objects.h"
#include "edit/primitives.h"
#include "editor/build/pointing.h"
#include "editor/tools/surface_point.h"
#include "scene/meshes/recipes.h"
#include "scene/selection.h"

enum { PULL_PIXELS = 9 };

/* The side that is being drawn is pulled to multiples of 45 degrees, and its end into line with the
 * first corner, so that a rectangle closes. */
static Vec3 straightened(const Editor *editor, Vec3 point, float pull)
{
    const ToolState *state = &editor->tool;
    Vec3 first = state->points.items[0].position, last = array_last(&state->points).position,
         side = glms_vec3_sub(point, last);
    float length = glms_vec3_norm(side), angle = atan2f(side.z, side.x),
          nearest = snapped_to(angle, GLM_PI_4f);
    if (fabsf(angle - nearest) > MAX(0.12F, MIN(pull / length, 0.3F)))
        return point;
    Vec3 way =
        glms_vec3_normalize(VEC3(rintf(1.2F * cosf(nearest)), 0, rintf(1.2F * sinf(nearest))));
    float step = pointing_step(editor, GIZMO_TRANSLATE),
          reach = snapped_to(glms_vec3_dot(side, way), step > 0 ? step : 0.01F);
    for (int axis = 0; axis < 3; axis += 2) {
        float in_line = (first.raw[axis] - last.raw[axis]) / way.raw[axis];
        reach = in_line > pull && fabsf(in_line - reach) < pull ? in_line : reach;
    }
    return vec3_along(last, way, reach);
}

static bool move(Editor *editor, Vec2 travel, Error *error)
{
    (void)travel, (void)error;
    ToolState *state = &editor->tool;
    SnapPoint *cursor = &state->cursor;
    *cursor = pointing_snap(editor, pointing_surroundings(editor), editor->pointer.position);
    if (!state->points.count) {
        /* A wall starts at the foot of whatever upright thing was clicked. */
        if (cursor->surface.object && (cursor->surface.normal.y < 0.5F ||
                                       wall_get(&editor->scene->world, cursor->surface.object)))
            cursor->surface.position.y =
                measure_rough_bounds(editor->scene, cursor->surface.object).min.y;
        return true;
    }
    Vec3 first = state->points.items[0].position, *point = &cursor->surface.position;
    Ray ray = view_ray(&editor->view, editor->pointer.position);
    float t, pull = PULL_PIXELS * view_pixel_size(&editor->view, first);
    if (cursor->kind < SNAP_EDGE && ray_hit_plane(ray, first, vec3_axis(1), &t))
        *point = ray_at(ray, t);
    point->y = first.y;
    if (state->points.count > 2 && glms_vec3_distance(*point, first) < 1.5F * pull)
        *cursor = (SnapPoint){SNAP_VERTEX, {first}};
    else if (cursor->kind < SNAP_EDGE)
        *point = straightened(editor, *point, pull);
    return true;
}

static Entity add_outline(History *history, Vec2 *corners, size_t count, float level, Error *error)
{
    if (count < 3 || fabs(loop_area(corners, count)) < 1e-10)
        return error_set(error, "an outline needs three corners that are not in a line");
    Vec2 first = corners[0];
    for (size_t i = 0; i < count; i++)
        corners[i] = VEC2(snapped_to(corners[i].x - first.x, 1e-5F),
                          snapped_to(corners[i].y - first.y, 1e-5F));
    Entity entity = primitive_add(history, SHAPE_OUTLINE, NULL, NO_ENTITY);
    Shape shape = *shape_get(&history->scene->world, entity);
    shape.outline = shape_write_outline(&history->scene->pool, corners, count);
    edit_update(history, entity, COMPONENT_SHAPE, &shape);
    objects_set_pose(history, entity,
                     (Pose){VEC3(first.x, level, first.y), QUAT_IDENTITY, VEC3(1, 1, 1)});
    return entity;
}

static bool finish(Editor *editor, bool is_closed, Error *error)
{
    ToolState *state = &editor->tool;
    const Settings *settings = &editor->settings;
    size_t count = state->points.count;
    Vec2 *corners = NEW(Vec2, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = VEC2(state->points.items[i].position.x, state->points.items[i].position.z);
    float level = count ? state->points.items[0].position.y : 0;
    history_begin(editor->history, settings->tool == TOOL_WALLS ? "Draw Walls" : "Draw Outline");
    Entity made = settings->tool == TOOL_WALLS
                      ? walls_add(editor->history,
                                  &(WallsDesc){corners, count, is_closed, level,
                                               settings->wall_height, settings->wall_thickness},
                                  error)
                      : add_outline(editor->history, corners, count, level, error);
    memory_free(corners);
    if (!made) {
        history_cancel(editor->history);
        return false;
    }
    state->points.count = 0;
    editor->wants_select_tool = true;
    selection_replace(editor->scene, &made, 1);
    return history_commit(editor->history, error);
}

/* The first corner again closes the drawing, and the last one again ends it. */
static bool add_corner(Editor *editor, Vec3 point, Error *error)
{
    ToolState *state = &editor->tool;
    *state->typed = '\0';
    if (state->points.count > 2 &&
        glms_vec3_distance(point, state->points.items[0].position) < 1e-3F)
        return finish(editor, true, error);
    if (state->points.count && glms_vec3_distance(point, array_last(&state->points).position) <
                                   3 * view_pixel_size(&editor->view, point))
        return state->points.count < 2 || finish(editor, false, error);
    if (state->points.count == WALLS_MAX_CORNERS)
        return error_set(error, "one drawing has at most %d corners", WALLS_MAX_CORNERS);
    array_push(&state->points, (SurfacePoint){point});
    return true;
}

static bool press(Editor *editor, Error *error)
{
    return add_corner(editor, editor->tool.cursor.surface.position, error);
}

static bool key(Editor *editor, const char *name, Error *error)
{
    static const Field side = {.type = FIELD_FLOAT, .unit = "m", .min = 0.01F, .max = 4000};
    ToolState *state = &editor->tool;
    if (strcmp(name, "Backspace") == 0) {
        state->points.count -= state->points.count > 0;
        return true;
    }
    if (!*state->typed || !state->points.count)
        return finish(editor, strcmp(name, "Enter") != 0, error);
    double length;
    Vec3 last = array_last(&state->points).position;
    Vec3 way = vec3_normalize_or(glms_vec3_sub(state->cursor.surface.position, last), vec3_axis(0));
    return number_from_typing(&side, scene_unit(editor->scene), state->typed, 0, &length, error) &&
           add_corner(editor, vec3_along(last, way, (float)length), error) &&
           move(editor, VEC2(0, 0), error);
}

static void draw(Editor *editor, Overlay *overlay)
{
    const ToolState *state = &editor->tool;
    for (size_t i = 0; i < state->points.count; i++) {
        bool is_last = i + 1 == state->points.count;
        Measurement side = {DIMENSION_LENGTH, state->points.items[i].position,
                            is_last ? state->cursor.surface.position
                                    : state->points.items[i + 1].position};
        pointing_draw_measurement(editor, &side, is_last ? COLOR_SELECTED : COLOR_NEUTRAL, 0,
                                  overlay);
    }
    if (editor->has_pointer)
        pointing_draw(editor, state->cursor, overlay);
}

const PointerTool walls_tool = {
    "Click the corners, or point and type a length. C closes a room, and Enter ends open walls.",
    "Enter Backspace c C",
    true,
    .move = move,
    .press = press,
    .key = key,
    .draw = draw};
const PointerTool outline_tool = {
    "Click the corners, or point and type a length. Enter closes the outline.",
    "Enter Backspace c C",
    true,
    .move = move,
    .press = press,
    .key = key,
    .draw = draw};
