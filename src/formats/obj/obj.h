/* obj.h: a Wavefront OBJ file and its material libraries to a Model, in two steps.
 *
 *     obj_parse, obj_chunk   text to vertex lists and statements
 *     obj_model              statements to nodes, meshes and batches
 *     obj_weld               batches to geometry
 *     obj_plain_line         a fast path for the text, and
 *     obj_prewelded          one for the geometry
 *     mtl_parse              a library's text to what it says
 *     mtl_convert            that to physically based materials, with their images
 *     obj_materials          the libraries and materials that the file names
 */
#pragma once

#include "formats/import_host.h"
#include "formats/side_files/side_files.h"

/* What the first step leaves for the second. The names are in the imported model's arena. */
typedef struct {
    NameArray libraries; /* each as it follows "mtllib", which may be several files */
    NameArray materials; /* by the index that parts use; empty for faces before any "usemtl" */
} ObjReferences;

/* Fills all of `out->model` but materials and images. It releases `file` as soon as it can, which
 * lowers the peak of memory. */
bool obj_read_geometry(FileContent file, const char *path, const ImportHost *host,
                       ImportedModel *out, ObjReferences *references, Error *error);

/* Nothing about materials is worth refusing a model for, so this only warns. */
void obj_read_materials(const ObjReferences *references, SideFiles *side);

void obj_references_free(ObjReferences *references);
