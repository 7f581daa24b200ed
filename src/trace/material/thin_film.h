/* thin_film.h: the colours of a film about as thick as light's wavelength, such as soap or oil.
 * shaders/thin_film.glsl is the same. */
#pragma once

#include "trace/material/microfacet.h"

/* The F0 with which Schlick's term gives, at this cosine, what the film over a surface of `f0`
 * reflects. */
Color thin_film_f0(Color f0, float cosine, float ior, float nanometres);
