#include "formats/gltf/write/gltf_write.h"

#include "base/json/field_json.h"
#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/gltf/glb.h"
#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/gltf_optics.h"
#include "formats/gltf/write/gltf_writer.h"

/* Each node's children as a chain: its first child, and that one's next sibling. The last entries
 * of `first_child` are for the roots of each scene.
 *
 * glTF has no shear, so a sheared node is written as two, and its parent lists the outer one. The
 * outer ones follow all of the model's own. If a clip moves it, a third goes outside those, with
 * the position, rotation and scale that its tracks give. */
typedef struct {
    int32_t *first_child, *next_sibling;
    int32_t *listed_as;
    bool *is_moved;
} Family;

static Family find_family(const Model *model, uint32_t written_count, Arena *arena)
{
    int32_t count = (int32_t)model->node_count;
    uint32_t list_count = model->node_count + 1 + model->other_scene_count;
    Family family = {
        ARENA_NEW(arena, int32_t, list_count), ARENA_NEW(arena, int32_t, model->node_count),
        ARENA_NEW(arena, int32_t, model->node_count), ARENA_NEW(arena, bool, model->node_count)};
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            if (bytes_starts_with(bytes_of(model->clips[c].tracks[i].field), "transform."))
                family.is_moved[model->clips[c].tracks[i].node] = true;
    for (int32_t i = 0, next_outer = (int32_t)written_count; i < count; i++) {
        bool has_shear = pose_has_shear(&model->nodes[i].pose);
        family.listed_as[i] = has_shear ? next_outer : i;
        next_outer += has_shear ? 1 + family.is_moved[i] : 0;
    }
    for (uint32_t i = 0; i < list_count; i++)
        family.first_child[i] = MODEL_NONE;
    for (int32_t i = count; i-- > 0;) {
        const ModelNode *node = &model->nodes[i];
        int32_t parent = node->parent == MODEL_NONE ? count + node->scene : node->parent;
        family.next_sibling[i] = family.first_child[parent];
        family.first_child[parent] = i;
    }
    return family;
}

/* glTF allows no empty list, here or anywhere. */
static void write_children(JsonWriter *json, const char *key, Family family, uint32_t parent)
{
    if (family.first_child[parent] == MODEL_NONE)
        return;
    json_begin_array(json_key(json, key));
    for (int32_t i = family.first_child[parent]; i != MODEL_NONE; i = family.next_sibling[i])
        json_write_integer(json, family.listed_as[i]);
    json_end_array(json);
}

static void write_pose(JsonWriter *json, Pose pose)
{
    for (int i = 0; i < 4; i++) /* rounding can take a unit quaternion's part just past 1 */
        pose.rotation.raw[i] = glm_clamp(pose.rotation.raw[i], -1, 1);
    if (!glms_vec3_eq(pose.position, 0)) {
        json_begin_array(json_key(json, "translation"));
        for (int i = 0; i < 3; i++)
            json_write_coordinate(json,
                                  far_join(pose.position.raw[i], pose.position_remainder.raw[i]));
        json_end_array(json);
    }
    gltf_write_numbers(json, "rotation", pose.rotation.raw, (float[]){0, 0, 0, 1}, 4);
    gltf_write_numbers(json, "scale", pose.scale.raw, (float[]){1, 1, 1}, 3);
}

/* What the two inner nodes of a sheared one make together. */
static Pose split_pose(const Model *model, Family family, uint32_t index)
{
    Pose shear = POSE_IDENTITY;
    shear.shear = model->nodes[index].pose.shear;
    return family.is_moved[index] ? shear : model->nodes[index].pose;
}

static void write_holder(JsonWriter *json, const char *name, Pose pose, int64_t child)
{
    json_begin_object(json);
    json_write_string(json_key(json, "name"), name);
    write_pose(json, pose);
    json_begin_array(json_key(json, "children"));
    json_write_integer(json, child);
    json_end_array(json);
    json_end_object(json);
}

static void write_outer_nodes(GltfWriter *writer, JsonWriter *json, Family family, uint32_t index)
{
    const ModelNode *node = &writer->model->nodes[index];
    Arena *arena = &writer->job->arena;
    if (family.is_moved[index])
        write_holder(json, arena_format(arena, "%s (motion)", node->name), node->pose,
                     family.listed_as[index] + 1);
    Pose outer;
    pose_split_shear(split_pose(writer->model, family, index), &outer, &(Pose){0});
    write_holder(json, arena_format(arena, "%s (shear)", node->name), outer, index);
}

static void write_node_extensions(GltfWriter *writer, JsonWriter *json, const ModelNode *node,
                                  Family family, int32_t first_instance)
{
    json_begin_object(json_key(json, "extensions"));
    if (first_instance != MODEL_NONE)
        gltf_write_instances(writer, json, first_instance, family.next_sibling);
    if (node->light != MODEL_NONE) {
        gltf_begin_extension(writer, json, "KHR_lights_punctual");
        json_write_integer(json_key(json, "light"), node->light);
        json_end_object(json);
    }
    if (node->is_hidden) {
        gltf_begin_extension(writer, json, "KHR_node_visibility");
        json_write_bool(json_key(json, "visible"), false);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_node(GltfWriter *writer, JsonWriter *json, Family family, uint32_t index)
{
    const ModelNode *node = &writer->model->nodes[index];
    Pose pose = node->pose;
    if (pose_has_shear(&pose))
        pose_split_shear(split_pose(writer->model, family, index), &(Pose){0}, &pose);

    json_begin_object(json);
    json_write_string(json_key(json, "name"), node->name);
    write_pose(json, pose);
    int32_t child = family.first_child[index], drawn = node->mesh;
    bool is_holder = child >= (int32_t)(writer->model->node_count - writer->job->instance_count);
    if (is_holder)
        drawn = writer->model->nodes[child].mesh;
    else
        write_children(json, "children", family, index);
    int32_t mesh = drawn == MODEL_NONE ? MODEL_NONE : gltf_write_mesh(writer, drawn);
    is_holder &= mesh != MODEL_NONE;
    if (mesh != MODEL_NONE)
        json_write_integer(json_key(json, "mesh"), mesh);
    const ModelRig *rig = mesh == MODEL_NONE ? NULL : writer->model->meshes[drawn].rig;
    if (rig && rig->joint_count)
        json_write_integer(json_key(json, "skin"), gltf_write_skin(writer, node->mesh));
    if (is_holder)
        gltf_write_instance_names(writer, json, node, child, family.next_sibling);
    else
        gltf_write_carried_extras(json, node->extras);
    if (node->lens != MODEL_NONE)
        json_write_integer(json_key(json, "camera"), node->lens);
    if (node->light != MODEL_NONE || node->is_hidden || is_holder)
        write_node_extensions(writer, json, node, family, is_holder ? child : MODEL_NONE);
    json_end_object(json);
}

static void write_scene(JsonWriter *json, Bytes name, const char *extras, Family family,
                        uint32_t roots)
{
    json_begin_object(json);
    json_write_text(json_key(json, "name"), name);
    write_children(json, "nodes", family, roots);
    gltf_write_carried_extras(json, extras);
    json_end_object(json);
}

static void write_scenes(GltfWriter *writer, JsonWriter *json)
{
    const Model *model = writer->model;
    uint32_t count = model->node_count - writer->job->instance_count;
    Family family = find_family(model, count, &writer->job->arena);
    json_write_integer(json_key(json, "scene"), 0);
    json_begin_array(json_key(json, "scenes"));
    const char *name = model->metadata.scene_name;
    write_scene(json, name ? bytes_of(name) : path_stem(writer->job->file_name),
                model->metadata.extras[EXTRAS_OF_SCENE], family, model->node_count);
    for (uint32_t i = 0; i < model->other_scene_count; i++)
        write_scene(json, bytes_of(model->other_scenes[i].name), model->other_scenes[i].extras,
                    family, model->node_count + 1 + i);
    json_end_array(json);

    if (model->node_count == 0)
        return;
    json_begin_array(json_key(json, "nodes"));
    for (uint32_t i = 0; i < count; i++)
        write_node(writer, json, family, i);
    for (uint32_t i = 0; i < count; i++)
        if (pose_has_shear(&model->nodes[i].pose))
            write_outer_nodes(writer, json, family, i);
    json_end_array(json);
    gltf_write_animations(writer, family.listed_as);
}

static void write_light(ExportJob *job, JsonWriter *json, uint32_t index)
{
    Light plain = light_without_temperature(job->model->lights[index]), *light = &plain;
    bool is_for_others = !export_is_page(job->file_name);
    if (light->kind == LIGHT_AREA) {
        if (is_for_others)
            export_warn(job,
                        "glTF has no area lights, so other programs will see a wide spot light");
        light->inner_cone_degrees = 30;
        light->outer_cone_degrees = 90;
    }
    static const char *const kinds[] = {"point", "spot", "directional", "spot"};
    json_begin_object(json);
    json_write_string(json_key(json, "type"), kinds[light->kind]);
    gltf_write_numbers(json, "color", light->color.raw, (float[]){1, 1, 1}, 3);
    gltf_write_number(json, "intensity", light->intensity, 1);
    if (light->kind != LIGHT_DIRECTIONAL)
        gltf_write_number(json, "range", light->range, 0);
    if (light->kind == LIGHT_SPOT || light->kind == LIGHT_AREA) {
        /* glTF wants inner < outer <= pi / 2, and pi / 2 as a float is a little more than that. */
        float outer = MIN(glm_rad(light->outer_cone_degrees), nextafterf(GLM_PI_2f, 0));
        float inner = MIN(glm_rad(light->inner_cone_degrees), nextafterf(outer, 0));
        json_begin_object(json_key(json, "spot"));
        json_write_float(json_key(json, "innerConeAngle"), inner);
        json_write_float(json_key(json, "outerConeAngle"), outer);
        json_end_object(json);
    }
    if (gltf_write_extras(json, &light_fields, light,
                          model_find_extras(job->model, EXTRAS_OF_LIGHT, index)) &&
        is_for_others)
        export_warn(job, "glTF has no place for a light's radius, softness and shadow switch, so "
                         "only Firefly will read them");
    json_end_object(json);
}

static void write_lights(GltfWriter *writer, JsonWriter *json)
{
    gltf_begin_extension(writer, json, "KHR_lights_punctual");
    json_begin_array(json_key(json, "lights"));
    for (uint32_t i = 0; i < writer->model->light_count; i++)
        write_light(writer->job, json, i);
    json_end_array(json);
    json_end_object(json);
}

static void write_variants(GltfWriter *writer, JsonWriter *json)
{
    gltf_begin_extension(writer, json, "KHR_materials_variants");
    json_begin_array(json_key(json, "variants"));
    for (uint32_t i = 0; i < writer->model->variant_count; i++) {
        json_begin_object(json);
        json_write_string(json_key(json, "name"), writer->model->variant_names[i]);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_root_extensions(GltfWriter *writer, JsonWriter *json)
{
    const Model *model = writer->model;
    if (!model->light_count && !model->variant_count)
        return;
    json_begin_object(json_key(json, "extensions"));
    if (model->light_count)
        write_lights(writer, json);
    if (model->variant_count)
        write_variants(writer, json);
    json_end_object(json);
}

static void write_camera(GltfWriter *writer, JsonWriter *json, uint32_t index)
{
    const Lens *lens = &writer->model->lenses[index];
    ExportJob *job = writer->job;
    bool is_perspective = lens->projection == PROJECTION_PERSPECTIVE;
    const char *type = is_perspective ? "perspective" : "orthographic";
    json_begin_object(json);
    json_write_string(json_key(json, "type"), type);
    json_begin_object(json_key(json, type));
    if (is_perspective) {
        json_write_float(json_key(json, "yfov"), glm_rad(lens->fov_y_degrees));
        gltf_write_number(json, "aspectRatio", lens->aspect, 0);
    } else {
        float width = lens->aspect > 0 ? lens->height * lens->aspect : lens->height;
        json_write_float(json_key(json, "xmag"), MAX(width / 2, FLT_MIN));
        json_write_float(json_key(json, "ymag"), lens->height / 2);
    }
    json_write_float(json_key(json, "znear"), lens->near_clip);
    if (lens->projection == PROJECTION_ORTHOGRAPHIC ||
        lens->far_clip != gltf_endless_far_clip(lens->near_clip) ||
        gltf_is_animated(writer, &lens->far_clip))
        json_write_float(json_key(json, "zfar"), MAX(lens->far_clip, lens->near_clip * 1.001F));
    json_end_object(json);
    if (gltf_write_extras(json, &lens_fields, lens,
                          model_find_extras(job->model, EXTRAS_OF_LENS, index)) &&
        lens->aperture_radius > 0 && !export_is_page(job->file_name))
        export_warn(job, "glTF has no place for a camera's aperture and focus distance, so only "
                         "Firefly will read them");
    json_end_object(json);
}

static void write_cameras(GltfWriter *writer, JsonWriter *json)
{
    if (writer->model->lens_count == 0)
        return;
    json_begin_array(json_key(json, "cameras"));
    for (uint32_t i = 0; i < writer->model->lens_count; i++)
        write_camera(writer, json, i);
    json_end_array(json);
}

/* Moves a list's text into the file. */
static void write_section(JsonWriter *json, const char *key, GltfSection *section)
{
    if (section->count) {
        json_begin_array(json_key(json, key));
        json_write_raw(json, buffer_bytes(&section->text));
        json_end_array(json);
    }
    buffer_free(&section->text);
}

static void write_names(JsonWriter *json, const char *key, const char *const *names, size_t count)
{
    if (count == 0)
        return;
    json_begin_array(json_key(json, key));
    for (size_t i = 0; i < count; i++)
        json_write_string(json, names[i]);
    json_end_array(json);
}

static void write_document(GltfWriter *writer, JsonWriter *json)
{
    const Metadata *metadata = &writer->model->metadata;
    json_begin_object(json);
    json_begin_object(json_key(json, "asset"));
    json_write_string(json_key(json, "version"), "2.0");
    json_write_string(json_key(json, "generator"), "Firefly " FIREFLY_VERSION);
    if (metadata->copyright)
        json_write_string(json_key(json, "copyright"), metadata->copyright);
    gltf_write_carried_extras(json, metadata->extras[EXTRAS_OF_ASSET]);
    json_end_object(json);
    gltf_write_carried_extras(json, metadata->extras[EXTRAS_OF_ROOT]);

    write_scenes(writer, json);
    write_root_extensions(writer, json);
    write_cameras(writer, json);
    gltf_write_materials(writer);
    write_section(json, "meshes", &writer->meshes);
    write_section(json, "skins", &writer->skins);
    write_section(json, "animations", &writer->animations);
    write_section(json, "materials", &writer->materials);
    write_section(json, "textures", &writer->textures);
    write_section(json, "samplers", &writer->samplers);
    write_section(json, "images", &writer->images);
    write_section(json, "accessors", &writer->accessors);
    gltf_write_buffers(writer, json);
    write_names(json, "extensionsUsed", writer->extensions.items, writer->extensions.count);
    write_names(json, "extensionsRequired", writer->required_extensions.items,
                writer->required_extensions.count);
    json_end_object(json);
}

bool gltf_write(ExportJob *job, Error *error)
{
    GltfWriter writer = {job, job->model, !path_has_extension(job->file_name, "gltf")};
    job->has_kept_extras = true;
    Buffer text = {0};
    write_document(&writer, &(JsonWriter){&text});
    bool ok = !writer.is_glb || glb_wrap(&writer.binary, buffer_bytes(&text), error);
    export_set_main_file(job, writer.is_glb ? &writer.binary : &text);

    buffer_free(&text);
    buffer_free(&writer.binary);
    array_free(&writer.views);
    array_free(&writer.extensions);
    array_free(&writer.required_extensions);
    array_free(&writer.influences);
    array_free(&writer.texts);
    id_map_free(&writer.view_by_layout);
    id_map_free(&writer.skin_by_content);
    id_map_free(&writer.influences_by_array);
    id_map_free(&writer.text_by_key);
    id_map_free(&writer.accessor_by_array);
    id_map_free(&writer.animated);
    id_map_free(&writer.mesh_by_index);
    id_map_free(&writer.image_by_index);
    id_map_free(&writer.sampler_by_settings);
    id_map_free(&writer.texture_by_parts);
    return ok;
}
