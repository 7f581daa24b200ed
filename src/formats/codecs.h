/* codecs.h: the compression and XML that formats rely on but do not implement. Each host supplies
 * its own: system libraries natively, and the makers' npm packages in the page. */
#pragma once

#include "assets/image.h"
#include "base/buffer.h"
#include "base/error.h"

/* glTF's numbers for them, which are OpenGL's. */
typedef enum {
    SCALAR_I8 = 5120,
    SCALAR_U8 = 5121,
    SCALAR_I16 = 5122,
    SCALAR_U16 = 5123,
    SCALAR_U32 = 5125,
    SCALAR_F32 = 5126,
} ScalarType;

static inline size_t scalar_size(ScalarType type)
{
    return type <= SCALAR_U8 ? 1 : type <= SCALAR_U16 ? 2 : 4;
}

typedef struct {
    void *handle; /* the host's own */
    uint32_t vertex_count;
    uint32_t index_count; /* 0 for a point cloud */
} DracoMesh;

/* A mesh that was opened is read, `width` scalars a vertex, and then closed. */
typedef struct {
    bool (*open)(Bytes compressed, DracoMesh *mesh);
    void (*read_indices)(const DracoMesh *mesh, uint32_t *out);
    bool (*read_attribute)(const DracoMesh *mesh, uint32_t id, ScalarType type, uint32_t width,
                           void *out);
    void (*close)(DracoMesh *mesh);
} DracoDecoder;

typedef enum { MESHOPT_ATTRIBUTES, MESHOPT_TRIANGLES, MESHOPT_INDICES } MeshoptMode;
typedef enum {
    MESHOPT_NO_FILTER,
    MESHOPT_OCTAHEDRAL,
    MESHOPT_QUATERNION,
    MESHOPT_EXPONENTIAL
} MeshoptFilter;

/* The caller has checked that the mode, filter and stride go together. */
typedef struct {
    Bytes bytes;
    uint32_t count, stride;
    MeshoptMode mode;
    MeshoptFilter filter;
} MeshoptStream;

/* Hears of each element. Names keep their prefixes, and `attributes` has names and values in turn,
 * and then NULL. Returning false ends the parsing. */
typedef struct {
    bool (*open)(void *context, const char *name, const char *const *attributes);
    bool (*close)(void *context, const char *name);
    void *context;
} XmlVisitor;

typedef struct Encoders Encoders;

/* A function that has no Error returns false for damaged data. */
typedef struct {
    /* Raw, as in a zip file. `inflate` must give exactly `size` bytes; `deflate` appends. */
    bool (*inflate)(Bytes compressed, uint8_t *out, size_t size);
    void (*deflate)(Bytes plain, Buffer *out);

    bool (*decode_image)(EncodedImage image, Pixels *pixels, Error *error);
    bool (*encode_png)(Pixels pixels, Buffer *out, Error *error);

    const DracoDecoder *draco;

    /* Fills count * stride bytes. */
    bool (*decode_meshopt)(const MeshoptStream *stream, uint8_t *out);

    /* On failure it puts the line before the error: its own, or the one that the visitor has set.
     * A document type is refused, since its entities can expand without bound. */
    bool (*parse_xml)(Bytes text, const XmlVisitor *visitor, Error *error);

    const Encoders *encoders;
} Codecs;
