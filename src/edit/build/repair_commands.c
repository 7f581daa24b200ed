/* Commands that mend an asset in the scene: its origin, its scale and its normals. Its file stays
 * as it is, and an export has the result. */
#include "assets/import_settings.h"
#include "edit/command/arguments.h"
#include "edit/command/protection.h"
#include "edit/objects.h"
#include "scene/measure.h"
#include "scene/meshes/recipes.h"

static void transform_mesh(Call *call, Entity entity, Mat4 m)
{
    Scene *scene = call->scene;
    if (!mesh_renderer_get(&scene->world, entity))
        return;
    MeshRenderer renderer = *mesh_renderer_get(&scene->world, entity);
    m = glms_mat4_mul(m, mesh_read_matrix(&scene->pool, renderer.matrix));
    float noise =
        3e-7F * MAX(glms_vec3_norm(mat4_column(m, 0)),
                    MAX(glms_vec3_norm(mat4_column(m, 1)), glms_vec3_norm(mat4_column(m, 2))));
    for (int i = 0; i < 9; i++)
        m.raw[i / 3][i % 3] *= fabsf(m.raw[i / 3][i % 3]) > noise;
    renderer.matrix = mesh_write_matrix(&scene->pool, m);
    edit_update(call->history, entity, COMPONENT_MESH, &renderer);
}

static bool has_pose_keys(const Scene *scene, Entity entity)
{
    for (size_t c = 0; c < scene->clips.all.count; c++) {
        TrackSpan tracks =
            clip_tracks_of(&scene->clips.all.items[c], world_id(&scene->world, entity));
        for (size_t i = 0; i < tracks.count; i++)
            if (tracks.items[i].component == COMPONENT_TRANSFORM)
                return true;
    }
    return false;
}

/* Joints and a model's clips are in the file's own space, which only its import settings can
 * change. */
static bool check_mendable(Call *call, Entity root)
{
    const Scene *scene = call->scene;
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        if (scene_rig(scene, e) || animation_get(&scene->world, e))
            return error_set(call->error,
                             "\"%.80s\" has joints, morph targets or clips. Set its units, axis "
                             "and origin in Model Settings",
                             scene_name(scene, e));
        if (has_pose_keys(scene, e))
            return error_set(
                call->error,
                "\"%.80s\" has keys, which would then move it wrongly. Clear them first",
                scene_name(scene, e));
        if (!objects_check_not_flat(scene, e, call->error))
            return false;
        if (!scene_has_finite_matrix(scene, e))
            return error_set(call->error, "\"%.80s\" is too large", scene_name(scene, e));
    }
    return true;
}

static bool set_origin(Call *call, Entity entity)
{
    const Scene *scene = call->scene;
    Mat4 local_from_world = MAT4_IDENTITY;
    if (wall_get(&scene->world, entity) || opening_get(&scene->world, entity) ||
        is_prefab_root(&scene->world, entity))
        return error_set(call->error, "the origin of \"%.80s\" is fixed",
                         scene_name(scene, entity));
    if (!check_mendable(call, entity))
        return false;
    mat4_invert_affine(world_matrix(scene, entity), &local_from_world);
    Vec3 point = argument_vec3(call, "point",
                               origin_point((OriginPlace)argument_option(call, "at", ORIGIN_BASE),
                                            measure_exact_bounds(scene, entity)));
    Vec3 local = mat4_point(local_from_world, point);
    if (!(glms_vec3_norm(local) < 1e9F))
        return error_set(call->error, "that point is too far away");
    transform_mesh(call, entity,
                   pose_matrix((Pose){glms_vec3_negate(local), QUAT_IDENTITY, VEC3(1, 1, 1)}));
    for (Entity e = scene_node(scene, entity)->first_child; e; e = scene_node(scene, e)->next) {
        Pose pose = transform_get(&scene->world, e)->pose;
        Dvec3 at = pose_position(&pose);
        pose_set_position(&pose, (Dvec3){at.x - local.x, at.y - local.y, at.z - local.z});
        objects_set_pose(call->history, e, pose);
    }
    Pose pose = transform_get(&scene->world, entity)->pose;
    pose.position = mat4_point(pose_matrix(pose), local);
    objects_set_pose(call->history, entity, pose);
    return true;
}

static bool run_origin(Call *call)
{
    EntityArray targets;
    bool ok = argument_topmost_targets(call, &targets);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = set_origin(call, targets.items[i]);
    return ok;
}

/* What is aimed, or built along its axes, keeps its own turn. */
enum {
    KEEPS_TURN = PARAMETRIC_COMPONENTS | COMPONENT_BIT(COMPONENT_LIGHT) |
                 COMPONENT_BIT(COMPONENT_CAMERA) | COMPONENT_BIT(COMPONENT_SECTION)
};

static bool is_same_turn(Quat a, Quat b)
{
    return fabsf(glms_quat_dot(a, b)) > 1 - 1e-6F;
}

/* The object whose turn is the whole thing's. A model that was stood up has that below its root, so
 * this looks through bare groups whose children are all turned alike. */
static Entity find_turned(const Scene *scene, Entity root)
{
    Entity turned = root;
    while (!(world_components(&scene->world, turned) & (CONTENT_COMPONENTS | KEEPS_TURN)) &&
           scene_node(scene, turned)->first_child) {
        Entity first = scene_node(scene, turned)->first_child;
        Quat turn = transform_get(&scene->world, first)->pose.rotation;
        for (Entity e = first; e; e = scene_node(scene, e)->next)
            if (world_components(&scene->world, e) & KEEPS_TURN ||
                !is_same_turn(transform_get(&scene->world, e)->pose.rotation, turn))
                return turned;
        turned = first;
        if (scene_node(scene, first)->next)
            break;
    }
    return turned;
}

typedef struct {
    Mat4 base_from_world;
    Quat undone;
    IdMap is_upright; /* the turned object, and those above it */
} Settling;

/* An object keeps its place. The one turn goes into all the meshes alike, so that those which
 * shared one still do. */
static Mat4 settled_matrix(const Scene *scene, Entity entity, const Settling *settling)
{
    Pose pose =
        pose_from_matrix(glms_mat4_mul(settling->base_from_world, world_matrix(scene, entity)));
    if (!(world_components(&scene->world, entity) & KEEPS_TURN))
        pose.rotation = id_map_get(&settling->is_upright, entity)
                            ? QUAT_IDENTITY
                            : glms_quat_mul(pose.rotation, settling->undone);
    return pose_matrix((Pose){pose.position, pose.rotation, VEC3(1, 1, 1)});
}

static void settle(Call *call, Entity entity, Mat4 leftover)
{
    const Scene *scene = call->scene;
    const World *world = &scene->world;
    Vec3 scale = VEC3(leftover.m00, leftover.m11, leftover.m22);
    if (wall_get(world, entity)) {
        Wall wall = *wall_get(world, entity);
        edit_update(
            call->history, entity, COMPONENT_WALL,
            &(Wall){wall.length * fabsf(scale.x), wall.height * scale.y, wall.thickness * scale.z});
    } else if (opening_get(world, entity)) {
        Opening opening = *opening_get(world, entity);
        edit_update(
            call->history, entity, COMPONENT_OPENING,
            &(Opening){opening.width * fabsf(scale.x), opening.height * scale.y, opening.fill});
    } else if (!shape_follows_walls(shape_get(world, entity))) {
        leftover.col[3] = VEC4(0, 0, 0, 1);
        transform_mesh(call, entity, leftover);
    }
}

/* False if there was nothing to apply. */
static bool apply_transform(Call *call, Entity root)
{
    const Scene *scene = call->scene;
    Entity base = scene_node(scene, root)->parent;
    Settling settling = {MAT4_IDENTITY, QUAT_IDENTITY};
    mat4_invert_affine(world_matrix(scene, base), &settling.base_from_world);
    if (argument_bool(call, "rotation", true) && !is_room(scene, root)) {
        Entity turned = find_turned(scene, root);
        Mat4 m = glms_mat4_mul(settling.base_from_world, world_matrix(scene, turned));
        settling.undone = glms_quat_conjugate(pose_from_matrix(m).rotation);
        for (Entity e = turned; e != base; e = scene_node(scene, e)->parent)
            id_map_put(&settling.is_upright, e, 1);
    }
    bool has_changed = false;
    for (Entity e = root; e; e = hierarchy_next(&scene->hierarchy, e, root)) {
        Mat4 settled = settled_matrix(scene, e, &settling), inverse = MAT4_IDENTITY;
        Mat4 above = e == root ? MAT4_IDENTITY
                               : settled_matrix(scene, scene_node(scene, e)->parent, &settling);
        Pose old = transform_get(&scene->world, e)->pose;
        bool is_upright = id_map_get(&settling.is_upright, e) && !is_parametric(&scene->world, e);
        Pose pose = {old.position, is_upright ? QUAT_IDENTITY : old.rotation, VEC3(1, 1, 1),
                     .position_remainder = old.position_remainder};
        pose_under(above, settled, pose, &pose);
        mat4_invert_affine(settled, &inverse);
        settle(call, e,
               glms_mat4_mul(inverse,
                             glms_mat4_mul(settling.base_from_world, world_matrix(scene, e))));
        objects_set_pose(call->history, e, pose);
        has_changed |= !glms_vec3_eqv(old.scale, pose.scale) ||
                       !glms_vec3_eqv(old.shear, pose.shear) ||
                       !is_same_turn(old.rotation, pose.rotation);
    }
    id_map_free(&settling.is_upright);
    return has_changed;
}

static bool run_apply(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    bool has_changed = false;
    for (size_t i = 0; i < targets.count; i++) {
        if (!check_mendable(call, targets.items[i]))
            return false;
        has_changed |= apply_transform(call, targets.items[i]);
    }
    if (!has_changed)
        call_warn(call, "There is no scale or rotation to apply.");
    return true;
}

static const char *const normals_options[] = {"own", "smooth", "sharp_edges", "flat", "flip", NULL};

static bool run_normals(Call *call)
{
    enum { FLIP = NORMALS_FLAT + 1 };
    const Scene *scene = call->scene;
    EntityArray targets;
    int32_t way = argument_option(call, "way", FLIP);
    size_t count = 0;
    if (!argument_topmost_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        for (Entity e = scene_first(scene, targets.items[i]); e;
             e = scene_next(scene, e, targets.items[i])) {
            if (!scene_mesh(scene, e) || protection_spares(call, e))
                continue;
            if (scene_rig(scene, e) && way != FLIP && way != NORMALS_OWN)
                return error_set(
                    call->error,
                    "\"%.80s\" has joints or morph targets, so its normals can only be flipped",
                    scene_name(scene, e));
            MeshRenderer renderer = *mesh_renderer_get(&scene->world, e);
            renderer.is_flipped =
                way == FLIP ? !renderer.is_flipped : renderer.is_flipped && way != NORMALS_OWN;
            renderer.normals = way == FLIP ? renderer.normals : (NormalsSource)way;
            edit_update(call->history, e, COMPONENT_MESH, &renderer);
            count++;
        }
    }
    return count || error_set(call->error, "there is no mesh here");
}

static uint64_t count_triangles(const Scene *scene, const Mesh *mesh)
{
    uint64_t count = 0;
    for (uint32_t i = 0; mesh && i < mesh->part_count; i++)
        count +=
            geometry_triangle_count(library_geometry(&scene->library, mesh->parts[i].geometry));
    return count;
}

/* Lists the objects in and below the targets that have triangles, and counts those as they were
 * before any simplifying. */
static bool find_simplifiable(Call *call, EntityArray *meshes, uint64_t *count)
{
    const Scene *scene = call->scene;
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        for (Entity e = scene_first(scene, targets.items[i]); e;
             e = scene_next(scene, e, targets.items[i])) {
            uint64_t own = count_triangles(scene, recipe_unaltered(scene, e));
            if (own && !protection_spares(call, e)) {
                array_push(meshes, e);
                *count += own;
            }
        }
    }
    return *count || error_set(call->error, "there are no triangles here");
}

static bool run_count(Call *call)
{
    EntityArray meshes = {0};
    uint64_t whole = 0, shown = 0;
    if (!find_simplifiable(call, &meshes, &whole))
        return false;
    for (size_t i = 0; i < meshes.count; i++)
        shown += count_triangles(call->scene, scene_mesh(call->scene, meshes.items[i]));
    array_free(&meshes);
    json_begin_object(call->result);
    json_write_integer(json_key(call->result, "whole"), (int64_t)whole);
    json_write_integer(json_key(call->result, "shown"), (int64_t)shown);
    json_end_object(call->result);
    return true;
}

static bool run_simplify(Call *call)
{
    const Scene *scene = call->scene;
    EntityArray meshes = {0};
    int32_t most = argument_integer(call, "triangles", 0);
    float ratio = argument_number(call, "ratio", 0);
    if ((ratio > 0) == (most > 0))
        return error_set(call->error, "give either a \"ratio\" or a number of \"triangles\"");
    uint64_t count = 0;
    if (!find_simplifiable(call, &meshes, &count))
        return false;
    ratio = most ? (float)most / (float)count : ratio;
    for (size_t i = 0; i < meshes.count; i++) {
        MeshRenderer renderer = *mesh_renderer_get(&scene->world, meshes.items[i]);
        renderer.kept_share = ratio < 1 ? ratio : 0;
        edit_update(call->history, meshes.items[i], COMPONENT_MESH, &renderer);
    }
    array_free(&meshes);
    return true;
}

static const Command commands[] = {
    {"origin", COMMAND_EDIT, run_origin, COMMAND_PUBLIC, .label = "Set Origin",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"at", ARG_OPTION, .options = origin_options},
                            {"point", ARG_VEC3}),
     .help = "Moves each object's origin, and nothing that is seen: to a `point`, or to the base "
             "(the default), center or low corner of its box. With own, it goes to the world's."},
    {"transform.apply", COMMAND_EDIT, run_apply, COMMAND_PUBLIC, .label = "Apply Transform",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"rotation", ARG_BOOL}),
     .help = "Moves every scale in and below an object into the vertices, and the `rotation` "
             "of the whole too unless that is false."},
    {"normals", COMMAND_EDIT, run_normals, COMMAND_PUBLIC, .label = "Set Normals",
     .arguments = ARGUMENTS({"way", ARG_OPTION, REQUIRED, .options = normals_options},
                            {"target", ARG_OBJECTS}),
     .help = "Recomputes or flips the normals of all meshes in and below the targets. With own, "
             "they are the file's again."},
    {"simplify", COMMAND_EDIT, run_simplify, COMMAND_PUBLIC, .label = "Simplify",
     .arguments =
         ARGUMENTS({"ratio", ARG_NUMBER, .min = 1e-6F, .max = 1},
                   {"triangles", ARG_INTEGER, .min = 1, .max = 2e9F}, {"target", ARG_OBJECTS}),
     .help = "Keeps that `ratio` of the triangles in and below the targets, or that many "
             "`triangles`. A ratio of 1 brings all back."},
    {"simplify.count", COMMAND_QUERY, run_count},
};

const CommandGroup repair_commands = COMMAND_GROUP("Repair", commands);
