#include "formats/usdz/usdz.h"

#include "formats/format.h"
#include "formats/limits.h"
#include "formats/mesh/flatten.h"
#include "formats/zip/zip.h"

static void write_list(Buffer *text, const char *declaration, const float *values, uint32_t width,
                       uint32_t stride, uint32_t count, const char *after)
{
    buffer_format(text, "    %s = [", declaration);
    for (size_t i = 0; i < count; i++) {
        float value[3];
        memcpy(value, values + i * stride, width * sizeof(float));
        if (width == 2) /* a UV, whose V runs upwards here */
            value[1] = 1 - value[1];
        buffer_append_string(text, i ? ", " : "");
        usd_write_tuple(text, value, width);
    }
    buffer_format(text, "]%s\n", after);
}

static void write_geometry(UsdzWriter *writer, uint32_t index)
{
    static const char per_vertex[] = " (interpolation = \"vertex\")";
    const Geometry *geometry = &writer->job->model->geometries[index];
    uint32_t count = geometry->vertex_count;
    Buffer *text = &writer->text;
    buffer_format(text, "  def Mesh \"G%u\" {\n    uniform token subdivisionScheme = \"none\"\n",
                  index);
    write_list(text, "float3[] extent", geometry->bounds.min.raw, 3, 3, 2, "");
    buffer_append_string(text, "    int[] faceVertexCounts = [");
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++)
        buffer_append_string(text, i ? ",3" : "3");
    buffer_append_string(text, "]\n    int[] faceVertexIndices = [");
    JsonWriter numbers = {text};
    for (uint32_t i = 0; i < geometry->index_count; i++)
        json_write_integer(&numbers, geometry->indices[i]);
    buffer_append_string(text, "]\n");
    write_list(text, "point3f[] points", geometry->positions->raw, 3, 3, count, "");
    if (geometry->normals)
        write_list(text, "normal3f[] normals", geometry->normals->raw, 3, 3, count, per_vertex);
    if (geometry->colors)
        write_list(text, "color3f[] primvars:displayColor", geometry->colors->raw, 3, 4, count,
                   per_vertex);
    for (int set = 0; set < UV_SET_COUNT; set++)
        if (geometry->uvs[set])
            write_list(text, arena_format(&writer->job->arena, "texCoord2f[] primvars:st%.0d", set),
                       geometry->uvs[set]->raw, 2, 2, count, per_vertex);
    buffer_append_string(text, "  }\n");
}

/* The default material has the number after the model's own. */
static ModelMaterial material_at(const Model *model, uint32_t number)
{
    return number < model->material_count ? model->materials[number]
                                          : (ModelMaterial){"Default", material_defaults};
}

typedef struct {
    bool *geometries, *materials;
    size_t part_count;
} Used;

static void write_part(UsdzWriter *writer, ModelPart part, Used *used)
{
    ExportJob *job = writer->job;
    const Geometry *geometry = &job->model->geometries[part.geometry];
    if (geometry->topology != TOPOLOGY_TRIANGLES)
        export_warn(job, "points and lines are left out");
    if (!geometry_triangle_count(geometry))
        return;
    if (geometry->colors)
        export_warn(job, "USDZ's materials pass over the colours of vertices");
    uint32_t number = MIN((uint32_t)part.material, job->model->material_count);
    ModelMaterial material = material_at(job->model, number);
    used->geometries[part.geometry] = used->materials[number] = true;
    buffer_format(&writer->text,
                  "    def Mesh \"Part%zu\" (\n"
                  "      prepend references = </Geometries/G%d>\n"
                  "      prepend apiSchemas = [\"MaterialBindingAPI\"]\n"
                  "    ) {\n"
                  "      uniform bool doubleSided = %d\n"
                  "      rel material:binding = </Root/Materials/%s>\n"
                  "    }\n",
                  used->part_count++, part.geometry, material.values.double_sided,
                  usd_prim_name(writer, material.name, number));
}

/* Each object stands at its place in the world. USD's rows are our columns. */
static void write_objects(UsdzWriter *writer, Used *used)
{
    const Model *model = writer->job->model;
    const NodePlace *places = flatten_places(writer->job);
    bool *is_hidden = ARENA_NEW(&writer->job->arena, bool, model->node_count + 1) + 1;
    Buffer *text = &writer->text;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        is_hidden[i] = is_hidden[node->parent] || node->is_hidden || node->scene;
        if (is_hidden[i] || node->mesh == MODEL_NONE)
            continue;
        buffer_format(text, "  def Xform \"%s\" {\n    matrix4d xformOp:transform = (",
                      usd_prim_name(writer, node->name, i));
        for (int column = 0; column < 4; column++) {
            buffer_append_string(text, column ? ", " : "");
            usd_write_tuple(text, places[i].world_from_local.raw[column], 4);
        }
        buffer_append_string(text,
                             ")\n    uniform token[] xformOpOrder = [\"xformOp:transform\"]\n");
        const ModelMesh *mesh = &model->meshes[node->mesh];
        for (uint32_t part = 0; part < mesh->part_count; part++)
            write_part(writer, model->parts[mesh->first_part + part], used);
        buffer_append_string(text, "  }\n");
    }
}

static bool write_layer(UsdzWriter *writer, Error *error)
{
    ExportJob *job = writer->job;
    const Model *model = job->model;
    Buffer *text = &writer->text;
    Used used = {ARENA_NEW(&job->arena, bool, model->geometry_count),
                 ARENA_NEW(&job->arena, bool, model->material_count + 1)};
    buffer_append_string(
        text, "#usda 1.0\n(\n  defaultPrim = \"Root\"\n  metersPerUnit = 1\n  upAxis = \"Y\"\n)\n\n"
              "def Xform \"Root\" (kind = \"component\") {\n");
    write_objects(writer, &used);
    if (!used.part_count)
        return error_set(error, "there are no triangles, and this format holds nothing else");

    buffer_append_string(text, "  def Scope \"Materials\" {\n");
    for (uint32_t i = 0; i <= model->material_count; i++) {
        ModelMaterial material = material_at(model, i);
        if (used.materials[i])
            usdz_write_material(writer, usd_prim_name(writer, material.name, i), &material.values);
    }
    buffer_append_string(text, "  }\n}\n\nclass \"Geometries\" {\n");
    size_t start = text->size;
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        const Geometry *geometry = &model->geometries[i];
        if (text->size + (uint64_t)100 * geometry->vertex_count +
                (uint64_t)10 * geometry->index_count >
            LIMIT_FILE_SIZE)
            return error_set(error, "it would pass the limit of %llu MB; simplify it",
                             (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
        if (used.geometries[i])
            write_geometry(writer, i);
    }
    job->out.sizes.geometry += text->size - start;
    buffer_append_string(text, "}\n");
    return true;
}

bool usdz_pack(ExportJob *job, Buffer *out, Error *error)
{
    UsdzWriter writer = {job};
    file_list_take(&writer.files, "model.usda", &(Buffer){0});
    bool ok = write_layer(&writer, error);
    writer.files.items[0].bytes = buffer_bytes(&writer.text);
    ok = ok && zip_write_aligned(writer.files.items, writer.files.count, out, error);
    file_list_free(&writer.files);
    id_map_free(&writer.file_by_image);
    return ok;
}

static bool write(ExportJob *job, Error *error)
{
    Buffer archive = {0};
    if (job->model->light_count || job->model->lens_count)
        export_warn(job, "AR brings its own light and camera, so the scene's are left out");
    bool ok = usdz_pack(job, &archive, error);
    export_set_main_file(job, &archive);
    return ok;
}

const Format usdz_format = {.write = write};
