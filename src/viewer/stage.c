#include "viewer/stage.h"

#include "frame/daylight.h"
#include "math/affine.h"

static void fill_library(Library *library, const Model *model)
{
    for (uint32_t i = 0; i < model->image_count; i++)
        library_set_image(library, i + 1, model->images[i].name, model->images[i].encoded);
    for (uint32_t i = 0; i < model->material_count; i++)
        library_set_material(library, i + 1, &model->materials[i].values);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        library_set_geometry(library, i + 1, &model->geometries[i]);
}

/* A model that no clip moves stays in its default pose, which its geometries have already. */
static void add_pose(Stage *stage, StageNode *node, const ModelRig *rig)
{
    PoseHeader header = {.joint_count = rig->joint_count, .target_count = rig->target_count};
    size_t start = MAX(stage->frame.poses.count, 1);
    node->weights = arena_copy(&stage->arena, rig->weights, rig->target_count * sizeof(float));
    if (!stage->model->clip_count || start + pose_size(&header) > MAX_POSES_SIZE)
        return;
    array_extend(&stage->frame.poses, start + pose_size(&header));
    node->pose = (uint32_t)start;
    *frame_pose(&stage->frame, node->pose) = header;
}

void stage_init(Stage *stage, Model *model)
{
    *stage = (Stage){model, .world_from_model = MAT4_IDENTITY, .variant = MODEL_NONE};
    library_init(&stage->library);
    frame_init(&stage->frame, &stage->library);
    fill_library(&stage->library, model);
    stage->matrices = ARENA_NEW(&stage->arena, Mat4, model->node_count);
    stage->nodes = ARENA_NEW(&stage->arena, StageNode, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        const ModelMesh *mesh = node->mesh == MODEL_NONE ? NULL : &model->meshes[node->mesh];
        stage->nodes[i].own_flags = node->is_hidden || node->scene ? NODE_IS_HIDDEN : 0;
        for (uint32_t n = 0; mesh && n < mesh->part_count; n++) {
            uint32_t part = mesh->first_part + n;
            array_push(&stage->pieces,
                       (Piece){i, part, {(uint32_t)model->parts[part].geometry + 1}});
        }
        if (mesh && mesh->rig)
            add_pose(stage, &stage->nodes[i], mesh->rig);
    }
}

void stage_free(Stage *stage)
{
    frame_free(&stage->frame);
    library_free(&stage->library);
    arena_free(&stage->arena);
    array_free(&stage->pieces);
}

static void place_nodes(Stage *stage)
{
    for (uint32_t i = 0; i < stage->model->node_count; i++) {
        const ModelNode *node = &stage->model->nodes[i];
        bool is_root = node->parent == MODEL_NONE;
        stage->matrices[i] = pose_matrix_under(
            is_root ? stage->world_from_model : stage->matrices[node->parent], &node->pose);
        stage->nodes[i].flags =
            stage->nodes[i].own_flags | (is_root ? 0 : stage->nodes[node->parent].flags);
    }
}

static void write_pose(Stage *stage, uint32_t index, Mat4 *palette)
{
    const Model *model = stage->model;
    const ModelMesh *mesh = &model->meshes[model->nodes[index].mesh];
    const ModelRig *rig = mesh->rig;
    const StageNode *node = &stage->nodes[index];
    PoseHeader *header = frame_pose(&stage->frame, node->pose);
    Mat4 mesh_from_world = MAT4_IDENTITY;
    mat4_invert_affine(stage->matrices[index], &mesh_from_world);
    for (uint32_t j = 0; j < rig->joint_count; j++)
        palette[j] = rig->joints[j] != MODEL_NONE
                         ? palette_entry(&mesh_from_world, &stage->matrices[rig->joints[j]],
                                         &rig->joint_from_mesh[j])
                         : joint_matrix_whole(&rig->palette[j]);
    pose_write(header, palette, node->weights);
    header->bounds = BOX_EMPTY;
    for (uint32_t part = mesh->first_part; part < mesh->first_part + mesh->part_count; part++)
        header->bounds = box_union(
            header->bounds, geometry_bounds_in_pose(&model->geometries[model->parts[part].geometry],
                                                    palette, node->weights));
}

static void write_poses(Stage *stage)
{
    ARRAY(Mat4) palette = {0};
    for (uint32_t i = 0; i < stage->model->node_count; i++) {
        if (!stage->nodes[i].pose)
            continue;
        array_extend(&palette, frame_pose(&stage->frame, stage->nodes[i].pose)->joint_count + 1);
        ASSERT(palette.items);
        write_pose(stage, i, palette.items);
    }
    stage->frame.pose_revision += palette.count > 0;
    array_free(&palette);
}

static bool is_shown(const Stage *stage, uint32_t node)
{
    return !(stage->nodes[node].flags & NODE_IS_HIDDEN) &&
           floats_are_finite((const float *)&stage->matrices[node], 16);
}

static Renderable describe(Stage *stage, const Piece *piece)
{
    if (!is_shown(stage, piece->node) || !piece->geometry.index)
        return (Renderable){0};
    const ModelPart *part = &stage->model->parts[piece->part];
    int32_t material = part->variant_materials && stage->variant != MODEL_NONE
                           ? part->variant_materials[stage->variant]
                           : MODEL_NONE;
    material = material == MODEL_NONE ? part->material : material;
    const StageNode *node = &stage->nodes[piece->node];
    return (Renderable){
        stage->matrices[piece->node],
        piece->geometry,
        piece->fill.index ? piece->fill : (MaterialHandle){(uint32_t)(material + 1)},
        (int32_t)piece->node + 1,
        node->flags & (NODE_IS_HIDDEN - 1),
        library_geometry(&stage->library, piece->geometry)->deformable.positions ? node->pose : 0};
}

static void set_slots(Stage *stage)
{
    Frame *frame = &stage->frame;
    while (frame->renderables.count < stage->pieces.count)
        frame_add(frame, &(Renderable){0});
    for (uint32_t slot = 0; slot < frame->renderables.count; slot++) {
        Renderable now = slot < stage->pieces.count ? describe(stage, &stage->pieces.items[slot])
                                                    : (Renderable){0};
        Bytes before = {(const uint8_t *)&frame->renderables.items[slot], sizeof now};
        if (now.pose || !bytes_equal(before, (Bytes){(const uint8_t *)&now, sizeof now}))
            frame_set(frame, slot, &now);
    }
}

static void place_lights(Stage *stage)
{
    const Model *model = stage->model;
    stage->frame.lights.count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (model->nodes[i].light == MODEL_NONE || !is_shown(stage, i))
            continue;
        const Light *light = &model->lights[model->nodes[i].light];
        if (light->kind == LIGHT_DIRECTIONAL ||
            glms_vec4_dot(stage->cut_plane, stage->matrices[i].col[3]) <= 0)
            array_push(&stage->frame.lights, light_placed(light, stage->matrices[i]));
    }
    daylight_place_sun(&stage->frame);
}

void stage_update(Stage *stage)
{
    place_nodes(stage);
    write_poses(stage);
    set_slots(stage);
    place_lights(stage);
}
