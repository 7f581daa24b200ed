/* Commands that make materials and put them on objects. */
#include "assets/material_presets.h"
#include "edit/command/arguments.h"
#include "edit/command/field_access.h"
#include "edit/command/lookup.h"
#include "edit/command/protection.h"
#include "edit/edit.h"
#include "edit/map_set.h"
#include "edit/materials.h"

/* A target with a mesh is meant alone. One without, like a model's root, means all below it. */
static bool choose_for_targets(Call *call, PartChooser *choose, void *context)
{
    const Scene *scene = call->scene;
    EntityArray targets;
    int32_t part = argument_integer(call, "part", ALL_PARTS);
    if (!argument_targets(call, &targets))
        return false;

    bool found_mesh = targets.count == 0;
    for (size_t i = 0; i < targets.count; i++) {
        Entity root = targets.items[i];
        bool is_alone = mesh_renderer_get(&scene->world, root) != NULL;
        for (Entity entity = root; entity;
             entity = is_alone ? NO_ENTITY : scene_next(scene, entity, root)) {
            const Mesh *mesh = scene_mesh(scene, entity);
            if (!mesh_renderer_get(&scene->world, entity) ||
                (mesh && part >= (int32_t)mesh->part_count))
                continue;
            if (!protection_spares(call, entity))
                materials_choose(call->history, entity, part, choose, context);
            found_mesh = true;
        }
    }
    return found_mesh || error_set(call->error, "there is no %s there to take a material",
                                   part == ALL_PARTS ? "mesh" : "such part");
}

/* Many models rely on being double-sided, and would show holes in a material that is not. */
static void choose_keeping_sides(History *history, void *material, Id current, Id *chosen)
{
    const World *world = &history->scene->world;
    Entity entity = world_find(world, *(const Id *)material);
    const Material *old = world_get(world, world_find(world, current), COMPONENT_MATERIAL);
    Material values = *(const Material *)world_get(world, entity, COMPONENT_MATERIAL);
    if (old && old->double_sided && !values.double_sided && !material_is_solid_glass(&values)) {
        values.double_sided = true;
        edit_set(history, entity, COMPONENT_MATERIAL, fields_all(&material_fields), &values);
    }
    *chosen = *(const Id *)material;
}

static bool run_create(Call *call)
{
    int32_t preset = argument_option(call, "preset", -1);
    const char *name =
        argument_text(call, "name", preset < 0 ? "Material" : material_preset_name(preset));
    bool assigns = argument_bool(call, "assign", json_get(call->arguments, "target") != NULL);
    Id id = materials_create(call->history, name, 0);
    if (preset >= 0) {
        Material start = material_preset(preset);
        edit_set(call->history, world_find(&call->scene->world, id), COMPONENT_MATERIAL,
                 fields_all(&material_fields), &start);
    }
    const Json *values = json_get(call->arguments, "values");
    FieldPath path;
    if (values && (!field_path_parse("material", &path, call->error) ||
                   !field_path_set(call->history, world_find(&call->scene->world, id), &path,
                                   values, call->error)))
        return error_prefix(call->error, "values");
    json_write_id(call->result, id);
    /* A script's plain material has exactly the defaults, as promised. */
    bool keeps_sides =
        (preset >= 0 || !json_get(call->arguments, "target")) && !json_get(values, "double_sided");
    return !assigns || choose_for_targets(
                           call, keeps_sides ? choose_keeping_sides : materials_choose_given, &id);
}

static bool run_from_maps(Call *call)
{
    Id id = map_set_create_material(call);
    if (!id)
        return false;
    json_write_id(call->result, id);
    return !argument_bool(call, "assign", json_get(call->arguments, "target") != NULL) ||
           choose_for_targets(call, choose_keeping_sides, &id);
}

static bool run_duplicate(Call *call)
{
    Id original = 0;
    if (!argument_asset(call, "material", REFERS_TO_MATERIAL, &original))
        return false;
    const char *name =
        original ? scene_name(call->scene, world_find(&call->scene->world, original)) : "Material";
    name = argument_text(call, "name", name);
    json_write_id(call->result, materials_create(call->history, name, original));
    return true;
}

static bool run_assign(Call *call)
{
    Id material = 0;
    return argument_asset(call, "material", REFERS_TO_MATERIAL, &material) &&
           choose_for_targets(call, materials_choose_given, &material);
}

typedef struct {
    IdMap number_by_original; /* 1 + an index into `ids` */
    IdArray ids;
    Id only; /* the one material to copy, or 0 for all */
} Copies;

static void choose_copy(History *history, void *context, Id current, Id *chosen)
{
    Copies *copies = context;
    if (copies->only && current != copies->only)
        return;
    if (!copies->ids.count || !id_map_get(&copies->number_by_original, current)) {
        const char *name = scene_name(history->scene, world_find(&history->scene->world, current));
        Id copy = materials_create(history, *name ? name : "Material", current);
        array_push(&copies->ids, copy);
        id_map_put(&copies->number_by_original, current, (uint32_t)copies->ids.count);
        id_map_put(&copies->number_by_original, copy, (uint32_t)copies->ids.count);
    }
    *chosen = copies->ids.items[id_map_get(&copies->number_by_original, current) - 1];
}

static bool run_make_unique(Call *call)
{
    Copies copies = {0};
    bool ok = argument_asset(call, "material", REFERS_TO_MATERIAL, &copies.only) &&
              choose_for_targets(call, choose_copy, &copies);
    if (ok && copies.only && !copies.ids.count)
        ok = error_set(call->error, "nothing there uses \"%s\"",
                       scene_name(call->scene, world_find(&call->scene->world, copies.only)));
    json_begin_array(call->result);
    for (size_t i = 0; i < copies.ids.count; i++)
        json_write_id(call->result, copies.ids.items[i]);
    json_end_array(call->result);
    id_map_free(&copies.number_by_original);
    array_free(&copies.ids);
    return ok;
}

static const Command commands[] = {
    {"material.create", COMMAND_EDIT, run_create, COMMAND_PUBLIC, .label = "New Material",
     .arguments = ARGUMENTS({"name", ARG_NAME}, {"values", ARG_VALUE, .field = "material"},
                            {"preset", ARG_OPTION, .options = material_preset_options},
                            {"target", ARG_OBJECTS}, {"assign", ARG_BOOL},
                            {"part", ARG_INTEGER, .min = 0, .max = 1 << 24}),
     .help = "Makes a material and gives its id. It starts from any `preset`, and `values` is an "
             "object of its fields. With a "
             "`target`, or `assign` for the selection, also assigns it."},
    {"material.from_maps", COMMAND_EDIT, run_from_maps, COMMAND_PUBLIC, .label = "New Material",
     .arguments =
         ARGUMENTS({"images", ARG_IMAGES, REQUIRED}, {"name", ARG_NAME}, {"target", ARG_OBJECTS},
                   {"assign", ARG_BOOL}, {"part", ARG_INTEGER, .min = 0, .max = 1 << 24}),
     .help = "As `material.create`, from pictures whose names say which map each is."},
    {"material.duplicate", COMMAND_EDIT, run_duplicate, COMMAND_PUBLIC,
     .label = "Duplicate Material",
     .arguments = ARGUMENTS({"material", ARG_MATERIAL, REQUIRED}, {"name", ARG_NAME}),
     .help = "Copies a material and gives the copy's id."},
    {"material.assign", COMMAND_EDIT, run_assign, COMMAND_PUBLIC, .label = "Assign Material",
     .arguments = ARGUMENTS({"material", ARG_MATERIAL, REQUIRED}, {"target", ARG_OBJECTS},
                            {"part", ARG_INTEGER, .min = 0, .max = 1 << 24}),
     .help =
         "Puts a material on every part of the targets' meshes, or on one `part`, counted from 0. "
         "Null restores the mesh's own. A target without a mesh stands for its descendants."},
    {"material.make_unique", COMMAND_EDIT, run_make_unique, COMMAND_PUBLIC,
     .label = "Make Material Unique",
     .arguments =
         ARGUMENTS({"target", ARG_OBJECTS}, {"part", ARG_INTEGER, .min = 0, .max = 1 << 24},
                   {"material", ARG_MATERIAL}),
     .help = "Gives the targets their own copies of the materials they use, or of that one "
             "`material`, and gives those ids."},
};

const CommandGroup material_commands = COMMAND_GROUP("Materials", commands);
