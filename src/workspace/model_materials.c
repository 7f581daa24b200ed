#include "workspace/model_materials.h"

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
