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
    FEATURE_REFLECTION_PROBE,
    FEATURE_BLOOM,
    FEATURE_TRACED,
    FEATURE_SECOND_PASS,
    FEATURE_STRETCHED,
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
    ProgramKind kind;
    Features features;
    Program program;
    GLuint shaders[2]; /* 0 once its link has been checked */
    bool is_awaited;   /* something else was drawn in its place */
} ProgramVariant;

typedef struct {
    ARRAY(ProgramVariant) all;
    IdMap number_by_variant; /* 1 + an index into `all` */
    bool may_stand_in;       /* whoever draws sets it, if it will draw again; see programs_try */
    size_t ahead_count;      /* of `all`: programs_link_ahead has dealt with so many */
    bool has_failed;
    Error failure; /* the compiler's words about the first program that failed */
} Programs;

/* Makes that variant the current program. If its `name` is 0, do not draw. */
Program programs_use(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features);

/* A link takes some drivers a second, and asking how it went waits for it. This starts one if need
 * be, and returns false if programs_use would wait and `may_stand_in` allows something simpler. */
bool programs_try(Programs *programs, const Gpu *gpu, ProgramKind kind, Features features);

/* Whether programs_use would not wait. It starts nothing. */
bool programs_has(const Programs *programs, ProgramKind kind, Features features);

/* Whether anything has stood in since the last call of programs_take_arrivals that gave true. That
 * one does so when one of the awaited variants is ready, or with `is_impatient`, at once. */
bool programs_are_awaited(const Programs *programs);
bool programs_take_arrivals(Programs *programs, bool is_impatient);

/* Starts one of the variants that a scene's first light would need. False if none were left. */
bool programs_link_ahead(Programs *programs, const Gpu *gpu);

void programs_free(Programs *programs, const Gpu *gpu);
