/* files.h: whole files on the real disk. Errors name the file and the system's reason. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Appends a regular file to `content`. Refuses one larger than `max_size` without reading it. */
bool file_read(const char *path, size_t max_size, Buffer *content, Error *error);

/* Replaces the file atomically and durably: after a failure or a crash it is whole, old or new. */
bool file_write(const char *path, Bytes content, Error *error);

/* Makes the folders that lead to the file at `path`. */
bool file_make_folders(const char *path, Error *error);
