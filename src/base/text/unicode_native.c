#include "base/text/unicode.h"

#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

uint32_t unicode_fold_case(uint32_t code_point)
{
    return (uint32_t)utf8proc_tolower(utf8proc_toupper((int32_t)code_point));
}

uint32_t unicode_decompose(uint32_t code_point, uint32_t parts[UNICODE_MAX_PARTS])
{
    return (uint32_t)utf8proc_decompose_char((int32_t)code_point, (int32_t *)parts,
                                             UNICODE_MAX_PARTS, UTF8PROC_DECOMPOSE, NULL);
}

size_t unicode_decode(const char *encoding, const uint8_t *text, size_t size, uint8_t *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    ASSERT((intptr_t)converter != -1);
    bool is_wide = strncmp(encoding, "utf-16", strlen("utf-16")) == 0;
    char *from = (char *)text;
    char *to = (char *)out;
    size_t room = 3 * size;

    /* iconv stops at half a surrogate pair, and at the five bytes that Windows left unassigned. */
    while (iconv(converter, &from, &size, &to, &room) == (size_t)-1) {
        size_t written =
            (size_t)utf8proc_encode_char(is_wide ? 0xFFFD : (uint8_t)*from, (uint8_t *)to);
        size_t skipped = MIN(size, is_wide ? 2U : 1U);
        to += written;
        room -= written;
        from += skipped;
        size -= skipped;
    }
    iconv_close(converter);
    return (size_t)(to - (char *)out);
}
