#include "scene/measure.h"

Entity measure_next(const Scene *scene, Entity entity, Entity root)
{
    uint32_t passed_over = NODE_ASIDE & ~scene_node(scene, root)->flags;
    do
        entity = scene_next(scene, entity, root);
    while (scene_node(scene, entity)->flags & passed_over);
    return entity;
}

Box measure_rough_bounds(const Scene *scene, Entity root)
{
    Box bounds = BOX_EMPTY, member_points = BOX_EMPTY;
    for (Entity entity = scene_first(scene, root); entity;
         entity = measure_next(scene, entity, root)) {
        Mat4 world_from_local = world_matrix(scene, entity);
        const Mesh *mesh = scene_mesh(scene, entity);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            Box local = scene_part_bounds(scene, entity, &mesh->parts[part]);
            bounds = box_union(bounds, box_transform(local, world_from_local));
        }
        if (!(mesh && mesh->part_count) && !scene_node(scene, entity)->first_child &&
            (entity == root || !world_has(&scene->world, entity, COMPONENT_DIMENSION))) {
            Box *box =
                world_has(&scene->world, entity, COMPONENT_MEMBER) ? &member_points : &bounds;
            *box = box_add_point(*box, mat4_translation(world_from_local));
        }
    }
    return box_is_empty(bounds) ? member_points : bounds;
}

bool measure_is_absurd(Box bounds)
{
    const float smallest_usual_size = 0.005F;
    const float largest_usual_size = 100;
    float size = box_longest_side(bounds);
    return size != 0 && !(size >= smallest_usual_size && size <= largest_usual_size);
}

Vec3 measure_far_offset(Box bounds)
{
    Vec3 center = box_center(bounds);
    if (box_is_empty(bounds) || !floats_are_finite(center.raw, 3) || !vec3_is_far(center) ||
        glms_vec3_norm(center) < 64 * box_longest_side(bounds))
        return VEC3(0, 0, 0);
    return VEC3(rintf(center.x), rintf(center.y), rintf(center.z));
}

Box measure_exact_bounds(const Scene *scene, Entity root)
{
    Box bounds = BOX_EMPTY;
    for (Entity entity = scene_first(scene, root); entity;
         entity = measure_next(scene, entity, root)) {
        const Mesh *mesh = scene_mesh(scene, entity);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            Arena arena = {0};
            const Geometry *geometry =
                scene_part_geometry(scene, entity, &mesh->parts[part], &arena);
            bounds =
                box_union(bounds, geometry_bounds_under(geometry, world_matrix(scene, entity)));
            arena_free(&arena);
        }
    }
    return box_is_empty(bounds) ? box_add_point(bounds, mat4_translation(world_matrix(scene, root)))
                                : bounds;
}

static Box add_object(Box bounds, const Scene *scene, Entity entity, Mat4 box_from_world)
{
    const Wall *wall = wall_get(&scene->world, entity);
    const Opening *opening = opening_get(&scene->world, entity);
    const Mesh *mesh = scene_mesh(scene, entity);
    if (!mesh && !wall && !opening)
        return bounds;
    Mat4 m = glms_mat4_mul(box_from_world, world_matrix(scene, entity));
    if (wall || opening) {
        Vec3 top = wall ? VEC3(wall->length / 2, wall->height, wall->thickness / 2)
                        : VEC3(opening->width / 2, opening->height, 0);
        return box_union(bounds, box_transform((Box){VEC3(-top.x, 0, -top.z), top}, m));
    }
    for (uint32_t part = 0; part < mesh->part_count; part++) {
        Arena arena = {0};
        if (!box_holds(bounds,
                       box_transform(scene_part_bounds(scene, entity, &mesh->parts[part]), m)))
            bounds = box_union(
                bounds, geometry_bounds_under(
                            scene_part_geometry(scene, entity, &mesh->parts[part], &arena), m));
        arena_free(&arena);
    }
    return bounds;
}

static Box add_subtree(Box bounds, const Scene *scene, Entity root, Mat4 box_from_world)
{
    if (is_parametric(&scene->world, root))
        return add_object(bounds, scene, root, box_from_world);
    for (Entity e = scene_first(scene, root); e; e = measure_next(scene, e, root))
        bounds = add_object(bounds, scene, e, box_from_world);
    return bounds;
}

OrientedBox measure_own_box(const Scene *scene, Entity entity)
{
    Pose pose = pose_from_matrix(world_matrix(scene, entity));
    Mat4 world_from_box = pose_matrix((Pose){pose.position, pose.rotation, VEC3(1, 1, 1)}),
         inverse = MAT4_IDENTITY;
    mat4_invert_affine(world_from_box, &inverse);
    return (OrientedBox){world_from_box, add_subtree(BOX_EMPTY, scene, entity, inverse)};
}

OrientedBox measure_joint_box(const Scene *scene, const EntityArray *entities)
{
    if (entities->count == 1)
        return measure_own_box(scene, entities->items[0]);
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < entities->count; i++)
        bounds = add_subtree(bounds, scene, entities->items[i], MAT4_IDENTITY);
    return (OrientedBox){MAT4_IDENTITY, bounds};
}

Box measure_subject(const Scene *scene, const Frame *frame)
{
    Box bounds = BOX_EMPTY;
    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *part = &frame->renderables.items[slot];
        const MeshRenderer *renderer = mesh_renderer_get(&scene->world, (Entity)part->id);
        if (library_geometry(frame->library, part->geometry)->index_count &&
            !(renderer && renderer->mesh == shape_mesh_id(SHAPE_BACKDROP)))
            bounds = box_union(bounds, renderable_bounds(frame, part));
    }
    return bounds;
}
