/* Commands for the playhead, and for whole clips. */
#include "base/json/field_json.h"
#include "edit/animation/keys.h"
#include "edit/command/arguments.h"
#include "scene/animation/timeline.h"

/* The time of the nearest key on one side, or the same time if there is none. */
static float neighbouring_key(const Scene *scene, float seconds, float side)
{
    const Clip *clip = timeline_clip(scene);
    const World *world = &scene->world;
    float nearest = seconds, least = INFINITY;
    for (uint32_t t = 0; clip && t < clip->track_count; t++) {
        for (uint32_t k = 0; k < clip->tracks[t].key_count; k++) {
            float time = key_get(world, world_find(world, clip->tracks[t].keys[k]))->seconds;
            float distance = (time - seconds) * side;
            if (distance > KEY_TIME_SLACK && distance < least) {
                least = distance;
                nearest = time;
            }
        }
    }
    return nearest;
}

static const char *const landmarks[] = {"start", "end", "previous_key", "next_key", NULL};

static bool run_time(Call *call)
{
    Scene *scene = call->scene;
    float seconds = argument_number(call, "seconds", (float)scene->playhead.seconds);
    int32_t landmark = argument_option(call, "to", -1);
    if (landmark >= 0) {
        TimeRange range = timeline_range(scene);
        seconds = (float[]){range.start, range.end, neighbouring_key(scene, seconds, -1),
                            neighbouring_key(scene, seconds, 1)}[landmark];
    }
    if (json_get(call->arguments, "frames"))
        seconds = timeline_snap(scene, seconds + (double)argument_integer(call, "frames", 0) /
                                                     timeline_settings(scene)->fps);
    if (call->arguments->count > 1) {
        playhead_set_playing(scene, false);
        playhead_seek(scene, seconds);
    }
    json_write_float(call->result, seconds);
    return true;
}

static bool run_play(Call *call)
{
    playhead_set_playing(call->scene, argument_bool(call, "on", !call->scene->playhead.is_playing));
    if (call->scene->playhead.is_playing && timeline_content_end(call->scene) == 0)
        call_warn(call, "Nothing moves yet. Choose a model's clip in the Inspector, or make keys.");
    return true;
}

static bool run_auto_key(Call *call)
{
    Playhead *playhead = &call->scene->playhead;
    playhead->auto_keys = argument_bool(call, "on", !playhead->auto_keys);
    return true;
}

static bool has_clip(Scene *scene, const char *name)
{
    return clips_find(&scene->clips, scene_stage(scene), pool_add_string(&scene->pool, name));
}

static bool run_choose(Call *call)
{
    Scene *scene = call->scene;
    const char *name = argument_text(call, "name", NULL);
    for (int number = 2; !name; number++) {
        name = arena_format(call->arena, "Clip %d", number);
        name = has_clip(scene, name) || !strcmp(name, timeline_clip_name(scene)) ? NULL : name;
    }
    keys_choose_clip(call->history, name);
    call->subject = name;
    json_write_string(call->result, name);
    return true;
}

/* A copy of them, since the caller will change which there are. */
static size_t list_keys_of_clip(Call *call, NamedKey **keys)
{
    const Scene *scene = call->scene;
    const World *world = &scene->world;
    const char *name = timeline_clip_name(scene);
    size_t count = 0;
    *keys = ARENA_NEW(call->arena, NamedKey, world->sets[COMPONENT_KEY].entities.count);
    for (Query q = world_query(world, COMPONENT_KEY); query_next(&q);) {
        const Key *key = q.value;
        if (home_of(world, q.entity) == scene_stage(scene) &&
            strcmp(key->clip.index ? pool_string(&scene->pool, key->clip) : DEFAULT_CLIP_NAME,
                   name) == 0)
            (*keys)[count++] = (NamedKey){world_id(world, q.entity), *key};
    }
    call->subject = name;
    return count;
}

static bool can_play(const World *world, Entity entity, Id prefab)
{
    ClipSources sources = clip_sources(world, entity);
    for (size_t i = 0; i < sources.count; i++)
        if (sources.items[i] == prefab)
            return true;
    return false;
}

/* Instances and cues name a prefab's clip, and those that are open follow its new name. */
static void rename_uses(History *history, Pooled from, Pooled to)
{
    Scene *scene = history->scene;
    const World *world = &scene->world;
    for (Query q = world_query(world, COMPONENT_ANIMATION); query_next(&q);) {
        const Overrides *overrides = overrides_get(world, q.entity);
        bool is_own = !is_inheriting(world, q.entity) ||
                      (overrides && overrides->fields[COMPONENT_ANIMATION] & ANIMATION_CLIP);
        if (is_own && ((const Animation *)q.value)->clip.index == from.index &&
            can_play(world, q.entity, scene_stage(scene)))
            edit_set(history, q.entity, COMPONENT_ANIMATION, ANIMATION_CLIP, &(Animation){to});
    }
    Pooled old_cue = keys_cue_value(&scene->pool, from);
    for (Query q = world_query(world, COMPONENT_KEY); query_next(&q);) {
        Key key = *(const Key *)q.value;
        if (key.value.index != old_cue.index ||
            !can_play(world, world_find(world, key.target), scene_stage(scene)))
            continue;
        key.value = keys_cue_value(&scene->pool, to);
        edit_set(history, q.entity, COMPONENT_KEY, fields_all(&key_fields), &key);
    }
}

static bool run_rename(Call *call)
{
    Scene *scene = call->scene;
    const char *name = argument_text(call, "name", "");
    bool copies = argument_bool(call, "copy", false);
    Pooled from = pool_add_string(&scene->pool, timeline_clip_name(scene));
    Pooled to = pool_add_string(&scene->pool, name);
    if (from.index == to.index && !copies)
        return true;
    if (has_clip(scene, name))
        return error_set(call->error, "there is a clip called \"%.100s\" already", name);
    NamedKey *keys;
    for (size_t i = list_keys_of_clip(call, &keys); i-- > 0;) {
        if (!copies)
            edit_destroy(call->history, keys[i].id);
        keys[i].key.clip = to;
        keys_put(call->history, keys[i].key);
    }
    if (copies)
        history_relabel(call->history, "Duplicate Clip");
    else
        rename_uses(call->history, from, to);
    keys_choose_clip(call->history, name);
    return true;
}

static bool run_delete(Call *call)
{
    Scene *scene = call->scene;
    NamedKey *keys;
    for (size_t i = list_keys_of_clip(call, &keys); i-- > 0;)
        edit_destroy(call->history, keys[i].id);
    scene_update(scene);
    const Clip *next = clips_find(&scene->clips, scene_stage(scene), (Pooled){0});
    keys_choose_clip(call->history, next ? pool_string(&scene->pool, next->name) : "");
    return true;
}

static const Command commands[] = {
    {"time", COMMAND_ACTION, run_time, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"seconds", ARG_NUMBER, .max = MAX_SECONDS},
                            {"to", ARG_OPTION, .options = landmarks},
                            {"frames", ARG_INTEGER, .min = -1e6F, .max = 1e6F}),
     .help =
         "Moves the playhead to `seconds`, or `to` the start, end, previous_key or next_key, or "
         "by some `frames`, and gives its time. It is no edit."},
    {"play", COMMAND_ACTION, run_play, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"on", ARG_BOOL}), .help = "In the editor, plays or pauses."},
    {"auto_key", COMMAND_ACTION, run_auto_key, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"on", ARG_BOOL}),
     .help = "Switches auto-key, with which every edit of a field that can have keys sets one."},
    {"clip.choose", COMMAND_EDIT, run_choose, COMMAND_PUBLIC, .label = "Choose Clip",
     .arguments = ARGUMENTS({"name", ARG_NAME}),
     .help =
         "Makes a clip the current one, and gives its name. A new `name`, or none, starts a new "
         "clip, which lasts once it has a key."},
    {"clip.rename", COMMAND_EDIT, run_rename, COMMAND_PUBLIC, .label = "Rename Clip",
     .arguments = ARGUMENTS({"name", ARG_NAME, REQUIRED}, {"copy", ARG_BOOL}),
     .help = "Renames the current clip, or with `copy` duplicates it."},
    {"clip.delete", COMMAND_EDIT, run_delete, COMMAND_PUBLIC, .label = "Delete Clip",
     .help = "Deletes the current clip with its keys."},
};

const CommandGroup timeline_commands = COMMAND_GROUP("Animation", commands);
