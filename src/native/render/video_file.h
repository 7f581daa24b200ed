/* video_file.h: pictures to an MP4, through the program ffmpeg. Each is passed on as it comes. */
#pragma once

#include "assets/image.h"
#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    const char *path;
    Buffer unfinished; /* the name that it has until it is whole */
    uint32_t width, height;
    pid_t encoder;
    FILE *pipe;
} VideoFile;

/* On failure there is nothing to finish. */
bool video_file_begin(VideoFile *video, const char *path, uint32_t width, uint32_t height,
                      double fps, Error *error);

/* RGBA8, of the video's size. Its alpha is dropped. */
bool video_file_add(VideoFile *video, Pixels picture, Error *error);

/* Puts the file in its place if `is_wanted`. Otherwise it leaves any older one, and `error`, as
 * they are, and fails. */
bool video_file_finish(VideoFile *video, bool is_wanted, Error *error);
