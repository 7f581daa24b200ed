#include "scene/variants.h"

#include "base/json/field_json.h"

bool variant_list_has(const VariantList *list, const char *name)
{
    return id_map_get(&list->is_listed, bytes_hash(bytes_of(name)));
}

static void add_name(VariantList *list, const char *name)
{
    if (!*name || variant_list_has(list, name))
        return;
    id_map_put(&list->is_listed, bytes_hash(bytes_of(name)), 1);
    array_push(&list->names, arena_string(list->arena, bytes_of(name)));
}

void variants_list(const Scene *scene, Entity root, size_t limit, VariantList *list)
{
    Pooled last_own = {0};
    Id last_model = 0;
    for (Entity e = scene_first(scene, root); e && limit--; e = scene_next(scene, e, root)) {
        if (!scene_has_variants(scene, e))
            continue;
        const Mesh *mesh = scene_mesh(scene, e);
        for (uint32_t i = 0; mesh->model != last_model && i < mesh->variant_count; i++)
            add_name(list, mesh->variant_names[i]);
        Pooled own = mesh_renderer_get(&scene->world, e)->variants;
        const Json *lists =
            own.index == last_own.index ? NULL : pool_json(&scene->pool, own, list->arena);
        for (size_t i = 0; json_is(lists, JSON_OBJECT) && i < lists->count; i++)
            add_name(list, lists->items[i].key);
        last_model = mesh->model;
        last_own = own;
    }
}

void variant_list_free(VariantList *list)
{
    array_free(&list->names);
    id_map_free(&list->is_listed);
}

static bool check_name(const Scene *scene, const char *name, Error *error)
{
    Arena arena = {0};
    VariantList list = {&arena};
    variants_list(scene, scene_stage_root(scene), SIZE_MAX, &list);
    Buffer names = {0};
    for (size_t i = 0; i < list.names.count; i++)
        buffer_format(&names, "%s\"%s\"", i ? ", " : "", list.names.items[i]);
    bool ok = variant_list_has(&list, name) ||
              error_set(error, "there is no variant \"%.100s\"; there are %s", name,
                        names.size ? buffer_string(&names) : "none");
    buffer_free(&names);
    variant_list_free(&list);
    arena_free(&arena);
    return ok;
}

bool variants_force(Scene *scene, const char *name, Error *error)
{
    if (*name && !check_name(scene, name, error))
        return false;
    scene->forced_variant = pool_add_string(&scene->pool, name);
    for (Query q = world_query(&scene->world, COMPONENT_MESH); query_next(&q);)
        if (scene_has_variants(scene, q.entity))
            world_mark(&scene->world, q.entity, COMPONENT_BIT(COMPONENT_VARIANT));
    scene_update(scene);
    return true;
}
