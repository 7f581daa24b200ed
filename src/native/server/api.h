/* api.h: the routes under /api/, which docs/storage.md lists. The caller has checked the token. */
#pragma once

#include "native/server/handles.h"
#include "native/server/http.h"

/* What lasts from one request to the next. */
typedef struct {
    Handles handles;
    const char *start_path; /* the workspace that the program was started on */
} Api;

/* Opens a workspace and puts it first among the recent ones. NULL on failure. */
const Handle *api_open_workspace(Api *api, const char *path, bool create, Error *error);

/* One request: begin, receive each piece of its body, then finish. Call end in any case. */
typedef struct ApiCall ApiCall;

ApiCall *api_call_begin(Api *api, Connection *connection, const char *method, const char *route);
void api_call_receive(ApiCall *call, Bytes piece);
Reply api_call_finish(ApiCall *call);
void api_call_end(ApiCall *call);
