#include "render/view_renderer.h"

#include "render/edition.h"
#include "render/lighting/occlusion.h"

/* In software, a sample of a scene past either of these takes about a second. */
enum { SLOW_OBJECT_COUNT = 4000, SLOW_TRIANGLE_COUNT = 400000 };

/* A lattice: x steps evenly across the pixel while y steps by the golden ratio, which spreads any
 * number of samples well. They are taken outwards from the middle, in opposite pairs. */
Vec2 sample_offset(int index, int count)
{
    int pair = count % 2 ? (index + 1) / 2 : index / 2;
    float step = ((float)pair + (count % 2 ? 0 : 0.5F)) * (index % 2 ? -1.0F : 1.0F);
    float y = 0.618034F * step;
    return VEC2(step / (float)count, y - roundf(y));
}

static Frustum view_desc_frustum(const ViewDesc *desc, const Camera *camera, Vec2 shift,
                                 float margin)
{
    Window window = {desc->window.x + shift.x - margin, desc->window.y + shift.y - margin,
                     desc->window.width + 2 * margin, desc->window.height + 2 * margin};
    return frustum_of_camera(camera, desc->picture_size, window);
}

/* A point of the unit disc. The viewport's first sample, which may stand alone, is sharp. */
static Vec2 lens_sample(const ViewDesc *desc, int index)
{
    float share = ((float)index + (desc->is_viewport ? 0 : 0.5F)) / (float)desc->sample_count;
    float radius = desc->sample_count > 1 ? sqrtf(share) : 0, turn = GOLDEN_ANGLE * (float)index;
    return VEC2(radius * cosf(turn), radius * sinf(turn));
}

/* Shadows are drawn at full detail, so a list that has been thinned still counts. */
static bool is_heavy(const ViewRenderer *view_renderer, const Library *library)
{
    uint64_t triangle_count = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const DrawArray *draws = &view_renderer->list.layers[layer];
        for (size_t i = 0; i < draws->count; i++)
            triangle_count +=
                (uint64_t)draws->items[i].count *
                geometry_triangle_count(library_geometry(library, draws->items[i].geometry));
    }
    return view_renderer->list.is_coarse || view_renderer->list.visible.count > SLOW_OBJECT_COUNT ||
           triangle_count > SLOW_TRIANGLE_COUNT;
}

/* Probes have the sky's shadows in them already. Indoors those would leave only the lamps, with
 * none of the light that bounces. */
static void plan_occlusion(ViewRenderer *view_renderer, const Frame *frame)
{
    bool is_baked = baked_light_wanted(frame), has_sky = view_renderer->view.sky_strength > 0;
    view_renderer->is_occluded = frame->environment.quality >= QUALITY_REFINED &&
                                 (has_sky || is_baked) && !view_renderer->is_slow &&
                                 view_renderer->list.layers[LAYER_OPAQUE].count;
    sky_shadows_check(
        &view_renderer->sky_shadows, frame, &view_renderer->shadows, &view_renderer->instances,
        view_renderer->is_occluded && !is_baked && !frame->is_indoors && !frame->is_on_paper);
}

void view_renderer_prepare(ViewRenderer *view_renderer, Resources *resources, const Frame *frame,
                           ViewDesc desc)
{
    const Gpu *gpu = &resources->gpu;
    view_renderer->desc = desc;
    view_renderer->samples_drawn = 0;
    resources_follow(resources, frame->library);
    targets_resize(&view_renderer->targets, gpu, (int)desc.window.width, (int)desc.window.height);
    instance_table_update(&view_renderer->instances, frame);
    instance_texture_update(&view_renderer->instance_texture, gpu, &view_renderer->instances,
                            frame);
    pose_texture_update(&view_renderer->poses, gpu, frame);
    view_renderer->stats.shadow_views_drawn =
        shadows_update(&view_renderer->shadows, resources, &view_renderer->instances, frame);

    /* The margin takes in what jitter, or the size of a point, brings into view. */
    Frustum frustum = view_desc_frustum(&desc, &frame->camera, VEC2(0, 0), 2 * desc.pixel_ratio);
    view_renderer->view = (ViewBlock){.eye = frustum.origin,
                                      .pixel_ratio = desc.pixel_ratio,
                                      .picture_width = desc.picture_size.x,
                                      .picture_height = desc.picture_size.y,
                                      .window_corner = VEC2(desc.window.x, desc.window.y),
                                      .radiance_range = gpu->radiance_range};
    view_set_environment(&view_renderer->view, frame);
    view_set_depth_range(&view_renderer->view, &frustum, view_renderer->instances.bounds);
    ground_prepare(&view_renderer->ground, frame, &view_renderer->instances,
                   &view_renderer->shadows, &view_renderer->view);
    lights_update(&view_renderer->lights, frame, &frustum, &view_renderer->shadows.plan,
                  &view_renderer->view);

    DrawList *list = &view_renderer->list;
    bool is_shaded = frame->view_mode == VIEW_SHADED;
    draw_list_build(list, &view_renderer->instances, frame->library, &frustum,
                    (DrawListDesc){is_shaded, desc.is_viewport,
                                   desc.may_be_coarse && is_shaded ? desc.window.height : 0});
    slot_texture_upload(&view_renderer->slot_texture, gpu, &list->slots, list->kept_count);
    view_renderer->is_slow =
        desc.is_viewport && gpu->is_software && is_heavy(view_renderer, frame->library);
    plan_occlusion(view_renderer, frame);
    if (IS_FULL_EDITION && desc.is_viewport)
        outline_update(&view_renderer->outline, &view_renderer->list, &view_renderer->instances,
                       &resources->meshes, frame->library, &frustum);
}

static void bind_scene_textures(const ViewRenderer *view_renderer, const Resources *resources)
{
    gpu_bind_texture(UNIT_INSTANCES, view_renderer->instance_texture.name);
    gpu_bind_texture(UNIT_SLOTS, view_renderer->slot_texture.name);
    gpu_bind_texture(UNIT_POSES, view_renderer->poses.texture.name);
    gpu_bind_texture(UNIT_REFLECTANCE, resources->reflectance);
    lights_bind(&view_renderer->lights);
    shadows_bind(&view_renderer->shadows);
}

bool view_renderer_is_draft(const ViewRenderer *view_renderer)
{
    return sky_shadows_are_pending(&view_renderer->sky_shadows);
}

void view_renderer_refine(ViewRenderer *view_renderer, Resources *resources, const Frame *frame)
{
    resources_follow(resources, frame->library);
    bind_scene_textures(view_renderer, resources);
    MeshPass pass = {resources, frame->library, &view_renderer->instances, STYLE_SHADOW};
    sky_shadows_step(&view_renderer->sky_shadows, &view_renderer->shadows, &pass, frame);
    if (!view_renderer_is_draft(view_renderer))
        view_renderer->samples_drawn = 0;
}

static void draw_wireframe(ViewRenderer *view_renderer, MeshPass pass)
{
    const DrawArray *draws = &view_renderer->list.layers[LAYER_OPAQUE];
    pass.style = STYLE_WIRE_FILL;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    mesh_pass_draw(&pass, draws, &view_renderer->stats);
    glDisable(GL_POLYGON_OFFSET_FILL);
    pass.style = STYLE_WIRE_EDGES;
    mesh_pass_draw(&pass, draws, &view_renderer->stats);
}

static bool has_glass(const ViewRenderer *view_renderer, const Library *library)
{
    const DrawArray *blended = &view_renderer->list.layers[LAYER_BLENDED];
    for (size_t i = 0; i < blended->count; i++) {
        const Batch *batch = &view_renderer->instances.batches.items[blended->items[i].batch];
        if (library_material(library, batch->material)->values.transmission > 0)
            return true;
    }
    return view_renderer->list.layers[LAYER_TRANSMISSIVE].count > 0;
}

/* Triangles are not sorted, so what is solid in a blended mesh, such as the middle of a leaf, goes
 * first and writes its depth. */
static void draw_blended(ViewRenderer *view_renderer, MeshPass pass, BlendedPart part)
{
    bool is_solid = part == BLENDED_SOLID_PARTS;
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = is_solid, .blends = !is_solid});
    pass.part = part;
    mesh_pass_draw(&pass, &view_renderer->list.layers[LAYER_BLENDED], &view_renderer->stats);
}

/* What glass shows: the opaque picture, with the blended objects over it. */
static void capture_backdrop(ViewRenderer *view_renderer, MeshPass pass, IdSet set)
{
    targets_begin_backdrop(&view_renderer->targets, &pass.resources->gpu, set);
    pass.guards_ids = false;
    draw_blended(view_renderer, pass, BLENDED_BUT_GLASS);
    targets_end_backdrop(&view_renderer->targets, set);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
}

static void draw_opaque(ViewRenderer *view_renderer, MeshPass pass, IdSet set)
{
    pass.lighting |= view_renderer->is_occluded ? FEATURE(OCCLUDED) : 0;
    mesh_pass_draw(&pass, &view_renderer->list.layers[LAYER_OPAQUE], &view_renderer->stats);
    if (!view_renderer->is_occluded)
        return;
    occlusion_apply(&view_renderer->targets, pass.resources, &view_renderer->sky_shadows,
                    &view_renderer->view);
    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.scene_framebuffers[set]);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
}

static void draw_scene(ViewRenderer *view_renderer, MeshPass pass, ViewMode mode, IdSet set)
{
    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.scene_framebuffers[set]);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 0});
    glClearBufferiv(GL_COLOR, 1, (const GLint[]){PICK_NOTHING, 0, 0, 0});
    glClearBufferfv(GL_DEPTH, 0, (const float[]){1});
    if (IS_FULL_EDITION && mode == VIEW_WIREFRAME) {
        draw_wireframe(view_renderer, pass);
        return;
    }

    static const Style styles[] = {
        [VIEW_SHADED] = STYLE_SHADED, [VIEW_NORMALS] = STYLE_NORMALS, [VIEW_UVS] = STYLE_UVS,
        [VIEW_DEPTH] = STYLE_PLAIN,   [VIEW_IDS] = STYLE_PLAIN,       [VIEW_TRACED] = STYLE_PLAIN};
    pass.style = styles[mode];
    draw_opaque(view_renderer, pass, set);
    if (mode == VIEW_SHADED)
        draw_blended(view_renderer, pass, BLENDED_SOLID_PARTS);
    if (has_glass(view_renderer, pass.library))
        capture_backdrop(view_renderer, pass, set);
    mesh_pass_draw(&pass, &view_renderer->list.layers[LAYER_TRANSMISSIVE], &view_renderer->stats);
    draw_blended(view_renderer, pass, BLENDED_ALL);
}

/* Bloom is soft, so the first sample's serves them all. */
static void bind_bloom(ViewRenderer *view_renderer, Resources *resources)
{
    const Targets *targets = &view_renderer->targets;
    if (!view_renderer->samples_drawn && !view_renderer->desc.keeps_bloom) {
        bloom_pass_draw(&view_renderer->bloom, resources, targets->image,
                        view_renderer->desc.picture_size);
        glViewport(0, 0, targets->width, targets->height);
    }
    gpu_bind_texture(UNIT_BLOOM, view_renderer->bloom.glow);
}

static void resolve(const ViewRenderer *view_renderer, Resources *resources, const Frame *frame,
                    IdSet set)
{
    int32_t background = view_renderer->view.background;
    Features features = 0;
    if (background == BACKGROUND_SKY || background == BACKGROUND_BLURRED_SKY)
        features |= FEATURE(SKY_BEHIND);
    if (view_renderer->desc.is_viewport && frame->shows_grid)
        features |= FEATURE(GRID);
    if (view_renderer->view.ground_side > 0)
        features |= FEATURE(GROUND);
    if (view_renderer->view.tonemap == TONEMAP_AGX)
        features |= FEATURE(AGX);
    if (view_renderer->desc.is_linear)
        features |= FEATURE(LINEAR_LIGHT);
    if (frame->view_mode == VIEW_DEPTH)
        features |= FEATURE(SHOW_DEPTH);
    if (frame->view_mode == VIEW_IDS)
        features |= FEATURE(SHOW_IDS);
    if (frame->view_mode == VIEW_TRACED)
        features |= FEATURE(TRACED);
    if (view_renderer->view.bloom > 0)
        features |= FEATURE(BLOOM);

    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.display_framebuffer);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_IMAGE, view_renderer->targets.image);
    gpu_bind_texture(UNIT_DEPTH, view_renderer->targets.depth);
    gpu_bind_texture(UNIT_IDS, view_renderer->targets.ids[set]);
    resources_run_filter(resources, PROGRAM_RESOLVE, features);
}

/* It comes after the tone map, so that its colour is always the same. */
static void draw_outline(ViewRenderer *view_renderer, MeshPass pass, const Frustum *frustum,
                         IdSet set)
{
    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.hull_framebuffers[set]);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
    pass.style = STYLE_HULL;
    mesh_pass_draw(&pass, &view_renderer->outline.hulls, &view_renderer->stats);

    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.display_framebuffer);
    gpu_set_state((GpuState){.blends = true});
    Vec2 size = VEC2(view_renderer->targets.width, view_renderer->targets.height);
    Window window =
        outline_window(&view_renderer->outline, frustum, size, view_renderer->desc.pixel_ratio);
    glScissor((int)window.x, (int)window.y, (int)window.width, (int)window.height);
    glEnable(GL_SCISSOR_TEST);
    resources_run_filter(pass.resources, PROGRAM_SILHOUETTE, 0);
    glDisable(GL_SCISSOR_TEST);
}

static void accumulate(const ViewRenderer *view_renderer, Resources *resources)
{
    int index = view_renderer->samples_drawn;
    glBindFramebuffer(GL_FRAMEBUFFER, view_renderer->targets.mean_framebuffers[index % 2]);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_IMAGE, view_renderer->targets.display);
    gpu_bind_texture(UNIT_HISTORY, view_renderer->targets.means[(index + 1) % 2]);
    bool stands_alone = view_renderer->desc.is_viewport && index == 0;
    resources_run_filter(resources, PROGRAM_ACCUMULATE, stands_alone ? FEATURE(SMOOTH_EDGES) : 0);
}

void view_renderer_draw_sample(ViewRenderer *view_renderer, Resources *resources,
                               const Frame *frame)
{
    const ViewDesc *desc = &view_renderer->desc;
    resources_follow(resources,
                     frame->library); /* another view renderer may have had an older copy */
    Vec2 offset = sample_offset(view_renderer->samples_drawn, desc->sample_count);
    Frustum frustum = view_desc_frustum(desc, &frame->camera, offset, 0);
    view_set_frustum(&view_renderer->view, &frustum, VEC2(desc->window.width, desc->window.height));
    const Lens *lens = &frame->camera.lens;
    if (frame_has_depth_of_field(frame))
        view_shift_lens(
            &view_renderer->view, &frustum,
            glms_vec2_scale(lens_sample(desc, view_renderer->samples_drawn), lens->aperture_radius),
            lens->focus_distance);
    view_renderer->view.sample_index = view_renderer->samples_drawn;
    Features lighting = view_renderer->lights.features |
                        baked_light_bind(&resources->baked, frame, &view_renderer->view);
    if (view_renderer->view.ground_side > 0) {
        bind_scene_textures(view_renderer, resources);
        ground_bind(&view_renderer->ground, &view_renderer->shadows,
                    &(MeshPass){resources, frame->library, &view_renderer->instances, STYLE_SHADOW},
                    frame, &view_renderer->view, desc->is_viewport && resources->gpu.is_software);
    }
    resources_set_view(resources, &view_renderer->view);
    bind_scene_textures(view_renderer, resources);
    glViewport(0, 0, view_renderer->targets.width, view_renderer->targets.height);

    IdSet set = desc->is_viewport && view_renderer->samples_drawn == 0 ? IDS_EXACT : IDS_JITTERED;
    MeshPass pass = {resources, frame->library, &view_renderer->instances, .lighting = lighting,
                     .guards_ids = set == IDS_EXACT};
    view_renderer->stats.draw_calls = 0;
    view_renderer->stats.triangles = 0;
    draw_scene(view_renderer, pass, frame->view_mode, set);
    if (view_renderer->view.bloom > 0)
        bind_bloom(view_renderer, resources);
    resolve(view_renderer, resources, frame, set);
    if (IS_FULL_EDITION && desc->is_viewport && !box_is_empty(view_renderer->outline.bounds))
        draw_outline(view_renderer, pass, &frustum, set);
    accumulate(view_renderer, resources);
    view_renderer->samples_drawn++;
}

void view_renderer_present(const ViewRenderer *view_renderer, Resources *resources,
                           GLuint framebuffer, Vec2 size, GLuint traced)
{
    const Targets *targets = &view_renderer->targets;
    bool is_stretched = targets->width != (int)size.x || targets->height != (int)size.y;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (int)size.x, (int)size.y);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_HISTORY,
                     view_renderer->targets.means[(view_renderer->samples_drawn + 1) % 2]);
    gpu_bind_texture(UNIT_IMAGE, traced);
    resources_run_filter_with(resources, PROGRAM_PRESENT,
                              (traced ? FEATURE(TRACED) : 0) |
                                  (is_stretched ? FEATURE(STRETCHED) : 0),
                              &VEC4(size.x, size.y, 0, 0), 1);
}

void view_renderer_free(ViewRenderer *view_renderer, const Gpu *gpu)
{
    instance_table_free(&view_renderer->instances);
    gpu_delete_texture(gpu, &view_renderer->instance_texture.name);
    gpu_delete_texture(gpu, &view_renderer->slot_texture.name);
    gpu_delete_texture(gpu, &view_renderer->poses.texture.name);
    shadows_free(&view_renderer->shadows, gpu);
    ground_free(&view_renderer->ground, gpu);
    sky_shadows_free(&view_renderer->sky_shadows, gpu);
    bloom_pass_free(&view_renderer->bloom, gpu);
    lights_free(&view_renderer->lights, gpu);
    targets_free(&view_renderer->targets, gpu);
    draw_list_free(&view_renderer->list);
    array_free(&view_renderer->outline.hulls);
}
