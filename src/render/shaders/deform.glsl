/* Morphs and skins one vertex, with the same sums as deform.c.
 *
 * u_deformable has three texels for each vertex: its position, normal and tangent as it was bound.
 * The first two also say where its influences start, two to a texel, and where its morph deltas do,
 * three texels each. Those end where the next vertex's influences start. */

/* The textures here and in mesh.vert.glsl are long arrays, folded into rows of 2,048 texels. */
ivec2 folded(int index) { return ivec2(index & 2047, index >> 11); }

struct Vertex {
    vec3 position, normal;
    vec4 tangent;
};

#ifdef DEFORMED
uniform usampler2D u_deformable;
uniform usampler2D u_poses;

uvec4 deformable(int index) { return texelFetch(u_deformable, folded(index), 0); }
vec3 vector_at(int index) { return uintBitsToFloat(deformable(index).xyz); }
vec4 pose_at(int index) { return uintBitsToFloat(texelFetch(u_poses, folded(index), 0)); }

void morph(inout Vertex vertex, int from, int to, int first_weight)
{
    for (int at = from; at < to; at += 3) {
        int target = int(deformable(at).w);
        float weight = pose_at(first_weight + target / 4)[target % 4];
        if (weight == 0.0)
            continue;
        vertex.position += weight * vector_at(at);
        vertex.normal += weight * vector_at(at + 1);
        vertex.tangent.xyz += weight * vector_at(at + 2);
    }
}

/* A joint's three rows, as the columns of a mat3x4. */
mat3x4 weighted_joint(uvec2 influence, int first_joint)
{
    int at = first_joint + 3 * int(influence.x);
    return uintBitsToFloat(influence.y) * mat3x4(pose_at(at), pose_at(at + 1), pose_at(at + 2));
}

void skin(inout Vertex vertex, int from, int to, int first_joint)
{
    mat3x4 rows = mat3x4(0.0);
    for (int at = from; at < to; at++) {
        uvec4 pair = deformable(at);
        rows += weighted_joint(pair.xy, first_joint) + weighted_joint(pair.zw, first_joint);
    }
    mat3 M = transpose(mat3(rows));
    mat3 cofactors = mat3(cross(M[1], M[2]), cross(M[2], M[0]), cross(M[0], M[1]));
    float handedness = dot(M[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex.position = vec4(vertex.position, 1.0) * rows;
    vertex.normal = handedness * normalize_or(cofactors * vertex.normal, vertex.normal);
    vertex.tangent = vec4(M * vertex.tangent.xyz, handedness * vertex.tangent.w);
}

Vertex deform(int index, int first_joint, int first_weight)
{
    uvec4 position = deformable(3 * index), normal = deformable(3 * index + 1);
    Vertex vertex = Vertex(uintBitsToFloat(position.xyz), uintBitsToFloat(normal.xyz),
                           uintBitsToFloat(deformable(3 * index + 2)));
    morph(vertex, int(normal.w), int(deformable(3 * index + 3).w), first_weight);
    if (position.w < normal.w)
        skin(vertex, int(position.w), int(normal.w), first_joint);
    return vertex;
}
#endif
