#include "formats/import.h"

#include "base/text/path.h"
#include "formats/format.h"

struct Import {
    const Format *format;
    Reading reading;
    ImportedModel result;

    /* How `result` stood after parsing, for each attempt at resolving to start from. */
    ArenaMark parsed_mark;
    size_t parsed_warning_count, parsed_content_count;
};

enum { HASHED_PIECE_COUNT = 16, LEAST_SHARED_SIZE = 4 << 20 };

typedef struct {
    Bytes content;
    uint64_t hashes[HASHED_PIECE_COUNT];
} Hashing;

static void hash_piece(void *context, uint32_t index)
{
    Hashing *hashing = context;
    size_t step = hashing->content.size / HASHED_PIECE_COUNT + 1;
    Bytes rest = bytes_skip(hashing->content, MIN(index * step, hashing->content.size));
    hashing->hashes[index] = file_content_hash(bytes_slice(rest, 0, MIN(step, rest.size)));
}

/* In pieces, so that threads can share a large file. */
static uint64_t hash_main_file(Bytes content, const ImportHost *host)
{
    Hashing hashing = {content};
    if (host->run_in_parallel && content.size >= LEAST_SHARED_SIZE)
        host->run_in_parallel(HASHED_PIECE_COUNT, hash_piece, &hashing);
    else
        for (uint32_t i = 0; i < HASHED_PIECE_COUNT; i++)
            hash_piece(&hashing, i);
    return bytes_hash((Bytes){(const uint8_t *)hashing.hashes, sizeof hashing.hashes});
}

Import *import_begin(const char *path, const ImportHost *host, Error *error)
{
    const Format *format = format_find(path);
    if (!format) {
        const char *advice = import_advice(path);
        error_write(error, "%s: %s", path_file_name(path),
                    advice ? advice
                           : "not a kind of file that Firefly imports (" MODEL_EXTENSIONS
                             "images)");
        return NULL;
    }
    FileContent content;
    if (!host->files.read(host->files.context, path, NULL, &content, error))
        return NULL;

    Import *import = NEW(Import, 1);
    import->format = format;
    import->reading = (Reading){memory_copy_string(path), host, &import->result,
                                NEW(uint8_t, format->state_size)};
    import->result.main_size = content.bytes.size;
    import->result.main_hash = hash_main_file(content.bytes, host);
    bool is_real = check_file_is_real(content.bytes, error);
    if (!is_real)
        file_content_release(&content);
    if (!is_real || !format->parse(&import->reading, content, error)) {
        error_write_prefix(error, "%s", path_file_name(path));
        import_end(import, NULL);
        return NULL;
    }
    import->parsed_mark = arena_mark(&import->result.arena);
    import->parsed_warning_count = import->result.warnings.count;
    import->parsed_content_count = import->result.contents.count;
    return import;
}

static void forget_last_attempt(Import *import)
{
    ImportedModel *result = &import->result;
    arena_rewind(&result->arena, import->parsed_mark);
    while (result->warnings.count > import->parsed_warning_count)
        memory_free(array_pop(&result->warnings));
    while (result->contents.count > import->parsed_content_count)
        file_content_release(&array_pop(&result->contents));
}

bool import_resolve(Import *import, Error *error)
{
    forget_last_attempt(import);
    Reading *reading = &import->reading;
    SideFiles side;
    side_files_begin(&side, reading->host, reading->path, &import->result);
    bool ok = !import->format->resolve || import->format->resolve(reading, &side, error);
    side_files_end(&side);
    return ok || error_prefix(error, "%s", path_file_name(reading->path));
}

void import_end(Import *import, ImportedModel *out)
{
    if (out)
        *out = import->result;
    else
        imported_model_free(&import->result);
    if (import->format->free_state)
        import->format->free_state(import->reading.state);
    memory_free(import->reading.state);
    memory_free((char *)import->reading.path);
    memory_free(import);
}

bool import_model(const char *path, const ImportHost *host, ImportedModel *out, Error *error)
{
    Import *import = import_begin(path, host, error);
    if (!import)
        return false;
    bool ok = import_resolve(import, error);
    import_end(import, ok ? out : NULL);
    return ok;
}
