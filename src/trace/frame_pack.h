/* frame_pack.h: a frame, the assets that it uses and the render settings as one flat block of
 * bytes, for a tracer in another WebAssembly instance, or to draw again when the scene has changed.
 *
 * The block holds structs as they lie in memory, with offsets in place of pointers. It is no file
 * format: only the build that packed it can unpack it. */
#pragma once

#include "frame/frame.h"
#include "frame/render_settings.h"

/* The block is these pieces end to end. Most borrow from the frame and its library, so packing
 * copies no vertices or pixels, and the pieces last only until either of those changes. */
typedef struct {
    ARRAY(Bytes) pieces;
    uint64_t size;
    uint64_t tracer_size; /* about how much more memory a tracer for it takes */
    Arena arena;
} FramePack;

void frame_pack(const Frame *frame, const RenderSettings *settings, FramePack *pack);

/* The revisions that a FrameMirror has been sent, by handle. A zeroed one is empty. */
typedef struct {
    U32Array geometries, images;
} SentAssets;

/* For one of a series of frames. It leaves out the geometries and images that were sent before. */
void frame_pack_next(const Frame *frame, const RenderSettings *settings, SentAssets *sent,
                     FramePack *pack);

void sent_assets_free(SentAssets *sent);
void frame_pack_free(FramePack *pack);

typedef struct {
    Frame frame;
    Library library;
    RenderSettings settings;
} PackedFrame;

/* Turns the offsets back into pointers, in place. All of the result lies within `block`, so free
 * that and nothing else. */
PackedFrame *frame_unpack(void *block);

/* The receiving end of a series. It keeps the blocks that brought assets. A zeroed one is empty. */
typedef struct {
    Library library;
    ARRAY(void *) blocks;
} FrameMirror;

/* Takes over `block`, which is on the heap. The result lasts until the next is taken. */
PackedFrame *frame_mirror_take(FrameMirror *mirror, void *block);
void frame_mirror_free(FrameMirror *mirror);
