#include "formats/image/dds.h"

#include "base/memory.h"

#include <math.h>

enum { HEADER_SIZE = 128, DX10_HEADER_SIZE = 20 };

static void read_dxgi_format(uint32_t format, DdsHeader *header)
{
    static const struct {
        uint32_t first, last; /* its typeless, linear and sRGB forms */
        DdsEncoding encoding;
        uint32_t masks[4];
    } formats[] = {
        {27, 29, DDS_PLAIN, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
        {70, 72, DDS_BC1},
        {73, 75, DDS_BC2},
        {76, 78, DDS_BC3},
        {79, 80, DDS_BC4},
        {82, 83, DDS_BC5},
        {87, 87, DDS_PLAIN, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
        {88, 88, DDS_PLAIN, {0xFF0000, 0xFF00, 0xFF}},
        {90, 91, DDS_PLAIN, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
        {92, 93, DDS_PLAIN, {0xFF0000, 0xFF00, 0xFF}},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (format >= formats[i].first && format <= formats[i].last) {
            header->encoding = formats[i].encoding;
            header->bytes_per_pixel = 4;
            memcpy(header->masks, formats[i].masks, sizeof header->masks);
        }
    }
}

static DdsEncoding encoding_named(Bytes code)
{
    static const struct {
        const char *code;
        DdsEncoding encoding;
    } codes[] = {{"DXT1", DDS_BC1}, {"DXT3", DDS_BC2}, {"DXT5", DDS_BC3}, {"ATI1", DDS_BC4},
                 {"BC4U", DDS_BC4}, {"ATI2", DDS_BC5}, {"BC5U", DDS_BC5}};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (bytes_is(code, codes[i].code))
            return codes[i].encoding;
    return DDS_UNKNOWN;
}

static void read_masks(const uint8_t *format, DdsHeader *header)
{
    enum { HAS_ALPHA = 1, IS_RGB = 0x40, IS_GREY = 0x20000 };
    uint32_t flags = read_u32_le(format), bits = read_u32_le(format + 8);
    if (!(flags & (IS_RGB | IS_GREY)) || bits == 0 || bits > 32 || bits % 8)
        return;
    header->encoding = DDS_PLAIN;
    header->bytes_per_pixel = bits / 8;
    for (size_t i = 0; i < 3; i++)
        header->masks[i] = read_u32_le(format + 12 + (flags & IS_GREY ? 0 : 4 * i));
    header->masks[3] = flags & HAS_ALPHA ? read_u32_le(format + 24) : 0;
}

static size_t block_size(DdsEncoding encoding)
{
    return encoding == DDS_BC1 || encoding == DDS_BC4 ? 8 : 16;
}

DdsHeader dds_read_header(Bytes file)
{
    enum { HEIGHT_AT = 12, WIDTH_AT = 16, FORMAT_AT = 80, HAS_CODE = 4 };
    if (file.size < HEADER_SIZE)
        return (DdsHeader){0};
    DdsHeader header = {.width = read_u32_le(file.data + WIDTH_AT),
                        .height = read_u32_le(file.data + HEIGHT_AT),
                        .start = HEADER_SIZE};
    Bytes code = bytes_slice(file, FORMAT_AT + 4, 4);
    if (!(read_u32_le(file.data + FORMAT_AT) & HAS_CODE))
        read_masks(file.data + FORMAT_AT, &header);
    else if (!bytes_is(code, "DX10"))
        header.encoding = encoding_named(code);
    else if ((header.start += DX10_HEADER_SIZE) <= file.size)
        read_dxgi_format(read_u32_le(file.data + HEADER_SIZE), &header);
    else
        return (DdsHeader){0};
    uint64_t block_count = (uint64_t)((header.width + 3) / 4) * ((header.height + 3) / 4);
    header.size = header.encoding == DDS_PLAIN
                      ? (uint64_t)header.width * header.height * header.bytes_per_pixel
                      : block_count * block_size(header.encoding);
    return header;
}

static void unpack_plain(const DdsHeader *header, const uint8_t *from, uint8_t *rgba)
{
    for (size_t i = 0; i < (size_t)header->width * header->height; i++) {
        uint32_t bits = 0;
        memcpy(&bits, from + i * header->bytes_per_pixel, header->bytes_per_pixel);
        for (int channel = 0; channel < 4; channel++) {
            uint64_t mask = header->masks[channel];
            *rgba++ = mask           ? (uint8_t)(((bits & mask) * 255 + mask / 2) / mask)
                      : channel == 3 ? 255
                                     : 0;
        }
    }
}

/* A channel of BC4 or BC5 is coded just as BC3's opacity is, so it is decoded as that. */
static bool decode_channel(Bytes blocks, size_t stride, size_t channel, DxtDecoder *decode_dxt,
                           Pixels pixels)
{
    size_t count = blocks.size / stride;
    uint8_t *as_bc3 = memory_alloc(count, 16);
    for (size_t i = 0; i < count; i++)
        memcpy(as_bc3 + 16 * i, blocks.data + i * stride + 8 * channel, 8);
    Pixels opacity = pixels;
    opacity.data = memory_alloc(count, 64);
    bool ok = decode_dxt(DDS_BC3, (Bytes){as_bc3, 16 * count}, opacity);
    for (size_t i = 0; i < 16 * count; i++)
        ((uint8_t *)pixels.data)[4 * i + channel] = ((const uint8_t *)opacity.data)[4 * i + 3];
    memory_free(opacity.data);
    memory_free(as_bc3);
    return ok;
}

/* One channel is a grey picture. Two are a normal map, whose z follows from its unit length. */
static bool decode_channels(DdsEncoding encoding, Bytes blocks, DxtDecoder *decode_dxt,
                            Pixels pixels)
{
    for (size_t channel = 0; channel < block_size(encoding) / 8; channel++)
        if (!decode_channel(blocks, block_size(encoding), channel, decode_dxt, pixels))
            return false;
    uint8_t *rgba = pixels.data;
    for (size_t i = 0; i < (size_t)pixels.width * pixels.height; i++, rgba += 4) {
        float x = (float)rgba[0] / 127.5F - 1, y = (float)rgba[1] / 127.5F - 1;
        if (encoding == DDS_BC4)
            rgba[1] = rgba[2] = rgba[0];
        else
            rgba[2] = (uint8_t)lrintf(127.5F * (1 + sqrtf(fmaxf(1 - x * x - y * y, 0))));
        rgba[3] = 255;
    }
    return true;
}

bool dds_decode(EncodedImage image, DxtDecoder *decode_dxt, Pixels *pixels, Error *error)
{
    DdsHeader header = dds_read_header(image.bytes);
    Bytes data = bytes_slice(image.bytes, (size_t)header.start, (size_t)header.size);
    Pixels padded = {NULL, PIXELS_RGBA8, (header.width + 3) / 4 * 4, (header.height + 3) / 4 * 4};
    uint8_t *rgba = padded.data = memory_alloc((size_t)padded.width * padded.height, 4);
    if (header.encoding == DDS_PLAIN) {
        unpack_plain(&header, data.data, rgba);
    } else if (header.encoding <= DDS_BC3
                   ? decode_dxt(header.encoding, data, padded)
                   : decode_channels(header.encoding, data, decode_dxt, padded)) {
        for (size_t y = 1; y < header.height; y++)
            memmove(rgba + 4 * y * header.width, rgba + 4 * y * padded.width,
                    (size_t)4 * header.width);
    } else {
        memory_free(rgba);
        return error_set(error, "the DDS image cannot be decoded");
    }
    *pixels = (Pixels){rgba, PIXELS_RGBA8, header.width, header.height};
    return true;
}
