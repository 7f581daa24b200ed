#include "native/fs/folder_commit.h"

#include "io/commit/commit_protocol.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    LARGE_BATCH = 16,  /* waits for the disk once, at its end, and not for each file */
    STALE_SECONDS = 5, /* a page's commit that moves nothing for this long is dead */
    POLL_NANOSECONDS = 20000000,
};

static FolderResult list(const Folder *folder, Arena *arena, Answer *answer, Error *error)
{
    FolderListing listing;
    if (!folder_list(folder, arena, &listing, error))
        return FOLDER_FAILED;
    FileEntry *entries = ARENA_NEW(arena, FileEntry, listing.count);
    for (size_t i = 0; i < listing.count; i++)
        entries[i] =
            (FileEntry){listing.items[i].name, listing.items[i].size, listing.items[i].stamp.text};
    answer->entries = entries;
    answer->entry_count = listing.count;
    return FOLDER_OK;
}

static FolderResult serve_file(const Folder *folder, const Request *request, Buffer *content,
                               FolderStamp *stamp, Error *error)
{
    const char *expected = request->expected ? request->expected : FOLDER_EXPECT_ABSENT;
    switch (request->kind) {
    case REQUEST_READ:
        return folder_read(folder, request->name, PTRDIFF_MAX, content, stamp, error);
    case REQUEST_WRITE:
        return folder_write(folder, request->name, request->bytes, expected, stamp, error);
    case REQUEST_MOVE:
        return folder_move(folder, request->name, request->to, expected, stamp, error);
    case REQUEST_REMOVE:
        return folder_remove(folder, request->name, error);
    default:
        return FOLDER_OK; /* a lock: the whole run holds the folder's */
    }
}

static void serve(const Folder *folder, const CommitRequest *request)
{
    Arena arena = {0};
    Buffer content = {0};
    FolderStamp stamp = {0};
    Error error;
    Answer answer = {.message = error.message, .stamp = stamp.text};
    answer.outcome =
        folder_outcome(request->request.kind == REQUEST_LIST
                           ? list(folder, &arena, &answer, &error)
                           : serve_file(folder, &request->request, &content, &stamp, &error));
    answer.bytes = buffer_bytes(&content);
    commit_run_answer(request, &answer);
    buffer_free(&content);
    arena_free(&arena);
}

static void drive(Folder *folder, CommitRun *run)
{
    while (commit_run_next(run)) {
        folder->defers_sync = run->batch.count >= LARGE_BATCH;
        for (size_t i = 0; i < run->batch.count; i++)
            serve(folder, &run->batch.items[i]);
        Error error;
        if (folder->defers_sync && !folder_sync(folder, &error))
            commit_run_fail(run, error.message);
    }
}

/* Not under a server, which may be about to put a file there. */
static void remove_empty_folders(const Folder *folder)
{
    if (!folder_is_served(folder) && unlinkat(folder->descriptor, COMMIT_FOLDER, AT_REMOVEDIR) == 0)
        unlinkat(folder->descriptor, ".firefly", AT_REMOVEDIR);
}

static sigset_t hold_back_interrupts(void)
{
    sigset_t interrupts, before;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    sigaddset(&interrupts, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);
    return before;
}

bool folder_commit(const Folder *folder, const FileChange *changes, size_t count, Error *error)
{
    Id id = 0;
    if (getentropy(&id, sizeof id) != 0)
        return error_set(error, "the system gives no random numbers");

    Arena arena = {0};
    CommitRun *run = commit_run_begin(id, changes, count, &arena);
    Folder locked = folder_lock(folder);
    sigset_t signals = hold_back_interrupts();
    drive(&locked, run);
    remove_empty_folders(folder);
    folder_unlock(folder);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);

    bool ok = commit_run_succeeded(run) || error_set(error, "%s", run->error.message);
    arena_free(&arena);
    return ok;
}

static bool has_changed_lately(const Folder *folder)
{
    struct stat status;
    return fstatat(folder->descriptor, COMMIT_FOLDER, &status, 0) == 0 &&
           fabs(difftime(time(NULL), status.st_mtime)) <= STALE_SECONDS;
}

/* A page's locks cannot be seen from here. So under a server, files with no record are left to the
 * page's own scans, and a record counts as alive while its folder keeps changing. Returns false if
 * there may be such a one. */
static bool recover_dead_commits(Folder *locked, Warnings *warnings)
{
    Arena arena = {0};
    Answer files = {0};
    IdArray commits = {0};
    bool is_served = folder_is_served(locked);
    list(locked, &arena, &files, &(Error){0});
    if (!is_served)
        commits_find(files.entries, files.entry_count, &commits);
    for (size_t i = 0; is_served && i < files.entry_count; i++)
        if (commit_is_record(files.entries[i].name))
            array_push(&commits, commit_of_file(files.entries[i].name));

    bool must_wait = is_served && commits.count && has_changed_lately(locked);
    for (size_t i = 0; !must_wait && i < commits.count; i++) {
        CommitRun *run = commit_run_recover(commits.items[i], &arena);
        drive(locked, run);
        if (commit_run_warning(run))
            warnings_add(warnings, "%s", commit_run_warning(run));
    }
    array_free(&commits);
    arena_free(&arena);
    return !must_wait;
}

void folder_recover(const Folder *folder, Warnings *warnings)
{
    while (faccessat(folder->descriptor, COMMIT_FOLDER, F_OK, 0) == 0) {
        Folder locked = folder_lock(folder);
        bool is_settled = recover_dead_commits(&locked, warnings);
        remove_empty_folders(folder);
        folder_unlock(folder);
        if (is_settled)
            return;
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
}
