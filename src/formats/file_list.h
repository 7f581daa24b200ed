/* file_list.h: files in memory, as an export makes them and a zip holds them. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "formats/file_source.h"

typedef struct {
    char *name; /* a relative path, with '/' between folders */
    Bytes bytes;
} NamedFile;

/* It owns its names and bytes, which are on the heap. A zeroed list is empty. */
typedef ARRAY(NamedFile) FileList;

/* Copies `name`, and takes over `content`, which is left empty. */
void file_list_take(FileList *list, const char *name, Buffer *content);

/* Copies both. */
void file_list_add(FileList *list, const char *name, Bytes content);
void file_list_free(FileList *list);

/* Sorts the list by name, and lets an importer read it. What is imported borrows from the list. */
FileSource file_list_source(FileList *list);

/* For a list that file_list_source has sorted. NULL if there is no such file. */
NamedFile *file_list_find(const FileList *list, const char *name);
