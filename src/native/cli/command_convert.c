#include "base/text/path.h"
#include "formats/file_types.h"
#include "native/cli/convert_options.h"
#include "native/fs/workspace_path.h"
#include "native/model_files.h"
#include "native/session.h"
#include "scene/model/model_extract.h"

#include <stdio.h>

/* A page has more than a model holds, so that is the editor's own export. */
static bool write_page(const char *from, Bytes command, Error *error)
{
    Session session;
    if (!session_open(&session, from, &(SessionDesc){0}, error))
        return false;
    bool ok = session_run(&session, command, NULL, error) && session_write_exports(&session, error);
    static const char prefix[] = "export.try: "; /* which is no command that the user gave */
    if (!ok && bytes_starts_with(bytes_of(error->message), prefix)) {
        Error whole = *error;
        error_set(error, "%s", whole.message + strlen(prefix));
    }
    session_close(&session);
    return ok;
}

static bool write_model(const char *from, const char *to, const ExportOptions *options,
                        Error *error)
{
    Session session;
    if (!session_open(&session, from, &(SessionDesc){0}, error))
        return false;

    /* A model's own nodes, without the root that placing it gave them. */
    Scene *scene = &session.app->scene;
    Entity parent = import_is_model(from) ? scene_first(scene, NO_ENTITY) : NO_ENTITY;
    EntityArray roots = {0};
    for (Entity child = scene_node(scene, parent)->first_child; child;
         child = scene_node(scene, child)->next)
        array_push(&roots, child);

    Arena arena = {0};
    Warnings warnings = {0};
    Model model = model_extract(scene, &roots, export_holds_all(to), &arena, &warnings);
    bool ok = export_to_disk(&model, to, options, &warnings, error);
    for (size_t i = 0; i < warnings.count; i++)
        fprintf(stderr, "firefly: warning: %s\n", warnings.items[i]);
    warnings_free(&warnings);
    arena_free(&arena);
    array_free(&roots);
    session_close(&session);
    return ok;
}

/* A file that is there already must have the same content, unless `replaces`. */
static bool copy_between(Staging *from, const char *name, Staging *to, const char *new_name,
                         bool replaces, Error *error)
{
    Arena arena = {0};
    Buffer content = {0};
    Buffer existing = {0};
    Answer answer = {0};
    FolderResult result = folder_read(&from->folder, name, PTRDIFF_MAX, &content, NULL, error);
    bool ok = result == FOLDER_OK || result == FOLDER_MISSING; /* a sidecar may not exist yet */
    staging_answer(to, &(Request){REQUEST_READ, new_name}, &arena, &existing, &answer);
    if (result == FOLDER_OK && (replaces || answer.outcome == OUTCOME_MISSING)) {
        staging_answer(to,
                       &(Request){REQUEST_WRITE, new_name, .expected = EXPECT_ANY,
                                  .bytes = buffer_bytes(&content)},
                       &arena, &existing, &answer);
        ok = answer.outcome == OUTCOME_OK || error_set(error, "%s", answer.message);
    } else if (result == FOLDER_OK &&
               !bytes_equal(buffer_bytes(&content), buffer_bytes(&existing))) {
        ok = error_set(error,
                       "%s/%s: the scene needs a file of that name, but another is there; rename "
                       "that, or convert into an empty folder",
                       to->root, new_name);
    }
    buffer_free(&content);
    buffer_free(&existing);
    arena_free(&arena);
    return ok;
}

/* One that the other workspace has already stays as it is, since its other scenes may use it. */
static bool copy_asset(Session *from, Session *to, const Asset *asset, Error *error)
{
    const Asset *theirs = catalog_find(&to->app->workspace.catalog, asset->id);
    if (theirs && !bytes_equal(buffer_bytes(&theirs->file.text), buffer_bytes(&asset->file.text)))
        fprintf(stderr,
                "firefly: warning: %s/%s is another version, and the scene uses that. Delete it "
                "and convert again for this one.\n",
                to->staging.root, theirs->source ? theirs->source : theirs->file.name);
    if (theirs)
        return true;
    for (uint32_t i = 0; i < asset->imported.file_count; i++)
        if (!copy_between(&from->staging, asset->imported.files[i], &to->staging,
                          asset->imported.files[i], false, error))
            return false;
    return !asset->file.name || copy_between(&from->staging, asset->file.name, &to->staging,
                                             asset->file.name, false, error);
}

static bool copy_scene(const char *path, Session *to, const char *new_name, Error *error)
{
    Session from;
    if (!session_open(&from, path, &(SessionDesc){0}, error))
        return false;
    const Catalog *catalog = &from.app->workspace.catalog;
    bool ok = true;
    for (size_t i = 0; ok && i < catalog->assets.count; i++)
        if (catalog->assets.items[i]->is_wanted)
            ok = copy_asset(&from, to, catalog->assets.items[i], error);
    ok = ok &&
         copy_between(&from.staging, from.app->open.file.name, &to->staging, new_name, true, error);
    session_close(&from);
    return ok;
}

/* A scene is copied as files and then opened, which writes it in the canonical form. */
static bool write_scene(const char *from, const char *to, Error *error)
{
    Arena arena = {0};
    WorkspacePath target;
    Session session;
    bool ok = workspace_path_find(to, &arena, &target, error) &&
              session_open_workspace(&session, target.root,
                                     &(SessionDesc){.is_quiet = !import_is_model(from)}, error);
    if (ok) {
        if (import_is_model(from))
            ok = session_run_on_file(&session, "import", from, NULL, error);
        else
            ok = session_run(&session, bytes_of("{\"op\":\"refresh\"}"), NULL, error) &&
                 copy_scene(from, &session, target.name, error) &&
                 session_run_on_file(&session, "open", target.name, NULL, error);
        ok = ok && session_run_on_file(&session, "save", target.name, "overwrite", error) &&
             session_commit(&session, error);
        session_close(&session);
    }
    arena_free(&arena);
    return ok;
}

/* Returns how many options it has. */
static size_t write_command(char **paths, const ConvertWords *words, Buffer *out)
{
    JsonWriter json = {out};
    json_begin_object(&json);
    json_write_string(json_key(&json, "op"), "export.try");
    json_write_string(json_key(&json, "file"), paths[1]);
    json_write_bool(json_key(&json, "loose"), import_is_model(paths[0]));
    size_t count = convert_options_write(words, &json);
    json_end_object(&json);
    return count;
}

static bool read_options(const char *path, const ConvertWords *words, Bytes command,
                         ExportOptions *options, Error *error)
{
    Error cause;
    if (!export_check_name(path, &cause))
        return error_set(error, "%s, .ffscene", cause.message);
    if (!export_is_page(path) && (words->title || words->camera || words->navigation))
        return error_set(error, "--title, --camera and --navigation are for an .html page");
    Arena arena = {0};
    bool ok = export_options_read(json_parse(command, &arena, error), path, options, error);
    arena_free(&arena);
    return ok;
}

static int convert(char **paths, const ConvertWords *words, Bytes command, size_t option_count)
{
    bool is_scene = path_has_extension(paths[1], "ffscene");
    ExportOptions options;
    Error error;
    if (is_scene && option_count)
        return cli_wrong_usage(&command_convert, "an .ffscene takes no options");
    if (!is_scene && !read_options(paths[1], words, command, &options, &error))
        return cli_wrong_usage(&command_convert, "%s", error.message);

    bool ok = is_scene                   ? write_scene(paths[0], paths[1], &error)
              : export_is_page(paths[1]) ? write_page(paths[0], command, &error)
                                         : write_model(paths[0], paths[1], &options, &error);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static int run(int argc, char **argv)
{
    int status;
    ConvertWords words = {0};
    if (!cli_parse(&command_convert, argc, argv, &words, &status))
        return status;
    Buffer command = {0};
    size_t option_count = write_command(argv + 1, &words, &command);
    status = convert(argv + 1, &words, buffer_bytes(&command), option_count);
    buffer_free(&command);
    return status;
}

static const CliExample examples[] = {
    {"Pack a scene into one file", "firefly convert room.ffscene room.glb"},
    {"Change a model's format", "firefly convert chair.glb chair.obj"},
    {"Make a model small for the web", "firefly convert chair.glb small.glb --preset web"},
    {"Publish a scene as one page", "firefly convert room.ffscene room.html"},
    {"Start a workspace from a model", "firefly convert chair.glb study/study.ffscene"},
    {0},
};

const CliCommand command_convert = {
    .name = "convert",
    .usage = "FILE OUT [OPTION...]",
    .summary = "write a model or scene in another format",
    .description = "Writes a model or scene in the format of OUT's extension, replacing OUT. "
                   "A scene's models, prefabs and materials are copied into its workspace.",
    .least_operands = 2,
    .most_operands = 2,
    .offers = CLI_SCENES_AND_MODELS,
    .options = convert_options,
    .examples = examples,
    .run = run,
};
