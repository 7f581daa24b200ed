/* From the clips that play to the addresses that they write. */
#include "scene/animation/morph_weights.h"
#include "scene/animation/timeline.h"
#include "scene/selection.h"

typedef struct {
    const Track *track;
    const Binding *binding;
} Cues;

typedef struct {
    Scene *scene;
    Mixer *mixer;
    ARRAY(Cues) cues;
    IdMap cues_by_entity; /* 1 + an index */
    ClipList playable;
} Binder;

void mixer_free(Mixer *mixer)
{
    arena_free(&mixer->arena);
    array_free(&mixer->players);
    array_free(&mixer->posed);
    id_map_free(&mixer->posed_by_key);
    array_free(&mixer->clamped);
    array_free(&mixer->movers);
    id_map_free(&mixer->is_mover);
    array_free(&mixer->tops);
    array_free(&mixer->drawn);
    array_free(&mixer->scratch);
    mixer->stage = NULL;
}

/* A dead one is among the changes already. */
static void release(const World *world, Entity entity, Component component, Changes *changes)
{
    if (world_has(world, entity, component))
        array_push(changes, (Change){entity, COMPONENT_BIT(component)});
}

void mixer_release(const Mixer *mixer, const World *world, Changes *changes)
{
    for (size_t i = 0; i < mixer->tops.count; i++)
        release(world, mixer->tops.items[i], COMPONENT_TRANSFORM, changes);
    for (size_t i = 0; i < mixer->clamped.count; i++)
        release(world, mixer->posed.items[mixer->clamped.items[i]].entity, COMPONENT_MATERIAL,
                changes);
}

/* Its value starts as a copy of `rest`, with `room` bytes in all. */
static Posed *add_posed(Mixer *mixer, Entity entity, Component component, const void *rest,
                        size_t size, size_t room)
{
    void *value = memcpy(arena_alloc(&mixer->arena, 1, room), rest, size);
    array_push(&mixer->posed, (Posed){entity, component, value, rest});
    id_map_put(&mixer->posed_by_key, mixer_key(entity, component), (uint32_t)mixer->posed.count);
    return &array_last(&mixer->posed);
}

static Posed *pose_component(const Binder *binder, Entity entity, Component component)
{
    Mixer *mixer = binder->mixer;
    Posed *posed = mixer_find(mixer, entity, component);
    const void *rest = world_get(&binder->scene->world, entity, component);
    if (posed || !rest)
        return posed;
    if (component != COMPONENT_TRANSFORM)
        array_push(&mixer->clamped, (uint32_t)mixer->posed.count);
    size_t size = component_types[component].size;
    return add_posed(mixer, entity, component, rest, size, size);
}

static Posed *pose_root_motion(const Binder *binder, Entity entity, Id prefab)
{
    const World *world = &binder->scene->world;
    Posed *posed = mixer_find(binder->mixer, entity, POSED_ROOT_MOTION);
    const Transform *rest = transform_get(world, world_find(world, prefab));
    Mat4 inverse;
    if (posed || !rest || !mat4_invert_affine(pose_matrix(rest->pose), &inverse))
        return posed;
    posed =
        add_posed(binder->mixer, entity, POSED_ROOT_MOTION, rest, sizeof *rest, sizeof(RootMotion));
    ((RootMotion *)posed->value)->root_from_rest = inverse;
    return posed;
}

static Posed *pose_weights(const Binder *binder, Entity entity, const Track *track, size_t *offset)
{
    Mixer *mixer = binder->mixer;
    const Rig *rig = scene_rig(binder->scene, entity);
    int32_t target = track->morph_target ? rig_find_target(rig, track->morph_target) : 0;
    if (!rig || target < 0 || (!track->morph_target && track->curve.width != rig->target_count))
        return NULL;
    *offset = (size_t)target * sizeof(float);
    size_t size = rig->target_count * sizeof(float);
    Posed *posed = mixer_find(mixer, entity, POSED_WEIGHTS);
    return posed
               ? posed
               : add_posed(mixer, entity, POSED_WEIGHTS,
                           morph_weights_at_rest(binder->scene, entity, &mixer->arena), size, size);
}

static Output bind_track(Binder *binder, const Binding *binding, const Track *track)
{
    const Scene *scene = binder->scene;
    Entity entity = binding_target(&scene->world, binding, track);
    if (track_is_relative(track) && !scene_is_present(scene, entity))
        return (Output){0};
    if (track->kind == TRACK_CUES) {
        array_push(&binder->cues, (Cues){track, binding});
        if (!id_map_get(&binder->cues_by_entity, entity))
            id_map_put(&binder->cues_by_entity, entity, (uint32_t)binder->cues.count);
        return (Output){0};
    }

    size_t offset =
        track->kind == TRACK_ANGLES ? offsetof(Transform, pose.rotation) : track->offset;
    bool is_stage = binding == binder->mixer->stage;
    Posed *posed;
    if (track->kind == TRACK_WEIGHTS)
        posed = pose_weights(binder, entity, track, &offset);
    else if (track->component == COMPONENT_TRANSFORM && entity == binding->root && !is_stage)
        posed = pose_root_motion(binder, entity, binding->clip->document);
    else
        posed = pose_component(binder, entity, track->component);
    if (!posed)
        return (Output){0};
    posed->played |= is_stage ? 0 : track->rows;
    return (Output){(float *)((uint8_t *)posed->value + offset),
                    (const float *)((const uint8_t *)posed->rest + offset)};
}

static void bind_clip(Binder *binder, Binding *binding, const Clip *clip, Entity root)
{
    *binding = (Binding){clip, root, ARENA_NEW(&binder->mixer->arena, Output, clip->track_count)};
    for (uint32_t i = 0; i < clip->track_count; i++)
        binding->outputs[i] = bind_track(binder, binding, &clip->tracks[i]);
}

static bool may_come_to(const Player *player, const Clip *clip)
{
    for (uint32_t i = 0; player->cues && i < player->cues->key_count; i++)
        if (player->cues->cues[i].index == clip->name.index)
            return true;
    return player->settings.clip.index == clip->name.index;
}

/* Has the player play the solo clip, if it can, and drops the clips that lie outside that. */
static void follow_solo(const Playhead *playhead, Player *player, ClipList *playable)
{
    player->settings = (Animation){.speed = 1, .loops = true};
    for (size_t i = 0; i < playable->count; i++) {
        const Clip *clip = playable->items[i];
        if (clip->document == playhead->solo_document &&
            clip->name.index == playhead->solo_clip.index) {
            player->settings = (Animation){clip->name, 1};
            memmove(playable->items, playable->items + i, (playable->count -= i) * sizeof(Clip *));
            return;
        }
    }
}

static void add_player(Binder *binder, Entity entity)
{
    const Scene *scene = binder->scene;
    Player player = {*animation_get(&scene->world, entity)};
    ClipList *playable = &binder->playable;
    playable->count = 0;
    clips_list_playable(&scene->clips, &scene->world, entity, playable);
    if (scene->playhead.mode == PLAY_SOLO && scene->playhead.solo_document != scene_stage(scene))
        follow_solo(&scene->playhead, &player, playable);
    uint32_t cued = id_map_get(&binder->cues_by_entity, entity);
    if (cued && binder->cues.items) {
        player.cues = binder->cues.items[cued - 1].track;
        player.cuer = binder->cues.items[cued - 1].binding;
        player.shown = pose_component(binder, entity, COMPONENT_ANIMATION)->value;
    }

    player.bindings = ARENA_NEW(&binder->mixer->arena, Binding, playable->count);
    while (playable->count) {
        const Clip *clip = array_pop(playable);
        if (clip->document != scene_stage(scene) && may_come_to(&player, clip))
            bind_clip(binder, &player.bindings[player.binding_count++], clip, entity);
    }
    if (player.binding_count)
        array_push(&binder->mixer->players, player);
}

typedef struct {
    Id depth, id; /* which they are sorted by */
    Entity entity;
} Candidate;

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    return a->depth != b->depth ? id_compare(&a->depth, &b->depth) : id_compare(&a->id, &b->id);
}

/* From the outside in, so that each knows of the cues that it is given. */
static void add_players(Binder *binder)
{
    const Scene *scene = binder->scene;
    bool any_may_play = scene->clips.has_cues || scene->playhead.mode == PLAY_SOLO;
    ARRAY(Candidate) candidates = {0};
    for (Query q = world_query(&scene->world, COMPONENT_ANIMATION); query_next(&q);) {
        if (!(any_may_play || ((const Animation *)q.value)->clip.index) ||
            !scene_is_present(scene, q.entity))
            continue;
        Candidate candidate = {0, world_id(&scene->world, q.entity), q.entity};
        for (Entity above = q.entity; above; above = scene_node(scene, above)->parent)
            candidate.depth++;
        array_push(&candidates, candidate);
    }
    array_sort(&candidates, compare_candidates);
    for (size_t i = 0; i < candidates.count; i++)
        add_player(binder, candidates.items[i].entity);
    array_free(&candidates);
}

static void add_mover(const Scene *scene, Mixer *mixer, Entity entity)
{
    const Posed *root_motion = mixer_find(mixer, entity, POSED_ROOT_MOTION);
    array_push(&mixer->movers,
               (MovingNode){entity_index(entity), entity_index(scene_node(scene, entity)->parent),
                            scene_shown(scene, entity, COMPONENT_TRANSFORM),
                            root_motion ? root_motion->value : NULL});
    id_map_put(&mixer->is_mover, entity, 1);
    if (world_has(&scene->world, entity, COMPONENT_MESH))
        array_push(&mixer->drawn, entity);
}

static void list_movers(const Scene *scene, Mixer *mixer)
{
    for (size_t i = 0; i < mixer->posed.count; i++) {
        const Posed *posed = &mixer->posed.items[i];
        if (posed->component == COMPONENT_TRANSFORM || posed->component == POSED_ROOT_MOTION)
            array_push(&mixer->tops, posed->entity);
    }
    keep_topmost(scene, &mixer->tops);
    for (size_t i = 0; i < mixer->tops.count; i++) {
        Entity top = mixer->tops.items[i];
        for (Entity entity = top; entity; entity = hierarchy_next(&scene->hierarchy, entity, top))
            add_mover(scene, mixer, entity);
    }
}

void mixer_bind(Scene *scene)
{
    Mixer *mixer = &scene->mixer;
    mixer_free(mixer);
    if (!scene->clips.all.count || scene->playhead.mode == PLAY_NOTHING)
        return;

    Binder binder = {scene, mixer};
    const Clip *clip = timeline_shown_clip(scene);
    if (clip) {
        mixer->stage = ARENA_NEW(&mixer->arena, Binding, 1);
        bind_clip(&binder, mixer->stage, clip, scene_stage_root(scene));
    }
    add_players(&binder);
    list_movers(scene, mixer);
    array_free(&binder.cues);
    id_map_free(&binder.cues_by_entity);
    array_free(&binder.playable);
}
