/* The file is cut into chunks, which are gone through twice, on as many threads as the host has.
 * The first pass only counts lines and vertices. The second then knows each chunk's line number,
 * where its vertices belong and what its negative indices mean, so nothing is left to merge. */
#include "formats/obj/obj_parse.h"

#include "formats/limits.h"
#include "formats/obj/obj_chunk.h"
#include "formats/obj/obj_prewelded.h"
#include "formats/obj/text.h"
#include "math/srgb.h"

enum { CHUNK_SIZE = 1 << 20 };

typedef ARRAY(ObjChunkReader) Readers;

/* The start of the first line after `at` that does not continue the one before it. */
static const uint8_t *find_chunk_end(const uint8_t *start, const uint8_t *at, const uint8_t *end)
{
    while (at < end && is_line_break(*at))
        at++;
    for (bool is_continued = true; is_continued && at < end;) {
        const uint8_t *line_end = find_line_break(at, end);
        is_continued = find_continuation(start, line_end) != NULL;
        at = skip_line_break(line_end, end);
    }
    return at;
}

static Readers split(Bytes text, ObjData *data, Recentring recentring)
{
    Readers readers = {0};
    while (text.size) {
        const uint8_t *end = find_chunk_end(text.data, text.data + MIN(text.size, CHUNK_SIZE),
                                            text.data + text.size);
        Bytes chunk = bytes_slice(text, 0, (size_t)(end - text.data));
        array_push(&readers,
                   (ObjChunkReader){.text = chunk, .data = data, .recentring = recentring});
        text = bytes_skip(text, chunk.size);
    }
    return readers;
}

static void count_chunk(void *readers, uint32_t index)
{
    ObjChunkReader *reader = (ObjChunkReader *)readers + index;
    reader->counts = obj_chunk_count(reader->text, &reader->face_count);
}

static void read_chunk(void *readers, uint32_t index)
{
    ObjChunkReader *reader = (ObjChunkReader *)readers + index;
    obj_chunk_read(reader);
    obj_chunk_compact(&reader->chunk);
}

static void run_pass(const ImportHost *host, const Readers *readers, ImportTask *task,
                     float progress_before, float progress_after)
{
    if (host->run_in_parallel) {
        host->run_in_parallel((uint32_t)readers->count, task, readers->items);
        return;
    }
    for (uint32_t i = 0; i < readers->count; i++) {
        task(readers->items, i);
        float done = (float)(i + 1) / (float)readers->count;
        import_report_progress(host, glm_lerp(progress_before, progress_after, done));
    }
}

/* Turns each chunk's own counts into those of all that precedes it, and sizes the lists. */
static bool make_room(const Readers *readers, ObjData *data, Error *error)
{
    ObjCounts total = {0};
    for (size_t i = 0; i < readers->count; i++) {
        ObjCounts own = readers->items[i].counts;
        readers->items[i].counts = total;
        total = (ObjCounts){total.lines + own.lines, total.positions + own.positions,
                            total.uvs + own.uvs, total.normals + own.normals};
    }
    if (total.positions == 0)
        return error_set(error, "no line is a vertex ('v x y z'), so this is not an OBJ model");
    if (MAX(total.positions, MAX(total.uvs, total.normals)) > LIMIT_VERTICES)
        return error_set(error, "more vertices than the limit of %d", LIMIT_VERTICES);

    array_reserve(&data->positions, total.positions + 1);
    array_reserve(&data->uvs, total.uvs + 1);
    array_reserve(&data->normals, total.normals + 1);
    array_push(&data->positions, VEC3(0, 0, 0));
    array_push(&data->uvs, VEC2(0, 1));
    array_push(&data->normals, VEC3(0, 0, 0));
    data->positions.count += total.positions;
    data->uvs.count += total.uvs;
    data->normals.count += total.normals;
    return true;
}

static void set_color(ObjData *data, size_t position, Vec4 written, float full_scale)
{
    if (!data->colors) {
        data->colors = NEW(Vec4, data->positions.count);
        for (size_t i = 0; i < data->positions.count; i++)
            data->colors[i] = VEC4(1, 1, 1, 1);
    }
    Vec4 *color = &data->colors[position];
    for (int i = 0; i < 3; i++)
        color->raw[i] = linear_from_srgb(glm_clamp_zo(written.raw[i] / full_scale));
    color->w = written.w < 0 ? 1 : glm_clamp_zo(written.w / full_scale);
}

/* Colours are sRGB, from 0 to 1 or, from some scanners, to 255. */
static void gather_colors(const Readers *readers, ObjData *data)
{
    const ObjChunkReader *end = readers->items + readers->count;
    float full_scale = 1;
    for (const ObjChunkReader *reader = readers->items; reader < end; reader++)
        for (size_t i = 0; i < reader->colors.count; i++)
            if (glms_vec4_max(reader->colors.items[i].color) >= 2)
                full_scale = 255;

    size_t painted = 0;
    for (const ObjChunkReader *reader = readers->items; reader < end; reader++) {
        for (size_t i = 0; i < reader->colors.count; i++)
            set_color(data, reader->colors.items[i].position, reader->colors.items[i].color,
                      full_scale);
        for (size_t i = 0; i < reader->polypaint.count && painted + 1 < data->positions.count;
             i++) {
            uint32_t rgb = reader->polypaint.items[i];
            set_color(data, ++painted, VEC4(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF, 255),
                      255);
        }
    }
}

static void report_quirks(const Readers *readers, const char *file_name, ObjData *data,
                          Warnings *warnings)
{
    static const char *const messages[QUIRK_COUNT] = {
        [QUIRK_USELESS_NORMAL] = "normals that are zero or not finite were generated anew",
        [QUIRK_USELESS_UV] = "UVs that are not finite were set to 0",
        [QUIRK_ABSENT_LIST] = "faces use UVs or normals, but the file has none",
        [QUIRK_SHORT_ELEMENT] = "faces or lines with too few corners are left out",
        [QUIRK_FREE_FORM] = "free-form curves and surfaces are left out; export them as polygons",
        [QUIRK_UNKNOWN_STATEMENT] = "unknown statements are ignored, the first being ",
    };
    for (int quirk = 0; quirk < QUIRK_COUNT; quirk++) {
        for (size_t i = 0; i < readers->count; i++) {
            const ObjChunkReader *reader = &readers->items[i];
            if (!reader->first_line_with[quirk])
                continue;
            warnings_add(warnings, "%s: line %zu: %s%s", file_name, reader->first_line_with[quirk],
                         messages[quirk],
                         quirk == QUIRK_UNKNOWN_STATEMENT ? reader->unknown_keyword : "");
            data->has_useless_normals |= quirk == QUIRK_USELESS_NORMAL;
            break;
        }
    }
}

static bool check_all_were_read(const Readers *readers, Error *error)
{
    for (size_t i = 0; i < readers->count; i++)
        if (readers->items[i].has_failed)
            return error_set(error, "%s", readers->items[i].error.message);
    return true;
}

bool obj_parse(Bytes text, const char *file_name, const ImportHost *host, ObjData *data,
               Warnings *warnings, Error *error)
{
    Recentring recentring = obj_choose_origin(text);
    Readers readers = split(text, data, recentring);
    run_pass(host, &readers, count_chunk, 0, 0.1F);
    bool ok = make_room(&readers, data, error);
    if (ok) {
        run_pass(host, &readers, read_chunk, 0.1F, 0.85F);
        ok = check_all_were_read(&readers, error);
    }
    if (ok) {
        data->origin =
            recentre_finish(recentring, data->positions.items + 1, data->positions.count - 1);
        gather_colors(&readers, data);
        report_quirks(&readers, file_name, data, warnings);
    }
    for (size_t i = 0; i < readers.count; i++) {
        array_push(&data->chunks, readers.items[i].chunk);
        array_free(&readers.items[i].colors);
        array_free(&readers.items[i].polypaint);
    }
    array_free(&readers);
    return ok;
}

void obj_data_free(ObjData *data)
{
    for (size_t i = 0; i < data->chunks.count; i++) {
        array_free(&data->chunks.items[i].statements);
        array_free(&data->chunks.items[i].corners);
        memory_free(data->chunks.items[i].compact.vertices);
        arena_free(&data->chunks.items[i].names);
    }
    array_free(&data->chunks);
    array_free(&data->positions);
    array_free(&data->uvs);
    array_free(&data->normals);
    memory_free(data->colors);
}
