/* small_gltf.h: glTF files of a line or two, written with ' for ". */
#pragma once

#include "support/models.h"

#define VIEW                                                                                       \
    "'buffers':[{'byteLength':60,'uri':'a.bin'}],'bufferViews':[{'buffer':0,'byteLength':60}],"
#define POSITIONS "{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}"
#define MESH(attributes) "'meshes':[{'primitives':[{'attributes':{'POSITION':0" attributes "}}]}]"
#define INDEXED "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]"

/* "model/a.gltf" with these members, "model/a.bin", and "private.bin" outside their folder.
 *
 * a.bin has 60 bytes: the floats of a triangle, (0, 0, 0), (1, 0, 0) and (0, 1, 0); at 36 the
 * floats (NaN, 0, 0); and at 48 the bytes 0, 1, 2, 3, 0x80, 0x81, 0x7F and five zeros. */
FileList gltf_files(const char *members);
