/* gltf_plain_node.h: a fast path for the nodes that large scenes consist of. */
#pragma once

#include "assets/model.h"

/* A node with nothing but a name in printable ASCII, a mesh, a translation, a rotation and a scale.
 * The values are as written. */
typedef struct {
    Bytes name;   /* borrowed from the text */
    int32_t mesh; /* or MODEL_NONE */
    Pose pose;
} PlainNode;

/* Reads the node that starts `text` without making a JSON tree of it, which is four times as fast.
 * Returns false for any other kind of node, and for any fault: the checked reader then takes it. */
bool plain_node_read(Bytes text, PlainNode *node);
