#include "picture/thumbnails.h"

#include "assets/shapes/shapes.h"
#include "frame/stamp.h"
#include "math/srgb.h"
#include "scene/systems.h"

enum { SAMPLES = 5, MOST_TRIANGLES_SUPERSAMPLED = 50000, TAPS_ACROSS = 4 };

/* NULL unless `id` is an image that has been decoded. */
static const ImageAsset *find_image(const Library *library, Id id)
{
    const ImageAsset *image =
        library_image(library, (ImageHandle){id_map_get(&library->image_by_id, id)});
    return image->pixels.data ? image : NULL;
}

static void add_texel(Pixels image, uint32_t x, uint32_t y, uint32_t sum[4])
{
    size_t index = (size_t)y * image.width + x;
    for (size_t channel = 0; channel < 4; channel++) {
        if (image.format == PIXELS_RGBA8)
            sum[channel] += ((const uint8_t *)image.data)[4 * index + channel];
        else if (channel < 3)
            sum[channel] += srgb_byte_from_linear(((const float *)image.data)[3 * index + channel]);
        else
            sum[channel] += UINT8_MAX;
    }
}

/* The square in the middle of the image. A fixed number of taps keeps a huge one quick. */
static Pixels shrink_image(Pixels image)
{
    enum { TAPS = THUMBNAIL_SIDE * TAPS_ACROSS };
    uint32_t side = MIN(image.width, image.height);
    uint32_t left = (image.width - side) / 2;
    uint32_t top = (image.height - side) / 2;
    uint8_t *data = memory_alloc((size_t)THUMBNAIL_SIDE * THUMBNAIL_SIDE, 4);
    for (uint32_t pixel = 0; pixel < THUMBNAIL_SIDE * THUMBNAIL_SIDE; pixel++) {
        uint32_t sum[4] = {0};
        for (uint32_t tap = 0; tap < TAPS_ACROSS * TAPS_ACROSS; tap++) {
            uint64_t x = pixel % THUMBNAIL_SIDE * TAPS_ACROSS + tap % TAPS_ACROSS;
            uint64_t y = pixel / THUMBNAIL_SIDE * TAPS_ACROSS + tap / TAPS_ACROSS;
            add_texel(image, left + (uint32_t)(x * side / TAPS), top + (uint32_t)(y * side / TAPS),
                      sum);
        }
        for (size_t channel = 0; channel < 4; channel++)
            data[4 * (size_t)pixel + channel] =
                (uint8_t)(sum[channel] / (TAPS_ACROSS * TAPS_ACROSS));
    }
    return (Pixels){data, PIXELS_RGBA8, THUMBNAIL_SIDE, THUMBNAIL_SIDE};
}

static void describe_swatch(Scene *scene, Id material, Frame *frame)
{
    const Mesh *sphere = library_find_mesh(&scene->library, shape_mesh_id(SHAPE_SPHERE));
    MaterialHandle handle = library_material_handle(&scene->library, material);
    frame_init(frame, &scene->library);
    frame_add(frame, &(Renderable){glms_mat4_identity(), sphere->parts[0].geometry, handle});

    /* Glass shows only by what lies behind it, so it gets a white core. */
    Pose core = POSE_IDENTITY;
    core.scale = VEC3(0.6F, 0.6F, 0.6F);
    if (library_material(&scene->library, handle)->values.transmission > 0)
        frame_add(frame, &(Renderable){pose_matrix(core), sphere->parts[0].geometry});

    /* The ball itself, 1 m wide, would touch the corners of this box. */
    Vec3 corner = VEC3(0.3F, 0.3F, 0.3F);
    frame->camera = camera_framing((Box){glms_vec3_negate(corner), corner}, 1);
}

static bool has_few_objects(const Scene *scene, Entity root)
{
    size_t count = 0;
    for (Entity entity = scene_first(scene, root); entity && count <= THUMBNAIL_MAX_OBJECTS;
         count++)
        entity = scene_next(scene, entity, root);
    return count <= THUMBNAIL_MAX_OBJECTS;
}

static uint64_t count_triangles(const Frame *frame)
{
    uint64_t count = 0;
    for (size_t i = 0; i < frame->renderables.count; i++)
        count +=
            library_geometry(frame->library, frame->renderables.items[i].geometry)->index_count / 3;
    return count;
}

/* Everything stands in the studio, so that thumbnails can be compared. The caller frees the frame,
 * whatever the result. */
static bool describe(Scene *scene, Id id, Frame *frame)
{
    Entity root = world_find(&scene->world, id);
    bool is_document = id == SCENE_DOCUMENT || is_prefab_root(&scene->world, root);
    *frame = (Frame){0};
    if (world_has(&scene->world, root, COMPONENT_MATERIAL)) {
        describe_swatch(scene, id, frame);
    } else if (is_document && has_few_objects(scene, root)) {
        scene_describe(scene, root, &(Cutaway){0}, frame);
        frame->camera = camera_framing(frame_bounds(frame), 1);
    }
    frame->lights.count = 0;
    frame->environment = environment_defaults;
    frame->has_transparent_background = true;
    return frame->renderables.count > 0 && count_triangles(frame) <= THUMBNAIL_MAX_TRIANGLES;
}

uint32_t thumbnail_stamp(Scene *scene, Id id)
{
    const ImageAsset *image = find_image(&scene->library, id);
    if (image)
        return image->revision;

    Frame frame;
    bool exists = describe(scene, id, &frame);
    uint64_t stamp = exists ? stamp_of_objects(&frame) : 0;
    frame_free(&frame);
    return exists ? (uint32_t)stamp | 1 : 0;
}

bool thumbnail_begin(Scene *scene, Renderer *renderer, Id id, Error *error)
{
    if (find_image(&scene->library, id))
        return true;
    Frame frame;
    bool ok = (describe(scene, id, &frame) && renderer) ||
              error_set(error, "%s has no thumbnail", id_format(id).text);
    int samples = count_triangles(&frame) <= MOST_TRIANGLES_SUPERSAMPLED ? SAMPLES : 1;
    PictureDesc desc = {THUMBNAIL_SIDE, THUMBNAIL_SIDE, samples, PIXELS_RGBA8};
    ok = ok && renderer_snapshot_begin(renderer, &frame, desc, error);
    frame_free(&frame);
    return ok;
}

bool thumbnail_end(const Scene *scene, Renderer *renderer, Id id, Pixels *out, Error *error)
{
    const ImageAsset *image = find_image(&scene->library, id);
    if (image) {
        *out = shrink_image(image->pixels);
        return true;
    }
    return renderer ? renderer_snapshot_end(renderer, out, error)
                    : error_set(error, "the graphics context was lost");
}
