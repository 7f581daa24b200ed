#include "formats/gltf/gltf.h"

#include "formats/gltf/gltf_buffers.h"
#include "formats/gltf/gltf_material.h"
#include "formats/gltf/gltf_optics.h"
#include "formats/gltf/gltf_scene.h"
#include "formats/gltf/gltf_variants.h"
#include "formats/limits.h"

static void warn_of_what_is_left_out(Gltf *gltf)
{
    const Json *root = gltf->document->root;
    const Json *extensions = json_get(root, "extensionsUsed");
    for (size_t i = 0; i < json_length(extensions); i++) {
        const char *name = json_string_or(json_at(extensions, i), NULL);
        if (name && !gltf_supports_extension(name))
            gltf_warn(gltf, NULL, "the extension %s is not supported, and is left out", name);
    }
}

bool gltf_read_model(GltfDocument *document, const ImportHost *host, SideFiles *side, Error *error)
{
    Gltf gltf = {document, host, side, &side->out->model, &side->out->arena, .error = error};
    *gltf.model = (Model){0}; /* an earlier try may have lacked a file */
    gltf_find_lists(&gltf);
    if (gltf_count(&gltf, GLTF_NODES) > LIMIT_NODES)
        gltf_note_fault(&gltf, NULL, "more nodes than the limit of %d", LIMIT_NODES);
    uint64_t list_items = 0;
    for (int list = 0; list < GLTF_LIST_COUNT; list++)
        list_items += gltf_count(&gltf, (GltfList)list);
    if (!gltf_spend(&gltf, NULL, list_items * sizeof(ModelNode)))
        return false;

    /* Files are asked for first, since a host may have to fetch them and start over. */
    warn_of_what_is_left_out(&gltf);
    gltf_load_buffers(&gltf);
    gltf_read_materials(&gltf);
    gltf_read_variant_names(&gltf);
    gltf_read_optics(&gltf);
    if (!gltf.has_failed)
        gltf_read_scene(&gltf);

    gltf.model->geometries =
        IMPORTED_MODEL_TAKE(side->out, &gltf.geometries, &gltf.model->geometry_count);
    gltf.model->extras = IMPORTED_MODEL_TAKE(side->out, &gltf.extras, &gltf.model->extras_count);
    model_sort_extras(gltf.model);
    array_free(&gltf.arrays);
    id_map_free(&gltf.array_by_use);
    id_map_free(&gltf.geometry_by_source);
    id_map_free(&gltf.image_by_index);
    arena_free(&gltf.scratch);
    return !gltf.has_failed;
}
