/* fbx_tree.h: an FBX file as a tree of named nodes, each with a list of values. The binary form and
 * the text give the same tree.
 *
 * The first fault is kept, and reading goes on with empty results, so that few callers need check.
 */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "formats/codecs.h"

typedef enum { FBX_NUMBER, FBX_INTEGER, FBX_TEXT, FBX_ARRAY } FbxType;

/* An array stays as the file has it until it is read. */
typedef struct {
    Bytes bytes; /* of text or an array */
    union {
        double number;
        int64_t integer;
        uint32_t count;
    };
    FbxType type;
    char item_type; /* the binary form's letter, or 't' for numbers as text */
    bool is_deflated;
} FbxValue;

typedef struct FbxNode {
    Bytes name;
    const FbxValue *values;
    size_t value_count;
    struct FbxNode *child, *next;
} FbxNode;

enum { FBX_MOST_DEPTH = 32 };

/* It borrows from the file. */
typedef struct {
    Bytes file;
    const Codecs *codecs;
    bool is_binary;
    uint32_t version; /* such as 7400 */
    FbxNode root;
    Arena arena;
    uint64_t allowance; /* the bytes that it may still expand to */
    Error *error;
    bool has_failed;
} FbxTree;

/* fbx_binary.c and fbx_text.c fill in `root` and `version`. */
#define FBX_SIGNATURE "Kaydara FBX Binary"
void fbx_parse_binary(FbxTree *tree);
void fbx_parse_text(FbxTree *tree);

/* `place` points into the file, and is told as a line or a byte. */
void fbx_fail(FbxTree *tree, const uint8_t *place, const char *format, ...) PRINTF_LIKE(3);

/* Call it before making that many bytes of a node. False once anything has failed. */
bool fbx_spend(FbxTree *tree, const FbxNode *node, uint64_t size);

/* All below take NULL for a node. These two give the first of that name, or NULL. */
const FbxNode *fbx_child(const FbxNode *node, const char *name);
const FbxNode *fbx_next(const FbxNode *node, const char *name);

/* The number is finite, and the text is empty if there is none. */
double fbx_number(const FbxNode *node, size_t index, double fallback);
int64_t fbx_integer(const FbxNode *node, size_t index, int64_t fallback);
Bytes fbx_text(const FbxNode *node, size_t index);

typedef enum {
    AS_FLOATS,
    AS_DOUBLES,
    AS_INT32,
    AS_INT64,
    AS_FLOAT_BITS, /* 32 bits each, which the text form gives as an integer */
} FbxConversion;

/* A node's array, or before version 7 its list of values. The caller frees it. NULL if it is empty.
 */
void *fbx_read_array(FbxTree *tree, const FbxNode *node, FbxConversion conversion, size_t *count);

#define FBX_READ(tree, node, conversion, array)                                                    \
    ((array)->items = fbx_read_array(tree, node, conversion, &(array)->count),                     \
     (void)((array)->capacity = (array)->count))
