#include "support/exercise.h"

#include "base/text/utf8.h"
#include "formats/export.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/import.h"
#include "formats/model_pack.h"
#include "formats/zip/zip.h"
#include "native/codecs/codecs.h"
#include "scene/file/document_write.h"

static void check_text(const char *text)
{
    ASSERT(text && *text && utf8_is_valid(bytes_of(text)));
}

static void check_reference(int32_t index, uint32_t count)
{
    ASSERT(index >= MODEL_NONE && index < (int64_t)count);
}

static void check_fields(const FieldTable *table, const void *value)
{
    void *clamped = memory_copy(value, table->size);
    fields_clamp(table, clamped);
    ASSERT(fields_differing(table, value, clamped) == 0);
    memory_free(clamped);
}

static void check_geometry(const Geometry *g)
{
    ASSERT(g->index_count > 0 && g->index_count % g->topology == 0);
    for (uint32_t i = 0; i < g->index_count; i++)
        ASSERT(g->indices[i] < g->vertex_count);
    for (uint32_t i = 0; i < g->vertex_count; i++) {
        ASSERT(floats_are_finite(g->positions[i].raw, 3));
        ASSERT(!g->normals || fabsf(glms_vec3_norm(g->normals[i]) - 1) < 1e-3F);
        ASSERT(!g->tangents || (fabsf(glms_vec3_norm(glms_vec3(g->tangents[i])) - 1) < 1e-3F &&
                                fabsf(g->tangents[i].w) == 1));
        for (int k = 0; g->colors && k < 4; k++)
            ASSERT(g->colors[i].raw[k] >= 0 && g->colors[i].raw[k] <= 1);
        for (int set = 0; set < UV_SET_COUNT; set++)
            ASSERT(!g->uvs[set] || floats_are_finite(g->uvs[set][i].raw, 2));
    }
    Box bounds = geometry_find_bounds(g);
    ASSERT(glms_vec3_eqv(bounds.min, g->bounds.min) && glms_vec3_eqv(bounds.max, g->bounds.max));
}

static void check_node(const Model *model, uint32_t index)
{
    const ModelNode *node = &model->nodes[index];
    check_text(node->name);
    check_reference(node->parent, index);
    check_reference(node->mesh, model->mesh_count);
    check_reference(node->light, model->light_count);
    check_reference(node->lens, model->lens_count);
    ASSERT(floats_are_finite(node->pose.position.raw, 3) &&
           floats_are_finite(node->pose.scale.raw, 3));
    ASSERT(fabsf(glms_quat_norm(node->pose.rotation) - 1) < 1e-4F);
}

static void check_track(const Model *model, const ModelTrack *track)
{
    const Curve *curve = &track->curve;
    check_reference(track->node, model->node_count);
    check_reference(track->material, model->material_count);
    ASSERT(curve->key_count > 0 && floats_are_finite(curve->values, curve_number_count(curve)));
    for (uint32_t i = 1; i < curve->key_count; i++)
        ASSERT(curve->times[i] > curve->times[i - 1]);
}

void check_model(const Model *model)
{
    for (uint32_t i = 0; i < model->clip_count; i++)
        for (uint32_t k = 0; k < model->clips[i].track_count; k++)
            check_track(model, &model->clips[i].tracks[k]);
    for (uint32_t i = 0; i < model->node_count; i++)
        check_node(model, i);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        check_text(model->meshes[i].name);
        ASSERT(model->meshes[i].first_part + model->meshes[i].part_count <= model->part_count);
    }
    for (uint32_t i = 0; i < model->part_count; i++) {
        ASSERT((uint32_t)model->parts[i].geometry < model->geometry_count);
        check_reference(model->parts[i].material, model->material_count);
    }
    for (uint32_t i = 0; i < model->geometry_count; i++)
        check_geometry(&model->geometries[i]);
    for (uint32_t i = 0; i < model->material_count; i++) {
        check_text(model->materials[i].name);
        check_fields(&material_fields, &model->materials[i].values);
        for (int kind = 0; kind < MAP_COUNT; kind++)
            ASSERT(model->materials[i].values.maps[kind].image <= model->image_count);
    }
    for (uint32_t i = 0; i < model->image_count; i++)
        check_text(model->images[i].name);
    for (uint32_t i = 0; i < model->light_count; i++)
        check_fields(&light_fields, &model->lights[i]);
    for (uint32_t i = 0; i < model->lens_count; i++)
        check_fields(&lens_fields, &model->lenses[i]);
}

uint64_t model_triangle_count(const Model *model)
{
    uint64_t count = 0;
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        const ModelMesh *mesh = node->mesh == MODEL_NONE ? NULL : &model->meshes[node->mesh];
        for (uint32_t i = 0; mesh && i < mesh->part_count; i++)
            count += geometry_triangle_count(
                &model->geometries[model->parts[mesh->first_part + i].geometry]);
    }
    return count;
}

/* Large models and images are no different from small ones, and would only slow the search. */
static bool is_small(const Model *model)
{
    uint64_t size = model->node_count;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        size += (uint64_t)model->geometries[i].index_count * model->node_count;
    for (uint32_t i = 0; i < model->image_count; i++)
        size += (uint64_t)model->images[i].encoded.width * model->images[i].encoded.height;
    return size < 20000;
}

static bool has_every_joint(const Model *model)
{
    bool has = true;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        for (uint32_t j = 0; model->meshes[i].rig && j < model->meshes[i].rig->joint_count; j++)
            has &= model->meshes[i].rig->joints[j] != MODEL_NONE;
    return has;
}

static bool import_from_list(FileList *files, const char *name, ImportedModel *out)
{
    Error error;
    bool ok =
        import_model(name, &(ImportHost){file_list_source(files), &native_codecs}, out, &error);
    if (ok)
        check_model(&out->model);
    else
        check_text(error.message);
    return ok;
}

static void check_round_trip(const Model *model, const char *name)
{
    ExportedFiles exported;
    if (!export_model(model, name, &native_codecs, &exported, &(Error){0})) {
        ASSERT(!strstr(name, ".gl")); /* it may have no meshes, or lie too far away */
        return;
    }
    ImportedModel again;
    ASSERT(import_from_list(&exported.files, name, &again));
    uint64_t before = model_triangle_count(model), after = model_triangle_count(&again.model);
    ASSERT(after == before || (after < before && strstr(name, ".3mf"))); /* it has no flat ones */
    imported_model_free(&again);
    exported_files_free(&exported);
}

/* Rounding may flatten triangles, and simplifying is meant to take them. */
static void check_optimised(const Model *model, uint64_t choice)
{
    ExportOptions options = export_options_of(PRESET_WEB);
    options.compression = choice % 3;
    options.ratio = choice / 3 % 2 ? 1 : 0.5F;
    ExportedFiles exported;
    ImportedModel again;
    if (export_model_with(model, "out.glb", &options, &native_codecs, &exported, &(Error){0})) {
        ASSERT(import_from_list(&exported.files, "out.glb", &again));
        ASSERT(model_triangle_count(&again.model) <= model_triangle_count(model));
        imported_model_free(&again);
        exported_files_free(&exported);
    }
    if (export_model(model, "out.usdz", &native_codecs, &exported, &(Error){0}))
        exported_files_free(&exported);
}

static const uint8_t one_pixel_tga[21] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24};

/* `name` is the file to import. Side files that are not `mutated_name` have a fixed content. */
static bool exercise_model(const char *name, const char *mutated_name, Bytes bytes)
{
    FileList files = {0};
    file_list_add(&files, mutated_name, bytes);
    file_list_add(&files, "model/textures/rgba.png", (Bytes){one_pixel_tga, sizeof one_pixel_tga});
    if (strcmp(name, mutated_name) != 0)
        file_list_add(&files, name,
                      bytes_of("mtllib a.mtl\nv 0 0 0\nusemtl Old wood\np 1\nusemtl Glass\np 1"));

    ImportedModel imported;
    bool ok = import_from_list(&files, name, &imported);
    if (ok) {
        Buffer packed = {0};
        imported_model_pack(&imported, &packed);
        imported_model_free(&imported);
        ASSERT(imported_model_unpack(packed.data, packed.size, &imported, &(Error){0}));
        for (size_t i = 0; i < imported.warnings.count; i++)
            check_text(imported.warnings.items[i]);
        static const char *const exports[] = {"out.glb", "out.gltf", "out.obj",
                                              "out.stl", "out.ply",  "out.3mf"};
        if (is_small(&imported.model) && has_every_joint(&imported.model)) {
            check_round_trip(&imported.model, exports[bytes_hash(bytes) % COUNT_OF(exports)]);
            check_optimised(&imported.model, bytes_hash(bytes) >> 8);
        }
        imported_model_free(&imported);
    }
    file_list_free(&files);
    return ok;
}

bool exercise_obj(Bytes bytes)
{
    return exercise_model("model/a.obj", "model/a.obj", bytes);
}

bool exercise_mtl(Bytes bytes)
{
    return exercise_model("model/a.obj", "model/a.mtl", bytes);
}

bool exercise_gltf(Bytes bytes)
{
    return exercise_model("model/a.gltf", "model/a.gltf", bytes);
}

bool exercise_glb(Bytes bytes)
{
    return exercise_model("model/a.glb", "model/a.glb", bytes);
}

bool exercise_fbx(Bytes bytes)
{
    return exercise_model("model/a.fbx", "model/a.fbx", bytes);
}

bool exercise_stl(Bytes bytes)
{
    return exercise_model("model/a.stl", "model/a.stl", bytes);
}

bool exercise_ply(Bytes bytes)
{
    return exercise_model("model/a.ply", "model/a.ply", bytes);
}

Buffer threemf_package(Bytes model)
{
    FileList files = {0};
    file_list_add(&files, "3D/3dmodel.model", model);
    file_list_add(
        &files, "3D/Objects/other.model",
        bytes_of(
            "<model unit='meter'><resources><object id='6' name='Flag'><mesh><vertices><vertex "
            "x='0' y='0' z='0'/>"
            "<vertex x='1' y='0' z='0'/><vertex x='0' y='0' z='4'/></vertices><triangles>"
            "<triangle v1='0' v2='1' v3='2'/></triangles></mesh></object></resources></model>"));
    file_list_add(&files, "3D/Textures/old wood.png", (Bytes){one_pixel_tga, sizeof one_pixel_tga});
    Buffer archive = {0};
    ASSERT(zip_write(files.items, files.count, &native_codecs, &archive, &(Error){0}));
    file_list_free(&files);
    return archive;
}

bool exercise_3mf(Bytes bytes)
{
    Buffer archive = threemf_package(bytes);
    bool ok = exercise_model("model/a.3mf", "model/a.3mf", buffer_bytes(&archive));
    buffer_free(&archive);
    return ok;
}

bool exercise_zip(Bytes bytes)
{
    FileList files = {0};
    FileList again = {0};
    Buffer archive = {0};
    Error error;
    if (!zip_read(bytes, &native_codecs, &files, &error)) {
        check_text(error.message);
        return false;
    }
    ASSERT(zip_write(files.items, files.count, &native_codecs, &archive, &error));
    ASSERT(zip_read(buffer_bytes(&archive), &native_codecs, &again, &error));
    ASSERT(again.count == files.count);
    for (size_t i = 0; i < files.count; i++) {
        check_text(files.items[i].name);
        ASSERT(!strstr(files.items[i].name, "/../") && files.items[i].name[0] != '/');
        ASSERT(strcmp(files.items[i].name, again.items[i].name) == 0);
        ASSERT(bytes_equal(files.items[i].bytes, again.items[i].bytes));
    }
    buffer_free(&archive);
    file_list_free(&files);
    file_list_free(&again);
    return true;
}

/* Reading and writing must reach a text that reading and writing no longer changes. */
static bool exercise_text(Bytes bytes, bool (*rewrite)(Bytes, Buffer *, Error *))
{
    Buffer first = {0};
    Buffer second = {0};
    Error error;
    bool ok = rewrite(bytes, &first, &error);
    if (!ok)
        check_text(error.message);
    else if (!rewrite(buffer_bytes(&first), &second, &error))
        fatal("what was written cannot be read: %s", error.message);
    ASSERT(bytes_equal(buffer_bytes(&first), buffer_bytes(&second)));
    buffer_free(&first);
    buffer_free(&second);
    return ok;
}

static bool rewrite_json(Bytes bytes, Buffer *out, Error *error)
{
    Arena arena = {0};
    const Json *root = json_parse(bytes, &arena, error);
    if (root)
        json_write_value(&(JsonWriter){out}, root);
    arena_free(&arena);
    return root != NULL;
}

bool exercise_json(Bytes bytes)
{
    return exercise_text(bytes, rewrite_json);
}

static bool rewrite_scene(Bytes bytes, Buffer *out, Error *error)
{
    Scene scene;
    scene_init(&scene, 1);
    Document document = {0};
    bool ok = document_read(bytes, DOCUMENT_SCENE, &scene.pool, &document, error);
    if (ok) {
        ok = document_install(&scene, &document, error);
        buffer_free(&document.records);
    }
    if (ok) {
        Warnings warnings = {0};
        scene_update(&scene);
        document_repair(&scene, &warnings);
        scene_update(&scene);
        document_write(&scene, document.id, document.unknown_keys, out);
        warnings_free(&warnings);
    }
    scene_free(&scene);
    return ok;
}

bool exercise_scene(Bytes bytes)
{
    return exercise_text(bytes, rewrite_scene);
}

bool exercise_image(Bytes bytes)
{
    EncodedImage image;
    Error error;
    if (!image_read_header(bytes, &image, &error)) {
        check_text(error.message);
        return false;
    }
    ASSERT(image.width > 0 && image.height > 0);
    if (!image_check(image, &error))
        check_text(error.message);
    Pixels pixels = {0};
    if ((uint64_t)image.width * image.height < 20000 &&
        native_decode_image_here(image, &pixels, &error))
        ASSERT(pixels.width == image.width && pixels.height == image.height);
    memory_free(pixels.data);
    return true;
}
