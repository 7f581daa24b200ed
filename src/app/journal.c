/* Writing the journal; journal_read.c reads it. */
#include "app/journal.h"

#include "app/app.h"
#include "scene/document_write.h"
#include "scene/envelope.h"
#include "scene/record_json.h"

/* No browser holds more than the first turn's through an instant reload: the rest can wait. */
enum { BYTES_IN_THE_FIRST_TURN = 2 << 20, BYTES_IN_A_TURN = 1 << 20 };

static void end_line(JsonWriter *writer)
{
    json_end_object(writer);
    buffer_append_byte(writer->out, '\n');
    writer->needs_comma = false;
}

static void write_header(const App *app, JsonWriter *writer)
{
    envelope_begin(writer, "journal");
    json_write_string(json_key(writer, "title"), app->title);
    if (app->file.name) {
        json_write_string(json_key(writer, "scene"), app->file.name);
        json_write_id(json_key(writer, "base"), bytes_hash(buffer_bytes(&app->file.text)));
    }
    end_line(writer);
}

/* A model's own material has no record of its own to keep: it comes back with the model. */
static void write_record(const App *app, const Record *record, JsonWriter *writer)
{
    json_begin_object(writer);
    if (!record->components || record_has(record, COMPONENT_IMPORTED)) {
        json_write_id(json_key(writer, "remove"), record->id);
    } else {
        if (record_home(record) != SCENE_DOCUMENT)
            json_write_id(json_key(writer, "in"), record_home(record));
        record_to_json(record, &app->scene.pool, json_key(writer, "put"));
    }
    json_end_object(writer);
}

static void note_outcome(Asker asker, Answer *answer)
{
    App *app = asker.app;
    Journal *journal = &app->journal;
    bool had_failed = journal->failure != NULL;
    memory_free(journal->failure);
    journal->failure = answer->outcome == OUTCOME_OK ? NULL : memory_copy_string(answer->message);

    /* Someone has removed or shortened the file. After other failures the host tries again. */
    if (answer->outcome == OUTCOME_CONFLICT && !had_failed && !app->history.transaction)
        journal_snapshot(app);
    else if (answer->outcome == OUTCOME_CONFLICT)
        journal->needs_snapshot = true;
}

static void append(App *app, Buffer *text)
{
    Journal *journal = &app->journal;
    task_ask(app, NULL,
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
    while (writer->out->size < size && record_list_next(rest, &record))
        write_record(app, &record, writer);
    if (rest->size)
        return;
    json_end_array(writer);
    end_line(writer);
    append(app, writer->out);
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

static void write_document(const App *app, Id document, JsonWriter *writer)
{
    IdArray ids = {0};
    document_list(&app->scene, document, &ids);
    for (size_t i = 0; i < ids.count; i++) {
        Record record;
        record_read(&app->scene.world, ids.items[i], &record);
        write_record(app, &record, writer);
    }
    array_free(&ids);
}

void journal_snapshot(App *app)
{
    if (!app->journal.name)
        return;
    forget_entry(&app->journal);
    app_mark_unsaved(app, SCENE_DOCUMENT);
    Buffer text = {0};
    JsonWriter writer = {&text};
    write_header(app, &writer);
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "label"), "Restore");
    json_begin_array(json_key(&writer, "replaces"));
    for (size_t i = 0; i < app->unsaved.count; i++)
        json_write_id(&writer, app->unsaved.items[i]);
    json_end_array(&writer);
    json_begin_array(json_key(&writer, "changes"));
    for (size_t i = 0; i < app->unsaved.count; i++)
        write_document(app, app->unsaved.items[i], &writer);
    json_end_array(&writer);
    end_line(&writer);

    app->journal.size = 0;
    app->journal.needs_snapshot = false;
    append(app, &text);
}

void journal_record(App *app, const char *label, const RecordList *records)
{
    Journal *journal = &app->journal;
    journal->edit_count++;
    if (!journal->name || journal->is_paused)
        return;
    if (journal->needs_snapshot) {
        journal_snapshot(app);
        return;
    }

    journal_flush(app);

    /* Undoing back to the save leaves nothing to restore, unless a save is changing the file. */
    if (!app_is_unsaved(app) && !app->tasks.first) {
        journal->size = 0;
        journal->needs_snapshot = app->is_example;
        journal_trim(app);
        return;
    }
    JsonWriter writer = {&journal->entry};
    if (journal->size == 0)
        write_header(app, &writer);
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "label"), label);
    json_begin_array(json_key(&writer, "changes"));
    Bytes rest = buffer_bytes(records);
    extend_entry(app, &writer, &rest, journal->entry.size + BYTES_IN_THE_FIRST_TURN);
    if (rest.size) {
        buffer_append(&journal->unwritten, rest.data, rest.size);
        task_ask(app, NULL, (Request){REQUEST_PAUSE}, take_turn, NULL);
    }
}

void journal_trim(App *app)
{
    append(app, &(Buffer){0});
}

void journal_retry(Task *task)
{
    App *app = task->app;
    if (!app->journal.failure || app->history.transaction)
        return;
    if (app->journal.needs_snapshot && app_is_unsaved(app))
        journal_snapshot(app);
    else
        append(app, &(Buffer){0}); /* the host first sends what it still holds */
}

void journal_note_save(App *app)
{
    Buffer text = {0};
    journal_flush(app);
    if (!app->journal.name || app->journal.size == 0)
        return;
    write_header(app, &(JsonWriter){&text});
    append(app, &text);
}

void journal_discard(App *app, Task *task)
{
    Journal *journal = &app->journal;
    forget_entry(journal);
    /* Only an append is sure to outlast an instant reload, so the file is first emptied by one. */
    if (journal->name && journal->size)
        task_ask(app, task, (Request){REQUEST_APPEND, journal->name}, task_ignore_answer, NULL);
    if (journal->name)
        task_ask(app, task, (Request){REQUEST_REMOVE, journal->name}, task_ignore_answer, NULL);
    memory_free(journal->failure);
    journal->failure = NULL;
    journal->size = 0;
    journal->needs_snapshot = false;
}

void journal_free(Journal *journal)
{
    forget_entry(journal);
    memory_free(journal->name);
    memory_free(journal->failure);
}
