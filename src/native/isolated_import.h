/* isolated_import.h: imports a model, in a child process if that takes Draco's decoder, which can
 * crash or run for minutes on a damaged stream. Other models are spared the cost of the copy. */
#pragma once

#include "formats/import.h"

/* As import_model, with the native codecs and threads. */
bool import_model_isolated(const char *path, FileSource files, Bytes hints, ImportedModel *out,
                           Error *error);
