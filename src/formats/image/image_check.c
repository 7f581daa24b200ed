#include "formats/image/image_check.h"

#include "formats/image/dds.h"
#include "formats/image/exr_header.h"
#include "formats/image/tiff_tags.h"

#include "formats/zip/zip_format.h"

/* Past the end everything reads as 0, so each loop below also tests `is_cut_short`. */
typedef struct {
    Bytes rest;
    bool is_cut_short;
} Reader;

static Bytes take(Reader *reader, uint64_t size)
{
    reader->is_cut_short |= size > reader->rest.size;
    Bytes taken = bytes_slice(reader->rest, 0, (size_t)MIN(size, reader->rest.size));
    reader->rest = bytes_skip(reader->rest, taken.size);
    return taken;
}

static uint32_t take_byte(Reader *reader)
{
    Bytes taken = take(reader, 1);
    return taken.size ? taken.data[0] : 0;
}

static uint32_t take_big_endian(Reader *reader, int size)
{
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | take_byte(reader);
    return value;
}

static uint32_t take_little_endian(Reader *reader, int size)
{
    return __builtin_bswap32(take_big_endian(reader, size)) >> 8 * (4 - size);
}

/* Each function below walks a file to its end, and returns false if that makes no sense. */

/* Chunks of a length, a type, data and a CRC. Those that pixels need start with a capital. */
static bool walk_png(Reader *file, EncodedImage image)
{
    (void)image;
    CrcTable table;
    crc_table_init(&table);
    take(file, 8);
    for (;;) {
        Bytes chunk = take(file, 4 + (uint64_t)take_big_endian(file, 4));
        uint32_t crc = take_big_endian(file, 4);
        if (file->is_cut_short || bytes_starts_with(chunk, "IEND"))
            return true;
        if (chunk.data[0] < 'a' && crc_of(&table, chunk) != crc)
            return false;
    }
}

/* Passes over a scan's coded data too, in which 0xFF is followed by 0 or by a restart marker. */
static uint32_t take_jpeg_marker(Reader *file)
{
    enum { FIRST_RESTART = 0xD0, LAST_RESTART = 0xD7 };
    while (!file->is_cut_short) {
        const uint8_t *found = memchr(file->rest.data, 0xFF, file->rest.size);
        take(file, found ? (size_t)(found - file->rest.data) : file->rest.size);
        uint32_t marker = take_byte(file);
        while (marker == 0xFF)
            marker = take_byte(file);
        if (marker > 1 && (marker < FIRST_RESTART || marker > LAST_RESTART))
            return marker;
    }
    return 0;
}

/* Each scan goes over the whole picture, so thousands of tiny ones would take hours to decode. */
static bool walk_jpeg(Reader *file, EncodedImage image)
{
    enum { END_OF_IMAGE = 0xD9, START_OF_SCAN = 0xDA, MOST_SCANS = 500 };
    (void)image;
    int scan_count = 0;
    take(file, 2);
    for (uint32_t marker; (marker = take_jpeg_marker(file)) && marker != END_OF_IMAGE;) {
        uint32_t length = take_big_endian(file, 2);
        if (length < 2)
            return false;
        take(file, length - 2);
        scan_count += marker == START_OF_SCAN;
    }
    return scan_count >= 1 && scan_count <= MOST_SCANS;
}

static bool walk_webp(Reader *file, EncodedImage image)
{
    (void)image;
    bool is_riff = bytes_is(take(file, 4), "RIFF");
    take(file, take_little_endian(file, 4));
    return is_riff;
}

static void skip_gif_palette(Reader *file, uint32_t flags)
{
    if (flags & 0x80)
        take(file, 3 * (2U << (flags & 7)));
}

/* Extensions and frames, whose data comes in pieces of up to 255 bytes, and then a trailer. */
static bool walk_gif(Reader *file, EncodedImage image)
{
    enum { EXTENSION = '!', FRAME = ',', TRAILER = ';' };
    (void)image;
    bool has_frame = false;
    take(file, 10);
    uint32_t flags = take_byte(file);
    take(file, 2);
    skip_gif_palette(file, flags);
    for (uint32_t kind; (kind = take_byte(file)) != TRAILER;) {
        if (kind != EXTENSION && kind != FRAME)
            return has_frame; /* only the first frame is used */
        if (kind == FRAME) {
            take(file, 8);
            skip_gif_palette(file, take_byte(file));
            has_frame = true;
        }
        take(file, 1);
        while (take(file, take_byte(file)).size) {
        }
    }
    return has_frame;
}

/* Rows are padded to 4 bytes. The decoder refuses the compressed kinds. */
static bool walk_bmp(Reader *file, EncodedImage image)
{
    enum { OS2_HEADER_SIZE = 12, PLAIN = 0, BIT_FIELDS = 3 };
    take(file, 2);
    uint32_t stated_size = take_little_endian(file, 4);
    take(file, 4);
    uint32_t start = take_little_endian(file, 4);
    bool is_os2 = take_little_endian(file, 4) == OS2_HEADER_SIZE;
    take(file, is_os2 ? 6 : 10);
    uint64_t row_bits = (uint64_t)image.width * take_little_endian(file, 2);
    uint32_t compression = is_os2 ? PLAIN : take_little_endian(file, 4);
    uint64_t stride = (row_bits + 31) / 32 * 4;

    /* Some programs leave the last row unpadded, and give the file's size to match. */
    uint64_t last_row = stated_size == image.bytes.size ? (row_bits + 7) / 8 : stride;
    if (compression == PLAIN || compression == BIT_FIELDS)
        file->is_cut_short |= start + stride * (image.height - 1) + last_row > image.bytes.size;
    return true;
}

/* A packet of the compressed kinds is a count, and then that many pixels or one to repeat. */
static bool walk_tga(Reader *file, EncodedImage image)
{
    enum { RUN_LENGTH_BIT = 8 };
    const uint8_t *header = take(file, 18).data;
    uint64_t palette_size = header[1] ? read_u16_le(header + 5) * ((header[7] + 7U) / 8) : 0;
    uint64_t pixel_size = (header[16] + 7U) / 8;
    uint64_t pixel_count = (uint64_t)image.width * image.height;
    take(file, header[0] + palette_size);
    if (!(header[2] & RUN_LENGTH_BIT)) {
        take(file, pixel_count * pixel_size);
        return true;
    }
    while (pixel_count && !file->is_cut_short) {
        uint32_t packet = take_byte(file);
        uint64_t count = MIN((packet & 0x7F) + 1, pixel_count);
        take(file, packet & 0x80 ? pixel_size : count * pixel_size);
        pixel_count -= count;
    }
    return true;
}

/* A count past 128 repeats one byte, and any other is followed by that many. */
static bool walk_hdr_channel(Reader *file, uint32_t width)
{
    while (width) {
        uint32_t code = take_byte(file);
        uint32_t count = code > 128 ? code - 128 : code;
        if (count == 0 || count > width)
            return false;
        take(file, code > 128 ? 1 : count);
        width -= count;
    }
    return true;
}

/* Either 4 bytes a pixel, or rows that start with 2, 2 and the width, and code each channel. */
static bool walk_hdr(Reader *file, EncodedImage image)
{
    for (Bytes line; (line = bytes_take_until(&file->rest, '\n')).size;)
        if (memchr(line.data, 0, line.size))
            return false;
    bytes_take_until(&file->rest, '\n');

    Reader ahead = *file;
    bool is_coded = take_big_endian(&ahead, 2) == 0x0202 && take_byte(&ahead) < 0x80;
    if (!is_coded || image.width < 8 || image.width > 0x7FFF) {
        take(file, (uint64_t)4 * image.width * image.height);
        return true;
    }
    for (uint32_t row = 0; row < image.height; row++) {
        if (take_big_endian(file, 4) != (0x02020000 | image.width))
            return false;
        for (int channel = 0; channel < 4; channel++)
            if (!walk_hdr_channel(file, image.width))
                return false;
    }
    return true;
}

/* A header of 80 bytes, and then where each level lies. */
static bool walk_ktx2(Reader *file, EncodedImage image)
{
    enum { HEADER_SIZE = 80, LEVEL_COUNT_AT = 40, ENTRY_SIZE = 24, MOST_LEVELS = 16 };
    const uint8_t *data = image.bytes.data;
    take(file, HEADER_SIZE);
    uint32_t count = file->is_cut_short ? 0 : MAX(read_u32_le(data + LEVEL_COUNT_AT), 1);
    take(file, (uint64_t)count * ENTRY_SIZE);
    for (size_t i = 0; i < count && !file->is_cut_short; i++) {
        uint64_t range[2];
        memcpy(range, data + HEADER_SIZE + i * ENTRY_SIZE, sizeof range);
        file->is_cut_short = range[0] > image.bytes.size || range[1] > image.bytes.size - range[0];
    }
    return !file->is_cut_short && count <= MOST_LEVELS;
}

/* A table of the chunks' places follows the header, and ends where the first chunk starts. */
static bool walk_exr(Reader *file, EncodedImage image)
{
    ExrHeader header = exr_read_header(image.bytes);
    take(file, header.size ? header.size : UINT64_MAX);
    size_t size_at = header.is_tiled ? 16 : 4;
    uint64_t table_end = UINT64_MAX;
    for (uint64_t at = header.size; at < table_end && !header.has_parts; at += 8) {
        Bytes entry = take(file, 8);
        if (file->is_cut_short)
            break;
        uint64_t place = read_u32_le(entry.data) | (uint64_t)read_u32_le(entry.data + 4) << 32;
        if (place <= at)
            return false;
        table_end = MIN(table_end, place);
        Reader chunk = {image.bytes};
        take(&chunk, place);
        Bytes start = take(&chunk, size_at + 4);
        take(&chunk, chunk.is_cut_short ? 0 : read_u32_le(start.data + size_at));
        file->is_cut_short = chunk.is_cut_short;
    }
    return true;
}

static bool walk_tiff(Reader *file, EncodedImage image)
{
    bool is_tiled = tiff_find(image.bytes, TIFF_TILE_OFFSETS).count;
    TiffValues places = tiff_find(image.bytes, is_tiled ? TIFF_TILE_OFFSETS : TIFF_STRIP_OFFSETS);
    TiffValues sizes = tiff_find(image.bytes, is_tiled ? TIFF_TILE_SIZES : TIFF_STRIP_SIZES);
    file->is_cut_short =
        !tiff_directory_is_whole(image.bytes) || !places.count || sizes.count != places.count;
    for (uint32_t i = 0; i < places.count; i++)
        file->is_cut_short |=
            (uint64_t)tiff_value(places, i) + tiff_value(sizes, i) > image.bytes.size;
    return true;
}

static bool walk_dds(Reader *file, EncodedImage image)
{
    DdsHeader header = dds_read_header(image.bytes);
    take(file, header.start + header.size);
    return true;
}

bool image_check(EncodedImage image, Error *error)
{
    static const struct {
        const char *name;
        bool (*walk)(Reader *file, EncodedImage image);
    } formats[] = {
        [IMAGE_PNG] = {"PNG", walk_png},    [IMAGE_JPEG] = {"JPEG", walk_jpeg},
        [IMAGE_WEBP] = {"WebP", walk_webp}, [IMAGE_GIF] = {"GIF", walk_gif},
        [IMAGE_BMP] = {"BMP", walk_bmp},    [IMAGE_TGA] = {"TGA", walk_tga},
        [IMAGE_HDR] = {"HDR", walk_hdr},    [IMAGE_KTX2] = {"KTX2", walk_ktx2},
        [IMAGE_EXR] = {"EXR", walk_exr},    [IMAGE_TIFF] = {"TIFF", walk_tiff},
        [IMAGE_DDS] = {"DDS", walk_dds},
    };
    ASSERT(formats[image.format].walk);
    Reader file = {image.bytes};
    bool makes_sense = formats[image.format].walk(&file, image);
    return (makes_sense && !file.is_cut_short) ||
           error_set(error, "the %s image is %s", formats[image.format].name,
                     file.is_cut_short ? "cut short" : "damaged");
}
