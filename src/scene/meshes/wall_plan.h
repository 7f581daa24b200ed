/* wall_plan.h: how the walls under one parent meet, and what they enclose. All is in the parent's X
 * and Z. Walls meet where the ends of their centre lines do. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Entity entity;
    Vec2 ends[2];
    float half_thickness, scale; /* the second is how much its transform stretches its length */
    Mitres mitres;
    bool faces_room[2];

    /* For each end and face, the one that goes on from it: 4 * wall + 2 * end + face. */
    uint32_t next_face[2][2];
} PlannedWall;

typedef struct {
    ARRAY(PlannedWall) walls;
    Segments outline; /* around the outside */
    Box inside;       /* around the rooms, from the lowest foot to the highest top */
} WallPlan;

/* If the walls enclose nothing, both the outline and the inside are the box around them. */
WallPlan wall_plan_make(const Scene *scene, Entity parent);
void wall_plan_free(WallPlan *plan);

/* Where a face ends, after its mitre. */
Vec2 wall_face_corner(const PlannedWall *wall, uint32_t end, uint32_t face);

/* Ends that are nearer than this meet. */
#define WALL_JOIN_DISTANCE 0.002F

/* A group with walls and a floor among its children. */
bool is_room(const Scene *scene, Entity entity);

/* Whether a point in the world is within the box of a room that has a ceiling. */
bool is_indoors(const Scene *scene, Vec3 point);
