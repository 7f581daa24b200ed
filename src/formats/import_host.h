/* import_host.h: all that an importer needs from the world outside. */
#pragma once

#include "formats/codecs.h"
#include "formats/file_source.h"

typedef void ImportTask(void *context, uint32_t index);

typedef struct {
    FileSource files;
    const Codecs *codecs;

    /* Optional: runs task(context, i) for each i below `count` on several threads, and waits. */
    void (*run_in_parallel)(uint32_t count, ImportTask *task, void *context);

    /* Optional: is told how much of the work is done, from 0 to 1, on the importing thread. */
    void (*report_progress)(float fraction);

    /* Optional: what is already known of the model's side files. See file_hints.h. */
    Bytes hints;

    /* For the viewer: "firefly" among a glTF's extras stays there, as other programs' do. */
    bool keeps_own_extras;
} ImportHost;

static inline void import_report_progress(const ImportHost *host, float fraction)
{
    if (host->report_progress)
        host->report_progress(fraction);
}
