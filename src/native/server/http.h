/* http.h: reading a request and building its reply, over libmicrohttpd. */
#pragma once

#include "base/buffer.h"

#include <microhttpd.h>

typedef struct MHD_Connection Connection;

/* Each must reach reply_send, which frees it. A status of 0 means that there is no reply yet. */
typedef struct {
    unsigned status;
    struct MHD_Response *response;
} Reply;

/* NULL if the request has none. */
const char *http_header(Connection *connection, const char *name);
const char *http_query(Connection *connection, const char *name);

/* Reads plain decimal digits. `text` may be NULL. */
bool http_parse_size(const char *text, uint64_t *size);

/* These copy `body`, but for reply_static, whose body must outlive the server. */
Reply reply_bytes(unsigned status, const char *type, Bytes body);
Reply reply_static(const char *type, Bytes body);

/* Streams `size` bytes from `descriptor`, and closes it. */
Reply reply_file(int descriptor, uint64_t size);

/* A message for the user, as plain text. */
Reply reply_error(unsigned status, const char *message);
Reply reply_done(void);

/* `value` must never be a user's text. */
void reply_set_header(Reply reply, const char *name, const char *value);

/* Adds the headers that confine the page, and forbids caching unless the reply allows it. */
enum MHD_Result reply_send(Connection *connection, Reply reply);
void reply_discard(Reply reply);
