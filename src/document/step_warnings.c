#include "document/step_warnings.h"

#include "base/text/path.h"
#include "io/notice.h"
#include "scene/merge/tree_merge.h"

/* A model that is only not loaded yet is in the catalog. */
static bool is_nowhere(const Workspace *workspace, Id prefab)
{
    return prefab && !world_find(&workspace->scene->world, prefab) &&
           !catalog_find_provider(&workspace->catalog, prefab);
}

static bool has_closed_scenes(const Workspace *workspace)
{
    const char *open = workspace_open_files(workspace).file->name;
    const Listing *listing = &workspace->catalog.listing;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (name_is_visible(name) && path_has_extension(name, "ffscene") &&
            !(open && strcmp(name, open) == 0))
            return true;
    }
    return false;
}

/* Open documents are put right by held_poses.h, but a closed one cannot be. */
static bool may_move_closed_members(const Workspace *workspace, const Record *old,
                                    const Record *new)
{
    bool has_moved = record_has(old, COMPONENT_PARENT) && record_has(new, COMPONENT_PARENT) &&
                     old->values.parent.id != new->values.parent.id;
    return has_moved && catalog_find(&workspace->catalog, record_home(new));
}

static bool is_stray_opening(const Scene *scene, Id id)
{
    const World *world = &scene->world;
    Entity entity = world_find(world, id);
    if (!scene_is_present(scene, entity) || !opening_get(world, entity) ||
        is_prefab_root(world, entity))
        return false;
    const Wall *wall = wall_get(world, scene_node(scene, entity)->parent);
    return !wall || fabsf(transform_get(world, entity)->pose.position.x) > wall->length / 2;
}

void step_warnings_send(Workspace *workspace, const RecordList *before, const RecordList *after)
{
    const Scene *scene = workspace->scene;
    Warnings warnings = {0};
    bool prefab_lost_part = false;
    Id regrouped = 0;
    Record old, new;
    for (Bytes olds = buffer_bytes(before), news = buffer_bytes(after);
         record_list_next(&olds, &old) && record_list_next(&news, &new);) {
        prefab_lost_part |= record_is_switched_off(&new) && !record_is_switched_off(&old) &&
                            record_home(&new) != SCENE_DOCUMENT;
        regrouped = may_move_closed_members(workspace, &old, &new) ? new.id : regrouped;
        if (!warnings.count && record_has(&new, COMPONENT_OPENING) &&
            is_stray_opening(scene, new.id))
            warnings_add(&warnings, "\"%.80s\" is not in a wall. Drag it onto one.",
                         scene_name(scene, world_find(&scene->world, new.id)));
        if (!old.components && !warnings.count && is_nowhere(workspace, record_prefab(&new)))
            warnings_add(&warnings,
                         "The prefab or model of \"%.80s\" is not in this workspace, so a "
                         "placeholder stands in. If it is new, save the scene that it was made in.",
                         scene_name(scene, world_find(&scene->world, new.id)));
    }
    if (regrouped && has_closed_scenes(workspace))
        warnings_add(&warnings,
                     "If another scene overrides the transform of \"%.80s\", those numbers now "
                     "count from its new parent.",
                     scene_name(scene, world_find(&scene->world, regrouped)));
    if (prefab_lost_part)
        document_find_stranded(scene, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", warnings.items[i]);
    warnings_free(&warnings);
}
