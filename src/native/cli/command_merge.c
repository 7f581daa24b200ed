#include "base/text/path.h"
#include "native/cli/cli.h"
#include "native/cli/render_trace.h"
#include "native/fs/files.h"

#include <limits.h>

typedef struct {
    const char *output;
    bool keeps_noise;
} MergeOptions;

static bool add_file(PartMerger *merger, const char *path, Error *error)
{
    const uint64_t largest = (uint64_t)RENDER_MAX_PIXELS * sizeof(FilmPixel) + 65536;
    Buffer file = {0};
    bool ok =
        file_read(path, (size_t)MIN(largest, SIZE_MAX), &file, error) &&
        (part_merger_add(merger, buffer_bytes(&file), error) || error_prefix(error, "%s", path));
    buffer_free(&file);
    return ok;
}

static bool merge(char **parts, const char *output, bool keeps_noise, Error *error)
{
    PartMerger merger = {0};
    bool ok = true;
    for (size_t i = 0; ok && parts[i]; i++)
        ok = add_file(&merger, parts[i], error);
    ok = ok && part_merger_is_complete(&merger, error);
    if (ok) {
        const RenderSettings *settings = &merger.header.settings;
        PostprocessSettings look = {merger.header.environment, settings->transparent_background,
                                    settings->denoise && !keeps_noise};
        ok = render_trace_save(&merger.film, &look, 0, output, error);
    }
    part_merger_free(&merger);
    return ok;
}

static int run(int argc, char **argv)
{
    MergeOptions options = {0};
    int status;
    if (!cli_parse(&command_merge, argc, argv, &options, &status))
        return status;
    const char *output = options.output;
    if (!output || !(path_has_extension(output, "png") || path_has_extension(output, "hdr")))
        return cli_wrong_usage(&command_merge, "-o must name a .png or .hdr file");

    Error error;
    return merge(argv + 1, output, options.keeps_noise, &error) ? EXIT_DONE : cli_fail(&error);
}

static const CliOption known_options[] = {
    {"--output", "OUT", offsetof(MergeOptions, output), "the picture, .png or .hdr", "*.png *.hdr",
     .short_name = "-o"},
    {"--no-denoise", NULL, offsetof(MergeOptions, keeps_noise), "keep the noise"},
    {0},
};

static const CliExample examples[] = {
    {"Join all the parts of a picture", "firefly merge room-*.ffpart -o room.png"},
    {0},
};

const CliCommand command_merge = {
    .name = "merge",
    .usage = "PART... -o OUT.png [--no-denoise]",
    .summary = "join the parts of a picture traced on several machines",
    .description = "Joins the files that `firefly render --part K/N` wrote into the picture that "
                   "one run gives.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .offers = "*.ffpart",
    .options = known_options,
    .examples = examples,
    .run = run,
};
