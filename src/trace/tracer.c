#include "frame/tonemap.h"
#include "math/blackbody.h"
#include "trace/path.h"

static void set_up_materials(Tracer *tracer, const Library *library)
{
    tracer->materials = NEW(TraceMaterial, library->materials.count);
    for (size_t i = 0; i < tracer->accel.instances.count; i++) {
        MaterialHandle handle = tracer->accel.instances.items[i].material;
        TraceMaterial *trace_material = &tracer->materials[handle.index];
        if (!trace_material->values)
            *trace_material = trace_material_make(library, handle, &tracer->byte_values);
        tracer->has_holes |= trace_material->values->alpha_mode != ALPHA_OPAQUE ||
                             tracer->accel.instances.items[i].flags &
                                 (RENDERABLE_OFF_CAMERA | RENDERABLE_SHADOWLESS);
        tracer->has_glass |= trace_material->values->transmission > 0;
    }
}

/* A frame lists its lights in an order that changes with editing, which the picture must not. */
static int compare_lamps(const void *first, const void *second)
{
    const PunctualLight *a = first;
    const PunctualLight *b = second;
    int order = compare_vectors(a->position, b->position);
    order = order ? order : compare_vectors(a->direction, b->direction);
    return order ? order : compare_vectors(a->intensity, b->intensity);
}

static int compare_area_lights(const void *first, const void *second)
{
    const AreaLight *a = first, *b = second;
    int order = compare_vectors(a->center, b->center);
    return order ? order : compare_vectors(a->axes.z, b->axes.z);
}

static void set_up_lights(Tracer *tracer, const Frame *frame)
{
    sky_update(&tracer->sky, frame, &tracer->byte_values);
    emitters_init(&tracer->emitters, &tracer->accel, tracer->materials);
    for (size_t i = 0; i < frame->lights.count; i++) {
        if (frame->lights.items[i].light.kind == LIGHT_AREA) {
            array_push(&tracer->area_lights,
                       area_light_make(&frame->lights.items[i], &tracer->accel));
            continue;
        }
        PunctualLight punctual = punctual_light_make(&frame->lights.items[i], &tracer->accel);
        PunctualLights *kind = punctual.is_sun ? &tracer->suns : &tracer->bulbs;
        array_push(kind, punctual);
    }
    array_sort(&tracer->suns, compare_lamps);
    array_sort(&tracer->bulbs, compare_lamps);
    array_sort(&tracer->area_lights, compare_area_lights);
    tracer->has_ground = frame->environment.ground == GROUND_SHADOW;
}

static void set_up_camera(Tracer *tracer, const Camera *camera)
{
    tracer->lens = camera->lens;
    tracer->accel_from_view = basis_of(camera->world_from_view);
    tracer->eye = accel_point(&tracer->accel, camera_position(camera));
    tracer_resize(tracer, tracer->settings.width, tracer->settings.height);
}

void tracer_resize(Tracer *tracer, int32_t width, int32_t height)
{
    const Lens *lens = &tracer->lens;
    float view_height = lens->projection == PROJECTION_ORTHOGRAPHIC
                            ? lens->height
                            : 2 * tanf(glm_rad(lens->fov_y_degrees) / 2);
    tracer->settings.width = width;
    tracer->settings.height = height;
    tracer->pixel_size = view_height / (float)height;
}

/* Undoes the exposure, and the darkening at the foot of the neutral tone map. That takes the least
 * channel x to x^2 / (4 F90), or from x = 2 F90 on to x - F90, and lowers the others as much. */
static Color radiance_showing(const Environment *environment, Color color)
{
    if (environment->tonemap == TONEMAP_NEUTRAL) {
        const float F90 = 0.04F;
        float least = MIN(color[0], MIN(color[1], color[2]));
        color += least < F90 ? 2 * sqrtf(F90) * sqrtf(least) - least : F90;
    }
    if (environment->tonemap == TONEMAP_AGX) {
        Color shown = color; /* it has no plain inverse, so this creeps up on one */
        for (int step = 0; step < 64; step++)
            color *= (shown + 1e-4F) / (vector_of(tonemap_agx(vec3_of(color))) + 1e-4F);
    }
    return color * vector_of(blackbody_color(environment->white_kelvin)) /
           exp2f(environment->exposure_stops);
}

static void set_up_exposure(Tracer *tracer, const Environment *environment)
{
    tracer->shows_backdrop =
        environment->background == BACKGROUND_COLOR && !tracer->settings.transparent_background;
    tracer->backdrop = radiance_showing(environment, vector_of(environment->background_color));
    float clamp = tracer->settings.firefly_clamp;
    tracer->max_bounced = clamp > 0 ? clamp / exp2f(environment->exposure_stops) : INFINITY;
}

static Tracer *create_empty(void)
{
    Tracer *tracer = NEW(Tracer, 1);
    sobol_table_init(&tracer->sobol);
    ggx_table_init(&tracer->ggx);
    byte_values_init(&tracer->byte_values);
    return tracer;
}

/* All that is quick to make again: everything but the trees, the sky and the tables. */
static void forget_frame(Tracer *tracer)
{
    emitters_free(&tracer->emitters);
    caustic_map_free(&tracer->caustics);
    array_free(&tracer->suns);
    array_free(&tracer->bulbs);
    array_free(&tracer->area_lights);
    memory_free(tracer->materials);
    tracer->emitters = (Emitters){0};
    tracer->caustics = (CausticMap){0};
    tracer->has_holes = tracer->has_glass = false;
}

typedef void AccelBuilder(Accel *accel, const Frame *frame);

static Tracer *take_frame(Tracer *tracer, AccelBuilder *build, const Frame *frame,
                          const RenderSettings *settings)
{
    tracer = tracer ? tracer : create_empty();
    forget_frame(tracer);
    build(&tracer->accel, frame);
    tracer->settings = *settings;
    set_up_materials(tracer, frame->library);
    set_up_lights(tracer, frame);
    set_up_camera(tracer, &frame->camera);
    set_up_exposure(tracer, &frame->environment);
    if (settings->caustics)
        caustic_map_build(&tracer->caustics, tracer);
    return tracer;
}

Tracer *tracer_create(const Frame *frame, const RenderSettings *settings)
{
    return take_frame(NULL, accel_build, frame, settings);
}

Tracer *tracer_create_next(Tracer *previous, const Frame *frame, const RenderSettings *settings)
{
    return take_frame(previous, accel_build_next, frame, settings);
}

Tracer *tracer_follow(Tracer *previous, const Frame *frame, const RenderSettings *settings)
{
    return take_frame(previous, accel_follow, frame, settings);
}

void tracer_destroy(Tracer *tracer)
{
    forget_frame(tracer);
    accel_free(&tracer->accel);
    sky_free(&tracer->sky);
    memory_free(tracer);
}

/* The first two of `u` pick a point in the pixel, and the others a point on the lens. */
ALWAYS_INLINE AccelRay ray_through_pixel(const Tracer *tracer, uint32_t x, uint32_t y, Float4 u)
{
    const Lens *lens = &tracer->lens;
    Vector across = (Vector){(float)x - (float)tracer->settings.width / 2 + u[0],
                             (float)tracer->settings.height / 2 - (float)y - u[1]} *
                    tracer->pixel_size;
    Vector origin = {0};
    Vector direction = {0, 0, -1};
    if (lens->projection == PROJECTION_ORTHOGRAPHIC) {
        origin = across;
    } else {
        /* A thin lens: the rays from all its points meet again at the focus distance. */
        if (lens->aperture_radius > 0)
            origin = sample_disc(u[2], u[3]) * lens->aperture_radius;
        direction += across - origin / lens->focus_distance;
    }

    /* The direction is one metre deep, so its length turns depths into distances. */
    float stretch = length(direction);
    return (AccelRay){tracer->eye + basis_apply(&tracer->accel_from_view, origin),
                      basis_apply(&tracer->accel_from_view, direction / stretch),
                      lens->near_clip * stretch, lens->far_clip * stretch};
}

static void add_to_vec3(Vec3 *sum, Vector v)
{
    *sum = vec3_of(vector_of(*sum) + v);
}

void film_pixel_add(FilmPixel *pixel, PathResult result)
{
    /* One infinity or NaN would spoil the pixel for good, and the denoiser would spread it. */
    if (!(sum3(result.radiance + result.albedo) < 1e15F))
        result.radiance = result.albedo = splat(0);

    add_to_vec3(&pixel->radiance, result.radiance);
    add_to_vec3(&pixel->background, result.background);
    add_to_vec3(&pixel->albedo, result.albedo);
    add_to_vec3(&pixel->normal, result.normal);
    pixel->squared_brightness += square(brightness(result.radiance));
    pixel->coverage += result.coverage;
    pixel->depth += result.depth;
    pixel->samples++;
}

HOT void tracer_refine_row(const Tracer *tracer, uint32_t y, FilmPixel *row, uint32_t samples)
{
    ASSERT(samples <= RENDER_MAX_SAMPLES);
    uint32_t width = (uint32_t)tracer->settings.width;
    for (uint32_t x = 0; x < width; x++)
        for (uint32_t index = (uint32_t)row[x].samples; index < samples; index++) {
            Sampler sampler = sampler_start(&tracer->sobol, y * width + x, index);
            AccelRay ray = ray_through_pixel(tracer, x, y, sampler_get(&sampler, FOR_CAMERA));
            film_pixel_add(&row[x], path_trace(path_from_camera(tracer, sampler), ray));
        }
}
