#include "render/bloom_pass.h"

#include "frame/bloom.h"

static void resize(BloomPass *pass, const Gpu *gpu, int columns)
{
    bloom_pass_free(pass, gpu);
    pass->columns = columns;
    pass->excess =
        gpu_create_texture(gpu->radiance_format, columns, BLOOM_ROWS, GL_LINEAR_MIPMAP_LINEAR);
    pass->glow = gpu_create_texture(gpu->radiance_format, columns, BLOOM_ROWS, GL_LINEAR);
    pass->excess_framebuffer = gpu_create_framebuffer(pass->excess, 0, 0);
    pass->glow_framebuffer = gpu_create_framebuffer(pass->glow, 0, 0);
}

void bloom_pass_draw(BloomPass *pass, Resources *resources, GLuint image, Vec2 picture_size)
{
    if (pass->columns != bloom_columns(picture_size))
        resize(pass, &resources->gpu, bloom_columns(picture_size));
    Vec4 size = VEC4(pass->columns, BLOOM_ROWS, 0, 0);
    glViewport(0, 0, pass->columns, BLOOM_ROWS);
    gpu_set_state((GpuState){0});

    glBindFramebuffer(GL_FRAMEBUFFER, pass->excess_framebuffer);
    gpu_bind_texture(UNIT_IMAGE, image);
    resources_run_filter_with(resources, PROGRAM_BLOOM, 0, &size, 1);

    glBindFramebuffer(GL_FRAMEBUFFER, pass->glow_framebuffer);
    gpu_bind_texture(UNIT_IMAGE, pass->excess);
    glGenerateMipmap(GL_TEXTURE_2D);
    resources_run_filter_with(resources, PROGRAM_BLOOM, FEATURE(SECOND_PASS), &size, 1);
}

void bloom_pass_free(BloomPass *pass, const Gpu *gpu)
{
    gpu_delete_framebuffer(gpu, &pass->excess_framebuffer);
    gpu_delete_framebuffer(gpu, &pass->glow_framebuffer);
    gpu_delete_texture(gpu, &pass->excess);
    gpu_delete_texture(gpu, &pass->glow);
}
