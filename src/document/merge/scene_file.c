#include "document/merge/scene_file.h"

#include "app/app.h"
#include "base/text/path.h"
#include "base/text/utf8.h"
#include "document/merge/outside.h"
#include "io/notice.h"
#include "workspace/dependencies.h"

typedef struct {
    const char *old_name;
    Id hash;
    IdArray ids;         /* sorted; in the task's arena, like `others` */
    IdArray others;      /* sorted too */
    size_t next;         /* entry of the listing */
    uint64_t best_score; /* of the watch's find */
    bool is_tied;
} Search;

void scene_file_watch_free(SceneFileWatch *watch)
{
    array_free(&watch->others);
}

static bool is_scene(const char *name)
{
    return name_is_visible(name) && path_has_extension(name, "ffscene");
}

void scene_file_note_others(App *app)
{
    const Listing *listing = &app->catalog.listing;
    app->watch.others.count = 0;
    for (size_t i = 0; app->file.name && i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (is_scene(name) && strcmp(name, app->file.name) != 0)
            array_push(&app->watch.others, bytes_hash(bytes_of(name)));
    }
}

/* The values of the "id" keys, but for Firefly's own. No parse is needed to tell a likeness. */
static IdArray object_ids(Bytes file)
{
    IdArray ids = {0};
    Buffer converted = {0};
    for (Bytes rest = utf8_from_file(file, &converted); rest.size;) {
        Id id;
        if (!bytes_is(bytes_take_until(&rest, '"'), "id"))
            continue;
        bytes_take_until(&rest, '"');
        if (id_parse(bytes_take_until(&rest, '"'), &id) && id > UINT16_MAX)
            array_push(&ids, id);
    }
    buffer_free(&converted);
    return ids;
}

static IdArray sorted_copy(const IdArray *ids, Arena *arena)
{
    IdArray copy = {arena_copy(arena, ids->items, ids->count * sizeof(Id)), ids->count};
    array_sort(&copy, id_compare);
    return copy;
}

static bool contains(const IdArray *sorted, Id id)
{
    return sorted->count && bsearch(&id, sorted->items, sorted->count, sizeof id, id_compare);
}

/* 0 for another scene. The same content counts most, then shared objects, then the same title. */
static uint64_t likeness(const Search *search, const char *name, Bytes text)
{
    IdArray ids = object_ids(text);
    uint64_t score = bytes_hash(text) == search->hash ? UINT32_MAX : 0;
    for (size_t i = 0; i < ids.count; i++)
        score += contains(&search->ids, ids.items[i]);
    array_free(&ids);
    return score ? 2 * score + bytes_equal(path_stem(name), path_stem(search->old_name)) : 0;
}

static void keep_find(Task *task, const char *name, const Answer *answer)
{
    SceneFileWatch *watch = &task->app->watch;
    watch->name = arena_string(&task->arena, bytes_of(name));
    watch->stamp = arena_string(&task->arena, bytes_of(answer->stamp));
    watch->text = (Bytes){arena_copy(&task->arena, answer->bytes.data, answer->bytes.size),
                          answer->bytes.size};
}

static void read_next_candidate(Task *task, Search *search);

static void take_candidate(Asker asker, Answer *answer)
{
    Search *search = asker.subject;
    const char *name = asker.app->catalog.listing.entries.items[search->next - 1].name;
    uint64_t score = answer->outcome == OUTCOME_OK ? likeness(search, name, answer->bytes) : 0;
    if (score > search->best_score)
        keep_find(asker.task, name, answer);
    if (score && score >= search->best_score)
        search->is_tied = score == search->best_score;
    search->best_score = MAX(search->best_score, score);
    read_next_candidate(asker.task, search);
}

/* One at a time, since each may be large. */
static void read_next_candidate(Task *task, Search *search)
{
    const Listing *listing = &task->app->catalog.listing;
    while (search->next < listing->entries.count) {
        const char *name = listing->entries.items[search->next++].name;
        if (is_scene(name) && strcmp(name, search->old_name) != 0 &&
            !contains(&search->others, bytes_hash(bytes_of(name)))) {
            task_ask(task->app, task, (Request){REQUEST_READ, name}, take_candidate, search);
            return;
        }
    }
    if (search->is_tied)
        task->app->watch.name = NULL;
}

static Search *search_create(Task *task, const char *name, Bytes evidence, Id hash,
                             const IdArray *others)
{
    IdArray ids = object_ids(evidence);
    Search *search = ARENA_NEW(&task->arena, Search, 1);
    *search =
        (Search){name, hash, sorted_copy(&ids, &task->arena), sorted_copy(others, &task->arena)};
    array_free(&ids);
    return search;
}

void scene_file_search(Task *task, const char *name, Bytes evidence, Id hash, const IdArray *others)
{
    task->app->watch.name = NULL;
    read_next_candidate(task, search_create(task, name, evidence, hash, others));
}

/* A file may have been touched, or checked out again, and still be the one we know. One that has
 * none of our objects may be another scene that has taken the name. */
static void take_own_file(Asker asker, Answer *answer)
{
    App *app = asker.app;
    Bytes known = buffer_bytes(&app->file.text);
    if (answer->outcome != OUTCOME_OK)
        return;
    if (bytes_equal(answer->bytes, known)) {
        known_file_set(&app->file, app->file.name, answer->stamp, known);
        return;
    }
    keep_find(asker.task, app->file.name, answer);
    Search *search =
        search_create(asker.task, app->file.name, known, bytes_hash(known), &app->watch.others);
    if (search->ids.count && !likeness(search, app->file.name, answer->bytes))
        read_next_candidate(asker.task, search);
}

static Id report_key(const char *name, const char *stamp)
{
    return id_derive(bytes_hash(bytes_of(name)), bytes_hash(bytes_of(stamp)));
}

void scene_file_look(Task *task)
{
    App *app = task->app;
    const KnownFile *file = &app->file;
    const FileEntry *entry = file->name ? listing_find(&app->catalog.listing, file->name) : NULL;
    Bytes known = buffer_bytes(&file->text);
    app->watch.name = NULL;
    app->watch.is_gone = file->name && !entry && known.size;
    if (app->watch.is_gone)
        scene_file_search(task, file->name, known, bytes_hash(known), &app->watch.others);
    else if (entry && !(file->stamp && strcmp(entry->stamp, file->stamp) == 0) &&
             !id_map_get(&app->catalog.reported, report_key(entry->name, entry->stamp)))
        task_ask(app, task, (Request){REQUEST_READ, entry->name}, take_own_file, NULL);
}

static void take_name(App *app, const char *name)
{
    known_file_set(&app->file, name, app->file.stamp, buffer_bytes(&app->file.text));
    app_set_title(app, path_stem(name));
    scene_file_note_others(app);
    journal_record_state(app);
}

/* The scene stays open, and from now on only its journal keeps it. */
static void note_gone(App *app)
{
    if (!app->file.stamp)
        return;
    history_settle(&app->history);
    known_file_set(&app->file, app->file.name, NULL, buffer_bytes(&app->file.text));
    app->saved_state = NEVER_SAVED;
    app_mark_unsaved(app, SCENE_DOCUMENT);
    journal_record_state(app);
    notice_send(app, NOTICE_WARNING, "%s has gone from the workspace. Save writes it again.",
                app->file.name);
}

static void merge_find(App *app)
{
    const SceneFileWatch *watch = &app->watch;
    Document content;
    Error error;
    bool had_edits = app_is_unsaved(app) && app_has_unsaved(app, SCENE_DOCUMENT);
    FileVersion version = {watch->name, watch->stamp, watch->text, &content};
    if (document_read(watch->text, DOCUMENT_SCENE, &app->scene.pool, &content, &error) &&
        outside_merge(app, DOCUMENT_SCENE, &app->file, version, &error)) {
        want_assets_of_stage(app);
        notice_send(app, NOTICE_INFO, "%s has changed outside this editor. %s", watch->name,
                    had_edits ? "Those changes are merged with yours."
                              : "This is the new version.");
    } else {
        id_map_put(&app->catalog.reported, report_key(watch->name, watch->stamp), 1);
        notice_send(app, NOTICE_WARNING,
                    "%s has changed outside this editor, and cannot be read: %s", watch->name,
                    error.message);
    }
    buffer_free(&content.records);
}

void scene_file_merge(Task *task)
{
    App *app = task->app;
    const SceneFileWatch *watch = &app->watch;
    if (watch->name && strcmp(watch->name, app->file.name) != 0) {
        notice_send(app, NOTICE_INFO, "%s is now %s.", app->file.name, watch->name);
        view_state_follow(app, app->file.name, watch->name);
        take_name(app, watch->name);
    }
    if (watch->name && bytes_equal(watch->text, buffer_bytes(&app->file.text)))
        known_file_set(&app->file, watch->name, watch->stamp, watch->text);
    else if (watch->name)
        merge_find(app);
    else if (watch->is_gone)
        note_gone(app);

    app->may_be_saved |= app->saved_state == NEVER_SAVED && watch->name;
    outside_finish(app);
    if (!watch->is_gone)
        scene_file_note_others(app);
}

void scene_file_note_move(Task *task, const char *from, const char *to)
{
    App *app = task->app;
    view_state_follow(app, from, to);
    if (!app->file.name || strcmp(app->file.name, from) != 0) {
        if (to)
            array_push(&app->watch.others, bytes_hash(bytes_of(to)));
    } else if (to) {
        take_name(app, to);
    } else {
        history_settle(&app->history);
        known_file_set(&app->file, NULL, NULL, (Bytes){0});
        app->saved_state = NEVER_SAVED;
        journal_snapshot(app);
    }
}
