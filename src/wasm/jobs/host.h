/* host.h: what the jobs module asks of JavaScript. host.js forwards each call to the `Host` in
 * web/jobs/host.ts. */
#pragma once

#include "formats/codecs.h"

/* Negative if the file is not at hand; the host then fetches it for the next attempt. */
double host_file_size(const char *name);
/* Its content, in a block that the caller frees. */
uint8_t *host_take_file(const char *name);

void host_report_progress(float fraction);

/* A codec is about to make `size` bytes, so the page's watchdog should give it time for those. */
void host_expect_work(double size);

/* These fail too while their decoder is still to be loaded. One Draco mesh is open at a time;
 * `counts` receives the number of its vertices and of its indices. */
bool host_draco_open(const uint8_t *data, size_t size, uint32_t counts[2]);
void host_draco_read_indices(uint32_t *out);
bool host_draco_read_attribute(uint32_t id, ScalarType type, uint32_t width, void *out);
void host_draco_close(void);
/* The codecs of web/jobs/pictures.ts. */
typedef enum { PICTURE_TIFF, PICTURE_EXR, PICTURE_BC1, PICTURE_BC2, PICTURE_BC3 } PictureCodec;
bool host_decode_picture(PictureCodec codec, const uint8_t *data, size_t size, uint32_t width,
                         uint32_t height, void *out);

bool host_decode_meshopt(const uint8_t *data, size_t size, uint32_t count, uint32_t stride,
                         MeshoptMode mode, MeshoptFilter filter, uint8_t *out);

/* Calls xml_open and xml_close of codecs.c for each element. Returns 0, or the line at which it
 * stopped. If that was the parser's own doing, it has called xml_fail. */
uint32_t host_parse_xml(const uint8_t *data, size_t size, void *parsing);
