/* exercise.h: feeds any bytes to a parser, and checks whatever still comes out. The fuzzers and the
 * seeded corruption test share these. A broken promise ends the program; a refusal is fine.
 *
 * Each returns whether the bytes were accepted. */
#pragma once

#include "assets/model.h"
#include "base/buffer.h"

/* All that model.h, geometry.h and the field tables promise. */
void check_model(const Model *model);

uint64_t model_triangle_count(const Model *model);

/* A model that is accepted must also survive packing, and export and import again. */
bool exercise_obj(Bytes bytes);
bool exercise_fbx(Bytes bytes);
bool exercise_stl(Bytes bytes);
bool exercise_ply(Bytes bytes);
bool exercise_3mf(Bytes bytes); /* the root part's XML */
bool exercise_mtl(Bytes bytes);
bool exercise_gltf(Bytes bytes);
bool exercise_glb(Bytes bytes);

/* What is accepted must come back the same after being written. */
bool exercise_zip(Bytes bytes);
bool exercise_json(Bytes bytes);
bool exercise_scene(Bytes bytes);
bool exercise_view(Bytes bytes);
bool exercise_commit(Bytes bytes);
bool exercise_typing(Bytes bytes); /* into a length field */

bool exercise_page(Bytes bytes); /* a published glTF, through each of its views and clips */
bool exercise_light(Bytes bytes);
bool exercise_image(Bytes bytes);
bool exercise_journal(Bytes bytes);
bool exercise_sidecar(Bytes bytes);

/* A 3MF with that root part, and the other part and the texture that everything.model names. */
Buffer threemf_package(Bytes model);
