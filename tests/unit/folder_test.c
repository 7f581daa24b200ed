/* A workspace on the real disk: atomic writes, stamps, and names that cannot lead outside. */
#include "native/fs/folder.h"
#include "support/scratch.h"
#include "support/test.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each test runs in a fresh folder that holds "workspace" and, beside it, "outside/secret". */
static Folder folder;
static Arena arena;
static Error error;

static int set_up(void **state)
{
    if (scratch_enter(state) || mkdir("workspace", 0777) != 0)
        return 1;
    scratch_put("outside/secret", "secret");
    return !folder_open(&folder, "workspace", &error);
}

static int tear_down(void **state)
{
    folder_close(&folder);
    arena_free(&arena);
    return scratch_leave(state);
}

static int count_on_disk(const char *path)
{
    int count = -2; /* "." and ".." */
    DIR *entries = opendir(path);
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}

static FolderResult write_text(const char *name, const char *text, const char *expected)
{
    return folder_write(&folder, name, bytes_of(text), expected, NULL, &error);
}

static FolderResult read_stamp(const char *name, FolderStamp *stamp)
{
    Buffer content = {0};
    FolderResult result = folder_read(&folder, name, 1 << 20, &content, stamp, &error);
    buffer_free(&content);
    return result;
}

static const char *listed_names(void)
{
    FolderListing listing;
    assert_true(folder_list(&folder, &arena, &listing, &error));
    const char *names = "";
    for (size_t i = 0; i < listing.count; i++)
        names = arena_format(&arena, "%s%s|", names, listing.items[i].name);
    return names;
}

TEST(a_written_file_reads_and_lists_with_one_stamp)
{
    const char *name = "a \"b\"/\xC3\xA9\r\n%2e\\/..c";
    FolderStamp written, read;
    assert_int_equal(
        folder_write(&folder, name, bytes_of("hello"), FOLDER_EXPECT_ABSENT, &written, &error),
        FOLDER_OK);

    Buffer content = {0};
    assert_int_equal(folder_read(&folder, name, 5, &content, &read, &error), FOLDER_OK);
    assert_string_equal(buffer_string(&content), "hello");
    assert_string_equal(read.text, written.text);
    assert_int_equal(folder_read(&folder, name, 4, &content, NULL, &error), FOLDER_FAILED);
    buffer_free(&content);

    FolderListing listing;
    assert_true(folder_list(&folder, &arena, &listing, &error));
    assert_int_equal(listing.count, 1);
    assert_string_equal(listing.items[0].name, name);
    assert_int_equal(listing.items[0].size, 5);
    assert_string_equal(listing.items[0].stamp.text, written.text);
}

TEST(a_write_replaces_only_what_it_expects)
{
    FolderStamp stamp;
    scratch_put("workspace/a", "one");
    assert_int_equal(read_stamp("a", &stamp), FOLDER_OK);
    assert_int_equal(write_text("a", "two", FOLDER_EXPECT_ABSENT), FOLDER_CONFLICT);
    assert_int_equal(write_text("a", "two", stamp.text), FOLDER_OK);
    assert_int_equal(write_text("a", "six", stamp.text), FOLDER_CONFLICT);
    assert_string_equal(error.message, "a: it was changed elsewhere");
    assert_on_disk("workspace/a", "two");

    assert_int_equal(read_stamp("a", &stamp), FOLDER_OK);
    scratch_put("workspace/a", "ten"); /* in place, and of the same size */
    assert_int_equal(write_text("a", "six", stamp.text), FOLDER_CONFLICT);
    assert_int_equal(write_text("b", "six", stamp.text), FOLDER_CONFLICT);
    assert_int_equal(count_on_disk("workspace"), 1);
}

TEST(a_write_keeps_permissions_and_respects_a_read_only_file)
{
    scratch_put("workspace/a", "old");
    chmod("workspace/a", 0600);
    assert_int_equal(write_text("a", "new", FOLDER_EXPECT_ANY), FOLDER_OK);
    struct stat status;
    stat("workspace/a", &status);
    assert_int_equal(status.st_mode & 0777, 0600);

    chmod("workspace/a", 0400);
    assert_int_equal(write_text("a", "newer", FOLDER_EXPECT_ANY), FOLDER_DENIED);
    assert_on_disk("workspace/a", "new");
}

static void limit(int resource, rlim_t value, struct rlimit *old)
{
    getrlimit(resource, old);
    assert_int_equal(setrlimit(resource, &(struct rlimit){value, old->rlim_max}), 0);
}

TEST(a_disk_that_fills_at_any_byte_leaves_the_old_file)
{
    const char *text = "the new content";
    scratch_put("workspace/a", "old");
    signal(SIGXFSZ, SIG_IGN);
    for (rlim_t room = 0; room < strlen(text); room++) {
        struct rlimit old;
        limit(RLIMIT_FSIZE, room, &old);
        bool plain_write = file_write("workspace/a", bytes_of(text), &error);
        FolderResult result = write_text("a", text, FOLDER_EXPECT_ANY);
        setrlimit(RLIMIT_FSIZE, &old);

        assert_false(plain_write);
        assert_int_equal(result, FOLDER_FULL);
        assert_on_disk("workspace/a", "old");
        assert_int_equal(count_on_disk("workspace"), 1);
    }
}

TEST(running_out_of_descriptors_at_any_step_leaves_the_old_file)
{
    scratch_put("workspace/x/y/a", "old");
    int first_free = dup(0), failures = 0;
    close(first_free);
    for (FolderResult result = FOLDER_FAILED; result != FOLDER_OK; failures++) {
        struct rlimit old;
        limit(RLIMIT_NOFILE, (rlim_t)first_free + failures, &old);
        result = write_text("x/y/a", "new", FOLDER_EXPECT_ANY);
        setrlimit(RLIMIT_NOFILE, &old);
        assert_on_disk("workspace/x/y/a", result == FOLDER_OK ? "new" : "old");
        assert_int_equal(count_on_disk("workspace/x/y"), 1);
        assert_true(failures < 20);
    }
    assert_true(failures > 2);
}

TEST(a_writer_that_is_killed_leaves_the_old_file_and_its_draft_is_tidied)
{
    scratch_put("workspace/a", "old");
    pid_t child = fork();
    if (child == 0) {
        FolderWrite *write;
        if (folder_write_begin(&folder, "a", &write, &error) == FOLDER_OK)
            folder_write_more(write, bytes_of("half of the new"), &error);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    assert_on_disk("workspace/a", "old");
    assert_string_equal(listed_names(), "a|");
    assert_int_equal(count_on_disk("workspace"), 2);

    const char *draft = arena_format(&arena, "workspace/.firefly-%ld-0.tmp", (long)child);
    assert_int_equal(utimensat(AT_FDCWD, draft, (struct timespec[2]){{1}, {1}}, 0), 0);
    assert_string_equal(listed_names(), "a|");
    assert_int_equal(count_on_disk("workspace"), 1);
}

static _Noreturn void add_marks(int count)
{
    Folder own;
    bool opened = folder_open(&own, "workspace", &error);
    while (opened && count) {
        Buffer content = {0};
        FolderStamp stamp = {0};
        folder_read(&own, "marks", 1000, &content, &stamp, &error);
        buffer_append_byte(&content, 'x');
        FolderResult result =
            folder_write(&own, "marks", buffer_bytes(&content), stamp.text, NULL, &error);
        buffer_free(&content);
        if (result != FOLDER_OK && result != FOLDER_CONFLICT)
            break;
        count -= result == FOLDER_OK;
    }
    _exit(0);
}

TEST(racing_processes_lose_no_update)
{
    enum { WRITERS = 3, MARKS = 20 };
    scratch_put("workspace/marks", "");
    for (int i = 0; i < WRITERS; i++)
        if (fork() == 0)
            add_marks(MARKS);
    for (int i = 0; i < WRITERS; i++)
        wait(NULL);
    Buffer marks = test_read_file("workspace/marks");
    assert_int_equal(marks.size, WRITERS * MARKS);
    buffer_free(&marks);
}

static void assert_all_refuse(const char *name)
{
    assert_int_equal(read_stamp(name, NULL), FOLDER_DENIED);
    assert_int_equal(write_text(name, "x", FOLDER_EXPECT_ANY), FOLDER_DENIED);
    assert_int_equal(folder_append(&folder, name, 0, bytes_of("x"), &error), FOLDER_DENIED);
    assert_int_equal(folder_move(&folder, name, "taken", FOLDER_EXPECT_ABSENT, NULL, &error),
                     FOLDER_DENIED);
    assert_int_not_equal(folder_move(&folder, "mine", name, FOLDER_EXPECT_ABSENT, NULL, &error),
                         FOLDER_OK);
    assert_int_equal(folder_remove(&folder, name, &error), FOLDER_DENIED);
    assert_on_disk("outside/secret", "secret");
    assert_int_equal(count_on_disk("outside"), 1);
}

TEST(no_name_leads_outside)
{
    scratch_put("workspace/mine", "mine");
    const char *names[] = {"",    ".",    "..",     "../outside/secret", "a/../../outside/secret",
                           "a/",  "a//b", "./mine", ".git/config",       "a/.GIT/b",
                           "\xFF"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_all_refuse(names[i]);
    assert_all_refuse(arena_format(&arena, "%s/outside/secret", (char *)*state));
    assert_all_refuse(arena_format(&arena, "%05000d", 0));

    const char *deep = "a";
    for (int depth = 1; depth <= FOLDER_MAX_DEPTH; depth++) {
        assert_true(folder_check_name(deep, &error));
        deep = arena_format(&arena, "a/%s", deep);
    }
    assert_all_refuse(deep);
}

TEST(no_link_leads_outside)
{
    scratch_put("workspace/mine", "mine");
    assert_int_equal(symlink("../outside", "workspace/folder"), 0);
    assert_int_equal(symlink("../outside/secret", "workspace/file"), 0);
    assert_int_equal(symlink("../outside/new", "workspace/dangling"), 0);
    const char *names[] = {"folder/secret", "folder/new/deeper", "file", "dangling"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_all_refuse(names[i]);
    assert_contains(error.message, "symbolic links");
    assert_string_equal(listed_names(), "mine|");
}

TEST(a_folder_swapped_for_a_link_in_mid_write_is_not_followed)
{
    FolderWrite *write;
    assert_int_equal(folder_write_begin(&folder, "sub/secret", &write, &error), FOLDER_OK);
    assert_int_equal(folder_write_more(write, bytes_of("mine"), &error), FOLDER_OK);
    assert_int_equal(rename("workspace/sub", "workspace/moved"), 0);
    assert_int_equal(symlink("../outside", "workspace/sub"), 0);
    assert_int_equal(folder_write_commit(write, FOLDER_EXPECT_ANY, NULL, &error), FOLDER_OK);
    folder_write_end(write);
    assert_on_disk("outside/secret", "secret");
    assert_on_disk("workspace/moved/secret", "mine");
}

TEST(pipes_and_folders_are_refused_without_waiting)
{
    assert_int_equal(mkfifo("workspace/pipe", 0666), 0);
    scratch_put("workspace/sub/a", "a");
    const char *names[] = {"pipe", "sub"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_equal(read_stamp(names[i], NULL), FOLDER_FAILED);
        assert_int_equal(write_text(names[i], "x", FOLDER_EXPECT_ANY), FOLDER_FAILED);
        assert_int_equal(folder_append(&folder, names[i], 0, bytes_of("x"), &error), FOLDER_FAILED);
        assert_int_equal(folder_remove(&folder, names[i], &error), FOLDER_FAILED);
    }
    assert_int_equal(write_text("sub/a/b", "x", FOLDER_EXPECT_ANY), FOLDER_FAILED);
    assert_string_equal(listed_names(), "sub/a|");
}

TEST(append_continues_at_its_offset)
{
    assert_int_equal(folder_append(&folder, "j/log", 1, bytes_of("x"), &error), FOLDER_CONFLICT);
    assert_int_equal(folder_append(&folder, "j/log", 0, bytes_of("one\nto"), &error), FOLDER_OK);
    for (int repeat = 0; repeat < 2; repeat++)
        assert_int_equal(folder_append(&folder, "j/log", 4, bytes_of("two\n"), &error), FOLDER_OK);
    assert_int_equal(folder_append(&folder, "j/log", 9, bytes_of("x"), &error), FOLDER_CONFLICT);
    assert_on_disk("workspace/j/log", "one\ntwo\n");
}

TEST(move_never_overwrites_and_remove_can_be_repeated)
{
    scratch_put("workspace/a", "a");
    scratch_put("workspace/b", "b");
    assert_int_equal(folder_move(&folder, "a", "b", FOLDER_EXPECT_ABSENT, NULL, &error),
                     FOLDER_CONFLICT);
    assert_int_equal(folder_move(&folder, "none", "c", FOLDER_EXPECT_ABSENT, NULL, &error),
                     FOLDER_MISSING);
    assert_int_equal(folder_move(&folder, "a", "x/y/a", FOLDER_EXPECT_ABSENT, NULL, &error),
                     FOLDER_OK);
    assert_on_disk("workspace/x/y/a", "a");
    assert_on_disk("workspace/b", "b");
    for (int repeat = 0; repeat < 2; repeat++)
        assert_int_equal(folder_remove(&folder, "b", &error), FOLDER_OK);
    assert_string_equal(listed_names(), "x/y/a|");
}

TEST(a_listing_is_sorted_and_leaves_out_other_tools_folders)
{
    assert_string_equal(listed_names(), "");
    const char *names[] = {"z", ".git/HEAD", "a/node_modules/x", ".firefly/log", "a/b", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        scratch_put(arena_format(&arena, "workspace/%s", names[i]), "");
    assert_string_equal(listed_names(), ".firefly/log|a/b|z|");
}

TEST(a_listing_stops_at_its_limit)
{
    /* Hard links are the quickest entries to make, but a file can have only so many. */
    for (int i = 0; i < FOLDER_MAX_ENTRIES; i++) {
        const char *name = arena_format(&arena, "workspace/%d", i);
        if (i % 1000 == 0)
            scratch_put(name, "");
        else
            assert_int_equal(link(arena_format(&arena, "workspace/%d", i - 1), name), 0);
    }
    FolderListing listing;
    assert_true(folder_list(&folder, &arena, &listing, &error));
    assert_int_equal(listing.count, FOLDER_MAX_ENTRIES);
    scratch_put("workspace/one more", "");
    assert_false(folder_list(&folder, &arena, &listing, &error));
    assert_contains(error.message, "more than 100000 files");
}

#define folder_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_written_file_reads_and_lists_with_one_stamp),
        folder_test(a_write_replaces_only_what_it_expects),
        folder_test(a_write_keeps_permissions_and_respects_a_read_only_file),
        folder_test(a_disk_that_fills_at_any_byte_leaves_the_old_file),
        folder_test(running_out_of_descriptors_at_any_step_leaves_the_old_file),
        folder_test(a_writer_that_is_killed_leaves_the_old_file_and_its_draft_is_tidied),
        folder_test(racing_processes_lose_no_update),
        folder_test(no_name_leads_outside),
        folder_test(no_link_leads_outside),
        folder_test(a_folder_swapped_for_a_link_in_mid_write_is_not_followed),
        folder_test(pipes_and_folders_are_refused_without_waiting),
        folder_test(append_continues_at_its_offset),
        folder_test(move_never_overwrites_and_remove_can_be_repeated),
        folder_test(a_listing_is_sorted_and_leaves_out_other_tools_folders),
        folder_test(a_listing_stops_at_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
