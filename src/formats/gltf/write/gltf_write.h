/* gltf_write.h: a Model to a GLB, or to a .gltf with a .bin and images beside it.
 *
 *     gltf_writer           the lists that are being written
 *     gltf_storage          numbers in few bits
 *     gltf_write_data       accessors, buffer views and buffers, compressed with meshopt or not
 *     gltf_write_mesh       meshes; gltf_write_draco compresses their primitives with Draco
 *     gltf_write_rig        skins and morph targets
 *     gltf_write_animation  clips
 *     gltf_write_material   materials, textures and images
 *     gltf_write_instances  EXT_mesh_gpu_instancing
 *     gltf_write            nodes, lights, cameras and the file itself
 */
#pragma once

#include "formats/export_job.h"

bool gltf_write(ExportJob *job, Error *error);
