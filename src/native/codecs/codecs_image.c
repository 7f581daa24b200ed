/* libpng and libjpeg report an error by calling a function that must not return, so each decoder
 * here sets a place to jump back to. None of them converts colour: glTF says to ignore profiles. */
#include "native/codecs/codecs.h"

#include "base/memory.h"
#include "formats/image/dds.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/image/image_stb.h"
#include "native/codecs/codecs_pictures.h"
#include "native/codecs/isolation.h"

#include <png.h>
#include <stdio.h>
#include <webp/decode.h>

#include <jpeglib.h> /* needs stdio.h before it */

#include <jerror.h>

static uint8_t *row_of(const Pixels *pixels, size_t y)
{
    return (uint8_t *)pixels->data + y * pixels->width * 4;
}

static void on_png_error(png_structp png, const char *message)
{
    error_write(png_get_error_ptr(png), "the PNG image is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message)
{
    (void)png, (void)message; /* they are about chunks that we do not use */
}

static void supply_png_bytes(png_structp png, uint8_t *out, size_t size)
{
    Bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "it is cut short");
    memcpy(out, rest->data, size);
    *rest = bytes_skip(*rest, size);
}

static void read_png_rows(png_structp png, png_infop info, const Pixels *pixels)
{
    /* -1 skips every chunk that pixels do not need; a damaged comment could ask for gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)pixels->width * 4)
        png_error(png, "its header contradicts itself");
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < pixels->height; y++)
            png_read_row(png, row_of(pixels, y), NULL);
}

static bool decode_png(Bytes file, const Pixels *pixels, Error *error)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    ASSERT(png && info);
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_read_struct(&png, &info, NULL);
        return false;
    }
    png_set_read_fn(png, &file, supply_png_bytes);
    read_png_rows(png, info, pixels);
    png_destroy_read_struct(&png, &info, NULL);
    return true;
}

typedef enum { JPEG_DECODED, JPEG_DAMAGED, JPEG_REFUSED } JpegOutcome;

static void on_jpeg_error(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, JPEG_REFUSED);
}

/* libjpeg only warns of data that is missing or makes no sense, and paints that part grey. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                      code == JWRN_MUST_RESYNC || code == JWRN_JPEG_EOF))
        longjmp(*(jmp_buf *)jpeg->client_data, JPEG_DAMAGED);
}

static bool read_jpeg_rows(j_decompress_ptr jpeg, Bytes file, const Pixels *pixels)
{
    jpeg_mem_src(jpeg, file.data, file.size);
    jpeg_read_header(jpeg, TRUE);
    jpeg->out_color_space = JCS_EXT_RGBA;
    if (jpeg->image_width != pixels->width || jpeg->image_height != pixels->height)
        return false;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, (JSAMPROW[]){row_of(pixels, jpeg->output_scanline)}, 1);
    return true;
}

static JpegOutcome try_libjpeg(j_decompress_ptr jpeg, Bytes file, const Pixels *pixels)
{
    switch (setjmp(*(jmp_buf *)jpeg->client_data)) {
    case 0:
        jpeg_create_decompress(jpeg);
        return read_jpeg_rows(jpeg, file, pixels) ? JPEG_DECODED : JPEG_REFUSED;
    case JPEG_DAMAGED:
        return JPEG_DAMAGED;
    default:
        return JPEG_REFUSED;
    }
}

static bool decode_jpeg(EncodedImage image, Pixels *pixels, Error *error)
{
    jmp_buf on_error;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &on_error};
    errors.error_exit = on_jpeg_error;
    errors.emit_message = on_jpeg_message;
    JpegOutcome outcome = try_libjpeg(&jpeg, image.bytes, pixels);
    jpeg_destroy_decompress(&jpeg);
    if (outcome != JPEG_REFUSED)
        return outcome == JPEG_DECODED || error_set(error, "the JPEG image is damaged");

    /* libjpeg does not turn print colours (CMYK) into RGB, and stb_image does. */
    memory_free(pixels->data);
    pixels->data = NULL;
    return image_decode_with_stb(image, pixels, error);
}

static bool decode_webp(Bytes file, const Pixels *pixels, Error *error)
{
    size_t row_size = (size_t)pixels->width * 4;
    return WebPDecodeRGBAInto(file.data, file.size, pixels->data, row_size * pixels->height,
                              (int)row_size) ||
           error_set(error, "the WebP image is damaged or animated");
}

static bool decode_dxt(DdsEncoding encoding, Bytes blocks, Pixels pixels)
{
    decode_with_squish((int)encoding - DDS_BC1 + 1, blocks.data, pixels.width, pixels.height,
                       pixels.data);
    return true;
}

static bool decode_tiff_or_exr(EncodedImage image, const Pixels *pixels, Error *error)
{
    char message[DECODER_MESSAGE_SIZE] = "damaged";
    Bytes file = image.bytes;
    if (image.format == IMAGE_TIFF)
        return decode_tiff(file.data, file.size, image.width, image.height, pixels->data,
                           message) ||
               error_set(error, "the TIFF image cannot be decoded (%s)", message);
    if (!decode_exr(file.data, file.size, image.width, image.height, pixels->data, message))
        return error_set(error, "the EXR image cannot be decoded (%s)", message);
    pixels_make_finite(*pixels);
    return true;
}

static bool decode_with_library(EncodedImage image, Pixels *pixels, Error *error)
{
    if (image.format == IMAGE_TIFF || image.format == IMAGE_EXR)
        return decode_tiff_or_exr(image, pixels, error);
    if (image.format == IMAGE_PNG)
        return decode_png(image.bytes, pixels, error);
    if (image.format == IMAGE_WEBP)
        return decode_webp(image.bytes, pixels, error);
    return decode_jpeg(image, pixels, error);
}

bool native_decode_image_here(EncodedImage image, Pixels *pixels, Error *error)
{
    if (!image_read_header(image.bytes, &image, error) || !image_check(image, error))
        return false;
    if (image.format == IMAGE_DDS)
        return dds_decode(image, decode_dxt, pixels, error);
    if (image.format >= IMAGE_GIF && image.format <= IMAGE_KTX2)
        return image_decode_with_stb(image, pixels, error);

    Pixels decoded = pixels_create(image);
    if (decode_with_library(image, &decoded, error)) {
        *pixels = decoded;
        return true;
    }
    memory_free(decoded.data);
    return false;
}

static bool decode_in_child(const void *context, Buffer *out, Error *error)
{
    const EncodedImage *image = context;
    isolation_expect_work(image->bytes.size + (uint64_t)image->width * image->height);
    Pixels pixels;
    if (!native_decode_image_here(*image, &pixels, error))
        return false;
    size_t size = (size_t)pixels.width * pixels.height * pixel_size(pixels.format);
    *out = (Buffer){pixels.data, size, size};
    return true;
}

bool native_decode_image(EncodedImage image, Pixels *pixels, Error *error)
{
    Buffer data = {0};
    if (!image_read_header(image.bytes, &image, error) ||
        !isolation_run(decode_in_child, &image, ISOLATION_BASE_SECONDS, &data, error))
        return false;
    *pixels = (Pixels){data.data, image_format_is_hdr(image.format) ? PIXELS_RGB_F32 : PIXELS_RGBA8,
                       image.width, image.height};
    return true;
}

bool native_encode_png(Pixels pixels, Buffer *out, Error *error)
{
    ASSERT(pixels.format == PIXELS_RGBA8);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = pixels.width,
                     .height = pixels.height,
                     .format = PNG_FORMAT_RGBA};
    size_t start = out->size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *room = buffer_extend(out, size);
    bool ok = png_image_write_to_memory(&png, room, &size, 0, pixels.data, 0, NULL);
    out->size = ok ? start + size : start;
    return ok || error_set(error, "the PNG image cannot be written (%s)", png.message);
}
