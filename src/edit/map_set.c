#include "edit/map_set.h"

#include "assets/map_names.h"
#include "base/text/path.h"
#include "edit/command/lookup.h"
#include "edit/edit.h"
#include "edit/materials.h"

typedef struct {
    Id image;
    const char *file_name;
    MapName name;
} SetPicture;

static bool read_picture(Call *call, const Json *json, SetPicture *picture)
{
    Library *library = &call->scene->library;
    picture->image =
        lookup_asset(call->scene, REFERS_TO_IMAGE, json_string_or(json, ""), call->error);
    if (!picture->image)
        return false;
    const char *name = library_image(library, library_image_handle(library, picture->image))->name;
    picture->file_name = name ? path_file_name(name) : "a missing picture";
    picture->name = map_name_read(name ? name : "");
    return true;
}

/* A set often has one thing twice. A picture that holds several maps costs less than several
 * pictures, and glTF's normals are OpenGL's. */
static int rank(const SetPicture *picture)
{
    return 2 * __builtin_popcount(picture->name.maps) - picture->name.is_directx;
}

static const SetPicture *choose(const SetPicture *pictures, size_t count, MapKind kind)
{
    const SetPicture *best = NULL;
    for (const SetPicture *picture = pictures; picture < pictures + count; picture++)
        if (picture->name.maps >> kind & 1 && (!best || rank(picture) > rank(best)))
            best = picture;
    return best;
}

/* A packed picture's metal is read with its roughness, and a grey one's is not. */
static void set_factors(Material *material)
{
    TextureMap *maps = material->maps;
    material->roughness = maps[MAP_METALLIC_ROUGHNESS].image ? 1 : material->roughness;
    material->alpha_mode = maps[MAP_OPACITY].image ? ALPHA_BLEND : ALPHA_OPAQUE;
    for (MapKind kind = 0; kind < MAP_COUNT; kind++)
        if (maps[kind].image)
            material_reveal_map(material, kind);
    if (maps[MAP_METALLIC].image == maps[MAP_METALLIC_ROUGHNESS].image)
        maps[MAP_METALLIC].image = 0;
}

static void warn_of_the_rest(Call *call, const SetPicture *pictures, size_t count,
                             const Material *material)
{
    Buffer names = {0};
    for (const SetPicture *picture = pictures; picture < pictures + count; picture++) {
        bool is_used = false;
        for (MapKind kind = 0; kind < MAP_COUNT; kind++)
            is_used |= material->maps[kind].image == picture->image;
        if (!is_used)
            buffer_format(&names, "%s%s", names.size ? ", " : "", picture->file_name);
        if (picture->name.is_directx && material->maps[MAP_NORMAL].image == picture->image)
            call_warn(call, "%s is for DirectX, so its bumps look wrong. Use the OpenGL one.",
                      picture->file_name);
    }
    if (names.size)
        call_warn(call, "The material does not use %s.", buffer_string(&names));
    buffer_free(&names);
}

Id map_set_create_material(Call *call)
{
    const Json *images = json_get(call->arguments, "images");
    size_t count = json_is(images, JSON_ARRAY) ? json_length(images) : 0;
    SetPicture *pictures = ARENA_NEW(call->arena, SetPicture, count);
    for (size_t i = 0; i < count; i++)
        if (!read_picture(call, json_at(images, i), &pictures[i]))
            return 0;

    Material material = material_defaults;
    const SetPicture *first = NULL;
    for (MapKind kind = 0; kind < MAP_COUNT; kind++) {
        const SetPicture *picture = choose(pictures, count, kind);
        material.maps[kind].image = picture ? picture->image : 0;
        first = first ? first : picture;
    }
    if (!first)
        return error_set(call->error, "no picture's name says which map it is, as Oak_Color.jpg "
                                      "and Oak_Roughness.jpg do");
    set_factors(&material);
    warn_of_the_rest(call, pictures, count, &material);
    const char *name =
        first->name.set.size ? arena_string(call->arena, first->name.set) : "Material";
    Id id =
        materials_create(call->history, json_string_or(json_get(call->arguments, "name"), name), 0);
    edit_set(call->history, world_find(&call->scene->world, id), COMPONENT_MATERIAL,
             fields_all(&material_fields), &material);
    return id;
}
