#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/fbx/fbx.h"
#include "formats/format.h"
#include "formats/limits.h"

enum { OLDEST_VERSION = 6100 };

static void add_node(Fbx *fbx, FbxObject *object, int32_t parent)
{
    ModelBuilder *builder = &fbx->builder;
    if (builder->nodes.count == LIMIT_NODES)
        fbx_fail(&fbx->tree, object->node->name.data, "more nodes than the limit of %d",
                 LIMIT_NODES);
    int32_t index =
        builder_add_node(builder, builder_name(builder, object->name, "Node"), parent, MODEL_NONE);
    object->number = (uint32_t)index + 1;
    array_push(&fbx->places, (FbxPlace){object, fbx_read_transform(object), .target = MODEL_NONE});
    fbx_add_optics(fbx, index);
    builder->nodes.items[index].is_hidden = fbx_float(object, "Visibility", 1) == 0;

    ASSERT(fbx->places.items);
    FbxPlace *place = &fbx->places.items[index],
             *above = parent == MODEL_NONE ? NULL : &fbx->places.items[parent];
    Pose pose = builder->nodes.items[index].pose =
        fbx_pose(&place->transform, above ? &above->transform : NULL, fbx->space, POSE_IDENTITY);
    place->world_from_local =
        glms_mat4_mul(above ? above->world_from_local : MAT4_IDENTITY, pose_matrix(pose));
    if (!floats_are_finite((const float *)&place->world_from_local, 16))
        fbx_fail(&fbx->tree, object->node->name.data, "the transform of %s is too large",
                 builder->nodes.items[index].name);
}

/* A level at a time, so that parents come first. Only what hangs from the scene counts, which
 * leaves out the cameras of the author's own viewports, and any cycle. */
static void add_nodes(Fbx *fbx)
{
    for (int32_t parent = MODEL_NONE; parent < (int32_t)fbx->places.count && !fbx->tree.has_failed;
         parent++) {
        const FbxObject *object =
            parent == MODEL_NONE ? fbx->objects.items : fbx->places.items[parent].object;
        FBX_EACH (link, object->children, "Model") {
            if (!link->object->number && !link->property.size &&
                !bytes_is(link->object->subclass, "CameraSwitcher"))
                add_node(fbx, link->object, parent);
        }
    }
}

static bool read_tree(Fbx *fbx, const Codecs *codecs, Error *error)
{
    Bytes file = fbx->content.bytes;
    FbxTree *tree = &fbx->tree;
    bool is_binary = bytes_starts_with(file, FBX_SIGNATURE);
    *tree = (FbxTree){
        is_binary ? file : utf8_from_file(file, &fbx->converted), codecs, is_binary, .error = error,
        .allowance = MIN(LIMIT_EXPANSION_ALLOWANCE + (uint64_t)file.size * LIMIT_EXPANSION_FACTOR,
                         LIMIT_EXPANSION_CEILING)};
    (is_binary ? fbx_parse_binary : fbx_parse_text)(tree);
    if (tree->version < OLDEST_VERSION && (tree->version || !tree->has_failed))
        return error_set(
            error,
            "it is older than FBX 6.1, or has no header; export it again as FBX 2011 or later");
    return !tree->has_failed;
}

static bool parse(Reading *reading, FileContent content, Error *error)
{
    Fbx *fbx = reading->state;
    *fbx = (Fbx){content, .builder = {reading->out, path_file_name(reading->path)}};
    if (!read_tree(fbx, reading->host->codecs, error))
        return false;
    const FbxNode *creator = fbx_child(fbx_child(&fbx->tree.root, "FBXHeaderExtension"), "Creator");
    fbx->is_from_blender = text_contains_ignoring_case(fbx_text(creator, 0), bytes_of("Blender"));
    fbx->objects = fbx_read_objects(&fbx->tree);
    fbx->space = fbx_read_space(&fbx->tree, &fbx->objects);

    add_nodes(fbx);
    fbx_find_targets(fbx);
    for (size_t i = 0; i < fbx->places.count && !fbx->tree.has_failed; i++) {
        fbx_add_mesh(fbx, (int32_t)i);
        import_report_progress(reading->host, (float)i / (float)fbx->places.count);
    }
    if (!fbx->tree.has_failed) {
        fbx_add_clips(fbx);
        fbx_add_origins(fbx);
    }
    builder_finish(&fbx->builder);
    return !fbx->tree.has_failed &&
           (fbx->places.count || error_set(error, "its scene is empty, or it is cut short"));
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    (void)error;
    fbx_read_materials(reading->state, side);
    return true;
}

static void free_state(void *state)
{
    Fbx *fbx = state;
    file_content_release(&fbx->content);
    buffer_free(&fbx->converted);
    arena_free(&fbx->tree.arena);
    id_map_free(&fbx->objects.number_by_id);
    array_free(&fbx->places);
    array_free(&fbx->origin_by_mesh);
    array_free(&fbx->materials);
    array_free(&fbx->channels);
    array_free(&fbx->channels_by_mesh);
    id_map_free(&fbx->mesh_by_key);
    id_map_free(&fbx->material_by_key);
    id_map_free(&fbx->uv_set_by_name);
}

const Format fbx_format = {parse, resolve, sizeof(Fbx), free_state};
