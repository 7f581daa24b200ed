/* Places one vertex of one instance.
 *
 * WebGL2 cannot start a draw at a given instance, so instances are not attributes. A draw names a
 * stretch of the list of visible slots, and each slot has four texels in the instance texture: the
 * three rows of its matrix, then its id, where its pose is, and how far apart its points lie. */

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv_0;
layout(location = 4) in vec2 a_uv_1;
layout(location = 5) in vec2 a_uv_2;
layout(location = 6) in vec2 a_uv_3;
layout(location = 7) in vec4 a_color;

uniform usampler2D u_slots;
uniform usampler2D u_instances;
/* Where in u_slots this draw starts, how many slots it has, and how many of those each GL instance
 * stands for: one, or the copies in a bundle (see meshes.h). */
uniform ivec3 u_stretch;
uniform ivec2 u_bundle; /* its first vertex, and the vertices in each copy */

/* The outline's hull is the object again, 3% larger about its pivot. Far away that is less than a
 * pixel, so each vertex moves by at least a pixel and a half. */
vec3 grow_hull(vec3 from_pivot, vec3 pivot)
{
    float least = 1.5 * view.pixel_ratio * pixel_size_at(pivot + from_pivot);
    float growth = max(0.03 * length(from_pivot), least);
    return from_pivot + growth * normalize_or(from_pivot, vec3(0.0));
}

void main()
{
    int first = u_stretch.x, count = u_stretch.y, copies = u_stretch.z;
    int copy = copies > 1 ? (gl_VertexID - u_bundle.x) / u_bundle.y : 0;
    int nth = DRAW_ID + gl_InstanceID * copies + copy;
    int slot = int(texelFetch(u_slots, folded(first + min(nth, count - 1)), 0).r);
    ivec2 at = folded(4 * slot);
    vec4 x = uintBitsToFloat(texelFetch(u_instances, at, 0));
    vec4 y = uintBitsToFloat(texelFetch(u_instances, at + ivec2(1, 0), 0));
    vec4 z = uintBitsToFloat(texelFetch(u_instances, at + ivec2(2, 0), 0));
    ivec4 more = ivec4(texelFetch(u_instances, at + ivec2(3, 0), 0));
    v_id = more.x;
#ifdef DEFORMED
    Vertex vertex = deform(gl_VertexID - u_bundle.x, more.y, more.z);
#else
    Vertex vertex = Vertex(a_position, a_normal, a_tangent);
#endif

    mat3 M = transpose(mat3(x.xyz, y.xyz, z.xyz));
    vec3 pivot = vec3(x.w, y.w, z.w) - view.eye;
    vec3 from_pivot = M * vertex.position;
#ifdef HULL
    from_pivot = grow_hull(from_pivot, pivot);
#endif
    vec3 position = pivot + from_pivot;
    gl_Position = view.clip_from_scene * vec4(position, 1.0);
    if (nth >= count)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0); /* the last bundle's spare copies are clipped */
#ifdef POINTS
    /* Wide enough to close the gaps between them, so that a cloud reads as a surface. */
    float pixels = 1.5 * intBitsToFloat(more.w) * length(M[0]) / pixel_size_at(position);
    gl_PointSize = clamp(pixels, 2.0 * view.pixel_ratio, 0.015 * view.picture_height + 2.0);
#else
    gl_PointSize = 2.0 * view.pixel_ratio;
#endif

#ifdef LIT
    v_position = position;
#endif
#ifdef NORMALS
    /* Normals transform by the inverse transpose of M. Its cofactor matrix is that times det M, and
     * exists even where a scale is zero. */
    mat3 cofactors = mat3(cross(M[1], M[2]), cross(M[2], M[0]), cross(M[0], M[1]));
    float handedness = dot(M[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    v_normal = handedness * normalize_or(cofactors * vertex.normal, vec3(0.0));
#ifdef TANGENTS
    v_tangent = vec4(normalize_or(M * vertex.tangent.xyz, vec3(0.0)), handedness * vertex.tangent.w);
#endif
#endif
#ifdef UV_0
    v_uv_0 = a_uv_0;
#endif
#ifdef UV_1
    v_uv_1 = a_uv_1;
#endif
#ifdef UV_2
    v_uv_2 = a_uv_2;
#endif
#ifdef UV_3
    v_uv_3 = a_uv_3;
#endif
#ifdef COLORS
    v_color = a_color;
#endif
#ifdef TRANSMISSION
    v_scale = (length(M[0]) + length(M[1]) + length(M[2])) / 3.0;
#endif
}
