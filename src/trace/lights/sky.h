/* sky.h: the light from all around a scene, and directions drawn by how bright it is there. */
#pragma once

#include "frame/frame.h"
#include "trace/material/texture.h"

typedef struct {
    Texture image;   /* without pixels, the sky is the studio */
    Texture blurred; /* owns its pixels; made only where the background shows it */
    void *daylight;  /* the image's pixels, if they are its own */
    uint64_t stamp;  /* of what the images and the totals were made from */
    float strength;  /* 0 for no sky */
    Basis sky_from_world;

    /* The image is cut into cells. Each array holds running totals of chance, from 0 to 1. */
    uint32_t columns, rows;
    float *row_totals;    /* rows + 1; NULL if the sky is not worth sampling */
    float *column_totals; /* columns + 1 for each row */
} SkyLight;

/* Of a zeroed sky or an earlier one, whose tables it keeps if it can. Borrows the frame's sky
 * image, and `byte_values`. */
void sky_update(SkyLight *sky, const Frame *frame, const ByteValues *byte_values);
void sky_free(SkyLight *sky);

static inline bool sky_is_sampled(const SkyLight *sky)
{
    return sky->row_totals != NULL;
}

/* Directions are unit, and point at the sky. */
Color sky_radiance(const SkyLight *sky, Vector direction);

/* The same, but blurred if the environment asks for that behind the scene. */
Color sky_background(const SkyLight *sky, Vector direction);

/* These two need sky_is_sampled. A `pdf` of 0 means no sample. */
Vector sky_sample(const SkyLight *sky, float u, float v, float *pdf);
float sky_pdf(const SkyLight *sky, Vector direction);
