#include "native/server/user_config.h"

#include "base/json/json_writer.h"
#include "native/cli/cli.h"
#include "native/fs/files.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CONFIG_VERSION = 1 };

/* A file is {"version":1,KEY:CONTENT}. */
typedef struct {
    const char *name, *key;
    JsonType content_type;
} ConfigFile;

static const ConfigFile settings_file = {"settings.json", "settings", JSON_OBJECT};
static const ConfigFile recent_file = {"recent.json", "workspaces", JSON_ARRAY};

const char *user_expand_home(const char *path, Arena *arena)
{
    if (path[0] != '~' || (path[1] != '/' && path[1] != '\0'))
        return arena_string(arena, bytes_of(path));
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : "/";
    }
    return arena_format(arena, "%s%s", home, path + 1);
}

static const char *config_path(const ConfigFile *file, Arena *arena)
{
    /* The XDG specification says to ignore a relative path. */
    const char *folder = getenv("XDG_CONFIG_HOME");
    if (!folder || folder[0] != '/')
        folder = user_expand_home("~/.config", arena);
    return arena_format(arena, "%s/firefly/%s", folder, file->name);
}

/* Succeeds with no content if there is no file, or a damaged one. */
static bool config_read(const ConfigFile *file, Arena *arena, const Json **content, Error *error)
{
    *content = NULL;
    const char *path = config_path(file, arena);
    if (access(path, F_OK) != 0)
        return true;

    Buffer text = {0};
    bool was_read = file_read(path, USER_CONFIG_MAX_SIZE, &text, error);
    const Json *root = was_read ? json_parse(buffer_bytes(&text), arena, error) : NULL;
    buffer_free(&text);
    if (!was_read)
        return false;

    double version = json_number_or(json_get(root, "version"), 0);
    if (version > CONFIG_VERSION)
        return error_set(error, "%s: written by a newer version of Firefly", path);
    if (version == CONFIG_VERSION && json_is(json_get(root, file->key), file->content_type))
        *content = json_get(root, file->key);
    else if (rename(path, arena_format(arena, "%s.damaged", path)) == 0)
        cli_print_line(stderr, "firefly: %s was damaged, and is kept as %s.damaged", path,
                       file->name);
    return true;
}

typedef void ContentWriter(JsonWriter *writer, const Json *old, const void *change);

static bool config_update(const ConfigFile *file, ContentWriter *write_content, const void *change,
                          Error *error)
{
    Arena arena = {0};
    Buffer text = {0};
    const char *path = config_path(file, &arena);
    const Json *old;
    bool ok = config_read(file, &arena, &old, error);
    if (ok) {
        JsonWriter writer = {&text};
        json_begin_object(&writer);
        json_write_integer(json_key(&writer, "version"), CONFIG_VERSION);
        write_content(json_key(&writer, file->key), old, change);
        json_end_object(&writer);
        buffer_append_byte(&text, '\n');
    }

    /* Write nothing that config_read would refuse. */
    if (ok && (text.size > USER_CONFIG_MAX_SIZE || !json_parse(buffer_bytes(&text), &arena, error)))
        ok = error_set(error, "%s: the settings are too large", path);
    ok = ok && file_make_folders(path, error) && file_write(path, buffer_bytes(&text), error);
    buffer_free(&text);
    arena_free(&arena);
    return ok;
}

static const Json *config_content(const ConfigFile *file, Arena *arena)
{
    const Json *content;
    Error error;
    if (!config_read(file, arena, &content, &error))
        fprintf(stderr, "firefly: %s\n", error.message);
    return content;
}

const Json *user_settings(Arena *arena)
{
    return config_content(&settings_file, arena);
}

const Json *user_recent_workspaces(Arena *arena)
{
    return config_content(&recent_file, arena);
}

static void write_setting(JsonWriter *writer, const Json *setting)
{
    if (setting->type != JSON_NULL) {
        json_new_line(writer);
        json_write_value(json_key(writer, setting->key), setting);
    }
}

static void write_settings(JsonWriter *writer, const Json *old, const void *change)
{
    const Json *changes = change;
    json_begin_object(writer);
    if (old)
        for (size_t i = 0; i < old->count; i++)
            if (!json_get(changes, old->items[i].key))
                write_setting(writer, &old->items[i]);
    for (size_t i = 0; i < changes->count; i++)
        write_setting(writer, &changes->items[i]);
    json_end_object(writer);
}

bool user_settings_check(const Json *changes, Error *error)
{
    enum { MAX_CHANGES = 100 }; /* each is compared with every old setting */
    return (json_is(changes, JSON_OBJECT) && changes->count <= MAX_CHANGES) ||
           error_set(error, "expected an object of at most %d settings", MAX_CHANGES);
}

bool user_settings_change(const Json *changes, Error *error)
{
    return config_update(&settings_file, write_settings, changes, error);
}

static void write_recent(JsonWriter *writer, const Json *old, const void *newest)
{
    json_begin_array(writer);
    json_new_line(writer);
    json_write_string(writer, newest);
    for (size_t i = 0, kept = 1; i < json_length(old) && kept < USER_CONFIG_MAX_RECENT; i++) {
        const char *path = json_string_or(json_at(old, i), newest);
        if (strcmp(path, newest) != 0) {
            json_new_line(writer);
            json_write_string(writer, path);
            kept++;
        }
    }
    json_end_array(writer);
}

bool user_recent_workspaces_add(const char *path, Error *error)
{
    return config_update(&recent_file, write_recent, path, error);
}
