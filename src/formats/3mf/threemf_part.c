/* One part's elements, as the XML parser comes to them. A resource stands before all that use it.
 */
#include "formats/3mf/threemf.h"

#include "base/text/path.h"
#include "formats/limits.h"
#include "formats/words.h"
#include "math/srgb.h"

#include <stdlib.h>

#define NO_INDEX UINT32_MAX

typedef const char *const *Attributes;

typedef struct {
    Package *package;
    uint32_t file;
    Error *error;
    double metres_per_unit;
    Resource *resource; /* the one that is open */
    size_t depth, resource_depth;
    bool is_painted, lacks_colors;
    Polygons mesh;
    uint32_t usual_group, usual_index; /* the object's, for triangles that name none */
} Part;

/* NO_INDEX unless `text` starts with a whole number. */
static uint32_t parse_index(const char *text)
{
    uint64_t value = 0;
    text = text ? text + strspn(text, " +") : "";
    if (*text - (unsigned)'0' > 9)
        return NO_INDEX;
    for (; *text - (unsigned)'0' <= 9 && value < NO_INDEX; text++)
        value = 10 * value + (unsigned)(*text - '0');
    return (uint32_t)MIN(value, NO_INDEX);
}

static uint32_t index_of(Attributes attributes, const char *name)
{
    return parse_index(xml_attribute(attributes, name));
}

static bool read_numbers(Part *part, const char *text, const char *name, float *values, int count,
                         double scale)
{
    Words words = {bytes_of(text ? text : "")};
    for (int i = 0; i < count; i++) {
        double value;
        if (!words_take_number(&words, &value) || !(fabs(value * scale) <= FLT_MAX))
            return error_set(part->error, "\"%s\" must be %s", name,
                             count > 1 ? "twelve numbers" : "a number");
        values[i] = (float)(value * scale);
    }
    return true;
}

/* "#RRGGBB", perhaps with an opacity after it. Anything else is white. */
static Vec4 parse_color(const char *text)
{
    Vec4 color = VEC4(1, 1, 1, 1);
    size_t digits = text && *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    for (size_t i = 0; digits >= 6 && i < MIN(digits / 2, 4); i++) {
        float level = (float)strtol((char[]){text[1 + 2 * i], text[2 + 2 * i], 0}, NULL, 16) / 255;
        color.raw[i] = i < 3 ? linear_from_srgb(level) : level;
    }
    color.w = color.w > 0 ? color.w : 1; /* CAD programs write 0 for "not set" */
    return color;
}

/* NULL if there is none. */
static Resource *find_resource(const Part *part, uint32_t id)
{
    uint32_t number = id_map_get(&part->package->resource_by_id, resource_key(part->file, id));
    ASSERT(!number || part->package->resources.items);
    return number ? &part->package->resources.items[number - 1] : NULL;
}

static bool open_resource(Part *part, Attributes attributes, ResourceKind kind, size_t first)
{
    Package *package = part->package;
    uint32_t id = index_of(attributes, "id");
    if (id == NO_INDEX || id_map_get(&package->resource_by_id, resource_key(part->file, id)))
        return error_set(part->error, "a resource needs an id that no other has");
    if (package->builder.materials.count > LIMIT_MATERIALS)
        return error_set(part->error, "more materials than the limit of %d", LIMIT_MATERIALS);
    array_push(&package->resources,
               (Resource){kind, (uint32_t)first, .mesh = MODEL_NONE, .material = MODEL_NONE});
    id_map_put(&package->resource_by_id, resource_key(part->file, id),
               (uint32_t)package->resources.count);
    part->resource = &array_last(&package->resources);
    return true;
}

static bool on_model(Part *part, Attributes attributes)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                 {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
    const char *unit = xml_attribute(attributes, "unit");
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(unit ? unit : "millimeter", units[i].name) == 0)
            part->metres_per_unit = units[i].metres;
    return part->metres_per_unit > 0 || error_set(part->error, "\"%.40s\" is not a unit", unit);
}

static bool on_materials(Part *part, Attributes attributes)
{
    return open_resource(part, attributes, RESOURCE_MATERIALS,
                         part->package->builder.materials.count);
}

static bool on_base(Part *part, Attributes attributes)
{
    ModelBuilder *builder = &part->package->builder;
    const char *name = xml_attribute(attributes, "name");
    Material material = material_defaults;
    material.base_color = parse_color(xml_attribute(attributes, "displaycolor"));
    material.alpha_mode = material.base_color.w < 1 ? ALPHA_BLEND : ALPHA_OPAQUE;
    builder_add_material(builder, builder_name(builder, bytes_of(name ? name : ""), "Material"),
                         material);
    part->resource->count++;
    return builder->materials.count <= LIMIT_MATERIALS ||
           error_set(part->error, "more materials than the limit of %d", LIMIT_MATERIALS);
}

static bool on_colors(Part *part, Attributes attributes)
{
    return open_resource(part, attributes, RESOURCE_COLORS, part->package->colors.count / 4);
}

static bool on_color(Part *part, Attributes attributes)
{
    Vec4 color = parse_color(xml_attribute(attributes, "color"));
    for (int i = 0; i < 4; i++)
        array_push(&part->package->colors, color.raw[i]);
    part->resource->count++;
    return true;
}

static TextureWrap wrap_named(const char *style)
{
    return !style || !strcmp(style, "wrap") ? WRAP_REPEAT
           : !strcmp(style, "mirror")       ? WRAP_MIRROR
                                            : WRAP_CLAMP;
}

static bool on_texture(Part *part, Attributes attributes)
{
    Package *package = part->package;
    const char *path = xml_attribute(attributes, "path"),
               *filter = xml_attribute(attributes, "filter");
    if (!open_resource(part, attributes, RESOURCE_TEXTURE, 0))
        return false;
    Material material = material_defaults;
    TextureMap *map = &material.maps[MAP_BASE_COLOR];
    map->wrap_u = wrap_named(xml_attribute(attributes, "tilestyleu"));
    map->wrap_v = wrap_named(xml_attribute(attributes, "tilestylev"));
    map->filter = filter && !strcmp(filter, "nearest") ? FILTER_NEAREST : FILTER_LINEAR;
    uint32_t file;
    Error missing;
    path = path ? path : "";
    if (!package_find_file(package, path, &file, &missing)) {
        builder_warn(&package->builder, "texture %s", missing.message);
    } else if (!(map->image = id_map_get(&package->image_by_file, file))) {
        Bytes bytes = package->files->items[file].bytes;
        bytes.data = arena_copy(&package->builder.out->arena, bytes.data, bytes.size);
        map->image = side_files_add_image(package->side,
                                          path_file_name(package->files->items[file].name), bytes);
        id_map_put(&package->image_by_file, file, map->image ? (uint32_t)map->image : NO_INDEX);
    }
    map->image = map->image == NO_INDEX ? 0 : map->image;
    part->resource->material = builder_add_material(
        &package->builder, builder_name(&package->builder, path_stem(path), "Texture"), material);
    return true;
}

static bool on_uvs(Part *part, Attributes attributes)
{
    const Resource *texture = find_resource(part, index_of(attributes, "texid"));
    int32_t material = texture ? texture->material : MODEL_NONE;
    if (!open_resource(part, attributes, RESOURCE_UVS, part->package->uvs.count / 2))
        return false;
    part->resource->material = material;
    return true;
}

static bool on_uv(Part *part, Attributes attributes)
{
    float u, v;
    if (!read_numbers(part, xml_attribute(attributes, "u"), "u", &u, 1, 1) ||
        !read_numbers(part, xml_attribute(attributes, "v"), "v", &v, 1, 1))
        return false;
    array_push(&part->package->uvs, u);
    array_push(&part->package->uvs, 1 - v);
    part->resource->count++;
    return true;
}

/* Of several layers, the topmost texture is shown, or else the topmost layer. */
static bool on_layers(Part *part, Attributes attributes)
{
    const char *list = xml_attribute(attributes, "pids");
    Words words = {bytes_of(list ? list : "")};
    if (!open_resource(part, attributes, RESOURCE_LAYERS, part->package->picks.count))
        return false;
    ASSERT(part->resource);
    bool has_texture = false;
    for (uint32_t layer = 0; words_skip_space(&words); layer++) {
        const Resource *group =
            find_resource(part, parse_index((const char *)words_take(&words).data));
        if (layer)
            builder_warn(&part->package->builder,
                         "of colours and textures in layers, only one layer is shown");
        if (!group || (has_texture && group->kind != RESOURCE_UVS))
            continue;
        has_texture = group->kind == RESOURCE_UVS;
        part->resource->layer = layer;
        part->resource->layer_group = (uint32_t)(group - part->package->resources.items) + 1;
    }
    return true;
}

static bool on_layered(Part *part, Attributes attributes)
{
    const char *list = xml_attribute(attributes, "pindices");
    Words words = {bytes_of(list ? list : "")};
    for (uint32_t layer = 0; layer < part->resource->layer && words_skip_space(&words); layer++)
        words_take(&words);
    array_push(&part->package->picks,
               words_skip_space(&words) ? parse_index((const char *)words_take(&words).data) : 0);
    part->resource->count++;
    return true;
}

static bool on_object(Part *part, Attributes attributes)
{
    const char *name = xml_attribute(attributes, "name");
    if (!open_resource(part, attributes, RESOURCE_OBJECT, part->package->placings.count))
        return false;
    part->resource->name = builder_name(&part->package->builder, bytes_of(name ? name : ""),
                                        builder_title(&part->package->builder));
    part->usual_group = index_of(attributes, "pid");
    part->usual_index = index_of(attributes, "pindex");
    return true;
}

static bool on_vertex(Part *part, Attributes attributes)
{
    const char *texts[3] = {0};
    for (; *attributes; attributes += 2)
        if (attributes[0][0] - (unsigned)'x' < 3 && !attributes[0][1])
            texts[attributes[0][0] - 'x'] = attributes[1];
    Vec3 point;
    for (int i = 0; i < 3; i++)
        if (!read_numbers(part, texts[i], (const char *[]){"x", "y", "z"}[i], &point.raw[i], 1,
                          part->metres_per_unit))
            return false;
    point = threemf_to_y_up(point);
    for (int i = 0; i < 3; i++)
        array_push(&part->mesh.points, point.raw[i]);
    return true;
}

static int32_t shared_material(Package *package, int32_t *material, const char *name)
{
    if (*material == MODEL_NONE)
        *material = builder_add_material(&package->builder, name, material_defaults);
    return *material;
}

/* Gives the newest triangle's corners their entries of a group, and returns its material. */
static int32_t apply_group(Part *part, const Resource *group, uint32_t entries[3])
{
    Package *package = part->package;
    if (group && group->kind == RESOURCE_LAYERS) {
        for (int i = 0; i < 3; i++)
            entries[i] = entries[i] < group->count ? package->picks.items[group->first + entries[i]]
                                                   : NO_INDEX;
        group = group->layer_group ? &package->resources.items[group->layer_group - 1] : NULL;
    }
    if (!group || entries[0] >= group->count || group->kind == RESOURCE_LAYERS ||
        group->kind == RESOURCE_OBJECT)
        return MODEL_NONE;
    if (group->kind == RESOURCE_MATERIALS)
        return (int32_t)(group->first + entries[0]);
    U32Array *indices =
        &part->mesh.layers[group->kind == RESOURCE_UVS ? LAYER_UV : LAYER_COLOR].indices;
    array_extend(indices, part->mesh.corners.count);
    for (size_t i = 0; i < 3; i++)
        indices->items[indices->count - 3 + i] =
            group->first + entries[entries[i] < group->count ? i : 0];
    return group->kind == RESOURCE_UVS
               ? group->material
               : shared_material(package, &package->color_material, "Colours");
}

static bool on_triangle(Part *part, Attributes attributes)
{
    Package *package = part->package;
    uint32_t corners[] = {NO_INDEX, NO_INDEX, NO_INDEX}, entries[] = {NO_INDEX, NO_INDEX, NO_INDEX};
    uint32_t group = part->usual_group;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0];
        bool is_for_corner = name[1] >= '1' && name[1] <= '3' && !name[2];
        if (is_for_corner && name[0] == 'v')
            corners[name[1] - '1'] = parse_index(attributes[1]);
        else if (is_for_corner && name[0] == 'p')
            entries[name[1] - '1'] = parse_index(attributes[1]);
        else if (strcmp(name, "pid") == 0)
            group = parse_index(attributes[1]);
        else
            part->is_painted = true;
    }
    for (int i = 0; i < 3; i++)
        array_push(&part->mesh.corners, corners[i]);
    entries[0] = entries[0] == NO_INDEX ? part->usual_index : entries[0];
    int32_t material =
        group == NO_INDEX ? MODEL_NONE : apply_group(part, find_resource(part, group), entries);
    part->lacks_colors |= group != NO_INDEX && material == MODEL_NONE;
    array_push(&part->mesh.slots,
               (uint32_t)(material == MODEL_NONE
                              ? shared_material(package, &package->plain_material, "Default")
                              : material));
    return true;
}

/* Its rows are the images of the axes and of the origin. */
static bool read_placing(Part *part, Attributes attributes, Placings *list)
{
    Placing placing = {part->file, index_of(attributes, "objectid"), MAT4_IDENTITY};
    const char *path = xml_attribute(attributes, "path"),
               *transform = xml_attribute(attributes, "transform");
    Vec3 rows[4];
    if ((path && !package_want_part(part->package, path, &placing.part, part->error)) ||
        (transform && !read_numbers(part, transform, "transform", (float *)rows, 12, 1)))
        return false;
    if (transform) {
        Vec3 columns[] = {rows[0], rows[2], glms_vec3_negate(rows[1]),
                          glms_vec3_scale(rows[3], (float)part->metres_per_unit)};
        for (int i = 0; i < 4; i++)
            placing.matrix.col[i] = glms_vec4(threemf_to_y_up(columns[i]), i == 3);
        Words words = {bytes_of(transform)};
        double n[12], unit = part->metres_per_unit;
        for (int i = 0; i < 12; i++)
            words_take_number(&words, &n[i]);
        placing.origin = (Dvec3){n[9] * unit, n[11] * unit, -n[10] * unit};
    }
    array_push(list, placing);
    return true;
}

static bool on_component(Part *part, Attributes attributes)
{
    part->resource->count++;
    return read_placing(part, attributes, &part->package->placings);
}

static bool on_item(Part *part, Attributes attributes)
{
    return part->file != part->package->parts.items[0] ||
           read_placing(part, attributes, &part->package->build);
}

static const struct {
    const char *name;
    ResourceKind within; /* RESOURCE_OTHER for outside any */
    bool (*handle)(Part *part, Attributes attributes);
} elements[] = {
    {"triangle", RESOURCE_OBJECT, on_triangle},
    {"vertex", RESOURCE_OBJECT, on_vertex},
    {"component", RESOURCE_OBJECT, on_component},
    {"color", RESOURCE_COLORS, on_color},
    {"tex2coord", RESOURCE_UVS, on_uv},
    {"multi", RESOURCE_LAYERS, on_layered},
    {"base", RESOURCE_MATERIALS, on_base},
    {"model", RESOURCE_OTHER, on_model},
    {"item", RESOURCE_OTHER, on_item},
    {"object", RESOURCE_OTHER, on_object},
    {"basematerials", RESOURCE_OTHER, on_materials},
    {"colorgroup", RESOURCE_OTHER, on_colors},
    {"texture2d", RESOURCE_OTHER, on_texture},
    {"texture2dgroup", RESOURCE_OTHER, on_uvs},
    {"multiproperties", RESOURCE_OTHER, on_layers},
};

static bool on_open(void *context, const char *name, Attributes attributes)
{
    static const char *const left_out[] = {"beamlattice",
                                           "slicestack",
                                           "compositematerials",
                                           "pbmetallicdisplayproperties",
                                           "pbspeculardisplayproperties",
                                           "displacementmesh",
                                           "booleanshape",
                                           "volumedata"};
    Part *part = context;
    const char *colon = strchr(name, ':');
    name = colon ? colon + 1 : name;
    part->depth++;
    ResourceKind within = part->resource ? part->resource->kind : RESOURCE_OTHER;
    part->resource_depth = part->resource ? part->resource_depth : part->depth;
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (elements[i].within == within && strcmp(name, elements[i].name) == 0)
            return elements[i].handle(part, attributes);
    for (size_t i = 0; i < COUNT_OF(left_out); i++)
        if (strcmp(name, left_out[i]) == 0)
            builder_warn(&part->package->builder, "its <%s> is left out", name);
    return true;
}

static bool finish_mesh(Part *part)
{
    Package *package = part->package;
    ModelBuilder *builder = &package->builder;
    MeshLayer *colors = &part->mesh.layers[LAYER_COLOR], *uvs = &part->mesh.layers[LAYER_UV];
    colors->rate = uvs->rate = PER_CORNER;

    /* The groups serve all objects, and so are only lent. */
    colors->values = colors->indices.count ? package->colors : (Floats){0};
    uvs->values = uvs->indices.count ? package->uvs : (Floats){0};
    part->mesh.are_values_sound = true;
    PolygonParts parts = {0};
    bool ok = polygons_build(&part->mesh, builder->out, &parts, part->error);
    colors->values = uvs->values = (Floats){0};
    polygons_free(&part->mesh);

    part->resource->mesh =
        parts.count ? builder_add_mesh(builder, part->resource->name) : MODEL_NONE;
    for (PolygonPart *made = parts.items; parts.count && made < parts.items + parts.count; made++) {
        if ((int32_t)made->slot != package->color_material)
            made->geometry.colors = NULL;
        if (!builder->materials.items[made->slot].values.maps[MAP_BASE_COLOR].image)
            made->geometry.uvs[0] = NULL;
        builder_add_part(builder, made->geometry, (int32_t)made->slot);
    }
    polygon_parts_free(&parts);
    return ok || error_prefix(part->error, "object %s", part->resource->name);
}

static bool on_close(void *context, const char *name)
{
    (void)name;
    Part *part = context;
    if (part->depth-- != part->resource_depth || !part->resource)
        return true;
    bool ok = part->resource->kind != RESOURCE_OBJECT || finish_mesh(part);
    part->resource = NULL;
    return ok;
}

bool threemf_read_part(Package *package, uint32_t file, Error *error)
{
    const NamedFile *content = &package->files->items[file];
    Part part = {package, file, error};
    bool ok = package->side->codecs->parse_xml(content->bytes,
                                               &(XmlVisitor){on_open, on_close, &part}, error);
    polygons_free(&part.mesh);
    if (part.is_painted)
        builder_warn(&package->builder, "what a slicer has painted on its triangles is left out");
    if (part.lacks_colors)
        builder_warn(&package->builder,
                     "some triangles name colours that are not there, and are white");
    return ok || error_prefix(error, "%s", content->name);
}
