/* scan.h: bringing the catalog, and the prefabs and materials in the world, into line with the
 * workspace's files. Assets are matched by id, so a file may move or be renamed. */
#pragma once

#include "io/task.h"
#include "workspace/catalog.h"

typedef struct {
    FileEntry entry;
    Bytes text;
    bool was_read;
} ScannedFile;

/* What passes between the phases. Only one task runs at a time, so the App has one. */
typedef struct {
    ScannedFile *files; /* those that are new or changed, in the task's arena */
    size_t count;
    bool spares_edits; /* documents with unsaved edits are not merged; set it after scan_read */
} Scan;

/* Three phases, in this order. */
void scan_list(Task *task);
void scan_read(Task *task);
void scan_reconcile(Task *task);

/* Puts a prefab or material into the world as its file last had it. */
void scan_install(App *app, Asset *asset);
