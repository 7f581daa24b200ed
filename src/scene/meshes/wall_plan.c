#include "scene/meshes/wall_plan.h"

#include "scene/measure.h"
enum { MOST_AT_A_JOINT = 16 };

/* The walls' ends in a grid, each numbered 2 * wall + end. Links are 1 + that. */
typedef struct {
    IdMap first_by_cell;
    uint32_t *next;
} Joints;

static Id cell_key(Vec2 point)
{
    /* A cell is wider than the square that is searched, so its corners skip none. */
    const float per_metre = 0.4F / WALL_JOIN_DISTANCE;
    const float cell[] = {floorf(point.x * per_metre) + 0, floorf(point.y * per_metre) + 0};
    return id_derive_bytes(0, cell, sizeof cell);
}

static Vec2 outwards_from(const PlannedWall *wall, uint32_t end)
{
    return glms_vec2_normalize(glms_vec2_sub(wall->ends[!end], wall->ends[end]));
}

/* Which way to turn from outwards_from to come to a face: 1 for anticlockwise. */
static float turn_to(uint32_t end, uint32_t face)
{
    return end == face ? -1 : 1;
}

/* A face meets that of the first wall to which it turns. If that lies at an angle a, the two faces
 * cross (h' + h cos a) / sin a from the joint, where h and h' are the half thicknesses. */
static void join_face(WallPlan *plan, uint32_t number, uint32_t face, const U32Array *others)
{
    uint32_t end = number % 2;
    PlannedWall *wall = &plan->walls.items[number / 2];
    Vec2 own = outwards_from(wall, end);
    float least = 2 * GLM_PIf - 0.05F, other_half = 0;
    for (size_t i = 0; i < others->count; i++) {
        const PlannedWall *other = &plan->walls.items[others->items[i] / 2];
        uint32_t other_end = others->items[i] % 2;
        Vec2 way = outwards_from(other, other_end);
        float angle =
            atan2f(turn_to(end, face) * glms_vec2_cross(own, way), glms_vec2_dot(own, way));
        angle += angle < 0 ? 2 * GLM_PIf : 0;
        if (angle > 0.05F && angle < least) {
            least = angle;
            other_half = other->half_thickness;
            wall->next_face[end][face] =
                2 * others->items[i] + (turn_to(other_end, 0) == turn_to(end, face));
        }
    }
    if (other_half == 0 || fabsf(sinf(least)) < 0.04F)
        return;
    float inset = (other_half + wall->half_thickness * cosf(least)) / sinf(least);
    float most = MIN(6 * MAX(other_half, wall->half_thickness),
                     0.45F * glms_vec2_distance(wall->ends[0], wall->ends[1]));
    wall->mitres.insets[end][face] =
        rintf(CLAMP(inset, -most, most) / wall->scale * 1e5F) / 1e5F + 0;
}

static void find_neighbours(const WallPlan *plan, const Joints *joints, uint32_t number,
                            U32Array *others)
{
    Vec2 point = plan->walls.items[number / 2].ends[number % 2];
    others->count = 0;
    for (int corner = 0; corner < 4; corner++) {
        Vec2 step = VEC2(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
        uint32_t link =
            id_map_get(&joints->first_by_cell,
                       cell_key(glms_vec2_add(point, glms_vec2_scale(step, WALL_JOIN_DISTANCE))));
        for (int n = 0; link && n < MOST_AT_A_JOINT; link = joints->next[link - 1], n++)
            if ((link - 1) / 2 != number / 2 &&
                glms_vec2_distance(plan->walls.items[(link - 1) / 2].ends[(link - 1) % 2], point) <=
                    WALL_JOIN_DISTANCE)
                array_push(others, link - 1);
    }
}

static void join_walls(WallPlan *plan)
{
    uint32_t count = 2 * (uint32_t)plan->walls.count;
    Joints joints = {.next = NEW(uint32_t, count)};
    for (uint32_t number = 0; number < count; number++) {
        Id cell = cell_key(plan->walls.items[number / 2].ends[number % 2]);
        joints.next[number] = id_map_get(&joints.first_by_cell, cell);
        id_map_put(&joints.first_by_cell, cell, number + 1);
    }
    U32Array others = {0};
    for (uint32_t number = 0; number < count; number++) {
        find_neighbours(plan, &joints, number, &others);
        for (uint32_t face = 0; face < 2; face++) {
            plan->walls.items[number / 2].next_face[number % 2][face] = 2 * number + !face;
            join_face(plan, number, face, &others);
        }
    }
    array_free(&others);
    id_map_free(&joints.first_by_cell);
    memory_free(joints.next);
}

Vec2 wall_face_corner(const PlannedWall *wall, uint32_t end, uint32_t face)
{
    Vec2 out = outwards_from(wall, end);
    float inset = wall->mitres.insets[end][face] * wall->scale,
          aside = turn_to(end, face) * wall->half_thickness;
    Vec2 at = wall->ends[end];
    return VEC2(at.x + inset * out.x - aside * out.y, at.y + inset * out.y + aside * out.x);
}

static Vec3 at_height(Vec2 point, float height)
{
    return VEC3(point.x, height, point.y);
}

typedef ARRAY(Vec2) Corners;

/* Follows the faces with the walls on the left, which is anticlockwise around the outside, and
 * clockwise around a room. */
static void follow_loop(const WallPlan *plan, uint32_t at, bool *is_followed, U32Array *faces,
                        Corners *corners)
{
    for (corners->count = faces->count = 0; !is_followed[at / 4 * 2 + at % 2];) {
        const PlannedWall *wall = &plan->walls.items[at / 4];
        uint32_t face = at % 2;
        is_followed[at / 4 * 2 + face] = true;
        array_push(faces, at);
        Vec2 start = wall_face_corner(wall, face, face);
        if (!corners->count || glms_vec2_distance(start, array_last(corners)) > 1e-4F)
            array_push(corners, start);
        array_push(corners, wall_face_corner(wall, !face, face));
        at = wall->next_face[!face][face];
    }
    if (corners->count > 1 && glms_vec2_distance(corners->items[0], array_last(corners)) <= 1e-4F)
        corners->count--;
}

static void trace_loops(WallPlan *plan, Box around)
{
    bool *is_followed = NEW(bool, 2 * plan->walls.count);
    Corners corners = {0};
    U32Array faces = {0};
    for (uint32_t i = 0; i < 2 * plan->walls.count; i++) {
        follow_loop(plan, i / 2 * 4 + i % 2, is_followed, &faces, &corners);
        bool is_inside = loop_area(corners.items, corners.count) < 0;
        for (size_t k = 0; k < faces.count; k++)
            plan->walls.items[faces.items[k] / 4].faces_room[faces.items[k] % 2] = is_inside;
        if (!is_inside)
            segments_add_loop(&plan->outline, corners.items, corners.count);
        for (size_t k = 0; k < corners.count; k++) {
            around = box_add_point(around, at_height(corners.items[k], around.min.y));
            if (is_inside)
                plan->inside =
                    box_union(plan->inside, (Box){at_height(corners.items[k], around.min.y),
                                                  at_height(corners.items[k], around.max.y)});
        }
    }
    array_free(&corners);
    array_free(&faces);
    memory_free(is_followed);
    if (!box_is_empty(plan->inside) || box_is_empty(around))
        return;
    plan->inside = around;
    plan->outline.count = 0;
    const Vec2 box[] = {VEC2(around.min.x, around.min.z), VEC2(around.max.x, around.min.z),
                        VEC2(around.max.x, around.max.z), VEC2(around.min.x, around.max.z)};
    segments_add_loop(&plan->outline, box, COUNT_OF(box));
}

WallPlan wall_plan_make(const Scene *scene, Entity parent)
{
    WallPlan plan = {.inside = BOX_EMPTY};
    Box around = BOX_EMPTY;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        const Wall *wall = wall_get(&scene->world, e);
        if (!wall || scene_node(scene, e)->flags & NODE_OFF)
            continue;
        Mat4 m = pose_matrix(transform_get(&scene->world, e)->pose);
        Vec3 from = mat4_point(m, VEC3(-wall->length / 2, 0, 0)),
             to = mat4_point(m, VEC3(wall->length / 2, 0, 0));
        float scale = hypotf(m.m00, m.m02);

        /* One that leans, is mirrored or is squashed meets no other. */
        if (!(m.m11 > 0.999F * glms_vec3_norm(mat4_column(m, 1))) || !(mat4_determinant3(m) > 0) ||
            !(scale * wall->length > 2 * WALL_JOIN_DISTANCE))
            continue;
        array_push(&plan.walls, (PlannedWall){e,
                                              {VEC2(from.x, from.z), VEC2(to.x, to.z)},
                                              hypotf(m.m20, m.m22) * wall->thickness / 2,
                                              scale});
        around =
            box_add_point(box_add_point(around, from), mat4_point(m, VEC3(0, wall->height, 0)));
    }
    join_walls(&plan);
    trace_loops(&plan, around);
    return plan;
}

void wall_plan_free(WallPlan *plan)
{
    array_free(&plan->walls);
    array_free(&plan->outline);
}

bool is_room(const Scene *scene, Entity entity)
{
    bool has_floor = false, has_wall = false;
    for (Entity e = entity ? scene_node(scene, entity)->first_child : NO_ENTITY; e;
         e = scene_node(scene, e)->next) {
        has_floor |= shape_follows_walls(shape_get(&scene->world, e));
        has_wall |= wall_get(&scene->world, e) != NULL;
    }
    return has_floor && has_wall;
}

static bool has_ceiling_over(const Scene *scene, Entity room, Vec3 point)
{
    for (Entity e = scene_node(scene, room)->first_child; e; e = scene_node(scene, e)->next) {
        const Shape *shape = shape_get(&scene->world, e);
        if (!shape || shape->kind != SHAPE_CEILING)
            continue;
        Box below = measure_rough_bounds(scene, e);
        below.min.y = world_matrix(scene, room).m31;
        if (boxes_overlap(below, (Box){point, point}))
            return true;
    }
    return false;
}

bool is_indoors(const Scene *scene, Vec3 point)
{
    IdMap is_seen = {0};
    bool is_inside = false;
    for (Query q = world_query(&scene->world, COMPONENT_WALL); !is_inside && query_next(&q);) {
        Entity room = scene_node(scene, q.entity)->parent;
        is_inside = scene_is_present(scene, room) && !id_map_get(&is_seen, room) &&
                    has_ceiling_over(scene, room, point);
        id_map_put(&is_seen, room, 1);
    }
    id_map_free(&is_seen);
    return is_inside;
}
