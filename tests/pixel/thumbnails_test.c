/* Assets' small pictures, and the stamps that say when to draw them again. */
#include "picture/thumbnails.h"
#include "support/desk.h"
#include "support/render_rig.h"

static Id id_of(const Json *value)
{
    Id id = 0;
    assert_true(id_parse(bytes_of(value->string), &id));
    return id;
}

/* The pixel at (x, y) of a thumbnail, as 0xRRGGBBAA. */
static uint32_t pixel_of(Desk *desk, Renderer *renderer, Id id, size_t x, size_t y)
{
    Pixels pixels;
    assert_true(thumbnail_begin(&desk->scene, renderer, id, &desk->error));
    assert_true(thumbnail_end(&desk->scene, renderer, id, &pixels, &desk->error));
    uint32_t pixel = read_u32_le((const uint8_t *)pixels.data + 4 * (y * THUMBNAIL_SIDE + x));
    memory_free(pixels.data);
    return __builtin_bswap32(pixel);
}

static bool is_opaque_red(uint32_t pixel)
{
    return pixel >> 24 > 150 && (pixel >> 8 & 0xFF) < 100 && (pixel & 0xFF) == 0xFF;
}

RIG_TEST(stamps_and_pictures_follow_what_is_shown)
{
    Desk *desk = desk_create(1);
    Scene *scene = &desk->scene;
    Renderer *renderer = rig->renderer; /* it has not yet seen the rig's own library */
    assert_int_equal(thumbnail_stamp(scene, SCENE_DOCUMENT), 0);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Box','position':[40,0,0]}");
    Id paint = id_of(desk_run(desk, "{'op':'material.create','name':'Paint','target':'Box'}"));
    Id prefab = id_of(desk_run(desk, "{'op':'prefab.create','target':'Box'}"));

    const Id ids[] = {paint, prefab, SCENE_DOCUMENT};
    uint32_t stamps[COUNT_OF(ids)];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        stamps[i] = thumbnail_stamp(scene, ids[i]);
    desk_run(desk, "{'op':'set','target':'Box','field':'transform.position.x','value':50}");
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_int_equal(thumbnail_stamp(scene, ids[i]) == stamps[i], ids[i] != SCENE_DOCUMENT);

    desk_run(desk, "{'op':'set','target':'Paint','field':'material.base_color','value':[1,0,0]}");
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_int_not_equal(thumbnail_stamp(scene, ids[i]), stamps[i]);
        assert_true(is_opaque_red(pixel_of(desk, renderer, ids[i], 64, 70)));
        assert_int_equal(pixel_of(desk, renderer, ids[i], 0, 0) & 0xFF, 0);
    }
    assert_int_equal(thumbnail_stamp(scene, 12345), 0);
    assert_false(thumbnail_begin(scene, renderer, 12345, &desk->error));
    desk_free(desk);
}

TEST(an_image_shows_its_middle)
{
    static const uint8_t stripes[] = {1, 1, 1, 1, 10, 20, 30, 255, 2, 2, 2, 2};
    Desk *desk = desk_create(1);
    ImageHandle image = library_set_image(&desk->scene.library, 7, "Stripes", (EncodedImage){0});
    assert_int_equal(thumbnail_stamp(&desk->scene, 7), 0);
    library_set_pixels(&desk->scene.library, image,
                       (Pixels){memory_copy(stripes, sizeof stripes), PIXELS_RGBA8, 3, 1});
    assert_int_not_equal(thumbnail_stamp(&desk->scene, 7), 0);
    assert_int_equal(pixel_of(desk, NULL, 7, 0, 0), 0x0A141EFF);
    assert_int_equal(pixel_of(desk, NULL, 7, 127, 127), 0x0A141EFF);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(stamps_and_pictures_follow_what_is_shown),
        cmocka_unit_test(an_image_shows_its_middle),
    };
    return rig_run(tests);
}
