/* Finds the libraries that an OBJ names, and in them the materials that it uses. */
#include "formats/obj/obj.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "formats/obj/mtl_convert.h"

typedef struct {
    SideFiles *side;
    Arena arena;
    MtlMaterials materials;
    ARRAY(const FoundFile *) files; /* where each material stands */
    IdMap by_name, by_loose_name, is_tried;
    bool lacks_a_library;
} Libraries;

static const char *model_name(const SideFiles *side)
{
    return path_file_name(side->finder.model_path);
}

/* The size of the space that `text` starts with, or 0. */
static size_t space_size(Bytes text)
{
    static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u3000"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (bytes_starts_with(text, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

/* The same for names that differ only in their spaces, which the eye cannot tell apart. */
static Id loose_key(const char *name)
{
    Id key = 0;
    for (Bytes rest = bytes_of(name); rest.size;) {
        size_t size = 0;
        while (size < rest.size && !space_size(bytes_skip(rest, size)))
            size++;
        if (size)
            key = id_derive(key, bytes_hash(bytes_slice(rest, 0, size)));
        rest = bytes_skip(rest, size ? size : space_size(rest));
    }
    return key;
}

static void put_if_absent(IdMap *map, Id key, uint32_t value)
{
    if (!id_map_get(map, key))
        id_map_put(map, key, value);
}

static void read_library(Libraries *libraries, const FoundFile *file)
{
    SideFiles *side = libraries->side;
    Id key = bytes_hash(bytes_of(found_file_path(file)));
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
    mtl_parse(text, path_file_name(found_file_path(file)), &libraries->arena, &libraries->materials,
              &side->out->warnings);
    for (size_t i = libraries->files.count; i < libraries->materials.count; i++) {
        array_push(&libraries->files, file);
        const char *name = libraries->materials.items[i].name; /* the first definition counts */
        put_if_absent(&libraries->by_name, bytes_hash(bytes_of(name)), (uint32_t)i + 1);
        put_if_absent(&libraries->by_loose_name, loose_key(name), (uint32_t)i + 1);
    }
}

/* Outside the model's folder only a .mtl is taken, so that no other file can be drawn in. */
static bool try_library(Libraries *libraries, Bytes reference)
{
    bool is_mtl = path_has_extension((const char *)reference.data, "mtl");
    const FoundFile *file = file_finder_find(&libraries->side->finder, NULL, reference,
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
        side_files_note_missing(side, NULL, reference);
        libraries->lacks_a_library = true;
    }
}

/* People rename an OBJ and its MTL together, and the name inside goes stale. */
static void read_namesake_library(Libraries *libraries)
{
    FileFinder *finder = &libraries->side->finder;
    const char *name =
        arena_format(&libraries->arena, "%.*s.mtl", BYTES_ARGUMENTS(path_stem(finder->model_path)));
    const FoundFile *file = file_finder_find(finder, NULL, bytes_of(name), FIND_INSIDE);

    /* The model may have been renamed since, without the library. */
    const char *linked = file_hints_name_with_extension(&finder->hints, "mtl");
    if (!file && linked)
        file = file_finder_find(finder, NULL, bytes_of(linked), FIND_INSIDE);
    if (file)
        read_library(libraries, file);
}

static Material find_material(Libraries *libraries, const char *name)
{
    SideFiles *side = libraries->side;
    uint32_t number = id_map_get(&libraries->by_name, bytes_hash(bytes_of(name)));
    if (!number)
        number = id_map_get(&libraries->by_loose_name, loose_key(name));
    if (!number) {
        if (*name && !libraries->lacks_a_library)
            warnings_add(&side->out->warnings, "%s: material %s is in no library", model_name(side),
                         name);
        return mtl_default_material();
    }
    ASSERT(number <= libraries->materials.count && number <= libraries->files.count);
    return mtl_convert(&libraries->materials.items[number - 1], libraries->files.items[number - 1],
                       side);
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
                                              find_material(&libraries, names->items[i])};
    arena_free(&libraries.arena);
    array_free(&libraries.materials);
    array_free(&libraries.files);
    id_map_free(&libraries.by_name);
    id_map_free(&libraries.by_loose_name);
    id_map_free(&libraries.is_tried);
}
