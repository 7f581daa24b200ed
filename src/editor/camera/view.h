/* view.h: what the Scene panel looks through: a free camera, or one of the scene's own.
 *
 * Throughout the editor, screen positions are CSS pixels from the panel's top left corner. */
#pragma once

#include "edit/history.h"
#include "editor/camera/scene_bounds.h"
#include "frame/navigation/orbit.h"

/* Where the eye goes for a view along an axis: +X, -X, +Y, -Y, +Z, -Z. */
typedef enum {
    SIDE_NONE = -1,
    SIDE_RIGHT,
    SIDE_LEFT,
    SIDE_TOP,
    SIDE_BOTTOM,
    SIDE_FRONT,
    SIDE_BACK,
    SIDE_COUNT,
} Side;

static inline int side_axis(Side side)
{
    return side / 2;
}

static inline bool side_is_positive(Side side)
{
    return side % 2 == 0;
}

static inline Side side_opposite(Side side)
{
    return side_is_positive(side) ? side + 1 : side - 1;
}

/* A turn that `orbit` has made already, and that the picture is still catching up with. */
typedef struct {
    float yaw_radians, pitch_radians;
    float remaining; /* from 1 down to 0 */
    double start_seconds;
} Glide;

/* How far ahead of a camera the point lay that it was last steered about. */
typedef struct {
    Id camera;
    float distance;
} CameraOrbit;

typedef ARRAY(CameraOrbit) CameraOrbits;

typedef struct {
    Vec2 size;
    float pixel_ratio;

    Orbit orbit;
    bool is_axis_view; /* orthographic only until it is turned */
    Id stage;          /* the document that `orbit` looks at */
    Orbit scene_orbit; /* to return to from a prefab */

    Id camera;             /* the object looked through, or 0 */
    float camera_distance; /* to the point that it orbits */
    CameraOrbits camera_orbits;

    Glide glide;
    SceneBounds extent;
    Camera shown; /* as of the last view_update, with its clip planes */
} View;

void view_init(View *view);
void view_free(View *view);

/* Follows the scene and works out `shown`. It costs what has changed, not what exists. */
void view_update(View *view, const Scene *scene);

/* Moves a glide on to the time of the next picture. */
void view_advance(View *view, double seconds);

/* Shows a scene that has just been opened. */
void view_reset(View *view, const Scene *scene);

/* What framing everything shows: the visible meshes, or if there are none, all objects. */
Box view_stage_bounds(const Scene *scene);

/* Leaves any camera, and frames `bounds`. */
void view_frame(View *view, Box bounds);

/* Leaves any camera, and looks along an axis without perspective. */
void view_look_from(View *view, Side side, bool is_smooth);

/* The side that the view looks from, or SIDE_NONE if it is not along an axis. */
Side view_side(const View *view);
extern const char *const view_side_names[];

/* Clearing `camera` returns to the earlier view. Stepping out carries on from the camera's. */
void view_enter_camera(View *view, const Scene *scene, Entity camera);
void view_step_out(View *view, const Scene *scene);

/* Whether it is an object on the stage that can be looked through. */
bool view_is_camera(const Scene *scene, Entity entity);

/* The object looked through, or NO_ENTITY. */
Entity view_camera(const View *view, const Scene *scene);

/* Width over height of the picture that a scene's camera takes. */
float view_camera_aspect(const Scene *scene, const Lens *lens);

/* The size on screen of that picture, which stands in the middle of the panel. */
Vec2 view_gate_size(const View *view, float aspect);

/* Navigation reads the orbit, changes it and writes it back. Inside a camera, writing moves that
 * object, so a transaction must then be open. */
Orbit view_orbit(const View *view, const Scene *scene);
void view_set_orbit(View *view, History *history, const Orbit *orbit);

/* Puts an object where `orbit` has its camera. It needs an open transaction. */
void view_place_object(History *history, Entity entity, const Orbit *orbit);

/* Adds a camera that sees what the view does. It needs one too. */
Entity view_add_camera(const View *view, History *history, Pooled name);

static inline Ray view_ray(const View *view, Vec2 pixel)
{
    return camera_ray(&view->shown, pixel, view->size);
}

static inline bool view_project(const View *view, Vec3 point, Vec2 *pixel)
{
    return camera_project(&view->shown, point, view->size, pixel);
}

static inline float view_pixel_size(const View *view, Vec3 point)
{
    return camera_pixel_size(&view->shown, point, view->size);
}

/* The unit vector from `point` towards the viewer. */
Vec3 view_toward_eye(const View *view, Vec3 point);
