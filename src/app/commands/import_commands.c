/* Commands that take files from outside, and the choice of what a drop means. */
#include "base/text/path.h"
#include "document/open_scene.h"
#include "document/opening.h"
#include "edit/command/arguments.h"
#include "workspace/archive.h"
#include "workspace/import/import.h"

static bool argument_replaced(Call *call, Id *replaced)
{
    const Catalog *catalog = &((const OpenScene *)call->context)->workspace->catalog;
    const char *text = argument_text(call, "replace", NULL);
    size_t count = 0;
    if (text) {
        for (size_t i = 0; i < catalog->assets.count; i++) {
            const Asset *asset = catalog->assets.items[i];
            if (asset->source &&
                (strcmp(id_format(asset->id).text, text) == 0 || strcmp(asset->source, text) == 0 ||
                 bytes_is(path_stem(asset->source), text))) {
                *replaced = asset->id;
                count++;
            }
        }
    }
    return !text || count == 1 ||
           error_set(call->error, "%s model or image is called \"%s\"",
                     count ? "more than one" : "no", text);
}

static bool import_models(Call *call, Drop drop)
{
    ImportDesc wanted = {drop, .places = true};
    wanted.name = argument_text(call, "name", wanted.name);
    wanted.position = argument_vec3(call, "position", wanted.position);
    wanted.normal = argument_vec3(call, "normal", wanted.normal);
    wanted.is_pictures_only = argument_bool(call, "pictures", wanted.is_pictures_only);
    wanted.places = argument_bool(call, "place", wanted.places);
    if (!argument_replaced(call, &wanted.replaced))
        return false;
    import_start(((OpenScene *)call->context)->workspace, wanted);
    return true;
}

static bool run_import(Call *call)
{
    DroppedFile file = {0};
    if (((const OpenScene *)call->context)->tasks->is_interactive)
        return error_set(call->error, "a page cannot read files by name; use firefly.importFiles");
    file.name = argument_text(call, "file", file.name);
    return import_models(call, (Drop){SOURCE_DISK, &file, 1});
}

static bool argument_drop(Call *call, Drop *drop)
{
    int32_t source = argument_integer(call, "source", 0);
    const Json *names = json_get(call->arguments, "files");
    const Json *sizes = json_get(call->arguments, "sizes");
    DroppedFile *files = ARENA_NEW(call->arena, DroppedFile, json_length(names));
    for (size_t i = 0; i < json_length(names); i++)
        files[i] = (DroppedFile){json_string_or(json_at(names, i), ""),
                                 json_number_or(json_at(sizes, i), 0)};
    *drop = (Drop){(uint32_t)source, files, json_length(names)};
    return true;
}

static bool open_loose_scene(Call *call, const Drop *drop)
{
    const char *name = drop->files[0].name;
    if (drop->files[0].size > JSON_MAX_SIZE)
        return error_set(call->error, "%s: larger than the limit of 512 MB", path_file_name(name));
    opening_start(call->context,
                  (OpeningDesc){.loose_file = name,
                                .source = drop->source,
                                .title = arena_string(call->arena, path_stem(name))});
    return true;
}

static bool run_import_dropped(Call *call)
{
    Drop drop;
    if (!argument_drop(call, &drop))
        return false;
    if (archive_is_workspace(&drop))
        return archive_start_import(((OpenScene *)call->context)->workspace, &drop, call->error);
    if (drop.count == 1 && path_has_extension(drop.files[0].name, "ffscene"))
        return open_loose_scene(call, &drop);
    return import_models(call, drop);
}

static bool run_import_workspace(Call *call)
{
    Drop drop;
    return argument_drop(call, &drop) &&
           archive_start_import(((OpenScene *)call->context)->workspace, &drop, call->error);
}

static const Command commands[] = {
    {"import", COMMAND_ACTION, run_import, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"file", ARG_TEXT, REQUIRED}, {"name", ARG_NAME},
                            {"position", ARG_VEC3}, {"place", ARG_BOOL}, {"replace", ARG_TEXT}),
     .help = "Scripts only. Copies a model into the workspace, places it and gives the instance's "
             "id. For a picture, or with `place` false, gives the asset's id. `replace` names an "
             "asset of which the file is a new version."},
    {"import.dropped", COMMAND_ACTION, run_import_dropped,
     .arguments = ARGUMENTS({"source", ARG_INTEGER, REQUIRED, .min = 1, .max = 1e9F},
                            {"files", ARG_JSON, REQUIRED}, {"sizes", ARG_JSON},
                            {"position", ARG_VEC3}, {"normal", ARG_VEC3}, {"place", ARG_BOOL},
                            {"pictures", ARG_BOOL}, {"replace", ARG_TEXT})},
    {"workspace.import", COMMAND_ACTION, run_import_workspace,
     .arguments = ARGUMENTS({"source", ARG_INTEGER, REQUIRED, .min = 1, .max = 1e9F},
                            {"files", ARG_JSON, REQUIRED}, {"sizes", ARG_JSON})},
};

const CommandGroup import_commands = COMMAND_GROUP("Importing", commands);
