/* The App, as web/engine calls it. Commands, requests and answers cross as JSON, with any bulk of
 * bytes beside them. Text that JavaScript passes in is on the heap, and is freed here. */
#include "formats/model_pack.h"
#include "wasm/engine/instance.h"
#include "wasm/export.h"

static App *app;
static Buffer text; /* what the last call had to say */
static Buffer packed_model;
static Bytes payload; /* of the request that engine_next_request gave last */

App *engine_app(void)
{
    return app;
}

WASM_EXPORT(void engine_create(uint32_t seed_high, uint32_t seed_low))
{
    app = app_create(
        &(AppDesc){APP_EDITOR, (uint64_t)seed_high << 32 | seed_low, .decodes_images = true});
}

/* Each of these is an address and a size, side by side. */
WASM_EXPORT(const void *engine_text(void))
{
    return &text;
}

WASM_EXPORT(const Bytes *engine_payload(void))
{
    return &payload;
}

/* Returns a RunOutcome. The text is the value, or the error. */
WASM_EXPORT(int engine_run(uint8_t *command, size_t size, uint32_t ticket))
{
    Error error;
    text.size = 0;
    RunOutcome outcome = app_run(app, (Bytes){command, size}, ticket, &text, &error);
    if (outcome == RUN_FAILED)
        buffer_append_string(&text, error.message);
    memory_free(command);
    return (int)outcome;
}

static void describe(const Request *request, JsonWriter *writer)
{
    static const char *const kinds[] = {
        "list",    "read",     "write",  "append", "move",  "remove", "copy",   "import", "decode",
        "outline", "simplify", "poster", "export", "pause", "lock",   "unlock", "notice", "reply"};
    json_begin_object(writer);
    json_write_string(json_key(writer, "kind"), kinds[request->kind]);
    json_write_string(json_key(writer, "name"), request->name ? request->name : "");
    json_write_string(json_key(writer, "to"), request->to ? request->to : "");
    json_write_string(json_key(writer, "expected"), request->expected ? request->expected : "");
    json_write_integer(json_key(writer, "source"), request->source);
    json_write_integer(json_key(writer, "ticket"), request->ticket);
    json_write_integer(json_key(writer, "offset"), (int64_t)request->offset);
    json_write_integer(json_key(writer, "format"), request->image.format);
    json_write_float(json_key(writer, "share"), request->share);
    if (request->options)
        fields_write(&export_options_fields, fields_all(&export_options_fields), request->options,
                     NULL, NULL, json_key(writer, "options"));
    json_end_object(writer);
}

/* Returns the request, which the text describes, or NULL. */
WASM_EXPORT(Request *engine_next_request(void))
{
    buffer_free(&packed_model);
    Request *request = app_next_request(app);
    if (!request)
        return NULL;
    text.size = 0;
    describe(request, &(JsonWriter){&text});
    if (request->model)
        model_pack(request->model, &packed_model);
    payload = request->kind == REQUEST_DECODE ? request->image.bytes : request->bytes;
    payload = request->model ? buffer_bytes(&packed_model) : payload;
    return request;
}

static void read_entries(const Json *list, Arena *arena, Answer *answer)
{
    FileEntry *entries = ARENA_NEW(arena, FileEntry, json_length(list));
    for (size_t i = 0; i < json_length(list); i++) {
        const Json *entry = json_at(list, i);
        entries[i] = (FileEntry){json_string_or(json_get(entry, "name"), ""),
                                 (uint64_t)json_number_or(json_get(entry, "size"), 0),
                                 json_string_or(json_get(entry, "stamp"), "")};
    }
    answer->entries = entries;
    answer->entry_count = json_length(list);
}

static Outcome read_outcome(const Json *failure)
{
    if (!failure)
        return OUTCOME_OK;
    if (strcmp(json_string_or(failure, ""), "conflict") == 0)
        return OUTCOME_CONFLICT;
    return strcmp(json_string_or(failure, ""), "missing") == 0 ? OUTCOME_MISSING : OUTCOME_FAILED;
}

WASM_EXPORT(void engine_answer(Request *request, uint8_t *json, size_t json_size, uint8_t *data,
                               size_t data_size))
{
    Arena arena = {0};
    Error error;
    const Json *fields = json_parse((Bytes){json, json_size}, &arena, &error);
    Answer answer = {read_outcome(json_get(fields, "failure")),
                     json_string_or(json_get(fields, "message"), ""),
                     json_string_or(json_get(fields, "stamp"), ""),
                     {data, data_size}};
    read_entries(json_get(fields, "entries"), &arena, &answer);

    /* A model and pixels stay in the block that they came in. */
    if (answer.outcome == OUTCOME_OK && request->kind == REQUEST_IMPORT) {
        if (!imported_model_unpack(data, data_size, &answer.model, &error))
            answer = (Answer){OUTCOME_FAILED, error.message};
        data = NULL;
    } else if (answer.outcome == OUTCOME_OK &&
               (request->kind == REQUEST_DECODE || request->kind == REQUEST_POSTER)) {
        answer.pixels = (Pixels){data, (PixelFormat)json_number_or(json_get(fields, "format"), 0),
                                 (uint32_t)json_number_or(json_get(fields, "width"), 0),
                                 (uint32_t)json_number_or(json_get(fields, "height"), 0),
                                 (BlockFormat)json_number_or(json_get(fields, "blocks"), 0)};
        data = NULL;
    }
    tasks_answer(&app->tasks, request, &answer);
    arena_free(&arena);
    memory_free(json);
    memory_free(data);
}
