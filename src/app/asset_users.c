/* Every reference in every document is an id in quotes, so one search of text serves the open
 * documents and the closed scenes alike, unknown keys included. */
#include "app/asset_users.h"

#include "app/app.h"
#include "base/field_json.h"
#include "base/path.h"
#include "scene/document_write.h"

typedef struct {
    Id asset;
    JsonWriter writer;
} UserSearch;

static bool mentions(const App *app, Bytes text, Id asset)
{
    while (text.size) {
        Id id;
        if (!id_parse(bytes_take_until(&text, '"'), &id))
            continue;
        const Asset *provider = catalog_find_provider(&app->catalog, id);
        if (id == asset || (provider && provider->id == asset))
            return true;
    }
    return false;
}

static void write_user(UserSearch *search, DocumentKind kind, Bytes name)
{
    json_begin_object(&search->writer);
    json_write_string(json_key(&search->writer, "kind"), document_kind_name(kind));
    json_write_text(json_key(&search->writer, "name"), name);
    json_end_object(&search->writer);
}

static void search_document(Task *task, Id document, DocumentKind kind, const char *name)
{
    UserSearch *search = task->state;
    Buffer text = {0};
    document_write(&task->app->scene, document, (Pooled){0}, &text);
    if (document != search->asset && mentions(task->app, buffer_bytes(&text), search->asset))
        write_user(search, kind, bytes_of(name));
    buffer_free(&text);
}

static void search_file(Asker asker, Answer *answer)
{
    UserSearch *search = asker.task->state;
    if (task_expect_ok(asker.task, answer) && mentions(asker.app, answer->bytes, search->asset))
        write_user(search, DOCUMENT_SCENE, path_stem(asker.subject));
}

static void search_all(Task *task)
{
    App *app = task->app;
    const World *world = &app->scene.world;
    json_begin_array(&((UserSearch *)task->state)->writer);
    search_document(task, SCENE_DOCUMENT, DOCUMENT_SCENE, app->title);
    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);)
        if (home_of(world, q.entity) == world_id(world, q.entity) &&
            !world_has(world, q.entity, COMPONENT_IMPORTED))
            search_document(task, world_id(world, q.entity),
                            is_object(world, q.entity) ? DOCUMENT_PREFAB : DOCUMENT_MATERIAL,
                            scene_name(&app->scene, q.entity));

    for (size_t i = 0; i < app->catalog.listing.entries.count; i++) {
        const char *name = app->catalog.listing.entries.items[i].name;
        if (name_is_visible(name) && path_has_extension(name, "ffscene") &&
            (!app->file.name || strcmp(name, app->file.name) != 0))
            task_ask(app, task, (Request){REQUEST_READ, name}, search_file, (void *)name);
    }
}

static void close_list(Task *task)
{
    json_end_array(&((UserSearch *)task->state)->writer);
}

bool run_asset_users(Call *call)
{
    static TaskStage *const stages[] = {scan_list, search_all, close_list, NULL};
    static const TaskType type = {"Searching", stages};
    Id asset;
    if (!id_read(json_get(call->arguments, "asset"), &asset, call->error))
        return false;
    Task *task = task_start(call->context, &type, sizeof(UserSearch));
    *(UserSearch *)task->state = (UserSearch){asset, {&task->result}};
    return true;
}
