#include "formats/obj/mtl_parse.h"

#include "base/text/text.h"
#include "base/text/utf8.h"
#include "formats/limits.h"
#include "formats/names.h"
#include "formats/obj/text.h"

typedef struct {
    const char *keyword;
    MtlProperty property;
    bool is_map;
} Key;

/* clang-format off */
static const Key keys[] = {
    {"Ka", MTL_AMBIENT},          {"map_Ka", MTL_AMBIENT, true},
    {"Kd", MTL_DIFFUSE},          {"map_Kd", MTL_DIFFUSE, true},
    {"Ks", MTL_SPECULAR},         {"map_Ks", MTL_SPECULAR, true},
    {"Ke", MTL_EMISSIVE},         {"map_Ke", MTL_EMISSIVE, true},
    {"Ns", MTL_SHININESS},        {"map_Ns", MTL_SHININESS, true},
    {"d", MTL_OPACITY},           {"map_d", MTL_OPACITY, true},
    {"Tr", MTL_TRANSPARENCY},     {"map_Tr", MTL_TRANSPARENCY, true},
    {"Tf", MTL_TRANSMISSION},
    {"Pr", MTL_ROUGHNESS},        {"map_Pr", MTL_ROUGHNESS, true},
    {"Pm", MTL_METALLIC},         {"map_Pm", MTL_METALLIC, true},
    {"Ps", MTL_SHEEN},            {"map_Ps", MTL_SHEEN, true},
    {"Pc", MTL_CLEARCOAT},        {"Pcr", MTL_CLEARCOAT_ROUGHNESS},
    {"Ni", MTL_REFRACTION},       {"illum", MTL_ILLUMINATION},
    {"aniso", MTL_ANISOTROPY},    {"decal", MTL_DECAL, true},
    {"norm", MTL_NORMAL, true},   {"map_Kn", MTL_NORMAL, true},   {"map_normal", MTL_NORMAL, true},
    {"bump", MTL_BUMP, true},     {"map_bump", MTL_BUMP, true},
    {"refl", MTL_REFLECTION, true},   {"map_refl", MTL_REFLECTION, true},
    {"disp", MTL_DISPLACEMENT, true}, {"map_disp", MTL_DISPLACEMENT, true},
};
/* clang-format on */

static bool is_word(Bytes word, const char *expected)
{
    return text_equal_ignoring_case(word, bytes_of(expected));
}

static const Key *find_key(Bytes keyword)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (is_word(keyword, keys[i].keyword))
            return &keys[i];
    return NULL;
}

/* Up to three numbers, of which a map uses two. */
static Vec2 take_uv(Line *line, float fallback)
{
    float n[3] = {fallback, fallback};
    line_take_floats(line, n, 3);
    return VEC2(n[0], n[1]);
}

/* Takes one option with its arguments; or nothing, if the next word is not an option. */
static bool take_option(Line *line, MtlMap *map)
{
    static const char *const ignored[] = {"-blendu", "-blendv", "-boost", "-cc",        "-imfchan",
                                          "-texres", "-type",   "-halo",  "-colorspace"};
    Line rest = *line;
    Bytes option = line_take_word(&rest);
    if (is_word(option, "-s")) {
        map->scale = take_uv(&rest, 1);
    } else if (is_word(option, "-o")) {
        map->offset = take_uv(&rest, 0);
    } else if (is_word(option, "-t") || is_word(option, "-mm")) {
        take_uv(&rest, 0);
    } else if (is_word(option, "-bm")) {
        line_take_float(&rest, &map->bump_multiplier);
    } else if (is_word(option, "-clamp")) {
        map->is_clamped = is_word(line_take_word(&rest), "on");
    } else {
        size_t i = 0;
        while (i < COUNT_OF(ignored) && !is_word(option, ignored[i]))
            i++;
        if (i == COUNT_OF(ignored))
            return false;
        line_take_word(&rest);
    }
    *line = rest;
    return true;
}

/* Options stand before or after the file's name, which may hold spaces. NULL without one. */
static const MtlMap *read_map(Line line, const Key *key, Arena *arena)
{
    MtlMap map = {key->keyword, .scale = {{1, 1}}, .bump_multiplier = 1};
    while (take_option(&line, &map)) {
    }
    Bytes name = line_rest(line);
    for (const uint8_t *end = name.data + name.size; line.at < end;) {
        const uint8_t *word_start = line.at;
        if (take_option(&line, &map))
            name.size = MIN(name.size, (size_t)(word_start - name.data));
        else if (!line_take_word(&line).size)
            line.at++; /* a '#' that belongs to the name */
    }
    if (name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"')
        name = bytes_slice(name, 1, name.size - 2);
    map.file = name_copy(arena, name);
    return *map.file ? arena_copy(arena, &map, sizeof map) : NULL;
}

static bool read_value(Line line, MtlProperty property, MtlMaterial *material)
{
    Line after_word = line;
    if (is_word(line_take_word(&after_word), "-halo"))
        line = after_word;
    Vec3 value;
    int count = line_take_floats(&line, value.raw, 3);
    if (count == 0 || (count < 3 && line_has_more(&line)))
        return false;
    material->values[property] = count == 3 ? value : VEC3(value.x, value.x, value.x);
    material->has[property] = true;
    return true;
}

static MtlAuthor find_author(Bytes text)
{
    if (bytes_starts_with(text, "# Blender"))
        return MTL_BY_BLENDER;
    return bytes_starts_with(text, "# Firefly") ? MTL_BY_FIREFLY : MTL_BY_OTHER;
}

void mtl_parse(Bytes file, const char *file_name, Arena *arena, MtlMaterials *materials,
               Warnings *warnings)
{
    Buffer converted = {0};
    Bytes text = utf8_from_file(file, &converted);
    MtlAuthor author = find_author(text);
    MtlMaterial *material = NULL;

    LineReader lines = line_reader(text);
    for (Line line; line_reader_next(&lines, &line);) {
        Bytes keyword = line_take_word(&line);
        const Key *key = material ? find_key(keyword) : NULL;
        if (is_word(keyword, "newmtl")) {
            if (materials->count == LIMIT_MATERIALS) {
                warnings_add(warnings, "%s: materials past the limit of %d are left out", file_name,
                             LIMIT_MATERIALS);
                break;
            }
            array_push(materials, (MtlMaterial){name_copy(arena, line_rest(line)), author});
            material = &array_last(materials);
        } else if (key && key->is_map) {
            material->maps[key->property] = read_map(line, key, arena);
        } else if (key && !read_value(line, key->property, material)) {
            warnings_add(warnings, "%s: line %zu: %s needs plain numbers, and is ignored",
                         file_name, lines.line_number, key->keyword);
        } else if (!key && material && bytes_starts_with(keyword, "map_")) {
            warnings_add(warnings, "%s: %.*s textures are left out", file_name,
                         BYTES_ARGUMENTS(word_shortened(keyword)));
        }
    }
    buffer_free(&lines.joined);
    buffer_free(&converted);
}
