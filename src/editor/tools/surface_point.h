/* surface_point.h: the point in the world that lies under the pointer, to put things on and zoom
 * to. */
#pragma once

#include "editor/editor.h"
#include "scene/query/obstacles.h"

/* The id texture names the object, and one ray through its triangles finds the point. Locked
 * objects count. Failing those it is the ground, or in the sky a point as far as the focus. */
SurfacePoint surface_under(Editor *editor, Vec2 pixel);

/* The ground alone, or that point in the sky. */
SurfacePoint ground_at(const Editor *editor, Vec2 pixel);

/* The point at `pixel` that is as deep as the focus. */
Vec3 point_at_focus_depth(const Editor *editor, Vec2 pixel);
