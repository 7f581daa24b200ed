#include "formats/gltf/gltf_scene.h"

#include "formats/gltf/gltf_accessor.h"
#include "formats/gltf/gltf_animation.h"
#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/gltf_geometry.h"
#include "formats/gltf/gltf_material.h"
#include "formats/gltf/gltf_skin.h"
#include "formats/gltf/gltf_variants.h"
#include "formats/limits.h"
#include "formats/names.h"

/* Only what the scene uses becomes part of the model. The file's nodes turn into the model's where
 * they lie: each that is shown gets a place, and at the end all move to their places. */
typedef struct {
    Gltf *gltf;
    GltfNodes nodes;       /* the list grows by the nodes that the file lacks */
    ARRAY(int32_t) places; /* for each node in the list; MODEL_NONE until it is shown */
    int32_t shown_count;
    uint16_t scene;               /* the one that is being read, as a node has it */
    const Mat4 *world_from_local; /* NULL until a skin needs them */
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelPart) parts;
    ARRAY(int32_t) file_meshes; /* for each of `meshes` */
    IdMap mesh_by_index;        /* 2 + the model's mesh, for those that no node deforms */
} SceneReader;

/* Returns MODEL_NONE if it has nothing to draw. `skin` may have no joints, and `weights` be NULL.
 */
static int32_t add_mesh(SceneReader *reader, int32_t index, ModelRig skin, const Json *weights,
                        const char *node_name)
{
    Gltf *gltf = reader->gltf;
    const Json *json = gltf_item(gltf, GLTF_MESHES, index);
    const Json *primitives = gltf_member(gltf, json, "primitives", JSON_ARRAY);
    gltf_read_targets(gltf, json, weights, &skin);
    ModelRig *rig =
        skin.joint_count || skin.target_count ? arena_copy(gltf->arena, &skin, sizeof skin) : NULL;
    size_t first_part = reader->parts.count;
    gltf_spend(gltf, json, (uint64_t)json_length(primitives) * sizeof(Geometry));
    for (size_t i = 0; i < json_length(primitives) && !gltf->has_failed; i++) {
        const Json *primitive = json_at(primitives, i);
        int32_t material = gltf_material_of(gltf, primitive);
        int32_t geometry = gltf_read_geometry(gltf, primitive, rig);
        if (geometry == MODEL_NONE)
            continue;
        gltf_keep_extras(gltf, primitive, EXTRAS_OF_PART, reader->parts.count);
        array_push(&reader->parts,
                   (ModelPart){geometry, material, gltf_read_variant_materials(gltf, primitive)});
    }
    if (reader->parts.count == first_part)
        return MODEL_NONE;

    const char *name = gltf_name(gltf, json);
    if (!name)
        name = node_name ? node_name : arena_format(gltf->arena, "Mesh %d", index + 1);
    gltf_keep_extras(gltf, json, EXTRAS_OF_MESH, reader->meshes.count);
    array_push(&reader->meshes, (ModelMesh){name, (uint32_t)first_part,
                                            (uint32_t)(reader->parts.count - first_part), rig});
    array_push(&reader->file_meshes, index);
    float done = (float)reader->meshes.count / (float)gltf_count(gltf, GLTF_MESHES);
    import_report_progress(gltf->host, glm_lerp(0.3F, 0.95F, MIN(done, 1)));
    return (int32_t)reader->meshes.count - 1;
}

static int32_t shared_mesh(SceneReader *reader, int32_t index, const char *node_name)
{
    uint32_t known = id_map_get(&reader->mesh_by_index, (Id)index);
    if (known)
        return (int32_t)known - 2;
    int32_t mesh = add_mesh(reader, index, (ModelRig){0}, NULL, node_name);
    id_map_put(&reader->mesh_by_index, (Id)index, (uint32_t)(mesh + 2));
    return mesh;
}

/* A node that has a skin or morph weights of its own gets a mesh of its own. */
static int32_t mesh_of_node(SceneReader *reader, int32_t node, const Json *json)
{
    Gltf *gltf = reader->gltf;
    int32_t index = reader->nodes.list.items[node].mesh;
    const char *node_name = reader->nodes.list.items[node].name;
    if (index == MODEL_NONE)
        return MODEL_NONE;
    if (!json)
        return shared_mesh(reader, index, node_name);
    const Json *skin = gltf_item(gltf, GLTF_SKINS, gltf_index(gltf, json, "skin", GLTF_SKINS));
    const Json *weights = gltf_member(gltf, json, "weights", JSON_ARRAY);
    if (!skin && !weights)
        return shared_mesh(reader, index, node_name);

    ModelRig rig = {0};
    if (skin && !reader->world_from_local)
        reader->world_from_local = gltf_world_matrices(gltf, &reader->nodes);
    if (skin)
        gltf_read_skin(gltf, reader->world_from_local, node, skin, &rig);
    int32_t mesh = add_mesh(reader, index, rig, weights, node_name);
    if (mesh != MODEL_NONE)
        gltf_keep_extras(gltf, skin, EXTRAS_OF_SKIN, (size_t)mesh);
    return mesh;
}

static const char *invent_name(SceneReader *reader, const ModelNode *node, int32_t index)
{
    Gltf *gltf = reader->gltf;
    if (node->mesh != MODEL_NONE)
        return reader->meshes.items[node->mesh].name;
    bool is_light = node->light != MODEL_NONE;
    if (!is_light && node->lens == MODEL_NONE)
        return arena_format(gltf->arena, "Node %d", index + 1);
    int32_t number = is_light ? node->light : node->lens;
    const char *name =
        gltf_name(gltf, gltf_item(gltf, is_light ? GLTF_LIGHTS : GLTF_CAMERAS, number));
    return name ? name
                : arena_format(gltf->arena, "%s %d", is_light ? "Light" : "Camera", number + 1);
}

static void show_new_node(SceneReader *reader, const char *name, int32_t parent, int32_t mesh,
                          Pose pose)
{
    array_push(&reader->nodes.list, (ModelNode){name, parent, mesh, MODEL_NONE, MODEL_NONE, pose,
                                                .scene = reader->scene});
    array_push(&reader->places, reader->shown_count++);
}

static const float *read_instance_values(Gltf *gltf, const Json *attributes, const char *name,
                                         uint32_t width, uint32_t *count)
{
    int32_t accessor = gltf_index(gltf, attributes, name, GLTF_ACCESSORS);
    return accessor == MODEL_NONE ? NULL : accessor_read_scratch(gltf, accessor, width, count);
}

/* EXT_mesh_gpu_instancing: the node hands its mesh to one new child for each instance. */
static void add_instances(SceneReader *reader, int32_t parent, const Json *json,
                          const Json *extension)
{
    Gltf *gltf = reader->gltf;
    const Json *names = json_get(json_get(json_get(json, "extras"), "firefly"), "names");
    const Json *attributes = gltf_member(gltf, extension, "attributes", JSON_OBJECT);
    uint32_t count = 0;
    const float *positions = read_instance_values(gltf, attributes, "TRANSLATION", 3, &count);
    const float *rotations = read_instance_values(gltf, attributes, "ROTATION", 4, &count);
    const float *scales = read_instance_values(gltf, attributes, "SCALE", 3, &count);
    if (reader->nodes.list.count + count > LIMIT_NODES)
        gltf_note_fault(gltf, extension, "more nodes than the limit of %d", LIMIT_NODES);
    ModelNode owner = reader->nodes.list.items[parent];
    uint64_t size = sizeof(ModelNode) + strlen(owner.name);
    if (count == 0 || !gltf_spend(gltf, extension, count * size))
        return;

    reader->nodes.list.items[parent].mesh = MODEL_NONE;
    for (size_t i = 0; i < count; i++) {
        Pose pose = POSE_IDENTITY;
        if (positions)
            pose.position = ((const Vec3 *)positions)[i];
        if (rotations)
            pose.rotation = quat_from_file(((const Quat *)rotations)[i]);
        if (scales)
            pose.scale = ((const Vec3 *)scales)[i];
        const char *name = json_string_or(json_at(names, i), NULL);
        show_new_node(reader,
                      name ? name_copy(gltf->arena, bytes_of(name))
                           : arena_format(gltf->arena, "%s %zu", owner.name, i + 1),
                      parent, owner.mesh, pose);
        array_last(&reader->nodes.list).is_numbered_copy = !name;
    }
}

static void show_node(SceneReader *reader, int32_t index)
{
    Gltf *gltf = reader->gltf;
    const Json *json = reader->nodes.has_more[index] ? gltf_open_node(gltf, index) : NULL;
    ModelNode *node = &reader->nodes.list.items[index];
    node->mesh = mesh_of_node(reader, index, json);
    node->scene = reader->scene;
    if (!node->name)
        node->name = invent_name(reader, node, index);
    reader->places.items[index] = reader->shown_count++;

    const Json *instancing = json ? gltf_extension(gltf, json, "EXT_mesh_gpu_instancing") : NULL;
    if (instancing && node->mesh != MODEL_NONE)
        add_instances(reader, index, json, instancing);
}

static bool is_shown(const SceneReader *reader, int32_t node)
{
    return node != MODEL_NONE && reader->places.items[node] != MODEL_NONE;
}

/* The nodes that an earlier scene has are shown again as copies. Places keep parents first. */
static void show_copies(SceneReader *reader, const bool *is_listed)
{
    Gltf *gltf = reader->gltf;
    size_t shown_count = (size_t)reader->shown_count, file_count = gltf_count(gltf, GLTF_NODES);
    int32_t *node_at = NEW(int32_t, shown_count);
    for (size_t i = 0; i < reader->places.count; i++)
        if (is_shown(reader, (int32_t)i))
            node_at[reader->places.items[i]] = (int32_t)i;
    IdMap copy_by_node = {0};
    for (size_t place = 0; place < shown_count; place++) {
        size_t node = (size_t)node_at[place];
        ModelNode copy = reader->nodes.list.items[node];
        copy.parent = (int32_t)id_map_get(&copy_by_node, (Id)copy.parent + 2) - 1;
        if (copy.scene == reader->scene ||
            (copy.parent == MODEL_NONE && !(node < file_count && is_listed[node])))
            continue;
        copy.scene = reader->scene;
        array_push(&reader->nodes.list, copy);
        array_push(&reader->places, reader->shown_count++);
        id_map_put(&copy_by_node, node + 2, (uint32_t)reader->nodes.list.count);
    }
    size_t copy_count = (size_t)reader->shown_count - shown_count;
    if (copy_count && gltf_count(gltf, GLTF_ANIMATIONS))
        gltf_warn(gltf, NULL, "nodes that are in several scenes are animated only in the first");
    if (gltf_spend(gltf, NULL, copy_count * sizeof(ModelNode)) && reader->shown_count > LIMIT_NODES)
        gltf_note_fault(gltf, NULL, "more nodes than the limit of %d", LIMIT_NODES);
    id_map_free(&copy_by_node);
    memory_free(node_at);
}

/* A scene should list only roots. If it lists a node and its ancestor, the ancestor counts. */
static void show_scene(SceneReader *reader, const Json *scene)
{
    Gltf *gltf = reader->gltf;
    uint32_t count = gltf_count(gltf, GLTF_NODES);
    while (reader->places.count < count)
        array_push(&reader->places, MODEL_NONE);
    const Json *roots = gltf_member(gltf, scene, "nodes", JSON_ARRAY);
    bool *is_listed = ARENA_NEW(&gltf->scratch, bool, count);
    for (size_t i = 0; i < json_length(roots); i++) {
        int32_t root = gltf_as_index(gltf, json_at(roots, i), GLTF_NODES);
        if (root == MODEL_NONE)
            return;
        if (reader->nodes.list.items[root].parent == MODEL_NONE && !is_shown(reader, root))
            show_node(reader, root); /* now, to keep the scene's order */
        is_listed[root] = true;
    }
    for (uint32_t i = 0; i < count && !gltf->has_failed; i++) {
        int32_t node = reader->nodes.order[i];
        bool is_wanted =
            !scene || is_listed[node] || is_shown(reader, reader->nodes.list.items[node].parent);
        if (is_wanted && !is_shown(reader, node))
            show_node(reader, node);
    }
    if (reader->scene)
        show_copies(reader, is_listed);
}

/* They follow the main one, so that its parts are numbered as if it were alone. */
static void show_other_scenes(SceneReader *reader, const Json *main_scene)
{
    Gltf *gltf = reader->gltf;
    Model *model = gltf->model;
    uint32_t count = gltf_count(gltf, GLTF_SCENES);
    if (count > LIMIT_SCENES)
        gltf_warn(gltf, NULL, "of its %u scenes, those past %d are left out", count, LIMIT_SCENES);
    model->other_scenes = ARENA_NEW(gltf->arena, ModelScene, count);
    for (uint32_t i = 0; i < MIN(count, LIMIT_SCENES) && !gltf->has_failed; i++) {
        const Json *scene = gltf_item(gltf, GLTF_SCENES, (int32_t)i);
        if (scene == main_scene || !gltf_spend(gltf, scene, reader->nodes.list.count))
            continue;
        const char *name = gltf_name(gltf, scene);
        model->other_scenes[model->other_scene_count++] =
            (ModelScene){name ? name : arena_format(gltf->arena, "Scene %u", i + 1),
                         gltf_copy_extras(gltf, scene)};
        reader->scene = (uint16_t)model->other_scene_count;
        for (int32_t node = 0; node < (int32_t)gltf_count(gltf, GLTF_NODES); node++)
            if (is_shown(reader, node) && !is_shown(reader, reader->nodes.list.items[node].parent))
                reader->nodes.list.items[node].parent = MODEL_NONE; /* a root stays one */
        show_scene(reader, scene);
    }
}

/* A file may be a mere library of meshes. Whoever imports it wants to see them. */
static void show_bare_meshes(SceneReader *reader)
{
    for (uint32_t i = 0; i < gltf_count(reader->gltf, GLTF_MESHES); i++) {
        int32_t mesh = shared_mesh(reader, (int32_t)i, NULL);
        if (mesh != MODEL_NONE)
            show_new_node(reader, reader->meshes.items[mesh].name, MODEL_NONE, mesh, POSE_IDENTITY);
    }
}

static void move_joints_to_places(SceneReader *reader)
{
    for (size_t i = 0; i < reader->meshes.count; i++) {
        ModelRig *rig = reader->meshes.items[i].rig;
        if (!rig || !rig->joint_count)
            continue;
        rig->node = reader->places.items[rig->node];
        for (int32_t *joint = (int32_t *)rig->joints; joint < rig->joints + rig->joint_count;
             joint++)
            if ((*joint = reader->places.items[*joint]) == MODEL_NONE)
                gltf_warn(reader->gltf, NULL, "joints that are not in its scene stay as they are");
    }
}

/* Each swap puts one node in its place for good. Those without a place end up after the rest. */
static void move_to_places(SceneReader *reader)
{
    ModelNode *nodes = reader->nodes.list.items;
    int32_t *places = reader->places.items;
    int32_t count = (int32_t)reader->places.count;
    for (int32_t i = 0; i < count; i++)
        if (nodes[i].parent != MODEL_NONE)
            nodes[i].parent = places[nodes[i].parent];
    for (int32_t i = 0; i < count; i++) {
        for (int32_t place; (place = places[i]) != MODEL_NONE && place != i;) {
            ModelNode displaced = nodes[place];
            nodes[place] = nodes[i];
            nodes[i] = displaced;
            places[i] = places[place];
            places[place] = place;
        }
    }
    reader->nodes.list.count = (size_t)reader->shown_count;
}

/* NULL stands for all nodes. */
static const Json *choose_scene(Gltf *gltf)
{
    uint32_t count = gltf_count(gltf, GLTF_SCENES);
    int32_t index = gltf_index(gltf, gltf->document->root, "scene", GLTF_SCENES);
    if (index == MODEL_NONE && count)
        index = 0;
    if (count > 1)
        gltf_warn(
            gltf, NULL,
            "of its %u scenes, scenes[%d] is shown; the others are groups that are off in renders",
            count, index);
    return gltf_item(gltf, GLTF_SCENES, index);
}

void gltf_read_scene(Gltf *gltf)
{
    SceneReader reader = {gltf};
    const Json *scene = choose_scene(gltf);
    gltf_read_metadata(gltf, scene);
    if (gltf_read_nodes(gltf, &reader.nodes)) {
        show_scene(&reader, scene);
        show_other_scenes(&reader, scene);
    }
    reader.scene = 0;
    if (gltf_count(gltf, GLTF_NODES) == 0)
        show_bare_meshes(&reader);
    move_joints_to_places(&reader);
    size_t placed_count = gltf_count(gltf, GLTF_ANIMATIONS) ? reader.places.count : 0;
    GltfPlaces places = {
        arena_copy(&gltf->scratch, reader.places.items, placed_count * sizeof(int32_t)),
        reader.file_meshes.items};
    move_to_places(&reader);
    if (reader.shown_count == 0)
        gltf_warn(gltf, NULL, "its scene is empty");

    ImportedModel *out = gltf->side->out;
    out->model.nodes = IMPORTED_MODEL_TAKE(out, &reader.nodes.list, &out->model.node_count);
    out->model.meshes = IMPORTED_MODEL_TAKE(out, &reader.meshes, &out->model.mesh_count);
    out->model.parts = IMPORTED_MODEL_TAKE(out, &reader.parts, &out->model.part_count);
    if (!gltf->has_failed)
        gltf_read_animations(gltf, places);
    array_free(&reader.file_meshes);
    array_free(&reader.places);
    id_map_free(&reader.mesh_by_index);
}
