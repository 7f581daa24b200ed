#include "editor/tools/drag_aid.h"

#include "editor/build/opening_drag.h"
#include "editor/build/pointing.h"

static const float farthest_gap = 5;

static Entity lone_mover(const Editor *editor)
{
    return editor->gesture.movers.count == 1 ? editor->gesture.movers.items[0].entity : NO_ENTITY;
}

void drag_aid_begin(Editor *editor, bool is_held_by_body)
{
    Gesture *gesture = &editor->gesture;
    DragAid *aid = &gesture->aid;
    EntityArray moved = {0};
    for (size_t i = 0; i < gesture->movers.count; i++)
        array_push(&moved, gesture->movers.items[i].entity);
    *aid = (DragAid){.box = measure_joint_box(editor->scene, &moved),
                     .grip = gesture->drag.gizmo.pivot,
                     .is_held_by_body = is_held_by_body};
    if (editor->settings.snap_to == SNAP_TO_POINTS && is_held_by_body) {
        SnapPoint held =
            pointing_snap(editor, pointing_surroundings(editor), gesture->press.position);
        if (held.kind >= SNAP_EDGE &&
            scene_node(editor->scene, held.surface.object)->flags & NODE_SELECTED)
            aid->grip = held.surface.position;
    } else if (lone_mover(editor)) {
        aid->grip = mat4_translation(world_matrix(editor->scene, lone_mover(editor)));
    }
    if (!gesture->press.alt)
        wall_joints_find(editor->scene, &moved, &aid->joints);
    for (size_t i = 0; i < aid->joints.count; i++)
        array_push(&moved, aid->joints.items[i].follower);
    aid->surroundings = surroundings_gather(editor->scene, &moved);
    array_free(&moved);
}

/* Along the axes that the handle moves in. A body may leave its plane to reach a point. */
static void snap(Editor *editor, Motion *motion)
{
    const Gesture *gesture = &editor->gesture;
    DragAid *aid = &editor->gesture.aid;
    float step = pointing_step(editor, GIZMO_TRANSLATE);
    aid->snapped = (SnapPoint){0};
    if (step > 0 && editor->settings.snap_to == SNAP_TO_POINTS)
        aid->snapped = pointing_snap(editor, &aid->surroundings, editor->pointer.position);
    for (int axis = 0; axis < 3 && step > 0; axis++) {
        Vec3 way = gizmo_axis(&gesture->drag.gizmo, axis);
        float start = glms_vec3_dot(aid->grip, way), *travel = &motion->translation.raw[axis];
        bool acts = gizmo_drag_acts_along(&gesture->drag, axis);
        if (aid->snapped.kind && (acts || aid->is_held_by_body))
            *travel = glms_vec3_dot(aid->snapped.surface.position, way) - start;
        else if (acts && editor->settings.snap_to == SNAP_TO_GRID)
            *travel = snapped_to(start + *travel, step) - start;
    }
}

/* Its underside goes onto the surface, and its own up along the normal. */
static void stick(Editor *editor, Motion *motion)
{
    const DragAid *aid = &editor->gesture.aid;
    SurfacePoint surface =
        pointing_snap(editor, &aid->surroundings, editor->pointer.position).surface;
    Vec3 up = mat4_column(aid->box.world_from_box, 1), axis = glms_vec3_cross(up, surface.normal);
    *motion = MOTION_NONE;
    motion->pivot =
        box_is_empty(aid->box.box)
            ? aid->grip
            : mat4_point(aid->box.world_from_box, box_point(aid->box.box, VEC3(0.5F, 0, 0.5F)));
    motion->translation = glms_vec3_sub(surface.position, motion->pivot);
    motion->turn_axis = vec3_normalize_or(axis, mat4_column(aid->box.world_from_box, 0));
    motion->turn_degrees =
        snapped_to(glm_deg(atan2f(glms_vec3_norm(axis), glms_vec3_dot(up, surface.normal))), 1e-3F);
}

static OrientedBox box_now(const DragAid *aid)
{
    OrientedBox box = aid->box;
    box.world_from_box.col[3] = glms_vec4_add(box.world_from_box.col[3], glms_vec4(aid->shift, 0));
    return box;
}

/* A body's motion is along the world's axes. */
static void constrain(Editor *editor, Motion *motion)
{
    DragAid *aid = &editor->gesture.aid;
    DragManner manner = editor->settings.drag;
    if (wall_get(&editor->scene->world, lone_mover(editor))) {
        Vec3 normal = mat4_column(aid->box.world_from_box, 2);
        if (aid->joints.count)
            motion->translation =
                glms_vec3_scale(normal, glms_vec3_dot(motion->translation, normal));
    } else if (manner == DRAG_STICKS) {
        stick(editor, motion);
    } else if (manner != DRAG_FREELY && !aid->snapped.kind) {
        Vec3 wanted = glms_vec3_sub(motion->translation, aid->shift);
        Vec3 made = surroundings_slide(
            &aid->surroundings, manner == DRAG_STOPS_AT_ALL ? SURFACES_ALL : SURFACES_OF_WALLS,
            box_now(aid), wanted);
        if (!glms_vec3_eqv(made, wanted))
            motion->translation = glms_vec3_add(aid->shift, made);
    }
}

static void measure_gaps(DragAid *aid)
{
    OrientedBox box = box_now(aid);
    for (int side = 0; side < GAP_COUNT; side++) {
        Gap gap = gap_find(&aid->surroundings, &box, side, farthest_gap);
        aid->gaps[side] = gap.measurement;
        aid->overlaps = gap.contact.overlapped;
    }
}

void drag_aid_move(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    const Scene *scene = editor->scene;
    DragAid *aid = &gesture->aid;
    Motion *motion = &gesture->applied;
    *motion = gesture->drag.motion;
    Entity lone = lone_mover(editor);
    if (aid->is_held_by_body && opening_get(&scene->world, lone) &&
        opening_drag(editor, &gesture->movers.items[0]))
        return;
    if (aid->surroundings.frame) {
        snap(editor, motion);
        if (aid->is_held_by_body)
            constrain(editor, motion);
        aid->shift = glms_quat_rotatev(motion->axes, motion->translation);
        memset(aid->gaps, 0, sizeof aid->gaps);
        if (editor->settings.shows_gaps && motion->turn_degrees == 0 && !motion->has_own_axes &&
            !box_is_empty(aid->box.box))
            measure_gaps(aid);
    }
    for (size_t i = 0; i < gesture->movers.count; i++) {
        const Mover *mover = &gesture->movers.items[i];
        if (scene_is_present(scene, mover->entity))
            motion_apply(editor->history, motion, mover->entity, mover->start);
    }
    wall_joints_follow(editor->history, &aid->joints);
}

void drag_aid_draw(const Editor *editor, Overlay *overlay)
{
    const DragAid *aid = &editor->gesture.aid;
    for (int side = 0; side < GAP_COUNT; side++)
        pointing_draw_measurement(editor, &aid->gaps[side],
                                  aid->overlaps ? axis_colors[0] : COLOR_NEUTRAL, 0, overlay);
    if (aid->snapped.kind)
        pointing_draw(editor, aid->snapped, overlay);
}

void drag_aid_free(DragAid *aid)
{
    surroundings_free(&aid->surroundings);
    array_free(&aid->joints);
}
