#include "support/trace_scene.h"

#include "math/angles.h"

TraceScene *trace_scene_create(int size, int samples)
{
    TraceScene *scene = NEW(TraceScene, 1);
    library_init(&scene->library);
    shapes_add_to_library(&scene->library, &scene->arena);
    frame_init(&scene->frame, &scene->library);
    scene->frame.environment.sky = SKY_NONE;
    scene->frame.environment.background = BACKGROUND_SKY;

    Lens lens = lens_defaults;
    lens.projection = PROJECTION_ORTHOGRAPHIC;
    lens.height = 2;
    Pose above = {VEC3(0, 10, 0), euler_to_quat(VEC3(-90, 0, 0)), VEC3(1, 1, 1)};
    scene->frame.camera = camera_at(pose_matrix(above), lens);
    scene->settings = (RenderSettings){
        .width = size, .height = size, .samples = samples, .bounces = 32, .caustics = true};
    return scene;
}

void trace_scene_destroy(TraceScene *scene)
{
    frame_free(&scene->frame);
    library_free(&scene->library);
    arena_free(&scene->arena);
    memory_free(scene);
}

Pose pose_at(Vec3 position, float scale)
{
    return (Pose){position, QUAT_IDENTITY, VEC3(scale, scale, scale)};
}

uint32_t trace_scene_add(TraceScene *scene, ShapeKind shape, Pose pose, Material material)
{
    Renderable renderable = {
        .world_from_local = pose_matrix(pose),
        .geometry = library_find_mesh(&scene->library, shape_mesh_id(shape))->parts[0].geometry,
        .material = library_set_material(&scene->library, ++scene->last_id, &material),
    };
    return frame_add(&scene->frame, &renderable);
}

void trace_scene_add_light(TraceScene *scene, Vec3 position, Light light)
{
    array_push(&scene->frame.lights, (PlacedLight){light, position, VEC3(0, -1, 0)});
}

Id trace_scene_add_image(TraceScene *scene, Pixels pixels)
{
    ImageHandle handle = library_image_handle(&scene->library, ++scene->last_id);
    size_t size = (size_t)pixels.width * pixels.height * pixel_size(pixels.format);
    pixels.data = memory_copy(pixels.data, size);
    library_set_pixels(&scene->library, handle, pixels);
    return scene->last_id;
}

void trace_scene_set_sky(TraceScene *scene, Pixels pixels)
{
    Id image = trace_scene_add_image(scene, pixels);
    scene->frame.environment.sky = SKY_IMAGE;
    scene->frame.sky_image = library_image_handle(&scene->library, image);
}

void trace_scene_set_white_sky(TraceScene *scene)
{
    trace_scene_set_sky(scene, (Pixels){(float[]){1, 1, 1}, PIXELS_RGB_F32, 1, 1});
}

Material matte(float albedo)
{
    Material material = material_defaults;
    material.base_color = VEC4(albedo, albedo, albedo, 1);
    material.roughness = 1;
    material.ior = 1;
    return material;
}

Film trace_scene_expose(const TraceScene *scene)
{
    Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
    Film film = film_create((uint32_t)scene->settings.width, (uint32_t)scene->settings.height);
    for (uint32_t y = 0; y < film.height; y++)
        tracer_refine_row(tracer, y, film_row(&film, y), (uint32_t)scene->settings.samples);
    tracer_destroy(tracer);
    return film;
}

Pixels develop(const Film *film, PostprocessSettings look, PixelFormat format)
{
    Postprocess postprocess = {.film = film};
    postprocess_start(&postprocess, &look, format, true);
    do
        for (uint32_t y = 0; y < film->height; y++)
            postprocess_run(&postprocess, y);
    while (postprocess_next_pass(&postprocess));
    Pixels picture = postprocess.picture;
    postprocess.picture.data = NULL;
    postprocess_free(&postprocess);
    return picture;
}

Vec3 trace_scene_mean(const TraceScene *scene)
{
    Film film = trace_scene_expose(scene);
    Pixels picture =
        develop(&film, (PostprocessSettings){scene->frame.environment}, PIXELS_RGB_F32);
    size_t count = (size_t)film.width * film.height;
    Vec3 mean = {0};
    for (size_t i = 0; i < count; i++)
        mean = vec3_along(mean, ((Vec3 *)picture.data)[i], 1 / (float)count);
    memory_free(picture.data);
    film_free(&film);
    return mean;
}
