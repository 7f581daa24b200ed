/* Consecutive draws that need the same GL state form a run, and the state is set once for it.
 * Within a run, a batch of many instances is one instanced call. Batches of few are gathered into
 * one WEBGL_multi_draw call, an entry for each instance, where the browser has that. */
#include "render/mesh/mesh_pass.h"

#include "render/edition.h"

enum { FEWEST_TO_INSTANCE = 8, FEWEST_TO_BUNDLE = 4 * BUNDLE_COPIES, MAX_GATHERED = 1024 };

/* What draws must have in common to form a run. */
typedef struct {
    MaterialHandle material;
    uint32_t flags, page;
    Topology topology;
    GeometryHandle deformed; /* each has a texture of its own */
} RunKey;

typedef struct {
    const MeshPass *pass;
    RenderStats *stats;
    Program program;
    GLenum mode;
    size_t indices_per_corner; /* 2 when drawing edges */

    /* Entry i draws the instance at `first + i` of the slot list. */
    uint32_t first;
    GLsizei count, index_counts[MAX_GATHERED];
    const void *offsets[MAX_GATHERED];
} Submitter;

static const Batch *batch_of(const MeshPass *pass, const Draw *draw)
{
    return &pass->instances->batches.items[draw->batch];
}

static const Geometry *geometry_of(const MeshPass *pass, const Draw *draw)
{
    return library_geometry(pass->library, draw->geometry);
}

static bool is_bundled(const MeshPass *pass, const Draw *draw)
{
    return draw->count >= FEWEST_TO_BUNDLE && pass->style != STYLE_WIRE_EDGES &&
           !(batch_of(pass, draw)->flags & BATCH_DEFORMED) &&
           MAX(geometry_of(pass, draw)->index_count, geometry_of(pass, draw)->vertex_count) <=
               MAX_BUNDLED_SIZE;
}

static const GpuMesh *mesh_of(const MeshPass *pass, const Draw *draw)
{
    const Meshes *meshes = &pass->resources->meshes;
    const GpuMeshArray *list =
        is_bundled(pass, draw) ? &meshes->bundle_by_geometry : &meshes->by_geometry;
    return &list->items[draw->geometry.index];
}

static RunKey run_key(const MeshPass *pass, const Draw *draw)
{
    const Batch *batch = batch_of(pass, draw);
    return (RunKey){batch->material,
                    batch->flags & ~RENDERABLE_SELECTED,
                    mesh_of(pass, draw)->page,
                    geometry_of(pass, draw)->topology,
                    {batch->flags & BATCH_DEFORMED ? draw->geometry.index : 0}};
}

static bool same_run(RunKey a, RunKey b)
{
    return a.material.index == b.material.index && a.flags == b.flags && a.page == b.page &&
           a.topology == b.topology && a.deformed.index == b.deformed.index;
}

/* mesh.vert.glsl explains them. */
static void set_stretch(const Submitter *submitter, uint32_t first, uint32_t count, int32_t copies)
{
    glUniform3i(submitter->program.stretch, (GLint)first, (GLint)count, copies);
}

static void flush(Submitter *submitter)
{
    if (!submitter->count)
        return;
    set_stretch(submitter, submitter->first, submitter->count, 1);
    gpu_multi_draw(submitter->mode, submitter->index_counts, submitter->offsets, submitter->count);
    submitter->stats->draw_calls++;
    submitter->count = 0;
}

static void draw_instances(Submitter *submitter, GLsizei index_count, const void *offset,
                           uint32_t count)
{
    size_t most = submitter->pass->resources->gpu.max_draw_indices;
    for (size_t done = 0; done < (size_t)index_count; done += most) {
        glDrawElementsInstanced(
            submitter->mode, (GLsizei)MIN((size_t)index_count - done, most), GL_UNSIGNED_INT,
            gpu_offset((size_t)offset + done * sizeof(uint32_t)), (GLsizei)count);
        submitter->stats->draw_calls++;
    }
}

static void submit(Submitter *submitter, const Draw *draw)
{
    const MeshPass *pass = submitter->pass;
    const Geometry *geometry = geometry_of(pass, draw);
    const GpuMesh *mesh = mesh_of(pass, draw);
    GLsizei index_count = (GLsizei)(submitter->indices_per_corner * mesh->index_count);
    const void *offset =
        gpu_offset(submitter->indices_per_corner * mesh->place.first_index * sizeof(uint32_t));
    if (submitter->mode == GL_TRIANGLES)
        submitter->stats->triangles += (uint64_t)draw->count * (geometry->index_count / 3);

    if (is_bundled(pass, draw)) {
        flush(submitter);
        set_stretch(submitter, draw->first, draw->count, BUNDLE_COPIES);
        glUniform2i(submitter->program.bundle, (GLint)mesh->place.first_vertex,
                    (GLint)geometry->vertex_count);
        draw_instances(submitter, index_count, offset,
                       (draw->count + BUNDLE_COPIES - 1) / BUNDLE_COPIES);
        return;
    }
    if (draw->count >= FEWEST_TO_INSTANCE || !pass->resources->gpu.has_multi_draw ||
        (uint32_t)index_count > pass->resources->gpu.max_draw_indices) {
        flush(submitter);
        set_stretch(submitter, draw->first, draw->count, 1);
        draw_instances(submitter, index_count, offset, draw->count);
        return;
    }
    for (uint32_t at = draw->first; at < draw->first + draw->count; at++) {
        if (submitter->count == MAX_GATHERED || at != submitter->first + submitter->count)
            flush(submitter);
        if (!submitter->count)
            submitter->first = at;
        submitter->index_counts[submitter->count] = index_count;
        submitter->offsets[submitter->count++] = offset;
    }
}

/* `culled` is GL_FRONT, GL_BACK or GL_NONE. */
static void submit_all(Submitter *submitter, const Draw *draws, size_t count, GLenum culled)
{
    if (culled == GL_NONE) {
        glDisable(GL_CULL_FACE);
    } else {
        glEnable(GL_CULL_FACE);
        glCullFace(culled);
    }
    for (size_t i = 0; i < count; i++)
        submit(submitter, &draws[i]);
    flush(submitter);
}

static void submit_sides(Submitter *submitter, const Material *material, Topology topology,
                         const Draw *draws, size_t count)
{
    Style style = submitter->pass->style;
    bool is_see_through_shell = style == STYLE_SHADED &&
                                submitter->pass->part != BLENDED_SOLID_PARTS &&
                                material->alpha_mode == ALPHA_BLEND && material->double_sided &&
                                topology == TOPOLOGY_TRIANGLES;
    if (style == STYLE_HULL) {
        submit_all(submitter, draws, count, GL_FRONT);
    } else if (is_see_through_shell) {
        /* Triangles are not sorted, but a shell's inside mostly lies behind its outside. */
        for (size_t i = 0; i < count; i++) {
            submit_all(submitter, &draws[i], 1, GL_FRONT);
            submit_all(submitter, &draws[i], 1, GL_BACK);
        }
    } else {
        bool has_two_sides = material->double_sided || style == STYLE_SHADOW;
        submit_all(submitter, draws, count, has_two_sides ? GL_NONE : GL_BACK);
    }
}

/* Glass lets light through, and points and lines have no area. */
static bool is_left_out(Style style, const Material *material, Topology topology)
{
    bool is_surface = topology == TOPOLOGY_TRIANGLES;
    if (style == STYLE_SHADOW)
        return !is_surface || (material->transmission > 0.5F && !material->unlit);
    return style == STYLE_WIRE_FILL && !is_surface;
}

static void draw_run(Submitter *submitter, RunKey key, const Draw *draws, size_t count)
{
    const MeshPass *pass = submitter->pass;
    const Material *material = &library_material(pass->library, key.material)->values;
    const MeshPage *page = &pass->resources->meshes.pages.items[key.page];
    if (is_left_out(pass->style, material, key.topology) ||
        key.flags & (pass->style == STYLE_SHADOW ? RENDERABLE_SHADOWLESS : RENDERABLE_OFF_CAMERA))
        return;
    if ((pass->part != BLENDED_ALL && material->transmission > 0) ||
        (pass->part == BLENDED_SOLID_PARTS && material->base_color.w < SOLID_OPACITY))
        return;
    SurfaceUse use = {pass->style, pass->lighting, page->attributes, key.topology,
                      pass->part == BLENDED_SOLID_PARTS};
    const GpuMesh *mesh = mesh_of(pass, draws);
    if (key.deformed.index && mesh->deformable.name) {
        use.attributes |= FEATURE(DEFORMED);
        gpu_bind_texture(UNIT_DEFORMABLE, mesh->deformable.name);
    }
    submitter->program = material_bind(pass->resources, pass->library, key.material, use);
    if (!submitter->program.name)
        return;
    if (key.deformed.index)
        glUniform2i(submitter->program.bundle, (GLint)mesh->place.first_vertex, 0);

    static const GLenum modes[] = {[TOPOLOGY_POINTS] = GL_POINTS,
                                   [TOPOLOGY_LINES] = GL_LINES,
                                   [TOPOLOGY_TRIANGLES] = GL_TRIANGLES};
    bool draws_edges = pass->style == STYLE_WIRE_EDGES && key.topology == TOPOLOGY_TRIANGLES;
    submitter->mode = draws_edges ? GL_LINES : modes[key.topology];
    submitter->indices_per_corner = draws_edges ? 2 : 1;
    glBindVertexArray(page->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draws_edges ? page->edges : page->indices);
    glFrontFace(key.flags & BATCH_MIRRORED ? GL_CW : GL_CCW);

    bool hides_id = pass->guards_ids && key.flags & RENDERABLE_UNPICKABLE;
    if (hides_id)
        gpu_write_ids(false);
    submit_sides(submitter, material, key.topology, draws, count);
    if (hides_id)
        gpu_write_ids(true);
}

void mesh_pass_draw(const MeshPass *pass, const DrawArray *draws, RenderStats *stats)
{
    /* All uploads come first: writing to a page between draws from it would stall the driver. */
    for (size_t i = 0; i < draws->count; i++) {
        GeometryHandle geometry = draws->items[i].geometry;
        if (IS_FULL_EDITION && pass->style == STYLE_WIRE_EDGES)
            meshes_require_edges(&pass->resources->meshes, pass->library, geometry);
        else if (is_bundled(pass, &draws->items[i]))
            meshes_require_bundle(&pass->resources->meshes, pass->library, geometry);
        else
            meshes_require(&pass->resources->meshes, pass->library, geometry);
        if (batch_of(pass, &draws->items[i])->flags & BATCH_DEFORMED)
            meshes_require_deformable(&pass->resources->meshes, &pass->resources->gpu,
                                      pass->library, geometry);
    }

    Submitter submitter = {pass, stats};
    for (size_t start = 0, end = 0; start < draws->count; start = end) {
        RunKey key = run_key(pass, &draws->items[start]);
        while (end < draws->count && same_run(key, run_key(pass, &draws->items[end])))
            end++;
        draw_run(&submitter, key, &draws->items[start], end - start);
    }
}
