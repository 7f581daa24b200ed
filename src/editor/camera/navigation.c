#include "editor/camera/navigation.h"

#include "edit/command/labels.h"
#include "editor/editor_state.h"
#include "editor/tools/surface_point.h"

static const float radians_per_pixel = 0.006F;
static const double longest_pause_seconds = 0.6;

bool navigation_steers(const Editor *editor)
{
    Entity camera = view_camera(&editor->view, editor->scene);
    return camera && editor->settings.steers && !editor->is_barred &&
           !(scene_node(editor->scene, camera)->flags & NODE_LOCKED);
}

Orbit navigation_current(Editor *editor)
{
    view_update(&editor->view, editor->scene);
    if (editor->view.camera && !navigation_steers(editor))
        view_step_out(&editor->view, editor->scene);
    return view_orbit(&editor->view, editor->scene);
}

void navigation_begin_steering(Editor *editor)
{
    history_begin(editor->history, "Steer");
    label_add_subject(editor->history,
                      scene_name(editor->scene, view_camera(&editor->view, editor->scene)));
}

static void steer_in_own_step(Editor *editor, const Orbit *orbit)
{
    History *history = editor->history;
    Navigation *navigation = &editor->navigation;
    history_settle(history);
    uint64_t before = history_state(history);
    bool continues = navigation->seconds > 0 && before == navigation->steered_state &&
                     navigation->seconds - navigation->steered_at < longest_pause_seconds;
    navigation_begin_steering(editor);
    view_set_orbit(&editor->view, history, orbit);
    if (!history_commit(history, &(Error){0}) || history_state(history) == before)
        return;
    if (continues && history->steps.count >= 2)
        history_join(history);
    navigation->steered_state = history_state(history);
    navigation->steered_at = navigation->seconds;
}

void navigation_apply(Editor *editor, const Orbit *orbit)
{
    GestureKind kind = editor->gesture.kind;
    bool is_steering_drag =
        editor_is_dragging(editor) && (kind == GESTURE_ORBIT || kind == GESTURE_PAN);
    if (!navigation_steers(editor) || is_steering_drag)
        view_set_orbit(&editor->view, editor->history, orbit);
    else if (!editor_is_dragging(editor))
        steer_in_own_step(editor, orbit);
    editor->navigation.has_anchor = false;
}

void navigation_orbit(Editor *editor, Vec2 travel)
{
    if (glms_vec2_norm2(travel) == 0)
        return;
    Orbit orbit = navigation_current(editor);
    editor->navigation.has_orbited = true;
    orbit_turn(&orbit, -travel.x * radians_per_pixel, travel.y * radians_per_pixel);
    navigation_apply(editor, &orbit);
}

void navigation_pan(Editor *editor, Vec2 travel)
{
    if (glms_vec2_norm2(travel) == 0)
        return;
    Orbit orbit = navigation_current(editor);
    float per_pixel = view_pixel_size(&editor->view, orbit.focus) / orbit_span(&orbit);
    orbit_pan(&orbit, VEC2(-travel.x * per_pixel, travel.y * per_pixel));
    navigation_apply(editor, &orbit);
}

/* Finding a surface reads the GPU and walks a mesh, so it is not done for each click of a wheel. */
static bool anchor_holds(const Editor *editor, Vec2 pixel)
{
    const Navigation *navigation = &editor->navigation;
    Vec2 seen_at;
    return navigation->has_anchor && navigation->anchor_revision == editor->scene->revisions.any &&
           view_project(&editor->view, navigation->anchor, &seen_at) &&
           glms_vec2_distance(seen_at, pixel) <= POINTER_SLACK;
}

void navigation_zoom(Editor *editor, Vec2 pixel, float factor)
{
    Navigation *navigation = &editor->navigation;
    Orbit orbit = navigation_current(editor);
    if (!anchor_holds(editor, pixel)) {
        /* Without perspective, depth makes no difference. */
        bool has_depth = orbit.lens.projection == PROJECTION_PERSPECTIVE;
        SurfacePoint surface = has_depth ? surface_under(editor, pixel) : (SurfacePoint){0};
        navigation->anchor =
            surface.object ? surface.position : point_at_focus_depth(editor, pixel);
    }
    orbit_zoom(&orbit, navigation->anchor, factor);
    navigation_apply(editor, &orbit);
    navigation->has_anchor = true;
    navigation->anchor_revision = editor->scene->revisions.any;
}
