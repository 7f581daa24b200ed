/* derived_maps.h: a material's maps, made from pictures that other formats keep apart or mean
 * otherwise.
 *
 * Each takes and gives values for a TextureMap's `image`. It gives 0, with a warning, if a picture
 * cannot be decoded. The same request gives the same image. */
#pragma once

#include "formats/side_files/side_files.h"

/* The colours of the one, which may be 0 for white, with the other's alpha, or if it has none its
 * brightness, as their alpha. */
Id derive_color_with_opacity(SideFiles *side, Id color, Id opacity, bool is_inverted);

/* From two grey pictures, of which one may be 0. Gloss is roughness inverted. */
Id derive_metallic_roughness(SideFiles *side, Id metallic, Id roughness, bool is_gloss);

/* From a picture whose alpha, times `factor`, is gloss. It is 0 if no pixel differs from that. */
Id derive_roughness_from_alpha(SideFiles *side, Id picture, float factor);

/* From heights, where white stands a 64th of the picture's width above black. A picture that is a
 * normal map already is given back as it is. */
Id derive_normal_map(SideFiles *side, Id bump);

/* How a picture's alpha wants to be drawn. It is decoded only if its header says that it has any.
 */
AlphaMode image_alpha_mode(SideFiles *side, Id image);
