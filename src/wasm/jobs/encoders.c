/* The encoders are JavaScript's, and the job has loaded those that its options call for. */
#include "wasm/jobs/codecs.h"

#include "base/memory.h"
#include "wasm/jobs/host.h"

#include <stb/stb_image_write.h>

static bool take_encoded(size_t size, Buffer *out)
{
    if (size)
        host_take_encoded(buffer_extend(out, size));
    return size;
}

static void encode_meshopt(const MeshoptStream *stream, Buffer *out)
{
    take_encoded(
        host_encode_meshopt(stream->bytes.data, stream->count, stream->stride, stream->mode), out);
}

static bool encode_draco(const DracoInput *input, Buffer *out, DracoMesh *mesh)
{
    uint32_t counts[2] = {0};
    bool ok = take_encoded(host_encode_draco(input, counts), out);
    *mesh = (DracoMesh){.vertex_count = counts[0], .index_count = counts[1]};
    return ok;
}

static bool encode_image(Pixels pixels, ImageFormat format, int quality, Buffer *out, Error *error)
{
    host_expect_work(16.0 * pixels.width * pixels.height);
    bool ok =
        format == IMAGE_WEBP
            ? take_encoded(host_encode_webp(pixels.data, pixels.width, pixels.height, quality), out)
            : stbi_write_jpg_to_func(stb_append, out, (int)pixels.width, (int)pixels.height, 4,
                                     pixels.data, quality);
    return ok || error_set(error, "there is not enough memory to encode it");
}

static bool read_viewer_file(const char *name, Buffer *out, Error *error)
{
    double size = host_file_size(name);
    if (size < 0)
        return error_set(error, "the viewer's %s could not be downloaded", name);
    uint8_t *content = host_take_file(name);
    buffer_append(out, content, (size_t)size);
    memory_free(content);
    return true;
}

const Encoders wasm_encoders = {host_order_triangles, host_simplify, encode_meshopt,
                                encode_draco,         encode_image,  read_viewer_file,
                                host_report_progress};
