#include "native/session.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "formats/optimise/simplify.h"
#include "native/codecs/codecs.h"
#include "native/fs/files.h"
#include "native/fs/workspace_path.h"
#include "native/model_files.h"
#include "native/render/render_poster.h"
#include "native/staged_import.h"

#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TICKET = 1 };

/* One request, with what its answer borrows. */
typedef struct {
    Session *session;
    const Request *request;
    Arena arena;
    Buffer content;
    Error error;
    Answer answer;
} Exchange;

static bool import_file(Exchange *exchange)
{
    const Session *session = exchange->session;
    const char *path = exchange->request->name;
    ImportedModel *model = &exchange->answer.model;
    if (exchange->request->source == SOURCE_WORKSPACE && session->staging.root)
        return staged_import(&session->staging, path, exchange->request->bytes, model,
                             &exchange->error);
    if (session->desc.script && path[0] != '/' && access(path, F_OK) != 0) {
        const char *beside = name_join(path_folder(session->desc.script), path, &exchange->arena);
        path = access(beside, F_OK) == 0 ? beside : path;
    }
    return import_from_disk(path, model, &exchange->error);
}

/* With no workspace the copy would never be read, so only its name is noted. */
static bool copy_file(Exchange *exchange)
{
    Staging *staging = &exchange->session->staging;
    Buffer original = {0};
    bool ok = !staging->root ||
              file_read(exchange->request->name, PTRDIFF_MAX, &original, &exchange->error);
    Request write = {REQUEST_WRITE, exchange->request->to, .expected = EXPECT_ABSENT,
                     .bytes = buffer_bytes(&original)};
    if (ok)
        staging_answer(staging, &write, &exchange->arena, &exchange->content, &exchange->answer);
    buffer_free(&original);
    return ok;
}

static bool read_outside_file(Exchange *exchange)
{
    bool ok = file_read(exchange->request->name, PTRDIFF_MAX, &exchange->content, &exchange->error);
    exchange->answer.bytes = buffer_bytes(&exchange->content);
    return ok;
}

static void warn(const Session *session, const char *text)
{
    if (session->desc.on_warning)
        session->desc.on_warning(session->desc.context, text);
    if (!session->desc.is_quiet)
        fprintf(stderr, "firefly: warning: %s\n", text);
}

static bool hold_export(Exchange *exchange)
{
    HeldExport held = {0};
    const Request *request = exchange->request;
    if (!export_model_with(request->model, request->name, request->options, &native_codecs,
                           &held.exported, &exchange->error))
        return false;
    exported_files_describe(&held.exported, &(JsonWriter){&exchange->content});
    exchange->answer.bytes = buffer_bytes(&exchange->content);
    held.makes_folder = request->options->is_folder;
    for (size_t i = 0; i < held.exported.warnings.count; i++)
        warn(exchange->session, held.exported.warnings.items[i]);
    held.path = memory_copy_string(exchange->request->name);
    array_push(&exchange->session->exports, held);
    return true;
}

static bool serve(Exchange *exchange)
{
    const Request *request = exchange->request;
    if (request->kind == REQUEST_READ && request->source != SOURCE_WORKSPACE)
        return read_outside_file(exchange);
    switch (request->kind) {
    case REQUEST_IMPORT:
        return import_file(exchange);
    case REQUEST_COPY:
        return copy_file(exchange);
    case REQUEST_EXPORT:
        return hold_export(exchange);
    case REQUEST_DECODE:
        return native_decode_image(request->image, &exchange->answer.pixels, &exchange->error) ||
               error_prefix(&exchange->error, "%s", request->name);
    case REQUEST_OUTLINE:
        if (!native_outline_text(request->name, &exchange->content, &exchange->error))
            return false;
        exchange->answer.bytes = buffer_bytes(&exchange->content);
        return true;
    case REQUEST_SIMPLIFY:
        simplify_to_indices(request->model, request->share, native_codecs.encoders,
                            &exchange->content);
        exchange->answer.bytes = buffer_bytes(&exchange->content);
        return true;
    case REQUEST_POSTER:
        return render_poster(&exchange->session->app->scene, (const PageView *)request->bytes.data,
                             &exchange->answer.pixels, &exchange->error);
    case REQUEST_LOCK:
    case REQUEST_UNLOCK:
        return true; /* nobody else sees what is staged */
    case REQUEST_NOTICE: {
        const Json *notice = json_parse(request->bytes, &exchange->arena, &exchange->error);
        if (strcmp(json_string_or(json_get(notice, "level"), ""), "info") != 0)
            warn(exchange->session, json_string_or(json_get(notice, "text"), ""));
        return true;
    }
    default:
        ASSERT(request->kind != REQUEST_APPEND); /* a script keeps no journal */
        staging_answer(&exchange->session->staging, request, &exchange->arena, &exchange->content,
                       &exchange->answer);
        return true;
    }
}

static bool take_reply(Exchange *exchange, Buffer *result, Error *error)
{
    const Json *reply = json_parse(exchange->request->bytes, &exchange->arena, error);
    if (!json_bool_or(json_get(reply, "ok"), false))
        return error_set(error, "%s", json_string_or(json_get(reply, "error"), ""));
    json_write_value(&(JsonWriter){result}, json_get(reply, "value"));
    return true;
}

bool session_run(Session *session, Bytes command, Buffer *result, Error *error)
{
    Buffer unwanted = {0};
    result = result ? result : &unwanted;
    bool ok = app_run(session->app, command, TICKET, result, error) != RUN_FAILED;
    for (Request *request; (request = app_next_request(session->app)) != NULL;) {
        Exchange exchange = {session, request};
        if (request->kind == REQUEST_REPLY)
            ok = take_reply(&exchange, result, error);
        else if (!serve(&exchange))
            exchange.answer = (Answer){OUTCOME_FAILED, exchange.error.message};
        tasks_answer(&session->app->tasks, request, &exchange.answer);
        arena_free(&exchange.arena);
        buffer_free(&exchange.content);
    }
    const Warnings *warnings = &session->staging.warnings;
    for (; session->told_count < warnings->count; session->told_count++)
        warn(session, warnings->items[session->told_count]);
    buffer_free(&unwanted);
    return ok;
}

bool session_run_on_file(Session *session, const char *op, const char *file, const char *flag,
                         Error *error)
{
    Buffer command = {0};
    JsonWriter writer = {&command};
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "op"), op);
    json_write_string(json_key(&writer, "file"), file);
    if (flag)
        json_write_bool(json_key(&writer, flag), true);
    json_end_object(&writer);
    bool ok = session_run(session, buffer_bytes(&command), NULL, error);
    buffer_free(&command);
    return ok;
}

bool session_open_workspace(Session *session, const char *root, const SessionDesc *desc,
                            Error *error)
{
    uint64_t seed = 0;
    if (!desc->repeats_ids && getentropy(&seed, sizeof seed) != 0)
        return error_set(error, "the system gives no random numbers");
    *session = (Session){.desc = *desc};
    if (!staging_open(&session->staging, root, error))
        return false;
    session->app = app_create(&(AppDesc){APP_SCRIPT, seed, desc->decodes_images});
    session->app->workspace.is_scratch = !root;
    return true;
}

bool session_open(Session *session, const char *path, const SessionDesc *desc, Error *error)
{
    bool is_scene = path_has_extension(path, "ffscene");
    if (!is_scene && !import_is_model(path))
        return error_set(error, "%s: expected a " MODEL_EXTENSIONS "or .ffscene file", path);

    Arena arena = {0};
    WorkspacePath scene = {0};
    bool ok = (!is_scene || workspace_path_find(path, &arena, &scene, error)) &&
              session_open_workspace(session, scene.root, desc, error);
    if (ok) {
        ok = is_scene ? session_run_on_file(session, "open", scene.name,
                                            desc->may_create ? "create" : NULL, error)
                      : session_run_on_file(session, "import", path, NULL, error);
        if (!ok)
            session_close(session);
    }
    arena_free(&arena);
    return ok;
}

void session_close(Session *session)
{
    memory_free((Bake *)session->app->scene.frame.bake);
    app_destroy(session->app);
    staging_close(&session->staging);
    for (size_t i = 0; i < session->exports.count; i++) {
        memory_free(session->exports.items[i].path);
        exported_files_free(&session->exports.items[i].exported);
    }
    array_free(&session->exports);
}

bool session_write_exports(const Session *session, Error *error)
{
    for (size_t i = 0; i < session->exports.count; i++) {
        const HeldExport *held = &session->exports.items[i];
        Buffer folder = {0};
        buffer_append(&folder, held->path, (size_t)(path_file_name(held->path) - held->path));
        if (held->makes_folder) /* if this fails, so does the writing, which says why */
            mkdir(buffer_string(&folder), 0777);
        buffer_free(&folder);
        if (!export_write_files(&held->exported.files, held->path, error))
            return false;
    }
    return true;
}

/* Exports come second, since they may go into a folder that the commit makes. */
bool session_commit(Session *session, Error *error)
{
    if (!session->exports.count)
        return staging_commit(&session->staging, error);
    Staging inverse;
    if (!staging_open_inverse(&session->staging, &inverse, error))
        return false;
    bool is_saved = staging_commit(&session->staging, error);
    bool ok = is_saved && session_write_exports(session, error);
    if (is_saved && !ok)
        staging_commit(&inverse, &(Error){0});
    staging_close(&inverse);
    return ok;
}
