/* part_file.h: one machine's share of a film (.ffpart). Part K of N has every Nth row, starting
 * with the Kth, so the parts take about equally long and together are the film of a single run.
 *
 * The file is one line of JSON, and then the rows' FilmPixels as little-endian floats. */
#pragma once

#include "frame/frame.h"
#include "frame/render_settings.h"
#include "trace/film/film.h"

enum { PART_MAX_COUNT = RENDER_MAX_SIDE };

typedef struct {
    uint32_t number, count; /* `number` runs from 1 */
} Part;

static inline bool part_has_row(Part part, uint32_t y)
{
    return y % part.count == part.number - 1;
}

typedef struct {
    Part part;
    Id fingerprint; /* the same for all parts of one picture */
    RenderSettings settings;
    Environment environment;
} PartHeader;

PartHeader part_header(Part part, const Frame *frame, const RenderSettings *settings);

/* Appends the file. */
void part_file_write(const PartHeader *header, const Film *film, Buffer *out);

/* Puts a film together from parts, in any order. A zeroed one is empty. */
typedef struct {
    PartHeader header; /* of the first part added */
    Film film;
    bool *has_part;
} PartMerger;

/* On failure the merger is as it was. */
bool part_merger_add(PartMerger *merger, Bytes file, Error *error);

/* Says which part is missing, if any is. */
bool part_merger_is_complete(const PartMerger *merger, Error *error);
void part_merger_free(PartMerger *merger);
