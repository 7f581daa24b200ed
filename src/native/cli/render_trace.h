/* render_trace.h: the path tracer on this machine's threads, from a frame to a file. */
#pragma once

#include "trace/film/part_file.h"
#include "trace/film/postprocess.h"

typedef struct {
    RenderSettings settings;
    double seconds;   /* stop after this long, even short of the samples; 0 for no limit */
    Part part;        /* zero for the whole picture */
    uint32_t threads; /* 0 for one on each processor */
} TraceJob;

/* Writes a part file if the job is a part, and otherwise a picture. It shows progress on standard
 * error if that is a terminal. An interrupt ends the tracing early and keeps what there is. */
bool render_trace(const Frame *frame, const TraceJob *job, const char *path, Error *error);

/* Whether that happened to the last one. */
bool render_trace_was_interrupted(void);

/* Develops `film` and writes it, as render_file.h says. */
bool render_trace_save(const Film *film, const PostprocessSettings *look, uint32_t threads,
                       const char *path, Error *error);
