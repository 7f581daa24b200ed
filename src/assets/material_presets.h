/* material_presets.h: materials to start from. */
#pragma once

#include "assets/material.h"

/* Their names in commands, then NULL. */
extern const char *const material_preset_options[];

const char *material_preset_name(int32_t preset);
Material material_preset(int32_t preset);
