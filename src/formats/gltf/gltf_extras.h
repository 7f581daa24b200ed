/* gltf_extras.h: glTF's `extras`, in which any program may keep data that others pass over.
 *
 * Those of other programs are carried along. Firefly's own are the fields of lights and cameras
 * that glTF has no place for, under their own keys:
 * "extras":{"firefly":{"casts_shadows":false}} */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Writes "extras" into the open object: the `carried` ones, which may be NULL, and the fields that
 * are not at their defaults. It tells if there were any of the latter. */
bool gltf_write_extras(JsonWriter *json, const FieldTable *table, const void *value,
                       const char *carried);

/* Begins "extras", with all the members of `carried` but `own_key`. The caller ends it. */
void gltf_begin_extras(JsonWriter *json, const char *carried, const char *own_key);

/* A bad value is left out, with a warning. */
void gltf_read_extras(Gltf *gltf, const Json *object, const FieldTable *table, void *value);

/* The object's extras as JSON text in the model's arena, or NULL if they are absent or empty. */
const char *gltf_copy_extras(Gltf *gltf, const Json *object);

/* Lists them as those of the model's item `index`. */
void gltf_keep_extras(Gltf *gltf, const Json *object, ExtrasOwner owner, size_t index);

/* Fills in the model's metadata, and names the extras that are not carried along. */
void gltf_read_metadata(Gltf *gltf, const Json *scene);

/* Into the open object, unless `extras` is NULL. */
void gltf_write_carried_extras(JsonWriter *json, const char *extras);
