#include "workspace/missing_assets.h"

#include "assets/tile_image.h"
#include "base/json/field_json.h"
#include "base/text/path.h"
#include "io/notice.h"
#include "workspace/filing/trash.h"

static void learn_name(Library *library, const Json *holder, const char *name)
{
    Id id = 0;
    if (name && id_read(json_get(holder, "id"), &id, &(Error){0}) && id)
        library_set_missing_name(library, id, name);
}

/* "sky.hdr.ffasset" names "sky.hdr", and the parts that it provides. */
static void learn_names(Asker asker, Answer *answer)
{
    const char *file = asker.subject;
    if (answer->outcome != OUTCOME_OK)
        return;
    Library *library = &workspace_of(asker.tasks)->scene->library;
    Arena arena = {0};
    const Json *root = trash_read_header(file, answer->bytes, &arena);
    const Json *parts = json_get(root, "provides");
    learn_name(library, root, arena_string(&arena, path_stem(file)));
    for (size_t i = 0; i < json_length(parts); i++)
        learn_name(library, json_at(parts, i),
                   json_string_or(json_get(json_at(parts, i), "name"), NULL));
    arena_free(&arena);
}

static bool is_left_behind(const Listing *listing, const char *name, Arena *arena)
{
    if (!name_holds_asset_id(name))
        return false;
    if (!name_is_visible(name))
        return trash_original_name(name) || bytes_starts_with(bytes_of(name), GONE_FOLDER);
    Bytes source = bytes_slice(bytes_of(name), 0, strlen(name) - strlen(SIDECAR_SUFFIX));
    return path_has_extension(name, "ffasset") &&
           !listing_find(listing, arena_string(arena, source));
}

void missing_assets_learn(Task *task)
{
    Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->listing.entries.count; i++) {
        const char *name = catalog->listing.entries.items[i].name;
        Id key = bytes_hash(bytes_of(name));
        if (!is_left_behind(&catalog->listing, name, &task->arena) ||
            id_map_get(&catalog->reported, key))
            continue;
        id_map_put(&catalog->reported, key, 1);
        task_ask(task, (Request){REQUEST_READ, name}, learn_names,
                 arena_string(&task->arena, bytes_of(name)));
    }
}

typedef struct {
    Workspace *workspace;
    const IdMap *images; /* those to report; NULL for all that have not been */
    const char *user;
    Arena arena;
} Report;

static void warn(const Report *report, const char *text)
{
    const Warnings *known = &report->workspace->tasks->warnings;
    bool is_known = known->count > WARNINGS_LIMIT;
    for (size_t i = 0; i < known->count; i++)
        is_known |= strcmp(known->items[i], text) == 0;
    if (report->images || !is_known)
        notice_send(report->workspace->tasks, NOTICE_WARNING, "%s", text);
}

static void check_image(void *context, FieldReference refers_to, Id id)
{
    Report *report = context;
    if (refers_to != REFERS_TO_IMAGE || id == TILE_IMAGE_ID ||
        catalog_find_provider(&report->workspace->catalog, id) ||
        (report->images && !id_map_get(report->images, id)))
        return;
    const char *name = library_missing_name(&report->workspace->scene->library, id);
    warn(report, arena_format(&report->arena, "%s lacks its image %s", report->user,
                              name ? name : id_format(id).text));
}

static void check_sky(Report *report)
{
    const Scene *scene = report->workspace->scene;
    const Environment *environment =
        world_get(&scene->world, scene_settings(scene), COMPONENT_ENVIRONMENT);
    report->user = "The sky";
    if (environment->sky == SKY_IMAGE && environment->image)
        check_image(report, REFERS_TO_IMAGE, environment->image);
}

/* A model warns of its own images when it is loaded. */
static void check_material(Report *report, Entity material)
{
    const Scene *scene = report->workspace->scene;
    if (world_has(&scene->world, material, COMPONENT_IMPORTED))
        return;
    report->user = arena_format(&report->arena, "The material \"%s\"", scene_name(scene, material));
    fields_visit_ids(component_types[COMPONENT_MATERIAL].fields,
                     world_get(&scene->world, material, COMPONENT_MATERIAL), &scene->pool,
                     check_image, report);
}

static void check_drawn_material(Report *report, Id id)
{
    const Scene *scene = report->workspace->scene;
    Entity material = world_find(&scene->world, id);
    const char *name = library_missing_name(&scene->library, id);
    if (world_has(&scene->world, material, COMPONENT_MATERIAL))
        check_material(report, material);
    else if (name)
        warn(report, arena_format(&report->arena,
                                  "The material \"%s\" is missing; the default stands in", name));
}

void missing_assets_report(Task *task)
{
    const Scene *scene = task_scene(task);
    Report report = {workspace_of(task->tasks)};
    bool *is_drawn = ARENA_NEW(&report.arena, bool, scene->library.materials.count);
    for (size_t i = 0; i < scene->frame.renderables.count; i++)
        is_drawn[scene->frame.renderables.items[i].material.index] = true;
    for (size_t i = 1; i < scene->library.materials.count; i++)
        if (is_drawn[i])
            check_drawn_material(&report, scene->library.materials.items[i].id);
    check_sky(&report);
    arena_free(&report.arena);
}

void missing_assets_report_images(Workspace *workspace, const IdMap *images)
{
    Report report = {workspace, images};
    for (Query q = world_query(&workspace->scene->world, COMPONENT_MATERIAL); query_next(&q);)
        check_material(&report, q.entity);
    check_sky(&report);
    arena_free(&report.arena);
}
