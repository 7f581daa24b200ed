/* missing_assets.h: what the assets that are gone were called, and messages that name them.
 *
 * A reference is only an id. The name comes from what the asset left behind: its sidecar or its
 * own file in the trash, a sidecar that was spared when the trash was emptied, or one whose file
 * was removed outside. */
#pragma once

#include "workspace/workspace.h"

/* A phase, after a scan: gives the library the names. See library_missing_name. */
void missing_assets_learn(Task *task);

/* A phase, after that: warns once of each image and material that the open scene lacks. */
void missing_assets_report(Task *task);

/* Warns of every material, in use or not, and of the sky, that lacks one of these images. */
void missing_assets_report_images(Workspace *workspace, const IdMap *images);
