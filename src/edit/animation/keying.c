#include "edit/animation/keying.h"

#include "scene/animation/morph_weights.h"
#include "scene/animation/timeline.h"

static const char *const rotation_fields[] = {"transform.angles", "transform.rotation"};

const Track *keying_find_track(const Scene *scene, Entity holder, const char *field)
{
    const Clip *clip = timeline_clip(scene);
    Id target = world_id(&scene->world, holder);
    const Track *track = clip_find_track(clip, target, field);
    for (int i = 0; i < 2 && !track; i++)
        if (strcmp(field, rotation_fields[i]) == 0)
            track = clip_find_track(clip, target, rotation_fields[!i]);
    return track;
}

float keying_time(Scene *scene)
{
    playhead_set_playing(scene, false);
    return (float)scene->playhead.seconds;
}

Id keying_key(History *history, Entity holder, const char *field, const void *component,
              float seconds, Easing easing)
{
    Scene *scene = history->scene;
    const Track *existing = keying_find_track(scene, holder, field);
    Track track;
    track_init(&track, 0, existing ? existing->field : field, &(Error){0});
    Key key = keys_place(scene, holder, track.field, seconds);
    if (track.kind == TRACK_CUES) {
        key.value = keys_cue_value(&scene->pool, ((const Animation *)component)->clip);
        return keys_put(history, key);
    }
    if (track.kind == TRACK_ANGLES) {
        Vec3 degrees = transform_angles(component);
        return keys_put_numbers(history, key, degrees.raw, 3, easing);
    }
    const float *numbers = component;
    if (track.kind == TRACK_NUMBERS)
        numbers += track.offset / sizeof(float);
    return keys_put_numbers(history, key, numbers, track.curve.width, easing);
}

/* Returns whether the edit became a key. The first key of a track that auto-key starts later gets
 * another at the start, since one key alone would make nothing move. */
static bool try_key(History *history, Entity entity, const char *field, bool is_played,
                    const void *before, const void *after)
{
    Scene *scene = history->scene;
    bool has_track = keying_find_track(scene, entity, field);
    Track track;
    if (!(has_track || is_played || scene->playhead.auto_keys) ||
        !track_init(&track, 0, field, &(Error){0}) ||
        (track.kind == TRACK_CUES && entity == scene_stage_root(scene)))
        return false;
    float seconds = keying_time(scene), start = timeline_settings(scene)->start_seconds;
    if (!has_track && !is_played && seconds > start && track.kind != TRACK_CUES)
        keying_key(history, entity, field, before, start, EASING_UNCHANGED);
    keying_key(history, entity, field, after, seconds, EASING_UNCHANGED);
    return true;
}

typedef struct {
    History *history;
    Entity entity;
    const void *shown, *wanted;
    void *rest;
    bool is_played;
    Arena arena;
} Edit;

/* Returns whether any of the field has gone into `rest`. */
static bool set_field(Edit *edit, Field field, const char *prefix)
{
    const char *path = arena_format(&edit->arena, "%s.%s", prefix, field.key);
    if (!field.group) {
        if (try_key(edit->history, edit->entity, path, edit->is_played, edit->shown, edit->wanted))
            return false;
        field_copy(&field, edit->rest, edit->wanted);
        return true;
    }
    bool has_rest = false;
    for (size_t i = 0; i < field.group->field_count; i++) {
        Field member = field.group->fields[i];
        member.offset += field.offset;
        if (!field_equal(&member, edit->shown, edit->wanted))
            has_rest |= set_field(edit, member, path);
    }
    return has_rest;
}

static bool may_key(const History *history, Entity entity, Component component)
{
    const Scene *scene = history->scene;
    return (scene->playhead.auto_keys || mixer_find(&scene->mixer, entity, component)) &&
           !history_has_created(history, world_id(&scene->world, entity));
}

void keying_set(History *history, Entity entity, Component component, FieldMask fields,
                const void *value)
{
    Scene *scene = history->scene;
    if (!may_key(history, entity, component) || component_types[component].is_scalar) {
        edit_set(history, entity, component, fields, value);
        return;
    }
    const FieldTable *table = component_types[component].fields;
    Posed *posed = mixer_find(&scene->mixer, entity, component);
    Record shown, rest;
    shown.components = rest.components = 0;
    Edit edit = {history, entity,
                 record_add(&shown, component, scene_shown(scene, entity, component)), value,
                 record_add(&rest, component, world_get(&scene->world, entity, component))};
    FieldMask at_rest = 0;
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        /* The row of the angles speaks for the quaternion's too. */
        FieldMask rows = fields_bit(table, field);
        if (component == COMPONENT_TRANSFORM && rows & TRANSFORM_ROTATION)
            rows = field->type == FIELD_QUAT ? 0 : TRANSFORM_ROTATION;
        edit.is_played = posed && posed->played & rows;
        if (fields & rows && set_field(&edit, *field, component_types[component].key))
            at_rest |= rows;
    }
    if (component == COMPONENT_TRANSFORM)
        fields_copy(table, at_rest, edit.rest, value);
    if (posed) /* so that the rest of this transaction sees the edit */
        fields_copy(table, fields, posed->value, value);
    edit_set(history, entity, component, at_rest, edit.rest);
    arena_free(&edit.arena);
}

void keying_set_weight(History *history, Entity entity, uint32_t target, float weight)
{
    Scene *scene = history->scene;
    Arena arena = {0};
    const Rig *rig = scene_rig(scene, entity);
    const char *field = arena_format(&arena, "mesh.weights.%s", rig->target_names[target]);
    Posed *posed = mixer_find(&scene->mixer, entity, POSED_WEIGHTS);
    float *weights = arena_copy(&arena, morph_weights_at_rest(scene, entity, &arena),
                                rig->target_count * sizeof(float));
    if (!may_key(history, entity, POSED_WEIGHTS) ||
        !try_key(history, entity, field, posed && posed->played, &weights[target], &weight)) {
        weights[target] = weight;
        edit_set(history, entity, COMPONENT_MESH, MESH_WEIGHTS,
                 &(MeshRenderer){.weights = morph_weights_store(scene, entity, weights)});
    }
    if (posed)
        ((float *)posed->value)[target] = weight;
    arena_free(&arena);
}
