#include "edit/build/drafting.h"

#include "edit/objects.h"
#include "edit/primitives.h"
#include "math/angles.h"
#include "scene/meshes/wall_plan.h"

Entity drafting_whole_of(const Scene *scene, Entity entity)
{
    return is_member(&scene->world, entity) && !is_parametric(&scene->world, entity)
               ? instances_owner(&scene->world, entity)
               : entity;
}

Entity dimension_add(History *history, const Measurement *measurement, const Entity objects[3],
                     Entity parent)
{
    Scene *scene = history->scene;
    Placement placement = placement_last(scene, parent);
    const char *name = (const char *[]){"Dimension", "Angle", "Swing"}[measurement->kind];
    Entity entity =
        objects_create(history, name_index_distinct(&scene->names, &scene->pool, name), &placement);
    scene_update(scene);
    const Entity wholes[] = {drafting_whole_of(scene, objects[0]),
                             drafting_whole_of(scene, objects[1]),
                             drafting_whole_of(scene, objects[2])};
    Dimension dimension = dimension_from(scene, measurement, wholes, entity);
    edit_add_component(history, entity, COMPONENT_DIMENSION, &dimension);
    scene_update(scene);
    return entity;
}

/* Of the box's own axes, the two that lie most nearly level count as its X and Z. */
Gap gap_find(const Surroundings *surroundings, const OrientedBox *box, int side, float limit)
{
    Mat4 m = box->world_from_box;
    int up = fabsf(m.m11) >= MAX(fabsf(m.m01), fabsf(m.m21)) ? 1
             : fabsf(m.m01) > fabsf(m.m21)                   ? 0
                                                             : 2;
    int axis = side < 2 ? up == 0 : 2 - (up == 2);
    Vec3 share = VEC3(0.5F, 0.5F, 0.5F);
    share.raw[axis] = (float)(side % 2);
    share.raw[up] = m.raw[up][1] > 0 ? 0.05F : 0.95F;
    Vec3 direction = glms_vec3_scale(mat4_column(m, axis), side % 2 ? 1 : -1),
         from = mat4_point(m, box_point(box->box, share));
    Contact contact = surroundings_sweep(surroundings, SURFACES_ALL, box, direction, limit);
    return (Gap){{DIMENSION_LENGTH, from,
                  vec3_along(from, direction, contact.object ? contact.distance : 0),
                  .along = direction},
                 contact};
}

static Vec3 on_floor(Mat4 world_from_room, Vec2 point)
{
    return mat4_point(world_from_room, VEC3(point.x, 0, point.y));
}

/* One side of a room, and the walls at its two ends. */
typedef struct {
    Measurement measurement;
    Entity wall, ends[2];
} RoomSide;

/* A place along a side: a corner, or an opening's edge. */
typedef struct {
    float distance;
    Vec3 point;
    Entity object;
} Station;

static int compare_stations(const void *a, const void *b)
{
    float first = ((const Station *)a)->distance, second = ((const Station *)b)->distance;
    return (first > second) - (first < second);
}

/* A chain from corner to corner: each opening's width, and each stretch of wall that is long enough
 * for its label. A door also gets its swing, into the room. */
static void dimension_openings(History *history, const RoomSide *side, Vec3 outwards,
                               float least_length, Entity camera)
{
    const Scene *scene = history->scene;
    const Measurement *whole = &side->measurement;
    ARRAY(Station) stations = {0};
    array_push(&stations, (Station){0, whole->from, side->ends[0]});
    array_push(&stations,
               (Station){glms_vec3_distance(whole->from, whole->to), whole->to, side->ends[1]});
    for (Entity e = scene_node(scene, side->wall)->first_child; e; e = scene_node(scene, e)->next) {
        if (!opening_get(&scene->world, e) || !scene_is_present(scene, e))
            continue;
        float half = opening_get(&scene->world, e)->width / 2;
        Mat4 m = world_matrix(scene, e);
        const Vec3 edges[] = {mat4_point(m, VEC3(-half, 0, 0)), mat4_point(m, VEC3(half, 0, 0))};
        dimension_add(history,
                      &(Measurement){DIMENSION_LENGTH, edges[0], edges[1], .offset = outwards},
                      (Entity[]){e, e, NO_ENTITY}, camera);
        int hinge = mat4_determinant3(m) < 0; /* where it would be without mirroring */
        if (opening_get(&scene->world, e)->fill == OPENING_DOOR)
            dimension_add(history,
                          &(Measurement){DIMENSION_SWING, edges[!hinge],
                                         glms_vec3_sub(edges[hinge], outwards), edges[hinge]},
                          (Entity[]){e, e, e}, camera);
        for (int i = 0; i < 2; i++)
            array_push(&stations,
                       (Station){glms_vec3_dot(glms_vec3_sub(edges[i], whole->from), whole->along),
                                 edges[i], e});
    }
    qsort(stations.items, stations.count, sizeof(Station), compare_stations);
    for (size_t i = 1; stations.count > 2 && i < stations.count; i++) {
        /* It starts from the opening, whose line it then shares. */
        const Station *from = &stations.items[i == 1 ? 1 : i - 1],
                      *to = &stations.items[i == 1 ? 0 : i];
        if (from->object != to->object && fabsf(to->distance - from->distance) >= least_length)
            dimension_add(history,
                          &(Measurement){DIMENSION_LENGTH, from->point, to->point,
                                         .along = whole->along, .offset = outwards},
                          (Entity[]){from->object, to->object, NO_ENTITY}, camera);
    }
    array_free(&stations);
}

/* A side is measured between the walls at its ends, so that it stays right when either moves. Of
 * sides that are parallel and equal, one is enough. */
static void dimension_room(History *history, Entity room, float spacing, Entity camera)
{
    enum { MOST_WALLS = 100 };
    WallPlan plan = wall_plan_make(history->scene, room);
    Mat4 m = world_matrix(history->scene, room);
    IdMap is_done = {0};
    for (size_t i = 0; i < MIN(plan.walls.count, MOST_WALLS); i++) {
        const PlannedWall *wall = &plan.walls.items[i];
        uint32_t face = !wall->faces_room[0];
        Measurement side = {DIMENSION_LENGTH, on_floor(m, wall_face_corner(wall, 0, face)),
                            on_floor(m, wall_face_corner(wall, 1, face))};
        Vec3 run = glms_vec3_sub(side.to, side.from),
             outwards = glms_vec3_scale_as(VEC3(run.z, 0, -run.x), face ? 1 : -1);
        const float likeness[] = {rintf(1000 * fabsf(run.x)), rintf(1000 * fabsf(run.z))};
        side.along = glms_vec3_normalize(run);
        float label_room =
            1 + 0.8F * fabsf(glms_vec3_dot(outwards, mat4_column(m, 0))); /* labels are wide */
        side.offset =
            glms_vec3_scale(outwards, 2 * wall->half_thickness + (1 + label_room) * spacing);
        RoomSide whole = {side,
                          wall->entity,
                          {plan.walls.items[wall->next_face[0][face] / 4].entity,
                           plan.walls.items[wall->next_face[1][face] / 4].entity}};
        if (!id_map_get(&is_done, id_derive_bytes(0, likeness, sizeof likeness)))
            dimension_add(history, &side, (Entity[]){whole.ends[0], whole.ends[1], NO_ENTITY},
                          camera);
        id_map_put(&is_done, id_derive_bytes(0, likeness, sizeof likeness), 1);
        dimension_openings(history, &whole,
                           glms_vec3_scale(outwards, wall->half_thickness + spacing),
                           1.5F * spacing, camera);
    }
    id_map_free(&is_done);
    wall_plan_free(&plan);
}

static Entity add_plan_camera(History *history, OrientedBox box, float margin)
{
    Scene *scene = history->scene;
    Entity settings = scene_settings(scene);
    RenderSettings render =
        *(const RenderSettings *)world_get(&scene->world, settings, COMPONENT_RENDER);
    Vec3 size = glms_vec3_add(box_size(box.box), glms_vec3_scale(VEC3(2.6F, 2, 2), margin));
    Lens lens = lens_defaults;
    lens.projection = PROJECTION_ORTHOGRAPHIC;
    lens.height = MAX(size.z, size.x * (float)render.height / (float)render.width);
    lens.far_clip = MAX(lens.far_clip, 2 * size.y);
    lens.focus_distance = size.y;

    Entity camera = primitive_add(
        history, PRIMITIVE_CAMERA,
        pool_string(&scene->pool, name_index_distinct(&scene->names, &scene->pool, "Plan")),
        NO_ENTITY);
    edit_update(history, camera, COMPONENT_CAMERA, &lens);
    scene_update(scene);
    Vec3 above =
        vec3_along(box_point(box.box, VEC3(0.5F, 1, 0.5F)), vec3_axis(1), margin + lens.near_clip);
    objects_aim(
        history, camera,
        glms_mat4_mul(box.world_from_box,
                      pose_matrix((Pose){above, euler_to_quat(VEC3(-90, 0, 0)), VEC3(1, 1, 1)})));
    render.camera = world_id(&scene->world, camera);
    if (scene_stage(scene) == SCENE_DOCUMENT)
        edit_update(history, settings, COMPONENT_RENDER, &render);
    scene_update(scene);
    return camera;
}

Entity plan_add(History *history, Entity subject, float cut_height)
{
    Scene *scene = history->scene;
    bool has_walls = is_room(scene, subject);
    OrientedBox box = has_walls
                          ? measure_own_box(scene, subject)
                          : (OrientedBox){MAT4_IDENTITY, measure_rough_bounds(scene, subject)};
    if (!(box_longest_side(box.box) > 1e-4F && box_longest_side(box.box) < 1e5F))
        return NO_ENTITY;
    float spacing = 0.06F * MAX(box_size(box.box).x, box_size(box.box).z);
    float floor = has_walls ? box.world_from_box.m31 : box.box.min.y;
    Entity camera = add_plan_camera(history, box, 3 * spacing);
    Entity section = primitive_add(history, PRIMITIVE_SECTION, NULL, camera);
    edit_update(history, section, COMPONENT_SECTION,
                &(Section){.fills = true, .is_on_paper = true});
    objects_set_pose(history, section,
                     (Pose){VEC3(0, 0, floor + cut_height - world_matrix(scene, camera).m31),
                            euler_to_quat(VEC3(90, 0, 0)), VEC3(1, 1, 1)});
    scene_update(scene);
    if (has_walls)
        dimension_room(history, subject, spacing, camera);
    return camera;
}
