/* walker.h: moving a view as a person would, at eye height and not through walls. */
#pragma once

#include "frame/navigation/orbit.h"
#include "frame/navigation/surroundings.h"

/* Stands on the floor at `spot`, facing the way that the orbit did, with a wide lens. */
void walker_begin(Orbit *orbit, const Surroundings *obstacles, Vec3 spot);

/* In metres, level. It climbs steps and slides along what it meets. */
void walker_step(Orbit *orbit, const Surroundings *obstacles, float forward, float right);

/* Turns about the eye, and not about the focus. */
void walker_look(Orbit *orbit, float yaw_radians, float pitch_radians);

/* The level unit vector from the focus towards the eye. */
Vec3 walker_behind(const Orbit *orbit);
