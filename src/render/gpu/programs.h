/* programs.h: shader programs, each compiled when first needed and with only the features that it
 * needs. A feature is a macro in the GLSL. */
#pragma once

#include "base/id_map.h"
#include "render/gpu/gpu.h"

typedef enum {
    PROGRAM_SURFACE,
    PROGRAM_SHADOW,
    PROGRAM_HULL,
    PROGRAM_PREFILTER,
    PROGRAM_RESOLVE,
    PROGRAM_SILHOUETTE,
    PROGRAM_ACCUMULATE,
    PROGRAM_PRESENT,
    PROGRAM_OVERLAY,
} ProgramKind;

/* The low bits are the material's maps: 1 << MapKind. */
enum {
    FEATURE_ANY_MAP = (1 << 9) - 1,
    FEATURE_NORMALS = 1 << 9,
    FEATURE_TANGENTS = 1 << 10,
    FEATURE_UV_0 = 1 << 11,
    FEATURE_UV_1 = 1 << 12,
    FEATURE_COLORS = 1 << 13,
    FEATURE_LIT = 1 << 14,
    FEATURE_CUTOUT = 1 << 15,
    FEATURE_BLEND = 1 << 16,
    FEATURE_CLEARCOAT = 1 << 17,
    FEATURE_TRANSMISSION = 1 << 18,
    FEATURE_LIGHTS = 1 << 19,
    FEATURE_SHADOWS = 1 << 20,
    FEATURE_HULL = 1 << 21,
    FEATURE_SHOW_NORMALS = 1 << 22,
    FEATURE_SHOW_UVS = 1 << 23,
    FEATURE_SHOW_DEPTH = 1 << 24,
    FEATURE_SHOW_IDS = 1 << 25,
    FEATURE_SKY_BEHIND = 1 << 26,
    FEATURE_GRID = 1 << 27,
    FEATURE_SMOOTH_EDGES = 1 << 28,
    FEATURE_LINEAR_LIGHT = 1 << 29,
    FEATURE_DEFORMED = 1 << 30,
};
typedef uint32_t Features;

typedef struct {
    GLuint name; /* 0 if it did not compile */
                 /* Where its uniforms are, or -1. */
    GLint stretch, bundle, factors, map_rows;
} Program;

typedef struct {
    ARRAY(Program) all;
    IdMap number_by_variant; /* 1 + an index into `all` */
    bool has_failed;
    Error failure; /* the compiler's words about the first program that failed */
} Programs;

/* Makes that variant the current program. If its `name` is 0, do not draw. */
Program programs_use(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features);
void programs_free(Programs *programs, const Gpu *gpu);
