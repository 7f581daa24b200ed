/* movements.h: whole movements, made of ordinary keys in the current clip. Each replaces the keys
 * that its fields had during its time. They need an open transaction and an up-to-date scene. */
#pragma once

#include "edit/history.h"
#include "scene/animation/timeline.h"

/* Turns an object about the vertical through `pivot`, from where it is shown, at an even pace. */
void movement_turn(History *history, Entity entity, Vec3 pivot, float degrees, TimeRange time);

/* Takes `flyer`, a camera at the top level, smoothly through the views of two or more others. */
void movement_fly(History *history, Entity flyer, const EntityArray *cameras, TimeRange time);

/* Keeps a camera where it now is as seen from `target`, or with `only_aims` leaves it standing and
 * keeps the target where it now is in its picture. */
void movement_follow(History *history, Entity camera, Entity target, bool only_aims,
                     TimeRange time);
