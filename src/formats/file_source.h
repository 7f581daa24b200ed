/* file_source.h: how an importer asks its host for files. Paths have '/' between folders, and no
 * "." or ".." among them. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

typedef struct {
    Bytes bytes;
    void (*release)(Bytes bytes); /* NULL if the source keeps them, for longer than any model */
} FileContent;

static inline void file_content_free_bytes(Bytes bytes)
{
    memory_free((void *)bytes.data);
}

/* Takes over a block from the heap. */
static inline FileContent file_content_on_heap(const void *block, size_t size)
{
    return (FileContent){{block, size}, file_content_free_bytes};
}

static inline void file_content_release(FileContent *content)
{
    if (content->release)
        content->release(content->bytes);
    *content = (FileContent){0};
}

typedef void FolderVisitor(void *visitor_context, Bytes name, bool is_folder);

typedef struct {
    void *context;

    /* If not NULL, no file outside this folder is asked for, and one that is not near the model is
     * last looked for by name anywhere inside it. "" stands for all of the source. */
    const char *root;

    /* `fence`, if not NULL, is a folder that links must not lead out of. Errors name the file. */
    bool (*read)(void *context, const char *path, const char *fence, FileContent *content,
                 Error *error);

    /* Visits what lies directly in `folder`, in any order; or nothing, if it does not exist. */
    void (*list)(void *context, const char *folder, FolderVisitor *visit, void *visitor_context);
} FileSource;
