#include "app/app.h"
#include "app/journal.h"
#include "app/notice.h"
#include "base/field_json.h"
#include "base/path.h"
#include "edit/edit.h"
#include "scene/document_write.h"
#include "scene/envelope.h"
#include "scene/record_json.h"

static bool read_header(Bytes line, Arena *arena, JournalContent *content, Error *error)
{
    const Json *header = envelope_read(line, "journal", arena, error);
    if (!header)
        return false;
    content->scene = json_string_or(json_get(header, "scene"), NULL);
    content->header_start = content->valid_size;
    content->title = json_string_or(json_get(header, "title"), "Untitled");
    id_parse(bytes_of(json_string_or(json_get(header, "base"), "")), &content->base);
    return true;
}

static bool read_change(const Json *change, Pool *pool, RecordList *records, Error *error)
{
    Record record = {0};
    Id home = SCENE_DOCUMENT;
    bool ok =
        json_get(change, "remove")
            ? id_read(json_get(change, "remove"), &record.id, error) && record.id > SETTINGS_ID
            : (!json_get(change, "in") || id_read(json_get(change, "in"), &home, error)) &&
                  record_from_json(json_get(change, "put"), home, pool, &record, error);
    if (ok)
        record_list_push(records, &record);
    return ok;
}

static void entry_free(JournalEntry *entry)
{
    array_free(&entry->replaced);
    buffer_free(&entry->records);
}

static bool read_entry(const Json *json, JsonLazyList *changes, Pool *pool, Arena *arena,
                       JournalContent *content, Error *error)
{
    JournalEntry entry = {
        arena_string(arena, bytes_of(json_string_or(json_get(json, "label"), "Edit"))),
        .start = content->valid_size};
    const Json *replaces = json_get(json, "replaces");
    bool ok = json_is(json_get(json, "changes"), JSON_ARRAY);
    array_extend(&entry.replaced, json_length(replaces));
    for (size_t i = 0; ok && i < entry.replaced.count; i++)
        ok = id_read(json_at(replaces, i), &entry.replaced.items[i], error);
    for (size_t i = 0; ok && i < changes->starts.count; i++)
        ok = read_change(json_lazy_item(changes, i, error), pool, &entry.records, error);
    if (ok)
        array_push(&content->entries, entry);
    else
        entry_free(&entry);
    return ok;
}

bool journal_read(Bytes text, Pool *pool, Arena *arena, JournalContent *content, Error *error)
{
    *content = (JournalContent){.title = "Untitled"};
    for (Bytes rest = text; rest.size;) {
        /* A line counts only once its line feed is there. */
        Bytes line = bytes_take_until(&rest, '\n');
        if (line.data + line.size == text.data + text.size)
            break;

        Arena scratch = {0};
        JsonLazyList changes = {0};
        const Json *json = json_parse_lazily(line, "changes", &changes, &scratch, error);
        bool is_header = content->valid_size == 0 || json_get(json, "format");
        bool ok = is_header ? read_header(line, arena, content, error)
                            : read_entry(json, &changes, pool, arena, content, error);
        json_lazy_list_free(&changes);
        arena_free(&scratch);
        if (!ok) {
            content->is_damaged = rest.size > 0;
            return content->valid_size > 0;
        }
        content->valid_size = text.size - rest.size;
    }
    return true;
}

size_t journal_drop_last(JournalContent *content, size_t count)
{
    size_t dropped = 0;
    while (dropped < count && content->entries.count &&
           array_last(&content->entries).start > content->header_start) {
        content->valid_size = array_last(&content->entries).start;
        entry_free(&array_pop(&content->entries));
        dropped++;
    }
    return dropped;
}

static void clear_document(History *history, Id document)
{
    IdArray ids = {0};
    document_list(history->scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++)
        if (ids.items[i] != SETTINGS_ID)
            edit_destroy(history, ids.items[i]);
    array_free(&ids);
}

/* Removing an edited material uncovers the model's own, which is what the history saw first. */
static void replay_record(History *history, const Record *record, const RecordList *imported)
{
    Record original;
    if (!record->components) {
        for (Bytes rest = buffer_bytes(imported); record_list_next(&rest, &original);) {
            if (original.id == record->id) {
                edit_write(history, &original);
                return;
            }
        }
    }
    edit_write(history, record);
}

static void keep_if_imported(const World *world, Id id, RecordList *imported)
{
    Record record;
    if (!world_has(world, world_find(world, id), COMPONENT_IMPORTED))
        return;
    record_read(world, id, &record);
    record_list_push(imported, &record);
}

void journal_replay(App *app, const JournalContent *content)
{
    History *history = &app->history;
    RecordList imported = {0};
    app->journal.is_paused = true;
    for (size_t n = 0; n < content->entries.count; n++) {
        const JournalEntry *entry = &content->entries.items[n];
        history_begin(history, entry->label);
        for (size_t i = 0; i < entry->replaced.count; i++)
            if (!world_has(&app->scene.world,
                           world_find(&app->scene.world, entry->replaced.items[i]),
                           COMPONENT_IMPORTED))
                clear_document(history, entry->replaced.items[i]);
        Record record;
        for (Bytes rest = buffer_bytes(&entry->records); record_list_next(&rest, &record);) {
            keep_if_imported(&app->scene.world, record.id, &imported);
            replay_record(history, &record, &imported);
        }
        Error error;
        if (!history_commit(history, &error))
            notice_send(app, NOTICE_WARNING, "The unsaved edit \"%s\" could not be restored: %s",
                        entry->label, error.message);
    }
    app->journal.is_paused = false;
    buffer_free(&imported);
}

void journal_content_free(JournalContent *content)
{
    for (size_t i = 0; i < content->entries.count; i++)
        entry_free(&content->entries.items[i]);
    array_free(&content->entries);
}

bool journal_is_in_use(const char *journal, const Json *tabs)
{
    for (size_t i = 0; i < json_length(tabs); i++)
        if (bytes_is(path_stem(journal), json_string_or(json_at(tabs, i), "")))
            return true;
    return false;
}
