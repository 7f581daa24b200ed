/* Commands that make materials and put them on objects. */
#include "edit/command/arguments.h"
#include "edit/command/field_path.h"
#include "edit/command/lookup.h"
#include "edit/command/protection.h"
#include "edit/edit.h"

enum { ALL_PARTS = -1 };

static Id create_material(Call *call, const char *name, Id original)
{
    Scene *scene = call->scene;
    Record record = {id_generate(&scene->ids)};
    record_add(&record, COMPONENT_NAME,
               &(Name){lookup_distinct_asset_name(scene, REFERS_TO_MATERIAL, name)});
    record_add(&record, COMPONENT_MATERIAL,
               world_get(&scene->world, world_find(&scene->world, original), COMPONENT_MATERIAL));
    record_set_home(&record, record.id);
    edit_write(call->history, &record);
    return record.id;
}

/* Sets `*chosen`, the object's own choice for one part, which is now drawn with `current`. */
typedef void PartChooser(Call *call, void *context, Id current, Id *chosen);

static void choose_parts(Call *call, Entity entity, int32_t only_part, PartChooser *choose,
                         void *context)
{
    Scene *scene = call->scene;
    MeshRenderer renderer = *mesh_renderer_get(&scene->world, entity);
    const Mesh *mesh = scene_mesh(scene, entity);
    IdList old = pool_ids(&scene->pool, renderer.materials);
    uint32_t part_count = mesh ? mesh->part_count : (uint32_t)MAX(old.count, 1);

    /* The choices for parts that a model has lost stay, in case those return. */
    size_t count = MAX(old.count, part_count ? mesh_part_slot(mesh, part_count - 1) + 1 : 0);
    Id *ids = NEW(Id, count);
    for (size_t slot = 0; slot < old.count; slot++)
        ids[slot] = old.items[slot];
    for (uint32_t part = 0; part < part_count; part++)
        if (only_part == ALL_PARTS || only_part == (int32_t)part)
            choose(call, context, scene_part_material(scene, entity, part),
                   &ids[mesh_part_slot(mesh, part)]);
    while (count && !ids[count - 1])
        count--;
    renderer.materials = pool_add_ids(&scene->pool, (IdList){ids, count});
    const FieldTable *table = component_types[COMPONENT_MESH].fields;
    edit_set(call->history, entity, COMPONENT_MESH,
             fields_differing(table, &renderer, mesh_renderer_get(&scene->world, entity)),
             &renderer);
    memory_free(ids);
}

/* A target with a mesh is meant alone. One without, like a model's root, means all below it. */
static bool choose_for_targets(Call *call, PartChooser *choose, void *context)
{
    const Scene *scene = call->scene;
    EntityArray targets;
    int32_t part = ALL_PARTS;
    if (!argument_targets(call, &targets) || !argument_integer(call, "part", 0, 1 << 24, &part))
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
                choose_parts(call, entity, part, choose, context);
            found_mesh = true;
        }
    }
    return found_mesh || error_set(call->error, "there is no %s there to take a material",
                                   part == ALL_PARTS ? "mesh" : "such part");
}

static void choose_given(Call *call, void *material, Id current, Id *chosen)
{
    (void)call;
    (void)current;
    *chosen = *(const Id *)material;
}

static bool run_create(Call *call)
{
    const char *name = "Material";
    bool assigns = json_get(call->arguments, "target") != NULL;
    if (!argument_text(call, "name", &name) || !argument_bool(call, "assign", &assigns))
        return false;
    Id id = create_material(call, name, 0);
    const Json *values = json_get(call->arguments, "values");
    FieldPath path;
    if (values && (!field_path_parse("material", &path, call->error) ||
                   !field_path_set(call->history, world_find(&call->scene->world, id), &path,
                                   values, call->error)))
        return error_prefix(call->error, "values");
    json_write_id(call->result, id);
    return !assigns || choose_for_targets(call, choose_given, &id);
}

static bool run_duplicate(Call *call)
{
    Id original = 0;
    if (!argument_asset(call, "material", REFERS_TO_MATERIAL, &original))
        return false;
    const char *name =
        original ? scene_name(call->scene, world_find(&call->scene->world, original)) : "Material";
    if (!argument_text(call, "name", &name))
        return false;
    json_write_id(call->result, create_material(call, name, original));
    return true;
}

static bool run_assign(Call *call)
{
    Id material = 0;
    return argument_asset(call, "material", REFERS_TO_MATERIAL, &material) &&
           choose_for_targets(call, choose_given, &material);
}

typedef struct {
    IdMap number_by_original; /* 1 + an index into `ids` */
    IdArray ids;
    Id only; /* the one material to copy, or 0 for all */
} Copies;

static void choose_copy(Call *call, void *context, Id current, Id *chosen)
{
    Copies *copies = context;
    if (copies->only && current != copies->only)
        return;
    if (!copies->ids.count || !id_map_get(&copies->number_by_original, current)) {
        const char *name = scene_name(call->scene, world_find(&call->scene->world, current));
        Id copy = create_material(call, *name ? name : "Material", current);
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
    {"material.create", COMMAND_EDIT, run_create, "name? values? target? assign? part?",
     "New Material",
     "Makes a material and gives its id. `values` is an object of its fields. With a `target`, "
     "or `assign` for the selection, also assigns it."},
    {"material.duplicate", COMMAND_EDIT, run_duplicate, "material name?", "Duplicate Material",
     "Copies a material and gives the copy's id."},
    {"material.assign", COMMAND_EDIT, run_assign, "material target? part?", "Assign Material",
     "Puts a material on every part of the targets' meshes, or on one `part`, counted from 0. Null "
     "restores the mesh's own. A target without a mesh stands for its descendants."},
    {"material.make_unique", COMMAND_EDIT, run_make_unique, "target? part? material?",
     "Make Material Unique",
     "Gives the targets their own copies of the materials they use, or of that one `material`, and "
     "gives those ids."},
};

const CommandGroup material_commands = COMMAND_GROUP("Materials", commands);
