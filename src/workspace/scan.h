/* scan.h: bringing the catalog, and the prefabs and materials in the world, into line with the
 * workspace's files. Assets are matched by id, so a file may move or be renamed. */
#pragma once

#include "workspace/workspace.h"

/* Three phases, in this order. */
void scan_list(Task *task);
void scan_read(Task *task);
void scan_reconcile(Task *task);

/* Puts a prefab or material into the world as its file last had it. */
void scan_install(Workspace *workspace, Asset *asset);
