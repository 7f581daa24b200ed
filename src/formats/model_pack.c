/* One walk over a model's pointers serves three purposes: to measure the block, to fill it, and to
 * restore it. A new pointer in Model is therefore one more line in move_model. */
#include "formats/model_pack.h"

#include "base/id_map.h"

enum { ALIGNMENT = 8, SIGNATURE = 0x4B504646 /* "FFPK" */ };

typedef struct {
    uint32_t signature;
    size_t size;
    Model model;
    const char **files, **missing_files, **warnings;
    uint32_t file_count, missing_count, warning_count, link_count;
    FileLink *links;
    uint64_t main_size, main_hash, side_hash;
} Header;

typedef enum { MEASURE, FILL, RESTORE } Pass;

typedef struct {
    Pass pass;
    uint8_t *block;
    size_t size; /* so far, or in all when restoring */
    IdMap place_by_array;
    bool is_damaged;
} Mover;

static void *restore(Mover *mover, void *slot, size_t size)
{
    uintptr_t offset;
    memcpy(&offset, slot, sizeof offset);
    mover->is_damaged |= offset > mover->size || size > mover->size - offset;
    void *target = offset && !mover->is_damaged ? mover->block + offset : NULL;
    memcpy(slot, &target, sizeof target);
    return target;
}

/* Moves the `size` bytes that the pointer at `slot` refers to, and returns where the walk goes on
 * reading them. Offset 0, where the header lies, stands for NULL. */
static void *move(Mover *mover, void *slot, size_t size)
{
    if (mover->pass == RESTORE)
        return restore(mover, slot, size);
    void *source;
    memcpy(&source, slot, sizeof source);
    if (!source)
        return NULL;

    uintptr_t offset = mover->size;
    mover->size += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (mover->pass == MEASURE)
        return source;
    memcpy(slot, &offset, sizeof offset);
    return memcpy(mover->block + offset, source, size);
}

/* The same for an array that holds no pointers, and that others may point to as well. */
static void move_shared(Mover *mover, void *slot, size_t size)
{
    uintptr_t address;
    memcpy(&address, slot, sizeof address);
    if (mover->pass != RESTORE && address) {
        Id key = id_derive(address, size);
        uintptr_t offset = (uintptr_t)id_map_get(&mover->place_by_array, key) * ALIGNMENT;
        if (offset && mover->pass == FILL)
            memcpy(slot, &offset, sizeof offset);
        if (offset)
            return;
        id_map_put(&mover->place_by_array, key, (uint32_t)(mover->size / ALIGNMENT));
    }
    move(mover, slot, size);
}

#define MOVE(mover, pointer, count) move(mover, &(pointer), (count) * sizeof *(pointer))
#define MOVE_SHARED(mover, pointer, count)                                                         \
    move_shared(mover, &(pointer), (count) * sizeof *(pointer))

static void move_string(Mover *mover, const char **slot)
{
    if (*slot)
        move(mover, slot, mover->pass == RESTORE ? 1 : strlen(*slot) + 1);
}

static void move_strings(Mover *mover, const char ***slot, uint32_t count)
{
    const char **strings = MOVE(mover, *slot, count);
    if (strings)
        for (uint32_t i = 0; i < count; i++)
            move_string(mover, &strings[i]);
}

static void move_geometry(Mover *mover, Geometry *geometry)
{
    GeometryArrays arrays = geometry_arrays(geometry);
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++)
        move_shared(mover, arrays.items[i].pointer, arrays.items[i].size);
}

static void move_mesh(Mover *mover, ModelMesh *mesh)
{
    move_string(mover, &mesh->name);
    ModelRig *rig = MOVE(mover, mesh->rig, 1);
    if (!rig)
        return;
    MOVE_SHARED(mover, rig->joints, rig->joint_count);
    MOVE_SHARED(mover, rig->joint_from_mesh, rig->joint_count);
    MOVE_SHARED(mover, rig->palette, rig->joint_count);
    MOVE_SHARED(mover, rig->weights, rig->target_count);
    move_strings(mover, &rig->target_names, rig->target_count);
}

static void move_clip(Mover *mover, ModelClip *clip)
{
    move_string(mover, &clip->name);
    ModelTrack *tracks = MOVE(mover, clip->tracks, clip->track_count);
    for (uint32_t i = 0; tracks && i < clip->track_count; i++) {
        move_string(mover, &tracks[i].field);
        MOVE_SHARED(mover, tracks[i].curve.times, tracks[i].curve.key_count);
        MOVE_SHARED(mover, tracks[i].curve.values, curve_number_count(&tracks[i].curve));
    }
}

static void move_carried(Mover *mover, Model *model)
{
    ModelScene *scenes = MOVE(mover, model->other_scenes, model->other_scene_count);
    for (uint32_t i = 0; scenes && i < model->other_scene_count; i++) {
        move_string(mover, &scenes[i].name);
        move_string(mover, &scenes[i].extras);
    }
    ModelExtras *extras = MOVE(mover, model->extras, model->extras_count);
    for (uint32_t i = 0; extras && i < model->extras_count; i++)
        move_string(mover, &extras[i].json);
    move_string(mover, &model->page.title);
    MOVE(mover, model->page.light.data, model->page.light.size);
    MOVE(mover, model->page.poster.data, model->page.poster.size);
    move_string(mover, &model->metadata.copyright);
    move_string(mover, &model->metadata.scene_name);
    for (int i = 0; i < FILE_EXTRAS_COUNT; i++)
        move_string(mover, &model->metadata.extras[i]);
}

static void move_model(Mover *mover, Model *model)
{
    ModelNode *nodes = MOVE(mover, model->nodes, model->node_count);
    for (uint32_t i = 0; nodes && i < model->node_count; i++) {
        move_string(mover, &nodes[i].name);
        move_string(mover, &nodes[i].extras);
    }

    ModelMesh *meshes = MOVE(mover, model->meshes, model->mesh_count);
    if (meshes)
        for (uint32_t i = 0; i < model->mesh_count; i++)
            move_mesh(mover, &meshes[i]);

    ModelClip *clips = MOVE(mover, model->clips, model->clip_count);
    if (clips)
        for (uint32_t i = 0; i < model->clip_count; i++)
            move_clip(mover, &clips[i]);

    Geometry *geometries = MOVE(mover, model->geometries, model->geometry_count);
    if (geometries)
        for (uint32_t i = 0; i < model->geometry_count; i++)
            move_geometry(mover, &geometries[i]);

    ModelMaterial *materials = MOVE(mover, model->materials, model->material_count);
    if (materials)
        for (uint32_t i = 0; i < model->material_count; i++)
            move_string(mover, &materials[i].name);

    ModelImage *images = MOVE(mover, model->images, model->image_count);
    if (images) {
        for (uint32_t i = 0; i < model->image_count; i++) {
            move_string(mover, &images[i].name);
            MOVE_SHARED(mover, images[i].encoded.bytes.data, images[i].encoded.bytes.size);
        }
    }

    move_carried(mover, model);
    move_strings(mover, &model->variant_names, model->variant_count);
    ModelPart *parts = MOVE(mover, model->parts, model->part_count);
    for (uint32_t i = 0; parts && i < model->part_count; i++)
        MOVE_SHARED(mover, parts[i].variant_materials, model->variant_count);
    MOVE(mover, model->lights, model->light_count);
    MOVE(mover, model->lenses, model->lens_count);
}

static void move_all(Mover *mover, Header *header)
{
    move_model(mover, &header->model);
    move_strings(mover, &header->files, header->file_count);
    move_strings(mover, &header->missing_files, header->missing_count);
    move_strings(mover, &header->warnings, header->warning_count);
    FileLink *links = MOVE(mover, header->links, header->link_count);
    if (links)
        for (uint32_t i = 0; i < header->link_count; i++)
            move_string(mover, &links[i].name);
    id_map_free(&mover->place_by_array);
}

void imported_model_pack(const ImportedModel *imported, Buffer *out)
{
    ASSERT(out->size == 0);
    Header header = {
        .signature = SIGNATURE,
        .model = imported->model,
        .files = imported->files,
        .file_count = imported->file_count,
        .missing_files = imported->missing_files,
        .missing_count = imported->missing_count,
        .links = imported->links,
        .link_count = imported->link_count,
        .main_size = imported->main_size,
        .main_hash = imported->main_hash,
        .side_hash = imported->side_hash,
        .warnings = (const char **)imported->warnings.items,
        .warning_count = (uint32_t)imported->warnings.count,
    };
    size_t start = (sizeof header + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    Mover measure = {.pass = MEASURE, .size = start};
    move_all(&measure, &header);

    header.size = measure.size;
    Mover fill = {.pass = FILL, .block = buffer_extend(out, header.size), .size = start};
    move_all(&fill, &header);
    memcpy(fill.block, &header, sizeof header);
}

void model_pack(const Model *model, Buffer *out)
{
    imported_model_pack(&(ImportedModel){.model = *model}, out);
}

bool imported_model_unpack(void *blob, size_t size, ImportedModel *out, Error *error)
{
    Header *header = blob;
    Mover mover = {.pass = RESTORE, .block = blob, .size = size};
    bool is_whole =
        size >= sizeof *header && header->signature == SIGNATURE && header->size == size;
    if (is_whole)
        move_all(&mover, header);
    if (!is_whole || mover.is_damaged) {
        memory_free(blob);
        return error_set(error, "the model was damaged on its way between threads");
    }

    *out = (ImportedModel){
        .model = header->model,
        .files = header->files,
        .file_count = header->file_count,
        .missing_files = header->missing_files,
        .missing_count = header->missing_count,
        .links = header->links,
        .link_count = header->link_count,
        .main_size = header->main_size,
        .main_hash = header->main_hash,
        .side_hash = header->side_hash,
    };
    imported_model_adopt(out, blob);
    for (uint32_t i = 0; i < header->warning_count; i++)
        array_push(&out->warnings, memory_copy_string(header->warnings[i]));
    return true;
}
