#include "document/journal/recovery.h"

#include "base/text/path.h"
#include "document/open_scene.h"
#include "edit/edit.h"
#include "io/notice.h"
#include "scene/file/document_write.h"
#include "scene/merge/record_merge.h"
#include "workspace/model_materials.h"

static RecoveredDocument *find_document(const Recovery *recovery, Id id)
{
    uint32_t number = id_map_get(&recovery->number_by_id, id);
    ASSERT(!number || recovery->documents.items);
    return number ? &recovery->documents.items[number - 1] : NULL;
}

static void note_base(Recovery *recovery, JournalBase *base)
{
    if (!find_document(recovery, base->document)) {
        array_push(&recovery->documents, (RecoveredDocument){base->document, base});
        id_map_put(&recovery->number_by_id, base->document, (uint32_t)recovery->documents.count);
    }
    RecoveredDocument *document = find_document(recovery, base->document);
    document->last = base;
    document->saving.count = 0;
}

static void index_bases(Recovery *recovery)
{
    JournalContent *content = &recovery->content;
    if (content->old_base.file)
        note_base(recovery, &content->old_base);
    for (size_t n = 0; n < content->entries.count; n++) {
        const JournalEntry *entry = &content->entries.items[n];
        for (size_t i = 0; i < entry->bases.count; i++)
            note_base(recovery, &entry->bases.items[i]);
        for (size_t i = 0; i < entry->saving.count; i++) {
            RecoveredDocument *document = find_document(recovery, entry->saving.items[i].document);
            if (document)
                array_push(&document->saving, entry->saving.items[i].hash);
        }
    }
}

static Bytes file_text(OpenScene *open, const Recovery *recovery, Id document)
{
    const KnownFile *file = open_scene_file_of(open, document);
    if (document == SCENE_DOCUMENT)
        return recovery->scene_file;
    return file ? buffer_bytes(&file->text) : (Bytes){0};
}

static void keep_text(Task *task, JournalBase *base, Bytes text)
{
    base->text = (Bytes){arena_copy(&task->arena, text.data, text.size), text.size};
    base->has_text = true;
}

static void take_copy(Asker asker, Answer *answer)
{
    JournalBase *base = asker.subject;
    if (answer->outcome == OUTCOME_OK && bytes_hash(answer->bytes) == base->hash)
        keep_text(asker.task, base, answer->bytes);
}

static void find_text(Task *task, JournalBase *base, Bytes file, Id file_hash)
{
    if (base->has_text)
        return;
    if (base->hash == file_hash && base->document == SCENE_DOCUMENT) {
        base->text = file; /* it lasts as long as the task, and may be very long */
        base->has_text = true;
    } else if (base->hash == file_hash) {
        keep_text(task, base, file);
    } else if (base->copy) {
        task_ask(task, (Request){REQUEST_READ, base_copy_name(base->copy, &task->arena)}, take_copy,
                 base);
    }
}

void recovery_read_bases(Task *task, Recovery *recovery)
{
    index_bases(recovery);
    for (size_t i = 0; i < recovery->documents.count; i++) {
        RecoveredDocument *document = &recovery->documents.items[i];
        Bytes file = file_text(open_scene_of(task->tasks), recovery, document->id);
        Id hash = bytes_hash(file);
        find_text(task, document->first, file, hash);
        if (document->last != document->first)
            find_text(task, document->last, file, hash);
    }
}

/* Entries hold results, so replaying them on any of the bases ends in the same state. Only on the
 * first does each undo step also start from what it did before. */
static const JournalBase *start_of(const RecoveredDocument *document)
{
    if (!document || !document->last->has_text)
        return NULL;
    return document->first->has_text ? document->first : document->last;
}

bool recovery_scene_start(const Recovery *recovery, Bytes *text)
{
    const JournalBase *base = start_of(find_document(recovery, SCENE_DOCUMENT));
    *text = base ? base->text : recovery->scene_file;
    return base != NULL;
}

Id recovery_scene_hash(const Recovery *recovery)
{
    const RecoveredDocument *scene = find_document(recovery, SCENE_DOCUMENT);
    return scene ? scene->last->hash : 0;
}

static void judge_file(RecoveredDocument *document, Bytes file)
{
    Id hash = bytes_hash(file);
    document->file_is_ours = hash == document->last->hash;
    for (size_t i = 0; i < document->saving.count; i++)
        document->file_is_ours |= hash == document->saving.items[i];
    document->is_baseless = !document->file_is_ours && !document->last->has_text;
}

static DocumentKind kind_of(Id document, const char *file)
{
    if (document == SCENE_DOCUMENT)
        return DOCUMENT_SCENE;
    return file && path_has_extension(file, "ffprefab") ? DOCUMENT_PREFAB : DOCUMENT_MATERIAL;
}

static bool install_base(Scene *scene, const JournalBase *base)
{
    if (!base->text.size) {
        scene_clear_document(scene, base->document);
        return true;
    }
    Document document;
    Error error;
    bool ok = document_read(base->text, kind_of(base->document, base->file), &scene->pool,
                            &document, &error) &&
              document.id == base->document && document_install(scene, &document, &error);
    buffer_free(&document.records);
    return ok;
}

void recovery_install_bases(OpenScene *open, Recovery *recovery)
{
    for (size_t i = 0; i < recovery->documents.count; i++) {
        RecoveredDocument *document = &recovery->documents.items[i];
        const JournalBase *start = start_of(document);
        Bytes file = file_text(open, recovery, document->id);
        if (start && document->id != SCENE_DOCUMENT && !bytes_equal(start->text, file) &&
            !install_base(open->scene, start))
            document->last->has_text = false;
        judge_file(document, file);
        open_scene_mark_unsaved(open, document->id);
    }
}

/* Listing walks the hierarchy, so that must be up to date, and nothing may be destroyed meanwhile.
 */
static void clear_documents(History *history, const IdArray *documents)
{
    const World *world = &history->scene->world;
    IdArray ids = {0};
    for (size_t i = 0; i < documents->count; i++) {
        scene_update(history->scene);
        if (!world_has(world, world_find(world, documents->items[i]), COMPONENT_IMPORTED))
            document_list(history->scene, documents->items[i], &ids);
    }
    for (size_t i = 0; i < ids.count; i++)
        if (ids.items[i] != SETTINGS_ID)
            edit_destroy(history, ids.items[i]);
    array_free(&ids);
}

static bool replay_step(OpenScene *open, const JournalEntry *entry)
{
    History *history = open->history;
    history_begin(history, entry->label);
    clear_documents(history, &entry->replaced);
    Record record;
    for (Bytes rest = buffer_bytes(&entry->records); record_list_next(&rest, &record);)
        edit_write(history, &record);

    Error error;
    if (history_commit(history, &error))
        return true;
    notice_send(open->tasks, NOTICE_WARNING, "The unsaved edit \"%s\" could not be restored: %s",
                entry->label, error.message);
    return false;
}

static void follow_conflicts(Conflicts *conflicts, const JournalEntry *entry)
{
    if (entry->lists_conflicts)
        conflicts_free(conflicts);
    Record mine, theirs;
    for (Bytes rest = buffer_bytes(&entry->conflicts);
         record_list_next(&rest, &mine) && record_list_next(&rest, &theirs);)
        conflicts_add(conflicts, &mine, &theirs);
}

static void dispute_differences(OpenScene *open, Id id, const KnownFile *file)
{
    Document theirs;
    Record record, mine;
    if (document_read(buffer_bytes(&file->text), kind_of(id, file->name), &open->scene->pool,
                      &theirs, &(Error){0})) {
        for (Bytes rest = buffer_bytes(&theirs.records); record_list_next(&rest, &record);) {
            record_read(&open->scene->world, record.id, &mine);
            conflicts_add(&open->history->conflicts, &mine, &record);
        }
    }
    buffer_free(&theirs.records);
}

/* The empty stamp is no file's, so the next scan reads the file and merges it. */
static void believe_in_base(OpenScene *open, const JournalBase *base)
{
    KnownFile *file = open_scene_file_of(open, base->document);
    if (!file && base->file) {
        bool is_prefab = kind_of(base->document, base->file) == DOCUMENT_PREFAB;
        file = &catalog_add(&open->workspace->catalog, base->document,
                            is_prefab ? ASSET_PREFAB : ASSET_MATERIAL)
                    ->file;
    }
    if (file)
        known_file_set(file, file->name ? file->name : base->file, "", base->text);
}

/* No entry records them, so they are taken from the newest text. */
static void update_unknown_keys(OpenScene *open)
{
    Document newest;
    if (document_read(buffer_bytes(&open->file.text), DOCUMENT_SCENE, &open->scene->pool, &newest,
                      &(Error){0}))
        open->file.unknown_keys = newest.unknown_keys;
    buffer_free(&newest.records);
}

/* Returns whether undoing every step leads back to what the file holds. */
static bool settle_file(OpenScene *open, const Recovery *recovery,
                        const RecoveredDocument *document)
{
    const KnownFile *file = open_scene_file_of(open, document->id);
    const JournalBase *start = start_of(document);
    bool started_from_file = start
                                 ? bytes_equal(start->text, file_text(open, recovery, document->id))
                                 : document->file_is_ours;
    if (document->is_baseless && file)
        dispute_differences(open, document->id, file);
    else if (!document->is_baseless && !document->file_is_ours)
        believe_in_base(open, document->last);
    if (document->id == SCENE_DOCUMENT && document->file_is_ours && !started_from_file)
        update_unknown_keys(open);
    return started_from_file && document->first->hash == document->last->hash;
}

bool recovery_replay(OpenScene *open, const Recovery *recovery)
{
    const JournalContent *content = &recovery->content;
    History *history = open->history;
    bool is_whole = true;
    Conflicts conflicts = {0};
    open->journal.is_paused = true;
    for (size_t i = 0; i < content->entries.count; i++) {
        const JournalEntry *entry = &content->entries.items[i];
        if (entry->is_outside) {
            history_write_outside(history, &entry->records);
            model_materials_uncover(open->workspace, &entry->records);
        } else {
            uint64_t state = history_state(history);
            is_whole &= replay_step(open, entry);
            if (history_state(history) != state)
                history_note_closed(history, &conflicts);
        }
        follow_conflicts(&conflicts, entry);
    }
    open->journal.is_paused = false;
    scene_update(open->scene);

    conflicts.revision += history->conflicts.revision;
    open->journal.conflicts_revision = conflicts.revision;

    /* A closed one in a document without edits would open again if its file changed meanwhile. The
     * journal still lists it, until its next entry. */
    for (size_t i = conflicts.list.count; i-- > 0;)
        if (!find_document(recovery, conflict_document(&conflicts, i)))
            conflicts_remove(&conflicts, conflicts.list.items[i].id);
    conflicts_free(&history->conflicts);
    history->conflicts = conflicts;
    for (size_t i = 0; i < recovery->documents.count; i++)
        if (!settle_file(open, recovery, &recovery->documents.items[i]))
            open->saved_state = NEVER_SAVED;
    history_count_conflicts(history);
    open->may_be_saved = true;
    return is_whole;
}

static void adopt_copies(BaseCopies *copies, const RecoveredDocument *document)
{
    if (document->first->copy)
        array_push(copies, (BaseCopy){document->id, document->first->copy});
    if (document->last->copy && document->last != document->first)
        array_push(copies, (BaseCopy){document->id, document->last->copy});
}

void recovery_resume(OpenScene *open, const Recovery *recovery, bool owns_copies)
{
    Journal *journal = &open->journal;
    journal->size = recovery->content.valid_size;
    journal->based_count = recovery->documents.count;
    bool has_all_bases = open->unsaved.count == recovery->documents.count;
    for (size_t i = 0; i < recovery->documents.count; i++) {
        const RecoveredDocument *document = &recovery->documents.items[i];
        has_all_bases &= document->last->has_text && !document->saving.count &&
                         document->last != &recovery->content.old_base;
        if (owns_copies)
            adopt_copies(&journal->copies, document);
    }
    if (!has_all_bases)
        journal_record_state(open);
}

void recovery_free(Recovery *recovery)
{
    for (size_t i = 0; i < recovery->documents.count; i++)
        array_free(&recovery->documents.items[i].saving);
    array_free(&recovery->documents);
    id_map_free(&recovery->number_by_id);
    journal_content_free(&recovery->content);
}
