/* Commands that make, place and edit prefabs. */
#include "edit/animation/keys.h"
#include "edit/command/arguments.h"
#include "edit/command/lookup.h"
#include "edit/commands/unpack_notice.h"
#include "edit/objects.h"
#include "edit/prefab/prefab.h"
#include "edit/reparent.h"
#include "scene/animation/timeline.h"
#include "scene/file/document_read.h"
#include "scene/selection.h"

/* Several objects are called after the first: "Seat Group". */
static const char *default_name(Call *call, const EntityArray *targets)
{
    const char *first = scene_name(call->scene, targets->items[0]);
    if (targets->count == 1)
        return first;
    const char *name = arena_format(call->arena, "%s Group", first);
    return *first && strlen(name) <= FIELD_MAX_TEXT_SIZE ? name : "Group";
}

static bool run_create(Call *call)
{
    Scene *scene = call->scene;
    EntityArray targets;
    const char *name = argument_text(call, "name", NULL);
    if (!argument_ordered_targets(call, &targets))
        return false;
    if (targets.count == 0)
        return error_set(call->error, "a prefab needs at least one object");

    const char *fallback = default_name(call, &targets);
    const char *distinct = pool_string(
        &scene->pool, lookup_distinct_asset_name(scene, REFERS_TO_PREFAB, name ? name : fallback));
    if (name && strcmp(name, distinct) != 0)
        return error_set(call->error, "a prefab or model is already called \"%s\"", name);

    const char *notice = unpack_notice(call, &targets);
    Entity root = targets.count == 1
                      ? targets.items[0]
                      : objects_group(call->history, &targets, distinct, call->error);
    scene_update(scene);
    if (root && clip_tracks_of(timeline_clip(scene), world_id(&scene->world, root)).count)
        call_warn(call,
                  "The keys of \"%s\" itself stay with this instance, as its place does. To have "
                  "every instance move, group it first.",
                  scene_name(scene, root));
    Id prefab = root ? prefab_create(call->history, root, distinct, call->error) : 0;
    if (!prefab)
        return false;
    if (notice)
        call_warn(call, "%s", notice);
    selection_replace(scene, &root, 1);
    json_write_id(call->result, prefab);
    return true;
}

static bool argument_prefab(Call *call, Id *prefab)
{
    *prefab = 0;
    return argument_asset(call, "prefab", REFERS_TO_PREFAB, prefab) &&
           (*prefab || error_set(call->error, "prefab: expected an id or a name"));
}

static bool run_place(Call *call)
{
    Scene *scene = call->scene;
    Id prefab;
    Entity parent = NO_ENTITY;
    const char *name = argument_text(call, "name", NULL);
    if (!argument_prefab(call, &prefab) || !argument_object(call, "parent", &parent))
        return false;

    Placement placement = placement_last(scene, parent);
    Entity root = prefab_place(call->history, prefab, name, &placement);
    if (!argument_pose(call, root))
        return false;
    history_relabel(call->history, "Place %s",
                    scene_name(scene, world_find(&scene->world, prefab)));
    selection_replace(scene, &root, 1);
    json_write_id(call->result, world_id(&scene->world, root));
    return true;
}

/* Where the old object undid its parent's stretch, so does the new one. */
static void take_place_of(History *history, Entity root, Id prefab, Entity old)
{
    const Scene *scene = history->scene;
    Transform transform = *transform_get(&scene->world, old);
    FieldMask fields = TRANSFORM_POSITION | TRANSFORM_ROTATION;
    const Transform *original = transform_get(&scene->world, world_find(&scene->world, prefab));
    if (original && objects_offsets_stretch(scene, old)) {
        Pose pose = objects_world_pose(scene, old);
        pose.scale = original->pose.scale;
        pose.shear = original->pose.shear;
        objects_pose_under(scene, scene_node(scene, old)->parent, pose_matrix(pose), transform.pose,
                           &pose);
        transform_set_pose(&transform, pose);
        fields |= TRANSFORM_SCALE | TRANSFORM_SHEAR;
    }
    edit_set(history, root, COMPONENT_TRANSFORM, fields, &transform);
}

static void take_motion_of(History *history, Entity root, Entity old)
{
    const Scene *scene = history->scene;
    IdArray keys = {0};
    keys_list(scene, old, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        Key key = *key_get(&scene->world, world_find(&scene->world, keys.items[i]));
        key.target = world_id(&scene->world, root);
        if (bytes_starts_with(pool_bytes(&scene->pool, key.field), "transform."))
            keys_put(history, key);
    }
    array_free(&keys);
}

/* An instance's own members are no loss, since its prefab still has them. */
static void warn_of_descendants(Call *call, const EntityArray *targets)
{
    const Scene *scene = call->scene;
    Entity first = NO_ENTITY;
    size_t count = 0;
    for (const Entity *root = targets->items; root < targets->items + targets->count; root++)
        for (Entity e = scene_next(scene, *root, *root); e; e = scene_next(scene, e, *root))
            if (!is_member(&scene->world, e) && !count++)
                first = e;
    if (count == 1)
        call_warn(call, "The child \"%.80s\" was replaced too. Undo brings it back.",
                  scene_name(scene, first));
    else if (count)
        call_warn(call, "\"%.80s\" and %zu more below were replaced too. Undo brings them back.",
                  scene_name(scene, first), count - 1);
}

static bool run_replace(Call *call)
{
    Scene *scene = call->scene;
    Id prefab;
    EntityArray targets;
    if (!argument_prefab(call, &prefab) || !argument_whole_targets(call, &targets) ||
        !objects_check_movable(scene, &targets, call->error))
        return false;

    warn_of_descendants(call, &targets);
    EntityArray roots = {0};
    for (size_t i = 0; i < targets.count; i++) {
        Entity old = targets.items[i];
        Placement placement =
            placement_after(call->history, scene_node(scene, old)->parent, old, 1);
        Entity root = prefab_place(call->history, prefab, NULL, &placement);
        take_place_of(call->history, root, prefab, old);
        take_motion_of(call->history, root, old);
        array_push(&roots, root);
    }
    bool ok = objects_delete(call->history, &targets, call->error);
    selection_replace(scene, roots.items, roots.count);
    result_ids(call, &roots);
    array_free(&roots);
    return ok;
}

static bool run_unpack(Call *call)
{
    EntityArray targets;
    bool completely = argument_bool(call, "completely", false);
    if (!argument_topmost_targets(call, &targets))
        return false;

    const World *world = &call->scene->world;
    for (size_t i = 0; i < targets.count; i++) {
        if (!is_inheriting(world, targets.items[i]))
            return error_set(call->error, "\"%s\" is not part of an instance of a prefab or model",
                             scene_name(call->scene, targets.items[i]));
        targets.items[i] = instances_owner(world, targets.items[i]);
    }
    keep_topmost(call->scene, &targets);
    for (size_t i = 0; i < targets.count; i++) {
        Entity root = targets.items[i];
        Entity stranded = document_next_stranded(call->scene, root, root);
        const char *name = arena_string(call->arena, bytes_of(scene_name(call->scene, stranded)));
        if (!(completely ? prefab_unpack_completely : prefab_unpack)(call->history, root,
                                                                     call->error))
            return false;
        if (stranded && !world_is_alive(world, stranded))
            call_warn(
                call,
                "\"%.80s\" hung from a deleted part, and has gone with it. Undo brings it back.",
                name);
    }
    return true;
}

static bool run_edit(Call *call)
{
    Scene *scene = call->scene;
    Id prefab = 0;
    Entity target = json_get(call->arguments, "target") ? NO_ENTITY : selection_active(scene);
    if (json_get(call->arguments, "prefab")) {
        if (!argument_prefab(call, &prefab))
            return false;
    } else if (target || argument_target(call, &target)) {
        while (target && !instance_get(&scene->world, target))
            target = scene_node(scene, target)->parent;
        prefab = target ? instance_get(&scene->world, target)->prefab : 0;
    } else {
        return false;
    }

    Entity root = world_find(&scene->world, prefab);
    if (!is_prefab_root(&scene->world, root))
        return error_set(call->error,
                         prefab ? "the prefab is missing" : "that is not part of an instance");
    if (world_has(&scene->world, root, COMPONENT_IMPORTED))
        return error_set(call->error,
                         "\"%s\" is an imported model, which is read-only; make a prefab of an "
                         "instance, and edit that",
                         scene_name(scene, root));
    scene_set_stage(scene, prefab);
    return true;
}

static bool run_close(Call *call)
{
    scene_set_stage(call->scene, SCENE_DOCUMENT);
    return true;
}

static const Command commands[] = {
    {"prefab.create", COMMAND_EDIT, run_create, COMMAND_PUBLIC, .label = "Make Prefab",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"name", ARG_NAME}),
     .help =
         "Makes a prefab of the target, which becomes its first instance, and gives the prefab's "
         "id. Several targets are grouped first. A prefab made of an instance is a variant."},
    {"prefab.place", COMMAND_EDIT, run_place, COMMAND_PUBLIC, .label = "Place",
     .arguments = ARGUMENTS({"prefab", ARG_PREFAB, REQUIRED}, {"name", ARG_NAME},
                            {"parent", ARG_OBJECT}, POSE_ARGUMENTS),
     .help = "Adds and selects an instance of a prefab or an imported model, and gives its id."},
    {"prefab.replace", COMMAND_EDIT, run_replace, COMMAND_PUBLIC, .label = "Replace with Prefab",
     .arguments = ARGUMENTS({"prefab", ARG_PREFAB, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Replaces each target, and all below it, with an instance at the same position and "
             "rotation."},
    {"prefab.unpack", COMMAND_EDIT, run_unpack, COMMAND_PUBLIC, .label = "Unpack",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"completely", ARG_BOOL}),
     .help = "Turns an instance into ordinary objects. Nested instances stay, unless `completely` "
             "is true."},
    {"prefab.edit", COMMAND_SELECT, run_edit, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"prefab", ARG_PREFAB}, {"target", ARG_OBJECTS}),
     .help = "Opens a prefab, or the target's, alone. Commands then work on it, and every instance "
             "follows."},
    {"prefab.close", COMMAND_SELECT, run_close, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Returns to the scene."},
};

const CommandGroup prefab_commands = COMMAND_GROUP("Prefabs", commands);
