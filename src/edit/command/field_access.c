#include "edit/command/field_access.h"

#include "base/json/field_json.h"
#include "base/text/text.h"
#include "edit/animation/keying.h"
#include "edit/command/lookup.h"
#include "scene/animation/morph_weights.h"
#include "scene/meshes/recipes.h"
#include "scene/ordered_fields.h"

const char *component_restriction(Component component)
{
    static const char *const restrictions[COMPONENT_COUNT] = {
        [COMPONENT_ENABLED] = "only a member of an instance can be switched off",
        [COMPONENT_PARENT] = "the hierarchy is changed with `parent`",
        [COMPONENT_INSTANCE] = "instances are changed with the `prefab` commands",
        [COMPONENT_MEMBER] = "instances are changed with the `prefab` commands",
        [COMPONENT_KEY] = "keys are changed with the `key` commands",
    };
    return restrictions[component];
}

void *component_as_shown(const Scene *scene, Entity entity, Component component, Record *scratch)
{
    scratch->components = 0;
    void *value = record_add(scratch, component, scene_shown(scene, entity, component));
    if (component == COMPONENT_TRANSFORM)
        ((Transform *)value)->typed_degrees = transform_angles(value);
    return value;
}

bool field_path_check(const Scene *scene, Entity entity, const FieldPath *path, Error *error)
{
    if (LATENT_COMPONENTS & COMPONENT_BIT(path->component) && is_object(&scene->world, entity))
        return !path->member || error_set(error, "properties are read and set as a whole");
    if (!world_has(&scene->world, entity, path->component))
        return error_set(error, "\"%s\" has no %s", scene_name(scene, entity),
                         component_types[path->component].key);
    return !path->member || rig_find_target(scene_rig(scene, entity), path->member) >= 0 ||
           error_set(error, "\"%s\" has no morph target \"%.100s\"", scene_name(scene, entity),
                     path->member);
}

float field_path_weight(const Scene *scene, Entity entity, const char *target)
{
    Arena arena = {0};
    float weight = morph_weights_shown(scene, entity,
                                       &arena)[rig_find_target(scene_rig(scene, entity), target)];
    arena_free(&arena);
    return weight;
}

static bool is_weights(const FieldPath *path)
{
    return path->component == COMPONENT_MESH && (path->member || path->rows == MESH_WEIGHTS);
}

static void write_weights(const Scene *scene, Entity entity, JsonWriter *writer)
{
    const Rig *rig = scene_rig(scene, entity);
    Arena arena = {0};
    const float *weights = rig ? morph_weights_shown(scene, entity, &arena) : NULL;
    json_begin_object(writer);
    for (uint32_t i = 0; weights && i < rig->target_count; i++)
        json_write_float(json_key(writer, rig->target_names[i]), weights[i]);
    json_end_object(writer);
    arena_free(&arena);
}

void field_path_get(const Scene *scene, Entity entity, const FieldPath *path, JsonWriter *writer)
{
    if (is_weights(path)) {
        if (path->member)
            json_write_float(writer, field_path_weight(scene, entity, path->member));
        else
            write_weights(scene, entity, writer);
        return;
    }
    Record scratch;
    field_write(&path->leaf, component_as_shown(scene, entity, path->component, &scratch),
                &scene->pool, writer);
}

static bool read_reference(const Scene *scene, const Field *field, const Json *json, Id *id,
                           Error *error)
{
    if (!json_is(json, JSON_STRING))
        return id_read(json, id, error);
    *id = lookup_asset(scene, field->refers_to, json->string, error);
    return *id != 0;
}

static bool read_leaf(Scene *scene, const Field *leaf, const Json *json, void *component,
                      FieldMask *given, Error *error);

static bool read_group(Scene *scene, const Field *group, const Json *json, void *component,
                       FieldMask *given, Error *error)
{
    for (size_t i = 0; i < json->count; i++) {
        const Json *member = &json->items[i];
        const Field *field = fields_find(group->group, bytes_of(member->key));
        if (!field)
            return fields_report_unknown(group->group, bytes_of(member->key), error);
        Field leaf = *field;
        leaf.offset += group->offset;
        if (!read_leaf(scene, &leaf, member, component, &(FieldMask){0}, error))
            return error_prefix(error, "%s", field->key);
        *given |= fields_bit(group->group, field);
    }
    return true;
}

/* Unlike a file, a command may name things, and may not have unknown keys. */
static bool read_leaf(Scene *scene, const Field *leaf, const Json *json, void *component,
                      FieldMask *given, Error *error)
{
    if (leaf->type == FIELD_GROUP && json_is(json, JSON_OBJECT))
        return read_group(scene, leaf, json, component, given, error);
    if (leaf->type == FIELD_ID)
        return read_reference(scene, leaf, json, field_value(leaf, component), error);
    if (leaf->type != FIELD_ID_LIST || !json_is(json, JSON_ARRAY))
        return field_read(leaf, json, &scene->pool, component, error);

    Id *ids = NEW(Id, json->count);
    bool ok = true;
    for (size_t i = 0; ok && i < json->count; i++)
        ok = read_reference(scene, leaf, &json->items[i], &ids[i], error);
    if (ok)
        *(Pooled *)field_value(leaf, component) =
            pool_add_ids(&scene->pool, (IdList){ids, json->count});
    memory_free(ids);
    return ok;
}

/* Of a transform's two forms of rotation, the one that was set decides the other. */
static FieldMask match_rotation(Transform *transform, const FieldPath *path, const Json *value)
{
    if (path->is_angles || (json_get(value, "angles") && !json_get(value, "rotation")))
        transform_set_angles(transform, transform->typed_degrees);
    else
        transform->typed_degrees = VEC3(0, 0, 0);
    return TRANSFORM_ROTATION;
}

/* A factor that was chosen along with its map stays. Returns the factors that changed. */
static FieldMask reveal_new_maps(Material *material, const Material *before, FieldMask chosen)
{
    Material revealed = *material;
    for (MapKind kind = 0; kind < MAP_COUNT; kind++)
        if (material->maps[kind].image && material->maps[kind].image != before->maps[kind].image)
            material_reveal_map(&revealed, kind);
    FieldMask raised = fields_differing(&material_fields, &revealed, material) & ~chosen;
    fields_copy(&material_fields, raised, material, &revealed);
    return raised;
}

static bool check_name(const Scene *scene, const Name *name, Error *error)
{
    return !text_is_blank(pool_bytes(&scene->pool, name->text)) ||
           error_set(error, "a name cannot be blank");
}

static bool check_made_mesh(const Scene *scene, Entity entity, Component component, FieldMask rows,
                            const void *value, Error *error)
{
    const World *world = &scene->world;
    if (component == COMPONENT_MESH && rows & MESH_ASSET && is_parametric(world, entity) &&
        ((const MeshRenderer *)value)->mesh != mesh_renderer_get(world, entity)->mesh)
        return error_set(error, "the mesh of \"%.80s\" is made from its own numbers",
                         scene_name(scene, entity));
    const Shape *shape = component == COMPONENT_SHAPE ? value : NULL;
    if (shape && pool_bytes(&scene->pool, shape->text).size > SHAPE_MAX_TEXT_SIZE)
        return error_set(error, "3D text has at most %d bytes", SHAPE_MAX_TEXT_SIZE);
    Segments segments = {0};
    bool ok = !shape || !shape->outline.index ||
              shape_read_outline(&scene->pool, shape->outline, &segments);
    array_free(&segments);
    return ok ||
           error_set(error, "an outline is a list of 3 to %d corners, such as [[0,0],[2,0],[0,1]]",
                     SHAPE_MAX_CORNERS);
}

bool field_path_check_clip(const Scene *scene, Entity entity, Pooled name, Error *error)
{
    ClipList clips = {0};
    Buffer names = {0};
    clips_list_playable(&scene->clips, &scene->world, entity, &clips);
    bool ok = !name.index;
    for (size_t i = 0; i < clips.count; i++) {
        ok |= clips.items[i]->name.index == name.index;
        buffer_format(&names, "%s\"%s\"", i ? ", " : "",
                      pool_string(&scene->pool, clips.items[i]->name));
    }
    ok = ok || error_set(error, "\"%s\" has no clip called \"%.100s\"; it has %s",
                         scene_name(scene, entity), pool_string(&scene->pool, name),
                         names.size ? buffer_string(&names) : "none");
    buffer_free(&names);
    array_free(&clips);
    return ok;
}

/* A NULL `value` gives the mesh's own. */
static bool set_weight(History *history, Entity entity, FieldPath path, const char *target,
                       const Json *value, Error *error)
{
    path.member = target;
    if (!field_path_check(history->scene, entity, &path, error))
        return false;
    const Rig *rig = scene_rig(history->scene, entity);
    uint32_t index = (uint32_t)rig_find_target(rig, target);
    float weight = rig->weights[index];
    if (value && !field_read(&morph_weight_field, value, NULL, &weight, error))
        return false;
    keying_set_weight(history, entity, index, weight);
    return true;
}

static bool set_weights(History *history, Entity entity, const FieldPath *path, const Json *value,
                        Error *error)
{
    if (path->member)
        return set_weight(history, entity, *path, path->member, value, error);
    if (!value || json_is(value, JSON_NULL)) {
        edit_set(history, entity, COMPONENT_MESH, MESH_WEIGHTS, &(MeshRenderer){0});
        return true;
    }
    bool ok = json_is(value, JSON_OBJECT) ||
              error_set(error, "expected weights by name, such as {\"Smile\":0.5}");
    for (size_t i = 0; ok && i < value->count; i++)
        ok = set_weight(history, entity, *path, value->items[i].key, &value->items[i], error);
    return ok;
}

/* Every object can have them, so the component comes and goes with its value. */
static bool set_properties(History *history, Entity entity, const Json *value, Error *error)
{
    Scene *scene = history->scene;
    bool has_some = world_has(&scene->world, entity, COMPONENT_PROPERTIES);
    if (!value || json_is(value, JSON_NULL)) {
        if (has_some)
            edit_remove_component(history, entity, COMPONENT_PROPERTIES);
        return true;
    }
    if (!json_is(value, JSON_OBJECT))
        return error_set(error, "expected values by name, such as {\"seats\":3}");
    Properties properties = {pool_add_json(&scene->pool, value)};
    if (has_some)
        edit_set(history, entity, COMPONENT_PROPERTIES, 1, &properties);
    else
        edit_add_component(history, entity, COMPONENT_PROPERTIES, &properties);
    return true;
}

bool field_path_set(History *history, Entity entity, const FieldPath *path, const Json *value,
                    Error *error)
{
    if (is_weights(path))
        return set_weights(history, entity, path, value, error);
    if (path->component == COMPONENT_PROPERTIES)
        return set_properties(history, entity, value, error);
    Scene *scene = history->scene;
    const FieldTable *table = component_types[path->component].fields;
    Record scratch;
    void *component = component_as_shown(scene, entity, path->component, &scratch);
    FieldMask given = 0;
    if (!value || (json_is(value, JSON_NULL) && path->component == COMPONENT_ANIMATION))
        field_copy(&path->leaf, component, table->defaults);
    else if (!read_leaf(scene, &path->leaf, value, component, &given, error))
        return false;

    FieldMask rows = json_is(value, JSON_OBJECT) && path->leaf.group == table ? given : path->rows;
    if ((path->component == COMPONENT_NAME && !check_name(scene, component, error)) ||
        (path->component == COMPONENT_ANIMATION && rows & ANIMATION_CLIP &&
         !field_path_check_clip(scene, entity, ((const Animation *)component)->clip, error)) ||
        !check_made_mesh(scene, entity, path->component, rows, component, error) ||
        !ordered_fields_check(path->component, component, rows, error))
        return false;

    rows |= ordered_fields_push(path->component, component, rows);
    if (path->component == COMPONENT_TRANSFORM && rows & TRANSFORM_ROTATION)
        rows |= match_rotation(component, path, value);
    if (path->component == COMPONENT_MATERIAL)
        rows |=
            reveal_new_maps(component, world_get(&scene->world, entity, COMPONENT_MATERIAL), rows);
    if (world_has(&scene->world, entity, path->component))
        keying_set(history, entity, path->component, rows, component);
    else if (fields_differing(table, component, table->defaults))
        edit_add_component(history, entity, path->component, component);
    return true;
}
