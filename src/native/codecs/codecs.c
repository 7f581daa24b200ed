#include "native/codecs/codecs.h"

#include "native/codecs/codecs_draco.h"
#include "native/codecs/encoders.h"

#define ZLIB_CONST
#include <meshoptimizer.h>
#include <zlib.h>

/* Negative window bits select a raw stream, without zlib's own header and checksum. The size limit
 * on files keeps every length within zlib's 32 bits. */
enum { RAW_STREAM = -MAX_WBITS, DEFAULT_MEMORY_LEVEL = 8 };

static bool inflate_raw(Bytes compressed, uint8_t *out, size_t size)
{
    z_stream stream = {.next_in = compressed.data,
                       .avail_in = (uInt)compressed.size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, RAW_STREAM) != Z_OK)
        fatal("out of memory");
    bool is_exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_exact;
}

static void deflate_raw(Bytes plain, Buffer *out)
{
    enum { STEP = 1 << 16 };
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, RAW_STREAM, DEFAULT_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        fatal("out of memory");
    do {
        stream.next_out = buffer_extend(out, STEP);
        stream.avail_out = STEP;
    } while (deflate(&stream, Z_FINISH) == Z_OK);
    out->size -= stream.avail_out;
    deflateEnd(&stream);
}

static bool decode_meshopt(const MeshoptStream *stream, uint8_t *out)
{
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        [MESHOPT_ATTRIBUTES] = meshopt_decodeVertexBuffer,
        [MESHOPT_TRIANGLES] = meshopt_decodeIndexBuffer,
        [MESHOPT_INDICES] = meshopt_decodeIndexSequence,
    };
    static void (*const filters[])(void *, size_t, size_t) = {
        [MESHOPT_OCTAHEDRAL] = meshopt_decodeFilterOct,
        [MESHOPT_QUATERNION] = meshopt_decodeFilterQuat,
        [MESHOPT_EXPONENTIAL] = meshopt_decodeFilterExp,
    };
    if (decoders[stream->mode](out, stream->count, stream->stride, stream->bytes.data,
                               stream->bytes.size) != 0)
        return false;
    if (stream->filter != MESHOPT_NO_FILTER)
        filters[stream->filter](out, stream->count, stream->stride);
    return true;
}

const Codecs native_codecs = {
    .inflate = inflate_raw,
    .deflate = deflate_raw,
    .decode_image = native_decode_image,
    .encode_png = native_encode_png,
    .draco = &native_draco,
    .decode_meshopt = decode_meshopt,
    .parse_xml = native_parse_xml,
    .encoders = &native_encoders,
};
