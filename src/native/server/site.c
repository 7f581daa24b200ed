#include "native/server/site.h"

#include "base/text/path.h"
#include "base/text/text.h"

#define ZLIB_CONST
#include <zlib.h>

/* C11 has no #embed, but the assembler has. */
__asm__(".pushsection .rodata\n"
        "site_pack_start: .incbin \"" SITE_PACK_PATH "\"\n"
        "site_pack_end:\n"
        ".popsection");
extern const uint8_t site_pack_start[] __attribute__((visibility("hidden")));
extern const uint8_t site_pack_end[] __attribute__((visibility("hidden")));

/* For each file the pack has a name, a NUL, a 32-bit size, and that many bytes of gzip. */
static bool find_file(const char *name, Bytes *gzip)
{
    Bytes rest = {site_pack_start, (uintptr_t)site_pack_end - (uintptr_t)site_pack_start};
    while (rest.size) {
        Bytes packed_name = bytes_take_until(&rest, '\0');
        *gzip = bytes_slice(rest, 4, read_u32_le(rest.data));
        if (bytes_is(packed_name, name))
            return true;
        rest = bytes_skip(rest, 4 + gzip->size);
    }
    return false;
}

static const char *media_type(const char *name)
{
    static const struct {
        const char *extension, *type;
    } types[] = {
        {"html", "text/html; charset=utf-8"},
        {"js", "text/javascript; charset=utf-8"},
        {"css", "text/css; charset=utf-8"},
        {"wasm", "application/wasm"},
        {"json", "application/json"},
        {"map", "application/json"},
        {"svg", "image/svg+xml"},
        {"png", "image/png"},
        {"woff2", "font/woff2"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (path_has_extension(name, types[i].extension))
            return types[i].type;
    return "application/octet-stream";
}

/* The header is a list such as "br, gzip;q=0.8", in which a weight of zero refuses. */
static bool accepts_gzip(const char *header)
{
    for (Bytes rest = bytes_of(header ? header : ""); rest.size;) {
        Bytes weight = bytes_take_until(&rest, ',');
        Bytes coding = bytes_trim(bytes_take_until(&weight, ';'));
        if (text_equal_ignoring_case(coding, bytes_of("gzip")))
            return !weight.size || strcspn((const char *)weight.data, "123456789") < weight.size;
    }
    return false;
}

static Reply reply_inflated(const char *type, Bytes gzip)
{
    enum { GZIP_WRAPPER = 16 };
    Buffer plain = {0};
    uint32_t size = read_u32_le(gzip.data + gzip.size - 4); /* gzip ends with the original size */
    z_stream stream = {.next_in = gzip.data,
                       .avail_in = (uInt)gzip.size,
                       .next_out = buffer_extend(&plain, size + 1),
                       .avail_out = size + 1};
    bool whole = inflateInit2(&stream, MAX_WBITS + GZIP_WRAPPER) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END;
    ASSERT(whole);
    inflateEnd(&stream);
    Reply reply = reply_bytes(MHD_HTTP_OK, type, (Bytes){plain.data, size});
    buffer_free(&plain);
    return reply;
}

Reply site_reply(Connection *connection, const char *name)
{
    /* Only a static host needs the service worker. */
    Bytes gzip;
    if (strcmp(name, "service-worker.js") == 0 || !find_file(name, &gzip))
        return reply_error(MHD_HTTP_NOT_FOUND, "The editor has no such file.");

    bool compressed = accepts_gzip(http_header(connection, "Accept-Encoding"));
    const char *type = media_type(name);
    Reply reply = compressed ? reply_static(type, gzip) : reply_inflated(type, gzip);
    if (compressed)
        reply_set_header(reply, "Content-Encoding", "gzip");
    reply_set_header(reply, "Vary", "Accept-Encoding");

    /* The other files lie in a folder that is named after their contents. */
    if (strcmp(name, SITE_PAGE) != 0)
        reply_set_header(reply, "Cache-Control", "max-age=31536000, immutable");
    return reply;
}
