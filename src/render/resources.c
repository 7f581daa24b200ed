#include "render/resources.h"

#include "render/lighting/reflectance.h"

bool resources_init(Resources *resources, Error *error)
{
    *resources = (Resources){0};
    if (!gpu_init(&resources->gpu, error))
        return false;
    resources->reflectance = reflectance_create_texture();
    glGenBuffers(1, &resources->view_buffer);
    resources_set_view(resources, &(ViewBlock){0});
    return true;
}

void resources_free(Resources *resources)
{
    const Gpu *gpu = &resources->gpu;
    programs_free(&resources->programs, gpu);
    meshes_free(&resources->meshes, gpu);
    textures_free(&resources->textures, gpu);
    baked_light_free(&resources->baked, gpu);
    skies_free(&resources->skies, gpu);
    gpu_delete_texture(gpu, &resources->reflectance);
    gpu_delete_buffer(gpu, &resources->view_buffer);
}

void resources_follow(Resources *resources, const Library *library)
{
    if (resources->library_revision == library->revision)
        return;
    meshes_evict(&resources->meshes, &resources->gpu, library);
    textures_evict(&resources->textures, &resources->gpu, library);
    resources->library_revision = library->revision;
}

SkyQuality resources_bind_sky(Resources *resources, const Frame *frame, SkyQuality quality)
{
    baked_light_update(&resources->baked, &resources->programs, &resources->gpu, frame);
    return skies_bind(&resources->skies, &resources->programs, &resources->gpu, frame, quality);
}

/* A program's block reads binding 0 unless told otherwise. New storage each time spares the driver
 * a wait for the draws that read the old. */
void resources_set_view(const Resources *resources, const ViewBlock *view)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, resources->view_buffer);
    gpu_fill_buffer(GL_UNIFORM_BUFFER, view, sizeof *view, GL_DYNAMIC_DRAW);
}

void resources_run_filter_with(Resources *resources, ProgramKind kind, Features features,
                               const Vec4 *factors, size_t count)
{
    Program program = programs_use(&resources->programs, &resources->gpu, kind, features);
    if (!program.name)
        return;
    if (count)
        glUniform4fv(program.factors, (GLsizei)count, factors->raw);
    gpu_draw_fullscreen();
}

void resources_run_filter(Resources *resources, ProgramKind kind, Features features)
{
    resources_run_filter_with(resources, kind, features, NULL, 0);
}
