#include "edit/command/lookup.h"

#include "base/text/path.h"
#include "base/text/text.h"

typedef enum { NO_MATCH, TAIL_MATCH, WHOLE_MATCH } PathMatch;

/* Compares from the end, name by name, so a name may itself contain a slash. */
static PathMatch match_path(const Scene *scene, Entity entity, Bytes path)
{
    for (; entity; entity = scene_node(scene, entity)->parent) {
        Bytes name = bytes_of(scene_name(scene, entity));
        if (name.size > path.size || !bytes_equal(bytes_skip(path, path.size - name.size), name))
            return NO_MATCH;
        path.size -= name.size;
        if (path.size == 0)
            return scene_node(scene, entity)->parent ? TAIL_MATCH : WHOLE_MATCH;
        if (path.data[--path.size] != '/')
            return NO_MATCH;
    }
    return NO_MATCH;
}

/* If the path starts with a name that one object alone has, every match lies below that object. */
static Entity narrowest_root(const Scene *scene, Bytes path)
{
    Entity only = NO_ENTITY;
    size_t count = 0;
    for (size_t size = 0; size <= path.size; size++) {
        if (size < path.size && path.data[size] != '/')
            continue;
        NameUse use = name_index_find(&scene->names, &scene->pool, bytes_slice(path, 0, size));
        count += size ? use.count : 2; /* empty names are not indexed */
        only = use.count ? use.combined : only;
    }
    return count == 1 ? only : scene_stage_root(scene);
}

static Entity search_paths(const Scene *scene, const char *text, Error *error)
{
    size_t counts[WHOLE_MATCH + 1] = {0};
    Entity found[WHOLE_MATCH + 1] = {0};
    Bytes path = bytes_of(text);
    Entity root = narrowest_root(scene, path);
    for (Entity entity = scene_first(scene, root); entity;
         entity = scene_next(scene, entity, root)) {
        PathMatch match = match_path(scene, entity, path);
        counts[match]++;
        found[match] = entity;
    }
    PathMatch best = counts[WHOLE_MATCH] ? WHOLE_MATCH : TAIL_MATCH;
    if (counts[best] == 1)
        return found[best];
    if (counts[best] == 0)
        error_write(error, "no object is called \"%.200s\"", text);
    else
        error_write(
            error,
            "\"%.200s\" is ambiguous: %zu objects have that name; use a path of names or an id",
            text, counts[WHOLE_MATCH] + counts[TAIL_MATCH]);
    return NO_ENTITY;
}

Entity lookup_object(const Scene *scene, const char *text, Error *error)
{
    Id id;
    bool is_id = id_parse(bytes_of(text), &id);
    if (is_id && scene_is_present(scene, world_find(&scene->world, id)))
        return world_find(&scene->world, id);

    NameUse use = name_index_find(&scene->names, &scene->pool, bytes_of(text));
    if (use.count == 1 && !strchr(text, '/'))
        return use.combined;
    if (is_id && use.count == 0) {
        error_write(error, "no object has the id %s", text);
        return NO_ENTITY;
    }
    return search_paths(scene, text, error);
}

typedef void AssetVisitor(void *context, Id id, const char *name);

static void visit_assets(const Scene *scene, FieldReference kind, AssetVisitor *visit,
                         void *context)
{
    const Library *library = &scene->library;
    if (kind == REFERS_TO_MESH)
        for (size_t i = 1; i < library->meshes.count; i++)
            if (library->meshes.items[i].id)
                visit(context, library->meshes.items[i].id, library->meshes.items[i].name);
    if (kind == REFERS_TO_IMAGE)
        for (size_t i = 1; i < library->images.count; i++)
            if (library->images.items[i].name)
                visit(context, library->images.items[i].id, library->images.items[i].name);
    if (kind != REFERS_TO_MATERIAL && kind != REFERS_TO_PREFAB)
        return;
    for (Query q = world_query(&scene->world,
                               kind == REFERS_TO_PREFAB ? COMPONENT_HOME : COMPONENT_MATERIAL);
         query_next(&q);)
        if (kind == REFERS_TO_MATERIAL || is_named_prefab(&scene->world, q.entity))
            visit(context, world_id(&scene->world, q.entity), scene_name(scene, q.entity));
}

typedef struct {
    const char *text;
    bool is_file; /* whose extension may be left out */
    Id id;
    size_t counts[2]; /* of matches but for letter case, and of exact ones */
    Id found[2];
} AssetSearch;

static void match_asset(void *context, Id id, const char *name)
{
    AssetSearch *search = context;
    Bytes text = bytes_of(search->text);
    if (id == search->id || text_equal_ignoring_case(bytes_of(name), text) ||
        (search->is_file && bytes_equal(path_stem(name), text))) {
        bool is_exact = id == search->id || strcmp(name, search->text) == 0;
        search->counts[is_exact]++;
        search->found[is_exact] = id;
    }
}

Id lookup_asset(const Scene *scene, FieldReference kind, const char *text, Error *error)
{
    static const char *const nouns[] = {"object", "mesh", "material", "image", "prefab"};
    if (kind == REFERS_TO_OBJECT)
        return world_id(&scene->world, lookup_object(scene, text, error));

    AssetSearch search = {text, kind == REFERS_TO_IMAGE};
    if (id_parse(bytes_of(text), &search.id) && search.id) {
        Entity entity = world_find(&scene->world, search.id);
        if (kind == REFERS_TO_MESH || kind == REFERS_TO_IMAGE ||
            (kind == REFERS_TO_PREFAB ? is_prefab_root(&scene->world, entity)
                                      : world_has(&scene->world, entity, COMPONENT_MATERIAL)))
            return search.id;
    }
    if (kind == REFERS_TO_MATERIAL || kind == REFERS_TO_PREFAB) {
        NameUse use = name_index_find(kind == REFERS_TO_PREFAB ? &scene->prefab_names
                                                               : &scene->material_names,
                                      &scene->pool, bytes_of(text));
        if (use.count == 1)
            return world_id(&scene->world, use.combined);
    }
    visit_assets(scene, kind, match_asset, &search);
    bool is_exact = search.counts[true] > 0;
    if (search.counts[is_exact] == 1)
        return search.found[is_exact];
    if (search.counts[is_exact] == 0 && search.id)
        error_write(error, "that %s is missing, or could not be loaded (its id is %s)", nouns[kind],
                    text);
    else if (search.counts[is_exact] == 0)
        error_write(error, "no %s is called \"%.200s\"", nouns[kind], text);
    else
        error_write(error, "\"%.200s\" is ambiguous: more than one %s has that name; use an id",
                    text, nouns[kind]);
    return 0;
}

Pooled lookup_distinct_asset_name(Scene *scene, FieldReference kind, const char *wanted)
{
    ASSERT(kind == REFERS_TO_MATERIAL || kind == REFERS_TO_PREFAB);
    return name_index_distinct(kind == REFERS_TO_PREFAB ? &scene->prefab_names
                                                        : &scene->material_names,
                               &scene->pool, wanted);
}
