/* scatter.h: many copies of a few things, set on surfaces, inside an open transaction. */
#pragma once

#include "edit/placement.h"
#include "scene/query/obstacles.h"

/* Something to copy: an object as it was, or a prefab. */
typedef struct {
    RecordList records;
    Id prefab;
    Pose pose; /* in the world */
    Vec2
        keep_out; /* the radius and height of the room that a copy needs; 0 if copies may overlap */
} Stamp;

Stamp stamp_of_object(const Scene *scene, Entity entity);
Stamp stamp_of_prefab(const Scene *scene, Id prefab);

/* The copy has no pose until the next scene_update, and stamp_stand. */
Entity stamp_copy(History *history, const Stamp *stamp, Placement *placement);

typedef struct {
    Vec3 position, up;
    float turn_degrees, scale;
} Stance;

/* Puts a copy's origin over the point, and its underside on it. `lift` is from stamp_lift. */
void stamp_stand(History *history, const Stamp *stamp, Entity copy, float lift, Stance stance);

/* How far above its underside an object's origin is. */
float stamp_lift(History *history, const Stamp *stamp, Entity copy);

typedef struct {
    int32_t seed;
    float turn_degrees; /* each way */
    float scale_spread; /* each way, as a share */
    float spacing;      /* the least distance between two copies, as seen from above */
    bool leans;         /* with the surface */
} ScatterStyle;

extern const FieldTable scatter_style_fields;

/* From 0 up to 1. It is SplitMix64, so a seed gives the same everywhere. */
float scatter_random(IdGenerator *random);

typedef struct {
    ScatterStyle style;
    ARRAY(Stamp) stamps;
    IdGenerator random;
    ARRAY(Stance) stances;
    size_t placed_count;
    IdMap first_by_cell; /* for the spacing. Links are 1 + an index into `stances` */
    U32Array next_in_cell;
    Entity group;
    float cell_size;
    const Surroundings *obstacles; /* what copies keep out of, or NULL */
} Scatter;

/* Adds stances until there are `count`, or no more fit, evenly over the faces of an object that
 * look up. False if it has none. */
bool scatter_over(Scatter *scatter, const Scene *scene, Entity surface, size_t count);

/* Adds up to `count` more, within `radius` of a point. */
void scatter_dab(Scatter *scatter, const Surroundings *surroundings, SurfacePoint center,
                 float radius, size_t count);

/* Forgets the stances, and takes those of the copies that its group has now. */
void scatter_restart(Scatter *scatter, const Scene *scene);

/* Makes a copy for each new stance, in a group of their own. */
bool scatter_place(Scatter *scatter, History *history, Error *error);

void scatter_free(Scatter *scatter);
