/* bake.h: the light in a scene, as the tracer has measured it for the rasteriser.
 *
 * It is all that does not come straight from a lamp: the sky's light, that of glowing surfaces,
 * and whatever has bounced. docs/reading/12-probes.md explains it. A Bake holds no pointers, so it
 * can be copied or stored as it is. */
#pragma once

#include "math/box.h"
#include "math/harmonics.h"
#include "math/octahedral.h"

enum {
    MAX_PROBES = 6144,
    PROBE_MAP_SIDE = 16,
    REFLECTION_WIDTH = 256,
    REFLECTION_HEIGHT = REFLECTION_WIDTH / 2
};

/* What arrives at one point, and how far that point can see. */
typedef struct {
    Vec3 radiance[HARMONIC_COUNT];
    uint8_t distances[PROBE_MAP_SIDE][PROBE_MAP_SIDE]; /* octahedral; 255 is probe_grid_reach */
    float variance;    /* of the luminance of radiance[0], by the spread of its samples */
    bool sees_next[3]; /* whether the way to the next probe along each axis is free */
    bool is_buried;    /* it has measured nothing, and is used only where there is no other */
} Probe;

/* An irradiance volume. */
typedef struct {
    Vec3 corner, spacing; /* the first probe's place, and the steps to its neighbours */
    int32_t counts[3];    /* each at least 2, or all 0 for an empty scene */
} ProbeGrid;

/* What mirrors show: a panorama, as if painted on the inside of a box (parallax correction). */
typedef struct {
    bool exists; /* without so much as a floor there is none, and the sky serves */
    Vec3 eye;
    Box walls;
    Vec3 panorama[REFLECTION_HEIGHT][REFLECTION_WIDTH];
} ReflectionProbe;

typedef struct {
    uint64_t stamp; /* the bake_stamp of the frame that it was made from */
    ProbeGrid grid;
    ReflectionProbe reflection;
    Probe probes[MAX_PROBES]; /* x runs fastest, then y */
} Bake;

/* The last step of making one: evens out the probes' noise, and lights those that are buried. */
void bake_smooth(Bake *bake);

static inline uint32_t probe_grid_count(const ProbeGrid *grid)
{
    return (uint32_t)(grid->counts[0] * grid->counts[1] * grid->counts[2]);
}

/* A probe lights only the cells around it, so it need see no further. */
static inline float probe_grid_reach(const ProbeGrid *grid)
{
    return 1.1F * glms_vec3_norm(grid->spacing);
}

/* The texels on a map's border lie on the edges of the square, so that filtering needs no more. */
static inline Vec3 probe_map_direction(int column, int row)
{
    const float half = (PROBE_MAP_SIDE - 1) / 2.0F;
    return octahedral_direction(VEC2((float)column / half - 1, (float)row / half - 1));
}
