/* codecs_draco.h: Draco's C++ decoder, for C. */
#pragma once

#include "formats/codecs.h"

extern const DracoDecoder native_draco;
