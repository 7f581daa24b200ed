#include "workspace/workspace.h"

void workspace_init(Workspace *workspace, Tasks *tasks, History *history)
{
    *workspace = (Workspace){tasks, history->scene, history};
    tasks->owner = workspace;
}

void workspace_free(Workspace *workspace)
{
    detail_levels_free(&workspace->detail_levels);
    catalog_free(&workspace->catalog, workspace->scene);
}
