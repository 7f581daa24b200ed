#include "edit/commands/field_enabled.h"

#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "edit/objects.h"
#include "scene/prefab/overrides.h"
#include "scene/selection.h"

static bool is_off(const World *world, Entity entity)
{
    const Enabled *enabled = world_get(world, entity, COMPONENT_ENABLED);
    return enabled && !enabled->is_on;
}

/* Counts the objects on the stage that are off and that "target" names. */
static size_t find_switched_off(const Call *call, Entity *found)
{
    const Scene *scene = call->scene;
    const char *name = json_string_or(json_get(call->arguments, "target"), NULL);
    Id id = argument_as_id(call, "target");
    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_ENABLED); name && query_next(&q);) {
        if (is_off(&scene->world, q.entity) &&
            home_of(&scene->world, q.entity) == scene_stage(scene) &&
            (world_id(&scene->world, q.entity) == id ||
             strcmp(scene_name(scene, q.entity), name) == 0)) {
            *found = q.entity;
            count++;
        }
    }
    return count;
}

bool enabled_find_targets(Call *call, EntityArray *targets)
{
    if (argument_targets(call, targets))
        return true;
    Entity found = NO_ENTITY;
    size_t count = find_switched_off(call, &found);
    if (count > 1)
        return error_set(call->error, "%zu objects of that name are switched off; use an id",
                         count);
    *targets = single_target(call, found);
    return count == 1;
}

/* A member that follows its prefab again has no difference left to list. */
static void switch_on(History *history, Entity entity)
{
    const World *world = &history->scene->world;
    if (is_off(world, entity) && is_inheriting(world, entity)) {
        Overrides overrides = edit_overrides_of(world, entity);
        overrides_clear(&overrides, COMPONENT_ENABLED);
        edit_set_overrides(history, entity, &overrides);
    }
    if (is_off(world, entity))
        edit_set(history, entity, COMPONENT_ENABLED, 1, &(Enabled){true});
}

/* They go as they do in a deletion, and switching on does not bring them back. */
static void warn_of_added_objects(Call *call, const EntityArray *targets)
{
    const Scene *scene = call->scene;
    for (const Entity *root = targets->items; root < targets->items + targets->count; root++) {
        Entity entity = *root;
        while (is_member(&scene->world, entity))
            entity = scene_next(scene, entity, *root);
        if (entity)
            call_warn(
                call,
                "\"%.80s\" was added below \"%.80s\", and is deleted with it. Undo brings it back.",
                scene_name(scene, entity), scene_name(scene, *root));
    }
}

static bool switch_off(Call *call, EntityArray *targets)
{
    const Scene *scene = call->scene;
    for (size_t i = 0; i < targets->count; i++)
        if (!is_member(&scene->world, targets->items[i]))
            return error_set(call->error,
                             "only a member of an instance can be switched off, and \"%s\" is "
                             "none; use `hide` or `delete`",
                             scene_name(scene, targets->items[i]));
    if (targets->count == 1 && is_off(&scene->world, targets->items[0]))
        return true;
    keep_topmost(scene, targets);
    warn_of_added_objects(call, targets);
    return objects_delete(call->history, targets, call->error);
}

bool enabled_set(Call *call, EntityArray *targets, bool is_on)
{
    history_relabel(call->history, is_on ? "Switch On" : "Switch Off");
    if (!is_on)
        return switch_off(call, targets);
    for (size_t i = 0; i < targets->count; i++)
        switch_on(call->history, targets->items[i]);
    return true;
}
