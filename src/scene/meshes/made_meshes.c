#include "scene/meshes/made_meshes.h"

#include "scene/meshes/recipes.h"

typedef struct {
    Scene *scene;
    IdMap is_due; /* a set of 1 + each of `plans` */
    EntityArray plans;
} Update;

static void hold(Scene *scene, Entity entity, bool is_altered, CachedMesh mesh)
{
    MadeMeshes *made = &scene->made;
    if (!mesh && entity_index(entity) >= made->by_entity.count)
        return;
    array_extend(&made->by_entity, (size_t)entity_index(entity) + 1);
    OwnMeshes *own = &made->by_entity.items[entity_index(entity)];
    mesh_cache_hold(&made->cache, is_altered ? &own->altered : &own->built, mesh);
}

static void update_object(Scene *scene, Entity entity, const WallPlan *plan, const Mitres *mitres)
{
    OwnMeshes before = scene_own_meshes(scene, entity);
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    bool may_alter =
        renderer && (renderer->matrix.index || renderer->normals || renderer->is_flipped ||
                     renderer->kept_share > 0 || scene->made.tile_size_bits.count);
    hold(scene, entity, false, renderer ? recipe_build(scene, entity, plan, mitres) : 0);
    hold(scene, entity, true, 0);
    scene->made.has_altered |= may_alter;
    if (may_alter)
        hold(scene, entity, true, recipe_alter(scene, entity));
    OwnMeshes after = scene_own_meshes(scene, entity);
    if (after.built != before.built || after.altered != before.altered)
        array_push(&scene->made.changed, entity);
}

static void make_due(Update *update, uint32_t number)
{
    if (number && !id_map_get(&update->is_due, number)) {
        id_map_put(&update->is_due, number, 1);
        array_push(&update->plans, number - 1);
    }
}

/* 1 + the parent whose walls an object's mesh depends on, or changes; 0 if there is none. A
 * prefab's root has no parent, and stands in for one. */
static uint32_t plan_of(const Scene *scene, Entity entity)
{
    const World *world = &scene->world;
    if (!is_parametric(world, entity))
        return 0;
    Entity parent = scene_node(scene, entity)->parent;
    if (!wall_get(world, entity) && opening_get(world, entity) && wall_get(world, parent))
        entity = parent;
    bool is_planned = wall_get(world, entity) || shape_follows_walls(shape_get(world, entity));
    return is_planned
               ? 1 + (is_prefab_root(world, entity) ? entity : scene_node(scene, entity)->parent)
               : 0;
}

static void update_with_openings(Scene *scene, Entity entity, const WallPlan *plan,
                                 const Mitres *mitres)
{
    update_object(scene, entity, plan, mitres);
    for (Entity e = wall_get(&scene->world, entity) ? scene_node(scene, entity)->first_child
                                                    : NO_ENTITY;
         e; e = scene_node(scene, e)->next)
        if (opening_get(&scene->world, e))
            update_object(scene, e, NULL, NULL);
}

static void visit(Update *update, Entity entity)
{
    Scene *scene = update->scene;
    IdMap *plans = &scene->made.plan_by_entity;
    uint32_t plan = plan_of(scene, entity), former = plans->count ? id_map_get(plans, entity) : 0;
    make_due(update, former);
    make_due(update, plan);
    if (plan)
        id_map_put(plans, entity, plan);
    else if (former)
        id_map_remove(plans, entity);
    if (!plan)
        update_with_openings(scene, entity, NULL, NULL);
}

static void update_plan(Scene *scene, Entity parent)
{
    if (parent && !is_object(&scene->world, parent))
        return;
    if (is_prefab_root(&scene->world, parent))
        update_with_openings(scene, parent, NULL, NULL);
    WallPlan plan = wall_plan_make(scene, parent);
    size_t next = 0;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        bool is_next = next < plan.walls.count && plan.walls.items[next].entity == e;
        if (plan_of(scene, e))
            update_with_openings(scene, e, &plan, is_next ? &plan.walls.items[next].mitres : NULL);
        next += is_next;
    }
    wall_plan_free(&plan);
}

/* 0 for a material whose size is not in metres. */
static uint32_t tile_size_bits(const Material *material)
{
    uint32_t bits = 0;
    if (material->tile_size >= 1e-6F)
        memcpy(&bits, &material->tile_size, sizeof bits);
    return bits;
}

static bool may_change_tiling(const Scene *scene, Change change)
{
    if (!(change.components & COMPONENT_BIT(COMPONENT_MATERIAL)))
        return false;
    const Material *material = world_get(&scene->world, change.entity, COMPONENT_MATERIAL);
    return !material ||
           tile_size_bits(material) !=
               id_map_get(&scene->made.tile_size_bits, world_id(&scene->world, change.entity));
}

/* Returns whether any differs from before. */
static bool follow_tile_sizes(Scene *scene, const Changes *changes)
{
    bool is_involved = false;
    for (size_t i = 0; i < changes->count; i++)
        is_involved |= may_change_tiling(scene, changes->items[i]);
    if (!is_involved)
        return false;
    IdMap sizes = {0}, *before = &scene->made.tile_size_bits;
    bool differs = false;
    for (Query q = world_query(&scene->world, COMPONENT_MATERIAL); query_next(&q);) {
        uint32_t bits = tile_size_bits(q.value);
        if (bits) {
            id_map_put(&sizes, world_id(&scene->world, q.entity), bits);
            differs |= bits != id_map_get(before, world_id(&scene->world, q.entity));
        }
    }
    differs |= sizes.count != before->count;
    id_map_free(before);
    *before = sizes;
    return differs;
}

void made_meshes_update(Scene *scene, const Changes *changes)
{
    enum { CAUSES = PARAMETRIC_COMPONENTS | COMPONENT_BIT(COMPONENT_MESH) };
    MadeMeshes *made = &scene->made;
    const World *world = &scene->world;
    Update update = {scene};
    bool visits_all = follow_tile_sizes(scene, changes) || made->has_news ||
                      (made->mesh_revision != scene->library.mesh_revision && made->has_altered);
    made->changed.count = 0;
    made->has_news = false;
    made->mesh_revision = scene->library.mesh_revision;

    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].components & CAUSES)
            visit(&update, changes->items[i].entity);
    for (size_t i = 0; i < scene->hierarchy.refreshed.count; i++)
        if (is_parametric(world, scene->hierarchy.refreshed.items[i]) || made->tile_size_bits.count)
            visit(&update, scene->hierarchy.refreshed.items[i]);
    for (Query q = world_query(world, COMPONENT_MESH); visits_all && query_next(&q);)
        visit(&update, q.entity);

    for (size_t i = 0; i < update.plans.count; i++)
        update_plan(scene, update.plans.items[i]);
    id_map_free(&update.is_due);
    array_free(&update.plans);
}

void made_meshes_free(MadeMeshes *made)
{
    mesh_cache_free(&made->cache);
    lettering_free(&made->lettering);
    simplifications_free(&made->simplifications);
    array_free(&made->by_entity);
    id_map_free(&made->plan_by_entity);
    id_map_free(&made->tile_size_bits);
    array_free(&made->changed);
}
