/* room.h: finds the middle of the largest enclosed space, and takes a panorama from there. */
#pragma once

#include "trace/tracer.h"

/* It looks within `region`. `room` is zeroed, and stays so where the scene is too open. */
void room_trace(Room *room, const Tracer *tracer, Box region);
