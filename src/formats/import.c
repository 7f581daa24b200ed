#include "formats/import.h"

#include "base/text/path.h"
#include "formats/gltf/gltf.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/obj/obj.h"

typedef enum { KIND_OBJ, KIND_GLTF, KIND_IMAGE } FileKind;

struct Import {
    char *path;
    const ImportHost *host;
    FileKind kind;
    ImportedModel result;
    ObjReferences obj;
    GltfDocument gltf;
    FileContent gltf_text; /* a main file that only `gltf` points into */
    EncodedImage image;

    /* How `result` stood after parsing, for each attempt at resolving to start from. */
    ArenaMark parsed_mark;
    size_t parsed_warning_count, parsed_content_count;
};

/* Takes over `content`, and keeps it for as long as something points into it. */
static bool parse(Import *import, FileContent content, Error *error)
{
    ImportedModel *result = &import->result;
    if (import->kind == KIND_OBJ)
        return obj_read_geometry(content, import->path, import->host, result, &import->obj, error);

    bool ok = import->kind == KIND_GLTF ? gltf_parse(content.bytes, &import->gltf, error)
                                        : image_read_header(content.bytes, &import->image, error) &&
                                              image_check(import->image, error);
    if (import->kind == KIND_GLTF && !import->gltf.binary_chunk.data)
        import->gltf_text = content;
    else
        array_push(&result->contents, content);
    return ok;
}

Import *import_begin(const char *path, const ImportHost *host, Error *error)
{
    if (!import_is_model(path) && !import_is_image(path)) {
        error_write(error,
                    "%s: not a kind of file that Firefly imports (.obj, .gltf, .glb, images)",
                    path_file_name(path));
        return NULL;
    }
    FileContent content;
    if (!host->files.read(host->files.context, path, NULL, &content, error))
        return NULL;

    Import *import = NEW(Import, 1);
    import->path = memory_copy_string(path);
    import->host = host;
    import->kind = path_has_extension(path, "obj") ? KIND_OBJ
                   : import_is_model(path)         ? KIND_GLTF
                                                   : KIND_IMAGE;
    import->result.main_size = content.bytes.size;
    import->result.main_hash = file_content_hash(content.bytes);
    bool is_real = check_file_is_real(content.bytes, error);
    if (!is_real)
        file_content_release(&content);
    if (!is_real || !parse(import, content, error)) {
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
    const char *file_name = path_file_name(import->path);
    SideFiles side;
    side_files_begin(&side, import->host, import->path, &import->result);
    bool ok = true;
    if (import->kind == KIND_OBJ)
        obj_read_materials(&import->obj, &side);
    else if (import->kind == KIND_GLTF)
        ok = gltf_read_model(&import->gltf, import->host, &side, error);
    else
        side_files_add_image(&side, file_name, import->image.bytes);
    side_files_end(&side);
    return ok || error_prefix(error, "%s", file_name);
}

void import_end(Import *import, ImportedModel *out)
{
    if (out)
        *out = import->result;
    else
        imported_model_free(&import->result);
    obj_references_free(&import->obj);
    gltf_document_free(&import->gltf);
    file_content_release(&import->gltf_text);
    memory_free(import->path);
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
