/* `firefly render`: one picture, numbered pictures or a video. */
#include "base/text/path.h"
#include "formats/names.h"
#include "native/cli/shot.h"
#include "native/fs/files.h"
#include "native/render/progress.h"
#include "native/render/video_file.h"
#include "native/session.h"
#include "picture/final_render.h"
#include "scene/variants.h"

#include <errno.h>
#include <unistd.h>

/* Each file's name is printed once it is written. */
static bool save_numbered(Shot *shot, const Sequence *sequence, uint32_t index, Error *error)
{
    const char *output = shot->options->output, *extension = path_extension(output);
    int digits = MAX((int)log10(sequence->frame_count) + 1, 4);
    Buffer path = {0};
    buffer_format(&path, "%.*s-%0*u.%s", (int)(extension - 1 - output), output, digits, index + 1,
                  extension);
    bool ok = shot_save(shot, buffer_string(&path), error);
    progress_erase();
    if (ok)
        cli_print_line(stdout, "%s", buffer_string(&path));
    buffer_free(&path);
    return ok;
}

static bool add_to_video(Shot *shot, VideoFile *video, Error *error)
{
    Pixels picture = {0};
    bool ok =
        shot_draw(shot, PIXELS_RGBA8, &picture, error) && video_file_add(video, picture, error);
    memory_free(picture.data);
    return ok;
}

static void describe_frame(Shot *shot, const Sequence *sequence, uint32_t index)
{
    sequence_seek(sequence, shot->scene, index);
    shot_describe(shot, &sequence->bounds);
    sequence_turn(sequence, index, &shot->frame);
    final_render_finish(shot->scene, shot->camera, &shot->frame);
}

/* `video` is NULL for numbered pictures. An interrupt keeps the frames so far. */
static bool draw_frames(Shot *shot, const Sequence *sequence, VideoFile *video, Error *error)
{
    Part share = shot->options->frames.count ? shot->options->frames : (Part){1, 1};
    Progress progress = {progress_clock()};
    bool ok = true;
    /* Machines that share the frames all meter and bake the first, or the film would flicker. */
    describe_frame(shot, sequence, 0);
    shot_bake(shot);
    for (uint32_t i = share.number - 1; ok && i < sequence->frame_count; i += share.count) {
        describe_frame(shot, sequence, i);
        ok = video ? add_to_video(shot, video, error) : save_numbered(shot, sequence, i, error);
        progress_show(&progress, (i + 1.0) / sequence->frame_count, i + 1, "frames");
        if (interrupts_have_come()) {
            progress_erase();
            fprintf(stderr, "Interrupted at frame %u of %u\n", i + 1, sequence->frame_count);
            break;
        }
    }
    progress_erase();
    return ok;
}

static bool draw_sequence(Shot *shot, Error *error)
{
    const RenderOptions *options = shot->options;
    const RenderSettings *settings = &shot->trace.settings;
    SequenceDesc desc = options->sequence;
    desc.has_start = options->moment.at != NULL;
    desc.start_seconds = shot->scene->playhead.seconds;
    Sequence sequence = sequence_plan(shot->scene, desc);
    sequence_measure(&sequence, shot->scene);
    if (!options->is_video)
        return draw_frames(shot, &sequence, NULL, error);

    if (options->is_transparent)
        fputs("firefly: warning: an MP4 has no transparency; numbered PNGs have\n", stderr);
    VideoFile video;
    return video_file_begin(&video, options->output, (uint32_t)settings->width,
                            (uint32_t)settings->height, sequence.fps, error) &&
           video_file_finish(&video, draw_frames(shot, &sequence, &video, error), error);
}

static bool render_scene(Scene *scene, const RenderOptions *options, Error *error)
{
    Shot shot;
    bool must_play = options->is_sequence && !options->sequence.turntable_frames;
    bool ok = shot_init(&shot, scene, options, error) &&
              moment_show(options->moment, scene, options->file, must_play, error);
    if (options->is_sequence || options->engine == ENGINE_TRACE)
        interrupts_catch();
    if (ok && options->is_sequence) {
        ok = draw_sequence(&shot, error);
    } else if (ok) {
        shot_describe(&shot, NULL);
        ok = shot_save(&shot, options->output, error);
    }
    shot_free(&shot);
    return ok;
}

static bool render_each_variant(Scene *scene, RenderOptions options, Error *error)
{
    Arena arena = {0};
    VariantList list = {&arena};
    UniqueNames endings = {0};
    variants_list(scene, NO_ENTITY, SIZE_MAX, &list);
    const char *output = options.output, *extension = path_extension(output);
    bool ok = list.names.count || error_set(error, "%s has no variants", options.file);
    for (size_t i = 0; ok && i < list.names.count && !interrupts_have_come(); i++) {
        options.moment.variant = list.names.items[i];
        options.output = arena_format(
            &arena, "%.*s-%s.%s", (int)(extension - 1 - output), output,
            unique_name(&endings, name_for_file(&arena, bytes_of(list.names.items[i]))), extension);
        ok = render_scene(scene, &options, error);
        if (ok)
            cli_print_line(stdout, "%s", options.output);
    }
    unique_names_free(&endings);
    variant_list_free(&list);
    arena_free(&arena);
    return ok;
}

/* A picture can take hours, so find out first that it will have somewhere to go. */
static bool check_writable(const char *path, Error *error)
{
    Buffer folder = {0};
    bool ok = access(file_folder(path, &folder), W_OK) == 0 ||
              error_set(error, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&folder);
    return ok;
}

static int run(int argc, char **argv)
{
    RenderOptions options;
    int status;
    if (!render_options_parse(&command_render, argc, argv, &options, &status))
        return status;

    Session session;
    Error error;
    if (!check_writable(options.output, &error) ||
        !session_open(&session, options.file, &(SessionDesc){.decodes_images = true}, &error))
        return cli_fail(&error);
    bool ok = options.has_each_variant ? render_each_variant(&session.app->scene, options, &error)
                                       : render_scene(&session.app->scene, &options, &error);
    session_close(&session);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static const CliExample examples[] = {
    {"A quick picture", "firefly render room.ffscene -o room.png"},
    {"An icon", "firefly render chair.glb -o chair.png --size 256x256 --transparent"},
    {"A final picture", "firefly render room.ffscene -o room.png --engine trace --samples 256"},
    {"A short video", "firefly render chair.glb -o chair.mp4 --size 320x240 --fps 12 --seconds 1"},
    {"One machine's half of it",
     "firefly render room.ffscene -o room-1.ffpart --engine trace --part 1/2"},
    {0},
};

const CliCommand command_render = {
    .name = "render",
    .usage = "FILE -o OUT.png [OPTION...]",
    .summary = "make a picture or video of a model or scene",
    .description =
        "Makes a picture or a video of a " MODEL_EXTENSIONS "or .ffscene file. It needs no display "
        "and no graphics card.",
    .least_operands = 1,
    .most_operands = 1,
    .offers = CLI_SCENES_AND_MODELS,
    .options = render_cli_options,
    .examples = examples,
    .run = run,
};
