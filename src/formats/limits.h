/* limits.h: what the readers refuse, before they allocate for it. docs/models.md lists these. */
#pragma once

#include "base/base.h"

#define MEGABYTE ((uint64_t)1 << 20)

/* One file, and all of one zip's files together. WebAssembly has 4 GB of addresses in all. */
#define LIMIT_FILE_SIZE ((sizeof(size_t) > 4 ? 4095 : 1536) * MEGABYTE)

/* A few bytes can ask for any amount of geometry, so what a glTF file may expand to depends on its
 * size: an allowance, a multiple of the bytes read, and never more than the ceiling. */
#define LIMIT_EXPANSION_ALLOWANCE (128 * MEGABYTE)
#define LIMIT_EXPANSION_CEILING ((sizeof(size_t) > 4 ? 16384 : 2047) * MEGABYTE)

enum {
    LIMIT_EXPANSION_FACTOR = 256,
    LIMIT_VERTICES = 200 * 1000 * 1000, /* of one mesh, or one OBJ file */
    LIMIT_INDICES = 1200 * 1000 * 1000, /* the same */
    LIMIT_FACE_CORNERS = 1000 * 1000,
    LIMIT_NODES = 4 * 1000 * 1000,
    LIMIT_SCENES = 1000,
    LIMIT_MATERIALS = 100 * 1000,
    LIMIT_NAME_SIZE = 1024, /* bytes; a longer name is cut */
    LIMIT_IMAGE_SIDE = 32768,
    LIMIT_IMAGE_PIXELS = 16384 * 16384,
    LIMIT_ZIP_FILES = 65535,
};
