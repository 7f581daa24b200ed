/* Baking, for bake.worker.ts. Each worker has a whole Baker, and does some of its jobs. */
#include "trace/bake/baker.h"
#include "trace/frame_pack.h"
#include "wasm/export.h"

static Baker baker;

/* `block` is what frame_pack made. Returns how many jobs there are. */
WASM_EXPORT(uint32_t bake_begin(void *block))
{
    baker = baker_create(&frame_unpack(block)->frame);
    return baker.job_count;
}

/* Gives the address and size of what it has filled, and how far into the Bake that lies. */
WASM_EXPORT(const void *bake_run(uint32_t job))
{
    static struct {
        Bytes bytes;
        size_t offset;
    } piece;
    piece.bytes = baker_run(&baker, job);
    piece.offset = (size_t)(piece.bytes.data - (const uint8_t *)baker.bake);
    return &piece;
}
