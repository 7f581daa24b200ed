/* render_rig.h: a renderer, a library with the built-in shapes, and a frame, for the pixel tests.
 *
 * The camera starts at (0, 0, 5), looking at the origin. It is orthographic and shows 4 m from top
 * to bottom, so that one metre is RIG_SIZE / 4 pixels. The background is black. */
#pragma once

#include "assets/shapes/shapes.h"
#include "render/renderer.h"
#include "support/test.h"

#define ORIGIN VEC3(0, 0, 0)
#define ONE VEC3(1, 1, 1)

enum { RIG_SIZE = 128, RIG_MAX_SIZE = 512 };

typedef struct {
    Arena arena;
    Library library;
    Frame frame;
    Renderer *renderer;
    RenderSize size;
    Id last_id;
} RenderRig;

/* Each test gets a new rig. All of a program's tests share one GL context. */
#define RIG_TEST(name)                                                                             \
    static void name##_body(RenderRig *rig);                                                       \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(RenderRig *rig)

#define rig_test(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
#define rig_run(tests) cmocka_run_group_tests(tests, rig_open_context, rig_close_context)

int rig_open_context(void **state);
int rig_close_context(void **state);
int rig_set_up(void **state);
int rig_tear_down(void **state); /* fails the test if GL has reported an error */

GeometryHandle rig_shape(const RenderRig *rig, ShapeKind shape);
MaterialHandle rig_material(RenderRig *rig, Material values);

/* Shows `color` whatever the light. */
Material unlit_material(Vec3 color);

/* Reflects by Lambert's law alone, but at grazing angles. */
Material matte_material(Vec3 color);

/* An image of RGBA bytes, for a material's map or the sky. */
Id rig_image(RenderRig *rig, int width, int height, const uint8_t *rgba);
void rig_set_sky(RenderRig *rig, int width, int height, const Vec3 *radiance);

Mat4 placed(Vec3 position, Vec3 scale);

/* Returns the slot. */
uint32_t rig_add(RenderRig *rig, ShapeKind shape, Mat4 world_from_local, MaterialHandle material,
                 int32_t id);
void rig_set_flags(RenderRig *rig, uint32_t slot, uint32_t flags);
void rig_move(RenderRig *rig, uint32_t slot, Mat4 world_from_local);

/* Keeps the lens. */
void rig_look(RenderRig *rig, Vec3 from, Vec3 at);

/* Draws once, or until the picture is finished. */
RenderStats rig_draw(RenderRig *rig);
RenderStats rig_settle(RenderRig *rig);

/* The viewport's pixel that shows a point of the world. */
Vec2 rig_project(const RenderRig *rig, Vec3 point);
int32_t rig_pick(RenderRig *rig, Vec3 point);

/* What the viewport shows, or a picture of its size. They last as long as the rig. */
Pixels rig_screen(RenderRig *rig);
Pixels rig_picture(RenderRig *rig, int samples);

/* A pixel's sRGB bytes, and the linear colour that they stand for. */
Vec3 bytes_at(Pixels pixels, Vec2 at);
Vec3 linear_at(Pixels pixels, Vec2 at);
int alpha_at(Pixels pixels, Vec2 at);

/* The largest difference between two pictures in any channel. */
int pixels_difference(Pixels a, Pixels b);
