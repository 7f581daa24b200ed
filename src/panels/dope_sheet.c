/* What the Timeline panel shows. web/panels/timeline/types.ts has the shapes. */
#include "base/json/field_json.h"
#include "base/text/text.h"
#include "edit/command/arguments.h"
#include "scene/animation/timeline.h"

/* More would only hold up the page. Selecting an object brings its own into view. */
enum { MOST_GROUPS = 100, MOST_KEYS = 5000, CURVE_SAMPLES = 240 };

static const char *track_label(const Track *track, Arena *arena)
{
    FieldPath path;
    if (track->morph_target)
        return track->morph_target;
    field_path_parse(track->field, &path, &(Error){0});
    const FieldTable *table = component_types[track->component].fields;
    const Field *row = &table->fields[__builtin_ctz(path.rows)];
    if (row->group)
        return arena_format(arena, "%s: %s", row->label, path.leaf.label);
    return path.leaf.label ? path.leaf.label : "Rotation";
}

static void write_track(Call *call, const Track *track)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    json_begin_object(out);
    json_write_string(json_key(out, "field"), track->field);
    json_write_string(json_key(out, "label"), track_label(track, call->arena));
    json_begin_array(json_key(out, "keys"));
    for (uint32_t i = 0; i < MIN(track->key_count, MOST_KEYS); i++) {
        const Key *key = key_get(&scene->world, world_find(&scene->world, track->keys[i]));
        json_begin_object(out);
        json_write_id(json_key(out, "id"), track->keys[i]);
        json_write_float(json_key(out, "time"), key->seconds);
        json_write_string(json_key(out, "easing"), easing_options[key->easing]);
        json_write_raw(json_key(out, "value"),
                       key->value.index ? pool_bytes(&scene->pool, key->value) : bytes_of("null"));
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

/* In the Inspector's order. */
static int compare_tracks(const void *first, const void *second)
{
    const Track *a = first, *b = second;
    if (a->component != b->component)
        return a->component < b->component ? -1 : 1;
    return a->rows != b->rows ? (a->rows < b->rows ? -1 : 1) : strcmp(a->field, b->field);
}

/* Returns how many keys that was. */
static size_t write_group(Call *call, TrackSpan tracks)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    Id target = tracks.items->target;
    Entity entity = world_find(&scene->world, target);
    bool is_present = scene_is_present(scene, entity);
    bool exists = is_present || (entity && !track_is_relative(tracks.items));
    json_begin_object(out);
    json_write_id(json_key(out, "target"), target);
    json_write_string(json_key(out, "name"), target == SETTINGS_ID ? "Environment"
                                             : exists              ? scene_name(scene, entity)
                                                                   : "Something deleted");
    json_write_bool(json_key(out, "is_object"), is_present);
    json_write_bool(json_key(out, "selected"),
                    world_has(&scene->world, entity, COMPONENT_SELECTED));
    json_begin_array(json_key(out, "tracks"));
    Track *sorted = arena_copy(call->arena, tracks.items, tracks.count * sizeof(Track));
    qsort(sorted, tracks.count, sizeof(Track), compare_tracks);
    size_t count = 0;
    for (size_t i = 0; i < tracks.count; i++) {
        write_track(call, &sorted[i]);
        count += sorted[i].key_count;
    }
    json_end_array(out);
    json_end_object(out);
    return count;
}

typedef struct {
    const char *name;
    TrackSpan tracks;
} Group;

static int compare_groups(const void *a, const void *b)
{
    return text_compare_naturally(bytes_of(((const Group *)a)->name),
                                  bytes_of(((const Group *)b)->name));
}

/* By name. Once there are too many, only those of selected objects follow. */
static void write_groups(Call *call, const Clip *clip)
{
    const Scene *scene = call->scene;
    const World *world = &scene->world;
    ARRAY(Group) groups = {0};
    for (size_t i = 0; clip && i < clip->track_count; i += array_last(&groups).tracks.count) {
        Id target = clip->tracks[i].target;
        array_push(&groups, (Group){scene_name(scene, world_find(world, target)),
                                    clip_tracks_of(clip, target)});
    }
    array_sort(&groups, compare_groups);

    size_t shown = 0, key_count = 0;
    json_begin_array(json_key(call->result, "groups"));
    for (size_t i = 0; i < groups.count; i++) {
        TrackSpan tracks = groups.items[i].tracks;
        size_t room =
            world_has(world, world_find(world, tracks.items->target), COMPONENT_SELECTED) ? 2 : 1;
        if (shown < room * MOST_GROUPS && key_count < room * MOST_KEYS) {
            key_count += write_group(call, tracks);
            shown++;
        }
    }
    json_end_array(call->result);
    json_write_integer(json_key(call->result, "left_out"), (int64_t)(groups.count - shown));
    array_free(&groups);
}

static void write_clip_names(const Scene *scene, JsonWriter *out)
{
    json_begin_array(out);
    for (size_t i = 0; i < scene->clips.all.count; i++)
        if (scene->clips.all.items[i].document == scene_stage(scene))
            json_write_text(out, pool_bytes(&scene->pool, scene->clips.all.items[i].name));
    if (!timeline_clip(scene))
        json_write_string(out, timeline_clip_name(scene));
    json_end_array(out);
}

static bool run_sheet(Call *call)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    const Clip *clip = timeline_clip(scene);
    TimeRange range = timeline_range(scene);
    json_begin_object(out);
    json_write_string(json_key(out, "clip"), timeline_clip_name(scene));
    write_clip_names(scene, json_key(out, "clips"));
    fields_write(&timeline_fields, fields_all(&timeline_fields), timeline_settings(scene),
                 &scene->pool, NULL, json_key(out, "settings"));
    json_write_float(json_key(out, "end"), range.end);
    json_write_float(json_key(out, "extent"), fmaxf(range.end, clip ? clip->duration : 0));
    json_write_integer(json_key(out, "players"), (int64_t)scene->mixer.players.count);
    write_groups(call, clip);
    json_end_object(out);
    return true;
}

/* A line for each of a track's numbers, evenly sampled over a time. Null if it has none. */
static bool run_curve(Call *call)
{
    const Track *track = clip_find_track(timeline_clip(call->scene), argument_as_id(call, "target"),
                                         argument_text(call, "field", ""));
    float from = argument_number(call, "from", 0), to = argument_number(call, "to", 1);
    if (!track || track->kind == TRACK_CUES)
        return true;
    json_begin_array(call->result);
    for (uint32_t part = 0; part < track->curve.width; part++) {
        json_begin_array(call->result);
        for (int i = 0; i <= CURVE_SAMPLES; i++) {
            float value[4];
            curve_sample(&track->curve, from + (to - from) * (float)i / CURVE_SAMPLES, value);
            json_write_float(call->result, value[part]);
        }
        json_end_array(call->result);
    }
    json_end_array(call->result);
    return true;
}

static bool run_now(Call *call)
{
    json_write_float(call->result, (float)call->scene->playhead.seconds);
    return true;
}

static const Command commands[] = {
    {"timeline.sheet", COMMAND_QUERY, run_sheet},
    {"timeline.curve", COMMAND_QUERY, run_curve,
     .arguments = ARGUMENTS({"target", ARG_TEXT, REQUIRED}, {"field", ARG_TEXT, REQUIRED},
                            {"from", ARG_NUMBER, REQUIRED}, {"to", ARG_NUMBER, REQUIRED})},
    {"timeline.now", COMMAND_QUERY, run_now},
};

const CommandGroup dope_sheet_commands = COMMAND_GROUP("Timeline", commands);
