#include "workspace/sidecar/superseded.h"

#include "base/text/path.h"
#include "workspace/sidecar/part_history.h"

static Id id_of(const Json *object)
{
    Id id = 0;
    id_parse(bytes_of(json_string_or(json_get(object, "id"), "")), &id);
    return id;
}

static void note_id(Catalog *catalog, Asset *model, Id id, uint32_t number)
{
    id_map_put(&model->superseded_by_id, id, number);
    catalog_note_provided(catalog, model, id);
}

void superseded_take_in(Catalog *catalog, Asset *model, const Json *list)
{
    for (size_t i = 0; i < json_length(list); i++) {
        Id id = id_of(json_at(list, i));
        if (id <= UINT16_MAX || id == model->id)
            continue;
        if (!catalog_find_superseded(model, id)) {
            array_push(&model->superseded, (Superseded){id});
            note_id(catalog, model, id, (uint32_t)model->superseded.count);
        }
        uint32_t number = id_map_get(&model->superseded_by_id, id);
        const Json *provides = json_get(json_at(list, i), "provides");
        for (size_t k = 0; k < json_length(provides); k++) {
            const Json *part = json_at(provides, k);
            note_id(catalog, model, id_of(part), number);
            if (strcmp(json_string_or(json_get(part, "kind"), ""), "mesh") != 0)
                id_map_put(&model->superseded.items[number - 1].is_look, id_of(part), 1);
        }
    }
}

static bool has_edited_material(const Scene *scene, const Superseded *former)
{
    const PartList *materials = &former->parts.lists[PART_MATERIAL];
    for (size_t i = 0; i < materials->live_count; i++)
        if (world_find(&scene->world, id_derive(former->id, materials->items[i].key)))
            return true;
    return false;
}

void superseded_install(Scene *scene, Asset *model, const Json *list, const char *name,
                        Warnings *warnings)
{
    const Model *content = &model->imported.model;
    for (size_t i = 0; i < json_length(list); i++) {
        Id id = id_of(json_at(list, i));
        Superseded *former = catalog_find_superseded(model, id);

        /* The model itself may be back, as after a checkout of an earlier commit. */
        if (!former || former->id != id || !former->is_wanted || world_find(&scene->world, id))
            continue;
        former->parts = part_history_follow((EarlierVersion){json_get(json_at(list, i), "parts")},
                                            content, path_file_name(model->source), warnings);
        former->is_installed = true;
        former->keeps_looks |= has_edited_material(scene, former);
        ModelInstallDesc desc = {id,
                                 name,
                                 content,
                                 &former->parts,
                                 .provider = model->id,
                                 .lender = former->keeps_looks ? NULL : &model->installed};
        model_install(scene, &desc, &former->installed);
        model_install_prefab(scene, &desc, &former->installed);
        model_install_nodes(scene, id, content, &former->installed, content->node_count);
    }
}
