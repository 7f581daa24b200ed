/* stroke_font.h: a drafter's numerals, as lines for an overlay. */
#pragma once

#include "frame/overlay.h"

/* Digits, a few signs and the letters of the units. `pen` gives the colour, width and id. The text
 * is centred on `middle`, and a digit is `height` high. */
void stroke_text(Overlay *overlay, OverlayShape pen, const char *text, Vec2 middle, float height);

float stroke_text_width(const char *text, float height);
