#include <draco/compression/decode.h>
#include <draco/compression/expert_encode.h>

/* Our headers are C, and use one keyword that C++ spells otherwise. */
#define _Noreturn [[noreturn]]
extern "C" {
#include "native/codecs/codecs_draco.h"
}

namespace
{

const draco::PointCloud *points_of(const DracoMesh *mesh)
{
    return static_cast<const draco::PointCloud *>(mesh->handle);
}

template <typename Scalar>
bool read_as(const draco::PointAttribute &attribute, uint32_t count, uint32_t width, void *out)
{
    auto *scalars = static_cast<Scalar *>(out);
    for (draco::PointIndex i(0); i < count; ++i, scalars += width)
        if (!attribute.ConvertValue(attribute.mapped_index(i), static_cast<int8_t>(width), scalars))
            return false;
    return true;
}

bool open_mesh(Bytes compressed, DracoMesh *mesh)
try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(compressed.data), compressed.size);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok())
        return false;
    draco::PointCloud *points = std::move(decoded).value().release();
    const auto *faces = dynamic_cast<const draco::Mesh *>(points);
    *mesh = {points, points->num_points(), faces ? 3 * faces->num_faces() : 0};
    return true;
} catch (const std::exception &) { /* a damaged count can ask for more memory than there is */
    return false;
}

void read_indices(const DracoMesh *mesh, uint32_t *out)
{
    const auto *faces = dynamic_cast<const draco::Mesh *>(points_of(mesh));
    for (draco::FaceIndex i(0); i < mesh->index_count / 3; ++i)
        for (draco::PointIndex corner : faces->face(i))
            *out++ = corner.value();
}

bool read_attribute(const DracoMesh *mesh, uint32_t id, ScalarType type, uint32_t width, void *out)
{
    const draco::PointAttribute *attribute = points_of(mesh)->GetAttributeByUniqueId(id);
    if (!attribute || attribute->num_components() != width)
        return false;
    auto read = type == SCALAR_I8    ? read_as<int8_t>
                : type == SCALAR_U8  ? read_as<uint8_t>
                : type == SCALAR_I16 ? read_as<int16_t>
                : type == SCALAR_U16 ? read_as<uint16_t>
                : type == SCALAR_U32 ? read_as<uint32_t>
                                     : read_as<float>;
    return read(*attribute, mesh->vertex_count, width, out);
}

void close_mesh(DracoMesh *mesh)
{
    delete points_of(mesh);
    *mesh = {};
}

void add_attribute(draco::Mesh &mesh, const DracoAttribute &given)
{
    draco::DataType type = given.type == SCALAR_I8    ? draco::DT_INT8
                           : given.type == SCALAR_U8  ? draco::DT_UINT8
                           : given.type == SCALAR_I16 ? draco::DT_INT16
                           : given.type == SCALAR_U16 ? draco::DT_UINT16
                                                      : draco::DT_FLOAT32;
    auto attribute = std::make_unique<draco::PointAttribute>();
    attribute->Init(static_cast<draco::GeometryAttribute::Type>(given.kind),
                    static_cast<int8_t>(given.width), type, false, mesh.num_points());
    attribute->buffer()->Write(0, given.values,
                               scalar_size(given.type) * given.width * mesh.num_points());
    mesh.AddAttribute(std::move(attribute));
}

} // namespace

const DracoDecoder native_draco = {open_mesh, read_indices, read_attribute, close_mesh};

bool native_encode_draco(const DracoInput *input, Buffer *out, DracoMesh *counts)
{
    draco::Mesh mesh;
    mesh.set_num_points(input->vertex_count);
    for (const uint32_t *at = input->indices; at < input->indices + input->index_count; at += 3)
        mesh.AddFace(
            {draco::PointIndex(at[0]), draco::PointIndex(at[1]), draco::PointIndex(at[2])});
    for (uint32_t i = 0; i < input->attribute_count; i++)
        add_attribute(mesh, input->attributes[i]);
    mesh.DeduplicateAttributeValues(); /* so that it finds the faces on both sides of a seam */

    draco::ExpertEncoder encoder(mesh);
    for (int i = 0; i < static_cast<int>(input->attribute_count); i++) {
        int bits = static_cast<int>(input->attributes[i].bits);
        if (input->attributes[i].kind == DRACO_POSITION)
            encoder.SetAttributeExplicitQuantization(i, bits, 3, input->corner, input->side);
        else if (bits)
            encoder.SetAttributeQuantization(i, bits);
    }
    encoder.SetSpeedOptions(3, 3);
    encoder.SetTrackEncodedProperties(true);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeToBuffer(&buffer).ok())
        return false;
    buffer_append(out, buffer.data(), buffer.size());
    *counts = {nullptr, static_cast<uint32_t>(encoder.num_encoded_points()),
               static_cast<uint32_t>(3 * encoder.num_encoded_faces())};
    return true;
}
