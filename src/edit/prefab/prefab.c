#include "edit/prefab/prefab.h"

#include "edit/animation/keys.h"
#include "edit/objects.h"
#include "edit/subtree.h"
#include "scene/prefab/overrides.h"

typedef struct {
    Id from, to;
} Heads;

static Id id_inside_prefab(void *context, Id id)
{
    const Heads *heads = context;
    return id_in_copy(id, heads->from, heads->to);
}

void prefab_absorb(History *history, const RecordList *records, Id prefab, Id owner, Id head,
                   Id parent)
{
    RecordList copies = {0};
    subtrees_rename(records, prefab, id_inside_prefab, &(Heads){head, prefab}, &copies);
    Record record;
    for (Bytes rest = buffer_bytes(&copies); record_list_next(&rest, &record);) {
        if (record_has(&record, COMPONENT_PARENT) && !record.values.parent.id)
            record.values.parent.id = parent;
        edit_write(history, &record);
    }
    buffer_free(&copies);

    /* The originals stay alive as bare members, which keeps them selected, hidden or locked. */
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        record.components &= COMPONENT_BIT(COMPONENT_HOME);
        record_add(&record, COMPONENT_MEMBER, &(Member){owner});
        if (record.id != owner)
            edit_write(history, &record);
    }
}

static void write_instance_root(History *history, Record *record, Id prefab, Pooled name,
                                const Transform *transform)
{
    Overrides own = {0};
    overrides_set(&own, COMPONENT_NAME, overrides_own_fields(COMPONENT_NAME), &(Name){name});
    overrides_set(&own, COMPONENT_TRANSFORM, overrides_own_fields(COMPONENT_TRANSFORM), transform);
    record->components &= ~(ComponentMask)INHERITED_COMPONENTS;
    record_add(record, COMPONENT_INSTANCE, &(PrefabInstance){prefab});
    record_set_overrides(record, &own);
    edit_write(history, record);
}

void prefab_take_shape(History *history, Entity prefab_root, Entity copy)
{
    const Scene *scene = history->scene;
    Transform own = *transform_get(&scene->world, copy);
    Pose pose = transform_get(&scene->world, prefab_root)->pose;
    Pose seen;
    pose_under(MAT4_IDENTITY, world_matrix(scene, copy), pose, &seen);
    pose.scale = seen.scale;
    pose.shear = seen.shear;
    edit_set(history, copy, COMPONENT_TRANSFORM, TRANSFORM_SCALE | TRANSFORM_SHEAR, &own);
    objects_set_pose(history, prefab_root, pose);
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
    prefab_absorb(history, &records, prefab, world_id(world, root), world_id(world, root), 0);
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
    if (objects_offsets_stretch(scene, root))
        prefab_take_shape(history, prefab_root, root);
    scene_update(scene);
    keys_move_into_prefab(history, root, prefab);
    scene_update(scene);
    return prefab;
}

Entity prefab_place(History *history, Id prefab, const char *name, Placement *placement)
{
    Scene *scene = history->scene;
    Record record;
    record_init_object(&record, id_generate(&scene->ids));
    record_set_home(&record, placement->home);
    record.values.parent = placement_take(history, placement);
    const char *prefab_name = scene_name(scene, world_find(&scene->world, prefab));
    Pooled text = name ? pool_add_string(&scene->pool, name)
                       : name_index_distinct(&scene->names, &scene->pool, prefab_name);
    write_instance_root(history, &record, prefab, text, &(Transform){POSE_IDENTITY});
    return world_find(&scene->world, record.id);
}

/* An orphan of a variant may be its base's, and stays. Any other has nothing left to override. */
static void lift_orphan(const World *world, Entity root, Record *record)
{
    if (!is_instance_root(world, instances_source(world, root)))
        record->components = 0;
}

static bool lacks_a_prefab(const Scene *scene, Entity root)
{
    for (Entity entity = root; entity; entity = hierarchy_next(&scene->hierarchy, entity, root)) {
        const PrefabInstance *instance = instance_get(&scene->world, entity);
        if (instance && instances_owner(&scene->world, entity) == root &&
            !world_find(&scene->world, instance->prefab))
            return true;
    }
    return false;
}

/* The root, its members and its orphans. While another object has a member's id, the members below
 * that one may be anywhere in the tree. */
static EntityArray list_parts(const Scene *scene, Entity root)
{
    const World *world = &scene->world;
    bool has_shadows = scene->instances.shadows.count > 0;
    EntityArray parts = {0};
    array_push(&parts, root);
    for (Entity entity = root;
         !has_shadows && (entity = hierarchy_next(&scene->hierarchy, entity, root));)
        if (instances_owner(world, entity) == root)
            array_push(&parts, entity);
    for (Query q = world_query(world, has_shadows ? COMPONENT_MEMBER : COMPONENT_ORPHAN);
         query_next(&q);)
        if (is_member(world, q.entity) && instances_owner(world, q.entity) == root)
            array_push(&parts, q.entity);
    return parts;
}

/* All are worked out before any is written, since writing changes who owns whom. */
static RecordList lift_instance(const Scene *scene, Entity root)
{
    const World *world = &scene->world;
    EntityArray parts = list_parts(scene, root);
    RecordList lifted = {0};
    for (size_t i = 0; i < parts.count; i++) {
        Entity entity = parts.items[i];
        Record record;
        record_read(world, world_id(world, entity), &record);
        if (is_orphan(world, entity))
            lift_orphan(world, root, &record);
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
    if (!instances_source(&scene->world, root) || lacks_a_prefab(scene, root) ||
        scene->instances.blocked_count)
        return error_set(error,
                         "\"%s\" cannot be unpacked while a prefab of it is missing or broken",
                         scene_name(scene, root));

    if (scene->unfinished_model_count)
        return error_set(error, "\"%s\" cannot be unpacked until the models have loaded",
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
