#include "support/scratch.h"

#include "native/fs/files.h"
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int scratch_enter(void **state)
{
    *state = strdup("/tmp/firefly-test-XXXXXX");
    return !*state || !mkdtemp(*state) || chdir(*state) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    int has_failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return has_failed;
}

void scratch_put(const char *path, const char *text)
{
    assert_true(file_make_folders(path, &(Error){0}));
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

void assert_on_disk(const char *path, const char *text)
{
    assert_int_equal(access(path, F_OK) == 0, text != NULL);
    if (!text)
        return;
    Buffer content = test_read_file(path);
    assert_string_equal(buffer_string(&content), text);
    buffer_free(&content);
}
