/* Commands for the model that an object is an instance of: what it weighs, and how it is read. */
#include "base/json/field_json.h"
#include "edit/command/arguments.h"
#include "scene/measure.h"
#include "scene/totals.h"
#include "workspace/loading.h"
#include "workspace/sidecar/sidecar.h"

/* Through any prefabs that it is nested in, or is a variant of. */
static Asset *argument_model(Call *call)
{
    const World *world = &call->scene->world;
    const Catalog *catalog = &((Workspace *)call->context)->catalog;
    Id prefab = 0;
    Entity entity = NO_ENTITY;
    if (!argument_asset(call, "model", REFERS_TO_PREFAB, &prefab) ||
        (!prefab && !argument_target(call, &entity)))
        return NULL;
    Entity source = prefab ? world_find(world, prefab) : entity;
    for (int level = 0; level <= PREFAB_MAX_NESTING && instances_source(world, source); level++)
        source = instances_source(world, source);
    const Mesh *mesh = scene_mesh(call->scene, source);
    Asset *asset =
        catalog_find_provider(catalog, mesh && mesh->model ? mesh->model : home_of(world, source));
    if (asset && asset->kind == ASSET_MODEL && asset->is_loaded && asset->file.name) {
        catalog_want_whole(call->scene, asset);
        return asset;
    }
    error_write(call->error, "\"%.80s\" is not an imported model",
                scene_name(call->scene, entity ? entity : source));
    return NULL;
}

/* A texture takes four bytes for each pixel, and a third more for its mip levels. */
static void write_textures(const Model *model, JsonWriter *out)
{
    double total = 0;
    json_begin_array(json_key(out, "textures"));
    for (uint32_t i = 0; i < model->image_count; i++) {
        const EncodedImage *image = &model->images[i].encoded;
        total += ceil(4.0 * image->width * image->height * 4 / 3);
        json_begin_object(out);
        json_write_string(json_key(out, "name"), model->images[i].name);
        json_write_integer(json_key(out, "width"), image->width);
        json_write_integer(json_key(out, "height"), image->height);
        json_write_integer(json_key(out, "bytes"), (int64_t)image->bytes.size);
        json_end_object(out);
    }
    json_end_array(out);
    json_write_double(json_key(out, "texture_memory"), total);
}

static bool run_details(Call *call)
{
    const Asset *asset = argument_model(call);
    if (!asset)
        return false;
    const Model *model = &asset->imported.model;
    JsonWriter *out = call->result;
    int64_t vertices = 0, memory = 0;
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        vertices += model->geometries[i].vertex_count;
        memory += (int64_t)geometry_size(model->geometries[i]);
    }
    Totals totals = totals_of_objects(call->scene, world_find(&call->scene->world, asset->id));
    ImportSettings settings = sidecar_import_settings(asset);
    json_begin_object(out);
    json_write_id(json_key(out, "id"), asset->id);
    json_write_string(json_key(out, "file"), asset->source);
    json_write_integer(json_key(out, "bytes"), (int64_t)asset->imported.main_size);
    json_write_floats(json_key(out, "size"),
                      (box_is_empty(totals.bounds) ? VEC3(0, 0, 0) : box_size(totals.bounds)).raw,
                      3);
    json_write_integer(json_key(out, "triangles"), (int64_t)totals.triangle_count);
    json_write_integer(json_key(out, "vertices"), vertices);
    json_write_integer(json_key(out, "mesh_memory"), memory);
    write_textures(model, out);
    fields_write(&import_settings_fields, fields_all(&import_settings_fields), &settings, NULL,
                 NULL, json_key(out, "settings"));
    json_end_object(out);
    array_free(&totals.materials);
    return true;
}

typedef struct {
    Id model;
    ImportSettings settings;
    FieldMask given;
    const char *name;
    Bytes text;
} Resetting;

static void note_written(Asker asker, Answer *answer)
{
    const Resetting *resetting = asker.task->state;
    Catalog *catalog = task_catalog(asker.task);
    Asset *asset = catalog_find(catalog, resetting->model);
    if (answer->outcome != OUTCOME_OK) {
        task_fail(asker.task, "%s", answer->message);
    } else if (asset) {
        known_file_set(&asset->file, resetting->name, answer->stamp, resetting->text);
        sidecar_take_in(catalog, asset);
    }
}

static void write_sidecar(Task *task)
{
    Resetting *resetting = task->state;
    const Asset *asset = catalog_find(task_catalog(task), resetting->model);
    if (!asset || !asset->file.name) {
        task_fail(task, "the model is no longer in the workspace");
        return;
    }
    ImportSettings settings = sidecar_import_settings(asset);
    fields_copy(&import_settings_fields, resetting->given, &settings, &resetting->settings);
    Buffer text = {0};
    sidecar_write_import_settings(asset, &settings, &text);
    resetting->name = arena_string(&task->arena, bytes_of(asset->file.name));
    resetting->text = (Bytes){arena_copy(&task->arena, text.data, text.size), text.size};
    buffer_free(&text);
    task_ask(task,
             (Request){REQUEST_WRITE, resetting->name, .expected = asset->file.stamp,
                       .bytes = resetting->text},
             note_written, NULL);
}

static bool run_settings(Call *call)
{
    static TaskPhase *const phases[] = {write_sidecar, loading_load, NULL};
    static const TaskType type = {"Loading", phases};
    const Asset *asset = argument_model(call);
    ImportSettings settings = {0};
    FieldsRead read = {0};
    if (!asset ||
        !fields_read(&import_settings_fields, call->arguments, NULL, &settings, &read, call->error))
        return false;
    *(Resetting *)task_start(((Workspace *)call->context)->tasks, &type, sizeof(Resetting))->state =
        (Resetting){asset->id, settings, read.given};
    return true;
}

#define MODEL_ARGUMENTS ARGUMENTS({"target", ARG_OBJECTS}, {"model", ARG_PREFAB})

static const Command commands[] = {
    {"model.details", COMMAND_QUERY, run_details, COMMAND_PUBLIC, .arguments = MODEL_ARGUMENTS,
     .help = "Gives a model's `size`, `triangles`, `vertices`, `textures`, memory in bytes, and "
             "import `settings`."},
    {"model.settings", COMMAND_ACTION, run_settings, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = MODEL_ARGUMENTS, .fields = &import_settings_fields,
     .help = "Sets how a model is read, for every scene and through re-imports. Its sidecar "
             "changes at once."},
};

const CommandGroup model_commands = COMMAND_GROUP("Repair", commands);
