#include "formats/fbx/fbx_deform.h"

#include "formats/limits.h"
#include "math/srgb.h"

static LayerRate rate_of(const FbxNode *element)
{
    Bytes mapping = fbx_text(fbx_child(element, "MappingInformationType"), 0);
    return bytes_is(mapping, "ByPolygonVertex") ? PER_CORNER
           : bytes_is(mapping, "ByPolygon")     ? PER_FACE
           : bytes_is(mapping, "AllSame")       ? PER_MESH
                                                : PER_POINT;
}

static void read_layer(FbxTree *tree, const FbxNode *element, const char *values,
                       const char *indices, MeshLayer *layer)
{
    layer->rate = rate_of(element);
    FBX_READ(tree, fbx_child(element, values), AS_FLOATS, &layer->values);
    if (!bytes_is(fbx_text(fbx_child(element, "ReferenceInformationType"), 0), "Direct"))
        FBX_READ(tree, fbx_child(element, indices), AS_INT32, &layer->indices);
}

static void read_uvs(Fbx *fbx, const FbxNode *geometry, MeshLayer *layers)
{
    const FbxNode *element = fbx_child(geometry, "LayerElementUV");
    for (uint32_t set = 0; set < UV_SET_COUNT && element;
         set++, element = fbx_next(element, "LayerElementUV")) {
        read_layer(&fbx->tree, element, "UV", "UVIndex", &layers[set]);
        for (size_t i = 1; i < layers[set].values.count; i += 2)
            layers[set].values.items[i] = 1 - layers[set].values.items[i];
        Id name = bytes_hash(fbx_text(fbx_child(element, "Name"), 0));
        if (set == 0 || !id_map_get(&fbx->uv_set_by_name, name))
            id_map_put(&fbx->uv_set_by_name, name, set + 1);
    }
    if (element)
        builder_warn(&fbx->builder, "UV sets after the fourth are left out");
}

static void read_polygons(Fbx *fbx, const FbxNode *geometry, Polygons *polygons)
{
    FbxTree *tree = &fbx->tree;
    FBX_READ(tree, fbx_child(geometry, "Vertices"), AS_FLOATS, &polygons->points);
    FBX_READ(tree, fbx_child(geometry, "PolygonVertexIndex"), AS_INT32, &polygons->corners);
    polygons->points.count -= polygons->points.count % 3;

    /* The last corner of each face has its bits inverted. */
    bool are_all_triangles = true;
    for (uint32_t i = 0, *corners = polygons->corners.items; i < polygons->corners.count; i++) {
        if (corners[i] >> 31 || i + 1 == polygons->corners.count) {
            corners[i] = corners[i] >> 31 ? ~corners[i] : corners[i];
            array_push(&polygons->face_ends, i + 1);
            are_all_triangles &= i + 1 == 3 * polygons->face_ends.count;
        }
    }
    if (are_all_triangles)
        array_free(&polygons->face_ends);

    read_layer(tree, fbx_child(geometry, "LayerElementNormal"), "Normals", "NormalsIndex",
               &polygons->layers[LAYER_NORMAL]);
    read_layer(tree, fbx_child(geometry, "LayerElementColor"), "Colors", "ColorIndex",
               &polygons->layers[LAYER_COLOR]);
    read_uvs(fbx, geometry, &polygons->layers[LAYER_UV]);
    Floats *colors = &polygons->layers[LAYER_COLOR].values;
    for (size_t i = 0; i < colors->count; i++)
        colors->items[i] = i % 4 == 3 ? colors->items[i] : linear_from_srgb(colors->items[i]);

    const FbxNode *materials = fbx_child(geometry, "LayerElementMaterial");
    FBX_READ(tree, fbx_child(materials, "Materials"), AS_INT32, &polygons->slots);
    polygons->slots.count =
        rate_of(materials) == PER_FACE ? polygons->slots.count : MIN(polygons->slots.count, 1);
}

static void transform_polygons(Polygons *polygons, Mat4 m)
{
    Vec3 *points = (Vec3 *)polygons->points.items,
         *normals = (Vec3 *)polygons->layers[LAYER_NORMAL].values.items;
    for (size_t i = 0; i < polygons->points.count / 3; i++)
        points[i] = mat4_point(m, points[i]);
    bool only_scales =
        m.m00 > 0 && m.m00 == m.m11 && m.m00 == m.m22 && m.m01 == 0 && m.m02 == 0 && m.m12 == 0;
    for (size_t i = 0; !only_scales && i < polygons->layers[LAYER_NORMAL].values.count / 3; i++)
        normals[i] = mat4_normal(m, normals[i]);
}

static void turn_over(const Geometry *geometry)
{
    uint32_t *indices = (uint32_t *)geometry->indices;
    for (size_t i = 0; i < geometry->index_count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

typedef ARRAY(const FbxObject *) ObjectList;

static ObjectList list_children(const FbxObject *object, const char *class_name)
{
    ObjectList list = {0};
    FBX_EACH (link, object->children, class_name) {
        array_push(&list, link->object);
    }
    return list;
}

/* Its values follow once the textures can be read. */
static int32_t find_material(Fbx *fbx, const FbxNode *geometry, FbxMaterial material)
{
    Id key = id_derive((uintptr_t)material.object, (uintptr_t)material.texture);
    if (!id_map_get(&fbx->material_by_key, key)) {
        if (fbx->materials.count == LIMIT_MATERIALS)
            fbx_fail(&fbx->tree, geometry->name.data, "more materials than the limit of %d",
                     LIMIT_MATERIALS);
        array_push(&fbx->materials, material);
        builder_add_material(&fbx->builder,
                             material.object
                                 ? builder_name(&fbx->builder, material.object->name, "Material")
                                 : "Default",
                             material_defaults);
        id_map_put(&fbx->material_by_key, key, (uint32_t)fbx->materials.count);
    }
    return (int32_t)id_map_get(&fbx->material_by_key, key) - 1;
}

/* A face's slot counts among the materials of the node, and not of the geometry. Old files hang the
 * textures from the node too, in the materials' order. */
static void add_parts(Fbx *fbx, int32_t node, const FbxObject *geometry, PolygonParts *parts,
                      size_t point_count, Mat4 geometric)
{
    ModelBuilder *builder = &fbx->builder;
    const FbxObject *object = fbx->places.items[node].object;
    ObjectList materials = list_children(object, "Material"),
               textures = list_children(object, "Texture");
    int32_t mesh = builder_add_mesh(
        builder, builder_name(builder, geometry->name, builder->nodes.items[node].name));
    FbxRange channels = {(uint32_t)fbx->channels.count};
    builder->meshes.items[mesh].rig =
        fbx_read_rig(fbx, node, geometry, geometric, point_count, parts);
    channels.count = (uint32_t)fbx->channels.count - channels.first;
    array_push(&fbx->channels_by_mesh, channels);

    for (const PolygonPart *part = parts->items; part < parts->items + parts->count; part++) {
        FbxMaterial material = {
            materials.count ? materials.items[part->slot < materials.count ? part->slot : 0] : NULL,
            part->slot < textures.count ? textures.items[part->slot] : NULL};
        if (mat4_determinant3(geometric) < 0)
            turn_over(&part->geometry);
        builder_add_part(builder, part->geometry, find_material(fbx, geometry->node, material));
    }
    array_free(&materials);
    array_free(&textures);
}

/* Reads a far mesh's points again, and returns the origin that they are then measured from. */
static Vec3 recentre(Fbx *fbx, const FbxObject *geometry, Polygons *polygons)
{
    if (!polygons->points.count || !vec3_is_far(*(const Vec3 *)polygons->points.items) ||
        fbx_link_to(geometry->children, "Deformer") || fbx_child(geometry->node, "Shape"))
        return VEC3(0, 0, 0);
    size_t count;
    Dvec3 *points =
        fbx_read_array(&fbx->tree, fbx_child(geometry->node, "Vertices"), AS_DOUBLES, &count);
    polygons->points.count = 0;
    for (size_t i = 0; i < count / 3; i++)
        polygons_add_point(polygons, points[i]);
    memory_free(points);
    return polygons_settle_origin(polygons);
}

/* Returns whether it has added one. */
static bool read_mesh(Fbx *fbx, int32_t node, const FbxObject *geometry, Mat4 geometric)
{
    enum { MOST_BYTES_PER_CORNER = 72 };
    Polygons polygons = {0};
    PolygonParts parts = {0};
    Error error;
    read_polygons(fbx, geometry->node, &polygons);
    Vec3 origin = recentre(fbx, geometry, &polygons);
    transform_polygons(&polygons, geometric);
    size_t point_count = polygons.points.count / 3;
    if (fbx_spend(&fbx->tree, geometry->node,
                  (uint64_t)polygons.corners.count * MOST_BYTES_PER_CORNER) &&
        !polygons_build(&polygons, fbx->builder.out, &parts, &error))
        fbx_fail(&fbx->tree, geometry->node->name.data, "the mesh of %s: %s",
                 fbx->builder.nodes.items[node].name, error.message);
    polygons_free(&polygons);
    bool has_parts = parts.count > 0;
    if (has_parts) {
        add_parts(fbx, node, geometry, &parts, point_count, geometric);
        array_push(&fbx->origin_by_mesh,
                   dvec3_transform(geometric, (Dvec3){0}, vec3_widen(origin)));
    }
    polygon_parts_free(&parts);
    return has_parts;
}

/* Nodes share a mesh if they agree in all that goes into it. */
static Id mesh_key(const FbxObject *object, const FbxObject *geometry, Mat4 geometric)
{
    Id key = id_derive((uintptr_t)geometry,
                       bytes_hash((Bytes){(const uint8_t *)&geometric, sizeof geometric}));
    for (const FbxLink *link = object->children; link; link = link->next)
        if (fbx_is(link->object, "Material") || fbx_is(link->object, "Texture"))
            key = id_derive(key, (uintptr_t)link->object);
    return fbx_link_to(geometry->children, "Deformer") ? id_derive(key, (uintptr_t)object) : key;
}

void fbx_add_mesh(Fbx *fbx, int32_t node)
{
    const FbxObject *object = fbx->places.items[node].object;
    const FbxLink *link = fbx_link_to(object->children, "Geometry");
    const FbxObject *geometry = link ? link->object : object; /* before version 7 they are one */
    const char *name = fbx->builder.nodes.items[node].name;
    if (!fbx_child(geometry->node, "Vertices")) {
        if (link && !bytes_is(geometry->subclass, "Mesh"))
            builder_warn(&fbx->builder,
                         "%s is a %.*s, and is left out; convert it to polygons first", name,
                         (int)MIN(geometry->subclass.size, 40), geometry->subclass.data);
        return;
    }
    Mat4 geometric = fbx_geometric_matrix(object, fbx->space);
    Id key = mesh_key(object, geometry, geometric);
    if (!id_map_get(&fbx->mesh_by_key, key) && read_mesh(fbx, node, geometry, geometric))
        id_map_put(&fbx->mesh_by_key, key, (uint32_t)fbx->builder.meshes.count);
    fbx->builder.nodes.items[node].mesh = (int32_t)id_map_get(&fbx->mesh_by_key, key) - 1;
}

void fbx_add_origins(Fbx *fbx)
{
    ModelBuilder *builder = &fbx->builder;
    for (size_t i = 0; i < fbx->places.count; i++) {
        ModelNode node = builder->nodes.items[i];
        Dvec3 origin = node.mesh == MODEL_NONE ? (Dvec3){0} : fbx->origin_by_mesh.items[node.mesh];
        if ((origin.x == 0 && origin.y == 0 && origin.z == 0) ||
            !(fabs(origin.x) + fabs(origin.y) + fabs(origin.z) < FLT_MAX))
            continue;
        builder->nodes.items[i].mesh = MODEL_NONE;
        builder_add_node(builder,
                         arena_format(&builder->out->arena, "%.900s (far origin)", node.name),
                         (int32_t)i, node.mesh);
        pose_set_position(&array_last(&builder->nodes).pose, origin);
    }
}
