/* navigation.h: orbiting, panning and zooming by hand. Inside a camera they steer that object,
 * which is an edit. */
#pragma once

#include "editor/editor.h"
#include "frame/navigation/orbit.h"

typedef struct {
    /* What the wheel zooms towards. It is found once for a run of turns at one spot. */
    Vec3 anchor;
    bool has_anchor;
    uint32_t anchor_revision;

    /* Steering in a quick run of small moves, as a wheel makes, is one undo step. */
    uint64_t steered_state;
    double steered_at;
    double seconds; /* of the event being handled; 0 for a command */

    bool is_scrolling; /* by wheel or pinch, until the page says that it has stopped */
    bool has_orbited;  /* ever, so that the user needs no telling how */
} Navigation;

/* Whether navigating now would move a camera object. */
bool navigation_steers(const Editor *editor);

/* Opens the transaction for that. */
void navigation_begin_steering(Editor *editor);

/* The orbit to change, and then to apply. Applying does nothing if it would steer a camera in the
 * middle of a drag. */
Orbit navigation_current(Editor *editor);
void navigation_apply(Editor *editor, const Orbit *orbit);

/* By the pointer's travel. */
void navigation_orbit(Editor *editor, Vec2 travel);
void navigation_pan(Editor *editor, Vec2 travel);

/* Towards what is at `pixel`. */
void navigation_zoom(Editor *editor, Vec2 pixel, float factor);
