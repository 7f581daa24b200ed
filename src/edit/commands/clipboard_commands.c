/* Copying objects as text, and pasting them into any scene. The text is a scene file's lines:
 * first the user's own materials that the objects wear, then the objects, parents first, and then
 * their keys. */
#include "base/json/envelope.h"
#include "edit/animation/keys.h"
#include "edit/command/arguments.h"
#include "edit/command/labels.h"
#include "edit/objects.h"
#include "edit/subtree.h"
#include "scene/file/record_json.h"
#include "scene/prefab/overrides.h"
#include "scene/selection.h"

static void write_line(const Scene *scene, const Record *record, JsonWriter *writer)
{
    json_new_line(writer);
    record_to_json(record, &scene->pool, writer);
}

/* A material may not have been saved yet, or the paste may go to another workspace. */
static void write_materials(const Scene *scene, Entity root, IdMap *written, JsonWriter *writer)
{
    const World *world = &scene->world;
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        const MeshRenderer *mesh = mesh_renderer_get(world, e);
        IdList ids = mesh ? pool_ids(&scene->pool, mesh->materials) : (IdList){0};
        for (size_t i = 0; i < ids.count; i++) {
            Entity material = world_find(world, ids.items[i]);
            if (!world_has(world, material, COMPONENT_MATERIAL) ||
                world_has(world, material, COMPONENT_IMPORTED) || id_map_get(written, material))
                continue;
            id_map_put(written, material, 1);
            Record record;
            record_read(world, ids.items[i], &record);
            write_line(scene, &record, writer);
        }
    }
}

/* The parent stays behind, so a root takes its pose in the world along. */
static void detach_root(const Scene *scene, Entity root, Record *record)
{
    record->values.parent = (Parent){0};
    if (!scene_node(scene, root)->parent)
        return;
    Transform transform = *transform_get(&scene->world, root);
    FieldMask changed = transform_set_pose(&transform, objects_world_pose(scene, root));
    if (record_has(record, COMPONENT_TRANSFORM)) {
        record->values.inherited.transform = transform;
        return;
    }
    Overrides overrides =
        record_has(record, COMPONENT_OVERRIDES) ? record->values.overrides : (Overrides){0};
    overrides_set(&overrides, COMPONENT_TRANSFORM,
                  changed | overrides_own_fields(COMPONENT_TRANSFORM), &transform);
    record_set_overrides(record, &overrides);
}

static void write_clipboard(Call *call, const EntityArray *roots)
{
    Scene *scene = call->scene;
    Buffer text = {0};
    JsonWriter writer = {&text};
    envelope_begin(&writer, "clipboard");
    json_begin_array(json_key(&writer, "objects"));

    IdMap materials = {0};
    IdMap root_by_id = {0};
    for (size_t i = 0; i < roots->count; i++) {
        write_materials(scene, roots->items[i], &materials, &writer);
        id_map_put(&root_by_id, world_id(&scene->world, roots->items[i]), roots->items[i]);
    }
    RecordList records = {0};
    subtrees_copy_with_keys(scene, roots, &records);
    Record record;
    for (Bytes rest = buffer_bytes(&records); record_list_next(&rest, &record);) {
        if (id_map_get(&root_by_id, record.id))
            detach_root(scene, id_map_get(&root_by_id, record.id), &record);
        Entity keyed = record_has(&record, COMPONENT_KEY)
                           ? id_map_get(&root_by_id, record.values.key.target)
                           : NO_ENTITY;
        if (keyed && scene_node(scene, keyed)->parent)
            key_carry(scene, &record.values.key, transform_get(&scene->world, keyed)->pose,
                      objects_world_pose(scene, keyed));
        write_line(scene, &record, &writer);
    }
    envelope_end(&writer);
    json_write_text(call->result, buffer_bytes(&text));

    buffer_free(&records);
    id_map_free(&root_by_id);
    id_map_free(&materials);
    buffer_free(&text);
}

static bool run_copy(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    write_clipboard(call, &targets);
    return true;
}

static bool run_cut(Call *call)
{
    EntityArray targets;
    if (!argument_deletable_targets(call, &targets))
        return false;
    write_clipboard(call, &targets);
    return objects_delete(call->history, &targets, call->error);
}

enum { SEEN_OBJECT = 1, SEEN_INSTANCE };

/* The text may come from anywhere. A line can hang only from an earlier one, so no text can make a
 * cycle, or reach an object that is already in the scene. */
static bool read_line(Call *call, const Json *line, IdMap *seen, RecordList *objects)
{
    Record record;
    if (!record_from_json(line, SCENE_DOCUMENT, &call->scene->pool, &record, call->error))
        return false;
    if (record.id == SETTINGS_ID || record.id == PLACEHOLDER_MATERIAL_ID)
        return error_set(call->error, "it is neither an object nor a material");
    if (record_has(&record, COMPONENT_MATERIAL)) {
        record_set_home(&record, record.id);
        if (!world_find(&call->scene->world, record.id))
            call_warn(call,
                      "The material \"%.80s\" was not in this workspace, and is added as it was "
                      "when copied.",
                      scene_name(call->scene, edit_write(call->history, &record)));
        return true;
    }

    if (record_has(&record, COMPONENT_KEY) && !id_map_get(seen, record.values.key.target))
        return error_set(call->error, "a key comes without its object");
    if (id_map_get(seen, record.id))
        return error_set(call->error, "the id %s is used twice", id_format(record.id).text);
    if (record_has(&record, COMPONENT_MEMBER)) {
        if (id_map_get(seen, record.values.member.owner) != SEEN_INSTANCE)
            return error_set(call->error, "a member comes without its instance");
    } else if (record_has(&record, COMPONENT_PARENT) &&
               !id_map_get(seen, record.values.parent.id)) {
        record.values.parent.id = 0;
    }
    if (!record_has(&record, COMPONENT_KEY))
        id_map_put(seen, record.id,
                   record_has(&record, COMPONENT_INSTANCE) ? SEEN_INSTANCE : SEEN_OBJECT);
    record_list_push(objects, &record);
    return true;
}

static bool read_clipboard(Call *call, RecordList *objects)
{
    const char *pasted = json_string_or(json_get(call->arguments, "text"), "");
    if (!strstr(pasted, "firefly.clipboard"))
        return error_set(call->error, "the text holds no copied objects; copy some first");
    Bytes text = bytes_of(pasted);
    const Json *root = envelope_read(text, "clipboard", call->arena, call->error);
    if (!root)
        return error_prefix(call->error, "the text holds no copied objects");
    const Json *lines = json_get(root, "objects");
    IdMap seen = {0};
    bool ok = objects_check_room(call->scene, json_length(lines), call->error);
    for (size_t i = 0; ok && i < json_length(lines); i++)
        ok = read_line(call, json_at(lines, i), &seen, objects) ||
             error_prefix(call->error, "line %zu", json_line(text, json_at(lines, i)));
    id_map_free(&seen);
    return ok && (objects->size || error_set(call->error, "the text holds no copied objects"));
}

static void keep_world_pose(History *history, Entity root)
{
    const Scene *scene = history->scene;
    Entity parent = scene_node(scene, root)->parent;
    Pose pose = transform_get(&scene->world, root)->pose;
    if (parent && objects_pose_under(scene, parent, pose_matrix(pose), pose, &pose))
        objects_set_pose(history, root, pose);
}

static bool run_paste(Call *call)
{
    Entity parent = NO_ENTITY;
    RecordList objects = {0};
    EntityArray roots = {0};
    bool ok = argument_object(call, "parent", &parent) &&
              objects_check_not_flat(call->scene, parent ? parent : scene_stage_root(call->scene),
                                     call->error) &&
              read_clipboard(call, &objects);
    if (ok) {
        Placement placement = placement_last(call->scene, parent);
        subtrees_paste(call->history, &objects, &placement, &roots);
        scene_update(call->scene);
        json_begin_array(call->result);
        for (size_t i = 0; i < roots.count; i++) {
            keep_world_pose(call->history, roots.items[i]);
            json_write_id(call->result, world_id(&call->scene->world, roots.items[i]));
        }
        json_end_array(call->result);
        selection_replace(call->scene, roots.items, roots.count);
        call->subject = label_of_objects(call->scene, &roots, call->arena);
    }
    array_free(&roots);
    buffer_free(&objects);
    return ok;
}

static const Command commands[] = {
    {"copy", COMMAND_QUERY, run_copy, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Gives objects, with their descendants and materials, as text for `paste`."},
    {"cut", COMMAND_EDIT, run_cut, COMMAND_PUBLIC, .label = "Cut",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}), .help = "The same, and deletes them."},
    {"paste", COMMAND_EDIT, run_paste, COMMAND_PUBLIC, .label = "Paste",
     .arguments = ARGUMENTS({"text", ARG_JSON, REQUIRED}, {"parent", ARG_OBJECT}),
     .help = "Adds and selects copied objects, where they stood in the world, and gives a list of "
             "their ids."},
};

const CommandGroup clipboard_commands = COMMAND_GROUP("Clipboard", commands);
