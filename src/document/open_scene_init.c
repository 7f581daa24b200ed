/* Connects the open scene to the history, whose steps it journals, and to the workspace. */
#include "document/merge/outside.h"
#include "document/open_scene.h"
#include "document/opening.h"
#include "document/step_warnings.h"
#include "io/notice.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"
#include "workspace/model_materials.h"

/* Undoing back to the last save leaves nothing to restore, unless a save is changing the files. */
static bool is_back_at_save(const OpenScene *open)
{
    return !open_scene_is_unsaved(open) && !open->tasks->first;
}

/* Undo, or another writer's version, may put an object under one that has since been deleted. The
 * repair is no undo step, so it is journalled as a change from outside. */
static void repair_lost_parents(OpenScene *open)
{
    const World *world = &open->scene->world;
    const EntityArray *displaced = &open->scene->hierarchy.displaced;
    if (!displaced->count || open->journal.is_paused)
        return;
    IdArray ids = {0};
    for (size_t i = 0; i < displaced->count; i++)
        array_push(&ids, world_id(world, displaced->items[i]));
    Warnings lost = {0};
    document_repair(open->scene, &lost);
    for (size_t i = 0; i < lost.count; i++)
        notice_send(open->tasks, NOTICE_WARNING, "%s: %s", open->title, lost.items[i]);

    RecordList records = {0};
    for (size_t i = 0; lost.count && i < ids.count; i++) {
        Record record;
        record_read(world, ids.items[i], &record);
        record_list_push(&records, &record);
    }
    if (records.size) {
        history_write_outside(open->history, &records);
        journal_record_outside(open, SCENE_DOCUMENT, &records);
    }
    buffer_free(&records);
    warnings_free(&lost);
    array_free(&ids);
}

static void note_step(void *context, const char *label, const RecordList *before,
                      const RecordList *after)
{
    OpenScene *open = context;
    Record record;
    const RecordList *lists[] = {before, after};
    open_scene_mark_unsaved(open,
                            SCENE_DOCUMENT); /* a draft needs its scene, whatever was edited */
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (Bytes rest = buffer_bytes(lists[i]); record_list_next(&rest, &record);)
            if (record.components)
                open_scene_mark_unsaved(open, record_home(&record));

    model_materials_uncover(open->workspace, after);
    if (is_back_at_save(open))
        journal_forget_unsaved(open);
    else
        journal_record_step(open, label, after);
    repair_lost_parents(open);
    if (!open->journal.is_paused)
        step_warnings_send(open->workspace, before, after);
    want_assets_of_records(open->workspace, after);
    loading_start(open->workspace);
}

static OpenFiles open_files(void *context)
{
    const OpenScene *open = context;
    return (OpenFiles){&open->file, open->title, open->journal.name, &open->is_unsaved,
                       open_scene_is_unsaved(open)};
}

static bool merge(void *open, DocumentKind kind, KnownFile *known, DocumentVersion version,
                  Error *error)
{
    return outside_merge(open, kind, known, version, error);
}

static void finish_merging(void *open)
{
    outside_finish(open);
}

static void note_move(void *open, const char *from, const char *to)
{
    scene_file_note_move(open, from, to);
}

static void open_file(void *open, const char *file)
{
    opening_start(open, (OpeningDesc){file});
}

static void frame_selection(void *open)
{
    editor_frame_selection(((OpenScene *)open)->editor);
}

void open_scene_init(OpenScene *open, Workspace *workspace, Commands *commands, Editor *editor)
{
    *open = (OpenScene){workspace,          workspace->tasks, workspace->scene,
                        workspace->history, editor,           commands};
    open_scene_set_title(open, bytes_of("Untitled"));
    open->history->listener = note_step;
    open->history->listener_context = open;
    workspace->client = (WorkspaceClient){
        open_files, merge, finish_merging, note_move, open_file, frame_selection, open};
}

void open_scene_free(OpenScene *open)
{
    journal_free(&open->journal);
    known_file_free(&open->file);
    array_free(&open->unsaved);
    id_map_free(&open->is_unsaved);
    warnings_free(&open->refused_files);
    scene_file_watch_free(&open->watch);
    view_state_free(&open->view_state);
    memory_free(open->title);
}
