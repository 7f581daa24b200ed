#include "native/server/server.h"

#include "native/server/api.h"
#include "native/server/site.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PORT_ATTEMPTS = 100, IDLE_SECONDS = 300, CONNECTION_BUFFER_SIZE = 512 << 10 };

struct Server {
    struct MHD_Daemon *daemon;
    uint16_t port;
    Secret token;
    char url[96];
    Api api;
};

/* Another site can point its own name at 127.0.0.1, but the browser still sends that name. */
static bool is_own_host(const Server *server, const char *host)
{
    Bytes port = bytes_of(host ? host : "");
    Bytes name = bytes_take_until(&port, ':');
    uint64_t number = 80;
    if (port.size && !http_parse_size((const char *)port.data, &number))
        return false;
    return (bytes_is(name, "127.0.0.1") || bytes_is(name, "localhost")) && number == server->port;
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return text && bytes_starts_with(bytes_of(text), prefix) ? text + strlen(prefix) : NULL;
}

/* Browsers send Origin with whatever another site's scripts or forms ask for. */
static bool is_own_request(const Server *server, Connection *connection)
{
    const char *host = http_header(connection, "Host");
    const char *origin = http_header(connection, "Origin");
    const char *origin_host = after_prefix(origin, "http://");
    return is_own_host(server, host) &&
           (!origin || (origin_host && strcmp(origin_host, host) == 0));
}

static Reply reply_wrong_token(void)
{
    Reply reply =
        reply_error(MHD_HTTP_UNAUTHORIZED, "This address has expired, or lacks its token. "
                                           "Open the whole address that `firefly edit` printed.");
    reply_set_header(reply, "WWW-Authenticate", "Bearer");
    return reply;
}

/* The editor's scripts are no secret. Its page wants the token only to explain a stale address. */
static Reply reply_site(const Server *server, Connection *connection, const char *method,
                        const char *path)
{
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return reply_error(MHD_HTTP_NOT_FOUND, "The server has no such route.");
    const char *name = path + (*path == '/');
    if (*name && strcmp(name, SITE_PAGE) != 0)
        return site_reply(connection, name);
    if (!secret_matches(&server->token, http_query(connection, "token")))
        return reply_wrong_token();
    return site_reply(connection, SITE_PAGE);
}

static enum MHD_Result begin_request(Server *server, Connection *connection, const char *method,
                                     const char *path, void **call)
{
    if (!is_own_request(server, connection))
        return reply_send(connection,
                          reply_error(MHD_HTTP_FORBIDDEN, "Firefly answers only its own page."));
    const char *route = after_prefix(path, "/api/");
    if (!route)
        return reply_send(connection, reply_site(server, connection, method, path));

    const char *token = after_prefix(http_header(connection, "Authorization"), "Bearer ");
    if (!secret_matches(&server->token, token))
        return reply_send(connection, reply_wrong_token());
    *call = api_call_begin(&server->api, connection, method, route);
    return MHD_YES;
}

/* Called once for the headers, once for each piece of the body, and once more at its end. */
static enum MHD_Result on_request(void *server, Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **call)
{
    (void)version;
    if (!*call)
        return begin_request(server, connection, method, path, call);
    if (*piece_size == 0)
        return reply_send(connection, api_call_finish(*call));
    api_call_receive(*call, (Bytes){(const uint8_t *)piece, *piece_size});
    *piece_size = 0;
    return MHD_YES;
}

static void on_request_end(void *server, Connection *connection, void **call,
                           enum MHD_RequestTerminationCode reason)
{
    (void)server, (void)connection, (void)reason;
    if (*call)
        api_call_end(*call);
    *call = NULL;
}

/* Returns the socket and sets `*port` to the one it got, or returns -1 and sets errno. */
static int listen_on(uint16_t *port)
{
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener < 0)
        return -1;
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    fcntl(listener, F_SETFL, O_NONBLOCK);

    /* A restart must get the same port at once: the browser holds unsent edits by origin. */
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        int reason = errno;
        close(listener);
        errno = reason;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

static bool listen_from(Server *server, uint16_t first_port, int *listener, Error *error)
{
    int last_port = MIN(first_port + PORT_ATTEMPTS - 1, UINT16_MAX);
    for (int port = first_port; port <= last_port; port++) {
        server->port = (uint16_t)port;
        if ((*listener = listen_on(&server->port)) >= 0)
            return true;
        if (errno != EADDRINUSE)
            return error_set(error, "cannot listen on port %d: %s", port, strerror(errno));
    }
    return error_set(error, "ports %d to %d are all in use", first_port, last_port);
}

static bool serve(Server *server, int listener, const char *path, Error *error)
{
    const Handle *workspace = api_open_workspace(&server->api, path, true, error);
    if (!workspace) {
        close(listener);
        return false;
    }
    server->api.start_path =
        arena_string(&server->api.handles.arena, bytes_of(workspace->folder->path));

    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, server,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_SIZE,
        MHD_OPTION_END);
    /* clang-format on */
    return server->daemon || error_set(error, "cannot start the web server");
}

Server *server_start(const ServerDesc *desc, Error *error)
{
    Server *server = NEW(Server, 1);
    server->token = desc->token;
    int listener = -1;
    if (!listen_from(server, desc->port, &listener, error) ||
        !serve(server, listener, desc->workspace, error)) {
        server_stop(server);
        return NULL;
    }
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d/?token=%s", server->port,
             server->token.text);
    return server;
}

const char *server_url(const Server *server)
{
    return server->url;
}

const char *server_workspace_path(const Server *server)
{
    return server->api.start_path;
}

void server_stop(Server *server)
{
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    handles_free(&server->api.handles);
    memory_free(server);
}
