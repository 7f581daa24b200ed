#include "edit/animation/keys.h"

#include "base/json/field_json.h"
#include "math/angles.h"
#include "scene/animation/timeline.h"

enum { TIME_BITS = 24 };
_Static_assert(MAX_SECONDS * 1000 < 1 << TIME_BITS, "every millisecond has a number");

/* A file's lines are sorted by id. With a hash of the track above the time, each track's keys stand
 * together and in order, and two people who key the same thing at once edit the same line. */
static Id usual_id(const Scene *scene, Id document, const Key *key)
{
    Id track = id_derive(document, bytes_hash(pool_bytes(&scene->pool, key->clip)));
    track =
        id_derive(id_derive(track, key->target), bytes_hash(pool_bytes(&scene->pool, key->field)));
    return (track | 1) << TIME_BITS | (Id)lroundf(key->seconds * 1000);
}

static bool is_at(const Scene *scene, Entity entity, const Key *like)
{
    const Key *key = key_get(&scene->world, entity);
    return key && home_of(&scene->world, entity) == scene_stage(scene) &&
           key->clip.index == like->clip.index && key->target == like->target &&
           key->field.index == like->field.index &&
           fabsf(key->seconds - like->seconds) < 2 * KEY_TIME_SLACK;
}

/* A key that was made since the last update has its usual id. One from a file may have any. */
Entity keys_find(const Scene *scene, const Key *like)
{
    const World *world = &scene->world;
    Entity usual = world_find(world, usual_id(scene, scene_stage(scene), like));
    if (is_at(scene, usual, like))
        return usual;
    const Track *track = clip_find_track(clips_find(&scene->clips, scene_stage(scene), like->clip),
                                         like->target, pool_string(&scene->pool, like->field));
    for (uint32_t i = 0; track && i < track->key_count; i++) {
        Entity entity = world_find(world, track->keys[i]);
        if (is_at(scene, entity, like) &&
            fabsf(key_get(world, entity)->seconds - like->seconds) < KEY_TIME_SLACK)
            return entity;
    }
    return NO_ENTITY;
}

void keys_choose_clip(History *history, const char *name)
{
    Scene *scene = history->scene;
    Entity root = scene_stage_root(scene);
    Pooled clip = pool_add_string(&scene->pool, name);
    if (root && !animation_get(&scene->world, root))
        edit_add_component(history, root, COMPONENT_ANIMATION, NULL);
    if (root)
        edit_set(history, root, COMPONENT_ANIMATION, ANIMATION_CLIP, &(Animation){clip});
    else
        edit_set(history, scene_settings(scene), COMPONENT_TIMELINE, TIMELINE_CLIP,
                 &(Timeline){clip});
}

Id keys_put(History *history, Key key)
{
    Scene *scene = history->scene;
    const World *world = &scene->world;
    Entity old = keys_find(scene, &key);
    Record record;
    record_read(world, old ? world_id(world, old) : usual_id(scene, scene_stage(scene), &key),
                &record);
    if (!old && record.components)
        record = (Record){id_generate(&scene->ids)};
    if (key.easing == EASING_UNCHANGED)
        key.easing = old ? key_get(world, old)->easing : EASING_LINEAR;
    record_add(&record, COMPONENT_KEY, &key);
    record_set_home(&record, scene_stage(scene));
    edit_write(history, &record);

    /* A prefab that gets its first key plays it, and so do its instances. */
    const Animation *animation = animation_get(world, scene_stage_root(scene));
    if (scene_stage_root(scene) && !(animation && animation->clip.index))
        keys_choose_clip(history, pool_string(&scene->pool, key.clip));
    return record.id;
}

Key keys_place(Scene *scene, Entity holder, const char *field, float seconds)
{
    return (Key){pool_add_string(&scene->pool, timeline_clip_name(scene)),
                 world_id(&scene->world, holder), pool_add_string(&scene->pool, field), seconds,
                 .easing = EASING_UNCHANGED};
}

static Pooled pool_add_numbers(Pool *pool, const float *numbers, size_t count)
{
    Buffer text = {0};
    if (count == 1)
        json_write_float(&(JsonWriter){&text}, numbers[0]);
    else
        json_write_floats(&(JsonWriter){&text}, numbers, count);
    return pool_take_json(pool, &text);
}

Id keys_put_numbers(History *history, Key place, const float *numbers, size_t count, Easing easing)
{
    place.value = pool_add_numbers(&history->scene->pool, numbers, count);
    place.easing = easing;
    return keys_put(history, place);
}

Pooled keys_cue_value(Pool *pool, Pooled clip)
{
    const char *name = pool_string(pool, clip);
    return pool_add_json(pool, &(Json){.string = name, .type = JSON_STRING, .count = strlen(name)});
}

void keys_delete_between(History *history, const Track *track, float from, float to)
{
    const World *world = &history->scene->world;
    for (uint32_t i = 0; track && i < track->key_count; i++) {
        const Key *key = key_get(world, world_find(world, track->keys[i]));
        if (key && key->seconds > from - KEY_TIME_SLACK && key->seconds < to + KEY_TIME_SLACK)
            edit_destroy(history, track->keys[i]);
    }
}

void keys_list(const Scene *scene, Entity entity, IdArray *keys)
{
    const World *world = &scene->world;
    for (size_t i = 0; world->sets[COMPONENT_KEY].entities.count && i < scene->clips.all.count;
         i++) {
        const Clip *clip = &scene->clips.all.items[i];
        if (clip->document != home_of(world, entity))
            continue;
        TrackSpan tracks = clip_tracks_of(clip, world_id(world, entity));
        for (size_t t = 0; t < tracks.count; t++)
            for (uint32_t k = 0; k < tracks.items[t].key_count; k++)
                if (world_find(world, tracks.items[t].keys[k]))
                    array_push(keys, tracks.items[t].keys[k]);
    }
}

void keys_copy(History *history, Id from, Id to)
{
    const Scene *scene = history->scene;
    for (size_t i = 0; i < scene->clips.all.count; i++) {
        const Clip *clip = &scene->clips.all.items[i];
        TrackSpan tracks = clip_tracks_of(clip->document == scene_stage(scene) ? clip : NULL, from);
        for (size_t t = 0; t < tracks.count; t++) {
            for (uint32_t k = 0; k < tracks.items[t].key_count; k++) {
                Key key =
                    *key_get(&scene->world, world_find(&scene->world, tracks.items[t].keys[k]));
                key.target = to;
                keys_put(history, key);
            }
        }
    }
}

void keys_delete_of_component(History *history, Entity entity, Component component)
{
    const Scene *scene = history->scene;
    for (size_t i = 0; i < scene->clips.all.count; i++) {
        const Clip *clip = &scene->clips.all.items[i];
        TrackSpan tracks = clip_tracks_of(clip->document == scene_stage(scene) ? clip : NULL,
                                          world_id(&scene->world, entity));
        for (size_t t = 0; t < tracks.count; t++)
            if (tracks.items[t].component == component)
                keys_delete_between(history, &tracks.items[t], 0, MAX_SECONDS);
    }
}

static void move_key_into_prefab(History *history, Id id, Id root, Id prefab)
{
    const World *world = &history->scene->world;
    Key key = *key_get(world, world_find(world, id));
    key.target = id_in_copy(key.target, root, prefab);
    edit_destroy(history, id);
    Record record = {usual_id(history->scene, prefab, &key)};
    record_add(&record, COMPONENT_KEY, &key);
    record_set_home(&record, prefab);
    edit_write(history, &record);
}

void keys_move_into_prefab(History *history, Entity root, Id prefab)
{
    Scene *scene = history->scene;
    const World *world = &scene->world;
    const Clip *clip = timeline_clip(scene);
    if (!clip || animation_get(world, root))
        return;
    size_t count = 0;
    for (Entity part = root; (part = scene_next(scene, part, root));) {
        TrackSpan tracks = clip_tracks_of(clip, world_id(world, part));
        for (const Track *track = tracks.items; track < tracks.items + tracks.count; track++)
            for (uint32_t k = 0; k < track->key_count; k++, count++)
                move_key_into_prefab(history, track->keys[k], world_id(world, root), prefab);
    }
    Animation once = *(const Animation *)animation_fields.defaults;
    once.clip = clip->name;
    once.loops = false;
    if (count)
        edit_add_component(history, world_find(world, prefab), COMPONENT_ANIMATION, &once);
}

static Vec3 carry_position(Vec3 position, Pose from, Pose to)
{
    Mat4 inverse;
    bool only_shifts = glms_vec3_eqv(from.scale, to.scale) && glms_vec3_eqv(from.shear, to.shear) &&
                       quat_same_rotation(from.rotation, to.rotation);
    if (only_shifts || !mat4_invert_affine(pose_matrix(from), &inverse))
        return glms_vec3_add(position, glms_vec3_sub(to.position, from.position));
    return mat4_point(pose_matrix(to), mat4_point(inverse, position));
}

/* Whole turns are kept. */
static Vec3 carry_angles(Vec3 degrees, Quat turn)
{
    Vec3 plain = euler_from_quat(glms_quat_mul(turn, euler_to_quat(degrees)));
    return euler_nearest(plain, glms_vec3_add(degrees, euler_from_quat(turn)));
}

void key_carry(Scene *scene, Key *key, Pose from, Pose to)
{
    Track track;
    union {
        Vec3 vector;
        Quat rotation;
        float raw[4];
    } value;
    if (!track_init(&track, 0, pool_string(&scene->pool, key->field), &(Error){0}) ||
        track.component != COMPONENT_TRANSFORM ||
        !track_read_value(&track, &scene->pool, key->value, value.raw))
        return;

    Quat turn = glms_quat_mul(to.rotation, glms_quat_conjugate(from.rotation));
    if (track.rows == TRANSFORM_POSITION)
        value.vector = carry_position(value.vector, from, to);
    else if (track.rows == TRANSFORM_SCALE)
        value.vector = glms_vec3_mul(value.vector, glms_vec3_div(to.scale, from.scale));
    else if (track.rows != TRANSFORM_ROTATION || quat_same_rotation(from.rotation, to.rotation))
        return;
    else if (track.kind == TRACK_ANGLES)
        value.vector = carry_angles(value.vector, turn);
    else
        value.rotation = glms_quat_mul(turn, value.rotation);
    if (floats_are_finite(value.raw, track.curve.width))
        key->value = pool_add_numbers(&scene->pool, value.raw, track.curve.width);
}

void keys_carry(History *history, Entity entity, Pose from, Pose to)
{
    Scene *scene = history->scene;
    IdArray keys = {0};
    keys_list(scene, entity, &keys);
    for (size_t i = 0; i < keys.count; i++) {
        Entity holder = world_find(&scene->world, keys.items[i]);
        Key key = *key_get(&scene->world, holder);
        key_carry(scene, &key, from, to);
        edit_set(history, holder, COMPONENT_KEY,
                 fields_differing(&key_fields, &key, key_get(&scene->world, holder)), &key);
    }
    array_free(&keys);
}
