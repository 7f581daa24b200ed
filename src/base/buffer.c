#include "base/buffer.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    /* One spare byte is always there for buffer_string's NUL. */
    if (!buffer->data || size >= buffer->capacity - buffer->size) {
        size_t wanted = buffer->size + memory_size(size, 1) + 1;
        buffer->data = array_grow(buffer->data, &buffer->capacity, wanted, 1);
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_expect(Buffer *buffer, size_t size)
{
    buffer_extend(buffer, size);
    buffer->size -= size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_append_byte(Buffer *buffer, uint8_t byte)
{
    *buffer_extend(buffer, 1) = byte;
}

void buffer_append_string(Buffer *buffer, const char *string)
{
    buffer_append(buffer, string, strlen(string));
}

void buffer_append_u32_le(Buffer *buffer, uint32_t value)
{
    for (int shift = 0; shift < 32; shift += 8)
        buffer_append_byte(buffer, (uint8_t)(value >> shift));
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    va_start(arguments, format);
    vsnprintf((char *)buffer_extend(buffer, size), size + 1, format, arguments);
    va_end(arguments);
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

const char *buffer_string(Buffer *buffer)
{
    *buffer_extend(buffer, 0) = '\0';
    return (const char *)buffer->data;
}

void buffer_free(Buffer *buffer)
{
    memory_free(buffer->data);
    *buffer = (Buffer){0};
}
