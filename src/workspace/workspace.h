/* workspace.h: a folder of assets, as the engine knows it, with those in use loaded into a scene.
 *
 * It knows nothing of journals, saving or the editor. Whoever has a scene open is its client, and
 * is called where that scene is concerned. */
#pragma once

#include "edit/history.h"
#include "io/task.h"
#include "scene/file/document_read.h"
#include "workspace/catalog.h"
#include "workspace/detail_levels.h"

/* One version of a document's file. One with no text stands for a file that has been deleted. */
typedef struct {
    const char *name, *stamp;
    Bytes text;
    const Document *content;
} DocumentVersion;

/* All borrowed, until the open scene next changes. */
typedef struct {
    const KnownFile *file;
    const char *title;
    const char *journal;  /* its name, or NULL */
    const IdMap *unsaved; /* the documents that have been edited since the last save */
    bool is_unsaved;
} OpenFiles;

typedef struct {
    OpenFiles (*open_files)(void *context);

    /* A scan has found that a prefab's or material's file is not the `known` one. This brings it
     * into the world, and makes it the known one. Each scan ends with `finish_merging`. */
    bool (*merge)(void *context, DocumentKind kind, KnownFile *known, DocumentVersion version,
                  Error *error);
    void (*finish_merging)(void *context);

    /* A scene's file has moved, or with a NULL `to`, has gone to the trash. */
    void (*note_move)(void *context, const char *from, const char *to);

    /* These show the user what an import has brought. */
    void (*open_scene)(void *context, const char *file);
    void (*frame_selection)(void *context);

    void *context;
} WorkspaceClient;

typedef struct {
    FileEntry entry;
    Bytes text;
    bool was_read;
} ScannedFile;

/* What passes between the phases of a scan. Only one task has the turn, so there is one. */
typedef struct {
    ScannedFile *files; /* those that are new or changed, in the task's arena */
    size_t count;
    bool is_partial;    /* it may leave out the entries that an earlier one has dealt with */
    size_t first_entry; /* of the listing; 0 unless it does */
    bool spares_edits;  /* documents with unsaved edits are not merged; set it after scan_read */
} Scan;

typedef struct {
    Tasks *tasks;
    Scene *scene;
    History *history;
    WorkspaceClient client;
    bool decodes_images;   /* only a host that draws needs their pixels */
    size_t texture_budget; /* in bytes, or 0 for none; see texture_budget.h */
    uint32_t texture_side; /* the longest that it last allowed */
    bool is_scratch;       /* its files are in memory, and go with it */

    Catalog catalog;
    Scan scan;
    bool is_load_queued;
    DetailLevels detail_levels;
} Workspace;

/* It becomes the owner of `tasks`, and is empty until a task scans. Give it a client before that.
 */
void workspace_init(Workspace *workspace, Tasks *tasks, History *history);
void workspace_free(Workspace *workspace);

static inline Workspace *workspace_of(const Tasks *tasks)
{
    return tasks->owner;
}

static inline Catalog *task_catalog(const Task *task)
{
    return &workspace_of(task->tasks)->catalog;
}

static inline Scene *task_scene(const Task *task)
{
    return workspace_of(task->tasks)->scene;
}

static inline OpenFiles workspace_open_files(const Workspace *workspace)
{
    return workspace->client.open_files(workspace->client.context);
}

static inline bool workspace_has_unsaved(const Workspace *workspace, Id document)
{
    return id_map_get(workspace_open_files(workspace).unsaved, document) != 0;
}
