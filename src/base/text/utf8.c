#include "base/text/utf8.h"

#include "base/text/unicode.h"

static bool is_surrogate(uint32_t code_point)
{
    return code_point >= 0xD800 && code_point <= 0xDFFF;
}

/* The length of the well-formed sequence that starts `text`, or 0. */
static size_t decode(Bytes text, uint32_t *code_point)
{
    if (text.size == 0)
        return 0;
    uint8_t lead = text.data[0];
    *code_point = lead;
    if (lead < 0x80)
        return 1;
    size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || size > text.size)
        return 0;

    uint32_t c = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text.data[i] & 0xC0) != 0x80)
            return 0;
        c = c << 6 | (text.data[i] & 0x3FU);
    }
    *code_point = c;
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    return c >= smallest[size] && c <= 0x10FFFF && !is_surrogate(c) ? size : 0;
}

size_t utf8_sequence_size(Bytes text)
{
    uint32_t code_point;
    return decode(text, &code_point);
}

bool utf8_is_valid(Bytes text)
{
    for (size_t size; (size = utf8_sequence_size(text)) != 0;)
        text = bytes_skip(text, size);
    return text.size == 0;
}

Bytes utf8_cut(Bytes text, size_t size)
{
    if (size >= text.size)
        return text;
    while (size && (text.data[size] & 0xC0) == 0x80)
        size--;
    return bytes_slice(text, 0, size);
}

bool utf8_is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x061C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

void utf8_make_printable(char *text)
{
    for (Bytes rest = bytes_of(text); rest.size;) {
        uint32_t code_point;
        size_t size = decode(rest, &code_point);
        if (size && !utf8_is_control(code_point)) {
            memmove(text, rest.data, size);
            text += size;
        } else {
            *text++ = '?';
        }
        rest = bytes_skip(rest, MAX(size, 1));
    }
    *text = '\0';
}

void utf8_append(Buffer *out, uint32_t code_point)
{
    if (code_point == 0 || code_point > 0x10FFFF || is_surrogate(code_point))
        code_point = UTF8_REPLACEMENT;
    if (code_point < 0x80) {
        buffer_append_byte(out, (uint8_t)code_point);
        return;
    }
    int tail = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_append_byte(out, (uint8_t)(0xFF80U >> tail | code_point >> 6 * tail));
    while (tail--)
        buffer_append_byte(out, (uint8_t)(0x80 | (code_point >> 6 * tail & 0x3F)));
}

static void append_decoded(Buffer *out, const char *encoding, Bytes text)
{
    size_t start = out->size;
    uint8_t *room = buffer_extend(out, 3 * text.size);
    out->size = start + unicode_decode(encoding, text.data, text.size, room);
}

uint32_t utf8_take(Bytes *rest)
{
    uint32_t code_point;
    size_t size = decode(*rest, &code_point);
    if (!size) {
        uint8_t converted[3];
        decode((Bytes){converted, unicode_decode("windows-1252", rest->data, 1, converted)},
               &code_point);
    }
    *rest = bytes_skip(*rest, MAX(size, 1));
    return code_point;
}

/* Up to the next NUL, or the next character that has several bytes of UTF-8. */
static Bytes take_single_bytes(Bytes *rest)
{
    Bytes run = {rest->data, 0};
    for (; rest->size && rest->data[0] && utf8_sequence_size(*rest) <= 1; run.size++)
        *rest = bytes_skip(*rest, 1);
    return run;
}

void utf8_append_repaired(Buffer *out, Bytes text)
{
    while (text.size) {
        if (utf8_sequence_size(text))
            utf8_append(out, utf8_take(&text));
        else
            append_decoded(out, "windows-1252", take_single_bytes(&text));
    }
}

uint32_t utf16_join(uint32_t high, uint32_t low)
{
    if ((high & 0xFC00) != 0xD800 || (low & 0xFC00) != 0xDC00)
        return 0;
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

Bytes utf8_from_file(Bytes file, Buffer *storage)
{
    if (bytes_starts_with(file, "\xEF\xBB\xBF"))
        return bytes_skip(file, 3);
    if (!bytes_starts_with(file, "\xFF\xFE") && !bytes_starts_with(file, "\xFE\xFF"))
        return file;

    storage->size = 0;
    append_decoded(storage, file.data[0] == 0xFF ? "utf-16le" : "utf-16be",
                   bytes_slice(file, 2, (file.size - 2) / 2 * 2));
    return buffer_bytes(storage);
}
