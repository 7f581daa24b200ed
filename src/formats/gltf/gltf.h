/* gltf.h: glTF 2.0, as .gltf or .glb, to a Model, in two steps.
 *
 *     gltf_parse      the container and the JSON
 *     gltf_reader     checked access to the JSON, and the reader's state
 *     gltf_buffers    URIs, buffers and buffer views
 *     gltf_accessor   typed arrays within them
 *     gltf_geometry   primitives; gltf_deform reads their weights and morph targets
 *     gltf_material   materials, textures and images
 *     gltf_optics     lights and cameras
 *     gltf_nodes      nodes as the file has them; gltf_skin reads their joints
 *     gltf_animation  clips; gltf_sampler reads their curves, and gltf_pointer knows their fields
 *     gltf_scene      the nodes and meshes that the scene shows
 *     gltf_model      all of these in order
 */
#pragma once

#include "base/buffer.h"
#include "base/json/json.h"
#include "formats/import_host.h"
#include "formats/side_files/side_files.h"

typedef struct {
    Arena arena;
    const Json *root; /* its "nodes" are empty */
    JsonLazyList nodes;
    Buffer converted;   /* the text, if the file is UTF-16 */
    Bytes binary_chunk; /* borrowed from the file; NULL if there is none */
    size_t file_size;
} GltfDocument;

/* Checks the container, the version and the required extensions. The content, not the file's name,
 * says whether it is a GLB. Fills the zeroed `document`, which borrows from `file` and must be
 * freed even on failure. */
bool gltf_parse(Bytes file, GltfDocument *document, Error *error);
void gltf_document_free(GltfDocument *document);

/* Fills the imported model that `side` belongs to. An error starts with a path into the JSON. */
bool gltf_read_model(GltfDocument *document, const ImportHost *host, SideFiles *side, Error *error);

bool gltf_supports_extension(const char *name);
