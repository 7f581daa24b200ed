/* A long session must not grow. A leak check at exit would miss what is kept but still reachable.
 */
#include "support/fake_host.h"

#include <malloc.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

/* The sanitizer counts what was asked for. The C library adds the freed blocks that it caches. */
static bool counts_exactly(void)
{
    return __sanitizer_get_current_allocated_bytes != NULL;
}

static size_t bytes_in_use(void)
{
    return counts_exactly() ? __sanitizer_get_current_allocated_bytes()
                            : mallinfo2().uordblks + mallinfo2().hblkhd;
}

/* Leaves the scene as it found it. Returns the heap's size, without the host's own notes. */
static size_t edit_for_a_while(FakeHost *host, int round_count)
{
    for (int i = 0; i < round_count; i++) {
        fake_host_run(host, "{'op':'add','shape':'cube','name':'Crate','material':'Oak'}");
        fake_host_run(host, "{'op':'set','target':'Oak','field':'material.roughness','value':0.%d}",
                      i % 9);
        fake_host_run(host, "{'op':'prefab.place','prefab':'Chair','parent':'Crate'}");
        fake_host_run(host, "{'op':'duplicate','target':'Crate'}");
        fake_host_run(host, "{'op':'tree.rows'}");
        fake_host_run(host, "{'op':'materials.rows'}");
        fake_host_run(host, "{'op':'undo'}");
        fake_host_run(host, "{'op':'delete','target':'Crate'}");
        app_update(host->app, i);
    }
    fake_host_run(host, "{'op':'save'}");
    arena_free(&host->arena);
    buffer_free(&host->notices);
    return bytes_in_use();
}

TEST(memory_stays_level_once_the_history_is_full)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Seat'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','parent':'Seat'}");
    fake_host_run(&host, "{'op':'prefab.create','target':'Seat','name':'Chair'}");
    size_t before = edit_for_a_while(&host, 315);
    assert_int_equal(host.app->history.steps.count, HISTORY_MAX_STEPS);

    /* Either is less than one small block for each round. */
    size_t slack = counts_exactly() ? 2000 : 16000;
    assert_in_range(edit_for_a_while(&host, 630), before - slack, before + slack);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_level_once_the_history_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
