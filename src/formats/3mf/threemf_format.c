#include "base/text/path.h"
#include "formats/3mf/threemf.h"
#include "formats/3mf/threemf_write.h"
#include "formats/format.h"
#include "formats/limits.h"
#include "formats/zip/zip.h"

enum { MOST_DEPTH = 64 };

typedef struct {
    Package *package;
    Error *error;
} RootSearch;

static bool on_relationship(void *context, const char *name, const char *const *attributes)
{
    (void)name;
    const RootSearch *search = context;
    const char *type = xml_attribute(attributes, "Type"),
               *target = xml_attribute(attributes, "Target");
    return !type || !target || strcmp(path_file_name(type), "3dmodel") != 0 ||
           package_want_part(search->package, target, &(uint32_t){0}, search->error);
}

static bool on_close(void *context, const char *name)
{
    (void)context, (void)name;
    return true;
}

static bool find_root(Package *package, Error *error)
{
    uint32_t file;
    XmlVisitor visitor = {on_relationship, on_close, &(RootSearch){package, error}};
    if (package_find_file(package, "_rels/.rels", &file, error) &&
        !package->side->codecs->parse_xml(package->files->items[file].bytes, &visitor, error))
        return error_prefix(error, "_rels/.rels");
    return package->parts.count || package_want_part(package, "3D/3dmodel.model", &file, error);
}

static bool place(Package *package, Placing placing, int32_t parent, int depth, Error *error)
{
    ModelBuilder *builder = &package->builder;
    uint32_t number =
        id_map_get(&package->resource_by_id, resource_key(placing.part, placing.object));
    const Resource *object = number ? &package->resources.items[number - 1] : NULL;
    if (!object || object->kind != RESOURCE_OBJECT)
        return error_set(error, "object %d is used, but is not in %s", (int32_t)placing.object,
                         package->files->items[placing.part].name);
    if (depth > MOST_DEPTH)
        return error_set(error, "object %u contains itself, or lies more than %d deep",
                         placing.object, MOST_DEPTH);
    if (builder->nodes.count >=
        MIN(LIMIT_NODES, 100000 + 1000 * package->placings.count + package->build.count))
        return error_set(error, "its components multiply to more than %zu objects",
                         builder->nodes.count);

    int32_t node = builder_add_node(builder, object->name, parent, object->mesh);
    Pose *pose = &builder->nodes.items[node].pose;
    *pose = pose_from_matrix(placing.matrix);
    if (!floats_are_finite((const float *)pose, sizeof *pose / sizeof(float)))
        return error_set(error, "the transform of object %u is too large", placing.object);
    if (vec3_is_far(pose->position))
        pose_set_position(pose, placing.origin);
    for (uint32_t i = 0; i < object->count; i++)
        if (!place(package, package->placings.items[object->first + i], node, depth + 1, error))
            return false;
    return true;
}

static bool read_package(Package *package, Error *error)
{
    for (int i = 0; i < 4; i++)
        array_push(&package->colors, 1);
    array_extend(&package->uvs, 2);
    if (!find_root(package, error))
        return false;
    for (size_t i = 0; i < package->parts.count; i++)
        if (!threemf_read_part(package, package->parts.items[i], error))
            return false;
    for (size_t i = 0; i < package->build.count; i++)
        if (!place(package, package->build.items[i], MODEL_NONE, 0, error))
            return false;
    return (package->build.count && package->builder.meshes.count) ||
           error_set(error, "it builds no mesh; a slicer's file of sliced G-code has none");
}

static bool parse(Reading *reading, FileContent content, Error *error)
{
    bool ok = zip_read(content.bytes, reading->host->codecs, reading->state, error);
    file_content_release(&content);
    return ok;
}

/* The XML is read here, since the page may first have to fetch its parser. */
static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    Package package = {{reading->out, path_file_name(reading->path)},
                       side,
                       reading->state,
                       .plain_material = MODEL_NONE,
                       .color_material = MODEL_NONE};
    bool ok = read_package(&package, error);
    builder_finish(&package.builder);
    id_map_free(&package.file_by_path);
    id_map_free(&package.image_by_file);
    id_map_free(&package.is_listed);
    id_map_free(&package.resource_by_id);
    arena_free(&package.arena);
    array_free(&package.parts);
    array_free(&package.resources);
    array_free(&package.placings);
    array_free(&package.build);
    array_free(&package.colors);
    array_free(&package.uvs);
    array_free(&package.picks);
    return ok;
}

static void free_state(void *files)
{
    file_list_free(files);
}

const Format threemf_format = {parse, resolve, sizeof(FileList), free_state, threemf_write};
