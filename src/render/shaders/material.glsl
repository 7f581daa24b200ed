/* Reads a glTF material at this fragment. material_binding.c fills the uniforms. */

uniform vec4 u_factors[11];
#define BASE_COLOR u_factors[0]
#define EMISSIVE u_factors[1].rgb
#define ALPHA_CUTOFF u_factors[1].a
#define METALLIC u_factors[2].x
#define ROUGHNESS u_factors[2].y
#define NORMAL_SCALE u_factors[2].z
#define OCCLUSION_STRENGTH u_factors[2].w
#define IOR u_factors[3].x
#define TRANSMISSION_FACTOR u_factors[3].y
#define THICKNESS u_factors[3].z
#define COAT u_factors[4].x
#define COAT_ROUGHNESS u_factors[4].y
#define COAT_NORMAL_SCALE u_factors[4].z
#define SPECULAR_COLOR u_factors[5].rgb
#define SPECULAR_FACTOR u_factors[5].a
#define SHEEN_COLOR u_factors[6].rgb
#define SHEEN_ROUGHNESS u_factors[6].a
#define ABSORPTION u_factors[7].rgb
#define IOR_SPREAD u_factors[7].a
#define IRIDESCENCE_FACTOR u_factors[8].x
#define FILM_IOR u_factors[8].y
#define FILM_NANOMETRES u_factors[8].zw
#define ANISOTROPY_FACTOR u_factors[9].x
#define ANISOTROPY_RADIANS u_factors[9].y
#define TRANSLUCENT_COLOR u_factors[10].rgb
#define TRANSLUCENCY_FACTOR u_factors[10].a

/* For each map, two rows of a 2 x 3 matrix. The first row's w is the UV set. */
uniform vec4 u_map_rows[2 * MAP_COUNT];

/* A map's macro is defined if the material has that map, and is its number. */
uniform sampler2D u_maps[MAP_COUNT];

vec2 map_uv(int map)
{
    vec4 u_row = u_map_rows[2 * map], v_row = u_map_rows[2 * map + 1];
    vec3 uv = vec3(0.0, 0.0, 1.0);
#ifdef UV_0
    uv.xy = v_uv_0;
#endif
#ifdef UV_1
    uv.xy = u_row.w == 1.0 ? v_uv_1 : uv.xy;
#endif
#ifdef UV_2
    uv.xy = u_row.w == 2.0 ? v_uv_2 : uv.xy;
#endif
#ifdef UV_3
    uv.xy = u_row.w == 3.0 ? v_uv_3 : uv.xy;
#endif
    return vec2(dot(u_row.xyz, uv), dot(v_row.xyz, uv));
}

/* Averaging jittered samples filters too, so those read a sharper mip level. */
vec4 read_map(sampler2D image, int map)
{
    return texture(image, map_uv(map), view.sample_index > 0 ? -0.75 : 0.0);
}

/* A macro, since only a constant may choose among samplers. */
#define READ(map) read_map(u_maps[map], map)

vec4 read_base_color()
{
    vec4 color = BASE_COLOR;
#ifdef BASE_COLOR_MAP
    color *= READ(BASE_COLOR_MAP);
#endif
#ifdef OPACITY_MAP
    vec4 opacity = READ(OPACITY_MAP);
    color.a = BASE_COLOR.a * opacity.g * opacity.a;
#endif
#ifdef COLORS
    color *= v_color;
#endif
    return color;
}

vec3 read_emission()
{
#ifdef EMISSIVE_MAP
    return EMISSIVE * READ(EMISSIVE_MAP).rgb;
#else
    return EMISSIVE;
#endif
}

#ifdef LIT

struct Surface {
    vec3 position;
    vec3 v;        /* towards the viewer */
    vec3 n_face;   /* the triangle's own normal, on the viewer's side */
    vec3 n_smooth; /* interpolated from the vertices, on the same side */
    vec3 n;        /* after the normal map */
    vec3 color, emission;
    float metallic, roughness, occlusion, transmission;
    vec3 n_coat;
    float coat, coat_roughness;
    float thickness;

    /* These are set only with their features. */
    vec3 specular_color, sheen_color, translucent_color, grain;
    float specular, sheen_roughness, translucency, anisotropy, iridescence, film_nanometres;
};

/* The axes of a map around the normal n: x is along +u, and y is up the image, along -v.
 *
 * A mesh without tangents gets them from screen-space derivatives. By the chain rule,
 *
 *     [dp/dx  dp/dy] = [dp/du  dp/dv] J,    J = d(u, v) / d(x, y)
 *
 * so the tangents are [dp/dx  dp/dy] J^-1. Only their directions matter, so of 1 / det J only the
 * sign is kept. */
mat3 tangent_space(vec3 n, vec2 uv)
{
#ifdef TANGENTS
    vec3 t = normalize_or(v_tangent.xyz - n * dot(n, v_tangent.xyz), vec3(0.0));
    vec3 b = cross(n, t) * v_tangent.w;
#else
    vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
    vec3 p_x = dFdx(v_position), p_y = dFdy(v_position);
    float orientation = sign(uv_x.x * uv_y.y - uv_y.x * uv_x.y);
    vec3 p_u = orientation * (p_x * uv_y.y - p_y * uv_x.y);
    vec3 p_v = orientation * (p_y * uv_x.x - p_x * uv_y.x);
    vec3 t = normalize_or(p_u - n * dot(n, p_u), vec3(0.0));
    vec3 b = cross(n, t);
    b *= dot(b, p_v) > 0.0 ? -1.0 : 1.0;
#endif
    return mat3(t, b, n);
}

vec3 bend_normal(vec3 n, sampler2D image, int map, float scale)
{
    vec3 m = (2.0 * read_map(image, map).xyz - 1.0) * vec3(scale, scale, 1.0);
    return normalize_or(tangent_space(n, map_uv(map)) * m, n);
}

/* The direction in which highlights are stretched, and how much. */
void read_grain(inout Surface s, vec3 n_front)
{
    vec3 texel = vec3(1.0, 0.5, 1.0);
    vec2 uv = vec2(0.0);
#if defined(ANISOTROPY_MAP)
    texel = READ(ANISOTROPY_MAP).rgb;
    uv = map_uv(ANISOTROPY_MAP);
#elif defined(UV_0)
    uv = v_uv_0;
#endif
    float c = cos(ANISOTROPY_RADIANS), sine = sin(ANISOTROPY_RADIANS);
    vec3 grain = tangent_space(n_front, uv) * vec3(mat2(c, sine, -sine, c) * (2.0 * texel.xy - 1.0), 0.0);
    vec3 sideways = normalize(cross(s.n, abs(s.n.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    s.grain = normalize_or(grain - s.n * dot(s.n, grain), sideways);
    s.anisotropy = ANISOTROPY_FACTOR * texel.z;
}

void read_layers(inout Surface s)
{
    s.thickness = THICKNESS;
    s.specular = 1.0;
    s.specular_color = vec3(1.0);
#ifdef SPECULAR
    s.specular = SPECULAR_FACTOR;
    s.specular_color = SPECULAR_COLOR;
#endif
    s.sheen_color = SHEEN_COLOR;
    s.sheen_roughness = SHEEN_ROUGHNESS;
    s.translucency = TRANSLUCENCY_FACTOR;
    s.translucent_color = TRANSLUCENT_COLOR;
    s.iridescence = IRIDESCENCE_FACTOR;
    s.film_nanometres = FILM_NANOMETRES.y;
#ifdef THICKNESS_MAP
    s.thickness *= READ(THICKNESS_MAP).g;
#endif
#ifdef SPECULAR_MAP
    s.specular *= READ(SPECULAR_MAP).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    s.specular_color *= READ(SPECULAR_COLOR_MAP).rgb;
#endif
#ifdef SHEEN_COLOR_MAP
    s.sheen_color *= READ(SHEEN_COLOR_MAP).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    s.sheen_roughness *= READ(SHEEN_ROUGHNESS_MAP).a;
#endif
#ifdef TRANSLUCENCY_MAP
    s.translucency *= READ(TRANSLUCENCY_MAP).a;
#endif
#ifdef TRANSLUCENT_COLOR_MAP
    s.translucent_color *= READ(TRANSLUCENT_COLOR_MAP).rgb;
#endif
#ifdef IRIDESCENCE_MAP
    s.iridescence *= READ(IRIDESCENCE_MAP).r;
#endif
#ifdef FILM_MAP
    s.film_nanometres = mix(FILM_NANOMETRES.x, FILM_NANOMETRES.y, READ(FILM_MAP).g);
#endif
}

/* Where the normal turns within one pixel, a sharp highlight would sparkle. The pixel's spread of
 * normals acts as more roughness, so its variance is added to alpha^2 = roughness^4. */
float widen_roughness(float roughness, vec3 n)
{
    vec3 n_x = dFdx(n), n_y = dFdy(n);
    float variance = min(0.025 * (dot(n_x, n_x) + dot(n_y, n_y)), 0.1);
    return clamp(sqrt(sqrt(square(square(roughness)) + variance)), 0.04, 1.0);
}

Surface read_surface(vec3 base_color)
{
    Surface s;
    s.position = v_position;
    s.v = view.is_orthographic ? -view.forward : -normalize(v_position);
    s.n_face = normalize_or(cross(dFdx(v_position), dFdy(v_position)), s.v);

    /* Maps bend the front's normal. The back of a surface has the opposite one. */
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 n_front = side * s.n_face;
#ifdef NORMALS
    n_front = normalize_or(v_normal, n_front);
#endif
    s.n = s.n_coat = s.n_smooth = side * n_front;
#ifdef NORMAL_MAP
    s.n = side * bend_normal(n_front, u_maps[NORMAL_MAP], NORMAL_MAP, NORMAL_SCALE);
#endif
#ifdef COAT_NORMAL_MAP
    s.n_coat = side * bend_normal(n_front, u_maps[COAT_NORMAL_MAP], COAT_NORMAL_MAP, COAT_NORMAL_SCALE);
#endif

    s.color = base_color;
    s.emission = read_emission();
    s.metallic = METALLIC;
    s.roughness = ROUGHNESS;
    s.occlusion = 1.0;
    s.transmission = TRANSMISSION_FACTOR;
    s.coat = COAT;
    s.coat_roughness = COAT_ROUGHNESS;
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 texel = READ(METALLIC_ROUGHNESS_MAP);
    s.metallic *= texel.b;
    s.roughness *= texel.g;
#endif
#ifdef METALLIC_MAP
    s.metallic = METALLIC * READ(METALLIC_MAP).b;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, READ(OCCLUSION_MAP).r, OCCLUSION_STRENGTH);
#endif
#ifdef TRANSMISSION_MAP
    s.transmission *= READ(TRANSMISSION_MAP).r;
#endif
#ifdef COAT_MAP
    s.coat *= READ(COAT_MAP).r;
#endif
#ifdef COAT_ROUGHNESS_MAP
    s.coat_roughness *= READ(COAT_ROUGHNESS_MAP).g;
#endif
    read_layers(s);
#ifdef ANISOTROPY
    read_grain(s, n_front);
#endif
    s.roughness = widen_roughness(s.roughness, s.n_smooth);
    s.coat_roughness = widen_roughness(s.coat_roughness, s.n_smooth);
    return s;
}

#endif
