#include "render/resolution.h"

#include <math.h>

/* Slow is slower than the 30 a second of a laptop that saves power. Each step halves the pixels. */
static const double slow_seconds = 0.04, quick_seconds = 0.018, rest_seconds = 0.2;
static const float scales[] = {1, 0.71F, 0.5F};
enum { SLOW_STREAK = 5, QUICK_STREAK = 120 };

float resolution_pixel_ratio(float css_width, float css_height, float device_ratio)
{
    return fminf(device_ratio, sqrtf(PIXEL_BUDGET / (css_width * css_height)));
}

static void note_duration(Resolution *resolution, double seconds)
{
    if (seconds > slow_seconds)
        resolution->streak = MAX(resolution->streak, 0) + 1;
    else
        resolution->streak = seconds < quick_seconds ? MIN(resolution->streak, 0) - 1 : 0;
    if (resolution->streak == SLOW_STREAK || resolution->streak == -QUICK_STREAK) {
        int step = resolution->step + (resolution->streak > 0 ? 1 : -1);
        resolution->step = CLAMP(step, 0, (int)COUNT_OF(scales) - 1);
        resolution->streak = 0;
    }
}

float resolution_follow(Resolution *resolution, double seconds, bool has_camera_moved)
{
    if (resolution->was_moved && seconds > resolution->seconds)
        note_duration(resolution, seconds - resolution->seconds);
    resolution->seconds = seconds;
    resolution->was_moved = has_camera_moved;
    if (has_camera_moved)
        resolution->moved_at = seconds;
    return seconds - resolution->moved_at < rest_seconds ? scales[resolution->step] : 1;
}
