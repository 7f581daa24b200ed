#include "panels/field_rows.h"

#include "base/json/field_json.h"
#include "edit/animation/keying.h"
#include "edit/command/numbers.h"
#include "panels/asset_names.h"
#include "panels/colors.h"
#include "scene/animation/morph_weights.h"
#include "scene/animation/timeline.h"
#include "scene/prefab/overrides.h"
#include "scene/variants.h"

#include <ctype.h>

enum { MOST_SLOTS = 256 };

#define OPACITY "material.base_color.a"

/* One component of several entities. Fields' offsets count from the start of the component. */
typedef struct {
    Call *call;
    const EntityArray *holders;
    Component component;
    const void *value;     /* the first holder's */
    const void *differing; /* laid out alike, with the bits set that are not the same in all */
    FieldMask overridden;  /* in any of them */
} Sample;

static void mark_differences(uint8_t *differing, const void *a, const void *b, size_t size)
{
    for (size_t i = 0; i < size; i++)
        differing[i] |= ((const uint8_t *)a)[i] ^ ((const uint8_t *)b)[i];
}

/* Angles are costly to derive, so it is done only for rotations that differ. */
static void mark_differing_angles(const Sample *sample, Transform *differing)
{
    const Transform *first = sample->value;
    const Field *rotation =
        fields_find(component_types[COMPONENT_TRANSFORM].fields, bytes_of("rotation"));
    Vec3 differs = {0}; /* 1 for each axis that does */
    for (size_t i = 1; i < sample->holders->count && glms_vec3_min(differs) == 0; i++) {
        const Transform *other =
            scene_shown(sample->call->scene, sample->holders->items[i], COMPONENT_TRANSFORM);
        if (field_equal(rotation, other, first))
            continue;
        Vec3 angles = transform_angles(other);
        for (int axis = 0; axis < 3; axis++)
            if (angles.raw[axis] != first->typed_degrees.raw[axis])
                differs.raw[axis] = 1;
    }
    differing->typed_degrees = differs;
}

static void compare_holders(Sample *sample)
{
    const World *world = &sample->call->scene->world;
    Component component = sample->component;
    size_t size = component_types[component].size;
    void *differing = arena_alloc(sample->call->arena, 1, size);
    for (size_t i = 0; i < sample->holders->count; i++) {
        Entity entity = sample->holders->items[i];
        mark_differences(differing, sample->value,
                         scene_shown(sample->call->scene, entity, component), size);
        const Overrides *overrides = overrides_get(world, entity);
        if (overrides && component < INHERITED_COMPONENT_COUNT)
            sample->overridden |=
                overrides->fields[component] &
                ~(is_instance_root(world, entity) ? overrides_own_fields(component) : 0);
    }
    if (component == COMPONENT_TRANSFORM)
        mark_differing_angles(sample, differing);
    sample->differing = differing;
}

static bool is_mixed(const Sample *sample, const Field *field)
{
    const uint8_t *bits = field_const_value(field, sample->differing);
    /* 0 and -0 differ in their sign bit alone. */
    if (field->type == FIELD_FLOAT && *(const float *)field_const_value(field, sample->value) == 0)
        return *(const float *)(const void *)bits != 0;
    for (size_t i = 0; i < field_size(field); i++)
        if (bits[i])
            return true;
    return false;
}

/* "blurred_sky" becomes "Blurred sky". */
static const char *option_label(const char *option, Arena *arena)
{
    static const char *const units[] = {"Metres", "Centimetres", "Millimetres", "Feet and inches"};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (option == length_unit_options[i])
            return units[i];
    char *label = arena_string(arena, bytes_of(option));
    label[0] = (char)toupper((unsigned char)label[0]);
    for (char *gap = label; (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
    return label;
}

static const char *reference_text(Call *call, FieldReference kind, Id id)
{
    const char *name = asset_text(call->scene, kind, id, call->arena);
    return name ? name : id ? "Missing" : kind == REFERS_TO_MATERIAL ? "Default" : "None";
}

const char *field_rows_text(Call *call, const Field *field, const void *component)
{
    const void *value = field_const_value(field, component);
    const char *text = "";
    switch (field->type) {
    case FIELD_BOOL:
        return *(const bool *)value ? "On" : "Off";
    case FIELD_INT:
        return arena_format(call->arena, "%d", *(const int32_t *)value);
    case FIELD_ENUM:
        return option_label(field->options[*(const int32_t *)value], call->arena);
    case FIELD_COLOR:
    case FIELD_COLOR_ALPHA:
        return color_hex(value, call->arena);
    case FIELD_TEXT:
        return pool_string(&call->scene->pool, *(const Pooled *)value);
    case FIELD_JSON:
        return ((const Pooled *)value)->index
                   ? pool_string(&call->scene->pool, *(const Pooled *)value)
                   : "Default";
    case FIELD_ID:
        return reference_text(call, field->refers_to, *(const Id *)value);
    case FIELD_ID_LIST: {
        IdList ids = pool_ids(&call->scene->pool, *(const Pooled *)value);
        text = reference_text(call, field->refers_to, ids.count ? ids.items[0] : 0);
        return ids.count > 1 ? arena_format(call->arena, "%s, …", text) : text;
    }
    default:
        for (size_t i = 0; i < field_float_count(field); i++)
            text = arena_format(call->arena, "%s%s%s", text, i ? ", " : "",
                                number_display_in(field, scene_unit(call->scene),
                                                  ((const float *)value)[i], call->arena));
        return text;
    }
}

static void write_text(const Sample *sample, const Field *field)
{
    JsonWriter *out = json_key(sample->call->result, "text");
    if (is_mixed(sample, field))
        json_write_null(out);
    else
        json_write_string(out, field_rows_text(sample->call, field, sample->value));
}

static bool is_played(const Scene *scene, Entity holder, const Track *like)
{
    const Posed *posed = mixer_find(&scene->mixer, holder,
                                    like->kind == TRACK_WEIGHTS ? POSED_WEIGHTS : like->component);
    return posed && posed->played & like->rows;
}

/* For a field that can have keys: whether all the holders have one at the playhead, or any has
 * some, or a model's clip drives it. */
static void write_key_state(const Sample *sample, const char *path)
{
    enum { MOST_ASKED = 100 };
    Scene *scene = sample->call->scene;
    const EntityArray *holders = sample->holders;
    Track like;
    if (!track_init(&like, 0, path, &(Error){0}) ||
        (like.kind == TRACK_CUES && holders->items[0] == scene_stage_root(scene)))
        return;
    bool has_any = false, are_all_here = true;
    for (size_t i = 0; i < MIN(holders->count, MOST_ASKED); i++) {
        const Track *track = keying_find_track(
            scene, holders->items[i], strcmp(path, OPACITY) ? path : "material.base_color");
        Key place = track ? keys_place(scene, holders->items[i], track->field,
                                       (float)scene->playhead.seconds)
                          : (Key){0};
        has_any |= track != NULL;
        are_all_here = are_all_here && track && keys_find(scene, &place);
    }
    json_write_string(json_key(sample->call->result, "keys"),
                      are_all_here                                 ? "here"
                      : has_any                                    ? "elsewhere"
                      : is_played(scene, holders->items[0], &like) ? "played"
                                                                   : "none");
}

static void begin_row(const Sample *sample, const Field *field, const char *path, const char *type)
{
    const FieldTable *table = component_types[sample->component].fields;
    const Field *row = fields_find(table, bytes_of(field->key));
    bool is_default =
        !is_mixed(sample, field) && field_equal(field, sample->value, table->defaults);
    JsonWriter *out = sample->call->result;
    json_begin_object(out);
    json_write_string(json_key(out, "type"), type);
    json_write_string(json_key(out, "path"), path);
    json_write_string(json_key(out, "label"), field->label);
    json_write_bool(json_key(out, "overridden"),
                    row && sample->overridden & fields_bit(table, row));
    /* A mesh is of no use without its asset. */
    json_write_bool(json_key(out, "resets"), !is_default && sample->component != COMPONENT_MESH);
    write_key_state(sample, path);
}

static void write_parts(const Sample *sample, const Field *field)
{
    JsonWriter *out = sample->call->result;
    size_t count = MAX(field_float_count(field), 1);
    json_begin_array(json_key(out, "parts"));
    for (size_t i = 0; i < count; i++) {
        Field part = *field;
        part.type = count > 1 ? FIELD_FLOAT : field->type;
        part.offset += i * sizeof(float);
        json_begin_object(out);
        if (count > 1)
            json_write_text(json_key(out, "axis"), bytes_slice(bytes_of("xyzw"), i, 1));
        write_text(sample, &part);
        if (part.type == FIELD_FLOAT && part.min == 0 && part.max == 1 && !is_mixed(sample, &part))
            json_write_float(json_key(out, "fill"),
                             *(const float *)field_const_value(&part, sample->value));
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_numbers(const Sample *sample, const Field *field, const char *path)
{
    begin_row(sample, field, path, "numbers");
    const char *suffix = number_suffix(field, scene_unit(sample->call->scene));
    if (suffix)
        json_write_string(json_key(sample->call->result, "unit"), suffix);
    write_parts(sample, field);
    json_end_object(sample->call->result);
}

static void write_option(JsonWriter *out, const char *value, const char *label)
{
    json_begin_object(out);
    json_write_string(json_key(out, "value"), value);
    json_write_string(json_key(out, "label"), label);
    json_end_object(out);
}

static void write_options(const Sample *sample, const Field *field)
{
    JsonWriter *out = sample->call->result;
    json_begin_array(json_key(out, "options"));
    for (const char *const *option = field->options; *option; option++)
        write_option(out, *option, option_label(*option, sample->call->arena));
    json_end_array(out);
}

/* Leaves the row open. */
static void begin_value_row(const Sample *sample, const Field *field, const char *path,
                            const char *type)
{
    JsonWriter *out = sample->call->result;
    begin_row(sample, field, path, type);
    write_text(sample, field);
    if (is_mixed(sample, field))
        json_write_null(json_key(out, "value"));
    else
        field_write(field, sample->value, &sample->call->scene->pool, json_key(out, "value"));
    if (field->type == FIELD_ENUM)
        write_options(sample, field);
    if (field->type == FIELD_ID)
        json_write_string(json_key(out, "kind"), asset_kinds[field->refers_to]);
}

static uint32_t part_count(const Scene *scene, Entity entity)
{
    const Mesh *mesh = scene_mesh(scene, entity);
    return mesh ? mesh->part_count : 1;
}

/* Whether every holder draws `part` with `material`; or with `is_whole`, all its parts. */
static bool all_use(const Sample *sample, uint32_t part, bool is_whole, Id material)
{
    const Scene *scene = sample->call->scene;
    for (size_t i = 0; i < sample->holders->count; i++) {
        Entity entity = sample->holders->items[i];
        for (uint32_t at = part; at < (is_whole ? part_count(scene, entity) : part + 1); at++)
            if (scene_part_material(scene, entity, at) != material)
                return false;
    }
    return true;
}

/* One slot for each part of the mesh, or a single one for all parts if the meshes differ. */
static void write_slots(const Sample *sample, const Field *field, const char *path)
{
    const Scene *scene = sample->call->scene;
    JsonWriter *out = sample->call->result;
    Entity first = sample->holders->items[0];
    bool has_one_mesh = ((const MeshRenderer *)sample->differing)->mesh == 0;
    uint32_t count = has_one_mesh ? MIN(part_count(scene, first), MOST_SLOTS) : 1;
    for (uint32_t part = 0; part < count; part++) {
        Field slot = *field;
        slot.label =
            count > 1 ? arena_format(sample->call->arena, "Material %u", part + 1) : "Material";
        begin_row(sample, &slot, path, "slot");
        if (count > 1)
            json_write_integer(json_key(out, "part"), part);
        Id material = scene_part_material(scene, first, part);
        bool is_shared = (has_one_mesh && !is_mixed(sample, field)) ||
                         all_use(sample, part, count == 1, material);
        json_write_id(json_key(out, "value"), is_shared ? material : 0);
        if (is_shared)
            json_write_string(json_key(out, "text"),
                              reference_text(sample->call, REFERS_TO_MATERIAL, material));
        else
            json_write_null(json_key(out, "text"));
        json_end_object(out);
    }
}

static void write_rows(const Sample *sample, const FieldTable *table, size_t first_row,
                       size_t offset, const char *prefix);

/* A group, such as a texture map, shows as its first field: the image. The rest are `details`,
 * which matter only once that is set. */
static void write_group(const Sample *sample, const Field *group, const char *path)
{
    Field head = group->group->fields[0];
    head.label = group->label;
    head.offset += group->offset;
    begin_value_row(sample, &head, arena_format(sample->call->arena, "%s.%s", path, head.key),
                    "asset");
    if (!field_equal(&head, sample->value, component_types[sample->component].fields->defaults)) {
        json_key(sample->call->result, "details");
        write_rows(sample, group->group, 1, group->offset, path);
    }
    json_end_object(sample->call->result);
}

/* A material's opacity is part of its colour, but has an effect only in some alpha modes. */
static void write_opacity(const Sample *sample)
{
    FieldPath path;
    const char *text = OPACITY;
    if (((const Material *)sample->value)->alpha_mode == ALPHA_OPAQUE ||
        !field_path_parse(text, &path, sample->call->error))
        return;
    path.leaf.label = "Opacity";
    write_numbers(sample, &path.leaf, text);
}

/* A slider for each morph target, if the holders have one mesh. */
static void write_weights(const Sample *sample, const char *path)
{
    Call *call = sample->call;
    const EntityArray *holders = sample->holders;
    const Rig *rig = scene_rig(call->scene, holders->items[0]);
    if (!rig || ((const MeshRenderer *)sample->differing)->mesh)
        return;
    const float *weights = morph_weights_shown(call->scene, holders->items[0], call->arena);
    float *differing = ARENA_NEW(call->arena, float, rig->target_count);
    for (size_t i = 1; i < holders->count; i++)
        mark_differences((uint8_t *)differing, weights,
                         morph_weights_shown(call->scene, holders->items[i], call->arena),
                         rig->target_count * sizeof(float));

    JsonWriter *out = call->result;
    for (uint32_t i = 0; i < MIN(rig->target_count, MOST_SLOTS); i++) {
        const char *own_path = arena_format(call->arena, "%s.%s", path, rig->target_names[i]);
        Sample one = {call, holders, COMPONENT_MESH, &weights[i], &differing[i]};
        json_begin_object(out);
        json_write_string(json_key(out, "type"), "numbers");
        json_write_string(json_key(out, "path"), own_path);
        json_write_string(json_key(out, "label"), rig->target_names[i]);
        json_write_bool(json_key(out, "overridden"), false);
        json_write_bool(json_key(out, "resets"), weights[i] != rig->weights[i]);
        write_key_state(sample, own_path);
        write_parts(&one, &(Field){.type = FIELD_FLOAT, .max = 1});
        json_end_object(out);
    }
}

/* The clips that the first holder can play, and its own choice even if that has gone. */
static void write_clip(const Sample *sample, const Field *field, const char *path)
{
    const Scene *scene = sample->call->scene;
    JsonWriter *out = sample->call->result;
    Pooled chosen = ((const Animation *)sample->value)->clip;
    ClipList clips = {0};
    IdMap listed = {0};
    clips_list_playable(&scene->clips, &scene->world, sample->holders->items[0], &clips);
    begin_value_row(sample, field, path, "enum");
    json_begin_array(json_key(out, "options"));
    write_option(out, "", "None");
    for (size_t i = 0; i <= clips.count; i++) {
        Pooled name = i < clips.count ? clips.items[i]->name : chosen;
        const char *text = pool_string(&scene->pool, name);
        if (name.index && !id_map_get(&listed, name.index))
            write_option(out, text,
                         i < clips.count ? text
                                         : arena_format(sample->call->arena, "%s (missing)", text));
        id_map_put(&listed, name.index, 1);
    }
    json_end_array(out);
    json_end_object(out);
    id_map_free(&listed);
    array_free(&clips);
}

static void write_variant(const Sample *sample, const Field *field, const char *path)
{
    enum { MOST_SEARCHED = 5000 }; /* objects, so that selecting a large model stays quick */
    const Scene *scene = sample->call->scene;
    JsonWriter *out = sample->call->result;
    const char *chosen = pool_string(&scene->pool, ((const Variant *)sample->value)->name);
    VariantList list = {sample->call->arena};
    variants_list(scene, sample->holders->items[0], MOST_SEARCHED, &list);
    begin_value_row(sample, field, path, "enum");
    json_begin_array(json_key(out, "options"));
    write_option(out, "", "Default");
    for (size_t i = 0; i < list.names.count; i++)
        write_option(out, list.names.items[i], list.names.items[i]);
    if (*chosen && !variant_list_has(&list, chosen))
        write_option(out, chosen, chosen);
    json_end_array(out);
    json_end_object(out);
    variant_list_free(&list);
}

/* The first holder's. Text that would be read back as something else is shown in quotes. */
static void write_properties(const Sample *sample, const Field *field)
{
    Call *call = sample->call;
    JsonWriter *out = call->result;
    const Json *all =
        pool_json(&call->scene->pool, ((const Properties *)sample->value)->json, call->arena);
    begin_row(sample, field, "properties", "properties");
    json_begin_array(json_key(out, "entries"));
    for (size_t i = 0; json_is(all, JSON_OBJECT) && i < MIN(all->count, MOST_SLOTS); i++) {
        const Json *value = &all->items[i];
        const char *plain = json_string_or(value, "[");
        Buffer text = {0};
        if (strcspn(plain, "[{\n") == strlen(plain) &&
            !json_parse(bytes_of(plain), call->arena, &(Error){0}))
            buffer_append_string(&text, plain);
        else
            json_write_value(&(JsonWriter){&text}, value);
        json_begin_object(out);
        json_write_string(json_key(out, "name"), value->key);
        json_write_text(json_key(out, "text"), buffer_bytes(&text));
        json_end_object(out);
        buffer_free(&text);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_row(const Sample *sample, const Field *field, const char *path)
{
    static const char *const value_types[FIELD_GROUP + 1] = {
        [FIELD_BOOL] = "bool",         [FIELD_ENUM] = "enum", [FIELD_COLOR] = "color",
        [FIELD_COLOR_ALPHA] = "color", [FIELD_TEXT] = "text", [FIELD_ID] = "asset",
        [FIELD_JSON] = "json"};
    if (field->type == FIELD_GROUP) {
        write_group(sample, field, path);
    } else if (field->type == FIELD_ID_LIST) {
        write_slots(sample, field, path);
    } else if (sample->component == COMPONENT_PROPERTIES) {
        write_properties(sample, field);
    } else if (field->type == FIELD_JSON && sample->component == COMPONENT_MESH) {
        write_weights(sample, path);
    } else if (strcmp(path, "animation.clip") == 0) {
        write_clip(sample, field, path);
    } else if (sample->component == COMPONENT_VARIANT) {
        write_variant(sample, field, path);
    } else if (value_types[field->type]) {
        begin_value_row(sample, field, path, value_types[field->type]);
        json_end_object(sample->call->result);
    } else {
        write_numbers(sample, field, path);
    }
    if (strcmp(path, "material.alpha_mode") == 0)
        write_opacity(sample);
}

/* Shear applies where it is not zero, so it shows if any holder has some. */
static bool is_shown(const Sample *sample, const Field *field, size_t owner_offset)
{
    /* The Size row stands for a shape's size, and the shape for its mesh's asset. */
    bool is_replaced =
        sample->component == COMPONENT_SHAPE
            ? strcmp(field->key, "size") == 0
            : sample->component == COMPONENT_MESH && field->type == FIELD_ID &&
                  is_parametric(&sample->call->scene->world, sample->holders->items[0]);
    return field->label && !is_replaced &&
           (!field->applies || field->applies((const uint8_t *)sample->value + owner_offset) ||
            (sample->component == COMPONENT_TRANSFORM && is_mixed(sample, field)));
}

static void write_rows(const Sample *sample, const FieldTable *table, size_t first_row,
                       size_t offset, const char *prefix)
{
    json_begin_array(sample->call->result);
    for (size_t i = first_row; i < table->field_count; i++) {
        Field field = table->fields[i];
        field.offset += offset;
        if (is_shown(sample, &field, offset))
            write_row(sample, &field,
                      component_types[sample->component].is_scalar
                          ? prefix
                          : arena_format(sample->call->arena, "%s.%s", prefix, field.key));
    }
    json_end_array(sample->call->result);
}

void field_rows_write(Call *call, const EntityArray *holders, Component component)
{
    Record storage;
    Sample sample = {call, holders, component,
                     component_as_shown(call->scene, holders->items[0], component, &storage)};
    compare_holders(&sample);
    write_rows(&sample, component_types[component].fields, 0, 0, component_types[component].key);
}
