/* mtl_write.h: materials as MTL text, for readers of Phong's keys and of the later PBR ones. */
#pragma once

#include "formats/export_job.h"

typedef struct {
    ExportJob *job;
    Buffer text;
    const char **image_files; /* by image; NULL until it is written */
} MtlWriter;

/* Adds the images that the material uses to the job's files. */
void mtl_write_material(MtlWriter *writer, const char *name, const Material *material);

/* Appends " 1 0.5 2" and so on. */
void obj_append_numbers(Buffer *out, const float *values, size_t count);
