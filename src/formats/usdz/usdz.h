/* usdz.h: a Model to USDZ, as AR on iPhones reads it: one USD layer in text, and its textures, in a
 * zip that is not compressed. It has what is shown, in the pose that is shown.
 *
 *     #usda 1.0
 *     def Xform "Root" {
 *         def Scope "Materials" { def Material "Oak_0" { ... } }
 *         def Xform "Table_0" { def Mesh "Part0" ( references = </Geometries/G0> ) { ... } }
 *     }
 *     class "Geometries" { def Mesh "G0" { point3f[] points = [...] } }
 */
#pragma once

#include "formats/export_job.h"

typedef struct {
    ExportJob *job;
    Buffer text;
    FileList files; /* the layer first */
    IdMap file_by_image;
} UsdzWriter;

/* Fills the empty `out`. */
bool usdz_pack(ExportJob *job, Buffer *out, Error *error);

/* A prim's name has only ASCII letters, digits and "_". The number keeps it apart from others. */
const char *usd_prim_name(UsdzWriter *writer, const char *name, size_t number);

/* "(1, 0.5, 0)", or a lone number without brackets. */
void usd_write_tuple(Buffer *text, const float *values, size_t count);

/* Into the scope /Root/Materials. */
void usdz_write_material(UsdzWriter *writer, const char *prim, const Material *material);
