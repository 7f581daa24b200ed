#include "scene/animation/borrowed_clips.h"

#include "base/json/field_json.h"

typedef struct {
    Scene *scene;
    Id document, loan;
    IdMap object_by_name; /* the borrower's */
} Borrowing;

/* Exporters put a namespace first, which differs from file to file: "mixamorig1:Hips". */
static Id joint_key(const Scene *scene, Entity entity)
{
    const char *name = scene_name(scene, entity), *colon = strrchr(name, ':');
    return bytes_hash(bytes_of(colon ? colon + 1 : name));
}

static IdMap index_by_name(const Scene *scene, Entity root)
{
    IdMap objects = {0};
    for (Entity e = scene_next(scene, root, root); e; e = scene_next(scene, e, root))
        if (!id_map_get(&objects, joint_key(scene, e)))
            id_map_put(&objects, joint_key(scene, e), e);
    return objects;
}

static Entity namesake_of(const Scene *scene, const IdMap *objects, Entity entity)
{
    return is_object(&scene->world, entity) ? id_map_get(objects, joint_key(scene, entity))
                                            : NO_ENTITY;
}

size_t borrowed_clips_count_matches(const Scene *scene, Entity root, Id lender)
{
    IdMap objects = index_by_name(scene, root), matched = {0};
    size_t count = 0;
    for (size_t c = 0; c < scene->clips.all.count; c++) {
        const Clip *clip = &scene->clips.all.items[c];
        for (uint32_t i = 0; clip->document == lender && i < clip->track_count; i++) {
            Entity own =
                namesake_of(scene, &objects, world_find(&scene->world, clip->tracks[i].target));
            count += own && !id_map_get(&matched, own);
            id_map_put(&matched, own, 1);
        }
    }
    id_map_free(&objects);
    id_map_free(&matched);
    return count;
}

/* Positions and scales are taken in proportion to the two bodies at rest, so that a child does not
 * get an adult's legs. */
static void fit_to_body(Track *track, Pose from, Pose to, Arena *arena)
{
    bool is_position = track->rows == TRANSFORM_POSITION;
    if (track->component != COMPONENT_TRANSFORM || (!is_position && track->rows != TRANSFORM_SCALE))
        return;
    float ratio = is_position ? glms_vec3_norm(to.position) / glms_vec3_norm(from.position)
                              : glms_vec3_norm(to.scale) / glms_vec3_norm(from.scale);
    if (!(ratio > 1e-4F && ratio < 1e4F))
        return;
    size_t count = curve_number_count(&track->curve);
    float *values = ARENA_NEW(arena, float, count);
    for (size_t i = 0; i < count; i++)
        values[i] = track->curve.values[i] * ratio;
    track->curve.values = values;
}

static Track holding_track(Id target, Quat rotation, Arena *arena)
{
    static const float at_once = 0;
    Track track;
    track_init(&track, target, "transform.rotation", &(Error){0});
    track.curve =
        (Curve){&at_once, arena_copy(arena, &rotation, sizeof rotation), 1, 4, .is_rotation = true};
    return track;
}

typedef ARRAY(Track) Tracks;

/* A clip has no track for a joint that it keeps as the lender has it, such as a curled finger. */
static void hold_other_joints(const Borrowing *borrowing, Entity lender, IdMap *rows_by_object,
                              Tracks *tracks)
{
    enum { IS_IN_SKELETON = 1 << 16 };
    Scene *scene = borrowing->scene;
    const World *world = &scene->world;
    for (Entity e = scene_next(scene, lender, lender); e; e = scene_next(scene, e, lender)) {
        uint32_t rows = id_map_get(rows_by_object, e);
        if (!rows && !id_map_get(rows_by_object, scene_node(scene, e)->parent))
            continue;
        id_map_put(rows_by_object, e, rows | IS_IN_SKELETON);
        Entity own = namesake_of(scene, &borrowing->object_by_name, e);
        if (own && !(rows & TRANSFORM_ROTATION))
            array_push(tracks,
                       holding_track(world_id(world, own), transform_get(world, e)->pose.rotation,
                                     &scene->clips.borrowed));
    }
}

static void borrow_clip(const Borrowing *borrowing, Clip clip, const char *name)
{
    Scene *scene = borrowing->scene;
    const World *world = &scene->world;
    Arena *arena = &scene->clips.borrowed;
    Tracks tracks = {0};
    IdMap rows_by_object = {0};
    for (uint32_t i = 0; i < clip.track_count; i++) {
        Track track = clip.tracks[i];
        Entity theirs = world_find(world, track.target);
        Entity own = namesake_of(scene, &borrowing->object_by_name, theirs);
        if (!own || track.kind == TRACK_CUES)
            continue;
        if (track.component == COMPONENT_TRANSFORM)
            id_map_put(&rows_by_object, theirs,
                       id_map_get(&rows_by_object, theirs) | (uint32_t)track.rows);
        fit_to_body(&track, transform_get(world, theirs)->pose, transform_get(world, own)->pose,
                    arena);
        track.target = world_id(world, own);
        array_push(&tracks, track);
    }
    hold_other_joints(borrowing, world_find(world, clip.document), &rows_by_object, &tracks);
    clips_add(&scene->clips,
              (Clip){borrowing->document, pool_add_string(&scene->pool, name), clip.duration,
                     arena_copy(arena, tracks.items, tracks.count * sizeof(Track)),
                     (uint32_t)tracks.count, .loan = borrowing->loan});
    id_map_free(&rows_by_object);
    array_free(&tracks);
}

/* A file of one clip gives it its own name, since many exporters call every clip the same. */
static void borrow_from(const Borrowing *borrowing, Id lender, const char *name)
{
    Scene *scene = borrowing->scene;
    ARRAY(Clip) theirs = {0};
    for (size_t i = 0; i < scene->clips.all.count; i++)
        if (scene->clips.all.items[i].document == lender && !scene->clips.all.items[i].loan)
            array_push(&theirs, scene->clips.all.items[i]);
    for (size_t i = 0; i < theirs.count; i++)
        borrow_clip(borrowing, theirs.items[i],
                    theirs.count == 1
                        ? name
                        : arena_format(&scene->clips.borrowed, "%s: %s", name,
                                       pool_string(&scene->pool, theirs.items[i].name)));
    array_free(&theirs);
}

static void make_loan(Scene *scene, Entity entity, Id loan)
{
    const World *world = &scene->world;
    ClipSources sources = clip_sources(world, entity);
    Borrowing borrowing = {scene, sources.items[sources.count - 1], loan};
    Entity root = world_find(world, borrowing.document);
    if (!is_object(world, root))
        return;
    borrowing.object_by_name = index_by_name(scene, root);
    const Animation *animation = animation_get(world, entity);
    const Json *names = pool_json(&scene->pool, animation->lender_names, &scene->clips.borrowed);
    IdList lenders = pool_ids(&scene->pool, animation->lenders);
    for (size_t i = 0; i < lenders.count; i++) {
        Entity lender = world_find(world, lenders.items[i]);
        if (is_object(world, lender))
            borrow_from(&borrowing, lenders.items[i],
                        json_string_or(json_get(names, id_format(lenders.items[i]).text),
                                       scene_name(scene, lender)));
    }
    id_map_free(&borrowing.object_by_name);
}

void borrowed_clips_update(Scene *scene, const Changes *changes)
{
    enum {
        CAUSES = COMPONENT_BIT(COMPONENT_ANIMATION) | COMPONENT_BIT(COMPONENT_HOME) |
                 COMPONENT_BIT(COMPONENT_INSTANCE) | COMPONENT_BIT(COMPONENT_KEY)
    };
    ComponentMask changed = 0;
    for (size_t i = 0; i < changes->count; i++)
        changed |= changes->items[i].components;
    if (!(changed & CAUSES))
        return;

    Clips *clips = &scene->clips;
    size_t kept = 0;
    for (size_t i = 0; i < clips->all.count; i++)
        if (!clips->all.items[i].loan)
            clips->all.items[kept++] = clips->all.items[i];
    clips->all.count = kept;
    arena_free(&clips->borrowed);

    IdMap is_made = {0};
    for (Query q = world_query(&scene->world, COMPONENT_ANIMATION); query_next(&q);) {
        Id loan = clip_loan(&scene->world, q.entity);
        if (loan && !id_map_get(&is_made, loan)) {
            id_map_put(&is_made, loan, 1);
            make_loan(scene, q.entity, loan);
        }
    }
    id_map_free(&is_made);
}
