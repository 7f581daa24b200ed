#include "panels/tree.h"

#include "base/text/search.h"
#include "scene/drafting/dimensions.h"

enum { FOLD_CLOSED = 1, FOLD_OPEN };

void tree_free(Tree *tree)
{
    array_free(&tree->rows);
    id_map_free(&tree->folds);
    buffer_free(&tree->search);
}

Entity tree_present_from(const Scene *scene, Entity sibling, bool is_forwards)
{
    while (sibling && scene_node(scene, sibling)->flags & NODE_OFF)
        sibling =
            is_forwards ? scene_node(scene, sibling)->next : scene_node(scene, sibling)->previous;
    return sibling;
}

bool tree_is_open(const Tree *tree, const Scene *scene, Entity entity)
{
    Id id = world_id(&scene->world, entity);
    uint32_t fold = id_map_get(&tree->folds, id);
    return tree->search.size || (fold ? fold == FOLD_OPEN : id == scene_stage(scene));
}

void tree_set_open(Tree *tree, const Scene *scene, Entity entity, bool is_open)
{
    Id id = world_id(&scene->world, entity);
    uint32_t fold = is_open ? FOLD_OPEN : FOLD_CLOSED;
    tree->is_current &= id_map_get(&tree->folds, id) == fold;
    id_map_put(&tree->folds, id, fold);
}

void tree_set_search(Tree *tree, Bytes text)
{
    text = bytes_trim(text);
    if (bytes_equal(text, buffer_bytes(&tree->search)))
        return;
    tree->search.size = 0;
    buffer_append(&tree->search, text.data, text.size);
    tree->is_current = false;
}

/* The object listed after `entity`, whose depth replaces `*depth`. */
static Entity step(const Tree *tree, const Scene *scene, Entity entity, uint32_t *depth)
{
    Entity child = tree_present_from(scene, scene_node(scene, entity)->first_child, true);
    if (child && tree_is_open(tree, scene, entity)) {
        ++*depth;
        return child;
    }
    for (;; --*depth) {
        Entity next = tree_present_from(scene, scene_node(scene, entity)->next, true);
        if (next || *depth == 0)
            return next;
        entity = scene_node(scene, entity)->parent;
    }
}

void tree_update(Tree *tree, const Scene *scene)
{
    if (tree->is_current && tree->revision == scene->revisions.tree &&
        tree->stage == scene_stage(scene))
        return;
    tree->is_current = true;
    tree->revision = scene->revisions.tree;
    tree->stage = scene_stage(scene);

    /* The rows past `kept` are ancestors of the current object, which stay only if it or a later
     * descendant of theirs matches the search. */
    Search search = search_create(buffer_bytes(&tree->search));
    size_t kept = 0;
    uint32_t depth = 0;
    tree->rows.count = 0;
    for (Entity entity = scene_first(scene, scene_stage_root(scene)); entity;
         entity = step(tree, scene, entity, &depth)) {
        while (tree->rows.count > kept && array_last(&tree->rows).depth >= depth)
            tree->rows.count--;
        bool matches =
            !tree->search.size || search_finds(&search, bytes_of(scene_name(scene, entity)));
        array_push(&tree->rows, (TreeRow){entity, depth, !matches});
        if (matches)
            kept = tree->rows.count;
    }
    tree->rows.count = kept;
    search_free(&search);
}

int32_t tree_find_row(const Tree *tree, Entity entity)
{
    for (size_t row = 0; entity && row < tree->rows.count; row++)
        if (tree->rows.items[row].entity == entity)
            return (int32_t)row;
    return NO_ROW;
}

const char *tree_icon(const Scene *scene, Entity entity)
{
    static const char *const lights[] = {[LIGHT_POINT] = "light",
                                         [LIGHT_SPOT] = "spot",
                                         [LIGHT_DIRECTIONAL] = "sun",
                                         [LIGHT_AREA] = "spot"};
    const World *world = &scene->world;
    const PrefabInstance *instance = instance_get(world, entity);
    const Light *light = world_get(world, entity, COMPONENT_LIGHT);
    if (scene_is_placeholder(scene, entity) ||
        (world_has(world, entity, COMPONENT_DIMENSION) &&
         !dimension_measure(scene, entity, &(Measurement){0})))
        return "missing";
    if (instance)
        return world_has(world, world_find(world, instance->prefab), COMPONENT_IMPORTED) ? "model"
                                                                                         : "prefab";
    if (light)
        return lights[light->kind];
    if (world_has(world, entity, COMPONENT_CAMERA))
        return "camera";
    for (Component kind = COMPONENT_WALL; kind <= COMPONENT_NOTE; kind++)
        if (world_has(world, entity, kind))
            return component_types[kind].key;
    if (world_has(world, entity, COMPONENT_MESH))
        return "mesh";
    return scene_node(scene, entity)->first_child ? "group" : "empty";
}
