/* KHR_draco_mesh_compression. A primitive's accessors then have no data of their own, and only say
 * what comes out of the one compressed view. */
#include "formats/gltf/write/gltf_writer.h"

static const char extension[] = "KHR_draco_mesh_compression";

static uint32_t bits_for(float spread, float step)
{
    return (uint32_t)CLAMP(ceilf(log2f(fmaxf(spread / step, 1) + 1)), 2, 24);
}

static DracoAttribute prepare(const GltfAttribute *attribute, GltfGrid grid, Arena *arena)
{
    Elements elements = attribute->elements;
    Storage plain = {.type = attribute->storage.type, attribute->storage.is_normalized};
    size_t stride = scalar_size(plain.type) * elements.width;
    uint8_t *values = arena_alloc(arena, elements.count, stride);
    storage_store(plain, elements, stride, values);
    DracoAttribute made = {values, DRACO_GENERIC, plain.type, elements.width};
    Quantity quantity = attribute->storage.quantity;
    if (quantity == QUANTITY_POSITION) {
        made.kind = DRACO_POSITION;
        made.bits = bits_for(box_longest_side(grid.bounds), 1.01F * grid.step);
    } else if (quantity == QUANTITY_DIRECTION) {
        made.kind = elements.width == 3 ? DRACO_NORMAL : DRACO_GENERIC;
        made.bits = 10;
    } else if (quantity == QUANTITY_UV) {
        made.kind = DRACO_UV;
        made.bits = bits_for(elements_spread(elements), ldexpf(1.01F, attribute->storage.exponent));
    } else if (quantity == QUANTITY_COLOR) {
        made.kind = DRACO_COLOR;
    }
    return made;
}

static void write_members(GltfWriter *writer, JsonWriter *json, const GltfAttributes *list,
                          DracoMesh counts, uint32_t view)
{
    json_begin_object(json_key(json, "attributes"));
    for (const GltfAttribute *each = list->items; each < list->items + list->count; each++) {
        json_write_integer(json_key(json, each->name), writer->accessors.count);
        JsonWriter *accessor =
            gltf_begin_accessor(writer, each->storage, each->elements.width, counts.vertex_count);
        if (each->storage.quantity == QUANTITY_POSITION)
            gltf_write_bounds(accessor, each->elements, (Storage){0});
        json_end_object(accessor);
    }
    json_end_object(json);
    json_write_integer(json_key(json, "indices"), writer->accessors.count);
    Storage indices = {.type = counts.vertex_count <= UINT16_MAX ? SCALAR_U16 : SCALAR_U32};
    json_end_object(gltf_begin_accessor(writer, indices, 1, counts.index_count));

    json_begin_object(json_key(json, "extensions"));
    gltf_begin_extension(writer, json, extension);
    json_write_integer(json_key(json, "bufferView"), view);
    json_begin_object(json_key(json, "attributes"));
    for (size_t i = 0; i < list->count; i++)
        json_write_integer(json_key(json, list->items[i].name), (int64_t)i);
    json_end_object(json);
    json_end_object(json);
}

/* Keeps the primitive's members under `key`: none if Draco fails. */
static void compress(GltfWriter *writer, const Geometry *geometry, const GltfAttributes *list,
                     GltfGrid grid, Id key)
{
    Arena scratch = {0};
    DracoAttribute *attributes = ARENA_NEW(&scratch, DracoAttribute, list->count);
    for (size_t i = 0; i < list->count; i++)
        attributes[i] = prepare(&list->items[i], grid, &scratch);
    DracoInput input = {geometry->indices,
                        attributes,
                        geometry->index_count,
                        geometry->vertex_count,
                        (uint32_t)list->count,
                        {grid.bounds.min.x, grid.bounds.min.y, grid.bounds.min.z},
                        fmaxf(box_longest_side(grid.bounds), 1e-30F)};
    Buffer data = {0}, text = {0};
    DracoMesh counts = {0};
    /* Draco divides by the range, and crashes unless the result is a finite number. */
    if (isfinite(box_longest_side(grid.bounds)) &&
        writer->job->codecs->encoders->encode_draco(&input, &data, &counts) && counts.index_count) {
        writer->job->out.sizes.geometry += data.size;
        gltf_require_extension(writer, extension);
        write_members(writer, &(JsonWriter){&text}, list, counts,
                      gltf_add_view(writer, buffer_bytes(&data)));
    }
    buffer_free(&data);
    gltf_keep_text(writer, key, &text);
    arena_free(&scratch);
}

bool gltf_write_draco(GltfWriter *writer, const Geometry *geometry,
                      const GltfAttributes *attributes, GltfGrid grid)
{
    Id key = id_derive(gltf_array_key(geometry, (uint32_t)attributes->count, 0),
                       bytes_hash((Bytes){(const uint8_t *)&grid, sizeof grid}));
    if (!gltf_recall_text(writer, key))
        compress(writer, geometry, attributes, grid, key);
    Bytes members = bytes_of(gltf_recall_text(writer, key));
    if (members.size)
        json_write_raw(&writer->meshes.json, members);
    return members.size;
}
