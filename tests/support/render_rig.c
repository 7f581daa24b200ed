#include "support/render_rig.h"

#include "frame/tonemap.h"
#include "math/angles.h"
#include "native/gl_context.h"

#include <GLES3/gl3.h>

static GlContext *context;

int rig_open_context(void **state __attribute__((unused)))
{
    Error error;
    context = gl_context_create(RIG_MAX_SIZE, RIG_MAX_SIZE, &error);
    if (!context)
        fatal("%s", error.message);
    return 0;
}

int rig_close_context(void **state __attribute__((unused)))
{
    gl_context_destroy(context);
    return 0;
}

int rig_set_up(void **state)
{
    RenderRig *rig = *state = NEW(RenderRig, 1);
    library_init(&rig->library);
    shapes_add_to_library(&rig->library, &rig->arena);
    frame_init(&rig->frame, &rig->library);
    rig->frame.environment.background_color = VEC3(0, 0, 0);
    rig->frame.environment.sky = SKY_NONE;
    rig->frame.environment.tonemap = TONEMAP_NONE;
    rig->frame.camera.lens = lens_defaults;
    rig->frame.camera.lens.projection = PROJECTION_ORTHOGRAPHIC;
    rig->frame.camera.lens.height = 4;
    rig_look(rig, VEC3(0, 0, 5), VEC3(0, 0, 0));
    rig->size = (RenderSize){RIG_SIZE, RIG_SIZE, 1};
    rig->last_id = 0x10000;

    Error error;
    rig->renderer = renderer_create(&error);
    if (!rig->renderer)
        fatal("%s", error.message);
    return 0;
}

int rig_tear_down(void **state)
{
    RenderRig *rig = *state;
    renderer_destroy(rig->renderer);
    frame_free(&rig->frame);
    library_free(&rig->library);
    arena_free(&rig->arena);
    memory_free(rig);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return 0;
}

GeometryHandle rig_shape(const RenderRig *rig, ShapeKind shape)
{
    return library_find_mesh(&rig->library, shape_mesh_id(shape))->parts[0].geometry;
}

MaterialHandle rig_material(RenderRig *rig, Material values)
{
    return library_set_material(&rig->library, ++rig->last_id, &values);
}

Material unlit_material(Vec3 color)
{
    Material material = matte_material(color);
    material.unlit = true;
    return material;
}

Material matte_material(Vec3 color)
{
    Material material = material_defaults;
    material.base_color = glms_vec4(color, 1);
    material.roughness = 1;
    material.ior = 1;
    return material;
}

static ImageHandle add_image(RenderRig *rig, PixelFormat format, int width, int height,
                             const void *data)
{
    ImageHandle image = library_set_image(&rig->library, ++rig->last_id, "", (EncodedImage){0});
    void *copy = memory_copy(data, pixel_size(format) * width * height);
    library_set_pixels(&rig->library, image, (Pixels){copy, format, width, height});
    return image;
}

Id rig_image(RenderRig *rig, int width, int height, const uint8_t *rgba)
{
    add_image(rig, PIXELS_RGBA8, width, height, rgba);
    return rig->last_id;
}

void rig_set_sky(RenderRig *rig, int width, int height, const Vec3 *radiance)
{
    rig->frame.sky_image = add_image(rig, PIXELS_RGB_F32, width, height, radiance);
    rig->frame.environment.sky = SKY_IMAGE;
}

Mat4 placed(Vec3 position, Vec3 scale)
{
    return pose_matrix((Pose){position, QUAT_IDENTITY, scale});
}

uint32_t rig_add(RenderRig *rig, ShapeKind shape, Mat4 world_from_local, MaterialHandle material,
                 int32_t id)
{
    return frame_add(&rig->frame,
                     &(Renderable){world_from_local, rig_shape(rig, shape), material, id});
}

void rig_set_flags(RenderRig *rig, uint32_t slot, uint32_t flags)
{
    Renderable renderable = rig->frame.renderables.items[slot];
    renderable.flags = flags;
    frame_set(&rig->frame, slot, &renderable);
}

void rig_move(RenderRig *rig, uint32_t slot, Mat4 world_from_local)
{
    Renderable renderable = rig->frame.renderables.items[slot];
    renderable.world_from_local = world_from_local;
    frame_set(&rig->frame, slot, &renderable);
}

void rig_look(RenderRig *rig, Vec3 from, Vec3 at)
{
    Spherical offset = spherical_from_vector(glms_vec3_sub(from, at));
    Pose pose = {from, spherical_rotation(offset), VEC3(1, 1, 1)};
    rig->frame.camera.world_from_view = pose_matrix(pose);
    rig->frame.camera.lens.focus_distance = offset.radius;
}

RenderStats rig_draw(RenderRig *rig)
{
    RenderStats stats = renderer_draw(rig->renderer, &rig->frame, rig->size);
    frame_forget_changes(&rig->frame);
    if (renderer_problem(rig->renderer))
        fail_msg("%s", renderer_problem(rig->renderer));
    return stats;
}

RenderStats rig_settle(RenderRig *rig)
{
    RenderStats stats = rig_draw(rig);
    for (int count = 1; renderer_wants_draw(rig->renderer, &rig->frame, rig->size); count++) {
        assert_true(count < 16);
        stats = rig_draw(rig);
    }
    return stats;
}

Vec2 rig_project(const RenderRig *rig, Vec3 point)
{
    Vec2 pixel;
    assert_true(
        camera_project(&rig->frame.camera, point, VEC2(rig->size.width, rig->size.height), &pixel));
    return pixel;
}

int32_t rig_pick(RenderRig *rig, Vec3 point)
{
    Vec2 pixel = rig_project(rig, point);
    return renderer_pick(rig->renderer, (int)pixel.x, (int)pixel.y);
}

Pixels rig_screen(RenderRig *rig)
{
    int width = rig->size.width;
    int height = rig->size.height;
    uint8_t *data = arena_alloc(&rig->arena, (size_t)width * height, 4);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (int y = 0; y < height; y++)
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, data + 4 * y * width);
    return (Pixels){data, PIXELS_RGBA8, width, height};
}

Pixels rig_picture(RenderRig *rig, int samples)
{
    Pixels picture = {0};
    Error error;
    if (!renderer_picture(rig->renderer, &rig->frame, rig->size.width, rig->size.height, samples,
                          &picture, &error))
        fatal("%s", error.message);
    void *drawn = picture.data;
    picture.data = arena_copy(&rig->arena, drawn, 4 * (size_t)picture.width * picture.height);
    memory_free(drawn);
    return picture;
}

static const uint8_t *pixel_at(Pixels pixels, Vec2 at)
{
    ASSERT(at.x >= 0 && at.y >= 0 && at.x < pixels.width && at.y < pixels.height);
    return (const uint8_t *)pixels.data + 4 * ((size_t)at.y * pixels.width + (size_t)at.x);
}

Vec3 bytes_at(Pixels pixels, Vec2 at)
{
    const uint8_t *pixel = pixel_at(pixels, at);
    return VEC3(pixel[0], pixel[1], pixel[2]);
}

Vec3 linear_at(Pixels pixels, Vec2 at)
{
    Vec3 color = bytes_at(pixels, at);
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = linear_from_srgb(color.raw[channel] / 255);
    return color;
}

int alpha_at(Pixels pixels, Vec2 at)
{
    return pixel_at(pixels, at)[3];
}

int pixels_difference(Pixels a, Pixels b)
{
    ASSERT(a.width == b.width && a.height == b.height);
    int largest = 0;
    for (size_t i = 0; i < 4 * (size_t)a.width * a.height; i++)
        largest = MAX(largest, abs(((const uint8_t *)a.data)[i] - ((const uint8_t *)b.data)[i]));
    return largest;
}
