/* placing.h: putting new things where the user points. Each function opens a transaction, and
 * leaves it open if it succeeds. */
#pragma once

#include "editor/tools/surface_point.h"

/* Adds and selects one of the things in primitives.h, resting on `surface`. */
void placing_add(Editor *editor, int32_t primitive, SurfacePoint surface);

/* The same for an opening, in the selected wall or else one that faces the view, where it has room.
 */
bool placing_add_opening(Editor *editor, int32_t primitive, Error *error);

/* Places and selects a model or prefab, under `parent` and on `surface` where those are given.
 * A model of absurd size takes the scale that another of its placements was given. */
bool placing_prefab(Editor *editor, Id prefab, Entity parent, const SurfacePoint *surface,
                    Error *error);

/* Places a model or prefab on `surface`, or gives the object there a material or a texture. An HDR
 * image, or any image that meets no object, becomes the sky. */
bool placing_drop_asset(Editor *editor, FieldReference kind, Id asset, SurfacePoint surface,
                        Error *error);
