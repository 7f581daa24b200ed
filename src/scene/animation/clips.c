#include "scene/animation/clips.h"

#include "base/text/text.h"

void clips_free(Clips *clips)
{
    arena_free(&clips->borrowed);
    array_free(&clips->all);
    arena_free(&clips->arena);
}

void clips_add(Clips *clips, Clip clip)
{
    array_push(&clips->all, clip);
}

static void remove_clips(Clips *clips, bool are_keyed, Id model)
{
    size_t kept = 0;
    for (size_t i = 0; i < clips->all.count; i++) {
        Clip clip = clips->all.items[i];
        if (clip.is_keyed != are_keyed || (!are_keyed && clip.document != model))
            clips->all.items[kept++] = clip;
    }
    clips->all.count = kept;
}

void clips_remove_model(Clips *clips, Id model)
{
    remove_clips(clips, false, model);
}

/* A key with all that it is sorted by. */
typedef struct {
    Id document;
    const char *clip, *field;
    NamedKey named;
} SortedKey;

static int compare_clips(const SortedKey *a, const SortedKey *b)
{
    if (a->document != b->document || a->clip == b->clip)
        return id_compare(&a->document, &b->document);
    int order = text_compare_naturally(bytes_of(a->clip), bytes_of(b->clip));
    return order ? order : strcmp(a->clip, b->clip);
}

static int compare_tracks(const SortedKey *a, const SortedKey *b)
{
    int order = compare_clips(a, b);
    order = order ? order : id_compare(&a->named.key.target, &b->named.key.target);
    return order ? order : strcmp(a->field, b->field);
}

static int compare_keys(const void *first, const void *second)
{
    const SortedKey *a = first, *b = second;
    int order = compare_tracks(a, b);
    if (order || a->named.key.seconds == b->named.key.seconds)
        return order ? order : id_compare(&a->named.id, &b->named.id);
    return a->named.key.seconds < b->named.key.seconds ? -1 : 1;
}

/* Keys of a field that this version does not know stay in their file, and make no track. */
static bool make_track(Clips *clips, const SortedKey *keys, size_t count, Pool *pool, Track *track)
{
    NamedKey *named = ARENA_NEW(&clips->arena, NamedKey, count);
    for (size_t i = 0; i < count; i++)
        named[i] = keys[i].named;
    return track_init(track, named->key.target, keys->field, &(Error){0}) &&
           track_set_keys(track, named, count, pool, &clips->arena);
}

static void make_clip(Clips *clips, const SortedKey *keys, size_t count, Pool *pool)
{
    ARRAY(Track) tracks = {0};
    float duration = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_tracks(&keys[first], &keys[end]) == 0)
            end++;
        Track track;
        if (!make_track(clips, keys + first, end - first, pool, &track))
            continue;
        array_push(&tracks, track);
        duration = fmaxf(duration, track.curve.times[track.curve.key_count - 1]);
        clips->has_cues |= track.kind == TRACK_CUES;
    }
    clips_add(clips, (Clip){keys->document, pool_add_string(pool, keys->clip), duration,
                            arena_copy(&clips->arena, tracks.items, tracks.count * sizeof(Track)),
                            (uint32_t)tracks.count, true});
    array_free(&tracks);
}

static void make_keyed_clips(Clips *clips, const World *world, Pool *pool)
{
    remove_clips(clips, true, 0);
    arena_free(&clips->arena);
    clips->has_cues = false;

    ARRAY(SortedKey) keys = {0};
    for (Query q = world_query(world, COMPONENT_KEY); query_next(&q);) {
        const Key *key = q.value;
        Pooled clip = key->clip.index ? key->clip : pool_add_string(pool, DEFAULT_CLIP_NAME);
        array_push(&keys, (SortedKey){home_of(world, q.entity),
                                      pool_string(pool, clip),
                                      pool_string(pool, key->field),
                                      {world_id(world, q.entity), *key}});
    }
    array_sort(&keys, compare_keys);
    for (size_t first = 0, end = 0; first < keys.count; first = end) {
        while (end < keys.count && compare_clips(&keys.items[first], &keys.items[end]) == 0)
            end++;
        make_clip(clips, keys.items + first, end - first, pool);
    }
    array_free(&keys);
}

void clips_update(Clips *clips, const World *world, Pool *pool, const Changes *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->items[i].components & COMPONENT_BIT(COMPONENT_KEY)) {
            make_keyed_clips(clips, world, pool);
            return;
        }
    }
}

const Clip *clips_find(const Clips *clips, Id document, Pooled name)
{
    for (size_t i = 0; i < clips->all.count; i++) {
        const Clip *clip = &clips->all.items[i];
        if (clip->document == document && !clip->loan &&
            (clip->name.index == name.index || !name.index))
            return clip;
    }
    return NULL;
}

TrackSpan clip_tracks_of(const Clip *clip, Id target)
{
    if (!clip || !clip->is_keyed || !clip->track_count)
        return (TrackSpan){0};
    const Track *first = clip->tracks, *end = first + clip->track_count;
    for (const Track *high = end; first < high;) {
        const Track *middle = first + (high - first) / 2;
        if (middle->target < target)
            first = middle + 1;
        else
            high = middle;
    }
    TrackSpan span = {first};
    while (first + span.count < end && first[span.count].target == target)
        span.count++;
    return span;
}

const Track *clip_find_track(const Clip *clip, Id target, const char *field)
{
    TrackSpan span = clip_tracks_of(clip, target);
    for (size_t i = 0; i < span.count; i++)
        if (strcmp(span.items[i].field, field) == 0)
            return &span.items[i];
    return NULL;
}

static void add_source(ClipSources *sources, Id document)
{
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i] == document)
            return;
    if (document && sources->count < COUNT_OF(sources->items))
        sources->items[sources->count++] = document;
}

ClipSources clip_sources(const World *world, Entity entity)
{
    ClipSources sources;
    sources.count = 0;
    if (is_prefab_root(world, entity))
        add_source(&sources, world_id(world, entity));
    for (size_t next = 0;; entity = world_find(world, sources.items[next++])) {
        const Animation *animation = animation_get(world, entity);
        const PrefabInstance *instance = instance_get(world, entity);
        add_source(&sources, animation ? animation->source : 0);
        add_source(&sources, instance ? instance->prefab : 0);
        if (next == sources.count)
            return sources;
    }
}

Id clip_loan(const World *world, Entity entity)
{
    const Animation *animation = animation_get(world, entity);
    if (!animation || !animation->lenders.index)
        return 0;
    ClipSources sources = clip_sources(world, entity);
    Id lenders = (Id)animation->lenders.index << 32 | animation->lender_names.index;
    return sources.count ? id_derive(sources.items[sources.count - 1], lenders) : 0;
}

void clips_list_playable(const Clips *clips, const World *world, Entity entity, ClipList *list)
{
    ClipSources sources = clip_sources(world, entity);
    for (size_t source = 0; source < sources.count; source++)
        for (size_t i = 0; i < clips->all.count; i++)
            if (clips->all.items[i].document == sources.items[source] && !clips->all.items[i].loan)
                array_push(list, &clips->all.items[i]);
    Id loan = clip_loan(world, entity);
    for (size_t i = 0; loan && i < clips->all.count; i++)
        if (clips->all.items[i].loan == loan)
            array_push(list, &clips->all.items[i]);
}
