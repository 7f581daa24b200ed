/* The browser has codecs for images and deflate too, but they are asynchronous, and its canvas
 * premultiplies alpha, which loses the colour of what is transparent. */
#include "wasm/jobs/codecs.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text/utf8.h"
#include "formats/image/dds.h"
#include "formats/image/image_check.h"
#include "formats/image/image_stb.h"
#include "formats/image/tiff_tags.h"
#include "wasm/export.h"
#include "wasm/jobs/host.h"
#include "wasm/mesh_decoders.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

/* stb_image_write.h defines this for all to use, but does not declare it. */
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *out_size, int quality);

/* The limit on files keeps every size here within an int. */
static bool inflate_raw(Bytes compressed, uint8_t *out, size_t size)
{
    host_expect_work((double)size);

    /* stb reads a little ahead, into the checksum that a zlib stream would have after it. */
    Buffer padded = {0};
    uint8_t *copy = buffer_extend(&padded, compressed.size + 4);
    memcpy(copy, compressed.data, compressed.size);
    memset(copy + compressed.size, 0, 4);
    int made = stbi_zlib_decode_noheader_buffer((char *)out, (int)size, (const char *)copy,
                                                (int)padded.size);
    buffer_free(&padded);
    return made == (int)size;
}

static void deflate_raw(Bytes plain, Buffer *out)
{
    enum { QUALITY = 5, ZLIB_HEADER_SIZE = 2, ZLIB_CHECKSUM_SIZE = 4 };
    int size;
    uint8_t *stream = stbi_zlib_compress((uint8_t *)plain.data, (int)plain.size, &size, QUALITY);
    if (!stream)
        fatal("out of memory");
    buffer_append(out, stream + ZLIB_HEADER_SIZE,
                  (size_t)size - ZLIB_HEADER_SIZE - ZLIB_CHECKSUM_SIZE);
    memory_free(stream);
}

static bool decode_dxt(DdsEncoding encoding, Bytes blocks, Pixels pixels)
{
    return host_decode_picture((PictureCodec)(PICTURE_BC1 + encoding - DDS_BC1), blocks.data,
                               blocks.size, pixels.width, pixels.height, pixels.data);
}

static bool decode_webp(EncodedImage image, Pixels *pixels, Error *error)
{
    Pixels decoded = pixels_create(image);
    if (!host_decode_picture(PICTURE_WEBP, image.bytes.data, image.bytes.size, image.width,
                             image.height, decoded.data)) {
        memory_free(decoded.data);
        return error_set(error, "the WebP image is damaged");
    }
    *pixels = decoded;
    return true;
}

static bool decode_tiff_or_exr(EncodedImage image, Pixels *pixels, Error *error)
{
    bool is_exr = image.format == IMAGE_EXR;
    enum { CMYK = 5, YCBCR = 6, JPEG = 7 };
    uint32_t model = tiff_value(tiff_find(image.bytes, TIFF_COLOR_MODEL), 0);
    if (model >= CMYK &&
        !(model == YCBCR && tiff_value(tiff_find(image.bytes, TIFF_COMPRESSION), 0) == JPEG))
        return error_set(error,
                         "the editor reads TIFF images in RGB and grey; save this one as RGB");
    Pixels decoded = pixels_create(image);
    if (!host_decode_picture(is_exr ? PICTURE_EXR : PICTURE_TIFF, image.bytes.data,
                             image.bytes.size, image.width, image.height, decoded.data)) {
        memory_free(decoded.data);
        return error_set(error, "the %s image is damaged, or of a kind that is not supported",
                         is_exr ? "EXR" : "TIFF");
    }
    if (is_exr)
        pixels_make_finite(decoded);
    *pixels = decoded;
    return true;
}

static bool decode_image(EncodedImage image, Pixels *pixels, Error *error)
{
    host_expect_work((double)image.width * image.height);
    if (!image_check(image, error))
        return false;
    if (image.format == IMAGE_DDS)
        return dds_decode(image, decode_dxt, pixels, error);
    if (image.format == IMAGE_WEBP)
        return decode_webp(image, pixels, error);
    if (image.format == IMAGE_TIFF || image.format == IMAGE_EXR)
        return decode_tiff_or_exr(image, pixels, error);
    return image_decode_with_stb(image, pixels, error);
}

static bool encode_png(Pixels pixels, Buffer *out, Error *error)
{
    host_expect_work(4.0 * pixels.width * pixels.height);
    return stbi_write_png_to_func(stb_append, out, (int)pixels.width, (int)pixels.height, 4,
                                  pixels.data, 0) ||
           error_set(error, "there is not enough memory to make a PNG of it");
}

typedef struct {
    const XmlVisitor *visitor;
    Error *error;
    Buffer room;
    ARRAY(const char *) attributes;
} XmlParsing;

/* Where JavaScript writes the text for each of the next three. */
WASM_EXPORT(uint8_t *xml_room(XmlParsing *parsing, size_t size))
{
    parsing->room.size = 0;
    return buffer_extend(&parsing->room, size);
}

/* The name, and then `count` names and values of attributes, each ended by a NUL. */
WASM_EXPORT(bool xml_open(XmlParsing *parsing, size_t count))
{
    const char *name = (const char *)parsing->room.data;
    parsing->attributes.count = 0;
    for (const char *text = name; parsing->attributes.count < count;)
        array_push(&parsing->attributes, text += strlen(text) + 1);
    array_push(&parsing->attributes, NULL);
    return parsing->visitor->open(parsing->visitor->context, name, parsing->attributes.items);
}

WASM_EXPORT(bool xml_close(XmlParsing *parsing))
{
    return parsing->visitor->close(parsing->visitor->context, (const char *)parsing->room.data);
}

WASM_EXPORT(void xml_fail(XmlParsing *parsing))
{
    error_write(parsing->error, "%s", (const char *)parsing->room.data);
}

static bool parse_xml(Bytes text, const XmlVisitor *visitor, Error *error)
{
    Buffer converted = {0};
    XmlParsing parsing = {visitor, error};
    text = utf8_from_file(text, &converted);
    host_expect_work((double)text.size);
    uint32_t line = host_parse_xml(text.data, text.size, &parsing);
    buffer_free(&parsing.room);
    array_free(&parsing.attributes);
    buffer_free(&converted);
    return !line || error_prefix(error, "line %u", line);
}

const Codecs wasm_codecs = {
    .inflate = inflate_raw,
    .deflate = deflate_raw,
    .decode_image = decode_image,
    .encode_png = encode_png,
    .draco = &wasm_draco,
    .decode_meshopt = wasm_decode_meshopt,
    .parse_xml = parse_xml,
    .encoders = &wasm_encoders,
};
