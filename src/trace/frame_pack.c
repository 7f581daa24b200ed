#include "trace/frame_pack.h"

enum { ALIGNMENT = 16 };

/* At the peak of building, with the room that growing arrays leave. */
enum { BYTES_PER_TRIANGLE = 220, BYTES_PER_INSTANCE = 500 };

typedef struct {
    FramePack *pack;
    SentAssets *sent;
    bool has_assets;
    IdMap place_by_array; /* in units of ALIGNMENT */
} Packer;

/* Appends `size` bytes, unless they are there already, and returns their offset as a pointer. */
static void *add_piece(Packer *packer, const void *data, size_t size)
{
    static const uint8_t padding[ALIGNMENT];
    if (!data || !size)
        return NULL;
    FramePack *pack = packer->pack;
    Id key = id_derive((uintptr_t)data, size);
    uintptr_t offset = (uintptr_t)id_map_get(&packer->place_by_array, key) * ALIGNMENT;
    if (!offset) {
        offset = (uintptr_t)pack->size;
        if (offset)
            id_map_put(&packer->place_by_array, key, (uint32_t)(offset / ALIGNMENT));
        array_push(&pack->pieces, (Bytes){data, size});
        if (size % ALIGNMENT)
            array_push(&pack->pieces, (Bytes){padding, ALIGNMENT - size % ALIGNMENT});
        pack->size += ((uint64_t)size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }
    return (void *)offset; /* NOLINT(performance-no-int-to-ptr): frame_unpack makes it a pointer */
}

#define PACK(packer, pointer, count)                                                               \
    ((pointer) = add_piece(packer, pointer, (count) * sizeof *(pointer)))

static Geometry pack_geometry(Packer *packer, Geometry geometry)
{
    GeometryArrays arrays = geometry_arrays(&geometry);
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++) {
        void **pointer = arrays.items[i].pointer;
        *pointer = add_piece(packer, *pointer, arrays.items[i].size);
    }
    packer->pack->tracer_size += (uint64_t)geometry_triangle_count(&geometry) * BYTES_PER_TRIANGLE;
    return geometry;
}

/* Whether the asset at `index` is yet to be sent. From now on it is not. */
static bool take_unsent(U32Array *sent, uint32_t index, uint32_t revision)
{
    array_extend(sent, (size_t)index + 1);
    bool is_unsent = sent->items[index] != revision;
    sent->items[index] = revision;
    return is_unsent;
}

static void pack_image(Packer *packer, const Library *from, ImageHandle handle, Library *to)
{
    const ImageAsset *image = library_image(from, handle);
    if (!take_unsent(&packer->sent->images, handle.index, image->revision))
        return;
    Pixels pixels = image->pixels;
    pixels.blocks = BLOCKS_NONE;
    size_t size = (size_t)pixels.width * pixels.height * pixel_size(pixels.format);
    pixels.data = add_piece(packer, pixels.data, size);
    to->images.items[handle.index] = (ImageAsset){.pixels = pixels, .revision = image->revision};
    packer->has_assets = true;
}

/* Assets keep their handles and revisions. Those that are not sent are left blank. */
static void pack_library(Packer *packer, const Frame *frame, Library *to)
{
    const Library *from = frame->library;
    Arena *arena = &packer->pack->arena;
    to->geometries.count = from->geometries.count;
    to->geometries.items = ARENA_NEW(arena, GeometryAsset, to->geometries.count);
    to->images.count = from->images.count;
    to->images.items = ARENA_NEW(arena, ImageAsset, to->images.count);
    to->materials = from->materials;
    to->revision = from->revision;

    bool *has_images = ARENA_NEW(arena, bool, from->materials.count);
    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *renderable = &frame->renderables.items[slot];
        uint32_t index = renderable->geometry.index;
        const GeometryAsset *geometry = &from->geometries.items[index];
        if (take_unsent(&packer->sent->geometries, index, geometry->revision)) {
            to->geometries.items[index] =
                (GeometryAsset){pack_geometry(packer, geometry->data), geometry->revision};
            packer->has_assets = true;
        }
        if (renderable->pose)
            packer->pack->tracer_size +=
                (uint64_t)geometry_triangle_count(&geometry->data) * BYTES_PER_TRIANGLE;
        for (int map = 0; map < MAP_COUNT && !has_images[renderable->material.index]; map++)
            pack_image(packer, from, library_material(from, renderable->material)->images[map], to);
        has_images[renderable->material.index] = true;
    }
    if (frame->environment.sky == SKY_IMAGE)
        pack_image(packer, from, frame->sky_image, to);

    PACK(packer, to->geometries.items, packer->has_assets ? to->geometries.count : 0);
    PACK(packer, to->images.items, packer->has_assets ? to->images.count : 0);
    PACK(packer, to->materials.items, to->materials.count);
}

/* Without the library. */
static PackedFrame *pack_frame(Packer *packer, const Frame *frame, const RenderSettings *settings)
{
    FramePack *pack = packer->pack;
    *pack = (FramePack){.tracer_size = (uint64_t)frame->renderables.count * BYTES_PER_INSTANCE};
    PackedFrame *head = ARENA_NEW(&pack->arena, PackedFrame, 1);
    add_piece(packer, head, sizeof *head);

    head->settings = *settings;
    head->frame = (Frame){
        .camera = frame->camera,
        .environment = frame->environment,
        .sky_image = frame->sky_image,
        .lights = frame->lights,
        .renderables = frame->renderables,
        .poses = frame->poses,
        .pose_revision = frame->pose_revision,
    };
    PACK(packer, head->frame.lights.items, frame->lights.count);
    PACK(packer, head->frame.renderables.items, frame->renderables.count);
    PACK(packer, head->frame.poses.items, frame->poses.count);
    return head;
}

void frame_pack(const Frame *frame, const RenderSettings *settings, FramePack *pack)
{
    SentAssets none = {0};
    Packer packer = {pack, &none, .has_assets = true};
    pack_library(&packer, frame, &pack_frame(&packer, frame, settings)->library);
    id_map_free(&packer.place_by_array);
    sent_assets_free(&none);
}

void frame_pack_next(const Frame *frame, const RenderSettings *settings, SentAssets *sent,
                     FramePack *pack)
{
    Packer packer = {pack, sent};
    pack_library(&packer, frame, &pack_frame(&packer, frame, settings)->library);
    id_map_free(&packer.place_by_array);
}

void sent_assets_free(SentAssets *sent)
{
    array_free(&sent->geometries);
    array_free(&sent->images);
}

void frame_pack_free(FramePack *pack)
{
    array_free(&pack->pieces);
    arena_free(&pack->arena);
}

#define UNPACK(block, pointer)                                                                     \
    ((pointer) = (pointer) ? (void *)((uint8_t *)(block) + (uintptr_t)(pointer)) : NULL)

PackedFrame *frame_unpack(void *block)
{
    PackedFrame *head = block;
    Library *library = &head->library;
    head->frame.library = library;
    UNPACK(block, head->frame.lights.items);
    UNPACK(block, head->frame.renderables.items);
    UNPACK(block, head->frame.poses.items);
    UNPACK(block, library->materials.items);
    UNPACK(block, library->geometries.items);
    UNPACK(block, library->images.items);
    for (size_t i = 0; library->images.items && i < library->images.count; i++)
        UNPACK(block, library->images.items[i].pixels.data);
    for (size_t i = 0; library->geometries.items && i < library->geometries.count; i++) {
        GeometryArrays arrays = geometry_arrays(&library->geometries.items[i].data);
        for (size_t k = 0; k < COUNT_OF(arrays.items); k++)
            UNPACK(block, *(void **)arrays.items[k].pointer);
    }
    return head;
}

PackedFrame *frame_mirror_take(FrameMirror *mirror, void *block)
{
    PackedFrame *head = frame_unpack(block);
    const Library *sent = &head->library;
    Library *all = &mirror->library;
    array_extend(&all->geometries, sent->geometries.count);
    array_extend(&all->images, sent->images.count);
    for (size_t i = 0; sent->geometries.items && i < sent->geometries.count; i++)
        if (sent->geometries.items[i].revision)
            all->geometries.items[i] = sent->geometries.items[i];
    for (size_t i = 0; sent->images.items && i < sent->images.count; i++)
        if (sent->images.items[i].revision)
            all->images.items[i] = sent->images.items[i];
    all->materials = sent->materials;
    head->frame.library = all;

    if (mirror->blocks.count && !((PackedFrame *)array_last(&mirror->blocks))->library.images.items)
        memory_free(array_pop(&mirror->blocks));
    array_push(&mirror->blocks, block);
    return head;
}

void frame_mirror_free(FrameMirror *mirror)
{
    while (mirror->blocks.count)
        memory_free(array_pop(&mirror->blocks));
    array_free(&mirror->blocks);
    array_free(&mirror->library.geometries);
    array_free(&mirror->library.images);
}
