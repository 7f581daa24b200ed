/* Baked light: a grid of probes, and one panorama for mirrors. baked_light.c fills the textures. */

#ifdef PROBES

/* A square of 16 texels for each probe, 64 to a row. By direction, each holds irradiance / pi on a
 * surface that faces that way, and in alpha how far the probe sees: less than nothing if it is
 * buried. */
uniform sampler2D u_probes;

/* The inverse of math/octahedral.h's mapping. */
vec2 octahedral(vec3 d)
{
    d /= abs(d.x) + abs(d.y) + abs(d.z) + 1e-20;
    return d.z >= 0.0 ? d.xy : (1.0 - abs(d.yx)) * (2.0 * step(0.0, d.xy) - 1.0);
}

vec4 read_probe(vec3 cell, vec3 direction)
{
    int index = int(cell.x + view.probe_counts.x * (cell.y + view.probe_counts.y * cell.z));
    vec2 texel = 16.0 * vec2(index & 63, index >> 6) + 8.0 + 7.5 * octahedral(direction);
    return textureLod(u_probes, texel / vec2(textureSize(u_probes, 0)), 0.0);
}

/* Where a point lies in the grid, counted in cells. */
vec3 grid_place(vec3 position) { return (position - view.probe_corner.xyz) / view.probe_spacing.xyz; }

/* 1 within the grid, and falling to 0 over three cells outside. */
float probe_coverage(vec3 position)
{
    vec3 place = grid_place(position);
    return saturate(1.0 - length(place - clamp(place, vec3(0.0), view.probe_counts.xyz - 1.0)) / 3.0);
}

/* Irradiance / pi for the two directions in `ways`, blended from the eight probes around a point.
 * A probe counts only if it can see the point. That is first moved by `lift` cells, so that its own
 * surface does not hide it. If none can, the least hidden wins, and one behind the surface loses. */
mat2x3 probe_light(vec3 position, vec3 lift, mat2x3 ways)
{
    float side = min3(view.probe_spacing.xyz), total = 0.0;
    vec3 place = clamp(grid_place(position + side * lift), vec3(0.0), view.probe_counts.xyz - 1.001);
    mat2x3 sum = mat2x3(0.0);
    for (int i = 0; i < 8; i++) {
        vec3 cell = floor(place) + vec3(i & 1, i >> 1 & 1, i >> 2);
        vec3 nearness = 1.0 - abs(place - cell), from_probe = (place - cell) * view.probe_spacing.xyz;
        float sight = view.probe_spacing.w * read_probe(cell, from_probe).a;
        float hidden = max(length(from_probe) - sight, 0.0) / (0.03 * side);
        hidden *= dot(from_probe - side * lift, ways[0]) > 0.0 ? 4.0 : 1.0;
        float weight = (nearness.x * nearness.y * nearness.z + 0.002) / (1.0 + square(square(square(hidden))));
        sum += weight * mat2x3(read_probe(cell, ways[0]).rgb, read_probe(cell, ways[1]).rgb);
        total += weight;
    }
    return view.bake_scale / total * sum;
}

#endif
#ifdef REFLECTION_PROBE

uniform samplerCube u_reflection; /* blurred as the sky is */

vec3 reflection_radiance(vec3 direction, float roughness)
{
    return textureLod(u_reflection, direction, sky_level(roughness)).rgb * view.radiance_range * view.bake_scale;
}

/* What a ray meets, if all were painted on the room's walls (parallax correction). A wall that is
 * nearer than it is to the panorama's eye is less blurred. */
vec3 parallax_corrected(vec3 position, vec3 direction, float roughness)
{
    vec3 wall = mix(view.reflection_min.xyz, view.reflection_max.xyz, step(0.0, direction));
    position = clamp(position, view.reflection_min.xyz, view.reflection_max.xyz);
    vec3 travel = direction * min3(abs(wall - position) / (abs(direction) + 1e-9));
    vec3 from_eye = position + travel - view.reflection_eye.xyz;
    float nearness = sqrt(saturate(length(travel) / length(from_eye)));
    return reflection_radiance(from_eye, roughness * mix(nearness, 1.0, roughness));
}

#endif
