#include "native/server/site.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "native/site_pack.h"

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
    Buffer plain = {0};
    site_pack_inflate(gzip, &plain);
    Reply reply = reply_bytes(MHD_HTTP_OK, type, buffer_bytes(&plain));
    buffer_free(&plain);
    return reply;
}

Reply site_reply(Connection *connection, const char *name)
{
    /* Only a static host needs the service worker. */
    Bytes gzip;
    if (strcmp(name, "service-worker.js") == 0 || !site_pack_find(name, &gzip))
        return reply_error(MHD_HTTP_NOT_FOUND, "The editor has no such file.");

    bool compressed = accepts_gzip(http_header(connection, "Accept-Encoding"));
    const char *type = media_type(name);
    Reply reply = compressed ? reply_static(type, gzip) : reply_inflated(type, gzip);
    if (compressed)
        reply_set_header(reply, "Content-Encoding", "gzip");
    reply_set_header(reply, "Vary", "Accept-Encoding");

    /* A published page has its scripts inside it. This lets them run, and reach nothing. */
    if (strcmp(path_file_name(name), "preview.html") == 0)
        reply_set_header(reply, "Content-Security-Policy",
                         "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src "
                         "'unsafe-inline'; "
                         "img-src data:; connect-src data:; frame-ancestors 'self'");

    /* The other files lie in a folder that is named after their contents. */
    if (strcmp(name, SITE_PAGE) != 0)
        reply_set_header(reply, "Cache-Control", "max-age=31536000, immutable");
    return reply;
}
