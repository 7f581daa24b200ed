/* draco_header.h: what a Draco stream says of its size. The decoder allocates by these counts, so
 * they are held against the limits first. */
#pragma once

#include "base/bytes.h"

typedef struct {
    uint64_t vertex_count; /* decoding may split some, along seams */
    uint64_t face_count;
} DracoCounts;

/* False if the stream is no Draco, or ends too soon. */
bool draco_read_counts(Bytes stream, DracoCounts *counts);
