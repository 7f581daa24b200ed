#include "formats/gltf/gltf_material_table.h"

#define KHR "KHR_materials_"

const ExtensionProperty gltf_material_table[] = {
    {KHR "emissive_strength", "emissiveStrength", "emissive_strength"},
    {KHR "ior", "ior", "ior"},
    {KHR "specular", "specularFactor", "specular"},
    {KHR "specular", "specularTexture", "specular_map"},
    {KHR "specular", "specularColorFactor", "specular_color"},
    {KHR "specular", "specularColorTexture", "specular_color_map"},
    {KHR "transmission", "transmissionFactor", "transmission"},
    {KHR "transmission", "transmissionTexture", "transmission_map"},
    {KHR "volume", "thicknessFactor", "thickness"},
    {KHR "volume", "thicknessTexture", "thickness_map"},
    {KHR "volume", "attenuationColor", "attenuation_color"},
    {KHR "volume", "attenuationDistance", "attenuation_distance"},
    {KHR "dispersion", "dispersion", "dispersion"},
    {KHR "diffuse_transmission", "diffuseTransmissionFactor", "diffuse_transmission"},
    {KHR "diffuse_transmission", "diffuseTransmissionTexture", "diffuse_transmission_map"},
    {KHR "diffuse_transmission", "diffuseTransmissionColorFactor", "diffuse_transmission_color"},
    {KHR "diffuse_transmission", "diffuseTransmissionColorTexture",
     "diffuse_transmission_color_map"},
    {KHR "clearcoat", "clearcoatFactor", "clearcoat"},
    {KHR "clearcoat", "clearcoatTexture", "clearcoat_map"},
    {KHR "clearcoat", "clearcoatRoughnessFactor", "clearcoat_roughness"},
    {KHR "clearcoat", "clearcoatRoughnessTexture", "clearcoat_roughness_map"},
    {KHR "clearcoat", "clearcoatNormalTexture", "clearcoat_normal_map"},
    {KHR "sheen", "sheenColorFactor", "sheen_color"},
    {KHR "sheen", "sheenColorTexture", "sheen_color_map"},
    {KHR "sheen", "sheenRoughnessFactor", "sheen_roughness"},
    {KHR "sheen", "sheenRoughnessTexture", "sheen_roughness_map"},
    {KHR "anisotropy", "anisotropyStrength", "anisotropy"},
    {KHR "anisotropy", "anisotropyRotation", "anisotropy_rotation"},
    {KHR "anisotropy", "anisotropyTexture", "anisotropy_map"},
    {KHR "iridescence", "iridescenceFactor", "iridescence"},
    {KHR "iridescence", "iridescenceTexture", "iridescence_map"},
    {KHR "iridescence", "iridescenceIor", "iridescence_ior"},
    {KHR "iridescence", "iridescenceThicknessMinimum", "iridescence_thickness_min"},
    {KHR "iridescence", "iridescenceThicknessMaximum", "iridescence_thickness"},
    {KHR "iridescence", "iridescenceThicknessTexture", "iridescence_thickness_map"},
};

const size_t gltf_material_table_count = COUNT_OF(gltf_material_table);
