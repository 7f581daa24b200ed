#include "document/journal/journal.h"

#include "base/text/path.h"
#include "document/open_scene.h"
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
    Journal *journal = &open_scene_of(asker.tasks)->journal;
    bool had_failed = journal->failure != NULL;
    set_failure(journal, answer->outcome == OUTCOME_OK ? NULL : answer->message);

    /* Someone has removed or shortened the file. After other failures the host tries again. */
    if (answer->outcome == OUTCOME_CONFLICT && had_failed)
        journal->needs_snapshot = true;
    else if (answer->outcome == OUTCOME_CONFLICT)
        journal_snapshot(open_scene_of(asker.tasks));
}

static void append(OpenScene *open, Task *task, Buffer *text)
{
    Journal *journal = &open->journal;
    tasks_ask(open->tasks, task,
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
static void extend_entry(OpenScene *open, JsonWriter *writer, Bytes *rest, size_t size)
{
    Record record;
    for (bool is_first = true;
         (is_first || writer->out->size < size) && record_list_next(rest, &record);
         is_first = false)
        journal_write_record(&record, &open->scene->pool, writer);
    if (rest->size)
        return;
    journal_end_entry(writer);
    append(open, NULL, writer->out);
    forget_entry(&open->journal);
}

static void continue_entry(OpenScene *open, size_t size)
{
    Journal *journal = &open->journal;
    Bytes rest = bytes_skip(buffer_bytes(&journal->unwritten), journal->unwritten_start);
    if (rest.size && journal->entry.capacity < rest.size)
        buffer_expect(&journal->entry, rest.size / 4 * 5);
    if (rest.size)
        extend_entry(open, &(JsonWriter){&journal->entry, .needs_comma = true}, &rest, size);
    journal->unwritten_start = journal->unwritten.size - rest.size;
}

void journal_flush(OpenScene *open)
{
    continue_entry(open, SIZE_MAX);
}

static void take_turn(Asker asker, Answer *answer)
{
    OpenScene *open = open_scene_of(asker.tasks);
    (void)answer;
    continue_entry(open, open->journal.entry.size + BYTES_IN_A_TURN);
    if (open->journal.unwritten.size)
        tasks_ask(open->tasks, NULL, (Request){REQUEST_PAUSE}, take_turn, NULL);
}

static void add_base(OpenScene *open, Id document, JournalEntry *entry)
{
    const KnownFile *file = open_scene_file_of(open, document);
    Bytes text = file ? buffer_bytes(&file->text) : (Bytes){0};
    JournalBase base = {document, file ? file->name : NULL, bytes_hash(text), true, text};
    base_copies_take(open, &open->journal.copies, &base);
    array_push(&entry->bases, base);
}

/* Adds the bases and conflicts that the file does not have yet. */
static void complete_entry(OpenScene *open, JournalEntry *entry)
{
    Journal *journal = &open->journal;
    const Conflicts *conflicts = &open->history->conflicts;
    while (journal->based_count < open->unsaved.count)
        add_base(open, open->unsaved.items[journal->based_count++], entry);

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
static void write_entry(OpenScene *open, JournalEntry *entry, bool has_header, Bytes records,
                        size_t size)
{
    Journal *journal = &open->journal;
    JsonWriter writer = {&journal->entry};
    if (has_header || journal->size == 0)
        journal_write_header(&(JournalHeader){open->title, open->file.name, open->watch.others},
                             &writer);
    complete_entry(open, entry);
    journal_begin_entry(entry, &open->scene->pool, &writer);
    journal_entry_free(entry);
    extend_entry(open, &writer, &records, size);
    if (records.size) {
        buffer_append(&journal->unwritten, records.data, records.size);
        tasks_ask(open->tasks, NULL, (Request){REQUEST_PAUSE}, take_turn, NULL);
    }
}

static void note_set_aside(Asker asker, Answer *answer)
{
    OpenScene *open = open_scene_of(asker.tasks);
    Journal *journal = &open->journal;
    journal->is_being_set_aside = false;
    journal->is_unrestored = answer->outcome != OUTCOME_OK && answer->outcome != OUTCOME_MISSING;
    set_failure(journal, journal->is_unrestored ? answer->message : NULL);
    if (journal->is_unrestored)
        return;
    memory_free(journal->unrestored_title);
    journal->unrestored_title = NULL;
    if (open_scene_is_unsaved(open))
        journal_snapshot(open);
}

static void set_aside(OpenScene *open, Task *task)
{
    Journal *journal = &open->journal;
    if (journal->is_being_set_aside || !journal->unrestored_title)
        return;
    Arena arena = {0};
    const char *draft = journal_new_draft_name(open, journal->unrestored_title, &arena);
    journal->is_being_set_aside = true;
    tasks_ask(open->tasks, task, (Request){REQUEST_MOVE, journal->name, draft}, note_set_aside,
              NULL);
    arena_free(&arena);
}

void journal_set_aside(OpenScene *open, const char *title)
{
    if (!open->journal.unrestored_title)
        open->journal.unrestored_title = memory_copy_string(title);
    set_aside(open, NULL);
}

void journal_snapshot(OpenScene *open)
{
    Journal *journal = &open->journal;
    if (!journal->name)
        return;
    journal->needs_snapshot = true;
    if (journal->is_unrestored) {
        set_aside(open, NULL);
        return;
    }
    if (open->history->transaction) /* the world holds a preview */
        return;

    base_copies_remove(open, &journal->copies);
    journal_forget(journal);
    open_scene_mark_unsaved(open, SCENE_DOCUMENT);
    JournalEntry entry = {"Restore"};
    RecordList records = {0};
    for (size_t i = 0; i < open->unsaved.count; i++) {
        array_push(&entry.replaced, open->unsaved.items[i]);
        document_read_records(open->scene, open->unsaved.items[i], &records);
    }
    write_entry(open, &entry, true, buffer_bytes(&records), SIZE_MAX);
    buffer_free(&records);
}

/* Whether an entry is to be appended. If the file needs a snapshot, that says it instead. */
static bool takes_entry(OpenScene *open)
{
    const Journal *journal = &open->journal;
    if (!journal->name || journal->is_paused)
        return false;
    if (journal->needs_snapshot || journal->is_unrestored) {
        journal_snapshot(open);
        return false;
    }
    journal_flush(open);
    return true;
}

/* The members that these records hang from are named too, as in a scene's file. The model or prefab
 * that gives them may be missing when the journal is replayed. */
static void write_changes(OpenScene *open, JournalEntry *entry, const RecordList *records)
{
    const World *world = &open->scene->world;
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
    write_entry(open, entry, false, buffer_bytes(all.size ? &all : records),
                BYTES_IN_THE_FIRST_TURN);
    buffer_free(&all);
}

void journal_record_step(OpenScene *open, const char *label, const RecordList *records)
{
    if (takes_entry(open))
        write_changes(open, &(JournalEntry){label}, records);
}

void journal_record_outside(OpenScene *open, Id document, const RecordList *records)
{
    if (!takes_entry(open))
        return;
    JournalEntry entry = {.is_outside = true};
    if (open->journal.size)
        add_base(open, document, &entry);
    write_changes(open, &entry, records);
}

void journal_record_state(OpenScene *open)
{
    if ((!open->journal.size && !open_scene_is_unsaved(open)) || !takes_entry(open))
        return;
    open->journal.based_count = 0;
    write_entry(open, &(JournalEntry){0}, true, (Bytes){0}, SIZE_MAX);
}

void journal_record_saving(OpenScene *open, const JournalBases *versions)
{
    if (!open->journal.size || !takes_entry(open))
        return;
    JournalEntry entry = {0};
    for (size_t i = 0; i < versions->count; i++)
        array_push(&entry.saving, versions->items[i]);
    write_entry(open, &entry, false, (Bytes){0}, SIZE_MAX);
}

void journal_trim(OpenScene *open)
{
    append(open, NULL, &(Buffer){0});
}

void journal_confirm(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    Journal *journal = &open->journal;
    if (journal->is_unrestored) {
        set_aside(open, task);
        return;
    }
    if (journal->needs_snapshot && open_scene_is_unsaved(open))
        journal_snapshot(open);
    journal_flush(open);
    append(open, task, &(Buffer){0}); /* the host first sends what it still holds */
}

void journal_retry(Task *task)
{
    const OpenScene *open = open_scene_of(task->tasks);
    if (open->journal.failure || (open->journal.needs_snapshot && open_scene_is_unsaved(open)))
        journal_confirm(task);
}

void journal_hide_from_git(OpenScene *open)
{
    Request write = {REQUEST_WRITE, ".firefly/.gitignore", .expected = EXPECT_ANY,
                     .bytes = bytes_of("*\n")};
    if (!listing_find(&open->workspace->catalog.listing, write.name))
        tasks_ask(open->tasks, NULL, write, task_ignore_answer, NULL);
}

void journal_replace_if_gone(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    if (!open->journal.name)
        return;
    journal_hide_from_git(open);
    if (open->journal.size && !listing_find(&task_catalog(task)->listing, open->journal.name))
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

void journal_clear(OpenScene *open)
{
    Journal *journal = &open->journal;
    bool was_written = journal->size > 0;
    BaseCopies copies = journal->copies;
    journal->copies = (BaseCopies){0};
    journal_forget(journal);
    if (was_written)
        journal_trim(open);
    base_copies_remove(open, &copies);
}

void journal_forget_unsaved(OpenScene *open)
{
    journal_clear(open);

    /* The example has no files, so its first edit has all of it journalled and saved. */
    open->journal.needs_snapshot = open->is_example;
    if (!open->is_example) {
        array_free(&open->unsaved);
        id_map_free(&open->is_unsaved);
    }
}

void journal_discard(OpenScene *open, Task *task)
{
    Journal *journal = &open->journal;
    /* Only an append is sure to outlast an instant reload, so the file is first emptied by one. */
    journal_clear(open);
    if (!journal->name || journal->is_unrestored)
        return;
    task_ask(task, (Request){REQUEST_REMOVE, journal->name}, task_ignore_answer, NULL);
    set_failure(journal, NULL);
}

const char *journal_new_draft_name(OpenScene *open, const char *title, Arena *arena)
{
    return listing_new_name(&open->workspace->catalog.listing, path_folder(DRAFT_FOLDER),
                            bytes_of(title), ".ffjournal", arena);
}

void journal_free(Journal *journal)
{
    journal_forget(journal);
    memory_free(journal->name);
    memory_free(journal->failure);
    memory_free(journal->unrestored_title);
}
