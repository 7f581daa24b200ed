/* render_options.h: the command line of `firefly render`, checked. It reads no files. */
#pragma once

#include "frame/environment.h"
#include "native/cli/cli.h"
#include "native/cli/moment.h"
#include "picture/sequence.h"
#include "trace/film/part_file.h"

/* Where a number is 0 or a text is NULL, the scene decides. */
typedef struct {
    const char *file, *output;
    RenderEngine engine;
    int width, height, samples;
    const char *camera;
    const char *environment; /* "none", "studio", or an image's path */
    bool has_tonemap, has_exposure;
    Tonemap tonemap;
    double exposure_stops;
    bool is_transparent, skips_denoising;
    Moment moment;
    bool is_video, is_sequence; /* a video is a sequence, and so are numbered pictures */
    SequenceDesc sequence;
    Part frames; /* the share of a sequence's frames to make */

    /* The path tracer's. */
    double seconds;
    double bounces, firefly_clamp; /* here it is a negative number that lets the scene decide */
    bool has_caustics;
    int threads;
    Part part;
    bool is_exposure_automatic, has_each_variant, bakes;
} RenderOptions;

/* As cli_parse. `options` borrows from `argv`. */
bool render_options_parse(const CliCommand *command, int argc, char **argv, RenderOptions *options,
                          int *status);

extern const CliOption render_cli_options[];
