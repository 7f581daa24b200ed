/* What goes into a workspace's zip, and what to tell the user of the rest. The page only reads the
 * files and offers the download. */
#include "edit/command/command.h"
#include "workspace/archive.h"

/* Changes whenever a download would, or a draft is left. */
static Id version_of(const Listing *listing)
{
    Id version = 0;
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (archive_takes(entry->name) || bytes_starts_with(bytes_of(entry->name), DRAFT_FOLDER))
            version = id_derive(version, bytes_hash(bytes_of(entry->stamp)));
    }
    return version;
}

typedef ARRAY(const char *) Titles;

/* The panel lists these, so the user would expect them in the zip. */
static Titles list_never_saved(const Workspace *workspace)
{
    const World *world = &workspace->scene->world;
    OpenFiles open = workspace_open_files(workspace);
    Titles titles = {0};
    if (!open.file->name)
        array_push(&titles, open.title);
    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);) {
        Id id = world_id(world, q.entity);
        if (home_of(world, q.entity) == id && !world_has(world, q.entity, COMPONENT_IMPORTED) &&
            !catalog_find(&workspace->catalog, id))
            array_push(&titles, scene_name(workspace->scene, q.entity));
    }
    if (!open.file->name && !open.is_unsaved && titles.count == 1)
        titles.count = 0; /* a blank scene is no loss */
    return titles;
}

static void write_question(const Workspace *workspace, JsonWriter *writer)
{
    Titles titles = list_never_saved(workspace);
    size_t named_count = titles.count > 4 ? 3 : titles.count;
    Buffer text = {0};
    buffer_append_string(&text, "A zip holds only saved files, so it would lack ");
    for (size_t i = 0; i < named_count; i++)
        buffer_format(&text, "%s%s", i ? ", " : "", titles.items[i]);
    if (named_count < titles.count)
        buffer_format(&text, " and %zu more", titles.count - named_count);
    buffer_append_byte(&text, '.');
    if (titles.count)
        json_write_text(json_key(writer, "question"), buffer_bytes(&text));
    buffer_free(&text);
    array_free(&titles);
}

static void write_names(const Listing *listing, JsonWriter *writer)
{
    size_t count = 0;
    json_begin_array(json_key(writer, "names"));
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (archive_takes(name))
            json_write_string(writer, name);
        count += archive_takes(name) && strcmp(name, WORKSPACE_MARKER) != 0;
    }
    json_end_array(writer);
    json_write_integer(json_key(writer, "user_file_count"), (int64_t)count);

    /* Only the first save writes the marker, and the zip is known by it. */
    json_begin_array(json_key(writer, "blank_files"));
    if (!listing_find(listing, WORKSPACE_MARKER))
        json_write_string(writer, WORKSPACE_MARKER);
    json_end_array(writer);
}

static bool run_workspace_files(Call *call)
{
    const Workspace *workspace = call->context;
    OpenFiles open = workspace_open_files(workspace);
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    write_names(&workspace->catalog.listing, writer);
    json_write_id(json_key(writer, "version"), version_of(&workspace->catalog.listing));
    write_question(workspace, writer);
    if (open.is_unsaved)
        json_write_string(
            json_key(writer, "warning"),
            arena_format(call->arena, "The zip lacks the unsaved changes to %s.", open.title));
    json_end_object(writer);
    return true;
}

static const Command commands[] = {
    {"workspace.files", COMMAND_QUERY, run_workspace_files},
};

const CommandGroup archive_commands = COMMAND_GROUP("The workspace", commands);
