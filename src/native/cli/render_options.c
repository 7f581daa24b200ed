#include "native/cli/render_options.h"

#include "base/text/number.h"
#include "base/text/path.h"
#include "native/cli/cli.h"
#include "native/threads.h"

enum { MAX_SIDE = 1000000, MAX_TURNTABLE_FRAMES = 9999, MAX_STOPS = 24 };

/* The command line as it is given: what needs no reading, and the values that do. */
typedef struct {
    RenderOptions options;
    const char *engine, *size, *samples, *tonemap, *exposure, *turntable, *fps, *seconds;
    const char *time, *bounces, *clamp, *threads, *part;
} Words;

/* Digits only, from 1 to `limit`. */
static bool read_count(Bytes text, int limit, int *count)
{
    *count = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9' || *count > limit)
            return false;
        *count = 10 * *count + (text.data[i] - '0');
    }
    return *count >= 1 && *count <= limit;
}

static bool parse_count(const char *option, const char *word, int limit, int *count, Error *error)
{
    return !word || read_count(bytes_of(word), limit, count) ||
           error_set(error, "%s needs a whole number from 1 to %d, not \"%s\"", option, limit,
                     word);
}

static bool parse_size(const char *word, RenderOptions *options, Error *error)
{
    if (!word)
        return true;
    Bytes height = bytes_of(word);
    Bytes width = bytes_take_until(&height, strchr(word, 'X') ? 'X' : 'x');
    return (read_count(width, MAX_SIDE, &options->width) &&
            read_count(height, MAX_SIDE, &options->height)) ||
           error_set(error, "--size needs a width and a height, such as 1920x1080, not \"%s\"",
                     word);
}

/* An absent word counts as `first`. */
static bool parse_choice(const char *option, const char *word, const char *first,
                         const char *second, bool *is_second, Error *error)
{
    *is_second = word && strcmp(word, second) == 0;
    return !word || *is_second || strcmp(word, first) == 0 ||
           error_set(error, "%s is %s or %s, not \"%s\"", option, first, second, word);
}

/* An absent word leaves `number` as it is. */
static bool parse_number(const char *option, const char *word, double least, double most,
                         double *number, Error *error)
{
    return !word ||
           (word[0] && number_parse(bytes_of(word), number) == strlen(word) && *number >= least &&
            *number <= most) ||
           error_set(error, "%s needs a number from %.10g to %.10g, not \"%s\"", option, least,
                     most, word);
}

static bool parse_part(const char *word, Part *part, Error *error)
{
    if (!word)
        return true;
    Bytes second = bytes_of(word);
    Bytes first = bytes_take_until(&second, '/');
    int number;
    int count;
    if (!read_count(second, PART_MAX_COUNT, &count) || !read_count(first, count, &number))
        return error_set(error, "--part needs K/N with K from 1 to N, such as 2/8, not \"%s\"",
                         word);
    *part = (Part){(uint32_t)number, (uint32_t)count};
    return true;
}

static bool parse_trace_words(const Words *words, RenderOptions *options, Error *error)
{
    if (options->engine != ENGINE_TRACE &&
        (words->time || words->bounces || words->clamp || words->threads || options->part.count ||
         options->has_caustics))
        return error_set(error, "--time, --bounces, --clamp, --caustics, --threads and --part "
                                "need --engine trace");
    options->bounces = options->firefly_clamp = -1;
    return parse_number("--time", words->time, 0.001, 1e7, &options->seconds, error) &&
           parse_number("--clamp", words->clamp, 0, 1e6, &options->firefly_clamp, error) &&
           parse_number("--bounces", words->bounces, 0, RENDER_MAX_BOUNCES, &options->bounces,
                        error) &&
           (options->bounces == floor(options->bounces) ||
            error_set(error, "--bounces needs a whole number")) &&
           parse_count("--threads", words->threads, MAX_THREADS, &options->threads, error);
}

static bool check_environment(const char *word, Error *error)
{
    return !word || strcmp(word, "none") == 0 || strcmp(word, "studio") == 0 ||
           strpbrk(word, "./") ||
           error_set(error, "--environment is none, studio or an image file, not \"%s\"", word);
}

static bool check_output(const RenderOptions *options, Error *error)
{
    if (!options->output)
        return error_set(error, "render needs -o OUT.png");
    if (options->part.count)
        return path_has_extension(options->output, "ffpart") ||
               error_set(error, "a part's name must end in .ffpart, unlike %s", options->output);
    if (options->is_video)
        return !options->frames.count ||
               error_set(error, "a share of a video is made as numbered pictures: use -o frame.png "
                                "--fps N, and then `firefly merge`");
    return path_has_extension(options->output, "png") ||
           path_has_extension(options->output, "hdr") ||
           error_set(error,
                     "the picture's name must end in .png or .hdr, or a video's in .mp4, unlike %s",
                     options->output);
}

/* A part of a sequence is some of its frames, unless the name asks for parts of each. */
static bool parse_sequence_words(const Words *words, RenderOptions *options, Error *error)
{
    SequenceDesc *sequence = &options->sequence;
    const char *output = options->output ? options->output : "";
    options->is_video = path_has_extension(output, "mp4");
    options->is_sequence = options->is_video || words->turntable || words->fps || words->seconds;
    bool shares_frames = options->is_sequence && !path_has_extension(output, "ffpart");
    int frames = 0;
    bool ok = parse_count("--turntable", words->turntable, MAX_TURNTABLE_FRAMES, &frames, error) &&
              parse_number("--fps", words->fps, 0.01, MAX_FPS, &sequence->fps, error) &&
              parse_number("--seconds", words->seconds, 0.001, 3600, &sequence->seconds, error) &&
              parse_part(words->part, shares_frames ? &options->frames : &options->part, error);
    sequence->turntable_frames = (uint32_t)frames;
    return ok && moment_check(options->moment, error);
}

static bool parse_words(const Words *words, RenderOptions *options, Error *error)
{
    bool is_traced;
    bool is_clamped;
    bool is_agx = words->tonemap && strcmp(words->tonemap, "agx") == 0;
    if (!parse_choice("--engine", words->engine, "raster", "trace", &is_traced, error) ||
        (!is_agx &&
         !parse_choice("--tonemap", words->tonemap, "neutral", "none", &is_clamped, error)))
        return false;
    options->engine = is_traced ? ENGINE_TRACE : ENGINE_RASTER;
    options->is_exposure_automatic = words->exposure && strcmp(words->exposure, "auto") == 0;
    options->has_exposure = words->exposure && !options->is_exposure_automatic;
    options->has_tonemap = words->tonemap != NULL;
    options->tonemap = is_agx ? TONEMAP_AGX : is_clamped ? TONEMAP_NONE : TONEMAP_NEUTRAL;

    return parse_size(words->size, options, error) &&
           parse_count("--samples", words->samples, RENDER_MAX_SAMPLES, &options->samples, error) &&
           parse_sequence_words(words, options, error) &&
           parse_number("--exposure", options->has_exposure ? words->exposure : NULL, -MAX_STOPS,
                        MAX_STOPS, &options->exposure_stops, error) &&
           parse_trace_words(words, options, error) &&
           check_environment(options->environment, error) && check_output(options, error);
}

bool render_options_parse(const CliCommand *command, int argc, char **argv, RenderOptions *options,
                          int *status)
{
    Words words = {0};
    if (!cli_parse(command, argc, argv, &words, status))
        return false;
    *options = words.options;
    options->file = argv[1];
    Error error;
    if (parse_words(&words, options, &error))
        return true;
    *status = cli_wrong_usage(command, "%s", error.message);
    return false;
}

const CliOption render_cli_options[] = {
    {"--output", "OUT", offsetof(Words, options.output),
     "a .png, a .hdr of linear light, or a .mp4 video", "*.png *.hdr *.mp4 *.ffpart",
     .short_name = "-o"},
    {"--engine", "raster|trace", offsetof(Words, engine),
     "the viewport's renderer (the default), or the path tracer", "raster trace"},
    {"--size", "WxH", offsetof(Words, size),
     "in pixels; else the scene's setting, at first 1280x720"},
    {"--samples", "N", offsetof(Words, samples),
     "for each pixel; else 16 for raster, and the scene's for trace"},
    {"--camera", "NAME", offsetof(Words, options.camera),
     "else the scene's chosen or first camera, else a view of it all"},
    {"--environment", "none|studio|SKY.hdr", offsetof(Words, options.environment),
     "none is black and adds no light; an image is the background too", "none studio *.hdr *.exr"},
    {"--tonemap", "neutral|agx|none", offsetof(Words, tonemap),
     "Khronos PBR Neutral, AgX, or clamped sRGB", "neutral agx none"},
    {"--exposure", "STOPS|auto", offsetof(Words, exposure), "each stop doubles the brightness",
     "auto"},
    {"--transparent", NULL, offsetof(Words, options.is_transparent), "leave the background out"},
    {"--bake", NULL, offsetof(Words, options.bakes),
     "trace bounced light for the rasteriser first"},
    MOMENT_OPTIONS(offsetof(Words, options.moment)),
    {"--each-variant", NULL, offsetof(Words, options.has_each_variant),
     "one file for each colourway: OUT-Navy.png and so on"},
    {"--fps", "N", offsetof(Words, fps), "frames a second; else the scene's setting, at first 30",
     .heading = "A .mp4 needs ffmpeg. With these, a .png becomes OUT-0001.png and so on:"},
    {"--seconds", "S", offsetof(Words, seconds),
     "else all that plays, or a turntable if nothing does"},
    {"--turntable", "N", offsetof(Words, turntable), "N frames of one full turn"},
    {"--time", "SECONDS", offsetof(Words, time),
     "trace for this long, or until any --samples are reached",
     .heading = "With --engine trace, Ctrl-C keeps the picture so far, and there are:"},
    {"--no-denoise", NULL, offsetof(Words, options.skips_denoising), "keep the noise"},
    {"--bounces", "N", offsetof(Words, bounces),
     "0 is direct light only; else the scene's setting, at first 8"},
    {"--clamp", "X", offsetof(Words, clamp),
     "limit bounced light to X times white; 0 for no limit"},
    {"--caustics", NULL, offsetof(Words, options.has_caustics),
     "let glass and mirrors focus light, which takes more samples"},
    {"--threads", "N", offsetof(Words, threads),
     "else one for each processor; the picture is the same"},
    {"--part", "K/N", offsetof(Words, part),
     "one share of N, for `firefly merge`: of a picture, into OUT.ffpart, or of numbered ones"},
    {0},
};
