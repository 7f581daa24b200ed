/* rooms.h: making and changing walls that belong together, inside an open transaction. A room is a
 * plain group of walls, with a floor and a ceiling that follow them. */
#pragma once

#include "edit/history.h"
#include "scene/measure.h"

typedef struct {
    const Vec2 *corners; /* in X and Z: of a room's inside, or else of the walls' centre line */
    size_t count;
    bool is_closed;
    float level, height, thickness;
    const char *name; /* may be NULL */
} WallsDesc;

enum { WALLS_MAX_CORNERS = 2000 };

/* Gives the new group, or NO_ENTITY. A room gets a lamp too. */
Entity walls_add(History *history, const WallsDesc *desc, Error *error);

/* The one that `near` belongs to, or else any, or else NO_ENTITY. */
Entity room_find(const Scene *scene, Entity near);

OrientedBox room_inside(const Scene *scene, Entity room);

/* Moves all that is in it away from its origin, and raises its walls. */
void room_stretch(History *history, Entity room, Vec3 factor);

/* An end of a wall that is to stay at the end of another. */
typedef struct {
    Entity follower, leader;
    int follower_end, leader_end;
} WallJoint;

typedef ARRAY(WallJoint) WallJoints;

/* Before some objects move: appends the joints between their walls and those that stay. */
void wall_joints_find(const Scene *scene, const EntityArray *moved, WallJoints *joints);

/* Afterwards: stretches the walls that stayed. Their doors and windows keep their places. */
void wall_joints_follow(History *history, const WallJoints *joints);
