#include "scene/animation/skins.h"

#include "math/affine.h"
#include "scene/animation/morph_weights.h"

void skins_free(Skins *skins)
{
    array_free(&skins->all);
    id_map_free(&skins->number_by_entity);
    array_free(&skins->palette);
    arena_free(&skins->arena);
}

/* A joint that is gone, or a mesh that is flat, leaves the default pose. */
static void find_palette(const Scene *scene, const Skin *skin, Mat4 *palette)
{
    const Rig *rig = skin->mesh.rig;
    const Mat4 *matrices = scene->hierarchy.world_from_local.items;
    Mat4 mesh_from_world = matrices[entity_index(skin->entity)];
    if (skin->anchor)
        affine_multiply(&matrices[entity_index(skin->anchor)], &rig->anchor_from_mesh,
                        &mesh_from_world);
    bool is_solid = rig->joint_count && mat4_invert_affine(mesh_from_world, &mesh_from_world);
    for (uint32_t j = 0; j < rig->joint_count; j++)
        palette[j] = is_solid && skin->joints[j]
                         ? palette_entry(&mesh_from_world, &matrices[entity_index(skin->joints[j])],
                                         &rig->joint_from_mesh[j])
                         : joint_matrix_whole(&rig->palette[j]);
}

static Box find_bounds(const Scene *scene, const Skin *skin, const Mat4 *palette)
{
    Box bounds = BOX_EMPTY;
    for (uint32_t part = 0; part < skin->mesh.part_count; part++) {
        const Geometry *geometry =
            library_geometry(&scene->library, skin->mesh.parts[part].geometry);
        bounds = box_union(bounds, geometry_bounds_in_pose(geometry, palette, skin->weights));
    }
    return bounds;
}

static void write_pose(Scene *scene, const Skin *skin)
{
    const Rig *rig = skin->mesh.rig;
    Mat4 *palette = scene->skins.palette.items;
    find_palette(scene, skin, palette);
    PoseHeader *header = frame_pose(&scene->frame, skin->pose);
    *header = (PoseHeader){find_bounds(scene, skin, palette), rig->joint_count, rig->target_count};
    pose_write(header, palette, skin->weights);
}

/* But for the rounding of the way out into the world and back. */
static bool is_default_pose(const Skin *skin, const PoseHeader *header)
{
    const Rig *rig = skin->mesh.rig;
    const JointMatrix *joints = (const JointMatrix *)(header + 1);
    float size = box_longest_side(header->bounds);
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        for (int row = 0; row < 3; row++) {
            Vec4 usual = rig->palette[j].rows[row];
            Vec4 error = glms_vec4_abs(glms_vec4_sub(joints[j].rows[row], usual));
            if (!(glms_vec3_max(glms_vec3(error)) <= 2e-5F * glms_vec3_norm(glms_vec3(usual)) &&
                  error.w <= 2e-5F * size))
                return false;
        }
    }
    for (uint32_t i = 0; i < rig->target_count; i++)
        if (skin->weights[i] != rig->weights[i])
            return false;
    return true;
}

static Entity find_relative(const World *world, Entity entity, Id offset)
{
    Entity found = world_find(world, world_id(world, entity) + offset);
    return is_object(world, found) ? found : NO_ENTITY;
}

static Skin bind_skin(Scene *scene, Entity entity, const Mesh *mesh)
{
    const Rig *rig = mesh->rig;
    Entity *joints = ARENA_NEW(&scene->skins.arena, Entity, rig->joint_count);
    Skin skin = {entity, find_relative(&scene->world, entity, rig->anchor), *mesh, joints,
                 morph_weights_shown(scene, entity, &scene->skins.arena)};
    skin.moves = mixer_find(&scene->mixer, entity, POSED_WEIGHTS) != NULL;
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        joints[j] = rig->joints[j] == RIG_NO_JOINT
                        ? NO_ENTITY
                        : find_relative(&scene->world, entity, rig->joints[j]);
        skin.moves = skin.moves || id_map_get(&scene->mixer.is_mover, joints[j]) ||
                     id_map_get(&scene->mixer.is_mover, skin.anchor ? skin.anchor : entity);
    }
    return skin;
}

/* Past the frame's limit, meshes stay in their default pose. */
static void add_skin(Scene *scene, Entity entity)
{
    Skins *skins = &scene->skins;
    Frame *frame = &scene->frame;
    const Mesh *mesh = scene_mesh(scene, entity);
    if (!mesh || !mesh->rig || skins_find(skins, entity))
        return;
    Skin skin = bind_skin(scene, entity, mesh);
    size_t start = MAX(frame->poses.count, 1);
    size_t size = pose_size(&(PoseHeader){.joint_count = mesh->rig->joint_count,
                                          .target_count = mesh->rig->target_count});
    if (start + size <= MAX_POSES_SIZE) {
        array_extend(&frame->poses, start + size);
        array_extend(&skins->palette, mesh->rig->joint_count);
        skin.pose = (uint32_t)start;
        write_pose(scene, &skin);
    }
    if (!skin.pose || (!skin.moves && is_default_pose(&skin, frame_pose(frame, skin.pose)))) {
        frame->poses.count = start;
        skin.pose = 0;
        skin.moves = false;
    }
    array_push(&skins->all, skin);
    id_map_put(&skins->number_by_entity, entity, (uint32_t)skins->all.count);
}

void skins_update(Scene *scene, const Changes *changes)
{
    if (!scene->library.has_had_rigs)
        return;
    Skins old = scene->skins;
    scene->skins = (Skins){0};
    scene->frame.poses.count = 0;
    scene->frame.pose_revision++;

    for (size_t i = 0; i < old.all.count; i++)
        add_skin(scene, old.all.items[i].entity);
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].components & COMPONENT_BIT(COMPONENT_MESH))
            add_skin(scene, changes->items[i].entity);
    if (scene->slots.mesh_revision != scene->library.mesh_revision)
        for (Query q = world_query(&scene->world, COMPONENT_MESH); query_next(&q);)
            add_skin(scene, q.entity);
    skins_free(&old);
}

void skins_follow(Scene *scene)
{
    for (size_t i = 0; i < scene->skins.all.count; i++)
        if (scene->skins.all.items[i].moves)
            write_pose(scene, &scene->skins.all.items[i]);
    scene->frame.pose_revision++;
}
