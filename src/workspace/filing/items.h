/* items.h: the things in the workspace that a command names, and the files that make up each.
 *
 * A command names them by "asset" (an id), "file" and "folder". Each key takes one or a list. */
#pragma once

#include "edit/command/command.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/moves.h"
#include "workspace/scan.h"
#include "workspace/user_search.h"

/* One that may contain another comes before it. */
typedef enum {
    ITEM_FOLDER,
    ITEM_MODEL,
    ITEM_IMAGE,
    ITEM_DOCUMENT, /* a prefab or material, named by its id */
    ITEM_FILE,     /* a scene, a draft or any other file */
    ITEM_ABSENT,
} ItemKind;

typedef struct {
    ItemKind kind;
    Id id;
    const char *file; /* for a document that has none yet: its place holder, or NULL */
} Item;

/* The state of a task that works on items. */
typedef struct {
    ARRAY(Item) named, items; /* as the command has them, and as they were found */
    const char *name, *to;    /* the command's arguments */
    Folders folders;
    IdMap link_counts;
    Moves moves;
    UserSearch search;
} ItemTask;

#define ITEM_ARGUMENTS                                                                             \
    {"asset", ARG_JSON}, {"file", ARG_JSON},                                                       \
    {                                                                                              \
        "folder", ARG_JSON                                                                         \
    }

/* Queues a task whose type ends with item_task_end. */
bool item_task_start(Call *call, const TaskType *type);
void item_task_end(Task *task);

/* Phases, after a scan. The first looks up what was named, and drops an item that another contains.
 * The second learns the side files of the models nearby. The third fails if anything is absent. */
void items_find(Task *task);
void items_learn_links(Task *task);
void items_require(Task *task);

/* Learning is slow, and other tasks may change the workspace meanwhile. */
#define ITEM_PHASES                                                                                \
    scan_list, scan_read, scan_reconcile, items_find, items_learn_links, scan_list, scan_read,     \
        scan_reconcile, items_find

/* Whether `id` is a prefab or a material. A model's material counts. */
bool item_is_document(const Scene *scene, Id id);

/* A model's own folder, or a folder itself. Otherwise NULL. */
const char *item_own_folder(const Folders *folders, const Item *item);

/* Appends the files that go to the trash with an item. A model takes its own folder and its other
 * side files, but for those that another model uses, and images that lie elsewhere. */
void item_list_files(const Catalog *catalog, const Folders *folders, const IdMap *link_counts,
                     const Item *item, FileNames *files);
