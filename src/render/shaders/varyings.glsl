/* What mesh.vert.glsl hands to a fragment shader. VARYING is `out` there and `in` here. */

flat VARYING int v_id; /* as the id texture stores it */
#ifdef LIT
VARYING vec3 v_position; /* in scene space */
#endif
#ifdef NORMALS
VARYING vec3 v_normal;
#endif
#ifdef TANGENTS
VARYING vec4 v_tangent;
#endif
#ifdef UV_0
VARYING vec2 v_uv_0;
#endif
#ifdef UV_1
VARYING vec2 v_uv_1;
#endif
#ifdef UV_2
VARYING vec2 v_uv_2;
#endif
#ifdef UV_3
VARYING vec2 v_uv_3;
#endif
#ifdef COLORS
VARYING vec4 v_color;
#endif
#ifdef TRANSMISSION
flat VARYING float v_scale; /* of the object, averaged over its axes */
#endif
