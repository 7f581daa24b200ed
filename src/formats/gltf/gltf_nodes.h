/* gltf_nodes.h: all of a file's nodes: what each one holds, and how they hang together. */
#pragma once

#include "formats/gltf/gltf_reader.h"

typedef ARRAY(ModelNode) NodeArray;

/* Each array has an item for every node. All but `list` live in the reader's scratch arena. */
typedef struct {
    NodeArray list; /* with the file's own indices in them, and NULL for no name */
    bool *has_more; /* a skin, weights or extensions, for which the node must be opened again */
    int32_t *order; /* parents before their children */
} GltfNodes;

/* Refuses a node with two parents, and a cycle. The caller frees the list even then. */
bool gltf_read_nodes(Gltf *gltf, GltfNodes *nodes);

/* Of unit length. Files hold them rounded, quantised, or even as all zeros. */
Quat quat_from_file(Quat written);
