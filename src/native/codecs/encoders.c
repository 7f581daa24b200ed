#include "native/codecs/encoders.h"

#include "base/memory.h"
#include "native/codecs/codecs_draco.h"
#include "native/site_pack.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <webp/encode.h>

#include <jpeglib.h> /* needs stdio.h before it */

static void order_triangles(uint32_t *indices, size_t count, size_t vertex_count)
{
    meshopt_optimizeVertexCacheStrip(indices, indices, count, vertex_count);
}

static size_t simplify(uint32_t *indices, size_t count, const float *positions, size_t vertex_count,
                       size_t wanted_count, float most_error)
{
    return meshopt_simplify(indices, indices, count, positions, vertex_count, 3 * sizeof *positions,
                            wanted_count, most_error, meshopt_SimplifyLockBorder, NULL);
}

static size_t encode_indices(const MeshoptStream *stream, uint8_t *room, size_t size)
{
    uint32_t *indices = NEW(uint32_t, stream->count);
    for (size_t i = 0; i < stream->count; i++)
        memcpy(&indices[i], stream->bytes.data + i * stream->stride, stream->stride);
    size = (stream->mode == MESHOPT_TRIANGLES
                ? meshopt_encodeIndexBuffer
                : meshopt_encodeIndexSequence)(room, size, indices, stream->count);
    memory_free(indices);
    return size;
}

static void encode_meshopt(const MeshoptStream *stream, Buffer *out)
{
    /* The versions that the extension has. The library's defaults differ between its releases. */
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    size_t count = stream->count, start = out->size;
    size_t bound =
        stream->mode == MESHOPT_ATTRIBUTES  ? meshopt_encodeVertexBufferBound(count, stream->stride)
        : stream->mode == MESHOPT_TRIANGLES ? meshopt_encodeIndexBufferBound(count, UINT32_MAX)
                                            : meshopt_encodeIndexSequenceBound(count, UINT32_MAX);
    uint8_t *room = buffer_extend(out, bound);
    out->size = start + (stream->mode == MESHOPT_ATTRIBUTES
                             ? meshopt_encodeVertexBuffer(room, bound, stream->bytes.data, count,
                                                          stream->stride)
                             : encode_indices(stream, room, bound));
}

/* libjpeg's own answer to an error is to end the program. Only a lack of memory could be one. */
static void encode_jpeg(Pixels pixels, int quality, Buffer *out)
{
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&(struct jpeg_error_mgr){0})};
    unsigned char *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = pixels.width;
    jpeg.image_height = pixels.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.optimize_coding = TRUE;
    if (quality > 90)
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < pixels.height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(uint8_t *)pixels.data + 4 * y * pixels.width}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    buffer_append(out, data, size);
    free(data);
}

static int append_webp(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    buffer_append(picture->custom_ptr, data, size);
    return true;
}

static bool encode_webp(Pixels pixels, int quality, Buffer *out, Error *error)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return error_set(error, "this libwebp is not the one that Firefly was built with");
    config.lossless = quality == QUALITY_LOSSLESS;
    config.quality = config.lossless ? 50 : (float)quality; /* without loss, it is the effort */
    config.exact = true; /* keeps the colour of what is transparent */
    config.use_sharp_yuv = quality > 90;
    picture.use_argb = true;
    picture.width = (int)pixels.width;
    picture.height = (int)pixels.height;
    picture.writer = append_webp;
    picture.custom_ptr = out;
    bool ok = (WebPPictureImportRGBA(&picture, pixels.data, 4 * picture.width) &&
               WebPEncode(&config, &picture)) ||
              error_set(error, "libwebp could not encode it (error %d)", picture.error_code);
    WebPPictureFree(&picture);
    return ok;
}

static bool encode_image(Pixels pixels, ImageFormat format, int quality, Buffer *out, Error *error)
{
    if (format == IMAGE_WEBP)
        return encode_webp(pixels, quality, out, error);
    encode_jpeg(pixels, quality, out);
    return true;
}

static bool read_viewer_file(const char *name, Buffer *out, Error *error)
{
    Bytes gzip;
    if (!site_pack_find_asset(name, &gzip))
        return error_set(error, "this build of Firefly lacks the viewer's %s", name);
    site_pack_inflate(gzip, out);
    return true;
}

const Encoders native_encoders = {order_triangles,     simplify,     encode_meshopt,
                                  native_encode_draco, encode_image, read_viewer_file};
