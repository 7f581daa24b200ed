/* Commands that say what is there, or write it out. */
#include "base/warnings.h"
#include "edit/command/arguments.h"
#include "edit/command/command.h"
#include "scene/animation/timeline.h"
#include "scene/totals.h"
#include "scene/variants.h"
#include "workspace/workspace.h"

static void write_material(Call *call, Id id)
{
    Scene *scene = call->scene;
    Entity entity = world_find(&scene->world, id);
    if (!world_has(&scene->world, entity, COMPONENT_MATERIAL))
        return;
    const MaterialAsset *material =
        library_material(&scene->library, library_material_handle(&scene->library, id));
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "name"), scene_name(scene, entity));
    json_write_floats(json_key(call->result, "base_color"), material->values.base_color.raw, 4);
    json_write_bool(json_key(call->result, "textured"),
                    library_image(&scene->library, material->images[MAP_BASE_COLOR])->name != NULL);
    json_write_id(json_key(call->result, "id"), id);
    json_end_object(call->result);
}

static void write_variants(const Call *call, JsonWriter *writer)
{
    VariantList list = {call->arena};
    variants_list(call->scene, scene_stage_root(call->scene), SIZE_MAX, &list);
    json_begin_array(writer);
    for (size_t i = 0; i < list.names.count; i++)
        json_write_string(writer, list.names.items[i]);
    json_end_array(writer);
    variant_list_free(&list);
}

static void write_clips(const Scene *scene, JsonWriter *writer)
{
    ClipList clips = {0};
    timeline_list_clips(scene, &clips);
    json_begin_array(writer);
    for (size_t i = 0; i < clips.count; i++) {
        json_begin_object(writer);
        json_write_text(json_key(writer, "name"), pool_bytes(&scene->pool, clips.items[i]->name));
        json_write_float(json_key(writer, "duration"), clips.items[i]->duration);
        json_end_object(writer);
    }
    json_end_array(writer);
    array_free(&clips);
}

/* Frees the totals. */
static void write_info(Call *call, Totals totals)
{
    JsonWriter *writer = call->result;
    Box bounds = box_is_empty(totals.bounds) ? (Box){0} : totals.bounds;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "objects"), (int64_t)totals.object_count);
    json_write_integer(json_key(writer, "triangles"), (int64_t)totals.triangle_count);
    json_write_double(json_key(writer, "surface_area"), totals.surface_area);
    json_begin_object(json_key(writer, "bounds"));
    json_write_floats(json_key(writer, "min"), bounds.min.raw, 3);
    json_write_floats(json_key(writer, "max"), bounds.max.raw, 3);
    json_end_object(writer);
    json_begin_array(json_key(writer, "materials"));
    for (size_t i = 0; i < totals.materials.count; i++)
        write_material(call, totals.materials.items[i]);
    json_end_array(writer);
    json_write_integer(json_key(writer, "points"), (int64_t)totals.point_count);
    write_variants(call, json_key(writer, "variants"));
    write_clips(call->scene, json_key(writer, "clips"));
    warnings_write(json_key(writer, "warnings"),
                   &((const Workspace *)call->context)->tasks->warnings);
    json_end_object(writer);
    array_free(&totals.materials);
}

static bool run_info(Call *call)
{
    Entity root = scene_stage_root(call->scene);
    if (!argument_object(call, "target", &root))
        return false;
    write_info(call, totals_of_objects(call->scene, root));
    return true;
}

/* For a scene that is empty. Gives null if the model's totals can only be had by placing it. */
static bool run_info_unplaced(Call *call)
{
    Id id = 0;
    id_parse(bytes_of(argument_text(call, "model", "")), &id);
    const Asset *asset = catalog_find(&((const Workspace *)call->context)->catalog, id);
    const Model *model = asset && asset->is_loaded ? &asset->imported.model : NULL;
    if (model && model_is_still(model) && !model->variant_count)
        write_info(call,
                   totals_of_model(&call->scene->library, model, asset->installed.meshes.items));
    return true;
}

static const Command commands[] = {
    {"info", COMMAND_QUERY, run_info, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"target", ARG_OBJECT}),
     .help = "Gives the totals that `firefly info --json` prints, at the playhead's time. With a "
             "`target`, they are of that object and all below it."},
    {"info.unplaced", COMMAND_QUERY, run_info_unplaced,
     .arguments = ARGUMENTS({"model", ARG_TEXT, REQUIRED})},
};

const CommandGroup report_commands = COMMAND_GROUP("Totals and export", commands);
