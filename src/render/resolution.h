/* resolution.h: how many pixels a viewport draws. It calls no GL.
 *
 * The targets take about 40 bytes a pixel, so a canvas gets at most PIXEL_BUDGET of them. On a
 * device that cannot keep up with a moving camera, the scene is drawn smaller until it rests. */
#pragma once

#include "base/base.h"

enum { PIXEL_BUDGET = 5000000 };

/* The device's ratio of pixels to CSS pixels, or less if a canvas of that size is over budget. */
float resolution_pixel_ratio(float css_width, float css_height, float device_ratio);

/* A zeroed one is at full resolution. */
typedef struct {
    int step;   /* how far down it goes while moving */
    int streak; /* of moving frames that were slow, or if negative, quick */
    bool was_moved;
    double seconds, moved_at;
} Resolution;

/* Call it before each frame. Gives the share of the canvas's width at which to draw the scene. */
float resolution_follow(Resolution *resolution, double seconds, bool has_camera_moved);
