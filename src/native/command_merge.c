#include "base/path.h"
#include "native/cli.h"
#include "native/files.h"
#include "native/render_trace.h"

static const char usage[] =
    "usage: firefly merge PART... -o OUT.png [--no-denoise]\n"
    "Joins the files that `firefly render --part K/N` wrote into the picture that one run gives.\n"
    "OUT is .png or .hdr.\n"
    "example: firefly merge room-*.ffpart -o room.png\n";

static bool add_file(PartMerger *merger, const char *path, Error *error)
{
    const uint64_t largest = (uint64_t)FILM_MAX_PIXELS * sizeof(FilmPixel) + 65536;
    Buffer file = {0};
    bool ok =
        file_read(path, (size_t)MIN(largest, SIZE_MAX), &file, error) &&
        (part_merger_add(merger, buffer_bytes(&file), error) || error_prefix(error, "%s", path));
    buffer_free(&file);
    return ok;
}

static bool merge(const char **parts, size_t count, const char *output, bool keeps_noise,
                  Error *error)
{
    PartMerger merger = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_file(&merger, parts[i], error);
    if (ok && (ok = part_merger_is_complete(&merger, error))) {
        const RenderSettings *settings = &merger.header.settings;
        Look look = {merger.header.environment, settings->transparent_background,
                     settings->denoise && !keeps_noise};
        ok = render_trace_save(&merger.film, &look, 0, output, error);
    }
    part_merger_free(&merger);
    return ok;
}

int command_merge(int argc, char **argv)
{
    const char *output = NULL;
    bool keeps_noise = false;
    const CliOption options[] = {
        {"-o", .value = &output},
        {"--output", .value = &output},
        {"--no-denoise", .flag = &keeps_noise},
        {0},
    };
    const char **parts = NEW(const char *, (size_t)argc);
    size_t count = 0;
    int status;
    Error error;
    if (cli_parse(argc, argv, &(CliSyntax){usage, options, parts, 1, &count}, &status)) {
        if (!output || !(path_has_extension(output, "png") || path_has_extension(output, "hdr")))
            status = cli_wrong_usage(usage, "-o must name a .png or .hdr file");
        else
            status =
                merge(parts, count, output, keeps_noise, &error) ? EXIT_DONE : cli_fail(&error);
    }
    memory_free((void *)parts);
    return status;
}
