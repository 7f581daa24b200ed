#include "formats/gltf/gltf_animation.h"

#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/gltf_pointer.h"
#include "formats/gltf/gltf_sampler.h"
#include "formats/names.h"

typedef struct {
    Gltf *gltf;
    GltfPlaces places;
    ARRAY(ModelTrack) tracks;   /* of the clip at hand */
    bool *has_moving_transform; /* by node */
    const char *first_unknown;  /* of the pointers that lead to none of our fields */
    size_t unknown_count;
} ClipReader;

static void add_track(ClipReader *reader, const Json *sampler, const GltfProperty *property,
                      int32_t node, int32_t material)
{
    Gltf *gltf = reader->gltf;
    Curve curve = {.width = property->width,
                   .is_rotation = strcmp(property->field, "transform.rotation") == 0};
    if (!curve.width) {
        const ModelRig *rig = model_node_rig(gltf->model, &gltf->model->nodes[node]);
        curve.width = rig ? rig->target_count : 0;
    } else if (property->owner == OWNER_NODE) {
        reader->has_moving_transform[node] = true;
    }
    if (curve.width && gltf_read_sampler(gltf, sampler, property->scale, &curve))
        array_push(&reader->tracks, (ModelTrack){node, material, property->field, curve});
}

/* A file shares lights, cameras and meshes among nodes, where each of our objects has its own. */
static bool has_part(const ClipReader *reader, const ModelNode *node, PropertyOwner owner,
                     int32_t index)
{
    if (owner == OWNER_MESH)
        return node->mesh != MODEL_NONE && reader->places.file_mesh_by_mesh[node->mesh] == index;
    return (owner == OWNER_LIGHT ? node->light : node->lens) == index;
}

static void add_tracks(ClipReader *reader, const Json *target, const Json *sampler,
                       const GltfProperty *property, uint32_t number)
{
    static const GltfList lists[] = {GLTF_NODES, GLTF_MATERIALS, GLTF_LIGHTS, GLTF_CAMERAS,
                                     GLTF_MESHES};
    Gltf *gltf = reader->gltf;
    const Model *model = gltf->model;
    int32_t index = (int32_t)number;
    if (number >= gltf_count(gltf, lists[property->owner])) {
        gltf_note_fault(gltf, target, "its pointer names item %u of a list of %u", number,
                        gltf_count(gltf, lists[property->owner]));
    } else if (property->owner == OWNER_MATERIAL) {
        add_track(reader, sampler, property, MODEL_NONE, index);
    } else if (property->owner == OWNER_NODE) {
        if (reader->places.node_by_file_node[index] != MODEL_NONE)
            add_track(reader, sampler, property, reader->places.node_by_file_node[index],
                      MODEL_NONE);
    } else if (gltf_spend(gltf, target, model->node_count)) {
        for (uint32_t node = 0; node < model->node_count; node++)
            if (has_part(reader, &model->nodes[node], property->owner, index))
                add_track(reader, sampler, property, (int32_t)node, MODEL_NONE);
    }
}

/* An ordinary channel is a pointer too. NULL if it has no target, which glTF allows. */
static const char *pointer_of(Gltf *gltf, const Json *target)
{
    const Json *extension = gltf_extension(gltf, target, "KHR_animation_pointer");
    int32_t node = gltf_index(gltf, target, "node", GLTF_NODES);
    if (extension || node == MODEL_NONE)
        return gltf_string(gltf, extension, "pointer", NULL);
    return arena_format(&gltf->scratch, "/nodes/%d/%s", node,
                        gltf_string(gltf, target, "path", ""));
}

static void read_channel(ClipReader *reader, const Json *channel, const Json *samplers)
{
    Gltf *gltf = reader->gltf;
    gltf_require(gltf, channel, "sampler");
    uint32_t sampler = gltf_integer(gltf, channel, "sampler", 0);
    if (sampler >= json_length(samplers))
        gltf_note_fault(gltf, channel, "there is no samplers[%u]; the animation has %zu", sampler,
                        json_length(samplers));
    const Json *target = gltf_member(gltf, channel, "target", JSON_OBJECT);
    const char *pointer = pointer_of(gltf, target);
    if (!pointer || !gltf_spend(gltf, channel, sizeof(ModelTrack)))
        return;

    GltfProperty property;
    uint32_t index;
    if (gltf_pointer_read(pointer, gltf->arena, &property, &index))
        add_tracks(reader, target, json_at(samplers, sampler), &property, index);
    else if (!reader->unknown_count++)
        reader->first_unknown = pointer;
}

static ModelClip read_clip(ClipReader *reader, const Json *json, const char *name)
{
    Gltf *gltf = reader->gltf;
    const Json *samplers = gltf_member(gltf, json, "samplers", JSON_ARRAY);
    const Json *channels = gltf_member(gltf, json, "channels", JSON_ARRAY);
    ModelClip clip = {name};
    for (size_t i = 0; i < json_length(samplers); i++)
        clip.duration = fmaxf(clip.duration, gltf_sampler_end(gltf, json_at(samplers, i)));
    reader->tracks.count = 0;
    for (size_t i = 0; i < json_length(channels) && !gltf->has_failed; i++)
        read_channel(reader, json_at(channels, i), samplers);
    clip.track_count = (uint32_t)reader->tracks.count;
    clip.tracks =
        arena_copy(gltf->arena, reader->tracks.items, clip.track_count * sizeof(ModelTrack));
    return clip;
}

void gltf_read_animations(Gltf *gltf, GltfPlaces places)
{
    Model *model = gltf->model;
    if (!gltf_count(gltf, GLTF_ANIMATIONS))
        return;
    ClipReader reader = {
        gltf, places, .has_moving_transform = ARENA_NEW(&gltf->scratch, bool, model->node_count)};
    UniqueNames names = {0};
    model->clips = ARENA_NEW(gltf->arena, ModelClip, gltf_count(gltf, GLTF_ANIMATIONS));
    for (uint32_t i = 0; i < gltf_count(gltf, GLTF_ANIMATIONS) && !gltf->has_failed; i++) {
        const Json *json = gltf_item(gltf, GLTF_ANIMATIONS, (int32_t)i);
        const char *name = gltf_name(gltf, json);
        name = unique_name(&names, name ? name : arena_format(&gltf->scratch, "Clip %u", i + 1));
        gltf_keep_extras(gltf, json, EXTRAS_OF_CLIP, model->clip_count);
        model->clips[model->clip_count++] =
            read_clip(&reader, json, arena_string(gltf->arena, bytes_of(name)));
    }

    for (uint32_t i = 0; i < model->mesh_count; i++) {
        ModelRig *rig = model->meshes[i].rig;
        if (rig && rig->joint_count)
            rig->ignores_node = reader.has_moving_transform[rig->node];
    }
    if (reader.unknown_count)
        gltf_warn(gltf, NULL,
                  "Firefly has no field for %zu of its animated properties, such as %.120s, and "
                  "leaves those out",
                  reader.unknown_count, reader.first_unknown);
    unique_names_free(&names);
    array_free(&reader.tracks);
}
