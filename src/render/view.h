/* view.h: the uniforms that are the same for every draw of a pass. */
#pragma once

#include "frame/frame.h"
#include "render/frustum.h"

enum { BACKGROUND_NONE = BACKGROUND_BLURRED_SKY + 1 };

/* The block `View` of common.glsl, in its std140 layout. Positions are in scene space, which is the
 * world moved to `eye`. */
typedef struct {
    Mat4 clip_from_scene;
    Mat4 sky_from_world;
    Vec3 eye; /* in the world */
    int32_t is_orthographic;
    Vec3 forward;
    float exposure; /* as a factor */

    /* The point (x, y) of the framebuffer lies on the frustum's window at
     * pixel_origin + x pixel_right + y pixel_up. */
    Vec3 pixel_origin;
    float sky_strength;
    Vec3 pixel_right;
    float pixel_ratio;
    Vec3 pixel_up;
    float picture_height; /* of the whole picture, of which the framebuffer may be a tile */

    Vec3 background_color;
    int32_t background; /* a Background, or BACKGROUND_NONE */

    /* How lights are found: see lights.h. */
    Vec3 slab_origin;
    int32_t light_mask_count;
    Vec3 slabs_per_metre;
    int32_t sample_index;

    Vec2 depth_range; /* of the scene, for VIEW_DEPTH */
    float radiance_range;
    int32_t tonemap; /* a Tonemap */

    Vec3 white_gain;
    int32_t shadow_light_count; /* these come first, and are in no slab */

    Vec2 ground_corner; /* the least x and z of the ground's texture */
    float ground_side;
    float bloom;

    Vec2 window_corner; /* of the framebuffer, in the whole picture */
    float picture_width;
    float bake_scale; /* the radiance that 1 stands for, in both kinds of probe */

    Vec4 lens_offset; /* where this sample's rays leave the lens */

    /* As frame/bake.h has them. The last lanes are unused, but for the probes' reach. */
    Vec4 probe_corner, probe_spacing, probe_counts;
    Vec4 reflection_eye, reflection_min, reflection_max;
} ViewBlock;

/* Sets the members that follow from a frustum, drawn into a framebuffer of `size`. */
void view_set_frustum(ViewBlock *view, const Frustum *frustum, Vec2 size);

/* Then moves the eye to a point of the lens, given along the frustum's right and up. What lies at
 * `focus_distance` stays where it is in the picture. */
void view_shift_lens(ViewBlock *view, const Frustum *frustum, Vec2 point, float focus_distance);

/* Sets those that follow from the frame's environment and view mode. */
void view_set_environment(ViewBlock *view, const Frame *frame);

/* Sets `depth_range` to the part of `bounds` that lies between the frustum's clip planes. */
void view_set_depth_range(ViewBlock *view, const Frustum *frustum, Box bounds);
