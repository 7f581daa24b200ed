/* The radiance that a surface sends to the eye, and its id. brdf.glsl gives the notation. */

layout(location = 0) out vec4 o_color; /* exposed radiance, premultiplied by its coverage */
layout(location = 1) out int o_id;

#ifdef LIT

uniform sampler2D u_reflectance;

const float COAT_F0 = 0.04;

/* What a surface does with light, as far as that is the same for every light. */
struct Response {
    vec3 F0, metal_F0; /* of the dielectric and of the metal, under any film */
    vec3 specular;     /* the share of an even sky that it mirrors */
    float inside;      /* and the share that goes in, to be scattered or transmitted */
    vec3 compensation; /* makes up for light that bounces between microfacets more than once */
    float sheen;       /* the albedo of white fibres */
};

/* The second half of the split sum: under an even sky, one bounce reflects F0 A + B. The third
 * number is the albedo of sheen. */
vec3 reflectance(float NoV, float roughness)
{
    vec2 size = vec2(textureSize(u_reflectance, 0));
    vec2 uv = (vec2(sqrt(NoV), roughness) * (size - 1.0) + 0.5) / size;
    return textureLod(u_reflectance, uv, 0.0).rgb;
}

/* One bounce loses the share 1 - (A + B), which hits other microfacets. Each further bounce keeps
 * F_mean of that, and the geometric series (Fdez-Aguera) multiplies the first bounce by
 *
 *     1 / (1 - F_mean (1 - A - B)),    F_mean = F0 + (1 - F0) / 21
 *
 * With it, a white surface under an even sky is exactly as bright as the sky. */
vec3 all_bounces(vec3 F0, vec2 AB)
{
    return 1.0 / (1.0 - (F0 + (1.0 - F0) / 21.0) * (1.0 - AB.x - AB.y));
}

/* Alpha along the grain. */
float stretched_alpha(Surface s) { return mix(square(s.roughness), 1.0, square(s.anisotropy)); }

Response respond(Surface s)
{
    Response r;
    float NoV = facing(s.n, s.v), roughness = s.roughness;
    r.F0 = min(square((IOR - 1.0) / (IOR + 1.0)) * s.specular_color, 1.0);
    r.metal_F0 = s.color;
#ifdef IRIDESCENCE
    r.F0 = mix(r.F0, thin_film_F0(r.F0, NoV, FILM_IOR, s.film_nanometres), s.iridescence);
    r.metal_F0 = mix(s.color, thin_film_F0(s.color, NoV, FILM_IOR, s.film_nanometres), s.iridescence);
#endif
#ifdef ANISOTROPY
    /* The table is of round lobes, so it is read with a width between the two, nearer the larger. */
    roughness = sqrt(0.64 * stretched_alpha(s) + 0.36 * pow(roughness, 4.0) / stretched_alpha(s));
#endif
#ifdef SHEEN
    r.sheen = reflectance(NoV, s.sheen_roughness).z;
#endif
    vec2 AB = reflectance(NoV, roughness).xy;
    vec3 dielectric = s.specular * (r.F0 * AB.x + AB.y) * all_bounces(r.F0, AB);
    vec3 metal = (r.metal_F0 * AB.x + AB.y) * all_bounces(r.metal_F0, AB);
    r.specular = mix(dielectric, metal, s.metallic);
    r.inside = (1.0 - s.metallic) * (1.0 - max3(dielectric));
    r.compensation = all_bounces(mix(r.F0, r.metal_F0, s.metallic), AB);
    return r;
}

/* Fibres lie over all but the coat. `fibres` is their own light, at an albedo of `r.sheen`. */
vec3 under_sheen(Surface s, Response r, vec3 L, vec3 fibres)
{
    return L * (1.0 - max3(s.sheen_color) * min(r.sheen, 1.0)) +
           s.sheen_color * fibres / max(r.sheen, 1.0);
}

/* The colour of diffuse light that comes from the viewer's side, and from the far side. */
vec3 diffuse_color(Surface s, vec3 near, vec3 far)
{
#ifdef TRANSLUCENCY
    return mix(s.color * near, s.translucent_color * far, s.translucency);
#else
    return s.color * near;
#endif
}

/* As in KHR_materials_clearcoat, the coat is a second lobe that takes its share of all beneath. */
float coat_share(Surface s) { return s.coat * F_schlick(COAT_F0, facing(s.n_coat, s.v)); }

/* A rough lobe leans from the mirror direction towards the normal. */
vec3 lobe_axis(vec3 n, vec3 v, float roughness) { return mix(reflect(-v, n), n, square(square(roughness))); }

/* Irradiance / pi from all but the lamps: first on the side of the surface that `side` gives the
 * sign of, and then around the mirror direction. The way to the eye is always free, so most of the
 * lift is that way. */
mat2x3 ambient_light(Surface s, float side)
{
    mat2x3 ways = mat2x3(side * s.n, lobe_axis(s.n, s.v, s.roughness));
    vec3 from_sky = sky_radiance(ways[0], 1.0);
#ifdef PROBES
    mat2x3 light = probe_light(s.position, side * (0.15 * s.n_smooth + 0.2 * s.v), ways);
    return mat2x3(mix(from_sky, light[0], probe_coverage(s.position)), light[1]);
#else
    return mat2x3(from_sky, from_sky);
#endif
}

/* A panorama is right only at its eye. Elsewhere it is scaled to the light that the probes have
 * found that way, `baked`, so that a dark corner mirrors no bright window. */
vec3 mirrored_light(Surface s, vec3 n, float roughness, vec3 baked)
{
    vec3 axis = lobe_axis(n, s.v, roughness), light = sky_radiance(axis, roughness);
#ifdef PROBES
#ifdef REFLECTION_PROBE
    vec3 seen = parallax_corrected(s.position, axis, roughness), mean = parallax_corrected(s.position, axis, 1.0);
#else
    vec3 seen = light, mean = sky_radiance(axis, 1.0);
#endif
    vec3 scale = min(baked / (mean + 1e-20), 1.25);
    light = mix(light, seen * scale + baked - mean * scale, probe_coverage(s.position));
#endif
    return light;
}

vec3 light_from_around(Surface s, Response r)
{
    mat2x3 ambient = ambient_light(s, 1.0);
    vec3 n = s.n;
#ifdef ANISOTROPY
    /* One look-up cannot be stretched, but a normal that is bent as on a wire smears it (McAuley). */
    vec3 across = cross(s.n, s.grain), on_wire = cross(cross(across, s.v), across);
    n = normalize_or(mix(on_wire, n, pow(1.0 - s.anisotropy * (1.0 - s.roughness), 4.0)), n);
#endif
    vec3 mirrored = r.specular * mirrored_light(s, n, s.roughness, ambient[1]);
#ifdef OCCLUSION_MAP
    /* A narrow lobe seen head-on escapes a crevice more easily (Lagarde and de Rousiers's fit). */
    float narrowness = exp2(-16.0 * s.roughness - 1.0);
    mirrored *= saturate(pow(facing(s.n, s.v) + s.occlusion, narrowness) - 1.0 + s.occlusion);
#endif
    vec3 near = s.occlusion * ambient[0], far = near;
#ifdef TRANSLUCENCY
    far = s.occlusion * ambient_light(s, -1.0)[0];
#endif
    vec3 L = mirrored + r.inside * (1.0 - s.transmission) * diffuse_color(s, near, far);
#ifdef SHEEN
    L = under_sheen(s, r, L, r.sheen * near);
#endif
#ifdef CLEARCOAT
    vec2 AB = reflectance(facing(s.n_coat, s.v), s.coat_roughness).xy;
    float coat_albedo = s.coat * (COAT_F0 * AB.x + AB.y);
    L = mix(L, s.occlusion * mirrored_light(s, s.n_coat, s.coat_roughness, ambient[1]), coat_albedo);
#endif
    return L;
}

/* f(l, v) NoL */
vec3 reflected(Surface s, Response r, vec3 l)
{
    vec3 h = normalize_or(l + s.v, s.n);
    float VoH = saturate(dot(s.v, h));
    vec3 dielectric = s.specular * F_schlick(r.F0, VoH);
    vec3 F = mix(dielectric, F_schlick(r.metal_F0, VoH), s.metallic);
#ifdef ANISOTROPY
    float lobe = brushed_lobe(mat3(s.grain, cross(s.n, s.grain), s.n), s.v, l, h, stretched_alpha(s),
                              square(s.roughness));
#else
    float lobe = specular_lobe(s.n, s.v, l, h, s.roughness);
#endif
    float near = (1.0 - s.metallic) * (1.0 - max3(dielectric)) * saturate(dot(s.n, l));
    float far = r.inside * saturate(-dot(s.n, l));
    vec3 f = F * r.compensation * lobe +
             (1.0 - s.transmission) / PI * diffuse_color(s, vec3(near), vec3(far));
#ifdef SHEEN
    f = under_sheen(s, r, f, vec3(sheen_lobe(s.n, s.v, l, h, s.sheen_roughness)));
#endif
#ifdef CLEARCOAT
    f = mix(f, vec3(specular_lobe(s.n_coat, s.v, l, h, s.coat_roughness)), coat_share(s));
#endif
    return f;
}

#ifdef LIGHTS
#ifdef AREA_LIGHTS
/* Each lobe's albedo, as under a sky, times the share of that lobe which the rectangle fills. */
vec3 light_from_area(Surface s, Response r, int light)
{
    vec4 size = light_texel(light, 4); /* half its width as a vector, and half its height */
    vec3 middle = light_texel(light, 0).xyz - s.position, axis = light_texel(light, 2).xyz;
    if (dot(middle, axis) >= 0.0)
        return vec3(0.0);
    vec3 across = size.xyz, along = size.w * normalize(cross(axis, across));
    vec3 near = vec3(form_factor(transpose(frame_around(s.n, s.v)), middle, across, along)), far = near;
#ifdef TRANSLUCENCY
    far = vec3(form_factor(transpose(frame_around(-s.n, s.v)), middle, across, along));
#endif
    float is_above = saturate(1e4 * near.x);
    vec3 share = r.inside * (1.0 - s.transmission) * diffuse_color(s, near, far) +
                 is_above * r.specular * form_factor(gloss_from_scene(s.n, s.v, s.roughness), middle, across, along);
#ifdef SHEEN
    vec3 l = normalize(middle);
    l = normalize(l + s.n * max(0.2 - dot(s.n, l), 0.0)); /* towards its part above the horizon */
    float lobe = sheen_lobe(s.n, s.v, l, normalize_or(l + s.v, s.n), s.sheen_roughness);
    share = under_sheen(s, r, share, near * PI * lobe / dot(s.n, l));
#endif
#ifdef CLEARCOAT
    share = mix(share, vec3(is_above * form_factor(gloss_from_scene(s.n_coat, s.v, s.coat_roughness), middle, across, along)), coat_share(s));
#endif
    return share * light_texel(light, 1).rgb / (4.0 * size.w * length(across));
}
#endif

/* f(l, v) NoL E for one light, with no shadow. */
vec3 light_from_lamp(Surface s, Response r, int light, out vec3 l)
{
    vec3 E = illuminance(light, s.position, l);
#ifdef AREA_LIGHTS
    if (light_texel(light, 4).w > 0.0)
        return light_from_area(s, r, light);
#endif
    return max3(E) > 0.0 ? reflected(s, r, l) * E : vec3(0.0);
}
#endif

/* The sum of f(l, v) NoL E over the lights that cast shadows, and the others that are near. */
vec3 light_from_lamps(Surface s, Response r)
{
    vec3 L = vec3(0.0);
#ifdef SHADOWS
    for (int light = 0; light < view.shadow_light_count; light++) {
        vec3 l, unshaded = light_from_lamp(s, r, light, l);
#ifdef TRANSLUCENCY
        if (dot(s.n_face, l) < 0.0) { /* a leaf does not shade its own far side */
            s.n_face = -s.n_face;
            s.n_smooth = -s.n_smooth;
        }
#endif
        L += unshaded * shadow(s, light, l, max3(unshaded) > 0.0);
    }
#endif
#ifdef LIGHTS
    for (int mask = 0; mask < view.light_mask_count; mask++) {
        uvec4 near = lights_near(s.position, mask);
        for (int first = 128 * mask; near != uvec4(0u); first += 32, near = uvec4(near.yzw, 0u)) {
            for (uint bits = near.x; bits != 0u;) {
                vec3 l;
                L += light_from_lamp(s, r, first + take_lowest_bit(bits), l);
            }
        }
    }
#endif
    return L;
}

#ifdef TRANSMISSION
uniform sampler2D u_backdrop; /* the opaque part of this picture, with mip levels */

vec3 bend(Surface s, float ior) { return THICKNESS > 0.0 ? refract(-s.v, s.n, 1.0 / ior) : -s.v; }

vec4 backdrop_along(Surface s, vec3 bent, float level)
{
    vec4 exit = view.clip_from_scene * vec4(s.position + bent * s.thickness * v_scale, 1.0);
    return textureLod(u_backdrop, 0.5 + 0.5 * exit.xy / exit.w, level);
}

/* A stand-in for refraction: the opaque picture, read where the bent ray leaves the object, and
 * blurred by roughness. Returns exposed radiance, and how much of the background it hides. */
vec4 light_from_behind(Surface s, Response r)
{
    vec3 T = r.inside * s.color * s.transmission * (1.0 - coat_share(s)) *
             exp(-ABSORPTION * s.thickness * v_scale);
#ifdef SHEEN
    T = under_sheen(s, r, T, vec3(0.0));
#endif
    vec3 bent = bend(s, IOR);
    float blur = s.roughness * saturate(2.0 * IOR - 2.0);
    float level = log2(1.0 + 0.15 * view.picture_height * blur * blur);
    vec4 behind = backdrop_along(s, bent, level);
#ifdef DISPERSION
    behind.r = backdrop_along(s, bend(s, IOR - IOR_SPREAD), level).r;
    behind.b = backdrop_along(s, bend(s, IOR + IOR_SPREAD), level).b;
#endif

    vec3 L = T * behind.rgb * view.radiance_range;
    T *= 1.0 - behind.a;
    if (view.background == BACKGROUND_SKY || view.background == BACKGROUND_BLURRED_SKY) {
        float least = view.background == BACKGROUND_SKY ? 0.0 : BLURRED_SKY_ROUGHNESS;
        return vec4(L + T * view.exposure * sky_radiance(bent, max(0.7 * blur, least)), 1.0);
    }
    /* A plain background is added later, through alpha. Only its tint must be added here. */
    return vec4(L + (T - min3(T)) * view.background_color, 1.0 - min3(T));
}
#endif

vec4 shade(vec3 base_color)
{
    Surface s = read_surface(base_color);
#ifdef SHOW_NORMALS
    return vec4(linear_from_srgb(0.5 + 0.5 * s.n), 1.0);
#else
    Response r = respond(s);
    vec3 L = s.emission * (1.0 - coat_share(s)) + light_from_lamps(s, r);
    vec3 around = vec3(0.0);
    if (view.sky_strength > 0.0 || view.bake_scale > 0.0)
        around = light_from_around(s, r);
    L += around;
#if defined(TRANSMISSION)
    return vec4(view.exposure * L, 0.0) + light_from_behind(s, r);
#elif defined(OCCLUDED)
    return vec4(view.exposure * L, luminance(around) / (luminance(L) + 1e-20)); /* see darken.frag.glsl */
#else
    return vec4(view.exposure * L, 1.0);
#endif
#endif
}

#elif defined(SHOW_UVS)

/* u is red and v is green, on a chequerboard that shows stretching. No UVs at all is grey. */
vec4 shade(vec3 base_color)
{
#ifdef UV_0
    vec2 cell = floor(8.0 * v_uv_0);
    vec3 color = vec3(fract(v_uv_0), 0.25) * (mod(cell.x + cell.y, 2.0) > 0.5 ? 0.8 : 1.0);
    return vec4(linear_from_srgb(color), 1.0);
#else
    return vec4(0.2, 0.2, 0.2, 1.0);
#endif
}

#else

/* Unlit materials, and lines and points without normals. */
vec4 shade(vec3 base_color) { return vec4(view.exposure * (base_color + read_emission()), 1.0); }

#endif

void main()
{
    vec4 base_color = read_base_color();
    vec4 color = shade(base_color.rgb);

    /* Shading comes first, because it takes derivatives, which a discard next door would spoil. */
#ifdef CUTOUT
    if (base_color.a < ALPHA_CUTOFF)
        discard;
#endif
#ifdef POINTS
    if (length(gl_PointCoord - 0.5) > 0.55)
        discard;
#endif
    color.rgb = clamp(color.rgb / view.radiance_range, 0.0, 6e4); /* a half float's range */
#ifdef BLEND
    color *= saturate(base_color.a);
#endif
#if defined(OCCLUDED) && !defined(LIT)
    color.a = 0.0;
#endif
    o_color = color;
    o_id = v_id;
}
