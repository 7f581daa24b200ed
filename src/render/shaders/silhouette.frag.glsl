/* Outlines the selection from the id texture, whatever its shape and however much is selected.
 *
 * The line lies on the selection's own pixels. So it never covers a nearer object, and a click on
 * it picks what it outlines. */

uniform isampler2D u_ids;

out vec4 o_color;

int id_at(ivec2 offset)
{
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(u_ids, 0) - 1);
    return texelFetch(u_ids, pixel, 0).r;
}

void main()
{
    o_color = vec4(0.0);
    int id = id_at(ivec2(0));
    if (is_selected(id)) {
        int width = max(int(2.0 * view.pixel_ratio + 0.5), 1);
        int slant = max(int(1.6 * view.pixel_ratio), 1);
        int highest = id;
        for (int side = -1; side <= 1; side += 2) {
            highest = max(highest, max(id_at(side * ivec2(width, 0)), id_at(side * ivec2(0, width))));
            highest = max(highest, max(id_at(side * ivec2(slant)), id_at(side * ivec2(slant, -slant))));
        }

        /* Between two selected objects, the line is thinner and fainter. */
        if (!is_selected(highest))
            o_color = vec4(SELECTION_COLOR, 1.0);
        else if (id_at(ivec2(slant, 0)) != id || id_at(ivec2(0, slant)) != id)
            o_color = 0.6 * vec4(SELECTION_COLOR, 1.0);
    }
}
