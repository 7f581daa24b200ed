#include "base/json/envelope.h"

#include "base/text/utf8.h"

#include <math.h>

static const char prefix[] = "firefly.";

/* journal_format.c reads both versions of a journal. */
static int current_version(const char *format)
{
    return strcmp(format, "journal") == 0 ? 2 : 1;
}

/* A migration goes here, as a step from one version's tree to the next one's, so that readers only
 * ever see the current version. */
static const Json *migrate(const Json *root, const char *format, Error *error)
{
    double version = json_get(root, "version")->number;
    if (version <= current_version(format))
        return root;
    error_write(error,
                "its format version is %g, which is newer than this Firefly's %d; update Firefly "
                "to open it",
                version, current_version(format));
    return NULL;
}

static bool check_header(const Json *root, const char *format, Error *error)
{
    const char *found = json_string_or(json_get(root, "format"), "");
    if (!bytes_starts_with(bytes_of(found), prefix))
        return error_set(error, "it is JSON, but not a Firefly %s: it lacks \"format\":\"%s%s\"",
                         format, prefix, format);
    if (strcmp(found + strlen(prefix), format) != 0)
        return error_set(error, "it is a Firefly %.40s, not a %s", found + strlen(prefix), format);
    double version = json_number_or(json_get(root, "version"), 0);
    if (version < 1 || version != rint(version))
        return error_set(error, "its \"version\" is not a whole number from 1 up");
    return true;
}

const Json *envelope_read_lazily(Bytes text, const char *format, JsonLazyList *objects,
                                 Arena *arena, Error *error)
{
    if (bytes_starts_with(text, "version https://git-lfs")) {
        error_write(error, "it is a Git LFS pointer, not the file itself; run `git lfs pull`");
        return NULL;
    }
    const Json *root = objects ? json_parse_lazily(text, "objects", objects, arena, error)
                               : json_parse(text, arena, error);
    if (!root || !check_header(root, format, error))
        return NULL;
    return migrate(root, format, error);
}

const Json *envelope_read(Bytes file, const char *format, Arena *arena, Error *error)
{
    Buffer converted = {0};
    const Json *root =
        envelope_read_lazily(utf8_from_file(file, &converted), format, NULL, arena, error);
    buffer_free(&converted);
    return root;
}

void envelope_begin(JsonWriter *writer, const char *format)
{
    Buffer name = {0};
    buffer_format(&name, "%s%s", prefix, format);
    json_begin_object(writer);
    json_write_text(json_key(writer, "format"), buffer_bytes(&name));
    json_write_integer(json_key(writer, "version"), current_version(format));
    buffer_free(&name);
}

void envelope_write_unknown_keys(JsonWriter *writer, const Json *original,
                                 const char *const *known_keys)
{
    for (size_t i = 0; json_is(original, JSON_OBJECT) && i < original->count; i++) {
        const Json *member = &original->items[i];
        bool is_known = strcmp(member->key, "format") == 0 || strcmp(member->key, "version") == 0;
        for (const char *const *key = known_keys; *key; key++)
            is_known |= strcmp(member->key, *key) == 0;
        if (!is_known)
            json_write_value(json_key(writer, member->key), member);
    }
}

void envelope_end(JsonWriter *writer)
{
    buffer_append_string(writer->out, "\n]}\n");
}
