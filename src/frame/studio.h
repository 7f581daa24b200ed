/* studio.h: the built-in sky, and how any sky lies around a scene.
 *
 * A sky image is equirectangular, laid out as three.js has it. With
 * (0, 0) at its top left corner, the unit direction d is at
 *
 *     u = 1/2 + atan2(d.z, d.x) / 2 pi        v = acos(d.y) / pi
 *
 * so +X is in the middle, +Z to its right, and +Y along the top edge. An Environment's rotation
 * turns the sky about +Y as it would turn an object, anticlockwise seen from above. The radiance
 * that arrives from the world direction d is therefore
 *
 *     strength * sky(sky_from_world(environment) * d) */
#pragma once

#include "frame/environment.h"

/* A photographer's studio: a grey dome and four softboxes. A white surface that faces up or towards
 * the key light comes out just under white. `direction` is unit, and points at the sky. */
Vec3 studio_radiance(Vec3 direction);

Vec2 sky_uv_from_direction(Vec3 direction);
Vec3 sky_direction_from_uv(Vec2 uv);
Mat4 sky_from_world(const Environment *environment);
