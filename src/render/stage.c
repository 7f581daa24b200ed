#include "render/stage.h"

/* A lattice: x steps evenly across the pixel while y steps by the golden ratio, which spreads any
 * number of samples well. They are taken outwards from the middle, in opposite pairs. */
Vec2 sample_offset(int index, int count)
{
    int pair = count % 2 ? (index + 1) / 2 : index / 2;
    float step = ((float)pair + (count % 2 ? 0 : 0.5F)) * (index % 2 ? -1.0F : 1.0F);
    float y = 0.618034F * step;
    return VEC2(step / (float)count, y - roundf(y));
}

static Frustum shot_frustum(const Shot *shot, const Camera *camera, Vec2 shift, float margin)
{
    Window window = {shot->window.x + shift.x - margin, shot->window.y + shift.y - margin,
                     shot->window.width + 2 * margin, shot->window.height + 2 * margin};
    return frustum_of_camera(camera, shot->picture_size, window);
}

void stage_prepare(Stage *stage, Resources *resources, const Frame *frame, Shot shot)
{
    const Gpu *gpu = &resources->gpu;
    stage->shot = shot;
    stage->samples_drawn = 0;
    resources_follow(resources, frame->library);
    targets_resize(&stage->targets, gpu, (int)shot.window.width, (int)shot.window.height);
    instance_table_update(&stage->instances, frame);
    instance_texture_update(&stage->instance_texture, gpu, &stage->instances, frame);
    stage->stats.shadow_views_drawn =
        shadows_update(&stage->shadows, resources, &stage->instances, frame);

    /* The margin takes in what jitter, or the size of a point, brings into view. */
    Frustum frustum = shot_frustum(&shot, &frame->camera, VEC2(0, 0), 2 * shot.pixel_ratio);
    stage->view = (ViewBlock){.eye = frustum.origin,
                              .pixel_ratio = shot.pixel_ratio,
                              .picture_height = shot.picture_size.y,
                              .radiance_range = gpu->radiance_range};
    view_set_environment(&stage->view, frame, !shot.is_viewport);
    view_set_depth_range(&stage->view, &frustum, stage->instances.bounds);
    lights_update(&stage->lights, frame, &frustum, &stage->shadows.plan, &stage->view);

    draw_list_build(&stage->list, &stage->instances, frame->library, &frustum,
                    frame->view_mode == VIEW_SHADED);
    slot_texture_upload(&stage->slot_texture, gpu, &stage->list.slots);
    if (shot.is_viewport)
        outline_update(&stage->outline, &stage->list, &stage->instances, &resources->meshes,
                       frame->library, &frustum);
}

static void bind_scene_textures(const Stage *stage, const Resources *resources)
{
    gpu_bind_texture(UNIT_INSTANCES, stage->instance_texture.name);
    gpu_bind_texture(UNIT_SLOTS, stage->slot_texture.name);
    gpu_bind_texture(UNIT_REFLECTANCE, resources->reflectance);
    lights_bind(&stage->lights);
    shadows_bind(&stage->shadows);
}

static void draw_wireframe(Stage *stage, MeshPass pass)
{
    const DrawArray *draws = &stage->list.layers[LAYER_OPAQUE];
    pass.style = STYLE_WIRE_FILL;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    mesh_pass_draw(&pass, draws, &stage->stats);
    glDisable(GL_POLYGON_OFFSET_FILL);
    pass.style = STYLE_WIRE_EDGES;
    mesh_pass_draw(&pass, draws, &stage->stats);
}

static bool has_glass(const Stage *stage, const Library *library)
{
    const DrawArray *blended = &stage->list.layers[LAYER_BLENDED];
    for (size_t i = 0; i < blended->count; i++) {
        const Batch *batch = &stage->instances.batches.items[blended->items[i].batch];
        if (library_material(library, batch->material)->values.transmission > 0)
            return true;
    }
    return stage->list.layers[LAYER_TRANSMISSIVE].count > 0;
}

static void draw_scene(Stage *stage, MeshPass pass, ViewMode mode, IdSet set)
{
    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets.scene_framebuffers[set]);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
    glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 0});
    glClearBufferiv(GL_COLOR, 1, (const GLint[]){PICK_NOTHING, 0, 0, 0});
    glClearBufferfv(GL_DEPTH, 0, (const float[]){1});
    if (mode == VIEW_WIREFRAME) {
        draw_wireframe(stage, pass);
        return;
    }

    static const Style styles[] = {[VIEW_SHADED] = STYLE_SHADED,
                                   [VIEW_NORMALS] = STYLE_NORMALS,
                                   [VIEW_UVS] = STYLE_UVS,
                                   [VIEW_DEPTH] = STYLE_PLAIN,
                                   [VIEW_IDS] = STYLE_PLAIN};
    pass.style = styles[mode];
    mesh_pass_draw(&pass, &stage->list.layers[LAYER_OPAQUE], &stage->stats);
    if (has_glass(stage, pass.library))
        targets_capture_backdrop(&stage->targets, &pass.resources->gpu, set);
    mesh_pass_draw(&pass, &stage->list.layers[LAYER_TRANSMISSIVE], &stage->stats);
    gpu_set_state((GpuState){.tests_depth = true, .blends = true});
    mesh_pass_draw(&pass, &stage->list.layers[LAYER_BLENDED], &stage->stats);
}

static void resolve(const Stage *stage, Resources *resources, const Frame *frame, IdSet set)
{
    int32_t background = stage->view.background;
    Features features = 0;
    if (background == BACKGROUND_SKY || background == BACKGROUND_BLURRED_SKY)
        features |= FEATURE_SKY_BEHIND;
    if (stage->shot.is_viewport && frame->shows_grid)
        features |= FEATURE_GRID;
    if (stage->shot.is_linear)
        features |= FEATURE_LINEAR_LIGHT;
    if (frame->view_mode == VIEW_DEPTH)
        features |= FEATURE_SHOW_DEPTH;
    if (frame->view_mode == VIEW_IDS)
        features |= FEATURE_SHOW_IDS;

    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets.display_framebuffer);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_IMAGE, stage->targets.image);
    gpu_bind_texture(UNIT_DEPTH, stage->targets.depth);
    gpu_bind_texture(UNIT_IDS, stage->targets.ids[set]);
    resources_run_filter(resources, PROGRAM_RESOLVE, features);
}

/* It comes after the tone map, so that its colour is always the same. */
static void draw_outline(Stage *stage, MeshPass pass, const Frustum *frustum, IdSet set)
{
    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets.hull_framebuffers[set]);
    gpu_set_state((GpuState){.tests_depth = true, .writes_depth = true});
    pass.style = STYLE_HULL;
    mesh_pass_draw(&pass, &stage->outline.hulls, &stage->stats);

    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets.display_framebuffer);
    gpu_set_state((GpuState){.blends = true});
    Vec2 size = VEC2(stage->targets.width, stage->targets.height);
    Window window = outline_window(&stage->outline, frustum, size, stage->shot.pixel_ratio);
    glScissor((int)window.x, (int)window.y, (int)window.width, (int)window.height);
    glEnable(GL_SCISSOR_TEST);
    resources_run_filter(pass.resources, PROGRAM_SILHOUETTE, 0);
    glDisable(GL_SCISSOR_TEST);
}

static void accumulate(const Stage *stage, Resources *resources)
{
    int index = stage->samples_drawn;
    glBindFramebuffer(GL_FRAMEBUFFER, stage->targets.mean_framebuffers[index % 2]);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_IMAGE, stage->targets.display);
    gpu_bind_texture(UNIT_HISTORY, stage->targets.means[(index + 1) % 2]);
    bool stands_alone = stage->shot.is_viewport && index == 0;
    resources_run_filter(resources, PROGRAM_ACCUMULATE, stands_alone ? FEATURE_SMOOTH_EDGES : 0);
}

void stage_draw_sample(Stage *stage, Resources *resources, const Frame *frame)
{
    const Shot *shot = &stage->shot;
    resources_follow(resources, frame->library); /* another stage may have had an older copy */
    Vec2 offset = sample_offset(stage->samples_drawn, shot->sample_count);
    Frustum frustum = shot_frustum(shot, &frame->camera, offset, 0);
    view_set_frustum(&stage->view, &frustum, VEC2(shot->window.width, shot->window.height));
    stage->view.sample_index = stage->samples_drawn;
    resources_set_view(resources, &stage->view);
    bind_scene_textures(stage, resources);
    glViewport(0, 0, stage->targets.width, stage->targets.height);

    IdSet set = shot->is_viewport && stage->samples_drawn == 0 ? IDS_EXACT : IDS_JITTERED;
    MeshPass pass = {resources, frame->library, &stage->instances,
                     .lighting = stage->lights.features, .guards_ids = set == IDS_EXACT};
    stage->stats.draw_calls = 0;
    stage->stats.triangles = 0;
    draw_scene(stage, pass, frame->view_mode, set);
    resolve(stage, resources, frame, set);
    if (shot->is_viewport && !box_is_empty(stage->outline.bounds))
        draw_outline(stage, pass, &frustum, set);
    accumulate(stage, resources);
    stage->samples_drawn++;
}

void stage_present(const Stage *stage, Resources *resources, GLuint framebuffer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, stage->targets.width, stage->targets.height);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_HISTORY, stage->targets.means[(stage->samples_drawn + 1) % 2]);
    resources_run_filter(resources, PROGRAM_PRESENT, 0);
}

void stage_free(Stage *stage, const Gpu *gpu)
{
    instance_table_free(&stage->instances);
    gpu_delete_texture(gpu, &stage->instance_texture.name);
    gpu_delete_texture(gpu, &stage->slot_texture.name);
    shadows_free(&stage->shadows, gpu);
    lights_free(&stage->lights, gpu);
    targets_free(&stage->targets, gpu);
    draw_list_free(&stage->list);
    array_free(&stage->outline.hulls);
}
