/* Commands that make, move and delete keys. */
#include "base/json/field_json.h"
#include "edit/animation/keying.h"
#include "edit/command/arguments.h"
#include "edit/commands/field_holders.h"
#include "scene/animation/morph_weights.h"
#include "scene/animation/timeline.h"

/* The field that one track is for: "transform.position" for "transform.position.y". */
static const char *whole_field(Call *call, const char *text, const FieldPath *path)
{
    size_t cut = path->leaf.type == path->whole.type ? 0 : strlen(".y");
    return arena_string(call->arena, (Bytes){(const uint8_t *)text, strlen(text) - cut});
}

static bool check_keyable(Call *call, const char *text, Track *track)
{
    if (!track_init(track, 0, text, call->error))
        return false;
    return track->kind != TRACK_WEIGHTS || track->morph_target ||
           error_set(call->error, "name one morph target, as in mesh.weights.Smile");
}

/* What the key does not give stays as it is at its time. */
static void take_from_track(const Track *track, float seconds, void *component)
{
    Vec3 degrees;
    if (track && track->kind == TRACK_ANGLES) {
        curve_sample(&track->curve, seconds, degrees.raw);
        transform_set_angles(component, degrees);
    } else if (track && track->kind == TRACK_NUMBERS) {
        curve_sample(&track->curve, seconds, (float *)component + track->offset / sizeof(float));
    }
}

/* `value` may be NULL, for what is shown. Returns 0 on failure. */
static Id key_holder(Call *call, Entity holder, const char *field, const FieldPath *path,
                     const Json *value, float seconds)
{
    Scene *scene = call->scene;
    Record scratch;
    void *component = component_as_shown(scene, holder, path->component, &scratch);
    const Field *leaf = path->member ? &morph_weight_field : &path->leaf;
    if (path->member)
        *(float *)component = field_path_weight(scene, holder, path->member);
    else if (value)
        take_from_track(keying_find_track(scene, holder, field), seconds, component);
    if (value && path->is_angles)
        ((Transform *)component)->typed_degrees = transform_angles(component);
    if (value && !field_read(leaf, value, &scene->pool, component, call->error))
        return error_prefix(call->error, "value");
    if (value && path->is_angles)
        transform_set_angles(component, ((Transform *)component)->typed_degrees);

    if (path->component == COMPONENT_ANIMATION) {
        if (holder == scene_stage_root(scene))
            return error_set(call->error, "a prefab's root cannot change its own clip; key the "
                                          "clip of an instance of it instead");
        if (!field_path_check_clip(scene, holder, ((Animation *)component)->clip, call->error))
            return 0;
    }
    return keying_key(call->history, holder, field, component, seconds,
                      (Easing)argument_option(call, "easing", EASING_UNCHANGED));
}

static float argument_time(Call *call)
{
    return json_get(call->arguments, "time") ? argument_number(call, "time", 0)
                                             : keying_time(call->scene);
}

static bool key_field(Call *call, const char *text, const Json *value, bool toggles)
{
    Scene *scene = call->scene;
    FieldPath path;
    EntityArray holders;
    if (!check_keyable(call, text, &(Track){0}) || !argument_field(call, text, &path, &holders))
        return false;
    const char *field = whole_field(call, text, &path);
    float seconds = argument_time(call);
    for (size_t i = 0; toggles && i < holders.count; i++) {
        const Track *track = keying_find_track(scene, holders.items[i], field);
        Key place = keys_place(scene, holders.items[i], track ? track->field : field, seconds);
        toggles = keys_find(scene, &place);
    }
    for (size_t i = 0; i < holders.count; i++) {
        if (toggles) {
            keys_delete_between(call->history, keying_find_track(scene, holders.items[i], field),
                                seconds, seconds);
            continue;
        }
        Id key = key_holder(call, holders.items[i], field, &path, value, seconds);
        if (!key)
            return false;
        json_write_id(call->result, key);
    }
    history_relabel(call->history, "%s %s", toggles ? "Unkey" : "Key",
                    path.leaf.label ? path.leaf.label : "Rotation");
    return true;
}

static bool run_key(Call *call)
{
    static const char *const pose[] = {"transform.position", "transform.angles", "transform.scale"};
    const char *field = argument_text(call, "field", NULL);
    const Json *value = json_get(call->arguments, "value");
    if (value && !field)
        return error_set(call->error, "a value needs a \"field\"");
    json_begin_array(call->result);
    bool ok = !field || key_field(call, field, value, argument_bool(call, "toggle", false));
    for (size_t i = 0; ok && !field && i < COUNT_OF(pose); i++)
        ok = key_field(call, pose[i], NULL, false);
    if (!field)
        history_relabel(call->history, "Key");
    json_end_array(call->result);
    return ok;
}

/* Those that "keys" lists, each once. The array is in the call's arena. */
static bool argument_keys(Call *call, NamedKey **keys, size_t *count)
{
    const World *world = &call->scene->world;
    const Json *list = json_get(call->arguments, "keys");
    if (!json_is(list, JSON_ARRAY))
        return error_set(call->error, "keys: expected a list of ids, as `keys` gives them");
    *keys = ARENA_NEW(call->arena, NamedKey, list->count);
    for (*count = 0; *count < list->count; ++*count) {
        Id id;
        if (!id_read(json_at(list, *count), &id, call->error))
            return error_prefix(call->error, "keys");
        Entity entity = world_find(world, id);
        if (!key_get(world, entity) || home_of(world, entity) != scene_stage(call->scene))
            return error_set(call->error, "no key has the id %s", id_format(id).text);
        (*keys)[*count] = (NamedKey){id, *key_get(world, entity)};
    }
    history_relabel(call->history, "%s%s", call->command->label, *count == 1 ? "" : "s");
    return true;
}

static bool run_move(Call *call)
{
    NamedKey *keys;
    size_t count;
    if (!argument_keys(call, &keys, &count))
        return false;
    float first = MAX_SECONDS;
    for (size_t i = 0; i < count; i++)
        first = fminf(first, keys[i].key.seconds);
    bool copies = argument_bool(call, "copy", false);
    double to = argument_number(call, "to", first) + argument_number(call, "by", 0);
    double stretch = argument_number(call, "stretch", 1);
    if (copies)
        history_relabel(call->history, "Copy Key%s", count == 1 ? "" : "s");
    for (size_t i = 0; i < count && !copies; i++)
        edit_destroy(call->history, keys[i].id);

    json_begin_array(call->result);
    for (size_t i = 0; i < count; i++) {
        /* A key that lands on a frame but for rounding lands on it exactly. */
        double seconds = to + stretch * (keys[i].key.seconds - first);
        float frame = timeline_snap(call->scene, seconds);
        if (seconds < -KEY_TIME_SLACK || seconds > MAX_SECONDS)
            return error_set(call->error, "a key's time must be from 0 to %d s", MAX_SECONDS);
        keys[i].key.seconds = fabs(frame - seconds) <= KEY_TIME_SLACK ? frame : (float)seconds;
        json_write_id(call->result, keys_put(call->history, keys[i].key));
    }
    json_end_array(call->result);
    return true;
}

static bool run_ease(Call *call)
{
    NamedKey *keys;
    size_t count;
    if (!argument_keys(call, &keys, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        keys[i].key.easing = (Easing)argument_option(call, "easing", 0);
        edit_set(call->history, world_find(&call->scene->world, keys[i].id), COMPONENT_KEY,
                 fields_all(&key_fields), &keys[i].key);
    }
    return true;
}

static bool run_delete(Call *call)
{
    NamedKey *keys;
    size_t count;
    if (!argument_keys(call, &keys, &count))
        return false;
    for (size_t i = 0; i < count; i++)
        edit_destroy(call->history, keys[i].id);
    return true;
}

static void keep_as_shown(Call *call, Entity entity, const Track *track)
{
    bool is_weights = track->kind == TRACK_WEIGHTS;
    const Posed *posed =
        mixer_find(&call->scene->mixer, entity, is_weights ? POSED_WEIGHTS : track->component);
    if (posed && is_weights)
        edit_set(
            call->history, entity, COMPONENT_MESH, MESH_WEIGHTS,
            &(MeshRenderer){.weights = morph_weights_store(call->scene, entity, posed->value)});
    else if (posed)
        edit_set(call->history, entity, track->component, track->rows, posed->value);
}

static bool run_clear(Call *call)
{
    EntityArray targets;
    if (!argument_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        TrackSpan tracks = clip_tracks_of(timeline_clip(call->scene),
                                          world_id(&call->scene->world, targets.items[i]));
        for (const Track *track = tracks.items; tracks.count && track < tracks.items + tracks.count;
             track++) {
            keep_as_shown(call, targets.items[i], track);
            keys_delete_between(call->history, track, 0, MAX_SECONDS);
        }
    }
    return true;
}

static bool run_list(Call *call)
{
    const Scene *scene = call->scene;
    const Clip *clip = timeline_clip(scene);
    json_begin_array(call->result);
    for (uint32_t t = 0; clip && t < clip->track_count; t++) {
        for (uint32_t k = 0; k < clip->tracks[t].key_count; k++) {
            Id id = clip->tracks[t].keys[k];
            json_begin_object(call->result);
            json_write_id(json_key(call->result, "id"), id);
            for (const Field *f = key_fields.fields; f < key_fields.fields + key_fields.field_count;
                 f++)
                field_write(f, key_get(&scene->world, world_find(&scene->world, id)), &scene->pool,
                            json_key(call->result, f->key));
            json_end_object(call->result);
        }
    }
    json_end_array(call->result);
    return true;
}

#define KEYS_ARGUMENT                                                                              \
    {                                                                                              \
        "keys", ARG_JSON, REQUIRED                                                                 \
    }

static const Command commands[] = {
    {"key", COMMAND_EDIT, run_key, COMMAND_PUBLIC, .label = "Key",
     .arguments =
         ARGUMENTS({"field", ARG_TEXT}, {"target", ARG_OBJECTS},
                   {"time", ARG_NUMBER, .max = MAX_SECONDS}, {"value", ARG_VALUE},
                   {"easing", ARG_OPTION, .options = easing_options}, {"toggle", ARG_BOOL}),
     .help = "Sets a key in the current clip, and gives a list of the keys' ids. Without a `field` "
             "it keys position, rotation and scale. `time` is else the playhead's, and `value` "
             "what is shown. `easing` leads on to the next key: linear, step, ease_in, ease_out, "
             "ease or smooth. With `toggle`, a key that is there already is deleted."},
    {"keys", COMMAND_QUERY, run_list, COMMAND_PUBLIC,
     .help = "Gives the current clip's keys, each with its `id`, `target`, `field`, `time`, "
             "`value` and `easing`."},
    {"key.move", COMMAND_EDIT, run_move, COMMAND_PUBLIC, .label = "Move Key",
     .arguments =
         ARGUMENTS(KEYS_ARGUMENT, {"by", ARG_NUMBER, .min = -MAX_SECONDS, .max = MAX_SECONDS},
                   {"to", ARG_NUMBER, .max = MAX_SECONDS},
                   {"stretch", ARG_NUMBER, .min = 0.001F, .max = 1000}, {"copy", ARG_BOOL}),
     .help = "Moves or copies keys `by` some seconds, or so that the first comes `to` a time. "
             "`stretch` multiplies the time between them. They replace any that they land on. "
             "Gives their new ids."},
    {"key.ease", COMMAND_EDIT, run_ease, COMMAND_PUBLIC, .label = "Ease Key",
     .arguments =
         ARGUMENTS(KEYS_ARGUMENT, {"easing", ARG_OPTION, REQUIRED, .options = easing_options}),
     .help = "Sets the easing of keys."},
    {"key.delete", COMMAND_EDIT, run_delete, COMMAND_PUBLIC, .label = "Delete Key",
     .arguments = ARGUMENTS(KEYS_ARGUMENT), .help = "Deletes keys."},
    {"key.clear", COMMAND_EDIT, run_clear, COMMAND_PUBLIC, .label = "Clear Keys",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Deletes all the keys that objects have in the current clip. They stay as they are "
             "shown."},
};

const CommandGroup key_commands = COMMAND_GROUP("Animation", commands);
