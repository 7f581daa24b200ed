#include "formats/gltf/draco_header.h"

enum { POINT_CLOUD = 0, METHOD_SEQUENTIAL = 0, HAS_METADATA = 0x8000 };

/* Past the end everything reads as 0. */
typedef struct {
    Bytes rest;
    bool is_damaged;
} Reader;

static void skip(Reader *reader, uint64_t size)
{
    reader->is_damaged |= size > reader->rest.size;
    reader->rest = bytes_skip(reader->rest, (size_t)MIN(size, reader->rest.size));
}

/* Little-endian. */
static uint32_t take_fixed(Reader *reader, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < MIN(size, reader->rest.size); i++)
        value |= (uint32_t)reader->rest.data[i] << 8 * i;
    skip(reader, size);
    return value;
}

/* Seven bits a byte, lowest first, while the top bit is set. */
static uint64_t take_varint(Reader *reader)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        uint32_t byte = take_fixed(reader, 1);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    reader->is_damaged = true;
    return 0;
}

static void skip_name(Reader *reader)
{
    skip(reader, take_fixed(reader, 1));
}

/* A table is named values, then named tables. */
static void skip_table(Reader *reader)
{
    for (uint64_t tables = 1; tables && !reader->is_damaged;) {
        for (uint64_t values = take_varint(reader); values && !reader->is_damaged; values--) {
            skip_name(reader);
            skip(reader, take_varint(reader));
        }
        tables += take_varint(reader);
        if (--tables)
            skip_name(reader);
    }
}

/* Tables for some attributes, each after its id, then one for the whole. */
static void skip_metadata(Reader *reader)
{
    for (uint64_t count = take_varint(reader); count && !reader->is_damaged; count--) {
        take_varint(reader);
        skip_table(reader);
    }
    skip_table(reader);
}

static uint64_t take_count(Reader *reader, bool is_varint)
{
    return is_varint ? take_varint(reader) : take_fixed(reader, 4);
}

bool draco_read_counts(Bytes stream, DracoCounts *counts)
{
    if (!bytes_starts_with(stream, "DRACO"))
        return false;
    Reader reader = {bytes_skip(stream, strlen("DRACO"))};
    uint32_t version = take_fixed(&reader, 1) << 8;
    version |= take_fixed(&reader, 1);
    uint32_t kind = take_fixed(&reader, 1);
    uint32_t method = take_fixed(&reader, 1);
    if (take_fixed(&reader, 2) & HAS_METADATA && version >= 0x103)
        skip_metadata(&reader);

    *counts = (DracoCounts){0};
    if (kind == POINT_CLOUD) {
        counts->vertex_count = take_fixed(&reader, 4);
    } else if (method == METHOD_SEQUENTIAL) {
        counts->face_count = take_count(&reader, version >= 0x202);
        counts->vertex_count = take_count(&reader, version >= 0x202);
    } else {              /* Edgebreaker */
        skip(&reader, 1); /* the order of traversal */
        if (version < 0x202)
            take_count(&reader, version >= 0x200); /* the vertices that encoding added */
        counts->vertex_count = take_count(&reader, version >= 0x200);
        counts->face_count = take_count(&reader, version >= 0x200);
    }
    return !reader.is_damaged;
}
