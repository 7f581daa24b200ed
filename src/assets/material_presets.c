#include "assets/material_presets.h"

#include "base/json/field_json.h"

const char *const material_preset_options[] = {
    "plastic", "rubber", "ceramic", "wall_paint",    "car_paint",    "chrome", "brushed_steel",
    "gold",    "copper", "glass",   "frosted_glass", "window_glass", "velvet", "cotton",
    "paper",   "tiles",  NULL};

/* Each has its fields as a material file would, with ' for ". */
/* clang-format off */
static const struct {
    const char *name, *values;
} presets[] = {
    {"Plastic", "{'base_color':[0.7,0.06,0.04],'roughness':0.35}"},
    {"Rubber", "{'base_color':[0.025,0.025,0.025],'roughness':0.85,'specular':0.6}"},
    {"Ceramic", "{'base_color':[0.85,0.84,0.8],'roughness':0.08}"},
    {"Wall Paint", "{'base_color':[0.8,0.78,0.72],'roughness':0.9}"},
    {"Car Paint", "{'base_color':[0.02,0.09,0.4],'metallic':0.6,'roughness':0.4,'clearcoat':1,'clearcoat_roughness':0.03}"},
    {"Chrome", "{'base_color':[0.62,0.63,0.64],'metallic':1,'roughness':0.04}"},
    {"Brushed Steel", "{'base_color':[0.66,0.65,0.62],'metallic':1,'roughness':0.25,'anisotropy':0.6}"},
    {"Gold", "{'base_color':[1,0.77,0.34],'metallic':1,'roughness':0.2}"},
    {"Copper", "{'base_color':[0.95,0.64,0.54],'metallic':1,'roughness':0.3}"},
    {"Glass", "{'roughness':0,'transmission':1,'thickness':0.5}"},
    {"Frosted Glass", "{'roughness':0.35,'transmission':1,'thickness':0.5}"},
    {"Window Glass", "{'roughness':0,'transmission':1,'double_sided':true}"},
    {"Velvet", "{'base_color':[0.2,0.005,0.03],'roughness':0.8,'specular':0.3,'sheen_color':[0.3,0.3,0.3],'sheen_roughness':0.5}"},
    {"Cotton", "{'base_color':[0.55,0.5,0.42],'roughness':0.95,'specular':0.3,'sheen_color':[0.4,0.4,0.4],'sheen_roughness':0.8}"},
    {"Paper", "{'base_color':[0.88,0.85,0.78],'roughness':0.9,'diffuse_transmission':0.4,'diffuse_transmission_color':[0.9,0.8,0.6],'double_sided':true}"},
    {"Tiles", "{'base_color':[0.62,0.56,0.47],'roughness':0.3,'base_color_map':{'image':'0000000000000200'},'tile_size':0.6}"},
};
/* clang-format on */

_Static_assert(COUNT_OF(presets) + 1 == COUNT_OF(material_preset_options), "one option for each");

const char *material_preset_name(int32_t preset)
{
    return presets[preset].name;
}

Material material_preset(int32_t preset)
{
    Arena arena = {0};
    char *text = (char *)arena_string(&arena, bytes_of(presets[preset].values));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    Material material = material_defaults;
    Error error;
    bool is_valid = fields_read(&material_fields, json_parse(bytes_of(text), &arena, &error), NULL,
                                &material, &(FieldsRead){0}, &error);
    ASSERT(is_valid);
    arena_free(&arena);
    return material;
}
