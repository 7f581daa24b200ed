#include "formats/obj/obj_write.h"

#include "base/text/number.h"
#include "base/text/path.h"
#include "formats/limits.h"
#include "formats/mesh/flatten.h"
#include "formats/obj/mtl_write.h"
#include "math/srgb.h"

typedef struct {
    ExportJob *job;
    Buffer text;
    MtlWriter library;
    UniqueNames unique_materials;
    const char **material_names;     /* by 1 + material; NULL until it is written */
    int64_t positions, uvs, normals; /* written so far */
} ObjWriter;

/* A name has to fit on its line, and neither continue it nor start a comment. */
static const char *name_for_line(Arena *arena, const char *name, const char *fallback)
{
    char *copy = (char *)name_copy(arena, bytes_of(name));
    for (char *c = copy; *c; c++)
        if (*c == '\\' || *c == '#')
            *c = '_';
    return *copy ? copy : fallback;
}

static void use_material(ObjWriter *writer, int32_t index)
{
    const char **name = &writer->material_names[1 + index];
    if (!*name) {
        ModelMaterial material = index == MODEL_NONE ? (ModelMaterial){"Default", material_defaults}
                                                     : writer->job->model->materials[index];
        *name = unique_name(&writer->unique_materials,
                            name_for_line(&writer->job->arena, material.name, "Material"));
        mtl_write_material(&writer->library, *name, &material.values);
    }
    buffer_format(&writer->text, "usemtl %s\n", *name);
}

static void write_line(Buffer *text, const char *keyword, const float *values, size_t count)
{
    buffer_append_string(text, keyword);
    obj_append_numbers(text, values, count);
    buffer_append_byte(text, '\n');
}

static bool has_normals(const Geometry *geometry)
{
    return geometry->normals && geometry->topology == TOPOLOGY_TRIANGLES;
}

static bool has_uvs(const Geometry *geometry)
{
    return geometry->uvs[0] && geometry->topology == TOPOLOGY_TRIANGLES;
}

static void write_far_position(Buffer *text, NodePlace place, Vec3 position)
{
    Dvec3 p = dvec3_transform(place.world_from_local, place.origin, vec3_widen(position));
    const double coordinates[] = {p.x, p.y, p.z};
    for (int axis = 0; axis < 3; axis++) {
        buffer_append_byte(text, ' ');
        number_append_double(text, far_round(coordinates[axis]));
    }
}

static bool write_vertices(Buffer *text, const Geometry *geometry, NodePlace place)
{
    Mat4 world_from_local = place.world_from_local;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        Vec3 p = mat4_point(world_from_local, geometry->positions[i]);
        if (!floats_are_finite(p.raw, 3))
            return false;
        buffer_append_byte(text, 'v');
        if (dvec3_is_far(place.origin))
            write_far_position(text, place, geometry->positions[i]);
        else
            obj_append_numbers(text, p.raw, 3);
        float color[3];
        for (int k = 0; geometry->colors && k < 3; k++)
            color[k] = roundf(srgb_from_linear(geometry->colors[i].raw[k]) * 1e4F) / 1e4F;
        write_line(text, "", color, geometry->colors ? 3 : 0);
    }
    if (has_uvs(geometry))
        for (uint32_t i = 0; i < geometry->vertex_count; i++)
            write_line(text, "vt", (float[]){geometry->uvs[0][i].x, 1 - geometry->uvs[0][i].y}, 2);
    if (has_normals(geometry)) {
        for (uint32_t i = 0; i < geometry->vertex_count; i++) {
            Vec3 given = geometry->normals[i];
            Vec3 normal = vec3_normalize_or(mat4_normal(world_from_local, given), given);
            for (int k = 0; k < 3; k++) /* more digits would only make the file larger */
                normal.raw[k] = roundf(normal.raw[k] * 1e5F) / 1e5F;
            write_line(text, "vn", normal.raw, 3);
        }
    }
    return true;
}

static void write_corner(ObjWriter *writer, const Geometry *geometry, uint32_t vertex)
{
    Buffer *text = &writer->text;
    buffer_append_byte(text, ' ');
    number_append_integer(text, writer->positions + vertex + 1);
    if (has_uvs(geometry) || has_normals(geometry))
        buffer_append_byte(text, '/');
    if (has_uvs(geometry))
        number_append_integer(text, writer->uvs + vertex + 1);
    if (has_normals(geometry)) {
        buffer_append_byte(text, '/');
        number_append_integer(text, writer->normals + vertex + 1);
    }
}

static void write_elements(ObjWriter *writer, const Geometry *geometry, bool is_mirrored)
{
    uint32_t size = geometry->topology;
    for (uint32_t first = 0; first < geometry->index_count; first += size) {
        buffer_append_byte(&writer->text, size == 3 ? 'f' : size == 2 ? 'l' : 'p');
        for (uint32_t k = 0; k < size; k++)
            write_corner(writer, geometry,
                         geometry->indices[first + (is_mirrored ? size - 1 - k : k)]);
        buffer_append_byte(&writer->text, '\n');
    }
    writer->positions += geometry->vertex_count;
    writer->uvs += has_uvs(geometry) ? geometry->vertex_count : 0;
    writer->normals += has_normals(geometry) ? geometry->vertex_count : 0;
}

static bool write_node(ObjWriter *writer, const ModelNode *node, NodePlace place, Error *error)
{
    const Model *model = writer->job->model;
    const ModelMesh *mesh = &model->meshes[node->mesh];
    const char *name = name_for_line(&writer->job->arena, node->name, "Object");
    const Geometry *previous = NULL;
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        ModelPart part = model->parts[mesh->first_part + i];
        const Geometry *geometry = &model->geometries[part.geometry];
        /* Some readers take an object that has any lines for lines only. */
        if (!previous || previous->topology != geometry->topology)
            buffer_format(&writer->text, "o %s\n", name);
        previous = geometry;
        if (!write_vertices(&writer->text, geometry, place))
            return error_set(error, "%s lies too far away for its positions to be written",
                             node->name);
        use_material(writer, part.material);
        write_elements(writer, geometry, mat4_determinant3(place.world_from_local) < 0);
    }
    return true;
}

/* Instances multiply, so a small scene can make a text too large to be of use. */
static bool check_size(ExportJob *job, Error *error)
{
    enum { BYTES_PER_LIST_ITEM = 30, BYTES_PER_INDEX = 8 }; /* as is typical */
    const Model *model = job->model;
    uint64_t *mesh_sizes = ARENA_NEW(&job->arena, uint64_t, model->mesh_count);
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        for (uint32_t i = 0; i < model->meshes[m].part_count; i++) {
            const Geometry *g =
                &model->geometries[model->parts[model->meshes[m].first_part + i].geometry];
            mesh_sizes[m] += (1U + has_uvs(g) + has_normals(g)) *
                             ((uint64_t)g->vertex_count * BYTES_PER_LIST_ITEM +
                              (uint64_t)g->index_count * BYTES_PER_INDEX);
        }
    }
    uint64_t size = 0;
    for (uint32_t i = 0; i < model->node_count && size <= LIMIT_FILE_SIZE; i++)
        size += model->nodes[i].mesh == MODEL_NONE ? 0 : mesh_sizes[model->nodes[i].mesh];
    return size <= LIMIT_FILE_SIZE ||
           error_set(error,
                     "as an OBJ this would pass the limit of %llu MB; a GLB shares its meshes",
                     (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
}

static void warn_of_the_rest(ExportJob *job)
{
    const Model *model = job->model;
    bool has_tree = false;
    bool has_second_uvs = false;
    bool has_shared_mesh = false;
    bool *is_used = ARENA_NEW(&job->arena, bool, model->mesh_count);
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        has_tree |= node->parent != MODEL_NONE;
        if (node->mesh != MODEL_NONE) {
            has_shared_mesh |= is_used[node->mesh];
            is_used[node->mesh] = true;
        }
    }
    for (uint32_t i = 0; i < model->geometry_count; i++)
        has_second_uvs |= model->geometries[i].uvs[1] != NULL;

    if (has_tree)
        export_warn(job, "OBJ has no hierarchy, so each object is written where it stands");
    if (has_shared_mesh)
        export_warn(job, "OBJ cannot share a mesh, so each object has a copy");
    if (has_second_uvs)
        export_warn(job, "OBJ has no place for a second UV set");
    if (model->light_count)
        export_warn(job, "OBJ has no place for lights");
    if (model->lens_count)
        export_warn(job, "OBJ has no place for cameras");
}

bool obj_write(ExportJob *job, Error *error)
{
    if (!check_size(job, error))
        return false;
    const Model *model = job->model;
    Arena *arena = &job->arena;
    ObjWriter writer = {
        job,
        .library = {job, .image_files = ARENA_NEW(arena, const char *, model->image_count)},
        .material_names = ARENA_NEW(arena, const char *, 1 + model->material_count),
    };
    /* Many readers take a space in a library's name for the start of another. */
    const char *library =
        arena_format(arena, "%s.mtl", name_for_file(arena, path_stem(job->file_name)));
    buffer_format(&writer.text, "# Firefly %s\nmtllib %s\n", FIREFLY_VERSION, library);
    buffer_format(&writer.library.text, "# Firefly %s\n", FIREFLY_VERSION);

    const NodePlace *places = flatten_places(job);
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        if (node->mesh != MODEL_NONE)
            ok = write_node(&writer, node, places[i], error);
    }
    ok = ok &&
         (writer.positions || error_set(error, "there are no meshes, and OBJ holds nothing else"));
    if (ok)
        warn_of_the_rest(job);
    export_set_main_file(job, &writer.text);
    file_list_take(&job->out.files, library, &writer.library.text);
    unique_names_free(&writer.unique_materials);
    return ok;
}
