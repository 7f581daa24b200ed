#include "workspace/model_materials.h"

#include "base/text/path.h"
#include "edit/edit.h"
#include "io/notice.h"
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

void model_materials_warn_of_lost_images(Workspace *workspace, const Asset *model,
                                         const ModelParts *next)
{
    const Scene *scene = workspace->scene;
    IdMap lost = {0}; /* 1 + an index into the model's images */
    for (uint32_t i = 0; model->kind == ASSET_MODEL && i < model->installed.images.count; i++)
        id_map_put(&lost, model->installed.images.items[i], i + 1);
    for (size_t i = 0; i < next->lists[PART_IMAGE].live_count; i++)
        id_map_remove(&lost, id_derive(model->id, next->lists[PART_IMAGE].items[i].key));

    for (Query q = world_query(&scene->world, COMPONENT_MATERIAL); lost.count && query_next(&q);) {
        if (catalog_find_provider(&workspace->catalog, world_id(&scene->world, q.entity)) == model)
            continue;
        for (MapKind kind = 0; kind < MAP_COUNT; kind++) {
            Id image = ((const Material *)q.value)->maps[kind].image;
            uint32_t number = image ? id_map_get(&lost, image) : 0;
            if (number)
                notice_send(workspace->tasks, NOTICE_WARNING,
                            "The material \"%s\" has lost its image %s, which the new %s does not "
                            "have. It returns with a version that has.",
                            scene_name(scene, q.entity),
                            model->imported.model.images[number - 1].name,
                            path_file_name(model->source));
        }
    }
    id_map_free(&lost);
}
