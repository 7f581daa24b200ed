#include "edit/rebase.h"

#include "scene/file/document_write.h"

/* The three sides of the merge: the change starts from `base`, and ends at `mine`. */
typedef struct {
    const Scene *scene;
    RecordList base, mine, theirs;
    IdMap is_listed;
    IdMap is_ending; /* instances that the change deletes, unpacks or gives another prefab */
} Sides;

static void list_current(Sides *sides, Id id, Record *current)
{
    id_map_put(&sides->is_listed, id, 1);
    record_read(&sides->scene->world, id, current);
    record_list_push(&sides->theirs, current);
}

/* Nothing can come back into a prefab whose file has been deleted. */
static bool has_home(const Sides *sides, const Record *record)
{
    Id home = record_home(record);
    return home == SCENE_DOCUMENT || world_find(&sides->scene->world, home) ||
           id_map_get(&sides->is_listed, home);
}

/* What hangs from an object that is to go, and is no part of the change, is the other writer's. */
static void list_descendants(Sides *sides, Entity root)
{
    const Hierarchy *hierarchy = &sides->scene->hierarchy;
    for (Entity entity = hierarchy_next(hierarchy, root, root); entity;) {
        Id id = world_id(&sides->scene->world, entity);
        bool is_listed = id_map_get(&sides->is_listed, id);
        if (!is_listed && document_needs_record(sides->scene, entity))
            list_current(sides, id, &(Record){0});
        bool has_own_fate = is_listed && !is_member(&sides->scene->world, entity);
        entity = (has_own_fate ? hierarchy_skip : hierarchy_next)(hierarchy, entity, root);
    }
}

/* Overrides end with their instance, even those of orphans, which hang from nothing. */
static void list_ending_overrides(Sides *sides)
{
    const World *world = &sides->scene->world;
    for (Query q = world_query(world, COMPONENT_OVERRIDES);
         sides->is_ending.count && query_next(&q);) {
        const Member *member = member_get(world, q.entity);
        Id id = world_id(world, q.entity);
        if (member && id_map_get(&sides->is_ending, member->owner) &&
            !id_map_get(&sides->is_listed, id))
            list_current(sides, id, &(Record){0});
    }
}

/* They do not change, but a cycle may lead through them. */
static void list_ancestors(Sides *sides, Id id)
{
    Record current;
    for (; world_find(&sides->scene->world, id) && !id_map_get(&sides->is_listed, id);
         id = record_anchor(&current)) {
        list_current(sides, id, &current);
        record_list_push(&sides->base, &current);
        record_list_push(&sides->mine, &current);
    }
}

static void list_sides(Sides *sides, const RecordList *from, const RecordList *to)
{
    const World *world = &sides->scene->world;
    Record old, wanted;
    for (Bytes rest = buffer_bytes(from); record_list_next(&rest, &old);)
        list_current(sides, old.id, &wanted);

    Bytes rest = buffer_bytes(from);
    for (Bytes ends = buffer_bytes(to);
         record_list_next(&rest, &old) && record_list_next(&ends, &wanted);) {
        Entity entity = world_find(world, old.id);
        if (!has_home(sides, &wanted))
            wanted = old;
        record_list_push(&sides->base, &old);
        record_list_push(&sides->mine, &wanted);
        if (!wanted.components && is_object(world, entity) && !is_member(world, entity))
            list_descendants(sides, entity);
        if (record_prefab(&old) && record_prefab(&old) != record_prefab(&wanted))
            id_map_put(&sides->is_ending, old.id, 1);
    }
    list_ending_overrides(sides);
    for (rest = buffer_bytes(to); record_list_next(&rest, &wanted);)
        list_ancestors(sides, record_anchor(&wanted));
}

void rebase_change(const Scene *scene, RecordList *from, RecordList *to, Conflicts *conflicts)
{
    Sides sides = {scene};
    list_sides(&sides, from, to);
    Merged merged = tree_merge(&scene->world, &sides.base, &sides.mine, &sides.theirs);
    conflicts_add_all(conflicts, &merged);

    from->size = to->size = 0;
    Record current, wanted;
    for (Bytes rest = buffer_bytes(&merged.mine); record_list_next(&rest, &wanted);) {
        record_read(&scene->world, wanted.id, &current);
        if (record_equal(&current, &wanted))
            continue;
        record_list_push(from, &current);
        record_list_push(to, &wanted);
    }
    merged_free(&merged);
    buffer_free(&sides.base);
    buffer_free(&sides.mine);
    buffer_free(&sides.theirs);
    id_map_free(&sides.is_listed);
    id_map_free(&sides.is_ending);
}
