#include "edit/build/rooms.h"

#include "edit/command/protection.h"
#include "edit/materials.h"
#include "edit/objects.h"
#include "edit/primitives.h"
#include "scene/meshes/wall_plan.h"

static float tidied(float metres)
{
    return (float)far_round(metres) + 0;
}

static Vec2 wall_end(const World *world, Entity entity, int end)
{
    Vec3 point = mat4_point(pose_matrix(transform_get(world, entity)->pose),
                            VEC3(((float)end - 0.5F) * wall_get(world, entity)->length, 0, 0));
    return VEC2(point.x, point.z);
}

static void set_wall_ends(History *history, Entity entity, Vec2 from, Vec2 to)
{
    const World *world = &history->scene->world;
    Pose pose = transform_get(world, entity)->pose;
    Wall wall = *wall_get(world, entity);
    Quat turn = glms_quatv(atan2f(from.y - to.y, to.x - from.x), vec3_axis(1));
    pose.position = VEC3(tidied((from.x + to.x) / 2), pose.position.y, tidied((from.y + to.y) / 2));
    pose.rotation = glms_vec3_distance(glms_quat_rotatev(turn, vec3_axis(0)),
                                       glms_quat_rotatev(pose.rotation, vec3_axis(0))) < 1e-6F
                        ? pose.rotation
                        : turn;
    wall.length = tidied(glms_vec2_distance(from, to) / MAX(fabsf(pose.scale.x), 1e-6F));
    objects_set_pose(history, entity, pose);
    edit_update(history, entity, COMPONENT_WALL, &wall);
}

/* Corners in one place count once. A room's go anticlockwise, so that each wall's front is inside.
 */
static bool clean_corners(const WallsDesc *desc, Vec2 *corners, size_t *count, Error *error)
{
    const float least = 0.01F;
    for (size_t i = 0; i < desc->count; i++) {
        if (!(glms_vec2_norm(desc->corners[i]) <= 4000))
            return error_set(error, "corner %zu is more than 4 km from the origin", i + 1);
        if (!*count || glms_vec2_distance(corners[*count - 1], desc->corners[i]) >= least)
            corners[(*count)++] = desc->corners[i];
    }
    if (desc->is_closed && *count > 1 &&
        glms_vec2_distance(corners[0], corners[*count - 1]) < least)
        --*count;
    double area = loop_area(corners, *count);
    if (*count < 2 || (desc->is_closed && fabs(area) < 1e-4))
        return error_set(error, desc->is_closed
                                    ? "those corners enclose no room"
                                    : "a wall needs two corners that are at least 1 cm apart");
    for (size_t i = 0; desc->is_closed && area < 0 && i < *count / 2; i++) {
        Vec2 swapped = corners[i];
        corners[i] = corners[*count - 1 - i];
        corners[*count - 1 - i] = swapped;
    }
    return true;
}

/* Where the two sides meet, when each is moved outwards. A sharp corner is blunted. */
static Vec2 offset_corner(const Vec2 *corners, size_t count, size_t i, float distance)
{
    Vec2 before =
        glms_vec2_normalize(glms_vec2_sub(corners[i % count], corners[(i + count - 1) % count]));
    Vec2 after = glms_vec2_normalize(glms_vec2_sub(corners[(i + 1) % count], corners[i % count]));
    float reach = distance / MAX(1 + glms_vec2_dot(before, after), 0.05F);
    return glms_vec2_add(corners[i % count],
                         glms_vec2_scale(VEC2(before.y + after.y, -before.x - after.x), reach));
}

/* A ceiling keeps the sky's light out, so without a lamp a new room would be dark. */
static void furnish(History *history, Placement *placement, float height, float area)
{
    Id paint = materials_find_preset(history, "wall_paint");
    primitive_place(history, SHAPE_FLOOR, NULL, placement);
    materials_choose_in(history, primitive_place(history, SHAPE_CEILING, NULL, placement), "", 0,
                        materials_choose_given, &paint);
    Scene *scene = history->scene;
    Entity lamp = primitive_place(
        history, PRIMITIVE_POINT_LIGHT,
        pool_string(&scene->pool, name_index_distinct(&scene->names, &scene->pool, "Ceiling Lamp")),
        placement);
    Light light = *(const Light *)world_get(&scene->world, lamp, COMPONENT_LIGHT);
    light.intensity = ceilf(1 + 0.1F * area) - 0.5F;
    light.radius = 0.15F;
    edit_update(history, lamp, COMPONENT_LIGHT, &light);
    objects_set_pose(history, lamp,
                     (Pose){VEC3(0, 0.8F * height, 0), QUAT_IDENTITY, VEC3(1, 1, 1)});
}

static Entity build_walls(History *history, const WallsDesc *desc, const Vec2 *corners,
                          size_t count)
{
    Scene *scene = history->scene;
    Box around = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        around = box_add_point(around, VEC3(corners[i].x, desc->level, corners[i].y));
    Vec2 middle = VEC2(box_center(around).x, box_center(around).z);
    const char *name =
        desc->name
            ? desc->name
            : pool_string(&scene->pool, name_index_distinct(&scene->names, &scene->pool,
                                                            desc->is_closed ? "Room" : "Walls"));
    Entity group = primitive_add(history, PRIMITIVE_EMPTY, name, NO_ENTITY);
    objects_set_pose(history, group, (Pose){box_center(around), QUAT_IDENTITY, VEC3(1, 1, 1)});
    Id paint = materials_find_preset(history, "wall_paint");
    scene_update(scene);

    Placement placement = placement_last(scene, group);
    float outwards = desc->is_closed ? desc->thickness / 2 : 0;
    for (size_t i = 0; i < count - !desc->is_closed; i++) {
        Entity wall = primitive_place(history, PRIMITIVE_WALL, NULL, &placement);
        edit_update(history, wall, COMPONENT_WALL, &(Wall){1, desc->height, desc->thickness});
        materials_choose_in(history, wall, "", 0, materials_choose_given, &paint);
        set_wall_ends(history, wall,
                      glms_vec2_sub(offset_corner(corners, count, i, outwards), middle),
                      glms_vec2_sub(offset_corner(corners, count, i + 1, outwards), middle));
    }
    if (desc->is_closed)
        furnish(history, &placement, desc->height, (float)loop_area(corners, count));
    scene_update(scene);
    return group;
}

Entity walls_add(History *history, const WallsDesc *desc, Error *error)
{
    Vec2 *corners = NEW(Vec2, desc->count);
    size_t count = 0;
    Entity group = clean_corners(desc, corners, &count, error)
                       ? build_walls(history, desc, corners, count)
                       : NO_ENTITY;
    memory_free(corners);
    return group;
}

Entity room_find(const Scene *scene, Entity near)
{
    for (; near; near = scene_node(scene, near)->parent)
        if (is_room(scene, near))
            return near;
    for (Query q = world_query(&scene->world, COMPONENT_SHAPE); query_next(&q);)
        if (shape_follows_walls(q.value) && scene_is_present(scene, q.entity) &&
            is_room(scene, scene_node(scene, q.entity)->parent))
            return scene_node(scene, q.entity)->parent;
    return NO_ENTITY;
}

OrientedBox room_inside(const Scene *scene, Entity room)
{
    WallPlan plan = wall_plan_make(scene, room);
    Pose pose = pose_from_matrix(world_matrix(scene, room));
    Box box = box_transform(plan.inside,
                            pose_matrix((Pose){.rotation = QUAT_IDENTITY, .scale = pose.scale}));
    wall_plan_free(&plan);
    return (OrientedBox){pose_matrix((Pose){pose.position, pose.rotation, VEC3(1, 1, 1)}), box};
}

static void move_children(History *history, Entity parent, Vec3 factor, float shift_x)
{
    const Scene *scene = history->scene;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        Pose pose = transform_get(&scene->world, e)->pose;
        float height = pose.position.y; /* what stands on the floor stays there */
        pose.position = glms_vec3_mul(pose.position, factor);
        pose.position.y = world_has(&scene->world, e, COMPONENT_LIGHT) ? pose.position.y : height;
        pose.position.x += shift_x;
        if (!wall_get(&scene->world, e))
            objects_set_pose(history, e, pose);
    }
}

void room_stretch(History *history, Entity room, Vec3 factor)
{
    const Scene *scene = history->scene;
    const World *world = &scene->world;
    Vec2 level = VEC2(factor.x, factor.z);
    move_children(history, room, factor, 0);
    for (Entity e = scene_node(scene, room)->first_child; e; e = scene_node(scene, e)->next) {
        if (!wall_get(world, e))
            continue;
        Wall wall = *wall_get(world, e);
        float length = wall.length;
        wall.height = tidied(wall.height * factor.y);
        edit_update(history, e, COMPONENT_WALL, &wall);
        if (factor.x != 1 || factor.z != 1)
            set_wall_ends(history, e, glms_vec2_mul(wall_end(world, e, 0), level),
                          glms_vec2_mul(wall_end(world, e, 1), level));
        move_children(history, e, VEC3(wall_get(world, e)->length / length, 1, 1), 0);
    }
}

void wall_joints_find(const Scene *scene, const EntityArray *moved, WallJoints *joints)
{
    enum { MOST_MOVED = 64 }; /* more walls than this are taken to move as a whole */
    const World *world = &scene->world;
    for (size_t i = 0; moved->count <= MOST_MOVED && i < moved->count; i++) {
        Entity leader = moved->items[i];
        Entity first = wall_get(world, leader) && !is_prefab_root(world, leader)
                           ? scene_node(scene, scene_node(scene, leader)->parent)->first_child
                           : NO_ENTITY;
        for (Entity e = first; e; e = scene_node(scene, e)->next) {
            bool follows = wall_get(world, e) && is_editable(scene, e);
            for (size_t k = 0; follows && k < moved->count; k++)
                follows = e != moved->items[k];
            for (int ends = 0; follows && ends < 4; ends++)
                if (glms_vec2_distance(wall_end(world, e, ends / 2),
                                       wall_end(world, leader, ends % 2)) <= WALL_JOIN_DISTANCE)
                    array_push(joints, (WallJoint){e, leader, ends / 2, ends % 2});
        }
    }
}

void wall_joints_follow(History *history, const WallJoints *joints)
{
    const World *world = &history->scene->world;
    for (size_t i = 0; i < joints->count; i++) {
        WallJoint joint = joints->items[i];
        if (!wall_get(world, joint.follower) || !wall_get(world, joint.leader))
            continue;
        Vec2 ends[] = {wall_end(world, joint.follower, 0), wall_end(world, joint.follower, 1)};
        float length = wall_get(world, joint.follower)->length;
        ends[joint.follower_end] = wall_end(world, joint.leader, joint.leader_end);
        if (glms_vec2_distance(ends[0], ends[1]) < 0.01F)
            continue;
        set_wall_ends(history, joint.follower, ends[0], ends[1]);
        move_children(history, joint.follower, VEC3(1, 1, 1),
                      (wall_get(world, joint.follower)->length - length) *
                          (0.5F - (float)joint.follower_end));
    }
}
