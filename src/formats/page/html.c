#include "formats/page/html.h"

void html_append_text(Buffer *out, Bytes text)
{
    for (size_t i = 0; i < text.size; i++) {
        uint8_t letter = text.data[i];
        if (letter < ' ' || strchr("&<>\"'", letter))
            buffer_format(out, "&#%d;", letter);
        else
            buffer_append_byte(out, letter);
    }
}

void html_append_base64(Buffer *out, Bytes data)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *to = buffer_extend(out, (data.size + 2) / 3 * 4);
    for (size_t at = 0; at < data.size; at += 3) {
        uint8_t bytes[4] = {0};
        size_t count = MIN(data.size - at, 3);
        memcpy(bytes, data.data + at, count);
        for (size_t i = 0; i < 4; i++)
            *to++ = (uint8_t)(i <= count ? digits[read_u32_be(bytes) >> (26 - 6 * i) & 63] : '=');
    }
}

void html_append_base85(Buffer *out, Bytes data)
{
    for (size_t at = 0; at < data.size; at += 4) {
        size_t count = MIN(data.size - at, 4);
        uint32_t number = 0;
        memcpy(&number, data.data + at, count);
        uint8_t *to = buffer_extend(out, count + 1);
        for (size_t i = 0; i <= count; i++, number /= 85)
            to[i] = (uint8_t)('#' + number % 85 + ('#' + number % 85 >= '<'));
    }
}
