/* steering.h: where a visitor looks from. Input moves the goal, and the view glides after it. */
#pragma once

#include "frame/navigation/walker.h"

/* Of an orbit. The distances are multiples of the one that just holds the subject. */
typedef struct {
    float least_distance, most_distance;
    float least_pitch_degrees, most_pitch_degrees;
} OrbitLimits;

typedef struct {
    Box subject, bounds; /* what to look at, and all that there is. Neither is empty */
    Vec2 size;
    OrbitLimits limits;
    Orbit goal, shown;
    float glide_seconds; /* in which the gap between those two falls to a third */
    bool is_walking;
    Vec3 pace; /* of the keys that are held, from -1 to 1: right, turning right, and forward */
    Vec3 destination; /* that the walker is on the way to */
    bool has_destination;
} Steering;

/* Orbits all of the subject, from the front and a little above. */
void steering_frame(Steering *steering);

/* Takes over a camera's view, and orbits what lies ahead of it. */
void steering_look_through(Steering *steering, const Camera *camera);

/* By a pointer's travel, in pixels. A walker looks around, or steps aside. */
void steering_turn(Steering *steering, Vec2 travel);
void steering_pan(Steering *steering, Vec2 travel);

/* A walker goes forward instead. */
void steering_zoom(Steering *steering, float factor);

/* Lets so much time pass, and returns whether there is more to come. `obstacles` are for walking.
 */
bool steering_advance(Steering *steering, const Surroundings *obstacles, float seconds);

/* With clip planes that suit the scene, and wide enough for an upright screen. */
Camera steering_camera(const Steering *steering);
