#include "omissions.h"

#include "render/gpu/gpu.h"
#include "render/resources.h"
#include "trace/lights/emitters.h"
#include "trace/material/bsdf.h"

WRAPPED(glCullFace);
WRAPPED(resources_run_filter);
WRAPPED(emitters_sample);
WRAPPED(emitters_pdf);
WRAPPED(bsdf_evaluate);

Omission omission;

void __wrap_glCullFace(GLenum faces)
{
    __real_glCullFace(omission == OMIT_HULL_CULLING ? GL_BACK : faces);
}

void __wrap_resources_run_filter(Resources *resources, ProgramKind kind, Features features)
{
    if (kind != PROGRAM_SILHOUETTE || omission == OMIT_NOTHING)
        __real_resources_run_filter(resources, kind, features);
}

/* A way of sampling gets all the weight when the other's pdf is 0, and none when that is vast. */
bool __wrap_emitters_sample(const Emitters *emitters, Vector point, Float4 u, EmitterSample *sample)
{
    return omission != OMIT_LIGHT_SAMPLES && __real_emitters_sample(emitters, point, u, sample);
}

float __wrap_emitters_pdf(const Emitters *emitters, Vector point, const TrianglePoint *spot,
                          Vector position)
{
    if (omission == OMIT_NOTHING)
        return __real_emitters_pdf(emitters, point, spot, position);
    return omission == OMIT_LIGHT_SAMPLES ? 0 : 1e15F;
}

Scattering __wrap_bsdf_evaluate(const Bsdf *bsdf, Vector to_light)
{
    Scattering scattering = __real_bsdf_evaluate(bsdf, to_light);
    if (omission == OMIT_BSDF_SAMPLES)
        scattering.pdf = 0;
    return scattering;
}
