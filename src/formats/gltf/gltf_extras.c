#include "formats/gltf/gltf_extras.h"

#include "base/json/field_json.h"

static FieldMask extra_fields(const FieldTable *table)
{
    static const char *const keys[] = {"radius", "angular_radius", "casts_shadows", "aperture",
                                       "focus_distance"};
    FieldMask mask = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Field *field = fields_find(table, bytes_of(keys[i]));
        mask |= field ? fields_bit(table, field) : 0;
    }
    return mask;
}

bool gltf_write_extras(JsonWriter *json, const FieldTable *table, const void *value)
{
    FieldMask fields = extra_fields(table) & fields_differing(table, value, table->defaults);
    if (!fields)
        return false;
    json_begin_object(json_key(json, "extras"));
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
