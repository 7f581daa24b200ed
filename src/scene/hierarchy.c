/* An update has three steps: relink the objects whose Parent changed, find the topmost objects
 * that need new matrices, and walk down from each of those, parents first. */
#include "scene/hierarchy.h"

#include "scene/prefab/instances.h"

enum {
    MARK_LINKED = 1 << 0,
    MARK_UNSORTED = 1 << 1, /* its children */
    MARK_DIRTY = 1 << 2,
    MARK_COVERED = 1 << 3, /* it or an ancestor is dirty; valid in the current visit */
    MARK_ON_PATH = 1 << 4,
};

#define LINK_CAUSES (COMPONENT_BIT(COMPONENT_PARENT) | COMPONENT_BIT(COMPONENT_HOME))
#define REFRESH_CAUSES                                                                             \
    (COMPONENT_BIT(COMPONENT_TRANSFORM) | COMPONENT_BIT(COMPONENT_ENABLED) |                       \
     COMPONENT_BIT(COMPONENT_VISIBILITY) | COMPONENT_BIT(COMPONENT_VARIANT) | TAG_COMPONENTS)

/* Up to this many objects each search for their place; more are appended, then sorted. */
enum { FEW = 8 };

typedef struct {
    Hierarchy *hierarchy;
    const World *world;
    EntityArray loose, unsorted, dirty, path;
} Update;

typedef struct {
    double order;
    Id id;
    Entity entity;
} SortKey;

void hierarchy_init(Hierarchy *hierarchy)
{
    *hierarchy = (Hierarchy){0};
    array_extend(&hierarchy->nodes, 1);
    array_push(&hierarchy->world_from_local, MAT4_IDENTITY);
}

void hierarchy_free(Hierarchy *hierarchy)
{
    array_free(&hierarchy->nodes);
    array_free(&hierarchy->world_from_local);
    array_free(&hierarchy->displaced);
    array_free(&hierarchy->refreshed);
    id_map_free(&hierarchy->faded);
}

static Node *node_of(const Update *update, Entity entity)
{
    return &update->hierarchy->nodes.items[entity_index(entity)];
}

static SortKey sort_key(const World *world, Entity entity)
{
    return (SortKey){parent_get(world, entity)->order, world_id(world, entity), entity};
}

static int compare_keys(const void *a, const void *b)
{
    const SortKey *left = a;
    const SortKey *right = b;
    if (left->order != right->order)
        return left->order < right->order ? -1 : 1;
    return id_compare(&left->id, &right->id);
}

static bool sorts_before(const World *world, Entity a, Entity b)
{
    SortKey keys[] = {sort_key(world, a), sort_key(world, b)};
    return compare_keys(&keys[0], &keys[1]) < 0;
}

/* Makes two children of `parent` neighbours. NO_ENTITY stands for either end of the list. */
static void join(const Update *update, Entity parent, Entity previous, Entity next)
{
    if (previous)
        node_of(update, previous)->next = next;
    else
        node_of(update, parent)->first_child = next;
    if (next)
        node_of(update, next)->previous = previous;
    else
        node_of(update, parent)->last_child = previous;
}

static void unlink_node(const Update *update, Entity entity)
{
    Node *node = node_of(update, entity);
    if (!(node->marks & MARK_LINKED))
        return;
    join(update, node->parent, node->previous, node->next);
    node->parent = node->previous = node->next = NO_ENTITY;
    node->marks &= ~MARK_LINKED;
}

static void link_after(const Update *update, Entity entity, Entity parent, Entity previous)
{
    Entity next = previous ? node_of(update, previous)->next : node_of(update, parent)->first_child;
    join(update, parent, previous, entity);
    join(update, parent, entity, next);
    node_of(update, entity)->parent = parent;
    node_of(update, entity)->marks |= MARK_LINKED;
}

static void link_under(Update *update, Entity entity, Entity parent)
{
    Entity previous = node_of(update, parent)->last_child;
    if (update->loose.count <= FEW) {
        while (previous && sorts_before(update->world, entity, previous))
            previous = node_of(update, previous)->previous;
    } else if (previous && !(node_of(update, parent)->marks & MARK_UNSORTED) &&
               sorts_before(update->world, entity, previous)) {
        node_of(update, parent)->marks |= MARK_UNSORTED;
        array_push(&update->unsorted, parent);
    }
    link_after(update, entity, parent, previous);
}

static void sort_children(const Update *update, Entity parent)
{
    Node *node = node_of(update, parent);
    ARRAY(SortKey) keys = {0};
    for (Entity child = node->first_child; child; child = node_of(update, child)->next)
        array_push(&keys, sort_key(update->world, child));
    array_sort(&keys, compare_keys);

    node->first_child = node->last_child = NO_ENTITY;
    node->marks &= ~MARK_UNSORTED;
    for (size_t i = 0; i < keys.count; i++)
        link_after(update, keys.items[i].entity, parent, node->last_child);
    array_free(&keys);
}

static void mark_dirty(Update *update, Entity entity)
{
    if (!(node_of(update, entity)->marks & MARK_DIRTY))
        array_push(&update->dirty, entity);
    node_of(update, entity)->marks |= MARK_DIRTY;
}

static void loosen(Update *update, Entity entity)
{
    unlink_node(update, entity);
    array_push(&update->loose, entity);
}

static void note_change(Update *update, Change change)
{
    Node *node = node_of(update, change.entity);
    if (!is_object(update->world, change.entity)) {
        unlink_node(update, change.entity);
        while (node->first_child)
            loosen(update, node->first_child);
        update->hierarchy->present_count -= node_is_present(node);
        *node = (Node){0};
    } else if (change.components & LINK_CAUSES) {
        loosen(update, change.entity);
    } else if (change.components & REFRESH_CAUSES) {
        mark_dirty(update, change.entity);
    }
}

/* An orphan's children stay with its instance, and any other object goes to the top of its
 * document. A member goes where its original went, which may be under a nested instance. */
static Entity stand_in_parent(const World *world, Entity entity)
{
    Entity original = entity;
    for (int level = 0; level < PREFAB_MAX_NESTING && is_member(world, original) &&
                        instances_source(world, original);
         level++)
        original = instances_source(world, original);

    Entity named = world_find(world, parent_get(world, original)->id);
    const Member *member = member_get(world, is_orphan(world, named) ? named : original);
    Id head = member ? member->owner : home_of(world, original);
    return world_find(world, id_in_copy(head, world_id(world, original), world_id(world, entity)));
}

static void displace(Update *update, Entity entity)
{
    const World *world = update->world;
    Entity parent = stand_in_parent(world, entity);
    array_push(&update->hierarchy->displaced, entity);
    if (is_object(world, parent) || home_of(world, entity) == SCENE_DOCUMENT)
        link_under(update, entity, is_object(world, parent) ? parent : NO_ENTITY);
}

static void place(Update *update, Entity entity)
{
    const World *world = update->world;
    if (!is_object(world, entity) || node_of(update, entity)->marks & MARK_LINKED)
        return;
    mark_dirty(update, entity);
    if (is_prefab_root(world, entity))
        return;

    Id named = parent_get(world, entity)->id;
    Entity parent = world_find(world, named);
    if (home_of(world, parent) != home_of(world, entity) || (named && !is_object(world, parent)))
        displace(update, entity);
    else
        link_under(update, entity, parent);
}

/* The path has come back to `start`. Cuts it at the last object that is not a member, since only
 * such a one can leave its place, and forgets the part of the path above that. */
static void cut_cycle(Update *update, Entity start)
{
    while (array_last(&update->path) != start &&
           is_member(update->world, array_last(&update->path))) {
        Node *node = node_of(update, array_pop(&update->path));
        node->marks &= ~MARK_ON_PATH;
        node->visit = 0;
    }
    Entity last = array_last(&update->path);
    Entity top = world_find(update->world, home_of(update->world, last));
    unlink_node(update, last);
    link_under(update, last, is_object(update->world, top) ? top : NO_ENTITY);
    array_push(&update->hierarchy->displaced, last);
    mark_dirty(update, last);
}

/* Climbs from a dirty object, and notes at each ancestor whether it or one above is dirty. Notes
 * last for the visit, so all climbs together pass each node once. Meeting the path again means a
 * cycle, which is cut there. */
static void climb(Update *update, Entity entity)
{
    uint32_t visit = update->hierarchy->visit;
    for (; entity && node_of(update, entity)->visit != visit;
         entity = node_of(update, entity)->parent) {
        node_of(update, entity)->visit = visit;
        node_of(update, entity)->marks |= MARK_ON_PATH;
        array_push(&update->path, entity);
    }
    if (node_of(update, entity)->marks & MARK_ON_PATH)
        cut_cycle(update, entity);
    while (update->path.count) {
        Node *node = node_of(update, array_pop(&update->path));
        const Node *parent = node_of(update, node->parent);
        bool is_covered =
            node->marks & MARK_DIRTY || (parent->visit == visit && parent->marks & MARK_COVERED);
        node->marks =
            (node->marks & ~(MARK_ON_PATH | MARK_COVERED)) | (is_covered ? MARK_COVERED : 0);
    }
}

static uint32_t visibility_flags(const Visibility *visibility)
{
    return (visibility->is_rendered ? 0 : NODE_UNRENDERED) |
           (!visibility->is_rendered && visibility->is_own_scene ? NODE_ASIDE : 0) |
           (visibility->is_seen ? 0 : NODE_OFF_CAMERA) |
           (visibility->casts_shadows ? 0 : NODE_SHADOWLESS) |
           (visibility->is_camera_only ? NODE_CAMERA_ONLY | NODE_SHADOWLESS : 0);
}

static uint32_t own_flags(const Hierarchy *hierarchy, const World *world, Entity entity)
{
    const Enabled *enabled = world_get(world, entity, COMPONENT_ENABLED);
    const Visibility *visibility = world_get(world, entity, COMPONENT_VISIBILITY);
    return (home_of(world, entity) == hierarchy->stage ? NODE_ON_STAGE : 0) |
           (visibility ? visibility_flags(visibility) : 0) |
           (hierarchy->faded.count && id_map_get(&hierarchy->faded, entity) ? NODE_FADED : 0) |
           (enabled->is_on ? 0 : NODE_OFF) |
           (world_has(world, entity, COMPONENT_SELECTED) ? NODE_SELECTED : 0) |
           (world_has(world, entity, COMPONENT_HIDDEN) ? NODE_HIDDEN : 0) |
           (world_has(world, entity, COMPONENT_LOCKED) ? NODE_LOCKED : 0);
}

static void refresh_subtree(const Update *update, Entity root)
{
    Hierarchy *hierarchy = update->hierarchy;
    Mat4 *matrices = hierarchy->world_from_local.items;
    for (Entity entity = root; entity; entity = hierarchy_next(hierarchy, entity, root)) {
        Node *node = node_of(update, entity);
        matrices[entity_index(entity)] = pose_matrix_under(
            matrices[entity_index(node->parent)], &transform_get(update->world, entity)->pose);
        hierarchy->present_count -= node_is_present(node);
        node->flags =
            node_of(update, node->parent)->flags | own_flags(hierarchy, update->world, entity);
        hierarchy->present_count += node_is_present(node);
        node->marks &= ~MARK_DIRTY;
        array_push(&hierarchy->refreshed, entity);
    }
}

void hierarchy_update(Hierarchy *hierarchy, const World *world, const Changes *changes)
{
    Update update = {hierarchy, world};
    array_reserve(&hierarchy->nodes, world->slots.capacity);
    array_reserve(&hierarchy->world_from_local, world->slots.capacity);
    array_extend(&hierarchy->nodes, world->slots.count);
    array_extend(&hierarchy->world_from_local, world->slots.count);
    hierarchy->refreshed.count = 0;
    hierarchy->visit++;

    while (hierarchy->displaced.count)
        loosen(&update, array_pop(&hierarchy->displaced));
    for (size_t i = 0; i < changes->count; i++)
        note_change(&update, changes->items[i]);
    for (size_t i = 0; i < update.loose.count; i++)
        place(&update, update.loose.items[i]);
    for (size_t i = 0; i < update.dirty.count; i++)
        climb(&update, update.dirty.items[i]);
    for (size_t i = 0; i < update.unsorted.count; i++)
        sort_children(&update, update.unsorted.items[i]);

    for (size_t i = 0; i < update.dirty.count; i++) {
        const Node *node = node_of(&update, update.dirty.items[i]);
        const Node *parent = node_of(&update, node->parent);
        if (node->marks & MARK_DIRTY &&
            !(parent->visit == hierarchy->visit && parent->marks & MARK_COVERED))
            refresh_subtree(&update, update.dirty.items[i]);
    }
    array_free(&update.loose);
    array_free(&update.unsorted);
    array_free(&update.dirty);
    array_free(&update.path);
}

Entity hierarchy_skip(const Hierarchy *hierarchy, Entity entity, Entity root)
{
    for (; entity && entity != root; entity = hierarchy_node(hierarchy, entity)->parent)
        if (hierarchy_node(hierarchy, entity)->next)
            return hierarchy_node(hierarchy, entity)->next;
    return NO_ENTITY;
}

Entity hierarchy_next(const Hierarchy *hierarchy, Entity entity, Entity root)
{
    Entity child = hierarchy_node(hierarchy, entity)->first_child;
    return child ? child : hierarchy_skip(hierarchy, entity, root);
}
