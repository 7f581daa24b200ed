#include "document/journal/journal.h"

#include "app/app.h"
#include "base/text/path.h"
#include "scene/file/document_write.h"

/* No browser holds more than the first turn's through an instant reload: the rest can wait. */
enum { BYTES_IN_THE_FIRST_TURN = 2 << 20, BYTES_IN_A_TURN = 1 << 20 };

static void set_failure(Journal *journal, const char *message)
{
    memory_free(journal->failure);
    journal->failure = message ? memory_copy_string(message) : NULL;
}

static void note_outcome(Asker asker, Answer *answer)
{
    Journal *journal = &asker.app->journal;
    bool had_failed = journal->failure != NULL;
    set_failure(journal, answer->outcome == OUTCOME_OK ? NULL : answer->message);

    /* Someone has removed or shortened the file. After other failures the host tries again. */
    if (answer->outcome == OUTCOME_CONFLICT && had_failed)
        journal->needs_snapshot = true;
    else if (answer->outcome == OUTCOME_CONFLICT)
        journal_snapshot(asker.app);
}

static void append(App *app, Task *task, Buffer *text)
{
    Journal *journal = &app->journal;
    task_ask(app, task,
             (Request){REQUEST_APPEND, journal->name, .offset = journal->size,
                       .bytes = buffer_bytes(text)},
             note_outcome, NULL);
    journal->size += text->size;
    buffer_free(text);
}

static void forget_entry(Journal *journal)
{
    buffer_free(&journal->entry);
    buffer_free(&journal->unwritten);
    journal->unwritten_start = 0;
}

/* Adds records from `rest` until the entry is `size` long. If none are left, appends it. */
static void extend_entry(App *app, JsonWriter *writer, Bytes *rest, size_t size)
{
    Record record;
    for (bool is_first = true;
         (is_first || writer->out->size < size) && record_list_next(rest, &record);
         is_first = false)
        journal_write_record(&record, &app->scene.pool, writer);
    if (rest->size)
        return;
    journal_end_entry(writer);
    append(app, NULL, writer->out);
    forget_entry(&app->journal);
}

static void continue_entry(App *app, size_t size)
{
    Journal *journal = &app->journal;
    Bytes rest = bytes_skip(buffer_bytes(&journal->unwritten), journal->unwritten_start);
    if (rest.size)
        extend_entry(app, &(JsonWriter){&journal->entry, .needs_comma = true}, &rest, size);
    journal->unwritten_start = journal->unwritten.size - rest.size;
}

void journal_flush(App *app)
{
    continue_entry(app, SIZE_MAX);
}

static void take_turn(Asker asker, Answer *answer)
{
    App *app = asker.app;
    (void)answer;
    continue_entry(app, app->journal.entry.size + BYTES_IN_A_TURN);
    if (app->journal.unwritten.size)
        task_ask(app, NULL, (Request){REQUEST_PAUSE}, take_turn, NULL);
}

static void add_base(App *app, Id document, JournalEntry *entry)
{
    const KnownFile *file = app_file_of(app, document);
    Bytes text = file ? buffer_bytes(&file->text) : (Bytes){0};
    JournalBase base = {document, file ? file->name : NULL, bytes_hash(text), true, text};
    base_copies_take(app, &app->journal.copies, &base);
    array_push(&entry->bases, base);
}

/* Adds the bases and conflicts that the file does not have yet. */
static void complete_entry(App *app, JournalEntry *entry)
{
    Journal *journal = &app->journal;
    const Conflicts *conflicts = &app->history.conflicts;
    while (journal->based_count < app->unsaved.count)
        add_base(app, app->unsaved.items[journal->based_count++], entry);

    entry->lists_conflicts = journal->size ? journal->conflicts_revision != conflicts->revision
                                           : conflicts->list.count > 0;
    journal->conflicts_revision = conflicts->revision;
    for (size_t i = 0; entry->lists_conflicts && i < conflicts->list.count; i++) {
        Record mine, theirs;
        conflicts_read(conflicts, i, &mine, &theirs);
        record_list_push(&entry->conflicts, &mine);
        record_list_push(&entry->conflicts, &theirs);
    }
}

/* Frees `entry`. At most `size` bytes are written in this turn. */
static void write_entry(App *app, JournalEntry *entry, bool has_header, Bytes records, size_t size)
{
    Journal *journal = &app->journal;
    JsonWriter writer = {&journal->entry};
    if (has_header || journal->size == 0)
        journal_write_header(&(JournalHeader){app->title, app->file.name, app->watch.others},
                             &writer);
    complete_entry(app, entry);
    journal_begin_entry(entry, &app->scene.pool, &writer);
    journal_entry_free(entry);
    extend_entry(app, &writer, &records, size);
    if (records.size) {
        buffer_append(&journal->unwritten, records.data, records.size);
        task_ask(app, NULL, (Request){REQUEST_PAUSE}, take_turn, NULL);
    }
}

static void note_set_aside(Asker asker, Answer *answer)
{
    App *app = asker.app;
    Journal *journal = &app->journal;
    journal->is_being_set_aside = false;
    journal->is_unrestored = answer->outcome != OUTCOME_OK && answer->outcome != OUTCOME_MISSING;
    set_failure(journal, journal->is_unrestored ? answer->message : NULL);
    if (journal->is_unrestored)
        return;
    memory_free(journal->unrestored_title);
    journal->unrestored_title = NULL;
    if (app_is_unsaved(app))
        journal_snapshot(app);
}

static void set_aside(App *app, Task *task)
{
    Journal *journal = &app->journal;
    if (journal->is_being_set_aside || !journal->unrestored_title)
        return;
    Arena arena = {0};
    const char *draft = journal_new_draft_name(app, journal->unrestored_title, &arena);
    journal->is_being_set_aside = true;
    task_ask(app, task, (Request){REQUEST_MOVE, journal->name, draft}, note_set_aside, NULL);
    arena_free(&arena);
}

void journal_set_aside(App *app, const char *title)
{
    if (!app->journal.unrestored_title)
        app->journal.unrestored_title = memory_copy_string(title);
    set_aside(app, NULL);
}

void journal_snapshot(App *app)
{
    Journal *journal = &app->journal;
    if (!journal->name)
        return;
    journal->needs_snapshot = true;
    if (journal->is_unrestored) {
        set_aside(app, NULL);
        return;
    }
    if (app->history.transaction) /* the world holds a preview */
        return;

    base_copies_remove(app, &journal->copies);
    journal_forget(journal);
    app_mark_unsaved(app, SCENE_DOCUMENT);
    JournalEntry entry = {"Restore"};
    RecordList records = {0};
    for (size_t i = 0; i < app->unsaved.count; i++) {
        array_push(&entry.replaced, app->unsaved.items[i]);
        document_read_records(&app->scene, app->unsaved.items[i], &records);
    }
    write_entry(app, &entry, true, buffer_bytes(&records), SIZE_MAX);
    buffer_free(&records);
}

/* Whether an entry is to be appended. If the file needs a snapshot, that says it instead. */
static bool takes_entry(App *app)
{
    const Journal *journal = &app->journal;
    if (!journal->name || journal->is_paused)
        return false;
    if (journal->needs_snapshot || journal->is_unrestored) {
        journal_snapshot(app);
        return false;
    }
    journal_flush(app);
    return true;
}

/* The members that these records hang from are named too, as in a scene's file. The model or prefab
 * that gives them may be missing when the journal is replayed. */
static void write_changes(App *app, JournalEntry *entry, const RecordList *records)
{
    const World *world = &app->scene.world;
    RecordList all = {0};
    Record record;
    Id last_parent = 0;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        Id parent = record_has(&record, COMPONENT_PARENT) ? record.values.parent.id : 0;
        if (parent == last_parent || !is_member(world, world_find(world, parent)))
            continue;
        last_parent = parent;
        record_read(world, parent, &record);
        record_list_push(&all, &record);
    }
    if (all.size)
        buffer_append(&all, records->data, records->size);
    write_entry(app, entry, false, buffer_bytes(all.size ? &all : records),
                BYTES_IN_THE_FIRST_TURN);
    buffer_free(&all);
}

void journal_record_step(App *app, const char *label, const RecordList *records)
{
    if (takes_entry(app))
        write_changes(app, &(JournalEntry){label}, records);
}

void journal_record_outside(App *app, Id document, const RecordList *records)
{
    if (!takes_entry(app))
        return;
    JournalEntry entry = {.is_outside = true};
    if (app->journal.size)
        add_base(app, document, &entry);
    write_changes(app, &entry, records);
}

void journal_record_state(App *app)
{
    if ((!app->journal.size && !app_is_unsaved(app)) || !takes_entry(app))
        return;
    app->journal.based_count = 0;
    write_entry(app, &(JournalEntry){0}, true, (Bytes){0}, SIZE_MAX);
}

void journal_record_saving(App *app, const JournalBases *versions)
{
    if (!app->journal.size || !takes_entry(app))
        return;
    JournalEntry entry = {0};
    for (size_t i = 0; i < versions->count; i++)
        array_push(&entry.saving, versions->items[i]);
    write_entry(app, &entry, false, (Bytes){0}, SIZE_MAX);
}

void journal_trim(App *app)
{
    append(app, NULL, &(Buffer){0});
}

void journal_confirm(Task *task)
{
    App *app = task->app;
    Journal *journal = &app->journal;
    if (journal->is_unrestored) {
        set_aside(app, task);
        return;
    }
    if (journal->needs_snapshot && app_is_unsaved(app))
        journal_snapshot(app);
    journal_flush(app);
    append(app, task, &(Buffer){0}); /* the host first sends what it still holds */
}

void journal_retry(Task *task)
{
    const App *app = task->app;
    if (app->journal.failure || (app->journal.needs_snapshot && app_is_unsaved(app)))
        journal_confirm(task);
}

void journal_forget(Journal *journal)
{
    forget_entry(journal);
    array_free(&journal->copies);
    journal->size = 0;
    journal->based_count = 0;
    journal->needs_snapshot = false;
}

void journal_clear(App *app)
{
    Journal *journal = &app->journal;
    bool was_written = journal->size > 0;
    BaseCopies copies = journal->copies;
    journal->copies = (BaseCopies){0};
    journal_forget(journal);
    if (was_written)
        journal_trim(app);
    base_copies_remove(app, &copies);
}

void journal_discard(App *app, Task *task)
{
    Journal *journal = &app->journal;
    /* Only an append is sure to outlast an instant reload, so the file is first emptied by one. */
    journal_clear(app);
    if (!journal->name || journal->is_unrestored)
        return;
    task_ask(app, task, (Request){REQUEST_REMOVE, journal->name}, task_ignore_answer, NULL);
    set_failure(journal, NULL);
}

const char *journal_new_draft_name(App *app, const char *title, Arena *arena)
{
    return listing_new_name(&app->catalog.listing, path_folder(DRAFT_FOLDER), bytes_of(title),
                            ".ffjournal", arena);
}

bool journal_is_in_use(const char *journal, const Json *tabs)
{
    for (size_t i = 0; i < json_length(tabs); i++)
        if (bytes_is(path_stem(journal), json_string_or(json_at(tabs, i), "")))
            return true;
    return false;
}

void journal_free(Journal *journal)
{
    journal_forget(journal);
    memory_free(journal->name);
    memory_free(journal->failure);
    memory_free(journal->unrestored_title);
}
