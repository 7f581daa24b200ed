/* lit_floor.h: a floor under lights, and how bright the equations say that it is. */
#pragma once

#include "support/render_rig.h"

#define DOWN VEC3(0, -1, 0)

/* A white floor, seen from straight above. */
void add_floor(RenderRig *rig, float width);

/* A light of no size. The pointer lasts until the next is added. */
Light *add_light(RenderRig *rig, LightKind kind, float intensity, Vec3 position, Vec3 direction);

/* The linear green that `picture` shows at a point of the world. */
float radiance_at(const RenderRig *rig, Pixels picture, Vec3 point);

/* The point of the floor at the centre of a pixel. */
Vec3 floor_point(const RenderRig *rig, int x, int y);

/* L = I cos / (pi d^2), under KHR_lights_punctual's windows. */
float floor_radiance(const PlacedLight *placed_light, Vec3 point);
