#include "render/gpu/targets.h"

#include "base/memory.h"

void targets_resize(Targets *targets, const Gpu *gpu, int width, int height)
{
    if (targets->width == width && targets->height == height)
        return;
    targets_free(targets, gpu);
    targets->width = width;
    targets->height = height;
    targets->image = gpu_create_texture(gpu->radiance_format, width, height, GL_NEAREST);
    targets->depth = gpu_create_texture(GL_DEPTH_COMPONENT32F, width, height, GL_NEAREST);
    targets->display = gpu_create_texture(GL_RGBA8, width, height, GL_LINEAR);
    targets->display_framebuffer = gpu_create_framebuffer(targets->display, 0, 0);
    for (int i = 0; i < 2; i++) {
        targets->ids[i] = gpu_create_texture(GL_R32I, width, height, GL_NEAREST);
        targets->scene_framebuffers[i] =
            gpu_create_framebuffer(targets->image, targets->ids[i], targets->depth);
        gpu_write_ids(true);
        targets->hull_framebuffers[i] =
            gpu_create_framebuffer(targets->display, targets->ids[i], targets->depth);
        gpu_write_ids(true);
        targets->means[i] = gpu_create_texture(GL_RGBA16UI, width, height, GL_NEAREST);
        targets->mean_framebuffers[i] = gpu_create_framebuffer(targets->means[i], 0, 0);
    }
    const GLuint holders[] = {targets->scene_framebuffers[0], targets->hull_framebuffers[1],
                              targets->mean_framebuffers[0], targets->mean_framebuffers[1]};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        glBindFramebuffer(GL_FRAMEBUFFER, holders[i]);
        targets->has_failed |= glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE;
    }
}

void targets_require_loss(Targets *targets)
{
    if (targets->loss)
        return;
    targets->loss = gpu_create_texture(GL_R32UI, (targets->width + 1) / 2,
                                       (targets->height + 1) / 2, GL_NEAREST);
    targets->loss_framebuffer = gpu_create_framebuffer(targets->loss, 0, 0);
    targets->image_framebuffer = gpu_create_framebuffer(targets->image, 0, 0);
}

void targets_begin_backdrop(Targets *targets, const Gpu *gpu, IdSet set)
{
    int width = targets->width;
    int height = targets->height;
    if (!targets->backdrop) {
        targets->backdrop =
            gpu_create_texture(gpu->radiance_format, width, height, GL_LINEAR_MIPMAP_LINEAR);
        targets->backdrop_framebuffer =
            gpu_create_framebuffer(targets->backdrop, 0, targets->depth);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->scene_framebuffers[set]);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->backdrop_framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void targets_end_backdrop(const Targets *targets, IdSet set)
{
    glBindFramebuffer(GL_FRAMEBUFFER, targets->scene_framebuffers[set]);
    gpu_bind_texture(UNIT_BACKDROP, targets->backdrop);
    glGenerateMipmap(GL_TEXTURE_2D);
}

/* Four channels is the one form of integer read that every device must allow. */
void targets_read_ids(const Targets *targets, int x, int y, int width, int height, int32_t *ids)
{
    size_t count = (size_t)width * height;
    int32_t *texels = NEW(int32_t, 4 * count);
    for (size_t i = 0; i < count; i++)
        texels[4 * i] = -1; /* what remains if the context has been lost */
    glBindFramebuffer(GL_READ_FRAMEBUFFER, targets->scene_framebuffers[IDS_EXACT]);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    gpu_read_texels((TexelRange){x, y, width, height}, GL_RGBA_INTEGER, GL_INT, texels);
    for (size_t i = 0; i < count; i++)
        ids[i] = texels[4 * i];
    memory_free(texels);
}

void targets_free(Targets *targets, const Gpu *gpu)
{
    for (int i = 0; i < 2; i++) {
        gpu_delete_framebuffer(gpu, &targets->scene_framebuffers[i]);
        gpu_delete_framebuffer(gpu, &targets->hull_framebuffers[i]);
        gpu_delete_framebuffer(gpu, &targets->mean_framebuffers[i]);
        gpu_delete_texture(gpu, &targets->ids[i]);
        gpu_delete_texture(gpu, &targets->means[i]);
    }
    gpu_delete_framebuffer(gpu, &targets->backdrop_framebuffer);
    gpu_delete_framebuffer(gpu, &targets->display_framebuffer);
    gpu_delete_framebuffer(gpu, &targets->loss_framebuffer);
    gpu_delete_framebuffer(gpu, &targets->image_framebuffer);
    gpu_delete_texture(gpu, &targets->loss);
    gpu_delete_texture(gpu, &targets->image);
    gpu_delete_texture(gpu, &targets->depth);
    gpu_delete_texture(gpu, &targets->backdrop);
    gpu_delete_texture(gpu, &targets->display);
    *targets = (Targets){0};
}
