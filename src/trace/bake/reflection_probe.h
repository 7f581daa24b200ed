/* reflection_probe.h: finds the middle of the largest enclosed space, and takes a panorama from
 * there. */
#pragma once

#include "trace/tracer.h"

/* It looks within `region`. `probe` is zeroed, and stays so where the scene is too open. */
void reflection_probe_trace(ReflectionProbe *probe, const Tracer *tracer, Box region);
