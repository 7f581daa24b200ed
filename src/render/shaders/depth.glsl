/* From a point of the framebuffer, and the depth drawn there, back to the scene. */

uniform sampler2D u_depth;

/* The direction is one metre deep. */
void ray_through(vec2 pixel, out vec3 origin, out vec3 direction)
{
    vec3 offset = view.pixel_origin + pixel.x * view.pixel_right + pixel.y * view.pixel_up;
    origin = view.is_orthographic ? offset : view.lens_offset.xyz;
    direction = view.is_orthographic ? view.forward : view.forward + offset;
}

/* How far ahead of the eye a depth lies. It solves z_clip = z w_clip along the line of sight. */
float metres_ahead(float depth)
{
    vec2 o = view.clip_from_scene[3].zw, d = (view.clip_from_scene * vec4(view.forward, 0.0)).zw;
    float z = 2.0 * depth - 1.0;
    return (z * o.y - o.x) / (d.x - z * d.y);
}

float depth_at(ivec2 pixel)
{
    return texelFetch(u_depth, clamp(pixel, ivec2(0), textureSize(u_depth, 0) - 1), 0).r;
}

vec3 position_at(ivec2 pixel)
{
    vec3 origin, direction;
    ray_through(vec2(pixel) + 0.5, origin, direction);
    return origin + direction * metres_ahead(depth_at(pixel));
}
