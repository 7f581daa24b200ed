/* gltf_buffers.h: the bytes behind glTF's buffer views, decompressed where need be. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Reads every buffer that has a URI. It asks for them all even if one fails, so that a host which
 * has to fetch them learns of all at once. */
void gltf_load_buffers(Gltf *gltf);

/* The view that `object` names in its "bufferView", which it must have. NULL after a fault. */
const GltfData *gltf_view_of(Gltf *gltf, const Json *object);

/* The path that a URI other than a data URI stands for. */
Bytes gltf_path_of_uri(Gltf *gltf, const char *uri);
