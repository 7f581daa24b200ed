/* scratch.h: a new, empty working folder for each test that needs the real disk. */
#pragma once

/* cmocka's set-up and tear-down. */
int scratch_enter(void **state);
int scratch_leave(void **state);

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

/* Writes in place, as other programs do, after making the folders that lead to `path`. */
void scratch_put(const char *path, const char *text);

/* A NULL `text` means that there is no such file. */
void assert_on_disk(const char *path, const char *text);
