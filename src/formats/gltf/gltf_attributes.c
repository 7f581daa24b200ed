#include "formats/gltf/gltf_attributes.h"

#include "formats/gltf/draco_header.h"
#include "formats/gltf/gltf_accessor.h"
#include "formats/gltf/gltf_buffers.h"

static const uint32_t widths[] = {
    [ROLE_INDICES] = 1, [ROLE_POSITION] = 3, [ROLE_NORMAL] = 3, [ROLE_TANGENT] = 4,
    [ROLE_UV] = 2,      [ROLE_COLOR] = 4,    [ROLE_JOINTS] = 4, [ROLE_WEIGHTS] = 4,
    [ROLE_DELTA] = 3,   [ROLE_NUMBERS] = 4,  [ROLE_CUSTOM] = 4};

static bool open_draco(Gltf *gltf, const Json *where, Bytes stream, DracoMesh *mesh)
{
    enum { DECODER_BYTES_PER_VERTEX = 32, DECODER_BYTES_PER_FACE = 36 }; /* at the least */
    DracoCounts counts;
    bool has_header = draco_read_counts(stream, &counts);
    if (has_header && !gltf_spend(gltf, where,
                                  counts.vertex_count * DECODER_BYTES_PER_VERTEX +
                                      counts.face_count * DECODER_BYTES_PER_FACE))
        return false;
    return (has_header && gltf->host->codecs->draco->open(stream, mesh)) ||
           gltf_fail(gltf, where, "the compressed data is damaged");
}

bool primitive_open(Gltf *gltf, const Json *json, Primitive *primitive)
{
    *primitive = (Primitive){json, gltf_member(gltf, json, "attributes", JSON_OBJECT)};
    const Json *draco = gltf_extension(gltf, json, "KHR_draco_mesh_compression");
    if (!draco)
        return !gltf->has_failed;
    gltf_require(gltf, draco, "attributes");
    primitive->draco_ids = gltf_member(gltf, draco, "attributes", JSON_OBJECT);
    const GltfData *view = gltf_view_of(gltf, draco);
    return view && open_draco(gltf, draco, view->bytes, &primitive->draco);
}

void primitive_close(Gltf *gltf, Primitive *primitive)
{
    if (primitive->draco_ids)
        gltf->host->codecs->draco->close(&primitive->draco);
}

/* The array that is to be changed may lie in the file, which cannot be. */
static float *copy_to_change(Gltf *gltf, GltfArray *array, uint32_t width)
{
    float *copy = arena_copy(gltf->arena, array->items, array->count * sizeof(float) * width);
    array->items = copy;
    return copy;
}

/* Of vectors whose first three numbers should have a length of 1. False for NaN too. */
static bool all_unit(const float *vectors, uint32_t count, uint32_t width)
{
    bool is_unit = true;
    for (const float *v = vectors; v < vectors + (size_t)count * width; v += width)
        is_unit &= fabsf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) < 1e-3F;
    return is_unit;
}

static void repair_normals(Gltf *gltf, const Json *where, GltfArray *array)
{
    if (all_unit(array->items, array->count, 3))
        return;
    Vec3 *normals = (Vec3 *)copy_to_change(gltf, array, 3);
    for (uint32_t i = 0; i < array->count; i++) {
        normals[i] = vec3_normalize_or(normals[i], VEC3(0, 0, 0));
        if (!glms_vec3_eq(normals[i], 0))
            continue;
        if (!array->is_awaiting_normal) {
            array->is_awaiting_normal = ARENA_NEW(&gltf->scratch, bool, array->count);
            gltf_warn(gltf, where, "normals that are zero or not finite were generated anew");
        }
        array->is_awaiting_normal[i] = true;
        normals[i] = VEC3(0, 1, 0);
    }
}

static void repair_tangents(Gltf *gltf, GltfArray *array)
{
    const Vec4 *given = array->items;
    bool is_sound = all_unit(array->items, array->count, 4);
    for (uint32_t i = 0; i < array->count; i++)
        is_sound &= fabsf(given[i].w) == 1;
    if (is_sound)
        return;
    Vec4 *tangents = (Vec4 *)copy_to_change(gltf, array, 4);
    for (uint32_t i = 0; i < array->count; i++)
        tangents[i] = glms_vec4(vec3_normalize_or(glms_vec3(tangents[i]), VEC3(1, 0, 0)),
                                tangents[i].w < 0 ? -1 : 1);
}

static void repair_colors(Gltf *gltf, GltfArray *array)
{
    const float *given = array->items;
    size_t count = (size_t)array->count * 4;
    bool is_sound = true;
    for (size_t i = 0; i < count; i++)
        is_sound &= given[i] >= 0 && given[i] <= 1;
    float *colors = is_sound ? NULL : copy_to_change(gltf, array, 4);
    if (colors)
        for (size_t i = 0; i < count; i++)
            colors[i] = colors[i] > 0 ? MIN(colors[i], 1) : 0;
}

static void repair_uvs(Gltf *gltf, const Json *where, GltfArray *array)
{
    size_t count = (size_t)array->count * 2;
    if (floats_are_finite(array->items, count))
        return;
    gltf_warn(gltf, where, "UVs that are not finite were set to 0");
    float *uvs = copy_to_change(gltf, array, 2);
    for (size_t i = 0; i < count; i++)
        uvs[i] = isfinite(uvs[i]) ? uvs[i] : 0;
}

static GltfArray checked_indices(const uint32_t *indices, uint32_t count)
{
    uint32_t largest = 0;
    if (indices)
        for (uint32_t i = 0; i < count; i++)
            largest = MAX(largest, indices[i]);
    return (GltfArray){indices, count, largest};
}

static GltfArray convert(Gltf *gltf, const Accessor *accessor, AttributeRole role)
{
    if (role == ROLE_INDICES)
        return checked_indices(accessor_integers(gltf, accessor, gltf->arena), accessor->count);

    bool is_kept =
        role != ROLE_JOINTS && role != ROLE_WEIGHTS && role != ROLE_DELTA && role != ROLE_CUSTOM;
    uint32_t width = role >= ROLE_NUMBERS ? accessor->width : widths[role];
    GltfArray array = {
        accessor_floats(gltf, accessor, width, is_kept ? gltf->arena : &gltf->scratch),
        role == ROLE_NUMBERS ? accessor->count * width : accessor->count};
    if (!array.items || role == ROLE_CUSTOM)
        return array;
    if (role == ROLE_NORMAL)
        repair_normals(gltf, accessor->json, &array);
    else if (role == ROLE_TANGENT)
        repair_tangents(gltf, &array);
    else if (role == ROLE_COLOR)
        repair_colors(gltf, &array);
    else if (role == ROLE_UV)
        repair_uvs(gltf, accessor->json, &array);
    else if (!floats_are_finite(array.items, (size_t)accessor->count * width))
        gltf_note_fault(gltf, accessor->json, "it holds a number that is not finite");
    return array;
}

static bool describe(Gltf *gltf, int32_t index, AttributeRole role, Accessor *accessor)
{
    uint32_t least_width = role == ROLE_COLOR ? 3 : role >= ROLE_NUMBERS ? 1 : widths[role];
    return accessor_describe(gltf, index, least_width, widths[role], accessor);
}

static GltfArray read_shared(Gltf *gltf, int32_t index, AttributeRole role)
{
    Id key = (Id)index << 8 | role;
    if (!id_map_get(&gltf->array_by_use, key)) {
        Accessor accessor;
        if (!describe(gltf, index, role, &accessor) || !accessor_locate(gltf, &accessor))
            return (GltfArray){0};
        array_push(&gltf->arrays, convert(gltf, &accessor, role));
        id_map_put(&gltf->array_by_use, key, (uint32_t)gltf->arrays.count);
    }
    return gltf->arrays.items[id_map_get(&gltf->array_by_use, key) - 1];
}

/* The accessor still gives the type. The count is the decoder's: encoders get theirs wrong. */
static GltfArray read_from_draco(Gltf *gltf, const Primitive *primitive, const char *name,
                                 int32_t index, AttributeRole role)
{
    uint32_t id = gltf_integer(gltf, primitive->draco_ids, name, 0);
    Accessor accessor;
    if (!describe(gltf, index, role, &accessor))
        return (GltfArray){0};
    accessor.count = primitive->draco.vertex_count;
    uint8_t *data = accessor_allocate(gltf, &accessor);
    if (data && !gltf->host->codecs->draco->read_attribute(&primitive->draco, id, accessor.type,
                                                           accessor.width, data))
        gltf_note_fault(gltf, primitive->draco_ids, "the compressed data has no such %s", name);
    return gltf->has_failed ? (GltfArray){0} : convert(gltf, &accessor, role);
}

GltfArray primitive_read_attribute(Gltf *gltf, Primitive *primitive, const char *name,
                                   AttributeRole role)
{
    int32_t index = gltf_index(gltf, primitive->attributes, name, GLTF_ACCESSORS);
    if (index == MODEL_NONE)
        return (GltfArray){0};
    GltfArray array = json_get(primitive->draco_ids, name)
                          ? read_from_draco(gltf, primitive, name, index, role)
                          : read_shared(gltf, index, role);
    if (role == ROLE_POSITION)
        primitive->vertex_count = array.count;
    if (array.count < primitive->vertex_count)
        gltf_note_fault(gltf, primitive->attributes, "%s has %u elements, but POSITION has %u",
                        name, array.count, primitive->vertex_count);
    return gltf->has_failed ? (GltfArray){0} : array;
}

static bool is_custom(const char *name)
{
    Bytes text = bytes_of(name);
    if (bytes_starts_with(text, "TEXCOORD_"))
        return text.size > 10 || name[9] >= '0' + UV_SET_COUNT;
    return !bytes_is(text, "POSITION") && !bytes_is(text, "NORMAL") && !bytes_is(text, "TANGENT") &&
           !bytes_is(text, "COLOR_0") && !bytes_starts_with(text, "JOINTS_") &&
           !bytes_starts_with(text, "WEIGHTS_");
}

/* One that is unsound is no reason to refuse a mesh that can be drawn without it. */
static bool describe_custom(Gltf *gltf, const Primitive *primitive, const Json *member,
                            CustomAttribute *attribute)
{
    Gltf trial = *gltf;
    trial.error = &(Error){0};
    Accessor accessor;
    int32_t index = gltf_as_index(&trial, member, GLTF_ACCESSORS);
    if (index == MODEL_NONE || !describe(&trial, index, ROLE_CUSTOM, &accessor) ||
        (accessor.count < primitive->vertex_count && !primitive->draco_ids) ||
        strlen(member->key) >= sizeof attribute->name) {
        gltf_warn(gltf, NULL, "the attribute %.80s is left out", member->key);
        return false;
    }
    *attribute = (CustomAttribute){"", accessor.width, accessor.type, accessor.is_normalized};
    memcpy(attribute->name, member->key, strlen(member->key));
    return true;
}

CustomAttributes primitive_read_custom(Gltf *gltf, Primitive *primitive)
{
    const Json *members = primitive->attributes;
    CustomAttribute *attributes = NULL;
    CustomAttributes custom = {0};
    for (size_t i = 0; i < members->count; i++) {
        if (!is_custom(members->items[i].key))
            continue;
        attributes =
            attributes ? attributes : ARENA_NEW(gltf->arena, CustomAttribute, members->count);
        if (describe_custom(gltf, primitive, &members->items[i], &attributes[custom.count]))
            custom.width += attributes[custom.count++].width;
    }
    size_t count = primitive->vertex_count;
    if (!custom.count || !gltf_spend(gltf, members, (uint64_t)count * custom.width * sizeof(float)))
        return (CustomAttributes){0};

    float *values = ARENA_NEW(gltf->arena, float, count *custom.width);
    for (size_t i = 0, first = 0; i < custom.count; first += attributes[i++].width) {
        size_t width = attributes[i].width;
        const float *own =
            primitive_read_attribute(gltf, primitive, attributes[i].name, ROLE_CUSTOM).items;
        for (size_t v = 0; own && v < count; v++)
            memcpy(values + v * custom.width + first, own + v * width, width * sizeof(float));
    }
    return (CustomAttributes){attributes, values, custom.count, custom.width};
}

const Vec3 *primitive_read_deltas(Gltf *gltf, const Primitive *primitive, const Json *target,
                                  const char *name)
{
    int32_t index = gltf_index(gltf, target, name, GLTF_ACCESSORS);
    if (index == MODEL_NONE)
        return NULL;
    GltfArray array = read_shared(gltf, index, ROLE_DELTA);
    if (array.count < primitive->vertex_count)
        gltf_note_fault(gltf, gltf_item(gltf, GLTF_ACCESSORS, index),
                        "it has %u elements, but %u are needed", array.count,
                        primitive->vertex_count);
    return gltf->has_failed ? NULL : array.items;
}

GltfArray gltf_read_numbers(Gltf *gltf, int32_t index)
{
    GltfArray array = read_shared(gltf, index, ROLE_NUMBERS);
    return gltf->has_failed ? (GltfArray){0} : array;
}

static GltfArray make_indices(Gltf *gltf, const Primitive *primitive)
{
    bool is_from_draco = primitive->draco.index_count > 0;
    uint32_t count = is_from_draco ? primitive->draco.index_count : primitive->vertex_count;
    if (!gltf_spend(gltf, primitive->json, (uint64_t)count * sizeof(uint32_t)))
        return (GltfArray){0};
    uint32_t *indices = arena_alloc_uninitialized(gltf->arena, count, sizeof(uint32_t));
    if (is_from_draco)
        gltf->host->codecs->draco->read_indices(&primitive->draco, indices);
    else
        for (uint32_t i = 0; i < count; i++)
            indices[i] = i;
    return checked_indices(indices, count);
}

GltfArray primitive_read_indices(Gltf *gltf, Primitive *primitive)
{
    int32_t index = gltf_index(gltf, primitive->json, "indices", GLTF_ACCESSORS);
    GltfArray array = index == MODEL_NONE || primitive->draco.index_count
                          ? make_indices(gltf, primitive)
                          : read_shared(gltf, index, ROLE_INDICES);
    if (array.count && array.largest_index >= primitive->vertex_count)
        gltf_note_fault(gltf, primitive->json, "index %u is out of range for its %u vertices",
                        array.largest_index, primitive->vertex_count);
    return gltf->has_failed ? (GltfArray){0} : array;
}
