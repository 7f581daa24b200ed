#include "edit/prefab.h"

#include "edit/objects.h"
#include "edit/subtree.h"
#include "scene/overrides.h"

typedef struct {
    Id prefab, owner;
} Absorption;

static Id id_inside_prefab(void *context, Id id)
{
    const Absorption *into = context;
    return id == into->owner ? into->prefab : id_derive(into->prefab, id_underive(into->owner, id));
}

/* The entity stays alive as a bare member, which keeps it selected, hidden or locked. */
static void become_member(History *history, const Record *original, Id owner, IdList head, Id copy)
{
    Scene *scene = history->scene;
    IdList tail = pool_ids(&scene->pool, instances_path_of(&scene->world, &scene->pool,
                                                           world_find(&scene->world, copy)));
    Buffer path = {0};
    buffer_append(&path, head.items, head.count * sizeof(Id));
    buffer_append(&path, tail.items, tail.count * sizeof(Id));

    Record record = {original->id};
    record_add(&record, COMPONENT_MEMBER,
               &(Member){owner, pool_add(&scene->pool, buffer_bytes(&path))});
    record_set_home(&record, record_home(original));
    edit_write(history, &record);
    buffer_free(&path);
}

void prefab_absorb(History *history, const RecordList *records, Id prefab, Id owner, IdList path,
                   Id parent)
{
    RecordList copies = {0};
    Absorption into = {prefab, id_along_path(owner, path)};
    subtrees_rename(&history->scene->pool, records, prefab, id_inside_prefab, &into, &copies);

    Record original;
    Record copy;
    Bytes originals = buffer_bytes(records);
    for (Bytes rest = buffer_bytes(&copies);
         record_list_next(&rest, &copy) && record_list_next(&originals, &original);) {
        if (record_has(&copy, COMPONENT_PARENT) && !copy.values.parent.id)
            copy.values.parent.id = parent;
        edit_write(history, &copy);
        if (original.id != owner)
            become_member(history, &original, owner, path, copy.id);
    }
    buffer_free(&copies);
}

static void write_instance_root(History *history, Record *record, Id prefab, Pooled name,
                                const Transform *transform)
{
    Overrides own = {0};
    overrides_set(&own, COMPONENT_NAME, overrides_own_fields(COMPONENT_NAME), &(Name){name});
    overrides_set(&own, COMPONENT_TRANSFORM, overrides_own_fields(COMPONENT_TRANSFORM), transform);
    record->components &= ~(ComponentMask)INHERITED_COMPONENTS;
    record_add(record, COMPONENT_INSTANCE, &(Instance){prefab});
    record_set_overrides(record, &own);
    edit_write(history, record);
}

Id prefab_create(History *history, Entity root, const char *name, Error *error)
{
    Scene *scene = history->scene;
    World *world = &scene->world;
    EntityArray roots = {&root, 1};
    if (!objects_check_movable(scene, &roots, error) || !prefab_free_member(history, root, error))
        return 0;

    Id prefab = id_generate(&scene->ids);
    RecordList records = {0};
    subtrees_copy(scene, &roots, &records);
    prefab_absorb(history, &records, prefab, world_id(world, root), (IdList){0}, 0);
    buffer_free(&records);

    Entity prefab_root = world_find(world, prefab);
    edit_set(history, prefab_root, COMPONENT_NAME, 1, &(Name){pool_add_string(&scene->pool, name)});
    edit_set(history, prefab_root, COMPONENT_TRANSFORM, overrides_own_fields(COMPONENT_TRANSFORM),
             &(Transform){POSE_IDENTITY});
    edit_set(history, prefab_root, COMPONENT_PARENT, ~(FieldMask)0, &(Parent){0});

    Record record;
    record_read(world, world_id(world, root), &record);
    const Name *own_name = world_get(world, root, COMPONENT_NAME);
    write_instance_root(history, &record, prefab, own_name->text, transform_get(world, root));
    scene_update(scene);
    return prefab;
}

Entity prefab_place(History *history, Id prefab, Pooled name, Placement *placement)
{
    Scene *scene = history->scene;
    Record record;
    record_init_object(&record, id_generate(&scene->ids));
    record_set_home(&record, placement->home);
    record.values.parent = placement_take(history, placement);
    write_instance_root(history, &record, prefab, name, &(Transform){POSE_IDENTITY});
    return world_find(&scene->world, record.id);
}

/* An orphan stays with the nested instance that its path leads through, if there is one. */
static void lift_orphan(Scene *scene, Id prefab, Record *record)
{
    const World *world = &scene->world;
    Member *member = &record->values.member;
    IdList path = pool_ids(&scene->pool, member->path);
    if (path.count > 1 &&
        is_instance_root(world, world_find(world, id_derive(prefab, path.items[0]))))
        *member = (Member){id_derive(member->owner, path.items[0]),
                           pool_add_ids(&scene->pool, (IdList){path.items + 1, path.count - 1})};
    else if (!is_instance_root(world, world_find(world, prefab)))
        record->components = 0;
}

/* All are worked out before any is written, since writing changes who owns whom. */
static RecordList lift_instance(Scene *scene, Entity root)
{
    const World *world = &scene->world;
    EntityArray parts = {0};
    for (Entity entity = root; entity; entity = hierarchy_next(&scene->hierarchy, entity, root))
        if (instances_owner(world, entity) == root)
            array_push(&parts, entity);
    for (Query q = world_query(world, COMPONENT_ORPHAN); query_next(&q);)
        if (is_orphan(world, q.entity) && instances_owner(world, q.entity) == root)
            array_push(&parts, q.entity);

    RecordList lifted = {0};
    for (size_t i = 0; i < parts.count; i++) {
        Entity entity = parts.items[i];
        Record record;
        record_read(world, world_id(world, entity), &record);
        if (is_orphan(world, entity))
            lift_orphan(scene, instance_get(world, root)->prefab, &record);
        else
            subtrees_lift(scene, entity, instances_source(world, entity), &record);
        record_list_push(&lifted, &record);
    }
    array_free(&parts);
    return lifted;
}

/* Objects that hang from a member which is gone now hang from where they were shown. */
static void adopt_displaced(History *history, Entity root)
{
    const Scene *scene = history->scene;
    for (size_t i = 0; i < scene->hierarchy.displaced.count; i++) {
        Entity entity = scene->hierarchy.displaced.items[i];
        Parent parent = {world_id(&scene->world, root), parent_get(&scene->world, entity)->order};
        if (scene_node(scene, entity)->parent == root && !is_member(&scene->world, entity))
            edit_set(history, entity, COMPONENT_PARENT, ~(FieldMask)0, &parent);
    }
}

/* A member that was switched off has, as an object of its own, been deleted. */
static bool delete_switched_off(History *history, Entity root, Error *error)
{
    const Scene *scene = history->scene;
    EntityArray off = {0};
    for (Entity entity = root; entity;) {
        bool is_off = scene_node(scene, entity)->flags & NODE_OFF && entity != root;
        if (is_off && !is_member(&scene->world, entity))
            array_push(&off, entity);
        entity = (is_off ? hierarchy_skip : hierarchy_next)(&scene->hierarchy, entity, root);
    }
    bool ok = objects_delete(history, &off, error);
    array_free(&off);
    return ok;
}

bool prefab_unpack(History *history, Entity root, Error *error)
{
    Scene *scene = history->scene;
    if (!is_instance_root(&scene->world, root))
        return error_set(error, "\"%s\" is not an instance of a prefab or model",
                         scene_name(scene, root));
    if (!instances_source(&scene->world, root) || scene->instances.blocked_count)
        return error_set(error, "\"%s\" cannot be unpacked while its prefab is missing or broken",
                         scene_name(scene, root));

    RecordList lifted = lift_instance(scene, root);
    adopt_displaced(history, root);
    Record record;
    for (Bytes rest = buffer_bytes(&lifted); record_list_next(&rest, &record);)
        edit_write(history, &record);
    buffer_free(&lifted);
    scene_update(scene);

    bool ok = delete_switched_off(history, root, error);
    scene_update(scene);
    return ok;
}

bool prefab_unpack_completely(History *history, Entity root, Error *error)
{
    const Scene *scene = history->scene;
    for (Entity entity = root; entity; entity = hierarchy_next(&scene->hierarchy, entity, root))
        while (is_instance_root(&scene->world, entity))
            if (!prefab_unpack(history, entity, error))
                return false;
    return true;
}

bool prefab_free_member(History *history, Entity entity, Error *error)
{
    const World *world = &history->scene->world;
    while (is_member(world, entity))
        if (!prefab_unpack(history, instances_owner(world, entity), error))
            return false;
    return true;
}
