/* host.h: what the jobs module asks of JavaScript. ../host.js forwards each call to the `Host` in
 * web/jobs/host.ts. */
#pragma once

#include "formats/encoders.h"

/* Negative if the file is not at hand; the host then fetches it for the next attempt. */
double host_file_size(const char *name);
/* Its content, in a block that the caller frees. */
uint8_t *host_take_file(const char *name);

void host_report_progress(float fraction);

/* A codec is about to make `size` bytes, so the page's watchdog should give it time for those. */
void host_expect_work(double size);

/* The codecs of web/jobs/pictures.ts. */
typedef enum {
    PICTURE_TIFF,
    PICTURE_EXR,
    PICTURE_BC1,
    PICTURE_BC2,
    PICTURE_BC3,
    PICTURE_WEBP
} PictureCodec;
bool host_decode_picture(PictureCodec codec, const uint8_t *data, size_t size, uint32_t width,
                         uint32_t height, void *out);

/* See formats/encoders.h. The three that make bytes return their count, or 0 if they fail, and
 * host_take_encoded then copies those. */
void host_order_triangles(uint32_t *indices, size_t count, size_t vertex_count);
size_t host_simplify(uint32_t *indices, size_t count, const float *positions, size_t vertex_count,
                     size_t wanted_count, float most_error);
size_t host_encode_meshopt(const uint8_t *data, uint32_t count, uint32_t stride, MeshoptMode mode);
size_t host_encode_draco(const DracoInput *input, uint32_t counts[2]);
size_t host_encode_webp(const uint8_t *rgba, uint32_t width, uint32_t height, int quality);
void host_take_encoded(uint8_t *out);

/* Calls xml_open and xml_close of codecs.c for each element. Returns 0, or the line at which it
 * stopped. If that was the parser's own doing, it has called xml_fail. */
uint32_t host_parse_xml(const uint8_t *data, size_t size, void *parsing);
