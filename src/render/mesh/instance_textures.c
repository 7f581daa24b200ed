#include "render/mesh/instance_textures.h"

/* Four RGBA32UI texels. The floats travel as their bits. */
typedef struct {
    float rows[3][4];
    int32_t id;
    uint32_t first_joint, first_weight; /* in the pose texture */
    float point_spacing;
} InstanceTexels;

enum { SLOTS_PER_ROW = GPU_ROW_TEXELS / 4, GROUPS_PER_ROW = SLOTS_PER_ROW / GROUP_SIZE };

/* True if the texture is a new one, and so holds nothing yet. */
static bool make_room(ArrayTexture *texture, const Gpu *gpu, GLenum format, size_t texel_count)
{
    size_t wanted = texel_count / GPU_ROW_TEXELS + 1;
    size_t limit = gpu->max_texture_size;
    if (MIN(wanted, limit) <= (size_t)texture->row_count)
        return false;
    gpu_delete_texture(gpu, &texture->name);
    texture->row_count = (int)MIN(wanted + wanted / 2, limit);
    texture->name = gpu_create_texture(format, GPU_ROW_TEXELS, texture->row_count, GL_NEAREST);
    return true;
}

/* A scan samples a surface, whose area is about half that of its box. A few points are markers. */
static float point_spacing(const Geometry *geometry)
{
    if (geometry->topology != TOPOLOGY_POINTS || geometry->index_count < 100)
        return 0;
    Vec3 size = box_size(geometry->bounds);
    return sqrtf((size.x * size.y + size.y * size.z + size.z * size.x) /
                 (float)geometry->index_count);
}

static InstanceTexels pack(const Frame *frame, const Renderable *renderable)
{
    bool is_marked = renderable->flags & RENDERABLE_SELECTED;
    int32_t id = MAX(renderable->id, PICK_NOTHING);
    InstanceTexels texels = {.id = is_marked ? id_toggle_selected(id) : id};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            texels.rows[row][column] = renderable->world_from_local.raw[column][row];
    texels.point_spacing = point_spacing(library_geometry(frame->library, renderable->geometry));
    if (renderable->pose) {
        texels.first_joint = renderable->pose + POSE_HEADER_SIZE;
        texels.first_weight =
            renderable->pose + pose_weights_offset(frame_pose(frame, renderable->pose));
    }
    return texels;
}

static bool has_row_changed(const InstanceTable *instances, size_t row)
{
    size_t end = MIN((row + 1) * GROUPS_PER_ROW, instances->groups.count);
    for (size_t group = row * GROUPS_PER_ROW; group < end; group++)
        if (instances->groups.items[group].has_changed)
            return true;
    return false;
}

void instance_texture_update(ArrayTexture *texture, const Gpu *gpu, const InstanceTable *instances,
                             const Frame *frame)
{
    size_t slot_count = frame->renderables.count;
    bool is_new = make_room(texture, gpu, GL_RGBA32UI, 4 * slot_count);
    gpu_bind_texture(UNIT_INSTANCES, texture->name);

    InstanceTexels texels[SLOTS_PER_ROW];
    for (int row = 0; row < texture->row_count; row++) {
        size_t first = (size_t)row * SLOTS_PER_ROW;
        if (first >= slot_count || !(is_new || has_row_changed(instances, row)))
            continue;
        int count = (int)MIN(slot_count - first, SLOTS_PER_ROW);
        for (int i = 0; i < count; i++)
            texels[i] = pack(frame, &frame->renderables.items[first + i]);
        gpu_write_texels(0, (TexelRange){0, row, 4 * count, 1}, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                         texels);
    }
}

static void upload_from(ArrayTexture *texture, const Gpu *gpu, TextureUnit unit,
                        const uint32_t *words, size_t first, size_t count, int width)
{
    GLenum layout = width == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER;
    bool is_new = make_room(texture, gpu, width == 1 ? GL_R32UI : GL_RGBA32UI, count);
    gpu_bind_texture(unit, texture->name);
    size_t row_size = (size_t)GPU_ROW_TEXELS * width;
    int first_row = is_new ? 0 : (int)(first / GPU_ROW_TEXELS);
    int full_rows = (int)MIN(count / GPU_ROW_TEXELS, (size_t)texture->row_count);
    int rest = full_rows < texture->row_count ? (int)(count % GPU_ROW_TEXELS) : 0;
    if (full_rows > first_row)
        gpu_write_texels(0, (TexelRange){0, first_row, GPU_ROW_TEXELS, full_rows - first_row},
                         layout, GL_UNSIGNED_INT, words + first_row * row_size);
    if (rest)
        gpu_write_texels(0, (TexelRange){0, full_rows, rest, 1}, layout, GL_UNSIGNED_INT,
                         words + full_rows * row_size);
}

void array_texture_upload(ArrayTexture *texture, const Gpu *gpu, TextureUnit unit,
                          const void *texels, size_t count, int width)
{
    upload_from(texture, gpu, unit, texels, 0, count, width);
}

void slot_texture_upload(ArrayTexture *texture, const Gpu *gpu, const U32Array *slots,
                         size_t kept_count)
{
    upload_from(texture, gpu, UNIT_SLOTS, slots->items, kept_count, slots->count, 1);
}

void pose_texture_update(PoseTexture *poses, const Gpu *gpu, const Frame *frame)
{
    if (frame->poses.count > 1 && (!poses->texture.name || poses->revision != frame->pose_revision))
        array_texture_upload(&poses->texture, gpu, UNIT_POSES, frame->poses.items,
                             frame->poses.count, 4);
    poses->revision = frame->pose_revision;
    gpu_bind_texture(UNIT_POSES, poses->texture.name);
}
