#include "assets/library.h"

void library_init(Library *library)
{
    *library = (Library){.revision = 1};
    array_extend(&library->geometries, 1);
    array_extend(&library->images, 1);
    array_extend(&library->meshes, 1);
    array_push(&library->materials, (MaterialAsset){.values = material_defaults, .revision = 1});
}

void library_free(Library *library)
{
    for (size_t i = 0; i < library->images.count; i++)
        memory_free(library->images.items[i].pixels.data);
    array_free(&library->geometries);
    array_free(&library->materials);
    array_free(&library->images);
    array_free(&library->meshes);
    array_free(&library->extras);
    id_map_free(&library->extras_by_key);
    id_map_free(&library->geometry_by_id);
    id_map_free(&library->material_by_id);
    id_map_free(&library->image_by_id);
    id_map_free(&library->mesh_by_id);
    id_map_free(&library->new_meshes);
    for (size_t i = 0; i < library->missing_names.count; i++)
        memory_free(library->missing_names.items[i]);
    array_free(&library->missing_names);
    id_map_free(&library->missing_name_by_id);
}

/* The index that `id` has, or else `next`, which it has from now on. No id has index 0. */
static uint32_t index_for(IdMap *by_id, Id id, size_t next)
{
    uint32_t index = id_map_get(by_id, id);
    if (id && !index) {
        index = (uint32_t)next;
        id_map_put(by_id, id, index);
    }
    return index;
}

GeometryHandle library_set_geometry(Library *library, Id id, const Geometry *geometry)
{
    ASSERT(id);
    uint32_t index = index_for(&library->geometry_by_id, id, library->geometries.count);
    array_extend(&library->geometries, index + 1);
    library->geometries.items[index] = (GeometryAsset){*geometry, ++library->revision};
    return (GeometryHandle){index};
}

void library_clear_geometry(Library *library, GeometryHandle handle)
{
    library->geometries.items[handle.index] = (GeometryAsset){.revision = ++library->revision};
}

void library_link_geometry(Library *library, GeometryHandle finer, GeometryHandle coarser,
                           float error)
{
    library->geometries.items[finer.index].coarser = coarser;
    library->geometries.items[coarser.index].error = error;
}

void library_set_mesh(Library *library, const Mesh *mesh)
{
    ASSERT(mesh->id && mesh->name);
    uint32_t index = index_for(&library->mesh_by_id, mesh->id, library->meshes.count);
    array_extend(&library->meshes, index + 1);
    if (!library->meshes.items[index].id)
        id_map_put(&library->new_meshes, mesh->id, 1);
    library->mesh_revision += !id_map_get(&library->new_meshes, mesh->id);
    library->meshes.items[index] = *mesh;
    library->has_had_rigs |= mesh->rig != NULL;
}

void library_remove_mesh(Library *library, Id id)
{
    library->meshes.items[id_map_get(&library->mesh_by_id, id)] = (Mesh){0};
    library->mesh_revision++;
}

const Mesh *library_find_mesh(const Library *library, Id id)
{
    const Mesh *mesh = &library->meshes.items[id_map_get(&library->mesh_by_id, id)];
    return mesh->id ? mesh : NULL;
}

MaterialHandle library_material_handle(Library *library, Id id)
{
    uint32_t index = index_for(&library->material_by_id, id, library->materials.count);
    if (index == library->materials.count)
        array_push(&library->materials, (MaterialAsset){.id = id,
                                                        .values = material_defaults,
                                                        .revision = ++library->revision});
    return (MaterialHandle){index};
}

MaterialHandle library_set_material(Library *library, Id id, const Material *values)
{
    ASSERT(id);
    MaterialAsset asset = {.id = id, .values = *values};
    MaterialHandle handle = library_material_handle(library, id);
    for (int map = 0; map < MAP_COUNT; map++)
        asset.images[map] = library_image_handle(library, asset.values.maps[map].image);
    asset.revision = ++library->revision;
    library->materials.items[handle.index] = asset;
    return handle;
}

ImageHandle library_image_handle(Library *library, Id id)
{
    uint32_t index = index_for(&library->image_by_id, id, library->images.count);
    if (index == library->images.count)
        array_push(&library->images, (ImageAsset){.id = id, .revision = ++library->revision});
    return (ImageHandle){index};
}

ImageHandle library_set_image(Library *library, Id id, const char *name, EncodedImage encoded)
{
    ASSERT(id);
    ImageHandle handle = library_image_handle(library, id);
    library_set_pixels(library, handle, (Pixels){0});
    library->images.items[handle.index].name = name;
    library->images.items[handle.index].encoded = encoded;
    return handle;
}

void library_set_pixels(Library *library, ImageHandle handle, Pixels pixels)
{
    ASSERT(handle.index);
    ImageAsset *image = &library->images.items[handle.index];
    memory_free(image->pixels.data);
    if (pixels.data)
        pixels_orient(&pixels, image->encoded.orientation);
    image->pixels = pixels;
    image->revision = ++library->revision;
}

void library_halve_pixels(Library *library, ImageHandle handle)
{
    ImageAsset *image = &library->images.items[handle.index];
    Pixels half = pixels_halve(image->pixels);
    memory_free(image->pixels.data);
    image->pixels = half;
    image->revision = ++library->revision;
}

const char *library_extras(const Library *library, Id key)
{
    uint32_t number = id_map_get(&library->extras_by_key, key);
    return number ? library->extras.items[number - 1] : NULL;
}

void library_set_extras(Library *library, Id key, const char *json)
{
    if (!id_map_get(&library->extras_by_key, key)) {
        array_push(&library->extras, NULL);
        id_map_put(&library->extras_by_key, key, (uint32_t)library->extras.count);
    }
    library->extras.items[id_map_get(&library->extras_by_key, key) - 1] = json;
}

const char *library_missing_name(const Library *library, Id id)
{
    uint32_t number = id_map_get(&library->missing_name_by_id, id);
    return number ? library->missing_names.items[number - 1] : NULL;
}

void library_set_missing_name(Library *library, Id id, const char *name)
{
    ASSERT(id);
    uint32_t number = index_for(&library->missing_name_by_id, id, library->missing_names.count + 1);
    array_extend(&library->missing_names, number);
    memory_free(library->missing_names.items[number - 1]);
    library->missing_names.items[number - 1] = memory_copy_string(name);
    library->revision++;
}
