#include "formats/side_files/side_files.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/file_types.h"
#include "formats/image/image_check.h"
#include "formats/image/image_header.h"
#include "formats/names.h"
#include "formats/side_files/name_fold.h"

enum { MOST_REFERENCE_SIZE = 2048 };

void side_files_begin(SideFiles *side, const ImportHost *host, const char *model_path,
                      ImportedModel *out)
{
    *side = (SideFiles){out, host->codecs};
    out->side_hash = 0;
    file_finder_init(&side->finder, &host->files, model_path, host->hints);
    array_push(&side->files, arena_string(&out->arena, bytes_of(model_path)));
}

void side_files_end(SideFiles *side)
{
    ImportedModel *out = side->out;
    out->files = IMPORTED_MODEL_TAKE(out, &side->files, &out->file_count);
    out->missing_files = IMPORTED_MODEL_TAKE(out, &side->missing, &out->missing_count);
    out->links = IMPORTED_MODEL_TAKE(out, &side->links, &out->link_count);
    out->model.images = IMPORTED_MODEL_TAKE(out, &side->images, &out->model.image_count);
    file_finder_free(&side->finder);
    id_map_free(&side->content_by_path);
    id_map_free(&side->image_by_path);
    id_map_free(&side->image_by_reference);
    id_map_free(&side->file_by_path);
    id_map_free(&side->is_linked);
    id_map_free(&side->derived_images);
}

bool check_file_is_real(Bytes content, Error *error)
{
    Bytes start = bytes_trim(bytes_slice(content, 0, MIN(content.size, 64)));
    if (content.size == 0)
        return error_set(error, "the file is empty");
    if (bytes_starts_with(start, "version https://git-lfs"))
        return error_set(error, "this is a Git LFS pointer, not the file; run `git lfs pull`");
    if (bytes_starts_with(start, "<") &&
        (text_contains_ignoring_case(start, bytes_of("<!doctype html")) ||
         text_contains_ignoring_case(start, bytes_of("<html"))))
        return error_set(error, "this is a web page, not the file; download the raw file");
    return true;
}

Bytes side_files_tidy_reference(SideFiles *side, Bytes reference)
{
    Buffer text = {0};
    utf8_append_repaired(&text,
                         bytes_slice(reference, 0, MIN(reference.size, MOST_REFERENCE_SIZE)));
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == '\\')
            text.data[i] = '/';
    Bytes tidy = bytes_of(arena_string(&side->finder.arena, buffer_bytes(&text)));
    buffer_free(&text);
    return tidy;
}

static Id path_key(const FoundFile *file)
{
    return bytes_hash(bytes_of(found_file_path(file)));
}

static bool read_once(SideFiles *side, const FoundFile *file, bool must_stay_inside, Bytes *bytes,
                      Error *error)
{
    ImportedModel *out = side->out;
    Id key = path_key(file) + must_stay_inside;
    if (!id_map_get(&side->content_by_path, key)) {
        const FileSource *source = side->finder.source;
        const char *fence = arena_string(&side->finder.arena, path_folder(side->finder.model_path));
        FileContent content;
        if (!source->read(source->context, found_file_path(file), must_stay_inside ? fence : NULL,
                          &content, error))
            return false;
        array_push(&out->contents, content);
        id_map_put(&side->content_by_path, key, (uint32_t)out->contents.count);
        side->bytes_read += content.bytes.size;
    }
    *bytes = out->contents.items[id_map_get(&side->content_by_path, key) - 1].bytes;
    return true;
}

bool side_files_read_buffer(SideFiles *side, const FoundFile *file, Bytes *bytes, Error *error)
{
    return read_once(side, file, !found_file_is_hinted(file), bytes, error);
}

bool side_files_read(SideFiles *side, const FoundFile *file, Bytes *bytes, Error *error)
{
    if (!read_once(side, file, false, bytes, error))
        return false;
    return check_file_is_real(*bytes, error) ||
           error_prefix(error, "%s", path_file_name(found_file_path(file)));
}

/* Returns whether the link is new. */
static bool add_link(SideFiles *side, const char *name, uint32_t file)
{
    Id key = bytes_hash(bytes_of(name));
    if (id_map_get(&side->is_linked, key))
        return false;
    id_map_put(&side->is_linked, key, 1);
    array_push(&side->links, (FileLink){arena_string(&side->out->arena, bytes_of(name)), file});
    return true;
}

static uint64_t hash_if_read(const SideFiles *side, const FoundFile *file)
{
    uint32_t number = id_map_get(&side->content_by_path, path_key(file));
    number = number ? number : id_map_get(&side->content_by_path, path_key(file) + true);
    return number ? file_content_hash(side->out->contents.items[number - 1].bytes) : 0;
}

static void link_to(SideFiles *side, const char *name, const FoundFile *file)
{
    if (strcmp(found_file_path(file), side->finder.model_path) == 0)
        return;
    if (!id_map_get(&side->file_by_path, path_key(file))) {
        side->out->side_hash = id_derive(side->out->side_hash, hash_if_read(side, file));
        id_map_put(&side->file_by_path, path_key(file), (uint32_t)side->files.count);
        array_push(&side->files, arena_string(&side->out->arena, bytes_of(found_file_path(file))));
    }
    add_link(side, name, id_map_get(&side->file_by_path, path_key(file)));
}

void side_files_note_used(SideFiles *side, const FoundFile *file)
{
    link_to(side, found_file_link_name(file), file);
}

void side_files_note_missing(SideFiles *side, const FoundFile *referrer, Bytes reference)
{
    if (add_link(side, file_finder_link_name(&side->finder, referrer, reference), 0))
        array_push(&side->missing, arena_string(&side->out->arena, reference));
}

static Id add_image(SideFiles *side, const char *name, Bytes bytes, Error *error)
{
    ModelImage image;
    if (!image_read_header(bytes, &image.encoded, error) || !image_check(image.encoded, error)) {
        error_write_prefix(error, "%s", name);
        return 0;
    }
    image.name = name_copy(&side->out->arena, bytes_of(name));
    array_push(&side->images, image);
    return side->images.count;
}

static const char *name_of_referrer(const SideFiles *side, const FoundFile *referrer)
{
    return path_file_name(referrer ? found_file_path(referrer) : side->finder.model_path);
}

Id side_files_add_image(SideFiles *side, const char *name, Bytes bytes)
{
    Error error;
    Id image = add_image(side, name, bytes, &error);
    if (!image)
        warnings_add(&side->out->warnings, "%s: texture %s", name_of_referrer(side, NULL),
                     error.message);
    return image;
}

/* An image's id derives from its name, so a file that was renamed keeps the name that it had. */
static const char *image_name(SideFiles *side, const FoundFile *file)
{
    const char *path = found_file_path(file);
    Bytes stem = path_stem(found_file_link_name(file));
    if (!found_file_is_hinted(file) || name_folded_hash(stem) == name_folded_hash(path_stem(path)))
        return path_file_name(path);
    return arena_format(&side->finder.arena, "%.*s.%s", BYTES_ARGUMENTS(stem),
                        path_extension(path));
}

static Id read_image(SideFiles *side, const FoundFile *file, Error *error)
{
    Id image = id_map_get(&side->image_by_path, path_key(file));
    Bytes bytes;
    if (!image && side_files_read(side, file, &bytes, error))
        image = add_image(side, image_name(side, file), bytes, error);
    if (image)
        id_map_put(&side->image_by_path, path_key(file), (uint32_t)image);
    return image;
}

/* Textures are often converted, from TIFF or DDS say, and the model is not told. */
static const FoundFile *find_converted(SideFiles *side, const FoundFile *referrer, Bytes reference)
{
    static const char *const extensions[] = {"png", "jpg", "jpeg", "tga", "webp", "bmp"};
    const char *text = (const char *)reference.data;
    Bytes stem = path_stem(text);
    int size = (int)(stem.data + stem.size - reference.data);
    for (size_t i = 0; i < COUNT_OF(extensions) && stem.size; i++) {
        if (path_has_extension(text, extensions[i]))
            continue;
        const char *name = arena_format(&side->finder.arena, "%.*s.%s", size, text, extensions[i]);
        const FoundFile *file =
            file_finder_find(&side->finder, referrer, bytes_of(name), FIND_NEARBY);
        if (file)
            return file;
    }
    return NULL;
}

/* A picture in a format that is not read is no missing file: it stays with its model. */
static void note_failure(SideFiles *side, const FoundFile *referrer, Bytes reference,
                         const FoundFile *file, Error *error)
{
    const char *format = file ? import_unread_image_format(found_file_path(file)) : NULL;
    Bytes bytes;
    if (format && side_files_read(side, file, &bytes, error)) {
        link_to(side, file_finder_link_name(&side->finder, referrer, reference), file);
        error_write(error,
                    "%s is in the %s format, which Firefly does not read; supply it as PNG or JPEG",
                    path_file_name(found_file_path(file)), format);
    } else {
        side_files_note_missing(side, referrer, reference);
    }
    warnings_add(&side->out->warnings, "%s: texture %s", name_of_referrer(side, referrer),
                 error->message);
}

static Id find_and_read_image(SideFiles *side, const FoundFile *referrer, Bytes reference)
{
    Error error;
    error_write(&error, "%.*s was not found", BYTES_ARGUMENTS(reference));
    const FoundFile *file = file_finder_find(&side->finder, referrer, reference, FIND_ANYWHERE);
    Id image = file ? read_image(side, file, &error) : 0;
    if (image) {
        side_files_note_used(side, file);
        return image;
    }

    const FoundFile *converted = find_converted(side, referrer, reference);
    image = converted ? read_image(side, converted, &(Error){0}) : 0;
    if (image) {
        link_to(side, file_finder_link_name(&side->finder, referrer, reference), converted);
        warnings_add(&side->out->warnings, "%s: texture %.*s is replaced by %s",
                     name_of_referrer(side, referrer), BYTES_ARGUMENTS(reference),
                     path_file_name(found_file_path(converted)));
    } else {
        note_failure(side, referrer, reference, file, &error);
    }
    return image;
}

Id side_files_load_image(SideFiles *side, const FoundFile *referrer, Bytes reference)
{
    /* The map holds the image plus one, so that a failure is remembered too. */
    Id key = id_derive((uintptr_t)referrer, bytes_hash(reference));
    if (!id_map_get(&side->image_by_reference, key)) {
        Id image = find_and_read_image(side, referrer, side_files_tidy_reference(side, reference));
        id_map_put(&side->image_by_reference, key, (uint32_t)image + 1);
    }
    return id_map_get(&side->image_by_reference, key) - 1;
}
