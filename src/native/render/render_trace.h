/* render_trace.h: the path tracer on this machine's threads, from a frame to a film. */
#pragma once

#include "trace/film/part_file.h"
#include "trace/tracer.h"

typedef struct {
    RenderSettings settings; /* which have passed render_settings_check */
    double seconds;          /* stop after this long, even short of the samples; 0 for no limit */
    Part part;               /* zero for the whole picture */
    uint32_t threads;
    bool is_sequence;
    Tracer *tracer; /* of a sequence's last frame */
} TraceJob;

/* A still shows its progress. An interrupt that is caught ends the tracing early, and keeps what
 * there is. The caller frees the film. */
Film render_trace(const Frame *frame, TraceJob *job);
void trace_job_free(TraceJob *job);

bool render_trace_save_part(const Frame *frame, const TraceJob *job, const Film *film,
                            const char *path, Error *error);
