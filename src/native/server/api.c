#include "native/server/api.h"

#include "base/json/json_writer.h"
#include "base/text/path.h"
#include "native/server/user_config.h"

#include <stdio.h>
#include <unistd.h>

enum { MAX_JSON_SIZE = 1 << 20, MAX_APPEND_SIZE = 256 << 20 };

typedef enum { NO_HANDLE, WORKSPACE_HANDLE, FILE_HANDLE } HandleKind;
typedef enum { NO_BODY, JSON_BODY, BYTES_BODY, STREAMED_BODY } BodyKind;

typedef struct {
    const char *method, *name;
    HandleKind handle; /* what the query's `handle` must name */
    BodyKind body;
    Reply (*answer)(ApiCall *call);
} Route;

struct ApiCall {
    Api *api;
    Connection *connection;
    const Route *route;
    const Handle *handle;

    Buffer body;
    const Json *json;   /* the body, for JSON_BODY */
    FolderWrite *write; /* takes the body's place, for STREAMED_BODY */

    /* Browsers read no reply until they have sent the whole body, so a refusal waits here. */
    Reply refusal;

    Arena arena;
    Buffer text; /* a JSON reply, as it is being written */
    JsonWriter writer;
    Error error;
};

static Reply reply_json(const ApiCall *call)
{
    return reply_bytes(MHD_HTTP_OK, "application/json", buffer_bytes(&call->text));
}

static Reply reply_result(const ApiCall *call, FolderResult result)
{
    static const unsigned statuses[] = {
        [FOLDER_CONFLICT] = MHD_HTTP_CONFLICT,
        [FOLDER_MISSING] = MHD_HTTP_NOT_FOUND,
        [FOLDER_FULL] = MHD_HTTP_INSUFFICIENT_STORAGE,
        [FOLDER_DENIED] = MHD_HTTP_FORBIDDEN,
        [FOLDER_FAILED] = MHD_HTTP_INTERNAL_SERVER_ERROR,
    };
    return result == FOLDER_OK ? reply_done() : reply_error(statuses[result], call->error.message);
}

static Reply reply_unknown_handle(void)
{
    return reply_error(MHD_HTTP_GONE, "This server issued no such handle.");
}

static const Handle *query_handle(const ApiCall *call, const char *parameter, HandleKind kind)
{
    const char *key = http_query(call->connection, parameter);
    const Handle *handle = key ? handles_find(&call->api->handles, key) : NULL;
    return handle && kind == (*handle->name ? FILE_HANDLE : WORKSPACE_HANDLE) ? handle : NULL;
}

/* Workspaces */

const Handle *api_open_workspace(Api *api, const char *path, bool create, Error *error)
{
    const Handle *workspace = handles_open_workspace(&api->handles, path, create, error);
    Error warning;
    if (workspace && !user_recent_workspaces_add(workspace->folder->path, &warning))
        fprintf(stderr, "firefly: cannot remember the workspace: %s\n", warning.message);
    return workspace;
}

static void write_workspace(JsonWriter *writer, const char *path, const Handle *handle)
{
    const char *name = path_file_name(path);
    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), bytes_hash(bytes_of(path)));
    json_write_string(json_key(writer, "name"), *name ? name : path);
    json_write_string(json_key(writer, "location"), path);
    if (handle)
        json_write_string(json_key(writer, "handle"), handle->key.text);
    json_end_object(writer);
}

static Reply reply_opened(ApiCall *call, const char *path, bool create)
{
    const Handle *workspace = api_open_workspace(call->api, path, create, &call->error);
    if (!workspace) {
        bool is_missing = !create && access(path, F_OK) != 0;
        return reply_result(call, is_missing ? FOLDER_MISSING : FOLDER_FAILED);
    }
    write_workspace(&call->writer, workspace->folder->path, workspace);
    return reply_json(call);
}

static Reply open_start_workspace(ApiCall *call)
{
    return reply_opened(call, call->api->start_path, true);
}

static Reply open_workspace(ApiCall *call)
{
    const char *typed = json_string_or(json_get(call->json, "path"), "");
    const char *path = user_expand_home(typed, &call->arena);
    if (path[0] != '/')
        return reply_error(MHD_HTTP_BAD_REQUEST, "Give the folder's whole path, from / or ~/.");
    return reply_opened(call, path, json_bool_or(json_get(call->json, "create"), false));
}

static Reply list_recent(ApiCall *call)
{
    const Json *paths = user_recent_workspaces(&call->arena);
    json_begin_array(&call->writer);
    for (size_t i = 0; i < json_length(paths); i++) {
        const char *path = json_string_or(json_at(paths, i), "");
        if (access(path, F_OK) == 0)
            write_workspace(&call->writer, path, NULL);
    }
    json_end_array(&call->writer);
    return reply_json(call);
}

static Reply list_files(ApiCall *call)
{
    FolderListing listing;
    if (!folder_list(call->handle->folder, &call->arena, &listing, &call->error))
        return reply_result(call, FOLDER_FAILED);

    JsonWriter *writer = &call->writer;
    json_begin_array(writer);
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.items[i];
        json_begin_object(writer);
        json_write_string(json_key(writer, "name"), entry->name);
        json_write_integer(json_key(writer, "size"), (int64_t)entry->size);
        json_write_string(json_key(writer, "stamp"), entry->stamp.text);
        json_end_object(writer);
    }
    json_end_array(writer);
    return reply_json(call);
}

static Reply name_file(ApiCall *call)
{
    const char *name = json_string_or(json_get(call->json, "name"), "");
    const Handle *file = handles_name_file(&call->api->handles, call->handle, name, &call->error);
    if (!file)
        return reply_result(call, FOLDER_DENIED);
    json_write_string(&call->writer, file->key.text);
    return reply_json(call);
}

/* Files */

static Reply read_file(ApiCall *call)
{
    int descriptor;
    FolderEntry entry;
    FolderResult result = folder_open_file(call->handle->folder, call->handle->name, &descriptor,
                                           &entry, &call->error);
    if (result != FOLDER_OK)
        return reply_result(call, result);
    Reply reply = reply_file(descriptor, entry.size);
    reply_set_header(reply, "Firefly-Stamp", entry.stamp.text);
    return reply;
}

static Reply reply_stamp(const ApiCall *call, FolderResult result, const FolderStamp *stamp)
{
    Reply reply = reply_result(call, result);
    if (result == FOLDER_OK)
        reply_set_header(reply, "Firefly-Stamp", stamp->text);
    return reply;
}

static Reply write_file(ApiCall *call)
{
    const char *expected = http_query(call->connection, "expect");
    if (!expected)
        return reply_error(MHD_HTTP_BAD_REQUEST, "A write must say what it expects to replace.");
    FolderStamp stamp;
    FolderResult result = folder_write_commit(call->write, expected, &stamp, &call->error);
    return reply_stamp(call, result, &stamp);
}

static Reply append_to_file(ApiCall *call)
{
    uint64_t offset;
    if (!http_parse_size(http_query(call->connection, "offset"), &offset))
        return reply_error(MHD_HTTP_BAD_REQUEST, "An append must give its offset.");
    return reply_result(call, folder_append(call->handle->folder, call->handle->name, offset,
                                            buffer_bytes(&call->body), &call->error));
}

static Reply move_file(ApiCall *call)
{
    const Handle *from = call->handle;
    const Handle *to = query_handle(call, "to", FILE_HANDLE);
    if (!to)
        return reply_unknown_handle();
    if (to->folder != from->folder)
        return reply_error(MHD_HTTP_BAD_REQUEST, "A file can move only within its workspace.");
    const char *expected = http_query(call->connection, "expect");
    FolderStamp stamp;
    FolderResult result =
        folder_move(from->folder, from->name, to->name, expected ? expected : FOLDER_EXPECT_ABSENT,
                    &stamp, &call->error);
    return reply_stamp(call, result, &stamp);
}

static Reply remove_file(ApiCall *call)
{
    return reply_result(call,
                        folder_remove(call->handle->folder, call->handle->name, &call->error));
}

/* Settings */

static Reply read_settings(ApiCall *call)
{
    const Json *settings = user_settings(&call->arena);
    json_write_value(&call->writer, settings ? settings : &(Json){.type = JSON_OBJECT});
    return reply_json(call);
}

static Reply change_settings(ApiCall *call)
{
    if (!user_settings_check(call->json, &call->error))
        return reply_error(MHD_HTTP_BAD_REQUEST, call->error.message);
    bool ok = user_settings_change(call->json, &call->error);
    return reply_result(call, ok ? FOLDER_OK : FOLDER_FAILED);
}

/* Dispatch */

static const Route routes[] = {
    {"POST", "start", NO_HANDLE, NO_BODY, open_start_workspace},
    {"POST", "open", NO_HANDLE, JSON_BODY, open_workspace},
    {"GET", "recent", NO_HANDLE, NO_BODY, list_recent},
    {"GET", "list", WORKSPACE_HANDLE, NO_BODY, list_files},
    {"POST", "handle", WORKSPACE_HANDLE, JSON_BODY, name_file},
    {"GET", "file", FILE_HANDLE, NO_BODY, read_file},
    {"PUT", "file", FILE_HANDLE, STREAMED_BODY, write_file},
    {"PATCH", "file", FILE_HANDLE, BYTES_BODY, append_to_file},
    {"DELETE", "file", FILE_HANDLE, NO_BODY, remove_file},
    {"POST", "move", FILE_HANDLE, NO_BODY, move_file},
    {"GET", "settings", NO_HANDLE, NO_BODY, read_settings},
    {"PATCH", "settings", NO_HANDLE, JSON_BODY, change_settings},
};

static const Route *find_route(const char *method, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (strcmp(routes[i].method, method) == 0 && strcmp(routes[i].name, name) == 0)
            return &routes[i];
    return NULL;
}

/* Returns a refusal, or no reply if the call can go on. */
static Reply prepare(ApiCall *call)
{
    const Route *route = call->route;
    if (!route)
        return reply_error(MHD_HTTP_NOT_FOUND, "The server has no such route.");
    if (route->handle == NO_HANDLE)
        return (Reply){0};

    const Handle *handle = query_handle(call, "handle", route->handle);
    if (!handle)
        return reply_unknown_handle();
    call->handle = handle;
    FolderResult result = FOLDER_OK;
    if (route->body == STREAMED_BODY)
        result = folder_write_begin(handle->folder, handle->name, &call->write, &call->error);
    return result == FOLDER_OK ? (Reply){0} : reply_result(call, result);
}

ApiCall *api_call_begin(Api *api, Connection *connection, const char *method, const char *route)
{
    ApiCall *call = NEW(ApiCall, 1);
    *call = (ApiCall){api, connection, find_route(method, route), .writer = {&call->text}};
    call->refusal = prepare(call);
    return call;
}

void api_call_receive(ApiCall *call, Bytes piece)
{
    static const size_t limits[] = {[JSON_BODY] = MAX_JSON_SIZE, [BYTES_BODY] = MAX_APPEND_SIZE};
    if (call->refusal.status)
        return;
    if (call->route->body == STREAMED_BODY) {
        FolderResult result = folder_write_more(call->write, piece, &call->error);
        if (result != FOLDER_OK)
            call->refusal = reply_result(call, result);
    } else if (piece.size > limits[call->route->body] - call->body.size) {
        enum { CONTENT_TOO_LARGE = 413 }; /* its name differs between library versions */
        call->refusal = reply_error(CONTENT_TOO_LARGE, "The request is too large.");
    } else {
        buffer_append(&call->body, piece.data, piece.size);
    }
}

static Reply answer(ApiCall *call)
{
    if (call->route->body == JSON_BODY) {
        call->json = json_parse(buffer_bytes(&call->body), &call->arena, &call->error);
        if (!call->json)
            return reply_error(MHD_HTTP_BAD_REQUEST, call->error.message);
    }
    return call->route->answer(call);
}

static void end_write(ApiCall *call)
{
    if (call->write)
        folder_write_end(call->write);
    call->write = NULL;
}

Reply api_call_finish(ApiCall *call)
{
    Reply reply = call->refusal.status ? call->refusal : answer(call);
    call->refusal = (Reply){0};
    end_write(call); /* so that a failed write's draft is gone by the time the page hears of it */
    return reply;
}

void api_call_end(ApiCall *call)
{
    end_write(call);
    reply_discard(call->refusal);
    buffer_free(&call->body);
    buffer_free(&call->text);
    arena_free(&call->arena);
    memory_free(call);
}
