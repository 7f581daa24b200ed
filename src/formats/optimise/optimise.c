#include "formats/optimise/optimise.h"

#define COPIED(list, count) arena_copy(&job->arena, list, (count) * sizeof *(list))

static Model *copy_lists(ExportJob *job)
{
    Model *model = COPIED(job->model, 1);
    model->nodes = COPIED(model->nodes, model->node_count);
    model->meshes = COPIED(model->meshes, model->mesh_count);
    model->parts = COPIED(model->parts, model->part_count);
    model->geometries = COPIED(model->geometries, model->geometry_count);
    model->materials = COPIED(model->materials, model->material_count);
    model->images = COPIED(model->images, model->image_count);
    model->clips = COPIED(model->clips, model->clip_count);
    for (ModelClip *clip = model->clips; clip < model->clips + model->clip_count; clip++)
        clip->tracks = COPIED(clip->tracks, clip->track_count);
    for (ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        mesh->rig = mesh->rig ? COPIED(mesh->rig, 1) : NULL;
    return model;
}

static uint64_t count_triangles(const Model *model, Arena *arena)
{
    const uint32_t *uses = count_geometry_uses(model, arena);
    uint64_t count = 0;
    for (uint32_t i = 0; i < model->geometry_count; i++)
        count += (uint64_t)uses[i] * geometry_triangle_count(&model->geometries[i]);
    return count;
}

void optimise(ExportJob *job)
{
    ExportOptions *options = &job->options;
    job->whole_model = job->model;
    uint64_t count = count_triangles(job->model, &job->arena);
    options->ratio = options->ratio > 0 ? options->ratio : 1;
    if (options->most_triangles && (uint64_t)options->most_triangles < count)
        options->ratio = MIN(options->ratio, (float)options->most_triangles / (float)count);
    options->tidies |=
        options->compression != COMPRESS_NONE || options->ratio < 1 || options->instances;
    bool changes_images = options->most_texture_side || options->texture_format != TEXTURES_KEEP;

    if (options->tidies || changes_images) {
        Model *model = copy_lists(job);
        job->model = model;
        if (options->tidies) {
            optimise_duplicates(job, model);
            optimise_geometry(job, model);
            optimise_clips(job, model);
            optimise_instances(job, model);
        }
        if (changes_images)
            optimise_images(job, model);
    }
    job->out.sizes.triangles = count_triangles(job->model, &job->arena);
}
