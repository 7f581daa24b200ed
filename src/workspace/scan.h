/* scan.h: bringing the catalog, and the prefabs and materials in the world, into line with the
 * workspace's files. Assets are matched by id, so a file may move or be renamed. */
#pragma once

#include "workspace/workspace.h"

/* Three phases, in this order. */
void scan_list(Task *task);
void scan_read(Task *task);
void scan_reconcile(Task *task);

/* In place of scan_list, where many scans may follow each other. If the host can tell that files
 * have only been added, the other two phases then look at those alone. */
void scan_list_additions(Task *task);

/* Puts a prefab or material into the world as its file last had it. */
void scan_install(Workspace *workspace, Asset *asset);
