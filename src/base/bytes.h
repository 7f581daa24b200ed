/* bytes.h: a borrowed run of bytes, which need not end in NUL. */
#pragma once

#include "base/base.h"

#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* For printf: "%.*s", BYTES_ARGUMENTS(name). */
#define BYTES_ARGUMENTS(bytes) (int)(bytes).size, (const char *)(bytes).data

static inline Bytes bytes_of(const char *string)
{
    return (Bytes){(const uint8_t *)string, strlen(string)};
}

static inline Bytes bytes_slice(Bytes bytes, size_t start, size_t size)
{
    ASSERT(start <= bytes.size && size <= bytes.size - start);
    return (Bytes){start ? bytes.data + start : bytes.data, size};
}

static inline Bytes bytes_skip(Bytes bytes, size_t count)
{
    return bytes_slice(bytes, count, bytes.size - count);
}

static inline bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_is(Bytes bytes, const char *string)
{
    return bytes_equal(bytes, bytes_of(string));
}

static inline bool bytes_starts_with(Bytes bytes, const char *prefix)
{
    size_t size = strlen(prefix);
    return bytes.size >= size && bytes_is((Bytes){bytes.data, size}, prefix);
}

static inline uint16_t read_u16_le(const uint8_t *data)
{
    return (uint16_t)(data[0] | data[1] << 8);
}

static inline uint32_t read_u32_le(const uint8_t *data)
{
    return read_u16_le(data) | (uint32_t)read_u16_le(data + 2) << 16;
}

static inline uint32_t read_u32_be(const uint8_t *data)
{
    return __builtin_bswap32(read_u32_le(data));
}

/* Removes from `rest` everything up to and including the first `separator`, and returns what stood
 * before it. Without a separator it takes all of `rest`. */
Bytes bytes_take_until(Bytes *rest, char separator);

/* Without ASCII white space at either end. */
Bytes bytes_trim(Bytes bytes);

/* For hash tables and change detection. Saved ids derive from it, so it must never change. */
uint64_t bytes_hash(Bytes bytes);
