/* encoders.h: what only an export that is made smaller, or a page, needs of its host. The meshes'
 * part is meshoptimizer's and Draco's. */
#pragma once

#include "formats/codecs.h"

/* Draco's numbers for them. It predicts each kind in its own way. */
typedef enum { DRACO_POSITION, DRACO_NORMAL, DRACO_COLOR, DRACO_UV, DRACO_GENERIC } DracoKind;

/* Its id in the compressed mesh is its place in the list. */
typedef struct {
    const void *values; /* without padding */
    DracoKind kind;
    ScalarType type;
    uint32_t width;
    uint32_t bits; /* that floats are rounded to; 0 keeps them whole */
} DracoAttribute;

typedef struct {
    const uint32_t *indices;
    const DracoAttribute *attributes;
    uint32_t index_count, vertex_count, attribute_count;

    /* The cube that positions are rounded in. Meshes that share it leave no cracks. */
    float corner[3], side;
} DracoInput;

/* From 0 to 100. Only WebP can keep every pixel, which the highest asks for. */
enum { QUALITY_LOSSLESS = 100 };

struct Encoders {
    /* Puts triangles in the order that compresses best, which suits a GPU's cache too. */
    void (*order_triangles)(uint32_t *indices, size_t count, size_t vertex_count);

    /* Collapses edges until `wanted_count` indices are left, or until the next would move the
     * surface by `most_error` of the mesh's size. Borders stay. Returns the new count. */
    size_t (*simplify)(uint32_t *indices, size_t count, const float *positions, size_t vertex_count,
                       size_t wanted_count, float most_error);

    /* Appends. The stream's bytes are plain, and filtered already. */
    void (*encode_meshopt)(const MeshoptStream *stream, Buffer *out);

    /* Appends, and gives the counts that a decoder will find. */
    bool (*encode_draco)(const DracoInput *input, Buffer *out, DracoMesh *counts);

    /* Appends a JPEG or WebP file. Above a quality of 90, a JPEG has colour for every pixel. */
    bool (*encode_image)(Pixels pixels, ImageFormat format, int quality, Buffer *out, Error *error);

    /* Appends one of the viewer's built files. */
    bool (*read_viewer_file)(const char *name, Buffer *out, Error *error);

    void (*report_progress)(float fraction); /* may be NULL */
};
