#include "base/text/number.h"
#include "base/text/path.h"
#include "native/cli/cli.h"
#include "native/fs/files.h"
#include "native/render/render_file.h"
#include "native/render/video_file.h"
#include "native/threaded_trace.h"

#include <limits.h>

typedef struct {
    const char *output, *fps;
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
        Pixels picture = threaded_postprocess(&merger.film, &look, render_file_format(output), 0);
        ok = render_file_write(output, picture, error);
        memory_free(picture.data);
    }
    part_merger_free(&merger);
    return ok;
}

static bool join_frames(char **paths, const char *output, double fps, Error *error)
{
    VideoFile video = {0};
    bool ok = true;
    for (size_t i = 0; ok && paths[i]; i++) {
        Pixels picture = {0};
        ok = render_file_read(paths[i], &picture, error) &&
             (i || video_file_begin(&video, output, picture.width, picture.height, fps, error)) &&
             (video_file_add(&video, picture, error) || error_prefix(error, "%s", paths[i]));
        memory_free(picture.data);
    }
    return video.pipe && video_file_finish(&video, ok, error);
}

static int run(int argc, char **argv)
{
    MergeOptions options = {0};
    int status;
    if (!cli_parse(&command_merge, argc, argv, &options, &status))
        return status;
    const char *output = options.output;
    bool is_video = output && path_has_extension(output, "mp4");
    if (!output ||
        !(is_video || path_has_extension(output, "png") || path_has_extension(output, "hdr")))
        return cli_wrong_usage(&command_merge, "-o must name a .png or .hdr file, or a .mp4");
    double fps = 30;
    if (options.fps && !(number_parse(bytes_of(options.fps), &fps) == strlen(options.fps) &&
                         fps >= 0.01 && fps <= 240))
        return cli_wrong_usage(&command_merge, "--fps needs a number from 0.01 to 240");

    Error error;
    bool ok = is_video ? join_frames(argv + 1, output, fps, &error)
                       : merge(argv + 1, output, options.keeps_noise, &error);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static const CliOption known_options[] = {
    {"--output", "OUT", offsetof(MergeOptions, output),
     "the picture, .png or .hdr, or the video, .mp4", "*.png *.hdr *.mp4", .short_name = "-o"},
    {"--no-denoise", NULL, offsetof(MergeOptions, keeps_noise), "keep the noise"},
    {"--fps", "N", offsetof(MergeOptions, fps), "a video's frames a second; else 30"},
    {0},
};

static const CliExample examples[] = {
    {"Join all the parts of a picture", "firefly merge room-*.ffpart -o room.png"},
    {0},
};

const CliCommand command_merge = {
    .name = "merge",
    .usage = "PART... -o OUT.png [OPTION...]",
    .summary = "join the parts of a picture or video made on several machines",
    .description = "Joins the files that `firefly render --part K/N` wrote into the picture that "
                   "one run gives, or numbered pictures, in the order given, into a video.",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .offers = "*.ffpart *.png",
    .options = known_options,
    .examples = examples,
    .run = run,
};
