#include "native/staging.h"

#include "base/json.h"
#include "base/path.h"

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
}

void staging_close(Staging *staging)
{
    staging_clear(staging);
    if (staging->exists)
        folder_close(&staging->folder);
    memory_free(staging->root);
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

static StagedFile *find(const Staging *staging, const char *name)
{
    uint32_t number = id_map_get(&staging->number_by_name, key_of(staging, name));
    ASSERT(!number || staging->files.items);
    return number ? &staging->files.items[number - 1] : NULL;
}

static FolderStamp current_stamp(const Staging *staging, const char *name)
{
    const StagedFile *staged = find(staging, name);
    if (staged)
        return staged->stamp;
    FolderEntry entry;
    int descriptor;
    if (!staging->exists ||
        folder_open_file(&staging->folder, name, &descriptor, &entry, &(Error){0}) != FOLDER_OK)
        return (FolderStamp){FOLDER_EXPECT_ABSENT};
    close(descriptor);
    return entry.stamp;
}

/* A NULL `content` removes the file. */
static FolderStamp stage(Staging *staging, const char *name, const Bytes *content)
{
    StagedFile *old = find(staging, name);
    StagedFile file = {memory_copy_string(name), .is_removed = !content,
                       .stamp = {FOLDER_EXPECT_ABSENT},
                       .replaces = old ? old->replaces : current_stamp(staging, name)};
    if (content) {
        buffer_append(&file.content, content->data, content->size);
        snprintf(file.stamp.text, sizeof file.stamp.text, "staged %u", ++staging->change_count);
    }
    array_push(&staging->files, file);
    Id key = key_of(staging, name);
    uint32_t replaced = id_map_get(&staging->number_by_name, key);
    id_map_put(&staging->number_by_name, key, (uint32_t)staging->files.count);
    if (replaced) {
        staged_file_free(&staging->files.items[replaced - 1]);
        staging->files.items[replaced - 1] = (StagedFile){.is_removed = true};
    }
    return file.stamp;
}

static FolderResult list(const Staging *staging, Arena *arena, Answer *answer, Error *error)
{
    FolderListing listing = {0};
    if (staging->exists && !folder_list(&staging->folder, arena, &listing, error))
        return FOLDER_FAILED;

    FileEntry *entries = ARENA_NEW(arena, FileEntry, listing.count + staging->files.count);

    for (size_t i = 0; i < listing.count; i++)
        if (!find(staging, listing.items[i].name))
            entries[answer->entry_count++] = (FileEntry){
                listing.items[i].name, listing.items[i].size, listing.items[i].stamp.text};
    for (size_t i = 0; i < staging->files.count; i++) {
        const StagedFile *file = &staging->files.items[i];
        if (!file->is_removed)
            entries[answer->entry_count++] =
                (FileEntry){file->name, file->content.size, file->stamp.text};
    }
    answer->entries = entries;

    return FOLDER_OK;
}

static FolderResult read_file(const Staging *staging, const char *name, size_t max_size,
                              Buffer *content, FolderStamp *stamp, Error *error)
{
    const StagedFile *staged = find(staging, name);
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

static FolderResult write_file(Staging *staging, const char *name, Bytes content,
                               const char *expected, FolderStamp *stamp, Error *error)
{
    if (!folder_check_name(name, error))
        return FOLDER_DENIED;
    if (strcmp(expected, EXPECT_ANY) != 0 &&
        strcmp(expected, current_stamp(staging, name).text) != 0) {
        error_write(error, "%s: it has changed since it was read", name);
        return FOLDER_CONFLICT;
    }
    *stamp = stage(staging, name, &content);
    return FOLDER_OK;
}

static FolderResult serve(Staging *staging, const Request *request, Buffer *content,
                          FolderStamp *stamp, Error *error)
{
    FolderResult result = FOLDER_OK;
    if (request->kind == REQUEST_READ)
        return read_file(staging, request->name, JSON_MAX_SIZE, content, stamp, error);
    if (request->kind == REQUEST_WRITE)
        return write_file(staging, request->name, request->bytes, request->expected, stamp, error);
    if (request->kind == REQUEST_MOVE) {
        result = read_file(staging, request->name, largest_file, content, stamp, error);
        if (result == FOLDER_OK)
            result = write_file(staging, request->to, buffer_bytes(content), EXPECT_ABSENT, stamp,
                                error);
    }
    if (result == FOLDER_OK)
        stage(staging, request->name, NULL);
    return result;
}

void staging_answer(Staging *staging, const Request *request, Arena *arena, Buffer *content,
                    Answer *answer)
{
    Error *error = ARENA_NEW(arena, Error, 1);
    FolderStamp *stamp = ARENA_NEW(arena, FolderStamp, 1);
    FolderResult result = request->kind == REQUEST_LIST
                              ? list(staging, arena, answer, error)
                              : serve(staging, request, content, stamp, error);
    static const Outcome outcomes[] = {OUTCOME_OK, OUTCOME_CONFLICT, OUTCOME_MISSING};
    answer->outcome = result <= FOLDER_MISSING ? outcomes[result] : OUTCOME_FAILED;
    answer->message = error->message;
    answer->stamp = stamp->text;
    answer->bytes = buffer_bytes(content);
}

/* As a write does, a removal takes only the version that was seen. `stamp` is of the one there. */
static FolderResult remove_file(const Folder *folder, const StagedFile *file, FolderStamp stamp,
                                Error *error)
{
    if (*stamp.text && strcmp(file->replaces.text, FOLDER_EXPECT_ANY) != 0 &&
        strcmp(file->replaces.text, stamp.text) != 0) {
        error_write(error, "%s: it was changed elsewhere", file->name);
        return FOLDER_CONFLICT;
    }
    return folder_remove(folder, file->name, error);
}

/* Changes the file on disk, and leaves in `file` the change that takes that back. */
static bool exchange(const Folder *folder, StagedFile *file, Error *error)
{
    if (!file->name)
        return true;
    Buffer old = {0};
    FolderStamp stamp = {0};
    FolderResult had = folder_read(folder, file->name, largest_file, &old, &stamp, error);
    bool ok = (had == FOLDER_OK || had == FOLDER_MISSING) &&
              (file->is_removed ? remove_file(folder, file, stamp, error)
                                : folder_write(folder, file->name, buffer_bytes(&file->content),
                                               file->replaces.text, NULL, error)) == FOLDER_OK;
    buffer_free(ok ? &file->content : &old);
    if (ok)
        *file =
            (StagedFile){file->name, old, had == FOLDER_MISSING, .replaces = {FOLDER_EXPECT_ANY}};
    return ok;
}

static void take_back(Staging *staging, size_t done_count)
{
    while (done_count-- > 0)
        exchange(&staging->folder, &staging->files.items[done_count], &(Error){0});
}

/* Nothing on the disk refers to such a file until a later change does. */
static bool is_new_material(const StagedFile *file)
{
    return file->name && !file->is_removed && path_has_extension(file->name, "ffmaterial") &&
           strcmp(file->replaces.text, FOLDER_EXPECT_ABSENT) == 0;
}

/* Each change waits for the disk, but a long run of new materials waits once, at its end. */
static bool exchange_next(Staging *staging, size_t *done, Error *error)
{
    enum { LONG_RUN = 16 };
    size_t count = 0;
    while (*done + count < staging->files.count &&
           is_new_material(&staging->files.items[*done + count]))
        count++;
    Folder folder = staging->folder;
    folder.defers_sync = count >= LONG_RUN;
    for (size_t end = *done + MAX(count, 1); *done < end; ++*done)
        if (!exchange(&folder, &staging->files.items[*done], error))
            return false;
    return !folder.defers_sync || folder_sync(&folder, error);
}

bool staging_commit(Staging *staging, Error *error)
{
    if (!staging->exists) {
        Arena arena = {0};
        staging->exists = file_make_folders(arena_format(&arena, "%s/", staging->root), error) &&
                          folder_open(&staging->folder, staging->root, error);
        arena_free(&arena);
        if (!staging->exists)
            return false;
    }
    size_t done = 0;
    bool ok = true;
    while (ok && done < staging->files.count)
        ok = exchange_next(staging, &done, error);
    if (ok)
        return true;
    take_back(staging, done);
    return false;
}

void staging_take_back(Staging *staging)
{
    take_back(staging, staging->files.count);
}
