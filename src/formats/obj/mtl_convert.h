/* mtl_convert.h: an MTL material to a physically based one. */
#pragma once

#include "formats/obj/mtl_parse.h"
#include "formats/side_files/side_files.h"

/* For faces whose material is not defined. */
Material mtl_default_material(void);

/* Loads the textures, which are looked for from `library`, and warns of what is left out. */
Material mtl_convert(const MtlMaterial *from, const FoundFile *library, SideFiles *side);
