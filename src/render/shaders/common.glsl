/* What every shader starts with.
 *
 * Shaders work in scene space: the world's axes, with the origin at the eye. Positions near the eye
 * are then small numbers, and keep their precision far from the world's origin. */

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp usampler2D;
precision highp samplerCube;
precision highp sampler2DShadow;

const float PI = 3.14159265, GOLDEN_ANGLE = 2.399963;

const int BACKGROUND_COLOR = 0, BACKGROUND_SKY = 1, BACKGROUND_BLURRED_SKY = 2, BACKGROUND_NONE = 3;
const int TONEMAP_NEUTRAL = 0;

/* ViewBlock in view.h has the same members, and explains them. */
layout(std140) uniform View {
    mat4 clip_from_scene;
    mat4 sky_from_world;
    vec3 eye;              bool is_orthographic;
    vec3 forward;          float exposure;
    vec3 pixel_origin;     float sky_strength;
    vec3 pixel_right;      float pixel_ratio;
    vec3 pixel_up;         float picture_height;
    vec3 background_color; int background;
    vec3 slab_origin;      int light_mask_count;
    vec3 slabs_per_metre;  int sample_index;
    vec2 depth_range;      float radiance_range; int tonemap;
    vec3 white_gain;       int shadow_light_count;
    vec2 ground_corner;    float ground_side;    float bloom;
    vec2 window_corner;    float picture_width;  float bake_scale;
    vec4 lens_offset;
    vec4 probe_corner, probe_spacing, probe_counts;
    vec4 reflection_eye, reflection_min, reflection_max;
} view;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float min3(vec3 v) { return min(v.x, min(v.y, v.z)); }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

/* From 0 to 1, and unlike its neighbours' (Jimenez's interleaved gradient noise). */
float pixel_noise(vec2 pixel)
{
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

/* Point i of `count` on Vogel's spiral, which covers the unit disc evenly. */
vec2 on_disc(float i, float count, float noise)
{
    float turn = GOLDEN_ANGLE * i + 2.0 * PI * noise;
    return sqrt((i + 0.5) / count) * vec2(cos(turn), sin(turn));
}

/* Unit length, or `fallback` where `v` has no direction. It copes with very short vectors. */
vec3 normalize_or(vec3 v, vec3 fallback)
{
    float largest = max3(abs(v));
    return largest > 1e-30 ? normalize(v / largest) : fallback;
}

/* How many metres one pixel spans at `position`. */
float pixel_size_at(vec3 position)
{
    return length(view.pixel_up) * (view.is_orthographic ? 1.0 : dot(position, view.forward));
}

/* The sRGB transfer function of IEC 61966-2-1, and its inverse. */
vec3 srgb_from_linear(vec3 c)
{
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 c)
{
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

/* The id texture holds -1 for the background, and -2 - id where an object is selected. */
bool is_selected(int stored_id) { return stored_id < -1; }

const vec3 SELECTION_COLOR = vec3(255.0, 230.0, 0.0) / 255.0; /* sRGB */
