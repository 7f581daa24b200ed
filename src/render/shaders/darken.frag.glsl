/* Takes the lost light out of the opaque picture, in two passes that only blend.
 *
 * So far that picture's alpha is the share of each pixel's light that is ambient. The first pass
 * multiplies it by the loss. The second darkens the colour by that, and makes alpha coverage. */

uniform usampler2D u_history; /* what occlusion.frag.glsl found */

out vec4 o_color;

/* The mean over a square of two texels around the pixel, as far as they lie on this surface. */
float loss_at(ivec2 pixel, float metres)
{
    float tolerance = 8.0 * length(view.pixel_up) * (view.is_orthographic ? 1.0 : metres);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        ivec2 texel = pixel / 2 + ivec2(i % 3, i / 3) - 1;
        uint stored = texelFetch(u_history, clamp(texel, ivec2(0), textureSize(u_history, 0) - 1), 0).r;
        vec2 overlap = min(1.5 - 0.5 * abs(vec2(2 * texel - pixel) - 0.5), 1.0);
        float gap = square((uintBitsToFloat(stored) - metres) / tolerance);
        sum += overlap.x * overlap.y * vec2(float(stored & 255u) / 255.0, 1.0) / (1.0 + min(gap * gap, 1e8));
    }
    return sum.x / sum.y;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depth_at(pixel);
#ifdef SECOND_PASS
    o_color = vec4(depth < 1.0 ? 1.0 : 0.0);
#else
    /* What hides the light is lit too, and gives some back, again and again. */
    const float ALBEDO = 0.35;
    float loss = loss_at(pixel, metres_ahead(depth));
    o_color = vec4(loss * (1.0 - ALBEDO) / (1.0 - ALBEDO * loss));
#endif
}
