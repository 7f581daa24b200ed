/* motion.h: moving, turning and scaling many objects as one, whatever their parents are. */
#pragma once

#include "edit/history.h"

/* PIVOT_AUTO is a lone object's origin if that lies on the object, and otherwise the centre. */
typedef enum { PIVOT_AUTO, PIVOT_CENTER, PIVOT_ACTIVE, PIVOT_EACH } PivotKind;
extern const char *const pivot_options[];

/* Scales, then turns, then moves. The three vectors are measured along `axes`. */
typedef struct {
    Vec3 pivot;
    Quat axes;
    Vec3 scale;
    Vec3 turn_axis; /* unit */
    float turn_degrees;
    Vec3 translation;
    bool has_own_pivots, has_own_axes; /* each object's, in place of `pivot` and `axes` */
} Motion;

#define MOTION_NONE ((Motion){.axes = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

/* No motion yet, about the pivot and axes that `entities` have. The list comes from keep_topmost
 * and is not empty. Local axes are those of the active object, or else of the last. */
Motion motion_about(const Scene *scene, const EntityArray *entities, PivotKind pivot,
                    bool is_local);

/* Puts an object where `motion` takes it from the local pose `start`, in the open transaction. A
 * drag passes the same `start` each time, so that no error builds up.
 *
 * The motion is exact in the world. So a turn under an unevenly scaled parent, or a stretch across
 * the object's own axes, gives its pose shear. Under a flat parent nothing happens. */
void motion_apply(History *history, const Motion *motion, Entity entity, Pose start);

/* Refuses objects that no motion can move, because they are under a flat parent. */
bool motion_check(const Scene *scene, const EntityArray *entities, Error *error);

/* Moves an object by a vector in the world. */
void motion_shift(History *history, Entity entity, Vec3 translation);
