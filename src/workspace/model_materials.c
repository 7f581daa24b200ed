#include "workspace/model_materials.h"

#include "edit/edit.h"
#include "scene/merge/record_merge.h"

bool model_materials_find(Workspace *workspace, Id id, Record *record)
{
    const Asset *model = catalog_find_provider(&workspace->catalog, id);
    for (uint32_t i = 0; model && i < model->installed.materials.count; i++) {
        if (model->installed.materials.items[i] == id) {
            model_material_record(workspace->scene, model->id, &model->imported.model,
                                  &model->installed, i, record);
            return true;
        }
    }
    return false;
}

void model_materials_uncover(Workspace *workspace, const RecordList *records)
{
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        bool is_copy =
            record_has(&record, COMPONENT_IMPORTED) && record_has(&record, COMPONENT_MATERIAL);
        if (record.components && !is_copy)
            continue;
        record.components = 0;
        if (model_materials_find(workspace, record.id, &record) || is_copy)
            record_write(&workspace->scene->world, &record);
    }
}

RecordList model_materials_list_edited(Workspace *workspace, const Asset *model)
{
    const World *world = &workspace->scene->world;
    RecordList originals = {0};
    for (uint32_t i = 0; i < model->installed.materials.count; i++) {
        Entity material = world_find(world, model->installed.materials.items[i]);
        if (!material || world_has(world, material, COMPONENT_IMPORTED))
            continue;
        Record record;
        model_material_record(workspace->scene, model->id, &model->imported.model,
                              &model->installed, i, &record);
        record_list_push(&originals, &record);
    }
    return originals;
}

void model_materials_follow(Workspace *workspace, const RecordList *originals)
{
    if (!originals->size)
        return;
    history_begin(workspace->history, "Update Materials");
    Record old, new, edited, merged;
    for (Bytes rest = buffer_bytes(originals); record_list_next(&rest, &old);) {
        if (!model_materials_find(workspace, old.id, &new))
            continue;
        record_remove(&old, COMPONENT_IMPORTED);
        record_remove(&new, COMPONENT_IMPORTED);
        record_read(&workspace->scene->world, old.id, &edited);
        record_merge(&old, &edited, &new, &merged);
        edit_write(workspace->history, &merged);
    }
    history_commit(workspace->history, &(Error){0});
}
