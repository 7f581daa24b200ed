#include "formats/obj/obj_chunk.h"

#include "formats/limits.h"
#include "formats/names.h"
#include "formats/obj/obj_plain_line.h"
#include "formats/obj/text.h"

typedef enum { LINE_POSITION, LINE_UV, LINE_NORMAL, LINE_FACE, LINE_OTHER } LineKind;

enum { MOST_NUMBERS = 7 }; /* of a vertex */

/* Takes the keyword if it is one of the four that make up nearly all of a file. */
static inline LineKind take_common_keyword(Line *line)
{
    if (!line_has_more(line))
        return LINE_OTHER;
    const uint8_t *at = line->at;
    if ((at[0] == 'v' || at[0] == 'f') && blank_size(at + 1)) {
        line->at += 1;
        return at[0] == 'v' ? LINE_POSITION : LINE_FACE;
    }
    if (at[0] == 'v' && (at[1] == 't' || at[1] == 'n') && blank_size(at + 2)) {
        line->at += 2;
        return at[1] == 't' ? LINE_UV : LINE_NORMAL;
    }
    return LINE_OTHER;
}

ObjCounts obj_chunk_count(Bytes text, size_t *face_count)
{
    size_t counts[LINE_OTHER + 1] = {0};
    LineReader lines = line_reader(text);
    for (Line line; line_reader_next(&lines, &line);)
        counts[take_common_keyword(&line)]++;
    buffer_free(&lines.joined);
    *face_count = counts[LINE_FACE];
    return (ObjCounts){lines.lines_before, counts[LINE_POSITION], counts[LINE_UV],
                       counts[LINE_NORMAL]};
}

static bool take_point(Line line, Dvec3 *p)
{
    return line_take_double(&line, &p->x) && line_take_double(&line, &p->y) &&
           line_take_double(&line, &p->z);
}

Recentring obj_choose_origin(Bytes text)
{
    Recentring recentring = {0};
    LineReader lines = line_reader(text);
    Dvec3 first;
    for (Line line; !recentring.has_origin && line_reader_next(&lines, &line);)
        if (take_common_keyword(&line) == LINE_POSITION && take_point(line, &first))
            recentre_choose(&recentring, first);
    buffer_free(&lines.joined);
    return recentring;
}

static void note(ObjChunkReader *reader, ObjQuirk quirk)
{
    if (!reader->first_line_with[quirk])
        reader->first_line_with[quirk] = reader->counts.lines;
}

/* x y z, then a weight that only curves use, or a colour with or without opacity. */
static inline void add_position(ObjChunkReader *reader, const float n[MOST_NUMBERS], int count)
{
    size_t index = ++reader->counts.positions;
    reader->data->positions.items[index] = VEC3(n[0], n[1], n[2]);
    if (count >= 6)
        array_push(&reader->colors,
                   (ObjColor){index, VEC4(n[3], n[4], n[5], count > 6 ? n[6] : -1)});
}

static inline void add_uv(ObjChunkReader *reader, const float n[2])
{
    reader->data->uvs.items[++reader->counts.uvs] = VEC2(n[0], 1 - n[1]);
}

static inline void add_normal(ObjChunkReader *reader, Vec3 written)
{
    Vec3 normal = vec3_normalize_or(written, VEC3(0, 0, 0));
    if (normal.x == 0 && normal.y == 0 && normal.z == 0)
        note(reader, QUIRK_USELESS_NORMAL);
    reader->data->normals.items[++reader->counts.normals] = normal;
}

/* Its corners already lie after the chunk's last. */
static inline void add_element(ObjChunk *chunk, ObjKeyword keyword, uint32_t count)
{
    if (chunk->statements.count && array_last(&chunk->statements).keyword == keyword &&
        array_last(&chunk->statements).corners_each == count)
        array_last(&chunk->statements).element_count++;
    else
        array_push(&chunk->statements,
                   (ObjStatement){keyword, (uint32_t)chunk->corners.count, 1, count});
    chunk->corners.count += count;
}

static bool read_position(ObjChunkReader *reader, Line line)
{
    Dvec3 point;
    bool has_point = take_point(line, &point);
    float n[MOST_NUMBERS];
    int count = line_take_floats(&line, n, MOST_NUMBERS);
    if (!has_point) {
        Bytes word = word_shortened(line_take_word(&line));
        if (word.size == 0)
            return error_set(&reader->error, "a vertex needs 3 numbers, and this has %d", count);
        return error_set(
            &reader->error, "'%.*s' is not a finite number%s", BYTES_ARGUMENTS(word),
            memchr(word.data, ',', word.size) ? "; put spaces, not commas, between them" : "");
    }
    *(Vec3 *)n = recentre_point(&reader->recentring, point);
    add_position(reader, n, count);
    return true;
}

static void read_uv(ObjChunkReader *reader, Line line)
{
    float n[2] = {0};
    if (line_take_floats(&line, n, 2) < 2 && line_has_more(&line))
        note(reader, QUIRK_USELESS_UV);
    add_uv(reader, n);
}

static void read_normal(ObjChunkReader *reader, Line line)
{
    Vec3 normal;
    add_normal(reader, line_take_floats(&line, normal.raw, 3) == 3 ? normal : VEC3(0, 0, 0));
}

/* 0 if there are no digits. A number with too many saturates. */
static inline int64_t take_integer(const uint8_t **cursor)
{
    enum { MOST_DIGITS = 18 };
    const uint8_t *at = *cursor;
    bool is_negative = *at == '-';
    const uint8_t *start = at += is_negative || *at == '+';
    uint64_t magnitude = 0;
    for (; *at - (unsigned)'0' <= 9; at++)
        magnitude = magnitude * 10 + (*at - (unsigned)'0');
    if (at - start > MOST_DIGITS)
        magnitude = INT64_MAX / 2;
    *cursor = at;
    return is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
}

/* A negative index counts back from the last item read so far. Returns 0 if there is no such item;
 * `list_size` includes the stand-in. */
static inline uint32_t resolve(int64_t index, size_t read_so_far, size_t list_size)
{
    if (index < 0)
        index += (int64_t)read_so_far + 1;
    return (uint64_t)index < list_size ? (uint32_t)index : 0;
}

static bool fail_index(ObjChunkReader *reader, const char *what, int64_t index, size_t read_so_far,
                       size_t list_size)
{
    if (index == 0)
        return error_set(&reader->error, "there is no %s 0; indices count from 1", what);
    return error_set(&reader->error, "%s %lld is used, but %s only %zu", what, (long long)index,
                     index < 0 ? "before it there are" : "the file has",
                     index < 0 ? read_so_far : list_size - 1);
}

/* Some exporters number UVs and normals that they never wrote. */
static bool forgive_index(ObjChunkReader *reader, const char *what, int64_t index,
                          size_t read_so_far, size_t list_size)
{
    note(reader, QUIRK_ABSENT_LIST);
    return list_size == 1 || fail_index(reader, what, index, read_so_far, list_size);
}

/* v, v/vt, v//vn or v/vt/vn */
static inline bool take_corner(ObjChunkReader *reader, Line *line, ObjCorner *corner)
{
    const uint8_t *at = line->at;
    int64_t position = take_integer(&at);
    int64_t uv = 0;
    int64_t normal = 0;
    if (*at == '/') {
        at++;
        uv = take_integer(&at);
    }
    if (*at == '/') {
        at++;
        normal = take_integer(&at);
    }
    if (!blank_size(at) && at != line->end && *at != '#') {
        Bytes word = word_shortened(line_take_word(line));
        return error_set(&reader->error, "'%.*s' is not a corner such as 7 or 7/2/5",
                         BYTES_ARGUMENTS(word));
    }
    line->at = at;

    const ObjData *data = reader->data;
    const ObjCounts *counts = &reader->counts;
    *corner = (ObjCorner){resolve(position, counts->positions, data->positions.count),
                          resolve(uv, counts->uvs, data->uvs.count),
                          resolve(normal, counts->normals, data->normals.count)};
    if (!corner->position)
        return fail_index(reader, "vertex", position, counts->positions, data->positions.count);
    return (corner->uv || !uv || forgive_index(reader, "UV", uv, counts->uvs, data->uvs.count)) &&
           (corner->normal || !normal ||
            forgive_index(reader, "normal", normal, counts->normals, data->normals.count));
}

static bool read_element(ObjChunkReader *reader, Line line, ObjKeyword keyword)
{
    ObjChunk *chunk = &reader->chunk;
    size_t first = chunk->corners.count;
    /* A corner takes at least two bytes. */
    array_reserve(&chunk->corners,
                  first + MIN((size_t)(line.end - line.at) / 2 + 1, LIMIT_FACE_CORNERS));
    uint32_t count = 0;
    for (; line_has_more(&line); count++) {
        if (count == LIMIT_FACE_CORNERS)
            return error_set(&reader->error, "more corners than the limit of %d",
                             LIMIT_FACE_CORNERS);
        if (!take_corner(reader, &line, &chunk->corners.items[first + count]))
            return false;
    }
    if (count < (keyword == OBJ_FACES ? 3U : keyword == OBJ_LINES ? 2U : 1U))
        note(reader, QUIRK_SHORT_ELEMENT);
    else
        add_element(chunk, keyword, count);
    return true;
}

static void read_smoothing(ObjChunkReader *reader, Line line)
{
    Bytes word = line_take_word(&line);
    const uint8_t *at = word.data;
    uint32_t group = bytes_is(word, "on") ? 1 : (uint32_t)take_integer(&at);
    array_push(&reader->chunk.statements, (ObjStatement){OBJ_SMOOTHING, .smoothing_group = group});
}

/* "#MRGB", then eight hex digits for each vertex. */
static void read_polypaint(ObjChunkReader *reader, Bytes digits)
{
    for (; digits.size >= 8; digits = bytes_skip(digits, 8)) {
        uint32_t color = 0;
        for (int i = 0; i < 8; i++) /* '0' is 0x30, and 'A' and 'a' are 0x41 and 0x61 */
            color = color << 4 | ((digits.data[i] + (digits.data[i] >> 6) * 9U) & 0xF);
        array_push(&reader->polypaint, color);
    }
}

static bool is_one_of(Bytes word, const char *words)
{
    for (Bytes rest = bytes_of(words); rest.size;)
        if (bytes_equal(bytes_take_until(&rest, ' '), word))
            return true;
    return false;
}

static void note_ignored(ObjChunkReader *reader, Bytes keyword)
{
    enum { DOS_END_OF_FILE = 0x1A };
    if (is_one_of(keyword,
                  "vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con")) {
        note(reader, QUIRK_FREE_FORM);
    } else if (!is_one_of(keyword, "mg bevel c_interp d_interp lod ctech stech") &&
               keyword.data[0] != 0 && keyword.data[0] != DOS_END_OF_FILE &&
               !reader->unknown_keyword) {
        note(reader, QUIRK_UNKNOWN_STATEMENT);
        reader->unknown_keyword = name_copy(&reader->chunk.names, word_shortened(keyword));
    }
}

static bool read_other(ObjChunkReader *reader, Line line)
{
    static const char *const naming_keywords[] = {
        [OBJ_OBJECT] = "o", [OBJ_GROUP] = "g", [OBJ_MATERIAL] = "usemtl", [OBJ_LIBRARY] = "mtllib"};
    Bytes whole = {line.at, (size_t)(line.end - line.at)};
    if (bytes_starts_with(whole, "#MRGB "))
        read_polypaint(reader, bytes_trim(bytes_skip(whole, strlen("#MRGB "))));
    if (bytes_starts_with(whole, "<<<<<<<"))
        return error_set(&reader->error, "a merge-conflict marker; resolve the conflict first");
    Bytes keyword = line_take_word(&line);
    if (keyword.size == 0)
        return true;

    for (size_t i = 0; i < COUNT_OF(naming_keywords); i++) {
        if (bytes_is(keyword, naming_keywords[i])) {
            const char *name = name_copy(&reader->chunk.names, line_rest(line));
            array_push(&reader->chunk.statements, (ObjStatement){(ObjKeyword)i, .name = name});
            return true;
        }
    }
    if (is_one_of(keyword, "f fo l p"))
        return read_element(reader, line,
                            keyword.data[0] == 'f'   ? OBJ_FACES
                            : keyword.data[0] == 'l' ? OBJ_LINES
                                                     : OBJ_POINTS);
    if (is_one_of(keyword, "v vt vn"))
        return error_set(&reader->error, "'%.*s' has no numbers", BYTES_ARGUMENTS(keyword));
    if (bytes_is(keyword, "s"))
        read_smoothing(reader, line);
    else
        note_ignored(reader, keyword);
    return true;
}

static bool read_line(ObjChunkReader *reader, Line line)
{
    switch (take_common_keyword(&line)) {
    case LINE_POSITION:
        return read_position(reader, line);
    case LINE_UV:
        read_uv(reader, line);
        return true;
    case LINE_NORMAL:
        read_normal(reader, line);
        return true;
    case LINE_FACE:
        return read_element(reader, line, OBJ_FACES);
    default:
        return read_other(reader, line);
    }
}

/* Returns the start of the next line, or NULL if this one is not plain. */
static inline const uint8_t *read_plain_line(ObjChunkReader *reader, const uint8_t *at)
{
    const ObjData *data = reader->data;
    if (at[0] == 'f') {
        ObjChunk *chunk = &reader->chunk;
        array_reserve(&chunk->corners, chunk->corners.count + PLAIN_MOST_CORNERS);
        ObjCorner last = {(uint32_t)data->positions.count - 1, (uint32_t)data->uvs.count - 1,
                          (uint32_t)data->normals.count - 1};
        uint32_t count;
        at = plain_take_corners(at + 1, last, chunk->corners.items + chunk->corners.count, &count);
        if (!at || count < 3)
            return NULL;
        add_element(chunk, OBJ_FACES, count);
        return at;
    }
    if (at[0] != 'v')
        return NULL;
    LineKind kind = at[1] == 't' ? LINE_UV : at[1] == 'n' ? LINE_NORMAL : LINE_POSITION;
    if (kind == LINE_POSITION && !glms_vec3_eq(reader->recentring.origin, 0))
        return NULL;
    float n[MOST_NUMBERS];
    int count;
    at = plain_take_floats(at + (kind == LINE_POSITION ? 1 : 2), n, MOST_NUMBERS, &count);
    if (!at || count < (kind == LINE_UV ? 2 : 3))
        return NULL;
    if (kind == LINE_POSITION)
        add_position(reader, n, count);
    else if (kind == LINE_UV)
        add_uv(reader, n);
    else
        add_normal(reader, VEC3(n[0], n[1], n[2]));
    return at;
}

/* Lines that start before this may be tried as plain ones. */
static const uint8_t *find_plain_end(Bytes text)
{
    size_t size = text.size - MIN(text.size, PLAIN_LINE_SLACK);
    while (size && text.data[size - 1] != '\n')
        size--;
    return text.data + size;
}

void obj_chunk_read(ObjChunkReader *reader)
{
    enum { SPARE_CORNERS = 64 };
    array_reserve(&reader->chunk.corners, 3 * reader->face_count + SPARE_CORNERS);
    const uint8_t *plain_end = find_plain_end(reader->text);
    LineReader lines = line_reader(reader->text);
    lines.lines_before = reader->counts.lines;
    while (!reader->has_failed) {
        reader->counts.lines = lines.lines_before + 1;
        const uint8_t *next = lines.at < plain_end ? read_plain_line(reader, lines.at) : NULL;
        Line line;
        if (next) {
            lines.at = next;
            lines.lines_before++;
        } else if (line_reader_next(&lines, &line)) {
            reader->has_failed = !read_line(reader, line);
        } else {
            break;
        }
    }
    buffer_free(&lines.joined);
    if (reader->has_failed)
        error_write_prefix(&reader->error, "line %zu", reader->counts.lines);
}
