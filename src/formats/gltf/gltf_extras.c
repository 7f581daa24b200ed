#include "formats/gltf/gltf_extras.h"

#include "base/json/field_json.h"

static FieldMask extra_fields(const FieldTable *table)
{
    static const char *const keys[] = {"radius",   "angular_radius", "casts_shadows",
                                       "aperture", "focus_distance", "width",
                                       "height"};
    FieldMask mask = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Field *field = fields_find(table, bytes_of(keys[i]));
        if (table == &lens_fields && strcmp(keys[i], "height") == 0)
            continue; /* glTF has that one */
        mask |= field ? fields_bit(table, field) : 0;
    }
    return mask;
}

static void write_members(JsonWriter *json, const Json *extras, const char *skipped_key)
{
    for (size_t i = 0; json_is(extras, JSON_OBJECT) && i < extras->count; i++)
        if (strcmp(extras->items[i].key, skipped_key) != 0)
            json_write_value(json_key(json, extras->items[i].key), &extras->items[i]);
}

void gltf_begin_extras(JsonWriter *json, const char *carried, const char *own_key)
{
    Arena arena = {0};
    const Json *extras = carried ? json_parse(bytes_of(carried), &arena, &(Error){0}) : NULL;
    json_begin_object(json_key(json, "extras"));
    write_members(json, extras, own_key);
    arena_free(&arena);
}

bool gltf_write_extras(JsonWriter *json, const FieldTable *table, const void *value,
                       const char *carried)
{
    FieldMask fields = extra_fields(table) & fields_differing(table, value, table->defaults);
    if (table == &light_fields && ((const Light *)value)->kind == LIGHT_AREA)
        fields |= fields_bit(table, fields_find(table, bytes_of("kind")));
    if (!fields) {
        gltf_write_carried_extras(json, carried);
        return false;
    }
    gltf_begin_extras(json, carried, "firefly");
    fields_write(table, fields, value, NULL, NULL, json_key(json, "firefly"));
    json_end_object(json);
    return true;
}

void gltf_read_extras(Gltf *gltf, const Json *object, const FieldTable *table, void *value)
{
    const Json *extras = json_get(json_get(object, "extras"), "firefly");
    FieldMask fields = extras ? extra_fields(table) : 0;
    for (size_t i = 0; i < table->field_count; i++) {
        const Json *given = fields >> i & 1 ? json_get(extras, table->fields[i].key) : NULL;
        Error error;
        if (given && !field_read(&table->fields[i], given, NULL, value, &error))
            gltf_warn(gltf, given, "%s; it is left out", error.message);
    }
}

static bool is_empty(const Json *extras)
{
    return !extras || json_is(extras, JSON_NULL) ||
           (json_is(extras, JSON_OBJECT) && !extras->count);
}

/* Firefly's own member is left out, since it is read, and may be edited. */
const char *gltf_copy_extras(Gltf *gltf, const Json *object)
{
    const Json *extras = json_get(object, "extras");
    bool drops_own = json_get(extras, "firefly") && !gltf->host->keeps_own_extras;
    if (is_empty(extras) || (drops_own && extras->count == 1))
        return NULL;
    Buffer text = {0};
    JsonWriter json = {&text};
    if (drops_own) {
        json_begin_object(&json);
        write_members(&json, extras, "firefly");
        json_end_object(&json);
    } else {
        json_write_value(&json, extras);
    }
    const char *copy =
        gltf_spend(gltf, object, text.size) ? arena_string(gltf->arena, buffer_bytes(&text)) : NULL;
    buffer_free(&text);
    return copy;
}

void gltf_keep_extras(Gltf *gltf, const Json *object, ExtrasOwner owner, size_t index)
{
    const char *json = gltf_copy_extras(gltf, object);
    if (json)
        array_push(&gltf->extras, (ModelExtras){owner, (uint32_t)index, json});
}

static bool any_has_extras(const Json *list)
{
    for (size_t i = 0; (json_is(list, JSON_ARRAY) || json_is(list, JSON_OBJECT)) && i < list->count;
         i++)
        if (!is_empty(json_get(&list->items[i], "extras")))
            return true;
    return false;
}

/* An export lays out its data anew, so these have nothing to go back to. */
static void warn_of_lost_extras(Gltf *gltf)
{
    static const char *const lists[] = {"accessors", "bufferViews", "buffers"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (any_has_extras(json_get(gltf->document->root, lists[i])))
            gltf_warn(gltf, NULL, "the extras of its %s are left out", lists[i]);
    for (int32_t i = 0; i < (int32_t)gltf_count(gltf, GLTF_MATERIALS); i++)
        if (any_has_extras(json_get(gltf_item(gltf, GLTF_MATERIALS, i), "extensions")))
            gltf_warn(gltf, NULL, "the extras inside its materials' extensions are left out");
    for (int32_t i = 0; i < (int32_t)gltf_count(gltf, GLTF_ANIMATIONS); i++) {
        const Json *clip = gltf_item(gltf, GLTF_ANIMATIONS, i);
        if (any_has_extras(json_get(clip, "channels")) ||
            any_has_extras(json_get(clip, "samplers")))
            gltf_warn(gltf, NULL,
                      "the extras of its animations' channels and samplers are left out");
    }
}

void gltf_read_metadata(Gltf *gltf, const Json *scene)
{
    const Json *root = gltf->document->root, *asset = json_get(root, "asset");
    const char *copyright = json_string_or(json_get(asset, "copyright"), "");
    gltf->model->metadata = (Metadata){
        *copyright ? arena_string(gltf->arena, bytes_of(copyright)) : NULL,
        gltf_name(gltf, scene),
        {[EXTRAS_OF_ASSET] = gltf_copy_extras(gltf, asset),
         [EXTRAS_OF_ROOT] = gltf_copy_extras(gltf, root),
         [EXTRAS_OF_SCENE] = gltf_copy_extras(gltf, scene)},
    };
    warn_of_lost_extras(gltf);
}

void gltf_write_carried_extras(JsonWriter *json, const char *extras)
{
    if (extras)
        json_write_raw(json_key(json, "extras"), bytes_of(extras));
}
