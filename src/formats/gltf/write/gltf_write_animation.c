/* Clips as animations. What is not a node's own property is named with KHR_animation_pointer. */
#include "formats/gltf/gltf_pointer.h"
#include "formats/gltf/write/gltf_writer.h"

/* A track in glTF's terms. */
typedef struct {
    GltfProperty property;
    int32_t index; /* of what has the property */
    Curve curve;
} Channel;

static float *copy_values(GltfWriter *writer, Curve *curve)
{
    float *values =
        arena_copy(&writer->job->arena, curve->values, curve_number_count(curve) * sizeof(float));
    curve->values = values;
    return values;
}

/* The member of `owner` that a field such as "material.normal_map.scale" names, or NULL if it has
 * no effect there. A material's may come to have one as it plays. */
static const void *find_member(const FieldTable *table, const void *owner, const char *field)
{
    Bytes rest = bytes_of(field);
    bytes_take_until(&rest, '.');
    const Field *row;
    const void *member = fields_find_member(table, (void *)owner, rest, &row);
    return table == &light_fields && row->applies && !row->applies(owner) ? NULL : member;
}

static bool has_image_for(const GltfWriter *writer, const Material *material, const char *path)
{
    for (int kind = 0; kind < GLTF_MAP_COUNT; kind++)
        if (bytes_starts_with(bytes_of(path), gltf_map_path((MapKind)kind, &writer->job->arena)))
            return export_has_image(writer->job, &material->maps[kind]);
    return true;
}

static bool aim_at_camera(GltfWriter *writer, const Lens *lens, const char *field, Channel *channel)
{
    const char *property = strchr(channel->property.path, '/');
    if (property[1] == 'z' && lens->projection == PROJECTION_ORTHOGRAPHIC)
        channel->property.path = arena_format(&writer->job->arena, "orthographic%s", property);
    bool is_perspective = channel->property.path[0] == 'p';
    return is_perspective == (lens->projection == PROJECTION_PERSPECTIVE) &&
           (lens->aspect > 0 || strcmp(field, "camera.aspect") != 0);
}

/* False if the file has no such property. */
static bool aim(GltfWriter *writer, const ModelTrack *track, const int32_t *listed_as,
                Channel *channel)
{
    const Model *model = writer->model;
    *channel = (Channel){.index = track->material, .curve = track->curve};
    if (!gltf_property_of_field(track->field, &writer->job->arena, &channel->property))
        return false;
    if (channel->property.owner == OWNER_MATERIAL) {
        const Material *material = &model->materials[track->material].values;
        id_map_put(&writer->animated,
                   (uintptr_t)find_member(&material_fields, material, track->field), 1);
        return has_image_for(writer, material, channel->property.path);
    }
    const ModelNode *node = &model->nodes[track->node];
    if (channel->property.owner == OWNER_LIGHT) {
        channel->index = node->light;
        return node->light != MODEL_NONE &&
               find_member(&light_fields, &model->lights[node->light], track->field) &&
               (model->lights[node->light].range > 0 || strcmp(track->field, "light.range") != 0);
    }
    if (channel->property.owner == OWNER_CAMERA) {
        channel->index = node->lens;
        if (node->lens != MODEL_NONE)
            id_map_put(
                &writer->animated,
                (uintptr_t)find_member(&lens_fields, &model->lenses[node->lens], track->field), 1);
        return node->lens != MODEL_NONE &&
               aim_at_camera(writer, &model->lenses[node->lens], track->field, channel);
    }
    if (!channel->property.width) {
        channel->index = track->node;
        return node->mesh != MODEL_NONE && model->meshes[node->mesh].rig;
    }
    channel->index = listed_as[track->node];
    return true;
}

static void write_sampler(GltfWriter *writer, JsonWriter *json, Channel *channel)
{
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    Curve *curve = &channel->curve;
    if (curve->key_count == 1 && curve->interpolation == INTERPOLATION_CUBIC) { /* that needs two */
        curve->values += curve->width;
        curve->interpolation = INTERPOLATION_STEP;
    }
    size_t count = curve_number_count(curve);
    float *values = channel->property.scale != 1 ? copy_values(writer, curve) : NULL;
    for (size_t i = 0; values && i < count; i++)
        values[i] /= channel->property.scale;

    uint32_t width = MAX(channel->property.width, 1);
    Elements times = {curve->times, curve->key_count, 1, 1};
    Elements keys = {curve->values, (uint32_t)(count / width), width, width};
    bool is_unit = curve->is_rotation && curve->interpolation != INTERPOLATION_CUBIC;
    Storage storage = channel->property.owner == OWNER_NODE /* the others have ranges to keep to */
                          ? gltf_key_storage(writer, keys, is_unit)
                          : (Storage){QUANTITY_KEY, SCALAR_F32};
    if (!channel->property.width && storage.is_rounded) /* morph weights need only 8 bits */
        storage = storage_on_grid(QUANTITY_KEY, keys, elements_largest(keys) / 256,
                                  gltf_has_meshopt(writer));
    json_begin_object(json);
    json_write_integer(json_key(json, "input"),
                       gltf_write_elements(writer, times, (Storage){QUANTITY_TIME, SCALAR_F32}, 0));
    json_write_integer(json_key(json, "output"), gltf_write_elements(writer, keys, storage, 0));
    if (curve->interpolation != INTERPOLATION_LINEAR || !writer->job->options.tidies)
        json_write_string(json_key(json, "interpolation"), names[curve->interpolation]);
    json_end_object(json);
}

static void write_target(GltfWriter *writer, JsonWriter *json, const Channel *channel)
{
    json_begin_object(json_key(json, "target"));
    if (channel->property.owner == OWNER_NODE) {
        json_write_integer(json_key(json, "node"), channel->index);
        json_write_string(json_key(json, "path"), channel->property.path);
    } else {
        json_write_string(json_key(json, "path"), "pointer");
        json_begin_object(json_key(json, "extensions"));
        gltf_begin_extension(writer, json, "KHR_animation_pointer");
        json_write_string(
            json_key(json, "pointer"),
            gltf_pointer_write(&channel->property, (uint32_t)channel->index, &writer->job->arena));
        json_end_object(json);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_animation(GltfWriter *writer, uint32_t clip, const char *name, Channel *channels,
                            size_t count)
{
    JsonWriter *json = gltf_begin_item(&writer->animations);
    json_write_string(json_key(json, "name"), name);
    gltf_write_extras_of(writer, json, EXTRAS_OF_CLIP, clip);
    json_begin_array(json_key(json, "samplers"));
    for (size_t i = 0; i < count; i++)
        write_sampler(writer, json, &channels[i]);
    json_end_array(json);
    json_begin_array(json_key(json, "channels"));
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json);
        json_write_integer(json_key(json, "sampler"), (int64_t)i);
        write_target(writer, json, &channels[i]);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

void gltf_write_animations(GltfWriter *writer, const int32_t *listed_as)
{
    const Model *model = writer->model;
    UniqueNames names = {0};
    for (uint32_t c = 0; c < model->clip_count; c++) {
        const ModelClip *clip = &model->clips[c];
        Channel *channels = NEW(Channel, clip->track_count);
        size_t count = 0;
        for (uint32_t i = 0; i < clip->track_count; i++)
            if (aim(writer, &clip->tracks[i], listed_as, &channels[count]))
                count++;
            else
                export_warn(writer->job,
                            "glTF has no place for some keys of %s, so they are left out",
                            clip->tracks[i].field);
        if (count)
            write_animation(writer, c, unique_name(&names, clip->name), channels, count);
        memory_free(channels);
    }
    unique_names_free(&names);
}
