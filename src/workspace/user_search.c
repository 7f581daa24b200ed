#include "workspace/user_search.h"

#include "base/text/path.h"
#include "base/text/utf8.h"
#include "scene/file/document_write.h"
#include "scene/prefab/overrides.h"
#include "workspace/sidecar/links.h"

void user_search_add_id(UserSearch *search, Id id)
{
    if (id)
        id_map_put(&search->subjects, id, 1);
}

/* Not the name's plain hash, which journals list as they do ids. */
static Id file_key(Bytes name)
{
    return ~bytes_hash(name);
}

void user_search_add_file(UserSearch *search, const char *name)
{
    user_search_add_id(search, file_key(bytes_of(name)));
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
    const Asset *provider =
        catalog_find_provider(&workspace_of(candidate->task->tasks)->catalog, id);
    note_use(candidate, id);
    if (provider)
        note_use(candidate, provider->id);
}

static void search_document(Candidate *candidate, Id document)
{
    const Scene *scene = workspace_of(candidate->task->tasks)->scene;
    IdArray ids = {0};
    Record record;
    document_list(scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++) {
        record_read(&scene->world, ids.items[i], &record);
        dependencies_visit_record(&record, &scene->pool, note_reference, candidate);
    }
    array_free(&ids);
}

/* Every reference in a scene or a journal is an id in quotes, but for a journal's "scene". Looking
 * for those needs no tree, and serves for a file that is damaged or of a newer version too. */
static void search_text(Candidate *candidate, Bytes file)
{
    Buffer storage = {0};
    Id id;
    for (Bytes key = {0}, rest = utf8_from_file(file, &storage); rest.size;) {
        Bytes text = bytes_take_until(&rest, '"');
        if (id_parse(text, &id))
            note_reference(candidate, REFERS_TO_PREFAB, id);
        else if (bytes_is(key, "scene"))
            note_use(candidate, file_key(text));
        key = bytes_is(text, ":") ? key : text;
    }
    buffer_free(&storage);
}

static void search_open_documents(Task *task, UserSearch *search)
{
    const Workspace *workspace = workspace_of(task->tasks);
    const World *world = &workspace->scene->world;
    OpenFiles open = workspace_open_files(workspace);
    Candidate scene = {task, search, {"scene", open.title}};
    search_document(&scene, SCENE_DOCUMENT);
    if (open.is_unsaved) /* its file may use what it no longer does */
        search_text(&scene, buffer_bytes(&open.file->text));

    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);) {
        Id id = world_id(world, q.entity);
        if (home_of(world, q.entity) != id || world_has(world, q.entity, COMPONENT_IMPORTED) ||
            id_map_get(&search->subjects, id))
            continue;
        User user = {is_object(world, q.entity) ? "prefab" : "material",
                     scene_name(workspace->scene, q.entity)};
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
        const char *file = link_file(task_catalog(task), &model->links.items[i]);
        if (file)
            note_use(&candidate, file_key(bytes_of(file)));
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
static User user_in_file(const Workspace *workspace, const char *name, Arena *arena)
{
    OpenFiles open = workspace_open_files(workspace);
    if (is_named(open.file->name, name) || is_named(open.journal, name))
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
    const Listing *listing = &task_catalog(task)->listing;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        User user = user_in_file(workspace_of(task->tasks), name, &task->arena);
        if (!user.kind || id_map_get(&search->subjects, file_key(bytes_of(name))))
            continue;
        Candidate *candidate = ARENA_NEW(&task->arena, Candidate, 1);
        *candidate = (Candidate){task, search, user};
        task_ask(task, (Request){REQUEST_READ, name}, search_answer, candidate);
    }
}

void user_search_start(Task *task, UserSearch *search)
{
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        const char *file = asset->source ? asset->source : asset->file.name;
        if (file && id_map_get(&search->subjects, file_key(bytes_of(file))))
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
