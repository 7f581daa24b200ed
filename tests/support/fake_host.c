#include "support/fake_host.h"

#include "formats/import.h"
#include "formats/model_pack.h"
#include "formats/optimise/simplify.h"
#include "native/codecs/codecs.h"
#include "support/desk.h"

static FileList *workspace(FakeHost *host)
{
    return host->shared ? host->shared : &host->files;
}

static NamedFile *find(const FileList *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    return NULL;
}

static void put(FileList *files, const char *name, const Bytes *content)
{
    NamedFile *old = find(files, name);
    NamedFile replaced = old ? *old : (NamedFile){0};
    if (old)
        *old = array_pop(files);
    if (content)
        file_list_add(files, name, *content);
    memory_free(replaced.name);
    memory_free((void *)replaced.bytes.data);
}

void fake_files_put(FileList *files, const char *name, const char *text)
{
    Bytes content = bytes_of(text ? text : "");
    put(files, name, text ? &content : NULL);
}

void fake_files_move(FileList *files, const char *from, const char *to)
{
    const NamedFile *file = find(files, from);
    ASSERT(file);
    put(files, to, &(Bytes){file->bytes.data, file->bytes.size});
    put(files, from, NULL);
}

static const char *stamp_of(FakeHost *host, const NamedFile *file)
{
    return file ? arena_format(&host->arena, "%s", id_format(bytes_hash(file->bytes)).text)
                : EXPECT_ABSENT;
}

static Answer refusal(FakeHost *host, Outcome outcome, const Request *request)
{
    static const char *const reasons[] = {"", "it has changed", "no such file", "the disk is full"};
    return (Answer){outcome, arena_format(&host->arena, "%s: %s", request->name, reasons[outcome])};
}

static Answer list(FakeHost *host)
{
    file_list_source(workspace(host)); /* sorts it */
    FileEntry *entries = ARENA_NEW(&host->arena, FileEntry, workspace(host)->count);
    for (size_t i = 0; i < workspace(host)->count; i++)
        entries[i] =
            (FileEntry){workspace(host)->items[i].name, workspace(host)->items[i].bytes.size,
                        stamp_of(host, &workspace(host)->items[i])};
    return (Answer){.entries = entries, .entry_count = workspace(host)->count};
}

/* Packed and unpacked as in the browser, so that the model borrows nothing from the files. */
static Answer import(FakeHost *host, const Request *request)
{
    ImportHost importer = {file_list_source(request->source ? &host->dropped : workspace(host)),
                           &native_codecs, .hints = request->bytes};
    ImportedModel model;
    Error *error = ARENA_NEW(&host->arena, Error, 1);
    if (!import_model(request->name, &importer, &model, error))
        return (Answer){OUTCOME_FAILED, error->message};
    Buffer packed = {0};
    Answer answer = {0};
    imported_model_pack(&model, &packed);
    imported_model_free(&model);
    assert_true(imported_model_unpack(packed.data, packed.size, &answer.model, error));
    return answer;
}

static Answer decode(FakeHost *host, const Request *request)
{
    Answer answer = {0};
    Error error;
    if (native_decode_image(request->image, &answer.pixels, &error))
        return answer;
    return (Answer){OUTCOME_FAILED,
                    arena_format(&host->arena, "%s: %s", request->name, error.message)};
}

static Answer outline(FakeHost *host, const Request *request)
{
    Buffer segments = {0};
    bool ok = native_outline_text(request->name, &segments, &(Error){0});
    Answer answer = {
        ok ? OUTCOME_OK : OUTCOME_FAILED, "no font",
        .bytes = {arena_copy(&host->arena, segments.data, segments.size), segments.size}};
    buffer_free(&segments);
    return answer;
}

static Answer simplify(FakeHost *host, const Request *request)
{
    Buffer indices = {0};
    simplify_to_indices(request->model, request->share, native_codecs.encoders, &indices);
    Answer answer = {.bytes = {arena_copy(&host->arena, indices.data, indices.size), indices.size}};
    buffer_free(&indices);
    return answer;
}

static Answer append(FakeHost *host, const Request *request, const NamedFile *file)
{
    if (request->offset > (file ? file->bytes.size : 0))
        return refusal(host, OUTCOME_CONFLICT, request);
    Buffer content = {0};
    buffer_append(&content, file ? file->bytes.data : NULL, request->offset);
    buffer_append(&content, request->bytes.data, request->bytes.size);
    put(workspace(host), request->name, &(Bytes){content.data, content.size});
    buffer_free(&content);
    return (Answer){0};
}

static Answer change(FakeHost *host, const Request *request)
{
    const NamedFile *file =
        find(request->kind == REQUEST_COPY ? &host->dropped : workspace(host), request->name);
    if (request->kind == REQUEST_APPEND)
        return append(host, request, file);
    if (request->kind == REQUEST_WRITE) {
        if (strcmp(request->expected, EXPECT_ANY) != 0 &&
            strcmp(request->expected, stamp_of(host, file)) != 0)
            return refusal(host, OUTCOME_CONFLICT, request);
        put(workspace(host), request->name, &request->bytes);
        return (Answer){.stamp = stamp_of(host, find(workspace(host), request->name))};
    }
    if (request->kind != REQUEST_REMOVE) {
        const char *expected = request->expected ? request->expected : EXPECT_ABSENT;
        if (!file || strcmp(expected, stamp_of(host, find(workspace(host), request->to))) != 0)
            return refusal(host, file ? OUTCOME_CONFLICT : OUTCOME_MISSING, request);
        put(workspace(host), request->to, &(Bytes){file->bytes.data, file->bytes.size});
    }
    if (request->kind != REQUEST_COPY)
        put(workspace(host), request->name, NULL);
    return (Answer){0};
}

/* A lock with a name is a claim, which does not wait. */
static Answer lock(FakeHost *host, const Request *request)
{
    Id name = request->name ? bytes_hash(bytes_of(request->name)) : 0;
    if (name && request->kind == REQUEST_UNLOCK)
        id_map_remove(&host->claims, name);
    else if (name && id_map_get(&host->claims, name))
        return refusal(host, OUTCOME_CONFLICT, request);
    else if (name)
        id_map_put(&host->claims, name, 1);
    return (Answer){0};
}

static void take_reply(FakeHost *host, Bytes text)
{
    const Json *reply = json_parse(text, &host->arena, &host->error);
    host->value = json_get(reply, "value");
    error_write(&host->error, "%s", json_string_or(json_get(reply, "error"), ""));
}

static Answer serve(FakeHost *host, const Request *request)
{
    const NamedFile *file =
        request->kind == REQUEST_READ
            ? find(request->source ? &host->dropped : workspace(host), request->name)
            : NULL;
    switch (request->kind) {
    case REQUEST_LIST:
        return list(host);
    case REQUEST_READ:
        return file ? (Answer){.stamp = stamp_of(host, file), .bytes = file->bytes}
                    : refusal(host, OUTCOME_MISSING, request);
    case REQUEST_IMPORT:
        return import(host, request);
    case REQUEST_DECODE:
        return decode(host, request);
    case REQUEST_OUTLINE:
        return outline(host, request);
    case REQUEST_SIMPLIFY:
        return simplify(host, request);
    case REQUEST_PAUSE:
        return (Answer){0};
    case REQUEST_LOCK:
    case REQUEST_UNLOCK:
        return lock(host, request);
    case REQUEST_NOTICE:
        buffer_append(&host->notices, request->bytes.data, request->bytes.size);
        return (Answer){0};
    case REQUEST_REPLY:
        take_reply(host, request->bytes);
        return (Answer){0};
    default:
        return change(host, request);
    }
}

static void pump(FakeHost *host)
{
    for (Request *request; (request = app_next_request(host->app)) != NULL;) {
        bool is_change = request->kind >= REQUEST_WRITE && request->kind <= REQUEST_COPY;
        bool strikes =
            is_change && host->fault &&
            (host->has_struck ? host->fault != FAULT_FAIL : host->changes_until_fault-- == 0);
        host->has_struck |= strikes;
        strikes &=
            host->fault != FAULT_FULL || request->bytes.size || request->kind == REQUEST_COPY;
        bool is_held = request->kind == REQUEST_PAUSE && host->holds_pause;
        host->holds_pause &= !is_held;
        is_held |= host->stalled_kinds >> request->kind & 1;
        if (is_held || (strikes && host->fault == FAULT_DELAY)) {
            array_push(&host->delayed, request);
            continue;
        }
        Answer answer = strikes ? refusal(host, OUTCOME_FAILED, request) : serve(host, request);
        tasks_answer(&host->app->tasks, request, &answer);
    }
}

void fake_host_arm(FakeHost *host, Fault fault, size_t changes_until_fault)
{
    host->fault = fault;
    host->changes_until_fault = changes_until_fault;
    host->has_struck = false;
}

void fake_host_resume(FakeHost *host)
{
    host->fault = FAULT_NONE;
    host->stalled_kinds = 0;
    for (size_t i = 0; i < host->delayed.count; i++) {
        Answer answer = serve(host, host->delayed.items[i]);
        tasks_answer(&host->app->tasks, host->delayed.items[i], &answer);
    }
    array_free(&host->delayed);
    pump(host);
}

const Json *fake_host_try(FakeHost *host, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_text(&host->arena, format, arguments);
    va_end(arguments);

    Buffer result = {0};
    RunOutcome outcome = app_run(host->app, bytes_of(command), 1, &result, &host->error);
    host->value =
        outcome == RUN_DONE ? json_parse(buffer_bytes(&result), &host->arena, &host->error) : NULL;
    buffer_free(&result);
    pump(host);
    return host->value;
}

FakeHost fake_host_second_tab(FakeHost *first)
{
    return (FakeHost){.shared = workspace(first),
                      .launch_count = id_scramble(++first->launch_count),
                      .is_reloaded = true};
}

void fake_host_start(FakeHost *host, const char *tab, const char *resume)
{
    if (host->app)
        app_destroy(host->app);
    host->app = app_create(&(AppDesc){APP_EDITOR, id_scramble(++host->launch_count)});
    id_map_free(&host->claims);
    host->fault = host->starts_with_fault ? host->fault : FAULT_NONE;
    host->notices.size = 0;
    fake_host_run(host,
                  "{'op':'start','tab':'%s','other_tabs':['open'],'reloaded':%s,'resume':'%s',"
                  "'failed_starts':%d}",
                  tab, host->is_reloaded ? "true" : "false", resume, host->failed_starts);
}

void fake_host_free(FakeHost *host)
{
    app_destroy(host->app);
    id_map_free(&host->claims);
    file_list_free(&host->files);
    file_list_free(&host->dropped);
    buffer_free(&host->notices);
    arena_free(&host->arena);
}

const char *fake_host_read(FakeHost *host, const char *name)
{
    const NamedFile *file = find(workspace(host), name);
    return file ? arena_string(&host->arena, file->bytes) : NULL;
}

const char *fake_host_alter(FakeHost *host, const char *name, const char *from, const char *to)
{
    const char *text = fake_host_read(host, name);
    const char *at = text ? strstr(text, from) : NULL;
    ASSERT(at);
    text = arena_format(&host->arena, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    fake_files_put(workspace(host), name, text);
    return text;
}

const char *fake_host_names(FakeHost *host)
{
    return json_join(&host->arena, fake_host_run(host, "{'op':'list'}"), "name", ",");
}

size_t fake_host_object_count(FakeHost *host)
{
    return json_length(fake_host_run(host, "{'op':'list'}"));
}

const char *fake_host_status(FakeHost *host, const char *key)
{
    return json_text(&host->arena, json_get(fake_host_run(host, "{'op':'status'}"), key));
}

const char *fake_host_documents(FakeHost *host)
{
    Buffer text = scene_files(&host->app->scene);
    const char *copy = arena_string(&host->arena, buffer_bytes(&text));
    buffer_free(&text);
    return copy;
}
