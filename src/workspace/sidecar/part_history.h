/* part_history.h: a model's parts from version to version. Its sidecar describes the version that
 * was last seen, under "parts", so that a file may change even while no editor is open. */
#pragma once

#include "base/json/json_writer.h"
#include "base/warnings.h"
#include "scene/model/model_parts.h"

/* What is known of the version before. A zeroed one is for a model that is new. */
typedef struct {
    const Json *stored; /* the sidecar's "parts"; those of release 0.1 have none */
    const Model *model; /* that version itself, if it is at hand */
    bool is_another_file;
} EarlierVersion;

/* The parts of `model`, with the keys that they had before. If some can only be guessed, a warning
 * about `file_name` says so. */
ModelParts part_history_follow(EarlierVersion earlier, const Model *model, const char *file_name,
                               Warnings *warnings);

void part_history_write(const ModelParts *parts, JsonWriter *writer);
