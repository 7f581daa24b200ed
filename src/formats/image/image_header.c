#include "formats/image/image_header.h"

#include "base/text/number.h"
#include "formats/image/dds.h"
#include "formats/image/exr_header.h"
#include "formats/image/tiff_tags.h"
#include "formats/limits.h"

/* Each function below knows its format's signature to be there, and leaves the size at zero if the
 * header is cut short or damaged. */
typedef struct {
    uint32_t width, height;
} Size;

static uint32_t read_u16_be(const uint8_t *data)
{
    return __builtin_bswap16(read_u16_le(data));
}

static bool has_text_at(Bytes file, size_t at, const char *text)
{
    return at <= file.size && bytes_starts_with(bytes_skip(file, at), text);
}

static Size png_size(Bytes file)
{
    if (file.size < 24 || !has_text_at(file, 12, "IHDR"))
        return (Size){0};
    return (Size){read_u32_be(file.data + 16), read_u32_be(file.data + 20)};
}

/* A JPEG is a chain of segments: 0xFF, a marker, and a length that counts itself. The size is in
 * the start-of-frame segment, whose markers are 0xC0 to 0xCF but for three with other uses. */
static Size jpeg_size(Bytes file)
{
    for (size_t at = 2; at + 9 <= file.size;) {
        const uint8_t *segment = file.data + at;
        uint8_t marker = segment[1];
        if (segment[0] != 0xFF || marker == 0xFF || marker == 0)
            at++; /* padding */
        else if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
            return (Size){read_u16_be(segment + 7), read_u16_be(segment + 5)};
        else
            at += 2 + read_u16_be(segment + 2);
    }
    return (Size){0};
}

static Size webp_size(Bytes file)
{
    const uint8_t *data = file.data;
    if (file.size >= 30 && has_text_at(file, 12, "VP8X")) /* extended: 24 bits each, less one */
        return (Size){(read_u32_le(data + 23) >> 8) + 1, (read_u32_le(data + 26) >> 8) + 1};
    if (file.size >= 30 && has_text_at(file, 12, "VP8 ")) /* lossy: 14 bits each */
        return (Size){read_u16_le(data + 26) & 0x3FFFU, read_u16_le(data + 28) & 0x3FFFU};
    if (file.size >= 25 && has_text_at(file, 12, "VP8L")) { /* lossless: 14 bits each, less one */
        uint32_t bits = read_u32_le(data + 21);
        return (Size){(bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1};
    }
    return (Size){0};
}

static Size gif_size(Bytes file)
{
    if (file.size < 10)
        return (Size){0};
    return (Size){read_u16_le(file.data + 6), read_u16_le(file.data + 8)};
}

static Size bmp_size(Bytes file)
{
    enum { OS2_HEADER_SIZE = 12 };
    if (file.size < 26)
        return (Size){0};
    if (read_u32_le(file.data + 14) == OS2_HEADER_SIZE)
        return (Size){read_u16_le(file.data + 18), read_u16_le(file.data + 20)};
    uint32_t height = read_u32_le(file.data + 22); /* negative when rows run from the top */
    return (Size){read_u32_le(file.data + 18), height >> 31 ? -height : height};
}

static uint32_t take_hdr_extent(Bytes *line, uint8_t axis)
{
    double extent = 0;
    Bytes name = bytes_take_until(line, ' ');
    if (name.size == 2 && name.data[1] == axis)
        number_parse(bytes_take_until(line, ' '), &extent);
    return (uint32_t)CLAMP(extent, 0, UINT32_MAX);
}

/* Lines of text, an empty line, and then "-Y height +X width", with either sign. */
static Size hdr_size(Bytes file)
{
    while (bytes_take_until(&file, '\n').size) {
    }
    Bytes line = bytes_take_until(&file, '\n');
    uint32_t height = take_hdr_extent(&line, 'Y');
    return (Size){take_hdr_extent(&line, 'X'), height};
}

/* TGA has no signature, so its header has to make sense instead. */
static bool is_tga(Bytes file)
{
    enum { HEADER_SIZE = 18, PALETTE = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH_BIT = 8 };
    if (file.size < HEADER_SIZE)
        return false;
    int has_palette = file.data[1];
    int kind = file.data[2] & ~RUN_LENGTH_BIT;
    int depth = file.data[16];
    return (has_palette == 1 ? kind == PALETTE
                             : has_palette == 0 && (kind == TRUE_COLOR || kind == GREY)) &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

static Size tga_size(Bytes file)
{
    return (Size){read_u16_le(file.data + 12), read_u16_le(file.data + 14)};
}

static Size ktx2_size(Bytes file)
{
    return file.size < 28 ? (Size){0}
                          : (Size){read_u32_le(file.data + 20), read_u32_le(file.data + 24)};
}

static Size exr_size(Bytes file)
{
    ExrHeader header = exr_read_header(file);
    return (Size){header.width, header.height};
}

static Size tiff_size(Bytes file)
{
    return (Size){tiff_value(tiff_find(file, TIFF_WIDTH), 0),
                  tiff_value(tiff_find(file, TIFF_HEIGHT), 0)};
}

static Size dds_size(Bytes file)
{
    DdsHeader header = dds_read_header(file);
    return (Size){header.width, header.height};
}

static const struct {
    const char *extension, *signature;
    size_t signature_offset;
    Size (*read_size)(Bytes file);
} formats[] = {
    [IMAGE_UNKNOWN] = {"bin"},
    [IMAGE_PNG] = {"png", "\x89PNG\r\n\x1A\n", 0, png_size},
    [IMAGE_JPEG] = {"jpg", "\xFF\xD8\xFF", 0, jpeg_size},
    [IMAGE_WEBP] = {"webp", "WEBP", 8, webp_size},
    [IMAGE_GIF] = {"gif", "GIF8", 0, gif_size},
    [IMAGE_BMP] = {"bmp", "BM", 0, bmp_size},
    [IMAGE_TGA] = {"tga", NULL, 0, tga_size},
    [IMAGE_HDR] = {"hdr", "#?R", 0, hdr_size},
    [IMAGE_KTX2] = {"ktx2", "\xABKTX 20\xBB", 0, ktx2_size},
    [IMAGE_EXR] = {"exr", "v/1\x01", 0, exr_size},
    [IMAGE_TIFF] = {"tif", NULL, 0, tiff_size},
    [IMAGE_DDS] = {"dds", "DDS ", 0, dds_size},
};

static ImageFormat detect_format(Bytes file)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].signature &&
            has_text_at(file, formats[i].signature_offset, formats[i].signature))
            return (ImageFormat)i;
    return tiff_has_signature(file) ? IMAGE_TIFF : is_tga(file) ? IMAGE_TGA : IMAGE_UNKNOWN;
}

bool image_read_header(Bytes bytes, EncodedImage *image, Error *error)
{
    ImageFormat format = detect_format(bytes);
    if (format == IMAGE_UNKNOWN)
        return error_set(error,
                         "not a PNG, JPEG, WebP, GIF, BMP, TGA, TIFF, DDS, HDR, EXR or KTX2 image");
    Size size = formats[format].read_size(bytes);
    if (size.width == 0 || size.height == 0)
        return error_set(error, "the image's header is damaged or cut short");
    if (MAX(size.width, size.height) > LIMIT_IMAGE_SIDE ||
        size.width * size.height > LIMIT_IMAGE_PIXELS)
        return error_set(error,
                         "%u x %u pixels is past the limit of %d a side and %d million in all",
                         size.width, size.height, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_PIXELS / 1000000);
    if (format == IMAGE_DDS && dds_read_header(bytes).encoding == DDS_UNKNOWN)
        return error_set(error, "of DDS images only BC1 to BC5 and plain ones are read; save it as "
                                "one of those, or as a PNG");
    *image = (EncodedImage){bytes, format, size.width, size.height, tiff_orientation(bytes)};
    return true;
}

const char *image_extension(ImageFormat format)
{
    return formats[format].extension;
}

bool image_may_have_alpha(EncodedImage image)
{
    enum { PNG_COLOR_TYPE_AT = 25, PNG_WITH_ALPHA = 4, TGA_DEPTH_AT = 16 };
    Bytes file = image.bytes;
    if (image.format == IMAGE_TGA)
        return file.data[TGA_DEPTH_AT] == 32;
    if (image.format == IMAGE_TIFF)
        return tiff_find(file, TIFF_EXTRA_SAMPLES).count;
    if (image.format == IMAGE_DDS)
        return dds_read_header(file).encoding <= DDS_BC3;
    if (image.format != IMAGE_PNG || file.size <= PNG_COLOR_TYPE_AT)
        return image.format == IMAGE_GIF;
    for (uint64_t at = 8; at + 8 <= file.size && !has_text_at(file, (size_t)at + 4, "IDAT");
         at += 12 + (uint64_t)read_u32_be(file.data + at))
        if (has_text_at(file, (size_t)at + 4, "tRNS"))
            return true;
    return file.data[PNG_COLOR_TYPE_AT] & PNG_WITH_ALPHA;
}
