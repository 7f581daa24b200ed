/* dependencies.h: which models and images something in use refers to. loading.h loads those. */
#pragma once

#include "io/task.h"
#include "scene/record.h"

/* Each marks assets as wanted, following prefabs and materials to what those refer to. */
void want_asset(App *app, Id id);
void want_assets_of_records(App *app, const RecordList *records);
void want_assets_of_stage(App *app); /* the scene, and any prefab being edited */
