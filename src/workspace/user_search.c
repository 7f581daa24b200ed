#include "workspace/user_search.h"

#include "app/app.h"
#include "base/text/path.h"
#include "base/text/utf8.h"
#include "scene/file/document_write.h"
#include "scene/prefab/overrides.h"
#include "workspace/sidecar/links.h"

void dependencies_visit_record(const Record *record, const Pool *pool, FieldIdVisitor *visit,
                               void *context)
{
    enum {
        NAME_ASSETS = OPTIONAL_COMPONENTS | COMPONENT_BIT(COMPONENT_INSTANCE) |
                      COMPONENT_BIT(COMPONENT_MATERIAL) | SETTINGS_COMPONENTS
    };
    for (Component component = 0; component < SAVED_COMPONENT_COUNT; component++)
        if (NAME_ASSETS & COMPONENT_BIT(component) && record_has(record, component))
            fields_visit_ids(component_types[component].fields,
                             record_const_value(record, component), pool, visit, context);
    if (!record_has(record, COMPONENT_OVERRIDES))
        return;
    const Overrides *overrides = &record->values.overrides;
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        if (NAME_ASSETS & COMPONENT_BIT(component) && overrides->fields[component])
            fields_visit_ids(component_types[component].fields,
                             overrides_const_value(overrides, component), pool, visit, context);
}

static Id file_key(const char *name)
{
    return bytes_hash(bytes_of(name));
}

IdMap dependencies_count_links(const Catalog *catalog)
{
    IdMap counts = {0};
    IdMap last_user = {0}; /* a model may spell one file in several ways */
    for (uint32_t a = 0; a < catalog->assets.count; a++) {
        const Asset *model = catalog->assets.items[a];
        for (size_t i = 0; i < model->links.count; i++) {
            const char *file = link_file(catalog, &model->links.items[i]);
            if (!file || id_map_get(&last_user, file_key(file)) == a + 1)
                continue;
            id_map_put(&last_user, file_key(file), a + 1);
            id_map_put(&counts, file_key(file), id_map_get(&counts, file_key(file)) + 1);
        }
    }
    id_map_free(&last_user);
    return counts;
}

void dependencies_own_side_files(const Catalog *catalog, const IdMap *link_counts,
                                 const Asset *model, FileNames *files)
{
    for (size_t i = 0; i < model->links.count; i++) {
        const char *file = link_file(catalog, &model->links.items[i]);
        if (file && id_map_get(link_counts, file_key(file)) == 1)
            array_push(files, file);
    }
}

void user_search_add_id(UserSearch *search, Id id)
{
    if (id)
        id_map_put(&search->subjects, id, 1);
}

void user_search_add_file(UserSearch *search, const char *name)
{
    user_search_add_id(search, file_key(name));
}

/* One that may be a user, while its references are gone through. */
typedef struct {
    Task *task;
    UserSearch *search;
    User user;
    bool is_listed;
} Candidate;

static void note_use(Candidate *candidate, Id used)
{
    UserSearch *search = candidate->search;
    if (!id_map_get(&search->subjects, used))
        return;
    id_map_put(&search->used, used, 1);
    if (!candidate->is_listed)
        array_push(&search->users,
                   (User){candidate->user.kind,
                          arena_string(&candidate->task->arena, bytes_of(candidate->user.name))});
    candidate->is_listed = true;
}

/* To use a mesh, material or image of a model is to use the model. */
static void note_reference(void *context, FieldReference refers_to, Id id)
{
    Candidate *candidate = context;
    if (refers_to == REFERS_TO_OBJECT)
        return;
    const Asset *provider = catalog_find_provider(&candidate->task->app->catalog, id);
    note_use(candidate, id);
    if (provider)
        note_use(candidate, provider->id);
}

static void search_document(Candidate *candidate, Id document)
{
    const Scene *scene = &candidate->task->app->scene;
    IdArray ids = {0};
    Record record;
    document_list(scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++) {
        record_read(&scene->world, ids.items[i], &record);
        dependencies_visit_record(&record, &scene->pool, note_reference, candidate);
    }
    array_free(&ids);
}

/* Every reference in a scene or a journal is an id in quotes. Looking for those needs no tree, and
 * serves for a file that is damaged or of a newer version too. */
static void search_text(Candidate *candidate, Bytes file)
{
    Buffer storage = {0};
    Id id;
    for (Bytes rest = utf8_from_file(file, &storage); rest.size;)
        if (id_parse(bytes_take_until(&rest, '"'), &id))
            note_reference(candidate, REFERS_TO_PREFAB, id);
    buffer_free(&storage);
}

static void search_open_documents(Task *task, UserSearch *search)
{
    const App *app = task->app;
    const World *world = &app->scene.world;
    Candidate scene = {task, search, {"scene", app->title}};
    search_document(&scene, SCENE_DOCUMENT);
    if (app_is_unsaved(app)) /* its file may use what it no longer does */
        search_text(&scene, buffer_bytes(&app->file.text));

    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);) {
        Id id = world_id(world, q.entity);
        if (home_of(world, q.entity) != id || world_has(world, q.entity, COMPONENT_IMPORTED) ||
            id_map_get(&search->subjects, id))
            continue;
        User user = {is_object(world, q.entity) ? "prefab" : "material",
                     scene_name(&app->scene, q.entity)};
        Candidate document = {task, search, user};
        note_reference(&document, REFERS_TO_MATERIAL, id); /* it may be a model's, edited */
        search_document(&document, id);
    }
}

static void search_model(Task *task, UserSearch *search, const Asset *model)
{
    User user = {"model", arena_string(&task->arena, path_stem(model->source))};
    Candidate candidate = {task, search, user};
    for (size_t i = 0; i < model->links.count; i++) {
        const char *file = link_file(&task->app->catalog, &model->links.items[i]);
        if (file)
            note_use(&candidate, file_key(file));
    }
}

static void search_answer(Asker asker, Answer *answer)
{
    if (answer->outcome != OUTCOME_MISSING && task_expect_ok(asker.task, answer))
        search_text(asker.subject, answer->bytes);
}

static bool is_named(const char *known, const char *name)
{
    return known && strcmp(known, name) == 0;
}

/* Its kind is NULL unless the file is a closed scene, or unsaved work other than this tab's. */
static User user_in_file(const App *app, const char *name, Arena *arena)
{
    if (is_named(app->file.name, name) || is_named(app->journal.name, name))
        return (User){0};
    if (bytes_starts_with(bytes_of(name), JOURNAL_FOLDER))
        return (User){"draft", "Unsaved changes of another tab"};
    if (bytes_starts_with(bytes_of(name), DRAFT_FOLDER))
        return (User){"draft", arena_string(arena, path_stem(name))};
    if (name_is_visible(name) && path_has_extension(name, "ffscene"))
        return (User){"scene", arena_string(arena, path_stem(name))};
    return (User){0};
}

static void search_files(Task *task, UserSearch *search)
{
    const Listing *listing = &task->app->catalog.listing;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        User user = user_in_file(task->app, name, &task->arena);
        if (!user.kind || id_map_get(&search->subjects, file_key(name)))
            continue;
        Candidate *candidate = ARENA_NEW(&task->arena, Candidate, 1);
        *candidate = (Candidate){task, search, user};
        task_ask(task->app, task, (Request){REQUEST_READ, name}, search_answer, candidate);
    }
}

void user_search_start(Task *task, UserSearch *search)
{
    const Catalog *catalog = &task->app->catalog;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        const char *file = asset->source ? asset->source : asset->file.name;
        if (file && id_map_get(&search->subjects, file_key(file)))
            user_search_add_id(search, asset->id);
    }
    if (!search->subjects.count)
        return;
    search_open_documents(task, search);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (asset->links.count && asset->source && !id_map_get(&search->subjects, asset->id))
            search_model(task, search, asset);
    }
    search_files(task, search);
}

void user_search_free(UserSearch *search)
{
    id_map_free(&search->subjects);
    id_map_free(&search->used);
    array_free(&search->users);
}
