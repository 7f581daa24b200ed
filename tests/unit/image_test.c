/* Each image format, against the pixels that its fixture was made from. */
#include "support/models.h"

#include "assets/library.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "native/codecs/codecs.h"
#include "native/model_files.h"

#include <glob.h>

/* What the 3 x 2 fixtures hold. The colours under little or no alpha must survive. */
static const uint8_t swatch[] = {255, 0,   0,  255, 0,  255, 0,   255, 0,   0,   255, 255,
                                 200, 100, 50, 10,  40, 80,  120, 0,   255, 255, 255, 128};

static Pixels decode_fixture(const char *path, ImageFormat format)
{
    Buffer file = test_read_file(path);
    EncodedImage image;
    Pixels pixels = {0};
    Error error;
    if (!image_read_header(buffer_bytes(&file), &image, &error) ||
        !native_decode_image(image, &pixels, &error))
        fatal("%s: %s", path, error.message);
    assert_true(image.format == format && image.width == 3 && image.height == 2);
    buffer_free(&file);
    return pixels;
}

TEST(lossless_formats_give_exact_pixels)
{
    static const struct {
        const char *path;
        ImageFormat format;
        bool has_alpha;
    } cases[] = {{IMAGES "rgba.png", IMAGE_PNG, true},
                 {IMAGES "rgba-16-bit-interlaced.png", IMAGE_PNG, true},
                 {IMAGES "rgba.webp", IMAGE_WEBP, true},
                 {IMAGES "rgba.tga", IMAGE_TGA, true},
                 {IMAGES "rgba.tif", IMAGE_TIFF, true},
                 {IMAGES "rgba.dds", IMAGE_DDS, true},
                 {IMAGES "rgb-palette.png", IMAGE_PNG, false},
                 {IMAGES "rgb.bmp", IMAGE_BMP, false},
                 {IMAGES "rgb.gif", IMAGE_GIF, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pixels pixels = decode_fixture(cases[i].path, cases[i].format);
        for (size_t k = 0; k < sizeof swatch; k++)
            assert_int_equal(((uint8_t *)pixels.data)[k],
                             k % 4 < 3 || cases[i].has_alpha ? swatch[k] : 255);
        memory_free(pixels.data);
    }
}

TEST(exr_rows_run_from_the_top_and_bc5_is_a_normal_map)
{
    Pixels sky = decode_fixture(IMAGES "sky.exr", IMAGE_EXR);
    assert_vec3_near(((Vec3 *)sky.data)[0], VEC3(4, 2, 1), 0);
    assert_vec3_near(((Vec3 *)sky.data)[5], VEC3(8, 2, 1), 0);
    Pixels slope = decode_fixture(IMAGES "slope-bc5.dds", IMAGE_DDS);
    assert_memory_equal((uint8_t *)slope.data + 20, ((uint8_t[]){204, 128, 229, 255}), 4);
    memory_free(sky.data);
    memory_free(slope.data);
}

TEST(a_loose_photo_is_turned_as_its_exif_says)
{
    const char *paths[] = {IMAGES "turned.png", IMAGES "turned.webp", IMAGES "turned.jpg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ImportedModel photo;
        assert_true(import_from_disk(paths[i], &photo, &(Error){0}));
        EncodedImage image = photo.model.images->encoded;
        Library library;
        library_init(&library);
        ImageHandle handle = library_set_image(&library, 1, "photo", image);
        library_set_pixels(&library, handle, decode_fixture(paths[i], image.format));
        Pixels upright = library_image(&library, handle)->pixels;
        assert_true(upright.width == 2 && upright.height == 3);
        const uint8_t *top_right = (uint8_t *)upright.data + 4; /* a quarter turn clockwise */
        assert_vec3_near(VEC3(top_right[0], top_right[1], top_right[2]), VEC3(255, 0, 0), 4);
        library_free(&library);
        imported_model_free(&photo);
    }
}

TEST(lossy_formats_give_nearly_the_colour)
{
    const char *paths[] = {IMAGES "orange.jpg", IMAGES "orange-progressive.jpg",
                           IMAGES "orange-cmyk.jpg", IMAGES "orange-lossy.webp",
                           IMAGES "orange-extended.webp"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Pixels pixels = decode_fixture(paths[i], i < 3 ? IMAGE_JPEG : IMAGE_WEBP);
        const uint8_t *last = (uint8_t *)pixels.data + 20;
        assert_vec3_near(VEC3(last[0], last[1], last[2]), VEC3(200, 100, 50), 3);
        memory_free(pixels.data);
    }
}

TEST(hdr_keeps_its_radiance)
{
    Pixels pixels = decode_fixture(IMAGES "sky.hdr", IMAGE_HDR);
    assert_int_equal(pixels.format, PIXELS_RGB_F32);
    assert_vec3_near(((Vec3 *)pixels.data)[5], VEC3(4, 2, 1), 0);
    memory_free(pixels.data);
}

TEST(damage_and_excess_are_refused)
{
    Buffer png = test_read_file(IMAGES "rgba.png");
    Pixels pixels;
    Error error;
    assert_false(native_decode_image((EncodedImage){{png.data, 70}}, &pixels, &error));
    assert_contains(error.message, "cut short");

    png.data[18] = png.data[22] = 0x50;
    assert_false(native_decode_image((EncodedImage){buffer_bytes(&png)}, &pixels, &error));
    assert_contains(error.message, "20483 x 20482 pixels is past the limit");
    assert_false(native_decode_image((EncodedImage){bytes_of("just some words, and no picture")},
                                     &pixels, &error));
    assert_contains(error.message, "not a PNG");
    buffer_free(&png);
}

/* The copy has exactly that size, so that the sanitizer sees a read past its end. */
static bool decodes_cut_to(Buffer file, size_t size, Error *error)
{
    uint8_t *copy = memory_copy(file.data, size);
    Pixels pixels = {0};
    bool ok = native_decode_image_here((EncodedImage){{copy, size}}, &pixels, error);
    memory_free(pixels.data);
    memory_free(copy);
    return ok;
}

TEST(every_format_is_refused_when_cut_short_at_any_length)
{
    glob_t found;
    assert_int_equal(glob(IMAGES "*", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 19);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Buffer file = test_read_file(found.gl_pathv[i]);
        Error error;
        assert_true(decodes_cut_to(file, file.size, &error));
        for (size_t size = 0; size < file.size; size++)
            if (decodes_cut_to(file, size, &error))
                fail_msg("%s decodes from %zu of its bytes", found.gl_pathv[i], size);
        assert_contains(error.message, "cut short");
        buffer_free(&file);
    }
    globfree(&found);
}

TEST(a_changed_png_is_damaged_and_bytes_after_the_end_do_no_harm)
{
    Buffer png = test_read_file(IMAGES "disc.png");
    buffer_append_string(&png, "a download manager's note");
    EncodedImage image;
    Error error;
    assert_true(image_read_header(buffer_bytes(&png), &image, &error) &&
                image_check(image, &error));
    png.data[png.size / 2] ^= 1;
    assert_false(image_check(image, &error));
    assert_string_equal(error.message, "the PNG image is damaged");
    buffer_free(&png);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_formats_give_exact_pixels),
        cmocka_unit_test(exr_rows_run_from_the_top_and_bc5_is_a_normal_map),
        cmocka_unit_test(a_loose_photo_is_turned_as_its_exif_says),
        cmocka_unit_test(lossy_formats_give_nearly_the_colour),
        cmocka_unit_test(hdr_keeps_its_radiance),
        cmocka_unit_test(damage_and_excess_are_refused),
        cmocka_unit_test(every_format_is_refused_when_cut_short_at_any_length),
        cmocka_unit_test(a_changed_png_is_damaged_and_bytes_after_the_end_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
