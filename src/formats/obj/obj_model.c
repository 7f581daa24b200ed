/* Each "o" is a node, and its groups are its children; an object with one group is just one node.
 * Groups outside any object are roots. A group that is taken up again is the same group. */
#include "formats/obj/obj.h"

#include "base/text/path.h"
#include "base/text/utf8.h"
#include "formats/limits.h"
#include "formats/names.h"
#include "formats/obj/obj_prewelded.h"

typedef struct {
    const char *name;
    uint32_t group_count;
    int32_t node;
} Object;

typedef struct {
    const char *name;
    uint32_t object;
    uint32_t part_count;
} Group;

typedef struct {
    uint32_t group, material;
} BatchOwner;

typedef struct {
    ImportedModel *out;
    ObjReferences *references;
    ARRAY(Object) objects; /* the first stands for the file, outside any "o" */
    ARRAY(Group) groups;
    ARRAY(ObjBatch) batches;
    ARRAY(BatchOwner) owners; /* of each batch */
    IdMap group_by_name, material_by_name, batch_by_owner;

    /* What the statements so far have set. */
    const char *group_name, *material_name;
    Id group_hash, material_hash;
    uint32_t smoothing_group;
} Builder;

/* Groups and materials come to exist only once an element uses them. */
static uint32_t current_group(Builder *builder)
{
    uint32_t object = (uint32_t)builder->objects.count - 1;
    Id key = id_derive(object, builder->group_hash);
    if (!id_map_get(&builder->group_by_name, key)) {
        array_push(&builder->groups, (Group){builder->group_name, object});
        builder->objects.items[object].group_count++;
        id_map_put(&builder->group_by_name, key, (uint32_t)builder->groups.count);
    }
    return id_map_get(&builder->group_by_name, key) - 1;
}

static uint32_t current_material(Builder *builder)
{
    NameArray *materials = &builder->references->materials;
    if (!id_map_get(&builder->material_by_name, builder->material_hash)) {
        array_push(materials, arena_string(&builder->out->arena, bytes_of(builder->material_name)));
        id_map_put(&builder->material_by_name, builder->material_hash, (uint32_t)materials->count);
    }
    return id_map_get(&builder->material_by_name, builder->material_hash) - 1;
}

static void add_run(Builder *builder, Topology topology, ObjRun run)
{
    BatchOwner owner = {current_group(builder), current_material(builder)};
    Id key = (Id)owner.group << 32 | (Id)owner.material << 2 | topology;
    if (!id_map_get(&builder->batch_by_owner, key)) {
        array_push(&builder->batches, (ObjBatch){topology});
        array_push(&builder->owners, owner);
        builder->groups.items[owner.group].part_count++;
        id_map_put(&builder->batch_by_owner, key, (uint32_t)builder->batches.count);
    }
    obj_batch_add(&builder->batches.items[id_map_get(&builder->batch_by_owner, key) - 1], run);
}

static void set_group(Builder *builder, const char *name)
{
    builder->group_name = name;
    builder->group_hash = bytes_hash(bytes_of(name));
}

static void set_material(Builder *builder, const char *name)
{
    builder->material_name = strcmp(name, "(null)") == 0 ? "" : name; /* as Blender writes none */
    builder->material_hash = bytes_hash(bytes_of(builder->material_name));
}

static void follow_statement(Builder *builder, const ObjChunk *chunk, const ObjStatement *statement)
{
    switch (statement->keyword) {
    case OBJ_OBJECT:
        array_push(&builder->objects, (Object){statement->name, .node = MODEL_NONE});
        set_group(builder, "");
        break;
    case OBJ_GROUP:
        set_group(builder, statement->name);
        break;
    case OBJ_MATERIAL:
        set_material(builder, statement->name);
        break;
    case OBJ_LIBRARY:
        array_push(&builder->references->libraries,
                   arena_string(&builder->out->arena, bytes_of(statement->name)));
        break;
    case OBJ_SMOOTHING:
        builder->smoothing_group = statement->smoothing_group;
        break;
    default:
        add_run(builder,
                statement->keyword == OBJ_FACES   ? TOPOLOGY_TRIANGLES
                : statement->keyword == OBJ_LINES ? TOPOLOGY_LINES
                                                  : TOPOLOGY_POINTS,
                (ObjRun){chunk, statement->first_corner, statement->element_count,
                         statement->corners_each, builder->smoothing_group});
    }
}

static bool follow_statements(Builder *builder, const ObjData *data, Error *error)
{
    for (size_t c = 0; c < data->chunks.count; c++) {
        const ObjChunk *chunk = &data->chunks.items[c];
        for (size_t i = 0; i < chunk->statements.count; i++)
            follow_statement(builder, chunk, &chunk->statements.items[i]);
        if (builder->objects.count + builder->groups.count > LIMIT_NODES)
            return error_set(error, "more objects and groups than the limit of %d", LIMIT_NODES);
        if (builder->references->materials.count > LIMIT_MATERIALS)
            return error_set(error, "more materials than the limit of %d", LIMIT_MATERIALS);
    }
    uint64_t index_count = 0;
    for (size_t i = 0; i < builder->batches.count; i++)
        index_count += builder->batches.items[i].index_count;
    return index_count <= LIMIT_INDICES ||
           error_set(error, "more triangles than the limit of %d", LIMIT_INDICES / 3);
}

/* Scanners write point clouds as vertices with no elements. No run refers to a chunk yet, so the
 * list of chunks may still grow. */
static void add_point_cloud(Builder *builder, ObjData *data)
{
    uint32_t count = (uint32_t)data->positions.count - 1;
    ObjCompactCorners points = {NEW(uint32_t, count), count};
    for (uint32_t i = 0; i < count; i++)
        points.vertices[i] = i + 1;
    array_push(&data->chunks, (ObjChunk){.compact = points});
    add_run(builder, TOPOLOGY_POINTS, (ObjRun){&array_last(&data->chunks), 0, count, 1});
}

static int32_t add_node(Model *model, const char *name, int32_t parent, int32_t mesh)
{
    model->nodes[model->node_count] =
        (ModelNode){name, parent, mesh, MODEL_NONE, MODEL_NONE, POSE_IDENTITY};
    return (int32_t)model->node_count++;
}

/* Each group is one mesh, with the same index. An origin gets a node of its own, so that the
 * others' positions mean what they would without it. */
static void make_nodes(Builder *builder, Bytes file_stem, Vec3 origin)
{
    Model *model = &builder->out->model;
    Arena *arena = &builder->out->arena;
    model->nodes = ARENA_NEW(arena, ModelNode, 1 + builder->objects.count + builder->groups.count);
    int32_t top = MODEL_NONE;
    if (!glms_vec3_eq(origin, 0)) {
        top = add_node(model, "(far origin)", MODEL_NONE, MODEL_NONE);
        model->nodes[top].pose.position = origin;
    }
    model->meshes = ARENA_NEW(arena, ModelMesh, builder->groups.count);
    for (size_t i = 0; i < builder->groups.count; i++) {
        const Group *group = &builder->groups.items[i];
        Object *object = &builder->objects.items[group->object];
        Bytes object_name = *object->name ? bytes_of(object->name) : file_stem;
        if (group->object > 0 && object->group_count > 1 && object->node == MODEL_NONE)
            object->node = add_node(model, name_copy(arena, object_name), top, MODEL_NONE);

        bool is_named_by_object = !*group->name || (*object->name && object->group_count == 1);
        const char *name =
            name_copy(arena, is_named_by_object ? object_name : bytes_of(group->name));
        add_node(model, name, object->node == MODEL_NONE ? top : object->node, (int32_t)i);
        model->meshes[model->mesh_count++] = (ModelMesh){name, model->part_count};
        model->part_count += group->part_count;
    }
}

/* Each batch is one geometry, with the same index. */
static void make_parts(Builder *builder, ObjData *data)
{
    Model *model = &builder->out->model;
    Arena *arena = &builder->out->arena;
    model->parts = ARENA_NEW(arena, ModelPart, model->part_count);
    for (size_t i = 0; i < builder->owners.count; i++) {
        BatchOwner owner = builder->owners.items[i];
        ModelMesh *mesh = &model->meshes[owner.group];
        model->parts[mesh->first_part + mesh->part_count++] =
            (ModelPart){(int32_t)i, (int32_t)owner.material};
    }
    model->geometry_count = (uint32_t)builder->batches.count;
    model->geometries = ARENA_NEW(arena, Geometry, model->geometry_count);
    if (obj_take_prewelded(data, builder->batches.items, builder->batches.count, builder->out))
        return;
    for (size_t i = 0; i < data->chunks.count; i++)
        obj_chunk_expand(&data->chunks.items[i]);
    obj_weld(data, builder->batches.items, builder->batches.count, arena, model->geometries);
}

static void builder_free(Builder *builder)
{
    for (size_t i = 0; i < builder->batches.count; i++)
        array_free(&builder->batches.items[i].runs);
    array_free(&builder->batches);
    array_free(&builder->owners);
    array_free(&builder->objects);
    array_free(&builder->groups);
    id_map_free(&builder->group_by_name);
    id_map_free(&builder->material_by_name);
    id_map_free(&builder->batch_by_owner);
}

static bool build(ObjData *data, const char *path, ImportedModel *out, ObjReferences *references,
                  Error *error)
{
    Builder builder = {out, references};
    array_push(&builder.objects, (Object){"", .node = MODEL_NONE});
    set_group(&builder, "");
    set_material(&builder, "");
    bool ok = follow_statements(&builder, data, error);
    if (ok && builder.batches.count == 0) {
        add_point_cloud(&builder, data);
        warnings_add(&out->warnings, "%s: there are no faces, so the vertices are shown as points",
                     path_file_name(path));
    }
    if (ok) {
        make_nodes(&builder, path_stem(path).size ? path_stem(path) : bytes_of("Object"),
                   data->origin);
        make_parts(&builder, data);
    }
    builder_free(&builder);
    return ok;
}

bool obj_read_geometry(FileContent file, const char *path, const ImportHost *host,
                       ImportedModel *out, ObjReferences *references, Error *error)
{
    Buffer converted = {0};
    ObjData data = {0};
    bool ok = obj_parse(utf8_from_file(file.bytes, &converted), path_file_name(path), host, &data,
                        &out->warnings, error);
    buffer_free(&converted);
    file_content_release(&file);
    ok = ok && build(&data, path, out, references, error);
    obj_data_free(&data);
    return ok;
}

void obj_references_free(ObjReferences *references)
{
    array_free(&references->libraries);
    array_free(&references->materials);
}
