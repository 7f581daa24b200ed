#include "native/render/video_file.h"

#include "native/system.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* "file:" keeps ffmpeg from taking a name for an option or a URL. */
#define PROTOCOL "file:"

/* Players expect even sizes, and the colours of Rec. 709 at half the resolution. The encoder gets a
 * process group of its own, so that Ctrl-C leaves it to finish the frames so far. */
static int start_encoder(VideoFile *video, double fps, int input)
{
    char size[32], rate[32];
    snprintf(size, sizeof size, "%ux%u", video->width, video->height);
    snprintf(rate, sizeof rate, "%.9g", fps);
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-y", "-nostdin", "-loglevel", "error",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate, "-i", "-",
        "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-crf", "17", "-movflags", "+faststart", "-f", "mp4", buffer_string(&video->unfinished), NULL};
    /* clang-format on */
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(&video->encoder, arguments[0], &actions, &attributes,
                               (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool video_file_begin(VideoFile *video, const char *path, uint32_t width, uint32_t height,
                      double fps, Error *error)
{
    *video = (VideoFile){path, .width = width, .height = height};
    int ends[2];
    if (!system_pipe(ends))
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    buffer_format(&video->unfinished, PROTOCOL "%s.%ld.tmp", path, (long)getpid());
    int failure = start_encoder(video, fps, ends[0]);
    close(ends[0]);
    if (!failure) {
        signal(SIGPIPE, SIG_IGN); /* an encoder that dies is then an error to report */
        video->pipe = fdopen(ends[1], "w");
        return true;
    }
    close(ends[1]);
    buffer_free(&video->unfinished);
    return error_set(error,
                     "cannot write %s: a video needs the program ffmpeg on the PATH (%s). Install "
                     "it, or write numbered pictures with -o frame.png --fps 30",
                     path, strerror(failure));
}

bool video_file_add(VideoFile *video, Pixels picture, Error *error)
{
    if (picture.width != video->width || picture.height != video->height ||
        picture.format != PIXELS_RGBA8)
        return error_set(error,
                         "each frame of %s must be a picture of %ux%u pixels, as the first is",
                         video->path, video->width, video->height);
    return fwrite(picture.data, 4 * (size_t)picture.width, picture.height, video->pipe) ==
               picture.height ||
           error_set(error, "cannot write %s: ffmpeg stopped", video->path);
}

bool video_file_finish(VideoFile *video, bool is_wanted, Error *error)
{
    int status = 1;
    fclose(video->pipe);
    while (waitpid(video->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    const char *unfinished = buffer_string(&video->unfinished) + strlen(PROTOCOL);
    bool ok = is_wanted &&
              (status == 0 || error_set(error, "cannot write %s: ffmpeg failed", video->path)) &&
              (rename(unfinished, video->path) == 0 ||
               error_set(error, "cannot write %s: %s", video->path, strerror(errno)));
    if (!ok)
        unlink(unfinished);
    buffer_free(&video->unfinished);
    return ok;
}
