#include "edit/commands/field_holders.h"

#include "edit/command/arguments.h"
#include "edit/commands/field_enabled.h"

/* A material's field takes a material as target, or an object that stands for its first one. */
static bool find_material(Call *call, Entity *material)
{
    const Scene *scene = call->scene;
    Id id = 0;
    if (argument_asset(call, "target", REFERS_TO_MATERIAL, &id) && id) {
        *material = world_find(&scene->world, id);
        return true;
    }
    Error no_material = *call->error;
    Entity object;
    if (!argument_target(call, &object)) {
        if (json_is(json_get(call->arguments, "target"), JSON_STRING))
            *call->error = no_material;
        return false;
    }
    id = mesh_renderer_get(&scene->world, object) ? scene_part_material(scene, object, 0) : 0;
    *material = world_find(&scene->world, id);
    return world_has(&scene->world, *material, COMPONENT_MATERIAL) ||
           error_set(call->error, "\"%s\" has no material of its own; see material.create",
                     scene_name(scene, object));
}

bool argument_field(Call *call, const char *text, FieldPath *path, EntityArray *holders)
{
    if (!field_path_parse(text, path, call->error))
        return false;
    Component component = path->component;
    const World *world = &call->scene->world;
    Id id = argument_as_id(call, "target");
    Entity entity = world_find(world, id);
    if (component == COMPONENT_ENABLED)
        return enabled_find_targets(call, holders);
    if (SETTINGS_COMPONENTS & COMPONENT_BIT(component)) {
        *holders = single_target(call, scene_settings(call->scene));
    } else if (component == COMPONENT_NAME && world_has(world, entity, COMPONENT_MATERIAL)) {
        *holders = single_target(call, entity);
    } else if (component == COMPONENT_MATERIAL) {
        if (!find_material(call, &entity))
            return false;
        *holders = single_target(call, entity);
    } else if (!argument_targets(call, holders)) {
        return false;
    }
    for (size_t i = 0; i < holders->count; i++)
        if (!field_path_check(call->scene, holders->items[i], path, call->error))
            return false;
    return true;
}
