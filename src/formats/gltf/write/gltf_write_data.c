/* Accessors, and the buffer views and buffers under them.
 *
 * EXT_meshopt_compression keeps two layouts: a view lies, as plain data, in a second buffer that is
 * in no file, and its extension says where in the first the compressed bytes are. */
#include "formats/gltf/write/gltf_writer.h"

#include "base/text/path.h"
#include "formats/uri.h"

static const char meshopt[] = "EXT_meshopt_compression";

static size_t align_binary(GltfWriter *writer)
{
    while (writer->binary.size % 4)
        buffer_append_byte(&writer->binary, 0);
    return writer->binary.size;
}

uint32_t gltf_add_view(GltfWriter *writer, Bytes content)
{
    array_push(&writer->views, (GltfView){align_binary(writer), content.size});
    buffer_append(&writer->binary, content.data, content.size);
    return (uint32_t)writer->views.count - 1;
}

static void count_size(GltfWriter *writer, Quantity quantity, size_t size)
{
    ExportSizes *sizes = &writer->job->out.sizes;
    *(quantity >= QUANTITY_TIME ? &sizes->animation : &sizes->geometry) += size;
}

/* Gives zeroed room for the elements that `stream` describes, and says where that is in the open
 * accessor. */
static uint8_t *add_room(GltfWriter *writer, JsonWriter *accessor, Quantity quantity, int target,
                         MeshoptStream stream)
{
    size_t size = (size_t)stream.count * stream.stride;
    GltfView view = {.stride = target == GLTF_ARRAY_BUFFER ? stream.stride : 0, .target = target};
    if (!gltf_has_meshopt(writer)) {
        view.offset = align_binary(writer);
        view.size = size;
        array_push(&writer->views, view);
        count_size(writer, quantity, size);
        json_write_integer(json_key(accessor, "bufferView"), (int64_t)writer->views.count - 1);
        return memset(buffer_extend(&writer->binary, size), 0, size);
    }
    Id layout =
        (Id)target << 32 | stream.stride << 16 | quantity << 8 | stream.mode << 4 | stream.filter;
    if (!id_map_get(&writer->view_by_layout, layout)) {
        view.stream = stream;
        view.quantity = quantity;
        array_push(&writer->views, view);
        id_map_put(&writer->view_by_layout, layout, (uint32_t)writer->views.count);
    }
    uint32_t index = id_map_get(&writer->view_by_layout, layout) - 1;
    Buffer *plain = &writer->views.items[index].plain;
    json_write_integer(json_key(accessor, "bufferView"), index);
    if (plain->size)
        json_write_integer(json_key(accessor, "byteOffset"), (int64_t)plain->size);
    return memset(buffer_extend(plain, size), 0, size);
}

JsonWriter *gltf_begin_accessor(GltfWriter *writer, Storage storage, uint32_t width, uint32_t count)
{
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    JsonWriter *json = gltf_begin_item(&writer->accessors);
    json_write_integer(json_key(json, "componentType"), storage.type);
    if (storage.is_normalized)
        json_write_bool(json_key(json, "normalized"), true);
    json_write_string(json_key(json, "type"), shapes[width]);
    json_write_integer(json_key(json, "count"), count);
    return json;
}

/* glTF wants those of every element, in use or not. */
void gltf_write_bounds(JsonWriter *json, Elements elements, Storage storage)
{
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < elements.count; i++) {
        Vec3 point = {0};
        memory_copy_few(&point, elements.values + i * elements.stride,
                        elements.width * sizeof(float));
        bounds = box_add_point(bounds, point);
    }
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] = storage_rounded(storage, bounds.min.raw[axis]);
        bounds.max.raw[axis] = storage_rounded(storage, bounds.max.raw[axis]);
    }
    json_write_floats(json_key(json, "min"), bounds.min.raw, elements.width);
    json_write_floats(json_key(json, "max"), bounds.max.raw, elements.width);
}

/* Arrays are known by their place in memory. When tidying, they are known by their content. */
static Id key_of(const GltfWriter *writer, Elements elements, Storage storage, int target)
{
    uint32_t kind = (uint32_t)(storage.exponent & 0xFF) << 24 | (uint32_t)(target != 0) << 16 |
                    storage.quantity << 8 | elements.width;
    Id key = gltf_array_key(elements.values, elements.count, kind);
    if (!writer->job->options.tidies || !elements.values || elements.stride != elements.width ||
        id_map_get(&writer->accessor_by_array, key))
        return key;
    size_t size = (size_t)elements.count * elements.width * sizeof(float);
    return id_derive_bytes((Id)storage.type << 32 | kind, elements.values, size);
}

uint32_t gltf_write_elements(GltfWriter *writer, Elements elements, Storage storage, int target)
{
    Id key = key_of(writer, elements, storage, target);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        JsonWriter *json = gltf_begin_accessor(writer, storage, elements.width, elements.count);
        uint32_t stride = ((uint32_t)scalar_size(storage.type) * elements.width + 3) / 4 * 4;
        MeshoptStream stream = {
            .count = elements.count, stride, MESHOPT_ATTRIBUTES, storage.filter};
        storage_store(storage, elements, stride,
                      add_room(writer, json, storage.quantity, target, stream));
        if (storage.quantity == QUANTITY_POSITION || storage.quantity == QUANTITY_TIME)
            gltf_write_bounds(json, elements, storage);
        if (storage.filter == MESHOPT_OCTAHEDRAL)
            gltf_require_extension(writer, "KHR_mesh_quantization");
        json_end_object(json);
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    return id_map_get(&writer->accessor_by_array, key) - 1;
}

uint32_t gltf_write_indices(GltfWriter *writer, const Geometry *geometry)
{
    bool is_short = geometry->vertex_count <= UINT16_MAX; /* so that no index is 65535, a restart */
    uint32_t count = geometry->index_count;
    Id key = gltf_array_key(geometry->indices, count, QUANTITY_INDEX << 8 | is_short);
    if (writer->job->options.tidies && !id_map_get(&writer->accessor_by_array, key))
        key = id_derive(
            bytes_hash((Bytes){(const uint8_t *)geometry->indices, count * sizeof(uint32_t)}),
            2 * geometry->topology + is_short);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        Storage storage = {QUANTITY_INDEX, is_short ? SCALAR_U16 : SCALAR_U32};
        MeshoptStream stream = {.count = count,
                                .stride = (uint32_t)scalar_size(storage.type),
                                .mode = geometry->topology == TOPOLOGY_TRIANGLES ? MESHOPT_TRIANGLES
                                                                                 : MESHOPT_INDICES};
        JsonWriter *json = gltf_begin_accessor(writer, storage, 1, count);
        uint8_t *room = add_room(writer, json, QUANTITY_INDEX, GLTF_ELEMENT_ARRAY_BUFFER, stream);
        if (is_short)
            for (uint32_t i = 0; i < count; i++)
                ((uint16_t *)room)[i] = (uint16_t)geometry->indices[i];
        else
            memcpy(room, geometry->indices, count * sizeof(uint32_t));
        json_end_object(json);
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    return id_map_get(&writer->accessor_by_array, key) - 1;
}

Storage gltf_key_storage(const GltfWriter *writer, Elements elements, bool is_rotation)
{
    bool has_meshopt = gltf_has_meshopt(writer);
    if (!gltf_is_compressed(writer))
        return (Storage){QUANTITY_KEY, SCALAR_F32};
    if (is_rotation)
        return (Storage){QUANTITY_ROTATION, SCALAR_I16, true,
                         has_meshopt ? MESHOPT_QUATERNION : MESHOPT_NO_FILTER};
    /* Fine enough for how far it moves, but no finer than 16 bits of where it is. */
    float step = fmaxf(elements_spread(elements) / 16384, elements_largest(elements) / 65536);
    return storage_on_grid(QUANTITY_KEY, elements, step, has_meshopt);
}

static void write_place(JsonWriter *json, int buffer, size_t offset, size_t size, size_t stride)
{
    json_write_integer(json_key(json, "buffer"), buffer);
    json_write_integer(json_key(json, "byteOffset"), (int64_t)offset);
    json_write_integer(json_key(json, "byteLength"), (int64_t)size);
    if (stride)
        json_write_integer(json_key(json, "byteStride"), (int64_t)stride);
}

static void compress_view(GltfWriter *writer, JsonWriter *json, GltfView *view)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {NULL, "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    MeshoptStream stream = view->stream;
    stream.bytes = buffer_bytes(&view->plain);
    stream.count = (uint32_t)(stream.bytes.size / stream.stride);
    size_t offset = align_binary(writer);
    writer->job->codecs->encoders->encode_meshopt(&stream, &writer->binary);
    count_size(writer, view->quantity, writer->binary.size - offset);
    buffer_free(&view->plain);

    gltf_require_extension(writer, meshopt);
    json_begin_object(json_key(json, "extensions"));
    gltf_begin_extension(writer, json, meshopt);
    write_place(json, 0, offset, writer->binary.size - offset, stream.stride);
    json_write_string(json_key(json, "mode"), modes[stream.mode]);
    if (filters[stream.filter])
        json_write_string(json_key(json, "filter"), filters[stream.filter]);
    json_write_integer(json_key(json, "count"), stream.count);
    json_end_object(json);
    json_end_object(json);
}

/* Returns the size of the second buffer. */
static size_t write_views(GltfWriter *writer, JsonWriter *json)
{
    size_t plain_size = 0;
    json_begin_array(json_key(json, "bufferViews"));
    for (size_t n = 0; n < writer->views.count; n++) {
        GltfView *view = &writer->views.items[n];
        json_begin_object(json);
        if (view->stream.stride) {
            write_place(json, 1, plain_size, view->plain.size, view->stride);
            plain_size += (view->plain.size + 3) / 4 * 4;
            compress_view(writer, json, view);
        } else {
            write_place(json, 0, view->offset, view->size, view->stride);
        }
        if (view->target)
            json_write_integer(json_key(json, "target"), view->target);
        json_end_object(json);
    }
    json_end_array(json);
    return plain_size;
}

static void write_side_buffer(GltfWriter *writer, JsonWriter *json)
{
    ExportJob *job = writer->job;
    const char *name =
        arena_format(&job->arena, "%.*s.bin", BYTES_ARGUMENTS(path_stem(job->file_name)));
    Buffer uri = {0};
    uri_append_encoded(&uri, name);
    json_write_text(json_key(json, "uri"), buffer_bytes(&uri));
    buffer_free(&uri);
    file_list_take(&job->out.files, name, &writer->binary);
}

void gltf_write_buffers(GltfWriter *writer, JsonWriter *json)
{
    if (!writer->views.count)
        return;
    size_t plain_size = write_views(writer, json);
    json_begin_array(json_key(json, "buffers"));
    json_begin_object(json);
    json_write_integer(json_key(json, "byteLength"), (int64_t)writer->binary.size);
    if (!writer->is_glb)
        write_side_buffer(writer, json);
    json_end_object(json);
    if (plain_size) {
        json_begin_object(json);
        json_write_integer(json_key(json, "byteLength"), (int64_t)plain_size);
        json_begin_object(json_key(json, "extensions"));
        gltf_begin_extension(writer, json, meshopt);
        json_write_bool(json_key(json, "fallback"), true);
        json_end_object(json);
        json_end_object(json);
        json_end_object(json);
    }
    json_end_array(json);
}
