/* tile_image.h: the one picture that every library has, so that a floor can be tiled without a
 * file. */
#pragma once

#include "assets/library.h"

/* Material files hold this id. */
#define TILE_IMAGE_ID ((Id)0x200)

void tile_image_add_to_library(Library *library);
