#include "document/merge/scene_file.h"

#include "base/text/path.h"
#include "base/text/utf8.h"
#include "document/merge/outside.h"
#include "document/open_scene.h"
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

void scene_file_note_others(OpenScene *open)
{
    const Listing *listing = &open->workspace->catalog.listing;
    open->watch.others.count = 0;
    for (size_t i = 0; open->file.name && i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (is_scene(name) && strcmp(name, open->file.name) != 0)
            array_push(&open->watch.others, name_hash(name));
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
    SceneFileWatch *watch = &open_scene_of(task->tasks)->watch;
    watch->name = arena_string(&task->arena, bytes_of(name));
    watch->stamp = arena_string(&task->arena, bytes_of(answer->stamp));
    watch->text = (Bytes){arena_copy(&task->arena, answer->bytes.data, answer->bytes.size),
                          answer->bytes.size};
}

static void read_next_candidate(Task *task, Search *search);

static void take_candidate(Asker asker, Answer *answer)
{
    Search *search = asker.subject;
    const char *name =
        open_scene_of(asker.tasks)->workspace->catalog.listing.entries.items[search->next - 1].name;
    uint64_t score = answer->outcome == OUTCOME_OK ? likeness(search, name, answer->bytes) : 0;
    if (score > search->best_score)
        keep_find(asker.task, name, answer);
    if (score && score >= search->best_score)
        search->is_tied = score == search->best_score;
    search->best_score = MAX(search->best_score, score);
    read_next_candidate(asker.task, search);
}

/* A better match in the trash shows that a copy of the scene, or one of its name, is not it. */
static bool is_candidate(const Search *search, const char *name)
{
    if (trash_original_name(name))
        return strcmp(trash_original_name(name), search->old_name) == 0;
    return is_scene(name) && strcmp(name, search->old_name) != 0 &&
           !contains(&search->others, name_hash(name));
}

/* One at a time, since each may be large. */
static void read_next_candidate(Task *task, Search *search)
{
    const Listing *listing = &task_catalog(task)->listing;
    while (search->next < listing->entries.count) {
        const char *name = listing->entries.items[search->next++].name;
        if (is_candidate(search, name)) {
            task_ask(task, (Request){REQUEST_READ, name}, take_candidate, search);
            return;
        }
    }
    SceneFileWatch *watch = &open_scene_of(task->tasks)->watch;
    bool is_in_trash = watch->name && trash_original_name(watch->name);
    watch->is_gone |= is_in_trash;
    if (search->is_tied || is_in_trash)
        watch->name = NULL;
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
    open_scene_of(task->tasks)->watch.name = NULL;
    read_next_candidate(task, search_create(task, name, evidence, hash, others));
}

/* A file may have been touched, or checked out again, and still be the one we know. One that has
 * none of our objects may be another scene that has taken the name. */
static void take_own_file(Asker asker, Answer *answer)
{
    OpenScene *open = open_scene_of(asker.tasks);
    Bytes known = buffer_bytes(&open->file.text);
    if (answer->outcome != OUTCOME_OK)
        return;
    if (bytes_equal(answer->bytes, known)) {
        known_file_set(&open->file, open->file.name, answer->stamp, known);
        return;
    }
    keep_find(asker.task, open->file.name, answer);
    Search *search =
        search_create(asker.task, open->file.name, known, bytes_hash(known), &open->watch.others);
    if (search->ids.count && !likeness(search, open->file.name, answer->bytes))
        read_next_candidate(asker.task, search);
}

static Id report_key(const char *name, const char *stamp)
{
    return id_derive(bytes_hash(bytes_of(name)), bytes_hash(bytes_of(stamp)));
}

void scene_file_look(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const KnownFile *file = &open->file;
    const FileEntry *entry =
        file->name ? listing_find(&open->workspace->catalog.listing, file->name) : NULL;
    Bytes known = buffer_bytes(&file->text);
    open->watch.name = NULL;
    open->watch.is_gone = file->name && !entry && known.size;
    if (open->watch.is_gone)
        scene_file_search(task, file->name, known, bytes_hash(known), &open->watch.others);
    else if (entry && !(file->stamp && strcmp(entry->stamp, file->stamp) == 0) &&
             !id_map_get(&open->workspace->catalog.reported, report_key(entry->name, entry->stamp)))
        task_ask(task, (Request){REQUEST_READ, entry->name}, take_own_file, NULL);
}

static void take_name(OpenScene *open, const char *name)
{
    known_file_set(&open->file, name, open->file.stamp, buffer_bytes(&open->file.text));
    open_scene_set_title(open, path_stem(name));
    scene_file_note_others(open);
    journal_record_state(open);
}

/* The scene stays open, and from now on only its journal keeps it. */
static void note_gone(OpenScene *open)
{
    if (!open->file.stamp)
        return;
    history_settle(open->history);
    known_file_set(&open->file, open->file.name, NULL, buffer_bytes(&open->file.text));
    open->saved_state = NEVER_SAVED;
    open_scene_mark_unsaved(open, SCENE_DOCUMENT);
    journal_record_state(open);
    notice_send(open->tasks, NOTICE_WARNING,
                "%s has gone from the workspace. Save writes it again.", open->file.name);
}

static void forget_file(OpenScene *open)
{
    history_settle(open->history);
    known_file_set(&open->file, NULL, NULL, (Bytes){0});
    open->saved_state = NEVER_SAVED;
    journal_snapshot(open);
}

static void give_up_name(OpenScene *open)
{
    notice_send(open->tasks, NOTICE_WARNING,
                "This scene was deleted, and %s is now another. Save gives it a new name.",
                open->file.name);
    forget_file(open);
}

static void merge_find(OpenScene *open)
{
    const SceneFileWatch *watch = &open->watch;
    Document content;
    Error error;
    bool had_edits = open_scene_is_unsaved(open) && open_scene_has_unsaved(open, SCENE_DOCUMENT);
    DocumentVersion version = {watch->name, watch->stamp, watch->text, &content};
    if (document_read(watch->text, DOCUMENT_SCENE, &open->scene->pool, &content, &error) &&
        outside_merge(open, DOCUMENT_SCENE, &open->file, version, &error)) {
        want_assets_of_stage(open->workspace);
        notice_send(open->tasks, NOTICE_INFO, "%s has changed outside this editor. %s", watch->name,
                    had_edits ? "Those changes are merged with yours."
                              : "This is the new version.");
    } else {
        id_map_put(&open->workspace->catalog.reported, report_key(watch->name, watch->stamp), 1);
        notice_send(open->tasks, NOTICE_WARNING,
                    "%s has changed outside this editor, and cannot be read: %s", watch->name,
                    error.message);
    }
    buffer_free(&content.records);
}

void scene_file_merge(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const SceneFileWatch *watch = &open->watch;
    if (watch->name && strcmp(watch->name, open->file.name) != 0) {
        notice_send(open->tasks, NOTICE_INFO, "%s is now %s.", open->file.name, watch->name);
        view_state_follow(open, open->file.name, watch->name);
        take_name(open, watch->name);
    }
    if (watch->name && bytes_equal(watch->text, buffer_bytes(&open->file.text)))
        known_file_set(&open->file, watch->name, watch->stamp, watch->text);
    else if (watch->name)
        merge_find(open);
    else if (watch->is_gone && listing_find(&open->workspace->catalog.listing, open->file.name))
        give_up_name(open);
    else if (watch->is_gone)
        note_gone(open);

    open->may_be_saved |= open->saved_state == NEVER_SAVED && watch->name;
    outside_finish(open);
    if (!watch->is_gone)
        scene_file_note_others(open);
}

void scene_file_note_move(OpenScene *open, const char *from, const char *to)
{
    view_state_follow(open, from, to);
    if (!open->file.name || strcmp(open->file.name, from) != 0) {
        if (to)
            array_push(&open->watch.others, name_hash(to));
    } else if (to) {
        take_name(open, to);
    } else {
        forget_file(open);
    }
}
