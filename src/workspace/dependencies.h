/* dependencies.h: what each thing in the workspace needs.
 *
 * Scenes, drafts, prefabs and materials need assets, which they name by id; a scene's sky is one of
 * them. Models need side files, which the links in their sidecars name. */
#pragma once

#include "workspace/workspace.h"

/* Calls `visit` for the ids in those of a record's components and overrides that name assets. */
void dependencies_visit_record(const Record *record, const Pool *pool, FieldIdVisitor *visit,
                               void *context);

typedef ARRAY(const char *) FileNames;

/* By a hash of each side file's name: how many models use it. The caller frees it. */
IdMap dependencies_count_links(const Catalog *catalog);

/* Appends the side files that this model alone uses. The names last until the catalog changes. */
void dependencies_own_side_files(const Catalog *catalog, const IdMap *link_counts,
                                 const Asset *model, FileNames *files);

/* Each marks models and images as wanted, for loading.h. Prefabs and materials are followed to what
 * they need in turn. */
void want_asset(Workspace *workspace, Id id);
void want_assets_of_records(Workspace *workspace, const RecordList *records);
void want_assets_of_stage(Workspace *workspace); /* the scene, and any prefab being edited */
