#include "formats/uri.h"

#include "base/text/text.h"

#include <ctype.h>

bool uri_is_data(const char *uri)
{
    Bytes rest = bytes_of(uri);
    Bytes scheme = bytes_trim(bytes_take_until(&rest, ':'));
    return rest.size && text_equal_ignoring_case(scheme, bytes_of("data"));
}

static int hex_value(uint8_t digit)
{
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

Bytes uri_decode_percents(Bytes text, Arena *arena)
{
    uint8_t *out = arena_alloc_uninitialized(arena, text.size, 1);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t *at = text.data + i;
        bool is_code = at[0] == '%' && i + 2 < text.size && isxdigit(at[1]) && isxdigit(at[2]);
        out[size++] = is_code ? (uint8_t)(hex_value(at[1]) << 4 | hex_value(at[2])) : at[0];
        i += is_code ? 2 : 0;
    }
    return (Bytes){out, size};
}

/* Each character holds six bits. It takes the URL-safe alphabet and line breaks too. */
bool uri_decode_base64(Bytes text, Arena *arena, Bytes *data)
{
    enum { INVALID = 64, IGNORED };
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)alphabet[i]] = i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values['\n'] = values['\r'] = values['\t'] = values[' '] = IGNORED;

    uint8_t *out = arena_alloc_uninitialized(arena, text.size / 4 + 1, 3);
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t value = values[text.data[i]];
        if (value == INVALID)
            return false;
        if (value == IGNORED)
            continue;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            out[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    *data = (Bytes){out, size};
    return true;
}

bool uri_decode_data(const char *uri, Arena *arena, Bytes *data)
{
    Bytes payload = bytes_of(uri);
    Bytes header = bytes_take_until(&payload, ',');
    if (memchr(payload.data, '%', payload.size))
        payload = uri_decode_percents(payload, arena);
    if (text_contains_ignoring_case(header, bytes_of(";base64")))
        return uri_decode_base64(payload, arena, data);
    *data = (Bytes){arena_copy(arena, payload.data, payload.size), payload.size};
    return payload.size > 0;
}

void uri_append_encoded(Buffer *out, const char *file_name)
{
    for (const uint8_t *c = (const uint8_t *)file_name; *c; c++) {
        if ((*c < 0x80 && isalnum(*c)) || strchr("-._~", *c))
            buffer_append_byte(out, *c);
        else
            buffer_format(out, "%%%02X", *c);
    }
}
