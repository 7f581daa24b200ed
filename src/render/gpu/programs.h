/* programs.h: shader programs, each compiled when first needed and with only the features that it
 * needs. A feature is a macro in the GLSL. */
#pragma once

#include "assets/material.h"
#include "base/id_map.h"
#include "render/gpu/gpu.h"

typedef enum {
    PROGRAM_SURFACE,
    PROGRAM_SHADOW,
    PROGRAM_HULL,
    PROGRAM_PREFILTER,
    PROGRAM_GROUND,
    PROGRAM_OCCLUSION,
    PROGRAM_DARKEN,
    PROGRAM_BLOOM,
    PROGRAM_RESOLVE,
    PROGRAM_SILHOUETTE,
    PROGRAM_ACCUMULATE,
    PROGRAM_PRESENT,
    PROGRAM_OVERLAY,
} ProgramKind;

/* The numbers of their bits. The lowest are the material's maps, by MapKind. */
enum {
    FEATURE_NORMALS = MAP_COUNT,
    FEATURE_TANGENTS,
    FEATURE_UV_0,
    FEATURE_UV_1,
    FEATURE_UV_2,
    FEATURE_UV_3,
    FEATURE_COLORS,
    FEATURE_LIT,
    FEATURE_CUTOUT,
    FEATURE_BLEND,
    FEATURE_CLEARCOAT,
    FEATURE_TRANSMISSION,
    FEATURE_LIGHTS,
    FEATURE_SHADOWS,
    FEATURE_HULL,
    FEATURE_SHOW_NORMALS,
    FEATURE_SHOW_UVS,
    FEATURE_SHOW_DEPTH,
    FEATURE_SHOW_IDS,
    FEATURE_SKY_BEHIND,
    FEATURE_GRID,
    FEATURE_SMOOTH_EDGES,
    FEATURE_LINEAR_LIGHT,
    FEATURE_DEFORMED,
    FEATURE_POINTS,
    FEATURE_SPECULAR,
    FEATURE_SHEEN,
    FEATURE_ANISOTROPY,
    FEATURE_IRIDESCENCE,
    FEATURE_TRANSLUCENCY,
    FEATURE_DISPERSION,
    FEATURE_AREA_LIGHTS,
    FEATURE_GROUND,
    FEATURE_AGX,
    FEATURE_OCCLUDED,
    FEATURE_PROBES,
    FEATURE_ROOM,
    FEATURE_BLOOM,
    FEATURE_TRACED,
    FEATURE_SECOND_PASS,
    FEATURE_COUNT
};

typedef uint64_t Features;
_Static_assert(FEATURE_COUNT <= 64, "each has a bit");

#define FEATURE_BIT(number) ((Features)1 << (number))
#define FEATURE(name) FEATURE_BIT(FEATURE_##name)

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
