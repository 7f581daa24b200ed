/* Rectangular lights, by linearly transformed cosines (Heitz and others, 2016).
 *
 * The integral of a cosine lobe over a polygon has a closed form. A glossy lobe is close to a cosine
 * that a matrix has squeezed, so its integral is the cosine's over the polygon that the inverse
 * matrix has stretched. */

#ifdef AREA_LIGHTS

/* One edge's term of Lambert's formula: its angle, along the normal of its plane. */
vec3 edge_term(vec3 a, vec3 b)
{
    vec3 normal = cross(a, b);
    float sine = length(normal);
    return normal * atan(sine, dot(a, b)) / max(sine, 1e-9);
}

/* The share of a cosine lobe about +z that the rectangle fills, once `from_scene` has moved it. A
 * disc with the same vector sum stands in for it where it sinks below the horizon. */
float form_factor(mat3 from_scene, vec3 middle, vec3 across, vec3 along)
{
    vec3 a = normalize(from_scene * (middle - across - along));
    vec3 b = normalize(from_scene * (middle - across + along));
    vec3 c = normalize(from_scene * (middle + across + along));
    vec3 d = normalize(from_scene * (middle + across - along));
    vec3 sum = (edge_term(a, b) + edge_term(b, c) + edge_term(c, d) + edge_term(d, a)) / (2.0 * PI);
    sum *= sign(dot(sum, a + b + c + d));
    float size = length(sum), sine = sqrt(size);
    float cosine = sum.z / max(size, 1e-9);
    return size * (cosine >= sine ? cosine : square(max(sine + cosine, 0.0)) / max(4.0 * sine, 1e-9));
}

mat3 frame_around(vec3 z, vec3 v)
{
    vec3 x = normalize_or(v - z * dot(z, v), normalize_or(z.zxy * vec3(1.0, -1.0, 0.0), vec3(1.0, 0.0, 0.0)));
    x = normalize(x - z * dot(z, x));
    return mat3(x, cross(z, x), z);
}

/* The usual table of fitted matrices is replaced by what GGX does near its peak. Mirroring doubles
 * a facet's slope within the plane of incidence, and across it also multiplies that by NoV. */
mat3 gloss_from_scene(vec3 n, vec3 v, float roughness)
{
    float alpha = roughness * roughness;
    vec3 peak = normalize(mix(reflect(-v, n), n, alpha * (1.5 - 0.5 * alpha)));
    float spread = 2.0 * alpha / (1.0 + alpha * alpha);
    mat3 axes = frame_around(peak, n);
    return transpose(mat3(axes[0] / spread, axes[1] / (spread * mix(facing(n, v), 1.0, alpha)), axes[2]));
}

#endif
