/* record_json.h: a record as one JSON object. docs/formats.md describes the keys. */
#pragma once

#include "scene/record.h"

/* Checks every value. The record belongs to the document `home`. */
bool record_from_json(const Json *json, Id home, Pool *pool, Record *record, Error *error);

/* Writes the canonical form: keys in a fixed order, and no field that has its default value. */
void record_to_json(const Record *record, const Pool *pool, JsonWriter *writer);
