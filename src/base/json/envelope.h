/* envelope.h: what every file that Firefly writes has around its content: a format name, a
 * version, and one list with an entry on each line.
 *
 *     {"format":"firefly.scene","version":1,"objects":[
 *     {"id":...},
 *     {"id":...}
 *     ]}
 */
#pragma once

#include "base/json/json_writer.h"

/* Parses a file of the given format ("scene", "prefab", ...), as any text editor may have saved
 * it, and brings an older version up to date. The tree lives in `arena`. Refuses another format or
 * a newer version by name. */
const Json *envelope_read(Bytes file, const char *format, Arena *arena, Error *error);

/* The same for `text` in UTF-8. Unless `objects` is NULL, that list is left to it, unparsed. */
const Json *envelope_read_lazily(Bytes text, const char *format, JsonLazyList *objects,
                                 Arena *arena, Error *error);

/* Opens the outer object, and writes the format and version. */
void envelope_begin(JsonWriter *writer, const char *format);

/* Writes the keys of `original`, which may be NULL, other than the format, the version and
 * `known_keys`, a list that ends with NULL. */
void envelope_write_unknown_keys(JsonWriter *writer, const Json *original,
                                 const char *const *known_keys);

/* Closes the list, the outer object and the last line. */
void envelope_end(JsonWriter *writer);
