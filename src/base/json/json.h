/* json.h: JSON text (RFC 8259) to a read-only tree. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

enum { JSON_MAX_DEPTH = 128, JSON_MAX_SIZE = (1 << 29) - 1 };

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

/* A double rounds integers past 2^53, which other programs use as ids. Such a number's `count` is
 * this bias plus what its magnitude lost, so that it can be written again as it was. */
enum { JSON_EXACT_BIAS = 1 << 12 };

typedef struct Json {
    union {
        bool boolean;
        double number;            /* always finite */
        const char *string;       /* valid UTF-8 with no NUL inside */
        const struct Json *items; /* an array's elements or an object's members, in file order */
    };
    const char *key;     /* of an object's member, else NULL */
    unsigned type : 3;   /* a JsonType */
    unsigned count : 29; /* items, or a string's bytes; for a number, see JSON_EXACT_BIAS */
    uint32_t offset;     /* where the value starts in the text, for messages */
} Json;

/* Parses `text`, which need not end in NUL and may start with a UTF-8 byte order mark.
 *
 * The tree lives in `arena` and keeps no pointer into `text`. On failure, returns NULL, gives the
 * line, column and cause in `error`, and leaves `arena` as it was. */
const Json *json_parse(Bytes text, Arena *arena, Error *error);

typedef ARRAY(Json) JsonStack;

/* A long list whose items are parsed one at a time, since a tree is four times as large as its
 * text and takes longer to find memory for than to parse. A zeroed one is empty. */
typedef struct {
    Bytes text;      /* borrowed: the whole document */
    U32Array starts; /* where each item starts in it */
    Arena arena;     /* holds the latest item */
    ArenaMark empty;
    JsonStack stack;
} JsonLazyList;

/* json_parse, except that a list in the root's member `key` is empty in the tree. Its items go into
 * the zeroed `list`, unchecked as yet. Free the list even on failure. */
const Json *json_parse_lazily(Bytes text, const char *key, JsonLazyList *list, Arena *arena,
                              Error *error);

/* The result lasts until the next call. NULL if the item is not valid JSON. */
const Json *json_lazy_item(JsonLazyList *list, size_t index, Error *error);
void json_lazy_list_free(JsonLazyList *list);

/* The line, counted from 1, on which `value` starts in the `text` that it was parsed from. */
size_t json_line(Bytes text, const Json *value);

/* The functions below accept NULL and values of another type, so that look-ups can be chained. */

/* The member called `key` (the last, if several are), or NULL. */
const Json *json_get(const Json *object, const char *key);
const Json *json_at(const Json *array, size_t index);

/* The length of an array, and 0 for anything else. */
size_t json_length(const Json *array);

static inline bool json_is(const Json *value, JsonType type)
{
    return value && value->type == type;
}

bool json_bool_or(const Json *value, bool fallback);
double json_number_or(const Json *value, double fallback);
const char *json_string_or(const Json *value, const char *fallback);

/* Copies an array of exactly `count` numbers that fit a float; otherwise changes nothing. */
bool json_floats(const Json *array, float *numbers, size_t count);

/* "a number", "a list", "nothing" and so on, for messages. */
const char *json_describe(const Json *value);
