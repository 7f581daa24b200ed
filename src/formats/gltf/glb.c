#include "formats/gltf/glb.h"

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    VERSION = 2,
    MAGIC = 0x46546C67,       /* "glTF" */
    CHUNK_JSON = 0x4E4F534A,  /* "JSON" */
    CHUNK_BINARY = 0x004E4942 /* "BIN" */
};

/* A chunk is a payload length, a type tag, then the payload. Advances `rest` past it. */
static bool take_chunk(Bytes *rest, uint32_t *type, Bytes *payload, Error *error)
{
    if (rest->size < CHUNK_HEADER_SIZE)
        return error_set(error, "the file ends inside a chunk header");

    /* Subtract: CHUNK_HEADER_SIZE + length can wrap where size_t is 32 bits. */
    size_t available = rest->size - CHUNK_HEADER_SIZE;
    size_t length = read_u32_le(rest->data);
    if (length > available)
        return error_set(error, "a chunk needs %zu bytes but only %zu remain", length, available);

    *type = read_u32_le(rest->data + 4);
    *payload = bytes_slice(*rest, CHUNK_HEADER_SIZE, length);
    *rest = bytes_skip(*rest, CHUNK_HEADER_SIZE + length);
    return true;
}

static bool take_file_header(Bytes *file, Error *error)
{
    if (file->size < FILE_HEADER_SIZE)
        return error_set(error, "the file ends inside the GLB header, after %zu bytes", file->size);
    if (!bytes_starts_with(*file, "glTF"))
        return error_set(error, "bad magic: this starts neither with \"glTF\" nor with JSON");
    uint32_t version = read_u32_le(file->data + 4);
    if (version != VERSION)
        return error_set(error, "the GLB container is version %u, and only 2 can be read", version);
    size_t length = read_u32_le(file->data + 8);
    if (length > file->size)
        return error_set(error, "the file is cut short: it has %zu of its %zu bytes", file->size,
                         length);
    if (length < FILE_HEADER_SIZE)
        return error_set(error, "the GLB header gives a length of only %zu bytes", length);
    *file = bytes_slice(*file, FILE_HEADER_SIZE, length - FILE_HEADER_SIZE);
    return true;
}

bool glb_split(Bytes file, Bytes *json, Bytes *binary, Error *error)
{
    uint32_t type;
    if (!take_file_header(&file, error) || !take_chunk(&file, &type, json, error))
        return false;
    if (type != CHUNK_JSON)
        return error_set(error, "the first chunk of a GLB must be JSON");
    while (json->size && json->data[json->size - 1] == 0) /* some pad with zeros, not spaces */
        json->size--;

    *binary = (Bytes){0};
    while (file.size >= CHUNK_HEADER_SIZE && !binary->data) {
        Bytes payload;
        if (!take_chunk(&file, &type, &payload, error))
            return false;
        if (type == CHUNK_BINARY) /* other chunks belong to extensions */
            *binary = payload;
    }
    return true;
}

static uint64_t chunk_size(size_t payload_size)
{
    return payload_size ? CHUNK_HEADER_SIZE + ((uint64_t)payload_size + 3) / 4 * 4 : 0;
}

/* The payload is in its place already. Writes what stands before and after it. */
static void frame_chunk(uint8_t *chunk, uint32_t type, size_t payload_size, uint8_t padding)
{
    uint32_t header[] = {(uint32_t)chunk_size(payload_size) - CHUNK_HEADER_SIZE, type};
    memcpy(chunk, header, sizeof header); /* every host of ours is little-endian */
    memset(chunk + CHUNK_HEADER_SIZE + payload_size, padding, header[0] - payload_size);
}

bool glb_wrap(Buffer *file, Bytes json, Error *error)
{
    size_t binary_size = file->size;
    uint64_t length = FILE_HEADER_SIZE + chunk_size(json.size) + chunk_size(binary_size);
    if (length > UINT32_MAX)
        return error_set(error, "a GLB holds at most 4 GB; export as .gltf instead");
    buffer_extend(file, (size_t)length - binary_size);

    uint8_t *json_chunk = file->data + FILE_HEADER_SIZE;
    uint8_t *binary_chunk = json_chunk + chunk_size(json.size);
    if (binary_size) {
        memmove(binary_chunk + CHUNK_HEADER_SIZE, file->data, binary_size);
        frame_chunk(binary_chunk, CHUNK_BINARY, binary_size, 0);
    }
    memcpy(json_chunk + CHUNK_HEADER_SIZE, json.data, json.size);
    frame_chunk(json_chunk, CHUNK_JSON, json.size, ' ');
    memcpy(file->data, (uint32_t[]){MAGIC, VERSION, (uint32_t)length}, FILE_HEADER_SIZE);
    return true;
}
