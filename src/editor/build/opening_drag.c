#include "editor/build/opening_drag.h"

#include "edit/objects.h"
#include "edit/primitives.h"
#include "editor/build/pointing.h"

/* The nearest wall that the pointer is on, and where along it. */
static Entity wall_under_pointer(const Editor *editor, float *x)
{
    const Scene *scene = editor->scene;
    Entity nearest = NO_ENTITY;
    float least = INFINITY, t;
    Mat4 local_from_world;
    for (Query q = world_query(&scene->world, COMPONENT_WALL); query_next(&q);) {
        const Wall *wall = q.value;
        if (!scene_is_present(scene, q.entity) ||
            scene_node(scene, q.entity)->flags & (NODE_UNSEEN | NODE_FADED | NODE_LOCKED) ||
            !mat4_invert_affine(world_matrix(scene, q.entity), &local_from_world))
            continue;
        Ray ray =
            ray_transform(view_ray(&editor->view, editor->pointer.position), local_from_world);
        Vec3 top = VEC3(wall->length / 2, wall->height, wall->thickness / 2);
        if (ray_hit_box(ray, (Box){VEC3(-top.x, 0, -top.z), top}, &t) && t < least) {
            least = t;
            nearest = q.entity;
            *x = ray_at(ray, t).x;
        }
    }
    return nearest;
}

static bool can_go_into(const Scene *scene, Entity opening, Entity wall)
{
    for (Entity above = wall; above; above = scene_node(scene, above)->parent)
        if (above == opening)
            return false;
    return !is_member(&scene->world, opening) && primitive_check_wall(scene, wall, &(Error){0});
}

static void move_into_wall(History *history, Entity opening, Entity wall)
{
    Placement placement = placement_last(history->scene, wall);
    Parent parent = placement_take(history, &placement);
    edit_set(history, opening, COMPONENT_PARENT, ~(FieldMask)0, &parent);
}

/* It keeps its height, stays between the wall's ends, and goes over to another that is pointed at.
 */
static void slide_opening(Editor *editor, Mover mover)
{
    Scene *scene = editor->scene;
    DragAid *aid = &editor->gesture.aid;
    Entity own = scene_node(scene, mover.entity)->parent;
    Mat4 m = world_matrix(scene, own), local_from_world = MAT4_IDENTITY;
    mat4_invert_affine(m, &local_from_world);
    Vec3 pivot = editor->gesture.drag.gizmo.pivot;
    float held_at = glms_vec3_dot(glms_vec3_sub(pivot, mat4_translation(aid->box.world_from_box)),
                                  mat4_column(aid->box.world_from_box, 0));
    float x =
        mat4_point(local_from_world, glms_vec3_add(pivot, editor->gesture.drag.motion.translation))
            .x;
    Entity wall = wall_under_pointer(editor, &x);
    if (wall && wall != own && !can_go_into(scene, mover.entity, wall))
        return;
    if (wall && wall != own) {
        move_into_wall(editor->history, mover.entity, wall);
        own = wall;
    }
    const Wall *size = wall_get(&scene->world, own);
    Hole hole = opening_hole(opening_get(&scene->world, mover.entity), &mover.start);
    float half = (hole.max.x - hole.min.x) / 2, end = (size->length - size->thickness) / 2;
    float step = pointing_step(editor, GIZMO_TRANSLATE), most = MAX(end - half, 0);
    x = snapped_to(x - held_at + most, step > 0 ? step : 0.01F) - most;
    mover.start.position.x = CLAMP(x, -most, most);
    objects_move(editor->history, mover.entity, mover.start);
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1 : -1;
        Vec3 edge = VEC3(mover.start.position.x + sign * half, mover.start.position.y, 0);
        aid->gaps[side] =
            (Measurement){DIMENSION_LENGTH, mat4_point(world_matrix(scene, own), edge),
                          mat4_point(world_matrix(scene, own), VEC3(sign * end, edge.y, 0))};
    }
}

/* An opening that has no wall goes into the first that is pointed at, at the height that it has. */
static bool find_wall_for(Editor *editor, Mover *mover)
{
    Scene *scene = editor->scene;
    if (wall_get(&scene->world, scene_node(scene, mover->entity)->parent))
        return true;
    Entity wall = wall_under_pointer(editor, &(float){0});
    if (!wall || !can_go_into(scene, mover->entity, wall))
        return false;
    float sill = MAX(world_matrix(scene, mover->entity).m31 - world_matrix(scene, wall).m31, 0);
    mover->start = (Pose){VEC3(0, sill, 0), QUAT_IDENTITY, VEC3(1, 1, 1)};
    move_into_wall(editor->history, mover->entity, wall);
    objects_set_pose(editor->history, mover->entity, mover->start);
    scene_update(scene);
    return true;
}

bool opening_drag(Editor *editor, Mover *mover)
{
    bool has_wall = find_wall_for(editor, mover);
    if (has_wall)
        slide_opening(editor, *mover);
    return has_wall;
}
