#include "document/merge/outside.h"

#include "document/open_scene.h"
#include "io/notice.h"
#include "scene/file/document_write.h"
#include "scene/merge/inheritance.h"
#include "scene/merge/record_merge.h"
#include "workspace/model_materials.h"

/* Members that have no line are listed too where the other side has one, so that a change to an
 * object meets the member that it has become. */
static RecordList read_world(const Scene *scene, const Document *theirs)
{
    const World *world = &scene->world;
    RecordList records = {0};
    document_read_records(scene, theirs->id, &records);
    Record record;
    for (Bytes rest = buffer_bytes(&theirs->records); record_list_next(&rest, &record);) {
        Entity entity = world_find(world, record.id);
        if (!entity || document_needs_record(scene, entity))
            continue;
        record_read(world, record.id, &record);
        record_list_push(&records, &record);
    }
    return records;
}

/* A model's material that has no file yet was edited from the model's own. */
static RecordList read_base(OpenScene *open, DocumentKind kind, Id document, const KnownFile *known)
{
    Document base = {0};
    Record own;
    if (known->text.size)
        document_read(buffer_bytes(&known->text), kind, &open->scene->pool, &base, &(Error){0});
    else if (model_materials_find(open->workspace, document, &own))
        record_list_push(&base.records, &own);
    return base.records;
}

/* An open conflict holds the other writer's values, so it follows their further changes. */
static void update_conflicts(OpenScene *open, const RecordList *base, const RecordList *theirs,
                             const Merged *merged)
{
    Conflicts *conflicts = &open->history->conflicts;
    if (!conflicts->list.count)
        return;
    RecordIndex old = record_index_create(base);
    RecordIndex new = record_index_create(theirs);
    Record mine, current, taken, was, is, updated;
    for (Bytes rest = buffer_bytes(&merged->mine); record_list_next(&rest, &mine);) {
        record_index_read(&old, mine.id, &was);
        record_index_read(&new, mine.id, &is);
        if (record_says_same(&was, &is))
            continue;
        record_read(&open->scene->world, mine.id, &current);
        bool is_open = conflicts_take_theirs(conflicts, &current, &taken);
        conflicts_remove(conflicts, mine.id);
        record_merge(&was, &is, &taken, &updated);
        if (is_open)
            conflicts_add(conflicts, &mine, &updated);
    }
    record_index_free(&old);
    record_index_free(&new);
}

static RecordList keep_changes(const World *world, const RecordList *records)
{
    RecordList changes = {0};
    Record record, current;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        record_read(world, record.id, &current);

        /* Its prefab may be missing, and then nothing else would give it to its new owner. */
        bool is_new_member = record_has(&record, COMPONENT_MEMBER) &&
                             record_anchor(&record) != record_anchor(&current);
        if (is_new_member || !record_says_same(&record, &current))
            record_list_push(&changes, &record);
    }
    return changes;
}

/* The records that the world must take. */
static RecordList merge(OpenScene *open, DocumentKind kind, const KnownFile *known,
                        const Document *theirs)
{
    RecordList mine = read_world(open->scene, theirs);
    bool has_edits = open_scene_has_unsaved(open, theirs->id);
    RecordList read = has_edits ? read_base(open, kind, theirs->id, known) : (RecordList){0};
    const RecordList *base = has_edits ? &read : &mine;

    const World *world = &open->scene->world;
    RecordList arrived = {0};
    buffer_append(&arrived, theirs->records.data, theirs->records.size);
    if (has_edits) {
        inheritance_list_members(world, &mine, &arrived);
        inheritance_list_members(world, &read, &arrived);
        inheritance_list_members(world, &mine, &read);
        inheritance_list_members(world, &arrived, &mine);
    }

    Merged merged = tree_merge(world, base, &mine, &arrived);
    update_conflicts(open, base, &arrived, &merged);
    conflicts_add_all(&open->history->conflicts, &merged);
    RecordList changes = keep_changes(world, &merged.mine);
    merged_free(&merged);
    buffer_free(&arrived);
    buffer_free(&read);
    buffer_free(&mine);
    return changes;
}

static size_t count_orphans(const Scene *scene)
{
    return scene->world.sets[COMPONENT_ORPHAN].entities.count;
}

static void warn_of_new_orphans(OpenScene *open, const char *file, size_t count_before)
{
    scene_update(open->scene);
    if (count_orphans(open->scene) > count_before)
        notice_send(open->tasks, NOTICE_WARNING,
                    "%s has lost a part that an instance had changed. The change is kept, and "
                    "returns if the part does.",
                    file);
}

bool outside_merge(OpenScene *open, DocumentKind kind, KnownFile *known, DocumentVersion version,
                   Error *error)
{
    const Document *theirs = version.content;
    if (!document_check_ids(open->scene, theirs, error))
        return false;
    bool has_edits = open_scene_has_unsaved(open, theirs->id);
    bool is_new = theirs->id && !has_edits && !world_find(&open->scene->world, theirs->id);
    if (!is_new) {
        history_settle(open->history);
        scene_update(open->scene);
        has_edits = open_scene_has_unsaved(open, theirs->id);
    }

    if (is_new)
        conflicts_remove(&open->history->conflicts, theirs->id); /* as about its earlier deletion */
    RecordList changes = is_new ? (RecordList){0} : merge(open, kind, known, theirs);
    size_t orphan_count = count_orphans(open->scene);
    history_write_outside(open->history, is_new ? &theirs->records : &changes);
    model_materials_uncover(open->workspace, &changes);
    known_file_set(known, version.name, version.stamp, version.text);
    known->unknown_keys = theirs->unknown_keys;
    if (has_edits) {
        open->saved_state = NEVER_SAVED;
        open->may_be_saved = true;
        scene_update(open->scene); /* the entry names members, which may have a new owner now */
        journal_record_outside(open, theirs->id, &changes);
    }
    if (kind == DOCUMENT_PREFAB && changes.size)
        warn_of_new_orphans(open, known->name, orphan_count);
    buffer_free(&changes);
    return true;
}

static bool is_as_in_file(OpenScene *open, Id document)
{
    const World *world = &open->scene->world;
    const KnownFile *file = open_scene_file_of(open, document);
    Entity root = world_find(world, document);
    if (document != SCENE_DOCUMENT && (!root || world_has(world, root, COMPONENT_IMPORTED)))
        return !file || !file->text.size;
    if (!file || !file->stamp)
        return false;
    Buffer text = {0};
    document_write(open->scene, document, file->unknown_keys, &text);
    bool is_same = bytes_equal(buffer_bytes(&text), buffer_bytes(&file->text));
    buffer_free(&text);
    return is_same;
}

void outside_finish(OpenScene *open)
{
    bool is_saved = open->may_be_saved && !open->history->transaction;
    open->may_be_saved = false;
    scene_update(open->scene);
    if (open->history->conflicts.list.count) /* members come and go with their prefabs */
        history_count_conflicts(open->history);
    for (size_t i = 0; is_saved && i < open->unsaved.count; i++)
        is_saved = is_as_in_file(open, open->unsaved.items[i]);
    if (is_saved) {
        open->saved_state = history_state(open->history);
        conflicts_free(&open->history->conflicts); /* what they disputed is in no file any more */
        history_count_conflicts(open->history);
        journal_forget_unsaved(open);
    }
}
