/* colors.h: documents hold linear colours, but people pick and type sRGB ones. */
#pragma once

#include "edit/command/command.h"

/* Such as "#ff8000". */
const char *color_hex(const float linear[3], Arena *arena);
