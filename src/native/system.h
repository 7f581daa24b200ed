/* system.h: the few places where Linux, macOS and plain POSIX differ. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>
#include <time.h>

/* Each of these returns false, and sets errno, if it fails. */

/* Waits until an open file or folder has reached the disk itself. */
bool system_sync(int descriptor);

/* The same for everything on the disk that it lies on. */
bool system_sync_disk(int descriptor);

/* Neither end is inherited by a program that is started later. It holds as much as the system
 * allows, up to a megabyte. */
bool system_pipe(int ends[2]);

struct timespec system_modified(const struct stat *status);

/* In a child, where the system can see to that. */
void system_die_with_parent(void);

/* The program that opens an address in the user's browser. */
const char *system_opener(void);
