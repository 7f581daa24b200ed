#include "formats/3mf/threemf_write.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "formats/3mf/threemf.h"
#include "formats/mesh/flatten.h"
#include "formats/zip/zip.h"

#define XML_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define OPC "http://schemas.openxmlformats.org/package/2006/"
#define SCHEMAS "http://schemas.microsoft.com/3dmanufacturing/"
#define RELATIONSHIPS XML_START "<Relationships xmlns=\"" OPC "relationships\">\n"

enum { MATERIALS_ID = 1, MILLIMETRES = 1000 };

typedef struct {
    ExportJob *job;
    FileList files;
    Buffer model, relationships;
    uint32_t last_id;
    IdMap file_by_image, texture_by_material;
} Writer;

static void write_name(Buffer *out, const char *name)
{
    buffer_append_string(out, " name=\"");
    for (Bytes rest = bytes_of(name); rest.size;) {
        uint32_t c = utf8_take(&rest);
        if (c == '&' || c == '<' || c == '"')
            buffer_format(out, "&#%u;", c);
        else
            utf8_append(out, c < ' ' || (c | 1) == 0xFFFF ? ' ' : c); /* XML cannot hold those */
    }
    buffer_append_byte(out, '"');
}

static void write_number(Buffer *out, const char *before, float value)
{
    buffer_append_string(out, before);
    number_append_float(out, CLAMP(value, -FLT_MAX, FLT_MAX));
}

static void write_color(Buffer *out, const char *attribute, uint32_t color)
{
    buffer_format(out, " %s=\"#%08X\"/>\n", attribute, __builtin_bswap32(color));
}

/* The first is for parts that have none. */
static void write_materials(Writer *writer)
{
    const Model *model = writer->job->model;
    buffer_format(&writer->model, "<basematerials id=\"%d\">\n", MATERIALS_ID);
    for (uint32_t i = 0; i <= model->material_count; i++) {
        buffer_append_string(&writer->model, "<base");
        write_name(&writer->model, i ? model->materials[i - 1].name : "Default");
        write_color(
            &writer->model, "displaycolor",
            flatten_color(NULL, i ? &model->materials[i - 1].values : &material_defaults, 0));
    }
    buffer_append_string(&writer->model, "</basematerials>\n");
}

/* NULL if it cannot be written. */
static const char *image_path(Writer *writer, Id number)
{
    if (!id_map_get(&writer->file_by_image, number)) {
        const ModelImage *image = &writer->job->model->images[number - 1];
        Buffer content = {0};
        const char *extension = export_png_or_jpeg(writer->job, image, &content);
        if (!extension)
            return NULL;
        const char *path = arena_format(&writer->job->arena, "3D/Textures/%zu.%s",
                                        writer->files.count + 1, extension);
        file_list_take(&writer->files, path, &content);
        id_map_put(&writer->file_by_image, number, (uint32_t)writer->files.count);
        buffer_format(&writer->relationships,
                      "<Relationship Id=\"t%zu\" Target=\"/%s\" Type=\"" SCHEMAS
                      "2013/01/3dtexture\"/>\n",
                      writer->files.count, path);
    }
    return writer->files.items[id_map_get(&writer->file_by_image, number) - 1].name;
}

/* Its id, or 0. */
static uint32_t write_texture(Writer *writer, int32_t material, const TextureMap *map)
{
    static const char *const styles[] = {"wrap", "clamp", "mirror"};
    const char *path = export_has_image(writer->job, map) ? image_path(writer, map->image) : NULL;
    if (path && !id_map_get(&writer->texture_by_material, (Id)material)) {
        id_map_put(&writer->texture_by_material, (Id)material, ++writer->last_id);
        buffer_format(&writer->model,
                      "<m:texture2d id=\"%u\" path=\"/%s\" contenttype=\"image/%s\" "
                      "tilestyleu=\"%s\" tilestylev=\"%s\"/>\n",
                      writer->last_id, path, strstr(path, ".png") ? "png" : "jpeg",
                      styles[map->wrap_u], styles[map->wrap_v]);
    }
    return path ? id_map_get(&writer->texture_by_material, (Id)material) : 0;
}

/* Writes a UV or a colour for each of a part's vertices, if it needs them, and returns the group's
 * id. */
static uint32_t write_group(Writer *writer, ModelPart part)
{
    const Model *model = writer->job->model;
    const Geometry *geometry = &model->geometries[part.geometry];
    const Material *material =
        part.material == MODEL_NONE ? &material_defaults : &model->materials[part.material].values;
    const TextureMap *map = &material->maps[MAP_BASE_COLOR];
    Buffer *out = &writer->model;
    uint32_t texture = geometry->uvs[map->uv_set] ? write_texture(writer, part.material, map) : 0;
    if (!texture && !geometry->colors)
        return MATERIALS_ID;
    if (texture && (geometry->colors || !glms_vec4_eq(material->base_color, 1)))
        export_warn(writer->job,
                    "in 3MF a texture stands alone, so the colour that tints it is left out");

    if (texture)
        buffer_format(out, "<m:texture2dgroup id=\"%u\" texid=\"%u\">\n", ++writer->last_id,
                      texture);
    else
        buffer_format(out, "<m:colorgroup id=\"%u\">\n", ++writer->last_id);
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        if (texture) {
            Vec2 uv = flatten_uv(geometry, map, i);
            write_number(out, "<m:tex2coord u=\"", uv.x);
            write_number(out, "\" v=\"", uv.y);
            buffer_append_string(out, "\"/>\n");
        } else {
            buffer_append_string(out, "<m:color");
            write_color(out, "color", flatten_color(geometry, material, i));
        }
    }
    buffer_append_string(out, texture ? "</m:texture2dgroup>\n" : "</m:colorgroup>\n");
    return writer->last_id;
}

/* A printer needs a closed surface, so vertices at one place become one. Returns its index. */
static uint32_t write_vertex(Buffer *out, IdMap *number_by_place, Vec3 position)
{
    Vec3 place = glms_vec3_adds(glms_vec3_scale(threemf_from_y_up(position), MILLIMETRES), 0);
    Id key = position_hash(place);
    if (!id_map_get(number_by_place, key)) {
        id_map_put(number_by_place, key, (uint32_t)number_by_place->count + 1);
        write_number(out, "<vertex x=\"", place.x);
        write_number(out, "\" y=\"", place.y);
        write_number(out, "\" z=\"", place.z);
        buffer_append_string(out, "\"/>\n");
    }
    return id_map_get(number_by_place, key) - 1;
}

static void write_indices(Buffer *out, char letter, const uint32_t *indices, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_append(out, (char[]){' ', letter, (char)('1' + i), '=', '"'}, 5);
        number_append_integer(out, indices[i]);
        buffer_append_byte(out, '"');
    }
}

static void write_triangles(Writer *writer, ModelPart part, IdMap *places, Buffer *vertices,
                            Buffer *out)
{
    const Geometry *geometry = &writer->job->model->geometries[part.geometry];
    if (geometry->topology != TOPOLOGY_TRIANGLES) {
        export_warn(writer->job, "3MF has no place for points and lines");
        return;
    }
    uint32_t group = write_group(writer, part);
    for (const uint32_t *own = geometry->indices; own < geometry->indices + geometry->index_count;
         own += 3) {
        uint32_t v[3];
        for (int i = 0; i < 3; i++)
            v[i] = write_vertex(vertices, places, geometry->positions[own[i]]);
        if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0]) {
            export_warn(
                writer->job,
                "3MF allows no triangle with two corners at one place, so those are left out");
            continue;
        }
        buffer_append_string(out, "<triangle");
        write_indices(out, 'v', v, 3);
        buffer_append_string(out, " pid=\"");
        number_append_integer(out, group);
        buffer_append_byte(out, '"');
        write_indices(out, 'p',
                      group == MATERIALS_ID ? &(uint32_t){(uint32_t)(part.material + 1)} : own,
                      group == MATERIALS_ID ? 1 : 3);
        buffer_append_string(out, "/>\n");
    }
}

/* Its id, or 0 if it has no triangles. */
static uint32_t write_object(Writer *writer, const ModelMesh *mesh, const char *name)
{
    Buffer vertices = {0}, triangles = {0};
    IdMap places = {0};
    for (uint32_t i = 0; i < mesh->part_count; i++)
        write_triangles(writer, writer->job->model->parts[mesh->first_part + i], &places, &vertices,
                        &triangles);
    uint32_t id = triangles.size ? ++writer->last_id : 0;
    if (id) {
        Buffer *out = &writer->model;
        buffer_format(out, "<object id=\"%u\" type=\"model\" pid=\"%d\" pindex=\"0\"", id,
                      MATERIALS_ID);
        write_name(out, name);
        buffer_append_string(out, ">\n<mesh>\n<vertices>\n");
        buffer_append(out, vertices.data, vertices.size);
        buffer_append_string(out, "</vertices>\n<triangles>\n");
        buffer_append(out, triangles.data, triangles.size);
        buffer_append_string(out, "</triangles>\n</mesh>\n</object>\n");
    }
    buffer_free(&vertices);
    buffer_free(&triangles);
    id_map_free(&places);
    return id;
}

static void write_item(Buffer *out, uint32_t object, NodePlace place)
{
    Mat4 m = place.world_from_local;
    Vec3 rows[] = {mat4_column(m, 0), glms_vec3_negate(mat4_column(m, 2)), mat4_column(m, 1),
                   glms_vec3_scale(mat4_translation(m), MILLIMETRES)};
    buffer_format(out, "<item objectid=\"%u\" transform=\"", object);
    bool is_exact = dvec3_is_far(place.origin);
    for (int i = 0; i < (is_exact ? 9 : 12); i++)
        write_number(out, i ? " " : "", threemf_from_y_up(rows[i / 3]).raw[i % 3] + 0.0F);
    const double far[] = {place.origin.x, -place.origin.z, place.origin.y};
    for (int i = 0; is_exact && i < 3; i++) {
        buffer_append_byte(out, ' ');
        number_append_double(out, far_round(far[i] * MILLIMETRES));
    }
    buffer_append_string(out, "\"/>\n");
}

static bool write_model(Writer *writer, Error *error)
{
    const Model *model = writer->job->model;
    const NodePlace *places = flatten_places(writer->job);
    uint32_t *ids = ARENA_NEW(&writer->job->arena, uint32_t, model->mesh_count);
    bool *is_written = ARENA_NEW(&writer->job->arena, bool, model->mesh_count);
    buffer_append_string(
        &writer->model,
        XML_START "<model unit=\"millimeter\" xmlns=\"" SCHEMAS "core/2015/02\" xmlns:m=\"" SCHEMAS
                  "material/2015/02\">\n<metadata name=\"Application\">Firefly " FIREFLY_VERSION
                  "</metadata>\n<resources>\n");
    write_materials(writer);
    Buffer build = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        if (node->mesh == MODEL_NONE)
            continue;
        if (!is_written[node->mesh])
            ids[node->mesh] = write_object(writer, &model->meshes[node->mesh], node->name);
        is_written[node->mesh] = true;
        Vec3 position = glms_vec3_scale(mat4_translation(places[i].world_from_local), MILLIMETRES);
        ok = (floats_are_finite((const float *)&places[i].world_from_local, 16) &&
              floats_are_finite(position.raw, 3)) ||
             error_set(error, "%s lies too far away for its place to be written", node->name);
        if (ok && ids[node->mesh])
            write_item(&build, ids[node->mesh], places[i]);
        if (node->parent != MODEL_NONE)
            export_warn(writer->job,
                        "each object is written where it stands, without the hierarchy");
    }
    ok = ok &&
         (build.size || error_set(error, "there are no triangles, and 3MF holds nothing else"));
    buffer_format(&writer->model, "</resources>\n<build>\n%s</build>\n</model>\n",
                  buffer_string(&build));
    buffer_free(&build);
    return ok;
}

bool threemf_write(ExportJob *job, Error *error)
{
    Writer writer = {job, .last_id = MATERIALS_ID};
    buffer_append_string(&writer.relationships, RELATIONSHIPS);
    bool ok = write_model(&writer, error);
    buffer_append_string(&writer.relationships, "</Relationships>\n");
    if (writer.files.count)
        file_list_take(&writer.files, "3D/_rels/3dmodel.model.rels", &writer.relationships);
    file_list_take(&writer.files, "3D/3dmodel.model", &writer.model);
    file_list_add(&writer.files, "_rels/.rels",
                  bytes_of(RELATIONSHIPS
                           "<Relationship Id=\"model\" Target=\"/3D/3dmodel.model\" Type=\"" SCHEMAS
                           "2013/01/3dmodel\"/>\n</Relationships>\n"));
    file_list_add(
        &writer.files, "[Content_Types].xml",
        bytes_of(XML_START
                 "<Types xmlns=\"" OPC "content-types\">\n"
                 "<Default Extension=\"rels\" "
                 "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\n"
                 "<Default Extension=\"model\" "
                 "ContentType=\"application/vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n"
                 "<Default Extension=\"png\" ContentType=\"image/png\"/>\n"
                 "<Default Extension=\"jpg\" ContentType=\"image/jpeg\"/>\n</Types>\n"));
    if (flatten_has_rich_materials(job->model))
        export_warn(job, "3MF has no place for more of a material than its colour or texture");
    if (job->model->light_count || job->model->lens_count)
        export_warn(job, "3MF has no place for lights and cameras");

    Buffer archive = {0};
    ok = ok && zip_write(writer.files.items, writer.files.count, job->codecs, &archive, error);
    export_set_main_file(job, &archive);
    buffer_free(&writer.relationships);
    file_list_free(&writer.files);
    id_map_free(&writer.file_by_image);
    id_map_free(&writer.texture_by_material);
    return ok;
}
