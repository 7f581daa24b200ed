#include "render/lighting/shadows.h"

static void delete_atlas(Shadows *shadows, const Gpu *gpu)
{
    gpu_delete_framebuffer(gpu, &shadows->framebuffer);
    gpu_delete_texture(gpu, &shadows->atlas);
    gpu_delete_sampler(gpu, &shadows->test_sampler);
}

static void create_atlas(Shadows *shadows, int size)
{
    shadows->atlas = gpu_create_texture(GL_DEPTH_COMPONENT32F, size, size, GL_NEAREST);
    shadows->framebuffer = gpu_create_framebuffer(0, 0, shadows->atlas);

    glGenSamplers(1, &shadows->test_sampler);
    GLuint sampler = shadows->test_sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/* Only materials with holes, and glass, matter to shadows. Editing any other leaves them alone. */
static uint64_t hash_materials(const Library *library)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < library->materials.count; i++) {
        const MaterialAsset *material = &library->materials.items[i];
        if (material->values.alpha_mode == ALPHA_OPAQUE && material->values.transmission == 0)
            continue;
        uint64_t image_revision =
            library_image(library, material->images[MAP_BASE_COLOR])->revision +
            library_image(library, material->images[MAP_OPACITY])->revision;
        hash = id_scramble(hash ^ (image_revision << 32 | material->revision));
    }
    return hash;
}

static bool have_materials_changed(Shadows *shadows, const Library *library)
{
    uint64_t hash = shadows->material_hash;
    if (shadows->library_revision != library->revision)
        shadows->material_hash = hash_materials(library);
    shadows->library_revision = library->revision;
    return hash != shadows->material_hash;
}

static bool is_still_good(const ShadowView *view, const ShadowPlan *held,
                          const InstanceTable *instances)
{
    FrustumPlanes planes = frustum_planes(&view->frustum);
    for (size_t i = 0; i < instances->disturbed_count; i++)
        if (frustum_overlap(&planes, &instances->disturbed[i]) != OVERLAP_NONE)
            return false;
    for (int i = 0; i < held->view_count; i++)
        if (shadow_view_equal(view, &held->views[i]))
            return true;
    return false;
}

void shadows_draw_depths(Shadows *shadows, const MeshPass *pass, GLuint framebuffer,
                         const ShadowView *view)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(view->x, view->y, view->size, view->size);
    glScissor(view->x, view->y, view->size, view->size);
    glEnable(GL_SCISSOR_TEST);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
    glClearBufferfv(GL_DEPTH, 0, (const float[]){1});

    ViewBlock block = {0};
    view_set_frustum(&block, &view->frustum, VEC2(view->size, view->size));
    resources_set_view(pass->resources, &block);
    draw_list_build(&shadows->list, pass->instances, pass->library, &view->frustum,
                    (DrawListDesc){0});
    slot_texture_upload(&shadows->slots, &pass->resources->gpu, &shadows->list.slots, 0);
    mesh_pass_draw(pass, &shadows->list.layers[LAYER_OPAQUE], &(RenderStats){0});
    glDisable(GL_SCISSOR_TEST);
}

uint32_t shadows_update(Shadows *shadows, Resources *resources, const InstanceTable *instances,
                        const Frame *frame)
{
    ShadowPlan plan;
    shadow_plan(&plan, frame, instances->bounds, resources->gpu.max_texture_size);
    if (plan.atlas_size != shadows->plan.atlas_size) {
        delete_atlas(shadows, &resources->gpu);
        if (plan.atlas_size)
            create_atlas(shadows, plan.atlas_size);
        shadows->plan.view_count = 0;
    }
    if (have_materials_changed(shadows, frame->library))
        shadows->plan.view_count = 0;

    uint32_t drawn_count = 0;
    MeshPass pass = {resources, frame->library, instances, STYLE_SHADOW};
    for (int i = 0; i < plan.view_count; i++) {
        if (!is_still_good(&plan.views[i], &shadows->plan, instances)) {
            shadows_draw_depths(shadows, &pass, shadows->framebuffer, &plan.views[i]);
            drawn_count++;
        }
    }
    shadows->plan = plan;
    return drawn_count;
}

void shadows_bind(const Shadows *shadows)
{
    gpu_bind_texture(UNIT_SHADOW_DEPTHS, shadows->atlas);
    gpu_bind_texture(UNIT_SHADOW_TESTS, shadows->atlas);
    glBindSampler(UNIT_SHADOW_TESTS, shadows->test_sampler);
}

void shadows_free(Shadows *shadows, const Gpu *gpu)
{
    delete_atlas(shadows, gpu);
    gpu_delete_texture(gpu, &shadows->slots.name);
    draw_list_free(&shadows->list);
}
