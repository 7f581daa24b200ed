#include "native/cli.h"
#include "native/session.h"

#include <stdio.h>

static const char usage[] = "usage: firefly info FILE [--json]\n"
                            "Loads a model or scene, and gives its totals in world space.\n"
                            "  --json   as one JSON object\n"
                            "example: firefly info chair.glb --json | jq .triangles\n";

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
    const Json *warnings = json_get(info, "warnings");
    for (size_t i = 0; i < json_length(warnings); i++) {
        print_text("Warning: ", json_at(warnings, i));
        putchar('\n');
    }
}

int command_info(int argc, char **argv)
{
    const char *path;
    bool as_json = false;
    int status;
    if (!cli_parse(argc, argv,
                   &(CliSyntax){usage, (CliOption[]){{"--json", &as_json}, {0}}, &path, 1},
                   &status))
        return status;

    Session session;
    Error error;
    if (!session_open(&session, path, &(SessionDesc){.is_quiet = true}, &error))
        return cli_fail(&error);

    Buffer info = {0};
    Arena arena = {0};
    bool ok = session_run(&session, bytes_of("{\"op\":\"info\"}"), &info, &error);
    if (ok && as_json)
        puts(buffer_string(&info));
    else if (ok)
        print_for_people(json_parse(buffer_bytes(&info), &arena, &error));
    arena_free(&arena);
    buffer_free(&info);
    session_close(&session);
    return ok ? EXIT_DONE : cli_fail(&error);
}
