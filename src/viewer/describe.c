/* What the page makes its buttons from. */
#include "viewer/viewer.h"

static void write_names(const Viewer *viewer, JsonWriter *json)
{
    const Model *model = viewer->stage.model;
    json_begin_array(json_key(json, "cameras"));
    for (size_t i = 0; i < viewer->presentation.cameras.count; i++)
        json_write_string(json, model->nodes[viewer->presentation.cameras.items[i].node].name);
    json_end_array(json);
    json_begin_array(json_key(json, "variants"));
    for (uint32_t i = 0; i < model->variant_count; i++)
        json_write_string(json, model->variant_names[i]);
    json_end_array(json);
    json_begin_array(json_key(json, "clips"));
    for (uint32_t i = 0; i < model->clip_count; i++)
        json_write_string(json, model->clips[i].name);
    json_end_array(json);
}

void viewer_describe(const Viewer *viewer, JsonWriter *json)
{
    const Model *model = viewer->stage.model;
    const Presentation *presentation = &viewer->presentation;
    json_begin_object(json);
    write_names(viewer, json);
    json_begin_array(json_key(json, "notes"));
    for (size_t i = 0; i < presentation->notes.count; i++) {
        json_begin_object(json);
        json_write_string(json_key(json, "title"),
                          model->nodes[presentation->notes.items[i].node].name);
        json_write_string(json_key(json, "text"), presentation->notes.items[i].text);
        json_end_object(json);
    }
    json_end_array(json);
    json_write_string(json_key(json, "credits"),
                      model->metadata.copyright ? model->metadata.copyright : "");
    json_write_string(json_key(json, "light"),
                      presentation->light_file ? presentation->light_file : "");
    json_write_bool(json_key(json, "walks"), presentation->may_walk);
    json_write_bool(json_key(json, "measures"), presentation->dimensions.count);
    warnings_write(json_key(json, "warnings"), &viewer->imported.warnings);
    json_end_object(json);
}
