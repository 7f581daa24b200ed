/* The heavy work that the page gives to workers. web/jobs/jobs.ts is the other side.
 *
 * JavaScript begins a Job, gives it files, calls one kind of work, reads the files and warnings
 * that came of it, and ends the job. Work that fails returns false and leaves a message. */
#include "formats/export.h"
#include "formats/font/font.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/import.h"
#include "formats/limits.h"
#include "formats/model_pack.h"
#include "formats/optimise/simplify.h"
#include "formats/zip/zip.h"
#include "wasm/export.h"
#include "wasm/jobs/codecs.h"
#include "wasm/jobs/host.h"

typedef struct {
    FileList inputs;
    ExportedFiles outputs;
    Error error;
    ImportHost host;
    char *hints;
    Import *import;
    Pixels pixels;
    ImportedModel unpacked; /* for an export */
} Job;

WASM_EXPORT(Job *job_begin(void))
{
    return NEW(Job, 1);
}

WASM_EXPORT(void job_end(Job *job))
{
    imported_model_free(&job->unpacked);
    if (job->import)
        import_end(job->import, NULL);
    memory_free(job->hints);
    file_list_free(&job->inputs);
    exported_files_free(&job->outputs);
    memory_free(job);
}

WASM_EXPORT(double job_file_size_limit(void))
{
    return (double)LIMIT_FILE_SIZE;
}

static bool check_size(const char *name, double size, Error *error)
{
    return size <= (double)LIMIT_FILE_SIZE ||
           error_set(error, "%s: larger than the limit of %llu MB in the browser", name,
                     (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
}

/* Returns room for the file's content, or NULL if it is past the limit. */
WASM_EXPORT(uint8_t *job_add_input(Job *job, const char *name, double size))
{
    if (!check_size(name, size, &job->error))
        return NULL;
    Buffer content = {0};
    uint8_t *room = buffer_extend(&content, (size_t)size);
    file_list_take(&job->inputs, name, &content);
    return room;
}

WASM_EXPORT(const char *job_error(const Job *job))
{
    return job->error.message;
}

/* NULL past the last, as is job_output_name. */
WASM_EXPORT(const char *job_warning(const Job *job, size_t index))
{
    return index < job->outputs.warnings.count ? job->outputs.warnings.items[index] : NULL;
}

WASM_EXPORT(const char *job_output_name(const Job *job, size_t index))
{
    return index < job->outputs.files.count ? job->outputs.files.items[index].name : NULL;
}

WASM_EXPORT(const uint8_t *job_output_data(const Job *job, size_t index))
{
    return job->outputs.files.items[index].bytes.data;
}

WASM_EXPORT(size_t job_output_size(const Job *job, size_t index))
{
    return job->outputs.files.items[index].bytes.size;
}

static bool read_from_host(void *context, const char *path, const char *fence, FileContent *content,
                           Error *error)
{
    (void)context, (void)fence; /* the page's files have no links */
    double size = host_file_size(path);
    if (size < 0)
        return error_set(error, "%s cannot be read", path);
    if (!check_size(path, size, error))
        return false;
    *content = file_content_on_heap(host_take_file(path), (size_t)size);
    return true;
}

/* The inputs are only names: those of all the files that the host could supply. */
WASM_EXPORT(bool job_import_begin(Job *job, const char *path, const char *hints))
{
    job->hints = memory_copy_string(hints);
    job->host =
        (ImportHost){file_list_source(&job->inputs), &wasm_codecs,
                     .report_progress = host_report_progress, .hints = bytes_of(job->hints)};
    job->host.files.read = read_from_host;
    job->import = import_begin(path, &job->host, &job->error);
    return job->import != NULL;
}

WASM_EXPORT(bool job_import_resolve(Job *job))
{
    return import_resolve(job->import, &job->error);
}

/* After a resolve that succeeded. The output is the packed model. */
WASM_EXPORT(void job_import_finish(Job *job))
{
    ImportedModel imported;
    import_end(job->import, &imported);
    job->import = NULL;
    Buffer packed = {0};
    imported_model_pack(&imported, &packed);
    imported_model_free(&imported);
    file_list_take(&job->outputs.files, "", &packed);
}

static bool unpack_input(Job *job)
{
    NamedFile *input = &job->inputs.items[0];
    Bytes packed = input->bytes;
    input->bytes = (Bytes){0};
    return !packed.data ||
           imported_model_unpack((void *)packed.data, packed.size, &job->unpacked, &job->error);
}

/* The input is a packed model, under the name of the file that it is to become. `options` is JSON.
 * The last output is exported_files_describe's text, and no file. */
WASM_EXPORT(bool job_export(Job *job, const char *options))
{
    const char *name = job->inputs.items[0].name;
    ExportOptions read = {0};
    Arena arena = {0};
    exported_files_free(&job->outputs); /* of a try that lacked a codec */
    bool ok =
        unpack_input(job) &&
        fields_read(&export_options_fields, json_parse(bytes_of(options), &arena, &job->error),
                    NULL, &read, &(FieldsRead){0}, &job->error) &&
        export_model_with(&job->unpacked.model, name, &read, &wasm_codecs, &job->outputs,
                          &job->error);
    arena_free(&arena);
    Buffer report = {0};
    exported_files_describe(&job->outputs, &(JsonWriter){&report});
    file_list_take(&job->outputs.files, "", &report);
    return ok;
}

/* The input is a packed model too. */
WASM_EXPORT(bool job_simplify(Job *job, float share))
{
    Buffer indices = {0};
    if (!unpack_input(job))
        return false;
    if (share > 0)
        simplify_to_indices(&job->unpacked.model, share, &wasm_encoders, &indices);
    else
        simplify_to_levels(&job->unpacked.model, &wasm_encoders, &indices);
    file_list_take(&job->outputs.files, "", &indices);
    return true;
}

/* For an image that the browser is to decode. */
WASM_EXPORT(bool job_check_image(Job *job))
{
    EncodedImage image;
    if (!image_read_header(job->inputs.items[0].bytes, &image, &job->error))
        return false;
    host_expect_work((double)image.width * image.height);
    return image_check(image, &job->error);
}

/* The output is the pixels' data. Returns the Pixels that describe it, or NULL. A `longest_side` of
 * 0 is any. */
WASM_EXPORT(const Pixels *job_decode_image(Job *job, uint32_t longest_side))
{
    EncodedImage image;
    Pixels *pixels = &job->pixels;
    if (!image_read_header(job->inputs.items[0].bytes, &image, &job->error) ||
        !wasm_codecs.decode_image(image, pixels, &job->error))
        return NULL;
    while (longest_side && pixels->format == PIXELS_RGBA8 &&
           MAX(pixels->width, pixels->height) > longest_side) {
        Pixels half = pixels_halve(*pixels);
        memory_free(pixels->data);
        *pixels = half;
    }
    size_t size = (size_t)pixels->width * pixels->height * pixel_size(pixels->format);
    file_list_take(&job->outputs.files, "", &(Buffer){pixels->data, size, size});
    return pixels;
}

/* The input is a font, under the text as its name. */
WASM_EXPORT(void job_outline(Job *job))
{
    Buffer segments = {0};
    font_outline(job->inputs.items[0].bytes, bytes_of(job->inputs.items[0].name), &segments);
    file_list_take(&job->outputs.files, "", &segments);
}

WASM_EXPORT(bool job_unzip(Job *job))
{
    return zip_read(job->inputs.items[0].bytes, &wasm_codecs, &job->outputs.files, &job->error);
}

WASM_EXPORT(bool job_zip(Job *job))
{
    Buffer archive = {0};
    bool ok = zip_write(job->inputs.items, job->inputs.count, &wasm_codecs, &archive, &job->error);
    file_list_take(&job->outputs.files, "", &archive);
    return ok;
}
