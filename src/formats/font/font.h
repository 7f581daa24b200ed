/* font.h: a line of text as the outlines of its letters, by stb_truetype. */
#pragma once

#include "base/buffer.h"

/* Appends the Segments of math/region.h, in heights of a capital, centred in X and on the baseline.
 * A character that the font lacks is its box. The font is Firefly's own, and is trusted. */
void font_outline(Bytes file, Bytes text, Buffer *out);
