#include "formats/gltf/gltf_buffers.h"

#include "formats/uri.h"

Bytes gltf_path_of_uri(Gltf *gltf, const char *uri)
{
    SideFiles *side = gltf->side;
    Bytes raw = side_files_tidy_reference(side, bytes_trim(bytes_of(uri)));
    Bytes decoded = side_files_tidy_reference(side, uri_decode_percents(raw, &gltf->scratch));
    /* Not every exporter encodes, and a file can be called "100%25.png". */
    bool was_not_encoded = !bytes_equal(raw, decoded) &&
                           !file_finder_find(&side->finder, NULL, decoded, FIND_INSIDE) &&
                           file_finder_find(&side->finder, NULL, raw, FIND_INSIDE);
    return was_not_encoded ? raw : decoded;
}

static bool read_buffer_file(Gltf *gltf, const Json *uri, Bytes *bytes)
{
    Bytes path = gltf_path_of_uri(gltf, uri->string);
    const FoundFile *file = file_finder_find(&gltf->side->finder, NULL, path, FIND_INSIDE);
    if (!file && reference_leaves_folder(path))
        return gltf_fail(gltf, uri, "%.*s lies outside the model's folder; put it beside the model",
                         BYTES_ARGUMENTS(path));
    if (!file)
        return gltf_fail(gltf, uri, "%.*s was not found; the model needs it beside itself",
                         BYTES_ARGUMENTS(path));
    Error error;
    if (!side_files_read_buffer(gltf->side, file, bytes, &error))
        return gltf_fail(gltf, uri, "%s", error.message);
    side_files_note_used(gltf->side, file);
    return true;
}

static void fail_as_short(Gltf *gltf, const Json *json, Bytes bytes, uint32_t length)
{
    const char *uri = gltf_string(gltf, json, "uri", NULL);
    const char *name = uri && !uri_is_data(uri) ? uri : "the data";
    Error error;
    if (check_file_is_real(bytes, &error))
        gltf_note_fault(gltf, json, "%s is cut short: it has %zu of its %u bytes", name, bytes.size,
                        length);
    else
        gltf_note_fault(gltf, json, "%s: %s", name, error.message);
}

static void load_buffer(Gltf *gltf, int32_t index)
{
    const Json *json = gltf_item(gltf, GLTF_BUFFERS, index);
    const Json *uri = gltf_member(gltf, json, "uri", JSON_STRING);
    if (gltf_bool(gltf, gltf_extension(gltf, json, "EXT_meshopt_compression"), "fallback"))
        return;

    GltfData buffer = {.is_loaded = true, .is_lasting = true};
    if (uri && uri_is_data(uri->string)) {
        buffer.is_lasting = false;
        buffer.is_loaded = uri_decode_data(uri->string, &gltf->scratch, &buffer.bytes) ||
                           gltf_fail(gltf, uri, "the data URI is damaged");
    } else if (uri) {
        buffer.is_loaded = read_buffer_file(gltf, uri, &buffer.bytes);
    } else {
        buffer.bytes = gltf->document->binary_chunk;
        buffer.is_loaded = index == 0 && buffer.bytes.data;
    }
    uint32_t length = gltf_integer(gltf, json, "byteLength", 0);
    if (buffer.is_loaded && buffer.bytes.size < length)
        fail_as_short(gltf, json, buffer.bytes, length);
    gltf->buffers[index] = buffer;
}

void gltf_load_buffers(Gltf *gltf)
{
    gltf->buffers = ARENA_NEW(&gltf->scratch, GltfData, gltf_count(gltf, GLTF_BUFFERS));
    gltf->views = ARENA_NEW(&gltf->scratch, GltfData, gltf_count(gltf, GLTF_BUFFER_VIEWS));
    for (uint32_t i = 0; i < gltf_count(gltf, GLTF_BUFFERS); i++)
        load_buffer(gltf, (int32_t)i);
}

/* `json` is a buffer view, or the extension that stands in for one. */
static bool slice_buffer(Gltf *gltf, const Json *json, GltfData *slice)
{
    gltf_require(gltf, json, "buffer");
    gltf_require(gltf, json, "byteLength");
    int32_t index = gltf_index(gltf, json, "buffer", GLTF_BUFFERS);
    uint32_t offset = gltf_integer(gltf, json, "byteOffset", 0);
    uint32_t length = gltf_integer(gltf, json, "byteLength", 0);
    uint32_t stride = gltf_integer(gltf, json, "byteStride", 0);
    if (gltf->has_failed)
        return false;

    const GltfData *buffer = &gltf->buffers[index];
    if (!buffer->is_loaded)
        return gltf_fail(gltf, json, "buffers[%d] has no data: no URI, and no GLB chunk", index);
    if ((uint64_t)offset + length > buffer->bytes.size)
        return gltf_fail(gltf, json,
                         "%u bytes from byte %u do not fit in buffers[%d], which has %zu", length,
                         offset, index, buffer->bytes.size);
    *slice =
        (GltfData){bytes_slice(buffer->bytes, offset, length), stride, true, buffer->is_lasting};
    return true;
}

/* The decoder asserts these rules, so a file that breaks one must not reach it. */
static bool is_valid_stream(const MeshoptStream *stream)
{
    uint32_t stride = stream->stride;
    if (stream->mode != MESHOPT_ATTRIBUTES)
        return (stride == 2 || stride == 4) && stream->filter == MESHOPT_NO_FILTER &&
               (stream->mode == MESHOPT_INDICES || stream->count % 3 == 0);
    if (stream->filter == MESHOPT_OCTAHEDRAL)
        return stride == 4 || stride == 8;
    if (stream->filter == MESHOPT_QUATERNION)
        return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static bool decompress_view(Gltf *gltf, const Json *json, const Json *meshopt, GltfData *view)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    MeshoptStream stream;
    stream.count = gltf_integer(gltf, meshopt, "count", 0);
    stream.mode = (MeshoptMode)gltf_option(gltf, meshopt, "mode", modes);
    stream.filter = (MeshoptFilter)gltf_option(gltf, meshopt, "filter", filters);
    GltfData compressed;
    if (!slice_buffer(gltf, meshopt, &compressed))
        return false;
    stream.bytes = compressed.bytes;
    stream.stride = compressed.stride;
    if (!is_valid_stream(&stream))
        return gltf_fail(gltf, meshopt,
                         "its mode, filter, byteStride and count do not go together");

    uint64_t size = (uint64_t)stream.count * stream.stride;
    if (!gltf_spend(gltf, meshopt, size))
        return false;
    uint8_t *data = arena_alloc_uninitialized(&gltf->scratch, (size_t)size, 1);
    if (!gltf->host->codecs->decode_meshopt(&stream, data))
        return gltf_fail(gltf, meshopt, "the compressed data is damaged");
    *view = (GltfData){{data, (size_t)size}, gltf_integer(gltf, json, "byteStride", 0), true};
    return true;
}

const GltfData *gltf_view_of(Gltf *gltf, const Json *object)
{
    gltf_require(gltf, object, "bufferView");
    int32_t index = gltf_index(gltf, object, "bufferView", GLTF_BUFFER_VIEWS);
    if (gltf->has_failed)
        return NULL;
    GltfData *view = &gltf->views[index];
    if (view->is_loaded)
        return view;
    const Json *json = gltf_item(gltf, GLTF_BUFFER_VIEWS, index);
    const Json *meshopt = gltf_extension(gltf, json, "EXT_meshopt_compression");
    bool ok = meshopt ? decompress_view(gltf, json, meshopt, view) : slice_buffer(gltf, json, view);
    return ok ? view : NULL;
}
