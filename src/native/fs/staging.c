#include "native/fs/staging.h"

#include "base/json/json.h"
#include "native/fs/folder_commit.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const size_t largest_file = PTRDIFF_MAX;

bool staging_open(Staging *staging, const char *root, Error *error)
{
    *staging = (Staging){.exists = root && access(root, F_OK) == 0};
    if (staging->exists && !folder_open(&staging->folder, root, error)) {
        staging->exists = false;
        return false;
    }
    staging->root = root ? memory_copy_string(staging->exists ? staging->folder.path : root) : NULL;
    return true;
}

static void staged_file_free(StagedFile *file)
{
    memory_free(file->name);
    buffer_free(&file->content);
}

void staging_clear(Staging *staging)
{
    for (size_t i = 0; i < staging->files.count; i++)
        staged_file_free(&staging->files.items[i]);
    array_free(&staging->files);
    id_map_free(&staging->number_by_name);
    staging->listing_number++;
}

void staging_close(Staging *staging)
{
    staging_clear(staging);
    if (staging->exists)
        folder_close(&staging->folder);
    memory_free(staging->root);
    warnings_free(&staging->warnings);
}

/* Where `number_by_name` has this name, or would. A name whose hash is taken uses the next key. */
static Id key_of(const Staging *staging, const char *name)
{
    for (Id key = bytes_hash(bytes_of(name));; key++) {
        uint32_t number = id_map_get(&staging->number_by_name, key);
        if (!number || strcmp(staging->files.items[number - 1].name, name) == 0)
            return key;
    }
}

StagedFile *staging_find(const Staging *staging, const char *name)
{
    uint32_t number = id_map_get(&staging->number_by_name, key_of(staging, name));
    ASSERT(!number || staging->files.items);
    return number ? &staging->files.items[number - 1] : NULL;
}

static FolderEntry current_entry(const Staging *staging, const char *name)
{
    const StagedFile *staged = staging_find(staging, name);
    if (staged)
        return (FolderEntry){.size = staged->content.size, .stamp = staged->stamp};
    FolderEntry entry;
    int descriptor;
    if (!staging->exists ||
        folder_open_file(&staging->folder, name, &descriptor, &entry, &(Error){0}) != FOLDER_OK)
        return (FolderEntry){.stamp = {FOLDER_EXPECT_ABSENT}};
    close(descriptor);
    return entry;
}

static bool is_absent(FolderStamp stamp)
{
    return strcmp(stamp.text, FOLDER_EXPECT_ABSENT) == 0;
}

/* Takes over `content`. NULL removes the file. */
static FolderStamp stage(Staging *staging, const char *name, Buffer *content)
{
    StagedFile *old = staging_find(staging, name);
    StagedFile file = {memory_copy_string(name), .is_removed = !content,
                       .stamp = {FOLDER_EXPECT_ABSENT},
                       .replaces = old ? old->replaces : current_entry(staging, name).stamp};
    if (content) {
        file.content = *content;
        *content = (Buffer){0};
        snprintf(file.stamp.text, sizeof file.stamp.text, "staged %u", ++staging->change_count);
    }
    if (!is_absent(file.replaces) ||
        (old && (size_t)(old - staging->files.items) < staging->listed_count))
        staging->listing_number++;
    if (old) {
        staged_file_free(old);
        *old = file;
    } else {
        id_map_put(&staging->number_by_name, key_of(staging, name),
                   (uint32_t)staging->files.count + 1);
        array_push(&staging->files, file);
    }
    return file.stamp;
}

static void list_named(const Staging *staging, Bytes names, Arena *arena, Answer *answer)
{
    ARRAY(FileEntry) entries = {0};
    while (names.size) {
        const char *name = (const char *)bytes_take_until(&names, '\0').data;
        FolderEntry entry = current_entry(staging, name);
        if (!is_absent(entry.stamp))
            array_push(&entries, (FileEntry){name, entry.size,
                                             arena_string(arena, bytes_of(entry.stamp.text))});
    }
    answer->entries = arena_copy(arena, entries.items, entries.count * sizeof(FileEntry));
    answer->entry_count = entries.count;
    array_free(&entries);
}

/* Commits on the disk are settled there, and so are none of the App's business. */
static FolderResult list(Staging *staging, const Request *request, Arena *arena, Answer *answer,
                         Error *error)
{
    if (request->bytes.size) {
        list_named(staging, request->bytes, arena, answer);
        return FOLDER_OK;
    }
    answer->is_addition = request->offset && request->offset == staging->listing_number;
    FolderListing listing = {0};
    if (staging->exists && !answer->is_addition) {
        folder_recover(&staging->folder, &staging->warnings);
        if (!folder_list(&staging->folder, arena, &listing, error))
            return FOLDER_FAILED;
    }

    size_t first = answer->is_addition ? staging->listed_count : 0;
    FileEntry *entries = ARENA_NEW(arena, FileEntry, listing.count + staging->files.count - first);
    for (size_t i = 0; i < listing.count; i++)
        if (!staging_find(staging, listing.items[i].name) && !commit_of_file(listing.items[i].name))
            entries[answer->entry_count++] = (FileEntry){
                listing.items[i].name, listing.items[i].size, listing.items[i].stamp.text};
    for (size_t i = first; i < staging->files.count; i++) {
        const StagedFile *file = &staging->files.items[i];
        if (!file->is_removed)
            entries[answer->entry_count++] =
                (FileEntry){file->name, file->content.size, file->stamp.text};
    }
    answer->entries = entries;
    answer->listing_number = ++staging->listing_number;
    staging->listed_count = staging->files.count;
    return FOLDER_OK;
}

static FolderResult read_file(const Staging *staging, const char *name, size_t max_size,
                              Buffer *content, FolderStamp *stamp, Error *error)
{
    const StagedFile *staged = staging_find(staging, name);
    if (!staged && staging->exists)
        return folder_read(&staging->folder, name, max_size, content, stamp, error);
    if (!staged || staged->is_removed) {
        error_write(error, "%s: %s", name, strerror(ENOENT));
        return FOLDER_MISSING;
    }
    buffer_append(content, staged->content.data, staged->content.size);
    *stamp = staged->stamp;
    return FOLDER_OK;
}

static FolderResult check_writable(const Staging *staging, const char *name, const char *expected,
                                   Error *error)
{
    if (!folder_check_name(name, error))
        return FOLDER_DENIED;
    if (strcmp(expected, EXPECT_ANY) == 0 ||
        strcmp(expected, current_entry(staging, name).stamp.text) == 0)
        return FOLDER_OK;
    error_write(error, "%s: it has changed since it was read", name);
    return FOLDER_CONFLICT;
}

static FolderResult write_file(Staging *staging, const Request *request, FolderStamp *stamp,
                               Error *error)
{
    FolderResult result = check_writable(staging, request->name, request->expected, error);
    if (result == FOLDER_OK) {
        Buffer content = {0};
        buffer_append(&content, request->bytes.data, request->bytes.size);
        *stamp = stage(staging, request->name, &content);
    }
    return result;
}

static FolderResult move_file(Staging *staging, const Request *request, FolderStamp *stamp,
                              Error *error)
{
    Buffer from_disk = {0};
    StagedFile *staged = staging_find(staging, request->name);
    bool is_staged = staged && !staged->is_removed;
    FolderResult result =
        is_staged ? FOLDER_OK
                  : read_file(staging, request->name, largest_file, &from_disk, stamp, error);
    if (result == FOLDER_OK)
        result = check_writable(staging, request->to,
                                request->expected ? request->expected : EXPECT_ABSENT, error);
    if (result == FOLDER_OK) {
        *stamp = stage(staging, request->to, is_staged ? &staged->content : &from_disk);
        stage(staging, request->name, NULL);
    }
    buffer_free(&from_disk);
    return result;
}

static FolderResult serve(Staging *staging, const Request *request, Buffer *content,
                          FolderStamp *stamp, Error *error)
{
    switch (request->kind) {
    case REQUEST_READ:
        return read_file(staging, request->name, JSON_MAX_SIZE, content, stamp, error);
    case REQUEST_WRITE:
        return write_file(staging, request, stamp, error);
    case REQUEST_MOVE:
        return move_file(staging, request, stamp, error);
    default:
        stage(staging, request->name, NULL);
        return FOLDER_OK;
    }
}

void staging_answer(Staging *staging, const Request *request, Arena *arena, Buffer *content,
                    Answer *answer)
{
    Error *error = ARENA_NEW(arena, Error, 1);
    FolderStamp *stamp = ARENA_NEW(arena, FolderStamp, 1);
    FolderResult result = request->kind == REQUEST_LIST
                              ? list(staging, request, arena, answer, error)
                              : serve(staging, request, content, stamp, error);
    answer->outcome = folder_outcome(result);
    answer->message = error->message;
    answer->stamp = stamp->text;
    answer->bytes = buffer_bytes(content);
}

/* A file that was made and removed again never reaches the disk. */
static bool changes_disk(const StagedFile *file)
{
    return !file->is_removed || !is_absent(file->replaces);
}

static bool make_root(Staging *staging, Error *error)
{
    Arena arena = {0};
    staging->exists = file_make_folders(arena_format(&arena, "%s/", staging->root), error) &&
                      folder_open(&staging->folder, staging->root, error);
    arena_free(&arena);
    return staging->exists;
}

bool staging_commit(Staging *staging, Error *error)
{
    if (!staging->exists && !make_root(staging, error))
        return false;
    folder_recover(&staging->folder, &staging->warnings);

    ARRAY(FileChange) changes = {0};
    for (size_t i = 0; i < staging->files.count; i++) {
        const StagedFile *file = &staging->files.items[i];
        if (changes_disk(file))
            array_push(&changes, (FileChange){{file->is_removed ? REQUEST_REMOVE : REQUEST_WRITE,
                                               file->name, .expected = file->replaces.text,
                                               .bytes = buffer_bytes(&file->content)}});
    }
    bool ok = folder_commit(&staging->folder, changes.items, changes.count, error);
    array_free(&changes);
    return ok;
}

bool staging_open_inverse(const Staging *staging, Staging *inverse, Error *error)
{
    if (!staging_open(inverse, staging->root, error))
        return false;
    for (size_t i = 0; i < staging->files.count; i++) {
        const StagedFile *file = &staging->files.items[i];
        if (!changes_disk(file))
            continue;
        Buffer old = {0};
        FolderResult had =
            read_file(inverse, file->name, largest_file, &old, &(FolderStamp){0}, error);
        stage(inverse, file->name, had == FOLDER_OK ? &old : NULL);
        array_last(&inverse->files).replaces = (FolderStamp){FOLDER_EXPECT_ANY};
        buffer_free(&old);
        if (had != FOLDER_OK && had != FOLDER_MISSING) {
            staging_close(inverse);
            return false;
        }
    }
    return true;
}
