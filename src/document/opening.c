#include "document/opening.h"

#include "base/json/envelope.h"
#include "base/text/path.h"
#include "document/example.h"
#include "document/journal/recovery.h"
#include "document/open_scene.h"
#include "document/startup.h"
#include "io/notice.h"
#include "scene/file/document_read.h"
#include "scene/selection.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"
#include "workspace/missing_assets.h"
#include "workspace/scan.h"
#include "workspace/sidecar/links.h"

typedef struct {
    OpeningDesc wanted; /* the start-up and a journal's header fill in what it leaves open */

    Startup startup; /* zero for any other opening */

    /* What was read. */
    const char *stamp;
    Buffer scene_text;
    Bytes journal_text;
    Document document;
    Recovery recovery;
    size_t left_out_count; /* of the journal's edits */
    bool has_draft_copy;   /* of the journal */
    bool wants_example;
} SceneOpening;

static void check_marker(Asker asker, Answer *answer)
{
    Error error;
    if (answer->outcome == OUTCOME_OK && answer->bytes.size &&
        !envelope_read(answer->bytes, "workspace", &asker.task->arena, &error))
        task_fail(asker.task, WORKSPACE_MARKER ": %s", error.message);
}

static Bytes keep(Task *task, Bytes bytes)
{
    return (Bytes){arena_copy(&task->arena, bytes.data, bytes.size), bytes.size};
}

static bool has_edits(const SceneOpening *opening)
{
    return opening->recovery.content.entries.count > 0;
}

static bool restores_own_journal(const OpenScene *open, const SceneOpening *opening)
{
    return opening->wanted.journal && strcmp(opening->wanted.journal, open->journal.name) == 0;
}

static void take_journal(Asker asker, Answer *answer)
{
    Task *task = asker.task;
    SceneOpening *opening = asker.subject;
    JournalContent *content = &opening->recovery.content;
    Error error;
    if ((answer->outcome == OUTCOME_MISSING &&
         restores_own_journal(open_scene_of(asker.tasks), opening)) ||
        !task_expect_ok(task, answer))
        return;
    opening->journal_text = keep(task, answer->bytes);
    if (!journal_read(answer->bytes, &open_scene_of(asker.tasks)->scene->pool, &task->arena,
                      content, &error)) {
        task_fail(task, "%s: %s", opening->wanted.journal, error.message);
    } else if (has_edits(opening) || content->is_damaged || !opening->wanted.start) {
        opening->wanted.file = content->header.scene;
        opening->wanted.title = content->header.title;
        opening->wanted.may_create = true;
        opening->wants_example = false;
        opening->left_out_count = journal_drop_last(content, opening->startup.edits_to_leave_out);
    }
}

static void read_journal(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    SceneOpening *opening = task->state;
    if (listing_find(&open->workspace->catalog.listing, WORKSPACE_MARKER))
        task_ask(task, (Request){REQUEST_READ, WORKSPACE_MARKER}, check_marker, NULL);
    if (open->tasks->is_interactive) {
        journal_hide_from_git(open);
        base_copies_sweep(open);
    }
    if (opening->wanted.start) {
        opening->startup = startup_choose(open, opening->wanted.start);
        opening->wanted.file = opening->startup.file;
        opening->wanted.journal = opening->startup.journal;
        opening->wants_example = opening->startup.wants_example;
        open->journal.is_unrestored = restores_own_journal(open, opening);
    }
    if (opening->wanted.journal && !opening->startup.gives_up)
        task_ask(task, (Request){REQUEST_READ, opening->wanted.journal}, take_journal, opening);
}

static void parse_scene(Task *task, const char *name, Bytes text)
{
    SceneOpening *opening = task->state;
    Error error;
    /* Otherwise a page that runs out would do so again at every start. */
    if (!memory_is_available(MIN(text.size, JSON_MAX_SIZE) / 2 * 7))
        task_fail(task, "%s: there is not enough memory left to open it", name);
    else if (!document_read(text, DOCUMENT_SCENE, &task_scene(task)->pool, &opening->document,
                            &error))
        task_fail(task, "%s: %s", name, error.message);
}

static void take_scene(Asker asker, Answer *answer)
{
    Task *task = asker.task;
    SceneOpening *opening = asker.subject;
    if ((answer->outcome == OUTCOME_MISSING && opening->wanted.may_create) ||
        !task_expect_ok(task, answer))
        return;
    opening->stamp = arena_string(&task->arena, bytes_of(answer->stamp));
    buffer_append(&opening->scene_text, answer->bytes.data, answer->bytes.size);
}

static void take_loose_scene(Asker asker, Answer *answer)
{
    const SceneOpening *opening = asker.subject;
    if (task_expect_ok(asker.task, answer))
        parse_scene(asker.task, path_file_name(opening->wanted.loose_file), answer->bytes);
}

static void read_scene(Task *task)
{
    SceneOpening *opening = task->state;
    if (opening->startup.failure_count && !opening->left_out_count)
        task_fail(task, "Opening %s stopped Firefly, so it has started with an empty scene.",
                  opening->wanted.file ? opening->wanted.file : "the last scene");
    else if (opening->wanted.loose_file)
        task_ask(
            task,
            (Request){REQUEST_READ, opening->wanted.loose_file, .source = opening->wanted.source},
            take_loose_scene, opening);
    else if (opening->wanted.file)
        task_ask(task, (Request){REQUEST_READ, opening->wanted.file}, take_scene, opening);
}

static void read_bases(Task *task)
{
    SceneOpening *opening = task->state;
    opening->recovery.scene_file = buffer_bytes(&opening->scene_text);
    recovery_read_bases(task, &opening->recovery);
}

/* With its base, a scene that has been renamed is restored first and found afterwards. */
static void search_for_scene(Task *task)
{
    const SceneOpening *opening = task->state;
    const JournalContent *content = &opening->recovery.content;
    open_scene_of(task->tasks)->watch.name = NULL;
    if (has_edits(opening) && opening->wanted.file && !opening->stamp &&
        !recovery_scene_start(&opening->recovery, &(Bytes){0}))
        scene_file_search(task, opening->wanted.file, opening->journal_text,
                          recovery_scene_hash(&opening->recovery), &content->header.others);
}

static void take_found_scene(Task *task)
{
    SceneOpening *opening = task->state;
    const SceneFileWatch *found = &open_scene_of(task->tasks)->watch;
    if (!found->name)
        return;
    opening->wanted.file = found->name;
    opening->stamp = found->stamp;
    buffer_append(&opening->scene_text, found->text.data, found->text.size);
    opening->recovery.scene_file = found->text;
}

static void parse_start(Task *task)
{
    SceneOpening *opening = task->state;
    Bytes text;
    bool is_base = recovery_scene_start(&opening->recovery, &text);
    if (is_base ? text.size > 0 : opening->stamp != NULL)
        parse_scene(task, opening->wanted.file ? opening->wanted.file : opening->wanted.title,
                    text);
}

/* The last thing that can refuse the file. */
static void check_ids(Task *task)
{
    const SceneOpening *opening = task->state;
    const World *world = &task_scene(task)->world;
    Record record;
    for (Bytes rest = buffer_bytes(&opening->document.records); record_list_next(&rest, &record);)
        if (home_of(world, world_find(world, record.id)) != SCENE_DOCUMENT)
            task_fail(task, "%s: the id %s already belongs to another file",
                      opening->wanted.file ? opening->wanted.file : opening->wanted.title,
                      id_format(record.id).text);
}

static void copy_journal_to_draft(Task *task)
{
    SceneOpening *opening = task->state;
    const char *draft =
        journal_new_draft_name(open_scene_of(task->tasks), opening->wanted.title, &task->arena);
    if (!opening->has_draft_copy)
        task_ask(task,
                 (Request){REQUEST_WRITE, draft, .expected = EXPECT_ABSENT,
                           .bytes = opening->journal_text},
                 NULL, NULL);
    opening->has_draft_copy = true;
}

/* New entries will be written over those that are not restored. */
static void keep_what_is_left_out(Task *task)
{
    const SceneOpening *opening = task->state;
    if (opening->recovery.content.is_damaged ||
        (opening->startup.failure_count == 1 && opening->left_out_count))
        copy_journal_to_draft(task);
}

static bool leaves_draft(const OpenScene *open, const SceneOpening *opening)
{
    return open->journal.name && open_scene_is_unsaved(open) && !opening->wanted.discards;
}

static void stop_editing(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    task_leave_scene(task);
    editor_bar_edits(open->editor, true);
    history_settle(open->history);
    view_state_store(open);
}

static void complete_journal(Task *task)
{
    if (leaves_draft(open_scene_of(task->tasks), task->state))
        journal_confirm(task);
}

static void note_draft(Asker asker, Answer *answer)
{
    OpenScene *open = open_scene_of(asker.tasks);
    if (!task_expect_ok(asker.task, answer))
        return;
    view_state_follow(open, open->journal.name, asker.subject);
    notice_send(open->tasks, NOTICE_INFO,
                "The unsaved changes to %s are kept as a draft in the Workspace panel.",
                open->title);
}

static void leave_scene(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const SceneOpening *opening = task->state;
    if (!open->journal.name || restores_own_journal(open, opening))
        return;
    if (!leaves_draft(open, opening)) {
        journal_discard(open, task);
        view_state_follow(open, open->journal.name, NULL);
    } else if (open->journal.failure) {
        task_fail(task, "%s stays open, since its unsaved changes cannot be kept as a draft: %s",
                  open->title, open->journal.failure);
    } else {
        const char *draft = journal_new_draft_name(open, open->title, &task->arena);
        task_ask(task, (Request){REQUEST_MOVE, open->journal.name, draft}, note_draft,
                 (void *)draft);
    }
}

static void take_over_journal(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const SceneOpening *opening = task->state;
    journal_forget(&open->journal);
    open->journal.needs_snapshot = true; /* if this fails, the open scene starts a journal anew */
    if (opening->wanted.journal && !restores_own_journal(open, opening))
        task_ask(task, (Request){REQUEST_MOVE, opening->wanted.journal, open->journal.name}, NULL,
                 NULL);
}

/* Whether loading it again would give the same, and say nothing. */
static bool is_pristine(const Workspace *workspace, const Asset *asset)
{
    Library *library = &workspace->scene->library;
    for (size_t i = 0; workspace->decodes_images && i < asset->installed.images.count; i++) {
        const ImageAsset *image =
            library_image(library, library_image_handle(library, asset->installed.images.items[i]));
        if (image->pixels.width * image->pixels.height !=
            image->encoded.width * image->encoded.height)
            return false; /* it was halved, or never decoded */
    }
    return asset->is_loaded && asset->attempted == links_fingerprint(&workspace->catalog, asset) &&
           !asset->superseded.count && !asset->imported.warnings.count &&
           !asset->installed.is_unfinished;
}

/* Edited prefabs and materials go back to what their files hold, and models are unloaded. Where no
 * edit comes into it, a model may stay until it is known whether the next scene uses it too. */
static void reset_assets(OpenScene *open, bool may_keep_models)
{
    Catalog *catalog = &open->workspace->catalog;
    for (size_t i = 0; i < open->unsaved.count; i++) {
        if (open->unsaved.items[i] != SCENE_DOCUMENT)
            scene_clear_document(open->scene, open->unsaved.items[i]);
        may_keep_models &= open->unsaved.items[i] == SCENE_DOCUMENT;
    }
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        if (!may_keep_models || !is_pristine(open->workspace, asset))
            catalog_unload(open->scene, asset);
        asset->is_wanted = asset->is_wanted_whole = false;
        if (asset_is_document(asset) && open_scene_has_unsaved(open, asset->id))
            scan_install(open->workspace, asset);
    }
    open->is_example = false;
    journal_forget_unsaved(open);
}

/* Defaults are file format, so what is better than them is written into each new scene. Scripts and
 * the journals of release 0.1 go on getting the defaults. */
static void give_new_look(OpenScene *open, const SceneOpening *opening)
{
    bool is_new = !opening->wanted.file && !opening->wanted.loose_file &&
                  !(has_edits(opening) && opening->recovery.content.is_version_1);
    Environment environment = environment_defaults;
    environment.quality = QUALITY_REFINED;
    if (is_new && open->tasks->is_interactive)
        world_put(&open->scene->world, scene_settings(open->scene), COMPONENT_ENVIRONMENT,
                  &environment);
}

static void install_scene(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    SceneOpening *opening = task->state;
    history_clear(open->history);
    if (scene_stage(open->scene) != SCENE_DOCUMENT)
        scene_set_stage(open->scene, SCENE_DOCUMENT);
    selection_clear(open->scene);
    scene_clear_document(open->scene, SCENE_DOCUMENT);
    reset_assets(open, !has_edits(opening));
    scene_update(open->scene); /* so that the new objects take the old ones' room */
    buffer_free(&open->file.text);
    if (!opening->wanted.start && open->tasks->is_interactive)
        warnings_free(&open->tasks->warnings);
    warnings_free(&open->refused_files);
    recovery_install_bases(open, &opening->recovery);
    task->has_failed = !document_install(open->scene, &opening->document, &task->error);
    give_new_look(open, opening);
    buffer_free(&opening->document.records);

    Bytes text = buffer_bytes(&opening->scene_text);
    if (!has_edits(opening)) { /* nothing else needs it, and it may be large */
        open->file.text = opening->scene_text;
        opening->scene_text = (Buffer){0};
    }
    known_file_set(&open->file, opening->wanted.file, opening->stamp, text);
    open->file.unknown_keys = opening->document.unknown_keys;
    open_scene_set_title(open, opening->wanted.file ? path_stem(opening->wanted.file)
                                                    : bytes_of(opening->wanted.title));
    open->saved_state = history_state(open->history);
    open->is_example = opening->wants_example;
    open->journal.needs_snapshot = opening->wants_example;
    open->journal.is_unrestored |= has_edits(opening);
    if (opening->wanted.journal)
        view_state_follow(open, opening->wanted.journal, open->journal.name);
    scene_file_note_others(open);
}

static void want_assets(Task *task)
{
    const JournalContent *content = &((SceneOpening *)task->state)->recovery.content;
    want_assets_of_stage(workspace_of(task->tasks));
    for (size_t i = 0; i < content->entries.count; i++)
        want_assets_of_records(workspace_of(task->tasks), &content->entries.items[i].records);
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++)
        if (!catalog->assets.items[i]->is_wanted)
            catalog_unload(task_scene(task), catalog->assets.items[i]);
}

static void restore_edits(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    SceneOpening *opening = task->state;
    const IdArray *others = &opening->recovery.content.header.others;
    if (!has_edits(opening))
        return;
    open->watch.others.count = 0;
    for (size_t i = 0; i < others->count; i++)
        array_push(&open->watch.others, others->items[i]);
    if (!recovery_replay(open, &opening->recovery))
        copy_journal_to_draft(task);
}

/* From here on the journal is this scene's, and is written to again. */
static void resume_journal(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const SceneOpening *opening = task->state;
    if (opening->wanted.start || opening->wanted.journal)
        open->journal.is_unrestored = false;
    if (has_edits(opening))
        recovery_resume(open, &opening->recovery, !opening->has_draft_copy);
    if (opening->left_out_count || opening->recovery.content.is_damaged)
        journal_trim(open);
    if (opening->wanted.loose_file) {
        open->saved_state = NEVER_SAVED;
        journal_snapshot(open);
    }
}

static void look_at_scene_file(Task *task)
{
    if (has_edits(task->state))
        scene_file_look(task);
}

static void merge_scene_file(Task *task)
{
    if (has_edits(task->state))
        scene_file_merge(task);
}

static void report_recovery(OpenScene *open, const SceneOpening *opening)
{
    const JournalContent *content = &opening->recovery.content;
    if (has_edits(opening) && open_scene_is_unsaved(open))
        notice_send(open->tasks, NOTICE_INFO, "Restored the unsaved changes to %s.", open->title);
    if (has_edits(opening) && content->header.scene && !opening->stamp &&
        !recovery_scene_start(&opening->recovery, &(Bytes){0}) &&
        recovery_scene_hash(&opening->recovery) != bytes_hash((Bytes){0}))
        notice_send(open->tasks, NOTICE_WARNING,
                    "%s has gone since those changes were made, so only the objects that they "
                    "touched are here.",
                    content->header.scene);
    if (content->is_damaged)
        notice_send(open->tasks, NOTICE_WARNING,
                    "The journal is damaged, so its last edits could not be restored. A draft in "
                    "the Workspace panel has the whole file.");
    if (opening->left_out_count)
        notice_send(open->tasks, NOTICE_WARNING,
                    "Restoring stopped Firefly, so the last %s left out. A draft in the Workspace "
                    "panel has them all.",
                    opening->left_out_count == 1 ? "edit was" : "edits were");
}

static void report_faults(OpenScene *open)
{
    Warnings faults = {0};
    document_repair(open->scene, &faults);
    document_find_faults(open->scene, &faults);
    for (size_t i = 0; i < faults.count; i++)
        notice_send(open->tasks, NOTICE_WARNING, "%s: %s",
                    open->file.name ? open->file.name : open->title, faults.items[i]);
    warnings_free(&faults);
}

static void finish_scene(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const SceneOpening *opening = task->state;
    report_recovery(open, opening);
    if (opening->wants_example)
        example_build(open);
    report_faults(open);
    editor_reset(open->editor);
    view_state_restore(open);
    editor_bar_edits(open->editor, false);
}

static void end_opening(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    SceneOpening *opening = task->state;
    buffer_free(&opening->document.records);
    buffer_free(&opening->scene_text);
    recovery_free(&opening->recovery);
    editor_bar_edits(open->editor, false);
    open->opening_count--;
    open->workspace->catalog.revision++;

    if (open->journal.is_unrestored)
        journal_set_aside(open, opening->wanted.title);

    /* The editor starts in any case. */
    if (task->has_failed && opening->wanted.start) {
        notice_send(open->tasks, task->is_cancelled ? NOTICE_INFO : NOTICE_ERROR, "%s",
                    task->error.message);
        task->has_failed = false;
    }
}

static const char *copy_if_given(Task *task, const char *string)
{
    return string ? arena_string(&task->arena, bytes_of(string)) : NULL;
}

static const Json *copy_json(Task *task, const Json *json)
{
    Buffer text = {0};
    json_write_value(&(JsonWriter){&text}, json);
    const Json *copy = json_parse(buffer_bytes(&text), &task->arena, &task->error);
    buffer_free(&text);
    return copy;
}

/* clang-format off */
static TaskPhase *const phases[] = {
    /* Whatever may refuse the file. */
    scan_list, scan_read, scan_reconcile, read_journal, read_scene, read_bases, search_for_scene,
    take_found_scene, parse_start, check_ids, keep_what_is_left_out,
    /* The open scene gives way. A second try at its journal follows a first that failed. */
    stop_editing, complete_journal, complete_journal, leave_scene, take_over_journal, install_scene,
    /* Restored edits may touch a model's parts, so they wait for it. */
    want_assets, loading_load, restore_edits, resume_journal,
    /* What has changed since they were made is merged in, and may want more models. */
    scan_read, scan_reconcile, look_at_scene_file, merge_scene_file, loading_load,
    view_state_read, finish_scene, loading_load,
    missing_assets_learn, missing_assets_report,
    /* Journals have moved, and sidecars may have been written. */
    scan_list, NULL};
/* clang-format on */

void opening_start(OpenScene *open, OpeningDesc wanted)
{
    static const TaskType type = {"Opening", phases, end_opening, TASK_OPENING};
    open->opening_count++;
    Task *task = task_start(open->tasks, &type, sizeof(SceneOpening));
    wanted.file = copy_if_given(task, wanted.file);
    wanted.loose_file = copy_if_given(task, wanted.loose_file);
    wanted.title = wanted.title ? copy_if_given(task, wanted.title) : "Untitled";
    wanted.journal = copy_if_given(task, wanted.journal);
    wanted.start = wanted.start ? copy_json(task, wanted.start) : NULL;
    ((SceneOpening *)task->state)->wanted = wanted;
}
