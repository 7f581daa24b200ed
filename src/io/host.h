/* host.h: how the engine, which does no I/O, gets its I/O done.
 *
 * The engine queues requests. The host takes each with app_next_request and replies with
 * tasks_answer: at once natively, later in the browser. File names are relative to the workspace.
 */
#pragma once

#include "formats/export_options.h"
#include "formats/imported_model.h"

typedef enum {
    REQUEST_LIST,    /* answer: entries. See below for `bytes` and `offset` */
    REQUEST_READ,    /* source, name; answer: bytes, stamp */
    REQUEST_WRITE,   /* name, bytes, expected; atomic. Answer: stamp */
    REQUEST_APPEND,  /* name, bytes, offset: keep that much of the file, then add the bytes */
    REQUEST_MOVE,    /* name, to; over a file only if it has the `expected` stamp. Answer: stamp */
    REQUEST_REMOVE,  /* name */
    REQUEST_COPY,    /* source, name, to: bring a file from outside into the workspace */
    REQUEST_IMPORT,  /* source, name, bytes: hints as in file_finder.h; answer: model */
    REQUEST_DECODE,  /* name, image; answer: pixels. With an offset, they may be halved to that side
                      */
    REQUEST_OUTLINE, /* name: a text; answer: bytes, as from font_outline */
    REQUEST_SIMPLIFY, /* name, model, share; answer: bytes, as from simplify_to_indices, or for a
                         share of 0, from simplify_to_levels */
    REQUEST_POSTER,   /* bytes: a PageView. Bake the light if the scene has that; answer: pixels */
    REQUEST_EXPORT,   /* name, model, options: files outside the workspace, or downloads. With a
                         source, the host keeps them under that number. Answer: bytes, as from
                         exported_files_describe */
    REQUEST_PAUSE,    /* answer once the user's input has had its turn; only in the editor */
    REQUEST_LOCK,     /* name: a conflict if anyone holds it. With none: wait for the workspace's */
    REQUEST_UNLOCK,   /* name, or none. The host's death unlocks too */
    REQUEST_NOTICE,   /* bytes: a message for the user, as JSON */
    REQUEST_REPLY,    /* ticket, bytes: how a command that had to wait ended, as JSON */
} RequestKind;

/* A host may spare itself most of a listing, in two ways. If the request has `bytes`, only those
 * names matter; each ends with a NUL. If its `offset` is the `listing_number` of an earlier answer,
 * and files have only been added since, the answer may be `is_addition`, with those alone. */

/* Other sources are the host's own: a set of dropped files, or the disk. */
enum { SOURCE_WORKSPACE = 0, SOURCE_DISK = 1 };

/* What a write may replace, besides the version that a stamp names. */
#define EXPECT_ABSENT "absent"
#define EXPECT_ANY "any"

/* All that it points to lasts until it is answered, except `image` and `model`, which last only
 * until the engine is next called. */
typedef struct {
    RequestKind kind;
    const char *name, *to, *expected;
    uint32_t source, ticket;
    uint64_t offset;
    Bytes bytes;
    EncodedImage image;
    const Model *model;
    const ExportOptions *options;
    float share;
} Request;

typedef struct {
    const char *name;
    uint64_t size;
    const char *stamp; /* opaque; it changes whenever the content does */
} FileEntry;

typedef enum { OUTCOME_OK, OUTCOME_CONFLICT, OUTCOME_MISSING, OUTCOME_FAILED } Outcome;

/* The engine takes over `model` and `pixels`, and copies what it needs of the rest. */
typedef struct {
    Outcome outcome;
    const char *message; /* unless all is OK: for the user, naming the file */
    const char *stamp;
    Bytes bytes;
    const FileEntry *entries;
    size_t entry_count;
    uint64_t listing_number;
    bool is_addition;
    ImportedModel model;
    Pixels pixels;
} Answer;
