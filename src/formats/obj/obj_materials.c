/* MTL describes Phong shading, and later additions describe more. This finds the nearest
 * metallic-roughness material, and names what has no place in one. */
#include "formats/obj/obj.h"

#include "base/path.h"
#include "base/utf8.h"
#include "formats/obj/mtl_parse.h"

typedef struct {
    SideFiles *side;
    Arena arena;
    MtlMaterials materials;
    ARRAY(const FileEntry *) files; /* where each material stands */
    IdMap by_name, is_tried;
    bool lacks_a_library;
} Libraries;

/* One material on its way from the one form to the other. */
typedef struct {
    SideFiles *side;
    const FileEntry *file;
    MtlMaterial from; /* each map is struck out as it finds its place */
    Material to;
} Conversion;

static const char *model_name(const SideFiles *side)
{
    return path_file_name(side->finder.model_path);
}

static void read_library(Libraries *libraries, const FileEntry *file)
{
    SideFiles *side = libraries->side;
    Id key = bytes_hash(bytes_of(file_entry_path(file)));
    if (id_map_get(&libraries->is_tried, key))
        return;
    id_map_put(&libraries->is_tried, key, 1);

    Bytes text;
    Error error;
    if (!side_files_read(side, file, &text, &error)) {
        warnings_add(&side->out->warnings, "%s: material library %s", model_name(side),
                     error.message);
        libraries->lacks_a_library = true;
        return;
    }
    side_files_note_used(side, file);
    mtl_parse(text, path_file_name(file_entry_path(file)), &libraries->arena, &libraries->materials,
              &side->out->warnings);
    for (size_t i = libraries->files.count; i < libraries->materials.count; i++) {
        array_push(&libraries->files, file);
        Id name = bytes_hash(bytes_of(libraries->materials.items[i].name));
        if (!id_map_get(&libraries->by_name, name)) /* the first definition counts */
            id_map_put(&libraries->by_name, name, (uint32_t)i + 1);
    }
}

/* Outside the model's folder only a .mtl is taken, so that a model cannot draw in any other file.
 */
static bool try_library(Libraries *libraries, Bytes reference)
{
    bool is_mtl = path_has_extension((const char *)reference.data, "mtl");
    const FileEntry *file = file_finder_find(&libraries->side->finder, NULL, reference,
                                             is_mtl ? FIND_ANYWHERE : FIND_INSIDE);
    if (file)
        read_library(libraries, file);
    return file != NULL;
}

/* Takes up to the first ".mtl" that ends a word, or else everything. */
static Bytes take_library_name(Bytes *rest)
{
    size_t size = MIN(strlen(".mtl"), rest->size);
    while (size < rest->size &&
           !((rest->data[size] == ' ' || rest->data[size] == '"') &&
             text_equal_ignoring_case(bytes_slice(*rest, size - 4, 4), bytes_of(".mtl"))))
        size++;
    size += size < rest->size;
    Bytes name = bytes_trim(bytes_slice(*rest, 0, size));
    *rest = bytes_trim(bytes_skip(*rest, size));
    bool is_quoted = name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"';
    return is_quoted ? bytes_slice(name, 1, name.size - 2) : name;
}

/* The specification separates libraries with spaces, yet exporters write names that hold them. */
static void read_libraries_on_line(Libraries *libraries, Bytes line)
{
    SideFiles *side = libraries->side;
    Id key = ~bytes_hash(line);
    if (id_map_get(&libraries->is_tried, key))
        return;
    id_map_put(&libraries->is_tried, key, 1);
    while (line.size) {
        Bytes reference = side_files_tidy_reference(side, take_library_name(&line));
        if (try_library(libraries, reference))
            continue;
        warnings_add(&side->out->warnings, "%s: material library %.*s was not found",
                     model_name(side), BYTES_ARGUMENTS(reference));
        side_files_note_missing(side, reference);
        libraries->lacks_a_library = true;
    }
}

/* People rename an OBJ and its MTL together, and the name inside goes stale. */
static void read_namesake_library(Libraries *libraries)
{
    FileFinder *finder = &libraries->side->finder;
    const char *name =
        arena_format(&libraries->arena, "%.*s.mtl", BYTES_ARGUMENTS(path_stem(finder->model_path)));
    const FileEntry *file = file_finder_find(finder, NULL, bytes_of(name), FIND_INSIDE);
    if (file)
        read_library(libraries, file);
}

static float number_or(const MtlMaterial *from, MtlProperty property, float fallback)
{
    return from->has[property] ? from->values[property].x : fallback;
}

static bool is_black(Vec3 color)
{
    return glms_vec3_max(color) <= 0;
}

static bool place_map(Conversion *conversion, MtlProperty property, MapKind kind)
{
    const MtlMap *from = conversion->from.maps[property];
    if (!from)
        return false;
    conversion->from.maps[property] = NULL;
    TextureMap *map = &conversion->to.maps[kind];
    map->image = side_files_load_image(conversion->side, conversion->file, bytes_of(from->file));
    map->scale = from->scale;
    /* V runs upwards in OBJ and downwards here: 1 - ((1 - v) * scale + offset). */
    map->offset = VEC2(from->offset.x, 1 - from->scale.y - from->offset.y);
    map->wrap_u = map->wrap_v = from->is_clamped ? WRAP_CLAMP : WRAP_REPEAT;
    return map->image != 0;
}

static Bytes file_name_of(const MtlMap *map)
{
    const char *name = path_file_name(map->file);
    const char *backslash = strrchr(name, '\\');
    return bytes_of(backslash ? backslash + 1 : name);
}

/* Strikes out the map of `property` if it is the same file as that of `other`. */
static bool merge_map(MtlMaterial *from, MtlProperty property, MtlProperty other)
{
    bool is_same = from->maps[property] && from->maps[other] &&
                   text_equal_ignoring_case(file_name_of(from->maps[property]),
                                            file_name_of(from->maps[other]));
    if (is_same)
        from->maps[property] = NULL;
    return is_same;
}

static void convert_color(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    /* Tr is 1 - d, but some exporters write "Tr 1" for what is opaque. */
    float transparency = number_or(from, MTL_TRANSPARENCY, 0);
    float opacity = number_or(from, MTL_OPACITY, transparency < 1 ? 1 - transparency : 1);
    if (merge_map(from, MTL_OPACITY, MTL_DIFFUSE) || opacity < 1)
        conversion->to.alpha_mode = ALPHA_BLEND;
    merge_map(from, MTL_AMBIENT, MTL_DIFFUSE);

    /* Maya writes a black Kd beside a texture, and means the texture to show. */
    Vec3 color = from->values[MTL_DIFFUSE];
    if (!from->has[MTL_DIFFUSE] || (from->maps[MTL_DIFFUSE] && is_black(color)))
        color = VEC3(1, 1, 1);
    conversion->to.base_color = glms_vec4(color, opacity);
    place_map(conversion, MTL_DIFFUSE, MAP_BASE_COLOR);

    Vec3 emissive = from->values[MTL_EMISSIVE];
    if (place_map(conversion, MTL_EMISSIVE, MAP_EMISSIVE) && is_black(emissive))
        emissive = VEC3(1, 1, 1);
    conversion->to.emissive_strength = MAX(glms_vec3_max(emissive), 1);
    conversion->to.emissive = glms_vec3_divs(emissive, conversion->to.emissive_strength);
}

static float roughness_from_phong(const MtlMaterial *from)
{
    bool has_no_highlight = (from->has[MTL_SPECULAR] && is_black(from->values[MTL_SPECULAR])) ||
                            number_or(from, MTL_ILLUMINATION, 2) < 2;
    if (has_no_highlight)
        return 1;
    if (!from->has[MTL_SHININESS])
        return material_defaults.roughness;
    float exponent = MAX(from->values[MTL_SHININESS].x, 0);
    /* Blender writes Ns = 1000 (1 - roughness)^2. Elsewhere, match the highlight's width:
     * alpha^2 = 2 / (Ns + 2) (Walter et al., 2007), and alpha = roughness^2. */
    return from->is_from_blender ? 1 - sqrtf(exponent / 1000) : powf(2 / (exponent + 2), 0.25F);
}

static void convert_finish(Conversion *conversion)
{
    enum { ILLUMINATION_MIRROR = 3 };
    MtlMaterial *from = &conversion->from;
    Material *to = &conversion->to;
    /* Without Pm, Blender keeps how metallic a material is in Ka, and its roughness map in map_Ns.
     */
    bool is_blender_metal =
        from->is_from_blender && number_or(from, MTL_ILLUMINATION, 0) == ILLUMINATION_MIRROR;
    if (from->is_from_blender && !from->maps[MTL_ROUGHNESS]) {
        from->maps[MTL_ROUGHNESS] = from->maps[MTL_SHININESS];
        from->maps[MTL_SHININESS] = NULL;
    }
    to->metallic =
        number_or(from, MTL_METALLIC, is_blender_metal ? number_or(from, MTL_AMBIENT, 0) : 0);
    to->roughness = number_or(from, MTL_ROUGHNESS, roughness_from_phong(from));
    to->clearcoat = number_or(from, MTL_CLEARCOAT, 0);
    to->clearcoat_roughness = number_or(from, MTL_CLEARCOAT_ROUGHNESS, 0);
    if (number_or(from, MTL_REFRACTION, 0) > 1) /* 1 is what exporters write for "not set" */
        to->ior = from->values[MTL_REFRACTION].x;

    /* One image holds both here. A grey roughness map serves as it is, unless it would also scale
     * the metal. */
    bool is_packed = merge_map(from, MTL_METALLIC, MTL_ROUGHNESS);
    if ((is_packed || to->metallic <= 0) &&
        place_map(conversion, MTL_ROUGHNESS, MAP_METALLIC_ROUGHNESS)) {
        to->roughness = number_or(from, MTL_ROUGHNESS, 1);
        to->metallic = number_or(from, MTL_METALLIC, is_packed);
    }
}

/* "bump" means heights, but many exporters have no other word for a normal map. */
static bool bump_is_normal_map(const MtlMaterial *from)
{
    static const char *const signs[] = {"normal", "norm.", "nrm", "_nor", "_ddn", "_n.", "_nm."};
    Bytes file = bytes_of(from->maps[MTL_BUMP]->file);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_contains_ignoring_case(file, bytes_of(signs[i])))
            return true;
    return from->is_from_blender && !text_contains_ignoring_case(file, bytes_of("bump")) &&
           !text_contains_ignoring_case(file, bytes_of("height"));
}

static void convert_normal_map(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    merge_map(from, MTL_BUMP, MTL_NORMAL);
    bool uses_bump = !from->maps[MTL_NORMAL] && from->maps[MTL_BUMP] && bump_is_normal_map(from);
    MtlProperty property = uses_bump ? MTL_BUMP : MTL_NORMAL;
    if (from->maps[property])
        conversion->to.normal_scale = from->maps[property]->bump_multiplier;
    place_map(conversion, property, MAP_NORMAL);
}

static void warn_of_the_rest(const Conversion *conversion)
{
    const MtlMaterial *from = &conversion->from;
    Warnings *warnings = &conversion->side->out->warnings;
    const char *file_name = path_file_name(file_entry_path(conversion->file));
    for (int i = 0; i < MTL_PROPERTY_COUNT; i++)
        if (from->maps[i])
            warnings_add(warnings, "%s: %s %s is left out, since %s", file_name,
                         from->maps[i]->keyword, from->maps[i]->file,
                         i == MTL_BUMP ? "it seems to hold heights; use 'norm' for a normal map"
                         : i == MTL_OPACITY ? "opacity has to be in the alpha channel of map_Kd"
                         : i == MTL_METALLIC || i == MTL_ROUGHNESS
                             ? "map_Pr and map_Pm have to be one image (green and blue)"
                             : "materials have no such map");
    if (number_or(from, MTL_SHEEN, 0) > 0 || number_or(from, MTL_ANISOTROPY, 0) > 0)
        warnings_add(warnings, "%s: sheen and anisotropy are left out", file_name);
}

static Material convert(Libraries *libraries, const char *name)
{
    SideFiles *side = libraries->side;
    Conversion conversion = {side, .to = material_defaults};
    conversion.to.double_sided = true; /* OBJ knows no back faces, and its models count on that */
    uint32_t number = id_map_get(&libraries->by_name, bytes_hash(bytes_of(name)));
    if (!number) {
        if (*name && !libraries->lacks_a_library)
            warnings_add(&side->out->warnings, "%s: material %s is in no library", model_name(side),
                         name);
        return conversion.to;
    }
    ASSERT(number <= libraries->materials.count && number <= libraries->files.count);
    conversion.from = libraries->materials.items[number - 1];
    conversion.file = libraries->files.items[number - 1];
    convert_color(&conversion);
    convert_finish(&conversion);
    convert_normal_map(&conversion);
    warn_of_the_rest(&conversion);
    fields_clamp(&material_fields, &conversion.to);
    return conversion.to;
}

void obj_read_materials(const ObjReferences *references, SideFiles *side)
{
    const NameArray *names = &references->materials;
    Libraries libraries = {side};
    for (size_t i = 0; i < references->libraries.count; i++)
        read_libraries_on_line(&libraries, bytes_of(references->libraries.items[i]));
    if (libraries.materials.count == 0 && (names->count > 1 || *names->items[0]))
        read_namesake_library(&libraries);

    Model *model = &side->out->model;
    model->material_count = (uint32_t)names->count;
    model->materials = ARENA_NEW(&side->out->arena, ModelMaterial, names->count);
    for (size_t i = 0; i < names->count; i++)
        model->materials[i] = (ModelMaterial){*names->items[i] ? names->items[i] : "Default",
                                              convert(&libraries, names->items[i])};
    arena_free(&libraries.arena);
    array_free(&libraries.materials);
    array_free(&libraries.files);
    id_map_free(&libraries.by_name);
    id_map_free(&libraries.is_tried);
}
