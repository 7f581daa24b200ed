#include "formats/file_types.h"
#include "native/cli/cli.h"
#include "native/cli/moment.h"
#include "native/session.h"

#include <stdio.h>

static void print_vector(const char *label, const Json *vector)
{
    fputs(label, stdout);
    for (size_t i = 0; i < json_length(vector); i++)
        printf("%s%.6g", i ? ", " : "", json_at(vector, i)->number);
}

/* Names come from the file, and must not steer the terminal. */
static void print_text(const char *label, const Json *text)
{
    Error printable;
    error_write(&printable, "%s", json_string_or(text, ""));
    printf("%s%s", label, printable.message);
}

static void print_for_people(const Json *info)
{
    printf("Objects       %.0f\n", json_number_or(json_get(info, "objects"), 0));
    printf("Triangles     %.0f\n", json_number_or(json_get(info, "triangles"), 0));
    if (json_number_or(json_get(info, "points"), 0) > 0)
        printf("Points        %.0f\n", json_get(info, "points")->number);
    printf("Surface area  %.6g m²\n", json_number_or(json_get(info, "surface_area"), INFINITY));
    print_vector("Bounds        (", json_get(json_get(info, "bounds"), "min"));
    print_vector(") to (", json_get(json_get(info, "bounds"), "max"));

    const Json *materials = json_get(info, "materials");
    printf(")\nMaterials     %zu\n", json_length(materials));
    for (size_t i = 0; i < json_length(materials); i++) {
        print_text("  ", json_get(json_at(materials, i), "name"));
        print_vector(" (", json_get(json_at(materials, i), "base_color"));
        puts(json_bool_or(json_get(json_at(materials, i), "textured"), false) ? "), textured"
                                                                              : ")");
    }
    const Json *variants = json_get(info, "variants");
    if (json_length(variants))
        printf("Variants      %zu\n", json_length(variants));
    for (size_t i = 0; i < json_length(variants); i++) {
        print_text("  ", json_at(variants, i));
        putchar('\n');
    }
    const Json *clips = json_get(info, "clips");
    if (json_length(clips))
        printf("Clips         %zu\n", json_length(clips));
    for (size_t i = 0; i < json_length(clips); i++) {
        print_text("  ", json_get(json_at(clips, i), "name"));
        printf(" (%.3g s)\n", json_number_or(json_get(json_at(clips, i), "duration"), 0));
    }
    const Json *warnings = json_get(info, "warnings");
    for (size_t i = 0; i < json_length(warnings); i++) {
        print_text("Warning: ", json_at(warnings, i));
        putchar('\n');
    }
}

typedef struct {
    bool as_json;
    Moment moment;
} Options;

/* Placing a model takes several times as long as reading it, so that is done only if need be. */
static bool count_model(Session *session, const char *file, Moment moment, Buffer *info,
                        Error *error)
{
    Buffer command = {0}, id = {0};
    buffer_append_string(&command, "{\"op\":\"import\",\"place\":false,\"file\":");
    json_write_string(&(JsonWriter){&command}, file);
    buffer_append_byte(&command, '}');
    bool ok = session_run(session, buffer_bytes(&command), &id, error);
    if (ok && !moment.clip && !moment.at && !moment.variant) {
        command.size = 0;
        buffer_format(&command, "{\"op\":\"info.unplaced\",\"model\":%s}", buffer_string(&id));
        ok = session_run(session, buffer_bytes(&command), info, error);
    }
    if (ok && !bytes_starts_with(buffer_bytes(info), "{")) {
        info->size = command.size = 0;
        buffer_format(&command, "{\"op\":\"prefab.place\",\"prefab\":%s}", buffer_string(&id));
        ok = session_run(session, buffer_bytes(&command), NULL, error);
    }
    buffer_free(&command);
    buffer_free(&id);
    return ok;
}

static int run(int argc, char **argv)
{
    Options options = {0};
    int status;
    Error error;
    if (!cli_parse(&command_info, argc, argv, &options, &status))
        return status;
    if (!moment_check(options.moment, &error))
        return cli_wrong_usage(&command_info, "%s", error.message);

    Session session;
    const char *file = argv[1];
    SessionDesc desc = {.is_quiet = true, .repeats_ids = true};
    if (!(import_is_model(file) ? session_open_workspace(&session, NULL, &desc, &error)
                                : session_open(&session, file, &desc, &error)))
        return cli_fail(&error);

    Buffer info = {0};
    Arena arena = {0};
    bool ok = !import_is_model(file) || count_model(&session, file, options.moment, &info, &error);
    if (ok && !info.size)
        ok = moment_show(options.moment, &session.app->scene, file, false, &error) &&
             session_run(&session, bytes_of("{\"op\":\"info\"}"), &info, &error);
    if (ok && options.as_json)
        puts(buffer_string(&info));
    else if (ok)
        print_for_people(json_parse(buffer_bytes(&info), &arena, &error));
    arena_free(&arena);
    buffer_free(&info);
    session_close(&session);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static const CliOption known_options[] = {
    {"--json", .help = "print them as one JSON object"},
    MOMENT_OPTIONS(offsetof(Options, moment)),
    {0},
};

static const CliExample examples[] = {
    {"Check a download", "firefly info chair.glb"},
    {"Keep a scene's totals for another program", "firefly info room.ffscene --json > room.json"},
    {0},
};

const CliCommand command_info = {
    .name = "info",
    .usage = "FILE [OPTION...]",
    .summary = "count what a model or scene holds",
    .description =
        "Loads a " MODEL_EXTENSIONS "or .ffscene file as the editor would, and gives its "
        "totals in world space, its materials, its clips and any warnings.",
    .least_operands = 1,
    .most_operands = 1,
    .offers = CLI_SCENES_AND_MODELS,
    .options = known_options,
    .examples = examples,
    .run = run,
};
