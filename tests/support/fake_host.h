/* fake_host.h: an App whose workspace is in memory, and whose writes can fail, wait or be cut off.
 *
 * Commands are written with ' for ", and may have printf's conversions. */
#pragma once

#include "app/app.h"
#include "formats/file_list.h"
#include "support/json_text.h"

typedef enum {
    FAULT_NONE,
    FAULT_FAIL,  /* that one change is refused, as by a full disk */
    FAULT_KILL,  /* it and all later ones never happen */
    FAULT_DELAY, /* it waits until fake_host_resume */
    FAULT_FULL,  /* from it on, every change that adds bytes is refused */
} Fault;

typedef struct {
    App *app;
    FileList files;   /* the workspace */
    FileList *shared; /* for a second tab: the first one's files, in place of those */
    FileList dropped; /* the source numbered 1 */

    Fault fault;
    size_t changes_until_fault; /* of requests that change files */
    bool has_struck;
    bool holds_pause;       /* the next pause lasts until fake_host_resume */
    uint32_t stalled_kinds; /* 1 << kind for the requests that wait until then too */
    ARRAY(Request *) delayed;
    IdMap claims;

    Buffer notices; /* their JSON, one after another */
    Arena arena;
    Error error; /* of the last command */
    const Json *value;
    uint64_t launch_count;

    /* What the next start is told. */
    bool starts_with_fault; /* the one that is armed outlasts the App */
    int failed_starts;
    bool is_reloaded;
} FakeHost;

/* Another tab on the same workspace, not yet started. It takes no other tab's journal. */
FakeHost fake_host_second_tab(FakeHost *first);

/* Each start is a new App over the same files, as after a reload or a crash. */
void fake_host_start(FakeHost *host, const char *tab, const char *resume);
void fake_host_free(FakeHost *host);

/* The command's value, or NULL if it failed or is still waiting. */
const Json *fake_host_try(FakeHost *host, const char *format, ...) PRINTF_LIKE(2);

#define fake_host_run(host, ...)                                                                   \
    require_value(fake_host_try(host, __VA_ARGS__), &(host)->error, __FILE__, __LINE__)

/* The command's whole value, with ' for ". */
#define assert_host_gives(host, expected, ...)                                                     \
    assert_string_equal(json_text(&(host)->arena, fake_host_run(host, __VA_ARGS__)), expected)

#define assert_host_refuses(host, part, ...)                                                       \
    do {                                                                                           \
        assert_null(fake_host_try(host, __VA_ARGS__));                                             \
        assert_contains((host)->error.message, part);                                              \
    } while (0)

/* Since the last start. */
#define assert_noticed(host, part) assert_contains(buffer_string(&(host)->notices), part)

/* The objects' names in the tree's order, with commas between. */
const char *fake_host_names(FakeHost *host);
size_t fake_host_object_count(FakeHost *host);

/* One member of what `status` gives, with ' for ". */
const char *fake_host_status(FakeHost *host, const char *key);

void fake_host_arm(FakeHost *host, Fault fault, size_t changes_until_fault);
void fake_host_resume(FakeHost *host);

/* What a user does to files behind the editor's back. A NULL `text` removes the file. */
void fake_files_put(FileList *files, const char *name, const char *text);
void fake_files_move(FileList *files, const char *from, const char *to);

/* Replaces the first `from` in a file of the workspace, and returns the file's new text. */
const char *fake_host_alter(FakeHost *host, const char *name, const char *from, const char *to);

/* NULL if there is no such file. The copy lives in the host's arena. */
const char *fake_host_read(FakeHost *host, const char *name);

/* The scene and every prefab and material, as they would be saved. In the host's arena. */
const char *fake_host_documents(FakeHost *host);
