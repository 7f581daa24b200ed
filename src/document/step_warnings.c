#include "document/step_warnings.h"

#include "io/notice.h"
#include "scene/merge/tree_merge.h"

/* A model that is only not loaded yet is in the catalog. */
static bool is_nowhere(const Workspace *workspace, Id prefab)
{
    return prefab && !world_find(&workspace->scene->world, prefab) &&
           !catalog_find_provider(&workspace->catalog, prefab);
}

void step_warnings_send(Workspace *workspace, const RecordList *before, const RecordList *after)
{
    const Scene *scene = workspace->scene;
    Warnings warnings = {0};
    bool prefab_lost_part = false;
    Record old, new;
    for (Bytes olds = buffer_bytes(before), news = buffer_bytes(after);
         record_list_next(&olds, &old) && record_list_next(&news, &new);) {
        prefab_lost_part |= record_is_switched_off(&new) && !record_is_switched_off(&old) &&
                            record_home(&new) != SCENE_DOCUMENT;
        if (!old.components && !warnings.count && is_nowhere(workspace, record_prefab(&new)))
            warnings_add(&warnings,
                         "The prefab or model of \"%.80s\" is not in this workspace, so a "
                         "placeholder stands in. If it is new, save the scene that it was made in.",
                         scene_name(scene, world_find(&scene->world, new.id)));
    }
    if (prefab_lost_part)
        document_find_stranded(scene, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", warnings.items[i]);
    warnings_free(&warnings);
}
