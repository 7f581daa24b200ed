#include "native/server/http.h"

#include <stdlib.h>

/* Scripts come only from the program itself. React and dockview set styles inline.
 * 'unsafe-eval' is for WebAssembly, and for tools that script the page: Playwright's
 * waitForFunction fails without it. The editor itself evaluates no text. */
static const char content_security_policy[] =
    "default-src 'none'; script-src 'self' 'unsafe-eval'; worker-src 'self'; frame-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; font-src 'self'; "
    "connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const char *http_header(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

const char *http_query(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

bool http_parse_size(const char *text, uint64_t *size)
{
    enum { MAX_DIGITS = 18 }; /* which fit a signed 64-bit file offset */
    size_t digits = text ? strspn(text, "0123456789") : 0;
    if (digits == 0 || digits > MAX_DIGITS || text[digits] != '\0')
        return false;
    *size = strtoull(text, NULL, 10);
    return true;
}

static Reply make_reply(unsigned status, const char *type, struct MHD_Response *response)
{
    if (!response)
        fatal("out of memory");
    Reply reply = {status, response};
    if (type)
        reply_set_header(reply, "Content-Type", type);
    return reply;
}

Reply reply_bytes(unsigned status, const char *type, Bytes body)
{
    return make_reply(
        status, type,
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_MUST_COPY));
}

Reply reply_static(const char *type, Bytes body)
{
    return make_reply(
        MHD_HTTP_OK, type,
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT));
}

/* Never a type that a browser would run or show, whatever the file is called. */
Reply reply_file(int descriptor, uint64_t size)
{
    return make_reply(MHD_HTTP_OK, "application/octet-stream",
                      MHD_create_response_from_fd64(size, descriptor));
}

Reply reply_error(unsigned status, const char *message)
{
    return reply_bytes(status, "text/plain; charset=utf-8", bytes_of(message));
}

Reply reply_done(void)
{
    return reply_bytes(MHD_HTTP_NO_CONTENT, NULL, bytes_of(""));
}

void reply_set_header(Reply reply, const char *name, const char *value)
{
    MHD_add_response_header(reply.response, name, value);
}

enum MHD_Result reply_send(Connection *connection, Reply reply)
{
    if (!MHD_get_response_header(reply.response, "Content-Security-Policy"))
        reply_set_header(reply, "Content-Security-Policy", content_security_policy);
    reply_set_header(reply, "Cross-Origin-Opener-Policy", "same-origin");
    reply_set_header(reply, "Cross-Origin-Resource-Policy", "same-origin");
    reply_set_header(reply, "X-Content-Type-Options", "nosniff");
    /* The page's address holds the token. With "no-referrer", Origin would be sent as "null". */
    reply_set_header(reply, "Referrer-Policy", "same-origin");
    if (!MHD_get_response_header(reply.response, "Cache-Control"))
        reply_set_header(reply, "Cache-Control", "no-store");

    enum MHD_Result result = MHD_queue_response(connection, reply.status, reply.response);
    reply_discard(reply);
    return result;
}

void reply_discard(Reply reply)
{
    if (reply.response)
        MHD_destroy_response(reply.response);
}
