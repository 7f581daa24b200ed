#include "editor/build/wall_fading.h"

#include "edit/build/rooms.h"
#include "scene/meshes/wall_plan.h"

/* A whole town is not looked into, and would take long. */
enum { MOST_WALLS = 2000, MOST_DRAWN = 100 };

/* One that is selected, or whose door is, stays in sight. */
static bool is_in_use(const Scene *scene, Entity entity)
{
    bool is_used = world_has(&scene->world, entity, COMPONENT_SELECTED);
    for (Entity e = scene_node(scene, entity)->first_child; e; e = scene_node(scene, e)->next)
        is_used |= world_has(&scene->world, e, COMPONENT_SELECTED);
    return is_used;
}

static bool hides_middle(const Scene *scene, const View *view, Entity wall, Vec3 middle)
{
    Mat4 m = world_matrix(scene, wall);
    Vec3 normal = vec3_normalize_or(mat4_column(m, 2), vec3_axis(2));
    float inwards = glms_vec3_dot(glms_vec3_sub(middle, mat4_translation(m)), normal);
    return glms_vec3_dot(view_toward_eye(view, mat4_translation(m)), normal) *
               copysignf(1, inwards) <
           -0.08F;
}

/* From in or just behind a wall, nothing else is seen, at any angle. */
static bool is_at_eye(const Scene *scene, const View *view, Entity entity)
{
    const Wall *wall = wall_get(&scene->world, entity);
    Mat4 wall_from_world;
    if (!mat4_invert_affine(world_matrix(scene, entity), &wall_from_world))
        return false;
    Vec3 eye = mat4_point(wall_from_world, camera_position(&view->shown));
    return fabsf(eye.x) < wall->length / 2 + 0.5F && eye.y < wall->height + 0.5F &&
           fabsf(eye.z) < wall->thickness / 2 + 0.5F;
}

static void find_in_room(const Scene *scene, const View *view, Entity room, IdMap *faded)
{
    OrientedBox inside = room_inside(scene, room);
    Mat4 box_from_world;
    if (!mat4_invert_affine(inside.world_from_box, &box_from_world))
        return;
    Vec3 eye = mat4_point(box_from_world, camera_position(&view->shown));
    Vec3 middle = mat4_point(inside.world_from_box, box_center(inside.box));
    if (boxes_overlap(inside.box, (Box){eye, eye}))
        return;
    for (Entity e = scene_node(scene, room)->first_child; e; e = scene_node(scene, e)->next) {
        const Shape *shape = shape_get(&scene->world, e);
        bool is_between = wall_get(&scene->world, e)
                              ? hides_middle(scene, view, e, middle) || is_at_eye(scene, view, e)
                              : shape && shape->kind == SHAPE_CEILING && eye.y > inside.box.max.y;
        if (is_between && !is_in_use(scene, e))
            id_map_put(faded, e, 1);
    }
}

static void mark_absent(World *world, const IdMap *from, const IdMap *in)
{
    for (size_t i = 0; i < from->capacity; i++) {
        Entity entity = (Entity)from->slots[i].key;
        if (from->slots[i].value && !id_map_get(in, entity) && world_is_alive(world, entity))
            world_mark(world, entity, COMPONENT_BIT(COMPONENT_SELECTED));
    }
}

void wall_fading_update(Scene *scene, const View *view, bool is_on)
{
    IdMap faded = {0}, is_seen = {0}, *before = &scene->hierarchy.faded;
    Query q = world_query(&scene->world, COMPONENT_WALL);
    is_on = is_on && !view->camera && floats_are_zero(scene->cutaway.plane.raw, 3) &&
            q.remaining <= MOST_WALLS;
    while (is_on && query_next(&q)) {
        Entity room = scene_node(scene, q.entity)->parent;
        if (scene_is_present(scene, room) && !id_map_get(&is_seen, room) && is_room(scene, room))
            find_in_room(scene, view, room, &faded);
        id_map_put(&is_seen, room, 1);
    }
    mark_absent(&scene->world, before, &faded);
    mark_absent(&scene->world, &faded, before);
    id_map_free(&is_seen);
    id_map_free(before);
    *before = faded;
}

static void draw_pane(OverlayDraw pen, Mat4 m, float width, float height)
{
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = mat4_point(m, VEC3(i % 3 ? width / 2 : -width / 2, i / 2 ? height : 0, 0));
    for (int i = 0; i < 4; i++)
        overlay_draw_world_line(&pen, corners[i], corners[(i + 1) % 4]);
    pen.color = with_opacity(pen.color, 0x0C);
    overlay_draw_world_triangle(&pen, corners[0], corners[1], corners[2]);
    overlay_draw_world_triangle(&pen, corners[0], corners[2], corners[3]);
}

void wall_fading_draw(const Scene *scene, const View *view, Overlay *overlay)
{
    OverlayDraw pen = {overlay, view, with_opacity(COLOR_NEUTRAL, 0x58), 1};
    size_t count = 0;
    for (Component kind = COMPONENT_WALL; kind <= COMPONENT_OPENING && scene->hierarchy.faded.count;
         kind++) {
        for (Query q = world_query(&scene->world, kind); count < MOST_DRAWN && query_next(&q);) {
            const Wall *wall = q.value;
            const Opening *opening = q.value;
            if (!scene_is_present(scene, q.entity) ||
                (scene_node(scene, q.entity)->flags & (NODE_FADED | NODE_UNSEEN)) != NODE_FADED)
                continue;
            draw_pane(pen, world_matrix(scene, q.entity),
                      kind == COMPONENT_WALL ? wall->length : opening->width,
                      kind == COMPONENT_WALL ? wall->height : opening->height);
            count++;
        }
    }
}
