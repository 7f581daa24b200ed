/* puppet.h: a scene with one instance of puppet.gltf, called "puppet".
 *
 * Its skinned "Body" is a column 0.5 m wide and 2 m high, on the joints "Hip" at y = 0 and "Knee"
 * at y = 1. The knee carries a "Hat", 0.5 m high. The morph target "Fat" makes the middle 2 m wide,
 * and "Tall" lifts the top by 1 m. The clips:
 *
 *     Bend    1 s   the knee turns evenly until the top points along +X
 *     Hop     2 s   the hip rises by 1 m and comes down, on a cubic curve
 *     Puff    2 s   Fat goes to 1, and Tall to 0.5
 *     Blush   1 s   the material "Skin" goes from blue to red; at the end the hat doubles */
#pragma once

#include "support/two_writers.h"

#define TIME(seconds) "{'op':'time','seconds':" #seconds "}"
#define KEY(target, field, time, value)                                                            \
    "{'op':'key','target':'" target "','field':'" field "','time':" #time ",'value':" value "}"

/* The scene is saved as SCENE. */
void start_with_puppet(FakeHost *host);

/* Around the vertices of an object and those below it, as they are shown. */
Box shown_bounds(FakeHost *host, const char *target);
