/* server.h: serves the editor and its workspaces to the user's own browser, on 127.0.0.1.
 *
 * One thread of its own answers every request in turn, so nothing in this folder needs a lock. */
#pragma once

#include "base/error.h"
#include "native/server/secret.h"

typedef struct {
    const char *workspace; /* made if it does not exist */
    uint16_t port;         /* the first to try; 0 takes any free one */
    Secret token;
} ServerDesc;

typedef struct Server Server;

/* NULL on failure. */
Server *server_start(const ServerDesc *desc, Error *error);

/* The address to open, with the token. It lasts as long as the server. */
const char *server_url(const Server *server);
const char *server_workspace_path(const Server *server);

/* Lets the request in hand finish, and drops uploads that are incomplete. */
void server_stop(Server *server);
