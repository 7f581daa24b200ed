/* buffer.h: bytes that grow at the end. A zeroed Buffer is empty and ready to use. */
#pragma once

#include "base/bytes.h"

typedef struct {
    uint8_t *data; /* on the heap */
    size_t size, capacity;
} Buffer;

/* Lengthens the buffer by `size` bytes, and returns them for the caller to fill. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);

/* Makes room for about `size` more bytes at once, where growing by steps would leave large holes.
 */
void buffer_expect(Buffer *buffer, size_t size);

void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_byte(Buffer *buffer, uint8_t byte);
void buffer_append_string(Buffer *buffer, const char *string);
void buffer_append_u32_le(Buffer *buffer, uint32_t value);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Both views last until the buffer next changes. */
Bytes buffer_bytes(const Buffer *buffer);
const char *buffer_string(Buffer *buffer);

void buffer_free(Buffer *buffer);
