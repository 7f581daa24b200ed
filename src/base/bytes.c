#include "base/bytes.h"

#include "base/id.h"

Bytes bytes_take_until(Bytes *rest, char separator)
{
    const uint8_t *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    Bytes taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    *rest = bytes_skip(*rest, taken.size + (found != NULL));
    return taken;
}

static bool is_space(uint8_t c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Bytes bytes_trim(Bytes bytes)
{
    while (bytes.size && is_space(bytes.data[0]))
        bytes = bytes_skip(bytes, 1);
    while (bytes.size && is_space(bytes.data[bytes.size - 1]))
        bytes.size--;
    return bytes;
}

uint64_t bytes_hash(Bytes bytes)
{
    uint64_t hash = id_scramble(bytes.size + 1);
    for (; bytes.size >= 8; bytes = bytes_skip(bytes, 8)) {
        uint64_t word = read_u32_le(bytes.data) | (uint64_t)read_u32_le(bytes.data + 4) << 32;
        hash = id_scramble(hash ^ word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < bytes.size; i++)
        tail |= (uint64_t)bytes.data[i] << 8 * i;
    return id_scramble(hash ^ tail);
}
