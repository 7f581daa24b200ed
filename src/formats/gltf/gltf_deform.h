/* gltf_deform.h: morphing and skinning, applied once, to show a mesh in its default pose. */
#pragma once

#include "formats/gltf/gltf_attributes.h"

/* A zeroed one changes nothing. */
typedef struct {
    const Json *weights;        /* of the morph targets; NULL if all are zero */
    const Mat4 *joint_matrices; /* from the mesh as it was bound to the mesh's own node, or NULL */
    uint32_t joint_count;
} Deformation;

/* Gives `geometry` positions, normals and tangents of its own, in that pose. */
void gltf_deform(Gltf *gltf, Primitive *primitive, const Deformation *deformation,
                 Geometry *geometry);
