/* A script's commit on the real disk, with a fault at every write, sync, rename and removal. The
 * linker sends those system calls through this file. */
#include "formats/file_list.h"
#include "io/commit/commit_plan.h"
#include "native/session.h"
#include "support/json_text.h"
#include "support/scratch.h"
#include "support/test.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { FAULT_NONE, FAULT_FULL, FAULT_KILL, FAULT_CTRL_C } Fault;

static Fault fault;
static size_t calls_until_fault;

static bool strikes(void)
{
    if (!fault || calls_until_fault-- != 0)
        return false;
    if (fault != FAULT_FULL)
        raise(fault == FAULT_KILL ? SIGKILL : SIGINT);
    errno = ENOSPC;
    return fault == FAULT_FULL;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
 */
#define WRAP(Result, name, parameters, arguments)                                                  \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters                                                                \
    {                                                                                              \
        return strikes() ? -1 : __real_##name arguments;                                           \
    }

WRAP(ssize_t, write, (int file, const void *data, size_t size), (file, data, size))
WRAP(int, mkdirat, (int folder, const char *name, mode_t mode), (folder, name, mode))
WRAP(int, unlinkat, (int folder, const char *name, int flags), (folder, name, flags))
WRAP(int, renameat, (int a, const char *from, int b, const char *to), (a, from, b, to))
WRAP(int, renameat2, (int a, const char *from, int b, const char *to, unsigned flags),
     (a, from, b, to, flags))

/* No power is cut here, so there is no need to wait for the disk. */
int __wrap_fsync(int file);
int __wrap_fsync(int file)
{
    (void)file;
    return strikes() ? -1 : 0;
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
 */

static Arena arena;
static Error error;
static Session session;
static FileList original;

static const char *run(const char *format, ...) PRINTF_LIKE(1);
static const char *run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *command = command_text(&arena, format, arguments);
    va_end(arguments);
    Buffer result = {0};
    if (!session_run(&session, bytes_of(command), &result, &error))
        fail_msg("%s: %s", command, error.message);
    const char *value = json_string_or(json_parse(buffer_bytes(&result), &arena, &error), "");
    buffer_free(&result);
    return value;
}

static void open_scene(bool repeats_ids)
{
    SessionDesc desc = {.may_create = true, .is_quiet = true, .repeats_ids = repeats_ids};
    assert_true(session_open(&session, "w/room.ffscene", &desc, &error));
}

/* Every file's name and hash. Unless `copy` is NULL, the files are added to it. */
static const char *snapshot(FileList *copy)
{
    Folder folder;
    FolderListing listing = {0};
    assert_true(folder_open(&folder, "w", &error) &&
                folder_list(&folder, &arena, &listing, &error));
    const char *text = "";
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.items[i].name;
        Buffer content = test_read_file(arena_format(&arena, "w/%s", name));
        text = arena_format(&arena, "%s%s %s\n", text, name,
                            id_format(bytes_hash(buffer_bytes(&content))).text);
        if (copy)
            file_list_add(copy, name, buffer_bytes(&content));
        buffer_free(&content);
    }
    folder_close(&folder);
    return text;
}

/* The copies have new stamps. */
static void replace_workspace(const FileList *files)
{
    static unsigned count;
    assert_int_equal(rename("w", arena_format(&arena, "used %u", count++)), 0);
    for (size_t i = 0; i < files->count; i++)
        scratch_put(arena_format(&arena, "w/%s", files->items[i].name),
                    arena_string(&arena, files->items[i].bytes));
}

static const char *snapshot_after_opening(void)
{
    open_scene(false);
    session_close(&session);
    return snapshot(NULL);
}

static int set_up(void **state)
{
    if (scratch_enter(state))
        return 1;
    scratch_put("first/chair.obj", "o seat\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_put("second/chair.obj", "o seat\nv 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n");
    open_scene(false);
    run("{'op':'import','file':'first/chair.obj'}");
    run("{'op':'add','shape':'cube','name':'Table'}");
    run("{'op':'add','shape':'cube','name':'Leg','parent':'Table'}");
    run("{'op':'prefab.create','target':'Table'}");
    run("{'op':'save'}");
    bool ok = session_commit(&session, &error);
    session_close(&session);
    snapshot(&original);
    return !ok;
}

static int tear_down(void **state)
{
    file_list_free(&original);
    arena_free(&arena);
    return scratch_leave(state);
}

static const char *model_id(void)
{
    const Catalog *catalog = &session.app->workspace.catalog;
    size_t i = 0;
    while (catalog->assets.items[i]->kind != ASSET_MODEL)
        i++;
    return arena_format(&arena, "%s", id_format(catalog->assets.items[i]->id).text);
}

static void reimport(void)
{
    run("{'op':'import','file':'second/chair.obj','replace':'%s'}", model_id());
    run("{'op':'add','shape':'sphere'}");
}

static void rename_model(void)
{
    run("{'op':'asset.rename','asset':'%s','name':'stool'}", model_id());
}

static void nest_prefab(void)
{
    run("{'op':'add','shape':'sphere'}");
    run("{'op':'prefab.edit','target':'Table'}");
    run("{'op':'prefab.create','target':'Leg'}");
    run("{'op':'prefab.close'}");
}

typedef void Script(void);
typedef enum { ENDED_BEFORE_FAULT, ENDED_OK, ENDED_FAILED, ENDED_BY_SIGNAL } Ending;

static Ending commit_with_fault(Script *script, Fault kind, size_t n)
{
    replace_workspace(&original);
    open_scene(true);
    script();
    run("{'op':'save'}");
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        fault = kind;
        calls_until_fault = n;
        bool ok = session_commit(&session, &error);
        _exit(!ok ? ENDED_FAILED : calls_until_fault <= n ? ENDED_BEFORE_FAULT : ENDED_OK);
    }
    session_close(&session);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? (Ending)WEXITSTATUS(status) : ENDED_BY_SIGNAL;
}

static void try_every_fault(Script *script)
{
    const char *before = snapshot(NULL);
    commit_with_fault(script, FAULT_NONE, 0);
    const char *after = snapshot(NULL);
    assert_string_not_equal(before, after);
    assert_null(strstr(after, COMMIT_FOLDER));

    size_t n = 0;
    for (Ending ending; (ending = commit_with_fault(script, FAULT_FULL, n)); n++) {
        if (ending == ENDED_FAILED)
            assert_string_equal(snapshot(NULL), before);
        assert_string_equal(snapshot_after_opening(), ending == ENDED_OK ? after : before);
    }
    assert_true(n > 20);

    size_t counts[2] = {0};
    for (n = 0; commit_with_fault(script, FAULT_KILL, n); n++) {
        FileList copy = {0};
        snapshot(&copy);
        const char *found = snapshot_after_opening();
        bool is_finished = strcmp(found, before) != 0;
        assert_string_equal(found, is_finished ? after : before);
        counts[is_finished]++;

        replace_workspace(&copy);
        file_list_free(&copy);
        assert_string_equal(snapshot_after_opening(), found);
    }
    assert_true(counts[false] > 0 && counts[true] > 0);

    for (n = 0; commit_with_fault(script, FAULT_CTRL_C, n); n += 5)
        assert_string_equal(snapshot(NULL), after);
}

TEST(a_reimport_is_atomic)
{
    try_every_fault(reimport);
}

TEST(renaming_a_model_is_atomic)
{
    try_every_fault(rename_model);
}

TEST(making_a_prefab_inside_a_prefab_is_atomic)
{
    try_every_fault(nest_prefab);
}

TEST(a_scene_that_is_changed_after_a_kill_stays_so)
{
    for (size_t n = 0; commit_with_fault(nest_prefab, FAULT_KILL, n); n++) {
        Buffer scene = test_read_file("w/room.ffscene");
        buffer_append_string(&scene, "\n\n");
        scratch_put("w/room.ffscene", buffer_string(&scene));
        bool has_inner_prefab = strstr(snapshot_after_opening(), "Leg.ffprefab") != NULL;
        assert_on_disk("w/room.ffscene", buffer_string(&scene));
        assert_int_equal(has_inner_prefab, strstr(buffer_string(&scene), "Sphere") != NULL);
        buffer_free(&scene);
    }
}

TEST(a_replaced_file_keeps_its_permissions_and_a_read_only_one_stops_the_commit)
{
    const char *before = snapshot(NULL);
    for (int is_writable = 0; is_writable < 2; is_writable++) {
        mode_t mode = is_writable ? 0640 : 0440;
        chmod("w/room.ffscene", mode);
        open_scene(false);
        nest_prefab();
        run("{'op':'save'}");
        assert_int_equal(session_commit(&session, &error), is_writable);
        session_close(&session);
        assert_int_equal(strcmp(snapshot(NULL), before) != 0, is_writable);
        struct stat status;
        stat("w/room.ffscene", &status);
        assert_int_equal(status.st_mode & 0777, mode);
    }
}

TEST(files_that_a_page_is_still_writing_are_left_to_it)
{
    static const char held[] = "w/" COMMIT_FOLDER "00000000000000aa.0";
    Folder served;
    assert_true(folder_open(&served, "w", &error));
    folder_mark_served(&served);
    scratch_put(held, "on its way");
    snapshot_after_opening();
    assert_on_disk(held, "on its way");
    folder_close(&served);
    snapshot_after_opening();
    assert_on_disk(held, NULL);
}

#define disk_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        disk_test(a_reimport_is_atomic),
        disk_test(renaming_a_model_is_atomic),
        disk_test(making_a_prefab_inside_a_prefab_is_atomic),
        disk_test(a_scene_that_is_changed_after_a_kill_stays_so),
        disk_test(a_replaced_file_keeps_its_permissions_and_a_read_only_one_stops_the_commit),
        disk_test(files_that_a_page_is_still_writing_are_left_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
