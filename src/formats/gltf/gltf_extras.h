/* gltf_extras.h: the fields of lights and cameras that glTF has no place for.
 *
 * They ride in the object's `extras`, which other programs pass over, under their own keys:
 * "extras":{"firefly":{"casts_shadows":false}} */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Writes those that are not at their defaults into the open object, and tells if there were any. */
bool gltf_write_extras(JsonWriter *json, const FieldTable *table, const void *value);

/* A bad value is left out, with a warning. */
void gltf_read_extras(Gltf *gltf, const Json *object, const FieldTable *table, void *value);
