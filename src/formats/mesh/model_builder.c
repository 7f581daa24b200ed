#include "formats/mesh/model_builder.h"

#include "base/text/path.h"
#include "formats/names.h"

const char *builder_name(ModelBuilder *builder, Bytes text, const char *fallback)
{
    const char *name = name_copy(&builder->out->arena, text);
    return *name ? name : fallback;
}

const char *builder_title(ModelBuilder *builder)
{
    return builder_name(builder, path_stem(builder->file_name), "Object");
}

int32_t builder_add_node(ModelBuilder *builder, const char *name, int32_t parent, int32_t mesh)
{
    array_push(&builder->nodes,
               (ModelNode){name, parent, mesh, MODEL_NONE, MODEL_NONE, POSE_IDENTITY});
    return (int32_t)builder->nodes.count - 1;
}

int32_t builder_add_mesh(ModelBuilder *builder, const char *name)
{
    array_push(&builder->meshes, (ModelMesh){name, (uint32_t)builder->parts.count});
    return (int32_t)builder->meshes.count - 1;
}

int32_t builder_add_material(ModelBuilder *builder, const char *name, Material values)
{
    fields_clamp(&material_fields, &values);
    array_push(&builder->materials, (ModelMaterial){name, values});
    return (int32_t)builder->materials.count - 1;
}

void builder_add_part(ModelBuilder *builder, Geometry geometry, int32_t material)
{
    geometry.bounds = geometry_find_bounds(&geometry);
    array_push(&builder->parts, (ModelPart){(int32_t)builder->geometries.count, material});
    array_push(&builder->geometries, geometry);
    array_last(&builder->meshes).part_count++;
}

void builder_warn(ModelBuilder *builder, const char *format, ...)
{
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&warning, format, arguments);
    va_end(arguments);
    warnings_add(&builder->out->warnings, "%s: %s", builder->file_name, warning.message);
}

void builder_finish(ModelBuilder *builder)
{
    ImportedModel *out = builder->out;
    Model *model = &out->model;
    model->nodes = IMPORTED_MODEL_TAKE(out, &builder->nodes, &model->node_count);
    model->meshes = IMPORTED_MODEL_TAKE(out, &builder->meshes, &model->mesh_count);
    model->parts = IMPORTED_MODEL_TAKE(out, &builder->parts, &model->part_count);
    model->geometries = IMPORTED_MODEL_TAKE(out, &builder->geometries, &model->geometry_count);
    model->materials = IMPORTED_MODEL_TAKE(out, &builder->materials, &model->material_count);
    model->lights = IMPORTED_MODEL_TAKE(out, &builder->lights, &model->light_count);
    model->lenses = IMPORTED_MODEL_TAKE(out, &builder->lenses, &model->lens_count);
    model->clips = IMPORTED_MODEL_TAKE(out, &builder->clips, &model->clip_count);
}
