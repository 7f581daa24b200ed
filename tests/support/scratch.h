/* scratch.h: a new, empty working folder for each test that needs the real disk. */
#pragma once

/* cmocka's set-up and tear-down. */
int scratch_enter(void **state);
int scratch_leave(void **state);

/* Writes in place, as other programs do, after making the folders that lead to `path`. */
void scratch_put(const char *path, const char *text);
