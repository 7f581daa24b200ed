/* Adds one sample to the running mean of the picture.
 *
 * The mean is kept as 16-bit integers, which every device can draw to and which round without
 * drifting: a flat colour stays exactly itself. It is taken over squared sRGB values, which are
 * close to linear light, so that thin bright lines keep their weight. */

uniform sampler2D u_image;
uniform usampler2D u_history;

out uvec4 o_mean;

float luma(vec2 uv) { return dot(textureLod(u_image, uv, 0.0).rgb, vec3(0.299, 0.587, 0.114)); }

/* For a picture of one sample: blurs along edges and not across them, after Lottes's FXAA. The
 * brightness at the pixel's four corners gives the gradient, and the edge runs at right angles. */
vec4 smooth_edges(vec4 center)
{
    vec2 texel = 1.0 / vec2(textureSize(u_image, 0)), uv = gl_FragCoord.xy * texel;
    vec4 corners = vec4(luma(uv + texel * vec2(-0.5, -0.5)), luma(uv + texel * vec2(0.5, -0.5)),
                        luma(uv + texel * vec2(-0.5, 0.5)), luma(uv + texel * vec2(0.5, 0.5)));
    float darkest = min(min3(corners.xyz), corners.w), brightest = max(max3(corners.xyz), corners.w);
    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    bool is_outline = max3(abs(center.rgb - SELECTION_COLOR)) < 0.002;
    if (is_outline || length(along) < max(0.06, 0.15 * brightest))
        return center;

    /* An edge near an axis has long steps, so look further along it, unless that leaves the edge. */
    along = normalize(along);
    vec2 near = 0.5 * texel * along;
    vec2 far = texel * clamp(along / (4.0 * min(abs(along.x), abs(along.y)) + 0.01), -2.0, 2.0);
    vec4 narrow = 0.5 * (textureLod(u_image, uv - near, 0.0) + textureLod(u_image, uv + near, 0.0));
    vec4 wide = 0.5 * narrow + 0.25 * (textureLod(u_image, uv - far, 0.0) + textureLod(u_image, uv + far, 0.0));
    float wide_luma = dot(wide.rgb, vec3(0.299, 0.587, 0.114));
    vec4 mean = wide_luma < darkest || wide_luma > brightest ? narrow : wide;
    return vec4(mean.rgb / max(mean.a, 1e-3), mean.a); /* what is transparent is black */
}

vec4 to_light(vec4 color) { return color.a * vec4(color.rgb * color.rgb, 1.0); }
vec4 from_light(vec4 light) { return vec4(sqrt(light.rgb / max(light.a, 1e-9)), light.a); }

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = texelFetch(u_image, pixel, 0);
#ifdef SMOOTH_EDGES
    color = smooth_edges(color);
#else
    if (view.sample_index > 0) {
        vec4 mean = vec4(texelFetch(u_history, pixel, 0)) / 65535.0;
        color = from_light(mix(to_light(mean), to_light(color), 1.0 / float(view.sample_index + 1)));
    }
#endif
    o_mean = uvec4(65535.0 * min(color, 1.0) + 0.5);
}
