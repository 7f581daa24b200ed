#include "formats/image/tiff_tags.h"

#include "assets/image.h"

static bool has_bytes_at(Bytes file, uint64_t at, const char *bytes, size_t size)
{
    return at + size <= file.size && memcmp(file.data + at, bytes, size) == 0;
}

bool tiff_has_signature(Bytes file)
{
    return has_bytes_at(file, 0, "II*\0", 4) || has_bytes_at(file, 0, "MM\0*", 4);
}

uint32_t tiff_value(TiffValues values, uint32_t index)
{
    uint32_t value = 0;
    for (uint32_t i = 0; index < values.count && i < values.size; i++)
        value = value << 8 | values.data[(size_t)index * values.size +
                                         (values.is_big_endian ? i : values.size - 1 - i)];
    return value;
}

static TiffValues values_at(Bytes file, uint64_t at, uint32_t count, uint32_t size)
{
    if (at + (uint64_t)count * size > file.size)
        return (TiffValues){0};
    return (TiffValues){file.data + at, count, size, file.data[0] == 'M'};
}

static uint32_t number_at(Bytes file, uint64_t at, uint32_t size)
{
    return tiff_value(values_at(file, at, 1, size), 0);
}

/* An entry is a tag, a type and a count, and then the values if they fit, or else their place. */
enum { ENTRY_SIZE = 12, SHORT = 3, LONG = 4 };

bool tiff_directory_is_whole(Bytes file)
{
    static const uint8_t type_sizes[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};
    uint64_t entry = (uint64_t)number_at(file, 4, 4) + 2;
    uint64_t end = entry + (uint64_t)ENTRY_SIZE * number_at(file, entry - 2, 2);
    for (; entry < end; entry += ENTRY_SIZE) {
        uint32_t type = number_at(file, entry + 2, 2);
        uint64_t size = (uint64_t)number_at(file, entry + 4, 4) *
                        (type < COUNT_OF(type_sizes) ? type_sizes[type] : 0);
        if (size > 4 && number_at(file, entry + 8, 4) + size > file.size)
            return false;
    }
    return end + 4 <= file.size; /* the place of the next directory */
}

TiffValues tiff_find(Bytes file, TiffTag tag)
{
    if (!tiff_has_signature(file))
        return (TiffValues){0};
    uint64_t directory = number_at(file, 4, 4);
    for (uint64_t i = 0, entry_count = number_at(file, directory, 2); i < entry_count; i++) {
        uint64_t entry = directory + 2 + i * ENTRY_SIZE;
        uint32_t type = number_at(file, entry + 2, 2), count = number_at(file, entry + 4, 4);
        if (number_at(file, entry, 2) != tag || (type != SHORT && type != LONG))
            continue;
        uint32_t size = type == SHORT ? 2 : 4;
        return values_at(file,
                         (uint64_t)count * size <= 4 ? entry + 8 : number_at(file, entry + 8, 4),
                         count, size);
    }
    return (TiffValues){0};
}

uint32_t tiff_orientation(Bytes file)
{
    enum { X = ORIENT_FLIP_X, Y = ORIENT_FLIP_Y, T = ORIENT_TRANSPOSE };
    static const uint8_t by_number[] = {0, 0, X, X | Y, Y, T, T | X, T | X | Y, T | Y};
    uint32_t number = tiff_value(tiff_find(file, TIFF_ORIENTATION), 0);
    return number < COUNT_OF(by_number) ? by_number[number] : 0;
}

/* Each of the three is a list of chunks that give their own sizes. */
uint32_t exif_orientation(Bytes file)
{
    const uint8_t *data = file.data;
    if (has_bytes_at(file, 0, "\xFF\xD8", 2))
        for (uint64_t at = 2; at + 10 <= file.size && data[at] == 0xFF;
             at += 2U + (data[at + 2] << 8 | data[at + 3]))
            if (has_bytes_at(file, at + 4, "Exif\0\0", 6))
                return tiff_orientation(bytes_skip(file, (size_t)at + 10));
    if (has_bytes_at(file, 1, "PNG", 3))
        for (uint64_t at = 8; at + 8 <= file.size; at += 12 + (uint64_t)read_u32_be(data + at))
            if (has_bytes_at(file, at + 4, "eXIf", 4))
                return tiff_orientation(bytes_skip(file, (size_t)at + 8));
    if (has_bytes_at(file, 8, "WEBP", 4))
        for (uint64_t at = 12; at + 14 <= file.size;
             at += 8 + ((uint64_t)read_u32_le(data + at + 4) + 1) / 2 * 2)
            if (has_bytes_at(file, at, "EXIF", 4))
                return tiff_orientation(
                    bytes_skip(file, (size_t)at + (data[at + 8] == 'E' ? 14 : 8)));
    return 0;
}
