/* What stops a ray: the acceleration structure knows only triangles, and asks these functions about
 * materials. */
#include "trace/path.h"

/* What casts no shadow must not stop the paths that look for light either, since those and the
 * shadow rays share one estimate. It still shows in mirrors, and still glows. */
static bool is_there_for(const Path *path, uint32_t flags, const TraceMaterial *trace_material)
{
    if (path->bounce == path->crossings && !path->is_diffused)
        return !(flags & RENDERABLE_OFF_CAMERA);
    return !(flags & RENDERABLE_CAMERA_ONLY) &&
           !(flags & RENDERABLE_SHADOWLESS && path->is_diffused && !trace_material->glows);
}

static bool stops_path(void *context, const Hit *hit)
{
    const Path *path = context;
    const TraceMaterial *trace_material = tracer_material(path->tracer, &hit->spot);
    if (!is_there_for(path, path->tracer->accel.instances.items[hit->spot.instance].flags,
                      trace_material))
        return false;

    /* The camera sees through the backs of one-sided surfaces, as it does in the viewport. They
     * still block and reflect light, so that a room seen from outside stays a closed room. */
    if (path->bounce == 0 && !hit->is_front && !trace_material->values->double_sided &&
        !material_is_solid_glass(trace_material->values))
        return false;

    float opacity =
        surface_opacity(tracer_geometry(path->tracer, &hit->spot), trace_material, &hit->spot);
    if (opacity <= 0 || opacity >= 1)
        return opacity >= 1;

    /* Each layer decides by a number of its own, whatever order the layers are met in. */
    Path layer = *path;
    layer.sampler.pixel_seed ^= hash32(hash32(hit->spot.instance + 1) + hit->spot.triangle);
    return path_numbers(&layer, FOR_OPACITY)[0] < opacity;
}

bool path_intersect(const Path *path, const AccelRay *ray, Hit *hit)
{
    const Tracer *tracer = path->tracer;
    HitFilter filter = {stops_path, (void *)path};
    bool may_pass = path->bounce == 0 || tracer->has_holes;
    return accel_intersect(&tracer->accel, ray, may_pass ? &filter : NULL, hit);
}

typedef struct {
    const Tracer *tracer;
    Vector direction;
    bool ignores_refraction;
    Color passed;
    Color optical_depth; /* each exit adds to it, and each entry takes away, in any order */
} Shadow;

static Color glass_transmission(const Shadow *shadow, const TraceMaterial *trace_material,
                                const Hit *hit)
{
    const Material *material = trace_material->values;
    if (material->transmission <= 0 || material->unlit ||
        (material_is_solid_glass(material) && !shadow->ignores_refraction))
        return splat(0);

    Vector to_viewer = -normalize(shadow->direction);
    Surface surface;
    Bsdf bsdf;
    surface_at(&surface, &shadow->tracer->accel, trace_material, hit, to_viewer);
    bsdf_init(&bsdf, &surface, to_viewer, &shadow->tracer->ggx);
    bool passes = shadow->ignores_refraction || bsdf.lobe_weights[LOBE_CLEAR] > 0;
    return passes ? bsdf_unbent_transmission(&bsdf) : splat(0);
}

/* A shadow ray need not choose at random: it goes on with what each layer lets through. */
static bool stops_shadow(void *context, const Hit *hit)
{
    Shadow *shadow = context;
    if (shadow->tracer->accel.instances.items[hit->spot.instance].flags & RENDERABLE_SHADOWLESS)
        return false;
    const TraceMaterial *trace_material = tracer_material(shadow->tracer, &hit->spot);
    float opacity =
        surface_opacity(tracer_geometry(shadow->tracer, &hit->spot), trace_material, &hit->spot);
    if (opacity > 0)
        shadow->passed *= mix4(splat(1), glass_transmission(shadow, trace_material, hit), opacity);
    if (trace_material->plain.is_solid)
        shadow->optical_depth += trace_material->absorption * (hit->is_front ? -hit->t : hit->t);
    return is_black(shadow->passed);
}

Color transmittance(const Tracer *tracer, const AccelRay *ray, bool ignores_refraction)
{
    Shadow shadow = {tracer, ray->direction, ignores_refraction, splat(1)};
    HitFilter filter = {stops_shadow, &shadow};
    bool may_pass = tracer->has_holes || tracer->has_glass;
    if (accel_is_blocked(&tracer->accel, ray, may_pass ? &filter : NULL))
        return splat(0);
    Color depth = max4(shadow.optical_depth, splat(0));
    return is_black(depth) ? shadow.passed
                           : shadow.passed * beer_transmittance(depth * length(ray->direction));
}
