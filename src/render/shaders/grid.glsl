/* An endless ground grid, found by meeting each pixel's ray with the plane.
 *
 * Lines stand at every power of ten. How strongly one shows depends only on how many pixels lie
 * between it and the next, so the grid looks the same around a screw and around a city. */

#ifdef GRID

const vec3 GRID_COLOR = vec3(0.56, 0.58, 0.62);
const mat3 AXIS_COLORS = mat3(0.90, 0.30, 0.33, 0.45, 0.75, 0.25, 0.27, 0.52, 0.95);

/* The coverage of lines `width` pixels wide, whose middles are `pixels` away. */
vec2 line_coverage(vec2 pixels, float width)
{
    return clamp(0.5 * width * view.pixel_ratio + 0.5 - pixels, 0.0, 1.0);
}

/* At the point p of the plane, where a pixel spans `footprint` metres along each of its axes. */
float grid_opacity(vec2 p, vec2 footprint)
{
    /* The finest lines that show are from 6 to 60 pixels apart. */
    float decade = log2(6.0 * view.pixel_ratio * sqrt(footprint.x * footprint.y)) / log2(10.0);
    float spacing = pow(10.0, ceil(decade));
    float age = ceil(decade) - decade; /* decades since those lines appeared */

    float opacity = 0.0;
    for (int i = 0; i < 3; i++, spacing *= 10.0, age++) {
        vec2 apart = spacing / footprint;
        vec2 lines = line_coverage(abs(fract(p / spacing + 0.5) - 0.5) * apart, 1.0);
        lines *= clamp(apart / (6.0 * view.pixel_ratio) - 0.5, 0.0, 1.0); /* or they would shimmer */
        opacity = max(opacity, max(lines.x, lines.y) * 0.2 * min(age, 1.8));
    }
    return opacity;
}

/* The grid's sRGB colour and opacity along a ray, and the depth that it would have in the depth
 * texture. */
vec4 trace_grid(vec3 origin, vec3 direction, out float depth)
{
    /* An orthographic side view would see the ground edge on, so it gets a wall behind the scene. */
    vec3 facing = abs(view.forward);
    bool is_wall = view.is_orthographic && max(facing.x, facing.z) > 0.9999;
    mat3 axes = !is_wall         ? mat3(1, 0, 0, 0, 0, 1, 0, 1, 0)
                : facing.z > 0.5 ? mat3(1, 0, 0, 0, 1, 0, 0, 0, 1)
                                 : mat3(0, 0, 1, 0, 1, 0, 1, 0, 0);

    /* In the plane's axes, with z as the height above it. */
    vec3 o = (view.eye + origin) * axes, d = direction * axes;
    float t = -o.z / (abs(d.z) > 1e-6 ? d.z : 1e-6);
    vec2 p = o.xy + t * d.xy;

    /* A step of one pixel moves the ray; sliding back along it to the plane gives p's step. */
    float spread = view.is_orthographic ? 1.0 : t;
    vec3 right = view.pixel_right * axes, up = view.pixel_up * axes;
    vec2 p_x = spread * (right.xy - d.xy * right.z / d.z), p_y = spread * (up.xy - d.xy * up.z / d.z);
    vec2 footprint = sqrt(p_x * p_x + p_y * p_y);

    /* Half a pixel's sinking lets a floor at height 0 hide the grid, instead of fighting it. */
    float sunk = t + 0.5 * abs(spread * length(up) / d.z);
    vec4 clip = view.clip_from_scene * vec4(origin + sunk * direction, 1.0);
    depth = is_wall ? 1.0 : 0.5 + 0.5 * clip.z / clip.w + 3e-7;

    float steepness = abs(d.z) / length(d);
    if (spread <= 0.0 || steepness < 1e-4)
        return vec4(0.0);

    vec4 color = vec4(GRID_COLOR, grid_opacity(p, footprint));
    vec2 on_axis = line_coverage(abs(p) / footprint, 1.4);
    if (max(on_axis.x, on_axis.y) > 0.0) {
        vec3 axis_color = AXIS_COLORS * (on_axis.y > on_axis.x ? axes[0] : axes[1]);
        color = vec4(axis_color, 0.75 * max(on_axis.x, on_axis.y));
    }
    float fade = view.is_orthographic ? 1.0 : smoothstep(0.0, 0.22, steepness);
    return vec4(color.rgb, color.a * fade);
}

#endif
