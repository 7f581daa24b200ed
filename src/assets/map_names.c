#include "assets/map_names.h"

#include "base/text/path.h"
#include "base/text/text.h"

#define BIT(kind) (1U << (kind))

/* Longer words come before their own endings. */
static const struct {
    uint32_t maps;
    const char *words;
} meanings[] = {
    {BIT(MAP_OCCLUSION) | BIT(MAP_METALLIC_ROUGHNESS) | BIT(MAP_METALLIC),
     "arm orm occlusionroughnessmetallic"},
    {BIT(MAP_METALLIC_ROUGHNESS) | BIT(MAP_METALLIC), "metallicroughness metalrough"},
    {0, "displacement disp height bump gloss glossiness smoothness specular spec refl preview "
        "thumb specularcolor cavity curvature"},
    {BIT(MAP_EMISSIVE), "emissive emission emit emissioncolor"},
    {BIT(MAP_BASE_COLOR), "color colour col diffuse diff albedo"},
    {BIT(MAP_NORMAL), "normal normals normalgl normaldx nor norm nrm nrml"},
    {BIT(MAP_METALLIC_ROUGHNESS), "roughness rough rgh"},
    {BIT(MAP_METALLIC), "metalness metallic metal"},
    {BIT(MAP_OCCLUSION), "ambientocclusion occlusion ao"},
    {BIT(MAP_OPACITY), "opacity alpha mask"},
};

static bool is_separator(uint8_t c)
{
    return c == '_' || c == '-' || c == ' ' || c == '.';
}

static Bytes trim_end(Bytes text)
{
    while (text.size && is_separator(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* Gives the length of the known word that ends `part`, or 0. A short one must be all of it. */
static size_t find_word(Bytes part, uint32_t *maps)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        for (Bytes rest = bytes_of(meanings[i].words); rest.size;) {
            Bytes word = bytes_take_until(&rest, ' ');
            size_t skipped = word.size >= 5 && part.size > word.size ? part.size - word.size : 0;
            if (text_equal_ignoring_case(bytes_skip(part, skipped), word)) {
                *maps = meanings[i].maps;
                return word.size;
            }
        }
    }
    return 0;
}

/* The last word counts, since the set itself may be called "rough_metal". */
MapName map_name_read(const char *file_name)
{
    Bytes stem = path_stem(file_name);
    MapName name = {0};
    size_t end = stem.size, length = 0;
    while (end > 0) {
        size_t start = end;
        while (start > 0 && !is_separator(stem.data[start - 1]))
            start--;
        length = find_word(bytes_slice(stem, start, end - start), &name.maps);
        if (length)
            break;
        end = start - (start > 0);
    }
    name.set = bytes_slice(stem, 0, end - length);
    Bytes ending = bytes_skip(stem, name.set.size);
    name.is_directx = text_contains_ignoring_case(ending, bytes_of("dx")) ||
                      text_contains_ignoring_case(ending, bytes_of("directx"));
    name.set = trim_end(name.set);
    if (name.set.size >= 4 &&
        text_equal_ignoring_case(bytes_skip(name.set, name.set.size - 4), bytes_of("base")))
        name.set = trim_end(bytes_slice(name.set, 0, name.set.size - 4));
    return name;
}
