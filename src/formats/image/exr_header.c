#include "formats/image/exr_header.h"

static uint32_t extent(const uint8_t *box, size_t axis)
{
    int64_t least = (int32_t)read_u32_le(box + 4 * axis),
            most = (int32_t)read_u32_le(box + 8 + 4 * axis);
    return (uint32_t)CLAMP(most - least + 1, 0, INT32_MAX);
}

/* After eight bytes come attributes, each a name, a type, a size and a value. An empty name ends
 * them. */
ExrHeader exr_read_header(Bytes file)
{
    enum { TILED = 0x200, DEEP_OR_MULTIPART = 0x1800 };
    if (file.size < 8)
        return (ExrHeader){0};
    uint32_t flags = read_u32_le(file.data + 4);
    ExrHeader header = {.is_tiled = flags & TILED, .has_parts = flags & DEEP_OR_MULTIPART};
    Bytes rest = bytes_skip(file, 8);
    while (rest.size && rest.data[0]) {
        Bytes name = bytes_take_until(&rest, 0);
        bytes_take_until(&rest, 0);
        if (rest.size < 4 || read_u32_le(rest.data) > rest.size - 4)
            return header;
        size_t size = read_u32_le(rest.data);
        if (bytes_is(name, "dataWindow") && size == 16) {
            header.width = extent(rest.data + 4, 0);
            header.height = extent(rest.data + 4, 1);
        }
        rest = bytes_skip(rest, 4 + size);
    }
    header.size = rest.size ? file.size - rest.size + 1 : 0;
    return header;
}
