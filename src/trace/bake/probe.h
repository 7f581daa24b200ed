/* probe.h: measures the light that arrives at one point in the air. */
#pragma once

#include "trace/tracer.h"

/* `position` is in the world. */
void probe_trace(Probe *probe, const Tracer *tracer, Vec3 position, const ProbeGrid *grid);
